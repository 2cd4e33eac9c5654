"""A call's consequences in one sentence, and whether they can be undone.

It reads each step's stored summary of the impact, and no disk.
"""

from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

from inbox_tray.analysis.aims import Aim
from inbox_tray.effects import known_effects
from inbox_tray.loss import (
    CHANGES_A_REMOTE,
    DELETING_EFFECTS,
    ON_THIS_DISK,
    Extent,
    Loss,
    LossKind,
    LossReason,
    Precaution,
)
from inbox_tray.present.titles import title
from inbox_tray.step import Step
from inbox_tray.support.text import Text, counted, one_line

_CANNOT_BE_FORESEEN = frozenset(
    {"unread", "opens-shell", "runs-download", "looks-destructive", "rewrites-history"}
)
_NAME = 60

_NOT_KNOWN = Text("It is not known what this changes, so it may not be possible to undo.")
_ONLY_IN_PART = Text("The files that it names can be brought back. What else it changes is not known.")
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


def headline(tool: str, steps: Sequence[Step], aims: Sequence[Aim] = ()) -> Headline:
    aimed = {aim.step: aim for aim in sorted(aims, key=lambda aim: aim.is_production)}

    def gravity(at: int) -> tuple[int, ...]:
        is_production = at in aimed and aimed[at].is_production
        return _is_of_note(steps[at]), _level(steps[at])[0], is_production, _risk(steps[at])

    gravest = max(range(len(steps)), key=gravity)
    step, aim = steps[gravest], aimed.get(gravest)
    level, undo = _level(step)
    in_part = (each for each in steps if each.loss and each.loss.precaution is Precaution.PARTIAL)
    if level < Level.UNKNOWN and (doubtful := next(in_part, None)):
        level, undo = _level(doubtful)
    if level < Level.UNKNOWN and any(each.writes_unknown for each in steps):
        level, undo = Level.UNKNOWN, _ONLY_IN_PART if level is Level.UNDOABLE else _NOT_KNOWN
    plain = _text(tool, step, [each.loss for each in steps if each.loss], is_placed=bool(aim and aim.target))
    return Headline(level, title(plain, step, aim, aims), undo)


def _risk(step: Step) -> int:
    return max((known_effects()[name].risk for name in step.effects), default=0)


def _is_of_note(step: Step) -> bool:
    return (
        bool(step.loss and step.loss.kind is not LossKind.NONE)
        or bool(_beyond_the_disk(step))
        or (step.loss is None and _changes_this_disk(step))
    )


def _changes_this_disk(step: Step) -> bool:
    return bool(step.effects & ON_THIS_DISK) or any(each.database for each in step.targets)


def _beyond_the_disk(step: Step) -> frozenset[str]:
    return step.effects_elsewhere - {"leaves-sandbox"}


def _level(step: Step) -> tuple[Level, Text]:
    loss, beyond = step.loss, _beyond_the_disk(step)
    if loss and loss.reason is LossReason.DEVICE:
        return Level.PERMANENT, Text("It cannot be undone. {cause}", cause=loss.sentence)
    if beyond - _CANNOT_BE_FORESEEN or (step.remote and _risk(step)):
        is_push = beyond & CHANGES_A_REMOTE and step.argv[:1] == ("git",) and not step.remote
        return Level.PERMANENT, _OLD_TIP if is_push else _ELSEWHERE
    if beyond or (loss is None and (_changes_this_disk(step) or not (step.effects or step.followed))):
        return Level.UNKNOWN, _NOT_KNOWN
    if loss is None:
        return Level.NOTHING_LOST, Text("It is not known to remove or replace anything.")
    if loss.kind is LossKind.PERMANENT:
        return Level.PERMANENT, Text("It cannot be undone. {cause}", cause=loss.sentence)
    if loss.kind is LossKind.UNKNOWN or loss.precaution is Precaution.PARTIAL:
        return Level.UNKNOWN, Text("It may not be possible to undo. {cause}", cause=loss.sentence)
    if loss.kind is LossKind.NONE:
        return Level.UNDOABLE if loss.precaution else Level.NOTHING_LOST, loss.sentence
    if loss.needs_copy or loss.precaution:
        return Level.UNDOABLE, Text("It can be undone: what it removes or replaces is copied first.")
    return Level.UNDOABLE, Text("It can be undone: git has all that it removes or replaces.")


def _text(tool: str, step: Step, losses: Sequence[Loss], *, is_placed: bool) -> Text:
    is_of_files = step.loss and not _beyond_the_disk(step) and "destroys-database" not in step.effects
    if step.loss and is_of_files and (said := _of_loss(step, step.loss, _total(losses))):
        return said
    effects = sorted(
        (known_effects()[name] for name in step.effects), key=lambda each: (-each.risk, each.name)
    )
    if not effects:
        return Text("Runs {program}", program=one_line(step.argv[0] if step.argv else tool, _NAME))
    if step.remote and effects[0].name in ON_THIS_DISK and not is_placed:
        return Text("{act}, on another machine", act=effects[0].label)
    return effects[0].label


def _total(losses: Sequence[Loss]) -> Extent:
    """Of the whole call, as in its preview. No file is in the extents of two steps."""
    extents = [loss.extent for loss in losses if loss.extent]
    sums = {name: sum(getattr(each, name) or 0 for each in extents) for name in Extent.__slots__}
    return Extent(**sums | {"at_most": any(each.at_most for each in extents)})  # type: ignore[arg-type]


def _of_loss(step: Step, loss: Loss, extent: Extent) -> Text | None:
    deletes = (
        bool(step.effects & DELETING_EFFECTS or (step.deletes and not step.writes))
        or "clean" in step.argv[:4]
    )
    if loss.extent and loss.extent.deleted is not None:
        deletes = bool(loss.extent.deleted)
    elif deletes:
        extent = replace(extent, deleted=extent.files, deleted_not_in_git=extent.not_in_git)
    if loss.precious:
        name = one_line(loss.precious[0].rpartition("/")[2], _NAME)
        if deletes:
            return Text("Deletes the only copy of {name}", name=name)
        return Text("Replaces the only copy of {name}", name=name)
    if loss.reason is LossReason.REBUILDABLE and loss.precaution:
        return Text("Removes what looks like the output of a build or an install")
    if loss.reason is LossReason.REBUILDABLE:
        return Text("Removes only what a build or an install makes again")
    if loss.extent is None:
        return None
    rewritten = extent.files - (extent.deleted or 0)
    if loss.extent.stashes:
        return counted(extent.stashes, "Drops 1 stash", "Drops {count} stashes")
    if loss.extent.commits and rewritten:
        files = counted(rewritten, "changes in 1 file", "changes in {count} files")
        return counted(
            extent.commits, "Drops 1 commit and {files}", "Drops {count} commits and {files}", files=files
        )
    if loss.extent.commits:
        return counted(extent.commits, "Drops 1 commit", "Drops {count} commits")
    if deletes and extent.deleted:
        return _of_deletes(extent.deleted, extent.deleted_not_in_git, extent.at_most)
    if rewritten and "discards-work" in step.effects:  # an untracked file is one such change
        return counted(
            extent.files, "Discards the changes in 1 file", "Discards the changes in {count} files"
        )
    return _of_rewrites(step, rewritten) if rewritten else None


def _of_deletes(count: int, not_in_git: int, at_most: bool) -> Text:
    if at_most:
        return counted(count, "Deletes at most 1 file", "Deletes at most {count} files")
    if not_in_git:
        return counted(
            not_in_git,
            "Deletes 1 file that git cannot bring back",
            "Deletes {count} files that git cannot bring back",
        )
    return counted(count, "Deletes 1 file that git has", "Deletes {count} files that git has")


def _of_rewrites(step: Step, count: int) -> Text:
    if "writes-outside" in step.effects:
        return counted(
            count, "Changes 1 file outside the project", "Changes {count} files outside the project"
        )
    return counted(count, "Replaces 1 file", "Replaces {count} files")
