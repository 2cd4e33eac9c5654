"""The rule that covers exactly one call, and a new rule's place in the list."""

import glob
from collections.abc import Sequence

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.policy.rules.exact import without_secrets
from inbox_tray.policy.rules.judge import RulesResult
from inbox_tray.settings.rules import DEFAULT_ORDER, Action, Match, Rule
from inbox_tray.support.masking import mask
from inbox_tray.support.text import one_line

_LONGEST_EXACT = 10_000
AFTER_DEFER_RULES = 1000
"""The order that a new rule asks for if it is to answer prompts only, and leave what is risky queued."""


def draft_rule(analysis: Analysis) -> Rule | None:
    """None where no rule could vouch for the call."""
    intent = analysis.intent
    if any(step.unparsed and not step.via for step in analysis.steps):
        return None
    tool = (glob.escape(analysis.call.tool),)
    if intent.changes and not intent.escalation:
        paths = [change.path for change in intent.changes]
        name, match = " ".join(paths), Match(tool=tool, path=tuple(map(glob.escape, paths)))
    elif len(analysis.exact) <= _LONGEST_EXACT:
        name = analysis.text if intent.script else analysis.call.tool
        match = Match(tool=tool, cwd=(glob.escape(intent.place.cwd),), exact=without_secrets(analysis))
    else:
        return None
    return Rule(name=one_line(mask(name), 80), action=Action.ALLOW, match=match)


def insert_allow(rules: Sequence[Rule], rule: Rule, rules_result: RulesResult) -> tuple[Rule, ...]:
    """Put it after the deny rules and before the defer rules.

    Where those are mixed, it goes after as many deny rules as it can while still beating those that caught
    the call.
    """
    others = [
        each for each in rules if (each.action, each.match, each.enabled) != (rule.action, rule.match, True)
    ]
    winners = {
        step_result.rule.id
        for step_result in rules_result.step_results
        if step_result.rule and step_result.action is Action.DEFER
    }
    end = len(others)
    first_defer = next(
        (at for at, each in enumerate(others) if each.action is Action.DEFER or each.is_factory), end
    )
    first_winner = next((at for at, each in enumerate(others) if each.id in winners), end)
    after_denies = max((at + 1 for at, each in enumerate(others) if each.action is Action.DENY), default=0)
    place = min(max(first_defer, after_denies), first_winner)
    if rule.order == AFTER_DEFER_RULES and not winners:
        place = max((at + 1 for at, each in enumerate(others) if each.action is not Action.ALLOW), default=0)
    before, after = others[:place], others[place:]
    order = after[0].order - 1 if after else DEFAULT_ORDER
    if before:
        order = max(order, before[-1].order)
    return (*before, rule.model_copy(update={"order": order}), *after)


def insert_rule(rules: Sequence[Rule], rule: Rule, rules_result: RulesResult) -> tuple[Rule, ...]:
    """Where it wins for the call that it was made from."""
    if rule.action is Action.ALLOW:
        return insert_allow(rules, rule, rules_result)
    order = min((each.order - 1 for each in rules), default=DEFAULT_ORDER)
    return (rule.model_copy(update={"order": min(order, DEFAULT_ORDER)}), *rules)
