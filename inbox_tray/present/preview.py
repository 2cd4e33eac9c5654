"""What a call would destroy or change if it ran now. It only reads, and it blocks.

A warning comes first if the branch or a file that it names has changed since the request was made. A new
commit counts only for a call that uses it, such as a push, a reset, a publish or a deploy. A push also warns
of another session's open request for the same branch. Files that the agent has added or changed since then,
and that would now be lost, are listed too.

A preview says that it cannot tell when:

- the command runs on another machine or in a container, or its paths belong to another system;
- part of it, such as `$(cat list)`, is only known when it runs;
- earlier steps may change the outcome, as in `git commit --amend && git push -f`;
- the call also runs something whose writes are not known, as in `rm -rf old && cp -r tpl/. .`;
- git is missing or fails, or the command gives it another repository or other push settings;
- a file is not text, is over 2 MiB or 50,000 lines, or lacks the text that an edit replaces;
- it makes no progress for 3 seconds, takes more than 8 in all, or a delete covers more than 200,000 files.

A long diff is cut after 2,000 lines or 200,000 characters.

Since filters do not run, a file under Git LFS or git-crypt may be listed as changed when only its date has.
Changes inside submodules are checked for a delete, but not for a reset or a checkout.

Settings files, even Django's and those with ERB, are parsed and never run.
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain
from typing import TypeVar

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.analysis.impact import ChangeKind, Impact
from inbox_tray.call import FileChange
from inbox_tray.disk.disk import Disk
from inbox_tray.disk.files import CannotTell, Obstacle, changed_after
from inbox_tray.disk.fingerprint import Head, asked_at, changed_targets, heads
from inbox_tray.loss import DELETING_EFFECTS
from inbox_tray.present import git
from inbox_tray.present.deletes import deletes
from inbox_tray.present.destinations import destinations
from inbox_tray.present.diffs import file_change
from inbox_tray.present.findings import (
    MAX_LINES,
    CannotShow,
    Diff,
    Emphasis,
    Finding,
    Preview,
    PreviewContext,
    file_list,
    listing,
    shown,
    size_of,
    unknown,
)
from inbox_tray.present.leaving import leaving
from inbox_tray.present.scripts import uncommitted_scripts
from inbox_tray.step import Step
from inbox_tray.support.text import Text, counted
from inbox_tray.support.workers import OutOfTime

_Result = TypeVar("_Result")

_MAX_RESULTS = 100
_SHIPS_THE_CODE = frozenset({"publishes", "deploys"})
_LEAVES_HEAD_ASIDE = frozenset({"branch", "stash", "clean", "worktree", "remote", "fetch", "gc", "reflog"})


def preview(analyze: Callable[[Disk], Analysis], disk: Disk, fingerprint: Mapping[str, str]) -> Preview:
    """`fingerprint` has the branch and the targets as they were when the call was queued."""
    results: dict[Finding | Diff, None] = {}
    try:
        with disk:
            analysis, context = analyze(disk), PreviewContext(disk, asked_at(fingerprint))
            moved = _drift(fingerprint, context, commits_matter=any(map(_uses_the_commit, analysis.steps)))
            for result in chain(moved if disk.is_known else (), _consequences(analysis, context)):
                if len(results) == _MAX_RESULTS:
                    raise CannotShow(Text("This call does more than can be listed here."))
                results[result] = None
    except (CannotTell, CannotShow, OutOfTime, OSError) as error:
        results[unknown(error)] = None
    return Preview(
        tuple(result for result in results if isinstance(result, Finding)),
        tuple(result for result in results if isinstance(result, Diff)),
    )


def _consequences(analysis: Analysis, context: PreviewContext) -> Iterator[Finding | Diff]:
    intent, impact = analysis.intent, analysis.impact
    written = [
        each
        for each in (*intent.changes, *intent.carried)
        if isinstance(each, FileChange) and not each.removes
    ]
    has_targets = any(step.effects & DELETING_EFFECTS and step.loss for step in analysis.steps) or any(
        found.removed is not None for _, found in impact.discards
    )
    parts: list[Iterator[Finding | Diff]] = [
        leaving(impact),
        destinations(analysis, context),
        deletes(impact, context, has_targets=has_targets),
        *(git.discard(command, found, context) for command, found in impact.discards),
        *(git.push(command, found, context) for command, found in impact.pushes),
        *(git.sent(step.git, context) for step in analysis.steps if step.git and step.git.name == "push"),
        *(file_change(change, context) for change in written),
        _rewritten(impact, context, is_diffed=bool(written)),
    ]
    has_told = False
    for result in chain.from_iterable(map(_as_far_as_known, parts)):
        has_told = True
        yield result
    yield from _as_far_as_known(uncommitted_scripts(analysis, context))
    yield from map(unknown, filter(None, context.disk.git_faults.values()))
    for step, cause, paths in impact.gaps:
        obstacle = cause.obstacle if isinstance(cause, CannotTell) else None
        if has_told or obstacle is not Obstacle.UNKNOWN_WRITER:  # alone, it is just a call without a preview
            is_about_a_step = obstacle and not isinstance(cause, OSError) and not cause.subject
            yield unknown(cause, [*map(context.name, paths)] or ([step.text] if is_about_a_step else []))


def _rewritten(impact: Impact, context: PreviewContext, *, is_diffed: bool) -> Iterator[Finding]:
    """What a command will write is not known, but which files are in its way is."""
    files = [each for each in impact.changes if each.is_counted and each.status]
    if not is_diffed and (replaced := [each for each in files if each.kind is ChangeKind.REPLACE]):
        text = counted(len(replaced), "It changes 1 existing file.", "It changes {count} existing files.")
        lines = [f"{context.name(each.path)} ({size_of(each.size)})" for each in replaced[:MAX_LINES]]
        yield listing(text, Emphasis.INFO, lines, len(replaced))
    lost = (each for each in files if each.kind is not ChangeKind.REPLACE)
    if recent := [
        each.path for each in lost if each.status and changed_after(each.status, context.asked_at_ns)
    ]:
        text = counted(
            len(recent),
            "1 of these files was added or changed after the request was made.",
            "{count} of these files were added or changed after the request was made.",
        )
        yield file_list(text, Emphasis.WARNING, recent, context.name)


def _as_far_as_known(results: Iterator[_Result]) -> Iterator[_Result | Finding]:
    """One part that cannot be told does not cost the others."""
    try:
        yield from results
    except (CannotTell, CannotShow, OSError) as error:
        yield unknown(error)
    except RecursionError:
        yield unknown(CannotTell(Obstacle.NESTED_TOO_DEEPLY))


def _uses_the_commit(step: Step) -> bool:
    """Whether a new commit changes what the step would do."""
    command = step.git
    if step.remote or step.effects <= {"reads"}:
        return False
    if command is None:
        return bool(step.effects & _SHIPS_THE_CODE)
    if command.name == "push":
        specs = command.words[1:]
        return not (command.has("-d", "--delete") or (specs and all(spec[:1] == ":" for spec in specs)))
    return command.name not in _LEAVES_HEAD_ASIDE


def _drift(taken: Mapping[str, str], context: PreviewContext, *, commits_matter: bool) -> Iterator[Finding]:
    for before, now in heads(taken):
        yield from _moved(before, now, commits_matter)
    if changed := [context.name(path) for path in changed_targets(taken)]:
        text = counted(
            len(changed),
            "The target has changed since the request was made.",
            "{count} targets have changed since the request was made.",
        )
        yield listing(text, Emphasis.WARNING, changed)


def _moved(before: Head, now: Head, commits_matter: bool) -> Iterator[Finding]:
    (old_branch, old_commit), (branch, commit) = before, now
    if not any(before) or not any(now):
        return
    if branch != old_branch:
        text = Text(
            "The branch has changed from {before} to {now} since the request was made.",
            before=shown(old_branch or old_commit[:7]),
            now=shown(branch or commit[:7]),
        )
        yield Finding(text, Emphasis.WARNING)
    elif commits_matter and old_commit and commit and commit != old_commit:
        text = Text(
            "The latest commit has changed from {before} to {now} since the request was made.",
            before=old_commit[:7],
            now=commit[:7],
        )
        yield Finding(text, Emphasis.WARNING)
