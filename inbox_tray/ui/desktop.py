"""Everything on the screen, built on one inbox. A window is imported and built when it is first opened."""

import logging
import sys
from collections.abc import Mapping
from functools import cache, cached_property
from typing import TYPE_CHECKING, Protocol

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QIcon, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QSystemTrayIcon

from inbox_tray.core import Core
from inbox_tray.notify.chat.phones import Phones
from inbox_tray.support.files import RESOURCES
from inbox_tray.support.paths import APP_NAME
from inbox_tray.support.tasks import Tasks
from inbox_tray.ui import activation
from inbox_tray.ui.kit.style import apply_style
from inbox_tray.ui.notifications import Notifier
from inbox_tray.ui.tray import Tray

if TYPE_CHECKING:
    from inbox_tray.ui.preferences import PreferencesWindow
    from inbox_tray.ui.tray.quit_dialog import QuitDialog
    from inbox_tray.ui.window import MainWindow

# At login the panel may start a moment after the app.
_TRAY_GRACE_MS = 2000
log = logging.getLogger(__name__)
_SYSTEM: str = sys.platform
# NSActivityUserInitiatedAllowingIdleSystemSleep. With bit 20 set, the Mac would never sleep by itself.
_WORKING_FOR_THE_USER = 0x00FFFFFF & ~(1 << 20)


class Quit(Protocol):
    def __call__(self, *, unguarded: bool = False) -> None: ...


class Desktop(QObject):
    def __init__(self, core: Core, tasks: Tasks, phones: Phones, quit_app: Quit) -> None:
        super().__init__()
        self._core, self._requests, self._config = core, core.requests, core.config
        self._tasks, self._phones, self._quit_app = tasks, phones, quit_app
        QApplication.setQuitOnLastWindowClosed(False)
        QApplication.setDesktopFileName(APP_NAME)
        QApplication.setWindowIcon(QIcon(str(RESOURCES / "icons" / "app.svg")))
        opt_out_of_app_nap()
        apply_style()

        self._notifier = Notifier(core.requests, core.decisions, core.config, core.alerts, tasks)
        self._notifier.window_requested.connect(self.show_window)
        self._notifier.item_requested.connect(self._show_item)

        self._tray = Tray(core.requests, core.prices, core.config, core.alerts)
        self._tray.clicked.connect(self._toggle_window)
        menu = self._tray.menu
        menu.window_requested.connect(self.show_window)
        menu.item_requested.connect(self._show_item)
        menu.rules_requested.connect(self._show_rules)
        menu.preferences_requested.connect(self._show_preferences)
        menu.quit_requested.connect(self._ask_to_quit)
        menu.refused.connect(self._notifier.tell)

        self._opening = QTimer(self, singleShot=True)
        self._opening.timeout.connect(self._open_if_due)
        self._opening.start(0 if core.config.is_new else _TRAY_GRACE_MS)

    def show_window(self, activation_token: str = "") -> None:
        self._before_showing()
        with activation.granted(activation_token):
            self._window.present()

    async def abilities(self) -> Mapping[str, bool]:
        return {"tray": QSystemTrayIcon.isSystemTrayAvailable(), **await self._notifier.abilities()}

    async def close(self) -> None:
        self._opening.stop()
        self._tray.close()
        QApplication.closeAllWindows()
        await self._notifier.close()

    def _open_if_due(self) -> None:
        if self._config.is_new or not QSystemTrayIcon.isSystemTrayAvailable():
            self.show_window()

    def _toggle_window(self) -> None:
        if self._window.isVisible() and not self._window.isMinimized():
            self._window.close()
        else:
            self.show_window()

    def _show_item(self, item_id: int) -> None:
        if item_id in self._requests:
            self._before_showing()
            self._window.show_item(item_id)
        else:
            self.show_window()

    def _before_showing(self) -> None:
        self._opening.stop()
        self._notifier.withdraw_summary()

    def _show_rules(self) -> None:
        self._window.show_rules()

    def _show_preferences(self) -> None:
        self._preferences.present()

    def _ask_to_quit(self) -> None:
        self._quit_dialog.present()

    @cached_property
    def _window(self) -> "MainWindow":
        from inbox_tray.ui.window import MainWindow

        window = MainWindow(self._core, self._tasks)
        window.preferences_requested.connect(self._show_preferences)
        # Without a tray there is no menu to quit from.
        QShortcut(QKeySequence("Ctrl+Q"), window).activated.connect(self._ask_to_quit)
        return window

    @cached_property
    def _preferences(self) -> "PreferencesWindow":
        from inbox_tray.ui.preferences import PreferencesWindow

        preferences = PreferencesWindow(self._core, self._tasks, self._phones)
        preferences.rules_requested.connect(self._show_rules)
        return preferences

    @cached_property
    def _quit_dialog(self) -> "QuitDialog":
        from inbox_tray.ui.tray.quit_dialog import QuitDialog

        dialog = QuitDialog(self._requests, self._config)
        dialog.accepted.connect(lambda: self._quit_app(unguarded=dialog.unguarded.isChecked()))
        return dialog


@cache
def opt_out_of_app_nap() -> object:
    """The cache keeps the activity that it returns. App Nap is off only while that lives."""
    if _SYSTEM != "darwin":
        return None
    try:
        from rubicon.objc import ObjCClass

        process = ObjCClass("NSProcessInfo").processInfo
        return process.beginActivityWithOptions(_WORKING_FOR_THE_USER, reason="Agents wait for verdicts")
    except Exception as error:  # noqa: BLE001 (a slow app is better than one that does not start)
        log.warning("App Nap could not be turned off: %r", error)
        return None
