"""What one step takes away, file by file. One walk gives both its changes and what to copy."""

import os
import stat
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from inbox_tray.analysis.evidence import Evidence
from inbox_tray.analysis.impact import Change, ChangeKind, Gap, Impact, NamedCopy, Recovery
from inbox_tray.analysis.precautions import Precautions
from inbox_tray.disk.contents import may_be_rebuildable
from inbox_tray.disk.files import CannotTell, Obstacle
from inbox_tray.disk.git import Git
from inbox_tray.disk.repository import Repository
from inbox_tray.disk.walk import Entry, walk
from inbox_tray.loss import LossReason, NoCopy
from inbox_tray.step import Step
from inbox_tray.support.place import normalize

_MOST_FILES = 200_000
_SECONDS_TO_SPARE = 2
"""Of the longest time that a look may take, this is left for git and for the steps that follow."""
_NOT_COPIED = {LossReason.REBUILDABLE: Recovery.REBUILD, LossReason.SCRATCH: Recovery.SCRATCH}


class Reach:
    def __init__(self, step: Step, evidence: Evidence, impact: Impact) -> None:
        self.step, self._evidence, self._impact, self._disk = step, evidence, impact, evidence.disk
        self.copy = NamedCopy(is_own_work=False)
        self.tops: dict[Path, ChangeKind | None] = {}
        """A folder stands for all that it holds. None is for what is only copied, in case it goes too."""
        self.precautions = Precautions(evidence)
        self.at_most = False
        self.no_copy: NoCopy | None = None
        self._changes: list[Change] = []

    def take(self, paths: Iterable[Path], kind: ChangeKind | None) -> dict[Path, LossReason]:
        """Returns what is lost with each. What the session made needs no approval, and is still copied."""
        weighed = self._evidence.classify_paths(list(paths))
        for path, reason in weighed.items():
            if reason in (LossReason.LOCAL_CONTENT, LossReason.CREATED):
                self.take_as_is([path], kind)
            elif reason in _NOT_COPIED and self._disk.exists(path):
                self._changes += [Change(str(path), kind, _NOT_COPIED[reason])] if kind else []
                is_rewritten = kind is ChangeKind.REPLACE
                if not (is_rewritten and self._evidence.is_own_output(path)):  # such as its own log
                    self.precautions.add([path], is_rewritten=is_rewritten)
        return weighed

    def take_disposable(self, paths: Iterable[Path]) -> None:
        """It may change these. Those that are not disposable are left to the checkpoint."""
        weighed = self._evidence.classify_paths(list(filter(self._disk.exists, paths)))
        disposable = (path for path, reason in weighed.items() if reason in _NOT_COPIED)
        self.precautions.add(disposable, is_rewritten=True)

    def take_as_is(self, paths: Iterable[Path], kind: ChangeKind | None) -> None:
        for path in paths:
            self.tops[path] = self.tops.get(path) or kind

    def gap(self, cause: Obstacle | CannotTell | OSError, paths: Iterable[str] = ()) -> LossReason:
        error = CannotTell(cause) if isinstance(cause, Obstacle) else cause
        self._impact.gaps.append(Gap(self.step, error, tuple(paths)))
        return LossReason.NOT_KNOWN

    def measure(self, is_counted: Callable[[str, ChangeKind], bool]) -> list[Change]:
        """`is_counted` is false for a file that an earlier step has taken or moved away."""
        unreadable: list[str] = []
        files: list[tuple[Entry, ChangeKind]] = []
        for entry, kind in self._entries(unreadable):
            self.copy.paths.append(entry.path)
            if kind and not entry.is_folder and is_counted(entry.path, kind):
                files.append((entry, kind))
            if len(self.copy.paths) > _MOST_FILES or self._disk.deadline.left_at_most < _SECONDS_TO_SPARE:
                self.no_copy = NoCopy.TOO_MANY
                self.gap(Obstacle.TOO_MANY_FILES)
                break
        in_git = self._in_git([entry.path for entry, kind in files if kind is not ChangeKind.DISCARD])
        for entry, kind in files:
            recovery = (
                Recovery.GIT
                if entry.path in in_git
                else Recovery.COPY
                if _is_readable(entry)
                else Recovery.NONE
            )
            self._changes.append(Change(entry.path, kind, recovery, entry.status))
        if unreadable:
            self.gap(Obstacle.UNREADABLE_FOLDER, unreadable)
        if unreadable or any(each.recovery is Recovery.NONE for each in self._changes):
            self.no_copy = self.no_copy or NoCopy.UNREADABLE
        return self._changes

    def _entries(self, unreadable: list[str]) -> Iterator[tuple[Entry, ChangeKind | None]]:
        """What may be rebuildable is put aside, so that git is asked about all of it at once."""
        seen: set[str] = set()
        for top, kind in sorted(self.tops.items(), key=lambda each: each[1] is None):
            starts = [top]
            while starts:
                suspects = []
                for entry in (
                    each for start in starts for each in walk(start, self._disk.deadline, unreadable)
                ):
                    entry.skip = entry.path in seen or (entry.depth > 0 and may_be_rebuildable(entry))
                    if entry.skip:
                        suspects += [] if entry.path in seen else [Path(entry.path)]
                    elif _has_content(entry):
                        seen.add(entry.path)
                        yield entry, kind
                rebuilt = self._evidence.rebuildable_inside(top, suspects)
                self._changes += [
                    Change(str(path), kind, Recovery.REBUILD) for path in sorted(rebuilt) if kind
                ]
                self.precautions.add(sorted(rebuilt))
                starts = [path for path in suspects if path not in rebuilt]

    def _in_git(self, files: Collection[str]) -> set[str]:
        """Not those whose repository goes too."""
        by_folder, by_repository = defaultdict[str, list[str]](list), defaultdict[Repository, list[str]](list)
        for path in files:
            by_folder[path.rpartition(os.sep)[0]].append(path)
        for folder, own in by_folder.items():
            if repository := self._disk.repository_of(Path(folder + os.sep)):
                by_repository[repository] += own
        deleted = [top for top, kind in self.tops.items() if kind is ChangeKind.DELETE]
        found: set[str] = set()
        for repository, own in by_repository.items():
            history = Path(self._disk.real(normalize(str(repository.common_dir))))
            if any(map(history.is_relative_to, deleted)):
                self._impact.histories += [repository] * (repository.git_dir == repository.common_dir)
            else:
                found |= self._disk.ask(repository, partial(Git.committed_among, files=own)) or set()
                found.add(str(repository.root / ".git"))  # a worktree's pointer holds nothing of its own
        return found


def _has_content(entry: Entry) -> bool:
    """Not a pipe, a socket or a device, nor a file that has just gone."""
    with suppress(FileNotFoundError):
        return entry.is_folder or stat.S_IFMT(entry.status.st_mode) in (
            stat.S_IFREG,
            stat.S_IFLNK,
            stat.S_IFDIR,
        )
    return False


def _is_readable(file: Entry) -> bool:
    mode = file.status.st_mode
    return not stat.S_ISREG(mode) or bool(mode & stat.S_IROTH) or os.access(file.path, os.R_OK)
