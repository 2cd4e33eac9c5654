"""The app's event loop: qasync's, mended where version 0.28 has fallen behind Python."""

import asyncio
from collections.abc import Callable
from contextvars import Context

from qasync import QSelectorEventLoop

_Callback = Callable[..., object]


# A selector loop, since Windows' default one closes a listening socket when one connection to it is reset.
class EventLoop(QSelectorEventLoop):  # type: ignore[misc]
    # From Python 3.15 asyncio passes `context` to these two. qasync rejects it, which resets each connection.
    def _add_reader(self, fd: int, *call: object, context: Context | None = None) -> None:
        super()._add_reader(fd, *_within(context, call))

    def _add_writer(self, fd: int, *call: object, context: Context | None = None) -> None:
        super()._add_writer(fd, *_within(context, call))

    def call_later(
        self, delay: float, callback: _Callback, *args: object, context: Context | None = None
    ) -> object:
        # qasync's own calls `asyncio.iscoroutinefunction`, which warns from Python 3.14 and goes in 3.16.
        return self._add_callback(asyncio.Handle(callback, args, self, context), delay)


def _within(context: Context | None, call: tuple[object, ...]) -> tuple[object, ...]:
    """`call` is a callback followed by its arguments."""
    return call if context is None else (context.run, *call)
