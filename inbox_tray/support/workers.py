"""Runs work that may read an agent's disk: off the loop, and under a time limit.

A thread that is stuck on a hung mount cannot be ended. So there is no shared pool for such threads to fill,
and the app does not wait for them when it quits. Each caller has a lane, which only it can clog.
"""

import asyncio
import threading
from collections import Counter
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeVar

from inbox_tray.support.disk_access import NeedsThread, without_disk

Result = TypeVar("Result")

SECONDS = 2.5
_THREADS_IN_A_LANE = 8


class Workers:
    def __init__(self) -> None:
        self._threads: Counter[Hashable] = Counter()
        self._waiting: dict[Hashable, asyncio.Event] = {}

    async def run(self, lane: Hashable, work: Callable[[], Result], seconds: float = SECONDS) -> Result:
        """Try `work` on the loop. If it asks `may_read`, start it again in a thread."""
        with suppress(NeedsThread), without_disk(or_in_a_thread=True):
            return work()
        return await self.in_thread(lane, work, seconds)

    async def in_thread(self, lane: Hashable, work: Callable[[], Result], seconds: float = SECONDS) -> Result:
        """Raises `TimeoutError` after `seconds`. The work may then go on, so it must change nothing."""
        loop, outcome = asyncio.get_running_loop(), Future[Result]()

        def run() -> None:
            try:
                outcome.set_result(work())
            except Exception as error:  # noqa: BLE001 - it is raised again where the outcome is awaited
                outcome.set_exception(error)
            with suppress(RuntimeError):  # the app has quit
                loop.call_soon_threadsafe(finish)

        def finish() -> None:
            self._leave(lane)
            finished.set()

        finished = asyncio.Event()
        async with asyncio.timeout(seconds):
            while self._threads[lane] >= _THREADS_IN_A_LANE:
                await self._waiting.setdefault(lane, asyncio.Event()).wait()
            threading.Thread(target=run, name="workspace", daemon=True).start()
            self._threads[lane] += 1
            await finished.wait()
        return outcome.result()

    def _leave(self, lane: Hashable) -> None:
        self._threads[lane] -= 1
        if not self._threads[lane]:
            del self._threads[lane]
        if waiting := self._waiting.pop(lane, None):
            waiting.set()
