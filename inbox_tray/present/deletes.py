"""A delete: how much goes, and how much of it git could not bring back."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from inbox_tray.disk.disk import Deadline
from inbox_tray.disk.errors import OutOfTime
from inbox_tray.disk.removals import Removal
from inbox_tray.disk.repository import Repository
from inbox_tray.disk.tally import Tally, tally
from inbox_tray.present.context import Context
from inbox_tray.present.drift import recently_changed
from inbox_tray.present.file_lists import file_list
from inbox_tray.present.findings import MAX_LINES, Emphasis, Finding, listing, shown, size_of
from inbox_tray.support.text import Text, counted

_SHARE_FOR_COUNTING = 0.7


def shell_delete(removal: Removal, context: Context) -> Iterator[Finding]:
    for finding in delete(removal.paths, context, at_most=removal.at_most):
        # Good news about the known targets is no good news about the whole step.
        if removal.complete or finding.level is not Emphasis.INFO:
            yield finding


def delete(
    targets: Sequence[Path], context: Context, *, at_most: bool = False, unstages: bool = False
) -> Iterator[Finding]:
    """Git can bring back what is only staged, unless the command also `unstages` it."""
    parents: dict[Path, str] = {}
    for target in targets:
        context.disk.deadline.check()
        if target.parent not in parents:
            parents[target.parent] = os.path.realpath(target.parent)
    real = dict.fromkeys(Path(parents[target.parent], target.name) for target in targets)
    found = tally(real, Deadline(context.disk.deadline.left * _SHARE_FOR_COUNTING), context.asked_at_ns)
    if not found.complete and not found.count:
        raise OutOfTime
    if found.count or not found.unreadable:
        yield _amount(found, at_most)
    if found.unreadable:
        text = Text("Some folders cannot be read, so their files are not counted.")
        yield _files(text, Emphasis.UNKNOWN, found.unreadable, context)
    if not found.complete:
        yield Finding(Text("There are too many files to count them all."), Emphasis.UNKNOWN)
    if found.count:
        yield from _recovery(found, context, at_most, unstages)
    if found.recent:
        yield _files(recently_changed(len(found.recent)), Emphasis.WARNING, found.recent, context)


def _amount(found: Tally, at_most: bool) -> Finding:
    count, size = found.count, size_of(found.size)
    if not count:
        text = Text("At present there are no files for it to delete.")
    elif at_most and not found.complete:
        text = Text("It deletes among {count} or more files ({size}).", count=count, size=size)
    elif at_most:
        text = counted(
            count,
            "It deletes at most 1 file ({size}).",
            "It deletes at most {count} files ({size}).",
            size=size,
        )
    elif not found.complete:
        text = Text("It deletes {count} or more files ({size}).", count=count, size=size)
    else:
        text = counted(count, "It deletes 1 file ({size}).", "It deletes {count} files ({size}).", size=size)
    return Finding(text, Emphasis.WARNING if count else Emphasis.INFO)


def _recovery(found: Tally, context: Context, at_most: bool, unstages: bool) -> Iterator[Finding]:
    for repository in found.repositories[: 0 if at_most else MAX_LINES]:
        yield from _history(repository, context)
    gone = {repository.common_dir for repository in found.repositories}
    lost = []
    for owner, paths in found.files.items():
        if owner is None or any(map(Path(os.path.realpath(owner.common_dir)).is_relative_to, gone)):
            lost += paths
        else:
            kept = context.disk.git(owner).restorable(unstages=unstages) | {".git"}
            start = len(str(owner.root).rstrip(os.sep)) + 1
            lost += [path for path in paths if path[start:].replace(os.sep, "/") not in kept]
    if lost and at_most:
        text = counted(
            len(lost),
            "Which of them it picks cannot be told. 1 is not in git.",
            "Which of them it picks cannot be told. {count} are not in git.",
        )
        yield _files(text, Emphasis.WARNING, lost, context)
    elif lost:
        text = counted(
            len(lost), "Git could not bring back 1 file.", "Git could not bring back {count} files."
        )
        yield _files(text, Emphasis.DANGER, lost, context)
    elif found.complete and not found.unreadable:
        yield Finding(Text("Git could bring all of it back."), Emphasis.INFO)


def _history(repository: Repository, context: Context) -> Iterator[Finding]:
    text = Text("It deletes the git history in {path}.", path=shown(context.name(repository.common_dir)))
    yield Finding(text, Emphasis.DANGER)
    git = context.disk.git(repository)
    pushed = [commit for name, commit in git.refs.items() if name.startswith("refs/remotes/")]
    commits = git.commits(git.refs.values(), without=pushed)
    if commits.count:
        text = counted(
            commits.count,
            "1 commit is on no remote, as last fetched.",
            "{count} commits are on no remote, as last fetched.",
        )
        yield listing(text, Emphasis.DANGER, commits.newest, commits.count)


def _files(text: Text, level: Emphasis, paths: list[str], context: Context) -> Finding:
    return file_list(text, level, paths, context.name)
