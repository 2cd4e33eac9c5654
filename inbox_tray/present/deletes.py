"""A call's deletes: how much goes, and how much of it git could not bring back.

Git can bring a file back if it is committed as it is now, and its repository's `.git` folder stays.
Untracked and ignored files count as lost, and so does content that is only staged. A link counts as one
file, and what it points to is left out, unless a slash after its name makes the command follow it.

Rebuildable content and temp files are listed apart, and are not counted.

For `find`, the tests on names, paths, types, sizes, ages and depths are worked out. With any other test, the
preview says that it cannot tell. For `rsync --delete` between two local folders, it counts what the source
lacks. "At most" means that the command chooses among the files, as rsync does with `--exclude` or a remote
source.

A list of more than 20 files is grouped by folder: `var/uploads/ (120)` stands for 120 files. Up to five
secrets files and databases are still named.
"""

from collections.abc import Iterator, Sequence

from inbox_tray.analysis.impact import Change, ChangeKind, Impact, Recovery
from inbox_tray.disk.files import CannotTell, Obstacle
from inbox_tray.disk.repository import Repository
from inbox_tray.present.findings import (
    MAX_LINES,
    Emphasis,
    Finding,
    PreviewContext,
    file_list,
    listing,
    shown,
    size_of,
)
from inbox_tray.support.text import Text, counted

_UNCOUNTED = {
    Recovery.REBUILD: Text(
        "It removes what looks like the output of a build or an install. That is not counted."
    ),
    Recovery.SCRATCH: Text("It removes what is in a temp folder. That is not counted."),
}


def deletes(impact: Impact, context: PreviewContext, *, has_targets: bool) -> Iterator[Finding]:
    """`has_targets` says that the call deletes something, even if nothing is there."""
    removed = [each for each in impact.changes if each.kind is ChangeKind.DELETE]
    files = [each for each in removed if each.is_counted]
    causes = {each.cause.obstacle if isinstance(each.cause, CannotTell) else None for each in impact.gaps}
    # Good news about the known targets is no good news about the whole call.
    is_all = causes <= {Obstacle.UNKNOWN_WRITER}
    if files:
        yield Finding(_amount(files, impact.at_most, Obstacle.TOO_MANY_FILES in causes), Emphasis.WARNING)
        for repository in impact.histories[: 0 if impact.at_most else MAX_LINES]:
            yield from _history(repository, context)
        lost = [each.path for each in files if each.recovery is not Recovery.GIT]
        if lost and not any(context.disk.git_faults.values()):
            yield _lost(lost, impact.at_most, context)
        elif is_all and not lost:
            yield Finding(Text("Git could bring all of it back."), Emphasis.INFO)
    elif has_targets and is_all and not removed:
        yield Finding(Text("At present there are no files for it to delete."), Emphasis.INFO)
    for recovery, text in _UNCOUNTED.items():
        if paths := [each.path for each in removed if each.recovery is recovery]:
            yield file_list(text, Emphasis.INFO, paths, context.name)


def _amount(files: Sequence[Change], at_most: bool, at_least: bool) -> Text:
    count, size = len(files), size_of(sum(each.size for each in files))
    if at_most and at_least:
        return Text("It deletes among {count} or more files ({size}).", count=count, size=size)
    if at_most:
        return counted(
            count,
            "It deletes at most 1 file ({size}).",
            "It deletes at most {count} files ({size}).",
            size=size,
        )
    if at_least:
        return Text("It deletes {count} or more files ({size}).", count=count, size=size)
    return counted(count, "It deletes 1 file ({size}).", "It deletes {count} files ({size}).", size=size)


def _lost(paths: list[str], at_most: bool, context: PreviewContext) -> Finding:
    if at_most:
        text = counted(
            len(paths),
            "Which of them it picks cannot be told. 1 is not in git.",
            "Which of them it picks cannot be told. {count} are not in git.",
        )
    else:
        text = counted(
            len(paths), "Git could not bring back 1 file.", "Git could not bring back {count} files."
        )
    return file_list(text, Emphasis.WARNING if at_most else Emphasis.DANGER, paths, context.name)


def _history(repository: Repository, context: PreviewContext) -> Iterator[Finding]:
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
