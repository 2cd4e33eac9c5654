"""Measures what a step puts at stake, and tells whether a copy of it can be kept."""

import os
import stat
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from inbox_tray.disk import CannotTell, Deadline, Disk, OutOfTime
from inbox_tray.disk.disk import is_folder
from inbox_tray.disk.inventory import Found, inventory
from inbox_tray.disk.stakes import Stake
from inbox_tray.loss import Extent, Loss, LossKind, NoCopy
from inbox_tray.step import Step

# Of the time that an analysis has, this much is left for the steps that follow and for the rules.
_SECONDS_TO_SPARE = 0.8
_FEW = 3


def measured(loss: Loss, stake: Stake, disk: Disk) -> Loss:
    files: list[Found] = []
    try:
        found = inventory(stake, disk, Deadline(disk.deadline.left - _SECONDS_TO_SPARE))
        files += (each for each in found if not is_folder(each.status))
    except OutOfTime:
        return replace(loss, no_copy=NoCopy.TOO_MANY)
    except (CannotTell, OSError):
        return replace(loss, no_copy=NoCopy.UNREADABLE)
    extent = replace(
        loss.extent or Extent(),
        files=len(files),
        not_in_git=len(files) - (0 if stake.repositories else _count_in_git(files, stake, disk)),
        size=sum(each.status.st_size for each in files),
    )
    return replace(loss, extent=extent, no_copy=None if all(map(_is_readable, files)) else NoCopy.UNREADABLE)


def within_limit(steps: Sequence[Step], limit: int | None) -> tuple[Step, ...]:
    """The limit is on the copy of a whole call, in bytes. None stands for copies that are turned off."""
    copied = [step.loss for step in steps if step.loss and needs_copy(step.loss)]
    size = sum(loss.extent.size for loss in copied if loss.extent)
    if not copied or (limit is not None and size <= limit):
        return tuple(steps)
    no_copy = NoCopy.OFF if limit is None else NoCopy.TOO_LARGE
    return without_copy(steps, no_copy)


def without_copy(steps: Sequence[Step], no_copy: NoCopy) -> tuple[Step, ...]:
    return tuple(
        replace(step, loss=replace(step.loss, no_copy=no_copy))
        if step.loss and needs_copy(step.loss)
        else step
        for step in steps
    )


def needs_copy(loss: Loss) -> bool:
    """Whether it is undoable only thanks to a copy, and not because git has all that goes."""
    extent = loss.extent
    is_in_git = extent and extent.files and not (extent.not_in_git or extent.commits or extent.stashes)
    return loss.kind is LossKind.UNDOABLE and not is_in_git


def _is_readable(file: Found) -> bool:
    mode = file.status.st_mode
    return not stat.S_ISREG(mode) or bool(mode & stat.S_IROTH) or os.access(file.path, os.R_OK)


def _count_in_git(files: Sequence[Found], stake: Stake, disk: Disk) -> int:
    """Only those of the first file's repository, and none if its history goes too."""
    if not files or disk.deadline.left < _SECONDS_TO_SPARE:
        return 0
    with suppress(CannotTell, OSError):
        git = disk.git_at(stake.paths[0].parent)
        if git is None or any(map(git.repository.common_dir.resolve().is_relative_to, stake.paths)):
            return 0
        if len(files) <= _FEW:
            regular = (Path(each.path) for each in files if stat.S_ISREG(each.status.st_mode))
            return sum(
                path.is_relative_to(git.repository.root) and disk.is_committed(path) for path in regular
            )
        root = os.path.join(git.repository.root, "")  # noqa: PTH118 (a `Path` for each file is too slow)
        held = git.restorable(unstages=True)
        return sum(each.path.removeprefix(root).replace(os.sep, "/") in held for each in files)
    return 0
