"""The JSON Lines files in which agents log their sessions. One that cannot be read counts as empty."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from inbox_tray.disk.files import read_start

Record = dict[str, Any]

_LONGEST_FIRST_LINE = 1024 * 1024
_TAIL = 256 * 1024
_LONGEST_STRETCH = 4 * 1024 * 1024


def first_record(path: Path) -> Record:
    with suppress(OSError, ValueError):
        return _record(read_start(path, _LONGEST_FIRST_LINE).partition(b"\n")[0])
    return {}


def latest_records(path: Path, holding: str) -> Iterator[Record]:
    """The records near the end whose line holds some text, the newest first."""
    return _records(read_end(path, _TAIL), holding)


def records_since(path: Path, offset: int, holding: str) -> tuple[list[Record], int]:
    """The records past `offset` whose line holds some text, the oldest first, and where to go on from."""
    start, stretch = _read_from(path, offset, _LONGEST_STRETCH)
    # The last line may be half written.
    return list(_records(stretch, holding))[::-1], start + stretch.rfind(b"\n") + 1


def read_end(path: Path, limit: int) -> bytes:
    return _read_from(path, 0, limit)[1]


def _read_from(path: Path, offset: int, limit: int) -> tuple[int, bytes]:
    """What follows `offset`, or the last `limit` bytes of that, and where they begin."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                size = file.seek(0, os.SEEK_END)
                start = file.seek(max(offset if offset <= size else 0, size - limit))
                return start, file.read(limit)
    return offset, b""


def _records(tail: bytes, holding: str) -> Iterator[Record]:
    end, wanted = len(tail), holding.encode()
    while wanted and end > 0 and (found := tail.rfind(wanted, 0, end)) >= 0:
        end = tail.rfind(b"\n", 0, found) + 1
        if record := _record(tail[end:].partition(b"\n")[0]):
            yield record


def _record(line: bytes) -> Record:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return record if isinstance(record, dict) else {}
