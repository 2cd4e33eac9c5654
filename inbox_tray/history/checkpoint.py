"""Taking a checkpoint: bringing one workspace's baseline up to date, and telling what differed."""

import os
import stat
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from inbox_tray.disk.contents import is_precious, looks_precious
from inbox_tray.disk.disk import Disk
from inbox_tray.disk.files import CannotTell, read_start
from inbox_tray.disk.git import blob_id
from inbox_tray.disk.repository import Repository, repository_at
from inbox_tray.disk.scanner import Found, Scanner
from inbox_tray.history.baseline import IN_GIT, stored_size
from inbox_tray.history.contents import Writer, spare_room
from inbox_tray.history.copying import parents_of, read_node
from inbox_tray.history.errors import Damaged
from inbox_tray.history.git import RepositoryKeeper
from inbox_tray.history.git_state import GitStamp, GitState, difference
from inbox_tray.history.manifest import DATABASE_LOGS, LOG_INDEX, GitCopy, Kind, Manifest, Node, database_of
from inbox_tray.history.store import CopyStore
from inbox_tray.support.memory import collector_paused

_GIT_STATE = "git"
"""The row that holds it. No file has this path."""
_LARGEST_BLOB = 32 * 1024 * 1024
_MANY_FILES = 20_000
_FEW_FILES = 200
"""So few are copied sooner than git can say whether it has them."""
_SHARES = ((0.8, 0.7), (0.8, 0.6), (0.5, 0.3))
"""By rank, up to what part of the limit the baselines take in a small file, and a large one."""


class SizeLimit(NamedTuple):
    limit: int
    now: datetime


class Checkpoints:
    """Of one workspace. One thread at a time."""

    def __init__(self, store: CopyStore, root: str, left_out: Collection[str]) -> None:
        self._store, self.root, self._left_out = store, root, left_out
        self._scanner: Scanner | None = None
        self._repository: Repository | None = None
        self._git_stamp: GitStamp | None = None
        self._loaded_at = (0, 0)
        self.is_whole = False
        self.is_scattered = False
        """After a very large change its stamps lie among freed objects, and keep that memory in use."""

    @property
    def is_watched(self) -> bool:
        return self._scanner is not None and not self._scanner.watcher.is_blind

    @property
    def is_loaded(self) -> bool:
        return self._scanner is not None

    def release(self) -> None:
        """Gives back the memory and the watches. The baseline stays in the store."""
        self._scanner, self.is_scattered = None, False

    @collector_paused()
    def take(
        self, disk: Disk, room: SizeLimit, keep: Callable[[Manifest], None] | None, *, everywhere: bool
    ) -> None:
        """`keep` is given what has changed, before the baseline forgets how it was."""
        try:
            started_ns, found = time.time_ns(), self._scan(disk, everywhere)
            was_whole = self.is_whole
            git_moved = self._git_stamp is not None and self._git_stamp.has_changed()
            if found or git_moved or not self.is_whole:
                with self._store.contents.writing(disk.deadline) as writer:
                    update = _Update(self._store, self.root, self._repository, disk, writer)
                    update.read(found, room.limit, may_ask_git=not (keep and self.is_whole))
                    git = update.read_git(with_difference=bool(keep)) if git_moved else None
                    manifest = update.manifest(found, git, started_ns) if keep and self.is_whole else None
                    writer.flush()
                    if keep and manifest:
                        keep(manifest)
                    update.save(found, room.now)
                self.is_whole = True
                self._store.measure()
        except BaseException:
            self.release()  # its stamps are ahead of the store
            raise
        if was_whole and not found.keys().isdisjoint(_signs_of_a_new_repository(self.root)):
            # The files that were only noted by their blobs have to be copied now.
            self._store.baselines.forget(self.root)
            self.take(disk, room, None, everywhere=True)
        self.is_scattered |= len(found) > _MANY_FILES

    def _scan(self, disk: Disk, everywhere: bool) -> dict[str, Found]:
        baselines = self._store.baselines
        stored_at = self._store.database.generation, baselines.forgotten
        has_repository = os.path.lexists(f"{self.root}/.git")
        if self._scanner is None or self._loaded_at != stored_at or has_repository != bool(self._repository):
            self._repository = repository = _real_repository(self.root)
            self._git_stamp = GitStamp(repository) if repository else None
            self._loaded_at, self.is_whole = stored_at, baselines.is_whole(self.root)
            git_dir = str(repository.git_dir) if repository else ""
            self._scanner = Scanner(self.root, git_dir, baselines.stamps(self.root), self._left_out)
        return {each.path: each for each in self._scanner.changes(disk.deadline, everywhere=everywhere)}


def _signs_of_a_new_repository(root: str) -> tuple[str, str]:
    """A new folder may get the old one's inode, but git writes the description only once."""
    return f"{root}{os.sep}.git", f"{root}{os.sep}.git{os.sep}description"


def _real_repository(root: str) -> Repository | None:
    found = repository_at(Path(root))
    return found and Repository(found.root, found.git_dir.resolve(), found.common_dir.resolve())


class _Update:
    def __init__(
        self, store: CopyStore, root: str, repository: Repository | None, disk: Disk, writer: Writer
    ) -> None:
        self._store, self._root, self._disk, self._writer = store, root, disk, writer
        self._git = RepositoryKeeper.of(repository, disk) if repository else None
        self._before: dict[str, Node] = {}
        self._after: dict[str, Node] = {}

    def read(self, found: Mapping[str, Found], limit: int, *, may_ask_git: bool) -> None:
        self._before = self._store.baselines.nodes(self._root, found)
        self._after = {path: read_node(path, each.status, self._disk, None) for path, each in found.items()}
        files = [node for node in self._after.values() if node.kind is Kind.FILE]
        blobs = self._blobs() if may_ask_git and len(files) > _FEW_FILES else {}
        to_copy = []
        for node in files:
            status, (blob, size) = found[node.path].status, blobs.get(node.path, ("", -1))
            # A converted line end shows in the size. Git's answer says nothing of a change since the walk.
            if size == node.size <= _LARGEST_BLOB and status and _is_still(node.path, status):
                self._after[node.path] = node._replace(content=IN_GIT + blob)
            elif self._is_still_in_git(node):
                self._after[node.path] = node._replace(content=self._before[node.path].content)
            elif not node.path.endswith(LOG_INDEX):
                to_copy.append(node)
        for node in sorted(self._with_room(to_copy, limit)):  # a database before its log
            with suppress(PermissionError):
                self._after[node.path] = read_node(
                    node.path, found[node.path].status, self._disk, self._writer
                )

    def read_git(self, *, with_difference: bool) -> GitCopy | None:
        if self._git is None:
            return None
        old = self._store.baselines.nodes(self._root, [_GIT_STATE]).get(_GIT_STATE)
        self._before |= {_GIT_STATE: old} if old else {}
        try:
            state = GitState.read(self._git)
        except CannotTell:  # an old state would blame a later call for what has changed meanwhile
            self._after[_GIT_STATE] = Node(_GIT_STATE, Kind.ABSENT)
            return None
        digest = self._writer.add(content := state.dump())
        self._after[_GIT_STATE] = Node(_GIT_STATE, Kind.FILE, content=digest, size=len(content))
        if with_difference and old and old.content != digest:
            with suppress(Damaged, CannotTell):
                return difference(
                    self._git, GitState.load(self._store.contents.read(old.content)), state, self._writer
                )
        return None

    def manifest(self, found: Mapping[str, Found], git: GitCopy | None, made_ns: int) -> Manifest:
        paths = [path for path, each in found.items() if each.is_news and not path.endswith(LOG_INDEX)]
        paths = [path for path in paths if not self._old(path).is_like(self._after[path])]
        own_git = f"{self._root}{os.sep}.git"
        if own_git in paths and Kind.FOLDER in (self._old(own_git).kind, self._after[own_git].kind):
            # Its objects are not kept, and half a repository is of no use.
            paths = [path for path in paths if not path.startswith(own_git + os.sep) and path != own_git]
        logs = (
            {database_of(path) + ending for path in paths for ending in ("", *DATABASE_LOGS)}
            if len(paths) < 5000
            else set()
        )
        unchanged = self._store.baselines.nodes(self._root, logs - {*paths})
        before = self._out_of_git({path: self._old(path) for path in paths} | unchanged)
        after = {path: self._after[path] for path in paths} | {path: before[path] for path in unchanged}
        if self._old(own_git).kind is Kind.FOLDER and self._after[own_git].kind is Kind.ABSENT:
            objects = f"{own_git}{os.sep}objects"  # with no content, so that Undo names it as missing
            before[objects], after[objects] = Node(objects, Kind.FILE), Node(objects, Kind.ABSENT)
        return Manifest(made_ns, list(before.values()), parents_of(paths), [git] if git else [], after)

    def save(self, found: Mapping[str, Found], now: datetime) -> None:
        growth = sum(map(stored_size, self._after.values())) - sum(map(stored_size, self._before.values()))
        nodes = ((node, found[path].stamp if path in found else 0) for path, node in self._after.items())
        self._store.baselines.update(self._root, nodes, growth, now)

    def _old(self, path: str) -> Node:
        return self._before.get(path) or Node(path, Kind.ABSENT)

    def _blobs(self) -> dict[str, tuple[str, int]]:
        with suppress(CannotTell):
            blobs = self._git.unchanged_blobs() if self._git else {}
            return {f"{self._root}/{name}".replace("/", os.sep): blob for name, blob in blobs.items()}
        return {}

    def _is_still_in_git(self, node: Node) -> bool:
        old = self._old(node.path)
        if not (old.kind is Kind.FILE and old.content.startswith(IN_GIT) and old.size == node.size):
            return False
        blob = old.content.removeprefix(IN_GIT)
        with suppress(OSError):
            return blob_id(read_start(Path(node.path), node.size + 1), len(blob)) == blob
        return False

    def _with_room(self, files: list[Node], limit: int) -> Iterator[Node]:
        """Secrets and databases, then uncommitted work, then what git ignores. Of each, the small first."""
        used = sum(each.size for each in self._store.baselines.all()) - sum(
            map(stored_size, self._before.values())
        )
        on_disk = used + spare_room(self._store.database.folder)
        if used + sum(each.size for each in files) <= min(limit * _SHARES[-1][-1], on_disk):
            yield from files
            return
        ignored, inside = (
            set[Path](),
            (Path(each.path) for each in files if each.path.startswith(self._root + os.sep)),
        )
        with suppress(CannotTell):
            ignored = (
                self._git.ignored_among([each for each in inside if ".git" not in each.parts])
                if self._git
                else set()
            )

        def rank(node: Node) -> int:
            path = Path(database_of(node.path))
            with suppress(OSError):
                if is_precious(path.name, path.parent.name) or looks_precious(path):
                    return 0
            return 2 if path in ignored or "objects" in path.parts else 1

        for kind, _, node in sorted((rank(each), each.size, each) for each in files):
            share = _SHARES[kind][node.size > limit / 1000]
            if used + node.size <= min(limit * share, on_disk):
                used += node.size
                yield node

    def _out_of_git(self, nodes: dict[str, Node]) -> dict[str, Node]:
        """A call's manifest holds its own contents, so that it outlasts git's clean-up."""
        waiting = [
            each for each in nodes.values() if each.kind is Kind.FILE and each.content.startswith(IN_GIT)
        ]
        while waiting:
            part, size = [], 0
            while waiting and size < _LARGEST_BLOB:
                part.append(waiting.pop())
                size += part[-1].size
            blobs: dict[str, bytes] = {}
            with suppress(CannotTell):
                ids = {each.content.removeprefix(IN_GIT) for each in part}
                blobs = self._git.blobs(ids, _LARGEST_BLOB) if self._git else {}
            for node in part:
                content = blobs.get(node.content.removeprefix(IN_GIT))
                nodes[node.path] = node._replace(content="" if content is None else self._writer.add(content))
        return nodes


def _is_still(path: str, status: os.stat_result) -> bool:
    with suppress(OSError):
        now = os.lstat(path)
        return (now.st_ctime_ns, now.st_mtime_ns) == (
            status.st_ctime_ns,
            status.st_mtime_ns,
        ) and stat.S_ISREG(now.st_mode)
    return False
