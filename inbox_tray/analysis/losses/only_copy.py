"""Whether a file is the only copy of secrets or of a database, or a part of a repository's history."""

import filecmp
import stat
from collections.abc import Collection
from pathlib import Path

from inbox_tray.disk import Disk, contents
from inbox_tray.disk.disk import status_of

_LARGEST_COMPARED = 20_000_000
# Git makes these again, or they are a stopped command's leftovers.
_PASSING_IN_GIT = (".lock", ".sample", ".pid", "_MSG", "EDITMSG", "FETCH_HEAD", "gc.log")


def is_only_copy(path: Path, disk: Disk, also_going: Collection[Path]) -> bool:
    status = status_of(path)
    if status is None or stat.S_ISLNK(status.st_mode):
        return False
    if ".git" in path.parts:
        return not path.name.endswith(_PASSING_IN_GIT)
    if not (stat.S_ISREG(status.st_mode) and status.st_size):
        return False
    if not (contents.is_precious(path.name, path.parent.name) or contents.looks_precious(path)):
        return False
    return not (_has_a_twin(path, status.st_size, also_going) or disk.is_committed(path))


def _has_a_twin(path: Path, size: int, also_going: Collection[Path]) -> bool:
    """A file beside it with the same content, such as a backup, or the example that it was copied from."""
    if size > _LARGEST_COMPARED:
        return False
    for other in path.parent.iterdir():
        status = None if other == path or other in also_going else status_of(other)
        if (
            status
            and stat.S_ISREG(status.st_mode)
            and status.st_size == size
            and filecmp.cmp(path, other, shallow=False)
        ):
            return True
    return False
