"""Announces arrivals and failures through one channel, and acts on what the person presses there."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

from inbox_tray.inbox import Decisions, Delivery, Item, ItemChanges, Requests, Status, Venue, type_of
from inbox_tray.notify import messages
from inbox_tray.notify.channel import ButtonAction, Channel, Notification
from inbox_tray.policy import Cause
from inbox_tray.settings.config import Config
from inbox_tray.support.alerts import Alerts
from inbox_tray.support.errors import Problem
from inbox_tray.support.tasks import Delay, Tasks
from inbox_tray.support.text import Text

_MOST_AT_ONCE = 3
_SILENCE_AFTER_A_RUN = timedelta(seconds=10)
_GATHER_SECONDS = 0.4
_UNTIL_A_CALL_WAITS = 0.1
_RECOUNT_SECONDS = 5
_SUMMARY = "summary"
_UNDELIVERED = "undelivered"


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

    def respond(self, notification: Notification, action: ButtonAction) -> None:
        if action is ButtonAction.CLICK:
            # One that was put up before the setting changed may say that a click only opens it.
            approves = notification.click_approves and self._config.settings.notifications.click_approves
            action = ButtonAction.APPROVE if approves else ButtonAction.OPEN
        if notification.item_id is None or action is ButtonAction.OPEN:
            self._show(notification.item_id)
            return
        try:
            item = self._decisions.decide(
                notification.item_id,
                approve=action is not ButtonAction.DENY,
                now=action is ButtonAction.RUN_NOW,
                venue=Venue.NOTIFICATION,
            )
        except Problem as problem:
            self.tell(problem.text)
            return
        # The peak began after the notification was put up, so it promised no wait.
        if ButtonAction.RUN_NOW not in notification.buttons and (until := self._requests.hold_until(item)):
            self._arrivals.replace(item.id, messages.held(self._requests.now, notification, until))

    def _follow_settings(self) -> None:
        if not self._config.settings.notifications.enabled:
            self._channel.withdraw_all()


class Arrivals:
    """Each new request is told once, a burst becomes one summary, and what is untrue is taken down."""

    def __init__(self, requests: Requests, config: Config, tasks: Tasks, channel: Channel) -> None:
        self._requests, self._config, self._channel = requests, config, channel
        self._untold: set[int] = set()
        self._told: set[int] = set()
        self._outdated: set[int] = set()
        """Told already, and since then a session has joined or left."""
        self._run: set[int] = set()
        """The requests that came close together and still wait."""
        self._run_is_summarised = False
        self._last_arrival = requests.now()
        self._summary_count = 0
        self._found_at_start = bool(requests.counts().pending)
        self._gathering = Delay(tasks, self._tell)
        self._gathering.start(_GATHER_SECONDS)
        self._just_asked: set[int] = set()
        self._hurried: dict[int, int] = {}
        """Which attempt of each request was told at once."""
        self._hurrying = Delay(tasks, self._tell_those_at_the_desk)
        requests.changed.connect(self._on_change)

    def withdraw_summary(self) -> None:
        self._found_at_start = False
        self._channel.withdraw(_SUMMARY)

    def replace(self, item_id: int, notification: Notification) -> None:
        """Until the request changes again."""
        self._channel.post(_key(item_id), notification)

    def _on_change(self, change: ItemChanges) -> None:
        if self._config.settings.desk_wait_seconds:
            self._just_asked.update(item.id for item in (*change.added, *change.updated))
            self._hurrying.start_within(_UNTIL_A_CALL_WAITS)
        for item in change.added:
            if item.status is Status.PENDING:
                self._note_arrival(item.id)
        for item in change.updated:
            if item.status is not Status.PENDING:
                self._forget(item.id)
            elif item.cause is Cause.STALLED and item.id in self._told:
                self._outdated.add(item.id)
                self._gathering.start_within(_GATHER_SECONDS)
        if self._requests.counts().pending < self._summary_count:
            self._channel.withdraw(_SUMMARY)

    def _note_arrival(self, item_id: int) -> None:
        now = self._requests.now()
        if abs(now - self._last_arrival) > _SILENCE_AFTER_A_RUN:
            self._run.clear()
        if len(self._run) <= _MOST_AT_ONCE:
            self._run_is_summarised = False
        self._last_arrival = now
        self._run.add(item_id)
        self._untold.add(item_id)
        if self._run_is_summarised:
            self._gathering.start(_RECOUNT_SECONDS)  # the count is put right once, when the burst is over
        else:
            self._gathering.start_within(_GATHER_SECONDS)

    def _forget(self, item_id: int) -> None:
        for ids in (self._untold, self._told, self._run):
            ids.discard(item_id)
        self._hurried.pop(item_id, None)
        self._channel.withdraw(_key(item_id))

    def _tell_those_at_the_desk(self) -> None:
        """An agent stands still for each of these, so none waits for a burst to end or joins its summary."""
        asked, self._just_asked = sorted(self._just_asked), set()
        for item in filter(None, map(self._requests.get, asked)):
            is_news = self._hurried.get(item.id) != item.attempts and self._waits_at_the_desk(item)
            if is_news and self._config.settings.notifications.enabled:
                self._hurried[item.id] = item.attempts
                self._untold.discard(item.id)
                self._told.add(item.id)
                self._channel.post(_key(item.id), self._message(item.id))

    def _waits_at_the_desk(self, item: Item) -> bool:
        is_asking = item.status is Status.PENDING and type_of(item).is_call
        return bool(self._config.settings.desk_wait_seconds) and is_asking and self._requests.is_awaited(item)

    def _tell(self) -> None:
        news, self._untold = sorted(self._untold), set()
        greets, self._found_at_start = self._found_at_start, False
        outdated, self._outdated = sorted(self._outdated & self._told), set()
        if not self._config.settings.notifications.enabled:
            return
        for item_id in outdated:
            self._channel.post(_key(item_id), replace(self._message(item_id), quiet=True))
        if news and max(len(news), len(self._run)) > _MOST_AT_ONCE:
            self._run_is_summarised = True
            self._summarise(quiet=False)
            return
        # Those that came one by one overnight must not be forty notifications in the morning.
        if greets or len(self._told) + len(news) > _MOST_AT_ONCE:
            self._summarise(quiet=True)
        for item_id in news:
            self._told.add(item_id)
            self._channel.post(_key(item_id), self._message(item_id))

    def _message(self, item_id: int) -> Notification:
        item = self._requests.require(item_id)
        return messages.request(self._requests, self._config, item, self._channel.room)

    def _summarise(self, *, quiet: bool) -> None:
        for item_id in list(self._told):
            if not self._waits_at_the_desk(self._requests.require(item_id)):
                self._told.remove(item_id)
                self._channel.withdraw(_key(item_id))
        self._summary_count = self._requests.counts().pending
        if self._summary_count:
            self._channel.post(_SUMMARY, messages.summary(self._requests, quiet=quiet))


def _key(item_id: int) -> str:
    return f"request {item_id}"


class Failures:
    """The app's own alerts, and decisions that did not reach their agent. Each is told once."""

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

    def _on_change(self, change: ItemChanges) -> None:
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
