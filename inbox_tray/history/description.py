"""What an Undo would do, in sentences."""

from collections.abc import Iterator

from inbox_tray.history.manifest import Kind
from inbox_tray.history.planning import GitPlan, Plan
from inbox_tray.present.findings import Emphasis, Finding, listing, shown, size_of
from inbox_tray.support.text import Text, counted


def describe(plan: Plan) -> list[Finding]:
    """Warnings come first."""
    found = [*_of_files(plan), *(finding for each in plan.git for finding in _of_git(each))]
    if commands := plan.manifest.push_commands():
        text = Text(
            "The remote's old commits come back into the repository. Inbox Tray never pushes, so run:"
        )
        found.append(Finding(text, Emphasis.INFO, tuple(commands)))
    found.sort(key=lambda finding: finding.level is Emphasis.INFO)
    return found or [Finding(Text("Everything is as it was before the call."), Emphasis.INFO)]


def _of_files(plan: Plan) -> Iterator[Finding]:
    if plan.changed_since:
        text = counted(
            len(plan.changed_since),
            "1 file has changed since. It is copied before it is replaced.",
            "{count} files have changed since. They are copied before they are replaced.",
        )
        yield listing(text, Emphasis.WARNING, sorted(plan.changed_since))
    files = sorted(node for node in plan.nodes if node.kind in (Kind.FILE, Kind.LINK))
    folders = sorted(node.path for node in plan.nodes if node.kind is Kind.FOLDER)
    if files:
        size = size_of(sum(node.size for node in files))
        text = counted(
            len(files), "1 file comes back ({size}).", "{count} files come back ({size}).", size=size
        )
        yield listing(text, Emphasis.INFO, [node.path for node in files])
    elif folders:
        yield listing(
            counted(len(folders), "1 folder comes back.", "{count} folders come back."),
            Emphasis.INFO,
            folders,
        )
    if going := sorted(node.path for node in plan.nodes if node.kind is Kind.ABSENT):
        text = counted(
            len(going), "1 file or folder is removed again.", "{count} files and folders are removed again."
        )
        yield listing(text, Emphasis.INFO, going)


def _of_git(plan: GitPlan) -> Iterator[Finding]:
    if plan.copy.index and plan.copy.branch and plan.branch_now != plan.copy.branch:
        text = Text(
            "The changes were made on {branch}, which is not checked out now.", branch=shown(plan.copy.branch)
        )
        yield Finding(text, Emphasis.WARNING)
    for move in plan.moves:
        name, now, then = shown(move.name), move.now[:8], move.then[:8]
        if not move.now:
            yield Finding(
                Text("The branch {name} comes back, at {commit}.", name=name, commit=then), Emphasis.INFO
            )
        elif not move.then:
            yield Finding(Text("The branch {name} is deleted again.", name=name), Emphasis.INFO)
        else:
            text = Text(
                "The branch {name} goes from {now} back to {commit}.", name=name, now=now, commit=then
            )
            yield listing(text, Emphasis.INFO, move.files)
        if move.has_moved_on:
            text = Text(
                "{name} has newer commits. They are copied first, so undoing this brings them back.",
                name=name,
            )
            yield Finding(text, Emphasis.WARNING)
    if plan.stashes:
        text = counted(len(plan.stashes), "1 stash comes back.", "{count} stashes come back.")
        yield listing(text, Emphasis.INFO, [each.message for each in plan.stashes])
    if plan.index:
        yield listing(Text("What was staged is staged again."), Emphasis.INFO, list(plan.index))
