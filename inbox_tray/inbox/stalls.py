"""Sessions that cannot go on: resuming them, asking the person, and taking the person's words to them."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from inbox_tray.agents import Hosts
from inbox_tray.call import Call, Kind, SessionState, StallCause
from inbox_tray.inbox import transitions
from inbox_tray.inbox.item import Delivery, Item
from inbox_tray.inbox.ledger import ItemChanges, Ledger
from inbox_tray.inbox.request_types import news_item, stalled_in
from inbox_tray.inbox.scheduler import Scheduler
from inbox_tray.policy import Cause
from inbox_tray.present.call_view import masked_line
from inbox_tray.sessions import Session, SessionKey, Sessions, resuming, words
from inbox_tray.settings import Settings
from inbox_tray.settings.config import Config
from inbox_tray.status import Status
from inbox_tray.support.errors import CannotSave, Conflict, NotFound, Problem, TooLarge
from inbox_tray.support.text import Text, Translate, one_line
from inbox_tray.support.times import Clock

LONGEST_MESSAGE = 8000
_MOST_LISTED = 20


class Stalls:
    def __init__(
        self,
        ledger: Ledger,
        sessions: Sessions,
        scheduler: Scheduler,
        config: Config,
        hosts: Hosts,
        clock: Clock,
        translate: Translate,
    ) -> None:
        self._ledger, self._sessions, self._scheduler = ledger, sessions, scheduler
        self._config, self._hosts, self._clock, self._translate = config, hosts, clock, translate
        self._open: dict[int, Item] = {}
        """The open requests about stalls, and the orders to resume that have yet to arrive."""
        self._is_ticking = False
        ledger.changed.connect(self._follow_items)
        sessions.changed.connect(lambda _: self.tick())
        self._follow_items(ItemChanges(updated=tuple(ledger.items.values())))

    def resume_time(self, session: Session) -> datetime | None:
        """When the app will resume it by itself."""
        due = resuming.resume_time(session, self._settings_for(session))
        return due and max(due, self._scheduler.hold_until(session.as_call({}), due) or due)

    def request_for(self, session: Session) -> Item | None:
        asking = (each for each in self._open.values() if each.cause is Cause.STALLED)
        return next((each for each in asking if session.key in stalled_in(each)), None)

    def is_stuck(self, session: Session) -> bool:
        """It goes on only once the person acts."""
        return session.cause is StallCause.PROMPT or bool(session.stall and self.request_for(session))

    def by_urgency(self) -> list[Session]:
        """The root sessions. Among equals, the one that was active last comes first."""
        pending = self._ledger.by_status[Status.PENDING].values()
        asking = {(item.call.host, item.session_id) for item in pending}

        def rank(each: Session) -> tuple[bool, bool, bool, float]:
            active_at = each.active_at.timestamp() if each.active_at else 0
            needs_person = self.is_stuck(each) or each.key in asking
            return needs_person, bool(each.stall), each.is_in_a_turn, active_at

        return sorted(self._sessions.roots(), key=rank, reverse=True)

    def resume(self, key: SessionKey) -> None:
        """The person's Continue, for one session."""
        if (session := self._require(key)).state is not SessionState.STOPPED:
            raise Conflict(Text("That session has not stopped. Send it a message instead."))
        self._resume(session, tries=0)

    def tell(self, key: SessionKey, text: str) -> Item:
        """The session gets the text, and is woken."""
        session, text = self._require(key), text.strip()
        if not text:
            raise Problem(Text("The message is empty."))
        if len(text) > LONGEST_MESSAGE:
            raise TooLarge(Text("A message can have at most {limit} characters.", limit=LONGEST_MESSAGE))
        item = self._ledger.add(self._news(Cause.MESSAGE, session, {"text": text}, one_line(text, 200)))
        if session.state is SessionState.STOPPED:
            self._note_resumed(session, tries=0)
        return item

    def tick(self) -> None:
        if self._is_ticking or not (self._open or self._sessions.stalled):
            return
        self._is_ticking = True  # it changes sessions, and each such change calls it
        try:
            with suppress(CannotSave, TooLarge):  # the ledger has raised the alert
                for item in filter(None, map(self._open.get, list(self._open))):
                    self._follow_request(item)
                for key in sorted(self._sessions.stalled):
                    self._attend(self._sessions.get(*key))
        finally:
            self._is_ticking = False

    def _settings_for(self, session: Session) -> Settings:
        settings = self._config.settings
        takes_tries = self._hosts.find(session.host).takes_resume_tries
        return settings if takes_tries else settings.model_copy(update={"resume": False})

    def _attend(self, session: Session) -> None:
        if session.cause is StallCause.PROMPT and session.key in self._sessions.offered:
            return
        now = self._clock()
        if (due := self.resume_time(session)) and due <= now:
            self._resume(session, session.tries + 1)
        elif (due := resuming.asking_time(session, self._settings_for(session))) and due <= now:
            self._ask(session)

    def _follow_request(self, item: Item) -> None:
        if item.cause is Cause.RESUME:
            # Being busy is not enough: the turn that a wake begins has yet to fetch the order.
            session = self._sessions.get(item.call.host, item.session_id)
            has_typed = session.prompted_at and session.prompted_at >= item.created_at
            if session.state is SessionState.BUSY and (session.is_answered or has_typed):
                self._ledger.update(transitions.withdrawn(item))
            return
        known = (self._sessions.get(*key) for key in stalled_in(item))
        left = [each for each in known if each.cause == item.call.args["cause"] and each.is_announced]
        if item.status is Status.APPROVED:
            stopped = [each for each in left if each.state is SessionState.STOPPED]
            for each in stopped:
                self._order(each, item.note)
            self._ledger.update(replace(item, status=Status.ANSWERED, closed_at=self._clock()))
            for each in stopped:
                self._note_resumed(each, tries=0)
        elif not left:
            self._ledger.update(replace(transitions.cancel(item, self._clock()), passed=True))
        elif len(left) < len(stalled_in(item)):
            self._ledger.update(self._about(item, left))

    def _resume(self, session: Session, tries: int) -> None:
        self._order(session)
        self._note_resumed(session, tries)

    def _note_resumed(self, session: Session, tries: int) -> None:
        self._sessions.update(session.key, resumed_at=self._clock(), tries=tries, is_announced=False)

    def _order(self, session: Session, note: str = "") -> None:
        """It replaces one that has yet to arrive."""
        orders = (each for each in self._open.values() if each.cause is Cause.RESUME)
        earlier = [each for each in orders if (each.call.host, each.session_id) == session.key]
        self._ledger.update(*map(transitions.withdrawn, earlier))
        if note:
            self._ledger.add(self._news(Cause.MESSAGE, session, {"text": note}, one_line(note, 200)))
        else:
            args = {"openCall": masked_line(session.open_call[1], 300) if session.open_call else ""}
            self._ledger.add(self._news(Cause.RESUME, session, args, self._translate(Text("Continue"))))

    def _ask(self, session: Session) -> None:
        """Sessions that have stopped for one cause share a request."""
        own = session.key if session.state is SessionState.WAITING else ()
        key = json.dumps(["stalled", session.cause, *own])
        if shared := next(
            (each for each in self._ledger.with_key(key) if each.status is Status.PENDING), None
        ):
            others = [self._sessions.get(*each) for each in stalled_in(shared) if each != session.key]
            self._ledger.update(self._about(shared, [*others, session]))
        else:
            blank = Item(
                id=self._ledger.next_id,
                call=Call("", "", "", {}),
                key=key,
                kind=Kind.BLOCKED,
                cause=Cause.STALLED,
                summary="",
                created_at=self._clock(),
            )
            self._ledger.add(self._about(blank, [session]))
        self._sessions.update(session.key, is_announced=True)

    def _about(self, item: Item, sessions: Sequence[Session]) -> Item:
        """It is shown under the first of them."""
        first, cause = sessions[0], sessions[-1].cause or StallCause.ERROR
        title = words.CAUSES[cause]
        if len(sessions) > 1:
            title = Text("{state} ({count} sessions)", state=title, count=len(sessions))
        names = "\n".join(self._name(each) for each in sessions[:_MOST_LISTED]) if sessions[1:] else ""
        errors = dict.fromkeys(each.stall.detail for each in sessions[:_MOST_LISTED] if each.stall)
        args = {
            "title": (summary := self._translate(title)),
            "detail": "\n\n".join(filter(None, (self._translate(words.ADVICE[cause]), names, *errors))),
            "cause": cause.value,
            "sessions": [list(each.key) for each in sessions],
        }
        return replace(
            item,
            call=first.as_call(args),
            summary=summary,
            session_title=first.title,
            last_prompt=first.prompt,
            last_message=first.message,
        )

    def _name(self, session: Session) -> str:
        parts = (
            session.as_call({}).project,
            session.title or session.id,
            self._hosts.find(session.host).label,
        )
        return one_line(" · ".join(filter(None, parts)), 200)

    def _news(self, cause: Cause, session: Session, args: dict[str, str], summary: str) -> Item:
        call = session.as_call({"title": summary, "detail": ""} | args)
        return news_item(self._ledger.next_id, cause, call, summary, self._clock())

    def _require(self, key: SessionKey) -> Session:
        if key not in self._sessions:
            raise NotFound(
                Text("There is no session {id}. List the sessions to see them.", id=one_line(key[1], 100))
            )
        return self._sessions.get(key[0], self._sessions.root_of(*key))

    def _follow_items(self, change: ItemChanges) -> None:
        for item in (*change.added, *change.updated):
            is_order = item.cause is Cause.RESUME and item.delivery is Delivery.WAITING
            if is_order or (item.cause is Cause.STALLED and item.is_open):
                self._open[item.id] = item
            else:
                self._open.pop(item.id, None)
        for item in change.removed:
            self._open.pop(item.id, None)
