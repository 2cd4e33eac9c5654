"""What happens with time: holds until off-peak, and expiry.

Nothing here sets a timer. `tick` compares stored times with the wall clock, so a restart, a sleep and a
changed clock are all the same case.
"""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import islice

from inbox_tray.call import DEFAULT_HOST, Call
from inbox_tray.inbox import transitions
from inbox_tray.inbox.item import Item
from inbox_tray.inbox.ledger import ItemChanges, Ledger
from inbox_tray.peak import Calendar, Phase
from inbox_tray.policy import Cause
from inbox_tray.sessions.state import Session, Sessions
from inbox_tray.settings.config import Config
from inbox_tray.status import Status
from inbox_tray.support.signals import Signal
from inbox_tray.support.times import Clock

_AT_ONCE = datetime.min.replace(tzinfo=UTC)
_NEVER = datetime.max.replace(tzinfo=UTC)
_LAPSES_A_BEAT = 500
_LATEST = 200
_SOON = timedelta(minutes=1)
"""A notice that is due later than this has seen the clock put back."""


class Scheduler:
    def __init__(
        self, ledger: Ledger, config: Config, sessions: Sessions, calendar: Calendar, clock: Clock
    ) -> None:
        self._ledger = ledger
        self._config = config
        self._sessions = sessions
        self._calendar = calendar
        self._clock = clock
        self._announced: Phase | None = None
        self._next_lapse = _AT_ONCE
        self._last_seen = max(map(_latest_time, self._running()), default=_AT_ONCE)
        self.phase_changed = Signal[[]]()
        ledger.changed.connect(self._note_deadlines)
        config.changed.connect(self._forget_deadlines)

    def phase(self) -> Phase:
        return self._calendar.phase(self._clock(), self._config.settings.peak)

    def release_time(self, item: Item) -> datetime | None:
        """When a held item will be released, or a pending one would be if it were approved now."""
        if item.status is Status.HELD:
            return self.hold_until(item.call, item.decided_at or item.created_at)
        wakes = item.status is Status.PENDING and item.cause is not Cause.WENT_ROUND
        return self.hold_until(item.call) if wakes else None

    def hold_until(self, call: Call, since: datetime | None = None) -> datetime | None:
        """When a hold on this call's session would end. None if it is not to be held now."""
        return self._hold_until(call, since or self._clock(), self.phase())

    def affects_anyone(self) -> bool:
        return self._config.settings.peak.hold and self.anyone_pays()

    def anyone_pays(self) -> bool:
        """Whether a known session or a late request pays by the hour, or the person says an agent does."""
        peak, items = self._config.settings.peak, self._ledger.items
        calls = (items[each].call for each in islice(reversed(items), _LATEST))
        known: list[Session | Call] = [*self._sessions, *(call for call in calls if call.session_id)]
        is_chosen = any(host != DEFAULT_HOST for host in peak.hosts)
        return is_chosen or any(peak.applies_to(each.host, each.model) for each in known)

    def tick(self) -> None:
        phase, now = self.phase(), self._clock()
        if phase != self._announced:
            self._announced = phase
            self.phase_changed.emit()
        self._follow_clock(now)
        if self._ledger.by_status[Status.HELD]:
            self._ledger.update(*self._releases(phase, now))
        gathering = self._ledger.gathering.values()
        if due := [each for each in gathering if each.send_at and not now < each.send_at < now + _SOON]:
            self._ledger.update(*(replace(item, send_at=None) for item in due))
        self.expire()

    def expire(self) -> None:
        now = self._clock()
        self._follow_clock(now)
        if now < self._next_lapse:
            return
        deadlines = [(self._deadline(item), item) for item in self._ledger.items.values()]
        due = [item for deadline, item in deadlines if deadline <= now]
        # A grant must end at once. The rest can take a few beats, so that agents are not kept waiting.
        grants = [item for item in due if item.status is Status.APPROVED]
        others = [item for item in due if item.status is not Status.APPROVED]
        self._ledger.update(*(transitions.lapse(item, now) for item in (*grants, *others[:_LAPSES_A_BEAT])))
        self._next_lapse = min((deadline for deadline, _ in deadlines), default=_NEVER)

    def _follow_clock(self, now: datetime) -> None:
        """A clock that was put back would stretch approvals and holds, so their times go back with it."""
        if now < self._last_seen:
            self._ledger.update(*(transitions.shift(item, now - self._last_seen) for item in self._running()))
        self._last_seen = now

    def _running(self) -> list[Item]:
        return [
            *self._ledger.by_status[Status.APPROVED].values(),
            *self._ledger.by_status[Status.HELD].values(),
        ]

    def _hold_until(self, call: Call, since: datetime, phase: Phase) -> datetime | None:
        peak = self._config.settings.peak
        if not (phase.is_peak and peak.hold and call.session_id):
            return None
        model = call.model or self._sessions.get(call.host, call.root_session_id).model
        if not peak.applies_to(call.host, model):
            return None
        until = min(since + timedelta(hours=peak.max_hold_hours), phase.next_change_at or _NEVER)
        return until if until > self._clock() else None

    def _releases(self, phase: Phase, now: datetime) -> Iterator[Item]:
        notices: dict[tuple[str, str], int] = {}
        for item in self._ledger.by_status[Status.HELD].values():
            if not self._hold_until(item.call, item.decided_at or item.created_at, phase):
                yield transitions.release(
                    item, now, notices.setdefault((item.call.host, item.call.session_id), item.id)
                )

    def _deadline(self, item: Item) -> datetime:
        return transitions.deadline(item, self._config.settings) or _NEVER

    def _note_deadlines(self, change: ItemChanges) -> None:
        self._last_seen = max(self._last_seen, self._clock())
        self._next_lapse = min([self._next_lapse, *map(self._deadline, (*change.added, *change.updated))])

    def _forget_deadlines(self) -> None:
        self._next_lapse = _AT_ONCE


def _latest_time(item: Item) -> datetime:
    return item.delivered_at or item.decided_at or item.created_at


class Prices:
    """Peak hours, as far as they are shown."""

    def __init__(self, scheduler: Scheduler, calendar: Calendar) -> None:
        self.calendar = calendar
        self.phase = scheduler.phase
        self.changed = scheduler.phase_changed
        self.anyone_pays = scheduler.anyone_pays
        self.affect_anyone = scheduler.affects_anyone
