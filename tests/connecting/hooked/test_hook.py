"""The installed command, run as an agent runs it, with no app or with a broken one."""

import json
import os
import shutil
import socket
import subprocess
import threading

import pytest

from inbox_tray.agents.claude_code import ClaudeCode
from inbox_tray.agents.codex import Codex
from inbox_tray.agents.hooked.dialect import NAMES
from inbox_tray.agents.hooked.events import HookEvent
from inbox_tray.support.paths import Paths
from tests.support.app import OWN_CONSOLE
from tests.support.programs import through_powershell

POLICY = {
    "readOnly": ["read", "grep"],
    "watched": ["grep", "mcp__db__*"],
    "others": "ask",
    "reason": "未运行",
}


@pytest.fixture
def agent(tmp_path):
    data = tmp_path / "it's 收件箱"
    agent = ClaudeCode(Paths(tmp_path / "home", data, data))
    agent.connect()
    Codex(agent.paths).connect()
    return agent


@pytest.fixture
def port():
    """Bound and not listening, so a connection is refused until a test listens."""
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield bound


def leave_endpoint(agent, port, **policy):
    url = f"http://127.0.0.1:{port.getsockname()[1]}"
    agent.paths.endpoint.write_text(json.dumps({"url": url, "token": "t", "offline": POLICY | policy}))


def run(agent, event, host="claude-code", **payload):
    payload = json.dumps(payload, ensure_ascii=False).encode()
    done = subprocess.run(
        agent.command.words(host, NAMES[event]), input=payload, capture_output=True, check=True
    )
    return json.loads(done.stdout.decode("ascii")).get("hookSpecificOutput", {})


def decision(agent, tool, **more):
    return run(agent, HookEvent.TOOL, tool_name=tool, **more).get("permissionDecision")


def test_offline_it_follows_the_policy(agent, port):
    leave_endpoint(agent, port)
    assert decision(agent, "Read") is None
    assert decision(agent, "Grep") == decision(agent, "mcp__db__drop") == "deny"
    assert decision(agent, "Bash") == "ask"
    assert decision(agent, "Bash", permission_mode="bypassPermissions") == "deny"
    assert decision(agent, "Bash", host="codex") == "deny"
    assert run(agent, HookEvent.TOOL, tool_name="Bash")["permissionDecisionReason"] == "未运行"


def test_offline_pass_still_refuses_watched_tools(agent, port):
    leave_endpoint(agent, port, others="pass")
    assert decision(agent, "Bash") is None
    assert decision(agent, "Grep") == "deny"


@pytest.mark.parametrize(
    "content", [None, "", "[]", '{"url": 3}', json.dumps({"offline": POLICY | {"readOnly": "bash"}})]
)
def test_without_a_sound_policy_only_reading_passes(agent, content):
    if content is not None:
        agent.paths.endpoint.write_text(content)
    assert decision(agent, "Read") is None
    assert decision(agent, "Bash") == "ask"


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (b"", None),
        (b"   ", None),
        (b"HTTP/1.0 200 OK\r\n\r\n{}", None),
        (b"HTTP/1.0 404 Not Found\r\n\r\n", None),
        (b"HTTP/1.0 500 Oops\r\n\r\n", "deny"),
        (b"HTTP/1.0 413 Too Large\r\n\r\n", "deny"),
    ],
)
def test_a_reply_that_is_cut_short_or_foreign_counts_as_offline_and_an_error_does_not(
    agent, port, reply, expected
):
    def answer():
        with port.accept()[0] as connection:
            connection.recv(65536)
            connection.sendall(reply)

    leave_endpoint(agent, port, others="pass")
    port.listen()
    server = threading.Thread(target=answer)
    server.start()
    assert decision(agent, "Bash") == expected
    server.join()


@pytest.mark.parametrize("event", [event for event in HookEvent if event is not HookEvent.TOOL])
def test_offline_the_other_events_only_keep_the_session_wakeable(agent, event):
    output = run(agent, event)
    output.pop("hookEventName", None)
    assert output == agent.dialect.standing.get(event, {})


def test_a_missing_hook_does_not_exit_with_the_code_that_blocks_a_prompt(agent):
    (agent.command.folder / "inbox_tray_hook.py").unlink()
    done = subprocess.run(
        agent.command.words(agent.name, "UserPromptSubmit"), input=b"{}", capture_output=True
    )
    assert done.returncode == 1


CURSOR = {"cursor_version": "3.8", "tool_name": "Shell", "tool_input": {"command": "ls 文档"}, "cwd": ""}


def run_line(agent, event, payload):
    """As a program does that knows only `command`."""
    line = agent.handlers()[event]["command"]
    words = through_powershell(line) if os.name == "nt" else ["sh", "-c", line]
    return subprocess.run(words, input=payload, capture_output=True, creationflags=OWN_CONSOLE)


@pytest.mark.parametrize("event", ["PreToolUse", "UserPromptSubmit", "SessionStart", "Stop"])
def test_cursor_is_left_to_work(agent, event):
    done = run_line(agent, event, json.dumps(CURSOR, ensure_ascii=False).encode("utf-8-sig"))
    assert (done.returncode, done.stdout, done.stderr) == (0, b"{}", b"")


def test_cursor_is_known_also_when_windows_has_garbled_its_event(agent):
    assert run_line(agent, "PreToolUse", b'{"a": "\xd6, "cursor_version": "3.8"}').stdout == b"{}"


def test_a_call_cannot_pass_for_cursors(agent):
    assert decision(agent, "mcp__db__drop", tool_input=CURSOR) == "ask"


def test_without_its_arguments_it_leaves_cursor_alone_and_warns_anyone_else(agent):
    def bare(payload):
        done = subprocess.run(agent.command.words(), input=json.dumps(payload).encode(), capture_output=True)
        assert (done.returncode, done.stderr) == (0, b"")
        return json.loads(done.stdout)

    assert bare(CURSOR) == {}
    assert "was not checked" in bare({"tool_name": "Bash"})["systemMessage"]


def test_on_a_machine_without_the_hook_the_line_says_what_to_do_and_does_not_block_cursor(agent):
    shutil.rmtree(agent.command.folder)
    done = run_line(agent, "PreToolUse", json.dumps(CURSOR).encode())
    assert (done.returncode, done.stdout) == (1, b"")
    assert b"run inbox-tray connect claude-code here" in done.stderr


@pytest.mark.skipif(os.name == "nt", reason="Windows has no launcher")
def test_an_app_that_was_removed_blocks_claude_code_and_not_cursor(agent, monkeypatch):
    monkeypatch.setattr("sys.executable", "/removed/python")
    agent.refresh()
    assert run_line(agent, "PreToolUse", b'{"tool_name": "Bash"}').returncode == 2
    assert run_line(agent, "PreToolUse", json.dumps(CURSOR).encode()).returncode == 1
