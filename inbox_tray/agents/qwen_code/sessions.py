"""Reading a Qwen Code session's results and messages, and pushing a notice to its socket."""

import json
import os
import re
import socket
import sys
import time
import uuid
from pathlib import Path
from typing import Any

from inbox_tray.agents import tools
from inbox_tray.agents.failures import cause_of_error
from inbox_tray.agents.hooked.events import HookEvent, Payload
from inbox_tray.agents.hooked.sessions import (
    BUSY_SECONDS,
    HookedSession,
    Progress,
    Results,
    WakeObstacle,
    Waking,
    blocks_of,
    part_of,
    text_of,
    time_of,
)
from inbox_tray.call import Outcome, SessionState, Stall, StallCause
from inbox_tray.disk.transcripts import Record, latest_records
from inbox_tray.support.errors import Problem
from inbox_tray.support.scratch import scratch_folder
from inbox_tray.support.text import Text

_SHELL_END = re.compile(r"\nError: .*\nExit Code: (-?\d{1,10}|\(none\))\nSignal: ")
# Any holder of the hook token can name a socket, so the app writes to no other program's.
_SESSION_SOCKET = re.compile(r"/.*/qwen-socks(?:-[0-9a-f]+)?/[0-9a-f-]+\.sock")
_RECEIPT_SECONDS = 5
_LONGEST_RETRY_SECONDS = 360
_NOT_RETRIED = (StallCause.BALANCE, StallCause.SIGN_IN)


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

    def progress(self, session: HookedSession) -> Progress | None:
        for record in latest_records(Path(session.transcript), '"type":'):
            event, at = part_of(part_of(record, "systemPayload"), "uiEvent"), time_of(record)
            if str(event.get("event.name")).endswith("api_error") and not event.get("subagent_name"):
                return Progress.stalled(_after_an_error(event, at), at)
            if record.get("type") == "assistant":
                if any("functionCall" in part for part in _parts(record)):
                    return None  # it may be at a prompt
                return Progress(SessionState.IDLE, at, message=self.last_message(Path(session.transcript)))
            if record.get("type") in ("user", "tool_result"):
                return Progress(SessionState.BUSY, at)
        return None


def _after_an_error(event: Record, at: float) -> Stall:
    """It logs each try. A hook tells when it gives up, unless it runs under `-p` or the app is off."""
    message = tools.string(event, "error_message")
    cause = cause_of_error(event.get("status_code"), message)
    has_given_up = cause in _NOT_RETRIED or time.time() - at > _LONGEST_RETRY_SECONDS
    return Stall(cause if has_given_up else StallCause.RETRY, detail=message)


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


class QwenWaking(Waking):
    pushes = True

    def push(self, session: HookedSession, notices: str) -> bool:
        if sys.platform == "win32" or len(session.address) != 2:
            return False
        path, token = session.address
        try:
            status = _send(path, token, session.id, notices) if _SESSION_SOCKET.fullmatch(path) else ""
        except (OSError, ValueError):
            return False
        if status in ("held", "refused", "denied"):
            raise Problem(
                Text(
                    "Qwen Code is set to hold or refuse messages from other programs. "
                    "Send the session any message, and the notice arrives then."
                )
            )
        return status == "delivered"

    def wait_before(self, session: HookedSession) -> tuple[float, WakeObstacle | None]:
        """What is pushed to a busy session would wait for the end of its turn, and its hooks are sooner."""
        is_busy = session.latest in (HookEvent.PROMPT, HookEvent.TOOL, HookEvent.PERMISSION)
        return BUSY_SECONDS if is_busy else 0, None


def _send(path: str, token: str, session_id: str, text: str) -> str:
    """The status in the session's receipt, which comes over a connection of its own."""
    if sys.platform == "win32":  # Python has no Unix sockets there
        return ""
    message_id = str(uuid.uuid4())
    with scratch_folder() as folder, socket.socket(socket.AF_UNIX) as receipts:
        receipts.bind(reply_to := os.fspath(Path(folder, "receipts")))
        receipts.listen()
        receipts.settimeout(_RECEIPT_SECONDS)
        message = {"type": "user", "msgId": message_id, "toSessionId": session_id, "from": reply_to}
        message_parts = {"fromName": "Inbox Tray", "message": {"role": "user", "content": text}}
        frames = ({"type": "auth", "token": token}, {**message, **message_parts})
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(_RECEIPT_SECONDS)
            connection.connect(path)
            connection.sendall("".join(json.dumps({"msgV": 1, **each}) + "\n" for each in frames).encode())
        with receipts.accept()[0] as connection, connection.makefile("rb") as lines:
            connection.settimeout(_RECEIPT_SECONDS)
            receipt = json.loads(lines.readline(100_000))
    is_ours = isinstance(receipt, dict) and receipt.get("origMsgId") == message_id
    return tools.string(receipt, "status") if is_ours else ""
