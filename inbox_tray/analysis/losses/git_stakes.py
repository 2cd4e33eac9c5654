"""What to keep of a repository before a git command that throws work away."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from inbox_tray.disk import Disk
from inbox_tray.disk.discards import Discard
from inbox_tray.disk.git import Git
from inbox_tray.disk.git_command import GitCommand
from inbox_tray.disk.pushes import forced_push
from inbox_tray.disk.stakes import RemoteTip, Stake, Stash

_STASH_NUMBER = re.compile(r"(?:(?:refs/)?stash@\{)?([0-9]{1,9})\}?")
_MOST_STASHES = 100


def note_discard(stake: Stake, command: GitCommand, found: Discard, git: Git) -> None:
    """All but the files that it removes, which have to be weighed first."""
    own, root = stake.of(git.repository), git.repository.root
    stake.paths += (root / name for name in found.overwritten or ())
    own.indexed += found.overwritten or ()
    own.refs |= {ref: git.refs[ref] for ref in found.refs if ref in git.refs}
    own.staying += found.kept
    if found.left_behind is not None and command.words:
        target = git.known_commit(command.words[0])
        if target != git.known_commit("HEAD") or command.words[0] not in ("HEAD", "@"):
            note_head(stake, git)
            own.staying += [target] if found.left_behind.count else []


def note_missing_files(stake: Stake, command: GitCommand, git: Git) -> bool:
    """Those that it brings. True if that costs content, which is only staged or is in their way."""
    source = git.commit(command.words[0]) if command.words and command.name != "restore" else ""
    paths = [] if command.has("-b", "-B") else [*command.words[bool(source) :], *command.paths]
    root, folder = git.repository.root, Path(command.folder)
    deleted = [
        change
        for change in git.changes(folder, paths)
        if "D" in (change.staged, change.unstaged) and not os.path.lexists(root / change.path)
    ]
    names = [change.path for change in deleted]
    question = ("diff-index", "--cached", "--name-only", "--diff-filter=D", "--ignore-submodules=all", source)
    new = git.files(*question, folder=folder, paths=paths) if source else []
    folders = {root / each for name in (*names, *new) for each in Path(name).parents[:-1]}
    in_the_way = {each for each in folders if each.is_symlink() or each.is_file()}
    in_the_way = {each for each in in_the_way if in_the_way.isdisjoint(each.parents)}
    stake.paths += in_the_way
    stake.of(git.repository).indexed += names
    for path in (root / name for name in names):
        if in_the_way.isdisjoint(path.parents):
            stake.add_absent(path)
    if command.name == "reset" and any(change.staged in "AM" for change in deleted):
        return True
    return any(each.relative_to(root).as_posix() not in git.restorable() for each in in_the_way)


def note_head(stake: Stake, git: Git) -> None:
    """Commits that were on no branch come back on a new one."""
    head, branch = git.known_commit("HEAD"), git.branch()
    stake.of(git.repository).refs[f"refs/heads/{branch or f'recovered-{head[:8]}'}"] = head


def note_changes(stake: Stake, git: Git, earlier: Sequence[GitCommand] = ()) -> None:
    """For a command whose reach is not known: every uncommitted change, and where its branch may stand."""
    own = stake.of(git.repository)
    own.may_move_further = True
    switches = (each for each in earlier if each.name in ("checkout", "switch"))
    visited = (f"refs/heads/{name}" for each in switches for name in each.words[:1])
    own.refs |= {ref: git.refs[ref] for ref in visited if ref in git.refs}
    changed = [change.path for change in git.changes()]
    stake.paths += (git.repository.root / name for name in changed)
    own.indexed += changed
    if git.commit("HEAD"):
        note_head(stake, git)


def note_stashes(stake: Stake, command: GitCommand, git: Git, *, may_have_shifted: bool) -> bool:
    """False where there are too many to keep. After another stash command, a number may mean any."""
    messages = git.stashes()
    named = _STASH_NUMBER.fullmatch([*command.words[1:], "0"][0])
    is_one = command.words[:1] == ["drop"] and named and not may_have_shifted
    numbers = [int(named[1])] if is_one and named else range(len(messages))
    stake.of(git.repository).stashes += [
        Stash(git.known_commit(f"refs/stash@{{{number}}}"), messages[number])
        for number in numbers[:_MOST_STASHES]
        if number < len(messages)
    ]
    return len(numbers) <= _MOST_STASHES


def note_worktree(stake: Stake, folder: Path, disk: Disk) -> None:
    """Its record in the main repository goes too, with its index."""
    stake.paths.append(folder)
    if tree := disk.git_at(folder):
        stake.paths.append(tree.repository.git_dir.resolve())
        stake.of(tree.repository).indexed += (change.path for change in tree.changes())
        if not tree.branch():
            note_head(stake, tree)


def note_empty_folders(stake: Stake, command: GitCommand, git: Git) -> None:
    """`git clean -d` takes those too, and git lists no folder among files."""
    paths: Sequence[str] = [*command.words, *command.paths]
    question = ("ls-files", "--others", "--full-name", "--directory", "--exclude-standard")
    names = git.files(*question, folder=Path(command.folder), paths=paths)
    waiting = [git.repository.root / name for name in names if name.endswith("/")]
    while waiting:
        stake.folders.append(folder := waiting.pop())
        waiting += (
            each
            for each in folder.iterdir()
            if each.is_dir() and not each.is_symlink() and each.name != ".git"
        )


def note_push(stake: Stake, command: GitCommand, git: Git) -> None:
    if push := forced_push(command, git):
        stake.of(git.repository).remote_tips += [
            RemoteTip(push.remote, update.branch, push.fetched[update.branch])
            for update in push.updates
            if update.branch in push.fetched
        ]
