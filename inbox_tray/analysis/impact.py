"""What a call will change. It is plain data, and the one source of all that is said and copied of a call."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from inbox_tray.disk.discards import Discard, Stash
from inbox_tray.disk.files import CannotTell
from inbox_tray.disk.remotes import Push
from inbox_tray.disk.repository import Repository
from inbox_tray.loss import Extent
from inbox_tray.step import GitCommand, Step

OWN_WORK_SHARE, PRECAUTIONS_SHARE = 0.02, 0.25
"""How much of the room for copies one call may take for each."""


class ChangeKind(Enum):
    DELETE = auto()
    REPLACE = auto()
    """Its content is replaced, or is edited in place."""
    DISCARD = auto()
    """Git throws its uncommitted changes away."""


class Recovery(Enum):
    """What brings it back."""

    GIT = auto()
    REBUILD = auto()
    SCRATCH = auto()
    COPY = auto()
    NONE = auto()


class Change(NamedTuple):
    """One file or link. What is rebuilt or is scratch is not entered, so that may be a whole folder."""

    path: str
    kind: ChangeKind
    recovery: Recovery
    status: os.stat_result | None = None

    @property
    def is_counted(self) -> bool:
        return self.recovery not in (Recovery.REBUILD, Recovery.SCRATCH)

    @property
    def size(self) -> int:
        return self.status.st_size if self.status else 0


class Gap(NamedTuple):
    """Why a step may change more than is known."""

    step: Step
    cause: CannotTell | OSError
    paths: tuple[str, ...] = ()


def extent_of(changes: Sequence[Change], *, at_most: bool = False) -> Extent:
    files = [each for each in changes if each.is_counted]
    lacking = [each for each in files if each.recovery is not Recovery.GIT]
    return Extent(
        files=len(files),
        not_in_git=len(lacking),
        size=sum(each.size for each in files),
        deleted=sum(each.kind is ChangeKind.DELETE for each in files),
        deleted_not_in_git=sum(each.kind is ChangeKind.DELETE for each in lacking),
        at_most=at_most,
    )


class RemoteTip(NamedTuple):
    """Where a remote's branch stood when it was last fetched."""

    remote: str
    branch: str
    commit: str


@dataclass(slots=True)
class GitParts:
    """What to copy from inside a repository."""

    refs: dict[str, str] = field(default_factory=dict)
    """Each ref that is deleted or moved, with its commit. An empty one stands for a ref that is not there."""
    staying: list[str] = field(default_factory=list)
    """Commits that those refs are moved to, whose history needs no copy."""
    may_move_further: bool = False
    """A step of unknown reach may drop the `staying` commits too."""
    stashes: list[Stash] = field(default_factory=list)
    """The newest first."""
    indexed: list[str] = field(default_factory=list)
    """The files whose entries in the index are replaced."""
    remote_tips: list[RemoteTip] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.refs or self.stashes or self.indexed or self.remote_tips)

    def add(self, other: "GitParts") -> None:
        self.refs |= other.refs
        self.staying += other.staying
        self.may_move_further |= other.may_move_further
        self.stashes = list(dict.fromkeys((*self.stashes, *other.stashes)))
        self.indexed += other.indexed
        self.remote_tips += other.remote_tips


@dataclass(slots=True)
class NamedCopy:
    """What to copy before a call runs. All paths are real ones: a link can only be at the end."""

    paths: list[str] = field(default_factory=list)
    """Each file, link and folder. A folder stands only for itself."""
    absent: list[Path] = field(default_factory=list)
    """Nothing is there, and Undo is to remove what comes. They alone are no reason for a copy."""
    repositories: dict[Repository, GitParts] = field(default_factory=dict)
    is_own_work: bool = True
    """The session made all of it. It is then copied only if it is small."""
    precautions: list[str] = field(default_factory=list)
    """More paths, which are copied in this order as room allows."""
    size_of_precautions: int = 0

    def __bool__(self) -> bool:
        return bool(self.paths or self.precautions or any(self.repositories.values()))

    def of(self, repository: Repository) -> GitParts:
        return self.repositories.setdefault(repository, GitParts())

    def add_absent(self, path: Path) -> None:
        """With the folders above it that are missing too."""
        self.absent += takewhile(lambda each: not os.path.lexists(each), (path, *path.parents))

    def add(self, other: "NamedCopy") -> None:
        self.paths += other.paths
        self.absent += other.absent
        self.is_own_work &= other.is_own_work or not other
        self.precautions += other.precautions
        for repository, parts in other.repositories.items():
            self.of(repository).add(parts)


class FileMoves(NamedTuple):
    """What a call that runs leaves for later calls to know, as real paths."""

    created: tuple[str, ...] = ()
    move_destinations: tuple[str, ...] = ()
    """Where the person's files are moved to."""
    unpacked: tuple[str, ...] = ()
    """Where copies are put that keep the dates of their originals."""
    unstashes: bool = False
    """It empties a stash, which may put the person's work into any folder."""


class Resources(NamedTuple):
    """The containers, databases and clusters that a call makes and removes."""

    made: dict[str, bool]
    """Each with whether the call's success proves that it was made."""
    removed: frozenset[str] = frozenset()
    changes_server: bool = False


@dataclass(slots=True)
class Impact:
    changes: list[Change] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    at_most: bool = False
    """A program chooses among the files that are listed as deleted."""
    resources: Resources | None = None
    histories: list[Repository] = field(default_factory=list)
    """The repositories whose `.git` is deleted."""
    discards: list[tuple[GitCommand, Discard]] = field(default_factory=list)
    pushes: list[tuple[GitCommand, Push]] = field(default_factory=list)
    copy: NamedCopy = field(default_factory=NamedCopy)
    moves: FileMoves = field(default_factory=FileMoves)
    leaving: dict[str, list[str]] = field(default_factory=dict)
    """For each effect of something that leaves for good, the masked rows of its evidence."""

    @property
    def complete(self) -> bool:
        return not self.gaps
