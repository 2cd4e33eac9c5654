"""When the person keeps approving the same thing, however it is spelled."""

from collections.abc import Hashable, Iterable
from itertools import islice

from inbox_tray.inbox.facade import Inbox
from inbox_tray.inbox.item import Item, Status
from inbox_tray.loss import ONLY_COPY
from inbox_tray.policy.rules.conditions import risk_of
from inbox_tray.step import Step

_EARLIER_APPROVALS = 2


def is_habit(inbox: Inbox, item: Item) -> bool:
    """Whether its approval is at least the third of the same thing, and a rule could spare the next."""
    approved = (
        each
        for status in (Status.USED, Status.APPROVED, Status.HELD)
        for each in inbox.items.with_status(status)
        if each.rule_id == item.rule_id and each.id != item.id and each.decided_at and not each.passed
    )
    this, project = _gist(item.steps), item.call.project
    alike = (
        each
        for each in approved
        if each.key == item.key or (this and each.call.project == project and _gist(each.steps) == this)
    )
    is_third = len(list(islice(alike, _EARLIER_APPROVALS))) == _EARLIER_APPROVALS
    return is_third and inbox.draft_rule(item) is not None


def _gist(steps: Iterable[Step]) -> frozenset[Hashable]:
    """What the risky steps do, and to what. It is empty for a call that has none."""
    return frozenset(_act(step) for step in steps if risk_of(step.effects, 0) > 1)


def _act(step: Step) -> Hashable:
    if step.targets and not step.remote and all(target.known for target in step.targets):
        changed = frozenset((target.path, target.change) for target in step.targets)
        return step.effects - {ONLY_COPY}, changed
    return step.cwd, step.remote, step.argv or step.text
