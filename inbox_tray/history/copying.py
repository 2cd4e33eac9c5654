"""Copying what a call names, and reading one entry of the disk as a node."""

import os
import sqlite3
import stat
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from inbox_tray.analysis.impact import OWN_WORK_SHARE, PRECAUTIONS_SHARE, NamedCopy
from inbox_tray.disk.disk import Disk
from inbox_tray.disk.files import is_folder, read_start, stamp_of, status_of
from inbox_tray.history.contents import Writer, digest_of
from inbox_tray.history.errors import CannotCopy, explaining_failure
from inbox_tray.history.git import RepositoryKeeper
from inbox_tray.history.manifest import DATABASE_LOGS, Kind, Manifest, Node, database_of
from inbox_tray.history.store import CopyLabel, CopyStore
from inbox_tray.loss import NoCopy

_SMALL_SHARE = 0.02
"""Of the limit."""
_SQLITE = b"SQLite format 3\0"
_WITH_ROLLBACK_JOURNAL = b"\1"
LARGEST_TEXT = 1024 * 1024
"""A larger file gets no diff and no merge."""


def keep_copy(
    store: CopyStore, label: CopyLabel, entry: str, named: NamedCopy, disk: Disk, limit: int
) -> bool:
    """False where there turns out to be nothing to copy. A promised copy outlasts a power cut."""
    made_ns = time.time_ns()
    with explaining_failure(), store.contents.writing(disk.deadline, for_undo=label.is_undo) as writer:
        if named.repositories and not label.is_undo:
            named = _with_what_git_cannot_check_out(named, disk, limit)
        if named.precautions:
            named = _with_precautions(named, limit)
        databases = [
            path for path in dict.fromkeys(map(database_of, named.paths)) if _may_be_database(path, named)
        ]
        with_logs = [path + ending for path in databases for ending in ("", *DATABASE_LOGS)]
        paths = dict.fromkeys((*named.paths, *with_logs))
        found = {path: status for path in paths if (status := status_of(path))}
        size = sum(status.st_size for status in found.values() if not is_folder(status))
        if size > limit * (OWN_WORK_SHARE if named.is_own_work else 1):
            raise CannotCopy(NoCopy.TOO_LARGE.sentence, NoCopy.TOO_LARGE)
        repositories = {key: each for key, each in named.repositories.items() if each or label.is_undo}
        absent = dict.fromkeys((*map(str, named.absent), *(path for path in with_logs if path not in found)))
        if not (found or absent or repositories):
            return False
        writer.require_room(size)
        copied = (read_node(path, status, disk, writer) for path, status in sorted(found.items()))
        nodes = [
            *(each for each in copied if each.kind is not Kind.ABSENT),
            *(Node(path, Kind.ABSENT) for path in absent),
        ]
        git = [RepositoryKeeper.of(key, disk).copy(each, writer) for key, each in repositories.items()]
        writer.flush()
        disk.deadline.check()
        manifest = Manifest(made_ns, nodes, parents_of(named.paths), git, databases=databases)
        if label.promised or size > limit * _SMALL_SHARE:  # or it would be the next to go
            store.require_room_beside_promises(label.at, manifest.sizes(), limit)
        store.save(label, manifest, entry)
        if label.promised:
            store.database.flush()
    return True


def read_node(path: str, status: os.stat_result | None, disk: Disk, writer: Writer | None) -> Node:
    """Without a writer, a file's content is not read."""
    disk.deadline.check()
    if status is None:
        return Node(path, Kind.ABSENT)
    mode = stat.S_IMODE(status.st_mode)
    try:
        if is_folder(status):
            return Node(path, Kind.FOLDER, mode, status.st_mtime_ns)
        if stat.S_ISREG(status.st_mode):
            content, size = _add_file(path, disk, writer) if writer else ("", status.st_size)
            return Node(path, Kind.FILE, mode, status.st_mtime_ns, content, size)
        if stat.S_ISLNK(status.st_mode) or stat.S_ISDIR(status.st_mode):  # the latter is a junction
            return Node(path, Kind.LINK, content=os.readlink(path))  # noqa: PTH115 (a `Path` would tidy it)
    except FileNotFoundError:
        if os.path.lexists(path):  # then it was the store's own folder that was missing
            raise CannotCopy(NoCopy.FAILED.sentence) from None
    return Node(path, Kind.ABSENT)


def nodes_now(before: Iterable[Node], disk: Disk, writer: Writer) -> Iterator[Node]:
    """What stands in their places. Only a content that can be shown is kept."""
    for old in before:
        status = status_of(old.path)
        node = read_node(old.path, status, disk, None)
        if node.kind is Kind.FILE:
            with suppress(PermissionError, FileNotFoundError):
                is_small = node.size <= LARGEST_TEXT
                node = node._replace(
                    content=writer.add_file(node.path)[0] if is_small else digest_of(node.path)
                )
        yield node


def is_database(path: str) -> bool:
    with suppress(OSError):
        return read_start(Path(path), len(_SQLITE)) == _SQLITE
    return False


def parents_of(paths: Iterable[str]) -> dict[str, int]:
    modes, own = dict[str, int](), set(paths)
    for path in map(Path, {os.path.dirname(each) for each in own} - own):  # noqa: PTH120
        for folder in (path, *path.parents):
            if str(folder) in modes:
                break
            if status := status_of(folder):
                modes[str(folder)] = stat.S_IMODE(status.st_mode)
    return modes


def _with_precautions(named: NamedCopy, limit: int) -> NamedCopy:
    """As many as there is room for, beside what has to be copied."""
    needed, wanted = ([], named.paths) if named.is_own_work else (named.paths, [])
    room = min(limit * PRECAUTIONS_SHARE, limit - sum(map(_size_of, needed)))
    taken = []
    for path in dict.fromkeys((*named.precautions, *wanted)):
        if (size := _size_of(path)) <= room:
            room -= size
            taken.append(path)
    return replace(named, paths=[*needed, *taken], is_own_work=False)


def _size_of(path: str) -> int:
    return status.st_size if (status := status_of(path)) and not is_folder(status) else 0


def _with_what_git_cannot_check_out(named: NamedCopy, disk: Disk, limit: int) -> NamedCopy:
    """Files go back with their branch, unless they need a filter or the rules of a sparse checkout."""
    more = NamedCopy(is_own_work=named.is_own_work)
    for repository, parts in named.repositories.items():
        if f"refs/heads/{repository.head()[0]}" not in parts.refs:
            continue
        git = RepositoryKeeper.of(repository, disk)
        is_known = bool(parts.staying) and not parts.may_move_further
        names = (
            {name for commit in parts.staying for name in git.differing(git.commit("HEAD"), commit)}
            if is_known
            else set(git.files("ls-files"))
        )
        is_sparse = git.is_on("core.sparsecheckout")
        paths = {name: str(repository.root / name) for name in (names if is_sparse else git.filtered(names))}
        real = {name: path for name, path in paths.items() if _is_behind_no_link(path)}
        found = {name: status for name, path in real.items() if (status := status_of(path))}
        if is_known or sum(each.st_size for each in found.values()) < limit * _SMALL_SHARE:
            more.paths += (real[name] for name in found)
            more.absent += (Path(path) for name, path in real.items() if name not in found)
            more.of(repository).indexed += found if is_sparse else ()
    more.add(named)
    return more


def _is_behind_no_link(path: str) -> bool:
    return (folder := Path(path).parent).resolve() == folder


def _may_be_database(path: str, named: NamedCopy) -> bool:
    """Of many files, only those with a log are opened."""
    return (len(named.paths) < 100 or os.path.lexists(f"{path}-wal")) and is_database(path)


def _add_file(path: str, disk: Disk, writer: Writer) -> tuple[str, int]:
    """Bytes read under a writer make no database, unless it has a write-ahead log that is read after."""
    file = Path(path)
    before, added = stamp_of(file), writer.add_file(path)
    if stamp_of(file) == before and not os.path.lexists(f"{path}-journal"):
        return added
    if is_database(path) and read_start(file, 19)[18:] == _WITH_ROLLBACK_JOURNAL:
        with (
            suppress(sqlite3.Error),
            closing(sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True, timeout=0.5)) as source,
        ):
            source.execute("BEGIN")
            source.execute("SELECT count(*) FROM sqlite_master")  # it takes the lock, or gives up
            with closing(sqlite3.connect(copy := disk.scratch / "database")) as target:
                source.backup(target)
            return writer.add_file(copy)
    return added
