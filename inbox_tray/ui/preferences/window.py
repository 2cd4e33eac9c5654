"""The window: topics down the side, and one page at a time. A page is built when it is first shown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, QUrl, Signal
from PySide6.QtGui import (
    QDesktopServices,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QResizeEvent,
    QShortcut,
    QShowEvent,
)
from PySide6.QtWidgets import (
    QFrame,
    QListWidget,
    QStackedWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from inbox_tray.core import Core
from inbox_tray.notify.chat.phones import Phones
from inbox_tray.settings import Peak
from inbox_tray.setup.doctor import Remedy
from inbox_tray.support.language import tr
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.banner import Banner
from inbox_tray.ui.kit.painting import paint_selection
from inbox_tray.ui.kit.text import in_each_language
from inbox_tray.ui.kit.theme import GAP, SECTION, Tone, colour, paint_icon
from inbox_tray.ui.kit.widgets import Button, bring_forward, column, row
from inbox_tray.ui.preferences import pages
from inbox_tray.ui.preferences.agents import AgentList
from inbox_tray.ui.preferences.checkup import Checkup
from inbox_tray.ui.preferences.form import SettingsPage, follow
from inbox_tray.ui.preferences.pages import PageContext, Parts

_ICON = 18
_INSET = GAP + GAP + 2
_ICON_NAME = Qt.ItemDataRole.UserRole
Index = QModelIndex | QPersistentModelIndex


class PreferencesWindow(QWidget):
    rules_requested = Signal()

    def __init__(self, core: Core, tasks: Tasks, phones: Phones) -> None:
        super().__init__()
        self._config, self._alerts, self._home = core.config, core.alerts, core.home
        self._prices = core.prices
        self.sidebar = Sidebar([(topic.icon, topic.title) for topic in TOPICS])
        remedies = {
            Remedy.CONNECT: lambda: self.sidebar.setCurrentRow(TOPICS.index(AGENTS)),
            Remedy.RESUME: self._resume,
            Remedy.EDIT_RULES: self.rules_requested.emit,
            Remedy.EDIT_FILE: self._open_file,
        }
        self._context = PageContext(core, tasks, phones, remedies, self._show_peak)
        self._pages: dict[int, SettingsPage] = {}
        self._stack = QStackedWidget()
        self.file_banner = Banner(
            Button(Text("Open the file"), self._open_file), closable=False, rounded=False
        )
        self.banner = Banner(rounded=False)
        self.setLayout(row(self.sidebar, column(self.file_banner, self.banner, self._stack, gap=0), gap=0))

        line = self.fontMetrics().height()
        self._roomy = line * 46
        self.setMinimumSize(line * 32, line * 24)
        self.resize(QSize(line * 58, line * 44).boundedTo(self.screen().availableSize() * 0.9))
        QShortcut(QKeySequence("Ctrl+W"), self).activated.connect(self.close)
        for number in range(len(TOPICS)):
            shortcut = QShortcut(QKeySequence(f"Ctrl+{number + 1}"), self)
            shortcut.activated.connect(partial(self.sidebar.setCurrentRow, number))
        in_each_language(self, lambda: self.setWindowTitle(tr("Preferences")))
        follow(self, core.alerts.changed, self._show_file_alert)
        self.sidebar.currentRowChanged.connect(self._turn_to)
        self.sidebar.setCurrentRow(0)

    @property
    def page(self) -> SettingsPage:
        return self._pages[self.sidebar.currentRow()]

    def present(self) -> None:
        bring_forward(self)

    def showEvent(self, event: QShowEvent) -> None:
        is_wanted = self._prices.affect_anyone() or self._config.settings.peak != Peak()
        if self.sidebar.currentRow() != (number := TOPICS.index(PEAK_HOURS)):
            self.sidebar.setRowHidden(number, not is_wanted)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.sidebar.fold(self.width() < self._roomy)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()

    def _turn_to(self, number: int) -> None:
        if number not in self._pages:
            topic = TOPICS[number]
            self._pages[number] = SettingsPage(topic.title, topic.about, *topic.parts(self._context))
            self._stack.addWidget(self.page)
        self.sidebar.setRowHidden(number, False)
        self.sidebar.setFocus()
        self._stack.setCurrentWidget(self.page)

    def _show_peak(self) -> None:
        self.sidebar.setCurrentRow(TOPICS.index(PEAK_HOURS))

    def _show_file_alert(self) -> None:
        if alert := self._alerts.current.get("config"):
            self.file_banner.tell(alert, Tone.DANGER if self._config.problem else Tone.AMBER)
        else:
            self.file_banner.hide()

    def _resume(self) -> None:
        with self.banner.catching():
            self._config.update({"enabled": True})

    def _open_file(self) -> None:
        self._config.keep()  # it may have been deleted
        path = self._home.paths.config
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
            self.banner.tell(Text("No program opened {path}. Open it in a text editor.", path=path))


@dataclass(frozen=True)
class Topic:
    """The pages, in the order of the sidebar."""

    icon: str
    title: Text
    parts: Callable[[PageContext], Parts]
    about: Text | None = None


AGENTS = Topic(
    "terminal",
    Text("Agents"),
    lambda context: [AgentList(context.core.sessions, context.core.home, context.tasks, every=True)],
    Text(
        "A connected agent asks Inbox Tray before each call. Disconnecting leaves its settings as they were."
    ),
)
PEAK_HOURS = Topic("peak", Text("Peak hours"), pages.peak, pages.PEAK)
"""Out of sight until an agent pays by them, or the person sets them up."""
TOPICS = (
    Topic("preferences", Text("General"), pages.general),
    AGENTS,
    Topic("shield", Text("Protection"), pages.protection),
    Topic(
        "phone",
        Text("Phone"),
        pages.phone,
        Text("Decide from a chat when you have left the desk. It needs no server and no public address."),
    ),
    Topic("undo", Text("Undo and activity"), pages.undo),
    Topic(
        "pulse",
        Text("Am I protected?"),
        lambda context: [
            Checkup(
                context.core.config,
                context.core.alerts,
                context.core.home,
                context.core.clock,
                context.tasks,
                context.remedies,
            )
        ],
    ),
    PEAK_HOURS,
)


class Sidebar(QListWidget):
    """The list of topics. In a narrow window it folds to its icons."""

    def __init__(self, topics: Sequence[tuple[str, Text]]) -> None:
        super().__init__()
        self._titles = [title for _, title in topics]
        self.is_folded = False
        self.addItems([""] * len(topics))
        for number, (icon_name, _) in enumerate(topics):
            self.item(number).setData(_ICON_NAME, icon_name)
        self.setItemDelegate(_TopicDelegate(self))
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


class _TopicDelegate(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(_ICON, max(_ICON, option.fontMetrics.height()) + 2 * GAP)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        area, ink = option.rect, colour(Tone.TEXT)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if QStyle.StateFlag.State_Selected in option.state:
            is_focused = QStyle.StateFlag.State_HasFocus in option.state
            paint_selection(painter, area, focused=is_focused)
        top = area.top() + (area.height() - _ICON) // 2
        paint_icon(painter, index.data(_ICON_NAME), QRect(_INSET, top, _ICON, _ICON), ink)
        if area.width() > 2 * _INSET + _ICON:
            painter.setPen(ink)
            beside = area.adjusted(_INSET + _ICON + GAP, 0, 0, 0)
            painter.drawText(beside, Qt.AlignmentFlag.AlignVCenter, index.data())
        painter.restore()
