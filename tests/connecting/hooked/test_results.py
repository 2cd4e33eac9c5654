"""Endings that the real agents are hard to bring about, as they word them."""

import json
import re

import pytest

from inbox_tray.agents.claude_code import ClaudeCode
from inbox_tray.agents.claude_code import sessions as claude_code_results
from inbox_tray.agents.codex.sessions import CodexResults
from inbox_tray.agents.hooked.events import HookEvent, Payload
from inbox_tray.call import Outcome
from inbox_tray.disk.transcripts import records_since

STARTED = Payload(HookEvent.TOOL, tool="Bash", call_id="c1")


@pytest.mark.parametrize(
    ("response", "outcome"),
    [
        ({"stdout": "out", "stderr": "err"}, Outcome(True, 0, "out\nerr")),
        ({"stdout": "", "interrupted": True}, Outcome(False)),
        ({"stdout": "", "backgroundTaskId": "b1"}, Outcome(None)),
        ({"stdout": "", "returnCodeInterpretation": "No matches found"}, Outcome(None)),
        ({"type": "create", "filePath": ".env", "content": "a secret"}, Outcome(True)),
        ([3, {"text": None}], Outcome(True)),
    ],
)
def test_claude_code_gives_a_status_of_0_only_where_it_is_sure(response, outcome):
    assert claude_code_results.success(response) == outcome


def test_claude_code_starts_no_hook_after_a_plain_read(paths):
    tools = ("Read", "Grep", "Glob", "Bash", "Edit", "mcp__db__Read", "ReadMcpResource")
    for matcher in map(ClaudeCode(paths).matchers.get, ("PostToolUse", "PostToolUseFailure")):
        assert [tool for tool in tools if not re.search(matcher, tool)] == ["Read", "Grep", "Glob"]


def item(**fields):
    return {"type": "item_completed", "item": {"id": "c1", **fields}}


def reply(output):
    return {"type": "function_call_output", "call_id": "c1", "output": output}


@pytest.mark.parametrize(
    ("entry", "outcome"),
    [
        (item(status="declined", exit_code=-1), Outcome(False)),
        (item(status="failed", error={"message": "Gone"}), Outcome(False, None, "Gone")),
        (item(status="completed", result={"isError": True}), Outcome(False)),
        (item(status="completed", id="c10"), None),
        (reply("rejected by user"), Outcome(False, None, "rejected by user")),
        (reply("Process exited with code 2\nOutput:\nExit code: 0"), Outcome(False, 2, "Exit code: 0")),
        (reply("Process running with session ID 4\nOutput:\nExit code: 0"), None),
        ("c1", None),
    ],
)
def test_codex_is_believed_and_what_a_command_prints_is_not(entry, outcome):
    assert CodexResults(list).logged({"payload": entry}, STARTED) == outcome


@pytest.mark.parametrize(
    ("results", "record"),
    [
        (claude_code_results.ClaudeResults(), lambda message: {"type": message["role"], "message": message}),
        (CodexResults(list), lambda message: {"payload": message}),
    ],
)
def test_the_last_message_is_never_one_of_an_earlier_turn(results, record, tmp_path):
    def last_of(*roles):
        messages = ({"role": role, "content": [{"text": f"{role} {at}"}]} for at, role in enumerate(roles))
        (path := tmp_path / "log").write_text("".join(f"{json.dumps(record(each))}\n" for each in messages))
        return results.last_message(path)

    assert last_of("user", "assistant", "assistant") == "assistant 2"
    assert last_of("user", "assistant", "user") == ""


def test_a_half_written_record_is_read_once_it_is_whole(tmp_path):
    (path := tmp_path / "log").write_bytes(b'{"id": "c1", "n": 1}\n{"id": "c1",')
    records, offset = records_since(path, 0, "c1")
    assert [record["n"] for record in records] == [1]
    path.write_bytes(path.read_bytes() + b' "n": 2}\n')
    assert records_since(path, offset, "c1") == ([{"id": "c1", "n": 2}], path.stat().st_size)
