"""Keeps the computer from idle sleep while agents work. The screen may still lock."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from threading import Event, Thread

from inbox_tray.call import SessionState, StallCause
from inbox_tray.sessions.state import Session, Sessions
from inbox_tray.settings.config import Config
from inbox_tray.support.times import Clock

log = logging.getLogger(__name__)

_LONGEST_SILENCE = timedelta(hours=2)
_LONGEST_WAIT = timedelta(hours=12)
"""A weekly limit must not keep a laptop awake for days."""
_BETWEEN_CALLS = timedelta(minutes=10)
_LINGER = timedelta(minutes=3)
"""An idle computer sleeps as soon as it may, and an agent that was just woken has yet to report."""


class KeepAwake:
    def __init__(
        self,
        sessions: Sessions,
        config: Config,
        clock: Clock,
        resume_time: Callable[[Session], datetime | None],
        will_wake_an_agent: Callable[[], bool],
    ) -> None:
        self._sessions, self._config, self._clock = sessions, config, clock
        self._resume_time, self._will_wake_an_agent = resume_time, will_wake_an_agent
        self._needed_at: datetime | None = None
        self._release: Event | None = None
        self._has_warned = False

    @property
    def is_wanted(self) -> bool:
        return self._release is not None

    def tick(self) -> None:
        """Call once a second."""
        now = self._clock()
        if not self._config.settings.keep_awake:
            self._needed_at = None
        elif self._will_wake_an_agent() or any(self._needs_it(each, now) for each in self._sessions.roots()):
            self._needed_at = now
        if not (self._needed_at and abs(now - self._needed_at) < _LINGER):
            self.close()
        elif not self._release:
            self._release = Event()
            # wakepy blocks, and must be left in the thread that entered it. Its hold ends with the process.
            Thread(target=self._hold, args=[self._release], name="keep awake", daemon=True).start()

    def close(self) -> None:
        if self._release:
            self._release.set()
            self._release = None

    def _needs_it(self, session: Session, now: datetime) -> bool:
        if due := session.stall and self._resume_time(session):
            return due - now < _LONGEST_WAIT
        if (stall := session.stall) and stall.until and stall.until > now:
            goes_on = stall.resumes_itself or stall.cause is StallCause.RETRY
            return goes_on and stall.until - now < _LONGEST_WAIT
        if not (active_at := session.active_at):
            return False
        if session.state is SessionState.BUSY or session.cause is StallCause.RETRY:
            return abs(now - active_at) < _LONGEST_SILENCE
        # A call after the turn's end is that of a subagent in the background.
        has_worker = session.state is SessionState.IDLE and active_at != session.since
        return has_worker and abs(now - active_at) < _BETWEEN_CALLS

    def _hold(self, release: Event) -> None:
        from wakepy import keep

        try:
            with keep.running(on_fail="error"):
                release.wait()
        except RuntimeError as error:  # usual on a server, so it is no alert
            if not self._has_warned:
                self._has_warned = True
                log.warning("This computer cannot be kept awake: %s", " ".join(str(error).split()))
