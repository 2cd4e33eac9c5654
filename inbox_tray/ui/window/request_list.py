"""The list of requests: how a row looks, what is selected, and which rows have been on the screen."""

from collections.abc import Collection
from typing import NamedTuple

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView

from inbox_tray.call import Kind
from inbox_tray.core import Home
from inbox_tray.inbox import Item, ItemChanges, Requests, Status
from inbox_tray.support.language import tr
from inbox_tray.support.text import Text, counted, one_line
from inbox_tray.support.times import age
from inbox_tray.ui.kit.list_view import ListView
from inbox_tray.ui.kit.painting import pill, take_right, write
from inbox_tray.ui.kit.text import name_for_readers
from inbox_tray.ui.kit.theme import GAP, MARGIN, TIGHT, Tone, colour, font, paint_icon, wash
from inbox_tray.ui.names import short_name, source_of
from inbox_tray.ui.window import words
from inbox_tray.ui.window.counts import Tab, TabCounts
from inbox_tray.ui.window.request_model import Query, RequestModel

_ICON = 18
_SELECT = QItemSelectionModel.SelectionFlag
_EMPTY = {
    Tab.WAITING: Text("Nothing is waiting"),
    Tab.HELD: Text("Nothing is held. At peak, approvals wait here for the cheaper hours."),
    Tab.HISTORY: Text("Nothing has been decided yet."),
}


class RequestList(ListView):
    changed = Signal()
    """The rows, the selection, or how much of it has been on the screen."""

    def __init__(self, requests: Requests, home: Home, counts: TabCounts) -> None:
        super().__init__(self._describe, (QFontMetrics(font()).height() + TIGHT) * 3 + MARGIN)
        self._requests, self._counts = requests, counts
        self._moving = False
        self._chosen: dict[Tab, set[int]] = {}
        self.seen: set[int] = set()
        self.requests = RequestModel(requests, home, counts)
        self.setModel(self.requests)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.selectionModel().selectionChanged.connect(self._on_selection)
        self.pointer_left.connect(self._settle)
        # Rows cannot be moved from inside Qt's own selecting or painting.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._settle)
        name_for_readers(self, Text("List of requests"))

    def selected(self) -> list[Item]:
        return [item for row in self._selected_rows() for item in self.requests.members(row)]

    def selected_bundle(self) -> str:
        """Its folder, if one bundle is all that is selected."""
        rows = [self.requests.rows[at] for at in self._selected_rows()]
        return rows[0].folder if len(rows) == 1 and len(rows[0].ids) > 1 else ""

    def load(self, query: Query) -> None:
        """Each tab's selection stays where it can, and is otherwise the first row."""
        self._chosen[self.requests.query.tab] = self._selected_ids()
        self.requests.load(query)
        self.seen &= self._requests.keys()
        kept = self._chosen.get(query.tab, set()) & self.requests.items.keys()
        self.select(kept or [each for row in self.requests.rows[:1] for each in row.ids])

    def select(self, ids: Collection[int]) -> None:
        wanted, selection = set(ids), QItemSelection()
        rows = [at for at, row in enumerate(self.requests.rows) if not wanted.isdisjoint(row.ids)]
        for row in rows:
            selection.select(self.requests.index(row), self.requests.index(row))
        self._moving = True
        if rows:
            self.selectionModel().setCurrentIndex(self.requests.index(rows[0]), _SELECT.NoUpdate)
        self.selectionModel().select(selection, _SELECT.ClearAndSelect)
        self._moving = False
        self.changed.emit()

    def step(self, rows: int) -> None:
        row = self.currentIndex().row() + rows if self.selectionModel().hasSelection() else 0
        if 0 <= row < len(self.requests.rows):
            self.select(self.requests.rows[row].ids)

    def follow(self, change: ItemChanges) -> None:
        self.requests.follow(change, self._selected_ids())
        self._settle()

    def move_on(self) -> None:
        """After the person's own decision: its rows go, and the next one is selected."""
        chosen, first = self._selected_ids(), min(self._selected_rows(), default=0)
        rows = self.requests.rows
        nearest = [each for row in (*rows[first:], *reversed(rows[:first])) for each in row.ids]
        self._rearrange(keep=())
        left = self.requests.items.keys()
        self.select(chosen & left or [each for each in nearest if each in left][:1])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Qt would move on from a row that is current and was never selected.
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and not self.selectionModel().hasSelection():
            self.step(0)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.requests.rows:
            self.say_when_empty(tr(self._why_empty()))

    def _why_empty(self) -> Text:
        query = self.requests.query
        if query.words:
            return Text("No request matches the search.")
        if query.tab is Tab.WAITING and (elsewhere := self._counts.counts[Tab.WAITING]):
            return counted(
                elsewhere,
                "None here. 1 request waits under All projects.",
                "None here. {count} requests wait under All projects.",
            )
        return _EMPTY[query.tab]

    def _selected_rows(self) -> list[int]:
        selection = self.selectionModel().selection()
        spans = (selection.at(at) for at in range(selection.count()))
        return sorted({row for span in spans for row in range(span.top(), span.bottom() + 1)})

    def _selected_ids(self) -> set[int]:
        return {each for row in self._selected_rows() for each in self.requests.rows[row].ids}

    def _on_selection(self) -> None:
        if not self._moving:
            self.changed.emit()
            self._soon.start()

    def _settle(self) -> None:
        """A selected row stays even when it was decided elsewhere, so that no other takes its place."""
        if not (self.is_pointed_at and self.requests.rows):
            self._rearrange(keep=self._selected_ids())
        self.changed.emit()

    def _rearrange(self, keep: Collection[int]) -> None:
        self._moving = True
        came = self.requests.settle(keep)
        self._moving = False
        if came and (scrolled := self.verticalScrollBar().value()):
            self.updateGeometries()
            self.verticalScrollBar().setValue(scrolled + came * self.rowHeight(0))

    def _describe(self, row: int) -> "_RequestRowText":
        """Asked only as the row is painted."""
        ids = self.requests.rows[row].ids
        item, headline, summary = self.requests.tell(row)
        call_line = self.visualRect(self.requests.index(row)).center()
        if not self.seen.issuperset(ids) and self.viewport().rect().adjusted(0, GAP, 0, -GAP).contains(
            call_line
        ):
            self.seen.update(ids)
            self._soon.start()
        fate = words.fate(self._requests, item)
        return _RequestRowText(
            icon=fate.icon,
            tone=fate.tone,
            headline=one_line(tr(headline), 200),
            summary=one_line(summary, 300),
            fate=one_line(tr(fate.label), 200),
            about=short_name(source_of(item)),
            target=one_line(item.target, 28),
            target_tone=Tone.DANGER if item.aims_at_production else Tone.MUTED,
            when=tr(age(words.last_moved(item), self._requests.now())),
            marks=[(tr(mark), tone) for mark, tone in words.marks(self._requests, item)],
            is_waiting=item.status is Status.PENDING,
            is_code=item.kind is Kind.TOOL and bool(item.call.tool),
        )


class _RequestRowText(NamedTuple):
    icon: str
    tone: Tone
    headline: str
    summary: str
    fate: str
    about: str
    target: str
    target_tone: Tone
    when: str
    marks: list[tuple[str, Tone]]
    is_waiting: bool
    is_code: bool

    def paint(self, painter: QPainter, area: QRect) -> None:
        small, height = font(0.85), (area.height() - MARGIN) // 3
        metrics, left, top = QFontMetrics(small), area.left() + _ICON + GAP, area.top() + MARGIN // 2
        first, second, third = (QRect(left, top + n * height, area.right() - left, height) for n in range(3))
        box = QRect(area.left(), top + (height - _ICON) // 2, _ICON, _ICON)
        paint_icon(painter, self.icon, box, colour(self.tone))
        write(painter, first, self.headline, font(bold=self.is_waiting))
        if self.target:  # the headline ends with it, and may be cut
            pill(painter, second, self.target, small, colour(self.target_tone), wash(self.target_tone))
        for mark, tone in self.marks:
            if second.width() > 2 * metrics.horizontalAdvance(mark) + MARGIN:
                pill(painter, second, mark, small, colour(tone), wash(tone))
        write(painter, second, self.summary, font(0.95, mono=self.is_code))
        when = take_right(third, metrics.horizontalAdvance(self.when) + 2, height)
        write(painter, when, self.when, small, Tone.MUTED)
        # While it waits, the icon alone is coloured: a long list of permanent requests would be all red.
        write(painter, third, self.fate, small, Tone.MUTED if self.is_waiting else self.tone)
        third.setLeft(third.left() + metrics.horizontalAdvance(self.fate))
        write(painter, third, f" · {self.about}", small, Tone.MUTED)
