"""One thing that a call does. The field names are stored with items and entries."""

from dataclasses import dataclass, field
from enum import StrEnum

from inbox_tray.effects import risky
from inbox_tray.loss import ON_THIS_DISK, Loss
from inbox_tray.support.place import native


class Operation(StrEnum):
    WRITE = "write"
    APPEND = "append"
    DELETE = "delete"
    MOVE = "move"
    """It is moved away."""


class Runs(StrEnum):
    """When a step runs, by the control flow around it."""

    ALWAYS = "always"
    MAYBE = "maybe"
    """It stands under a condition that was not decided."""
    ANY_TIME = "any-time"
    """It stands in a loop, a function or a trap, so it may also run after the steps that follow it."""


@dataclass(slots=True)
class GitCommand:
    folder: str
    name: str = ""
    options: list[tuple[str, str]] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    paths: list[str] = field(default_factory=list)
    """The words after `--`."""
    redirected: bool = False
    """Its options change which repository it uses, or how."""

    def values(self, *names: str) -> list[str]:
        """The value of each use of these options. As in git, a long one may be cut short."""
        return [
            value
            for given, value in self.options
            if given in names or (len(given) > 3 and any(name.startswith(given) for name in names))
        ]

    def has(self, *names: str) -> bool:
        return bool(self.values(*names))


@dataclass(frozen=True, slots=True)
class Target:
    """A path that a step changes."""

    path: str
    """Resolved. Where it is not `known`, this is the best guess."""
    change: Operation
    known: bool = True
    temporary: bool = False
    """It is, or lies in, what `mktemp` made. Only its random name is not known."""
    glob: str = ""
    """The pattern that it stands for, with its quoted parts escaped. Empty if it has no live wildcard."""
    slash: bool = False
    """It was written with a slash at its end, so a link there is followed."""
    real: str = ""
    """The path with its links followed, where that is another."""
    dot_files: bool = False
    """A `*` in its pattern also matches the names that start with a dot."""
    if_absent: bool = False
    """The step runs only where nothing is there, as in `[ -f .env ] || cp .env.example .env`."""
    database: bool = False
    """It is a database file, which the step's SQL changes."""

    @property
    def real_path(self) -> str:
        """As this machine spells it."""
        return native(self.real or self.path)

    @property
    def removes(self) -> bool:
        return self.change in (Operation.DELETE, Operation.MOVE)


@dataclass(frozen=True, slots=True)
class Step:
    """One thing that a call does."""

    text: str
    cwd: str
    """Empty where it is not known, or is on another machine."""
    effects: frozenset[str] = frozenset()
    """Names from the catalogue. A step with none is a program that nothing is known about."""
    argv: tuple[str, ...] = ()
    """The words without their quotes. The first is the program's bare name in lower case."""
    span: tuple[int, int] | None = None
    """Where the step stands in the script's text, in characters."""
    targets: tuple[Target, ...] = ()
    remote: bool = False
    """It runs on another machine or in a container."""
    dynamic: bool = False
    """Some of its words are only known when it runs."""
    unparsed: bool = False
    """No rule can vouch for it."""
    redirects: tuple[str, ...] = ()
    """The files that its redirections read or write."""
    loss: Loss | None = None
    """None for a step that removes and replaces nothing, and where the disk was not asked."""
    via: tuple[str, ...] = ()
    """The scripts through which the call reaches it. It follows the step that starts the first of them."""
    committed: bool = False
    """Git has its script unchanged, so branches that are not taken have made no steps."""
    runs: Runs = Runs.ALWAYS
    chained: bool = False
    """It runs only if each command before it has worked, as in one chain of `&&`."""
    piped: bool = False
    """Its input is the output of the step before it."""
    in_background: bool = False
    followed: bool = False
    """It only starts other commands, whose steps follow."""
    writes_unknown: bool = False
    """It may change files that are not known beforehand."""
    machine: str = ""
    """The other machine that it runs on, as `ssh` was given it. Empty where that is not known."""
    git: GitCommand | None = None
    """It repeats `argv`, so it is not stored."""

    @property
    def program(self) -> str:
        return self.argv[0] if self.argv else ""

    @property
    def effects_elsewhere(self) -> frozenset[str]:
        """Its risks that no look at this disk accounts for."""
        on_a_file = {"destroys-database"} if any(each.database for each in self.targets) else ()
        return (self.effects & risky()).difference(ON_THIS_DISK, on_a_file)

    @property
    def writes(self) -> tuple[str, ...]:
        return tuple(target.path for target in self.targets if not target.removes)

    @property
    def moves(self) -> bool:
        return any(target.change is Operation.MOVE for target in self.targets)

    @property
    def deletes(self) -> tuple[str, ...]:
        """What is removed or moved away."""
        return tuple(target.path for target in self.targets if target.removes)
