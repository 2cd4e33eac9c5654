"""What git commands throw away, here and on a remote. The remote is never asked.

In the diff of discarded work, the removed lines are the ones that would be lost. It covers ten files, of up
to 512 KiB each. There is none for a file that is named like a secrets file or holds a private key.
"""

from collections.abc import Iterator
from contextlib import suppress

from inbox_tray.analysis.shell.destinations import masked
from inbox_tray.disk.discards import Discard, Stash
from inbox_tray.disk.files import CannotTell
from inbox_tray.disk.git import Commits, Git
from inbox_tray.disk.remotes import Push, named_updates
from inbox_tray.disk.versions import stashed, uncommitted
from inbox_tray.present.diffs import lost_changes
from inbox_tray.present.findings import Diff, Emphasis, Finding, PreviewContext, file_list, listing, shown
from inbox_tray.step import GitCommand
from inbox_tray.support.text import Text, counted


def discard(command: GitCommand, found: Discard, context: PreviewContext) -> Iterator[Finding | Diff]:
    git = context.disk.git_for(command)
    if lost := found.overwritten:
        text = counted(
            len(lost),
            "Uncommitted changes in 1 file would be lost.",
            "Uncommitted changes in {count} files would be lost.",
        )
        yield file_list(text, Emphasis.DANGER, lost)
    elif lost is not None:
        yield Finding(Text("At present no uncommitted changes would be lost."), Emphasis.INFO)
    if (commits := found.left_behind) and commits.count:
        text = counted(
            commits.count, "The branch would lose 1 commit.", "The branch would lose {count} commits."
        )
        yield listing(text, Emphasis.WARNING, commits.newest, commits.count)
    if found.orphaned:
        yield from _orphaned(found.orphaned)
    if lost:
        yield from lost_changes(lost, lambda names: uncommitted(names, command, git, context.disk), context)
    if found.stashes is not None:
        yield from _stashes(found.stashes, command, git, context)


def _stashes(
    stashes: dict[int, Stash], command: GitCommand, git: Git, context: PreviewContext
) -> Iterator[Finding | Diff]:
    names = [f"stash@{{{number}}}: {stash.message}" for number, stash in stashes.items()]
    if not stashes:
        yield Finding(Text("At present nothing is stashed."), Emphasis.INFO)
    elif command.words[:1] != ["drop"] or names[1:]:
        text = counted(len(names), "1 stash would be lost.", "{count} stashes would be lost.")
        yield listing(text, Emphasis.DANGER, names)
    else:
        ((commit, _),) = stashes.values()
        files = git.differing(git.known_commit(f"{commit}^"), commit)
        if untracked := git.commit(f"{commit}^3"):
            files += git.files("ls-tree", "-r", "--name-only", untracked)
        yield file_list(
            Text('The stash "{name}" would be lost.', name=shown(names[0])), Emphasis.DANGER, files
        )
        yield from lost_changes(files, lambda some: stashed(some, commit, git), context)


def _orphaned(commits: Commits) -> Iterator[Finding]:
    if commits.count:
        text = counted(
            commits.count,
            "1 commit would be lost: no other branch or tag has it.",
            "{count} commits would be lost: no other branch or tag has them.",
        )
        yield listing(text, Emphasis.DANGER, commits.newest, commits.count)
    else:
        yield Finding(Text("No commit would be lost: other branches or tags have them all."), Emphasis.INFO)


def push(command: GitCommand, found: Push, context: PreviewContext) -> Iterator[Finding]:
    git = context.disk.git_for(command)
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


def sent(command: GitCommand, context: PreviewContext) -> Iterator[Finding]:
    """The commits that a push adds. Why it cannot be told is said where that matters, for a forced one."""
    with suppress(CannotTell):
        git = context.disk.git_for(command)
        remote, updates = named_updates(command, git)
        prefix = f"refs/remotes/{remote}/"
        fetched = {
            ref.removeprefix(prefix): commit for ref, commit in git.refs.items() if ref.startswith(prefix)
        }
        for update in (each for each in updates if each.source):
            known = [fetched[update.branch]] if update.branch in fetched else fetched.values()
            if (commits := git.commits([git.known_commit(update.source)], without=known)).count:
                text = counted(
                    commits.count,
                    "{branch} would get 1 commit, as last fetched.",
                    "{branch} would get {count} commits, as last fetched.",
                    branch=shown(f"{masked(remote)}/{update.branch}"),
                )
                yield listing(text, Emphasis.INFO, commits.newest, commits.count)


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
