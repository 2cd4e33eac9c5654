"""Every item, in memory and on disk. A change is committed first, and only then seen or announced."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass

from inbox_tray.inbox.alerts import Alerts
from inbox_tray.inbox.backups import Opened
from inbox_tray.inbox.config import Config
from inbox_tray.inbox.item import OPEN, Delivery, Item, Status
from inbox_tray.support.errors import CannotSave, NotFound, TooLarge
from inbox_tray.support.signals import Signal
from inbox_tray.support.text import Text

MAX_OPEN = 10_000
_FRESH_DECISIONS = 10


@dataclass(frozen=True, slots=True)
class Change:
    """An item may be both updated and removed, when it closes in an inbox that is past `maxQueue`."""

    added: Sequence[Item] = ()
    updated: Sequence[Item] = ()
    removed: Sequence[Item] = ()


class Ledger:
    def __init__(self, opened: Opened, config: Config, alerts: Alerts) -> None:
        self._store = opened.store
        self._config = config
        self._alerts = alerts
        self._latest: dict[str, int] = {}
        self._finished: set[int] = set()
        self.next_id = opened.last_id + 1
        self.items: dict[int, Item] = {}
        self.by_status: dict[Status, dict[int, Item]] = {status: {} for status in Status}
        self.to_deliver: dict[int, Item] = {}
        self.changed = Signal[[Change]]()
        for item in opened.items:
            self._index(item)

    def get(self, item_id: int) -> Item:
        if item := self.items.get(item_id):
            return item
        raise NotFound(Text("There is no request #{id}. List the requests to see their numbers.", id=item_id))

    def latest(self, key: str) -> Item | None:
        """The open item for a call if there is one, or else the last that closed."""
        return self.items.get(self._latest.get(key, 0))

    def add(self, item: Item) -> Item:
        if sum(len(self.by_status[status]) for status in OPEN) >= MAX_OPEN:
            raise TooLarge(
                Text("The inbox is full, with {limit} open requests. Decide some.", limit=MAX_OPEN)
            )
        self._commit([item], ())
        return item

    def update(self, *items: Item) -> None:
        self._commit((), items)

    def probe(self) -> None:
        """While the disk refuses writes, try an empty one, so that the alert ends with the fault."""
        if "disk" in self._alerts.current:
            self._store.save((), (), ())
            self._alerts.clear("disk")

    def close(self) -> None:
        self._store.close()

    def _commit(self, added: Sequence[Item], updated: Sequence[Item]) -> None:
        removed = self._surplus(len(added), updated)
        if not (added or updated or removed):
            return
        try:
            self._store.save(added, updated, (item.id for item in removed))
        except CannotSave as problem:
            self._alerts.show("disk", Text("{cause} Risky calls are refused meanwhile.", cause=problem.text))
            raise
        self._alerts.clear("disk")
        self.next_id += len(added)
        for item in (*added, *updated):
            self._index(item)
        for item in removed:
            self._forget(item)
        self.changed.emit(Change(added, updated, removed))

    def _surplus(self, arriving: int, updated: Sequence[Item]) -> list[Item]:
        excess = len(self.items) + arriving - self._config.settings.max_queue
        if excess <= 0:
            return []
        newest = {item.id: item for item in updated}
        finished = (self._finished - newest.keys()) | {item.id for item in updated if _is_finished(item)}
        if not arriving:  # or a crowded inbox would lose each decision before anyone had read it
            excess = min(excess, len(finished) - _FRESH_DECISIONS)
        return heapq.nsmallest(
            excess,
            (newest.get(each) or self.items[each] for each in finished),
            key=lambda item: (item.delivery is Delivery.FAILED, item.closed_at, item.id),
        )

    def _index(self, item: Item) -> None:
        if before := self.items.get(item.id):
            self._unindex(before)
        else:
            self._latest[item.key] = item.id
        self.items[item.id] = self.by_status[item.status][item.id] = item
        if item.delivery is Delivery.WAITING:
            self.to_deliver[item.id] = item
        if _is_finished(item):
            self._finished.add(item.id)

    def _unindex(self, item: Item) -> None:
        del self.by_status[item.status][item.id]
        self.to_deliver.pop(item.id, None)
        self._finished.discard(item.id)

    def _forget(self, item: Item) -> None:
        self._unindex(self.items.pop(item.id))
        if self._latest.get(item.key) == item.id:
            del self._latest[item.key]


def _is_finished(item: Item) -> bool:
    """A closed item stays until its agent has been told."""
    return not item.is_open and item.delivery is not Delivery.WAITING
