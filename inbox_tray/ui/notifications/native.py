"""The notifications of Windows and macOS, through desktop-notifier. Neither system has run this."""

import asyncio
import logging
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from desktop_notifier import Button, Capability, DesktopNotifier, Icon, Urgency
from desktop_notifier import Notification as Toast
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication

from inbox_tray.notify import ButtonAction, Notification
from inbox_tray.support.files import RESOURCES
from inbox_tray.support.language import tr
from inbox_tray.support.tasks import Tasks
from inbox_tray.ui.notifications.service import MACOS, REPLY_SECONDS, WINDOWS, OnAction, Standing

log = logging.getLogger(__name__)

_SYSTEM: str = sys.platform
_PERMISSION_SECONDS = 2
_TOAST_MS = 20_000


class Native:
    def __init__(self, tasks: Tasks, on_action: OnAction) -> None:
        self._tasks, self._on_action = tasks, on_action
        self._asking: asyncio.Task[Standing] | None = None
        self._failing = False
        self._leaving: dict[object, QTimer] = {}

    async def standing(self) -> Standing:
        # macOS answers only once the person has answered its prompt. The question stays open meanwhile.
        if not self._asking or self._asking.done():
            self._asking = self._tasks.start(self._ask(), "permission to notify")
        asking = self._asking
        await asyncio.wait([asking], timeout=_PERMISSION_SECONDS)
        return asking.result() if asking.done() else Standing(None, denied=True)

    async def send(self, notification: Notification) -> object | None:
        # macOS drops what the app in front sends, unless it has a handler that the library lacks.
        if _SYSTEM == "darwin" and _is_in_front():
            return None
        dispatched = asyncio.Event()  # `send_notification` does not say when it has failed
        toast = Toast(
            tr(notification.title),
            notification.body(tr),
            urgency=Urgency.Low if notification.quiet else Urgency.Normal,
            # macOS keeps the first identifiers that it is given for a set of titles, so they are fixed.
            buttons=tuple(
                Button(tr(text), identifier=each.value) for each, text in notification.buttons.items()
            ),
            on_dispatched=dispatched.set,
            identifier=uuid.uuid4().hex,
        )
        with _surviving(), _macos_errors() as errors:
            async with asyncio.timeout(REPLY_SECONDS):
                await self._library.send_notification(toast)
        self._failing = bool(errors) or not dispatched.is_set()
        if self._failing:
            return None
        # The library keeps no toast and registers no activator, so a press in the notification centre may
        # reach nobody. A button that seems to decide must not wait there.
        if _SYSTEM == "win32" and notification.buttons.keys() - {ButtonAction.OPEN}:
            self._leaving[toast.identifier] = timer = QTimer(singleShot=True)
            timer.timeout.connect(lambda: self._tasks.start(self.withdraw(toast.identifier), "toast"))
            timer.start(_TOAST_MS)
        return toast.identifier

    async def withdraw(self, handle: object) -> None:
        if timer := self._leaving.pop(handle, None):
            timer.stop()
        with _surviving():
            async with asyncio.timeout(REPLY_SECONDS):
                await self._library.clear(str(handle))

    def close(self) -> None:
        if self._asking:
            self._asking.cancel()

    async def _ask(self) -> Standing:
        with _surviving():
            if Capability.BUTTONS in await self._library.get_capabilities():
                if not await self._library.request_authorisation():
                    return Standing(None, denied=True)
                layout = MACOS if _SYSTEM == "darwin" else WINDOWS
                return Standing(layout, failing=self._failing)
        return Standing(None)

    @cached_property
    def _library(self) -> DesktopNotifier:
        library = DesktopNotifier("Inbox Tray", Icon(path=RESOURCES / "icons" / "app.png"))
        # Not on each notification: Windows drops those callbacks when a toast times out.
        library.on_clicked = lambda identifier: self._on_action(identifier, ButtonAction.CLICK)
        library.on_button_pressed = self._on_action
        return library


def _is_in_front() -> bool:
    return QGuiApplication.applicationState() is Qt.ApplicationState.ApplicationActive


@contextmanager
def _macos_errors() -> Iterator[list[logging.LogRecord]]:
    """When macOS refuses a notification, desktop-notifier 6.2 only logs that, and calls it dispatched."""
    errors: list[logging.LogRecord] = []

    def note(record: logging.LogRecord) -> bool:
        if record.levelno >= logging.WARNING:
            errors.append(record)
        return True

    backend_log = logging.getLogger("desktop_notifier.backends.macos")
    backend_log.addFilter(note)
    try:
        yield errors
    finally:
        backend_log.removeFilter(note)


@contextmanager
def _surviving() -> Iterator[None]:
    """The library passes on whatever WinRT or Cocoa raises, and an import of either can fail too."""
    try:
        yield
    except Exception as error:  # noqa: BLE001
        log.warning("The system's notifications failed: %r", error)
