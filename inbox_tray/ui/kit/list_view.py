"""What the painted lists share: a table of one column with rows of one height."""

from collections.abc import Callable
from typing import Protocol

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QGuiApplication, QPainter, QPixmap, QPixmapCache
from PySide6.QtWidgets import (
    QAbstractItemView,
    QFrame,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from inbox_tray.ui.kit.painting import paint_selection, smooth_painter
from inbox_tray.ui.kit.theme import GAP, MARGIN, TIGHT, Tone, colour

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()


class Row(Protocol):
    """All that a row shows, as a value. Two with the same `repr` look the same."""

    def paint(self, painter: QPainter, area: QRect) -> None: ...


class ListView(QTableView):
    """A table, because Qt's list and tree views ask the model about every row at each insert."""

    pointer_left = Signal()

    def __init__(self, describe: Callable[[int], Row], row_height: int) -> None:
        super().__init__()
        self.is_pointed_at = False
        self.setItemDelegate(_Delegate(self, describe))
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

    def moveCursor(
        self, action: QAbstractItemView.CursorAction, modifiers: Qt.KeyboardModifier
    ) -> QModelIndex:
        """In a table, Home and End go along the row."""
        if action in (self.CursorAction.MoveHome, self.CursorAction.MoveEnd):
            modifiers |= Qt.KeyboardModifier.ControlModifier
        return super().moveCursor(action, modifiers)

    def say_when_empty(self, sentence: str) -> None:
        """Call it from `paintEvent`."""
        area = self.viewport().rect().adjusted(MARGIN, 0, -MARGIN, 0)
        with QPainter(self.viewport()) as painter:
            painter.setPen(colour(Tone.MUTED))
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, sentence)

    def keyboardSearch(self, search: str) -> None:
        """A stray letter must not move the selection."""


class _Delegate(QStyledItemDelegate):
    """Qt repaints every row in sight at each insert, so a row that says the same is drawn only once."""

    def __init__(self, view: QTableView, describe: Callable[[int], Row]) -> None:
        super().__init__(view)
        self._view, self._describe = view, describe

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, size = self._describe(index.row()), option.rect.size()
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        focused, density = selected and self._view.hasFocus(), self._view.devicePixelRatio()
        theme = QGuiApplication.palette().cacheKey(), QGuiApplication.font().key()
        key = repr((row, size.toTuple(), selected, focused, density, theme))
        if not QPixmapCache.find(key, picture := QPixmap()):
            picture = QPixmap(size * density)
            picture.setDevicePixelRatio(density)
            self._draw(picture, QRect(QPoint(), size), row, selected, focused)
            QPixmapCache.insert(key, picture)
        painter.drawPixmap(option.rect.topLeft(), picture)

    def _draw(self, picture: QPixmap, area: QRect, row: Row, selected: bool, focused: bool) -> None:
        viewport = self._view.viewport()
        picture.fill(viewport.palette().color(viewport.backgroundRole()))
        with smooth_painter(picture) as painter:
            if selected:
                paint_selection(painter, area, focused=focused)
            row.paint(painter, area.adjusted(GAP + TIGHT, 0, -GAP - TIGHT, 0))


def capped(count: int) -> str:
    return str(count) if count < 100 else "99+"
