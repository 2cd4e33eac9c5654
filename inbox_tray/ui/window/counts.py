"""Which tab, session and project each request belongs to. The counts are kept up one item at a time."""

from collections import Counter
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from inbox_tray.inbox import Cause, Item, ItemChanges, Requests, SessionState, Status, type_of
from inbox_tray.sessions import Sessions
from inbox_tray.ui.window.words import is_stuck


class Tab(IntEnum):
    WAITING = 0
    HELD = 1
    HISTORY = 2


_TABS = {Status.PENDING: Tab.WAITING, Status.HELD: Tab.HELD}
_URGENCY = {
    SessionState.IDLE: 0,
    SessionState.ENDED: 0,
    SessionState.UNKNOWN: 1,
    SessionState.BUSY: 2,
    SessionState.WAITING: 0,
    SessionState.STOPPED: 0,
}

SourceKey = tuple[str, str]


def tab_of(item: Item) -> Tab:
    return _TABS.get(item.status, Tab.HISTORY)


def is_listed(item: Item) -> bool:
    """News for an agent was never a request. It shows only while it needs help to get there."""
    return not type_of(item).is_news or is_stuck(item)


def folder_of(item: Item) -> str:
    return item.call.project_dir or item.call.cwd


def source_key(item: Item) -> SourceKey:
    return (item.call.host, item.session_id) if item.session_id else ("", folder_of(item))


class Group(NamedTuple):
    """A project or a session. With neither, it is everything."""

    folder: str | None = None
    source: SourceKey | None = None


@dataclass(slots=True)
class TabTally:
    """A root session, or the scripts of one folder."""

    sample: Item
    """The item that names it: its latest with a folder."""
    counts: Counter[Tab] = field(default_factory=Counter)


class TabCounts:
    def __init__(self, requests: Requests, sessions: Sessions) -> None:
        self._requests, self._sessions = requests, sessions
        self._tab_bar: dict[int, Tab] = {}
        self.sources: dict[SourceKey, TabTally] = {}
        self.counts = Counter[Tab]()
        self.stuck: set[int] = set()

    def recount(self) -> None:
        for each in (self._tab_bar, self.sources, self.counts, self.stuck):
            each.clear()
        for item in self._requests.values():
            self._add(item)

    def follow(self, change: ItemChanges) -> None:
        for item in (*change.added, *change.updated):
            self._drop(item)
            self._add(item)
        for item in change.removed:
            self._drop(item)

    def holds(self, group: Group, key: SourceKey) -> bool:
        if group.source:
            return key == group.source
        return group.folder is None or group.folder == folder_of(self.sources[key].sample)

    def count(self, group: Group, tab: Tab) -> int:
        if group == Group():
            return self.counts[tab]
        return sum(source.counts[tab] for key, source in self.sources.items() if self.holds(group, key))

    def urgency(self, item: Item) -> int:
        """Lowest where the session has nothing else to do. A stall is lower: decisions wait for it."""
        if item.cause is Cause.STALLED:
            return -1
        state = self._sessions.get(item.call.host, item.session_id).state
        return 0 if self._requests.is_awaited(item) else _URGENCY[state]

    def _add(self, item: Item) -> None:
        if not is_listed(item):
            return
        key = source_key(item)
        source = self.sources.get(key) or self.sources.setdefault(key, TabTally(item))
        if item.id >= source.sample.id and (folder_of(item) or not folder_of(source.sample)):
            source.sample = item
        self._tab_bar[item.id] = tab = tab_of(item)
        source.counts[tab] += 1
        self.counts[tab] += 1
        if item.delivery and is_stuck(item):
            self.stuck.add(item.id)

    def _drop(self, item: Item) -> None:
        if (tab := self._tab_bar.pop(item.id, None)) is not None:
            self.sources[source_key(item)].counts[tab] -= 1
            self.counts[tab] -= 1
            self.stuck.discard(item.id)
