"""How Codex words the end of a call and its own messages. Only its transcript has a command's exit status."""

import re
from collections.abc import Callable
from pathlib import Path

from inbox_tray.agents import tools
from inbox_tray.agents.hooked.events import Payload
from inbox_tray.agents.hooked.results import Results, part_of, text_of
from inbox_tray.agents.hooked.session import HookedSession
from inbox_tray.call import Outcome
from inbox_tray.disk.transcripts import Record, latest_records

_STATUS = re.compile(r"^(?:Process exited with code|Exit code:) (-?\d{1,10})$", re.MULTILINE)
_STILL_RUNNING = "Process running with session ID"


def home_of(session: HookedSession, homes: list[Path]) -> Path:
    return next((home for home in homes if Path(session.transcript).is_relative_to(home)), homes[0])


class CodexResults(Results):
    def __init__(self, homes: Callable[[], list[Path]]) -> None:
        self._homes = homes

    def told(self, payload: Payload) -> Outcome:
        is_error = isinstance(payload.response, dict) and payload.response.get("isError")
        return Outcome(False if is_error else None, None, text_of(payload.response))

    def logged(self, record: Record, started: Payload) -> Outcome | None:
        entry = part_of(record, "payload")
        item = part_of(entry, "item")
        if entry.get("type") == "item_completed" and item.get("id") == started.call_id and "status" in item:
            return _of_item(item)
        if str(entry.get("type")).endswith("_call_output") and entry.get("call_id") == started.call_id:
            return _of_reply(text_of(entry.get("output")), started.tool)
        return None

    def last_message(self, transcript: Path) -> str:
        for record in latest_records(transcript, '"role"'):
            entry = part_of(record, "payload")
            if entry.get("role") == "assistant" and (text := text_of(entry)):
                return text
            if entry.get("role") == "user":
                break  # the turn began here
        return ""

    def title(self, session: HookedSession) -> str:
        index = home_of(session, self._homes()) / "session_index.jsonl"
        return tools.string(next(latest_records(index, session.id), {}), "thread_name")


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
