"""How Codex words the end of a call and its own messages. Only its transcript has a command's exit status."""

import re
from pathlib import Path

from inbox_tray.agents import tools
from inbox_tray.agents.hooked.events import Payload
from inbox_tray.agents.hooked.results import part_of, text_of
from inbox_tray.call import Outcome
from inbox_tray.disk.transcripts import Record, latest_records

_STATUS = re.compile(r"^(?:Process exited with code|Exit code:) (-?\d{1,10})$", re.MULTILINE)
_STILL_RUNNING = "Process running with session ID"


def told(response: object) -> Outcome:
    is_error = isinstance(response, dict) and response.get("isError")
    return Outcome(False if is_error else None, None, text_of(response))


def logged(record: Record, started: Payload) -> Outcome | None:
    entry = part_of(record, "payload")
    item = part_of(entry, "item")
    if entry.get("type") == "item_completed" and item.get("id") == started.call_id and "status" in item:
        return _of_item(item)
    if str(entry.get("type")).endswith("_call_output") and entry.get("call_id") == started.call_id:
        return _of_reply(text_of(entry.get("output")), started.tool)
    return None


def last_message(transcript: Path) -> str:
    for record in latest_records(transcript, '"role"'):
        entry = part_of(record, "payload")
        if entry.get("role") == "assistant" and (text := text_of(entry)):
            return text
        if entry.get("role") == "user":
            break  # the turn began here
    return ""


def _of_item(item: Record) -> Outcome:
    status, code, result = item["status"], item.get("exit_code"), part_of(item, "result")
    if status == "declined" or type(code) is not int or abs(code) >= 2**32:
        code = None
    output = (
        tools.string(item, "aggregated_output", "stderr", "stdout")
        or tools.string(part_of(item, "error"), "message")
        or text_of(result)
    )
    return Outcome(status == "completed" and not code and not result.get("isError"), code, output)


def _of_reply(text: str, tool: str) -> Outcome | None:
    """What the model was told of a call that left no item."""
    if tool not in ("Bash", "apply_patch"):
        return Outcome(None, None, text)
    head, _, output = text.partition("\nOutput:\n")
    if found := _STATUS.search(head):
        return Outcome(int(found[1]) == 0, int(found[1]), output)
    return None if _STILL_RUNNING in head else Outcome(False, None, text)
