"""Looking at files that others control, never waiting on a pipe or a device, and why a look may fail."""

import errno
import os
import stat
import time
from enum import Enum, auto
from pathlib import Path

from inbox_tray.support.place import is_share, is_windows

_WITHOUT_WAITING = getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)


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


def status_of(path: str | Path) -> os.stat_result | None:
    """The entry itself, not what it links to. Nothing if it is not there."""
    try:
        return os.lstat(path)
    except (FileNotFoundError, NotADirectoryError):
        return None


def stamp_of(path: str | Path) -> tuple[int, ...]:
    """It differs once the file has changed. Empty where there is none."""
    try:
        status = os.stat(path)  # noqa: PTH116
    except (OSError, ValueError):
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_mode


def is_folder(status: os.stat_result) -> bool:
    """A real folder. Windows reports a junction as one, though it is a link."""
    return stat.S_ISDIR(status.st_mode) and getattr(status, "st_reparse_tag", 0) != 0xA0000003


def changed_after(status: os.stat_result, moment_ns: int | None) -> bool:
    if moment_ns is None:
        return False
    # Archives leave files dated in the future, which have not changed for all that.
    return status.st_ctime_ns > moment_ns or moment_ns < status.st_mtime_ns <= time.time_ns()


class Obstacle(Enum):
    """Why a fact could not be established."""

    NO_FOLDER = auto()
    """The folder that the command runs in is not known."""
    NOT_HERE = auto()
    COMPLEX_PATTERN = auto()
    NO_GIT = auto()
    NO_REPOSITORY = auto()
    GIT_FAILED = auto()
    REPOSITORY_TOO_LARGE = auto()
    FILES_ELSEWHERE = auto()
    """The repository sets `core.worktree`."""
    UNKNOWN_TO_GIT = auto()
    GIT_REDIRECTED = auto()
    """The command's own options or variables choose the repository or its settings."""
    UNCLEAR_PUSH = auto()
    UNCLEAR_TARGETS = auto()
    """The command chooses its targets in a way that is not worked out here."""
    KNOWN_LATER = auto()
    """A part of the command is only known when it runs."""
    EARLIER_STEPS = auto()
    OTHER_MACHINE = auto()
    UNREAD = auto()
    UNKNOWN_WRITER = auto()
    UNREADABLE_FOLDER = auto()
    TOO_MANY_FILES = auto()
    SUBMODULES = auto()
    NESTED_TOO_DEEPLY = auto()


class CannotTell(Exception):
    def __init__(self, obstacle: Obstacle, subject: str = "") -> None:
        super().__init__(obstacle, subject)
        self.obstacle = obstacle
        self.subject = subject
        """The path, name or message that the obstacle is about."""
