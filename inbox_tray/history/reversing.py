"""Works out what taking some calls back comes to, with what others have changed since left alone."""

import hashlib
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from inbox_tray.disk.disk import Disk
from inbox_tray.disk.files import is_folder, read_start
from inbox_tray.disk.repository import Repository
from inbox_tray.disk.walk import walk
from inbox_tray.history.contents import Contents, digest_of
from inbox_tray.history.copying import LARGEST_TEXT, is_database, read_node
from inbox_tray.history.errors import Damaged
from inbox_tray.history.git import RepositoryKeeper
from inbox_tray.history.manifest import (
    DATABASE_LOGS,
    LOG_INDEX,
    GitAfter,
    GitCopy,
    Kind,
    Manifest,
    Node,
    database_of,
)
from inbox_tray.history.merging import without_change
from inbox_tray.history.planning import PathStatuses, is_in_place

_Steps = list[tuple[Node, Node | None]]
"""One path before and after each call, the oldest first."""
_Unit = dict[str, _Steps]
"""Paths that only make sense together."""

_IN_A_REPOSITORY = re.compile(
    r".*?[/\\]\.git(?:[/\\]modules[/\\].+?(?=[/\\](?:objects|refs|logs|[^/\\]+$)))?(?=[/\\]|$)"
)
_OBJECTS = f"{os.sep}objects{os.sep}"


@dataclass
class Reversal:
    target: Manifest
    """How things are to be. Its `after` has the nodes that nobody else has touched."""
    merged: dict[str, bytes] = field(default_factory=dict)
    """By digest, the contents that keep someone else's changes."""
    merged_paths: list[str] = field(default_factory=list)
    left_alone: list[str] = field(default_factory=list)
    """Paths and refs in which someone else's changes meet the calls'."""
    checked_out: list[str] = field(default_factory=list)
    """The branches that are left alone because another working tree is on them."""
    moved: list[str] = field(default_factory=list)
    """The files that stay, because their content cannot go back to where the calls took it from."""
    overtaken: list[str] = field(default_factory=list)
    """The files that also lose what a later call of the same session did to them."""
    missing: list[str] = field(default_factory=list)
    """The files whose earlier content is not kept."""
    missing_in_git: list[str] = field(default_factory=list)
    """The branches, stashes and staged files whose objects are gone."""
    unfinished: set[int] = field(default_factory=set)
    """By their place, the calls of which something is left alone, and those that have a file in common."""


class Reverser:
    def __init__(self, contents: Contents, disk: Disk, *, force: bool) -> None:
        """With `force`, what others have changed in the same files and branches goes back too."""
        self._contents, self._disk, self._force = contents, disk, force
        self._look, self._result = PathStatuses(), Reversal(Manifest(0))
        self._now = cache(self._read_now)
        self._own: _Unit = {}

    def reverse(self, manifests: Sequence[Manifest], later: Sequence[Manifest] = ()) -> Reversal:
        """`later` are the same session's other calls since. The oldest come first in both."""
        self._result.target = target = Manifest(manifests[0].made_ns)
        for each in reversed(manifests):
            target.parents.update(each.parents)
            target.shared.extend(each.shared)
            target.databases.extend(each.databases)
        steps, self._own = _steps_by_path(manifests), _steps_by_path(later)
        units: dict[str, _Unit] = defaultdict(dict)
        for path in sorted(steps):
            if path.endswith(LOG_INDEX) and path.removesuffix(LOG_INDEX) in steps:
                continue
            found = _IN_A_REPOSITORY.match(path)
            is_log = (
                path.endswith(DATABASE_LOGS)
                and _are_files(steps[path])
                and _are_files(steps.get(database_of(path), []))
            )
            units[found[0] if found else database_of(path) if is_log else path][path] = steps[path]
        in_the_way: tuple[str, ...] = ()
        for key, unit in units.items():
            if key.startswith(in_the_way):
                continue
            reverse = self._reverse_repository if _IN_A_REPOSITORY.fullmatch(key) else self._reverse_file
            if not reverse(key, unit):
                self._result.left_alone.append(key)
                is_open = (status := self._look.status(key)) and is_folder(status)
                in_the_way += () if is_open else (key + os.sep,)
        self._spare_filled_folders()
        if self._result.left_alone or self._result.missing:
            self._spare_moved_files(steps)
            self._spare_filled_folders()
        self._reverse_git([copy for each in manifests for copy in each.git])
        if self._result.left_alone:
            self._result.unfinished = _entangled(manifests, self._result.left_alone)
        return self._result

    def _spare_filled_folders(self) -> None:
        """A folder of the calls' stays if it holds anything that stays."""
        target = self._result.target
        going, spared = {node.path for node in target.nodes if node.kind is Kind.ABSENT}, set[str]()
        for node in sorted(target.nodes, reverse=True):  # what a folder holds comes first
            now = target.after.get(node.path)
            if not now or now.kind is not Kind.FOLDER or node.kind is Kind.FOLDER:
                continue
            is_filled = not going.issuperset(map(str, Path(node.path).iterdir()))
            if is_filled and (node.kind is Kind.ABSENT or not self._force):
                going.discard(node.path)
                spared.add(node.path)
                self._result.left_alone += [] if node.kind is Kind.ABSENT else [node.path]
        target.nodes[:] = [node for node in target.nodes if node.path not in spared]

    def _spare_moved_files(self, steps: _Unit) -> None:
        """Taking back half of a move would leave the file in neither place."""
        result = self._result
        stuck = tuple(path + os.sep for path in (*result.left_alone, *result.missing))
        firsts = (each[0][0] for path, each in steps.items() if (path + os.sep).startswith(stuck))
        homeless = {
            each.content or (each.size, each.modified_ns)  # a move keeps the date of one that was not read
            for each in firsts
            if each.kind is Kind.FILE and each.size and not each.is_like(self._now(each.path))
        }
        found = (self._now(node.path) for node in result.target.nodes)
        moved = {now.path for now in found if homeless & {now.content, (now.size, now.modified_ns)}}
        result.moved = sorted(moved)
        result.target.nodes[:] = [node for node in result.target.nodes if node.path not in moved]

    def _reverse_repository(self, git_dir: str, unit: _Unit) -> bool:
        """Its own files all go back, or none. Later commits may build on the objects that it has gained."""
        if not _is_new(unit.get(git_dir)):
            unit = {
                path: each
                for path, each in unit.items()
                if not (_OBJECTS in path[len(git_dir) :] and _is_new(each))
            }
        elif self._now(git_dir).kind is Kind.FOLDER and not self._force:
            found = (each.path for each in walk(git_dir, self._disk.deadline))
            if not unit.keys() >= {*found}:  # someone has added a branch or a stash
                return False
        if (nodes := self._together(unit, insists=False)) is not None:
            self._result.target.nodes.extend(filter(self._is_kept, nodes))
        return nodes is not None

    def _reverse_file(self, path: str, unit: _Unit) -> bool:
        """A database goes back with its logs, and loses any log that it has gained."""
        steps, logs = unit.get(path, []), [path + each for each in DATABASE_LOGS]
        present = [log for log in logs if (status := self._look.status(log)) and not is_folder(status)]
        has_logs = _are_files(steps) and bool(present or unit.keys() - {path})
        was_seen = all(after for each in unit.values() for _, after in each)
        for log in (Node(each, Kind.ABSENT) for each in present if has_logs):
            unit.setdefault(log.path, [(log, log if was_seen else None)])
        # A server writes to its database all the time, so one that a call aimed at is put back regardless.
        last = steps[-1][1] if steps else None
        was_removed = last is not None and last.kind is Kind.ABSENT and (has_logs or is_database(path))
        if (
            nodes := self._together(unit, insists=was_removed or path in self._result.target.databases)
        ) is None:
            return False
        if has_logs and all(
            each.is_like(self._now(each.path)) for each in nodes if was_seen or each.kind is Kind.FILE
        ):
            return True
        kept = [each for each in nodes if self._is_kept(each, checks=has_logs)]
        if kept == nodes:
            self._result.target.nodes.extend(
                [*nodes, Node(path + LOG_INDEX, Kind.ABSENT)] if has_logs else nodes
            )
        return True

    def _together(self, unit: _Unit, *, insists: bool) -> list[Node] | None:
        """What is to be put in place. None where someone else's change to any of it is in the way."""
        wanted = {
            path: self._wanted(self._now(path), steps, may_merge=len(unit) == 1)
            for path, steps in unit.items()
        }
        if not (all(wanted.values()) or insists or self._force):
            return None
        nodes = (
            [*filter(None, wanted.values())]
            if all(wanted.values())
            else [each[0][0] for each in unit.values()]
        )
        seen = {path for path, steps in unit.items() if steps[-1][1]}
        self._result.target.after.update({path: self._now(path) for path in seen if wanted[path]})
        # One that was not looked at again may yet be touched by a branch that goes back.
        return [each for each in nodes if each.path not in seen or not each.is_like(self._now(each.path))]

    def _wanted(self, now: Node, steps: _Steps, *, may_merge: bool) -> Node | None:
        """None where someone else's change is in the way."""
        last = steps[-1][1]
        # A reader that opens a database makes an empty log, which is nobody's change.
        is_empty_log = now.kind is Kind.FILE and now.path.endswith(DATABASE_LOGS) and not now.size
        is_opened = is_empty_log and not (last and now.is_like(last))
        wanted = now._replace(kind=Kind.ABSENT, mode=0, content="") if is_opened else now
        if wanted.is_like(steps[0][0]):  # as after a rollback that was cut short
            return steps[0][0]
        for before, after in reversed(steps):
            # A file cannot take a folder's place in one step, so a crash may have left neither.
            is_half_way = (
                after
                and wanted.kind is Kind.ABSENT
                and (before.kind is Kind.FOLDER) != (after.kind is Kind.FOLDER)
            )
            if after is None or wanted.is_like(after) or is_half_way:
                wanted = before
            elif wanted.is_like(before) or wanted.kind is before.kind is Kind.FOLDER:
                continue
            elif may_merge and (merged := self._merge(before, after, wanted)):
                wanted = merged
            elif wanted.kind is after.kind is Kind.FOLDER:
                wanted = before
            elif _leads(after, self._own.get(now.path, []), wanted):
                self._result.overtaken.append(now.path)
                wanted = before
            else:
                return None
        is_all_own = last and _leads(last, self._own.get(now.path, []), now) and not steps[1:]
        if wanted.content in self._result.merged and not is_all_own:
            self._result.merged_paths.append(now.path)
        return wanted

    def _merge(self, before: Node, after: Node, now: Node) -> Node | None:
        if not all(
            each.kind is Kind.FILE and each.content and each.size <= LARGEST_TEXT
            for each in (before, after, now)
        ):
            return None
        with suppress(Damaged):
            if (text := without_change(self._read(before), self._read(after), self._read(now))) is not None:
                self._result.merged[digest := hashlib.sha256(text).hexdigest()] = text
                mode = before.mode if now.mode == after.mode else now.mode
                return now._replace(mode=mode, content=digest, size=len(text))
        return None

    def _read(self, node: Node) -> bytes:
        if node.content in self._result.merged:
            return self._result.merged[node.content]
        if self._contents.has(node.content):
            return self._contents.read(node.content)
        if self._now(node.path).content != node.content:
            raise Damaged
        return read_start(Path(node.path), LARGEST_TEXT)

    def _read_now(self, path: str) -> Node:
        node = read_node(path, self._look.status(path), self._disk, None)
        with suppress(PermissionError):
            return node._replace(content=digest_of(path)) if node.kind is Kind.FILE else node
        return node

    def _is_kept(self, node: Node, *, checks: bool = False) -> bool:
        """If not, it is noted as missing. With `checks`, damage is found before anything is replaced."""
        is_kept = (
            node.kind is not Kind.FILE
            or node.content in self._result.merged
            or node.is_like(self._now(node.path))
            or (self._contents.has(node.content) and (not checks or self._contents.is_sound(node.content)))
        )
        if not is_kept:
            self._result.missing.append(node.path)
        return is_kept

    def _reverse_git(self, copies: Sequence[GitCopy]) -> None:
        target = self._result.target
        folders = {node.path for node in target.nodes if node.kind is Kind.FOLDER}
        for repository in dict.fromkeys(each.repository for each in copies):
            own = [each for each in copies if each.repository == repository]
            target.git.extend(replace(each.without_changes(), remote_tips=[]) for each in own if each.pack)
            target.git.extend(_foreseen([each for each in own if not each.after]))
            if (observed := [each for each in own if each.after]) and is_in_place(observed[0], folders):
                target.git.append(self._observed(repository, observed))

    def _observed(self, repository: Repository, copies: list[GitCopy]) -> GitCopy:
        git, target = RepositoryKeeper.of(repository, self._disk), self._result.target
        refs = {ref: git.refs.get(ref, "") for each in copies for ref in each.refs}
        index = git.index_rows({name for each in copies for name in each.index})
        added, dropped, left = [], [], set[str]()
        first = {ref: commit for each in reversed(copies) for ref, commit in each.refs.items()}
        already_back = {ref for ref, commit in first.items() if refs[ref] == commit}
        going = {node.path for node in target.nodes if node.kind is Kind.ABSENT}
        in_use = {
            f"refs/heads/{tree.head()[0]}"
            for tree in repository.worktrees()
            if not (self._force or tree.root == repository.root or str(tree.root / ".git") in going)
        }
        left |= (in_use := in_use & (first.keys() - already_back))
        self._result.checked_out += sorted(in_use)
        for copy, after in ((each, each.after) for each in reversed(copies) if each.after):
            for ref, before in copy.refs.items():
                is_own = ref in already_back or refs[ref] in (before, after.refs[ref])
                if ref not in left and (self._force or is_own):
                    refs[ref] = before
                else:
                    left.add(ref)
            for name, rows in () if left & copy.refs.keys() else copy.index.items():
                if self._force or index[name] == after.rows[name]:
                    index[name] = rows
            dropped += after.new_stashes
            added += copy.stashes
        head, branch = str(repository.git_dir / "HEAD"), f"refs/heads/{git.branch()}"
        if branch in left:
            target.nodes[:] = [node for node in target.nodes if node.path != head]
        elif (
            refs.get(branch) == ""
            and all(node.path != head for node in target.nodes)
            and copies[-1].branch != git.branch()
        ):
            left.add(branch)  # someone has switched to it since
            del refs[branch]
        self._result.left_alone += sorted(left)
        stashes = [each for each in added if each not in dropped]
        return GitCopy(repository, "", refs, stashes, index, [], "", GitAfter({}, dropped, {}))


def _steps_by_path(manifests: Sequence[Manifest]) -> dict[str, _Steps]:
    steps: dict[str, _Steps] = defaultdict(list)
    for manifest in manifests:
        for node in manifest.nodes:
            steps[node.path].append((node, manifest.after.get(node.path)))
    return steps


def _entangled(manifests: Sequence[Manifest], left_alone: Sequence[str]) -> set[int]:
    """Calls that changed one file must stay together, or a second try would start from the wrong version."""
    names = [
        {
            *(database_of(node.path) for node in each.nodes),
            *(name for copy in each.git for name in (*copy.refs, str(copy.repository.git_dir))),
        }
        for each in manifests
    ]
    tops, found = tuple(each + os.sep for each in left_alone), set[int]()
    stuck = {name for own in names for name in own if (name + os.sep).startswith(tops)}
    while more := {at for at, own in enumerate(names) if at not in found and not own.isdisjoint(stuck)}:
        found |= more
        stuck = stuck.union(*(names[at] for at in more))
    return found


def _are_files(steps: _Steps) -> bool:
    return all(each.kind in (Kind.FILE, Kind.ABSENT) for step in steps for each in step if each)


def _is_new(steps: _Steps | None) -> bool:
    return bool(steps and steps[0][0].kind is Kind.ABSENT)


def _leads(start: Node, steps: _Steps, end: Node) -> bool:
    """Whether those steps alone made the one into the other."""
    for before, after in steps:
        if not (after and before.is_like(start)):
            return False
        start = after
    return start.is_like(end)


def _foreseen(copies: list[GitCopy]) -> Iterator[GitCopy]:
    """Named copies as one, in which the oldest counts."""
    if copies:
        yield replace(
            copies[0],
            refs={ref: commit for each in reversed(copies) for ref, commit in each.refs.items()},
            stashes=list(dict.fromkeys(stash for each in copies for stash in each.stashes)),
            index={name: rows for each in reversed(copies) for name, rows in each.index.items()},
            remote_tips=[tip for each in copies for tip in each.remote_tips],
            pack="",
        )
