"""What the reader of each language hands over: commands, and the state of the shell that runs them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, Protocol

from inbox_tray.analysis.shell.words import Doubt, TooMuch, Word, unknown
from inbox_tray.step import Step
from inbox_tray.support.place import Place

Span = tuple[int, int]
Where = Literal["here", "machine", "container"]

TEMPORARY_NAME = "tmp.XXXXXXXXXX"
"""Stands for the name that `mktemp` chooses."""
ANY_NUMBER = Word("NNNNN", Doubt.TEMPORARY)
"""Stands for a process id, a random number or the time, as they are used to name a temp file."""
NOWHERE = unknown("")
"""The directory, where it is not known."""


@dataclass(frozen=True, slots=True)
class Stream:
    """What flows through a pipe, or lies in a file that the script made."""

    content: Word | None = None
    download: bool = False
    span: Span | None = None
    heredoc: str = ""
    """The lines as written, which join the text of a step that runs them."""

    def as_word(self, written: str) -> Word:
        if self.download:
            return Word(written, Doubt.DOWNLOAD)
        if self.content is None:
            return unknown(written)
        return self.content.with_text(self.content.text.rstrip("\n"))

    def doubted(self) -> "Stream":
        return replace(self, content=self.content.doubted()) if self.content else self


OPAQUE = Stream()
DOWNLOAD = Stream(download=True)


def stream_of(word: Word) -> Stream:
    if word.downloaded:
        return DOWNLOAD
    # What is printed is the names that fit, and not the pattern.
    return Stream(word.doubted() if word.glob else word)


@dataclass(slots=True)
class Command:
    """A simple command. Its spans count in the `source` of its scope."""

    words: list[Word]
    spans: list[Span]
    span: Span
    stdin: Stream | None = None
    redirects: tuple[Word, ...] = ()
    """The files that its output goes to."""
    assigns: tuple[str, ...] = ()
    """The names of the variables that it sets."""
    inputs: tuple[Word, ...] = ()
    """The files that its input comes from."""
    appends: tuple[Word, ...] = ()
    """Those of `redirects` that keep what they hold."""

    def redirect(self, file: Word, *, appends: bool) -> None:
        self.redirects += (file,)
        if appends:
            self.appends += (file,)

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
    cwd: Word
    variables: Mapping[str, Word]
    offset: int = 0
    """Where `source` starts in the whole script."""
    pinned: Span | None = None
    """The word that `source` came from, where it does not stand in the script letter for letter."""
    where: Where = "here"
    fed: bool = False
    """Its commands are run for a list of names, as by `xargs`."""
    looping: bool = False
    depth: int = 0
    earlier: tuple[Word, ...] = ()
    """The directories to go back to."""
    doubt: Doubt = Doubt.NONE
    """How far `source` itself is a guess, as in `sh -c "rm $X"`."""

    def locate(self, span: Span) -> Span:
        return self.pinned or (span[0] + self.offset, span[1] + self.offset)

    def child(self) -> "Scope":
        if self.depth >= 24:
            raise TooMuch
        return replace(self, depth=self.depth + 1)

    def enter(self, code: Word, language: str, span: Span) -> "Scope":
        """A shell for the text that stands at `span`."""
        inner = self.child()
        inner.source, inner.language, inner.doubt = code.text, language, max(self.doubt, code.doubt)
        if (found := self.source.find(code.text, *span)) < 0:
            inner.pinned = self.locate(span)
        inner.offset += max(found, 0)
        return inner

    def assign(self, name: str, value: Word) -> None:
        # Branches are not followed, so either of two values may be the one that counts.
        earlier = self.variables.get(name, value)
        if earlier != value and (earlier.text or value.known):
            value = value.doubted()
        self.variables = {**self.variables, name: value}

    def doubt_changes(self, cwd: Word, variables: Mapping[str, Word]) -> None:
        """Call it with the earlier state, after commands that may not have run.

        A `mktemp` result stays one: if it was never made, its variable is empty.
        """
        if self.cwd != cwd:
            self.cwd = self.cwd.doubted()
        if self.variables is not variables:
            self.variables = {
                name: word.doubted() if word.known and variables.get(name) != word else word
                for name, word in self.variables.items()
            }


class Allowance(Protocol):
    """How much more a reader may do."""

    grammar_seconds: float
    """The processor time that tree-sitter has left."""

    def tick(self, work: int = 1) -> None:
        """Count work, and raise `TooMuch` past the limit. Every loop over the input calls this."""


class Runner(Allowance, Protocol):
    """Takes what a reader finds and makes steps of it."""

    place: Place
    steps: list[Step]
    certain_only: bool
    """It reads a script that git has unchanged, which counts only for what it will certainly do."""

    def run(self, command: Command, scope: Scope) -> Stream | None:
        """Make the command's steps, and say what it prints."""

    def read(self, scope: Scope, stdin: Stream | None = None) -> Stream | None:
        """Make the steps of the scope's source, and say what it prints."""

    def give_up(self, scope: Scope) -> None:
        """Note that the scope's source was not understood."""

    def looks_risky(self, text: str, scope: Scope) -> bool:
        """Judge text that cannot be parsed."""

    def file(self, word: Word, scope: Scope) -> Stream:
        """What a file holds."""
