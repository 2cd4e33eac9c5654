"""A command as it is started, with what a step does not keep: its variables, and the commands around it."""

from collections.abc import Mapping
from typing import NamedTuple

from inbox_tray.analysis.shell.words import Word


class Invocation(NamedTuple):
    name: str
    words: list[Word]
    """Empty for a statement that only sets variables."""
    assigns: tuple[str, ...]
    cwd: Word
    variables: Mapping[str, Word]
    is_here: bool
    inner: list["Invocation"]
    """What it wraps, and the commands of the scripts that it starts."""
