"""The list of entries, newest first."""

from typing import NamedTuple

from PySide6.QtCore import QAbstractListModel, QRect, Qt, Signal
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView

from inbox_tray.history.activity import Entry, UndoState
from inbox_tray.inbox import Requests
from inbox_tray.support.language import tr
from inbox_tray.support.text import Text, one_line
from inbox_tray.support.times import clock_time
from inbox_tray.ui.activity.words import amount, state
from inbox_tray.ui.kit.list_view import ROOT, Index, ListView
from inbox_tray.ui.kit.painting import pill, take_right, write
from inbox_tray.ui.kit.text import in_each_language
from inbox_tray.ui.kit.theme import GAP, MARGIN, TIGHT, Tone, colour, font, paint_icon, wash
from inbox_tray.ui.names import dotted, short_name

_ICON = 16


class EntryModel(QAbstractListModel):
    def __init__(self, requests: Requests) -> None:
        super().__init__()
        self._requests = requests
        self.entries: list[Entry] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        entry = self.entries[index.row()]
        return dotted(
            tr(entry.title),
            tr(state(entry, self._requests).label),
            _undo(entry),
            _amount(entry),
            short_name(entry.source),
        )

    def replace(self, entries: list[Entry]) -> None:
        self.beginResetModel()
        self.entries = entries
        self.endResetModel()


class EntryList(ListView):
    changed = Signal()
    end_reached = Signal()

    def __init__(self, requests: Requests) -> None:
        super().__init__(self._describe, (QFontMetrics(font()).height() + TIGHT) * 2 + GAP + TIGHT)
        self._requests = requests
        self.entries = EntryModel(requests)
        self.when_empty: Text | None = None
        self.setModel(self.entries)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.selectionModel().selectionChanged.connect(lambda: self.changed.emit())
        self.verticalScrollBar().valueChanged.connect(self._on_scroll)
        in_each_language(self, lambda: self.setAccessibleName(tr("List of calls")))

    @property
    def current(self) -> Entry | None:
        rows = self.selectionModel().selectedRows()
        return self.entries.entries[rows[0].row()] if rows else None

    def show_entries(self, entries: list[Entry], *, afresh: bool) -> None:
        """Unless it starts `afresh`, the selection stays, and so do the rows in sight of a scrolled list."""
        old, chosen, bar = self.entries.entries, self.current, self.verticalScrollBar()
        if entries == old and not afresh:
            return
        places = {entry.id: at for at, entry in enumerate(entries)}
        scrolled = 0 if afresh else bar.value()
        if scrolled and old:
            scrolled += places.get(old[0].id, 0) * self.rowHeight(0)
        self.entries.replace(entries)
        if entries:
            self.selectRow(places.get(chosen.id, 0) if chosen and not afresh else 0)
        self.updateGeometries()
        bar.setValue(scrolled)
        self.changed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.when_empty and not self.entries.entries:
            self.say_when_empty(tr(self.when_empty))

    def _on_scroll(self, value: int) -> None:
        if value > self.verticalScrollBar().maximum() - self.viewport().height():
            self.end_reached.emit()

    def _describe(self, at: int) -> "_EntryRowText":
        entry = self.entries.entries[at]
        label, icon, tone = state(entry, self._requests)
        return _EntryRowText(
            icon=icon,
            tone=tone,
            call=one_line(tr(entry.title), 300),
            state=tr(label),
            about=dotted(_amount(entry), short_name(entry.source)),
            when=tr(clock_time(entry.at, self._requests.now())),
            undo=_undo(entry),
            undo_tone=Tone.ACCENT if entry.undo is UndoState.AVAILABLE else Tone.MUTED,
        )


def _amount(entry: Entry) -> str:
    return tr(text) if (text := amount(entry)) else ""


def _undo(entry: Entry) -> str:
    if entry.undo is UndoState.AVAILABLE and entry.no_checkpoint:
        return tr("Partial Undo")
    return tr(entry.undo.label) if entry.undo else ""


class _EntryRowText(NamedTuple):
    icon: str
    tone: Tone
    call: str
    state: str
    about: str
    when: str
    undo: str
    undo_tone: Tone

    def paint(self, painter: QPainter, area: QRect) -> None:
        small, height = font(0.85), (area.height() - GAP - TIGHT) // 2
        metrics, left, top = QFontMetrics(small), area.left() + _ICON + GAP, area.top() + GAP - 2
        first, second = (QRect(left, top + n * height, area.right() - left, height) for n in range(2))
        paint_icon(
            painter,
            self.icon,
            QRect(area.left(), top + (height - _ICON) // 2, _ICON, _ICON),
            colour(self.tone),
        )
        if self.undo and first.width() > 2 * metrics.horizontalAdvance(self.undo) + MARGIN:
            pill(painter, first, self.undo, small, colour(self.undo_tone), wash(self.undo_tone))
        write(painter, first, self.call, font(0.95, mono=True))
        write(
            painter,
            take_right(second, metrics.horizontalAdvance(self.when) + 2, height),
            self.when,
            small,
            Tone.MUTED,
        )
        write(painter, second, self.state, small, self.tone)
        second.setLeft(second.left() + metrics.horizontalAdvance(self.state))
        write(painter, second, f" · {self.about}", small, Tone.MUTED)
