"""What the calls that ran have made and moved. It is kept in memory."""

import time
from pathlib import PurePosixPath
from typing import NamedTuple

from inbox_tray.call import Call
from inbox_tray.disk.stakes import Stake

_MOST_PATHS = 10_000
_LONG_AGO = 1


class FileChanges(NamedTuple):
    """What one call would do to the files, as real paths."""

    created: tuple[str, ...] = ()
    filled: tuple[str, ...] = ()
    """Where the person's files are moved to."""
    unpacked: tuple[str, ...] = ()
    """Where copies are put that keep the dates of their originals."""
    unstashes: bool = False
    """It empties a stash, which may put the person's work into any folder."""
    stake: Stake | None = None
    """What to copy before it runs."""


class FileHistory:
    """The loop writes to it while threads read, so each read is one look-up or takes a copy."""

    def __init__(self) -> None:
        self._created: dict[tuple[str, str, str], int] = {}
        self._filled: dict[str, None] = {}

    def record(self, call: Call, changes: FileChanges) -> None:
        if changes.unstashes:
            self._created = {}
        for path in changes.created:
            self._created[call.host, call.root_session_id, path] = time.time_ns()
        for path in changes.unpacked:
            for folder in (path, *map(str, PurePosixPath(path).parents)):
                if (key := (call.host, call.root_session_id, folder)) in self._created:
                    self._created[key] = _LONG_AGO
        self._filled.update(dict.fromkeys(changes.filled))
        while len(self._created) > _MOST_PATHS:
            del self._created[next(iter(self._created))]
        while len(self._filled) > _MOST_PATHS:
            del self._filled[next(iter(self._filled))]

    def created_at(self, call: Call, path: str) -> int | None:
        return self._created.get((call.host, call.root_session_id, path))

    def filled(self) -> list[str]:
        """By any session, since one may move files where another cleans up."""
        return list(self._filled)
