"""Linux's notification service, on the session bus.

desktop-notifier is not used here. It forgets a notification once a button is pressed, though mako and dunst
keep it up. It also drops the token that lets a window come forward, and does not say which service runs.
"""

import asyncio
import html
import logging
from contextlib import suppress
from typing import Any

from dbus_fast import Message, MessageType, Variant
from dbus_fast.aio import MessageBus
from dbus_fast.errors import DBusFastError

from inbox_tray.notify import ButtonAction, Notification
from inbox_tray.support.files import RESOURCES
from inbox_tray.support.language import tr
from inbox_tray.ui import activation
from inbox_tray.ui.notifications.service import REPLY_SECONDS, OnAction, Standing, layout_of

log = logging.getLogger(__name__)

_NAME = "org.freedesktop.Notifications"
_PATH = "/org/freedesktop/Notifications"
_BUS = "org.freedesktop.DBus"
_FAULTS = (DBusFastError, OSError, EOFError)
_ON_THE_BODY = "default"
_ICON = (RESOURCES / "icons" / "app.png").as_uri()
# These take the icon's width from the text, whose columns are counted without it.
_WITHOUT_ICON = frozenset({"mako", "dunst"})
# It would draw the click on the body as an empty button.
_WITHOUT_CLICK = "Xfce Notify Daemon"


class Freedesktop:
    """A notification is known by its number and its service's connection, as each service counts from 1."""

    def __init__(self, on_action: OnAction) -> None:
        self._on_action = on_action
        self._bus: MessageBus | None = None
        self._connecting = asyncio.Lock()
        self._name = ""
        self._failing = False
        self._capabilities: set[str] = set()
        self._tokens: dict[object, str] = {}
        """Of each notification that is up, the activation token of the last click on it."""

    async def standing(self) -> Standing:
        try:
            async with asyncio.timeout(REPLY_SECONDS):
                self._name = (await self._call(_NAME, "GetServerInformation")).body[0]
                self._capabilities = set((await self._call(_NAME, "GetCapabilities")).body[0])
        except _FAULTS:
            return Standing(None)
        return Standing(layout_of(self._name, self._capabilities), failing=self._failing)

    async def send(self, notification: Notification) -> object | None:
        body = notification.body(tr)
        if "body-markup" in self._capabilities:
            body = html.escape(body, quote=False)
        actions = [] if self._name == _WITHOUT_CLICK else [_ON_THE_BODY, ""]
        for action, text in notification.buttons.items():
            actions += [action.value, tr(text)]
        arguments = [
            "Inbox Tray",
            0,
            "" if self._name in _WITHOUT_ICON else _ICON,
            tr(notification.title),
            body,
            actions if "actions" in self._capabilities else [],
            {"urgency": Variant("y", 0 if notification.quiet else 1)},
            -1,
        ]
        try:
            async with asyncio.timeout(REPLY_SECONDS):
                reply = await self._call(_NAME, "Notify", "susssasa{sv}i", *arguments)
        except _FAULTS as error:
            log.warning("The notification service refused a notification: %r", error)
            self._failing = True
            return None
        self._failing = False
        self._tokens[handle := (reply.sender, reply.body[0])] = ""
        return handle

    async def withdraw(self, handle: object) -> None:
        if isinstance(handle, tuple) and self._tokens.pop(handle, None) is not None:
            service, number = handle
            with suppress(*_FAULTS):  # it has just been closed, or its service has gone
                async with asyncio.timeout(REPLY_SECONDS):
                    await self._call(service, "CloseNotification", "u", number)

    def close(self) -> None:
        if self._bus and self._bus.connected:
            self._bus.disconnect()

    async def _call(self, service: str, method: str, signature: str = "", *arguments: Any) -> Message:
        bus = await self._connected()
        reply = await bus.call(Message(service, _PATH, _NAME, method, signature=signature, body=[*arguments]))
        if reply.message_type is not MessageType.METHOD_RETURN:
            raise OSError(reply.error_name)
        return reply

    async def _connected(self) -> MessageBus:
        async with self._connecting:
            if not (self._bus and self._bus.connected):
                self._bus = await MessageBus().connect()
                self._bus.add_message_handler(self._hear)
                rule = f"type='signal',interface='{_NAME}'"
                await self._bus.call(Message(_BUS, "/", _BUS, "AddMatch", signature="s", body=[rule]))
            return self._bus

    def _hear(self, message: Message) -> None:
        if message.interface != _NAME or message.signature not in ("us", "uu"):
            return
        number, value = message.body
        if (handle := (message.sender, number)) not in self._tokens:
            return
        match message.member:
            case "NotificationClosed":
                del self._tokens[handle]
            case "ActivationToken":
                self._tokens[handle] = value
            case "ActionInvoked":
                token, self._tokens[handle] = self._tokens[handle], ""
                with activation.granted(token):
                    self._on_action(handle, ButtonAction.CLICK if value == _ON_THE_BODY else value)
