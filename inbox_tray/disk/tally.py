"""Counting the files under some paths, with the repository that each belongs to. Links are not followed."""

import os
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from inbox_tray.disk.disk import Deadline, changed_after, is_folder, status_of
from inbox_tray.disk.repository import Repository, repository_at, repository_of

_MAX_FILES = 200_000


@dataclass(slots=True)
class Tally:
    files: dict[Repository | None, list[str]] = field(default_factory=lambda: defaultdict(list))
    count: int = 0
    size: int = 0
    folders: int = 0
    recent: list[str] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)
    repositories: list[Repository] = field(default_factory=list)
    """Those whose whole history lies among the files."""
    complete: bool = True


def tally(targets: Iterable[Path], deadline: Deadline, asked_at_ns: int | None) -> Tally:
    found = Tally()
    owners: dict[Path, Repository | None] = {}
    waiting: list[tuple[str, Repository | None]] = []
    for target in targets:
        if deadline.left <= 0:
            found.complete = False
            break
        if target.parent not in owners:
            owners[target.parent] = repository_of(target.parent)
        waiting.append((str(target), owners[target.parent]))

    chosen = {path for path, _ in waiting}
    while waiting:
        if deadline.left <= 0 or found.count >= _MAX_FILES:
            found.complete = False
            break
        path, owner = waiting.pop()
        try:
            if (status := status_of(path)) is None:
                continue
            if is_folder(status):
                found.folders += 1
                if owner and path == str(owner.common_dir):
                    found.repositories.append(owner)
                inside = _entries(path, deadline, found)
                if ".git" in inside:
                    owner = repository_at(Path(path)) or owner
                waiting += [(entry, owner) for entry in inside.values() if entry not in chosen]
                continue
        except OSError:
            found.unreadable.append(path)
            continue
        found.files[owner].append(path)
        found.count += 1
        found.size += status.st_size
        if changed_after(status, asked_at_ns):
            found.recent.append(path)
    return found


def _entries(folder: str, deadline: Deadline, found: Tally) -> dict[str, str]:
    inside: dict[str, str] = {}
    with os.scandir(folder) as entries:
        for entry in entries:
            if deadline.left <= 0 or len(inside) >= _MAX_FILES:
                found.complete = False
                break
            inside[entry.name] = entry.path
    return inside


def has_file_older_than(path: Path, moment_ns: int, deadline: Deadline) -> bool:
    """A tree that is too large to go through counts as having one."""
    found = tally([path], deadline, None)
    files = (file for paths in found.files.values() for file in paths)
    return (
        not found.complete
        or bool(found.unreadable)
        or any(os.lstat(each).st_mtime_ns < moment_ns for each in files)
    )
