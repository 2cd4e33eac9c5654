"""Goes through a call's steps in order, and works out its impact and each step's loss."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from inbox_tray.analysis import overwrites
from inbox_tray.analysis.evidence import Evidence
from inbox_tray.analysis.file_history import FileHistory
from inbox_tray.analysis.git_losses import (
    GitLosses,
    forces_a_branch,
    keep_worktree,
    only_copies_in_worktree,
    parts_of_worktree,
    prunes,
    removes_a_worktree,
)
from inbox_tray.analysis.impact import (
    OWN_WORK_SHARE,
    PRECAUTIONS_SHARE,
    ChangeKind,
    FileMoves,
    Gap,
    Impact,
    NamedCopy,
    extent_of,
)
from inbox_tray.analysis.movements import Movements, unstashes
from inbox_tray.analysis.precautions import LARGEST_WHOLE
from inbox_tray.analysis.reach import Reach
from inbox_tray.analysis.shell.build_step import may_write_unknown_files
from inbox_tray.analysis.shell.model import TEMPORARY_NAME
from inbox_tray.call import Call, Intent
from inbox_tray.disk.contents import is_only_copy, is_precious
from inbox_tray.disk.disk import Disk
from inbox_tray.disk.files import CannotTell, Obstacle, is_local
from inbox_tray.disk.removals import hypothetical_paths, removal
from inbox_tray.disk.repository import repository_at
from inbox_tray.loss import (
    CHANGES_A_REMOTE,
    DELETING_EFFECTS,
    LOSING_EFFECTS,
    ONLY_COPY,
    Extent,
    Loss,
    LossKind,
    LossReason,
    NoCopy,
    Precaution,
    worst,
)
from inbox_tray.step import GitCommand, Operation, Runs, Step
from inbox_tray.support.place import normalize
from inbox_tray.support.text import reveal

_MAKES_FOLDERS = frozenset({"mkdir", "git", "new-item", "md", "cp"})
_MOST_CHECKED = 200
_LARGEST_EXTRA = 1024 * 1024
_DELETES_IN_BULK = frozenset({"deletes-tree", "deletes-many"})
_EXPLAIN_A_LOSS = LOSING_EFFECTS | CHANGES_A_REMOTE | {"writes-inside", "writes-outside"}
_COPIED_ALL_THE_SAME = (LossReason.CREATED, LossReason.SCRATCH, LossReason.MERGED, LossReason.AS_FETCHED)
_NO_ANSWER = (Obstacle.NO_GIT, Obstacle.GIT_FAILED)


def find_impact(
    call: Call, intent: Intent, steps: Sequence[Step], disk: Disk, history: FileHistory
) -> tuple[list[Step], Impact]:
    """With each step's loss filled in."""
    if not any(_may_lose(step) or _reinstalls(step) for step in steps):
        found, impact = list(steps), Impact(moves=FileMoves(unstashes=any(map(unstashes, steps))))
    elif disk.is_folder(intent.place.project):
        analyzer = LossAnalyzer(intent, steps, Evidence(disk, call, history))
        found, impact = analyzer.steps, analyzer.run()
    else:
        found = [_by_names(step, intent) for step in steps]
        destinations = tuple(step.writes[-1] for step in steps if step.moves and step.writes)
        gaps = [
            Gap(step, CannotTell(Obstacle.NOT_HERE, intent.place.cwd))
            for step in steps
            if _may_lose(step) and not step.remote
        ]
        impact = Impact(gaps=gaps[:1], moves=FileMoves(move_destinations=destinations))
    for index, step in enumerate(found):
        if step.unparsed:
            impact.gaps.append(Gap(step, CannotTell(Obstacle.UNREAD)))
        elif step.remote and step.effects & (LOSING_EFFECTS | CHANGES_A_REMOTE):
            impact.gaps.append(Gap(step, CannotTell(Obstacle.OTHER_MACHINE)))
        elif (
            step.writes_unknown
            or (step.argv and may_write_unknown_files(step))
            or not (step.argv or step.effects or step.followed)
        ):
            found[index] = replace(step, writes_unknown=True)
            impact.gaps.append(Gap(step, CannotTell(Obstacle.UNKNOWN_WRITER)))
    return found, impact


def _may_lose(step: Step) -> bool:
    return bool(
        step.targets
        or step.effects & (LOSING_EFFECTS | CHANGES_A_REMOTE)
        or (step.git and (forces_a_branch(step.git) or removes_a_worktree(step.git) or prunes(step.git)))
        or overwrites.precious_outputs(step)
    )


def _reinstalls(step: Step) -> bool:
    """It removes `node_modules` first, without naming it."""
    return step.argv[:2] in (("npm", "ci"), ("npm", "clean-install"))


def _by_names(step: Step, intent: Intent) -> Step:
    """With no disk to ask, a secrets file or a database is taken to be there, and to be the only copy."""
    removed = [each for each in step.targets if each.change is Operation.DELETE]
    named = (
        *(each.path for each in (*removed, *overwrites.replaced_targets(step, intent))),
        *overwrites.precious_outputs(step),
    )
    precious = tuple(reveal(path) for path in named if is_precious(*path.split("/")[:-3:-1]))
    if not precious or step.remote:
        return step
    return replace(step, effects=step.effects | {ONLY_COPY}, loss=Loss(LossReason.NOT_KNOWN, precious))


class LossAnalyzer:
    def __init__(self, intent: Intent, steps: Sequence[Step], evidence: Evidence) -> None:
        self._intent, self._evidence, self._disk, self._place = intent, evidence, evidence.disk, intent.place
        self.steps = list(steps)
        self._movements = Movements(evidence)
        self._impact = Impact()
        self._extras = NamedCopy()
        """Git has these. They go into a copy that is made anyway, so that Undo takes back the whole call."""
        self._counted: set[tuple[str, bool]] = set()
        self._removal = cache(lambda index: removal(self.steps, index, self._disk))

    def run(self) -> Impact:
        self._ask_git_at_once()
        if any(step.runs is Runs.ANY_TIME for step in self.steps):
            for step in self.steps:
                self._movements.note_moves(step)
        for index, step in enumerate(self.steps):
            if (_may_lose(step) or _reinstalls(step)) and not (step.remote or step.unparsed):
                self._analyze(index, Reach(step, self._evidence, self._impact))
            elif "wipes-disk" in step.effects:
                self.steps[index] = replace(step, loss=Loss(LossReason.DEVICE))
            self._movements.note_moves(step)
            self._movements.note_creations(step)
        if self._impact.copy and not self._impact.copy.is_own_work:
            self._impact.copy.add(self._extras)
        self._impact.moves = self._movements.summary(self.steps)
        return self._impact

    def _ask_git_at_once(self) -> None:
        paths: list[Path] = []
        removing = [
            at
            for at, step in enumerate(self.steps)
            if step.effects & DELETING_EFFECTS and step.argv and not step.git
        ]
        for index in removing if removing[1:] else ():
            with suppress(CannotTell, OSError):
                found = self._removal(index)
                paths += (*found.paths, *hypothetical_paths(self.steps, index, found, self._disk))
        self._evidence.ask_git_at_once(map(self._disk.entry_at, paths))

    def _analyze(self, index: int, reach: Reach) -> None:
        step = reach.step
        try:
            loss = self._loss(index, reach)
        except (CannotTell, OSError) as error:
            loss = Loss(reach.gap(error))
        except RecursionError:
            loss = Loss(reach.gap(Obstacle.NESTED_TOO_DEEPLY))
        effects = step.effects
        if loss and step.git and not effects & _EXPLAIN_A_LOSS:
            effects = effects - {"local-git"} | {"discards-work"}  # it is routine unless it drops commits
        if loss:
            loss = self._measured(loss, reach)
            effects |= {ONLY_COPY} if loss.precious else set()
        loss = self._with_precautions(loss, reach)
        self._impact.copy.add(reach.copy)
        writes_unknown = not reach.at_most and overwrites.may_write_more(step, self._disk)
        self.steps[index] = replace(step, loss=loss, effects=effects, writes_unknown=writes_unknown)

    def _with_precautions(self, loss: Loss | None, reach: Reach) -> Loss | None:
        with suppress(CannotTell, OSError):
            for path in overwrites.written_in_place(reach.step, self._disk):
                if reach.precautions.is_beyond_checkpoints(path):
                    reach.take_disposable([path])
                    reach.precautions.add_if_small([path] * ("writes-outside" in reach.step.effects))
            if _reinstalls(reach.step):
                reach.take_disposable(
                    [self._disk.entry_at(self._disk.local(reach.step.cwd) / "node_modules")]
                )
            if (command := reach.step.git) and removes_a_worktree(command) and not reach.copy:
                reach.precautions.add(parts_of_worktree(command, self._disk), keeps_all=True)
        paths, size, precaution = reach.precautions.choose()
        self._impact.copy.precautions += paths
        self._impact.copy.size_of_precautions += size
        if loss and reach.copy.is_own_work and (loss.extent or any(reach.copy.repositories.values())):
            is_large = loss.extent and loss.extent.size > LARGEST_WHOLE
            precaution = Precaution.PARTIAL if is_large or reach.no_copy else precaution or Precaution.WHOLE
        return replace(loss, precaution=precaution) if loss and loss.reason is not LossReason.IN_GIT else loss

    def _loss(self, index: int, reach: Reach) -> Loss | None:
        step = reach.step
        if "wipes-disk" in step.effects:
            return Loss(LossReason.DEVICE)
        if step.git and not step.effects & LOSING_EFFECTS and (loss := self._of_refs(index, step.git, reach)):
            return loss
        replaced = overwrites.replaced_files(index, self.steps, self._intent, self._disk)
        edited = overwrites.edited_files(step, self._disk)
        if replaced or edited or step.effects & LOSING_EFFECTS:
            return self._classify(index, replaced, edited, reach)
        is_new = "writes-outside" in step.effects and overwrites.only_writes_files(step, self._disk)
        return Loss(LossReason.NEW_FILES) if is_new and not step.effects_elsewhere else None

    def _of_refs(self, index: int, command: GitCommand, reach: Reach) -> Loss | None:
        """For git commands that the catalogue does not take for a loss on this machine."""
        losses = GitLosses(command, self.steps[:index], self._evidence, reach, self._impact)
        try:
            if reach.step.dynamic and reach.step.effects & CHANGES_A_REMOTE:
                raise CannotTell(Obstacle.KNOWN_LATER)
            if reach.step.effects & CHANGES_A_REMOTE and (loss := losses.of_push()):
                return loss
            if prunes(command):
                losses.note_pruning()
            if removes_a_worktree(command) and not reach.step.dynamic:
                return self._of_worktree(index, command, reach)
            return losses.of_moving_a_branch()
        except (CannotTell, OSError) as error:
            reason, has_no_git = (
                reach.gap(error),
                not isinstance(error, CannotTell) or error.obstacle in _NO_ANSWER,
            )
            return Loss(reason) if has_no_git and forces_a_branch(command) else None

    def _of_worktree(self, index: int, command: GitCommand, reach: Reach) -> Loss | None:
        """Without `--force` it is routine, unless the only copy of an ignored file goes with it."""
        for folder in parts_of_worktree(command, self._disk)[:1]:
            if precious := tuple(
                reveal(normalize(str(path)))
                for path in only_copies_in_worktree(folder, self._evidence)
                if not overwrites.is_copied_first(path, self.steps[:index], self.steps[index:], self._disk)
            ):
                reach.take_as_is([folder], ChangeKind.DELETE)
                keep_worktree(reach, folder, self._disk)
                return Loss(LossReason.LOCAL_CONTENT, precious)
        return None

    def _measured(self, loss: Loss, reach: Reach) -> Loss:
        deleted = [top for top, kind in reach.tops.items() if kind is ChangeKind.DELETE]

        def is_counted(path: str, kind: ChangeKind) -> bool:
            is_deleted = kind is ChangeKind.DELETE
            if (path, is_deleted) in self._counted or (
                is_deleted and reach.step.chained and self._movements.moves_out_of(path, deleted)
            ):
                return False
            self._counted.add((path, is_deleted))
            return True

        changes = reach.measure(is_counted)
        self._impact.changes += changes
        self._impact.at_most |= reach.at_most
        of_git, copy = loss.extent or Extent(), reach.copy
        extent = replace(
            extent_of(changes, at_most=reach.at_most), commits=of_git.commits, stashes=of_git.stashes
        )
        loss = replace(
            loss, extent=extent if extent.files or loss.reason is LossReason.LOCAL_CONTENT else None
        )
        if loss.reason is LossReason.LOCAL_CONTENT:
            places = (*reach.tops, *(each.root for each in copy.repositories))
            loss = replace(
                loss, no_copy=reach.no_copy, is_outside=not all(map(self._evidence.is_inside, places))
            )
        copy.is_own_work = loss.reason in _COPIED_ALL_THE_SAME
        is_bulk = (
            reach.step.effects & _DELETES_IN_BULK or len(copy.paths) > len(reach.tops) or copy.repositories
        )
        git_has_it = loss.kind is LossKind.UNDOABLE and not loss.needs_copy and not is_bulk
        if git_has_it or (loss.kind is LossKind.NONE and not copy.is_own_work):
            if extent.size <= _LARGEST_EXTRA:
                self._extras.add(copy)
            reach.copy = NamedCopy()
        return loss

    def _classify(self, index: int, replaced: list[Path], edited: list[Path], reach: Reach) -> Loss:
        step, disk = reach.step, self._disk
        removed, other = self._removed(index, reach) if step.effects & LOSING_EFFECTS else ([], None)
        removed, replaced = list(map(disk.entry_at, removed)), list(map(disk.entry_at, replaced))
        weighed = reach.take(removed, ChangeKind.DELETE) | reach.take(
            [*replaced, *edited], ChangeKind.REPLACE
        )
        lost = [
            path for path in dict.fromkeys((*removed, *replaced)) if weighed[path] is LossReason.LOCAL_CONTENT
        ]
        if "deletes-tree" in step.effects and len(lost) <= 3:  # as in `rm -rf node_modules package-lock.json`
            named = {disk.entry_at(Path(each.path)) for each in step.targets if each.known and not each.glob}
            is_first_change = not any(each.writes for each in self.steps[:index])
            for path in named.intersection(lost) if is_first_change else ():
                if disk.is_file(path) and disk.is_committed(path):
                    weighed[path] = LossReason.IN_GIT
        for path in lost[:_MOST_CHECKED]:
            if (tree := repository_at(path)) and tree.git_dir != tree.common_dir:
                keep_worktree(reach, path, disk)
        reach.take_disposable(self._movements.disposable if removed else ())
        moved = self._movements.sources_of([top for top, kind in reach.tops.items() if kind])
        reach.take_as_is(moved, ChangeKind.DELETE if removed else None)
        if reach.tops and replaced:  # undoing a move onto another file must bring back both
            reach.take_as_is(self._movements.moved_by(step), None)
        reasons = [*([other.reason] if other else []), *weighed.values()]
        does_more = edited and not (removed or replaced or overwrites.only_writes_files(step, disk))
        if step.effects_elsewhere or does_more:
            reasons.append(LossReason.NOT_KNOWN)
        if moved and self._movements.moves_unknown_files:
            reasons.append(reach.gap(Obstacle.EARLIER_STEPS))
        going = (
            {*lost, *(Path(target.path) for each in self.steps for target in each.targets)} if lost else ()
        )
        precious = [
            reveal(normalize(str(path)))
            for path in lost[:_MOST_CHECKED]
            if is_only_copy(path, disk, going)
            and not overwrites.is_copied_first(path, self.steps[:index], self.steps[index:], disk)
        ]
        return Loss(worst(reasons), tuple(precious), other.extent if other else None)

    def _removed(self, index: int, reach: Reach) -> tuple[list[Path], Loss | None]:
        """The paths that a step removes, and any loss that does not come from classifying those."""
        step, movements = reach.step, self._movements
        if command := step.git:
            if self._removes_own_worktree(index, command):
                return [], Loss(LossReason.CREATED)
            if step.dynamic or movements.moves_anywhere:
                return [], Loss(reach.gap(Obstacle.KNOWN_LATER if step.dynamic else Obstacle.EARLIER_STEPS))
            if self._is_new_repository_in_temp(index, command.folder):
                return [Path(command.folder)], None
            return [], GitLosses(
                command, self.steps[:index], self._evidence, reach, self._impact
            ).of_discard()
        if not self._intent.script and not step.via:
            return list(map(Path, step.deletes)), None
        found = self._removal(index)
        reach.at_most = found.at_most
        reach.copy.paths += (str(self._disk.entry_at(path)) for path in found.emptied)
        reach.take(map(self._disk.entry_at, found.overwritten), ChangeKind.REPLACE)
        reach.take(self._guessed(step), None)
        paths = [*found.paths, *movements.packed_into(step)]
        if not found.complete:
            return paths, Loss(
                reach.gap(Obstacle.KNOWN_LATER if step.targets or step.dynamic else Obstacle.UNCLEAR_TARGETS)
            )
        if (
            movements.moves_anywhere
            or any(map(movements.goes_through_new_link, step.targets))
            or not self._has_its_folder(index)
        ):
            return paths, Loss(reach.gap(Obstacle.EARLIER_STEPS))
        if found.mirror:  # whatever is in that folder may go, also what an earlier step puts there
            return paths, Loss(worst(self._evidence.classify_paths([found.mirror]).values()))
        return [*paths, *hypothetical_paths(self.steps, index, found, self._disk)], None

    def _guessed(self, step: Step) -> list[Path]:
        """As in `for f in *.md; do rm "$f"; done`. A guess proves nothing, and is still worth a copy."""
        guesses = (each.path for each in step.targets if each.removes and not each.known and "*" in each.path)
        is_near = self._evidence.is_inside, self._evidence.is_scratch
        near = (each for each in guesses if is_local(each) and any(test(Path(each)) for test in is_near))
        return [self._disk.entry_at(path) for each in near for path in self._disk.expand(each)]

    def _has_its_folder(self, index: int) -> bool:
        """If a `cd` fails and the line goes on, the step runs where the call began."""
        step = self.steps[index]
        if (
            step.chained
            or not step.cwd
            or self._disk.is_folder(step.cwd)
            or step.cwd.endswith(TEMPORARY_NAME)
        ):
            return True
        made = (path for each in self.steps[:index] if each.program in _MAKES_FOLDERS for path in each.writes)
        if any(self._place.contains(step.cwd, path) for path in made):
            return True
        written = (word for word in step.argv[1:] if not word.startswith(("-", "/")))
        return not any(self._disk.expand(self._place.resolve(word), hidden=True) for word in written)

    def _is_new_repository_in_temp(self, index: int, folder: str) -> bool:
        """The line has to make one there, or git would find one further up."""
        if (
            not is_local(folder)
            or self._disk.is_folder(folder)
            or not self._evidence.is_scratch(Path(folder))
        ):
            return False
        return any(
            folder in (each.folder, *(self._place.resolve(word, each.folder) for word in each.words))
            for each in (step.git for step in self.steps[:index])
            if each and each.name in ("init", "clone")
        )

    def _removes_own_worktree(self, index: int, command: GitCommand) -> bool:
        """Whether the line adds it in a temp folder, at a path where nothing is yet."""
        if not removes_a_worktree(command) or self._evidence.move_destinations:
            return False
        path = self._place.resolve(command.words[-1], command.folder)
        earlier = (step.git for step in self.steps[:index] if step.git)
        is_added = any(each.words[:1] == ["add"] and command.words[-1] in each.words for each in earlier)
        is_new = is_local(path) and "$" not in path and not self._disk.exists(path)
        return is_added and is_new and self._evidence.is_scratch(Path(path))


def within_limit(steps: Sequence[Step], copy: NamedCopy, limit: int | None) -> tuple[Step, ...]:
    """The limit is on the copy of a whole call, in bytes. None stands for copies that are turned off."""
    own = sum(step.loss.extent.size for step in steps if step.loss and step.loss.extent) * copy.is_own_work
    if (
        not limit
        or own > limit * OWN_WORK_SHARE
        or own + copy.size_of_precautions > limit * PRECAUTIONS_SHARE
    ):
        steps = [
            replace(step, loss=replace(step.loss, precaution=Precaution.PARTIAL))
            if step.loss and step.loss.precaution
            else step
            for step in steps
        ]
    copied = [step.loss for step in steps if step.loss and step.loss.needs_copy]
    size = sum(loss.extent.size for loss in copied if loss.extent)
    if not copied or (limit is not None and size <= limit):
        return tuple(steps)
    no_copy = NoCopy.OFF if limit is None else NoCopy.TOO_LARGE
    return without_copy(steps, no_copy)


def without_copy(steps: Sequence[Step], no_copy: NoCopy) -> tuple[Step, ...]:
    return tuple(
        replace(step, loss=replace(step.loss, no_copy=no_copy))
        if step.loss and step.loss.needs_copy
        else step
        for step in steps
    )
