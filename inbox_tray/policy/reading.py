"""Reads a call against the disk: its workspace, the scripts that it starts, and what each step would lose."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from inbox_tray.agents.base import Host
from inbox_tray.analysis.analyze import Analysis, read_call
from inbox_tray.analysis.losses import FileChanges, FileHistory, with_losses
from inbox_tray.call import Call, Intent
from inbox_tray.disk import CannotTell, Deadline, Disk, roots
from inbox_tray.disk.git_command import GitCommand, read_git
from inbox_tray.disk.pulls import only_moves_forward
from inbox_tray.disk.script_files import ScriptFiles
from inbox_tray.effects import FETCHES, HARMLESS_SCRIPT, ROUTINE, harmless, risky
from inbox_tray.loss import LOSING_EFFECTS, LossKind, LossReason
from inbox_tray.step import Step
from inbox_tray.support.disk_access import may_read

# Less than the runner's limit, so that a git that hangs is ended, and its thread with it.
_SECONDS = 2.2
_LOCAL_EFFECTS = LOSING_EFFECTS | {"writes-outside"}
_LEAVES_FILES_ALONE = frozenset({"add", "commit", "fetch", "branch", "tag"})


class CallOnDisk(NamedTuple):
    analysis: Analysis
    scripts: str
    """A digest of the scripts that were read."""
    changes: FileChanges
    git_faults: dict[str, CannotTell | None]


def read_on_disk(call: Call, intent: Intent, host: Host, history: FileHistory) -> CallOnDisk:
    with Disk(intent.place, Deadline(_SECONDS)) as disk:
        analysis = read_call(call, intent, files := ScriptFiles(disk))
        if any(step.targets and "writes-outside" in step.effects for step in analysis.steps) and may_read():
            disk.place = replace(intent.place, roots=roots(intent.place, host.granted_folders(intent.place)))
            analysis = read_call(call, replace(intent, place=disk.place), files := ScriptFiles(disk))
        steps, changes = with_losses(analysis, disk, history)
        steps = _with_routine_confirmed(steps, analysis.intent, files, disk)
    # Rules can approve a routine step, so they see all that its scripts do.
    routine = {step.span for step in steps if step.effects & ROUTINE and not step.via}
    kept = tuple(step for step in steps if not step.via or step.span in routine or _counts(step))
    return CallOnDisk(analysis._replace(steps=kept), files.digest(), changes, disk.git_faults)


def _counts(step: Step) -> bool:
    """Of the steps inside a script or a tool's arguments, only those with a risk are judged and shown."""
    risks = step.effects & risky()
    if step.loss and step.loss.kind is LossKind.NONE:
        risks -= LOSING_EFFECTS
    if not step.committed:
        return bool(risks)
    is_unsure = (
        not all(each.known for each in step.targets)
        or not (step.cwd or step.remote)
        or (step.dynamic and not step.targets)
    )
    finds_nothing = step.loss is not None and step.loss.reason is LossReason.MISSING
    return bool(risks - {"unread"} - (_LOCAL_EFFECTS if is_unsure or finds_nothing else set()))


def _with_routine_confirmed(
    steps: tuple[Step, ...], intent: Intent, files: ScriptFiles, disk: Disk
) -> tuple[Step, ...]:
    """A step stays routine only if its scripts lose nothing, and the call leaves its evidence as it is."""
    if not any(step.effects & ROUTINE and not step.via for step in steps):
        return steps
    place, line, read = intent.place, intent.script.text if intent.script else "", files.relied_on()
    changed = {target.path.partition("*")[0] for step in steps for target in step.targets}
    is_stale = any(file.startswith(path) for path in changed for file in read)
    refuted, commands = set(), list[GitCommand]()
    for step in steps:
        command = read_git(step, place)
        if (
            (step.via and not _is_harmless(step))
            or (is_stale and step.effects & ROUTINE - {FETCHES})
            or (
                HARMLESS_SCRIPT in step.effects
                and any(each.name not in _LEAVES_FILES_ALONE for each in commands)
            )
            or (command and FETCHES in step.effects and not _cannot_merge(command, commands, line, disk))
        ):
            refuted.add(step.span)
        if command and "reads" not in step.effects:
            commands.append(command)
    return tuple(
        replace(step, effects=step.effects - ROUTINE) if step.span in refuted else step for step in steps
    )


def _is_harmless(step: Step) -> bool:
    loses_nothing = step.loss is not None and step.loss.kind is LossKind.NONE
    return bool(step.effects) and step.effects <= harmless() | ROUTINE | (
        LOSING_EFFECTS if loses_nothing else set()
    )


def _cannot_merge(command: GitCommand, earlier: Sequence[GitCommand], line: str, disk: Disk) -> bool:
    """`earlier` are the git commands of the call that change something."""
    options = {name for name, _ in command.options}
    if command.name != "pull" or ("--ff-only" in options and "--ff" not in options):
        return True
    switches = [each for each in earlier if each.name != "fetch"]
    if not may_read() or not all(
        each.name in ("checkout", "switch")
        and each.folder == command.folder
        and len(each.words) == 1
        and not each.options
        for each in switches
    ):
        return False
    try:
        git = disk.git_for(command, line)
        # The switch may fail while the line goes on, so the branch that it starts on counts too.
        branches = [each.words[0] for each in switches] + (
            [] if switches and _is_one_chain(line) else [git.branch()]
        )
        return all(only_moves_forward(command, git, branch) for branch in branches)
    except (CannotTell, OSError):
        return False


def _is_one_chain(line: str) -> bool:
    return not any(mark in line.strip() for mark in (";", "\n", "||"))
