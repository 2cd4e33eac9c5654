"""Every condition of a rule: its title, what it means, and the control that edits it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from inbox_tray.agents import AGENTS
from inbox_tray.call import DEFAULT_HOST, Kind
from inbox_tray.effects import known_effects
from inbox_tray.loss import LossKind
from inbox_tray.support.text import Text
from inbox_tray.ui.rules.fields import AnyOf, EndTime, Field, Glob, Lines, OneOf, SessionChoice, WordsField

KINDS = {
    Kind.TOOL: Text("A tool call"),
    Kind.QUESTION: Text("A question"),
    Kind.BLOCKED: Text("Blocked work"),
}
SCOPES = {"main": Text("The conversation itself"), "worker": Text("A subagent")}
RISKS = {
    1: Text("1: loses little, or is unknown"),
    2: Text("2: reaches beyond the project"),
    3: Text("3: cannot be undone"),
}


@dataclass(frozen=True)
class Condition:
    name: str
    """The field of `Match`."""
    title: Text
    meaning: Text
    control: Callable[..., Field]
    """It is given the title."""
    needs_inbox: bool = False
    """The control is also given what is `Known`."""


LOSSES: dict[str, Text] = {
    LossKind.NONE: Text("Nothing"),
    LossKind.UNDOABLE: Text("Local content"),
    LossKind.UNKNOWN: Text("Not known"),
    LossKind.PERMANENT: Text("A whole disk"),
}


def effect_labels() -> dict[str, Text]:
    return {name: effect.label for name, effect in known_effects().items()}


def _one(example: str) -> Text:
    return Text("Such as {example}", example=example)


def _several(example: str) -> Text:
    return Text("Such as {example}, one per line", example=example)


_OF_THE_STEP = (
    Condition(
        "exact",
        Text("Is exactly"),
        Text("The step, or the whole line, is exactly this text."),
        partial(WordsField, example=_one("rm -rf build"), lines=True),
    ),
    Condition(
        "contains",
        Text("Contains"),
        Text("Any of these is in the step's text, ignoring case."),
        partial(Lines, example=_several("prod.db"), keeps_spaces=True),
    ),
    Condition(
        "not_contains",
        Text("Does not contain"),
        Text("None of these is in the step's text, ignoring case."),
        partial(Lines, example=_several("--dry-run"), keeps_spaces=True),
    ),
    Condition(
        "regex",
        Text("Matches pattern"),
        Text("This JavaScript regular expression is found in the step's text."),
        partial(WordsField, example=_one(r"^git push\b")),
    ),
    Condition(
        "not_regex",
        Text("Does not match"),
        Text("This JavaScript regular expression is not found in the step's text."),
        partial(WordsField, example=_one("--help$")),
    ),
    Condition(
        "effect",
        Text("Has effect"),
        Text("The step has one of these effects."),
        lambda title: AnyOf(title, effect_labels(), more=Text("Choose effects")),
    ),
    Condition(
        "loss",
        Text("Would lose"),
        Text("What the step would remove or replace is one of these."),
        lambda title: AnyOf(title, LOSSES),
    ),
    Condition(
        "min_risk",
        Text("Risk is at least"),
        Text("The step is at least this risky."),
        partial(OneOf, choices=RISKS),
    ),
)
_OF_THE_PLACE = (
    Condition(
        "path",
        Text("Touches path"),
        Text("A path in the step fits one of these. * stays in one folder, and ** crosses folders."),
        partial(Lines, example=_several("**/*.pem")),
    ),
    Condition(
        "cwd",
        Text("Runs in folder"),
        Text("The step's folder fits one of these. * stays in one folder, and ** crosses folders."),
        partial(Lines, example=_several("~/code/**")),
    ),
    Condition(
        "machine",
        Text("Runs on host"),
        Text("The step runs over ssh on a host that fits one of these. * stands for any text."),
        partial(Lines, example=_several("deploy@staging")),
    ),
    Condition(
        "project",
        Text("Project is"),
        Text("The name of the project's folder fits this. * stands for any text."),
        partial(Glob, example=_one("shop-*")),
    ),
)
_OF_THE_CALLER = (
    Condition(
        "tool",
        Text("Tool is"),
        Text("The tool's name fits one of these. * stands for any text."),
        partial(Lines, example=_several("bash")),
    ),
    Condition(
        "kind",
        Text("Call is"),
        Text("The call is of one of these kinds."),
        partial(AnyOf, choices=KINDS),
    ),
    Condition(
        "host",
        Text("Agent is"),
        Text(
            "The agent is one of these: {agents}, or a script's own name.",
            agents=", ".join(agent.name for agent in AGENTS),
        ),
        partial(Lines, example=_several(DEFAULT_HOST)),
    ),
    Condition(
        "scope",
        Text("Comes from"),
        Text("The call comes from the conversation itself, or from a subagent."),
        partial(OneOf, choices=SCOPES),
    ),
    Condition(
        "session",
        Text("Session is"),
        Text("The session's id fits this. * stands for any text."),
        SessionChoice,
        needs_inbox=True,
    ),
)
_OF_THE_TIME = (
    Condition(
        "until",
        Text("Ends at"),
        Text("The rule holds until this time, and is then removed."),
        EndTime,
        needs_inbox=True,
    ),
)

GROUPS = (_OF_THE_STEP, _OF_THE_PLACE, _OF_THE_CALLER, _OF_THE_TIME)
CONDITIONS = {condition.name: condition for group in GROUPS for condition in group}
