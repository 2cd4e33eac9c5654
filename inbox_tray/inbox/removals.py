"""A no must hold: no other call may take away what a request that waits, or was denied, is about."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from inbox_tray.analysis.removal import Removal
from inbox_tray.inbox.item import Item
from inbox_tray.inbox.ledger import ItemChanges, Ledger
from inbox_tray.sessions import SessionKey
from inbox_tray.status import Status

_A_NO_HOLDS = timedelta(days=1)


class Removals:
    """The requests that would remove something, by session."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._of_session: dict[SessionKey, dict[int, Item]] = {}
        self._same: dict[str, set[int]] = {}
        ledger.changed.connect(self._follow)
        self._follow(ItemChanges(updated=tuple(ledger.items.values())))

    def __contains__(self, session: SessionKey) -> bool:
        return session in self._of_session

    def worded_otherwise(self, same_as: str) -> list[Item]:
        """Newest first."""
        return [self._ledger.items[each] for each in sorted(self._same.get(same_as, ()), reverse=True)]

    def withholding(self, session: SessionKey, removal: Removal, at: datetime) -> Iterator[Item]:
        """Those that were waiting or denied at that time, and that `removal` takes something from."""
        for item in list(self._of_session.get(session, {}).values()):
            if item.removal and self._holds(item, at) and removal.takes_from(item.removal):
                yield item

    def _holds(self, item: Item, at: datetime) -> bool:
        if item.status is Status.PENDING:
            return True
        if item.is_moot:
            return bool(item.closed_at and item.closed_at >= at)
        later = (each for each in self._ledger.with_key(item.key) if each.id > item.id)
        return (
            item.status is Status.DENIED
            and bool(item.closed_at and at - item.closed_at < _A_NO_HOLDS)
            and not any(each.status is Status.USED for each in later)
        )

    def _follow(self, change: ItemChanges) -> None:
        for item in (*change.added, *change.updated):
            if item.removal:
                self._of_session.setdefault((item.call.host, item.session_id), {})[item.id] = item
            if item.removal and item.removal.same_as:
                self._same.setdefault(item.removal.same_as, set()).add(item.id)
        for item in change.removed:
            if own := self._of_session.get(session := (item.call.host, item.session_id)):
                own.pop(item.id, None)
                if not own:
                    del self._of_session[session]
            if item.removal and (same := self._same.get(item.removal.same_as)):
                same.discard(item.id)
                if not same:
                    del self._same[item.removal.same_as]
