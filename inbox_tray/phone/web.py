"""Calls to a service: through its proxy, at its pace, and with errors that hold no secret.

A library's error may quote the address, and Telegram's holds the token. So none is shown, logged or chained.
"""

import asyncio
import json
import ssl
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from http import HTTPStatus
from typing import Any, NamedTuple

import aiohttp
import truststore

from inbox_tray.notify.chat.channel import LinkDown
from inbox_tray.phone.proxy import system_proxy
from inbox_tray.support.errors import Problem
from inbox_tray.support.models import MAX_BYTES, AnyModel, read_json, validate
from inbox_tray.support.text import Text

_SECONDS = 20
_LONGEST_WAIT = 3600
_LONGEST_QUIET_WAIT = 60
_MOST_REFUSALS = 4
UNREADABLE = Text("Its answer could not be read. Check the address and the proxy.")


class HttpReply(NamedTuple):
    status: int
    headers: Mapping[str, str]
    data: Any


class Web:
    def __init__(self, session: aiohttp.ClientSession, proxy: str) -> None:
        self._session, self._proxy = session, proxy

    async def request(self, method: str, url: str, *, seconds: float = _SECONDS, **parts: Any) -> HttpReply:
        with _as_link_down():
            proxy = await self._proxy_for(url)
            limit = aiohttp.ClientTimeout(seconds)
            async with self._session.request(
                method, url, proxy=proxy, timeout=limit, allow_redirects=False, **parts
            ) as reply:
                body = await reply.read()
        try:
            # Anyone may write to a bot, and half a character in their name must not spoil the whole answer.
            mended = json.dumps(json.loads(body[:MAX_BYTES]), ensure_ascii=False).encode(errors="replace")
            return HttpReply(reply.status, reply.headers, read_json(mended))
        except (Problem, ValueError, RecursionError):
            raise LinkDown(UNREADABLE) from None

    @asynccontextmanager
    async def socket(self, url: str) -> AsyncIterator[aiohttp.ClientWebSocketResponse]:
        with _as_link_down():
            proxy = await self._proxy_for(url)
            closing = aiohttp.ClientWSTimeout(ws_close=1)
            async with asyncio.timeout(_SECONDS):
                socket = await self._session.ws_connect(url, proxy=proxy, timeout=closing)
            async with socket:
                yield socket

    async def _proxy_for(self, url: str) -> str | None:
        return self._proxy or await asyncio.to_thread(system_proxy, url)


@asynccontextmanager
async def open_web(proxy: str) -> AsyncIterator[Web]:
    """Without a `proxy`, the system's is followed."""
    # The system's own certificates: a frozen app and macOS's Python come with none.
    context = await asyncio.to_thread(truststore.SSLContext, ssl.PROTOCOL_TLS_CLIENT)
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(ssl=context)) as session:
        yield Web(session, proxy)


class TooOften(LinkDown):
    def __init__(self, seconds: float) -> None:
        super().__init__(Text("It has had too many calls from this bot, and asks it to wait."))
        self.seconds = seconds


class Pace:
    """Keeps calls apart, and further when the service asks."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._free_at = seconds, 0.0

    async def run(self, call: Callable[[], Awaitable[Any]]) -> Any:
        """A short limit is waited out. One that lasts is raised, so that the person is told of it."""
        refusals = 0
        while True:
            await asyncio.sleep(self._free_at - time.monotonic())
            self.hold(0)
            try:
                return await call()
            except TooOften as refusal:
                self.hold(refusal.seconds)
                refusals += 1
                if refusals > _MOST_REFUSALS or refusal.seconds > _LONGEST_QUIET_WAIT:
                    raise

    def hold(self, seconds: float) -> None:
        self._free_at = time.monotonic() + min(max(seconds, self._seconds), _LONGEST_WAIT)


def read_as(model: type[AnyModel], data: object) -> AnyModel:
    try:
        return validate(model, data)
    except Problem:
        raise LinkDown(UNREADABLE) from None


@contextmanager
def _as_link_down() -> Iterator[None]:
    try:
        yield
    except (aiohttp.ClientProxyConnectionError, aiohttp.ClientHttpProxyError) as error:
        if getattr(error, "status", None) == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
            raise LinkDown(Text("The proxy wants a name and a password that it accepts.")) from None
        told = Text(
            "The proxy did not pass the connection on. Check that it is running, or change it in Preferences."
        )
        raise LinkDown(told) from None
    except aiohttp.ClientSSLError:
        raise LinkDown(Text("Its certificate is not trusted. Check the proxy and the clock.")) from None
    except (aiohttp.ClientError, OSError, ValueError):
        raise LinkDown(Text("It cannot be reached. Check the network and the proxy.")) from None
