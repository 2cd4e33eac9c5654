"""A list of two-line rows with a coloured tag. Only the rows on the screen are ever put into words."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSize,
    Qt,
)
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QFrame,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from inbox_tray.support.language import tr
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.painting import paint_selection, rounded
from inbox_tray.ui.kit.text import in_each_language, name_for_readers, plain_tooltip
from inbox_tray.ui.kit.theme import GAP, MARGIN, TIGHT, Tone, colour, font, wash
from inbox_tray.ui.rules.wording import Tag

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()
_SMALL = 0.9
_CHECK_STATES = {
    Qt.CheckState.Checked: QStyle.StateFlag.State_On,
    Qt.CheckState.Unchecked: QStyle.StateFlag.State_Off,
}


@dataclass(frozen=True)
class RuleRow:
    title: str
    detail: str
    tag: Tag
    mono: bool = False
    faded: bool = False
    mark: str = ""
    """Words in the accent colour, before the detail."""


class RowModel(QAbstractListModel):
    def __init__(self, describe: Callable[[Any], RuleRow]) -> None:
        super().__init__()
        self._describe = describe
        self.keys: list[Hashable] = []
        self.entries: list[Any] = []

    def replace(self, entries: Mapping[Any, Any]) -> None:
        if list(entries) == self.keys:
            self.entries = list(entries.values())
            self.reword()
        else:
            self.beginResetModel()
            self.keys, self.entries = list(entries), list(entries.values())
            self.endResetModel()

    def reword(self) -> None:
        if self.keys:
            self.dataChanged.emit(self.index(0), self.index(len(self.keys) - 1))

    def row(self, number: int) -> RuleRow:
        return self._describe(self.entries[number])

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid() or role not in (Role.DisplayRole, Role.AccessibleTextRole, Role.ToolTipRole):
            return None
        row = self.row(index.row())
        if role == Role.DisplayRole:
            return row.title
        words = "\n".join(filter(None, (row.title, row.mark, row.detail)))
        return plain_tooltip(words) if role == Role.ToolTipRole else f"{tr(row.tag.text)}\n{words}"


class RowView(QListView):
    def __init__(self, rows: RowModel, name: Text) -> None:
        super().__init__()
        self.rows = rows
        self.when_empty: Text | None = None
        rows.setParent(self)
        self.setModel(rows)
        self.setItemDelegate(_RowPainter(self))
        self.setUniformItemSizes(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        name_for_readers(self, name)
        in_each_language(self, rows.reword)

    def current(self) -> Any:
        index = self.currentIndex()
        return self.rows.entries[index.row()] if index.isValid() else None

    def fill(self, entries: Mapping[Any, Any]) -> None:
        """Show these, by their keys. The selection stays, and so does the top row of a scrolled list."""
        old, top, current = self.rows.keys, self.verticalScrollBar().value(), self.currentIndex().row()
        self.rows.replace(entries)
        if (new := self.rows.keys) is old:
            return
        if current >= 0 and old[current] in entries:
            self.setCurrentIndex(self.rows.index(new.index(old[current])))
        self.executeDelayedItemsLayout()
        if 0 < top < len(old) and old[top] in entries:
            top = new.index(old[top])
        self.verticalScrollBar().setValue(top)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.when_empty and not self.rows.keys:
            with QPainter(self.viewport()) as painter:
                painter.setPen(colour(Tone.MUTED))
                area = self.viewport().rect().adjusted(MARGIN, 0, -MARGIN, 0)
                painter.drawText(
                    area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, tr(self.when_empty)
                )


class _RowPainter(QStyledItemDelegate):
    def __init__(self, view: RowView) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, 2 * self._view.fontMetrics().height() + 2 * GAP)

    def editorEvent(
        self, event: QEvent, model: QAbstractItemModel, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        return super().editorEvent(event, model, _inset(option), index)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        style, view = self._view.style(), self._view
        painter.save()
        if QStyle.StateFlag.State_Selected in option.state:
            paint_selection(painter, option.rect, focused=view.hasFocus())
        area = option.rect.adjusted(GAP + TIGHT, GAP - 1, -GAP - TIGHT, 1 - GAP)
        if (state := index.data(Role.CheckStateRole)) is not None:
            check = _inset(option)
            self.initStyleOption(check, index)
            check.rect = style.subElementRect(QStyle.SubElement.SE_ItemViewItemCheckIndicator, check, view)
            check.state &= ~QStyle.StateFlag.State_HasFocus
            check.state |= _CHECK_STATES[Qt.CheckState(state)]
            style.drawPrimitive(QStyle.PrimitiveElement.PE_IndicatorItemViewItemCheck, check, painter, view)
            area.setLeft(check.rect.right() + GAP + 2)
        self._write(painter, area, view.rows.row(index.row()))
        painter.restore()

    def _write(self, painter: QPainter, area: QRect, row: RuleRow) -> None:
        upper = QRect(area.left(), area.top(), area.width(), area.height() // 2)
        lower = upper.translated(0, upper.height() + 1)
        upper.setRight(
            _tag(painter, upper, row.tag._replace(tone=Tone.MUTED) if row.faded else row.tag) - GAP
        )
        _line(painter, upper, row.title, font(mono=row.mono), colour(Tone.MUTED if row.faded else Tone.TEXT))
        if row.mark:
            lower.setLeft(_line(painter, lower, row.mark, font(_SMALL, bold=True), colour(Tone.ACCENT)) + GAP)
        _line(painter, lower, row.detail, font(_SMALL), colour(Tone.MUTED))


def _inset(option: QStyleOptionViewItem) -> QStyleOptionViewItem:
    """The style would put the check box against the window's edge."""
    inset = QStyleOptionViewItem(option)
    inset.rect = option.rect.adjusted(GAP, 0, 0, 0)
    return inset


def _line(painter: QPainter, area: QRect, text: str, face: QFont, ink: QColor) -> int:
    """Gives the x where the text ends."""
    metrics = QFontMetrics(face)
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, area.width())
    painter.setFont(face)
    painter.setPen(ink)
    painter.drawText(area, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, text)
    return area.left() + metrics.horizontalAdvance(text)


def _tag(painter: QPainter, area: QRect, tag: Tag) -> int:
    """Gives the x where the tag begins."""
    text, face, pill = tr(tag.text), font(0.85), QRect(area)
    pill.setLeft(area.right() - QFontMetrics(face).horizontalAdvance(text) - 2 * GAP)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    rounded(painter, pill, wash(tag.tone), pill.height() / 2)
    painter.setFont(face)
    painter.setPen(colour(tag.tone))
    painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, text)
    return pill.left()
