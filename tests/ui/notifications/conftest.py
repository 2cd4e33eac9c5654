"""The real notifier and the real library. Only the system's service is a stand-in, for that of Windows."""

import desktop_notifier.main
import pytest
from desktop_notifier import Capability
from desktop_notifier.backends.base import DesktopNotifierBackend
from PySide6.QtWidgets import QApplication

from inbox_tray.notify import announcer
from inbox_tray.ui import session_bus
from inbox_tray.ui.notifications import Notifier, native
from inbox_tray.ui.notifications.card import PopupCard
from tests.support import screen


class Service(DesktopNotifierBackend):
    def __init__(self):
        super().__init__("Inbox Tray")
        self.abilities = {"actions", "body"}
        self.is_allowed, self.is_broken = True, False
        self.sent, self.showing = [], []

    @property
    def only(self):
        (notification,) = self.showing
        return notification

    @property
    def buttons(self):
        return [button.title for button in self.only.buttons]

    def press(self, title, notification=None):
        notification = notification or self.only
        (button,) = (each for each in notification.buttons if each.title == title)
        self.handle_button(notification.identifier, button.identifier)

    def click(self):
        self.handle_clicked(self.only.identifier)

    async def request_authorisation(self):
        return self.is_allowed

    has_authorisation = request_authorisation

    async def _get_capabilities(self):
        return frozenset([Capability.BUTTONS] if "actions" in self.abilities else [])

    async def _send(self, notification):
        if self.is_broken:
            raise OSError("The service has gone")
        self.sent.append(notification)
        self.showing.append(notification)

    async def _clear(self, identifier):
        self.showing = [each for each in self.showing if each.identifier != identifier]

    async def _clear_all(self):
        self.showing = []


@pytest.fixture
def service(monkeypatch):
    service = Service()
    monkeypatch.setattr(desktop_notifier.main, "get_backend_class", lambda: lambda *_: service)
    monkeypatch.setattr(session_bus, "IN_USE", False)
    monkeypatch.setattr(native, "_SYSTEM", "win32")
    monkeypatch.setattr(native, "_TOAST_MS", 3_600_000)
    return service


@pytest.fixture
def cards():
    """Those on the screen, lowest first."""

    def cards():
        up = [
            each
            for each in QApplication.topLevelWidgets()
            if isinstance(each, PopupCard) and each.isVisible()
        ]
        return sorted(up, key=lambda card: -card.y())

    return cards


@pytest.fixture
def start_notifier(inbox, tasks, service, qtbot, monkeypatch):
    for module, pause in (
        (announcer, "_GATHER_SECONDS"),
        (announcer, "_RECOUNT_SECONDS"),
    ):
        monkeypatch.setattr(module, pause, 0.001)
    started = []

    def start_notifier():
        started.append(
            notifier := Notifier(inbox.requests, inbox.decisions, inbox.config, inbox.alerts, tasks)
        )
        screen.settle(qtbot, notifier)
        return notifier

    yield start_notifier
    for notifier in started:
        tasks.start(notifier.close(), "close")
        screen.settle(qtbot, notifier)


@pytest.fixture
def notifier(start_notifier):
    return start_notifier()


@pytest.fixture
def settle(qtbot, notifier):
    return lambda: screen.settle(qtbot, notifier)


@pytest.fixture
def arrive(inbox, settle):
    """Queue a command, and wait until it has been told."""

    def arrive(*command, **fields):
        item_id = screen.queue(inbox, *command, **fields)
        settle()
        return item_id

    return arrive


@pytest.fixture
def opened(notifier):
    """What the window was asked to show: an item's id, or None for the whole inbox."""
    opened = []
    notifier.item_requested.connect(opened.append)
    notifier.window_requested.connect(lambda: opened.append(None))
    return opened
