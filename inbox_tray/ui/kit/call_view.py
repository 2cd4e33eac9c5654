"""The call itself, with the steps that were caught marked and explained."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLayout

from inbox_tray.call import Script
from inbox_tray.effects import known_effects
from inbox_tray.inbox import Ruling
from inbox_tray.loss import LossKind
from inbox_tray.settings.rules import Action
from inbox_tray.step import Step
from inbox_tray.support.language import tr
from inbox_tray.support.text import Text, is_hidden, one_line
from inbox_tray.ui.kit.parts import remark, section
from inbox_tray.ui.kit.styles import Style, syntax
from inbox_tray.ui.kit.text_view import TextView
from inbox_tray.ui.kit.theme import Tone, font
from inbox_tray.ui.kit.widgets import IconButton

_EXPLAINED = 6
_SCRIPT_LINES = 10
_SEEN_AT_A_GLANCE = 300


def caught_steps(ruling: Ruling) -> list[Step]:
    """By today's rules. A risky step counts even if no rule stops it now."""
    return list(
        dict.fromkeys(
            step_result.step
            for step_result in ruling.rules_result.step_results
            if step_result.step == ruling.step
            or step_result.action in (Action.DEFER, Action.DENY)
            or (step_result.risk >= 2 and not _loses_nothing(step_result.step))
        )
    )


def script_section(script: Script, caught: list[Step]) -> tuple[QLayout, TextView]:
    """With the box that holds the text."""
    spans = [step.span for step in caught if step.span]
    marks = [Style(*span, wash=Tone.AMBER, bold=True) for span in spans]
    text = script.text.removesuffix("\n")
    lines = text.count("\n") + 1
    if lines > 1:
        marks += [Style(*span, wash=Tone.AMBER, whole_line=True) for span in spans]
    title = Text("Command, {count} lines", count=lines) if lines > 1 else Text("Command")
    box = TextView(
        text,
        box=title,
        styles=marks,
        highlight=partial(syntax, script.language),
        fold=_SCRIPT_LINES,
        aim=min(spans)[0] if spans else 0,
    )
    return section(title, box, corner=copier(script.text)), box


def copier(command: str) -> IconButton:
    return IconButton("copy", Text("Copy the command"), lambda: QGuiApplication.clipboard().setText(command))


def is_long(script: Script) -> bool:
    return len(script.text) > _SEEN_AT_A_GLANCE or script.text.count("\n") > 8


def explanations(script: Script | None, caught: list[Step]) -> Iterator[QLayout]:
    quoting = script is not None and (len(caught) > 1 or is_long(script))
    told = dict.fromkeys(
        (step.text if step.via or (quoting and step.span) else "", _sentence(step)) for step in caught
    )
    explained = [(quote, sentence) for quote, sentence in told if sentence]
    for quote, sentence in explained[:_EXPLAINED]:
        quoted = [TextView(one_line(quote, 160), face=font(0.95, mono=True, bold=True))] if quote else []
        yield remark("warning", Tone.AMBER, *quoted, TextView(sentence))
    if (others := len(explained) - _EXPLAINED) > 0:
        yield remark("warning", Tone.AMBER, TextView(tr("and {count} more", count=others)))
    if script and any(map(is_hidden, set(script.text))):
        warning = tr("It has hidden or direction-changing characters, which are spelled out in red.")
        yield remark("error", Tone.DANGER, TextView(warning, Tone.DANGER))


def _loses_nothing(step: Step) -> bool:
    return step.loss is not None and step.loss.kind is LossKind.NONE


def _sentence(step: Step) -> str:
    effects = sorted(
        (known_effects()[name] for name in step.effects), key=lambda each: (-each.risk, each.name)
    )
    sentences = [tr(effect.sentence) for effect in effects if effect.risk]
    if step.loss and _loses_nothing(step):
        sentences.append(tr(step.loss.sentence))
    if step.via and sentences:
        sentences.append(
            tr("The call reaches it through {scripts}.", scripts=one_line(" → ".join(step.via), 300))
        )
    return " ".join(sentences)
