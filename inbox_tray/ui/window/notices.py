"""The window's banners. Each page keeps a place for them where they move no row and no button."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from inbox_tray.call import Call
from inbox_tray.core import Core
from inbox_tray.history.activity import Source
from inbox_tray.support.alerts import GATE_TOPIC
from inbox_tray.support.language import tr
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text, counted, one_line, reveal
from inbox_tray.ui.kit.banner import Banner
from inbox_tray.ui.kit.theme import Tone
from inbox_tray.ui.kit.widgets import Button, column
from inbox_tray.ui.tray import status
from inbox_tray.ui.window.covered import CoveredOffer
from inbox_tray.ui.window.lost_gate import LostGate
from inbox_tray.ui.window.rule_news import RuleNews

_LONGEST_ALERT = 1000
_NEWS_MS = 12_000


class Notices(QWidget):
    stuck_requested = Signal()

    def __init__(self, core: Core, tasks: Tasks) -> None:
        super().__init__()
        self._config, self._alerts, self._home = core.config, core.alerts, core.home
        self._clock, self._tasks = core.clock, tasks
        self.alerts: dict[str, Banner] = {}
        self._dismissed: set[int] = set()
        self._stuck_ids: set[int] = set()
        self.stuck = Banner(Button(Text("Review"), self.stuck_requested.emit), rounded=False)
        self.stuck.dismissed.connect(lambda: self._dismissed.update(self._stuck_ids))
        self.covered = CoveredOffer(core.requests, core.decisions, core.advisor, core.config, tasks)
        self.news = Banner(rounded=False)
        self._fading = QTimer(self, singleShot=True, interval=_NEWS_MS)
        self._fading.timeout.connect(self.news.hide)
        self.paused = Banner(Button(Text("Resume protection"), self._resume), closable=False, rounded=False)
        self._layout = column(self.paused, self.stuck, RuleNews(core.config), self.covered, self.news, gap=0)
        self.setLayout(self._layout)

    def refresh(self) -> None:
        self.show_alerts()
        if self._config.settings.enabled:
            self.paused.hide()
        else:
            self.paused.tell(status.paused(self._config, self._clock), Tone.AMBER, "pause")

    def show_alerts(self) -> None:
        current = self._alerts.current
        for topic in self.alerts.keys() - current.keys():
            banner = self.alerts.pop(topic)
            banner.hide()
            banner.deleteLater()
        for topic, text in current.items():
            if topic not in self.alerts:
                is_gate = topic.startswith(GATE_TOPIC)
                self.alerts[topic] = (
                    LostGate(self._alerts, self._home, self._tasks, topic, self.news)
                    if is_gate
                    else Banner(rounded=False)
                )
                self._layout.insertWidget(0, self.alerts[topic])
            banner, sentence = self.alerts[topic], reveal(tr(text)[:_LONGEST_ALERT])
            # Dismissing only hides it: the fault is still there, and `doctor` still tells of it.
            if banner.label.text() != sentence:
                banner.tell(sentence)

    def show_stuck(self, ids: set[int]) -> None:
        self._stuck_ids = ids
        self._dismissed &= ids
        if ids - self._dismissed:
            text = counted(
                len(ids), "A decision did not reach its agent", "{count} decisions did not reach their agents"
            )
            self.stuck.tell(text, Tone.AMBER)
        else:
            self.stuck.hide()

    def go_to_session(self, source: Source) -> None:
        """No agent lets another program bring one of its sessions to the front."""
        call = Call(source.host, source.session_id, "", {}, source.project_dir)
        if command := self._home.hosts.find(source.host).resume_command(call):
            news = Text(
                "Copied the command that opens the session: {command}", command=one_line(command, 300)
            )
        else:
            news = Text("Copied the session's id: {id}", id=one_line(source.session_id, 300))
        QGuiApplication.clipboard().setText(command or source.session_id)
        self.news.tell(news, Tone.ACCENT, "copy")
        self._fading.start()

    def _resume(self) -> None:
        with self.news.catching():
            self._config.update({"enabled": True})
