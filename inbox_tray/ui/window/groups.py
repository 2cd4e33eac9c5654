"""The sidebar: everything, then each project with its sessions. The inbox and the activity share it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QAbstractListModel, QRect, Qt, Signal
from PySide6.QtGui import QFontMetrics, QPainter, QPalette
from PySide6.QtWidgets import QAbstractItemView

from inbox_tray.core import Home
from inbox_tray.history.activity import Source
from inbox_tray.inbox import SessionState
from inbox_tray.sessions import Sessions, words
from inbox_tray.support.language import tr
from inbox_tray.support.text import Text, one_line
from inbox_tray.ui import names
from inbox_tray.ui.kit.list_view import ROOT, Index, ListView, capped
from inbox_tray.ui.kit.painting import pill, take_right, write
from inbox_tray.ui.kit.text import name_for_readers, plain_tooltip
from inbox_tray.ui.kit.theme import BADGE, GAP, ON_BADGE, Tone, colour, font, paint_icon
from inbox_tray.ui.names import dotted
from inbox_tray.ui.window.counts import Group, Tab, TabCounts

_ICON = 16
_NOTHING_WAITS = 9
_MOST_RECORDED = 200


class GroupRow(NamedTuple):
    group: Group
    waiting: int
    state: SessionState = SessionState.UNKNOWN
    source: Source | None = None
    """For a project, its first session."""

    @property
    def folder(self) -> str:
        return self.source.project_dir if self.source else ""


class GroupModel(QAbstractListModel):
    def __init__(self, sessions: Sessions, home: Home, counts: TabCounts) -> None:
        super().__init__()
        self._sessions, self._home, self._counts = sessions, home, counts
        self.rows = [GroupRow(Group(), 0)]
        self.tab = Tab.WAITING
        self.recorded: Sequence[Source] = ()
        """Sessions to list whether they have requests or not."""
        self.places: dict[Group, int] = {}
        """Sessions with nothing else to do come first, but a row keeps its place until this is cleared."""

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        row = self.rows[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            count = tr("{count} waiting", count=row.waiting) if row.waiting else ""
            return dotted(self.name(row), self.detail(row), count)
        if role == Qt.ItemDataRole.ToolTipRole and row.source:
            lines = (self.name(row), self.detail(row), one_line(row.folder, 400))
            return plain_tooltip("\n".join(filter(None, lines)))
        return None

    def name(self, row: GroupRow) -> str:
        if row.source is None:
            return tr("All projects")
        if row.group.source:
            return names.session_name(row.source)
        return names.project_name(row.source) or tr("No project")

    def detail(self, row: GroupRow) -> str:
        if not (row.group.source and row.source):
            return ""
        state = words.state_of(self._sessions.get(row.source.host, row.source.session_id))
        is_known = row.state is not SessionState.UNKNOWN
        return dotted(names.agent_name(self._home, row.source), tr(state) if is_known else "")

    def refresh(self, picked: Group, *, keep_places: bool) -> None:
        rows = self._listed(picked)
        if keep_places:
            fresh = {row.group: row for row in rows}
            rows = [fresh.get(row.group) or row._replace(waiting=0) for row in self.rows]
        if [row.group for row in rows] == [row.group for row in self.rows]:
            before, self.rows = self.rows, rows
            for at, row in enumerate(rows):
                if row != before[at]:
                    self.dataChanged.emit(self.index(at), self.index(at))
        else:
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()

    def _listed(self, picked: Group) -> list[GroupRow]:
        sessions: dict[Group, GroupRow] = {}
        for _, row in sorted(self._session_rows(picked), key=lambda each: each[0]):
            sessions.setdefault(row.group, row)
            for group in (Group(row.folder), row.group):
                self.places.setdefault(group, len(self.places))
        projects: dict[Group, list[GroupRow]] = {}
        for row in sorted(sessions.values(), key=lambda row: self.places[row.group]):
            projects.setdefault(Group(row.folder), []).append(row)
        rows = [GroupRow(Group(), self._counts.counts[Tab.WAITING])]
        for project in sorted(projects, key=self.places.__getitem__):
            own = projects[project]
            is_busy = any(row.state is SessionState.BUSY for row in own)
            state = SessionState.BUSY if is_busy else SessionState.UNKNOWN
            rows += [GroupRow(project, sum(row.waiting for row in own), state, own[0].source), *own]
        return rows

    def _session_rows(self, picked: Group) -> Iterator[tuple[int, GroupRow]]:
        """Each with its urgency. What is picked stays, even with nothing to show."""
        for key, tally in self._counts.sources.items():
            if (waiting := tally.counts[Tab.WAITING]) or tally.counts[self.tab]:
                urgency = self._counts.urgency(tally.sample) if waiting else _NOTHING_WAITS
                yield urgency, self._session(Group(source=key), waiting, names.source_of(tally.sample))
        for source in self.recorded[:_MOST_RECORDED]:
            yield _NOTHING_WAITS, self._session(Group(source=source[:2]), 0, source)
        for row in self.rows:
            if row.source and row.group.source and picked in (row.group, Group(row.folder)):
                yield _NOTHING_WAITS, self._session(row.group, 0, row.source)

    def _session(self, group: Group, waiting: int, source: Source) -> GroupRow:
        return GroupRow(group, waiting, self._sessions.get(source.host, source.session_id).state, source)


class GroupList(ListView):
    picked = Signal()

    def __init__(self, sessions: Sessions, home: Home, counts: TabCounts) -> None:
        super().__init__(self._describe, QFontMetrics(font()).height() * 2 + GAP)
        self.group = Group()
        self.groups = GroupModel(sessions, home, counts)
        self.setModel(self.groups)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.viewport().setBackgroundRole(QPalette.ColorRole.Window)
        self.selectionModel().currentChanged.connect(self._on_current)
        self.pointer_left.connect(self.refresh)
        name_for_readers(self, Text("Projects and sessions"))

    @property
    def row(self) -> GroupRow:
        return self.groups.rows[self._place()]

    @property
    def caption(self) -> str:
        """Of what is picked. It is empty for everything."""
        return dotted(self.groups.name(self.row), self.groups.detail(self.row)) if self.row.source else ""

    @property
    def session(self) -> Source | None:
        """The one that is picked."""
        source = self.row.source
        return source if self.group.source and source and source.session_id else None

    def refresh(self) -> None:
        scrolled = self.verticalScrollBar().value()
        self.groups.refresh(self.group, keep_places=self.is_pointed_at)
        if not self.selectionModel().hasSelection():
            self.selectRow(self._place())
            self.verticalScrollBar().setValue(scrolled)

    def pick(self, source: Source) -> None:
        self.groups.recorded = [*self.groups.recorded[: _MOST_RECORDED - 1], source]
        self.groups.refresh(self.group, keep_places=False)
        self.selectRow([row.group.source for row in self.groups.rows].index(source[:2]))

    def _place(self) -> int:
        return next((at for at, row in enumerate(self.groups.rows) if row.group == self.group), 0)

    def _on_current(self, index: Index) -> None:
        if index.isValid() and (group := self.groups.rows[index.row()].group) != self.group:
            self.group = group
            self.picked.emit()

    def _describe(self, at: int) -> "_GroupRowText":
        row = self.groups.rows[at]
        icon = "" if row.group.source else "folder" if row.source else "inbox"
        is_busy = row.state is SessionState.BUSY
        return _GroupRowText(
            icon, self.groups.name(row), self.groups.detail(row), capped(row.waiting), is_busy
        )


class _GroupRowText(NamedTuple):
    icon: str
    name: str
    detail: str
    waiting: str
    busy: bool

    def paint(self, painter: QPainter, area: QRect) -> None:
        if self.waiting != "0":
            pill(painter, area, self.waiting, font(0.85, bold=True), ON_BADGE, BADGE)
        if self.busy:
            paint_icon(painter, "busy", take_right(area, _ICON - 2, _ICON - 2), colour(Tone.ACCENT))
        if self.icon:
            box = QRect(area.left(), area.center().y() - _ICON // 2 + 1, _ICON, _ICON)
            paint_icon(painter, self.icon, box, colour(Tone.ACCENT))
        area.setLeft(area.left() + _ICON + GAP)
        if self.detail:
            half = area.height() // 2
            write(painter, area.adjusted(0, half - 1, 0, -4), self.detail, font(0.85), Tone.MUTED)
            area.adjust(0, 3, 0, 1 - half)
        write(painter, area, self.name, font(bold=bool(self.icon)))
