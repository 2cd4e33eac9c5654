"""The requests of one tab and group that match the search, in an order that holds still."""

import posixpath
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto

from PySide6.QtCore import QAbstractListModel, Qt

from inbox_tray.agents.tools import texts
from inbox_tray.core import Home
from inbox_tray.effects import risky
from inbox_tray.inbox import Cause, Item, ItemChanges, Requests, Status
from inbox_tray.step import Step
from inbox_tray.support.language import tr
from inbox_tray.support.place import normalize
from inbox_tray.support.text import Text, one_line
from inbox_tray.ui.kit.list_view import ROOT, Index
from inbox_tray.ui.names import dotted, short_name, source_of
from inbox_tray.ui.window import words
from inbox_tray.ui.window.counts import Group, SourceKey, Tab, TabCounts, is_listed, source_key, tab_of

_WRITES_OUTSIDE = frozenset({"writes-outside"})


class Order(Enum):
    IDLE_FIRST = auto()
    GRAVEST_FIRST = auto()
    MILDEST_FIRST = auto()


@dataclass(frozen=True)
class Query:
    tab: Tab = Tab.WAITING
    group: Group = field(default_factory=Group)
    words: tuple[str, ...] = ()
    order: Order = Order.IDLE_FIRST
    bundled: bool = True


@dataclass(eq=False, slots=True)
class RequestRow:
    """One request, or a bundle of writes into `folder`."""

    ids: list[int]
    folder: str = ""


class RequestModel(QAbstractListModel):
    """`follow` changes what rows say. Only `settle` and `load` move them."""

    def __init__(self, requests: Requests, home: Home, counts: TabCounts) -> None:
        super().__init__()
        self._requests, self._counts = requests, counts
        self._home = normalize(str(home.paths.user_home))
        self.query = Query()
        self.rows: list[RequestRow] = []
        self.items: dict[int, Item] = {}
        self._leaving: set[int] = set()
        self._coming: dict[int, Item] = {}
        self._bundles: dict[SourceKey, list[RequestRow]] = {}

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        item, headline, summary = self.tell(index.row())
        notes = (
            words.fate(self._requests, item).label,
            *(mark for mark, _ in words.marks(self._requests, item)),
        )
        return dotted(summary, tr(headline), short_name(source_of(item)), *map(tr, notes))

    def members(self, row: int) -> list[Item]:
        return [self.items[each] for each in self.rows[row].ids]

    def tell(self, row: int) -> tuple[Item, Text, str]:
        """The request that stands for the row, what the row does, and its call."""
        first, *others = members = self.members(row)
        if not others:
            return first, words.headline(self._requests, first), words.gist(first)
        gravest = max(members, key=lambda item: words.level(self._requests, item))
        return gravest, bundle_headline(len(members), self.rows[row].folder), self.rows[row].folder

    def load(self, query: Query) -> None:
        self.beginResetModel()
        self.query = query
        for each in (self._leaving, self._coming, self._bundles):
            each.clear()
        self.items = {item.id: item for item in self._requests.values() if self._matches(item)}
        self.rows = self._new_rows(self.items.values(), closed=())
        self.endResetModel()

    def follow(self, change: ItemChanges, selected: Container[int]) -> None:
        touched = False
        for item in (*change.added, *change.updated, *change.removed):
            belongs = item.id in self._requests and self._matches(item)
            if item.id in self.items:
                self.items[item.id], touched = item, True
                (self._leaving.discard if belongs else self._leaving.add)(item.id)
            elif belongs:
                self._coming[item.id] = item
            else:
                self._coming.pop(item.id, None)
        if touched:
            self._repaint()
        if self.query.tab is not Tab.HISTORY:
            self._admit(len(self.rows), selected)

    def settle(self, keep: Container[int]) -> int:
        """Drop the rows that no longer belong, and put the newest history on top. Returns how many came."""
        if leaving := {each for each in self._leaving if each not in keep}:
            self._leaving -= leaving
            self._remove(leaving)
        return self._admit(0, keep)

    def _remove(self, ids: set[int]) -> None:
        rows = [at for at, row in enumerate(self.rows) if ids.issuperset(row.ids)]
        while rows:
            first = last = rows.pop()
            while rows and rows[-1] == first - 1:
                first = rows.pop()
            self.beginRemoveRows(ROOT, first, last)
            del self.rows[first : last + 1]
            self.endRemoveRows()
        for own in self._bundles.values():
            for row in own:
                row.ids = [each for each in row.ids if each not in ids]
            own[:] = [row for row in own if row.ids]
        for each in ids:
            del self.items[each]

    def _admit(self, at: int, selected: Container[int]) -> int:
        coming, self._coming = self._coming, {}
        self.items |= coming
        if rows := self._new_rows(coming.values(), selected):
            self.beginInsertRows(ROOT, at, at + len(rows) - 1)
            self.rows[at:at] = rows
            self.endInsertRows()
        if len(rows) < len(coming):
            self._repaint()
        return len(rows)

    def _new_rows(self, items: Iterable[Item], closed: Container[int]) -> list[RequestRow]:
        """A bundle with a `closed` request takes no more: its decision must cover only what was seen."""
        rows = []
        for item in sorted(items, key=self._order):
            folder = folder_written(item, self._home) if self.query.bundled else ""
            own = self._bundles.setdefault(source_key(item), []) if folder else []
            for row in own:
                is_open = row.ids[0] not in closed and row.ids[0] not in self._leaving
                if is_open and (is_within(row.folder, folder) or is_within(folder, row.folder)):
                    row.ids.append(item.id)
                    row.folder = min(row.folder, folder, key=len)
                    break
            else:
                rows.append(RequestRow([item.id], folder))
                own.append(rows[-1])
        return rows

    def _repaint(self) -> None:
        self.dataChanged.emit(self.index(0), self.index(len(self.rows) - 1))

    def _order(self, item: Item) -> tuple[float, ...]:
        if self.query.tab is Tab.HISTORY:
            return not words.is_stuck(item), -words.last_moved(item).timestamp(), -item.id
        usual = self._counts.urgency(item), item.id
        if self.query.order is Order.IDLE_FIRST:
            return usual
        level = words.level(self._requests, item)
        return -level if self.query.order is Order.GRAVEST_FIRST else level, *usual

    def _matches(self, item: Item) -> bool:
        query = self.query
        if tab_of(item) is not query.tab or not (
            is_listed(item) and self._counts.holds(query.group, source_key(item))
        ):
            return False
        if not query.words:
            return True
        call, agent = item.call, self._requests.agent_label(item)
        about = (f"#{item.id}", call.tool, call.project, item.session_title, agent, item.note, item.target)
        text = " ".join((*about, *(aim.thing for aim in item.aims), *texts(dict(call.args)))).casefold()
        return all(word in text for word in query.words)


def folder_written(item: Item, home: str) -> str:
    """Empty unless all that the call is asked about is writing into one folder. The home folder is none."""
    if (
        item.status is not Status.PENDING
        or item.cause is not Cause.RULE
        or item.denied_before
        or item.goes_round
    ):
        return ""
    caught = [step for step in item.steps if not step.effects or step.effects & risky()]
    if not (caught and all(map(_only_writes, caught))):
        return ""
    folders = {posixpath.dirname(path) for step in caught for path in step.writes}
    folder = folders.pop() if len(folders) == 1 else ""
    return "" if f"{home}/".startswith(f"{folder.rstrip('/')}/") else folder


def is_within(folder: str, other: str) -> bool:
    return f"{other}/".startswith(f"{folder}/")


def bundle_headline(count: int, folder: str) -> Text:
    name = one_line(posixpath.basename(folder), 60)
    return Text("{count} writes into {folder}, outside the project", count=count, folder=name)


def _only_writes(step: Step) -> bool:
    is_known = all(target.known for target in step.targets) and not step.remote
    return step.effects & risky() == _WRITES_OUTSIDE and is_known and not step.deletes
