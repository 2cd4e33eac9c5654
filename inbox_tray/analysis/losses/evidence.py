"""Whether anything is lost with a path: not if it is scratch, the session's own, or rebuildable."""

import os
from collections.abc import Collection, Mapping
from functools import cache, cached_property
from pathlib import Path

from inbox_tray.analysis.losses.file_history import FileHistory
from inbox_tray.call import Call
from inbox_tray.disk import Disk, roots
from inbox_tray.disk.rebuildable import Rebuildables
from inbox_tray.disk.tally import has_file_older_than
from inbox_tray.loss import LossReason
from inbox_tray.support.place import normalize

# A file system's clock is coarser than the system's.
_CLOCK_SLACK_NS = 50_000_000


class Evidence:
    def __init__(self, disk: Disk, call: Call, history: FileHistory) -> None:
        self.disk, self._call, self._history = disk, call, history
        self._place = disk.place
        self._real_folder = cache(lambda folder: Path(os.path.realpath(folder)))
        self.created: list[Path] = []
        """By this call."""
        self.filled: list[Path] = []
        """Where this call moves the person's files."""
        self.unstashes = False

    def real(self, path: Path) -> Path:
        """With the links above it followed. A link at its end is itself what goes."""
        return self._real_folder(path.parent) / path.name

    def reasons(self, paths: Collection[Path]) -> dict[Path, LossReason]:
        """For real paths, which need not exist."""
        found = {path: self._without_git(path) for path in paths}
        open_cases = [path for path, reason in found.items() if reason is None]
        rebuildable = self._rebuildables.among(open_cases)
        return {
            path: reason or (LossReason.REBUILDABLE if path in rebuildable else _as_it_stands(path))
            for path, reason in found.items()
        }

    def is_inside(self, path: Path) -> bool:
        return any(map(path.is_relative_to, self._roots))

    def is_scratch(self, path: Path) -> bool:
        name, place = normalize(str(path)), self._place
        if (temp := place.temp_folder_of(name)) in ("", name):
            return False
        for own in (place.real(place.home), place.real(place.project)):
            holds_temp = own != temp and place.contains(own, temp)  # as the home folder does on Windows
            if place.contains(name, own) or (place.contains(own, name) and not holds_temp):
                return False
        return not any(path.is_relative_to(root) or root.is_relative_to(path) for root in self._roots)

    def _without_git(self, path: Path) -> LossReason | None:
        self.disk.deadline.check()
        name, contains = normalize(str(path)), self._place.contains
        filled = (*(normalize(str(each)) for each in self.filled), *self.filled_earlier)
        if any(contains(name, each) or contains(each, name) for each in filled):
            return LossReason.LOCAL_CONTENT
        if self.is_scratch(path):
            return LossReason.SCRATCH
        return LossReason.CREATED if not self.unstashes and self._is_created(path) else None

    def _is_created(self, path: Path) -> bool:
        if any(map(path.is_relative_to, self.created)):
            return True
        times = (self._history.created_at(self._call, normalize(str(each))) for each in (path, *path.parents))
        if (made_at := next(filter(None, times), None)) is None:
            return False
        # A file that is older than its folder was brought there.
        return not has_file_older_than(path, made_at - _CLOCK_SLACK_NS, self.disk.deadline)

    @cached_property
    def filled_earlier(self) -> list[str]:
        return [path for path in self._history.filled() if os.path.lexists(path)]

    @cached_property
    def _roots(self) -> list[Path]:
        return list(map(Path, self._place.roots or roots(self._place)))

    @cached_property
    def _rebuildables(self) -> Rebuildables:
        return Rebuildables(self.disk, self._roots)


def worth_copying(weighed: Mapping[Path, LossReason]) -> list[Path]:
    """What the session made needs nobody's approval to go, and may still be a night's work."""
    return [
        path for path, reason in weighed.items() if reason in (LossReason.LOCAL_CONTENT, LossReason.CREATED)
    ]


def _as_it_stands(path: Path) -> LossReason:
    return LossReason.LOCAL_CONTENT if os.path.lexists(path) else LossReason.MISSING
