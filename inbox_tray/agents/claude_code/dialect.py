"""What Claude Code's hooks leave out: why exactly a turn failed, and whether a dialog is open."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from inbox_tray.agents import tools
from inbox_tray.agents.failures import cause_of_error
from inbox_tray.agents.hooked.dialect import Dialect
from inbox_tray.agents.hooked.events import Payload
from inbox_tray.agents.hooked.sessions import part_of, text_of
from inbox_tray.call import SessionState, Stall, StallCause
from inbox_tray.disk.transcripts import Record, first_record, latest_records

_STATES = {"busy": SessionState.BUSY, "waiting": SessionState.WAITING}
_AFTER_A_RESET = "limit has reset. Continue the task you were working on"


@dataclass(frozen=True, kw_only=True)
class ClaudeDialect(Dialect):
    def logged_failure(self, payload: Payload) -> Stall | None:
        record = next(latest_records(Path(payload.transcript), '"role":'), {})
        logged = stall_in(record)
        if not (record.get("isApiErrorMessage") and payload.stall and payload.stall.detail in logged.detail):
            return None
        return payload.stall if logged.cause is StallCause.ERROR else logged

    def terminal_state(self, payload: Payload) -> SessionState | None:
        """Each running process keeps its status in a file of `sessions`, beside `projects`."""
        with suppress(IndexError, OSError, ValueError):
            files = (Path(payload.transcript).parents[2] / "sessions").glob("*.json")
            own = [each for each in map(first_record, files) if each.get("sessionId") == payload.session_id]
            # One that was killed leaves its file behind.
            latest = max(own, key=lambda each: str(each.get("startedAt")))
            if latest.get("kind") == "interactive" and (status := tools.string(latest, "status")):
                return _STATES.get(status, SessionState.IDLE)
        return None

    def is_own_prompt(self, prompt: str) -> bool:
        return _AFTER_A_RESET in prompt or super().is_own_prompt(prompt)


def stall_in(error: Record) -> Stall:
    """For a line of the transcript that holds a provider's error."""
    said = text_of(part_of(error, "message"))
    with suppress(LookupError, TypeError, ValueError, OverflowError, OSError):
        reset = datetime.fromtimestamp(part_of(error, "quotaLimits")["resetsAt"], UTC)
        # Only a subscription names its reset, and only a terminal waits for it.
        return Stall(StallCause.LIMIT, reset, said, resumes_itself=error.get("entrypoint") == "cli")
    code = tools.string(error, "apiError")
    known = {"usage_limit_reached": StallCause.LIMIT, "prompt_too_long": StallCause.TOO_LONG}.get(code)
    return Stall(known or cause_of_error(error.get("apiErrorStatus"), said), detail=said)
