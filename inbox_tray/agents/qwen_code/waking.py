"""Pushing a notice to a Qwen Code session's socket, which answers with a receipt."""

import json
import os
import re
import socket
import sys
import uuid
from pathlib import Path

from inbox_tray.agents import tools
from inbox_tray.agents.hooked.events import HookEvent
from inbox_tray.agents.hooked.session import BUSY_SECONDS, HookedSession, WakeObstacle, Waking
from inbox_tray.support.errors import Problem
from inbox_tray.support.scratch import scratch_folder
from inbox_tray.support.text import Text

# Any holder of the hook token can name a socket, so the app writes to no other program's.
_SESSION_SOCKET = re.compile(r"/.*/qwen-socks(?:-[0-9a-f]+)?/[0-9a-f-]+\.sock")
_RECEIPT_SECONDS = 5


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
