"""Sentences that are translated where they are shown, so the code that makes them needs no language."""

import json
import unicodedata
from collections.abc import Callable


class Text:
    """An English template and its values. A value may be another `Text`.

    Write the template as a literal: that is how `packaging/translations.py` finds it.
    """

    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def render(self, look_up: Callable[[str], str]) -> str:
        values = {
            name: value.render(look_up) if isinstance(value, Text) else value
            for name, value in self.values.items()
        }
        return look_up(self.template).format_map(values)

    def __str__(self) -> str:
        return self.render(str)

    def __repr__(self) -> str:
        return f"Text({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and (self.template, self.values) == (other.template, other.values)

    def __hash__(self) -> int:
        return hash(self.template)


Translate = Callable[[Text], str]
"""Puts a sentence into the person's language. `str` does it for English."""

_AS_IS = "{text}"


def verbatim(text: str) -> Text:
    """Someone else's words, which are neither translated nor read as a template."""
    return Text(_AS_IS, text=text)


def counted(count: int, one: str, many: str, /, **values: object) -> Text:
    """The singular or the plural template. Both may use `{count}`."""
    return Text(one if count == 1 else many, count=count, **values)


# Letters and marks that draw nothing, which `str.isprintable` accepts.
_VARIATION_SELECTORS = (*range(0x180B, 0x1810), *range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0))
_BLANKS = frozenset((*"\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0", *map(chr, _VARIATION_SELECTORS)))


def is_hidden(character: str) -> bool:
    """Whether a reader would miss this character, or be misled by what it does to its neighbours."""
    if character in "\n\t \u3000":
        return False
    return character in _BLANKS or unicodedata.category(character)[0] in "CZ"


def is_right_to_left(character: str) -> bool:
    return unicodedata.bidirectional(character) in ("R", "AL", "AN")


def width(line: str) -> int:
    """In columns. A Chinese character takes two."""
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in line)


def reveal(text: str) -> str:
    """Spell out control, invisible and direction-changing characters, such as `<U+202E>`."""
    if text.isascii() and text.isprintable():
        return text
    return text.translate({ord(each): f"<U+{ord(each):04X}>" for each in set(text) if is_hidden(each)})


def one_line(text: str, limit: int) -> str:
    """A label for a row or a menu. It may be cut, so never ask for an approval on it alone."""
    line = reveal(text[: limit + 1]).replace("\n", " ↵ ").replace("\t", " ")
    return line if len(line) <= limit else line[: limit - 1] + "…"


def as_text(value: object) -> str:
    """An argument's value: a text as it is, and anything else as JSON."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
