"""What the calls that ran have made and moved. It is kept in a log, one line for each call."""

import logging
import os
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath

from pydantic import TypeAdapter

from inbox_tray.analysis.impact import FileMoves, Resources
from inbox_tray.call import Call
from inbox_tray.support.errors import CannotSave
from inbox_tray.support.files import replace_file

log = logging.getLogger(__name__)

COPIED = 1
"""It stands for the time at which a path was made, once older files have been copied there."""
_MOST_PATHS = 10_000
_KEPT_NS = 14 * 24 * 3600 * 10**9
_LARGEST_LOG = 2 * 1024 * 1024
_LINE = TypeAdapter(tuple[int, str, str, FileMoves])


class FileHistory:
    """The loop writes to it while threads read, so each read is one look-up or takes a copy."""

    def __init__(self, file: Path | None = None) -> None:
        self._file = file
        self._created: dict[tuple[str, str, str], int] = {}
        self._move_destinations: dict[str, None] = {}
        self._resources: dict[tuple[str, str], dict[str, bool]] = {}
        """By host and root session. They are not saved, since others may use the name by the next start."""
        self._awaited: dict[tuple[str, str], tuple[Call, Resources]] = {}
        for line in _lines_of(file) if file else ():
            with suppress(ValueError):  # a line that a crash cut short
                at, host, session_id, moves = _LINE.validate_json(line)
                if time.time_ns() - at < _KEPT_NS:
                    self._apply(at, host, session_id, moves)

    def record(self, call: Call, moves: FileMoves) -> None:
        event = time.time_ns(), call.host, call.root_session_id, moves
        self._apply(*event)
        try:
            if self._file:
                _append(self._file, _LINE.dump_json(event))
        except (OSError, CannotSave, ValueError) as error:
            log.warning("What a call made or moved could not be saved: %s", error)

    def record_resources(self, call: Call, resources: Resources) -> None:
        earlier = {} if resources.changes_server else self.resources_of(call)
        kept = {key: is_proven for key, is_proven in earlier.items() if key not in resources.removed}
        self._resources[call.host, call.root_session_id] = dict.fromkeys(resources.made, False) | kept
        if resources.made and call.call_id:
            self._awaited[call.session_id, call.call_id] = replace(call, args={}), resources

    def note_outcome(self, session_id: str, call_id: str, ok: bool | None) -> None:
        if (awaited := self._awaited.pop((session_id, call_id), None)) and ok is not None:
            call, resources = awaited
            self._resources[call.host, call.root_session_id] = {
                key: is_proven or resources.made.get(key, False)
                for key, is_proven in self.resources_of(call).items()
                if ok or is_proven or key not in resources.made
            }

    def resources_of(self, call: Call) -> dict[str, bool]:
        """What its session has made, each with whether that is proven."""
        return self._resources.get((call.host, call.root_session_id), {})

    def created_at(self, call: Call, path: str) -> int | None:
        return self._created.get((call.host, call.root_session_id, path))

    def move_destinations(self) -> list[str]:
        """By any session, since one may move files where another cleans up."""
        return list(self._move_destinations)

    def _apply(self, at: int, host: str, session_id: str, moves: FileMoves) -> None:
        if moves.unstashes:
            self._created = {}
        for path in moves.created:
            self._created[host, session_id, path] = at
        for path in moves.unpacked:
            for folder in (path, *map(str, PurePosixPath(path).parents)):
                if (key := (host, session_id, folder)) in self._created:
                    self._created[key] = COPIED
        self._move_destinations.update(dict.fromkeys(moves.move_destinations))
        while len(self._created) > _MOST_PATHS:
            del self._created[next(iter(self._created))]
        while len(self._move_destinations) > _MOST_PATHS:
            del self._move_destinations[next(iter(self._move_destinations))]


def _lines_of(file: Path) -> list[bytes]:
    with suppress(OSError):
        return file.read_bytes().splitlines()
    return []


def _append(file: Path, line: bytes) -> None:
    """With no flush, which every call would wait for. A full log loses its older half."""
    with open(file, "ab", opener=lambda path, flags: os.open(path, flags, 0o600)) as output:
        output.write(b"\n" + line)
        is_full = output.tell() > _LARGEST_LOG
    if is_full:
        lines = _lines_of(file)
        replace_file(file, b"\n".join(lines[len(lines) // 2 :]))
