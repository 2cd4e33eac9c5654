"""Makes one copy. When `keep_copy` returns, it would survive a power cut."""

import errno
import hashlib
import os
import shutil
import stat
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BufferedRandom, FileIO
from pathlib import Path
from typing import NamedTuple

from inbox_tray.analysis.impact import NamedCopy
from inbox_tray.disk.disk import Disk
from inbox_tray.disk.files import is_folder, status_of
from inbox_tray.history.cloning import clone
from inbox_tray.history.errors import CannotCopy, explaining_failure
from inbox_tray.history.git import RepositoryKeeper
from inbox_tray.history.manifest import Kind, Manifest, Node
from inbox_tray.history.store import CopyStore, Label
from inbox_tray.loss import NoCopy
from inbox_tray.support.text import Text
from inbox_tray.support.workers import Deadline

_MIB = 1024 * 1024
_LARGEST_SMALL = _MIB
_BATCH = 16 * _MIB
_RESERVE = 100 * _MIB
_SHARE_FOR_OWN_WORK = 0.02
# The file may have become a pipe or a link since it was listed.
_READING = os.O_RDONLY | sum(getattr(os, name, 0) for name in ("O_NONBLOCK", "O_NOFOLLOW", "O_BINARY"))


class Listed(NamedTuple):
    path: str
    status: os.stat_result


def keep_copy(
    store: CopyStore,
    label: Label,
    entry: str,
    named: NamedCopy,
    disk: Disk,
    limit: int,
) -> bool:
    """False where there turns out to be nothing to copy."""
    made_ns = time.time_ns()
    with explaining_failure():
        listed = (Listed(path, status) for path in dict.fromkeys(named.paths) if (status := status_of(path)))
        found = _within(listed, limit * (_SHARE_FOR_OWN_WORK if named.is_own_work else 1))
        repositories = {key: each for key, each in named.repositories.items() if each}
        absent = dict.fromkeys(map(str, named.absent))
        if not (found or absent or repositories):
            return False
        with store.making(label):
            _require_room(
                store.folder, sum(each.status.st_size for each in found if not is_folder(each.status))
            )
            contents = _Contents(store, label.id, disk.deadline)
            nodes = [*filter(None, map(contents.node, found)), *(Node(path, Kind.ABSENT) for path in absent)]
            git = [
                RepositoryKeeper.of(key, disk).copy(each, contents.add) for key, each in repositories.items()
            ]
            contents.flush()
            disk.deadline.check()
            store.finish(label, entry, Manifest(made_ns, nodes, _parents(named), git), limit)
    return True


def digest_of(file: FileIO | BufferedRandom) -> str:
    return hashlib.file_digest(file, "sha256").hexdigest()


def open_file(path: str | Path) -> FileIO:
    file = FileIO(os.open(path, _READING))
    if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
        file.close()
        raise OSError(errno.EINVAL, os.strerror(errno.EINVAL), str(path))
    return file


def _within(found: Iterable[Listed], limit: float) -> list[Listed]:
    kept, size = [], 0
    for each in found:
        kept.append(each)
        size += 0 if is_folder(each.status) else each.status.st_size
        if size > limit:
            raise CannotCopy(NoCopy.TOO_LARGE.sentence, NoCopy.TOO_LARGE)
    return kept


def _require_room(folder: Path, size: int) -> None:
    """A copy takes at most half of what is free, and never the last of it."""
    disk = shutil.disk_usage(folder)
    if disk.free - size < max(size, min(_RESERVE, disk.total // 10)):
        raise CannotCopy(Text("The disk has too little free space for the copy."))


def _parents(named: NamedCopy) -> dict[str, int]:
    modes: dict[str, int] = {}
    for path in map(Path, {os.path.dirname(each) for each in named.paths} - {*named.paths}):  # noqa: PTH120
        for folder in (path, *path.parents):
            if str(folder) in modes:
                break
            if status := status_of(folder):
                modes[str(folder)] = stat.S_IMODE(status.st_mode)
    return modes


class _Contents:
    def __init__(self, store: CopyStore, copy_id: int, deadline: Deadline) -> None:
        self._store, self._id, self._deadline = store, copy_id, deadline
        self._small: dict[str, bytes] = {}
        self._waiting = 0

    def node(self, found: Listed) -> Node | None:
        """None for a file that has just gone."""
        self._deadline.check()
        path, status = found
        mode = stat.S_IMODE(status.st_mode)
        with suppress(FileNotFoundError):
            if is_folder(status):
                return Node(path, Kind.FOLDER, mode, status.st_mtime_ns)
            if not stat.S_ISREG(status.st_mode):
                return Node(path, Kind.LINK, content=os.readlink(path))  # noqa: PTH115 (a `Path` would tidy it)
            return Node(path, Kind.FILE, mode, status.st_mtime_ns, *self.add(path, status.st_size))
        if os.path.lexists(path):  # then it was the store's own folder that was missing
            raise CannotCopy(NoCopy.FAILED.sentence)
        return None

    def add(self, path: str, size: int) -> tuple[str, int]:
        """Returns the digest and the size of what was read."""
        with open_file(path) as file:
            if size > _LARGEST_SMALL:
                return self._add_large(file, size)
            data = file.read()
        self._small[digest := hashlib.sha256(data).hexdigest()] = data
        self._waiting += len(data)
        if self._waiting > _BATCH:
            self.flush()
            self._store.commit()
        return digest, len(data)

    def flush(self) -> None:
        _require_room(self._store.folder, self._waiting)
        self._store.add_small(self._id, self._small)
        self._small, self._waiting = {}, 0

    def _add_large(self, source: FileIO, size: int) -> tuple[str, int]:
        if self._store.has_large_of(size):
            if self._store.add_large(self._id, digest := digest_of(source), size, None):
                return digest, size
            source.seek(0)
        _require_room(self._store.folder, size)
        draft = self._store.draft_path(self._id)
        is_cloned = clone(source.fileno(), draft)
        draft.touch(0o600)
        with draft.open("r+b") as copy, ThreadPoolExecutor(1) as background:
            while not is_cloned and (part := source.read(_MIB)):
                self._deadline.check()
                copy.write(part)
            copy.seek(0)
            # The digest is of the copy, since the file may be changing. It is taken while the disk works.
            syncing = background.submit(os.fsync, copy.fileno())
            digest, size = digest_of(copy), copy.tell()
            syncing.result()
        self._store.add_large(self._id, digest, size, draft)
        return digest, size
