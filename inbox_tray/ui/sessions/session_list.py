"""The list of sessions, under their headings."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import QAbstractListModel, QRect, Qt, Signal
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView

from inbox_tray.core import Home
from inbox_tray.sessions import SessionKey, words
from inbox_tray.support.language import tr
from inbox_tray.support.text import Text
from inbox_tray.support.times import Clock, age
from inbox_tray.ui.kit.list_view import ROOT, Index, ListView, capped
from inbox_tray.ui.kit.painting import pill, take_right, write
from inbox_tray.ui.kit.text import name_for_readers
from inbox_tray.ui.kit.theme import BADGE, GAP, MARGIN, ON_BADGE, TIGHT, Tone, colour, font, paint_icon
from inbox_tray.ui.names import agent_name, dotted
from inbox_tray.ui.sessions.overview import SessionOverview, SessionRow, in_order

_ICON = 18


class SessionModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[SessionRow] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_heading = index.isValid() and isinstance(self.rows[index.row()], Text)
        return Qt.ItemFlag.NoItemFlags if is_heading else super().flags(index)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        if isinstance(row := self.rows[index.row()], Text):
            return tr(row)
        waiting = tr("{count} waiting", count=row.waiting) if row.waiting else ""
        return dotted(row.task, tr(words.state_of(row.session)), waiting, row.place)


class SessionList(ListView):
    changed = Signal()

    def __init__(self, home: Home, clock: Clock) -> None:
        self._line = QFontMetrics(font()).height() + TIGHT
        super().__init__(self._describe, self._line * 3 + GAP)
        self._home, self._clock = home, clock
        self.sessions = SessionModel()
        self.when_empty: Text | None = None
        self.setModel(self.sessions)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.selectionModel().selectionChanged.connect(lambda: self.changed.emit())
        name_for_readers(self, Text("List of sessions"))

    @property
    def current(self) -> SessionOverview | None:
        rows = (self.sessions.rows[index.row()] for index in self.selectionModel().selectedRows())
        return next((row for row in rows if isinstance(row, SessionOverview)), None)

    def show_sessions(
        self, found: Mapping[SessionKey, SessionOverview], *, afresh: bool, may_wait: bool
    ) -> None:
        """Unless it starts `afresh`, the selection stays. With `may_wait`, so do rows under the pointer."""
        model, chosen = self.sessions, None if afresh else self.current
        if chosen and may_wait and self.is_pointed_at:
            rows = [row if isinstance(row, Text) else found.get(row.session.key, row) for row in model.rows]
        else:
            rows = list(in_order(found.values()))
        if not afresh and _names(rows) == _names(model.rows):
            model.rows = rows
            if rows:
                model.dataChanged.emit(model.index(0), model.index(len(rows) - 1))
        else:
            self._rearrange(rows, chosen)
        self.changed.emit()

    def step(self, by: int) -> None:
        action = self.CursorAction.MoveDown if by > 0 else self.CursorAction.MoveUp
        self.setCurrentIndex(self.moveCursor(action, Qt.KeyboardModifier.NoModifier))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.when_empty and not self.sessions.rows:
            self.say_when_empty(tr(self.when_empty))

    def _rearrange(self, rows: list[SessionRow], chosen: SessionOverview | None) -> None:
        bar = self.verticalScrollBar()
        scrolled, top = bar.value(), self.rowViewportPosition(self.currentIndex().row())
        self.sessions.beginResetModel()
        self.sessions.rows = rows
        self.sessions.endResetModel()
        for at, row in enumerate(rows):
            self.setRowHeight(at, self._line + GAP + TIGHT if isinstance(row, Text) else self._line * 3 + GAP)
        names = _names(rows)
        stays = chosen is not None and chosen.session.key in names
        at = names.index(chosen.session.key) if chosen and stays else 1
        self.selectRow(at)
        self.updateGeometries()
        bar.setValue(self.verticalHeader().sectionPosition(at) - top if stays and scrolled else 0)

    def _describe(self, at: int) -> "_SessionRowText | _HeadingText":
        if isinstance(row := self.sessions.rows[at], Text):
            return _HeadingText(tr(row))
        active_at = row.session.active_at
        return _SessionRowText(
            *row.look,
            task=row.task,
            state=tr(words.state_of(row.session)),
            about=dotted(row.place, agent_name(self._home, row.source)),
            when=tr(age(active_at, self._clock())) if active_at else "",
            waiting=row.waiting,
            needs_person=row.needs_person,
        )


def _names(rows: list[SessionRow]) -> list[SessionKey | str]:
    return [tr(row) if isinstance(row, Text) else row.session.key for row in rows]


class _HeadingText(NamedTuple):
    name: str

    def paint(self, painter: QPainter, area: QRect) -> None:
        write(painter, area.adjusted(0, GAP, 0, 0), self.name, font(0.9, bold=True), Tone.MUTED)


class _SessionRowText(NamedTuple):
    icon: str
    tone: Tone
    task: str
    state: str
    about: str
    when: str
    waiting: int
    needs_person: bool

    def paint(self, painter: QPainter, area: QRect) -> None:
        small, height = font(0.85), (area.height() - MARGIN) // 3
        left, top = area.left() + _ICON + GAP, area.top() + MARGIN // 2
        first, second, third = (QRect(left, top + n * height, area.right() - left, height) for n in range(3))
        box = QRect(area.left(), top + (height - _ICON) // 2, _ICON, _ICON)
        paint_icon(painter, self.icon, box, colour(self.tone))
        if self.waiting:
            pill(painter, first, capped(self.waiting), font(0.85, bold=True), ON_BADGE, BADGE)
        write(painter, first, self.task, font(bold=self.needs_person))
        write(painter, second, self.state, font(0.95), self.tone)
        when = take_right(third, QFontMetrics(small).horizontalAdvance(self.when) + 2, height)
        write(painter, when, self.when, small, Tone.MUTED)
        write(painter, third, self.about, small, Tone.MUTED)
