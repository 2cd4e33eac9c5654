"""A word of a command, with how far its text can be trusted.

A `Word` is no string, so the type checker stops code that would work on the text and forget the doubt. A word
that is made from another comes from `with_text` or `join`, which keep it.
"""

import glob
import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

_LONGEST = 2_000_000
_has_letters = re.compile(r"\w").search
_has_wildcard = re.compile(r"[*?\[]").search


class TooMuch(Exception):
    """The script is past one of the reader's limits."""


class Doubt(IntEnum):
    """A word made of several parts has the greatest doubt of any."""

    NONE = 0
    TEMPORARY = 1
    """All is known but the random part of a name in a temp folder."""
    UNKNOWN = 2
    """It is only settled when it runs. The text is the best guess, or what was written."""
    DOWNLOAD = 3
    """It comes from the network."""


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    doubt: Doubt = Doubt.NONE
    glob: str = ""
    """The pattern that it stands for, with its quoted parts escaped. Empty if it has no live wildcard."""

    @property
    def known(self) -> bool:
        return self.doubt is Doubt.NONE

    @property
    def downloaded(self) -> bool:
        return self.doubt is Doubt.DOWNLOAD

    def with_text(self, text: str) -> "Word":
        """A word that was worked out from this one."""
        if text == self.text:
            return self
        word = Word(text, self.doubt)
        if not self.glob:
            return word
        # Where only some wildcards were quoted, there is no telling which of them are left.
        return word.unquoted() if self.glob == self.text else word.doubted()

    def doubted(self, doubt: Doubt = Doubt.UNKNOWN) -> "Word":
        return self if self.doubt >= doubt else Word(self.text, doubt, self.glob)

    def quoted(self) -> "Word":
        return Word(self.text, self.doubt) if self.glob else self

    def unquoted(self) -> "Word":
        return Word(self.text, self.doubt, self.text) if _has_wildcard(self.text) else self


def unknown(text: str) -> Word:
    return Word(text, Doubt.UNKNOWN)


def texts(words: Sequence[Word]) -> list[str]:
    return [word.text for word in words]


def join(parts: Sequence[Word], separator: str = "") -> Word:
    """One word that is as uncertain as its parts."""
    if len(parts) == 1:
        return parts[0]
    if sum(len(part.text) for part in parts) > _LONGEST:  # a variable that doubles itself
        raise TooMuch
    doubt = max((part.doubt for part in parts), default=Doubt.NONE)
    if doubt is Doubt.DOWNLOAD:
        # It is a download if it starts with one. Punctuation may come first, as in `& { $(irm ...) }`.
        first = next((part for part in parts if _has_letters(part.text)), None)
        doubt = doubt if first is None or first.downloaded else Doubt.UNKNOWN
    text = separator.join(texts(parts))
    if not any(part.glob for part in parts):
        return Word(text, doubt)
    return Word(text, doubt, separator.join(part.glob or glob.escape(part.text) for part in parts))
