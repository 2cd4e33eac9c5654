"""Every file, link and folder that a copy must hold. Links are not followed."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from inbox_tray.disk import contents
from inbox_tray.disk.disk import Deadline, is_folder, status_of
from inbox_tray.disk.look import Disk
from inbox_tray.disk.rebuildable import Rebuildables
from inbox_tray.disk.roots import roots
from inbox_tray.disk.stakes import Stake


class Found(NamedTuple):
    path: str
    status: os.stat_result


def inventory(stake: Stake, disk: Disk, deadline: Deadline) -> Iterator[Found]:
    """A folder comes before what it holds. What is rebuildable inside one is left out."""
    tops = dict.fromkeys(map(str, stake.paths))
    level = [Found(path, status) for path in tops if (status := status_of(path))]
    trees = [Path(each.path) for each in level if is_folder(each.status)]
    rebuildables = _rebuildables(trees, disk) if trees else None
    is_top = True
    while level:
        deadline.check()
        inside = {each.path: _entries(each.path, deadline) for each in level if is_folder(each.status)}
        suspects = [
            Path(each.path)
            for each in (() if is_top else level)
            if contents.may_be_rebuildable(each.path.rpartition(os.sep)[2], inside.get(each.path, ()))
        ]
        suspects = [path for path in suspects if not any(_overlap(path, each) for each in stake.filled)]
        skipped = set(map(str, rebuildables.among(suspects))) if rebuildables and suspects else set()
        kept = [each for each in level if each.path not in skipped and _has_content(each.status)]
        yield from kept
        level, is_top = [], False
        for each in kept:
            for path in inside.get(each.path, {}).values():
                deadline.check()
                if path not in tops and (status := status_of(path)):
                    level.append(Found(path, status))


def _entries(folder: str, deadline: Deadline) -> dict[str, str]:
    deadline.check()
    with os.scandir(folder) as entries:
        return {entry.name: entry.path for entry in entries}


def _has_content(status: os.stat_result) -> bool:
    return stat.S_IFMT(status.st_mode) in (stat.S_IFREG, stat.S_IFDIR, stat.S_IFLNK)


def _overlap(first: Path, second: Path) -> bool:
    return first.is_relative_to(second) or second.is_relative_to(first)


def _rebuildables(trees: list[Path], disk: Disk) -> Rebuildables:
    """A folder outside the workspace is taken for a project of its own."""
    known = list(map(Path, disk.place.roots or roots(disk.place)))
    return Rebuildables(disk, [*known, *(tree for tree in trees if not any(map(tree.is_relative_to, known)))])
