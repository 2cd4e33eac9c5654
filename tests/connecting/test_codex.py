import json
import os

import pytest

from inbox_tray.agents.codex import Codex
from inbox_tray.agents.hooked.events import HookEvent, Payload
from inbox_tray.agents.hooked.sessions import HookedSession, WakeObstacle
from inbox_tray.analysis.identity import identify
from inbox_tray.call import Call
from inbox_tray.disk.disk import Disk
from inbox_tray.support.errors import Problem
from inbox_tray.support.paths import Paths

SESSION_ID = "01a2ae92-1955-7f11-b976-3845508bfaa1"


@pytest.fixture
def agent(tmp_path):
    agent = Codex(Paths(tmp_path / "home", tmp_path / "app", tmp_path / "app"))
    agent.connect()
    return agent


def problems(agent):
    return " ".join(map(str, agent.inspect().problems))


@pytest.mark.skipif(os.name == "nt", reason="Windows has no launcher")
def test_handlers_that_only_start_the_hook_guard_and_are_offered_an_update(agent):
    run = f"{agent.paths.data_folder}/inbox_tray_hook/run codex"
    options = {
        payload: {"timeout": 604800, "onFailure": "block"} for payload in ("PreToolUse", "PermissionRequest")
    }
    options |= {payload: {"timeout": 30} for payload in ("SessionStart", "UserPromptSubmit", "Stop")}
    options |= {payload: {"timeout": 3} for payload in ("Interrupt", "SessionEnd")}
    options |= {"PostToolUse": {"timeout": 30, "async": True}}
    trusted = {
        payload: [{"hooks": [{"type": "command", "command": f"{run} {payload}", **more}]}]
        for payload, more in options.items()
    }
    trusted["PostToolUse"][0]["matcher"] = "^(Bash|apply_patch|mcp__.*)$"
    agent.hooks_path.write_text(json.dumps({"hooks": trusted}))
    assert (agent.inspect().current, agent.inspect().upgradable) == (True, True)
    assert "trust the hooks" in str(agent.connect().to_do[0])
    assert not agent.inspect().upgradable


def test_only_a_call_that_reads_the_transcript_asks_for_a_thread(agent):
    def needs(event, project):
        return agent.dialect.needs_transcript(Payload(event, tool="Bash", transcript="log"), project)

    assert needs(HookEvent.TOOL, "")
    assert needs(HookEvent.PERMISSION, "/srv/shop")
    assert not needs(HookEvent.TOOL, "/srv/shop")


def test_connecting_asks_the_user_to_trust_the_hooks_and_does_not_do_it(agent):
    assert "trust the hooks" in str(agent.connect().to_do[0])
    assert not agent.inspect().trusted
    assert not (agent.home / "config.toml").exists()


def test_a_byte_order_mark_hides_the_hooks_until_the_next_connect(agent):
    agent.hooks_path.write_bytes(b"\xef\xbb\xbf" + agent.hooks_path.read_bytes())
    assert not agent.inspect().current
    agent.connect()
    assert agent.hooks_path.read_bytes().startswith(b"{")


def test_settings_that_leave_it_unguarded_are_problems(agent):
    config = agent.home / "config.toml"
    config.write_text("[features]\nhooks = false\n")
    assert "switches all hooks off" in problems(agent)
    config.write_text(f"[hooks.state.'{agent.hooks_path}:pre_tool_use:0:0']\nenabled = false\n")
    assert "is switched off in Codex" in problems(agent)
    config.write_text("[features")
    assert f"Cannot read {config}" in problems(agent)


def test_without_the_program_it_says_how_to_be_woken(agent):
    assert "was not found" in problems(agent)
    with pytest.raises(Problem, match="inbox-tray connect codex"):
        agent.waking.wake(HookedSession(SESSION_ID), "Wake up.")


@pytest.mark.skipif(os.name == "nt", reason="The stand-in is a shell script")
def test_a_wake_that_misses_the_daemon_is_left_for_the_next_try(agent, tmp_path, monkeypatch):
    refusal = "cannot queue through an embedded app server while a local app-server daemon is running"
    program = tmp_path / "codex"
    program.write_text(f"#!/bin/sh\n[ -e tried ] && exit\n: > tried; echo {refusal} >&2; exit 1\n")
    program.chmod(0o700)
    monkeypatch.setattr(agent, "search_path", lambda _: str(tmp_path))
    session = HookedSession(SESSION_ID)
    for is_woken in (False, True):
        agent.waking.wake(session, "Wake up.")
        assert session.woken is is_woken


def test_its_shell_is_powershell_on_windows_and_a_bash_rule_still_covers_it(agent):
    intent = agent.read(Call("codex", "s", "Bash", {"command": "dir"}, cwd="C:\\work"))
    assert (intent.script.language, intent.names, intent.unseen_input) == ("pwsh", ("bash", "pwsh"), True)


def test_typed_text_is_a_shell_line_in_a_folder_that_is_not_known(agent):
    def read(chars, approval="call_1", terminal=7):
        args = {"session_id": terminal, "chars": chars, "approval_id": approval}
        call = Call("codex", "s", "write_stdin", args | {"sandbox_permissions": "require_escalated"}, "/srv")
        return (intent := agent.read(call)), identify(call, intent, Disk(intent.place, None))

    intent, identity = read("rm -r a\n")
    assert (intent.script.text, intent.place.cwd, intent.escalation) == ("rm -r a\n", "", "require_escalated")
    assert "bash" in intent.names
    assert read("rm -r a\n", approval="call_2")[1] == identity
    assert identity not in (read("rm -r a")[1], read("rm -r a\n", terminal=8)[1])


def test_a_tools_directory_never_becomes_the_project(agent, tmp_path):
    transcript = tmp_path / "rollout.jsonl"
    transcript.write_text(json.dumps({"type": "session_meta", "payload": {"cwd": "/srv/shop"}}) + "\n")
    payload = Payload(HookEvent.TOOL, cwd="/etc", transcript=str(transcript))
    assert agent.dialect.project_dir(payload) == ""
    assert agent.dialect.call("codex", payload, "/srv/moved").project_dir == "/srv/moved"
    assert agent.dialect.call("codex", payload, "").project_dir == "/srv/shop"


def test_it_waits_for_the_daemon_to_let_go_of_a_session_without_a_terminal(agent, tmp_path):
    session = HookedSession(SESSION_ID, str(tmp_path), latest=HookEvent.STOP)
    assert agent.waking.wait_before(session) == (0, None)
    (agent.home / "app-server-control").mkdir()
    (agent.home / "app-server-control/app-server-control.sock").touch()
    assert agent.waking.wait_before(session) == (70, WakeObstacle.NO_TERMINAL)
    session.latest = HookEvent.SESSION_END
    assert agent.waking.wait_before(session) == (0, None)


def test_a_prompt_with_no_reason_and_no_transcript_is_an_escalation(agent):
    payload = Payload(HookEvent.PERMISSION, tool="Bash", arguments={"command": "npm install"})
    assert agent.dialect.call("codex", payload, "/srv/shop").escalation == "require_escalated"


@pytest.mark.parametrize(
    ("logged", "escalation"),
    [
        ([{"cmd": "rm -rf 旧"}], ""),
        ([{"cmd": "rm -rf 旧", "sandbox_permissions": "require_escalated"}], "require_escalated"),
        ([{"cmd": "ls"}], "require_escalated"),
        ([], "require_escalated"),
    ],
)
def test_a_prompt_escalates_unless_the_transcript_shows_otherwise(agent, tmp_path, logged, escalation):
    entries = ({"type": "function_call", "call_id": "1", "arguments": json.dumps(each)} for each in logged)
    (transcript := tmp_path / "log").write_text("".join(f"{json.dumps({'payload': e})}\n" for e in entries))
    payload = Payload(
        HookEvent.PERMISSION, tool="Bash", arguments={"command": "rm -rf 旧"}, transcript=str(transcript)
    )
    assert agent.dialect.call("codex", payload, "/srv/shop").escalation == escalation
