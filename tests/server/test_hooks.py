"""The installed hook against the real app, with events that a real agent is hard to bring to send."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from inbox_tray.agents.claude_code import ClaudeCode
from inbox_tray.agents.hooked.dialect import NAMES
from inbox_tray.agents.hooked.events import HookEvent
from inbox_tray.support.models import MAX_BYTES
from inbox_tray.support.paths import Paths
from tests.support.wait import until

RISKY = {"tool_name": "Bash", "tool_input": {"command": "rm -rf build"}}


@pytest.fixture
def agent(app):
    agent = ClaudeCode(Paths(app.user_home, app.home, app.home))
    agent.connect()
    return agent


def run(agent, event, payload):
    return subprocess.run(agent.command.words(agent.name, NAMES[event]), input=payload, capture_output=True)


def payload_of(**fields):
    usual = {"session_id": "s1", "cwd": "/home/dev/app", "permission_mode": "bypassPermissions"}
    return json.dumps(usual | fields).encode()


def fire(agent, event, **fields):
    reply = json.loads(run(agent, event, payload_of(**fields)).stdout)
    return reply.get("hookSpecificOutput", reply)


def test_an_event_that_cannot_be_read_is_refused_even_where_offline_calls_pass(app, agent):
    app.post("/config", {"whenOffline": "pass"})
    too_large = payload_of(tool_name="Write", tool_input={"content": "x" * MAX_BYTES})
    for payload in (b"", b"[]", b'{"tool_name": "Ba', payload_of(), payload_of(tool_name=3), too_large):
        reply = json.loads(run(agent, HookEvent.TOOL, payload).stdout)["hookSpecificOutput"]
        assert reply["permissionDecision"] == "deny"
        assert "could not check this call" in reply["permissionDecisionReason"]
    assert run(agent, HookEvent.PROMPT, b"[]").stdout == b"{}"


def test_a_hook_that_gave_up_on_a_stuck_app_uses_up_neither_notice_nor_approval(app, agent):
    fire(agent, HookEvent.TOOL, **RISKY)
    app.decide(1)
    stuck = psutil.Process(app.process.pid)
    stuck.suspend()
    try:
        with ThreadPoolExecutor() as threads:
            prompt = threads.submit(fire, agent, HookEvent.PROMPT)
            retry = threads.submit(fire, agent, HookEvent.TOOL, **RISKY)
    finally:
        stuck.resume()
    assert prompt.result() == {}
    assert "is not running" in retry.result()["permissionDecisionReason"]

    assert "approved #1" in fire(agent, HookEvent.PROMPT)["additionalContext"]
    assert fire(agent, HookEvent.TOOL, **RISKY)["permissionDecision"] == "allow"


def test_the_bell_wakes_only_the_session_that_has_news_and_only_once(app, agent):
    fire(agent, HookEvent.TOOL, **RISKY)
    app.decide(1)
    codes = [
        run(agent, HookEvent.BELL, payload_of(session_id=each)).returncode for each in ("s2", "s1", "s1")
    ]
    assert codes == [0, 2, 0]
    assert fire(agent, HookEvent.PROMPT, session_id="s2") == {}


def approved_and_started(app, agent, **fields):
    fire(agent, HookEvent.TOOL, **RISKY, **fields)
    app.decide(1)
    assert (
        fire(agent, HookEvent.TOOL, **RISKY, **fields, tool_use_id="retry")["permissionDecision"] == "allow"
    )


def test_a_late_outcome_survives_a_restart_and_leaves_the_session_idle(app, agent):
    approved_and_started(app, agent, agent_id="worker")
    app.stop()
    app.start()
    fire(agent, HookEvent.STOP)
    fire(agent, HookEvent.FAILURE, **RISKY, agent_id="worker", tool_use_id="retry", error="Exit code 2\nBusy")
    item = app.item(1)
    assert (item["outcome"], item["sessionState"]) == ({"ok": False, "exitCode": 2, "output": "Busy"}, "idle")


def test_a_result_too_large_to_read_shows_the_agent_no_error_and_the_transcript_tells(app, agent, tmp_path):
    approved_and_started(app, agent, transcript_path=str(transcript := tmp_path / "log.jsonl"))
    result = {"type": "tool_result", "tool_use_id": "retry", "is_error": True, "content": "Exit code 9"}
    transcript.write_text(json.dumps({"type": "user", "message": {"content": [result]}}) + "\n")
    done = run(
        agent, HookEvent.RESULT, payload_of(**RISKY, tool_use_id="retry", tool_response="x" * MAX_BYTES)
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, b"{}", b"")
    assert until(lambda: app.item(1)["outcome"])["exitCode"] == 9


def test_what_the_agent_tells_itself_is_not_the_persons_prompt(app, agent):
    notification = "<task-notification>\n<status>completed</status>\n</task-notification>"
    reset = "Your usage limit has reset. Continue the task you were working on when the limit was reached"
    for prompt in ("<nav-bar> is broken", notification, reset, "Inbox Tray has news of a queued request."):
        fire(agent, HookEvent.PROMPT, prompt=prompt)
    fire(agent, HookEvent.TOOL, **RISKY)
    assert app.item(1)["lastPrompt"] == "<nav-bar> is broken"


def test_a_session_that_was_killed_is_reported_as_silent(app, agent):
    fire(agent, HookEvent.TOOL, **RISKY)
    app.decide(1)
    assert "does not answer" in until(lambda: app.item(1)["deliveryError"])
    assert app.item(1)["delivery"] == "waiting"


def test_only_the_persons_exit_ends_a_session_that_has_failed(app, agent):
    fire(agent, HookEvent.PROMPT, prompt="Go on")
    fire(agent, HookEvent.STOP_FAILURE, error="billing_error", last_assistant_message="No credit")
    until(app.items)
    fire(agent, HookEvent.NOTIFICATION, notification_type="idle_prompt")
    fire(agent, HookEvent.NOTIFICATION, notification_type="agent_needs_input")
    fire(agent, HookEvent.SESSION_END, reason="other")
    assert (app.item(1)["status"], app.item(1)["sessionState"]) == ("pending", "stopped")
    fire(agent, HookEvent.SESSION_END, reason="prompt_input_exit")
    assert (app.item(1)["status"], app.item(1)["sessionState"]) == ("cancelled", "ended")


def test_a_connection_from_before_auto_modes_hook_still_guards_and_is_offered_an_update(agent):
    settings = json.loads(agent.hooks_path.read_bytes())
    del settings["hooks"]["PermissionDenied"]
    agent.hooks_path.write_text(json.dumps(settings))
    assert (agent.inspect().current, agent.inspect().upgradable) == (True, True)
