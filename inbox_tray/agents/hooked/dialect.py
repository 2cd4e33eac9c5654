"""Claude Code's hook protocol, and the ways in which each agent that follows it differs."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, ConfigDict

from inbox_tray.agents.failures import cause_of_error
from inbox_tray.agents.hooked.events import HookEvent, HookReply, Payload
from inbox_tray.agents.hooked.hooks_file import Json
from inbox_tray.call import Call, Decision, SessionState, Stall, StallCause, Verdict
from inbox_tray.support.models import validate

NAMES = {
    HookEvent.SESSION_START: "SessionStart",
    HookEvent.SESSION_END: "SessionEnd",
    HookEvent.PROMPT: "UserPromptSubmit",
    HookEvent.TOOL: "PreToolUse",
    HookEvent.PERMISSION: "PermissionRequest",
    HookEvent.BLOCKED: "PermissionDenied",
    HookEvent.RESULT: "PostToolUse",
    HookEvent.FAILURE: "PostToolUseFailure",
    HookEvent.STOP: "Stop",
    HookEvent.STOP_FAILURE: "StopFailure",
    HookEvent.INTERRUPT: "Interrupt",
    HookEvent.NOTIFICATION: "Notification",
    HookEvent.CWD_CHANGED: "CwdChanged",
    HookEvent.BELL: "FileChanged",
}
_EVENTS = {name: event for event, name in NAMES.items()}
_REASON_SLOT = "{reason}"
_LONGEST_ID = 1000
_TAGGED = re.compile(r"<[a-z]+[-_][\w-]+[ >].*</[\w-]+>", re.DOTALL)
_ERRORS = {
    "rate_limit": StallCause.OVERLOAD,
    "overloaded": StallCause.OVERLOAD,
    "server_error": StallCause.OVERLOAD,
    "authentication_failed": StallCause.SIGN_IN,
    "billing_error": StallCause.BALANCE,
}
_DIALOGS = ("permission_prompt", "elicitation_dialog", "elicitation_url_dialog", "agent_needs_input")
_PERSONS_EXITS = ("prompt_input_exit", "clear", "resume", "logout")


class _SentEvent(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    session_id: str = ""
    agent_id: str | None = None
    cwd: str = ""
    transcript_path: str | None = None
    model: str | None = None
    session_title: str | None = None
    source: str = ""
    prompt: str = ""
    notification_type: str = ""
    tool_name: str = ""
    tool_input: Any = None
    tool_use_id: Any = None
    tool_response: Any = None
    error: Any = None
    error_details: Any = None
    message: Any = None
    reason: Any = None
    permission_mode: Any = None
    last_assistant_message: Any = None


@dataclass(frozen=True, kw_only=True)
class Dialect:
    events: tuple[HookEvent, ...]
    """Those that the app hooks."""
    notice_events: frozenset[HookEvent]
    """Those whose reply may carry a notice."""
    standing: Mapping[HookEvent, Json] = field(default_factory=dict)
    """Fields that every reply to an event holds."""
    tool_hook_decides: bool = False
    """Whether the hook before a tool can skip the agent's own prompt, and can raise it."""
    prompt_comes_first: bool = False
    """Whether the agent's own prompt, and the hook at it, come before the hook before a tool."""
    announces_prompts: bool = True
    """Whether a notification follows once its own prompt is on the screen."""
    modes_without_prompts: tuple[str, ...] = ()
    screened_modes: tuple[str, ...] = ()
    """Those in which its prompt may stand for a block by its classifier."""
    echoed_tools: frozenset[str] = frozenset()
    """Tools whose own dialog is skipped only if the reply gives their input back."""
    plain_reads: tuple[str, ...] = ()
    """Tools whose outcome matters only after an approval."""
    result_matcher: str = ""
    """A pattern for the tools after which the agent starts a hook."""

    def event_named(self, name: str) -> HookEvent | None:
        return _EVENTS.get(name)

    def read(self, event: HookEvent, data: Any, variables: Mapping[str, str]) -> Payload:
        """`variables` are those of its environment that the hook was told to pass on."""
        sent = validate(_SentEvent, data)
        arguments = {} if sent.tool_input is None else sent.tool_input
        return Payload(
            event,
            session_id=sent.session_id,
            worker_id=sent.agent_id or "",
            cwd=sent.cwd,
            transcript=sent.transcript_path or "",
            model=sent.model or "",
            title=sent.session_title or "",
            prompt=sent.prompt,
            message="" if event is HookEvent.STOP_FAILURE else _text(sent.last_assistant_message),
            tool=sent.tool_name,
            call_id=_text(sent.tool_use_id)[:_LONGEST_ID],
            response=sent.error if event is HookEvent.FAILURE else sent.tool_response,
            arguments=arguments if isinstance(arguments, dict) else {"input": arguments},
            # A session starts again after compacting, in the middle of a turn.
            marks_progress=sent.source != "compact" and sent.notification_type in ("", "idle_prompt"),
            stall=_stall(event, sent),
            screened=sent.permission_mode in self.screened_modes,
            objection=_text(sent.reason),
            by_person=sent.reason in _PERSONS_EXITS,
        )

    def logged_failure(self, payload: Payload) -> Stall | None:
        """A failed turn's stall, with what its transcript adds. None until that is written. It may block."""
        return payload.stall

    def terminal_state(self, payload: Payload) -> SessionState | None:
        """What the session's terminal shows now, where the agent tells that. It may block."""
        return None

    def is_own_prompt(self, prompt: str) -> bool:
        """What an agent tells itself, such as <task-notification>, fires the prompt's hook too."""
        return bool(_TAGGED.fullmatch(prompt))

    def project_dir(self, payload: Payload) -> str:
        """What an event shows of the project, where its hook named none."""
        return ""

    def needs_transcript(self, payload: Payload, project_dir: str) -> bool:
        """Whether `call` would read the disk, and so must be made in a thread."""
        return False

    def call(self, host: str, payload: Payload, project_dir: str) -> Call:
        return Call(
            host=host,
            session_id=payload.caller_id,
            parent_session_id=payload.session_id if payload.worker_id else "",
            tool=payload.tool,
            args=payload.arguments,
            cwd=payload.cwd,
            project_dir=project_dir,
            model=payload.model,
            call_id=payload.call_id,
            folder_id=payload.folder_id,
            screened=payload.screened,
        )

    def reply(self, payload: Payload, verdict: Verdict | None = None, notices: str = "") -> HookReply:
        if notices and payload.event is HookEvent.STOP:
            return self.block(notices)
        fields = self._verdict_fields(payload, verdict) if verdict else {}
        if notices:
            fields["additionalContext"] = notices
        return HookReply(json.dumps(self._output(payload.event, fields)))

    def block(self, reason: str) -> HookReply:
        """Drops a prompt, or makes a turn that is about to stop go on with `reason`."""
        return HookReply(json.dumps({"decision": "block", "reason": reason}))

    def start_turn(self, words: str) -> HookReply:
        """The answer to the bell that wakes an idle session."""
        return HookReply(words, exit_code=2)

    def offline_replies(self) -> Json:
        """What the hook needs to answer by itself, while the app is out of reach."""
        refuse, ask = (
            self._output(HookEvent.TOOL, _tool_decision(each, _REASON_SLOT)) for each in ("deny", "ask")
        )
        return {
            "gate": NAMES[HookEvent.TOOL],
            "refuse": refuse,
            "ask": ask if self.tool_hook_decides else refuse,
            "modesWithoutPrompts": self.modes_without_prompts,
            "standing": {NAMES[event]: self._output(event, {}) for event in self.standing},
        }

    def _verdict_fields(self, payload: Payload, verdict: Verdict) -> Json:
        at_tool = payload.event is HookEvent.TOOL
        if verdict.decision in (Decision.DEFER, Decision.DENY):
            refusal = {"decision": {"behavior": "deny", "message": verdict.reason}}
            return _tool_decision("deny", verdict.reason) if at_tool else refusal
        if verdict.decision is Decision.PASS or (at_tool and not self.tool_hook_decides):
            return {}
        echo = {"updatedInput": payload.arguments} if payload.tool in self.echoed_tools else {}
        return (
            {"permissionDecision": "allow", **echo}
            if at_tool
            else {"decision": {"behavior": "allow", **echo}}
        )

    def _output(self, event: HookEvent, fields: Json) -> Json:
        fields = {**self.standing.get(event, {}), **fields}
        return {"hookSpecificOutput": {"hookEventName": NAMES[event], **fields}} if fields else {}


def _stall(event: HookEvent, sent: _SentEvent) -> Stall | None:
    if event is HookEvent.STOP_FAILURE:
        detail = _text(sent.last_assistant_message) or _text(sent.error_details)
        cause = cause_of_error(None, f"{detail}\n{_text(sent.error_details)}")
        return Stall(
            _ERRORS.get(_text(sent.error), cause) if cause is StallCause.ERROR else cause, None, detail
        )
    return Stall(StallCause.PROMPT, None, _text(sent.message)) if sent.notification_type in _DIALOGS else None


def _text(value: object) -> str:
    """A field that the gate can do without must not get a call refused by its shape."""
    return value if isinstance(value, str) else ""


def _tool_decision(decision: str, reason: str) -> Json:
    return {"permissionDecision": decision, "permissionDecisionReason": reason}
