"""Where the panes stand. A wide window has three side by side, and a narrow one stacks list and detail."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import QSplitter, QSplitterHandle, QStackedWidget, QWidget

from inbox_tray.ui.kit.theme import hairline
from inbox_tray.ui.kit.widgets import column, row
from inbox_tray.ui.window.parts import holder

_ROOM_FOR_GROUPS, _ROOM_FOR_TWO = 1000, 780


class Frame(QWidget):
    narrowed = Signal(bool)

    def __init__(self, groups: QWidget, bar: QWidget, requests: QWidget, detail: QWidget) -> None:
        super().__init__()
        self._groups = groups
        self._is_wide, self._is_narrow = True, False
        groups.setMinimumWidth(180)
        requests.setMinimumSize(260, 90)
        self._panes = _Splitter(requests, detail, [340, 580])
        self._pages = QStackedWidget()
        self._pages.addWidget(self._panes)
        self._content = holder(column(bar, self._pages, gap=0))
        self._content.setBackgroundRole(QPalette.ColorRole.Base)
        self._content.setAutoFillBackground(True)
        self.setLayout(row(_Splitter(groups, self._content, [240, 920])))

    def show_page(self, page: QWidget | None) -> None:
        """In place of the list and the detail. With None they come back."""
        if page and self._pages.indexOf(page) < 0:
            self._pages.addWidget(page)
        self._pages.setCurrentWidget(page or self._panes)

    def toggle_groups(self) -> None:
        self._show_groups(self._groups.isHidden())
        if self._groups.isVisible():
            self._groups.setFocus()

    def leave_groups(self) -> None:
        if not self._is_wide:
            self._show_groups(False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        wide, narrow = self.width() >= _ROOM_FOR_GROUPS, self.width() < _ROOM_FOR_TWO
        if wide != self._is_wide:
            self._is_wide = wide
            self._show_groups(wide)
        if narrow != self._is_narrow:
            self._is_narrow = narrow
            self._panes.setOrientation(Qt.Orientation.Vertical if narrow else Qt.Orientation.Horizontal)
            first = self.height() * 3 // 10 if narrow else 320
            self._panes.setSizes([first, (self.height() if narrow else self.width()) - first])
            self.narrowed.emit(narrow)

    def _show_groups(self, shown: bool) -> None:
        """Without room for all three, the groups take the place of the others until one is picked."""
        self._groups.setVisible(shown)
        self._content.setVisible(self._is_wide or not shown)


class _Splitter(QSplitter):
    def __init__(self, first: QWidget, second: QWidget, sizes: list[int]) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self.addWidget(first)
        self.addWidget(second)
        self.setStretchFactor(1, 1)
        self.setSizes(sizes)

    def createHandle(self) -> QSplitterHandle:
        return _Handle(self.orientation(), self)


class _Handle(QSplitterHandle):
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.contentsRect(), hairline())
