"""How a Codex session stands. No hook tells of a failed turn, of most dialogs, or of a prompt's answer."""

import time
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from inbox_tray.agents import tools
from inbox_tray.agents.codex.daemon import waits_for_the_person
from inbox_tray.agents.failures import cause_of_error
from inbox_tray.agents.hooked.sessions import HookedSession, Progress, part_of, time_of
from inbox_tray.call import SessionState, Stall, StallCause
from inbox_tray.disk.transcripts import Record, latest_records

_CAUSES = {
    "usage_limit_exceeded": StallCause.LIMIT,
    "rate_limit_exceeded": StallCause.OVERLOAD,
    "server_overloaded": StallCause.OVERLOAD,
    "internal_server_error": StallCause.OVERLOAD,
    "context_window_exceeded": StallCause.TOO_LONG,
    "unauthorized": StallCause.SIGN_IN,
    "api_key_spend_limit_exceeded": StallCause.BALANCE,
    "project_spend_limit_exceeded": StallCause.BALANCE,
    "organization_spend_limit_exceeded": StallCause.BALANCE,
}
_TURN_MARKS = ('"type":"task_', '"type":"turn_aborted"')
_CALLS_READ = 24
_SECONDS_BEFORE_A_FORM = 2


def progress_of(session: HookedSession, home: Path) -> Progress | None:
    transcript = Path(session.transcript)
    mark = max((next(latest_records(transcript, each), {}) for each in _TURN_MARKS), key=time_of)
    match part_of(mark, "payload").get("type"):
        case "task_complete":
            return _after_the_turn(transcript, mark)
        case "turn_aborted":
            return Progress(SessionState.IDLE, time_of(mark))
    records = islice(latest_records(transcript, '"call_id":'), _CALLS_READ)
    return _in_the_turn(session, home, time_of(mark), list(records))


def _after_the_turn(transcript: Path, end: Record) -> Progress:
    entry, at = part_of(end, "payload"), time_of(end)
    if error := part_of(entry, "error"):
        return Progress.stalled(_failure(transcript, error, at), at)
    plan = part_of(next(latest_records(transcript, '"type":"Plan"'), {}), "payload")
    if plan and plan.get("turn_id") == entry.get("turn_id"):  # “Implement this plan?” follows
        return Progress.stalled(
            Stall(StallCause.PROMPT, detail=tools.string(part_of(plan, "item"), "text")), at
        )
    return Progress(SessionState.IDLE, at, message=tools.string(entry, "last_agent_message"))


def _failure(transcript: Path, error: Record, at: float) -> Stall:
    kind, message = error.get("codex_error_info"), tools.string(error, "message")
    if isinstance(kind, dict):  # a connection failed, with a status or before any
        status = part_of(kind, next(iter(kind), "")).get("http_status_code")
        return Stall(cause_of_error(status, message) if status else StallCause.OVERLOAD, detail=message)
    cause = _CAUSES.get(str(kind)) or cause_of_error(None, message)
    return Stall(cause, _reset(transcript, at) if cause is StallCause.LIMIT else None, message)


def _reset(transcript: Path, failed_at: float) -> datetime | None:
    """The last of the windows that are full. The message has only a time of day."""
    counts = part_of(next(latest_records(transcript, '"rate_limits":{'), {}), "payload")
    windows = [part_of(part_of(counts, "rate_limits"), name) for name in ("primary", "secondary")]
    with suppress(LookupError, TypeError, ValueError, OverflowError, OSError):
        reset = max(each["resets_at"] for each in windows if each.get("used_percent", 0) >= 100)
        return datetime.fromtimestamp(reset, UTC) if reset > failed_at - 60 else None
    return None


def _in_the_turn(session: HookedSession, home: Path, began: float, records: list[Record]) -> Progress | None:
    records = [each for each in records if each.get("type") == "response_item" and time_of(each) >= began]
    entries, now = [part_of(each, "payload") for each in records], time.time()
    ended = [each.get("call_id") for each in entries if str(each.get("type")).endswith("_output")]
    latest = max(map(time_of, records), default=began)
    if not (running := [each for each in entries if each.get("call_id") not in ended]):
        return Progress(SessionState.BUSY, latest)
    for call in running:
        if call.get("name") == "request_permissions":
            asked = f"request_permissions {tools.string(call, 'arguments')}"
            return Progress.stalled(Stall(StallCause.PROMPT, detail=asked), now)
    if now - latest > _SECONDS_BEFORE_A_FORM and any("mcp__" in str(call) for call in running):
        match waits_for_the_person(home, session.id):
            case True:
                return Progress.stalled(
                    Stall(StallCause.PROMPT, detail=tools.string(running[0], "name")), now
                )
            case False:
                return Progress(SessionState.BUSY, now)
    return None
