"""Keeps the latest sessions in a file, so that their states outlast a restart."""

import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from inbox_tray.sessions.state import Session
from inbox_tray.support.errors import Problem
from inbox_tray.support.files import read_json_file, replace_file
from inbox_tray.support.models import write_json
from inbox_tray.support.workers import in_background

_KEPT = 300
_PAUSE_SECONDS = 0.2
_SESSION = TypeAdapter(Session)


def load_sessions(path: Path) -> list[Session]:
    """The agents report again, so what cannot be read is only left out."""
    sessions = []
    with suppress(Problem, TypeError):
        for row in read_json_file(path):
            with suppress(ValidationError):
                sessions.append(_SESSION.validate_python(row))
    return sessions


class SessionSaver:
    """It writes in a thread, and changes in quick succession share one write."""

    def __init__(self, path: Path, sessions: Iterable[Session]) -> None:
        self._path, self._sessions = path, sessions
        self._writing, self._closing = threading.Lock(), threading.Event()
        self._is_due = self._has_changed = False

    def save_soon(self, _changed: Session) -> None:
        self._has_changed = True
        if not self._is_due:
            self._is_due = True
            in_background(self._save_after_a_pause)

    def close(self) -> None:
        with self._writing:
            self._closing.set()
            if self._has_changed:
                self._save()

    def _save_after_a_pause(self) -> None:
        self._closing.wait(_PAUSE_SECONDS)
        with self._writing:
            self._is_due = False
            if not self._closing.is_set():
                self._save()

    def _save(self) -> None:
        roots = [each for each in self._sessions if not each.parent_id]
        kept = sorted(roots, key=lambda each: each.stall is not None)[-_KEPT:]
        rows = [each._asdict() | {"stall": each.stall and each.stall._asdict()} for each in kept]
        with suppress(Problem):  # the ledger tells of a full disk
            replace_file(self._path, write_json(rows))
