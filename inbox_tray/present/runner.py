"""Goes through a call's steps, and gathers what each would do."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import TypeVar

from inbox_tray.call import FileChange, Intent, Script
from inbox_tray.disk import CannotTell, Deadline, Disk, Obstacle, OutOfTime
from inbox_tray.disk.discards import BY_COMMAND
from inbox_tray.disk.fingerprint import ELSEWHERE, asked_at
from inbox_tray.disk.git import Git
from inbox_tray.disk.git_command import GitCommand, read_git
from inbox_tray.disk.mirrors import mirror_removal
from inbox_tray.disk.removals import removal
from inbox_tray.loss import DELETING_EFFECTS
from inbox_tray.present import discards, pushes
from inbox_tray.present.context import Context
from inbox_tray.present.deletes import shell_delete
from inbox_tray.present.destinations import destinations
from inbox_tray.present.drift import drift
from inbox_tray.present.findings import CannotShow, Diff, Emphasis, Finding, Preview, listing, shown
from inbox_tray.present.obstacles import explain
from inbox_tray.present.writes import file_change, shell_writes
from inbox_tray.step import Step
from inbox_tray.support.files import cannot_read
from inbox_tray.support.text import Text

_Result = TypeVar("_Result")

_MAX_RESULTS = 100
_LOSING = DELETING_EFFECTS | {"discards-work", "force-pushes", "deletes-remote-ref"}
_GIT: Mapping[str, Callable[[GitCommand, Git, Context], Iterator[Finding | Diff]]] = {
    **dict.fromkeys(BY_COMMAND, discards.discard),
    "push": pushes.push,
    "stash": discards.stash,
}
_GIT_LEAVES_ALONE = frozenset({"status", "log", "diff", "show", "rev-parse", "ls-files", "push", "clean"})


def preview(
    intent: Intent, steps: Sequence[Step], fingerprint: Mapping[str, str], *, seconds: float = 3
) -> Preview:
    """What the call would do if it ran now. It blocks for up to about `seconds`."""
    results: dict[Finding | Diff, None] = {}
    try:
        if ELSEWHERE in fingerprint:
            raise CannotTell(Obstacle.NOT_HERE, intent.place.cwd)
        with Disk(intent.place, Deadline(seconds)) as disk:
            context = Context(disk, asked_at(fingerprint))
            moved = drift(fingerprint, context, commits_matter=intent.script is not None)
            aimed_at = _as_far_as_known(destinations(intent, steps, context))
            for result in chain(moved, aimed_at, _consequences(intent, steps, context)):
                if len(results) == _MAX_RESULTS:
                    raise CannotShow(Text("This call does more than can be listed here."))
                results[result] = None
    except (CannotTell, CannotShow, OSError) as error:
        results[_unknown(error)] = None
    return Preview(
        tuple(result for result in results if isinstance(result, Finding)),
        tuple(result for result in results if isinstance(result, Diff)),
    )


def _consequences(intent: Intent, steps: Sequence[Step], context: Context) -> Iterator[Finding | Diff]:
    for change in (*intent.changes, *(each for each in intent.carried if isinstance(each, FileChange))):
        context.disk.deadline.check()
        yield from _as_far_as_known(file_change(change, context))
    script = intent.script
    if script is None:
        # A tool's own step and its file changes have no words. The commands in its arguments do.
        steps = [step for step in steps if step.via and (step.argv or step.unparsed)]
        script = Script("\n".join(each.text for each in intent.carried if isinstance(each, Script)), "bash")
    unsettled = False
    for index, step in enumerate(steps):
        context.disk.deadline.check()
        command = read_git(step, context.disk.place)
        losses = _as_far_as_known(_losses(steps, index, command, script, context))
        told = False
        for finding in losses:
            told = told or isinstance(finding, Diff) or finding.level is not Emphasis.UNKNOWN
            yield finding
        if told and unsettled:
            text = Text("This is how things stand now. Earlier steps of the command may change it.")
            yield Finding(text, Emphasis.UNKNOWN)
        if not step.remote:
            yield from _as_far_as_known(shell_writes(step, context))
        unsettled = unsettled or bool(step.writes) or bool(command and command.name not in _GIT_LEAVES_ALONE)


def _losses(
    steps: Sequence[Step], index: int, command: GitCommand | None, script: Script, context: Context
) -> Iterator[Finding | Diff]:
    step = steps[index]
    if step.unparsed:
        yield _about(step, Text("This could not be read, so its effects are not known."))
        return
    if not step.effects & _LOSING:
        return
    if step.remote:
        yield _about(step, Text("This runs on another machine or in a container, which cannot be checked."))
        return
    findings: Iterable[Finding | Diff] = ()
    told = step.dynamic
    if command and command.name in _GIT:
        findings = () if step.dynamic else _by_git(command, f"{script.text}\n{step.text}", context)
    elif step.deletes or step.dynamic:
        removed = mirror_removal(step, context.disk) or removal(steps, index, script, context.disk)
        findings, told = shell_delete(removed, context), not removed.complete
    if told:
        yield _about(step, Text("Part of this is only known when it runs, so it cannot be fully checked."))
    for finding in findings:
        told = True
        yield finding
    if not told:
        yield _about(step, Text("What this would remove cannot be told beforehand."))


def _by_git(command: GitCommand, line: str, context: Context) -> Iterator[Finding | Diff]:
    return _GIT[command.name](command, context.disk.git_for(command, line), context)


def _as_far_as_known(results: Iterator[_Result]) -> Iterator[_Result | Finding]:
    """One part that cannot be told does not cost the others."""
    try:
        yield from results
    except OutOfTime:
        raise
    except (CannotTell, CannotShow, OSError) as error:
        yield _unknown(error)
    except RecursionError:
        yield Finding(Text("Folders or links are nested too deeply to check."), Emphasis.UNKNOWN)


def _unknown(error: CannotTell | CannotShow | OSError) -> Finding:
    if isinstance(error, CannotTell):
        return Finding(explain(error), Emphasis.UNKNOWN)
    if isinstance(error, CannotShow):
        return Finding(error.text, Emphasis.UNKNOWN)
    return Finding(cannot_read(Path(shown(error.filename or "")), error.strerror).text, Emphasis.UNKNOWN)


def _about(step: Step, text: Text) -> Finding:
    return listing(text, Emphasis.UNKNOWN, [step.text])
