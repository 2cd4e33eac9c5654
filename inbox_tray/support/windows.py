"""Two quirks of files on Windows.

It refuses to replace or remove a file that is open, even if only for reading. And Python from the Microsoft
Store writes to a private copy of AppData, which other programs do not see. Python's manual lists that under
"Redirection of local data, registry, and temporary paths".
"""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import TypeVar

Result = TypeVar("Result")

_OPEN_FILES_ARE_LOCKED = os.name == "nt"
_SHARING_VIOLATION = 32
# Half a second in all. A reader needs far less, and the event loop may be the one that waits.
_PAUSES = (0.002,) * 10 + (0.02,) * 24


def patiently(act: Callable[[], Result]) -> Result:
    """Tries again for a moment. The error is the same as for a lack of rights, so that gets the wait too."""
    for pause in _PAUSES if _OPEN_FILES_ARE_LOCKED else ():
        try:
            return act()
        except PermissionError:
            time.sleep(pause)
    return act()


def is_in_use(error: BaseException) -> bool:
    """Whether removing or moving a file failed only because another program has it open."""
    return getattr(error, "winerror", None) == _SHARING_VIOLATION


def as_others_see(folder: Path) -> Path:
    """Where the folder really is. Windows tells that only of one that exists, so it is made here."""
    if "windowsapps" in PureWindowsPath(sys.base_prefix.casefold()).parts:
        with suppress(OSError):  # whoever writes there next reports it
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            return folder.resolve()
    return folder
