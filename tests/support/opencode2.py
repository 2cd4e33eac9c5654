"""The real OpenCode 2 in a scratch home: its background service, to which terminals and runs attach."""

import base64
import json
import socket
import subprocess
from contextlib import suppress
from urllib.parse import urlencode

from tests.support.hooked.model import WORKER_TASK, Use
from tests.support.hooked.rig import PINNED
from tests.support.needs import require
from tests.support.opencode import ServedRig
from tests.support.start_up import running, start_agent
from tests.support.wait import until

PROGRAM = PINNED.parents[1] / "opencode2" / "node_modules" / ".bin" / "opencode"
_PASSWORD = "dummy"


class ServiceRig(ServedRig):
    headers = (
        *ServedRig.headers,
        ("Authorization", f"Basic {base64.b64encode(f'opencode:{_PASSWORD}'.encode()).decode()}"),
    )
    spawn_worker = Use("subagent", {"description": "Work", "prompt": WORKER_TASK, "agent": "general"})

    def __init__(self, app):
        require(PROGRAM.exists(), "the pinned OpenCode 2: packaging/check.py installs it")
        super().__init__(app)
        self.env["PATH"] = f"{PROGRAM.parent}:{self.env['PATH']}"
        # Its usual port is fixed, and may be that of the developer's own service.
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self._address = f"127.0.0.1:{port}"
        (self.home / "service.json").write_text(json.dumps({"port": port, "password": _PASSWORD}))

    def serve(self):
        start_agent(self._launch_service, self.kill)

    serve_again = serve

    def _launch_service(self):
        log = self.app.root / "serve.log"
        with log.open("ab") as output:
            self._process = subprocess.Popen(
                [PROGRAM, "serve", "--service"],
                env=self.env,
                cwd=self.project,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        until(lambda: running(self._process, log) and self._answers(), "the service to listen", timeout=120)
        assert self._process.poll() is None, "Another service has answered"

    def restart(self):
        self._process.terminate()
        self._process.wait()
        self.serve()

    def close_terminals(self):
        """One that stayed open could start a service of its own while a later test restarts ours."""
        self._tmux("kill-server")

    @property
    def in_project(self):
        return urlencode({"location[directory]": self.project})

    def unload(self):
        """As its sweep of idle directories does, which comes only once a minute."""
        self.request("DELETE", f"/api/debug/location?{self.in_project}")
        assert self.request("GET", "/api/debug/location") == []

    def _answers(self):
        with suppress(OSError, AssertionError):
            return self.request("GET", "/api/session/active")
        return None

    def run(self, *arguments):
        return self._run(PROGRAM, *arguments)

    def doctor(self):
        """Its checks of OpenCode, as it sees them from a terminal that is in no project."""
        words = [*self.app.command, "doctor", "--json"]
        done = subprocess.run(words, env=self.env, cwd=self.app.root, capture_output=True, timeout=120)
        return [check for check in json.loads(done.stdout)["checks"] if check["subject"] == "OpenCode"]

    @staticmethod
    def shell(command, **more):
        return Use("shell", {"command": command, **more})

    @staticmethod
    def program_of(code):
        return Use("execute", {"code": code})

    def new_session(self, *, asking=(), agent="build", model=None, directory=None):
        session = {
            "agent": agent,
            "location": {"directory": str(directory or self.project)},
            "permissions": [{"action": action, "resource": "*", "effect": "ask"} for action in asking],
        } | ({"model": {"providerID": "scripted", "id": model}} if model else {})
        self.session = self.request("POST", "/api/session", session)["data"]["id"]

    def type(self, text):
        self.act("prompt", text=text)

    def wait_until_idle(self):
        until(lambda: not self.request("GET", "/api/session/active")["data"], "the sessions to rest")

    def stop_turn(self):
        self.act("interrupt")
        self.wait_until_idle()

    def act(self, action, **body):
        return self.request("POST", f"/api/session/{self.session}/{action}", body)

    def messages(self):
        return self.request("GET", f"/api/session/{self.session}/context")["data"]

    def prompts(self):
        return self.request("GET", f"/api/session/{self.session}/permission")["data"]

    def answer_prompt(self):
        self.act(f"permission/{self.prompts()[0]['id']}/reply", decision="once")
