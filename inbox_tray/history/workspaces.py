"""Which workspaces a call needs a checkpoint of, and which paths it names."""

import os
import time
from collections.abc import Iterable
from pathlib import Path

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.analysis.impact import NamedCopy
from inbox_tray.disk.disk import Disk
from inbox_tray.support.place import native

_SECONDS_KEPT = 10
_MOST_TARGETS = 200


class Workspaces:
    def __init__(self) -> None:
        self._of_project: dict[str, tuple[float, list[str]]] = {}

    def of_project(self, disk: Disk) -> list[str]:
        """None or one."""
        project = disk.place.project
        at, found = self._of_project.get(project, (-_SECONDS_KEPT, []))
        if time.monotonic() - at >= _SECONDS_KEPT:
            self._of_project[project] = (
                time.monotonic(),
                (found := _around([project], disk) if disk.is_folder(project) else []),
            )
        return found

    def has_none(self, project: str) -> bool:
        """Whether a recent look has found so. It does not block."""
        at, found = self._of_project.get(project, (-_SECONDS_KEPT, []))
        return not found and time.monotonic() - at < _SECONDS_KEPT

    def of_call(self, analysis: Analysis, disk: Disk) -> list[str]:
        """The project's, and any other worktree or granted folder in which the call works."""
        own, place = self.of_project(disk), disk.place
        folders = {step.git.folder if step.git else step.cwd for step in analysis.steps}
        folders.update(each.path for step in analysis.steps for each in step.targets[:_MOST_TARGETS])
        others = [
            each
            for each in folders
            if each and (not place.contains(place.project, each) or "worktrees/" in each)
        ]
        return list(dict.fromkeys((*own, *_around(others, disk)))) if own and others else own


def is_left_out(root: str, left_out: Iterable[str]) -> bool:
    return any(Path(root).is_relative_to(Path(each).expanduser().resolve()) for each in left_out if each)


def targets_of(analysis: Analysis, disk: Disk) -> tuple[str, ...]:
    """Real paths. A pattern stands for the folder before its first wildcard."""
    known = [each for step in analysis.steps if not step.remote for each in step.targets if each.known]
    paths = (
        each.real or each.path.partition("*")[0].rpartition("/")[0] if each.glob else each.path
        for each in known[:_MOST_TARGETS]
    )
    return tuple(native(disk.real(path)) for path in dict.fromkeys(paths) if disk.can_see(path))


def with_written_files(named: NamedCopy, targets: Iterable[str]) -> NamedCopy:
    """A tool that names all that it writes needs no checkpoint but of those files."""
    whole = NamedCopy(is_own_work=False)
    whole.add(named)
    for path in targets:
        if os.path.lexists(path):
            whole.paths.append(path)
        else:
            whole.add_absent(Path(path))
    return whole


def _around(paths: Iterable[str], disk: Disk) -> list[str]:
    """For each, the innermost root that is a repository, or else the innermost root."""
    found = []
    for path in map(disk.real, paths):
        roots = [
            each
            for each in disk.roots
            if disk.place.contains(each, path) and disk.place.temp_folder_of(each) != each
        ]
        if roots:
            found.append(native(max(roots, key=lambda each: (disk.exists(f"{each}/.git"), len(each)))))
    return found
