"""The offer to release waiting calls that a rule of the person's now lets through."""

from inbox_tray.inbox import Change, Decisions, Requests, RuleAdvisor, Status
from inbox_tray.settings.config import Config
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import counted
from inbox_tray.ui.kit.banner import Banner
from inbox_tray.ui.kit.theme import Tone
from inbox_tray.ui.kit.widgets import Button


class CoveredOffer(Banner):
    def __init__(
        self, requests: Requests, decisions: Decisions, advisor: RuleAdvisor, config: Config, tasks: Tasks
    ) -> None:
        self.release = Button("")
        super().__init__(self.release, rounded=False)
        self._requests, self._decisions, self._advisor, self._config = requests, decisions, advisor, config
        self._tasks = tasks
        self._rules = config.settings.rules
        self._ids: set[int] = set()
        self.release.clicked.connect(self._release)
        self.dismissed.connect(self._ids.clear)
        config.changed.connect(self._follow_rules)
        requests.changed.connect(self._follow_items)
        if any(not rule.is_factory for rule in self._rules):
            tasks.start(self._find(), "covered requests")

    def _follow_rules(self) -> None:
        if self._rules != self._config.settings.rules:
            self._rules = self._config.settings.rules
            self._offer(set())  # the old offer must not be taken under the new rules
            self._tasks.start(self._find(), "covered requests")

    def _follow_items(self, change: Change) -> None:
        if self._ids:
            self._offer(self._ids - {item.id for item in change.updated if item.status is not Status.PENDING})

    async def _find(self) -> None:
        rules, found = self._rules, await self._advisor.covered()
        if rules is self._rules:
            self._offer({item.id for item in self._requests.with_status(Status.PENDING)}.intersection(found))

    def _offer(self, ids: set[int]) -> None:
        self._ids.clear()
        self._ids.update(ids)
        if not ids:
            self.hide()
            return
        self.release.say(counted(len(ids), "Approve it", "Approve all {count}"))
        text = counted(
            len(ids),
            "Your rules now allow 1 request that is waiting.",
            "Your rules now allow {count} requests that are waiting.",
        )
        self.tell(text, Tone.ACCENT, "check")

    def _release(self) -> None:
        with self.catching():
            self._decisions.decide_many(sorted(self._ids), approve=True)
