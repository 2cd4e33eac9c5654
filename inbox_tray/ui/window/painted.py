"""What the two painted lists share: a table of one column with rows of one height, and their small shapes."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QFrame,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from inbox_tray.ui.kit.theme import BADGE, GAP, ON_BADGE, RADIUS, TIGHT, Tone, colour, font

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()


class PaintedList(QTableView):
    """A table, because Qt's list and tree views ask the model about every row at each insert."""

    pointer_left = Signal()

    def __init__(self, paint_row: Callable[[QPainter, QRect, int], None], row_height: int) -> None:
        super().__init__()
        self.is_pointed_at = False
        self.setItemDelegate(_Delegate(self, paint_row))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(row_height)
        self.verticalHeader().hide()

    def event(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Enter:
            self.is_pointed_at = True
        elif event.type() in (QEvent.Type.Leave, QEvent.Type.Hide) and self.is_pointed_at:
            self.is_pointed_at = False
            self.pointer_left.emit()
        return super().event(event)

    def keyboardSearch(self, search: str) -> None:
        """A stray letter must not move the selection."""


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: QTableView, paint_row: Callable[[QPainter, QRect, int], None]) -> None:
        super().__init__(view)
        self._view, self._paint_row = view, paint_row

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        viewport = self._view.viewport()
        # Over the style's own square highlight.
        painter.fillRect(option.rect, viewport.palette().brush(viewport.backgroundRole()))
        if option.state & QStyle.StateFlag.State_Selected:
            focused = self._view.hasFocus()
            fill = QGuiApplication.palette().accent().color() if focused else colour(Tone.TEXT)
            fill.setAlphaF(0.22 if focused else 0.09)
            rounded(painter, option.rect.adjusted(TIGHT, 1, -TIGHT, -1), fill, RADIUS)
        self._paint_row(painter, option.rect.adjusted(GAP + TIGHT, 0, -GAP - TIGHT, 0), index.row())
        painter.restore()


def rounded(painter: QPainter, area: QRect, fill: QColor, radius: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(fill)
    painter.drawRoundedRect(area, radius, radius)


def write(painter: QPainter, line: QRect, text: str, face: QFont, tone: Tone = Tone.TEXT) -> None:
    """From the left of `line`, cut short to fit."""
    painter.setFont(face)
    painter.setPen(colour(tone))
    fitting = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, line.width())
    painter.drawText(line, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextForceLeftToRight, fitting)


def take_right(line: QRect, width: int, height: int, gap: int = GAP) -> QRect:
    """Cut a box off the right end of `line`."""
    box = QRect(line.right() + 1 - width, line.top() + (line.height() - height) // 2, width, height)
    line.setRight(box.left() - gap)
    return box


def pill(painter: QPainter, line: QRect, text: str, face: QFont, ink: QColor, fill: QColor) -> None:
    """At the right end of `line`, which gives up the room."""
    painter.setFont(face)
    metrics = painter.fontMetrics()
    height = metrics.height() + 2
    box = take_right(line, max(height, metrics.horizontalAdvance(text) + GAP + TIGHT), height, TIGHT + 1)
    rounded(painter, box, fill, height / 2)
    painter.setPen(ink)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def badge(painter: QPainter, line: QRect, count: int) -> None:
    pill(painter, line, capped(count), font(0.85, bold=True), ON_BADGE, BADGE)


def capped(count: int) -> str:
    return str(count) if count < 100 else "99+"
