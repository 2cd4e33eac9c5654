"""The real DeepSeek Harness in a scratch home, with a scripted model, against any build of the app.

    with Harness(app, tmp_path) as harness:
        harness.connect()
        session = harness.web().session()
        item = session.queue_risky()
        session.script_retries()
        ...                             # approve `item`, by any means
        session.expect_one_run()

`app` is a `RunningApp`, whatever its command, screen and environment.
"""

import os
import re
import shutil
import subprocess
import sysconfig
import tempfile
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from tests.support.dsh_model import ScriptedModel, bash, call
from tests.support.dsh_web import BOOT_SECONDS, Page
from tests.support.needs import require
from tests.support.start_up import start_agent
from tests.support.wait import until

DSH = shutil.which("dsh", path=sysconfig.get_path("scripts"))
RISKY = "echo ran >> runs.txt && rm -rf build"


@cache
def sandbox_works():
    bwrap = shutil.which("bwrap", path=os.defpath)
    trial = [bwrap, "--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc", "--unshare-pid", "true"]
    return bool(bwrap) and subprocess.run(trial, capture_output=True).returncode == 0


def queued_id(result):
    """The item that a refused call was queued as."""
    found = re.search(r"#(\d+)", result.text)
    assert result.failed, result
    assert found, result
    return int(found[1])


def offline_reason(app):
    return app.endpoint["offline"]["reason"]


def _close_with_pipes(client, process):
    """The SDK leaves its process's pipes open, and the warning would fail some later test."""
    client.close()
    process.stdout.close()
    process.stderr.close()


class Harness(ExitStack):
    def __init__(self, app, folder):
        require(DSH, "the pinned DeepSeek Harness")
        super().__init__()
        self.app, self.folder = app, folder
        self.home = Path(app.env.get("DSH_HOME") or Path(app.env["HOME"], ".dsh"))
        self.endpoint = app.home / "endpoint.json"
        self.model = ScriptedModel()
        self.callback(self.model.close)
        self.env = {
            "PATH": os.defpath,
            "LANG": "C.UTF-8",
            "HOME": app.env["HOME"],
            "TMPDIR": str(self.new_folder("temp")),
            "DSH_HOME": str(self.home),
            "DSH_TELEMETRY_DISABLED": "1",
            "DSH_PERMISSION_MODE": "workspace-write" if sandbox_works() else "danger-full-access",
            "DEEPSEEK_API_KEY": "dummy",
            "DEEPSEEK_BASE_URL": self.model.url,
        }

    def connect(self):
        done = self.app.cli("connect", "dsh")
        assert done.returncode == 0, done.stderr

    def new_folder(self, name="项目 one"):
        folder = Path(tempfile.mkdtemp(dir=self.folder), name)
        folder.mkdir()
        return folder

    def web(self, **env):
        started = []

        def start():
            started.append(web := Web(self, self.env | env, self.new_folder("start")))
            self.callback(web.stop)
            web.open_page()
            return web

        def discard():
            started[0].process.kill()
            started[0].stop()

        return start_agent(start, discard)

    def sdk(self, folder):
        """A client of the SDK profile. Close it to end its process."""
        from deepseek_harness import DeepSeekHarness

        # The SDK adds to this process's environment, so `env -i` starts the harness from nothing.
        command = ("env", "-i", *map("=".join, self.env.items()), DSH, "--profile", "sdk")
        client = DeepSeekHarness(
            cwd=str(folder), initialize_timeout_seconds=BOOT_SECONDS, _launch_args=command
        )
        self.enter_context(client)
        self.callback(_close_with_pipes, client, client.client._proc)
        return client

    def headless(self, *steps):
        """Run one task to its end. The process must exit by itself."""
        folder = self.new_folder()
        task = f"Task {folder.parent.name}"
        self.model.script(task, *steps)
        done = subprocess.run(
            [DSH, "headless", task],
            env=self.env,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=BOOT_SECONDS,
        )
        assert done.returncode == 0, done.stderr
        return Session(self, self.model.session_of(task), folder)


class Web(Page):
    def __init__(self, harness, env, folder):
        super().__init__(DSH, env, folder, folder.parent / "web.log")
        self.harness = harness

    def session(self, **options):
        """A new session in a project of its own."""
        folder = self.harness.new_folder()
        return Session(self.harness, self.create(folder, **options), folder, self)


class Session:
    def __init__(self, harness, session_id, folder, web=None):
        self.harness, self.id, self.folder, self.web = harness, session_id, folder, web
        self.model = harness.model
        self._read = 0

    def script(self, *steps):
        """What the model does when this session next runs."""
        self.model.script(self.id, *steps)

    def start(self, *steps):
        self.script(*steps)
        self.web.send(self.id)

    def run(self, *calls):
        """One turn that makes these calls, and their results."""
        self.start(*calls)
        return self.results(len(calls))

    def results(self, count):
        """The next results that the model is shown, once its turn has ended."""
        first, self._read = self._read, self._read + count
        until(lambda: len(self.model.results(self.id)) >= self._read)
        self.wait_until_idle()
        return self.model.results(self.id)[first:]

    def wait_until_idle(self):
        until(lambda: not (self.web and self.web.is_running(self.id)))

    def told(self, words):
        """The messages to the model that hold these words."""
        return [text for text in self.model.messages(self.id) if words in text]

    def items(self):
        return [item for item in self.harness.app.items() if item["sessionId"] == self.id]

    def wait_for(self, **fields):
        """An item of this session, once one has these values."""
        return until(lambda: [item for item in self.items() if fields.items() <= item.items()], fields)[0]

    def prompt(self):
        """The harness's own approval prompt, once it shows."""
        return until(lambda: self.web.prompts(self.id))[0]

    def delegate(self, *steps):
        """Have a subagent take these steps."""
        task = f"Task {self.harness.new_folder().parent.name}"
        self.model.script(task, *steps)
        self.run(call("subagent", description="Help", prompt=task))
        worker = until(lambda: self.model.session_of(task))
        return Session(self.harness, worker, self.folder, self.web)

    @property
    def runs(self):
        """How often the risky command has run."""
        record = self.folder / "runs.txt"
        return len(record.read_text().splitlines()) if record.exists() else 0

    def queue_risky(self, **arguments):
        """The risky call is queued and the agent carries on. Returns the item's id."""
        (self.folder / "build").mkdir()
        refused, other = self.run(bash(RISKY, **arguments), bash("echo other work"))
        assert other == (False, "other work\n")
        assert self.runs == 0
        assert (self.folder / "build").exists()
        return queued_id(refused)

    def script_retries(self, **arguments):
        self.script(bash(RISKY, "Retry", **arguments), bash(RISKY, "Once more", **arguments))

    def expect_one_run(self):
        """The first retry runs, and the second is queued again. Returns the new item's id."""
        retry, again = self.results(2)
        assert not retry.failed, retry
        assert self.runs == 1
        assert not (self.folder / "build").exists()
        return queued_id(again)
