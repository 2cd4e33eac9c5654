"""The paths that a shell would put in place of a pattern."""

import fnmatch
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from inbox_tray.disk.disk import Deadline, status_of
from inbox_tray.disk.errors import CannotTell, Obstacle

_WILD = re.compile(r"[*?[]")
_BEYOND_FNMATCH = re.compile(r"\[:\w+:\]|[!@+*?]\(|\{[^{}]*(?:,|\.\.)")


def expand(pattern: Path, deadline: Deadline, *, hidden: bool) -> list[Path]:
    """Quotes are gone by now, so a name such as `[id]` counts both as itself and as a pattern."""
    found = [Path(pattern.anchor)]
    for part in pattern.parts[1:]:
        found = [path for folder in found for path in _matches(folder, part, deadline, hidden)]
    return list(dict.fromkeys(found))


def _matches(folder: Path, part: str, deadline: Deadline, hidden: bool) -> Iterator[Path]:
    deadline.check()
    if not (os.name == "nt" and set(part) & set("*?")) and status_of(folder / part):
        yield folder / part
    elif _BEYOND_FNMATCH.search(part):
        raise CannotTell(Obstacle.COMPLEX_PATTERN, part)
    if not _WILD.search(part):
        return
    if part == "**":
        yield folder
    if folder.is_file():  # listing one does not fail in the same way on every system
        return
    with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folder) as entries:
        for entry in entries:
            deadline.check()
            if entry.name.startswith(".") and not (hidden or part.startswith(".")):
                continue
            if part == "**" and entry.is_dir(follow_symlinks=False):
                yield from _matches(Path(entry), part, deadline, hidden)
            elif fnmatch.fnmatch(entry.name, part.replace("[^", "[!")):
                yield Path(entry)
