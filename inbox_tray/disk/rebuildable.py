"""Positive evidence that a build or an install would make some paths again."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from inbox_tray.disk import contents
from inbox_tray.disk.disk import is_folder, status_of
from inbox_tray.disk.git import Git
from inbox_tray.disk.look import Disk
from inbox_tray.disk.repository import Repository, repository_of

_MOST_OPENED = 300


class _Candidate(NamedTuple):
    path: Path
    named: Path
    """The path itself, or the folder above it that has a known name."""
    general: bool


class Rebuildables:
    def __init__(self, disk: Disk, roots: Sequence[Path]) -> None:
        self._disk, self._roots = disk, roots
        self._names_in = cache(_names_in)
        self._generality = cache(self._find_generality)
        self._repository_of = cache(repository_of)

    def among(self, paths: Iterable[Path]) -> set[Path]:
        """The paths must be real ones. Git is asked about all of them at once."""
        by_git: dict[Repository | None, list[_Candidate]] = defaultdict(list)
        for path in paths:
            self._disk.deadline.check()
            for candidate in self._candidates(path):
                by_git[self._repository_of(candidate.named.parent)].append(candidate)
        return {each.path for git, found in by_git.items() for each in self._confirmed(git, found)}

    def _candidates(self, path: Path) -> list[_Candidate]:
        # The innermost root counts, as a project may itself lie in a folder named `build`.
        root = max(filter(path.is_relative_to, self._roots), key=lambda each: len(each.parts), default=None)
        if root is None or any(each.is_relative_to(path) for each in self._roots):
            return []
        below = (path, *path.parents)[: len(path.parts) - len(root.parts)]
        found = [
            _Candidate(path, named, general)
            for named in reversed(below)
            if (general := self._generality(named, root)) is not None
        ]
        return [each for each in found if not each.general][:1] or found

    def _find_generality(self, path: Path, root: Path) -> bool | None:
        """None for a name that is not known, or that lacks its marker."""
        if os.path.lexists(path / ".git"):
            return None
        above = path.parents[: len(path.parts) - len(root.parts)]
        for entry in contents.rebuildable():
            if not entry.is_named(path.name):
                continue
            is_marked = (
                not (entry.inside or entry.beside)
                or any((path / marker).is_file() for marker in entry.inside)
                or (entry.beside and any(any(map(entry.beside, self._names_in(each))) for each in above))
            )
            if is_marked:
                # `python -m venv data` marks any folder, whatever else it holds.
                return entry.general or (entry.any_name and not _is_only_generated(path))
        return None

    def _confirmed(self, repository: Repository | None, found: list[_Candidate]) -> list[_Candidate]:
        absent = {each.named for each in found if not os.path.lexists(each.named)}
        must_be_ignored = absent | {each.named for each in found if each.general}
        if repository is None:
            return [each for each in found if each.named not in must_be_ignored]

        def find_refused(git: Git) -> set[Path]:
            tracked = git.tracked_among({each.named for each in found})
            return tracked | (must_be_ignored - git.ignored_among(must_be_ignored))

        if (refused := self._disk.ask(repository, find_refused)) is None:
            return []
        return [
            each
            for each in found
            if each.named not in refused and not (each.general and self._holds_something_precious(each.path))
        ]

    def _holds_something_precious(self, path: Path) -> bool:
        waiting = [str(path)] if (status := status_of(path)) and is_folder(status) else []
        opened = 0
        while waiting:
            self._disk.deadline.check()
            with os.scandir(waiting.pop()) as entries:
                for entry in entries:
                    if contents.is_no_build_output(entry.name):
                        return True
                    if (
                        "." not in entry.name
                        and opened < _MOST_OPENED
                        and entry.is_file(follow_symlinks=False)
                    ):
                        opened += 1
                        if contents.looks_precious(Path(entry.path)):
                            return True
                    if entry.is_dir(follow_symlinks=False) and entry.name != "node_modules":
                        waiting.append(entry.path)
        return contents.is_no_build_output(path.name)


_IN_A_VENV = frozenset(
    {"bin", "scripts", "lib", "lib64", "include", "share", "etc", "man", "pyvenv.cfg", ".gitignore", ".lock"}
    | {"cachedir.tag"}
)


def _is_only_generated(folder: Path) -> bool:
    names = {name.lower() for name in _names_in(folder)}
    return "pyvenv.cfg" not in names or names <= _IN_A_VENV


def _names_in(folder: Path) -> list[str]:
    return [each.name for each in folder.iterdir()] if folder.is_dir() else []
