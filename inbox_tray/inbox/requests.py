"""The requests as they are shown. Nothing here changes one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, ValuesView
from dataclasses import dataclass, replace
from functools import partial

from inbox_tray.agents import Hosts
from inbox_tray.analysis.analyze import Analysis
from inbox_tray.analysis.losses import without_copy
from inbox_tray.call import Decision, Intent, Kind, Question
from inbox_tray.history.activity import Entry
from inbox_tray.inbox import arguments, transitions, wording
from inbox_tray.inbox.item import Delivery, Item
from inbox_tray.inbox.ledger import Ledger
from inbox_tray.inbox.request_types import type_of
from inbox_tray.inbox.scheduler import Scheduler
from inbox_tray.inbox.waiting import Waiting
from inbox_tray.loss import NoCopy
from inbox_tray.policy import Assessor
from inbox_tray.present.call_view import CallView
from inbox_tray.present.findings import Emphasis, Finding, Preview, listing, unknown
from inbox_tray.present.headline import Headline, headline
from inbox_tray.present.preview import preview
from inbox_tray.settings.config import Config
from inbox_tray.settings.rules import Rule
from inbox_tray.status import OPEN, Status
from inbox_tray.support.text import Text, Translate
from inbox_tray.support.times import Clock
from inbox_tray.support.workers import Deadline, OutOfTime

_PREVIEW_SECONDS = 8


@dataclass(frozen=True)
class Counts:
    pending: int
    held: int


class Requests(Mapping[int, Item]):
    """Every item by its id, oldest first."""

    def __init__(
        self,
        ledger: Ledger,
        assessor: Assessor,
        config: Config,
        hosts: Hosts,
        scheduler: Scheduler,
        waiting: Sequence[Waiting],
        *,
        clock: Clock,
        translate: Translate,
    ) -> None:
        self._ledger, self._assessor, self._config = ledger, assessor, config
        self._hosts, self._waiting = hosts, waiting
        self.now, self.translate = clock, translate
        self.changed = ledger.changed
        self.hold_until = scheduler.release_time

    def __getitem__(self, item_id: int) -> Item:
        return self._ledger.items[item_id]

    def __iter__(self) -> Iterator[int]:
        return iter(self._ledger.items)

    def __len__(self) -> int:
        return len(self._ledger.items)

    def values(self) -> ValuesView[Item]:
        return self._ledger.items.values()

    def with_status(self, status: Status) -> Iterable[Item]:
        return self._ledger.by_status[status].values()

    def counts(self) -> Counts:
        return Counts(len(self._ledger.by_status[Status.PENDING]), len(self._ledger.by_status[Status.HELD]))

    def pending_by_session(self) -> Counter[str]:
        return Counter(item.session_id for item in self.with_status(Status.PENDING) if item.session_id)

    def require(self, item_id: int) -> Item:
        """As `get`, but raises `NotFound`."""
        return self._ledger.get(item_id)

    def status_after(self, entry: Entry) -> Status | None:
        """What became of a queued call's request. None while it waits, and once it is no longer kept."""
        item = self.get(entry.item_id or 0) if entry.decision is Decision.DEFER else None
        return item.status if item and item.status is not Status.PENDING else None

    def is_awaited(self, item: Item) -> bool:
        """Whether an agent or a script is paused on it."""
        return any(item.id in callers for callers in self._waiting)

    def whole(self, item: Item) -> Item:
        """The item with its large arguments loaded."""
        return replace(item, call=arguments.whole(item.call))

    def read(self, item: Item) -> Analysis:
        """The whole call and its steps."""
        item = self.whole(item)
        analysis = self._assessor.policy.recall(item.call, item.steps)
        return analysis._replace(intent=type_of(item).intent(item, analysis.intent))

    def outline(self, item: Item) -> Analysis:
        """As `read`, with only the start of large arguments. Never ask for an approval on it."""
        item = replace(item, call=arguments.outlined(item.call))
        intent: Intent = type_of(item).intent(item, self._assessor.policy.intent(item.call))
        return Analysis(item.call, intent, item.steps)

    def view(self, item: Item) -> CallView:
        """Of the `outline`, so it is the whole call only where the arguments are not stored apart."""
        analysis = self.outline(item)
        return CallView(analysis, type_of(item).own_words(replace(item, call=analysis.call)))

    def questions(self, item: Item) -> tuple[Question, ...]:
        """An agent's. A script's question has no options, and takes a plain yes."""
        return self.outline(item).intent.questions if type_of(item).is_call else ()

    def headline(self, item: Item) -> Headline | None:
        """What its call does and loses. None for a question, and for anything else that is no call."""
        if item.kind is not Kind.TOOL or not type_of(item).is_call:
            return None
        steps = item.steps or self._assessor.policy.recall(arguments.outlined(item.call), ()).steps
        if item.is_open and not self._config.settings.undo.enabled:
            steps = without_copy(steps, NoCopy.OFF)
        return headline(item.call.tool, steps, item.aims)

    async def preview(self, item: Item) -> Preview:
        """What its call would do if it ran now: the same analysis as at the gate, run again."""
        policy, deadline = self._assessor.policy, Deadline(_PREVIEW_SECONDS, patience=3)

        def look() -> Preview:
            intent, disk = policy.look(call := arguments.whole(item.call), deadline)
            return preview(partial(policy.analyze, call, intent), disk, item.snapshot)

        try:
            found = await self._assessor.workers.in_thread(("preview", item.session_id), look, deadline)
        except TimeoutError:
            found = Preview((unknown(OutOfTime()),))
        return replace(found, findings=(*self._rivals(item), *found.findings))

    def _rivals(self, item: Item) -> Iterator[Finding]:
        """Two pushes to one branch may each look safe, and the second undo the first."""
        others = [each for status in OPEN for each in self.with_status(status)]
        for repository, branch in sorted(item.branches):
            if lines := [
                f"#{each.id} {each.session_title}".strip() + f": {each.summary}"
                for each in others
                if each.session_id != item.session_id and (repository, branch) in each.branches
            ]:
                text = Text("Another session has an open request for {branch} too.", branch=branch)
                yield listing(text, Emphasis.WARNING, lines)

    def why(self, item: Item) -> Text:
        return wording.why(
            item.cause,
            self.rule_of(item),
            "" if item.decided_at and item.status is Status.CANCELLED else item.copy_failure,
            item.call.objection,
        )

    def agent_label(self, item: Item) -> str:
        """A script that names no session is no agent's, whatever its host defaults to."""
        return self._hosts.find(item.call.host).label if item.session_id else ""

    def rule_of(self, item: Item) -> Rule | None:
        """The rule that caught it, if that still exists."""
        return next((rule for rule in self._config.settings.rules if rule.id == item.rule_id), None)

    def delivery_problem(self, item: Item) -> Text | None:
        """Why the notice has not arrived, and what to do."""
        if item.delivery_error == transitions.LAPSED:
            return Text("The agent did not fetch the notice in time. Open the session and tell it yourself.")
        if item.delivery_error == transitions.HELD_BACK:
            return Text("The session is stopped or waiting. It is told once it goes on.")
        if item.delivery_error:
            return self._hosts.find(item.call.host).explain(item.delivery_error)
        return Text("The agent gave no reason.") if item.delivery is Delivery.FAILED else None
