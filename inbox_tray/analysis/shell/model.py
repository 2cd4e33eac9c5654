"""What the reader of each language hands over: commands, and the state of the shell that runs them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple, Protocol

from inbox_tray.analysis.shell.words import Doubt, TooMuch, Word, unknown
from inbox_tray.disk.disk import Disk
from inbox_tray.step import Runs, Step
from inbox_tray.support.place import Place

Span = tuple[int, int]
Where = Literal["here", "machine", "container"]

TEMPORARY_NAME = "tmp.XXXXXXXXXX"
"""Stands for the name that `mktemp` chooses."""
ANY_NUMBER = Word("NNNNN", Doubt.TEMPORARY)
"""Stands for a process id, a random number or the time, as they are used to name a temp file."""
NOWHERE = unknown("")
"""The directory, where it is not known."""
LOADED = "_variables_were_loaded"
"""A variable that is set once others may have been, as by `source .env`. None counts as unset after that."""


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
    machine: str = ""
    fed: bool = False
    """Its commands are run for a list of names, as by `xargs`."""
    looping: bool = False
    depth: int = 0
    earlier: tuple[Word, ...] = ()
    """The directories to go back to."""
    doubt: Doubt = Doubt.NONE
    """How far `source` itself is a guess, as in `sh -c "rm $X"`."""
    runs: Runs = Runs.ALWAYS
    chained: bool = True
    piped: bool = False
    in_background: bool = False
    """These four are given to the steps that are made now."""
    absent: tuple[str, ...] = ()
    """The paths at which nothing is, by the conditions that lead here."""
    follows_flow: bool = False
    """Branches are decided where they can be, so the latest value of a variable is the one that counts."""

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
        # Where branches are not followed, either of two values may be the one that counts.
        earlier = value if self.follows_flow else self.variables.get(name, value)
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
    scale: int
    """The limits are those of a command line, times this."""

    def tick(self, work: int = 1) -> None:
        """Count work, and raise `TooMuch` past the limit. Every loop over the input calls this."""


class Runner(Allowance, Protocol):
    """Takes what a reader finds and makes steps of it."""

    disk: Disk
    steps: list[Step]
    is_committed: bool
    """It reads a script that git has unchanged, in which a branch that is not taken makes no steps."""
    dot_files: bool
    """The shell has been told to let `*` match them."""

    @property
    def place(self) -> Place: ...

    def doubt_targets(self, start: int) -> None:
        """Of the steps from there on, which may run in another folder than it seemed."""

    def exists(self, word: Word, scope: Scope, kind: str) -> bool | None:
        """Whether there is a file (`f`), a folder (`d`) or either (`e`) by now. None if that is not known."""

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


class Invocation(NamedTuple):
    """A command with what a step does not keep: its variables, and the commands inside it."""

    name: str
    words: list[Word]
    """Empty for a statement that only sets variables."""
    assigns: tuple[str, ...]
    cwd: Word
    variables: Mapping[str, Word]
    is_here: bool
    inner: list["Invocation"]
    """What it wraps, and the commands of the scripts that it starts."""


STEERING = re.compile(
    r"PATH|IFS|ENV|BASH_ENV|CDPATH|HOME|SHELL|PS4|PROMPT_COMMAND|(?:LD|DYLD)_\w+|\w*(?:PAGER|EDITOR|ASKPASS)"
    r"|GIT_(?!AUTHOR|COMMITTER)\w+|LESS\w+|\w+_CONFIG_PATH"
)
"""Setting one of these can make a harmless program run another."""


def steers(name: str, value: Word) -> bool:
    """`GIT_EDITOR=true` and `PAGER=cat` only keep a program from waiting."""
    is_idle = name.endswith(("PAGER", "EDITOR")) and value.known and value.text in ("", ":", "true", "cat")
    return bool(STEERING.fullmatch(name)) and not is_idle


_USUALLY = {
    "XDG_CONFIG_HOME": ".config",
    "XDG_DATA_HOME": ".local/share",
    "XDG_STATE_HOME": ".local/state",
    "XDG_CACHE_HOME": ".cache",
    "CARGO_HOME": ".cargo",
    "GOPATH": "go",
    "NVM_DIR": ".nvm",
    "ZDOTDIR": "",
    "ZSH": ".oh-my-zsh",
    "HISTFILE": ".bash_history",
    "KUBECONFIG": ".kube/config",
    "ONEDRIVE": "OneDrive",
}
_SYSTEM = {
    "SYSTEMDRIVE": "C:",
    "HOMEDRIVE": "C:",
    "SYSTEMROOT": "C:/Windows",
    "WINDIR": "C:/Windows",
    "PROGRAMFILES": "C:/Program Files",
    "PROGRAMFILES(X86)": "C:/Program Files (x86)",
    "PROGRAMDATA": "C:/ProgramData",
    "ALLUSERSPROFILE": "C:/ProgramData",
    "PUBLIC": "C:/Users/Public",
    "PSHOME": "C:/Program Files/PowerShell/7",
    "COMSPEC": "cmd",
}


@lru_cache(maxsize=16)
def _environment(home: str, temp: str, windows: bool) -> Mapping[str, Word]:
    guessed = {name: f"{home}/{folder}" for name, folder in _USUALLY.items()} | {"SHELL": "bash"}
    known = {"HOME": home, "USERPROFILE": home, "TMPDIR": temp, "TEMP": temp, "TMP": temp}
    known |= {"APPDATA": f"{home}/AppData/Roaming", "LOCALAPPDATA": f"{home}/AppData/Local"}
    if windows:
        known |= {**_SYSTEM, "HOMEPATH": home[2:]}
    return {
        name: Word(text, Doubt.UNKNOWN if name in guessed else Doubt.NONE)
        for name, text in (guessed | known).items()
    }


def value_of(name: str, scope: Scope, place: Place) -> Word | None:
    """Shells that ignore case keep and ask for their names in upper case."""
    if (value := scope.variables.get(name)) is not None:
        return value
    if scope.where != "here":
        return Word("~") if name == "HOME" else None
    if name == "PWD" or (name == "CD" and scope.language == "cmd"):
        return scope.cwd if scope.cwd.text else None
    if name == "PROFILE" and scope.language == "pwsh":
        folder = "Documents/PowerShell" if place.windows else ".config/powershell"
        return Word(f"{place.home}/{folder}/Microsoft.PowerShell_profile.ps1")
    return _environment(place.home, place.scratch[0], place.windows).get(name)


def positional(arguments: Sequence[Word]) -> dict[str, Word]:
    """The variables `$0` and on, and `$#`. One that is not given is empty."""
    given = {str(number): word for number, word in enumerate([*arguments, *[Word("")] * 4])}
    count = Word(str(len(arguments) - 1))
    may_split = any(word.glob or not word.known for word in arguments[1:])
    return given | {"#": count.doubted() if may_split else count}


def arguments_of(scope: Scope) -> list[Word] | None:
    """From `$1` on. None where it is not known how many there are."""
    count = scope.variables.get("#", NOWHERE)
    return [scope.variables[str(at + 1)] for at in range(int(count.text))] if count.known else None
