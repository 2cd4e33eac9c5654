"""How Qwen Code words the end of a call and its own messages, in its hooks and in its transcript."""

import re
from pathlib import Path
from typing import Any

from inbox_tray.agents import tools
from inbox_tray.agents.hooked.events import HookEvent, Payload
from inbox_tray.agents.hooked.results import Results, blocks_of, part_of, text_of
from inbox_tray.agents.hooked.session import HookedSession
from inbox_tray.call import Outcome
from inbox_tray.disk.transcripts import Record, latest_records

_SHELL_END = re.compile(r"\nError: .*\nExit Code: (-?\d{1,10}|\(none\))\nSignal: ")


class QwenResults(Results):
    def told(self, payload: Payload) -> Outcome:
        told = payload.response.get("llmContent") if isinstance(payload.response, dict) else payload.response
        return _outcome(text_of(told), payload, failed=payload.event is HookEvent.FAILURE)

    def transcript_of(self, payload: Payload) -> Path:
        chat = Path(payload.transcript)
        if not payload.worker_id:
            return chat
        return chat.parent.parent / "subagents" / payload.session_id / f"agent-{payload.worker_id}.jsonl"

    def logged(self, record: Record, started: Payload) -> Outcome | None:
        for part in _parts(record):
            if (result := part_of(part, "functionResponse")).get("id") == started.call_id:
                response = part_of(result, "response")
                return _outcome(
                    tools.string(response, "error", "output"), started, failed="error" in response
                )
        return None

    def last_message(self, transcript: Path) -> str:
        for record in latest_records(transcript, '"role"'):
            said = text_of([part for part in _parts(record) if not part.get("thought")])
            if record.get("type") == "assistant" and said:
                return said
            if record.get("type") == "user":
                break  # the turn began here
        return ""

    def title(self, session: HookedSession) -> str:
        record = next(latest_records(Path(session.transcript), '"subtype":"custom_title"'), {})
        return tools.string(part_of(record, "systemPayload"), "customTitle")


def _parts(record: Record) -> list[dict[str, Any]]:
    return blocks_of(part_of(record, "message").get("parts"))


def _outcome(told: str, call: Payload, *, failed: bool) -> Outcome:
    if call.tool not in ("run_shell_command", "monitor"):
        return Outcome(not failed, None, told)
    if not (ends := list(_SHELL_END.finditer(told))):  # it was stopped, or runs in the background
        return Outcome(False if failed else None, None, told)
    end = ends[-1]  # the command may have printed such lines itself
    command = f"Command: {tools.command_text(call.arguments)}"
    head, found, output = told[: end.start()].removeprefix(command).partition("\nOutput: ")
    code = None if end[1] == "(none)" else int(end[1])
    return Outcome(code == 0, code, "" if output == "(empty)" else output if found else head)
