"""Callers who stay on the line until an item is decided."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from inbox_tray.inbox.item import Item
from inbox_tray.inbox.ledger import ItemChanges, Ledger
from inbox_tray.status import UNDECIDED


class Waiting:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._callers: defaultdict[int, list[asyncio.Future[Item] | None]] = defaultdict(list)
        self._closed = False
        ledger.changed.connect(self._tell)

    def __contains__(self, item_id: object) -> bool:
        return item_id in self._callers

    async def outcome(self, item_id: int) -> Item:
        """The item once it is decided and not held, or as it stands when the app stops."""
        item = self._ledger.get(item_id)
        if item.status not in UNDECIDED or self._closed:
            return item
        caller: asyncio.Future[Item] = asyncio.get_running_loop().create_future()
        with self.caller_waiting(item_id, caller):
            return await caller

    @contextmanager
    def caller_waiting(self, item_id: int, caller: asyncio.Future[Item] | None = None) -> Iterator[None]:
        self._callers[item_id].append(caller)
        try:
            yield
        finally:
            self._callers[item_id].remove(caller)
            if not self._callers[item_id]:
                del self._callers[item_id]

    def close(self) -> None:
        self._closed = True
        for item_id in self._callers:
            if item := self._ledger.items.get(item_id):
                self._answer(item)

    def _tell(self, change: ItemChanges) -> None:
        for item in change.updated:
            if item.status not in UNDECIDED:
                self._answer(item)

    def _answer(self, item: Item) -> None:
        for caller in self._callers.get(item.id, ()):
            if caller and not caller.done():
                caller.set_result(item)
