"""What every route shares: who may come in, how much they may bring, and how a refusal looks."""

import asyncio
import logging
import re
import select
import socket
from collections.abc import Awaitable, Callable
from typing import Any

from aiohttp import web

from inbox_tray.core import Home
from inbox_tray.support.errors import CannotSave, Conflict, NotFound, Problem, TooLarge
from inbox_tray.support.models import MAX_BYTES, AnyModel, read_json, too_large, validate, write_json
from inbox_tray.support.text import Text, Translate
from inbox_tray.surface import Access

log = logging.getLogger(__name__)

Handler = Callable[[web.Request], Awaitable[Any]]
"""Returns what to send as JSON, or a finished response."""

FAILED = Text("Inbox Tray failed on this request. Its log has the details.")

# A larger body is parsed in a thread.
_LARGE_BODY = 256 * 1024
_STATUS = {NotFound: 404, Conflict: 409, TooLarge: 413, CannotSave: 507}
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]+)?", re.IGNORECASE)


class Middleware:
    def __init__(self, home: Home, translate: Translate) -> None:
        self._home, self._translate = home, translate

    def guard(
        self, needs: Access, handler: Handler
    ) -> Callable[[web.Request], Awaitable[web.StreamResponse]]:
        async def guarded(request: web.Request) -> web.StreamResponse:
            if refusal := self._refusal(request, needs):
                return self._error(*refusal)
            try:
                result = await handler(request)
            except Problem as problem:
                status = next((code for kind, code in _STATUS.items() if isinstance(problem, kind)), 400)
                return self._error(status, problem.text)
            except Exception:
                log.exception("The route %s failed", request.path)
                return self._error(500, FAILED)
            return result if isinstance(result, web.StreamResponse) else reply(result)

        return guarded

    def _refusal(self, request: web.Request, needs: Access) -> tuple[int, Text] | None:
        headers = request.headers
        host = headers.get("Host", "localhost")
        # A page can make a browser call loopback, also under a name of its own that it points there.
        if not _LOOPBACK.fullmatch(host) or headers.get("Origin", f"http://{host}") != f"http://{host}":
            return 403, Text("Requests from web pages are refused. Call 127.0.0.1 from a program.")
        access = access_of(self._home, request)
        if access >= needs:
            return None
        if access is Access.HOOK:
            return 403, Text("The hook token cannot decide or change settings. Use the control token.")
        return 401, Text("The token is missing or wrong. Send it as Authorization: Bearer TOKEN.")

    def _error(self, status: int, text: Text) -> web.Response:
        return reply({"error": self._translate(text)}, status)


def access_of(home: Home, request: web.Request) -> Access:
    scheme, _, bearer = request.headers.get("Authorization", "").partition(" ")
    token = bearer.strip() if scheme.lower() == "bearer" else request.query.get("token", "")
    return home.tokens.access(token)


def reply(data: object, status: int = 200) -> web.Response:
    return web.Response(
        body=write_json(data), status=status, content_type="application/json", charset="utf-8"
    )


async def read_body(request: web.Request) -> Any:
    if (request.content_length or 0) > MAX_BYTES:
        raise too_large()
    try:
        body = await request.read()
    except web.HTTPRequestEntityTooLarge:
        raise too_large() from None
    except (web.RequestPayloadError, ConnectionError):
        raise Problem(Text("The request's body is cut short or badly encoded. Send it again.")) from None
    return await asyncio.to_thread(read_json, body) if len(body) > _LARGE_BODY else read_json(body)


def has_hung_up(request: web.Request) -> bool:
    """After a freeze, the loop reads a request before it sees that the caller has closed the connection."""
    if request.transport is None or request.transport.is_closing():
        return True
    connection = request.transport.get_extra_info("socket")
    try:
        if not select.select([connection], [], [], 0)[0]:
            return False
        with connection.dup() as own:
            return not own.recv(1, socket.MSG_PEEK)
    except (BlockingIOError, ValueError):  # nothing to read after all, or too many files for `select`
        return False
    except OSError:
        return True


async def read_as(model: type[AnyModel], request: web.Request) -> AnyModel:
    return validate(model, await read_body(request))
