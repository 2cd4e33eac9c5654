"""Reading and replacing whole files, and finding the ones that ship with the app."""

import json
import os
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from inbox_tray.support.errors import CannotSave, Problem
from inbox_tray.support.models import MAX_BYTES, read_json
from inbox_tray.support.paths import SHIPPED
from inbox_tray.support.text import Text
from inbox_tray.support.windows import patiently

RESOURCES = SHIPPED / "resources"


def read_json_file(path: Path, *, follow_links: bool = True) -> Any:
    try:
        with path.open("rb") as file:
            # Compared once it is open, so that a link cannot be swapped in after the check.
            if not (follow_links or os.path.samestat(os.fstat(file.fileno()), path.lstat())):
                raise Problem(Text("It is a link. Save the file itself there."))
            return read_json(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise cannot_read(path, error.strerror) from None
    except Problem as problem:
        raise cannot_read(path, problem.text) from None


def cannot_read(path: Path, cause: object) -> Problem:
    return Problem(Text("Cannot read {path}: {cause}", path=path, cause=cause))


def cannot_save(path: Path, cause: object) -> CannotSave:
    return CannotSave(
        Text(
            "Cannot save {path}: {cause}. Check the disk's free space and permissions.",
            path=path,
            cause=cause,
        )
    )


@contextmanager
def saving(path: Path) -> Iterator[None]:
    """Turns the block's `OSError` into a `CannotSave` that names `path`."""
    try:
        yield
    except OSError as error:
        raise cannot_save(path, error.strerror) from None


def delete_files(*paths: Path) -> None:
    for path in paths:
        with saving(path):
            path.unlink(missing_ok=True)


def replace_file(path: Path, content: bytes, *, keep_mode: bool = False) -> None:
    """Write all of `content` or none of it. The file is owner-only, unless it keeps the mode it had."""
    with replacing(path, content, keep_mode=keep_mode):
        pass


@contextmanager
def replacing(path: Path, content: bytes, *, keep_mode: bool = False) -> Iterator[None]:
    """`replace_file` around a block. The content is on disk before it, and takes its place after it."""
    target = path.resolve()  # people keep settings as links into a dotfiles repository
    with saving(path):
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.")
        draft = Path(name)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(descriptor)
            if keep_mode and target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            yield
            patiently(lambda: draft.replace(target))
        finally:
            draft.unlink(missing_ok=True)


def sync_folder(folder: Path) -> None:
    """Makes the names in it survive a power cut. Windows needs no such step, and has none."""
    if os.name != "nt":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def format_json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, indent=2) + "\n"


def write_json_file(path: Path, data: object) -> None:
    replace_file(path, format_json(data).encode())
