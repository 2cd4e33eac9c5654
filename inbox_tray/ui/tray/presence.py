"""Keeps the tray icon in step with the inbox, and in a tray that comes late or restarts."""

import sys

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QSystemTrayIcon

from inbox_tray.inbox import Requests
from inbox_tray.inbox.scheduler import Prices
from inbox_tray.settings.config import Config
from inbox_tray.support.alerts import Alerts
from inbox_tray.ui import session_bus
from inbox_tray.ui.kit.text import in_each_language
from inbox_tray.ui.tray.badge import Look, draw_icon
from inbox_tray.ui.tray.menu import TrayMenu
from inbox_tray.ui.tray.status import tooltip

_REFRESH_MS = 150
# A panel announces its service before it is ready to take icons.
_PANEL_START_MS = 1000


class Tray(QObject):
    clicked = Signal()

    def __init__(self, requests: Requests, prices: Prices, config: Config, alerts: Alerts) -> None:
        super().__init__()
        self._requests, self._prices, self._config, self._alerts = requests, prices, config, alerts
        self.menu = TrayMenu(requests, config, alerts)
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
