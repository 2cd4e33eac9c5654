"""Reading a Claude Code session's results and messages, and waking it with the bell."""

import re
import time
from pathlib import Path

from inbox_tray.agents import tools
from inbox_tray.agents.claude_code.dialect import stall_in
from inbox_tray.agents.hooked.events import HookEvent, Payload
from inbox_tray.agents.hooked.sessions import (
    HookedSession,
    Progress,
    Results,
    Waking,
    blocks_of,
    part_of,
    text_of,
    time_of,
)
from inbox_tray.call import Outcome, SessionState
from inbox_tray.disk.transcripts import Record, latest_records, read_end
from inbox_tray.support.errors import Problem
from inbox_tray.support.files import saving
from inbox_tray.support.text import Text

_EXIT_CODE = re.compile(r"Exit code (-?\d{1,10})(?:\n|$)")
_TITLES = {"custom-title": "customTitle", "ai-title": "aiTitle"}
_SAVED_OUTPUT_BYTES = 8000


class ClaudeResults(Results):
    def told(self, payload: Payload) -> Outcome:
        if payload.event is HookEvent.FAILURE:
            return failure(text_of(payload.response))
        return success(payload.response)

    def is_whole(self, payload: Payload) -> bool:
        return not (isinstance(payload.response, dict) and payload.response.get("persistedOutputPath"))

    def transcript_of(self, payload: Payload) -> Path:
        if not payload.worker_id:
            return Path(payload.transcript)
        return Path(
            payload.transcript.removesuffix(".jsonl"), "subagents", f"agent-{payload.worker_id}.jsonl"
        )

    def title(self, session: HookedSession) -> str:
        records = list(latest_records(Path(session.transcript), '-title"'))
        titles = (
            tools.string(record, field)
            for kind, field in _TITLES.items()
            for record in records
            if record.get("type") == kind
        )
        return next(titles, "")

    def logged(self, record: Record, started: Payload) -> Outcome | None:
        blocks = blocks_of(part_of(record, "message").get("content"))
        result = next((block for block in blocks if block.get("tool_use_id") == started.call_id), None)
        if result is None or result.get("type") != "tool_result":
            return None
        if result.get("is_error"):
            return failure(text_of(result))
        if "toolUseResult" not in record:  # as in a subagent's transcript
            return Outcome(None, None, text_of(result) if started.tool == "Bash" else "")
        outcome = success(record["toolUseResult"])
        # Of a long output it keeps the start, and saves the whole beside the transcript.
        saved = Path(tools.string(part_of(record, "toolUseResult"), "persistedOutputPath"))
        own = Path(started.transcript.removesuffix(".jsonl"), "tool-results", saved.name)
        end = read_end(own, _SAVED_OUTPUT_BYTES).decode(errors="replace") if saved.name else ""
        return Outcome(outcome.ok, outcome.exit_code, end or outcome.output)

    def last_message(self, transcript: Path) -> str:
        for record in latest_records(transcript, '"role"'):
            content = part_of(record, "message").get("content")
            if (
                record.get("type") == "assistant"
                and not record.get("isApiErrorMessage")
                and (text := text_of(content))
            ):
                return text
            is_result = any(block.get("type") == "tool_result" for block in blocks_of(content))
            if record.get("type") == "user" and not (is_result or record.get("isMeta")):
                break  # the turn began here
        return ""

    def progress(self, session: HookedSession) -> Progress | None:
        """Its hooks tell of all but Esc, and of nothing while the app is off."""
        record = next(latest_records(Path(session.transcript), '"role":'), {})
        message, at = part_of(record, "message"), time_of(record)
        said = text_of(message)
        if record.get("type") == "user" and said.startswith("[Request interrupted by user"):
            return Progress(SessionState.IDLE, at)
        if record.get("isApiErrorMessage"):  # a run without a terminal may exit before its hook
            return Progress.stalled(stall_in(record), at)
        if session.latest or record.get("type") != "assistant":
            return None
        is_over = message.get("stop_reason") == "end_turn"
        return Progress(SessionState.IDLE, at, message=said) if is_over else None


class Bell(Waking):
    def __init__(self, path: Path) -> None:
        self.path = path

    def prepare(self) -> None:
        if not self.path.exists():
            self._ring()

    def wake(self, session: HookedSession, words: str) -> None:
        if not self.path.parent.is_dir():
            raise Problem(
                Text("{agent} is not connected. Connect it, then restart the session.", agent="Claude Code")
            )
        self._ring()

    def _ring(self) -> None:
        with saving(self.path):
            self.path.write_text(str(time.time_ns()))  # in place, so that the watches stay on it


def failure(error: str) -> Outcome:
    found = _EXIT_CODE.match(error)
    return Outcome(False, int(found[1]), error[found.end() :]) if found else Outcome(False, None, error)


def success(response: object) -> Outcome:
    if not (isinstance(response, dict) and "stdout" in response):
        return Outcome(True, None, text_of(response))
    output = "\n".join(filter(None, (tools.string(response, name) for name in ("stdout", "stderr"))))
    if response.get("interrupted"):
        return Outcome(False, None, output)
    # It still runs, or it gave a status that Claude Code excuses and does not name, as grep's 1.
    if response.get("backgroundTaskId") or response.get("returnCodeInterpretation"):
        return Outcome(None, None, output)
    return Outcome(True, 0, output)
