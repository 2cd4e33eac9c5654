"""Looking at a disk that others control: within a deadline, and never waiting on a pipe or a device."""

import errno
import os
import stat
import time
from pathlib import Path

from inbox_tray.disk.errors import CannotTell, Obstacle, OutOfTime
from inbox_tray.support.disk_access import may_read
from inbox_tray.support.place import is_share, is_windows

_WITHOUT_WAITING = getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._end = time.monotonic() + seconds

    @property
    def left(self) -> float:
        return self._end - time.monotonic()

    def end_now(self) -> None:
        """From another thread, for work that is no longer wanted."""
        self._end = time.monotonic()

    def check(self) -> None:
        if self.left <= 0:
            raise OutOfTime


def is_local(path: str) -> bool:
    """Whether a resolved path can name a file here."""
    rooted = is_windows(path) if os.name == "nt" else path.startswith("/")
    if not rooted or is_share(path) or "\0" in path or len(path) > 4096:
        return False
    try:
        os.fsencode(path)
    except UnicodeError:
        return False
    return True


def local(path: str) -> Path:
    if not path:
        raise CannotTell(Obstacle.NO_FOLDER)
    if not is_local(path):
        raise CannotTell(Obstacle.NOT_HERE, path)
    return Path(path)


def read_start(path: Path, limit: int) -> bytes:
    """Up to `limit` bytes of an ordinary file."""
    if not stat.S_ISREG(path.stat().st_mode):
        raise OSError(errno.EINVAL, os.strerror(errno.EINVAL), str(path))
    with os.fdopen(os.open(path, os.O_RDONLY | _WITHOUT_WAITING), "rb") as file:
        return file.read(limit) or b""


def exists(path: str) -> bool:
    return may_read() and is_local(path) and os.path.lexists(path)


def is_same_folder(first: str, second: str) -> bool:
    if not (may_read() and is_local(first) and is_local(second)):
        return False
    return Path(first).is_dir() and os.path.realpath(first) == os.path.realpath(second)


def status_of(path: str | Path) -> os.stat_result | None:
    """The entry itself, not what it links to. Nothing if it is not there."""
    try:
        return os.lstat(path)
    except (FileNotFoundError, NotADirectoryError):
        return None


def is_folder(status: os.stat_result) -> bool:
    """A real folder. Windows reports a junction as one, though it is a link."""
    return stat.S_ISDIR(status.st_mode) and getattr(status, "st_reparse_tag", 0) != 0xA0000003


def changed_after(status: os.stat_result, moment_ns: int | None) -> bool:
    if moment_ns is None:
        return False
    # Archives leave files dated in the future, which have not changed for all that.
    return status.st_ctime_ns > moment_ns or moment_ns < status.st_mtime_ns <= time.time_ns()
