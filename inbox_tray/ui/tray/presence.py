"""Keeps the tray icon and its menu in step with the inbox, and in a tray that comes late or restarts."""

import sys
from collections.abc import Callable
from functools import partial
from operator import attrgetter

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QSystemTrayIcon

from inbox_tray.inbox import Item, Requests, Status
from inbox_tray.inbox.scheduler import Prices
from inbox_tray.settings.config import Config
from inbox_tray.support.alerts import Alerts
from inbox_tray.support.errors import Problem
from inbox_tray.support.language import tr
from inbox_tray.support.masking import mask
from inbox_tray.support.text import Text, one_line
from inbox_tray.ui import session_bus
from inbox_tray.ui.kit.text import in_each_language, plain_caption
from inbox_tray.ui.tray import status
from inbox_tray.ui.tray.badge import Look, draw_icon
from inbox_tray.ui.tray.status import offer_pauses, tooltip

_REFRESH_MS = 150
# A panel announces its service before it is ready to take icons.
_PANEL_START_MS = 1000
_NEWEST = 5
# On its way over D-Bus a caption loses its first `&` to Qt, and its `_` to the panel, however it is escaped.
_LOOKALIKES = str.maketrans({"&": "\N{FULLWIDTH AMPERSAND}", "_": "\N{MODIFIER LETTER LOW MACRON}"})


class Tray(QObject):
    clicked = Signal()

    def __init__(self, requests: Requests, prices: Prices, config: Config, alerts: Alerts) -> None:
        super().__init__()
        self._requests, self._prices, self._config, self._alerts = requests, prices, config, alerts
        self.menu = TrayMenu(requests, prices, config, alerts)
        self._refreshing = QTimer(self, singleShot=True, interval=_REFRESH_MS)
        self._refreshing.timeout.connect(self._refresh)
        self._docking = QTimer(self, singleShot=True, interval=_PANEL_START_MS)
        self._docking.timeout.connect(self._dock_again)
        self._dock()
        requests.changed.connect(self._refresh_soon)
        for signal in (config.changed, prices.changed, alerts.changed):
            signal.connect(self._refresh_soon)
        in_each_language(self.menu, self._refresh_soon)
        session_bus.watch(session_bus.TRAY, self, self._docking.start)

    def close(self) -> None:
        self._docking.stop()
        self.icon.hide()

    def _dock(self) -> None:
        self.icon = QSystemTrayIcon(self)
        self.icon.activated.connect(self._on_activated)
        self.menu.exported = session_bus.is_running(session_bus.TRAY)
        self._look: Look | None = None
        self._refresh()
        self.icon.setContextMenu(self.menu)
        self.icon.show()

    def _dock_again(self) -> None:
        # Qt chooses between XEmbed and StatusNotifierItem when an icon is made, and never again.
        self.icon.hide()
        self.icon.setContextMenu(None)  # type: ignore[arg-type]
        self.icon.deleteLater()
        self._dock()

    def _refresh_soon(self, *_: object) -> None:
        if not self._refreshing.isActive():
            self._refreshing.start()

    def _refresh(self) -> None:
        look = Look.of(
            self._requests.counts(),
            paused=not self._config.settings.enabled,
            alarmed=self._alerts.has_lost_gate,
        )
        if look != self._look:
            self._look = look
            self.icon.setIcon(draw_icon(look))
        if (
            words := tooltip(self._requests, self._prices, self._config, self._alerts)
        ) != self.icon.toolTip():
            self.icon.setToolTip(words)
        if not self.menu.isVisible():  # nothing slides under a click
            self.menu.refresh()

    def _on_activated(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        # On macOS the same click opens the menu.
        if reason is QSystemTrayIcon.ActivationReason.Trigger and sys.platform != "darwin":
            self.clicked.emit()


class TrayMenu(QMenu):
    """The tray's menu. Its lines are cut short, so they open a request and never decide one."""

    window_requested = Signal()
    item_requested = Signal(int)
    rules_requested = Signal()
    preferences_requested = Signal()
    quit_requested = Signal()
    refused = Signal(Text)

    def __init__(self, requests: Requests, prices: Prices, config: Config, alerts: Alerts) -> None:
        super().__init__()
        self._requests, self._prices, self._config, self._alerts = requests, prices, config, alerts
        self.exported = False
        """Whether the panel draws the menu, as it does for a StatusNotifierItem."""

        self._open = self.addAction("", self.window_requested.emit)
        self._phone = self.addAction("", self.preferences_requested.emit)
        self.addSeparator()
        self._counts = self.addAction("")
        self._counts.setEnabled(False)
        self._newest = [self._add_item_line() for _ in range(_NEWEST)]
        self.addSeparator()
        self._pause = self.addMenu("")
        self._resume = self.addAction("", lambda: self._change("enabled", True))
        self._away = self._add_switch("away")
        self._hold = self._add_switch("peak.hold")
        self.addSeparator()
        self._rules = self.addAction("", self.rules_requested.emit)
        self._preferences = self.addAction("", self.preferences_requested.emit)
        self._quit = self.addAction("", self.quit_requested.emit)
        self.aboutToShow.connect(self.refresh)

    def refresh(self) -> None:
        settings = self._config.settings
        self._open.setText(tr("Open the inbox"))
        self._phone.setText(tr("The link to your phone is down"))
        self._phone.setVisible(self._alerts.has_lost_phone)
        self._counts.setText(tr(status.counts(self._requests)))
        newest = sorted(self._requests.with_status(Status.PENDING), key=attrgetter("id"))[-_NEWEST:]
        for line in self._newest:
            line.setVisible(bool(newest))
            if newest:
                line.setData((item := newest.pop()).id)
                line.setText(self._caption(item))
        if self._pause.title() != tr("Pause protection"):
            self._pause.setTitle(tr("Pause protection"))
            self._pause.clear()
            offer_pauses(
                self._pause,
                lambda minutes: self._try(partial(self._config.pause, self._requests.now(), minutes)),
            )
        self._pause.menuAction().setVisible(settings.enabled)
        self._resume.setText(tr("Resume protection"))
        self._resume.setVisible(not settings.enabled)
        for switch, caption, checked in (
            (self._away, tr("Away"), settings.away),
            (self._hold, tr("Hold at peak"), settings.peak.hold),
        ):
            switch.setText(caption)
            switch.setChecked(checked)
        self._hold.setVisible(self._prices.anyone_pays())
        self._rules.setText(tr("Rules…"))
        self._preferences.setText(tr("Preferences…"))
        self._quit.setText(tr("Quit…"))

    def _caption(self, item: Item) -> str:
        words = " · ".join(filter(None, (one_line(item.call.project, 20), one_line(mask(item.summary), 48))))
        return words.translate(_LOOKALIKES) if self.exported else plain_caption(words)

    def _add_item_line(self) -> QAction:
        line = self.addAction("")
        line.setMenuRole(QAction.MenuRole.NoRole)  # or macOS may take a command for Quit or Preferences
        line.triggered.connect(lambda: self.item_requested.emit(line.data()))
        return line

    def _add_switch(self, setting: str) -> QAction:
        switch = self.addAction("")
        switch.setCheckable(True)
        switch.triggered.connect(lambda: self._change(setting, switch.isChecked()))
        return switch

    def _change(self, setting: str, value: bool) -> None:
        self._try(partial(self._config.update, {setting: value}))

    def _try(self, change: Callable[[], object]) -> None:
        try:
            change()
        except Problem as problem:
            self.refresh()
            self.refused.emit(problem.text)
