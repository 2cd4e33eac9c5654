"""What a preview says. All of it is plain text, with hidden characters already spelled out."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from inbox_tray.support.errors import Problem
from inbox_tray.support.text import Text, one_line

MAX_LINES = 20


class Emphasis(StrEnum):
    INFO = "info"
    WARNING = "warning"
    DANGER = "danger"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Finding:
    text: Text
    level: Emphasis
    lines: tuple[str, ...] = ()
    """The first of the files or commits that the sentence speaks of."""
    more: int = 0
    """How many others there are."""


@dataclass(frozen=True, slots=True)
class Diff:
    path: str
    text: str
    """Unified hunks, from the first `@@` on."""
    added: int = 0
    removed: int = 0
    is_new: bool = False
    more: int = 0
    """How many lines are cut from the end of `text`."""


@dataclass(frozen=True, slots=True)
class Preview:
    findings: tuple[Finding, ...] = ()
    diffs: tuple[Diff, ...] = ()


class CannotShow(Problem):
    """Ends one part of a preview, and becomes a finding."""


def shown(name: object) -> str:
    return one_line(str(name), 400)


def listing(text: Text, level: Emphasis, lines: Sequence[str], total: int | None = None) -> Finding:
    first = tuple(map(shown, lines[:MAX_LINES]))
    return Finding(text, level, first, (len(lines) if total is None else total) - len(first))


def size_of(count: float) -> str:
    if count < 1000:
        return f"{count} B"
    for unit in ("kB", "MB", "GB"):
        count /= 1000
        if count < 999.95:
            return f"{count:.1f} {unit}"
    return f"{count / 1000:.1f} TB"
