"""A tool's arguments as a form that a person can read: one name and one value to a line."""

import json
from collections.abc import Iterator, Mapping

from inbox_tray.support.language import tr
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.styles import Style
from inbox_tray.ui.kit.text_view import TextView
from inbox_tray.ui.kit.theme import Tone, font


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
        for name, value in _fields(arguments):
            self.add(name, value)


def argument_form(arguments: Mapping[str, object]) -> TextView:
    form = Form()
    form.add_arguments(arguments)
    return TextView(form.text, face=font(0.95, mono=True), box=Text("Arguments"), styles=form.styles)


def _fields(arguments: Mapping[str, object]) -> Iterator[tuple[str, str]]:
    stack = list(reversed(list(arguments.items())))
    while stack:
        name, value = stack.pop()
        if value and isinstance(value, dict | list):
            inner = value.items() if isinstance(value, dict) else enumerate(value, 1)
            stack += reversed([(f"{name} › {key}", each) for key, each in inner])
        elif value in ("", [], {}):
            yield name, tr("(empty)")
        else:
            yield name, value if isinstance(value, str) else json.dumps(value)
