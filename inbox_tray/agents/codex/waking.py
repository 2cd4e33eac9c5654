"""Whether a Codex session still has a terminal. Its hooks cannot tell, since a shared daemon runs them."""

import os
import re
from contextlib import suppress
from typing import TYPE_CHECKING

from inbox_tray.agents.hooked.session import Session

if TYPE_CHECKING:
    import psutil

_PROGRAM = re.compile(r"codex(\.exe|-(x86_64|aarch64).*)?", re.IGNORECASE)


class Terminals:
    def __init__(self) -> None:
        self._noted: dict[str, list[psutil.Process]] = {}

    def note(self, session: Session) -> None:
        """As a turn begins, the session's terminal is one of those that are open in its project."""
        self._noted[session.id] = _open_in(session.project_dir)

    def is_open(self, session: Session) -> bool:
        """False if in doubt, as when any of several terminals has closed."""
        now = _open_in(session.project_dir)
        noted = self._noted.get(session.id, now)
        return bool(noted) and all(terminal in now for terminal in noted)


def _open_in(folder: str) -> "list[psutil.Process]":
    import psutil

    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError, ValueError):
            is_terminal = _PROGRAM.fullmatch(process.name()) and "app-server" not in process.cmdline()
            if is_terminal and os.path.samefile(process.cwd(), folder):  # noqa: PTH121
                found.append(process)
    return found
