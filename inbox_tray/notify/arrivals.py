"""Each new request is told once, a burst or a pile becomes one summary, and what is untrue is taken down."""

from datetime import timedelta

from inbox_tray.inbox import Change, Requests, Status
from inbox_tray.notify import messages
from inbox_tray.notify.channel import Channel, Notification
from inbox_tray.settings.config import Config
from inbox_tray.support.tasks import Delay, Tasks

_MOST_AT_ONCE = 3
_SILENCE_AFTER_A_RUN = timedelta(seconds=10)
_GATHER_SECONDS = 0.4
_RECOUNT_SECONDS = 5
_SUMMARY = "summary"


class Arrivals:
    def __init__(self, requests: Requests, config: Config, tasks: Tasks, channel: Channel) -> None:
        self._requests, self._config, self._channel = requests, config, channel
        self._untold: set[int] = set()
        self._told: set[int] = set()
        self._run: set[int] = set()
        """The requests that came close together and still wait."""
        self._run_is_summarised = False
        self._last_arrival = requests.now()
        self._summary_count = 0
        self._found_at_start = bool(requests.counts().pending)
        self._gathering = Delay(tasks, self._tell)
        self._gathering.start(_GATHER_SECONDS)
        requests.changed.connect(self._on_change)

    def withdraw_summary(self) -> None:
        self._found_at_start = False
        self._channel.withdraw(_SUMMARY)

    def replace(self, item_id: int, notification: Notification) -> None:
        """Until the request changes again."""
        self._channel.post(_key(item_id), notification)

    def _on_change(self, change: Change) -> None:
        for item in change.added:
            if item.status is Status.PENDING:
                self._note_arrival(item.id)
        for item in change.updated:
            if item.status is not Status.PENDING:
                self._forget(item.id)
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
        self._channel.withdraw(_key(item_id))

    def _tell(self) -> None:
        news, self._untold = sorted(self._untold), set()
        greets, self._found_at_start = self._found_at_start, False
        if not self._config.settings.notifications.enabled:
            return
        if news and max(len(news), len(self._run)) > _MOST_AT_ONCE:
            self._run_is_summarised = True
            self._summarise(quiet=False)
            return
        # Those that came one by one overnight must not be forty notifications in the morning.
        if greets or len(self._told) + len(news) > _MOST_AT_ONCE:
            self._summarise(quiet=True)
        for item_id in news:
            self._told.add(item_id)
            self._channel.post(
                _key(item_id),
                messages.request(
                    self._requests, self._config, self._requests.require(item_id), self._channel.room
                ),
            )

    def _summarise(self, *, quiet: bool) -> None:
        while self._told:
            self._channel.withdraw(_key(self._told.pop()))
        self._summary_count = self._requests.counts().pending
        if self._summary_count:
            self._channel.post(_SUMMARY, messages.summary(self._requests, quiet=quiet))


def _key(item_id: int) -> str:
    return f"request {item_id}"
