"""Announces through one channel, and acts on what the person presses there."""

from collections.abc import Callable
from dataclasses import replace

from inbox_tray.inbox import Decisions, Requests, Venue
from inbox_tray.notify import messages
from inbox_tray.notify.arrivals import Arrivals
from inbox_tray.notify.channel import Action, Channel, Notification
from inbox_tray.notify.failures import Failures
from inbox_tray.settings.config import Config
from inbox_tray.support.alerts import Alerts
from inbox_tray.support.errors import Problem
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text


class Announcer:
    def __init__(
        self,
        requests: Requests,
        decisions: Decisions,
        config: Config,
        alerts: Alerts,
        tasks: Tasks,
        channel: Channel,
        show: Callable[[int | None], None],
    ) -> None:
        """`show` opens the inbox, at an item if it is given one."""
        self._requests, self._decisions, self._config, self._channel = requests, decisions, config, channel
        self._show = show
        self._arrivals = Arrivals(requests, config, tasks, channel)
        self._failures = Failures(requests, config, alerts, tasks, channel)
        config.changed.connect(self._follow_settings)

    def tell(self, problem: Text) -> None:
        """Why something that the person just did was refused. It shows with notifications off too."""
        self._channel.post(
            "refused", replace(messages.problem(self._requests.translate, problem), is_reply=True)
        )

    def withdraw_summary(self) -> None:
        self._arrivals.withdraw_summary()

    def respond(self, notification: Notification, action: Action) -> None:
        if action is Action.CLICK:
            # One that was put up before the setting changed may say that a click only opens it.
            approves = notification.click_approves and self._config.settings.notifications.click_approves
            action = Action.APPROVE if approves else Action.OPEN
        if notification.item_id is None or action is Action.OPEN:
            self._show(notification.item_id)
            return
        try:
            item = self._decisions.decide(
                notification.item_id,
                approve=action is not Action.DENY,
                now=action is Action.RUN_NOW,
                venue=Venue.NOTIFICATION,
            )
        except Problem as problem:
            self.tell(problem.text)
            return
        # The peak began after the notification was put up, so it promised no wait.
        if Action.RUN_NOW not in notification.buttons and (until := self._requests.hold_until(item)):
            self._arrivals.replace(item.id, messages.held(self._requests.now, notification, until))

    def _follow_settings(self) -> None:
        if not self._config.settings.notifications.enabled:
            self._channel.withdraw_all()
