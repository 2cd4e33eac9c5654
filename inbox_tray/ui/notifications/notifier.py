"""Joins the announcer to the desktop's channel and to the window."""

from PySide6.QtCore import QObject, Signal

from inbox_tray.inbox import Decisions, Requests
from inbox_tray.notify import Action, Announcer, Notification
from inbox_tray.settings.config import Config
from inbox_tray.support.alerts import Alerts
from inbox_tray.support.tasks import Tasks
from inbox_tray.ui.notifications.queue import NotificationQueue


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

    def _respond(self, notification: Notification, action: Action) -> None:
        self._announcer.respond(notification, action)

    def _show(self, item_id: int | None) -> None:
        if item_id is None:
            self.window_requested.emit()
        else:
            self.item_requested.emit(item_id)
