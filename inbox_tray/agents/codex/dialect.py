"""What Codex's hooks leave out of a call, and where its transcript has that."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from inbox_tray.agents import tools
from inbox_tray.agents.hooked.dialect import Dialect
from inbox_tray.agents.hooked.events import HookEvent, Payload
from inbox_tray.agents.hooked.sessions import part_of
from inbox_tray.call import Call
from inbox_tray.disk.transcripts import first_record, latest_records

TYPING = "write_stdin"
"""It fires only the prompt's hook, and only where Codex asks, as for a command that left the sandbox."""
_ESCALATED = "require_escalated"
_WIDENS = re.compile(f"{_ESCALATED}|additional_permissions")


class CodexDialect(Dialect):
    def read(self, event: HookEvent, data: Any, variables: Mapping[str, str]) -> Payload:
        payload = super().read(event, data, variables)
        if payload.tool != TYPING:
            return payload
        return replace(payload, call_id=tools.string(payload.arguments, "approval_id")[:1000])

    def project_dir(self, payload: Payload) -> str:
        """A tool's `cwd` is wherever the model chose to run it, so it never counts as the project."""
        return "" if payload.event.is_gating or payload.worker_id else payload.cwd

    def needs_transcript(self, payload: Payload, project_dir: str) -> bool:
        return bool(payload.transcript) and (not project_dir or _is_shell_prompt(payload))

    def call(self, host: str, payload: Payload, project_dir: str) -> Call:
        call = super().call(host, payload, project_dir or _started_in(payload.transcript))
        return (
            replace(call, escalation=_ESCALATED)
            if _is_shell_prompt(payload) and _leaves_sandbox(payload)
            else call
        )


DIALECT = CodexDialect(
    events=(
        HookEvent.TOOL,
        HookEvent.PERMISSION,
        HookEvent.SESSION_START,
        HookEvent.PROMPT,
        HookEvent.STOP,
        HookEvent.INTERRUPT,
        HookEvent.SESSION_END,
        HookEvent.RESULT,
    ),
    # What is queued for a busy session would wait for the end of its turn.
    notice_events=frozenset({HookEvent.PROMPT, HookEvent.TOOL, HookEvent.STOP}),
    announces_prompts=False,
    plain_reads=("view_image", "update_plan"),
    # Its patterns cannot leave a name out. The transcript has the outcomes of its other tools.
    result_matcher="^(Bash|apply_patch|mcp__.*)$",
)


def _is_shell_prompt(payload: Payload) -> bool:
    return payload.event is HookEvent.PERMISSION and payload.tool == "Bash"


def _started_in(transcript: str) -> str:
    start = first_record(Path(transcript)) if transcript else {}
    return tools.string(part_of(start, "payload"), "cwd") if start.get("type") == "session_meta" else ""


def _leaves_sandbox(payload: Payload) -> bool:
    """No hook is told. So a prompt counts as leaving, unless the transcript shows the call staying inside."""
    if "description" in payload.arguments or not payload.transcript:
        return True
    command = tools.string(payload.arguments, "command")
    spellings = (json.dumps(command), json.dumps(command, ensure_ascii=False))
    running = list(_running_calls(payload.transcript))
    is_shown = any(spelling in call for call in running for spelling in spellings)
    return not is_shown or any(map(_WIDENS.search, running))


def _running_calls(transcript: str) -> Iterator[str]:
    """The arguments of each, as the model wrote them."""
    for record in latest_records(Path(transcript), '"call_id"'):
        entry = record.get("payload")
        if not isinstance(entry, dict) or str(entry.get("type")).endswith("_output"):
            return  # the calls before it have ended
        yield tools.string(entry, "arguments", "input")
