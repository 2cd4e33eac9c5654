"""One line of the record, and the ways to ask for some."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum, StrEnum
from typing import NamedTuple

from inbox_tray.call import Call, Decision, Outcome
from inbox_tray.loss import NoCopy
from inbox_tray.policy import Cause
from inbox_tray.step import Step
from inbox_tray.support.text import Text, verbatim

DECISIONS = {
    Decision.PASS: Text("Passed"),
    Decision.ALLOW: Text("Approved"),
    Decision.DEFER: Text("Queued"),
    Decision.DENY: Text("Refused"),
}


class UndoState(StrEnum):
    AVAILABLE = "available"
    DONE = "done"

    @property
    def label(self) -> Text:
        return Text("Can be undone") if self is UndoState.AVAILABLE else Text("Undone")


class NoCheckpoint(StrEnum):
    """Why only what a call named was copied. Its values are stored."""

    NOT_READY = "not-ready"
    FAILED = "failed"
    LEFT_OUT = "left-out"
    NO_WORKSPACE = "no-workspace"

    @property
    def sentence(self) -> Text:
        return {
            NoCheckpoint.NOT_READY: Text("The project's checkpoint was not ready yet."),
            NoCheckpoint.FAILED: Text("A checkpoint could not be taken."),
            NoCheckpoint.LEFT_OUT: Text("This project is left out of checkpoints."),
            NoCheckpoint.NO_WORKSPACE: Text("It did not run in a project on this computer."),
        }[self]


class View(IntEnum):
    """The parts of the record that the person can turn to."""

    ALL = 0
    FAILED = 1
    UNDOABLE = 2
    STOPPED = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """Its field names are the stored format. A new one needs a default."""

    id: int
    at: datetime
    call: Call
    """Without file contents and likely secrets. Its `title` is the root session's."""
    summary: str
    decision: Decision
    steps: tuple[Step, ...] = ()
    """Only those that the call's text alone would not give again. Read them through `Policy.recall`."""
    cause: Cause | None = None
    """Why it was queued."""
    rule_id: str | None = None
    item_id: int | None = None
    outcome: Outcome | None = None
    """Without its output, which may be a file's contents."""
    ended_ns: int | None = None
    """When the outcome came, by the clock that dates files."""
    no_copy: NoCopy | None = None
    """Why it ran without a copy of what it removed or replaced."""
    no_checkpoint: NoCheckpoint | None = None
    changed: int | None = None
    """How many files and refs it changed. None while that is not known."""
    undoes: int | None = None
    """Set where this is no agent's call, but the person's Undo of that entry."""
    undo: UndoState | None = None
    """It is not stored here: the copies know it."""

    @property
    def session_id(self) -> str:
        return self.call.root_session_id

    @property
    def source(self) -> "Source":
        return Source(
            self.call.host, self.session_id, self.call.title, self.call.project_dir or self.call.cwd
        )

    @property
    def title(self) -> Text:
        if self.undoes is None:
            return verbatim(self.summary)
        if self.call.args.get("rollback"):
            return Text("Rolled back to before: {call}", call=self.summary)
        if self.takes_back_an_undo:
            return Text("Undo taken back: {call}", call=self.summary)
        return Text("Undo: {call}", call=self.summary)

    @property
    def takes_back_an_undo(self) -> bool:
        return self.undoes is not None and bool(self.call.args["takenBack"])

    @property
    def ran(self) -> bool:
        return self.decision in (Decision.PASS, Decision.ALLOW)

    @property
    def failed(self) -> bool:
        return self.outcome is not None and self.outcome.ok is False


@dataclass(frozen=True, slots=True, kw_only=True)
class Filter:
    """An entry must fit every part that is given."""

    text: str = ""
    """Words, each of which is found anywhere in the call, its project, its session's title or its agent."""
    sessions: Collection[str] | None = None
    """The ids of root sessions."""
    decisions: Collection[Decision] | None = None
    failed: bool = False
    ids: Collection[int] | None = None
    item_id: int | None = None
    before: int | None = None
    """An entry's id, to get the next page."""


class Source(NamedTuple):
    """A root session that the record has entries of."""

    host: str
    session_id: str
    title: str
    project_dir: str
