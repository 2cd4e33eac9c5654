"""Each step takes the first rule that matches it. The call takes the strictest result."""

from collections.abc import Container, Iterable
from functools import cache
from typing import NamedTuple

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.call import Kind
from inbox_tray.policy.rules.conditions import Conditions, risk_of
from inbox_tray.policy.rules.subjects import CallContext
from inbox_tray.settings.rules import Action, Rule
from inbox_tray.step import Step
from inbox_tray.support.memory import collector_paused

_STRICTNESS = {Action.ALLOW: 0, None: 1, Action.DEFER: 2, Action.DENY: 3}


class StepResult(NamedTuple):
    step: Step
    action: Action | None
    """None where no rule has an opinion."""
    rule: Rule | None = None
    """None with `defer` where the step is unread, or reaches `deferRiskAt`."""
    timed_out: bool = False

    @property
    def risk(self) -> int:
        return risk_of(self.step.effects)


class RulesResult(NamedTuple):
    step_results: tuple[StepResult, ...]
    decisive: StepResult
    """The first of the strictest."""

    @property
    def action(self) -> Action | None:
        return self.decisive.action

    @property
    def risk(self) -> int:
        return max(step_result.risk for step_result in self.step_results)

    @property
    def allowed_by_own_rules(self) -> bool:
        return self.action is Action.ALLOW and not any(
            each.rule and each.rule.is_factory for each in self.step_results
        )


class Rulebook:
    def __init__(self, rules: Iterable[Rule], defer_risk_at: int = 0) -> None:
        self._conditions = [Conditions(rule) for rule in rules if rule.enabled]
        self._defer_risk_at = defer_risk_at
        self._candidates = cache(self._find_candidates)

    def _find_candidates(self, kind: Kind, effects: frozenset[str]) -> list[Conditions]:
        return [
            each
            for each in self._conditions
            if each.reads_whole_line or each.matches_kind_and_effects(kind, effects)
        ]

    @collector_paused()
    def judge(self, analysis: Analysis) -> RulesResult:
        trial, step_results, decisive = RuleMatches(analysis), [], None
        outer = StepResult(analysis.steps[0], None)
        for index, step in enumerate(analysis.steps):
            step_result = self._rule_on(index, step, trial)
            if not step.via:
                outer = step_result
            elif _is_own_allow(outer) and step_result.action is not Action.DENY:
                step_result = outer._replace(
                    step=step
                )  # allowing a command allows the scripts that it starts
            step_results.append(step_result)
            if decisive is None or _STRICTNESS[step_result.action] > _STRICTNESS[decisive.action]:
                decisive = step_result
        return RulesResult(tuple(step_results), decisive or step_results[0])

    def _rule_on(self, index: int, step: Step, trial: "RuleMatches") -> StepResult:
        for conditions in self._candidates(trial.analysis.intent.kind, step.effects):
            if conditions.asks_more:
                if (matching_steps := trial.matching_steps(conditions)) is None:
                    return StepResult(step, Action.DEFER, conditions.rule, timed_out=True)
                if index not in matching_steps:
                    continue
            if not (step.unparsed and conditions.allows):
                return StepResult(step, conditions.rule.action, conditions.rule)
        too_risky = 0 < self._defer_risk_at <= risk_of(step.effects)
        return StepResult(step, Action.DEFER if too_risky or "unread" in step.effects else None)


def _is_own_allow(result: StepResult) -> bool:
    return result.action is Action.ALLOW and result.rule is not None and not result.rule.is_factory


class RuleMatches:
    """Tries a rule on a whole call at once, and only when one of its steps gets that far down the list."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self._case: CallContext | None = None
        self._results: dict[Conditions, Container[int] | None] = {}

    def matching_steps(self, conditions: Conditions) -> Container[int] | None:
        """The places of the steps that the rule matches. None if its patterns ran out of time."""
        if conditions not in self._results:
            self._case = self._case or CallContext(self.analysis)
            try:
                self._results[conditions] = (
                    _matching_steps(conditions, self._case) if conditions.fit_call(self.analysis) else ()
                )
            except TimeoutError:
                self._results[conditions] = None
        return self._results[conditions]


def _matching_steps(conditions: Conditions, case: CallContext) -> Container[int]:
    matching_steps = {index for index, subject in enumerate(case.subjects) if conditions.fit_step(subject)}
    if not conditions.reads_whole_line:
        return matching_steps
    if conditions.rule.match.exact:
        whole = case.exactly
    elif not matching_steps:
        whole = case.whole
    else:
        return matching_steps
    return range(len(case.subjects)) if conditions.fit_step(whole) else matching_steps
