"""What the steps of one call make, move and link, which changes the facts for the steps after them."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from inbox_tray.analysis.losses import overwrites
from inbox_tray.analysis.losses.evidence import Evidence
from inbox_tray.analysis.losses.file_history import FileChanges
from inbox_tray.disk import CannotTell, Disk
from inbox_tray.disk.disk import is_local
from inbox_tray.disk.removals import entries
from inbox_tray.loss import Loss, LossKind, worst
from inbox_tray.step import Operation, Step, Target
from inbox_tray.support.place import normalize

_KEEPS_DATES = frozenset({"cp", "copy-item", "rsync", "tar", "unzip", "git"})
_PACKS_IN_PLACE = frozenset({"gzip", "gunzip", "bzip2", "bunzip2", "xz", "unxz"})


def unstashes(step: Step) -> bool:
    return step.argv[:1] == ("git",) and "stash" in step.argv and not {"pop", "apply"}.isdisjoint(step.argv)


class Movements:
    def __init__(self, disk: Disk, evidence: Evidence) -> None:
        self._disk, self._evidence = disk, evidence
        self._links: list[str] = []
        self._moves: list[tuple[list[Path], list[Path]]] = []
        self._packed: list[Path] = []
        self.moves_anywhere = False
        """An earlier step moves files to a place that is not known."""
        self.moves_unknown_files = False

    def changes(self, steps: Sequence[Step]) -> FileChanges:
        copies = (step for step in steps if step.argv[:1] and step.argv[0] in _KEEPS_DATES)
        unpacked = [
            self._evidence.real(Path(path)) for step in copies for path in step.writes if is_local(path)
        ]
        created, filled, unpacked_names = (
            tuple(normalize(str(path)) for path in paths)
            for paths in (self._evidence.created, self._evidence.filled, unpacked)
        )
        return FileChanges(created, filled, unpacked_names, self._evidence.unstashes)

    def moved_by(self, step: Step) -> list[Path]:
        moved = (each for each in step.targets if each.change is Operation.MOVE and each.known)
        found = (path for each in moved for path in entries(each, step, self._disk, hidden=False))
        return list(map(self._evidence.real, found))

    def sources_of(self, paths: Sequence[Path]) -> list[Path]:
        """What the steps so far move to these paths or into them. A copy must be taken where it is now."""
        found = list(paths)
        for sources, goals in reversed(self._moves):
            if any(
                goal.is_relative_to(path) or path.is_relative_to(goal) for goal in goals for path in found
            ):
                found += sources
        return found[len(paths) :]

    def packed_into(self, step: Step) -> list[Path]:
        """`gzip f` takes `f` away, so a later step that removes `f.gz` removes `f` as well."""
        return [
            path
            for path in self._packed
            for target in step.targets
            if target.removes and (target.glob or Path(target.path).name.startswith(path.stem))
        ]

    def goes_through_new_link(self, target: Target) -> bool:
        path = target.path + "/" * target.slash
        return any(path.startswith(f"{link}/") for link in self._links)

    def note_moves(self, step: Step) -> None:
        self._evidence.unstashes |= unstashes(step)
        if step.argv[:1] in (("ln",), ("mklink",), ("mount",)):
            self._links += step.writes
        if step.argv[:1] and step.argv[0] in _PACKS_IN_PLACE and not step.remote:
            with suppress(CannotTell, OSError):
                found = (path for each in step.writes for path in self._disk.expand(each))
                self._packed += map(self._evidence.real, found)
        moved = [target for target in step.targets if target.change is Operation.MOVE]
        if not moved or not step.writes or step.remote:
            return
        with suppress(CannotTell, OSError):
            sources = [self._evidence.real(self._disk.local(target.path)) for target in moved]
            is_known = all(target.known and not target.glob for target in moved) or all(
                map(self._evidence.is_scratch, sources)
            )
            if is_known and Loss(worst(self._evidence.reasons(sources).values())).kind is LossKind.NONE:
                return
        written = [
            target for target in step.targets if not target.removes and target.path not in step.redirects
        ]
        if not all(target.known or target.temporary for target in written):
            self.moves_anywhere = True
        goals = list(map(self._evidence.real, overwrites.destinations(written)))
        self._evidence.filled += goals
        try:
            self._moves.append((self.moved_by(step), goals))
        except (CannotTell, OSError):
            self.moves_anywhere = True
        self.moves_unknown_files |= not all(target.known for target in moved)

    def note_creations(self, step: Step) -> None:
        if step.remote or step.deletes or step.argv[:1] == ("ln",):
            return
        for target in step.targets:
            if (
                target.known
                and not target.glob
                and is_local(target.path)
                and not os.path.lexists(target.path)
            ):
                path = Path(target.path)
                while not os.path.lexists(path.parent):
                    path = path.parent
                self._evidence.created.append(self._evidence.real(path))
