"""Failures that a person or an agent reads. Each says what happened and what to do."""

from inbox_tray.support.text import Text


class Problem(Exception):
    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text


class NotFound(Problem):
    """There is no such item."""


class Conflict(Problem):
    """The request is sound, and the present state does not allow it."""


class TooLarge(Problem):
    """A stated limit is passed."""


class CannotSave(Problem):
    """The disk refused a write, and nothing has changed."""
