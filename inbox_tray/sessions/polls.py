"""Tells from a bridge's poll for notices whether its process lives, and what that means for its sessions."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from inbox_tray.call import SessionState, Stall, StallCause
from inbox_tray.sessions.state import Session, Sessions

_PREFIX = "poll "
"""It sets these apart from the processes of other adapters, in `Session.process`."""
GRACE_TICKS = 8
"""Counted, and not read from a clock, so that no bridge is taken for dead because the computer slept."""


class Polls:
    def __init__(self, sessions: Sessions) -> None:
        self._sessions = sessions
        self._open = Counter[str]()
        self._absent = {each.process: 0 for each in sessions if each.process.startswith(_PREFIX)}
        """For how many ticks each process has had no poll open."""
        self._given_up: set[str] = set()

    def hear_from(self, process: str) -> str:
        """Watches the process that has reported a session. Returns its name for `Session.process`."""
        if not process:
            return ""
        if (name := _PREFIX + process) not in self._open:
            self._absent[name] = 0
        return name

    @contextmanager
    def polling(self, process: str) -> Iterator[bool]:
        """Gives whether the process was taken for dead, as a suspended one is. It must then report again."""
        name = _PREFIX + process
        is_back = name in self._given_up
        self._given_up.discard(name)
        self._absent.pop(name, None)
        self._open[name] += 1
        try:
            yield is_back
        finally:
            self._open -= Counter([name])
            self.hear_from(process)

    def tick(self) -> None:
        """Call once a second."""
        for name in list(self._absent):
            self._absent[name] += 1
            if self._absent[name] > GRACE_TICKS:
                del self._absent[name]
                for session in self._sessions:
                    if session.process == name:
                        self._give_up(session)

    def _give_up(self, session: Session) -> None:
        self._given_up.add(session.process)
        if session.is_in_a_turn and not session.parent_id:
            self._sessions.infer(session.key, SessionState.STOPPED, Stall(StallCause.KILLED))
        elif session.state is not SessionState.STOPPED:
            self._sessions.infer(session.key, SessionState.ENDED)
