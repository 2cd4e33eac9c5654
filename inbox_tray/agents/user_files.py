"""Changing a settings file that belongs to the person, and leaving it the kind of file that it was."""

import os
import stat
from pathlib import Path

from inbox_tray.support.errors import CannotSave, Problem
from inbox_tray.support.files import cannot_save, replace_file
from inbox_tray.support.text import Text


def rewrite(path: Path, content: bytes) -> None:
    try:
        status = path.stat() if path.exists() else None
        if status and not (status.st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
            raise CannotSave(Text("{path} is read-only, so it was not changed.", path=path))
        if status is None or status.st_nlink == 1:
            replace_file(path, content, keep_mode=True)
            return
        # A new file in its place would part it from its other names, as in a dotfiles folder.
        with path.open("r+b") as file:
            file.write(content)
            file.truncate()
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise cannot_save(path, error.strerror) from None


def with_entry_to_paste(problem: Problem, entry: str) -> Problem:
    """For settings that another program manages, as Nix does."""
    return Problem(
        Text("{cause} To connect by hand, add this to the file:\n{entry}", cause=problem.text, entry=entry)
    )


def delete(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise cannot_save(path, error.strerror) from None
