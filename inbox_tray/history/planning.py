"""Compares a copy with the disk as it is now. It changes nothing."""

import os
import stat
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from inbox_tray.analysis.impact import NamedCopy
from inbox_tray.disk.discards import Stash
from inbox_tray.disk.disk import Disk
from inbox_tray.disk.files import changed_after, is_folder, status_of
from inbox_tray.disk.repository import Repository, repository_at
from inbox_tray.disk.walk import walk
from inbox_tray.history.contents import digest_of
from inbox_tray.history.git import RepositoryKeeper
from inbox_tray.history.manifest import GitAfter, GitCopy, Kind, Manifest, Node
from inbox_tray.support.errors import Conflict
from inbox_tray.support.text import Text, one_line
from inbox_tray.support.workers import Deadline


@dataclass(frozen=True, slots=True)
class RefMove:
    ref: str
    now: str
    then: str
    """Either is empty where there is no such ref."""
    checked_out_in: Repository | None = None
    files: list[str] = field(default_factory=list)
    """Those of that working tree which go back with the branch."""
    has_moved_on: bool = False
    """It has commits that no other branch has, and that were made after the call."""

    @property
    def name(self) -> str:
        return self.ref.removeprefix("refs/heads/").removeprefix("refs/remotes/")


@dataclass(frozen=True, slots=True)
class GitPlan:
    copy: GitCopy
    moves: list[RefMove]
    stashes: list[Stash]
    dropped_stashes: list[Stash]
    index: dict[str, list[str]]
    branch_now: str

    def __bool__(self) -> bool:
        return bool(self.moves or self.stashes or self.dropped_stashes or self.index)


@dataclass(frozen=True, slots=True)
class Plan:
    """Only what differs."""

    manifest: Manifest
    nodes: list[Node]
    git: list[GitPlan]
    changed_since: list[str]
    """What has changed since the call, and would be replaced."""
    not_kept: list[str]
    """The files that should go back with their branch, but need a filter and have no copy."""

    def replaced(self, deadline: Deadline) -> NamedCopy:
        """What carrying it out would replace, and the paths that it would fill where nothing is."""
        named = NamedCopy(is_own_work=False)
        goes_back = [
            str(move.checked_out_in.root / name)
            for each in self.git
            for move in each.moves
            if move.checked_out_in
            for name in move.files
        ]
        kinds = dict.fromkeys(goes_back, Kind.FILE) | {node.path: node.kind for node in self.nodes}
        look = PathStatuses()
        for path, kind in kinds.items():
            if status := look.status(path):
                is_merged = is_folder(status) and kind in (Kind.FOLDER, Kind.ABSENT)
                named.paths += [path] if is_merged else (each.path for each in walk(path, deadline))
            elif look.is_open(os.path.dirname(path)):  # noqa: PTH120
                named.add_absent(Path(path))
            else:  # a file or a link makes way for its folder
                named.absent.append(Path(path))
        for each in filter(None, self.git):
            named.of(each.copy.repository).indexed += each.index
            named.of(each.copy.repository).stashes += each.dropped_stashes
            for move in each.moves:
                named.of(each.copy.repository).refs[move.ref] = move.now
                named.of(move.checked_out_in or each.copy.repository).indexed += move.files
        return named

    def changes_more_than(self, paths: list[str]) -> bool:
        return any(self.git) or bool({node.path for node in self.nodes} - {*paths})

    def own_git(self, copy: GitCopy) -> GitCopy:
        """The Undo's copy of a repository, with what the Undo leaves there."""
        for each in self.git:
            if each.copy.after and each.copy.repository == copy.repository:
                refs = copy.refs | {move.ref: move.then for move in each.moves}
                return replace(copy, after=GitAfter(refs, each.stashes, copy.index | each.index))
        return copy


def make_plan(manifest: Manifest, disk: Disk, ended_ns: int | None) -> Plan:
    """Where the end of the call is not known, its own changes count as later ones."""
    own_folders = {node.path for node in manifest.nodes if node.kind is Kind.FOLDER}
    for folder in {os.path.dirname(node.path) for node in manifest.nodes} - own_folders:  # noqa: PTH120
        refuse_links(folder)
    since = ended_ns or manifest.made_ns
    git = [
        _for_git(each, disk, since)
        for each in manifest.git
        if not each.pack and is_in_place(each, own_folders)
    ]
    moved = {
        str(move.checked_out_in.root / name): (move.checked_out_in, name)
        for each in git
        for move in each.moves
        if move.checked_out_in
        for name in move.files
    }
    look, nodes = PathStatuses(), []
    for node in manifest.nodes:
        disk.deadline.check()
        if node.path in moved or not _is_as_it_was(node, look.status(node.path)):
            nodes.append(node)
    touched = dict.fromkeys((*(node.path for node in nodes), *moved))
    changed = [
        path
        for path in touched
        if (status := look.status(path))
        and path not in manifest.after
        and changed_after(status, since)
        and not (is_folder(status) and path in own_folders)
    ]
    kept = {*manifest.after, *(node.path for node in manifest.nodes)}
    not_kept = [
        path
        for each in git
        for move in each.moves
        if (tree := move.checked_out_in)
        for name in sorted(RepositoryKeeper.of(tree, disk).filtered(move.files))
        if (path := str(tree.root / name)) not in kept
    ]
    return Plan(manifest, nodes, git, changed, not_kept)


def refuse_links(folder: str) -> None:
    """The folder was a real one when the copy was made."""
    if os.path.normcase(os.path.realpath(folder)) != os.path.normcase(folder):
        link = next((each for each in (Path(folder), *Path(folder).parents) if each.is_symlink()), folder)
        raise Conflict(
            Text(
                "{path} has become a link, and Undo never writes through one. "
                "Move the link away, and try again.",
                path=one_line(str(link), 400),
            )
        )


class PathStatuses:
    """Sees nothing behind a link, since a link in a folder's place is replaced and not followed."""

    def __init__(self) -> None:
        self.is_open = cache(self._is_open)

    def status(self, path: str) -> os.stat_result | None:
        return status_of(path) if self.is_open(os.path.dirname(path)) else None  # noqa: PTH120

    def _is_open(self, folder: str) -> bool:
        """Whether it is a real folder, or nothing at all."""
        if (parent := os.path.dirname(folder)) == folder:  # noqa: PTH120
            return True
        return self.is_open(parent) and ((status := status_of(folder)) is None or is_folder(status))


def _is_as_it_was(node: Node, status: os.stat_result | None) -> bool:
    if status is None or node.kind is Kind.ABSENT:
        return status is None and node.kind is Kind.ABSENT
    if node.kind is Kind.LINK:
        return stat.S_ISLNK(status.st_mode) and os.readlink(node.path) == node.content  # noqa: PTH115
    if stat.S_IMODE(status.st_mode) != node.mode:
        return False
    if node.kind is Kind.FOLDER:
        return is_folder(status)
    if not stat.S_ISREG(status.st_mode) or status.st_size != node.size:
        return False
    return digest_of(node.path) == node.content


def is_in_place(copy: GitCopy, own_folders: set[str]) -> bool:
    """False for a repository that comes back with the files."""
    repository = copy.repository
    if str(repository.git_dir.resolve()) in own_folders and not repository.git_dir.exists():
        return False
    if str(repository.root) in own_folders and not (repository.root / ".git").exists():
        return False
    refuse_links(str(repository.root))
    if repository_at(repository.root) != repository:
        raise Conflict(
            Text(
                "The repository at {path} is gone. Bring it back first.",
                path=one_line(str(repository.root), 400),
            )
        )
    return True


def _for_git(copy: GitCopy, disk: Disk, since_ns: int) -> GitPlan:
    git = RepositoryKeeper.of(copy.repository, disk)
    moves = [
        replace(
            move,
            has_moved_on=bool(move.now and not copy.after)
            and git.has_own_commits(move.ref, move.then, since_ns),
        )
        for move in _moves(copy, git, disk)
    ]
    stashed = {each.commit for each in git.stash_list()}
    now, goes_back = git.index_rows(copy.index), {name for move in moves for name in move.files}
    index = {name: rows for name, rows in copy.index.items() if rows != now[name] or name in goes_back}
    added = [each for each in copy.stashes if each.commit not in stashed]
    dropped = [each for each in copy.after.new_stashes if each.commit in stashed] if copy.after else []
    return GitPlan(copy, moves, added, dropped, index, git.branch())


def _moves(copy: GitCopy, git: RepositoryKeeper, disk: Disk) -> Iterator[RefMove]:
    trees = {tree.head()[0]: tree for tree in copy.repository.worktrees()} | {git.branch(): copy.repository}
    for ref, then in copy.refs.items():
        if (now := git.refs.get(ref, "")) == then:
            continue
        if copy.after or not (tree := trees.get(ref.removeprefix("refs/heads/"))):
            yield RefMove(ref, now, then)
        elif then and now and git.commit(then):
            yield RefMove(ref, now, then, tree, git.differing(now, then))
        elif then:  # until its pack is back, all that can be told is which changes are in the way
            yield RefMove(ref, now, then, tree, [each.path for each in disk.git(tree).changes()])
