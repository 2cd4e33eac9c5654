"""What a step would lose: the stored summary of its part of the impact.

`docs/losses.md` gives the evidence that each answer needs.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from inbox_tray.support.text import Text

DELETING_EFFECTS = frozenset({"deletes-tree", "deletes-many", "deletes-file"})
LOSING_EFFECTS = DELETING_EFFECTS | {"discards-work"}
ONLY_COPY = "loses-only-copy"
"""The effect that a look at the disk adds to a step."""
ON_THIS_DISK = LOSING_EFFECTS | {ONLY_COPY, "writes-outside"}
CHANGES_A_REMOTE = frozenset({"force-pushes", "deletes-remote-ref"})


class LossKind(StrEnum):
    """From the mildest to the worst."""

    NONE = "none"
    UNDOABLE = "undoable"
    """It is content on this machine, of which a copy can be kept."""
    UNKNOWN = "unknown"
    PERMANENT = "permanent"


class LossReason(StrEnum):
    """The evidence. Its values are stored."""

    REBUILDABLE = "rebuildable"
    SCRATCH = "scratch"
    CREATED = "created"
    IN_GIT = "in-git"
    MERGED = "merged"
    AS_FETCHED = "as-fetched"
    NOTHING_DROPPED = "nothing-dropped"
    NEW_FILES = "new-files"
    LOCAL_CONTENT = "local-content"
    MISSING = "missing"
    NOT_KNOWN = "not-known"
    DEVICE = "device"


_MEANINGS = {
    LossReason.REBUILDABLE: (LossKind.NONE, Text("Nothing is lost: a build or an install makes it again.")),
    LossReason.SCRATCH: (LossKind.NONE, Text("Nothing is lost: it is in a temp folder.")),
    LossReason.CREATED: (LossKind.NONE, Text("Nothing is lost: this session made it.")),
    LossReason.IN_GIT: (LossKind.NONE, Text("Nothing is lost: git has all of it.")),
    LossReason.MERGED: (LossKind.NONE, Text("Its changes have been merged.")),
    LossReason.AS_FETCHED: (LossKind.NONE, Text("As last fetched, the remote has all of this branch.")),
    LossReason.NOTHING_DROPPED: (LossKind.NONE, Text("Nothing is lost: there is no work for it to drop.")),
    LossReason.NEW_FILES: (LossKind.NONE, Text("Nothing is lost: it only adds files.")),
    LossReason.LOCAL_CONTENT: (LossKind.UNDOABLE, Text("It removes or replaces content on this computer.")),
    LossReason.MISSING: (LossKind.UNKNOWN, Text("Its target is not there, which proves nothing.")),
    LossReason.NOT_KNOWN: (LossKind.UNKNOWN, Text("What it would lose is not known.")),
    LossReason.DEVICE: (LossKind.PERMANENT, Text("It overwrites a disk.")),
}


class NoCopy(StrEnum):
    """Why no copy can be kept of content that is on this machine. Its values are stored."""

    OFF = "off"
    TOO_LARGE = "too-large"
    TOO_MANY = "too-many"
    UNREADABLE = "unreadable"
    FAILED = "failed"

    @property
    def sentence(self) -> Text:
        return _WHY_NO_COPY[self]


_WHY_NO_COPY = {
    NoCopy.OFF: Text("Copies are turned off."),
    NoCopy.TOO_LARGE: Text("It is too large to keep a copy of."),
    NoCopy.TOO_MANY: Text("It has too many files to check beforehand."),
    NoCopy.UNREADABLE: Text("Some of the files cannot be read, so no copy can be kept."),
    NoCopy.FAILED: Text("A copy could not be kept."),
}


class Precaution(StrEnum):
    """How much is copied of what looks disposable, and may hold someone's work. Its values are stored."""

    WHOLE = "whole"
    PARTIAL = "partial"


_DISPOSABLE = {
    LossReason.REBUILDABLE: Text("It looks like the output of a build or an install."),
    LossReason.SCRATCH: Text("It is in a temp folder."),
    LossReason.CREATED: Text("This session made it."),
    **{reason: _MEANINGS[reason][1] for reason in (LossReason.MERGED, LossReason.AS_FETCHED)},
}
_PRECAUTIONS = {
    Precaution.WHOLE: Text("What may be someone's work is copied first."),
    Precaution.PARTIAL: Text("It may hold someone's work, and not all of it can be copied."),
}


@dataclass(frozen=True, slots=True)
class Extent:
    """How much goes, with what is rebuildable left out."""

    files: int = 0
    not_in_git: int = 0
    """Of those files."""
    size: int = 0
    commits: int = 0
    stashes: int = 0
    deleted: int | None = None
    """How many of the files are deleted, and not rewritten. Format 2 did not store it."""
    deleted_not_in_git: int = 0
    at_most: bool = False
    """The program chooses among the files."""


@dataclass(frozen=True, slots=True)
class Loss:
    reason: LossReason
    precious: tuple[str, ...] = ()
    """The secrets files, databases and parts of `.git` whose only copy would go."""
    extent: Extent | None = None
    no_copy: NoCopy | None = None
    is_outside: bool = False
    """Some of it is outside the workspace, as for a git command in another repository."""
    precaution: Precaution | None = None
    """It has no bearing on the `kind`."""

    @property
    def kind(self) -> LossKind:
        if self.no_copy:
            return LossKind.UNKNOWN if self.no_copy is NoCopy.TOO_MANY else LossKind.PERMANENT
        return _MEANINGS[self.reason][0]

    @property
    def needs_copy(self) -> bool:
        """Whether it is undoable only thanks to a copy, and not because git has all that goes."""
        extent = self.extent
        is_in_git = extent and extent.files and not (extent.not_in_git or extent.commits or extent.stashes)
        return self.kind is LossKind.UNDOABLE and not is_in_git

    @property
    def sentence(self) -> Text:
        if self.no_copy:
            return self.no_copy.sentence
        if not self.precaution:
            return _MEANINGS[self.reason][1]
        if self.kind is LossKind.NONE:
            looks = _DISPOSABLE.get(self.reason, _DISPOSABLE[LossReason.REBUILDABLE])
            return Text("{evidence} {precaution}", evidence=looks, precaution=_PRECAUTIONS[self.precaution])
        is_partial = self.precaution is Precaution.PARTIAL and self.kind is LossKind.UNDOABLE
        return _PRECAUTIONS[self.precaution] if is_partial else _MEANINGS[self.reason][1]


def worst(reasons: Iterable[LossReason]) -> LossReason:
    """Content that is known to go counts for more than a target that is missing."""
    return max(reasons, key=_WEIGHT.index, default=LossReason.MISSING)


_WEIGHT = [
    *(reason for reason, (kind, _) in reversed(_MEANINGS.items()) if kind is LossKind.NONE),
    *(LossReason.MISSING, LossReason.LOCAL_CONTENT, LossReason.NOT_KNOWN, LossReason.DEVICE),
]
