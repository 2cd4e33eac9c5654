"""Widgets for a call: its script with the caught steps marked and explained, and its arguments as a form."""

from collections.abc import Iterator, Mapping
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLayout

from inbox_tray.call import Script
from inbox_tray.present.call_view import argument_fields, explain_step
from inbox_tray.step import Step
from inbox_tray.support.language import tr
from inbox_tray.support.text import Text, is_hidden, one_line
from inbox_tray.ui.kit.parts import remark, section
from inbox_tray.ui.kit.text_view import Style, TextView, syntax
from inbox_tray.ui.kit.theme import Tone, font
from inbox_tray.ui.kit.widgets import IconButton

_EXPLAINED = 6
_SCRIPT_LINES = 10
_SEEN_AT_A_GLANCE = 300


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
        (step.text if step.via or (quoting and step.span) else "", " ".join(map(tr, explain_step(step))))
        for step in caught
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


class Form:
    """Text that is built line by line. Names have a look that no value can imitate."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._length = 0
        self.styles: list[Style] = []

    @property
    def text(self) -> str:
        return "\n".join(self._lines)

    def add(self, name: str, value: str = "") -> None:
        if name:
            self.styles.append(Style(self._length, self._length + len(name), Tone.MUTED, bold=True))
        line = ("\n" if "\n" in value else "  ").join(filter(None, (name, value)))
        self._lines.append(line)
        self._length += len(line) + 1

    def add_heading(self, words: str, tone: Tone) -> None:
        self.styles.append(Style(self._length, self._length + len(words), tone, bold=True))
        self.add("", words)

    def add_arguments(self, arguments: Mapping[str, object]) -> None:
        for name, value in argument_fields(arguments, tr("(empty)")):
            self.add(name, value)


def argument_form(arguments: Mapping[str, object]) -> TextView:
    form = Form()
    form.add_arguments(arguments)
    return TextView(form.text, face=font(0.95, mono=True), box=Text("Arguments"), styles=form.styles)
