"""The app's own alerts, and decisions that did not reach their agent. Each is told once."""

from inbox_tray.inbox import Change, Delivery, Requests
from inbox_tray.notify import messages
from inbox_tray.notify.channel import Channel
from inbox_tray.settings.config import Config
from inbox_tray.support.alerts import Alerts
from inbox_tray.support.tasks import Delay, Tasks

_GATHER_SECONDS = 0.4
_UNDELIVERED = "undelivered"


class Failures:
    def __init__(
        self, requests: Requests, config: Config, alerts: Alerts, tasks: Tasks, channel: Channel
    ) -> None:
        self._requests, self._config, self._alerts, self._channel = requests, config, alerts, channel
        self._told_alerts: dict[str, str] = {}
        self._failed = {item.id for item in requests.values() if item.delivery is Delivery.FAILED}
        self._untold: set[int] = set()
        self._showing: set[int] = set()
        self._gathering = Delay(tasks, self._tell)
        self._gather()
        alerts.changed.connect(self._gather)
        requests.changed.connect(self._on_change)

    def _gather(self) -> None:
        self._gathering.start_within(_GATHER_SECONDS)

    def _tell(self) -> None:
        self._tell_alerts()
        self._tell_failures()

    def _on_change(self, change: Change) -> None:
        for item in change.updated:
            if item.delivery is not Delivery.FAILED:
                self._forget(item.id)
            elif item.id not in self._failed:
                self._failed.add(item.id)
                self._untold.add(item.id)
                self._gather()
        for item in change.removed:
            self._forget(item.id)

    def _forget(self, item_id: int) -> None:
        self._failed.discard(item_id)
        self._untold.discard(item_id)
        if item_id in self._showing:
            self._channel.withdraw(_UNDELIVERED)

    def _tell_alerts(self) -> None:
        current = self._alerts.current
        told, self._told_alerts = self._told_alerts, {topic: str(text) for topic, text in current.items()}
        for topic in told.keys() - current.keys():
            self._channel.withdraw(f"alert {topic}")
        for topic, text in current.items():
            if told.get(topic) != str(text) and self._config.settings.notifications.enabled:
                self._channel.post(f"alert {topic}", messages.problem(self._requests.translate, text))

    def _tell_failures(self) -> None:
        news, self._untold = self._untold, set()
        if news and self._config.settings.notifications.enabled:
            self._showing = news
            items = [self._requests.require(item_id) for item_id in sorted(news)]
            self._channel.post(_UNDELIVERED, messages.undelivered(self._requests, items))
