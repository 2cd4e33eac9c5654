"""The sentences and lists of a preview. All is plain text, with hidden characters spelled out."""

import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from heapq import nsmallest
from pathlib import Path

from inbox_tray.disk.contents import is_precious
from inbox_tray.disk.disk import Disk
from inbox_tray.disk.files import CannotTell, Obstacle
from inbox_tray.support.errors import Problem
from inbox_tray.support.files import cannot_read
from inbox_tray.support.place import native, normalize
from inbox_tray.support.text import Text, one_line
from inbox_tray.support.workers import OutOfTime

MAX_LINES = 20


class Emphasis(StrEnum):
    INFO = "info"
    WARNING = "warning"
    DANGER = "danger"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Finding:
    text: Text
    level: Emphasis
    lines: tuple[str, ...] = ()
    """The first of the files or commits that the sentence speaks of."""
    more: int = 0
    """How many others there are."""


@dataclass(frozen=True, slots=True)
class Diff:
    path: str
    text: str
    """Unified hunks, from the first `@@` on."""
    added: int = 0
    removed: int = 0
    is_new: bool = False
    more: int = 0
    """How many lines are cut from the end of `text`."""


@dataclass(frozen=True, slots=True)
class Preview:
    findings: tuple[Finding, ...] = ()
    diffs: tuple[Diff, ...] = ()


class CannotShow(Problem):
    """Ends one part of a preview, and becomes a finding."""


def shown(name: object) -> str:
    return one_line(str(name), 400)


def listing(text: Text, level: Emphasis, lines: Sequence[str], total: int | None = None) -> Finding:
    first = tuple(map(shown, lines[:MAX_LINES]))
    return Finding(text, level, first, (len(lines) if total is None else total) - len(first))


def size_of(count: float) -> str:
    if count < 1000:
        return f"{count} B"
    for unit in ("kB", "MB", "GB"):
        count /= 1000
        if count < 999.95:
            return f"{count:.1f} {unit}"
    return f"{count / 1000:.1f} TB"


_SMALLEST_GROUP = 3
_MOST_PRECIOUS = 5
_LOOKED_THROUGH = 2000


def file_list(
    text: Text, level: Emphasis, paths: Sequence[str], name: Callable[[str], str] = os.path.normpath
) -> Finding:
    """`name` gives a path as it is shown. `more` counts the files that no line stands for."""
    paths = [path.replace(os.sep, "/") for path in paths]
    if len(paths) <= MAX_LINES:
        return Finding(text, level, tuple(shown(name(path)) for path in sorted(paths, key=_order)))
    # A secrets file or a database must not vanish into a folder's count.
    precious = [path for path in nsmallest(_LOOKED_THROUGH, paths, key=_order) if _is_precious(path)][
        :_MOST_PRECIOUS
    ]
    groups = _by_folder([path for path in paths if path not in precious])
    folders = sorted(
        (group for group in groups if len(group) >= _SMALLEST_GROUP),
        key=lambda group: (-len(group), group[0]),
    )
    loose = (path for group in groups if len(group) < _SMALLEST_GROUP for path in group)
    room = MAX_LINES - len(precious) - min(len(folders), MAX_LINES // 2)
    named = precious + nsmallest(room, loose, key=_order)
    folders = folders[: MAX_LINES - len(named)]
    lines = [shown(name(path)) for path in named]
    lines += [f"{shown(name(_shared_folder(group)[:-1]))}{os.sep} ({len(group):,})" for group in folders]
    return Finding(text, level, tuple(lines), len(paths) - len(named) - sum(map(len, folders)))


def _by_folder(paths: list[str]) -> list[list[str]]:
    """By the first folder in which they differ. A file that lies right there is a group of one."""
    start, groups = len(_shared_folder(paths)), defaultdict(list)
    for path in paths:
        groups[path[: path.find("/", start + 1) + 1] or path].append(path)
    return list(groups.values())


def _shared_folder(paths: list[str]) -> str:
    """With its last slash, or empty."""
    shared = os.path.commonprefix(paths)  # noqa: RUF071 (it is cut back to a slash below)
    return shared[: shared.rfind("/") + 1]


def _order(path: str) -> tuple[bool, int, str]:
    """The person's own files come before git's, and those near the top before those deep down."""
    return "/.git/" in path, path.count("/"), path


def _is_precious(path: str) -> bool:
    folder, _, name = path.rpartition("/")
    return is_precious(name, folder.rpartition("/")[2])


def unknown(error: CannotTell | CannotShow | OutOfTime | OSError, lines: Sequence[str] = ()) -> Finding:
    if isinstance(error, OSError):
        text = cannot_read(Path(shown(error.filename or "")), error.strerror).text
    else:
        text = error.text if isinstance(error, CannotShow) else explain(error)
    return listing(text, Emphasis.UNKNOWN, lines)


def explain(error: CannotTell | OutOfTime) -> Text:
    if isinstance(error, OutOfTime):
        return Text("Time ran out before everything was checked.")
    subject = shown(error.subject)
    return {
        Obstacle.NO_FOLDER: Text("The folder that this runs in is not known, so it cannot be checked."),
        Obstacle.NOT_HERE: Text("{path} cannot be located on this computer.", path=native(subject)),
        Obstacle.COMPLEX_PATTERN: Text("The pattern {pattern} is too complex to check.", pattern=subject),
        Obstacle.NO_GIT: Text("Git was not found on this computer, so the repository cannot be checked."),
        Obstacle.NO_REPOSITORY: Text("At present there is no git repository in {path}.", path=subject),
        Obstacle.GIT_FAILED: Text("Git could not check the repository: {cause}", cause=subject),
        Obstacle.REPOSITORY_TOO_LARGE: Text("The repository is too large to check."),
        Obstacle.FILES_ELSEWHERE: Text(
            "This repository keeps its files elsewhere, so they cannot be checked."
        ),
        Obstacle.UNKNOWN_TO_GIT: Text('Git does not know "{name}" here at present.', name=subject),
        Obstacle.GIT_REDIRECTED: Text("This command gives git settings of its own, so it cannot be checked."),
        Obstacle.UNCLEAR_PUSH: Text("Which branches this push changes cannot be told beforehand."),
        Obstacle.UNCLEAR_TARGETS: Text("What this would remove cannot be told beforehand."),
        Obstacle.KNOWN_LATER: Text("Part of this is only known when it runs, so it cannot be fully checked."),
        Obstacle.EARLIER_STEPS: Text(
            "This is how things stand now. Earlier steps of the command may change it."
        ),
        Obstacle.OTHER_MACHINE: Text(
            "This runs on another machine or in a container, which cannot be checked."
        ),
        Obstacle.UNREAD: Text("This could not be read, so its effects are not known."),
        Obstacle.UNKNOWN_WRITER: Text("This may also change files that are not known beforehand."),
        Obstacle.UNREADABLE_FOLDER: Text("Some folders cannot be read, so their files are not counted."),
        Obstacle.TOO_MANY_FILES: Text("There are too many files to count them all."),
        Obstacle.SUBMODULES: Text("Changes inside submodules are not checked."),
        Obstacle.NESTED_TOO_DEEPLY: Text("Folders or links are nested too deeply to check."),
    }[error.obstacle]


@dataclass(frozen=True, slots=True)
class PreviewContext:
    """What the parts of one preview share."""

    disk: Disk
    asked_at_ns: int | None

    def name(self, path: str | Path) -> str:
        """A path as the person knows it: from the call's folder, if it lies there."""
        place = self.disk.place
        name = normalize(str(path)).removeprefix(place.cwd.rstrip("/") + "/") if place.cwd else str(path)
        return name.replace("/", "\\") if place.windows else name
