"""What a call may take away, named well enough to keep a copy of it."""

import os
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from inbox_tray.disk.repository import Repository


class Stash(NamedTuple):
    commit: str
    message: str


class RemoteTip(NamedTuple):
    """Where a remote's branch stood when it was last fetched."""

    remote: str
    branch: str
    commit: str


@dataclass(slots=True)
class GitStake:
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

    def add(self, other: "GitStake") -> None:
        self.refs |= other.refs
        self.staying += other.staying
        self.may_move_further |= other.may_move_further
        self.stashes = list(dict.fromkeys((*self.stashes, *other.stashes)))
        self.indexed += other.indexed
        self.remote_tips += other.remote_tips


@dataclass(slots=True)
class Stake:
    """All paths are real ones: a link can only be at the end."""

    paths: list[Path] = field(default_factory=list)
    """A folder stands for all that it holds."""
    folders: list[Path] = field(default_factory=list)
    """These stand only for themselves."""
    absent: list[Path] = field(default_factory=list)
    """Nothing is there, and Undo is to remove what comes. They alone are no reason for a copy."""
    repositories: dict[Repository, GitStake] = field(default_factory=dict)
    filled: list[Path] = field(default_factory=list)
    """The person's files were moved there, so nothing at or above them is rebuildable."""
    is_own_work: bool = True
    """The session made all of it. It is then copied only if it is small."""

    def __bool__(self) -> bool:
        return bool(self.paths or self.folders or any(self.repositories.values()))

    def of(self, repository: Repository) -> GitStake:
        return self.repositories.setdefault(repository, GitStake())

    def add_absent(self, path: Path) -> None:
        """With the folders above it that are missing too."""
        self.absent += takewhile(lambda each: not os.path.lexists(each), (path, *path.parents))

    def add(self, other: "Stake") -> None:
        self.paths += other.paths
        self.folders += other.folders
        self.absent += other.absent
        self.is_own_work &= other.is_own_work or not other
        for repository, stake in other.repositories.items():
            self.of(repository).add(stake)
