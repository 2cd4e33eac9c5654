"""What the agents say about their sessions."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from inbox_tray.call import Call, SessionState, Stall, StallCause
from inbox_tray.support.signals import Signal
from inbox_tray.support.times import Clock

_REMEMBERED = 2000
_DEEPEST = 16
_AT_THE_DESK = timedelta(minutes=2)
LONGEST_TITLE = 500
_LONGEST_SAYING, _LONGEST_CLOSING = 2000, 8000

SessionKey = tuple[str, str]
"""The host and the session's id."""


class Session(NamedTuple):
    """Its field names are the stored format."""

    host: str
    id: str
    state: SessionState = SessionState.UNKNOWN
    since: datetime | None = None
    """When it came into this state."""
    stall: Stall | None = None
    """Set while it is waiting or stopped."""
    title: str = ""
    model: str = ""
    parent_id: str = ""
    folder: str = ""
    """Its project's."""
    process: str = ""
    """The agent's process, in its adapter's own terms."""
    transcript: str = ""
    """The file in which the agent logs it."""
    prompt: str = ""
    """The person's last."""
    prompted_at: datetime | None = None
    waited_in_vain: bool = False
    """A call has waited for the person since that prompt, and got no answer."""
    message: str = ""
    """The agent's last since that prompt."""
    closing: str = ""
    """How the agent ended its work on that prompt. The "done" after a decision does not replace it."""
    last_call_at: datetime | None = None
    open_call: tuple[str, str] | None = None
    """The id and the start of the call that was let through last, until its result comes."""
    is_answered: bool = False
    """The model has answered in this turn."""
    was_told: bool = False
    """A decision has reached it since it was last idle."""
    follows_up: bool = False
    """The turn that ended last was such a one."""
    tries: int = 0
    """How often it was resumed since the model last answered."""
    resumed_at: datetime | None = None
    """When it was told to go on from this stall."""
    is_announced: bool = False
    """The person has been asked about this stall."""

    @property
    def key(self) -> SessionKey:
        return self.host, self.id

    @property
    def cause(self) -> StallCause | None:
        return self.stall.cause if self.stall else None

    @property
    def is_in_a_turn(self) -> bool:
        return self.state in (SessionState.BUSY, SessionState.WAITING)

    @property
    def active_at(self) -> datetime | None:
        return max(filter(None, (self.since, self.last_call_at)), default=None)

    def has_person_at_the_desk(self, now: datetime) -> bool:
        return bool(
            self.prompted_at and abs(now - self.prompted_at) < _AT_THE_DESK and not self.waited_in_vain
        )

    def as_call(self, args: dict[str, Any]) -> Call:
        """For an item that is about the session, and not about one of its calls."""
        return Call(self.host, self.id, "", args, self.folder, self.folder, self.title, model=self.model)


class Sessions:
    def __init__(self, clock: Clock, saved: Iterable[Session] = ()) -> None:
        self._clock = clock
        self._known = {each.key: each for each in saved}
        self.stalled = {key for key, each in self._known.items() if each.stall and not each.parent_id}
        """The root sessions that are waiting or stopped."""
        self.offered: list[SessionKey] = []
        """Those whose own prompt can be answered from the inbox, once for each such prompt."""
        self.last_heard: dict[str, datetime] = {}
        self.last_call: dict[str, datetime] = {}
        """When each host last asked the gate."""
        self.at_work = Signal[[str, str]]()
        """A host's session is in a turn. Unlike `changed`, it comes at every sign of that."""
        self.answered = Signal[[str, str]]()
        """The same for each sign that its model has answered."""
        self.changed = Signal[[Session]]()
        """It is not sent for a mere call, since every call would wait for its listeners."""

    def __iter__(self) -> Iterator[Session]:
        """The one that changed last comes last. Any thread may go through them."""
        return iter(self._known.copy().values())

    def __contains__(self, key: SessionKey) -> bool:
        return key in self._known

    def roots(self) -> list[Session]:
        return [each for each in self if not each.parent_id]

    def get(self, host: str, session_id: str) -> Session:
        return self._known.get((host, session_id)) or Session(host, session_id)

    def root_of(self, host: str, session_id: str) -> str:
        for _ in range(_DEEPEST):
            if not (parent_id := self.get(host, session_id).parent_id):
                break
            session_id = parent_id
        return session_id

    def hear(self, host: str) -> None:
        self.last_heard[host] = self._clock()

    def hear_call(self, call: Call) -> None:
        """Its session is at work, and its model has answered."""
        self.last_call[call.host] = self.last_heard[call.host] = now = self._clock()
        session = self.get(call.host, call.session_id)
        if not (
            session.state is SessionState.BUSY
            and session.is_answered
            and call.title in ("", session.title)
            and call.model in ("", session.model)
            and call.parent_session_id in ("", session.parent_id)
            and session.folder
        ):
            self.report(
                call.host,
                call.session_id,
                state=SessionState.BUSY,
                title=call.title,
                model=call.model,
                parent_id=call.parent_session_id,
                folder=call.project_dir or session.folder or call.cwd,
                answered=True,
            )
        else:
            self.at_work.emit(*session.key)
            self.answered.emit(*session.key)
        self.note((call.host, call.root_session_id), last_call_at=now)

    def hear_result(self, host: str, session_id: str, call_id: str) -> None:
        """An empty `host` fits any."""
        for each in [host] if host else self.last_call:
            root = self.get(each, self.root_of(each, session_id))
            if root.open_call and root.open_call[0] == call_id:
                self.note(root.key, open_call=None)

    def note(self, key: SessionKey, **fields: Any) -> None:
        """Changes a known session, and tells nobody."""
        if session := self._known.get(key):
            self._known[key] = session._replace(**fields)

    def update(self, key: SessionKey, **fields: Any) -> None:
        self._put(self.get(*key)._replace(**fields))

    def infer(self, key: SessionKey, state: SessionState, stall: Stall | None = None) -> None:
        """Unlike a report, this is no sign that its agent is there."""
        self._put(_in_state(self.get(*key), state, stall, self._clock()))

    def report(
        self,
        host: str,
        session_id: str,
        *,
        state: SessionState | None = None,
        stall: Stall | None = None,
        title: str = "",
        model: str = "",
        parent_id: str = "",
        folder: str = "",
        process: str = "",
        prompt: str = "",
        typed: bool = False,
        message: str = "",
        answered: bool = False,
    ) -> None:
        """What is left out stays as it was. A `stall` sets the state that goes with it.

        Bridges repeat the last prompt and message. `typed` says that the person has just sent this one.
        """
        self.hear(host)
        before, now, state = self.get(host, session_id), self._clock(), stall.cause.state if stall else state
        if state is SessionState.BUSY:
            self.at_work.emit(host, session_id)
        session = before._replace(
            title=title[:LONGEST_TITLE] or before.title,
            model=model or before.model,
            parent_id=parent_id or before.parent_id,
            folder=folder or before.folder,
            process=process or before.process,
        )
        if (prompt := _shortened(prompt)) and (typed or prompt != before.prompt):
            session = session._replace(
                prompt=prompt,
                prompted_at=now,
                message="",
                closing="",
                tries=0,
                was_told=False,
                waited_in_vain=False,
            )
        if state:
            session = _in_state(session, state, stall, now)
        if (saying := _shortened(message)) and saying != session.message:
            session, answered = session._replace(message=saying), answered or not session.stall
        if session.state is SessionState.IDLE and not (session.follows_up and session.closing):
            is_new = saying or before.is_in_a_turn
            closing = _shortened(message, _LONGEST_CLOSING) or session.message if is_new else ""
            session = session._replace(closing=closing or session.closing)
        answered = answered or (state is SessionState.IDLE and before.is_in_a_turn)
        self._put(session._replace(is_answered=True, tries=0) if answered else session)
        if answered:
            self.answered.emit(host, session_id)

    def _put(self, session: Session) -> None:
        if session == self.get(*session.key):
            return
        self._known.pop(session.key, None)
        self._known[session.key] = session
        if session.stall and not session.parent_id:
            self.stalled.add(session.key)
        else:
            self.stalled.discard(session.key)
        if len(self._known) > _REMEMBERED:
            oldest = next((key for key in self._known if key not in self.stalled), next(iter(self._known)))
            del self._known[oldest]
            self.stalled.discard(oldest)
        self.changed.emit(session)


def _in_state(session: Session, state: SessionState, stall: Stall | None, now: datetime) -> Session:
    stall = stall and stall._replace(detail=_shortened(stall.detail))
    if state is session.state and (stall and stall.cause) is session.cause and not session.resumed_at:
        old = session.stall
        if stall and old:  # an agent may tell of one failure several times, each with a part of it
            stall = stall._replace(until=stall.until or old.until, detail=stall.detail or old.detail)
        return session._replace(stall=stall)
    if state is SessionState.BUSY and not session.is_in_a_turn:
        session = session._replace(is_answered=False, open_call=None)
    elif state is SessionState.IDLE and session.state is not SessionState.ENDED:
        session = session._replace(follows_up=session.was_told, was_told=False, open_call=None)
    return session._replace(state=state, since=now, stall=stall, resumed_at=None, is_announced=False)


def _shortened(text: str, longest: int = _LONGEST_SAYING) -> str:
    """Its start says what it is about, and its end often what is asked."""
    if len(text := text.strip()) <= longest:
        return text
    return f"{text[: longest * 3 // 4]}\n…\n{text[-longest // 4 :]}"
