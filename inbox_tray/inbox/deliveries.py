"""Getting each decision to its agent. A notice is offered until one process acknowledges it.

It waits while its session is stalled. An approval's life stands still until the model has answered.
"""

import asyncio
from collections.abc import Callable, Container, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from inbox_tray.agents import Hosts
from inbox_tray.analysis.analyze import Analysis
from inbox_tray.call import Kind, Notice, SessionState, StallCause
from inbox_tray.inbox import transitions, wording
from inbox_tray.inbox.item import Delivery, Item
from inbox_tray.inbox.ledger import ItemChanges, Ledger
from inbox_tray.inbox.request_types import type_of
from inbox_tray.policy import Cause
from inbox_tray.sessions import Session, SessionKey, Sessions
from inbox_tray.status import Status
from inbox_tray.support.errors import CannotSave, Conflict
from inbox_tray.support.tasks import IN_ONE_TURN
from inbox_tray.support.text import Text, Translate
from inbox_tray.support.times import Clock

# A bridge may need many seconds to load a session. A script that gives no name is offered it again sooner.
_LEASE = timedelta(seconds=30)
_UNNAMED_LEASE = timedelta(seconds=3)
_REST = timedelta(seconds=15)
_LONGEST_ERROR = 500


@dataclass
class _Offer:
    process: str = ""
    taken_at: datetime | None = None
    declined_at: dict[str, datetime] = field(default_factory=dict)

    def is_open_to(self, process: str, now: datetime) -> bool:
        # `abs`, so that a clock that was put back does not stretch a lease.
        leased = self.taken_at and abs(now - self.taken_at) < (_LEASE if self.process else _UNNAMED_LEASE)
        resting = process in self.declined_at and abs(now - self.declined_at[process]) < _REST
        return not (leased or resting)


class Deliveries:
    def __init__(
        self,
        ledger: Ledger,
        hosts: Hosts,
        sessions: Sessions,
        paused_agents: Container[int],
        read: Callable[[Item], Analysis],
        clock: Clock,
        translate: Translate,
    ) -> None:
        self._ledger = ledger
        self._hosts = hosts
        self._paused_agents = paused_agents
        self._read = read
        self._clock = clock
        self._translate = translate
        self._offers: dict[int, _Offer] = {}
        self._news = asyncio.Event()
        self._closed = False
        self._sleeping: dict[tuple[str, str], set[int]] = {}
        """The notices that wake nobody, for each session that has had no turn since."""
        self._sessions = sessions
        self._unanswered: dict[SessionKey, set[int]] = {}
        """The approvals that have reached each session since its model last answered."""
        self._to_mark: set[SessionKey] = set()
        self._stalls = {key: sessions.get(*key).cause for key in sessions.stalled}
        for item in ledger.by_status[Status.APPROVED].values():
            if item.delivery is Delivery.DELIVERED and not item.delivered_at:
                self._unanswered.setdefault(_session_of(item), set()).add(item.id)
        sessions.changed.connect(self._follow_session)
        sessions.answered.connect(self._on_answer)
        ledger.changed.connect(self._on_change)
        sessions.at_work.connect(self._on_turn)
        self._on_change(ItemChanges(updated=tuple(ledger.items.values())))

    def take(self, host: str, process: str = "", session_id: str | None = None) -> list[Notice]:
        """Lease the notices that wait for this agent, or for one root session of it."""
        now, notices = self._clock(), list[Notice]()
        for notice_id, members in self._ledger.by_notice.items():
            first = next(iter(members.values()))
            if first.call.host != host or session_id not in (None, first.session_id):
                continue
            if not first.wakes and notice_id in self._sleeping.get((host, first.session_id), ()):
                continue
            if self.is_held_back(first):
                continue
            items = [item for item in members.values() if item.id not in self._paused_agents]
            offer = self._offers.setdefault(notice_id, _Offer())
            if items and offer.is_open_to(process, now):
                offer.process, offer.taken_at = process, now
                notices.append(self._compose(notice_id, items))
            if len(notices) == IN_ONE_TURN:
                break
        return notices

    def is_held_back(self, item: Item) -> bool:
        return bool(item.send_at) or self._waits_for_its_session(item)

    def _waits_for_its_session(self, item: Item) -> bool:
        """An agent that was killed can take a notice only once it runs again, so that holds none."""
        session = self._sessions.get(*_session_of(item))
        if session.cause in (None, StallCause.KILLED):
            return False
        return session.state is SessionState.WAITING or item.cause not in (Cause.RESUME, Cause.MESSAGE)

    async def wait(self, host: str, process: str, seconds: float) -> list[Notice]:
        """`take`, as soon as there is something to take."""
        notices = self.take(host, process)
        if not notices and seconds > 0:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    while not notices and not self._closed:
                        await self._news.wait()
                        notices = self.take(host, process)
        return notices

    def acknowledge(
        self, notice_id: int, *, ok: bool, error: str = "", elsewhere: bool = False, process: str = ""
    ) -> None:
        """With `elsewhere`, this process cannot reach the session and the notice goes on waiting."""
        if notice_id >= self._ledger.next_id:
            self._ledger.get(notice_id)
        if ok:
            self.confirm([notice_id])
        elif elsewhere:
            if offer := self._offers.get(notice_id):
                offer.taken_at, offer.declined_at[process or offer.process] = None, self._clock()
            self.note_obstacle([notice_id], error)
        else:
            error, items = error[:_LONGEST_ERROR], self._items([notice_id])
            self._ledger.update(
                *(replace(item, delivery=Delivery.FAILED, delivery_error=error) for item in items)
            )
        self.nudge()

    def confirm(self, notice_ids: Iterable[int]) -> None:
        """These notices have reached their agent."""
        self._confirm(self._items(notice_ids))

    def confirm_one(self, item: Item) -> None:
        """Its agent has heard of it as the answer to its call."""
        self._confirm([each for each in self._items([item.notice_id or item.id]) if each.id == item.id])

    def _confirm(self, items: list[Item]) -> None:
        now = self._clock()
        self._ledger.update(
            *(
                replace(item, delivery=Delivery.DELIVERED, delivery_error="", delivered_at=now, send_at=None)
                for item in items
            )
        )
        for item in items:
            key = _session_of(item)
            if item.wakes and item.cause is not Cause.RESUME:
                self._sessions.note(key, was_told=item.cause is not Cause.MESSAGE)
            if item.status is Status.APPROVED:
                self._unanswered.setdefault(key, set()).add(item.id)
        for key in dict.fromkeys(map(_session_of, items)):
            self._follow_session(self._sessions.get(*key))

    def note_obstacle(self, notice_ids: Iterable[int], obstacle: str) -> None:
        """Why these notices still wait."""
        error, items = obstacle[:_LONGEST_ERROR], self._items(notice_ids)
        self._ledger.update(
            *(
                replace(item, delivery_error=error)
                for item in items
                if item.wakes and item.delivery_error != error and not self.is_held_back(item)
            )
        )

    def release(self, notice_ids: Iterable[int]) -> None:
        """End the leases, so that any of these notices that still wait are offered again at once."""
        for notice_id in notice_ids:
            self._offers.pop(notice_id, None)

    def retry(self, item_id: int) -> None:
        item = self._failed(item_id)
        if item.status is Status.EXPIRED:
            raise Conflict(Text("The approval of #{id} has expired. Ask the agent to try again.", id=item.id))
        closed_at = item.closed_at and self._clock()  # the notice gets its full time again
        self._offers.pop(item.notice_id or item.id, None)
        self._ledger.update(replace(item, delivery=Delivery.WAITING, delivery_error="", closed_at=closed_at))

    def dismiss(self, item_id: int) -> None:
        """Give up on a failed notice. An approval that its agent never heard of goes with it."""
        item = self._failed(item_id)
        self._ledger.update(
            transitions.cancel(item, self._clock()) if item.is_open else replace(item, delivery=None)
        )

    def tick(self) -> None:
        for key in self._to_mark.copy():
            self._mark(key)
        self.nudge()

    def nudge(self) -> None:
        """Have waiting processes look again, as when a lease may have run out."""
        if self._ledger.by_notice or self._closed:
            self._news.set()
            self._news.clear()

    def close(self) -> None:
        self._closed = True
        self.nudge()

    def _failed(self, item_id: int) -> Item:
        item = self._ledger.get(item_id)
        if item.delivery is not Delivery.FAILED:
            raise Conflict(Text("Request #{id} has no failed notice.", id=item.id))
        return item

    def _items(self, notice_ids: Iterable[int]) -> list[Item]:
        return [item for each in notice_ids for item in self._ledger.by_notice.get(each, {}).values()]

    def _on_change(self, change: ItemChanges) -> None:
        for item in (*change.added, *change.updated, *change.removed):
            if (notice_id := item.notice_id or item.id) not in self._ledger.by_notice:
                self._offers.pop(notice_id, None)
            elif not item.wakes:
                self._sleeping.setdefault((item.call.host, item.session_id), set()).add(notice_id)
            elif _session_of(item) in self._stalls:
                self._to_mark.add(_session_of(item))  # the ledger must not change while it tells of a change
        if any(item.delivery is Delivery.WAITING for item in (*change.added, *change.updated)):
            self.nudge()

    def _on_turn(self, host: str, session_id: str) -> None:
        if self._sleeping.pop((host, session_id), None):
            self.nudge()

    def _on_answer(self, host: str, session_id: str) -> None:
        if ids := self._unanswered.pop((host, session_id), None):
            paused = [item for item in self._told_approvals(ids) if not item.delivered_at]
            self._save(replace(item, delivered_at=self._clock()) for item in paused)

    def _follow_session(self, session: Session) -> None:
        if session.cause is not self._stalls.get(key := session.key):
            self._follow_stall(session)
        if session.stall or (session.state is SessionState.BUSY and not session.is_answered):
            running = [
                item for item in self._told_approvals(self._unanswered.get(key, ())) if item.delivered_at
            ]
            self._save(replace(item, delivered_at=None) for item in running)

    def _follow_stall(self, session: Session) -> None:
        self._stalls.pop(key := session.key, None)
        if session.stall:
            self._stalls[key] = session.cause
            told = self._told_approvals(self._ledger.by_status[Status.APPROVED])
            own = [item for item in told if _session_of(item) == key]
            if session.state is SessionState.STOPPED:  # a later turn must hear of them
                self._save(replace(item, delivery=Delivery.WAITING, delivered_at=None) for item in own)
            else:
                self._unanswered.setdefault(key, set()).update(item.id for item in own)
                self._save(replace(item, delivered_at=None) for item in own)
        self._mark(key)
        self.nudge()

    def _mark(self, key: SessionKey) -> None:
        """Says on each of the session's notices whether it is held back."""
        self._to_mark.discard(key)
        waiting = (item for item in self._items(self._ledger.by_notice) if _session_of(item) == key)
        self._save(
            replace(item, delivery_error=transitions.HELD_BACK if is_held else "")
            for item in waiting
            if item.wakes
            and (is_held := self._waits_for_its_session(item))
            != (item.delivery_error == transitions.HELD_BACK)
        )

    def _told_approvals(self, ids: Iterable[int]) -> list[Item]:
        approved = filter(None, map(self._ledger.by_status[Status.APPROVED].get, ids))
        return [item for item in approved if item.delivery is Delivery.DELIVERED and type_of(item).is_call]

    def _save(self, items: Iterable[Item]) -> None:
        with suppress(CannotSave):  # the ledger has raised the alert
            self._ledger.update(*items)

    def _compose(self, notice_id: int, items: list[Item]) -> Notice:
        call, parsed_calls = items[0].call, [self._read(item) for item in items]
        # A subagent can neither leave its sandbox nor put a question, so those fall to its root.
        for_root = items[0].from_worker and (
            not (items[0].wakes and self._hosts.find(call.host).wakes_workers)
            or any(each.intent.escalation or each.intent.kind is not Kind.TOOL for each in parsed_calls)
        )
        text = "\n\n".join(
            wording.notice(item, analysis, self._translate, for_root=for_root and item.wakes)
            for item, analysis in zip(items, parsed_calls, strict=True)
        )
        if for_root:
            return Notice(notice_id, call.root_session_id, "", text)
        return Notice(notice_id, call.session_id, call.parent_session_id, text)


def _session_of(item: Item) -> SessionKey:
    return item.call.host, item.session_id
