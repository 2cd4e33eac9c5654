"""What a file holds: secrets, a database, or what a build would make again.

That is mostly told from its name, by `resources/catalogue/contents.toml`.
"""

import filecmp
import fnmatch
import os
import re
import stat
import tomllib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from inbox_tray.disk.disk import Disk
from inbox_tray.disk.files import read_start, status_of
from inbox_tray.disk.git import Git
from inbox_tray.disk.repository import Repository
from inbox_tray.disk.walk import Entry, walk
from inbox_tray.support.files import RESOURCES

Fits = Callable[[str], object]

CACHE_MARKERS = ("CACHEDIR.TAG", "pyvenv.cfg")
_INSTALLED = frozenset({"node_modules", "__pycache__", "site-packages", ".pnpm-store", ".gradle"})
_MOST_OPENED = 300
_LARGEST_COMPARED = 20_000_000
# Git makes these again, or they are a stopped command's leftovers.
_PASSING_IN_GIT = (".lock", ".sample", ".pid", "_MSG", "EDITMSG", "FETCH_HEAD", "gc.log")
_PRECIOUS_START = re.compile(rb'(?s)SQLite format 3\0|-----BEGIN [A-Z ]*PRIVATE KEY|\s*\{.*"private_key"')


class Rebuildable(NamedTuple):
    is_named: Fits
    beside: Fits | None
    inside: list[str]
    general: bool
    any_name: bool


def is_precious(name: str, folder_name: str = "") -> bool:
    """Whether it is named like a secrets file or a database, or lies in a folder for secrets."""
    is_named = _precious("secrets", "databases")(name) or _precious("folders")(folder_name)
    return bool(is_named) and not _precious("except")(name)


def is_secrets_file(name: str) -> bool:
    return bool(_precious("secrets")(name)) and not _precious("except")(name)


def looks_precious(file: Path) -> bool:
    """Whether it starts like a SQLite database or a private key, whatever its name."""
    return not _precious("except")(file.name) and bool(_PRECIOUS_START.match(read_start(file, 400)))


def is_no_build_output(name: str) -> bool:
    return bool(_precious("secrets", "databases", "weights")(name)) and not _precious("except")(name)


def may_be_rebuildable(entry: Entry) -> bool:
    """A quick first look, for going through many files."""
    is_named, markers = _rebuildable_signs()
    return bool(is_named(entry.name)) or (
        entry.is_folder and any(os.path.lexists(f"{entry.path}/{each}") for each in markers)
    )


def is_installed_or_cached(folder: Path) -> bool:
    """What checkpoints leave out. Other output, such as `dist`, may hold a night's results."""
    if folder.name in _INSTALLED:
        return True
    return any((folder / each).is_file() for each in CACHE_MARKERS) and _is_only_generated(folder)


def is_only_copy(path: Path, disk: Disk, also_going: Collection[Path]) -> bool:
    """Of secrets or of a database, or a part of a repository's history."""
    status = status_of(path)
    if status is None or stat.S_ISLNK(status.st_mode):
        return False
    if ".git" in path.parts:
        return not path.name.endswith(_PASSING_IN_GIT)
    if not (stat.S_ISREG(status.st_mode) and status.st_size):
        return False
    if not (is_precious(path.name, path.parent.name) or looks_precious(path)):
        return False
    return not (_has_a_twin(path, status.st_size, also_going) or disk.is_committed(path))


def _has_a_twin(path: Path, size: int, also_going: Collection[Path]) -> bool:
    """A file beside it with the same content, such as a backup, or the example that it was copied from."""
    if size > _LARGEST_COMPARED:
        return False
    for other in path.parent.iterdir():
        status = None if other == path or other in also_going else status_of(other)
        if (
            status
            and stat.S_ISREG(status.st_mode)
            and status.st_size == size
            and filecmp.cmp(path, other, shallow=False)
        ):
            return True
    return False


@cache
def _rebuildable_signs() -> tuple[Fits, list[str]]:
    names = " ".join(entry["names"] for entry in _table()["rebuildable"] if entry["names"] != "*")
    return _any_of(names), [marker for entry in rebuildable() if entry.any_name for marker in entry.inside]


@cache
def rebuildable() -> list[Rebuildable]:
    return [
        Rebuildable(
            _any_of(entry["names"]),
            _any_of(entry["beside"]) if "beside" in entry else None,
            entry.get("inside", "").split(),
            entry.get("general", False),
            entry["names"] == "*",
        )
        for entry in _table()["rebuildable"]
    ]


@cache
def _table() -> Mapping[str, Any]:
    return tomllib.loads((RESOURCES / "catalogue" / "contents.toml").read_text("utf-8"))


@cache
def _precious(*kinds: str) -> Fits:
    return _any_of(" ".join(_table()["precious"][kind] for kind in kinds))


def _any_of(globs: str) -> Fits:
    return re.compile("|".join(map(fnmatch.translate, globs.split())), re.IGNORECASE).match


class _Candidate(NamedTuple):
    path: Path
    named: Path
    """The path itself, or the folder above it that has a known name."""
    general: bool


class Rebuildables:
    """Positive evidence that a build or an install would make some paths again."""

    def __init__(self, disk: Disk, roots: Sequence[Path]) -> None:
        self._disk, self._roots = disk, roots
        self._names_in = cache(_names_in)
        self._generality = cache(self._find_generality)
        self._holds_precious = cache(self._holds_something_precious)

    def among(self, paths: Iterable[Path]) -> set[Path]:
        """The paths must be real ones. Git is asked about all of them at once."""
        by_git: dict[Repository | None, list[_Candidate]] = defaultdict(list)
        for path in paths:
            self._disk.deadline.check()
            for candidate in self._candidates(path):
                by_git[self._disk.repository_of(candidate.named.parent)].append(candidate)
        return {each.path for git, found in by_git.items() for each in self._confirmed(git, found)}

    def is_in_general_folder(self, path: Path) -> bool:
        """A folder outside the roots counts as one."""
        found = self._candidates(path)
        return all(each.general and each.named.is_dir() for each in found[:1])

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
        for entry in rebuildable():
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
            if each.named not in refused and not (each.general and self._holds_precious(each.path))
        ]

    def _holds_something_precious(self, path: Path) -> bool:
        opened = 0
        for entry in walk(path, self._disk.deadline):
            entry.skip = entry.name == "node_modules"
            if is_no_build_output(entry.name):
                return True
            if "." not in entry.name and opened < _MOST_OPENED and stat.S_ISREG(entry.status.st_mode):
                opened += 1
                if looks_precious(Path(entry.path)):
                    return True
        return is_no_build_output(path.name)


_IN_A_VENV = frozenset(
    {"bin", "scripts", "lib", "lib64", "include", "share", "etc", "man", "pyvenv.cfg", ".gitignore", ".lock"}
    | {"cachedir.tag"}
)


def _is_only_generated(folder: Path) -> bool:
    names = {name.lower() for name in _names_in(folder)}
    return "pyvenv.cfg" not in names or names <= _IN_A_VENV


def _names_in(folder: Path) -> list[str]:
    return [each.name for each in folder.iterdir()] if folder.is_dir() else []
