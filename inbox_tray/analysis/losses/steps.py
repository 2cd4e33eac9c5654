"""Goes through a call's steps in order, gives each its loss, and gathers what is at stake."""

import os
import re
from dataclasses import replace
from pathlib import Path

from inbox_tray.analysis import shell
from inbox_tray.analysis.analyze import Analysis
from inbox_tray.analysis.losses import git_stakes, overwrites
from inbox_tray.analysis.losses.evidence import Evidence, worth_copying
from inbox_tray.analysis.losses.extent import measured, needs_copy
from inbox_tray.analysis.losses.file_history import FileChanges, FileHistory
from inbox_tray.analysis.losses.git_commands import forces_a_branch, git_loss, loss_by_moving_a_branch
from inbox_tray.analysis.losses.movements import Movements, unstashes
from inbox_tray.analysis.losses.only_copy import is_only_copy
from inbox_tray.call import Script
from inbox_tray.disk import CannotTell, Disk, Obstacle, OutOfTime, contents
from inbox_tray.disk.disk import is_local
from inbox_tray.disk.git_command import GitCommand, read_git
from inbox_tray.disk.removals import entries, hypothetical_paths, removal
from inbox_tray.disk.repository import repository_at
from inbox_tray.disk.stakes import Stake
from inbox_tray.effects import risky
from inbox_tray.loss import LOSING_EFFECTS, ONLY_COPY, Loss, LossKind, LossReason, worst
from inbox_tray.step import Operation, Step
from inbox_tray.support.disk_access import may_read
from inbox_tray.support.place import normalize
from inbox_tray.support.text import reveal

_MAY_GO_ON_AFTER_FAILING = re.compile(r"[;\n]|\|\|")
_RUNS_OUT_OF_ORDER = re.compile(r"\b(?:trap|for|foreach|while|until|function)\b|\(\) ?\{")
_MAKES_FOLDERS = frozenset({"mkdir", "git", "new-item", "md", "cp"})
_NO_ANSWER = (Obstacle.NO_GIT, Obstacle.GIT_FAILED)
_MOST_CHECKED = 200
_LARGEST_EXTRA = 1024 * 1024
_DELETES_IN_BULK = frozenset({"deletes-tree", "deletes-many"})
_MATCHES_DOT_FILES = re.compile(r"dotglob|GLOBIGNORE|(?i:glob_?dots)")
_CHANGES_A_REMOTE = frozenset({"force-pushes", "deletes-remote-ref"})


def with_losses(analysis: Analysis, disk: Disk, history: FileHistory) -> tuple[tuple[Step, ...], FileChanges]:
    steps, project = analysis.steps, analysis.intent.place.project
    if not any(map(_may_change_files, steps)):
        return steps, FileChanges(unstashes=any(map(unstashes, steps)))
    if not (may_read() and is_local(project) and Path(project).is_dir()):
        moves = (step for step in steps if step.moves)
        return tuple(_by_names(step, analysis) for step in steps), FileChanges(
            filled=tuple(step.writes[-1] for step in moves if step.writes)
        )
    return _Line(analysis, disk, history).assess()


def _by_names(step: Step, analysis: Analysis) -> Step:
    """With no disk to ask, a secrets file or a database is taken to be there, and to be the only copy."""
    removed = (each.path for each in step.targets if each.change is Operation.DELETE)
    named = (*removed, *overwrites.named_as_replaced(step, analysis))
    precious = tuple(reveal(path) for path in named if contents.is_precious(*path.split("/")[:-3:-1]))
    if not precious or step.remote:
        return step
    return replace(step, effects=step.effects | {ONLY_COPY}, loss=Loss(LossReason.NOT_KNOWN, precious))


def _may_change_files(step: Step) -> bool:
    return bool(
        step.targets
        or step.effects & (LOSING_EFFECTS | _CHANGES_A_REMOTE)
        or _may_move_a_branch(step)
        or overwrites.precious_outputs(step)
    )


def _may_move_a_branch(step: Step) -> bool:
    return step.argv[:1] == ("git",) and not {"-B", "-C", "-M", "-f", "--force"}.isdisjoint(step.argv[2:])


def _other_risks(step: Step) -> frozenset[str]:
    return step.effects & risky() - LOSING_EFFECTS - {"writes-outside"}


class _Line:
    def __init__(self, analysis: Analysis, disk: Disk, history: FileHistory) -> None:
        self._analysis, self._disk, self._place = analysis, disk, disk.place
        self._script = analysis.intent.script or Script("", "bash")
        self._steps = list(analysis.steps)
        self._evidence = Evidence(disk, analysis.call, history)
        self._movements = Movements(disk, self._evidence)
        self._stake = Stake()
        self._extras = Stake()
        """Git has these. They go into a copy that is made anyway, so that Undo takes back the whole call."""

    def assess(self) -> tuple[tuple[Step, ...], FileChanges]:
        if _RUNS_OUT_OF_ORDER.search(self._script.text):
            for step in self._steps:
                self._movements.note_moves(step)
        for index, step in enumerate(self._steps):
            stake = Stake(is_own_work=False)
            if loss := self._loss_of_commits(step, stake):
                effects = step.effects - {"local-git"} | {"discards-work"}
                self._steps[index] = replace(step, loss=loss, effects=effects)
            elif loss := self._loss(index, stake):
                effects = step.effects | {ONLY_COPY} if loss.precious else step.effects
                self._steps[index] = replace(step, loss=loss, effects=effects)
            self._stake.add(stake)
            self._movements.note_moves(step)
            self._movements.note_creations(step)
        if self._stake and not self._stake.is_own_work:
            self._stake.add(self._extras)
        self._stake.filled = self._filled()
        return tuple(self._steps), self._movements.changes(self._steps)._replace(stake=self._stake or None)

    def _filled(self) -> list[Path]:
        return [*self._evidence.filled, *map(Path, self._evidence.filled_earlier)]

    def _loss_of_commits(self, step: Step, stake: Stake) -> Loss | None:
        """For git commands that the catalogue does not take for a loss on this machine."""
        is_push = bool(step.effects & _CHANGES_A_REMOTE)
        if step.remote or step.effects & LOSING_EFFECTS or not (is_push or _may_move_a_branch(step)):
            return None
        if not (command := read_git(step, self._place)):
            return None
        try:
            if command.name == "push":
                git_stakes.note_push(stake, command, self._disk.git_for(command, self._script.text))
            loss = loss_by_moving_a_branch(command, self._script.text, self._disk, stake)
            return self._with_extent(step, loss, stake) if loss else None
        except OutOfTime:
            raise
        except (CannotTell, OSError) as error:
            has_no_git = not isinstance(error, CannotTell) or error.obstacle in _NO_ANSWER
            may_drop = has_no_git and forces_a_branch(command)
            return Loss(LossReason.NOT_KNOWN) if may_drop else None

    def _loss(self, index: int, stake: Stake) -> Loss | None:
        step = self._steps[index]
        if "wipes-disk" in step.effects:
            return Loss(LossReason.DEVICE)
        if step.remote or step.unparsed:
            return None
        try:
            replaced = overwrites.replaced_files(index, self._steps, self._analysis, self._disk)
            edited = overwrites.edited_files(step, self._disk)
            if replaced or edited or step.effects & LOSING_EFFECTS:
                return self._with_extent(step, self._weigh(index, replaced, edited, stake), stake)
            is_new = "writes-outside" in step.effects and overwrites.only_writes_files(step)
            return Loss(LossReason.NEW_FILES) if is_new and not _other_risks(step) else None
        except OutOfTime:
            raise
        except (CannotTell, OSError):
            return Loss(LossReason.NOT_KNOWN)

    def _with_extent(self, step: Step, loss: Loss, stake: Stake) -> Loss:
        if loss.reason is LossReason.LOCAL_CONTENT:
            stake.filled = self._filled()
            places = (*stake.paths, *(each.root for each in stake.repositories))
            loss = replace(
                measured(loss, stake, self._disk),
                is_outside=not all(map(self._evidence.is_inside, places)),
            )
        stake.is_own_work = loss.reason is LossReason.CREATED
        is_bulk = step.effects & _DELETES_IN_BULK or any(map(Path.is_dir, stake.paths[:_MOST_CHECKED]))
        git_has_it = loss.kind is LossKind.UNDOABLE and not needs_copy(loss) and not is_bulk
        if git_has_it or (loss.kind is LossKind.NONE and not stake.is_own_work):
            if not stake.paths or (loss.extent and loss.extent.size <= _LARGEST_EXTRA):
                self._extras.add(stake)
            stake.paths, stake.folders, stake.absent, stake.repositories = [], [], [], {}
        return loss

    def _weigh(self, index: int, replaced: list[Path], edited: list[Path], stake: Stake) -> Loss:
        step, evidence = self._steps[index], self._evidence
        removed, other = self._removed(index, stake) if step.effects & LOSING_EFFECTS else ([], None)
        reasons = [other.reason] if other else []
        whole = [evidence.real(path) for path in (*removed, *replaced)]
        weighed = evidence.reasons([*whole, *edited])
        lost = [path for path in dict.fromkeys(whole) if weighed[path] is LossReason.LOCAL_CONTENT]
        if "deletes-tree" in step.effects and len(lost) <= 3:  # as in `rm -rf node_modules package-lock.json`
            named = {evidence.real(Path(each.path)) for each in step.targets if each.known and not each.glob}
            for path in named.intersection(lost):
                if path.is_file() and self._is_first_change(index) and self._disk.is_committed(path):
                    weighed[path] = LossReason.IN_GIT
        stake.paths += worth_copying(weighed)
        for path in lost[:_MOST_CHECKED]:
            if (tree := repository_at(path)) and tree.git_dir != tree.common_dir:
                git_stakes.note_worktree(stake, path, self._disk)
        moved = self._movements.sources_of(stake.paths)
        # Undoing a move onto another file must bring back both.
        stake.paths += (*moved, *(self._movements.moved_by(step) if stake.paths and replaced else ()))
        does_more = edited and not (whole or overwrites.only_writes_files(step))
        if _other_risks(step) or does_more or (moved and self._movements.moves_unknown_files):
            reasons.append(LossReason.NOT_KNOWN)
        going = {Path(path) for each in self._steps for path in (*each.deletes, *each.writes)}
        precious = [
            reveal(normalize(str(path)))
            for path in lost[:_MOST_CHECKED]
            if is_only_copy(path, self._disk, {*going, *lost})
            and not overwrites.is_copied_first(path, self._steps[:index], self._steps[index:], self._place)
        ]
        return Loss(worst([*reasons, *weighed.values()]), tuple(precious), other.extent if other else None)

    def _removed(self, index: int, stake: Stake) -> tuple[list[Path], Loss | None]:
        """The paths that a step removes, and any loss that does not come from weighing those."""
        step, unknown = self._steps[index], Loss(LossReason.NOT_KNOWN)
        if command := read_git(step, self._place):
            if self._removes_own_worktree(index, command):
                return [], Loss(LossReason.CREATED)
            if step.dynamic or self._movements.moves_anywhere:
                return [], unknown
            if not Path(command.folder).is_dir():
                is_new = self._evidence.is_scratch(Path(command.folder)) and self._is_initialised(
                    index, command.folder
                )
                return [Path(command.folder)], None if is_new else unknown
            return [], git_loss(command, self._steps[:index], self._script.text, self._evidence, stake)
        if not self._analysis.intent.script and not step.via:
            return list(map(Path, step.deletes)), None
        found = removal(self._steps, index, self._script, self._disk)
        stake.folders += map(self._evidence.real, found.emptied)
        stake.paths += self._guessed(step)
        found.paths.extend(self._movements.packed_into(step))
        if _MATCHES_DOT_FILES.search(self._script.text):
            patterns = (each for each in step.targets if each.removes and each.known and each.glob)
            found.paths.extend(
                path for each in patterns for path in entries(each, step, self._disk, hidden=True)
            )
        is_sure = (
            found.complete
            and not self._movements.moves_anywhere
            and not any(map(self._movements.goes_through_new_link, step.targets))
        )
        if is_sure and self._has_its_folder(index):
            return [*found.paths, *hypothetical_paths(self._steps, index, found, self._disk)], None
        return found.paths, unknown

    def _guessed(self, step: Step) -> list[Path]:
        """As in `for f in *.md; do rm "$f"; done`. A guess proves nothing, and is still worth a copy."""
        guesses = (each.path for each in step.targets if each.removes and not each.known and "*" in each.path)
        inside = (each for each in guesses if is_local(each) and self._evidence.is_inside(Path(each)))
        paths = [self._evidence.real(path) for each in inside for path in self._disk.expand(each)]
        return worth_copying(self._evidence.reasons(paths))

    def _has_its_folder(self, index: int) -> bool:
        """If a `cd` fails and the line goes on, the step runs where the call began."""
        step = self._steps[index]
        if not step.cwd or Path(step.cwd).is_dir() or not step.span:
            return True
        made = (
            path
            for each in self._steps[:index]
            if each.argv[:1] and each.argv[0] in _MAKES_FOLDERS
            for path in each.writes
        )
        if any(self._place.contains(step.cwd, path) for path in made) or step.cwd.endswith(
            shell.TEMPORARY_NAME
        ):
            return True
        if not step.via and not _MAY_GO_ON_AFTER_FAILING.search(self._script.text, 0, step.span[0]):
            return True
        written = (word for word in step.argv[1:] if not word.startswith(("-", "/")))
        return not any(self._disk.expand(self._place.resolve(word), hidden=True) for word in written)

    def _is_initialised(self, index: int, folder: str) -> bool:
        """Whether the line makes a repository there, so that git will not find one further up."""
        commands = filter(None, (read_git(step, self._place) for step in self._steps[:index]))
        return any(
            folder in (each.folder, *(self._place.resolve(word, each.folder) for word in each.words))
            for each in commands
            if each.name in ("init", "clone")
        )

    def _removes_own_worktree(self, index: int, command: GitCommand) -> bool:
        """Whether the line adds it in a temp folder, at a path where nothing is yet."""
        if command.name != "worktree" or command.words[:1] != ["remove"] or self._evidence.filled:
            return False
        path = self._place.resolve(command.words[-1], command.folder)
        earlier = filter(None, (read_git(step, self._place) for step in self._steps[:index]))
        is_added = any(each.words[:1] == ["add"] and command.words[-1] in each.words for each in earlier)
        is_new = is_local(path) and "$" not in path and not os.path.lexists(path)
        return is_added and is_new and self._evidence.is_scratch(Path(path))

    def _is_first_change(self, index: int) -> bool:
        return all(not step.writes for step in self._steps[:index])
