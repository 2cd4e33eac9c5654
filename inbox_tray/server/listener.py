"""The HTTP server's life."""

import errno
import logging
import socket
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from aiohttp import web

from inbox_tray.agents import tools
from inbox_tray.core import Core, Home
from inbox_tray.notify.chat.phones import Phones
from inbox_tray.server.hooks import Hooks
from inbox_tray.server.middleware import Handler, Middleware
from inbox_tray.server.routes import Routes
from inbox_tray.settings.config import Config
from inbox_tray.support.alerts import Alerts
from inbox_tray.support.errors import CannotSave, NotFound, Problem
from inbox_tray.support.files import read_json_file, write_json_file
from inbox_tray.support.models import MAX_BYTES
from inbox_tray.support.paths import API_PREFIX, Paths
from inbox_tray.support.text import Text, Translate
from inbox_tray.surface import Access, Route

# aiohttp logs a malformed request with its first line, which may hold a token.
# `Middleware` logs our own faults.
_SILENT = logging.Logger("aiohttp", logging.CRITICAL + 1)
# qasync keeps a cancelled timer until it is due, and aiohttp sets one of this length for each connection.
_KEEP_ALIVE_SECONDS = 10


class _Socket(socket.socket):
    @classmethod
    def at(cls, port: int) -> "_Socket":
        return cls(fileno=socket.create_server(("127.0.0.1", port)).detach())

    def accept(self) -> tuple[socket.socket, Any]:
        try:
            return super().accept()
        except OSError as error:
            # How Windows and Wine tell of a caller who left while in the queue. asyncio would log a fault.
            if error.errno in (errno.ECONNRESET, errno.ENOTCONN):
                raise ConnectionAbortedError from error
            raise


class Endpoint:
    """`endpoint.json`: where the app listens, and what a bridge does when it gets no answer there."""

    def __init__(self, config: Config, alerts: Alerts, home: Home, translate: Translate, port: int) -> None:
        self._config, self._alerts, self._home, self._translate = config, alerts, home, translate
        self._written: object = None
        self.url = f"http://127.0.0.1:{port}"

    def write(self, *, unguarded: bool = False) -> None:
        content = {"url": self.url, "token": self._home.tokens.hook, "offline": self._policy(unguarded)}
        if content == self._written and self._home.paths.endpoint.exists():
            return
        try:
            write_json_file(self._home.paths.endpoint, content)
        except CannotSave as problem:
            self._alerts.show("endpoint", problem.text)
        else:
            self._written = content
            self._alerts.clear("endpoint")

    def _policy(self, unguarded: bool) -> dict[str, object]:
        settings, own_names = self._config.settings, self._home.hosts.own_names
        # A bridge has no clock for a timed pause, which would then last as long as the app stays off.
        guarded = (settings.enabled or bool(settings.paused_until)) and not unguarded
        reason = Text(
            "Inbox Tray, which checks this agent's calls, is not running, so this call did not run. "
            "Tell the user to start Inbox Tray."
        )
        return {
            # A question changes nothing, and the agent's own dialog can put it.
            "readOnly": own_names((*tools.READ_ONLY, *settings.question_tools)),
            "watched": own_names(settings.watch.tools) if guarded and settings.watch.enabled else [],
            "others": settings.when_offline if guarded else "pass",
            "reason": self._translate(reason),
        }


class Server:
    endpoint: Endpoint

    def __init__(self, core: Core, phones: Phones) -> None:
        self._core, self._intake, self._config = core, core.intake, core.config
        self._alerts, self._home, self._translate = core.alerts, core.home, core.translate
        self.routes = Routes(core, phones)
        self._hooks = Hooks(core)
        self._runner = web.AppRunner(
            _application(
                Middleware(core.home, core.translate),
                {**self.routes.handlers(), Route.HOOK: self._hooks.handle},
            ),
            access_log=None,
            logger=_SILENT,
            keepalive_timeout=_KEEP_ALIVE_SECONDS,
            shutdown_timeout=1,
            handler_cancellation=True,  # a caller who hangs up has cancelled the turn
        )

    async def start(self) -> None:
        self._hooks.start()
        await self._runner.setup()
        try:
            listening = _Socket.at(last_port(self._home.paths))
        except OSError:
            # Whoever has the old port may have been sent the old token.
            self._home.tokens.renew_hook()
            listening = _Socket.at(0)
        await web.SockSite(self._runner, listening).start()
        port = self._runner.addresses[0][1]
        self._core.guard_port(port)
        self.endpoint = Endpoint(self._config, self._alerts, self._home, self._translate, port)
        self.endpoint.write()
        self._config.changed.connect(self.endpoint.write)

    def tick(self) -> None:
        self.routes.polls.tick()
        if "endpoint" in self._alerts.current or not self._home.paths.endpoint.exists():
            self.endpoint.write()

    async def stop(self) -> None:
        self._intake.release_waiters()
        await self._runner.cleanup()
        await self._hooks.stop()


def _application(middleware: Middleware, handlers: Mapping[Route, Handler]) -> web.Application:
    application = web.Application(client_max_size=MAX_BYTES + 1)
    for route in Route:
        handler = middleware.guard(route.access, handlers[route])
        application.router.add_route(route.method, API_PREFIX + route.path, handler)
    application.router.add_route("*", "/{other:.*}", middleware.guard(Access.NONE, _no_such_route))
    return application


async def _no_such_route(_: web.Request) -> None:
    raise NotFound(
        Text(
            "There is no such route. Check the method, and that the path starts with {prefix}.",
            prefix=API_PREFIX,
        )
    )


def last_port(paths: Paths) -> int:
    """The port of the last run, which scripts may have kept, or 0."""
    with suppress(Problem, KeyError, TypeError, ValueError):
        return urlsplit(str(read_json_file(paths.endpoint)["url"])).port or 0
    return 0
