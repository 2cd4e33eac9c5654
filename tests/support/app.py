"""The real app as a process of its own, in a scratch home and an environment built from nothing."""

import http.client
import json
import os
import subprocess
import sys
from contextlib import closing
from urllib.parse import urlsplit

from tests.support.wait import until

CONTROL_TOKEN = "control-token-for-tests"
NO_KEYRING = ("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
LETS_IT_SLEEP = ("WAKEPY_FAKE_SUCCESS", "1")
FROM_SOURCE = (sys.executable, "-m", "inbox_tray")
ON_WINDOWS = sys.platform == "win32"
# A console that nobody sees, and that no other process shares.
OWN_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)
# Windows has no polite signal. Ctrl+C reaches the processes of a console, so the sender joins the app's.
_CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
if kernel.AttachConsole(int(sys.argv[1])):
    kernel.SetConsoleCtrlHandler(None, True)
    kernel.GenerateConsoleCtrlEvent(0, 0)
"""


def bare_environment(user_home):
    if not ON_WINDOWS:
        return {"PATH": "/usr/local/bin:/usr/bin:/bin", "LANG": "C.UTF-8", "HOME": str(user_home)}
    (temp := user_home / "AppData" / "Local" / "Temp").mkdir(parents=True, exist_ok=True)
    system = {name: os.environ[name] for name in ("PATH", "PATHEXT", "SYSTEMROOT", "COMSPEC")}
    return system | {"USERPROFILE": str(user_home), "LOCALAPPDATA": str(temp.parent), "TEMP": str(temp)}


class RunningApp:
    def __init__(self, root, *, command=FROM_SOURCE, arguments=("--headless",), env=None, settings=None):
        self.root, self.command, self.arguments = root, list(command), list(arguments)
        self.user_home, self.home, self.output = root / "user", root / "app home", root / "app.out"
        for folder in (self.user_home, self.home):
            folder.mkdir(parents=True, exist_ok=True)
        # No control token here: agents are given this environment too.
        own = {"INBOX_TRAY_HOME": str(self.home), **dict([NO_KEYRING, LETS_IT_SLEEP])}
        self.env = bare_environment(self.user_home) | own | (env or {})
        # Without the hold, a test means the same at any hour.
        (self.home / "config.json").write_text(json.dumps({"peak": {"hold": False}} | (settings or {})))
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        with self.output.open("ab") as output:
            self.launch(output)
        until(self._answers, "the app to listen")
        return self

    def launch(self, output, token=CONTROL_TOKEN):
        self.process = subprocess.Popen(
            [*self.command, *self.arguments],
            env=self._with_token(token),
            cwd=self.root,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            creationflags=OWN_CONSOLE,
        )

    def stop(self):
        """Returns the exit status."""
        if self.process is None:
            return None
        if not ON_WINDOWS:
            self.process.terminate()
        elif self.process.poll() is None:
            sender = [sys.executable, "-I", "-S", "-c", _CTRL_C, str(self.process.pid)]
            subprocess.run(sender, creationflags=OWN_CONSOLE, check=True)
        try:
            return self.process.wait(30)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    @property
    def endpoint(self):
        return json.loads((self.home / "endpoint.json").read_bytes())

    def request(self, method, route, body=None, *, token=CONTROL_TOKEN, headers=None, timeout=120):
        """Returns the status and the parsed reply. A body of bytes is sent as it is."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        sent = ({"Authorization": f"Bearer {token}"} if token else {}) | (headers or {})
        with closing(
            http.client.HTTPConnection(urlsplit(self.endpoint["url"]).netloc, timeout=timeout)
        ) as link:
            link.request(method, f"/api/dsh-approval-inbox{route}", data, sent)
            response = link.getresponse()
            return response.status, json.load(response)

    def get(self, route):
        return self._succeeds(*self.request("GET", route))

    def post(self, route, body):
        return self._succeeds(*self.request("POST", route, body))

    def gate(self, command, **fields):
        call = {"sessionId": "s1", "tool": "bash", "args": {"command": command}, "cwd": "/home/dev/app"}
        return self.post("/gate", call | fields)

    def decide(self, item_id, decision="approve", **fields):
        return self.post("/decide", {"id": item_id, "decision": decision, **fields})

    def items(self):
        return self.get("/state")["items"]

    def item(self, item_id):
        return self.get(f"/item?id={item_id}")

    def cli(self, *words, token=CONTROL_TOKEN, stdin=""):
        return subprocess.run(
            [*self.command, *map(str, words)],
            env=self._with_token(token),
            cwd=self.root,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )

    def _with_token(self, token):
        return self.env | ({"INBOX_TRAY_TOKEN": token} if token else {})

    @staticmethod
    def _succeeds(status, reply):
        assert status == 200, reply
        return reply

    def _answers(self):
        assert self.process.poll() is None, self.output.read_text()
        try:
            return self.request("GET", "/counts", timeout=5)[0] == 200
        except (OSError, ValueError, http.client.HTTPException):
            return False
