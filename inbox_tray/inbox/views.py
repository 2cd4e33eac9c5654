"""What the window and the routes may see of the inbox. Nothing here changes it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, ValuesView
from dataclasses import dataclass

from inbox_tray.agents import Hosts
from inbox_tray.inbox.item import Item, Status
from inbox_tray.inbox.ledger import Ledger
from inbox_tray.inbox.scheduler import Scheduler
from inbox_tray.inbox.tokens import Tokens
from inbox_tray.peak import Calendar
from inbox_tray.support.paths import Paths


@dataclass(frozen=True)
class Home:
    """One installation: its folders, its tokens and the agents that it knows."""

    paths: Paths
    tokens: Tokens
    hosts: Hosts


@dataclass(frozen=True)
class Counts:
    pending: int
    held: int


class Items(Mapping[int, Item]):
    """Every item by its id, oldest first."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self.changed = ledger.changed

    def __getitem__(self, item_id: int) -> Item:
        return self._ledger.items[item_id]

    def __iter__(self) -> Iterator[int]:
        return iter(self._ledger.items)

    def __len__(self) -> int:
        return len(self._ledger.items)

    def values(self) -> ValuesView[Item]:
        return self._ledger.items.values()

    def with_status(self, status: Status) -> Iterable[Item]:
        return self._ledger.by_status[status].values()

    def counts(self) -> Counts:
        return Counts(len(self._ledger.by_status[Status.PENDING]), len(self._ledger.by_status[Status.HELD]))

    def pending_by_session(self) -> Counter[str]:
        return Counter(item.session_id for item in self.with_status(Status.PENDING) if item.session_id)


class Prices:
    """Peak hours, and what they mean for an item."""

    def __init__(self, scheduler: Scheduler, calendar: Calendar) -> None:
        self.calendar = calendar
        self.phase = scheduler.phase
        self.changed = scheduler.phase_changed
        self.hold_until = scheduler.release_time
        self.affect_anyone = scheduler.affects_anyone
