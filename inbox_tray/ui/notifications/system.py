"""The system's own notifications. Their libraries are slow to import, so that waits for the first one."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from inbox_tray.notify import ButtonAction, Notification, Respond, fit
from inbox_tray.support.language import tr
from inbox_tray.support.tasks import Tasks
from inbox_tray.ui import session_bus
from inbox_tray.ui.notifications.service import NotificationService, Standing


class _SentNotification(NamedTuple):
    handle: object
    notification: Notification
    """In its own words, but offering only what went out."""


class System:
    def __init__(self, tasks: Tasks, respond: Respond) -> None:
        self._tasks, self._respond = tasks, respond
        self._sent: dict[str, _SentNotification] = {}

    async def standing(self) -> Standing:
        return await self._service.standing()

    async def show(self, key: str, notification: Notification, *, needs_actions: bool) -> bool:
        """Whether it went out."""
        layout = (await self.standing()).layout
        if not layout or (needs_actions and not layout.takes_actions):
            return False
        fitted = fit(notification, layout, tr)
        if (handle := await self._service.send(fitted)) is None:
            return False
        offered = replace(notification, buttons=fitted.buttons, click_approves=fitted.click_approves)
        self._sent[key] = _SentNotification(handle, offered)
        return True

    async def withdraw(self, key: str) -> None:
        if sent := self._sent.pop(key, None):
            await self._service.withdraw(sent.handle)

    def close(self) -> None:
        if "_service" in vars(self):
            self._service.close()

    @cached_property
    def _service(self) -> NotificationService:
        if session_bus.IN_USE:
            from inbox_tray.ui.notifications.freedesktop import Freedesktop

            return Freedesktop(self._on_action)
        from inbox_tray.ui.notifications.native import Native

        return Native(self._tasks, self._on_action)

    def _on_action(self, handle: object, action: str) -> None:
        sent = next((each for each in self._sent.values() if each.handle == handle), None)
        if sent and action in (*sent.notification.buttons, ButtonAction.CLICK):
            self._respond(sent.notification, ButtonAction(action))
