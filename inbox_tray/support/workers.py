"""Runs work that may block on a disk: off the loop, and under a time limit.

A thread that is stuck on a hung mount cannot be ended. So the pool has no size for such threads to fill, and
the app does not wait for them when it quits. Each caller has a lane, which only it can clog.
"""

import asyncio
import logging
import threading
import time
from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import suppress
from queue import SimpleQueue
from typing import Generic, TypeVar

Result = TypeVar("Result")

_SECONDS = 2.5
_THREADS_IN_A_LANE = 8
_MOST_IDLE = 4
# Most work is done sooner than the loop could fall asleep and be woken, so the loop waits this long for it.
_MOMENT = 0.002
_SECONDS_TO_GIVE_UP = 0.3
"""What work has to end by itself, once its deadline has passed."""

_idle: list[SimpleQueue["_Job[object]"]] = []


class Deadline:
    """It passes after `seconds`, or sooner if the work shows no progress for as long as its `patience`."""

    def __init__(self, seconds: float, patience: float | None = None) -> None:
        self._progress = time.monotonic()
        self._end, self._patience = self._progress + seconds, patience or seconds

    @property
    def left(self) -> float:
        return min(self._end, self._progress + self._patience) - time.monotonic()

    @property
    def left_at_most(self) -> float:
        return self._end - time.monotonic()

    def note_progress(self) -> None:
        self._progress = time.monotonic()

    def check(self) -> None:
        """Work that gets here is making progress."""
        if self.left <= 0:
            raise OutOfTime
        self._progress = time.monotonic()

    def end_now(self) -> None:
        """From another thread, for work that is no longer wanted."""
        self._end = time.monotonic()


class OutOfTime(Exception):
    """It is no `TimeoutError`, which the handlers of an `OSError` would swallow."""


class Workers:
    def __init__(self) -> None:
        self._threads: Counter[Hashable] = Counter()
        self._waiting: dict[Hashable, asyncio.Event] = {}

    async def in_thread(
        self, lane: Hashable, work: Callable[[], Result], limit: float | Deadline = _SECONDS
    ) -> Result:
        """Raises `TimeoutError` at the limit. The work may then go on, so it must change nothing."""
        deadline = limit if isinstance(limit, Deadline) else Deadline(limit)
        try:
            while self._threads[lane] >= _THREADS_IN_A_LANE:
                await asyncio.wait_for(self._waiting.setdefault(lane, asyncio.Event()).wait(), deadline.left)
            job = _Job(work)
            if not job.is_done.acquire(timeout=_MOMENT):
                await self._wait(lane, job, deadline)
            return job.result()
        except OutOfTime:
            raise TimeoutError from None
        finally:
            deadline.end_now()

    async def _wait(self, lane: Hashable, job: "_Job[Result]", deadline: Deadline) -> None:
        loop, finished = asyncio.get_running_loop(), asyncio.Event()

        def finish() -> None:
            if not finished.is_set():
                finished.set()
                self._leave(lane)

        self._threads[lane] += 1
        job.tell = lambda: loop.call_soon_threadsafe(finish)
        if not job.is_done.locked():  # it ended before it could tell
            finish()
        while not finished.is_set():
            if (left := deadline.left + _SECONDS_TO_GIVE_UP) <= 0:
                raise TimeoutError
            with suppress(TimeoutError):
                async with asyncio.timeout(left):
                    await finished.wait()

    def _leave(self, lane: Hashable) -> None:
        self._threads[lane] -= 1
        if not self._threads[lane]:
            del self._threads[lane]
        if waiting := self._waiting.pop(lane, None):
            waiting.set()


def in_background(work: Callable[[], object]) -> threading.Event:
    """For work that handles its own failures. The event is set when it has ended."""
    has_ended = threading.Event()

    def run() -> None:
        try:
            work()
        except Exception:
            logging.getLogger(__name__).exception("Work in the background failed")
        finally:
            has_ended.set()

    _Job(run)
    return has_ended


class _Job(Generic[Result]):
    """It starts at once, on a thread that is idle or else on a new one."""

    def __init__(self, work: Callable[[], Result]) -> None:
        self._work = work
        self._error: Exception | None = None
        self.tell: Callable[[], object] = bool
        self.is_done = threading.Lock()
        self.is_done.acquire()
        try:
            jobs = _idle.pop()
        except IndexError:
            jobs = SimpleQueue()
            threading.Thread(target=_serve, args=(jobs,), name="worker", daemon=True).start()
        jobs.put(self)  # type: ignore[arg-type]

    def run(self) -> None:
        try:
            self._result = self._work()
        except Exception as error:  # noqa: BLE001 - it is raised again where the result is awaited
            self._error = error

    def result(self) -> Result:
        if self._error:
            raise self._error
        return self._result


def _serve(jobs: SimpleQueue[_Job[object]]) -> None:
    stays = True
    while stays:
        (job := jobs.get()).run()
        if stays := len(_idle) < _MOST_IDLE:
            _idle.append(jobs)
        job.is_done.release()
        with suppress(RuntimeError):  # the app has quit
            job.tell()
        del job  # it may hold a large call
