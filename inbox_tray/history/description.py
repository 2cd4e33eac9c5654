"""What an Undo would do, in sentences."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from inbox_tray.history.changes import name_in
from inbox_tray.history.manifest import Kind
from inbox_tray.history.planning import GitPlan, Plan
from inbox_tray.history.reversing import Reversal
from inbox_tray.present.findings import Emphasis, Finding, listing, shown, size_of
from inbox_tray.support.text import Text, counted


def describe(plan: Plan, reversal: Reversal, project: str) -> list[Finding]:
    """Warnings come first."""
    name = partial(name_in, project)
    found = [
        *caveats(replace(reversal, missing=reversal.missing + plan.not_kept), project),
        *_of_files(plan, name),
        *(finding for each in plan.git for finding in _of_git(each)),
    ]
    if merged := reversal.merged_paths:
        text = counted(
            len(merged),
            "1 file was also changed by someone else. Their change is kept.",
            "{count} files were also changed by someone else. Their changes are kept.",
        )
        found.append(listing(text, Emphasis.WARNING, [*map(name, merged)]))
    if overtaken := sorted({node.path for node in plan.nodes}.intersection(reversal.overtaken)):
        text = Text("A later call of this session changed these again. That change goes too.")
        found.append(listing(text, Emphasis.WARNING, [*map(name, overtaken)]))
    touched = {*(node.path for node in plan.nodes), *(move.ref for each in plan.git for move in each.moves)}
    if shared := sorted(touched.intersection(reversal.target.shared)):
        text = Text(
            "Another call or program was running at the same time, and may have changed these instead."
        )
        found.append(listing(text, Emphasis.WARNING, [*map(name, shared)]))
    if commands := plan.manifest.push_commands():
        text = Text(
            "The remote's old commits come back into the repository. Inbox Tray never pushes, so run:"
        )
        found.append(Finding(text, Emphasis.INFO, tuple(commands)))
    found.sort(key=lambda finding: finding.level is Emphasis.INFO)
    return found or [Finding(Text("Everything is as it was before the call."), Emphasis.INFO)]


def names_left_alone(reversal: Reversal, project: str) -> list[str]:
    return _names((*reversal.left_alone, *reversal.moved), project)


def _names(paths_and_refs: Iterable[str], project: str) -> list[str]:
    return [name_in(project, each).removeprefix("refs/heads/") for each in paths_and_refs]


def caveats(reversal: Reversal, project: str) -> Iterator[Finding]:
    """What does not go back."""
    if left := _names((each for each in reversal.left_alone if each not in reversal.checked_out), project):
        text = counted(
            len(left),
            "1 file or branch is left alone, because someone else has changed it since.",
            "{count} files and branches are left alone, because someone else has changed them since.",
        )
        yield listing(text, Emphasis.WARNING, left)
    if branches := _names(reversal.checked_out, project):
        text = Text("A branch stays as it is while another working tree has it checked out.")
        yield listing(text, Emphasis.WARNING, branches)
    if moved := _names(reversal.moved, project):
        text = Text("What was moved stays in its new place, since it cannot go back to the old one.")
        yield listing(text, Emphasis.WARNING, moved)
    if missing := [name_in(project, each) for each in reversal.missing]:
        text = counted(
            len(missing),
            "1 file cannot come back: its content was not kept, or is damaged.",
            "{count} files cannot come back: their content was not kept, or is damaged.",
        )
        yield listing(text, Emphasis.DANGER, missing)
    if gone := [each.removeprefix("refs/heads/") for each in reversal.missing_in_git]:
        text = Text("These cannot come back: git no longer has all that they need, or their copy is damaged.")
        yield listing(text, Emphasis.DANGER, gone)


def _of_files(plan: Plan, name: Callable[[str], str]) -> Iterator[Finding]:
    if plan.changed_since:
        text = counted(
            len(plan.changed_since),
            "1 file has changed since. It is copied before it is replaced.",
            "{count} files have changed since. They are copied before they are replaced.",
        )
        yield listing(text, Emphasis.WARNING, sorted(map(name, plan.changed_since)))
    heads = {str(each.repository.git_dir / "HEAD") for each in plan.manifest.git} | {".git/HEAD"}
    files = sorted(node for node in plan.nodes if node.kind in (Kind.FILE, Kind.LINK))
    if switched := [node for node in files if heads & {node.path, name(node.path)}]:
        yield Finding(Text("The branch or commit from before is checked out again."), Emphasis.INFO)
        files = [node for node in files if node not in switched]
    folders = sorted(name(node.path) for node in plan.nodes if node.kind is Kind.FOLDER)
    if files:
        size = size_of(sum(node.size for node in files))
        text = counted(
            len(files), "1 file comes back ({size}).", "{count} files come back ({size}).", size=size
        )
        yield listing(text, Emphasis.INFO, [name(node.path) for node in files])
    elif folders:
        yield listing(
            counted(len(folders), "1 folder comes back.", "{count} folders come back."),
            Emphasis.INFO,
            folders,
        )
    if going := sorted(name(node.path) for node in plan.nodes if node.kind is Kind.ABSENT):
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
        if move.ref.startswith("refs/tags/"):
            name = name.removeprefix("refs/tags/")
            back = Text("The tag {name} comes back, at {commit}.", name=name, commit=then)
            yield Finding(
                back if then else Text("The tag {name} is deleted again.", name=name), Emphasis.INFO
            )
        elif not move.now:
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
    if dropped := [each.message for each in plan.dropped_stashes]:
        yield listing(
            counted(len(dropped), "1 stash is dropped again.", "{count} stashes are dropped again."),
            Emphasis.INFO,
            dropped,
        )
    if plan.index:
        yield listing(Text("Git's staging area goes back to how it was."), Emphasis.INFO, list(plan.index))
