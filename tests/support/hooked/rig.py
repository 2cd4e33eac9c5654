"""One agent, connected to the real app, in a terminal of a private tmux server."""

import itertools
import os
import shlex
import shutil
import signal
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import psutil

from inbox_tray.agents import Connection, Hosts
from inbox_tray.call import Call
from inbox_tray.sessions.saving import load_sessions
from inbox_tray.support.paths import Paths
from tests.support.hooked.model import ScriptedModel
from tests.support.needs import require
from tests.support.start_up import start_agent
from tests.support.wait import until

PINNED = Path(__file__).resolve().parents[2] / "agents" / "node_modules" / ".bin"
HARMLESS = "echo ran >> runs.txt"
RISKY = f"{HARMLESS} && rm -r scrap"
"""It counts its own runs, and deletes only a folder that the rig made."""
FAILING = "seq 3000; echo 坏了; exit 3"


class Rig:
    host: str
    program: str
    input_box: str
    """What the screen shows once the agent takes a prompt."""
    pinned = PINNED

    def __init__(self, app):
        require((self.pinned / self.program).exists(), "the pinned agents: packaging/check.py installs them")
        require(shutil.which("tmux") and shutil.which("node"), "tmux and Node.js")
        self.app = app
        self.agent = Hosts(Paths(app.user_home, app.home, app.home)).agents[self.host]
        self.project = app.root / "my 项目"
        (self.project / "scrap").mkdir(parents=True)
        self.model = ScriptedModel()
        self._parts, self._terminals = itertools.count(1), itertools.count(1)
        self._temp = Path(tempfile.mkdtemp())  # short, as it holds sockets
        tools = dict.fromkeys(str(Path(shutil.which(name)).parent) for name in ("node", "tmux"))
        self.env = app.env | {
            "PATH": ":".join([str(self.pinned), *tools, "/usr/bin", "/bin"]),
            "TMPDIR": str(self._temp),
            "XDG_RUNTIME_DIR": str(self._temp),
            "TERM": "xterm-256color",
            "SHELL": "/bin/bash",
        }

    def close(self):
        print(self.screen(), self.app.output.read_text())  # pytest shows it if the test failed
        self.kill_agent()
        self.model.close()
        shutil.rmtree(self._temp)

    def _is_ours(self, process):
        # Only this rig's processes have its temp folder, and a daemon is no longer anyone's child.
        return (process.info["environ"] or {}).get("XDG_RUNTIME_DIR") == str(self._temp)

    def connect(self):
        return self._run(*self.app.command, "connect", self.host)

    def is_protected(self):
        return self.agent.inspect() == Connection(installed=True, connected=True)

    def run(self, *arguments):
        """The agent without a terminal."""
        return self._run(self.pinned / self.program, *arguments)

    def _run(self, *words):
        done = subprocess.run(
            words, env=self.env, cwd=self.project, stdin=subprocess.DEVNULL, capture_output=True, timeout=120
        )
        assert done.returncode == 0, (done.stdout + done.stderr).decode()
        return done.stdout.decode()

    def start(self, *arguments):
        self.open_terminal(shlex.join([self.program, *arguments]))

    def resume(self, item, *arguments):
        """With the command that the app offers."""
        line = self.agent.resume_command(Call(self.host, item["sessionId"], "", {}, cwd=item["cwd"]))
        self.open_terminal(f"{line} {shlex.join(arguments)}")

    def open_terminal(self, line):
        name = f"terminal-{next(self._terminals)}"

        def start():
            size = ("-x", "160", "-y", "60")
            self._tmux("new-session", "-d", "-s", name, *size, "-c", str(self.project), "/bin/sh", "-c", line)
            self.wait_for_input_box()

        def leader():
            return self._tmux("list-panes", "-t", f"={name}:", "-F", "#{pane_pid}")

        def discard():
            print(self.screen())
            if pid := leader():
                with suppress(ProcessLookupError):
                    os.killpg(int(pid), signal.SIGKILL)
            until(lambda: not leader(), "the terminal to close")

        start_agent(start, discard)

    def wait_for_input_box(self):
        self.wait_for(self.input_box)

    def screen(self):
        return self._tmux("capture-pane", "-p", "-J")

    def wait_for(self, words):
        until(lambda: words in self.screen(), f"{words!r} on the screen")

    def press(self, key):
        self._tmux("send-keys", key)

    def type(self, text):
        shown = self.screen().count(text)
        # As a paste with its end marked, or the agent would take Enter for a part of it.
        self._tmux("set-buffer", text, ";", "paste-buffer", "-p")
        until(lambda: self.screen().count(text) > shown, "the typed text to show")
        self.press("Enter")

    def begin(self, *steps):
        self.model.steps.extend(steps)
        # A short prompt gets no title, and a repeated one may show just as its twin scrolls away.
        self.type(f"Go on with part {next(self._parts)} of the work on this project")

    def play(self, *steps, cause=None):
        """Play the steps to the end of a turn, which a prompt starts unless something else causes it."""
        ended = self.model.turns_ended
        self.model.steps.extend(steps)
        (cause or self.begin)()
        until(lambda: self.model.turns_ended > ended, "the turn to end")

    def turn(self, *steps, cause=None):
        """`play`, until the app too has heard that the turn is over."""
        self.play(*steps, cause=cause)
        until(lambda: all(item["sessionState"] != "busy" for item in self.app.items()), "the session to rest")

    def approve(self, item_id, *steps, **fields):
        self.turn(*steps, cause=lambda: self.app.decide(item_id, **fields))

    def wait_for_item(self, item_id, **fields):
        def found():
            items = (item for item in self.app.items() if item["id"] == item_id)
            return next((item for item in items if fields.items() <= item.items()), None)

        return until(found, f"#{item_id} with {fields}")

    def wait_for_state(self, state, cause=None):
        """Of the session that changed last."""

        def found():
            sessions = load_sessions(self.app.home / "sessions.json")[-1:]
            return next((each for each in sessions if (each.state, each.cause) == (state, cause)), None)

        return until(found, f"the session to be {state} ({cause})")

    def request_about_a_stall(self):
        def found():
            return [
                each for each in self.app.items() if (each["cause"], each["status"]) == ("stalled", "pending")
            ]

        return until(found, "a request about a stall")[0]["id"]

    def kill_agent(self):
        """All of this rig's processes, so that none is left to fire a hook."""
        while ours := [each for each in psutil.process_iter(["environ"]) if self._is_ours(each)]:
            for act in (psutil.Process.suspend, psutil.Process.kill):
                for process in ours:
                    with suppress(psutil.NoSuchProcess):
                        act(process)

    def outcome(self, item_id):
        return until(lambda: self.app.item(item_id)["outcome"], f"the outcome of #{item_id}")

    def wait_for_message(self, item_id, message):
        until(lambda: self.app.item(item_id)["lastMessage"] == message, f"#{item_id} to show {message!r}")

    def approve_headless(self, *calls):
        """Each call waits for its approval. The first gets it once its request shows what the model said."""
        self.app.post("/config", {"watch": {"enabled": True}})
        first = replace(calls[0], saying="This comes first.")
        with ThreadPoolExecutor() as threads:
            run = threads.submit(self.headless, first, *calls[1:])
            for number in range(1, len(calls) + 1):
                self.wait_for_item(number, status="pending")
                self.wait_for_message(1, first.saying)
                self.app.decide(number)
            run.result()

    def wait_for_obstacle(self, item_id, words):
        until(
            lambda: words in (self.app.item(item_id)["deliveryError"] or ""), f"#{item_id} to say {words!r}"
        )

    def quit(self, command):
        self.type(command)
        until(lambda: not self._tmux("list-sessions"), "the terminal to close")

    def hold(self):
        """A shell line that runs until `release`."""
        return "touch holding; until [ -e released ]; do sleep 0.1; done"

    def wait_until_holding(self):
        until((self.project / "holding").exists, "the slow command to start")

    def release(self):
        (self.project / "released").touch()

    @property
    def runs(self):
        count = self.project / "runs.txt"
        return len(count.read_text().splitlines()) if count.exists() else 0

    def _tmux(self, *arguments):
        words = ["tmux", "-u", "-f", "/dev/null", "-S", self._temp / "tmux", *arguments]
        return subprocess.run(words, env=self.env, capture_output=True, encoding="utf-8").stdout
