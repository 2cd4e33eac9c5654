"""Changes to the saved list, each of which can be undone without undoing anyone else's."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from inbox_tray.settings.config import Config
from inbox_tray.settings.rules import Rule, in_order
from inbox_tray.support.errors import Conflict
from inbox_tray.support.text import Text
from inbox_tray.ui.rules.wording import title

_UNDO_DEPTH = 50
_ORDER_STEP = 10

Rules = tuple[Rule, ...]


def placed(rules: Sequence[Rule], rule: Rule, after: str = "") -> Rules:
    """With `rule` in place of its earlier self. A new one follows the rule `after`, if its order allows."""
    ids = [each.id for each in rules]
    if rule.id in ids:
        return tuple(rule if each.id == rule.id else each for each in rules)
    at = ids.index(after) + 1 if after in ids else len(ids)
    return in_order((*rules[:at], rule, *rules[at:]))


def without(rules: Sequence[Rule], rule_id: str) -> Rules:
    return tuple(rule for rule in rules if rule.id != rule_id)


def switched(rules: Rules, rule_id: str, on: bool) -> Rules:
    return tuple(rule.model_copy(update={"enabled": on}) if rule.id == rule_id else rule for rule in rules)


def moved(rules: Rules, rule_id: str, target_id: str, *, below: bool) -> Rules:
    """With a rule just above or below the target. Only its order changes: equal ones keep their places."""
    by_id, others = {rule.id: rule for rule in rules}, without(rules, rule_id)
    if rule_id == target_id or not by_id.keys() >= {rule_id, target_id}:
        return rules
    at = others.index(by_id[target_id]) + below
    if rules[at].id == rule_id:
        return rules
    low = others[at - 1].order if at else others[0].order - 2 * _ORDER_STEP
    high = others[at].order if at < len(others) else low + 2 * _ORDER_STEP
    rule = by_id[rule_id].model_copy(update={"order": max(low, (low + high) // 2)})
    return (*others[:at], rule, *others[at:])


@dataclass(frozen=True)
class _Edit:
    before: Rules
    after: Rules
    subject: str
    """The rule that it was about. A move among equal orders changes none of its fields."""


class Edits:
    """Every method that can be refused raises a `Problem`, and then nothing has changed."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._done: deque[_Edit] = deque(maxlen=_UNDO_DEPTH)

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    def apply(self, change: Callable[[Rules], Rules], subject: str = "") -> bool:
        """Whether the list is now different."""
        before = self._latest()
        if (after := change(before)) == before:
            return False
        self._done.append(_Edit(before, self._config.update({"rules": after}).rules, subject))
        return True

    def undo(self) -> str:
        """Gives the id of the rule that the change was about, if there was one."""
        edit, rules = self._done[-1], self._latest()
        was, became, now = ({rule.id: rule for rule in each} for each in (edit.before, edit.after, rules))
        touched = {key for key in was | became if was.get(key) != became.get(key) or key == edit.subject}
        for key in touched & now.keys():
            if now[key] != became.get(key):
                self._done.pop()  # or it would stand in the way of the earlier ones for good
                raise Conflict(
                    Text("“{rule}” has changed since, so that cannot be undone.", rule=title(now[key]))
                )
        self._config.update(
            {"rules": edit.before if rules == edit.after else _put_back(edit, rules, touched)}
        )
        return self._done.pop().subject

    def _latest(self) -> Rules:
        self._config.refresh()  # a hand edit may be younger than the last tick
        return self._config.settings.rules


def _put_back(edit: _Edit, rules: Rules, touched: set[str]) -> Rules:
    """Each touched rule as it was, after the rule that it then followed."""
    kept = {rule.id: [rule] for rule in rules if rule.id not in touched}
    top: list[Rule] = []
    run = top
    for rule in edit.before:
        if rule.id in touched:
            run.append(rule)
        else:
            run = kept.get(rule.id, run)
    return in_order((*top, *(rule for run in kept.values() for rule in run)))
