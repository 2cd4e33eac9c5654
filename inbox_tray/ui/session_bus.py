"""What the tray and the notifications need to know about a Linux desktop's services."""

import sys
from collections.abc import Callable

from PySide6.QtCore import QObject

TRAY = "org.kde.StatusNotifierWatcher"
NOTIFICATIONS = "org.freedesktop.Notifications"

IN_USE = sys.platform == "linux"
_REPLY_MS = 5000

if IN_USE:
    from PySide6.QtDBus import QDBus, QDBusConnection, QDBusMessage, QDBusServiceWatcher


def watch(service: str, owner: QObject, changed: Callable[[bool, bool], object]) -> None:
    """Call `changed(went, came)` when a program gives up or takes the service. A handover is both."""
    if IN_USE:
        mode = QDBusServiceWatcher.WatchModeFlag.WatchForOwnerChange
        watcher = QDBusServiceWatcher(service, QDBusConnection.sessionBus(), mode, owner)
        watcher.serviceOwnerChanged.connect(lambda _, old, new: changed(bool(old), bool(new)))


def is_running(service: str) -> bool:
    if not IN_USE:
        return False
    bus = QDBusConnection.sessionBus()
    return bus.isConnected() and bool(bus.interface().isServiceRegistered(service).value())


def notification_capabilities() -> frozenset[str]:
    """Empty where no service answers. It blocks, and starts a service that runs on demand."""
    question = QDBusMessage.createMethodCall(
        NOTIFICATIONS, "/org/freedesktop/Notifications", NOTIFICATIONS, "GetCapabilities"
    )
    reply = QDBusConnection.sessionBus().call(question, QDBus.CallMode.Block, _REPLY_MS)
    answered = reply.type() is QDBusMessage.MessageType.ReplyMessage
    return frozenset(reply.arguments()[0] if answered else ())
