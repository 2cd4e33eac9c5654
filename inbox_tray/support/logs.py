"""The log file. Every error that reaches it is also shown, so nothing fails in silence."""

import logging
import os
import sys
from collections.abc import Callable
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

_LARGEST = 1024 * 1024


class _OwnerOnlyLog(RotatingFileHandler):
    def _open(self) -> TextIOWrapper:
        descriptor = os.open(self.baseFilename, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
        return os.fdopen(descriptor, "a", encoding="utf-8", errors="backslashreplace")


class _Shown(logging.Handler):
    def __init__(self, show: Callable[[str], object]) -> None:
        super().__init__(logging.ERROR)
        self._show = show

    def emit(self, record: logging.LogRecord) -> None:
        self._show(record.getMessage().partition("\n")[0])


def log_to(path: Path) -> None:
    file = _OwnerOnlyLog(path, maxBytes=_LARGEST, backupCount=2)
    logging.basicConfig(
        level=logging.WARNING, handlers=[file], format="%(asctime)s %(levelname)s %(name)s: %(message)s"
    )
    logging.raiseExceptions = False  # a full disk is reported by what it refuses, not by the log
    # An exception in a Qt slot ends up here, and the app runs on.
    sys.excepthook = lambda *error: logging.getLogger("inbox_tray").error("Unexpected error", exc_info=error)


def show_errors(show: Callable[[str], object]) -> None:
    """`show` may be called from any thread."""
    for name in ("inbox_tray", "asyncio", "qasync"):
        logging.getLogger(name).addHandler(_Shown(show))
