"""What the stand-in chat services share: a server on loopback, and the chat as the phone shows it."""

import asyncio
import threading
from dataclasses import dataclass, field

from aiohttp import web


@dataclass
class Shown:
    id: object
    text: str
    buttons: dict
    """What each one sends, by its caption."""
    sent: dict
    """The request as the service got it."""
    edits: int = 0
    is_deleted: bool = False
    has_reaction: bool = False
    is_inaccessible: bool = False
    first_buttons: dict = field(default_factory=dict)
    """For a press from a phone that has not caught up."""


class StandIn:
    """It runs in a thread of its own, so a test may block."""

    def __init__(self):
        self.messages, self.toasts, self.requests = [], [], []
        self.refuses_text, self.refusals = None, 0
        self.too_often = 0
        """How many of the next messages get a rate limit's refusal."""
        self.retry_after = 1
        self.hangs, self.hung = False, 0
        """Whether messages get no answer, and how many have got none."""
        self.holds_receipts = False
        """Whether a message reaches the chat, and the answer to its sender is then held back."""
        self._held = []
        self.proxied = []
        """The host and the proxy's login, of each request that took this server for a proxy."""
        self._loop, self._port, self._runner = asyncio.new_event_loop(), 0, None
        self._thread = threading.Thread(target=self._loop.run_forever)

    def __enter__(self):
        self._thread.start()
        self.come_back()
        return self

    def __exit__(self, *_):
        self.go_down()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    @property
    def url(self):
        return f"http://127.0.0.1:{self._port}"

    def come_back(self):
        self.run(self._listen())

    def go_down(self):
        if self._runner:
            self.run(self._runner.cleanup())
            self._runner = None

    def give_up(self):
        """The message that hangs ends in a time-out."""
        self._loop.call_soon_threadsafe(lambda: self._given_up.set())

    def release_receipts(self, *, are_lost=False):
        async def release():
            self.holds_receipts = False
            while self._held:
                self._held.pop().set_result(are_lost)

        self.run(release())

    def find(self, words):
        """The newest message that holds these words."""
        return next((each for each in reversed(self.messages) if words in each.text), None)

    def run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(60)

    async def _add(self, message_id, text, buttons, sent):
        self.messages.append(shown := Shown(message_id, text, buttons, sent, first_buttons=buttons))
        if self.holds_receipts:
            self._held.append(is_lost := self._loop.create_future())
            if await is_lost:
                raise web.HTTPGatewayTimeout
        return shown

    async def _hang_if_told(self):
        if self.hangs:
            self.hung += 1
            self._given_up = asyncio.Event()
            await self._given_up.wait()
            raise web.HTTPGatewayTimeout

    def _refuses(self, text):
        is_refused = bool(self.refuses_text and self.refuses_text in text)
        self.refusals += is_refused
        return is_refused

    def _by_id(self, message_id):
        return next((each for each in self.messages if each.id == message_id and not each.is_deleted), None)

    async def _listen(self):
        @web.middleware
        async def note_proxying(request, handler):
            if request.raw_path.startswith("http"):
                self.proxied.append((request.host, request.headers.get("Proxy-Authorization")))
            return await handler(request)

        application = web.Application(middlewares=[note_proxying])
        application.add_routes(self._routes())
        self._runner = web.AppRunner(application, shutdown_timeout=0.01, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self._port).start()
        self._port = self._runner.addresses[0][1]
