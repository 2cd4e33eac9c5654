"""Every item, in memory and on disk. A change is committed first, and only then seen or announced."""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NoReturn

from inbox_tray.analysis.identity import last_word
from inbox_tray.call import Call
from inbox_tray.inbox import arguments, transitions
from inbox_tray.inbox.arguments import StoredArguments
from inbox_tray.inbox.backups import Opened
from inbox_tray.inbox.item import Delivery, Item
from inbox_tray.policy.assessor import is_large_call
from inbox_tray.settings.config import Config
from inbox_tray.status import OPEN, Status
from inbox_tray.support.alerts import Alerts
from inbox_tray.support.errors import CannotSave, NotFound, TooLarge
from inbox_tray.support.signals import Signal
from inbox_tray.support.text import Text

MAX_OPEN = 10_000
BUDGET_MIB = 256
_MIB = 1024 * 1024
_FRESH_DECISIONS = 10


@dataclass(frozen=True, slots=True)
class ItemChanges:
    """An item may be both updated and removed, when it closes in an inbox that is past `maxQueue`."""

    added: Sequence[Item] = ()
    updated: Sequence[Item] = ()
    removed: Sequence[Item] = ()


class Ledger:
    def __init__(self, opened: Opened, config: Config, alerts: Alerts, now: datetime) -> None:
        self._store = opened.store
        self._config = config
        self._alerts = alerts
        self._by_key: dict[str, dict[int, None]] = {}
        self._open = Counter[tuple[str, ...]]()
        self._finished: set[int] = set()
        self._sizes: dict[int, int] = {}
        self._total_size = 0
        self.next_id = opened.last_id + 1
        self.items: dict[int, Item] = {}
        self.by_status: dict[Status, dict[int, Item]] = {status: {} for status in Status}
        self.by_notice: dict[int, dict[int, Item]] = {}
        """The items of each notice that waits."""
        self.gathering: dict[int, Item] = {}
        """Those of them whose notice waits for more decisions."""
        self.changed = Signal[[ItemChanges]]()
        for item in opened.items:
            self._index(item)
        with suppress(CannotSave):  # the next start tries again
            self._match_argument_files(now)

    def get(self, item_id: int) -> Item:
        if item := self.items.get(item_id):
            return item
        raise NotFound(Text("There is no request #{id}. List the requests to see their numbers.", id=item_id))

    def with_key(self, key: str) -> list[Item]:
        """Newest first."""
        return [self.items[item_id] for item_id in reversed(self._by_key.get(key, {}))]

    def has_open(self, call: Call) -> bool:
        """Whether the call's session has an open item that may be the same call."""
        return bool(self._open) and _sort(call) in self._open

    def add(self, item: Item) -> Item:
        if sum(len(self.by_status[status]) for status in OPEN) >= MAX_OPEN:
            self._refuse(Text("The inbox is full, with {limit} open requests. Decide some.", limit=MAX_OPEN))
        outlined, dropped = self._make_room(_size(item))
        item = replace(item, call=self.store_arguments(item.call))
        try:
            self._commit([item], outlined, dropped)
        finally:
            self.discard_unused(item.call)
        return item

    def update(self, *items: Item) -> None:
        self._commit((), items)

    def remove(self, item: Item) -> None:
        self._commit((), (), [item])

    def store_arguments(self, call: Call) -> Call:
        """Safe in a thread, so that `add` need not write a large call on the loop."""
        return arguments.store(call, self._store.arguments_folder)

    def discard_unused(self, call: Call) -> None:
        """Undoes `store_arguments`, unless the item that was added last has these arguments."""
        newest = self.items.get(self.next_id - 1)
        if not (newest and newest.call.args is call.args):
            arguments.discard(call)

    def probe(self) -> None:
        """While the disk refuses writes, try an empty one, so that the alert ends with the fault."""
        if "disk" in self._alerts.current:
            self._store.save((), (), ())
            self._alerts.clear("disk")

    def close(self) -> None:
        self._store.close()

    def _commit(self, added: Sequence[Item], updated: Sequence[Item], dropped: Sequence[Item] = ()) -> None:
        removed = list({item.id: item for item in (*dropped, *self._surplus(len(added), updated))}.values())
        if not (added or updated or removed):
            return
        moved = [item for item in updated if item.call.args is not self.items[item.id].call.args]
        try:
            self._store.save(added, updated, (item.id for item in removed), moved)
        except CannotSave as problem:
            self._alerts.show("disk", Text("{cause} Risky calls are refused meanwhile.", cause=problem.text))
            raise
        self._alerts.clear("disk")
        if any(self.items[item.id].is_open and not item.is_open for item in updated):
            self._alerts.clear("full")
        self.next_id += len(added)
        for item in (*moved, *removed):
            arguments.discard(self.items[item.id].call)
        for item in (*added, *updated):
            self._index(item)
        for item in removed:
            self._forget(item)
        self.changed.emit(ItemChanges(added, updated, removed))

    def _refuse(self, why: Text) -> NoReturn:
        self._alerts.show("full", Text("{cause} Risky calls are refused meanwhile.", cause=why))
        raise TooLarge(why)

    def _make_room(self, size: int) -> tuple[list[Item], list[Item]]:
        """For `size` to fit: the closed items that lose their large arguments, and those that go."""
        missing = self._total_size + size - BUDGET_MIB * _MIB
        outlined, dropped = list[Item](), list[Item]()
        closed = self._oldest_closed()
        while missing > 0:
            if not (item := next(closed, None)):
                self._refuse(
                    Text(
                        "The inbox is full, with {limit} MiB of open requests. Decide some.", limit=BUDGET_MIB
                    )
                )
            if _is_finished(item):
                dropped.append(item)
                missing -= self._sizes[item.id]
            elif isinstance(item.call.args, StoredArguments):  # its notice needs only the outline
                outlined.append(replace(item, call=arguments.outlined(item.call)))
                missing -= self._sizes[item.id] - _size(outlined[-1])
        return outlined, dropped

    def _oldest_closed(self) -> Iterator[Item]:
        """The large ones first, or one large call could wipe out the whole history."""
        closed = (item for item in self.items.values() if not item.is_open)
        yield from sorted(closed, key=lambda item: (self._sizes[item.id] <= arguments.LARGE, _age(item)))

    def _match_argument_files(self, now: datetime) -> None:
        """A backup may name a file that has since gone, and a crash may leave one that no item names."""
        lost = [
            replace(
                transitions.cancel(item, now) if item.is_open else item, call=arguments.outlined(item.call)
            )
            for item in self.items.values()
            if isinstance(item.call.args, StoredArguments) and not item.call.args.size
        ]
        if lost:
            self.update(*lost)
        stored = (item.call.args for item in self.items.values())
        in_use = {each.path for each in stored if isinstance(each, StoredArguments)}
        arguments.remove_strays(self._store.arguments_folder, in_use)

    def _surplus(self, arriving: int, updated: Sequence[Item]) -> list[Item]:
        excess = len(self.items) + arriving - self._config.settings.max_queue
        if excess <= 0:
            return []
        newest = {item.id: item for item in updated}
        finished = (self._finished - newest.keys()) | {item.id for item in updated if _is_finished(item)}
        if not arriving:  # or a crowded inbox would lose each decision before anyone had read it
            excess = min(excess, len(finished) - _FRESH_DECISIONS)
        return heapq.nsmallest(excess, (newest.get(each) or self.items[each] for each in finished), key=_age)

    def _index(self, item: Item) -> None:
        if before := self.items.get(item.id):
            self._unindex(before)
        else:
            self._by_key.setdefault(item.key, {})[item.id] = None
        if not before or before.call.args is not item.call.args:
            size = _size(item)
            self._total_size += size - self._sizes.get(item.id, 0)
            self._sizes[item.id] = size
        self.items[item.id] = self.by_status[item.status][item.id] = item
        if item.is_open:
            self._open[_sort(item.call)] += 1
        if item.delivery is Delivery.WAITING:
            self.by_notice.setdefault(item.notice_id or item.id, {})[item.id] = item
            if item.send_at:
                self.gathering[item.id] = item
        if _is_finished(item):
            self._finished.add(item.id)

    def _unindex(self, item: Item) -> None:
        del self.by_status[item.status][item.id]
        if item.is_open:
            self._open[sort := _sort(item.call)] -= 1
            if not self._open[sort]:
                del self._open[sort]
        if item.delivery is Delivery.WAITING:
            notice_id = item.notice_id or item.id
            del self.by_notice[notice_id][item.id]
            if not self.by_notice[notice_id]:
                del self.by_notice[notice_id]
        self.gathering.pop(item.id, None)
        self._finished.discard(item.id)

    def _forget(self, item: Item) -> None:
        self._unindex(self.items.pop(item.id))
        self._total_size -= self._sizes.pop(item.id)
        del self._by_key[item.key][item.id]
        if not self._by_key[item.key]:
            del self._by_key[item.key]


def _sort(call: Call) -> tuple[str, ...]:
    """What a call shares with any retry of it. This is much quicker to tell than its identity."""
    is_large = arguments.is_stored(call) or is_large_call(call)
    return call.host, call.root_session_id, call.tool, "" if is_large else last_word(call)


def _size(item: Item) -> int:
    return arguments.size_of(item.call) + sum(len(step.text) for step in item.steps)


def _age(item: Item) -> tuple[bool, datetime | None, int]:
    """The order in which closed items go. One that its agent has not heard of goes last."""
    return item.delivery in (Delivery.FAILED, Delivery.WAITING), item.closed_at, item.id


def _is_finished(item: Item) -> bool:
    """A closed item stays until its agent has been told, unless the news is only of its expiry."""
    return not item.is_open and not (item.delivery is Delivery.WAITING and item.wakes)
