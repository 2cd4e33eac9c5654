"""Asks Codex's shared daemon about a session. Nothing else shows that an MCP server's form is open."""

import asyncio
import sys
from pathlib import Path
from typing import Any

from inbox_tray import __version__

DAEMON_SOCKET = "app-server-control/app-server-control.sock"
_SECONDS = 1.5


def waits_for_the_person(home: Path, session_id: str) -> bool | None:
    """None where no daemon runs the session's turn. It blocks."""
    import aiohttp

    if sys.platform == "win32" or not (home / DAEMON_SOCKET).exists():
        return None
    try:
        status = asyncio.run(
            asyncio.wait_for(_status((home / DAEMON_SOCKET).resolve(), session_id), _SECONDS)
        )
        return bool(status["activeFlags"])
    except (OSError, aiohttp.ClientError, LookupError, TypeError, ValueError):
        return None


async def _status(socket: Path, session_id: str) -> Any:
    import aiohttp

    async with (
        aiohttp.ClientSession(connector=aiohttp.UnixConnector(str(socket))) as client,
        client.ws_connect("http://localhost/") as daemon,
    ):

        async def ask(method: str, **params: object) -> Any:
            await daemon.send_json({"id": method, "method": method, "params": params})
            reply: dict[str, Any] = {}
            while "id" not in reply or reply["id"] != method:
                reply = await daemon.receive_json()
            return reply["result"]

        await ask("initialize", clientInfo={"name": "inbox_tray", "version": __version__})
        await daemon.send_json({"method": "initialized"})
        return (await ask("thread/read", threadId=session_id))["thread"]["status"]
