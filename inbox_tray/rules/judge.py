"""Each step takes the first rule that matches it. The call takes the strictest result."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from inbox_tray.call import Step
from inbox_tray.rules.conditions import Conditions, risk_of
from inbox_tray.rules.model import Action, Rule
from inbox_tray.rules.steps import Reading
from inbox_tray.rules.subjects import Case

_STRICTNESS = {Action.ALLOW: 0, None: 1, Action.DEFER: 2, Action.DENY: 3}


class Ruling(NamedTuple):
    step: Step
    action: Action | None
    """None where no rule has an opinion."""
    rule: Rule | None = None
    """None with `defer` where the step is unread, or reaches `deferRiskAt`."""
    timed_out: bool = False

    @property
    def risk(self) -> int:
        return risk_of(self.step.effects)


@dataclass(frozen=True, slots=True)
class Judgement:
    rulings: tuple[Ruling, ...]
    decisive: Ruling
    """The first of the strictest."""

    @property
    def action(self) -> Action | None:
        return self.decisive.action

    @property
    def risk(self) -> int:
        return max(ruling.risk for ruling in self.rulings)

    @property
    def allowed_by_own_rules(self) -> bool:
        return self.action is Action.ALLOW and not any(
            each.rule and each.rule.is_factory for each in self.rulings
        )


class Rulebook:
    def __init__(self, rules: Iterable[Rule], defer_risk_at: int = 0) -> None:
        self._conditions = [Conditions(rule) for rule in rules if rule.enabled]
        self._defer_risk_at = defer_risk_at

    def judge(self, reading: Reading) -> Judgement:
        case, steps = Case(reading), reading.steps
        rulings: list[Ruling | None] = [None] * len(steps)
        for conditions in self._conditions:
            if conditions.of_call and not conditions.fit_call(reading):
                continue
            try:
                won, action, timed_out = _won(conditions, case), conditions.rule.action, False
            except TimeoutError:
                won, action, timed_out = range(len(steps)), Action.DEFER, True
            for index in won:
                step = steps[index]
                if rulings[index] is None and not (step.unparsed and action is Action.ALLOW):
                    rulings[index] = Ruling(step, action, conditions.rule, timed_out)
            if won and None not in rulings:
                break
        found = tuple(ruling or self._unmatched(step) for ruling, step in zip(rulings, steps, strict=True))
        return Judgement(found, max(found, key=lambda ruling: _STRICTNESS[ruling.action]))

    def _unmatched(self, step: Step) -> Ruling:
        too_risky = 0 < self._defer_risk_at <= risk_of(step.effects)
        return Ruling(step, Action.DEFER if too_risky or "unread" in step.effects else None)


def _won(conditions: Conditions, case: Case) -> Sequence[int]:
    """The steps that a rule matches, by their places in the call."""
    won = [index for index, subject in enumerate(case.subjects) if conditions.fit_step(subject)]
    if not conditions.reads_whole_line:
        return won
    if conditions.rule.match.exact:
        whole = case.exactly
    elif not won:
        whole = case.whole
    else:
        return won
    return range(len(case.subjects)) if conditions.fit_step(whole) else won
