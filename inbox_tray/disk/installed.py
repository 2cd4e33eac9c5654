"""The files in `node_modules` or a virtual environment that are not as the install left them."""

import os
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from inbox_tray.disk.files import status_of
from inbox_tray.disk.walk import is_real_folder
from inbox_tray.support.workers import Deadline

_WRITTEN_LAST = (".package-lock.json", ".modules.yaml", ".yarn-integrity", ".yarn-state.yml")
_CACHES = frozenset({"__pycache__", ".cache", ".vite", ".vite-temp", ".tmp", ".bin"})
_UNPACKING_NS = 60 * 10**9
"""How long it may take to write one package's files."""
_FINISHING_NS = 10**9

_IsChanged = Callable[[int], bool]
"""It is given the time at which a file was last written."""


class Installs:
    """The answers go by dates, which is quick. They err towards calling a file changed."""

    def __init__(self, deadline: Deadline) -> None:
        self._deadline = deadline
        self.around = cache(self._around)
        self._test_in = cache(self._find_test)
        self._finished_at = cache(_finished_at)

    def changed(self, path: str) -> Iterator[str]:
        """At or below a path for which `around` finds an install. An empty text marks each folder done."""
        install = self.around(path)
        if not _CACHES.isdisjoint(Path(path[len(install) :]).parts) or not (status := status_of(path)):
            return
        if os.path.islink(path) or not os.path.isdir(path):  # noqa: PTH112, PTH114
            yield from [path] * self._test_in(path.rpartition(os.sep)[0])(status.st_mtime_ns)
            return
        waiting = [path]
        while waiting:
            self._deadline.check()
            is_changed = self._test_in(folder := waiting.pop())
            with os.scandir(folder) as entries:
                for entry in entries:
                    if entry.is_file(follow_symlinks=False):
                        if is_changed(entry.stat(follow_symlinks=False).st_mtime_ns):
                            yield entry.path
                    elif entry.name not in _CACHES and is_real_folder(entry):
                        waiting.append(entry.path)
            yield ""

    def _around(self, path: str) -> str:
        """The outermost `node_modules` or virtual environment that holds it, or an empty text."""
        parent, _, name = path.rpartition(os.sep)
        if outer := parent and self.around(parent):
            return outer
        return path if name == "node_modules" or os.path.lexists(f"{path}{os.sep}pyvenv.cfg") else ""

    def _find_test(self, folder: str) -> _IsChanged:
        install = self.around(folder)
        if not install.endswith(f"{os.sep}node_modules"):
            return _test_of_environment(Path(folder)) if folder == install else self._test_in(_parent(folder))
        above = _parent(folder).rsplit(os.sep, 2)
        is_package = above[-1] == "node_modules" or (above[-1][:1] == "@" and above[-2] == "node_modules")
        latest = self._finished_at(install)
        # A later install of another package must not hide an edit, so each package has its own date.
        if is_package and (manifest := status_of(f"{folder}{os.sep}package.json")):
            unpacked = manifest.st_mtime_ns + _UNPACKING_NS
            return min(latest or unpacked, unpacked).__lt__
        return latest.__lt__ if folder == install else self._test_in(_parent(folder))


def _parent(path: str) -> str:
    return path.rpartition(os.sep)[0]


def _finished_at(node_modules: str) -> int:
    """Zero where no package manager has left its record."""
    records = (status_of(f"{node_modules}{os.sep}{name}") for name in _WRITTEN_LAST)
    return max((each.st_mtime_ns for each in records if each), default=0)


def _test_of_environment(folder: Path) -> _IsChanged:
    """Each install ends by writing a `RECORD`. A file that was not written just before one has changed."""
    libraries = (*folder.glob("[Ll]ib/site-packages"), *folder.glob("lib/*/site-packages"))
    records = (each for library in libraries for each in library.glob("*.dist-info/RECORD"))
    found = map(status_of, (folder / "pyvenv.cfg", *records))
    ends = sorted(each.st_mtime_ns + _FINISHING_NS for each in found if each)

    def is_changed(written: int) -> bool:
        at = bisect_left(ends, written)
        return at == len(ends) or (at > 0 and ends[at] - written > _UNPACKING_NS)

    return is_changed
