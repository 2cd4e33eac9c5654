"""How the branch and the targets stand when a call is queued, and what has changed since."""

import stat
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

from inbox_tray.call import Intent, Kind
from inbox_tray.disk.files import is_local, status_of
from inbox_tray.disk.repository import repository_of
from inbox_tray.step import Step

Head = tuple[str, str]
"""A branch and its commit."""

_MAX_STEPS = 16
_MAX_FOLDERS = 3
_MAX_TARGETS = 16


def fingerprint(intent: Intent, steps: Sequence[Step]) -> dict[str, str]:
    """How things stand as a call is queued. It reads a few small files and starts no process."""
    if intent.kind is not Kind.TOOL:
        return {}
    here = [step for step in steps[:_MAX_STEPS] if not step.remote]
    taken = {"at": str(time.time_ns())}
    folders = [step.git.folder for step in here if step.git]
    folders += [step.cwd for step in here] or [intent.place.cwd]
    for folder in islice(filter(is_local, dict.fromkeys(folders)), _MAX_FOLDERS):
        taken[f"branch:{folder}"], taken[f"commit:{folder}"] = _head(folder)
    targets = chain(
        (change.path for change in intent.changes), *(chain(step.deletes, step.writes) for step in here)
    )
    for path in filter(is_local, dict.fromkeys(islice(targets, _MAX_TARGETS))):
        taken[f"path:{path}"] = _stamp(path)
    return taken


def asked_at(taken: Mapping[str, str]) -> int | None:
    return int(taken["at"]) if taken.get("at", "").isdecimal() else None


def changed_targets(taken: Mapping[str, str]) -> list[str]:
    return [path for path, stamp in _entries(taken, "path") if _stamp(path) != stamp]


def heads(taken: Mapping[str, str]) -> Iterator[tuple[Head, Head]]:
    """Each repository's head, then and now."""
    for folder, branch in _entries(taken, "branch"):
        yield (branch, taken.get(f"commit:{folder}", "")), _head(folder)


def _entries(taken: Mapping[str, str], kind: str) -> list[tuple[str, str]]:
    return [(key.partition(":")[2], value) for key, value in taken.items() if key.startswith(f"{kind}:")]


def _head(folder: str) -> Head:
    with suppress(OSError, RecursionError):  # links on the way can vanish, or go on and on
        if repository := repository_of(Path(folder)):
            return repository.head()
    return "", ""


def _stamp(path: str) -> str:
    try:
        status = status_of(path)
        if status is None:
            return "missing"
        if stat.S_ISLNK(status.st_mode):
            status = Path(path).stat()
    except OSError:
        return "unreadable"
    if not (stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode)):
        return "special"
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns}"
