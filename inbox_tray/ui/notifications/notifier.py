"""The desktop's channel: it puts notifications up and takes them down in order, for the announcer."""

import asyncio
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from inbox_tray.inbox import Decisions, Requests
from inbox_tray.notify import Announcer, ButtonAction, Notification, Respond, Room
from inbox_tray.settings.config import Config
from inbox_tray.support.alerts import Alerts
from inbox_tray.support.tasks import Tasks
from inbox_tray.ui.activation import on_wayland
from inbox_tray.ui.notifications.system import System

_CLOSE_SECONDS = 2


class Notifier(QObject):
    window_requested = Signal()
    item_requested = Signal(int)

    def __init__(
        self, requests: Requests, decisions: Decisions, config: Config, alerts: Alerts, tasks: Tasks
    ) -> None:
        super().__init__()
        self._queue = NotificationQueue(tasks, self._respond)
        self._announcer = Announcer(requests, decisions, config, alerts, tasks, self._queue, self._show)
        self.tell, self.withdraw_summary = self._announcer.tell, self._announcer.withdraw_summary

    async def abilities(self) -> dict[str, bool]:
        """Whether the system's notifications work. If not, also why, and whether cards stand in."""
        layout, denied, failing = await self._queue.system.standing()
        if layout and not failing and (layout.takes_actions or not self._queue.has_cards):
            return {"notifications": True}
        return {"notifications": False, "denied": denied, "failing": failing, "cards": self._queue.has_cards}

    async def close(self) -> None:
        await self._queue.close()

    def _respond(self, notification: Notification, action: ButtonAction) -> None:
        self._announcer.respond(notification, action)

    def _show(self, item_id: int | None) -> None:
        if item_id is None:
            self.window_requested.emit()
        else:
            self.item_requested.emit(item_id)


if TYPE_CHECKING:
    from inbox_tray.ui.notifications.card import PopupCards


class NotificationQueue:
    # The most that is taken in at a glance. A service that shows less cuts it down again.
    """Puts notifications up and takes them down, in order."""

    room = Room(rows=4, columns=40)

    def __init__(self, tasks: Tasks, respond: Respond) -> None:
        self._tasks, self._respond = tasks, respond
        self.system = System(tasks, respond)
        self._posted: set[str] = set()
        self._on_cards: set[str] = set()
        self._changes: dict[str, Notification | None] = {}
        self._worker: asyncio.Task[None] | None = None
        self._closed = False

    @property
    def has_cards(self) -> bool:
        """On Wayland a window can neither choose its place nor refuse the keyboard."""
        return not on_wayland()

    def post(self, key: str, notification: Notification) -> None:
        if not self._closed:
            self._posted.add(key)
            self._change(key, notification)

    def withdraw(self, key: str) -> None:
        if key in self._posted:
            self._posted.remove(key)
            self._change(key, None)

    def withdraw_all(self) -> None:
        for key in list(self._posted):
            self.withdraw(key)

    async def close(self) -> None:
        """Buttons that outlive the app would do nothing."""
        self._closed = True
        self.withdraw_all()
        if self._worker:
            await asyncio.wait([self._worker], timeout=_CLOSE_SECONDS)
        self.system.close()

    def _change(self, key: str, notification: Notification | None) -> None:
        self._changes[key] = notification
        if not self._worker or self._worker.done():
            self._worker = self._tasks.start(self._make_changes(), "notifications")

    async def _make_changes(self) -> None:
        while self._changes:
            notification = self._changes.pop(key := next(iter(self._changes)))
            await self.system.withdraw(key)
            if key in self._on_cards:
                self._on_cards.remove(key)
                self._cards.withdraw(key)
            if notification:
                await self._show(key, notification)

    async def _show(self, key: str, notification: Notification) -> None:
        card_will_do = self.has_cards or notification.is_reply
        if not await self.system.show(key, notification, needs_actions=self.has_cards) and card_will_do:
            self._on_cards.add(key)
            self._cards.show(key, notification)

    @cached_property
    def _cards(self) -> "PopupCards":
        from inbox_tray.ui.notifications.card import PopupCards

        return PopupCards(self._respond)
