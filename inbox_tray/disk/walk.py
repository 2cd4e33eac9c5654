"""Going through folders: all that lies below a path, and the paths that fit a shell's pattern."""

import fnmatch
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from inbox_tray.disk.files import CannotTell, Obstacle, is_folder, status_of
from inbox_tray.support.workers import Deadline

_WILD = re.compile(r"[*?[]")
_BEYOND_FNMATCH = re.compile(r"\[:\w+:\]|[!@+*?]\(|\{[^{}]*(?:,|\.\.)")


class Entry:
    """A file, a link or a folder. It is itself, and never what it links to."""

    __slots__ = ("_status", "depth", "is_folder", "name", "path", "skip")

    def __init__(self, path: str, name: str, depth: int, is_folder: bool) -> None:
        self.path, self.name, self.depth, self.is_folder = path, name, depth, is_folder
        self._status: os.stat_result | None = None
        self.skip = False
        """Set it, and the walk does not enter this folder."""

    @property
    def status(self) -> os.stat_result:
        self._status = self._status or os.lstat(self.path)
        return self._status


def walk(top: str | Path, deadline: Deadline, unreadable: list[str] | None = None) -> Iterator[Entry]:
    """The path and all below it, a folder before what it holds. Links are not followed.

    A folder that cannot be listed is added to `unreadable`. Without that list, it raises `OSError`.
    """
    path = os.fspath(top)
    status = status_of(path)
    waiting = [Entry(path, path.rpartition(os.sep)[2], 0, is_folder(status))] if status else []
    while waiting:
        yield (entry := waiting.pop())
        if entry.is_folder and not entry.skip:
            deadline.check()
            try:
                with os.scandir(entry.path) as inside:
                    depth = entry.depth + 1
                    waiting += [Entry(each.path, each.name, depth, is_real_folder(each)) for each in inside]
            except FileNotFoundError:  # it has just gone
                continue
            except OSError:
                if unreadable is None:
                    raise
                unreadable.append(entry.path)


def is_real_folder(entry: os.DirEntry[str]) -> bool:
    return entry.is_dir(follow_symlinks=False) and (
        os.name != "nt" or is_folder(entry.stat(follow_symlinks=False))
    )


def expand(pattern: Path, deadline: Deadline, *, hidden: bool) -> list[Path]:
    """Quotes are gone by now, so a name such as `[id]` counts both as itself and as a pattern."""
    found = [Path(pattern.anchor)]
    for part in pattern.parts[1:]:
        found = [path for folder in found for path in _matches(folder, part, deadline, hidden)]
    return list(dict.fromkeys(found))


def _matches(folder: Path, part: str, deadline: Deadline, hidden: bool) -> Iterator[Path]:
    deadline.check()
    if not (os.name == "nt" and set(part) & set("*?")) and status_of(folder / part):
        yield folder / part
    elif _BEYOND_FNMATCH.search(part):
        raise CannotTell(Obstacle.COMPLEX_PATTERN, part)
    if not _WILD.search(part):
        return
    if part == "**":
        yield folder
    if folder.is_file():  # listing one does not fail in the same way on every system
        return
    with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folder) as entries:
        for entry in entries:
            deadline.check()
            if entry.name.startswith(".") and not (hidden or part.startswith(".")):
                continue
            if part == "**" and entry.is_dir(follow_symlinks=False):
                yield from _matches(Path(entry), part, deadline, hidden)
            elif fnmatch.fnmatch(entry.name, part.replace("[^", "[!")):
                yield Path(entry)
