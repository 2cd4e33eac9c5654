"""Finds what has changed in a workspace, by comparing each entry's `stat` with a stamp of it."""

import os
import stat
import time
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from inbox_tray.disk.contents import CACHE_MARKERS, is_installed_or_cached
from inbox_tray.disk.files import CannotTell, Obstacle, is_folder, read_start, status_of
from inbox_tray.disk.walk import is_real_folder
from inbox_tray.disk.watcher import Watcher
from inbox_tray.support.workers import Deadline

Stamps = dict[str, dict[str, int]]
"""By folder and name. A file's stamp is above zero, and a folder's below."""

NOT_ENTERED = -1
_LOOK_AGAIN = 0
_MOST_FILES = 400_000
_POSITIVE = 2**62 - 1
# A file that is younger than a tick of its file system's clock may change again under the same stamp.
_TICK_NS, _COARSE_TICK_NS = 20_000_000, 2_000_000_000
# Git is asked about refs and the index. The rest of these is no one's work, or is another working tree's.
_NOT_FILES_OF_GIT = (
    *("objects", "lfs", "logs", "refs", "reftable", "packed-refs", "index", "sharedindex.", "worktrees"),
    *("shallow", "FETCH_HEAD", "ORIG_HEAD", "COMMIT_EDITMSG", "AUTO_MERGE", "gc.", "fsmonitor"),
)


class Found(NamedTuple):
    path: str
    status: os.stat_result | None
    """None for what has gone."""
    stamp: int = _LOOK_AGAIN
    is_news: bool = True
    """False where it has only come into view, or gone out of it."""


class Scanner:
    def __init__(self, root: str, git_dir: str, known: Stamps, left_out: Collection[str]) -> None:
        """`git_dir` is that of the workspace's own repository, and may lie outside it."""
        self._root, self._git_dir, self._known, self._left_out = root, git_dir, known, left_out
        self._tops = [root] if git_dir.startswith(root + os.sep) or not git_dir else [root, git_dir]
        self._root_id = 0
        self.watcher = Watcher()

    def changes(self, deadline: Deadline, *, everywhere: bool) -> list[Found]:
        named, status = self.watcher.changed_folders(), status_of(self._root)
        before, self._root_id = self._root_id, status.st_ino if status else 0
        if everywhere or named is None or before != self._root_id or not before:
            waiting = [(top, True, True) for top in self._tops]
        else:  # a folder before those in it, which may have gone with it
            waiting = [(folder, False, True) for folder in sorted(named, reverse=True)]
        found: list[Found] = []
        while waiting:
            deadline.check()
            folder, is_deep, is_news = waiting.pop()
            if folder not in self._known and folder not in self._tops:
                continue
            known, (now, inside) = self._known.get(folder, {}), self._list(folder)
            if now != known:
                found += self._compare(folder, known, now, is_news)
                self._known[folder] = now
                if len(found) > _MOST_FILES:
                    raise CannotTell(Obstacle.TOO_MANY_FILES)
                if (
                    folder not in self._tops
                    and known
                    and any(each in now and each not in known for each in CACHE_MARKERS)
                ):
                    parent, _, name = folder.rpartition(os.sep)
                    self._known[parent][name] = NOT_ENTERED - 1  # no folder's stamp, so it is weighed again
                    waiting.append((parent, False, is_news))
            for name in inside:
                if is_deep or now[name] != known.get(name):
                    self._known.setdefault(path := f"{folder}{os.sep}{name}", {})
                    waiting.append((path, True, is_news and known.get(name) != NOT_ENTERED))
        return found

    def _list(self, folder: str) -> tuple[dict[str, int], list[str]]:
        """Its stamps, and the names of the folders to enter."""
        self.watcher.watch(folder)
        known, now, inside = self._known.get(folder, {}), {}, []
        try:
            with os.scandir(folder) as entries:
                for entry in entries:
                    try:
                        s = entry.stat(follow_symlinks=False)
                    except FileNotFoundError:
                        continue
                    if not is_real_folder(entry):
                        now[entry.name] = (
                            hash((s.st_ctime_ns, s.st_mtime_ns, s.st_size, s.st_mode)) & _POSITIVE
                        )
                        continue
                    stamp = -3 - (hash((s.st_ino, s.st_mode)) & _POSITIVE)
                    if stamp == known.get(entry.name) or self._may_enter(entry):
                        inside.append(entry.name)
                    else:
                        stamp = NOT_ENTERED
                    now[entry.name] = stamp
        except (FileNotFoundError, NotADirectoryError):
            return {}, []
        except PermissionError:
            return known, []
        if folder == self._git_dir:
            now = {name: stamp for name, stamp in now.items() if _is_plain_file_of_git(name)}
            inside = [name for name in inside if name in now]
        return now, inside

    def _may_enter(self, folder: os.DirEntry[str]) -> bool:
        if folder.path in self._left_out or not os.access(folder, os.R_OK | os.X_OK):
            return False
        pointer = Path(folder, ".git")
        is_worktree = pointer.is_file() and b"/worktrees/" in read_start(
            pointer, 4096
        )  # a workspace of its own
        return not (is_worktree or is_installed_or_cached(Path(folder)))

    def _compare(
        self, folder: str, known: dict[str, int], now: dict[str, int], is_news: bool
    ) -> Iterator[Found]:
        for name, old in known.items():
            if name not in now or (old < 0 and now[name] >= NOT_ENTERED and now[name] != old):
                is_gone = now.get(name) != NOT_ENTERED and old != NOT_ENTERED
                yield from self._forget(f"{folder}{os.sep}{name}", is_news and is_gone)
        for name, stamp in now.items():
            if stamp != known.get(name):
                status = status_of(path := f"{folder}{os.sep}{name}")
                if stamp > 0 and (status is None or _is_young(status)):
                    now[name] = stamp = _LOOK_AGAIN
                is_seen = stamp != NOT_ENTERED and known.get(name) != NOT_ENTERED
                has_content = status and (is_folder(status) or _is_file_or_link(status))
                yield Found(
                    path, status, stamp, is_news and is_seen and (status is None or bool(has_content))
                )

    def _forget(self, top: str, is_news: bool) -> Iterator[Found]:
        waiting = [(top, is_news)]
        while waiting:
            path, is_seen = waiting.pop()
            yield Found(path, None, is_news=is_seen)
            inside = self._known.pop(path, {}).items()
            waiting += ((f"{path}{os.sep}{name}", is_news and stamp != NOT_ENTERED) for name, stamp in inside)


def _is_plain_file_of_git(name: str) -> bool:
    return not (name.startswith(_NOT_FILES_OF_GIT) or name.endswith(".lock"))


def _is_file_or_link(status: os.stat_result) -> bool:
    return stat.S_IFMT(status.st_mode) in (stat.S_IFREG, stat.S_IFLNK, stat.S_IFDIR)


def _is_young(status: os.stat_result) -> bool:
    changed = status.st_mtime_ns if os.name == "nt" else status.st_ctime_ns
    return time.time_ns() - changed < (_TICK_NS if changed % 10_000_000 else _COARSE_TICK_NS)
