"""Git commands that throw away local work."""

import re
from collections.abc import Iterator

from inbox_tray.disk.discards import BY_COMMAND, orphaned
from inbox_tray.disk.disk import changed_after, status_of
from inbox_tray.disk.git import Commits, Git, not_known
from inbox_tray.disk.git_command import GitCommand
from inbox_tray.disk.versions import stashed, uncommitted
from inbox_tray.present.context import Context
from inbox_tray.present.deletes import delete
from inbox_tray.present.drift import recently_changed
from inbox_tray.present.file_lists import file_list
from inbox_tray.present.findings import Diff, Emphasis, Finding, listing, shown
from inbox_tray.present.lost_changes import lost_changes
from inbox_tray.support.text import Text, counted

_STASH = re.compile(r"(?:(?:refs/)?stash@\{)?([0-9]{1,9})\}?")


def discard(command: GitCommand, git: Git, context: Context) -> Iterator[Finding | Diff]:
    found = BY_COMMAND[command.name](command, git, context.disk)
    if found.overwritten is not None:
        yield from _overwritten(found.overwritten, command, git, context)
    if found.removed is not None:
        asks = command.name == "clean" and command.has("-i", "--interactive")
        yield from delete(found.removed, context, at_most=asks, unstages=command.name != "clean")
    if (commits := found.left_behind) and commits.count:
        text = counted(
            commits.count, "The branch would lose 1 commit.", "The branch would lose {count} commits."
        )
        yield listing(text, Emphasis.WARNING, commits.newest, commits.count)
    if found.refs:
        yield from _orphaned(orphaned(found, git))
    if found.overwritten:
        yield from lost_changes(
            found.overwritten, lambda names: uncommitted(names, command, git, context.disk), context
        )


def stash(command: GitCommand, git: Git, context: Context) -> Iterator[Finding | Diff]:
    if command.words[:1] not in (["drop"], ["clear"]):
        return
    stashes = [f"stash@{{{index}}}: {subject}" for index, subject in enumerate(git.stashes())]
    if not stashes:
        yield Finding(Text("At present nothing is stashed."), Emphasis.INFO)
    elif command.words[0] == "clear":
        text = counted(len(stashes), "1 stash would be lost.", "{count} stashes would be lost.")
        yield listing(text, Emphasis.DANGER, stashes)
    else:
        name = command.words[1] if command.words[1:] else "0"
        if not (found := _STASH.fullmatch(name)) or (index := int(found[1])) >= len(stashes):
            raise not_known(name)
        commit = git.known_commit(f"refs/stash@{{{index}}}")
        files = git.differing(git.known_commit(f"{commit}^"), commit)
        if untracked := git.commit(f"{commit}^3"):
            files += git.files("ls-tree", "-r", "--name-only", untracked)
        text = Text('The stash "{name}" would be lost.', name=shown(stashes[index]))
        yield file_list(text, Emphasis.DANGER, files)
        yield from lost_changes(files, lambda names: stashed(names, commit, git), context)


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


def _overwritten(lost: list[str], command: GitCommand, git: Git, context: Context) -> Iterator[Finding]:
    statuses = ((name, status_of(git.repository.root / name)) for name in lost)
    recent = [name for name, status in statuses if status and changed_after(status, context.asked_at_ns)]
    if lost:
        text = counted(
            len(lost),
            "Uncommitted changes in 1 file would be lost.",
            "Uncommitted changes in {count} files would be lost.",
        )
        yield file_list(text, Emphasis.DANGER, lost)
    else:
        yield Finding(Text("At present no uncommitted changes would be lost."), Emphasis.INFO)
    if recent:
        yield file_list(recently_changed(len(recent)), Emphasis.WARNING, recent)
    if command.has("--recurse-submodules") or git.is_on("submodule.recurse"):
        yield Finding(Text("Changes inside submodules are not checked."), Emphasis.UNKNOWN)
