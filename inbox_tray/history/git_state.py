"""A repository's part of a checkpoint: its branches, tags, stashes and index."""

import json
import os
import time
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from inbox_tray.analysis.impact import GitParts
from inbox_tray.disk.discards import Stash
from inbox_tray.disk.files import CannotTell, status_of
from inbox_tray.disk.repository import Repository
from inbox_tray.history.contents import Writer
from inbox_tray.history.git import RepositoryKeeper, rows_by_name
from inbox_tray.history.manifest import GitAfter, GitCopy

_OWN_REFS = ("refs/heads/", "refs/tags/", "refs/notes/")
_TICK_NS = 20_000_000


class GitState(NamedTuple):
    rows: str
    """Of the index."""
    refs: dict[str, str]
    stashes: list[Stash]

    @classmethod
    def read(cls, git: RepositoryKeeper) -> "GitState":
        refs = {name: commit for name, commit in git.refs.items() if name.startswith(_OWN_REFS)}
        return cls(git.index.rows, refs, git.stash_list())

    @classmethod
    def load(cls, content: bytes) -> "GitState":
        index, refs, stashes = json.loads(content)
        return cls(index, refs, [Stash(*each) for each in stashes])

    def dump(self) -> bytes:
        return json.dumps(self).encode()


class GitStamp:
    """Tells without starting git whether the state may have changed. Git writes a ref by renaming a file."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._paths: list[str] = []
        self._stamps: list[object] | None = None

    def has_changed(self) -> bool:
        if self._stamps == self._look()[0]:
            return False
        common = self._repository.common_dir
        self._paths = [
            str(self._repository.git_dir / "index"),
            *(str(common / name) for name in ("packed-refs", "reftable", "refs", "logs/refs/stash")),
            *(folder for name in _OWN_REFS for folder, _, _ in os.walk(common / name)),
        ]
        stamps, newest = self._look()
        self._stamps = stamps if time.time_ns() - newest > _TICK_NS else None
        return True

    def _look(self) -> tuple[list[object], int]:
        found = list(map(status_of, self._paths))
        newest = max((each.st_mtime_ns for each in found if each), default=0)
        return [each and (each.st_mtime_ns, each.st_ino, each.st_size) for each in found], newest


def difference(git: RepositoryKeeper, old: GitState, new: GitState, writer: Writer) -> GitCopy | None:
    """With a pack of what git's own clean-up could now remove."""
    moved = {name for name, _ in old.refs.items() ^ new.refs.items()}
    stashed = [each for each in new.stashes if each not in old.stashes]
    if moved or stashed:  # a branch that another working tree has checked out goes by the work done there
        others = {tree.head()[0] for tree in git.repository.worktrees() if tree.root != git.repository.root}
        moved -= {f"refs/heads/{name}" for name in others} & old.refs.keys()
        made_there = tuple(f"{start} {name}:" for name in others for start in ("WIP on", "On"))
        stashed = [each for each in stashed if not each.message.startswith(made_there)]
    old_rows, new_rows = (
        set() if old.rows == new.rows else set(each.rows.split("\0")) for each in (old, new)
    )
    names = {row.partition("\t")[2] for row in old_rows ^ new_rows}
    dropped = [each for each in old.stashes if each not in new.stashes]
    after = GitAfter(
        {name: new.refs.get(name, "") for name in moved},
        stashed,
        rows_by_name(new.rows.split("\0"), names) if names else {},
    )
    if not (dropped or any(after)):
        return None
    refs = {name: old.refs.get(name, "") for name in moved}
    index = rows_by_name(old.rows.split("\0"), names) if names else {}
    with suppress(CannotTell):  # the call has cleaned them up itself, so only a named copy has them
        parts = GitParts(refs, list(filter(None, after.refs.values())), stashes=dropped)
        return replace(git.copy(parts, writer, index), after=after)
    return GitCopy(git.repository, git.branch(), refs, dropped, index, [], "", after)
