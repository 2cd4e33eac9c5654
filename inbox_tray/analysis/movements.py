"""What the steps of one call make, move and link, which changes the facts for the steps after them."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from inbox_tray.analysis.evidence import Evidence
from inbox_tray.analysis.impact import FileMoves
from inbox_tray.analysis.overwrites import destinations
from inbox_tray.disk.files import CannotTell, is_local
from inbox_tray.disk.removals import entries
from inbox_tray.loss import Loss, LossKind, worst
from inbox_tray.step import Operation, Step, Target
from inbox_tray.support.place import normalize

_KEEPS_DATES = frozenset({"cp", "copy-item", "rsync", "tar", "unzip", "git"})
_PACKS_IN_PLACE = frozenset({"gzip", "gunzip", "bzip2", "bunzip2", "xz", "unxz"})


def unstashes(step: Step) -> bool:
    return bool(step.git and step.git.name == "stash" and step.git.words[:1] in (["pop"], ["apply"]))


class Movements:
    def __init__(self, evidence: Evidence) -> None:
        self._disk, self._evidence = evidence.disk, evidence
        self._links: list[str] = []
        self._moves: list[tuple[Path, Path]] = []
        """Where each is now, and where it goes."""
        self._packed: list[Path] = []
        self.disposable: list[Path] = []
        """What the steps so far move of temp folders and build output."""
        self.moves_anywhere = False
        """An earlier step moves files to a place that is not known."""
        self.moves_unknown_files = False

    def summary(self, steps: Sequence[Step]) -> FileMoves:
        copies = (step for step in steps if step.program in _KEEPS_DATES)
        unpacked = [
            self._disk.entry_at(Path(path)) for step in copies for path in step.writes if is_local(path)
        ]
        created, destinations, unpacked_names = (
            tuple(normalize(str(path)) for path in paths)
            for paths in (self._evidence.created, self._evidence.move_destinations, unpacked)
        )
        return FileMoves(created, destinations, unpacked_names, self._evidence.unstashes)

    def moved_by(self, step: Step) -> list[Path]:
        moved = (each for each in step.targets if each.change is Operation.MOVE and each.known)
        return [self._disk.entry_at(path) for each in moved for path in entries(each, step, self._disk)]

    def sources_of(self, paths: Sequence[Path]) -> list[Path]:
        """What the steps so far move to these paths or into them. A copy must be taken where it is now."""
        found = list(paths)
        for source, goal in reversed(self._moves):
            found += [
                source if goal.is_relative_to(path) else source / path.relative_to(goal)
                for path in found
                if goal.is_relative_to(path) or path.is_relative_to(goal)
            ]
        return found[len(paths) :]

    def moves_out_of(self, path: str, folders: Collection[Path]) -> bool:
        """Whether the steps so far move a file to somewhere outside all of these."""
        now = Path(path) if self._moves else None
        for source, goal in self._moves:
            if now and now.is_relative_to(source):
                now = goal / now.relative_to(source)
        return now is not None and not any(map(now.is_relative_to, folders))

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
        if step.program in ("ln", "mklink", "mount"):
            self._links += step.writes
        if step.program in _PACKS_IN_PLACE and not step.remote:
            with suppress(CannotTell, OSError):
                found = (path for each in step.writes for path in self._disk.expand(each))
                self._packed += map(self._disk.entry_at, found)
        moved = [target for target in step.targets if target.change is Operation.MOVE]
        written = [each for each in step.targets if not each.removes and each.path not in step.redirects]
        if not moved or not written or step.remote:
            return
        with suppress(CannotTell, OSError):
            sources = [self._disk.entry_at(self._disk.local(target.path)) for target in moved]
            is_known = all(each.known and not each.glob for each in moved) or all(
                map(self._evidence.is_scratch, sources)
            )
            if (
                is_known
                and Loss(worst(self._evidence.classify_paths(sources).values())).kind is LossKind.NONE
            ):
                self.disposable += self.moved_by(step)
                return
        self.moves_anywhere |= not all(target.known or target.temporary for target in written)
        self.moves_unknown_files |= not all(target.known for target in moved)
        goals = list(map(self._disk.entry_at, destinations(written, self._disk)))
        self._evidence.move_destinations += goals
        try:
            self._moves += [
                (source, self._goal_of(source, goals)) for source in self._moved_now_or_earlier(step)
            ]
        except (CannotTell, OSError):
            self.moves_anywhere = True

    def _moved_now_or_earlier(self, step: Step) -> list[Path]:
        """A file that an earlier step brings is not on the disk yet."""
        named = (Path(each.path) for each in step.targets if each.change is Operation.MOVE and not each.glob)
        return list(
            dict.fromkeys(
                (
                    *self.moved_by(step),
                    *(self._disk.entry_at(each) for each in named if is_local(each.as_posix())),
                )
            )
        )

    def _goal_of(self, source: Path, goals: Sequence[Path]) -> Path:
        goal = next((each for each in goals if each.name == source.name), goals[-1])
        if set(goal.name) & set("*?["):
            return goal.with_name(source.name)
        is_folder = self._disk.is_folder(goal) or goal in self._evidence.created
        return goal / source.name if is_folder and goal.name != source.name else goal

    def note_creations(self, step: Step) -> None:
        if step.remote or step.deletes or step.program == "ln":
            return
        for target in step.targets:
            if (
                target.known
                and not target.glob
                and is_local(target.path)
                and not self._disk.exists(target.path)
            ):
                path = Path(target.path)
                while path != path.parent and not self._disk.exists(path.parent):
                    path = path.parent
                self._evidence.created.append(self._disk.entry_at(path))
