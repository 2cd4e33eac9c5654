"""A call's consequences in one sentence, and whether they can be undone. It reads only the assessed steps."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from inbox_tray.analysis.losses.extent import needs_copy
from inbox_tray.effects import known_effects, risky
from inbox_tray.loss import DELETING_EFFECTS, LOSING_EFFECTS, ONLY_COPY, Extent, Loss, LossKind, LossReason
from inbox_tray.step import Step
from inbox_tray.support.text import Text, counted, one_line

_ON_THIS_DISK = LOSING_EFFECTS | {ONLY_COPY, "writes-outside"}
_CANNOT_BE_FORESEEN = frozenset(
    {"unread", "opens-shell", "runs-download", "looks-destructive", "rewrites-history"}
)
_CHANGES_A_REMOTE = frozenset({"force-pushes", "deletes-remote-ref"})
_NAME = 60

_NOT_KNOWN = Text("It is not known what this changes, so it may not be possible to undo.")
_ELSEWHERE = Text("It cannot be undone: it acts on another machine or a service.")
_OLD_TIP = Text(
    "It cannot be undone from here: it acts on another machine. "
    "What was last fetched of the branch is kept, so that you can push it back."
)


class Level(IntEnum):
    NOTHING_LOST = 0
    UNDOABLE = 1
    UNKNOWN = 2
    PERMANENT = 3

    @property
    def label(self) -> Text:
        return (Text("Nothing lost"), Text("Can be undone"), Text("May be permanent"), Text("Permanent"))[
            self
        ]


class Headline(NamedTuple):
    level: Level
    text: Text
    """What the call does and loses. It has no full stop."""
    undo: Text
    """That it can be undone, or why not."""


def headline(tool: str, steps: Sequence[Step]) -> Headline:
    judged = [(*_level(step), step) for step in steps]
    # A program that is not known does not take back the promise about what the call is known to remove.
    level, undo, step = max(judged, key=lambda each: (_is_of_note(each[2]), each[0], _risk(each[2])))
    alike = [each for rank, _, each in judged if rank is level and each.effects == step.effects]
    return Headline(level, _text(tool, step, alike), undo)


def _risk(step: Step) -> int:
    return max((known_effects()[name].risk for name in step.effects), default=0)


def _is_of_note(step: Step) -> bool:
    return (
        bool(step.loss and step.loss.kind is not LossKind.NONE)
        or bool(_beyond_the_disk(step))
        or (step.loss is None and bool(step.effects & _ON_THIS_DISK))
    )


def _beyond_the_disk(step: Step) -> frozenset[str]:
    return step.effects & risky() - _ON_THIS_DISK - {"leaves-sandbox"}


def _level(step: Step) -> tuple[Level, Text]:
    loss, beyond = step.loss, _beyond_the_disk(step)
    if loss and loss.reason is LossReason.DEVICE:
        return Level.PERMANENT, Text("It cannot be undone. {cause}", cause=loss.sentence)
    if beyond - _CANNOT_BE_FORESEEN or (step.remote and _risk(step)):
        is_push = beyond & _CHANGES_A_REMOTE and step.argv[:1] == ("git",) and not step.remote
        return Level.PERMANENT, _OLD_TIP if is_push else _ELSEWHERE
    if beyond or (loss is None and (step.effects & _ON_THIS_DISK or not step.effects)):
        return Level.UNKNOWN, _NOT_KNOWN
    if loss is None:
        return Level.NOTHING_LOST, Text("It is not known to remove or replace anything.")
    if loss.kind is LossKind.PERMANENT:
        return Level.PERMANENT, Text("It cannot be undone. {cause}", cause=loss.sentence)
    if loss.kind is LossKind.UNKNOWN:
        return Level.UNKNOWN, Text("It may not be possible to undo. {cause}", cause=loss.sentence)
    if loss.kind is LossKind.NONE:
        return Level.NOTHING_LOST, loss.sentence
    if needs_copy(loss):
        return Level.UNDOABLE, Text("It can be undone: what it removes or replaces is copied first.")
    return Level.UNDOABLE, Text("It can be undone: git has all that it removes or replaces.")


def _text(tool: str, step: Step, alike: Sequence[Step]) -> Text:
    if step.loss and not _beyond_the_disk(step) and (said := _of_loss(step, step.loss, _total(alike))):
        return said
    effects = sorted(
        (known_effects()[name] for name in step.effects), key=lambda each: (-each.risk, each.name)
    )
    if not effects:
        return Text("Runs {program}", program=one_line(step.argv[0] if step.argv else tool, _NAME))
    if step.remote and effects[0].name in _ON_THIS_DISK:
        return Text("{act}, on another machine", act=effects[0].label)
    return effects[0].label


def _total(steps: Sequence[Step]) -> Extent | None:
    extents = [step.loss.extent for step in steps if step.loss and step.loss.extent]
    sums = (sum(getattr(each, name) for each in extents) for name in Extent.__slots__)
    return Extent(*sums) if extents else None


def _of_loss(step: Step, loss: Loss, extent: Extent | None) -> Text | None:
    deletes = (
        bool(step.effects & DELETING_EFFECTS or (step.deletes and not step.writes))
        or "clean" in step.argv[:4]
    )
    if loss.precious:
        name = one_line(loss.precious[0].rpartition("/")[2], _NAME)
        if deletes:
            return Text("Deletes the only copy of {name}", name=name)
        return Text("Replaces the only copy of {name}", name=name)
    if loss.reason is LossReason.REBUILDABLE:
        return Text("Removes only what a build or an install makes again")
    if extent is None:
        return None
    if extent.stashes:
        return counted(extent.stashes, "Drops 1 stash", "Drops {count} stashes")
    if extent.commits and extent.files:
        files = counted(extent.files, "changes in 1 file", "changes in {count} files")
        return counted(
            extent.commits, "Drops 1 commit and {files}", "Drops {count} commits and {files}", files=files
        )
    if extent.commits:
        return counted(extent.commits, "Drops 1 commit", "Drops {count} commits")
    return _of_files(step, extent, deletes) if extent.files else None


def _of_files(step: Step, extent: Extent, deletes: bool) -> Text:
    lacking = extent.not_in_git
    if deletes and lacking:
        return counted(
            lacking,
            "Deletes 1 file that git cannot bring back",
            "Deletes {count} files that git cannot bring back",
        )
    if deletes:
        return counted(extent.files, "Deletes 1 file that git has", "Deletes {count} files that git has")
    if "discards-work" in step.effects:
        return counted(
            extent.files, "Discards the changes in 1 file", "Discards the changes in {count} files"
        )
    if "writes-outside" in step.effects:
        return counted(
            extent.files, "Changes 1 file outside the project", "Changes {count} files outside the project"
        )
    return counted(extent.files, "Replaces 1 file", "Replaces {count} files")
