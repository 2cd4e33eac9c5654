"""The loss of a git command that can throw work away, and what to keep of its repository."""

import filecmp
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from inbox_tray.analysis.evidence import Evidence
from inbox_tray.analysis.impact import ChangeKind, GitParts, Impact, NamedCopy, RemoteTip
from inbox_tray.analysis.reach import Reach
from inbox_tray.disk.contents import is_only_copy
from inbox_tray.disk.discards import BY_COMMAND, Discard, Stash, orphaned
from inbox_tray.disk.disk import Disk
from inbox_tray.disk.files import CannotTell, Obstacle, is_folder, status_of
from inbox_tray.disk.git import Git, not_known
from inbox_tray.disk.merges import is_merged, only_deletes_merged
from inbox_tray.disk.remotes import forced_push
from inbox_tray.disk.walk import walk
from inbox_tray.loss import Extent, Loss, LossKind, LossReason, worst
from inbox_tray.step import GitCommand, Runs, Step

_FETCHES = frozenset({"fetch", "pull", "push", "remote"})
# After these, a branch has the commits that it had.
_KEEP_BRANCHES = _FETCHES | {"checkout", "switch", "merge", "worktree", "stash"}
_PLAIN_FETCH_OPTIONS = frozenset({"-q", "--quiet", "-v", "-p", "--prune", "-t", "--tags", "--no-tags"})
_STASH_NUMBER = re.compile(r"(?:(?:refs/)?stash@\{)?([0-9]{1,9})\}?")
_MOST_STASHES = 100


def forces_a_branch(command: GitCommand) -> bool:
    if command.name == "branch":
        return command.has("-f", "--force", "-M", "-C")
    return command.name in ("checkout", "switch") and command.has("-B", "-C")


def prunes(command: GitCommand) -> bool:
    return command.name == "prune" or (command.name == "gc" and command.has("--prune"))


def removes_a_worktree(command: GitCommand) -> bool:
    return command.name == "worktree" and command.words[:1] == ["remove"]


def parts_of_worktree(command: GitCommand, disk: Disk) -> list[Path]:
    """Even without `--force`, git removes the ignored files in it."""
    name = [*command.words, *command.paths][-1]
    folder = Path(disk.real(disk.place.resolve(name, command.folder)))
    trees = disk.git_for(command).repository.worktrees()
    # Git also takes the last parts of its path.
    named = (each for each in trees if each.root == folder or each.root.as_posix().endswith(f"/{name}"))
    return [
        path
        for each in named
        if each.git_dir != each.common_dir
        for path in (each.root, each.git_dir.resolve())
    ]


def keep_worktree(reach: Reach, folder: Path, disk: Disk) -> None:
    """Its record in the main repository goes too, with its index."""
    if tree := disk.git_at(folder):
        reach.take_as_is([tree.repository.git_dir.resolve()], None)
        reach.copy.of(tree.repository).indexed += (change.path for change in tree.changes())
        if not tree.branch():
            _keep_head(reach.copy, tree)


def only_copies_in_worktree(folder: Path, evidence: Evidence) -> list[Path]:
    """Its ignored secrets and databases, but for those that the main worktree has alike."""
    disk = evidence.disk
    if not (tree := disk.git_at(folder)):
        return []
    names = tree.files("ls-files", "--others", "--ignored", "--exclude-standard", "--directory")
    weighed = evidence.classify_paths([folder / name for name in names])
    main, found = tree.repository.common_dir.resolve().parent, []
    for top in (path for path, reason in weighed.items() if reason is LossReason.LOCAL_CONTENT):
        for path in (Path(each.path) for each in walk(top, disk.deadline) if not each.is_folder):
            twin = main / path.relative_to(folder)
            if is_only_copy(path, disk, {folder, *weighed}) and not (
                path.is_symlink() or (twin.is_file() and filecmp.cmp(path, twin, shallow=False))
            ):
                found.append(path)
    return found


class GitLosses:
    def __init__(
        self, command: GitCommand, earlier: Sequence[Step], evidence: Evidence, reach: Reach, impact: Impact
    ) -> None:
        self._command, self._evidence, self._reach, self._impact = command, evidence, reach, impact
        self._is_second = len(earlier) == 1
        self._before = [step for step in earlier if not _changes_nothing(step)]
        self._earlier = [step.git for step in self._before if step.git]

    @cached_property
    def _git(self) -> Git:
        return self._evidence.disk.git_for(self._command)

    @property
    def _kept(self) -> GitParts:
        return self._reach.copy.of(self._git.repository)

    def of_push(self) -> Loss | None:
        """Nothing is lost on this machine. What was last fetched is kept, so that it can be pushed back."""
        if self._command.name != "push" or not (push := forced_push(self._command, self._git)):
            return None
        self._impact.pushes.append((self._command, push))
        self._kept.remote_tips += [
            RemoteTip(push.remote, update.branch, push.fetched[update.branch])
            for update in push.updates
            if update.branch in push.fetched
        ]
        if all(map(_only_tidies, self._before)) and only_deletes_merged(push, self._git):
            return Loss(LossReason.MERGED)
        if any(each.name not in ("push", "clean", "add") for each in self._earlier):
            self._reach.gap(Obstacle.EARLIER_STEPS)
        return None

    def note_pruning(self) -> None:
        """What an earlier step unstages or drops is gone before a checkpoint can pack it."""
        if self._earlier:
            git, kept = self._git, self._kept
            kept.may_move_further = True
            kept.indexed += (change.path for change in git.changes() if change.staged != " ")
            if git.commit("HEAD"):
                _keep_head(self._reach.copy, git)

    def of_moving_a_branch(self) -> Loss | None:
        """`checkout -B` and `branch -f` are routine, so they count only where the disk shows a loss."""
        if not forces_a_branch(command := self._command):
            return None
        git = self._git
        found = BY_COMMAND[command.name](command, git, self._evidence.disk)
        if (
            command.name == "branch"
            and command.words
            and command.has("-M", "-C", "-m", "-c", "--move", "--copy")
        ):
            old, new = [git.branch(), *command.words][-2:]
            found = Discard(refs=(f"refs/heads/{old}", f"refs/heads/{new}"), kept=(git.known_commit(old),))
        if not (commits := orphaned(found, git)).count:
            return None
        self._note(replace(found, orphaned=commits))
        return Loss(LossReason.LOCAL_CONTENT, extent=Extent(commits=commits.count))

    def of_discard(self) -> Loss:
        git, evidence = self._git, self._evidence
        root = git.repository.root
        is_in_temp = evidence.is_scratch(root) and evidence.is_scratch(git.repository.common_dir.resolve())
        if is_in_temp and evidence.classify_paths([root])[root] is LossReason.SCRATCH:
            with suppress(CannotTell, OSError):  # the call passes either way, and this finds what to copy
                self._of_discard()
            return Loss(LossReason.SCRATCH)
        return self._of_discard()

    def _of_discard(self) -> Loss:
        self._command = self._with_fetch_head_named()
        command, git, evidence = self._command, self._git, self._evidence
        if command.name == "stash":
            return self._of_stashes()
        if command.name not in BY_COMMAND:
            return self._unknown(Obstacle.UNCLEAR_TARGETS)
        found = BY_COMMAND[command.name](command, git, evidence.disk)
        if command.name == "branch" and found.refs:
            return self._of_branches(found)
        self._note(found := replace(found, orphaned=orphaned(found, git)) if found.refs else found)
        if command.has("--recurse-submodules") or git.is_on("submodule.recurse"):
            return self._unknown(Obstacle.SUBMODULES)
        of_removed = self._of_removed(found.removed) if found.removed else None
        commits = lost.count if (lost := found.left_behind or found.orphaned) else 0
        costs_content = found.overwritten is not None and self._keep_missing_files()
        drops_work = (
            bool(found.overwritten or commits or costs_content) or of_removed is LossReason.LOCAL_CONTENT
        )
        is_settled = all(_leaves_files_clean(step, command) for step in self._before)
        if drops_work and (is_settled or _is_foreseeable(command, self._earlier, git)):
            return Loss(LossReason.LOCAL_CONTENT, extent=Extent(commits=commits))
        if not (drops_work or is_settled) and self._follows_a_fetch():
            others = git.files("ls-files", "--others", "--exclude-standard", "--directory")
            self._reach.precautions.add([git.repository.root / name for name in others])
            return Loss(LossReason.AS_FETCHED)
        if found == Discard() or found.refs or not is_settled:
            return self._unknown(Obstacle.UNCLEAR_TARGETS if is_settled else Obstacle.EARLIER_STEPS)
        return Loss(of_removed or LossReason.NOTHING_DROPPED)

    def _with_fetch_head_named(self) -> GitCommand:
        """Right after a fetch of one branch, `FETCH_HEAD` is that branch, whatever the file says now."""
        command, git = self._command, self._git
        if command.name != "reset" or command.words != ["FETCH_HEAD"] or not self._before:
            return command
        step = self._before[-1]
        if not (fetch := step.git) or fetch.name != "fetch" or fetch.folder != command.folder:
            return command
        is_plain = not fetch.redirected and all(name in _PLAIN_FETCH_OPTIONS for name, _ in fetch.options)
        remote, merged = (git.settings.get(f"branch.{git.branch()}.{key}", "") for key in ("remote", "merge"))
        words = [remote, merged.removeprefix("refs/heads/")] if fetch.words in ([], [remote]) else fetch.words
        ref = f"refs/remotes/{'/'.join(words)}"
        has_run = step.runs is Runs.ALWAYS and (self._reach.step.chained or self._is_second)
        is_known = is_plain and has_run and len(words) == 2 and ref in git.refs
        return replace(command, words=[ref]) if is_known else command

    def _follows_a_fetch(self) -> bool:
        """Whether it resets to a remote's branch, and the line has only fetched so far."""
        command, git = self._command, self._git
        if command.name != "reset" or not command.has("--hard") or len(command.words) != 1:
            return False
        target = command.words[0]
        remote = target.removeprefix("refs/remotes/").partition("/")[0]
        return (target in ("@{u}", "@{upstream}") or f"remote.{remote}.url" in git.settings) and all(
            (each := step.git)
            and not (step.dynamic or step.writes)
            and (
                (each.name == "fetch" and not any(":" in word for word in each.words))
                or (each.name == "remote" and each.words[:1] == ["update"])
                or (each.name in ("checkout", "switch") and each.words == [git.branch()] and not each.options)
            )
            for step in self._before
        )

    def _note(self, found: Discard) -> None:
        """All but the files that it removes, which have to be classified first."""
        command, git, kept = self._command, self._git, self._kept
        self._impact.discards.append((self._reach.step.git or command, found))  # as it was written
        self._reach.take_as_is(
            (git.repository.root / name for name in found.overwritten or ()), ChangeKind.DISCARD
        )
        kept.indexed += found.overwritten or ()
        kept.refs |= {ref: git.refs[ref] for ref in found.refs if ref in git.refs}
        kept.staying += found.kept
        if found.left_behind is not None and command.words:
            target = git.known_commit(command.words[0])
            if target != git.known_commit("HEAD") or command.words[0] not in ("HEAD", "@"):
                _keep_head(self._reach.copy, git)
                kept.staying += [target] if found.left_behind.count else []

    def _unknown(self, obstacle: Obstacle) -> Loss:
        """Keeps every uncommitted change, and each branch that the command may find checked out."""
        git, kept = self._git, self._kept
        kept.may_move_further = True
        switches = (each for each in self._earlier if each.name in ("checkout", "switch"))
        visited = (f"refs/heads/{name}" for each in switches for name in each.words[:1])
        kept.refs |= {ref: git.refs[ref] for ref in visited if ref in git.refs}
        changed = [change.path for change in git.changes()]
        self._reach.take_as_is((git.repository.root / name for name in changed), None)
        kept.indexed += changed
        if git.commit("HEAD"):
            _keep_head(self._reach.copy, git)
        return Loss(self._reach.gap(obstacle))

    def _keep_missing_files(self) -> bool:
        """Those that it brings. True if that costs content, which is only staged or is in their way."""
        command, git, disk = self._command, self._git, self._evidence.disk
        source = git.commit(command.words[0]) if command.words and command.name != "restore" else ""
        paths = [] if command.has("-b", "-B") else [*command.words[bool(source) :], *command.paths]
        root, folder = git.repository.root, Path(command.folder)
        deleted = [
            change
            for change in git.changes(folder, paths)
            if "D" in (change.staged, change.unstaged) and not disk.exists(root / change.path)
        ]
        names = [change.path for change in deleted]
        new = git.lacking(source, folder, paths) if source else []
        folders = {root / each for name in (*names, *new) for each in Path(name).parents[:-1]}
        in_the_way = {each for each in folders if (status := status_of(each)) and not is_folder(status)}
        in_the_way = {each for each in in_the_way if in_the_way.isdisjoint(each.parents)}
        self._reach.take_as_is(in_the_way, ChangeKind.DISCARD)
        self._kept.indexed += names
        for path in (root / name for name in names):
            if in_the_way.isdisjoint(path.parents):
                self._reach.copy.add_absent(path)
        if command.name == "reset" and any(change.staged in "AM" for change in deleted):
            return True
        return len(git.committed_among(list(map(str, in_the_way)))) < len(in_the_way)

    def _of_stashes(self) -> Loss:
        command, git = self._command, self._git
        messages, acts = (
            git.stashes(),
            [(each.words or ["push"])[0] for each in self._earlier if each.name == "stash"],
        )
        named = _STASH_NUMBER.fullmatch([*command.words[1:], "0"][0])
        # After another stash command, a number may mean any of them.
        numbers = (
            [int(named[1])] if command.words[:1] == ["drop"] and named and not acts else range(len(messages))
        )
        stashes = {
            number: Stash(git.known_commit(f"refs/stash@{{{number}}}"), messages[number])
            for number in numbers[:_MOST_STASHES]
            if number < len(messages)
        }
        if messages and not stashes:
            raise not_known([*command.words[1:], "0"][0])
        self._impact.discards.append((command, Discard(stashes=stashes)))
        self._kept.stashes += stashes.values()
        if not messages and not self._before:
            return Loss(LossReason.NOTHING_DROPPED)
        if len(numbers) > _MOST_STASHES or not stashes or not set(acts) <= {"drop", "apply", "pop"}:
            return self._unknown(Obstacle.EARLIER_STEPS)  # it may drop a new one
        return Loss(LossReason.LOCAL_CONTENT, extent=Extent(stashes=len(stashes)))

    def _of_branches(self, found: Discard) -> Loss:
        git, gone, is_settled = self._git, set[str](), True
        for command in (step.git for step in self._before):
            if command and command.name == "branch" and command.has("-D", "-d", "--delete"):
                gone |= {f"refs/{kind}/{name}" for name in command.words for kind in ("heads", "remotes")}
            elif command is None or command.name not in _KEEP_BRANCHES or command.has("-B", "-C"):
                is_settled = False
            elif command.name in _FETCHES:  # it may prune or delete a remote's copy
                remote = (ref for ref in git.refs if ref.startswith("refs/remotes/"))
                gone |= {ref for ref in remote if ref.split("/")[-1] not in ("main", "master")}
        commits = orphaned(found, git, gone)
        self._note(replace(found, orphaned=commits))
        if not is_settled:
            return Loss(self._reach.gap(Obstacle.EARLIER_STEPS))
        staying = git.refs.keys() - gone - set(found.refs)
        if (
            commits.count
            and not found.kept
            and all(is_merged(git.refs[ref], git, staying) for ref in found.refs)
        ):
            return Loss(LossReason.MERGED)
        return (
            Loss(LossReason.LOCAL_CONTENT, extent=Extent(commits=commits.count))
            if commits.count
            else Loss(LossReason.IN_GIT)
        )

    def _of_removed(self, removed: list[Path]) -> LossReason:
        command, git, reach, disk = self._command, self._git, self._reach, self._evidence.disk
        root = git.repository.root
        if command.name == "clean":
            reach.at_most = command.has("-i", "--interactive")
            weighed = reach.take(removed, ChangeKind.DELETE)
            if reach.tops and command.has("-d"):
                self._keep_empty_folders()
            return worst(weighed.values())
        reach.take_as_is(map(disk.entry_at, removed), ChangeKind.DELETE)
        if command.name == "rm":
            sections = [root / ".gitmodules"] * any(map(disk.is_folder, removed))  # a submodule's goes too
            reach.take_as_is(sections, None)
            self._kept.indexed += (path.relative_to(root).as_posix() for path in (*removed, *sections))
            unlike_git = (*(each.path for each in git.changes()), *git.under_a_filter)
            is_whole = not sections and {root / name for name in unlike_git}.isdisjoint(removed)
            return LossReason.IN_GIT if is_whole else LossReason.LOCAL_CONTENT
        keep_worktree(reach, removed[0], disk)
        tree = disk.git_at(removed[0])
        if tree is None or not tree.branch() or tree.changes() or disk.exists(removed[0] / ".gitmodules"):
            return LossReason.LOCAL_CONTENT
        if tree.under_a_filter:
            return LossReason.LOCAL_CONTENT
        others = [tree.repository.root / each for each in tree.files("ls-files", "--others", "--directory")]
        return worst([LossReason.IN_GIT, *self._evidence.classify_paths(others).values()])

    def _keep_empty_folders(self) -> None:
        """`git clean -d` takes those too, and git lists no folder among files."""
        command, git = self._command, self._git
        question = ("ls-files", "--others", "--full-name", "--directory", "--exclude-standard")
        for name in git.files(*question, folder=Path(command.folder), paths=[*command.words, *command.paths]):
            for entry in walk(git.repository.root / name, self._evidence.disk.deadline):
                entry.skip = entry.name == ".git"
                self._reach.copy.paths += [entry.path] * (entry.is_folder and not entry.skip)


def _keep_head(copy: NamedCopy, git: Git) -> None:
    """Commits that were on no branch come back on a new one."""
    head, branch = git.known_commit("HEAD"), git.branch()
    copy.of(git.repository).refs[f"refs/heads/{branch or f'recovered-{head[:8]}'}"] = head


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


def _only_tidies(step: Step) -> bool:
    """It adds nothing to a remote's branch, and points no remote elsewhere."""
    if (command := step.git) is None or step.dynamic:
        return False
    if command.name == "push":
        return command.has("-d", "--delete")
    return command.name in _KEEP_BRANCHES - {"remote"} | {"branch"}


def _changes_nothing(step: Step) -> bool:
    only_carries = step.followed and not (step.argv or step.effects)
    return ("reads" in step.effects or only_carries) and not step.targets and not step.unparsed


def _leaves_files_clean(step: Step, command: GitCommand) -> bool:
    """Whether an earlier step of the line leaves the facts about the working files as they are."""
    if (earlier := step.git) is None:
        return bool(step.loss and step.loss.kind is LossKind.NONE and not step.writes)
    stays_at_head = not any(word not in ("HEAD", ".") for word in (*earlier.words, *command.words))
    if earlier.name == "fetch":
        return command.name != "reset" or stays_at_head
    return bool(step.loss and step.loss.kind is LossKind.NONE and (stays_at_head or earlier.name != "reset"))
