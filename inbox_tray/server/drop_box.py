"""Requests that arrive as files."""

import hashlib
import heapq
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from inbox_tray.core import Core
from inbox_tray.inbox import Raised
from inbox_tray.support.errors import CannotSave, Problem, TooLarge
from inbox_tray.support.files import read_json_file, replace_file
from inbox_tray.support.models import validate
from inbox_tray.support.text import Text
from inbox_tray.support.windows import is_in_use

_PATIENCE = timedelta(seconds=10)
_SLICE_SECONDS = 0.02

Stamp = tuple[int, int]


class DropBox:
    """It looks once a second. That costs little, and works for folders that come, go or are shared."""

    def __init__(self, core: Core) -> None:
        self._intake, self._alerts, self._clock = core.intake, core.alerts, core.clock
        self._translate = core.translate
        self._folders = (core.home.paths.drop_box, *core.home.hosts.drop_boxes)
        self._bad: dict[Path, tuple[Stamp, datetime]] = {}
        self._stuck: dict[Path, Stamp] = {}
        self._held_open: dict[Path, Raised] = {}
        """Requests that are in the inbox, and whose files cannot be removed until their writers let go."""
        self._round: Iterator[bool] | None = None

    def sweep(self) -> bool:
        """Work for a moment, so that a flood does not hold up agents. True if there is more to do at once."""
        ends = time.monotonic() + _SLICE_SECONDS
        self._round = self._round or self._go_round()
        for can_go_on in self._round:
            if not can_go_on or time.monotonic() > ends:
                return can_go_on
        self._round = None
        return False

    def _go_round(self) -> Iterator[bool]:
        """Lists the folders once and takes the files, oldest first. It yields after each small step."""
        listed: list[tuple[Stamp, str]] = []
        for file in self._files():
            heapq.heappush(listed, file)
            yield True
        present = {name for _, name in listed}
        self._bad = {path: each for path, each in self._bad.items() if str(path) in present}
        self._stuck = {path: each for path, each in self._stuck.items() if str(path) in present}
        self._held_open = {path: each for path, each in self._held_open.items() if str(path) in present}
        while listed:
            stamp, path = listed[0][0], Path(listed[0][1])
            try:
                if self._stuck.get(path) != stamp and not self._is_resting(path, stamp):
                    self._take(path)
            except (CannotSave, TooLarge):
                yield False  # the disk or the inbox is full, and the file can wait
            else:
                heapq.heappop(listed)
                yield True

    def _files(self) -> Iterator[tuple[Stamp, str]]:
        for folder in self._folders:
            with suppress(OSError), os.scandir(folder) as entries:  # the folder may not be there
                for entry in entries:
                    if entry.name.lower().endswith(".json") and entry.is_file() and (stamp := _stamp(entry)):
                        yield stamp, entry.path

    def _is_resting(self, path: Path, stamp: Stamp) -> bool:
        """A bad file may be half written. It is read again when it changes, or when its time is up."""
        seen, since = self._bad.get(path, (None, None))
        return seen == stamp and since is not None and abs(self._clock() - since) < _PATIENCE

    def _take(self, path: Path) -> None:
        stamp, raised = _stamp(path), _read(path)
        if not stamp or stamp != _stamp(path):
            return  # it is gone, or is being written
        if isinstance(raised, Problem):
            if path in self._bad and self._bad[path][0] == stamp:
                self._set_aside(path, stamp, raised.text)
            else:
                self._bad[path] = stamp, self._clock()
            return
        if self._held_open.pop(path, None) != raised:
            # The file itself is the key where it gives none, so a crash before the delete makes no double.
            own_key = hashlib.sha256(repr((path.name, stamp, raised)).encode()).hexdigest()
            self._intake.raise_request(raised.model_copy(update={"dedupe_key": raised.dedupe_key or own_key}))
        try:
            # Meanwhile its writer may have added a last newline, or another request in its place.
            if _stamp(path) == stamp or _read(path) == raised:
                path.unlink()
        except FileNotFoundError:
            pass
        except OSError as error:
            if is_in_use(error):
                self._held_open[path] = raised
            else:
                self._give_up(path, stamp, error)

    def _set_aside(self, path: Path, stamp: Stamp, cause: Text) -> None:
        aside = path.parent / "rejected" / f"{path.stem[:50]}.{stamp[0]}.json"
        try:
            replace_file(aside.with_suffix(".txt"), f"{self._translate(cause)}\n".encode())
            path.replace(aside)
        except (OSError, CannotSave) as error:
            if is_in_use(error):  # its writer is not done, so it has not been rejected after all
                del self._bad[path]
                with suppress(OSError):
                    aside.with_suffix(".txt").unlink()
            else:
                self._give_up(path, stamp, error.text if isinstance(error, Problem) else error)
        else:
            told = Text("A file in the drop box was moved to {path}. {cause}", path=aside, cause=cause)
            self._alerts.show("drop-box", told)

    def _give_up(self, path: Path, stamp: Stamp, cause: object) -> None:
        self._stuck[path] = stamp
        told = Text(
            "Cannot take {path} out of the drop box. Remove it yourself. {cause}", path=path, cause=cause
        )
        self._alerts.show("drop-box", told)


def _stamp(file: Path | os.DirEntry[str]) -> Stamp | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _read(path: Path) -> Raised | Problem:
    """A link could lead to a file that its maker may not read."""
    try:
        return validate(Raised, read_json_file(path, follow_links=False))
    except Problem as problem:
        return problem
