"""A request's own text as the lines of a card, with secrets masked."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from typing import Any, NamedTuple

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.call import Kind, Question
from inbox_tray.inbox import Item, Requests, arguments, type_of
from inbox_tray.notify.chat.channel import Line
from inbox_tray.support.masking import MASK, is_plainly_a_key, mask, mask_by_name, masked_parts
from inbox_tray.support.place import native
from inbox_tray.support.text import Text, Translate, is_right_to_left, one_line, reveal

# No service takes more, and masking runs on the loop.
_LONGEST = 30_000
_SCRIPT_STEPS = 5

TOO_LONG = Text("It is too long to show whole here. To approve it, use the computer.")
_HIDES_TOO_MUCH = Text("What is masked may be more than a secret. To approve it, use the computer.")
_MAY_BE_REORDERED = Text(
    "Its right-to-left letters may be shown out of order. To approve it, use the computer."
)


class Quoted(NamedTuple):
    lines: tuple[Line, ...]
    flaw: Text | None
    """Why these lines are not enough to say yes to."""


def quote(requests: Requests, item: Item) -> Quoted:
    if arguments.is_stored(item.call) or len(json.dumps(item.call.args, ensure_ascii=False)) > _LONGEST:
        return Quoted(excerpt(requests, item), TOO_LONG)
    analysis = requests.outline(item)
    clear = tuple(_lines(requests.translate, item, analysis))
    lines = tuple(line._replace(quote=reveal(mask(line.quote))) for line in clear)
    # An agent's question is only answered. A yes to anything else lets something run.
    return Quoted(lines, None if questions_of(requests, item) else _flaw(analysis, clear))


def excerpt(requests: Requests, item: Item) -> tuple[Line, ...]:
    """Not the item's summary, which is cut already: half of a secret is no longer known for one."""
    first = islice(_lines(requests.translate, item, requests.outline(item)), 3)
    return tuple(line._replace(quote=brief(line.quote, 200)) for line in first)


def brief(text: str, limit: int) -> str:
    return one_line(mask(text[:_LONGEST]), limit)


def questions_of(requests: Requests, item: Item) -> tuple[Question, ...]:
    """An agent's. A script's question has no options, and takes a plain yes."""
    return requests.outline(item).intent.questions if type_of(item).is_call else ()


def _lines(translate: Translate, item: Item, analysis: Analysis) -> Iterator[Line]:
    intent = analysis.intent
    if own_words := type_of(item).own_words(replace(item, call=analysis.call)):
        yield Line("", "\n".join(own_words), boxed=True)
    elif intent.questions:
        yield from _questions(intent.questions)
    elif item.kind is Kind.BLOCKED and intent.reason:
        yield Line("", intent.reason, boxed=True)
        others = {name: value for name, value in intent.other_arguments().items() if value != intent.reason}
        yield _arguments(translate, others)
    else:
        yield from _call(translate, analysis)


def _call(translate: Translate, analysis: Analysis) -> Iterator[Line]:
    say, intent = translate, analysis.intent
    if not (intent.script and intent.script.language in intent.names):
        yield Line(say(Text("Tool")), one_line(analysis.call.tool, _LONGEST))
    if intent.script:
        yield Line("", intent.script.text.removesuffix("\n"), boxed=True)
    if others := intent.other_arguments():
        yield _arguments(translate, others)
    if intent.escalation:
        yield Line(say(Text("Sandbox")), one_line(intent.escalation, _LONGEST))
    if intent.place.cwd:
        yield Line(say(Text("Runs in")), one_line(native(intent.place.cwd), _LONGEST))
    in_scripts = [step for step in analysis.steps if step.via and (step.loss or step.effects - {"reads"})]
    if in_scripts:
        steps = [brief(f"{step.via[-1]} → {step.text}", 200) for step in in_scripts[:_SCRIPT_STEPS]]
        steps += ["…"] * (len(in_scripts) > _SCRIPT_STEPS)
        yield Line(say(Text("Its scripts run")), "\n".join(steps), boxed=True)


def _arguments(translate: Translate, values: dict[str, Any]) -> Line:
    """Later lines of a text are indented, so that they cannot pass for another argument."""
    rows = []
    for name, value in _masked(mask_by_name(values)).items():
        shown = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        rows.append(f"{name}: {shown}".replace("\n", "\n    "))
    return Line(translate(Text("Arguments")), "\n".join(rows), boxed=True)


def _masked(value: Any) -> Any:
    """Each text by itself: once it is indented or escaped, a secret may no longer be known for one."""
    if isinstance(value, dict):
        return {name: _masked(each) for name, each in value.items()}
    if isinstance(value, list):
        return [_masked(each) for each in value]
    return mask(value) if isinstance(value, str) else value


def _questions(questions: tuple[Question, ...]) -> Iterator[Line]:
    """Options are numbered across all the questions, so that a reply can name them."""
    numbers = count(1)
    for question in questions:
        rows = [question.text]
        for option in question.options:
            # No colon, or what follows a label such as "Use a token" would be masked.
            rows.append(" — ".join(filter(None, (f"{next(numbers)}. {option.label}", option.description))))
        yield Line("", "\n".join(filter(None, rows)), boxed=True)


def _flaw(analysis: Analysis, clear: tuple[Line, ...]) -> Text | None:
    texts = [line.quote for line in clear]
    if any(map(is_right_to_left, set("".join(texts)))):
        return _MAY_BE_REORDERED
    hidden = {*masked_parts(texts), *masked_parts(analysis.intent.other_arguments())} - {MASK}
    paths = [path for step in analysis.steps for path in (step.cwd, *(each.path for each in step.targets))]
    for part in hidden:
        if not is_plainly_a_key(part) or any(part in path for path in paths):
            return _HIDES_TOO_MUCH
    return None
