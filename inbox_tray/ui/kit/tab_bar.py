"""The bar above a list: its tabs, its search, and the project or session that is picked."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QAction, QFontMetrics, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QTabBar, QWidget

from inbox_tray.support.language import tr
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.list_view import capped
from inbox_tray.ui.kit.painting import rounded, smooth_painter
from inbox_tray.ui.kit.parts import holder, on_keys
from inbox_tray.ui.kit.text import in_each_language, name_field, name_for_readers
from inbox_tray.ui.kit.theme import GAP, MARGIN, RADIUS, TIGHT, Tone, accent, colour, font, icon, wash
from inbox_tray.ui.kit.widgets import STRETCH, Button, Hairline, IconButton, Label, column, row


class TabBar(QWidget):
    changed = Signal()

    def __init__(self, title: Text, names: Sequence[Text], *tools: QWidget) -> None:
        """`title` names the tabs for screen readers."""
        super().__init__()
        self._names = names
        self._counts: Mapping[int, int] = {}
        self.sidebar = IconButton("sidebar", Text("Show or hide the projects"))
        self.tabs = _Tabs(drawBase=False, expanding=False, usesScrollButtons=False)
        for number in range(len(names)):
            self.tabs.addTab("")
            on_keys(self, f"Ctrl+{number + 1}", partial(self.tabs.setCurrentIndex, number))
        self.search = QLineEdit(clearButtonEnabled=True)
        self.search.setMaximumWidth(280)
        self.search.addAction(
            QAction(icon("search", Tone.MUTED), "", self), QLineEdit.ActionPosition.LeadingPosition
        )
        self.group = Label(font=font(bold=True))
        self.group.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.go = Button(Text("Go to session"), icon_name="open")
        # Or the list would jump at each step from a project to a session.
        self.group.setMinimumHeight(self.go.sizeHint().height())

        top = row(self.sidebar, self.tabs, STRETCH, *tools, self.search, gap=TIGHT)
        top.setStretchFactor(self.search, 4)
        top.setContentsMargins(GAP, 0, GAP, 0)
        self.session_buttons = row(self.go)
        self._for_session = holder(self.session_buttons)
        picked = row(self.group, self._for_session)
        picked.setStretch(0, 1)
        picked.setContentsMargins(MARGIN, TIGHT + 2, GAP, TIGHT + 2)
        self._picked = holder(column(picked, Hairline(), gap=0))
        self.setLayout(column(top, Hairline(), self._picked, gap=0))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.tabs.currentChanged.connect(lambda: self.changed.emit())
        self.search.textChanged.connect(lambda: self.changed.emit())
        on_keys(self, "Ctrl+F", lambda: self.search.setFocus(Qt.FocusReason.ShortcutFocusReason))
        name_for_readers(self.tabs, title)
        name_field(self.search, Text("Search"))
        in_each_language(self, lambda: self.show_counts(self._counts))

    def show_counts(self, counts: Mapping[int, int]) -> None:
        self._counts = counts
        for number, name in enumerate(self._names):
            caption = f"{tr(name)}  {capped(counts[number])}" if counts.get(number) else tr(name)
            if caption != self.tabs.tabText(number):
                self.tabs.setTabText(number, caption)

    def show_tab(self, number: int, is_shown: bool) -> None:
        if is_shown != self.tabs.isTabVisible(number):
            self.tabs.setTabVisible(number, is_shown)
            self.tabs.updateGeometry()

    def show_group(self, name: str, *, is_session: bool) -> None:
        self._picked.setVisible(bool(name))
        self.group.say(name)
        self._for_session.setVisible(is_session)


class _Tabs(QTabBar):
    """Flat and underlined: they choose what one list shows, and have no pages to be the tabs of."""

    def tabSizeHint(self, index: int) -> QSize:
        metrics = QFontMetrics(font(bold=True))
        return QSize(metrics.horizontalAdvance(self.tabText(index)) + MARGIN + TIGHT, metrics.height() + 22)

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            for index in filter(self.isTabVisible, range(self.count())):
                area, current = self.tabRect(index), index == self.currentIndex()
                if current and self.hasFocus():
                    rounded(painter, area.adjusted(0, TIGHT, 0, -TIGHT - 1), wash(Tone.ACCENT), RADIUS)
                if current:
                    line = QRect(area.left() + GAP, area.bottom() - 2, area.width() - 2 * GAP, 3)
                    rounded(painter, line, accent(), 1.5)
                painter.setFont(font(bold=current))
                painter.setPen(colour(Tone.TEXT if current else Tone.MUTED))
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, self.tabText(index))
