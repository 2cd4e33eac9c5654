"""What the agents say about their sessions. It is kept in memory: each item stores its own title."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from inbox_tray.call import SessionState
from inbox_tray.support.signals import Signal
from inbox_tray.support.times import Clock

_REMEMBERED = 2000
_DEEPEST = 16
LONGEST_TITLE = 500
_LONGEST_SAYING = 2000


class Session(NamedTuple):
    host: str
    id: str
    state: SessionState = SessionState.UNKNOWN
    title: str = ""
    model: str = ""
    parent_id: str = ""
    prompt: str = ""
    """The person's last."""
    message: str = ""
    """The agent's last since that prompt."""


class Sessions:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._known: dict[tuple[str, str], Session] = {}
        self.last_heard: dict[str, datetime] = {}
        self.last_call: dict[str, datetime] = {}
        """When each host last asked the gate."""
        self.at_work = Signal[[str, str]]()
        """A host's session is in a turn. Unlike `changed`, it comes at every sign of that."""
        self.changed = Signal[[Session]]()

    def __iter__(self) -> Iterator[Session]:
        return iter(self._known.values())

    def get(self, host: str, session_id: str) -> Session:
        return self._known.get((host, session_id)) or Session(host, session_id)

    def root_of(self, host: str, session_id: str) -> str:
        for _ in range(_DEEPEST):
            session_id = self.get(host, session_id).parent_id or session_id
        return session_id

    def hear(self, host: str) -> None:
        self.last_heard[host] = self._clock()

    def report(
        self,
        host: str,
        session_id: str,
        *,
        state: SessionState | None = None,
        title: str = "",
        model: str = "",
        parent_id: str = "",
        prompt: str = "",
        message: str = "",
    ) -> None:
        """What is left out stays as it was."""
        self.hear(host)
        if state is SessionState.BUSY:
            self.at_work.emit(host, session_id)
        before = self.get(host, session_id)
        prompt = prompt and _shortened(prompt)
        is_same_turn = prompt in ("", before.prompt)
        session = Session(
            host,
            session_id,
            state or before.state,
            title[:LONGEST_TITLE] or before.title,
            model or before.model,
            parent_id or before.parent_id,
            prompt or before.prompt,
            _shortened(message) if message or not is_same_turn else before.message,
        )
        if session == before:
            return
        self._known.pop((host, session_id), None)
        self._known[host, session_id] = session
        if len(self._known) > _REMEMBERED:
            del self._known[next(iter(self._known))]
        self.changed.emit(session)


def _shortened(text: str) -> str:
    """Its start says what it is about, and its end often what is asked."""
    if len(text := text.strip()) <= _LONGEST_SAYING:
        return text
    return f"{text[: _LONGEST_SAYING * 3 // 4]}\n…\n{text[-_LONGEST_SAYING // 4 :]}"
