"""An agent's message, made easy to read. Only looks are taken from its Markdown.

Qt's own reader would load images and hide where a link leads. Here they stay as typed, as does HTML.
"""

import re
import textwrap
from collections.abc import Iterator

from PySide6.QtWidgets import QLayout

from inbox_tray.support.text import Text
from inbox_tray.ui.kit.text_view import Style, TextView
from inbox_tray.ui.kit.theme import Tone, font
from inbox_tray.ui.kit.widgets import column

_MOST_BOXES = 20
_CODE_OR_TABLE = re.compile(
    r"^ *(?P<fence>`{3,}|~{3,})[\w+#. -]*\n(?P<code>(?s:.*?))(?:^ *(?P=fence) *$|\Z)"
    r"|(?P<table>(?:^\|.*\| *(?:\n|\Z)){2,})",
    re.MULTILINE,
)
_HEADING = re.compile(r"#{1,6} +")
_LIST_ITEM = re.compile(r"( {0,12})(?:[-*+]|(\d{1,3}[.)])) +")
_MARKED = re.compile(r"`(?P<code>[^`]+)`|(?<![\w/*])\*\*(?P<bold>[^\s*/][^*]*)\*\*", re.ASCII)


def prose(markdown: str) -> QLayout:
    return column(*_passages(markdown.replace("\r\n", "\n")))


def _passages(markdown: str) -> Iterator[TextView]:
    at = 0
    for found in list(_CODE_OR_TABLE.finditer(markdown))[:_MOST_BOXES]:
        yield from _paragraphs(markdown[at : found.start()])
        code = textwrap.dedent(found["table"] or found["code"]).rstrip()
        yield TextView(code, face=font(0.9, mono=True), box=Text("Code"))
        at = found.end()
    yield from _paragraphs(markdown[at:])


def _paragraphs(markdown: str) -> Iterator[TextView]:
    text, styles = "", []
    for line in markdown.strip("\n").split("\n"):
        start, rest = len(text), line
        if heading := _HEADING.match(line):
            rest = line[heading.end() :]
        elif item := _LIST_ITEM.match(line):
            marker, rest = f"{item[1] * 3}{item[2] or '•'}  ", line[item.end() :]
            styles.append(Style(start, start + len(marker), Tone.MUTED, hangs=True))
            text += marker
        words, marks = _unmarked(rest, len(text))
        text += f"{words}\n"
        styles += [*marks, Style(start, len(text), bold=True)] if heading else marks
    if text.strip():
        yield TextView(text.rstrip(), styles=styles)


def _unmarked(line: str, start: int) -> tuple[str, list[Style]]:
    """The line without its backticks and stars, and the styles that stand for them."""
    text, styles, at = "", [], 0
    for found in _MARKED.finditer(line):
        text += line[at : found.start()]
        first = start + len(text)
        words, inner = (found["code"], []) if found["code"] else _unmarked(found["bold"], first)
        look = Style(first, first + len(words), wash=Tone.MUTED if found["code"] else None)
        styles += [look._replace(bold=not found["code"]), *inner]
        text, at = text + words, found.end()
    return text + line[at:], styles
