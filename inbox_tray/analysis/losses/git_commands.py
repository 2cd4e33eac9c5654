"""The loss of a git command that can throw work away."""

from collections.abc import Sequence
from pathlib import Path

from inbox_tray.analysis.losses import git_stakes
from inbox_tray.analysis.losses.evidence import Evidence, worth_copying
from inbox_tray.disk import Disk
from inbox_tray.disk.discards import BY_COMMAND, Discard, orphaned
from inbox_tray.disk.git import Git
from inbox_tray.disk.git_command import GitCommand, read_git
from inbox_tray.disk.stakes import Stake
from inbox_tray.loss import Extent, Loss, LossKind, LossReason, worst
from inbox_tray.step import Step

_FETCHES = frozenset({"fetch", "pull", "push", "remote"})
# After these, a branch has the commits that it had.
_KEEP_BRANCHES = _FETCHES | {"checkout", "switch", "merge", "worktree", "stash"}


def git_loss(
    command: GitCommand, earlier: Sequence[Step], line: str, evidence: Evidence, stake: Stake
) -> Loss:
    """What would have to be copied is added to `stake`, as far as it is known."""
    disk = evidence.disk
    git = disk.git_for(command, line)
    root = git.repository.root
    is_in_temp = evidence.is_scratch(root) and evidence.is_scratch(git.repository.common_dir.resolve())
    if is_in_temp and evidence.reasons([root])[root] is LossReason.SCRATCH:
        return Loss(LossReason.SCRATCH)
    before = [(step, read_git(step, disk.place)) for step in earlier if not _changes_nothing(step)]
    earlier_git = [each for _, each in before if each]
    if command.name == "stash":
        return _of_stashes(command, bool(before), earlier_git, git, stake)
    if (
        command.name not in BY_COMMAND
        or command.has("--recurse-submodules")
        or git.is_on("submodule.recurse")
    ):
        git_stakes.note_changes(stake, git)
        return Loss(LossReason.NOT_KNOWN)
    found = BY_COMMAND[command.name](command, git, disk)
    git_stakes.note_discard(stake, command, found, git)
    if command.name == "branch" and found.refs:
        return _of_branches(found, [each for _, each in before], git)
    of_removed = _of_removed(command, found.removed, git, evidence, stake) if found.removed else None
    commits = (found.left_behind or orphaned(found, git)).count
    costs_content = found.overwritten is not None and git_stakes.note_missing_files(stake, command, git)
    drops_work = bool(found.overwritten or commits or costs_content) or of_removed is LossReason.LOCAL_CONTENT
    is_settled = all(_leaves_files_clean(*each, command) for each in before)
    if drops_work and (is_settled or _is_foreseeable(command, earlier_git, git)):
        return Loss(LossReason.LOCAL_CONTENT, extent=Extent(commits=commits))
    if found == Discard() or found.refs or not is_settled:
        git_stakes.note_changes(stake, git, earlier_git)
        return Loss(LossReason.NOT_KNOWN)
    return Loss(of_removed or LossReason.NOTHING_DROPPED)


def forces_a_branch(command: GitCommand) -> bool:
    if command.name == "branch":
        return command.has("-f", "--force", "-M", "-C")
    return command.name in ("checkout", "switch") and command.has("-B", "-C")


def loss_by_moving_a_branch(command: GitCommand, line: str, disk: Disk, stake: Stake) -> Loss | None:
    """`checkout -B` and `branch -f` are routine, so they count only where the disk shows a loss."""
    if not forces_a_branch(command):
        return None
    git = disk.git_for(command, line)
    found = BY_COMMAND[command.name](command, git, disk)
    if command.name == "branch" and command.words and command.has("-M", "-C", "-m", "-c", "--move", "--copy"):
        old, new = [git.branch(), *command.words][-2:]
        found = Discard(refs=(f"refs/heads/{old}", f"refs/heads/{new}"), kept=(git.known_commit(old),))
    if not (commits := orphaned(found, git).count):
        return None
    git_stakes.note_discard(stake, command, found, git)
    return Loss(LossReason.LOCAL_CONTENT, extent=Extent(commits=commits))


def _of_stashes(
    command: GitCommand, follows_changes: bool, earlier: Sequence[GitCommand], git: Git, stake: Stake
) -> Loss:
    if "refs/stash" not in git.refs and not follows_changes:
        return Loss(LossReason.NOTHING_DROPPED)
    acts = [(each.words or ["push"])[0] for each in earlier if each.name == "stash"]
    is_whole = git_stakes.note_stashes(stake, command, git, may_have_shifted=bool(acts))
    stashes = stake.of(git.repository).stashes
    if not (is_whole and stashes and set(acts) <= {"drop", "apply", "pop"}):  # it may drop a new one
        git_stakes.note_changes(stake, git)
        return Loss(LossReason.NOT_KNOWN)
    return Loss(LossReason.LOCAL_CONTENT, extent=Extent(stashes=len(stashes)))


def _is_foreseeable(command: GitCommand, earlier: Sequence[GitCommand], git: Git) -> bool:
    """Whether the git commands before it leave it nothing to take but what is at stake now."""
    for each in earlier:
        if each.name == "fetch":  # a commit that has yet to come may bring a file where an untracked one is
            if not _stays_at_head(command) and git.files(
                "ls-files", "--others", "--exclude-standard", "--directory"
            ):
                return False
        elif each.name in ("reset", "checkout", "restore") and _stays_at_head(each):
            unignores = any(change.path.endswith(".gitignore") for change in git.changes())
            if unignores or not (each.name != "reset" or each.has("--hard")):
                return False
        elif each.name not in ("clean", "remote", "push"):
            return False
    return True


def _stays_at_head(command: GitCommand) -> bool:
    return all(word in ("HEAD", ".") for word in command.words) or (
        command.name == "restore" and not command.has("-s", "--source", "-S", "--staged")
    )


def _changes_nothing(step: Step) -> bool:
    return "reads" in step.effects and not step.targets and not step.unparsed


def _leaves_files_clean(step: Step, earlier: GitCommand | None, command: GitCommand) -> bool:
    """Whether an earlier step of the line leaves the facts about the working files as they are."""
    if earlier is None:
        return bool(step.loss and step.loss.kind is LossKind.NONE and not step.writes)
    stays_at_head = not any(word not in ("HEAD", ".") for word in (*earlier.words, *command.words))
    if earlier.name == "fetch":
        return command.name != "reset" or stays_at_head
    return bool(step.loss and step.loss.kind is LossKind.NONE and (stays_at_head or earlier.name != "reset"))


def _of_branches(found: Discard, before: Sequence[GitCommand | None], git: Git) -> Loss:
    gone: set[str] = set()
    for command in before:
        if command and command.name == "branch" and command.has("-D", "-d", "--delete"):
            gone |= {f"refs/{kind}/{name}" for name in command.words for kind in ("heads", "remotes")}
        elif command is None or command.name not in _KEEP_BRANCHES or command.has("-B", "-C"):
            return Loss(LossReason.NOT_KNOWN)
        elif command.name in _FETCHES:  # it may prune or delete a remote's copy
            gone |= {
                ref
                for ref in git.refs
                if ref.startswith("refs/remotes/") and ref.split("/")[-1] not in ("main", "master")
            }
    commits = orphaned(found, git, gone).count
    return (
        Loss(LossReason.LOCAL_CONTENT, extent=Extent(commits=commits)) if commits else Loss(LossReason.IN_GIT)
    )


def _of_removed(
    command: GitCommand, removed: list[Path], git: Git, evidence: Evidence, stake: Stake
) -> LossReason:
    if command.name == "rm":
        root, changed = git.repository.root, git.changes()
        is_whole = {root / each.path for each in changed}.isdisjoint(removed) and not any(
            map(Path.is_dir, removed)
        )
        if any(map(Path.is_dir, removed)):  # a submodule, whose section goes too
            removed = [*removed, root / ".gitmodules"]
        stake.paths += removed
        stake.of(git.repository).indexed += (path.relative_to(root).as_posix() for path in removed)
        return LossReason.IN_GIT if is_whole else LossReason.LOCAL_CONTENT
    if command.name == "clean":
        weighed = evidence.reasons(removed)
        stake.paths += worth_copying(weighed)
        if stake.paths and command.has("-d"):
            git_stakes.note_empty_folders(stake, command, git)
        return worst(weighed.values())
    git_stakes.note_worktree(stake, evidence.real(removed[0]), evidence.disk)
    tree = evidence.disk.git_at(removed[0])
    if tree is None or not tree.branch() or tree.changes() or (removed[0] / ".gitmodules").exists():
        return LossReason.LOCAL_CONTENT
    others = [tree.repository.root / each for each in tree.files("ls-files", "--others", "--directory")]
    return worst([LossReason.IN_GIT, *evidence.reasons(others).values()])
