"""A forced or deleting push: the commits that the remote would lose. The remote is never asked."""

from collections.abc import Iterator

from inbox_tray.disk.git import Git
from inbox_tray.disk.git_command import GitCommand
from inbox_tray.disk.pushes import forced_push
from inbox_tray.present.context import Context
from inbox_tray.present.file_lists import file_list
from inbox_tray.present.findings import Emphasis, Finding, listing, shown
from inbox_tray.support.text import Text, counted


def push(command: GitCommand, git: Git, context: Context) -> Iterator[Finding]:
    if not (found := forced_push(command, git)):
        return
    remote, updates, fetched = found.remote, found.updates, found.fetched
    removed = {update.branch for update in updates if not update.source}
    staying = [commit for branch, commit in fetched.items() if branch not in removed]
    for update in updates:
        name = shown(f"{remote}/{update.branch}")
        if update.branch not in fetched:
            text = Text("{branch} has not been fetched, so what it would lose is not known.", branch=name)
            yield Finding(text, Emphasis.UNKNOWN)
        elif update.source:
            yield from _replaced(name, fetched[update.branch], git.known_commit(update.source), git)
        else:
            yield _deleted(name, fetched[update.branch], staying, git)
    if command.has("--tags", "--mirror"):
        yield Finding(
            Text("Git keeps no copy of a remote's tags, so they are not checked."), Emphasis.UNKNOWN
        )


def _replaced(name: str, old: str, new: str, git: Git) -> Iterator[Finding]:
    commits = git.commits([old], without=[new])
    if not commits.count:
        yield Finding(Text("{branch} would lose no commits, as last fetched.", branch=name), Emphasis.INFO)
        return
    differing = git.differing(old, new)
    text = counted(
        commits.count,
        "{branch} would lose 1 commit, as last fetched.",
        "{branch} would lose {count} commits, as last fetched.",
        branch=name,
    )
    yield listing(text, Emphasis.DANGER if differing else Emphasis.WARNING, commits.newest, commits.count)
    if differing:
        text = counted(
            len(differing),
            "1 file on {branch} would be different afterwards.",
            "{count} files on {branch} would be different afterwards.",
            branch=name,
        )
        yield file_list(text, Emphasis.WARNING, differing)
    else:
        text = Text(
            "Every file on {branch} would stay the same. Only the history changes, as in a squash.",
            branch=name,
        )
        yield Finding(text, Emphasis.INFO)


def _deleted(name: str, old: str, staying: list[str], git: Git) -> Finding:
    commits = git.commits([old], without=staying)
    if not commits.count:
        text = Text(
            "{branch} would be deleted. As last fetched, other branches there have its commits.", branch=name
        )
        return Finding(text, Emphasis.WARNING)
    text = counted(
        commits.count,
        "{branch} would be deleted. As last fetched, it has 1 commit that no other branch there has.",
        "{branch} would be deleted. As last fetched, it has {count} commits that no other branch there has.",
        branch=name,
    )
    return listing(text, Emphasis.DANGER, commits.newest, commits.count)
