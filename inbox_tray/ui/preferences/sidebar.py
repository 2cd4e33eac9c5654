"""The list of topics. In a narrow window it folds to its icons."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from inbox_tray.support.language import tr
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.icons import paint_icon
from inbox_tray.ui.kit.text import in_each_language
from inbox_tray.ui.kit.theme import GAP, RADIUS, SECTION, Tone, colour, hairline

_ICON = 18
_INSET = GAP + GAP + 2
_ICON_NAME = Qt.ItemDataRole.UserRole

Index = QModelIndex | QPersistentModelIndex


class Sidebar(QListWidget):
    def __init__(self, topics: Sequence[tuple[str, Text]]) -> None:
        super().__init__()
        self._titles = [title for _, title in topics]
        self.is_folded = False
        self.addItems([""] * len(topics))
        for number, (icon_name, _) in enumerate(topics):
            self.item(number).setData(_ICON_NAME, icon_name)
        self.setItemDelegate(_Entry(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setViewportMargins(0, GAP, 0, 0)
        self.setBackgroundRole(self.viewport().backgroundRole())
        self.setAutoFillBackground(True)
        in_each_language(self, self._word)

    def fold(self, folded: bool) -> None:
        if folded != self.is_folded:
            self.is_folded = folded
            self._word()

    def _word(self) -> None:
        self.setAccessibleName(tr("Topics"))
        words = [tr(title) for title in self._titles]
        for number, title in enumerate(words):
            self.item(number).setText(title)
            self.item(number).setToolTip(title if self.is_folded else "")
        metrics = self.fontMetrics()
        # No narrower in Chinese, or the page would jump from under the pointer as the language changes.
        widest = max(map(metrics.horizontalAdvance, [*words, *map(str, self._titles)]))
        self.setFixedWidth(2 * _INSET + _ICON + (0 if self.is_folded else widest + SECTION))


class _Entry(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(_ICON, max(_ICON, option.fontMetrics.height()) + 2 * GAP)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        area, ink = option.rect, colour(Tone.TEXT)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if QStyle.StateFlag.State_Selected in option.state:
            is_focused = QStyle.StateFlag.State_HasFocus in option.state
            ink = option.palette.highlightedText().color() if is_focused else ink
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(option.palette.highlight().color() if is_focused else hairline())
            painter.drawRoundedRect(area.adjusted(GAP, 1, -GAP, -1), RADIUS, RADIUS)
        top = area.top() + (area.height() - _ICON) // 2
        paint_icon(painter, index.data(_ICON_NAME), QRect(_INSET, top, _ICON, _ICON), ink)
        if area.width() > 2 * _INSET + _ICON:
            painter.setPen(ink)
            beside = area.adjusted(_INSET + _ICON + GAP, 0, 0, 0)
            painter.drawText(beside, Qt.AlignmentFlag.AlignVCenter, index.data())
        painter.restore()
