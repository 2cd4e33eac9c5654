"""The scripts that one call starts, read from the agent's disk. None of them is ever run."""

import hashlib
import os
import time
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

from inbox_tray.disk.disk import Disk
from inbox_tray.disk.files import read_start, stamp_of
from inbox_tray.disk.locks import names_all

LARGEST = 1_000_000
MOST_PACKAGES = 1000
_LARGEST_KEPT = 50_000
_SETTLED_NS = 2_000_000_000
_LARGEST_LOCK = 8_000_000
# What is installed or built is a program like any other, and no script of the project's.
_NOT_THE_PROJECTS = frozenset(
    {"node_modules", "site-packages", ".venv", "venv", "vendor", "dist", "target", ".next", ".yarn"}
)


class ScriptFiles:
    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._texts: dict[str, str | None] = {}
        self._committed: dict[str, bool] = {}
        self._evidence: set[str] = set()

    def read(self, path: str) -> str | None:
        """None for what is absent, is no text, or is not the project's. It is cut past `LARGEST`."""
        if path not in self._texts:
            self._texts[path] = self._text_of(path) if self.is_file(path) else None
        return self._texts[path]

    def nearest(self, folder: str, *names: str) -> str:
        """The first of these files in the folder or above it, as a package manager looks for it."""
        return self._nearest(folder, names, lambda path: self.read(path) is not None)

    def nearest_file(self, folder: str, *names: str) -> str:
        """The same for a file that is no script, so that a change to it leaves an approval good."""
        return self._nearest(folder, names, self.is_file)

    def is_file(self, path: str) -> bool:
        # In this order, since most files that are looked for are absent, and reach is slow to tell.
        return self._disk.is_file(path) and self._is_in_reach(path)

    def are_locked(self, manifests: Sequence[str], lock: str) -> bool:
        """Whether the lock file names every package that these manifests ask for."""
        self._evidence.update((*manifests, lock))
        try:
            locked = self._disk.read(Path(lock), _LARGEST_LOCK)
            texts = ((path.rpartition("/")[2], self._text_of(path)) for path in manifests)
            return all(text is not None and names_all(locked, name, text) for name, text in texts)
        except OSError:
            return False

    def relied_on(self) -> set[str]:
        """The scripts, manifests and lock files that were read."""
        return self._evidence | self.texts().keys()

    def packages_in(self, folder: str) -> list[str]:
        """The manifests of a monorepo's packages."""
        found = (path for depth in ("*", "*/*") for path in Path(folder).glob(f"{depth}/package.json"))
        return sorted(path.as_posix() for path in found if "node_modules" not in path.parts[-3:])[
            :MOST_PACKAGES
        ]

    def is_committed(self, path: str) -> bool:
        if path not in self._committed:
            self._committed[path] = self._disk.is_committed(Path(path))
        return self._committed[path]

    def texts(self) -> dict[str, str]:
        return {path: text for path, text in self._texts.items() if text is not None}

    def digest(self) -> str:
        """Of all that was read. Empty if nothing was."""
        texts = [text for _, text in sorted(self._texts.items()) if text is not None]
        return hashlib.sha256("\0".join(texts).encode()).hexdigest() if texts else ""

    def _is_in_reach(self, path: str) -> bool:
        place = self._disk.place
        holding = [place.project] if place.contains(place.project, path) else []
        if not (holding or self._disk.is_outside(path)):
            holding = [folder for folder in self._disk.roots if place.contains(folder, path)]
        if not (holding or place.temp_folder_of(path) or self._is_at_home(path)):
            return False
        below = path[max(map(len, holding), default=0) :]
        return _NOT_THE_PROJECTS.isdisjoint(below.split("/"))

    def _is_at_home(self, path: str) -> bool:
        """Version managers and installers keep their own scripts in hidden folders there."""
        place = self._disk.place
        is_above = place.contains(path.rpartition("/")[0], place.project)
        return is_above or (place.contains(place.home, path) and not path.startswith(f"{place.home}/."))

    def _text_of(self, path: str) -> str | None:
        self._disk.deadline.check()
        stamp = stamp_of(path)
        # A file that has just been written may change again within the same tick of the clock.
        is_settled = stamp and time.time_ns() - stamp[3] > _SETTLED_NS and stamp[1] < _LARGEST_KEPT
        return (_kept_text if is_settled else _text)(path, stamp) if stamp else None

    def _nearest(self, folder: str, names: Sequence[str], is_there: Callable[[str], bool]) -> str:
        while folder and self._disk.can_see(folder):
            if found := next(filter(is_there, (f"{folder}/{name}" for name in names)), None):
                return found
            folder = "" if os.path.lexists(f"{folder}/.git") else folder.rpartition("/")[0]
        return ""


def _text(path: str, _stamp: tuple[int, ...]) -> str | None:
    try:
        content = read_start(Path(path), LARGEST + 1)
    except OSError:
        return None
    return None if b"\0" in content[:1000] else content.decode("utf-8-sig", "replace").replace("\r\n", "\n")


_kept_text = lru_cache(1024)(_text)
