"""One view of a call: which parts it has, and what each reader may see of them. A face only lays them out.

- The person at this computer sees `parts`, with nothing hidden.
- A notification or a chat service gets `masked_parts`, since others may read along.
- The agent that made the call gets it back word for word, from `repeat`.
- Whoever has only the hook token gets steps `without_file_text`.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import count
from typing import Any, NamedTuple

from inbox_tray.agents.tools import texts
from inbox_tray.analysis.analyze import Analysis
from inbox_tray.call import Call, Kind, Question
from inbox_tray.effects import known_effects, risky
from inbox_tray.loss import LossKind
from inbox_tray.policy import Ruling
from inbox_tray.settings.rules import Action
from inbox_tray.step import Step
from inbox_tray.support import masking
from inbox_tray.support.masking import MASK, is_plainly_a_key, mask, mask_by_name
from inbox_tray.support.place import native
from inbox_tray.support.text import Text, as_text, one_line

_LONGEST_LINE = 200
_LONGEST_REPEAT = 20_000
_SCRIPT_STEPS = 5


class PartKind(Enum):
    WORDS = auto()
    """A question, a blocker or a raised request, in its author's words."""
    TOOL = auto()
    SCRIPT = auto()
    SANDBOX = auto()
    ARGUMENTS = auto()
    DIRECTORY = auto()
    SCRIPT_STEPS = auto()
    """What the scripts that it starts would do. This was read from files, and is no part of the call."""


class CallPart(NamedTuple):
    kind: PartKind
    rows: tuple[str, ...]

    @property
    def text(self) -> str:
        return "\n".join(self.rows)


@dataclass(frozen=True)
class CallView:
    analysis: Analysis
    own_words: tuple[str, ...] = ()
    """What a raised request shows in place of a call."""

    @property
    def arguments(self) -> dict[str, Any]:
        """Those that no other part shows."""
        intent = self.analysis.intent
        others = intent.other_arguments()
        if intent.kind is Kind.BLOCKED and intent.reason and not self.own_words:
            return {name: value for name, value in others.items() if value != intent.reason}
        return others

    @property
    def directory(self) -> str:
        return native(self.analysis.intent.place.cwd)

    def parts(self) -> Iterator[CallPart]:
        return self._parts(self.arguments)

    def masked_parts(self) -> Iterator[CallPart]:
        for part in self._parts(_masked_values(mask_by_name(self.arguments))):
            yield CallPart(part.kind, (mask(part.text),))

    def masks_only_keys(self) -> bool:
        """Whether a reader of `masked_parts` misses only keys, and no name of a branch or a folder."""
        shown = [part.text for part in self._parts(_masked_values(mask_by_name(self.arguments)))]
        hidden = {*masking.masked_parts(shown), *masking.masked_parts(self.arguments)} - {MASK}
        steps = self.analysis.steps
        paths = [path for step in steps for path in (step.cwd, *(each.path for each in step.targets))]
        return all(is_plainly_a_key(text) and not any(text in path for path in paths) for text in hidden)

    def repeat(self, too_long: str | None = None) -> Iterator[Text]:
        """For the agent to make the call again. `too_long` is the start of a call that cannot be repeated."""
        intent = self.analysis.intent
        yield Text("Tool: {tool}", tool=self.analysis.call.tool)
        if self.directory:
            yield Text("Directory: {directory}", directory=self.directory)
        if too_long is not None:
            yield _cut_short(too_long)
            return
        command = intent.script.text if intent.script else None
        if others := {name: value for name, value in intent.significant_args.items() if value != command}:
            yield Text("Arguments: {arguments}", arguments=repeatable(as_text(others)))
        if command:
            yield Text("Command:\n{command}", command=repeatable(command))

    def _parts(self, arguments: Mapping[str, Any]) -> Iterator[CallPart]:
        intent = self.analysis.intent
        # Later lines of a value are indented, so that they cannot pass for another argument.
        rows = tuple(f"{name}: {as_text(value)}".replace("\n", "\n    ") for name, value in arguments.items())
        found: list[tuple[PartKind, tuple[str, ...]]]
        if self.own_words:
            found = [(PartKind.WORDS, self.own_words)]
        elif intent.questions:
            found = [(PartKind.WORDS, each) for each in _numbered(intent.questions)]
        elif intent.kind is Kind.BLOCKED and intent.reason:
            found = [(PartKind.WORDS, (intent.reason,)), (PartKind.ARGUMENTS, rows)]
        else:
            is_shell = intent.script and intent.script.language in intent.names
            found = [
                (PartKind.TOOL, () if is_shell else (self.analysis.call.tool,)),
                (PartKind.SCRIPT, (intent.script.text.removesuffix("\n"),) if intent.script else ()),
                (PartKind.SANDBOX, (intent.escalation,)),
                (PartKind.ARGUMENTS, rows),
                (PartKind.DIRECTORY, (self.directory,)),
                (PartKind.SCRIPT_STEPS, _script_steps(self.analysis.steps)),
            ]
        return (CallPart(kind, rows) for kind, rows in found if any(rows))


def argument_fields(arguments: Mapping[str, object], empty: str) -> Iterator[tuple[str, str]]:
    """One name and one value to a line, however deep. `empty` stands for a value with nothing in it."""
    stack = list(reversed(list(arguments.items())))
    while stack:
        name, value = stack.pop()
        if value and isinstance(value, dict | list):
            inner = value.items() if isinstance(value, dict) else enumerate(value, 1)
            stack += reversed([(f"{name} › {key}", each) for key, each in inner])
        else:
            yield name, empty if value in ("", [], {}) else as_text(value)


def summary(analysis: Analysis, outlined: Call) -> str:
    """One line, which may be cut. `outlined` is the call with only the start of large arguments."""
    intent = analysis.intent
    if intent.questions:
        text = " ".join(question.text for question in intent.questions)
    elif intent.changes:
        text = f"{analysis.call.tool} {' '.join(native(change.path) for change in intent.changes)}"
    elif intent.kind is Kind.BLOCKED and intent.reason:
        text = intent.reason
    elif intent.script:
        text = intent.script.text
    else:  # the arguments' names are left out, so this is the last chance to mask by them
        text = " ".join((analysis.call.tool, *texts(mask_by_name(dict(outlined.args)))))
    return one_line(text.strip(), _LONGEST_LINE)


def row_line(summary: str, steps: Sequence[Step]) -> str:
    """The first lines of a script seldom say why it waits, so a row gives the risky steps."""
    caught = dict.fromkeys(step.text for step in steps if step.span and step.effects & risky())
    if not caught or "↵" not in summary or any(map(summary.startswith, caught)):
        return summary
    return one_line(" ".join(f"… {text}" for text in caught), _LONGEST_LINE)


def masked_line(text: str, limit: int) -> str:
    """Masked before it is cut, since half of a secret is no longer known for one."""
    return one_line(mask(text[:30_000]), limit)


def repeatable(text: str) -> str | Text:
    return text if len(text) <= _LONGEST_REPEAT else _cut_short(text[:2000])


def without_file_text(step: Step) -> Step:
    """A step inside a script keeps its effects and the name of the script that the call starts."""
    if not step.via:
        return step
    script = step.via[0].partition(": ")[0]  # a Makefile's target follows
    loss = step.loss and replace(step.loss, precious=())
    return replace(step, text="", cwd="", argv=(), via=(script,), loss=loss)


def caught_steps(ruling: Ruling) -> list[Step]:
    """By today's rules. A risky step counts even if no rule stops it now."""
    return list(
        dict.fromkeys(
            result.step
            for result in ruling.rules_result.step_results
            if result.step == ruling.step
            or result.action in (Action.DEFER, Action.DENY)
            or (result.risk >= 2 and not _loses_nothing(result.step))
        )
    )


def explain_step(step: Step) -> list[Text]:
    """What is risky about it, the gravest first."""
    effects = sorted(
        (known_effects()[name] for name in step.effects), key=lambda each: (-each.risk, each.name)
    )
    sentences = [effect.sentence for effect in effects if effect.risk]
    if step.loss and _loses_nothing(step):
        sentences.append(step.loss.sentence)
    if step.via and sentences:
        scripts = one_line(" → ".join(step.via), 300)
        sentences.append(Text("The call reaches it through {scripts}.", scripts=scripts))
    return sentences


def _loses_nothing(step: Step) -> bool:
    return step.loss is not None and step.loss.kind is LossKind.NONE


def _cut_short(start: str) -> Text:
    return Text("{start}… (too long to repeat: use the text of your earlier call)", start=start)


def _masked_values(value: Any) -> Any:
    """Each text by itself: once it is indented or escaped, a secret may no longer be known for one."""
    if isinstance(value, dict):
        return {name: _masked_values(each) for name, each in value.items()}
    if isinstance(value, list):
        return [_masked_values(each) for each in value]
    return mask(value) if isinstance(value, str) else value


def _numbered(questions: Sequence[Question]) -> Iterator[tuple[str, ...]]:
    """Options are numbered across all the questions, so that a reply can name them."""
    numbers = count(1)
    for question in questions:
        # No colon, or what follows a label such as "Use a token" would be masked.
        options = (
            " — ".join(filter(None, (f"{next(numbers)}. {option.label}", option.description)))
            for option in question.options
        )
        yield tuple(filter(None, (question.text, *options)))


def _script_steps(steps: Sequence[Step]) -> tuple[str, ...]:
    found = [step for step in steps if step.via and (step.loss or step.effects - {"reads"})]
    rows = [masked_line(f"{step.via[-1]} → {step.text}", _LONGEST_LINE) for step in found[:_SCRIPT_STEPS]]
    return (*rows, *["…"] * (len(found) > _SCRIPT_STEPS))
