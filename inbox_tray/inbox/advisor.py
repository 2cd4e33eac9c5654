"""What the rules would say of a call, and which rule would spare the person a request."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import islice

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.call import Call, Decision, Kind
from inbox_tray.history.activity import Entry
from inbox_tray.inbox import arguments
from inbox_tray.inbox.item import Item
from inbox_tray.inbox.request_types import type_of
from inbox_tray.inbox.requests import Requests
from inbox_tray.loss import ONLY_COPY
from inbox_tray.policy import Assessor, Cause, Policy, Ruling
from inbox_tray.policy.rules import draft_rule
from inbox_tray.policy.rules.conditions import risk_of
from inbox_tray.settings.config import Config
from inbox_tray.settings.rules import Action, Rule
from inbox_tray.status import Status
from inbox_tray.step import Step
from inbox_tray.support.tasks import in_turns
from inbox_tray.support.times import Clock

_EARLIER_APPROVALS = 2


class RuleAdvisor:
    def __init__(self, assessor: Assessor, requests: Requests, config: Config, clock: Clock) -> None:
        self._assessor, self._requests, self._config = assessor, requests, config
        self._clock = clock

    def policy(self, rules: Sequence[Rule] | None = None) -> Policy:
        """The policy in force, or the same with other rules."""
        if rules is None:
            return self._assessor.policy
        return self._assessor.with_rules([rule for rule in rules if not rule.has_ended(self._clock())])

    async def dry_run(self, call: Call, policy: Policy | None = None) -> Ruling:
        self._config.follow_clock(self._clock())
        return await self._assessor.assess(policy or self.policy(), call)

    def review(self, item: Item, rules: Sequence[Rule] | None = None) -> Ruling:
        """What the rules in force, or others, make of an item's steps."""
        return self.policy(rules).judge(self._requests.read(item))

    def recall(self, entry: Entry) -> Analysis:
        """A recorded call and its steps, to try rules on. Its secrets and file contents are gone."""
        return self.policy().recall(entry.call, entry.steps)

    def draft_rule(self, item: Item) -> Rule | None:
        """The rule that covers exactly this call. None where no rule could let the call through."""
        if (
            item.kind is not Kind.TOOL
            or not type_of(item).is_call
            or item.cause in (Cause.GUARD, Cause.CLASSIFIER)
        ):
            return None
        if arguments.is_stored(item.call) and not self._requests.outline(item).intent.changes:
            return None  # too long to be spelled out in a rule
        ruling = self.review(item)
        return None if ruling.cause in (Cause.GUARD, Cause.WATCH) else draft_rule(ruling.analysis)

    async def covered(self) -> list[int]:
        """The waiting calls that the person's own rules would now let through."""
        found, waiting = [], list(self._requests.with_status(Status.PENDING))
        async for some in in_turns(waiting):
            found += [item.id for item in some if self._is_covered(item)]
        return found

    def is_habit(self, item: Item) -> bool:
        """Whether its approval is at least the third of the same thing, and a rule could spare the next."""
        approved = (
            each
            for status in (Status.USED, Status.APPROVED, Status.HELD)
            for each in self._requests.with_status(status)
            if each.rule_id == item.rule_id and each.id != item.id and each.decided_at and not each.passed
        )
        this, project = _gist(item.steps), item.call.project
        alike = (
            each
            for each in approved
            if each.key == item.key or (this and each.call.project == project and _gist(each.steps) == this)
        )
        is_third = len(list(islice(alike, _EARLIER_APPROVALS))) == _EARLIER_APPROVALS
        return is_third and self.draft_rule(item) is not None

    def _is_covered(self, item: Item) -> bool:
        if item.kind is not Kind.TOOL or not type_of(item).is_call or arguments.is_stored(item.call):
            return False
        if item.cause is Cause.CLASSIFIER:
            return False
        ruling = self.review(item)
        winners = [each.rule for each in ruling.rules_result.step_results if each.action is Action.ALLOW]
        return ruling.decision is Decision.PASS and any(rule and not rule.is_factory for rule in winners)


def _gist(steps: Iterable[Step]) -> frozenset[Hashable]:
    """What the risky steps do, and to what. It is empty for a call that has none."""
    return frozenset(_act(step) for step in steps if risk_of(step.effects, 0) > 1)


def _act(step: Step) -> Hashable:
    if step.targets and not step.remote and all(target.known for target in step.targets):
        changed = frozenset((target.path, target.change) for target in step.targets)
        return step.effects - {ONLY_COPY}, changed
    return step.cwd, step.remote, step.argv or step.text
