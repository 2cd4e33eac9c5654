"""Why a copy could not be made, or put back."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from inbox_tray.disk.files import CannotTell
from inbox_tray.loss import NoCopy
from inbox_tray.present.findings import explain
from inbox_tray.support.errors import Conflict
from inbox_tray.support.text import Text, one_line, verbatim
from inbox_tray.support.workers import OutOfTime


class Damaged(Exception):
    """A content is missing from the store, or is not what was put there."""

    def __str__(self) -> str:
        return "A stored content is damaged"


FAILURES = (CannotTell, OutOfTime, OSError, sqlite3.Error, Damaged)


class CannotCopy(Conflict):
    def __init__(self, text: Text, no_copy: NoCopy = NoCopy.FAILED) -> None:
        super().__init__(text)
        self.no_copy = no_copy


@contextmanager
def explaining_failure() -> Iterator[None]:
    try:
        yield
    except FAILURES as error:
        raise CannotCopy(cause_of(error)) from None


def cause_of(error: Exception) -> Text:
    if isinstance(error, CannotTell | OutOfTime):
        return explain(error)
    if isinstance(error, OSError) and error.filename:
        return Text(
            "{path}: {cause}.",
            path=one_line(str(error.filename2 or error.filename), 400),
            cause=error.strerror,
        )
    return verbatim(f"{getattr(error, 'strerror', None) or error}.")
