"""What the reader of each language hands over: commands, and the state of the shell that runs them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, Protocol

from inbox_tray.support.place import Place

Span = tuple[int, int]
Where = Literal["here", "machine", "container"]

_HAS_LETTERS = re.compile(r"\w").search


class TooMuch(Exception):
    """The script is too long or too deep to read in time."""


class Unknown(str):
    """A word that is only settled when it runs. It holds the best guess, or the text as written."""

    __slots__ = ()


class Download(Unknown):
    """A word that comes from the network."""

    __slots__ = ()


def join(parts: list[str], separator: str = "") -> str:
    """One word that is as uncertain as its parts."""
    parts = [part for part in parts if part or separator]
    if len(parts) == 1:
        return parts[0]
    if sum(map(len, parts)) > 2_000_000:  # a variable that doubles itself
        raise TooMuch
    text = separator.join(parts)
    # Punctuation may come first, as in `& { $(irm ...) }`.
    if isinstance(next((part for part in parts if _HAS_LETTERS(part)), None), Download):
        return Download(text)
    return Unknown(text) if any(isinstance(part, Unknown) for part in parts) else text


@dataclass(frozen=True, slots=True)
class Stream:
    """What flows through a pipe, or lies in a file that the script made."""

    text: str | None = None
    download: bool = False
    span: Span | None = None
    heredoc: str = ""
    """The lines as written, which join the text of a step that runs them."""

    def as_word(self, written: str) -> str:
        if self.download:
            return Download(written)
        if self.text is None:
            return Unknown(written)
        return type(self.text)(self.text.rstrip("\n"))


OPAQUE = Stream()
DOWNLOAD = Stream(download=True)


def stream_of(word: str) -> Stream:
    return DOWNLOAD if isinstance(word, Download) else Stream(word)


@dataclass(slots=True)
class Command:
    """A simple command. Its spans count in the `source` of its scope."""

    words: list[str]
    spans: list[Span]
    span: Span
    stdin: Stream | None = None
    redirects: tuple[str, ...] = ()
    """The files that its output goes to."""
    assigns: tuple[str, ...] = ()
    """The names of the variables that it sets."""
    inputs: tuple[str, ...] = ()
    """The files that its input comes from."""

    def part(self, start: int, stop: int | None = None) -> "Command":
        """The command that some of these words make."""
        spans = self.spans[start:stop]
        end = self.span[1] if stop is None else spans[-1][1]
        return Command(self.words[start:stop], spans, (spans[0][0], end), self.stdin)


@dataclass(slots=True)
class Scope:
    """One shell, as far as its state can be followed. `variables` is replaced and never changed."""

    source: str
    language: str
    cwd: str
    variables: Mapping[str, str]
    offset: int = 0
    """Where `source` starts in the whole script."""
    pinned: Span | None = None
    """The word that `source` came from, where it does not stand in the script letter for letter."""
    where: Where = "here"
    fed: bool = False
    """Its commands are run for a list of names, as by `xargs`."""
    looping: bool = False
    depth: int = 0
    earlier: tuple[str, ...] = ()
    """The directories to go back to."""

    def locate(self, span: Span) -> Span:
        return self.pinned or (span[0] + self.offset, span[1] + self.offset)

    def child(self) -> "Scope":
        if self.depth >= 24:
            raise TooMuch
        return replace(self, depth=self.depth + 1)

    def enter(self, text: str, language: str, span: Span) -> "Scope":
        """A shell for the text that stands at `span`."""
        inner = self.child()
        inner.source, inner.language = text, language
        if (found := self.source.find(text, *span)) < 0:
            inner.pinned = self.locate(span)
        inner.offset += max(found, 0)
        return inner

    def assign(self, name: str, value: str) -> None:
        # Branches are not followed, so either of two values may be the one that counts.
        if self.variables.get(name, value) != value and not isinstance(value, Unknown):
            value = Unknown(value)
        self.variables = {**self.variables, name: value}


class Runner(Protocol):
    """Takes what a reader finds and makes steps of it."""

    place: Place

    def run(self, command: Command, scope: Scope) -> Stream | None:
        """Make the command's steps, and say what it prints."""

    def read(self, scope: Scope, stdin: Stream | None = None) -> Stream | None:
        """Make the steps of the scope's source, and say what it prints."""

    def give_up(self, scope: Scope) -> None:
        """Note that the scope's source was not understood."""

    def looks_risky(self, text: str, scope: Scope) -> bool:
        """Judge text that cannot be parsed."""

    def file(self, word: str, scope: Scope) -> Stream:
        """What a file holds."""

    def tick(self) -> None:
        """Raise `TooMuch` if the time is up. Every loop over the input calls this."""
