"""Killed agents, with a stand-in that starts the installed hook as an agent does."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack

import pytest

from inbox_tray.agents.claude_code import ClaudeCode
from inbox_tray.agents.hooked.processes import agent_process, has_gone
from inbox_tray.sessions.saving import load_sessions
from inbox_tray.support.paths import Paths
from tests.support.wait import until

STAND_IN = """\
import subprocess, sys
subprocess.run({hook!a}, input=sys.argv[1], text=True)
print(flush=True)
sys.stdin.read()
"""


@pytest.fixture
def start(app, tmp_path):
    agent = ClaudeCode(Paths(app.user_home, app.home, app.home))
    agent.connect()

    def start(program, session_id, event, **fields):
        script = tmp_path / f"{program}.py"
        script.write_text(STAND_IN.format(hook=agent.command.words(agent.name, event)))
        words = [sys.executable, script.name, json.dumps({"session_id": session_id, **fields})]
        process = subprocess.Popen(words, cwd=tmp_path, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        processes.enter_context(process).stdout.readline()
        return process

    with ExitStack() as processes:
        yield start


def states(app):
    return {each.id: each.cause or each.state for each in load_sessions(app.home / "sessions.json")}


def test_only_a_session_whose_own_process_has_gone_is_given_up_also_after_a_restart(app, start):
    start("claude", "alive", "UserPromptSubmit")
    gone = [
        start("wrapper", "unknown", "UserPromptSubmit"),
        start("claude", "working", "UserPromptSubmit"),
        start("claude", "resting", "SessionStart"),
    ]
    app.stop()
    for process in gone:
        process.kill()
    app.start()
    wanted = {"alive": "busy", "unknown": "busy", "working": "killed", "resting": "ended"}
    until(lambda: states(app) == wanted, "the true states")
    assert [item["sessionId"] for item in app.items()] == ["working"]


def test_the_id_of_a_hook_in_a_container_names_no_agent_here():
    assert [agent_process(each, "py") for each in (os.getpid(), -1, 2**70)] == ["", "", ""]


def test_a_process_that_has_taken_over_the_id_is_not_the_agent():
    assert has_gone(f"{os.getpid()}:-5.00")
    assert not has_gone("not ours")


def test_the_sandboxs_question_about_a_host_is_announced_once_and_holds_nothing_back(app, start, tmp_path):
    (tmp_path / "sessions").mkdir()
    status = {"sessionId": "s1", "kind": "interactive", "status": "idle"}
    (tmp_path / "sessions" / "1.json").write_text(json.dumps(status))
    told = {
        "transcript_path": str(tmp_path / "projects" / "shop" / "s1.jsonl"),
        "notification_type": "permission_prompt",
        "message": "A sandboxed command needs network access",
    }
    start("claude", "s1", "SessionStart")
    for _ in range(2):
        start("claude", "s1", "Notification", **told)
    (item,) = app.items()
    assert (item["status"], "sandbox" in item["summary"]) == ("pending", True)
    assert app.get("/sessions")["sessions"][0]["state"] == "idle"
