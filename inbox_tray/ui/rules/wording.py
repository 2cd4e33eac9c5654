"""Rules, and what they make of a call, in a few words."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from inbox_tray.call import Decision
from inbox_tray.inbox import Ruling
from inbox_tray.inbox.wording import why
from inbox_tray.policy.rules import StepResult
from inbox_tray.settings.rules import Action, Rule
from inbox_tray.support.language import tr
from inbox_tray.support.text import Text, one_line
from inbox_tray.ui.kit.theme import Tone
from inbox_tray.ui.rules.conditions import CONDITIONS, KINDS, LOSSES, SCOPES, effect_labels

LONGEST_LINE = 200


class Tag(NamedTuple):
    text: Text
    tone: Tone


ACTION_TAGS = {
    Action.ALLOW: Tag(Text("Allows"), Tone.SUCCESS),
    Action.DEFER: Tag(Text("Queues"), Tone.AMBER),
    Action.DENY: Tag(Text("Refuses"), Tone.DANGER),
    None: Tag(Text("No rule"), Tone.MUTED),
}


def title(rule: Rule) -> str:
    return one_line(tr(rule.label), 80)


def conditions_in_words(rule: Rule) -> str:
    return " · ".join(_conditions(rule)) or tr("Every call")


def fits_search(rule: Rule, words: list[str]) -> bool:
    if not words:
        return True
    text = f"{rule.id} {tr(rule.label)} {conditions_in_words(rule)}".casefold()
    return all(word in text for word in words)


def _conditions(rule: Rule) -> Iterator[str]:
    used = rule.match.model_dump(exclude_defaults=True, by_alias=False)
    for name, condition in CONDITIONS.items():
        if name in used and name != "until":  # a row says that in its own way
            values = used[name] if isinstance(used[name], tuple) else (used[name],)
            text = one_line(tr(", ").join(_value(name, value) for value in values), LONGEST_LINE)
            yield text if name == "effect" else tr("{field}: {cause}", field=condition.title, cause=text)


def _value(condition: str, value: Any) -> str:
    match condition:
        case "effect":
            return tr(effect_labels()[value])
        case "loss":
            return tr(LOSSES[value])
        case "kind":
            return tr(KINDS[value])
        case "scope":
            return tr(SCOPES[value])
    return str(value)


def outcome(ruling: Ruling) -> Action | None:
    """What becomes of a call. An allow rule differs from no rule: it can answer the agent's own prompt."""
    if ruling.decision is Decision.PASS:
        return Action.ALLOW if ruling.rule else None
    return Action(ruling.decision.value)


def because(ruling: Ruling) -> Text:
    if ruling.cause:
        return why(ruling.cause, ruling.rule)
    if ruling.decision is Decision.PASS and not ruling.rule:
        if ruling.rules_result.action:
            return Text("Inbox Tray is paused, so every call passes.")
        return Text("No rule stops it.")
    return _by_rule(ruling.rules_result.decisive)


def _by_rule(step_result: StepResult) -> Text:
    rule = step_result.rule.label if step_result.rule else ""
    if step_result.action is Action.DENY:
        return Text("The rule “{rule}” refuses it.", rule=rule)
    return Text("The rule “{rule}” allows it.", rule=rule)


def winner(step_result: StepResult) -> str:
    """Which rule a step takes, and what the step does."""
    if step_result.rule and step_result.timed_out:
        who = tr("The rule “{rule}” took too long to check.", rule=title(step_result.rule))
    elif step_result.rule:
        who = title(step_result.rule)
    else:
        who = tr("No rule matches")
    effects = [tr(label) for name, label in effect_labels().items() if name in step_result.step.effects]
    step = step_result.step
    details = [*([tr(step.loss.sentence)] if step.loss else []), *(one_line(each, 80) for each in step.via)]
    return " · ".join((who, *details, *effects, tr("Risk {risk}", risk=step_result.risk)))
