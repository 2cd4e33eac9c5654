"""One thing that a call does. The field names are stored with items and entries."""

from dataclasses import dataclass
from enum import StrEnum

from inbox_tray.loss import Loss


class Operation(StrEnum):
    WRITE = "write"
    APPEND = "append"
    DELETE = "delete"
    MOVE = "move"
    """It is moved away."""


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
    """Git has its script unchanged, so it counts only for what it will certainly do."""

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
