"""The window: topics down the side, and one page at a time. A page is built when it is first shown."""

from functools import partial

from PySide6.QtCore import QSize, Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QKeyEvent, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QStackedWidget, QWidget

from inbox_tray.core import Core
from inbox_tray.notify.chat.phones import Phones
from inbox_tray.setup.doctor import Remedy
from inbox_tray.support.language import tr
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.banner import Banner
from inbox_tray.ui.kit.text import in_each_language
from inbox_tray.ui.kit.theme import Tone
from inbox_tray.ui.kit.widgets import Button, bring_forward, column, row
from inbox_tray.ui.preferences.form import Page, follow
from inbox_tray.ui.preferences.pages import Context
from inbox_tray.ui.preferences.sidebar import Sidebar
from inbox_tray.ui.preferences.topics import AGENTS, TOPICS


class PreferencesWindow(QWidget):
    rules_requested = Signal()

    def __init__(self, core: Core, tasks: Tasks, phones: Phones) -> None:
        super().__init__()
        self._config, self._alerts, self._home = core.config, core.alerts, core.home
        self.sidebar = Sidebar([(topic.icon, topic.title) for topic in TOPICS])
        remedies = {
            Remedy.CONNECT: lambda: self.sidebar.setCurrentRow(TOPICS.index(AGENTS)),
            Remedy.RESUME: self._resume,
            Remedy.EDIT_RULES: self.rules_requested.emit,
            Remedy.EDIT_FILE: self._open_file,
        }
        self._context = Context(core, tasks, phones, remedies)
        self._pages: dict[int, Page] = {}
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
            shortcut = QShortcut(QKeySequence(f"Ctrl+{(number + 1) % 10}"), self)
            shortcut.activated.connect(partial(self.sidebar.setCurrentRow, number))
        in_each_language(self, lambda: self.setWindowTitle(tr("Preferences")))
        follow(self, core.alerts.changed, self._show_file_alert)
        self.sidebar.currentRowChanged.connect(self._turn_to)
        self.sidebar.setCurrentRow(0)

    @property
    def page(self) -> Page:
        return self._pages[self.sidebar.currentRow()]

    def present(self) -> None:
        bring_forward(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.sidebar.fold(self.width() < self._roomy)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()

    def _turn_to(self, number: int) -> None:
        if number not in self._pages:
            topic = TOPICS[number]
            self._pages[number] = Page(topic.title, topic.about, *topic.parts(self._context))
            self._stack.addWidget(self.page)
        self.sidebar.setFocus()
        self._stack.setCurrentWidget(self.page)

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
