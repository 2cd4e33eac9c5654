"""The files that a `find` command would choose, worked out without running it."""

import math
import os
import re
import stat
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from inbox_tray.disk.disk import Disk
from inbox_tray.disk.files import CannotTell, Obstacle
from inbox_tray.disk.walk import Entry, walk

PROGRAMS = frozenset({"find", "gfind", "bfs"})
_REMOVERS = frozenset({"rm", "unlink"})
_NUMBER = re.compile(r"([+-]?)(\d{1,12})([bckMG]?)")
_BYTES = {"": 512, "b": 512, "c": 1, "k": 1024, "M": 1024**2, "G": 1024**3}
_SECONDS = {"-mtime": 86_400, "-mmin": 60}


@dataclass(slots=True)
class Chosen:
    deleted: list[Path] = field(default_factory=list)
    """By `-delete`, which leaves any folder that is not empty."""
    passed_to_rm: list[Path] = field(default_factory=list)
    printed: list[Path] = field(default_factory=list)


class _Entry(NamedTuple):
    item: Entry
    printed: str
    """Its path as `find` spells it."""

    @property
    def name(self) -> str:
        return self.printed.rstrip("/").rpartition("/")[2]


_Test = Callable[[_Entry], object]


def choose(argv: Sequence[str], cwd: str, disk: Disk) -> Chosen:
    """Raises `CannotTell` for any test that is not worked out here."""
    words = list(argv[1:])
    count = next((at for at, word in enumerate(words) if word.startswith(("-", "(", "!"))), len(words))
    search = _Search(words[count:])
    for top, printed in (each for root in words[:count] or ["."] for each in _roots(root, cwd, disk)):
        for item in walk(top, disk.deadline):
            below = item.path[len(str(top)) :].replace(os.sep, "/")
            if item.depth >= search.min_depth:
                search.test(_Entry(item, printed.removesuffix("/") + below if below else printed))
            item.skip = item.depth >= search.max_depth or (item.skip and search.may_prune)
    return search.chosen


def _roots(root: str, cwd: str, disk: Disk) -> Iterator[tuple[Path, str]]:
    resolved = disk.place.resolve(root, cwd)
    for path in disk.expand(resolved):
        printed = root
        if path != Path(resolved):  # the shell has put a name in place of a pattern
            printed = (
                str(path)
                if root.startswith("/")
                else "./" * root.startswith("./") + os.path.relpath(path, cwd)
            )
        yield Path(os.path.realpath(path)) if root.endswith(("/", ".")) else path, printed


class _Search:
    """Reads the expression into one test, which notes what each action is given."""

    def __init__(self, words: list[str]) -> None:
        self.chosen = Chosen()
        self.min_depth, self.max_depth, self.may_prune = 0, math.inf, True
        self._words, self._acts = words[::-1], False
        test = self._any() if words else bool
        if self._words:
            raise _unclear()
        self.test = test if self._acts else _all([test, self._noting(self.chosen.printed)])

    def _next(self) -> str:
        if not self._words:
            raise _unclear()
        return self._words.pop()

    def _skip(self, *words: str) -> bool:
        return bool(self._words and self._words[-1] in words and self._words.pop())

    def _any(self) -> _Test:
        tests = [self._every()]
        while self._skip("-o", "-or"):
            tests.append(self._every())
        return tests[0] if len(tests) == 1 else lambda entry: any(test(entry) for test in tests)

    def _every(self) -> _Test:
        tests = [self._one()]
        while self._words and self._words[-1] not in ("-o", "-or", ")"):
            self._skip("-a", "-and")
            tests.append(self._one())
        return _all(tests)

    def _one(self) -> _Test:
        match word := self._next():
            case "!" | "-not":
                opposite = self._one()
                return lambda entry: not opposite(entry)
            case "(":
                inner = self._any()
                if not self._skip(")"):
                    raise _unclear()
                return inner
            case "-maxdepth" | "-mindepth" | "-depth" | "-prune":
                return self._steering(word)
            case "-delete" | "-print" | "-print0" | "-exec" | "-execdir":
                return self._action(word)
            case "-empty":
                return _is_empty
        return _comparison(word, self._next())

    def _steering(self, word: str) -> _Test:
        if word == "-prune":
            return _prune
        if word == "-depth":
            self.may_prune = False
        elif not (number := self._next()).isdecimal():
            raise _unclear()
        elif word == "-maxdepth":
            self.max_depth = int(number)
        else:
            self.min_depth = int(number)
        return bool

    def _action(self, word: str) -> _Test:
        self._acts = True
        if word == "-delete":
            self.may_prune = False
            return self._noting(self.chosen.deleted)
        if word.startswith("-print"):
            return self._noting(self.chosen.printed)
        command = []
        while not self._skip(";", "+"):
            command.append(self._next())
        operands = [each for each in command if not each.startswith("-")]
        if len(operands) != 2 or operands[0].rpartition("/")[2] not in _REMOVERS or operands[1] != "{}":
            raise _unclear()
        return self._noting(self.chosen.passed_to_rm)

    @staticmethod
    def _noting(paths: list[Path]) -> _Test:
        def note(entry: _Entry) -> bool:
            paths.append(Path(entry.item.path))
            return True

        return note


def _all(tests: list[_Test]) -> _Test:
    return tests[0] if len(tests) == 1 else lambda entry: all(test(entry) for test in tests)


def _prune(entry: _Entry) -> bool:
    entry.item.skip = True
    return True


def _is_empty(entry: _Entry) -> bool:
    path = Path(entry.item.path)
    return not any(path.iterdir()) if entry.item.is_folder else not path.lstat().st_size


def _comparison(name: str, value: str) -> _Test:
    if name in ("-name", "-iname", "-path", "-ipath", "-wholename") and not re.search(r"\\|\[[:^]", value):
        fold = str.lower if name.startswith("-i") else str
        pattern, whole = fold(value), name not in ("-name", "-iname")
        return lambda entry: fnmatchcase(fold(entry.printed if whole else entry.name), pattern)
    if name == "-type" and value in ("d", "f", "l"):
        return {
            "d": lambda entry: entry.item.is_folder,
            "f": lambda entry: stat.S_ISREG(entry.item.status.st_mode),
            "l": lambda entry: stat.S_ISLNK(entry.item.status.st_mode),
        }[value]
    if not (number := _NUMBER.fullmatch(value)):
        raise _unclear()
    sign, amount = {"+": 1, "-": -1, "": 0}[number[1]], int(number[2])

    def compares(measured: int) -> bool:
        return (measured > amount) - (measured < amount) == sign

    if name == "-size":
        return lambda entry: compares(math.ceil(entry.item.status.st_size / _BYTES[number[3]]))
    if name not in _SECONDS or number[3]:
        raise _unclear()
    # An age in days is rounded down. One in minutes is rounded up, except after a minus.
    rounded = math.ceil if name == "-mmin" and sign >= 0 else math.floor
    return lambda entry: compares(rounded((time.time() - entry.item.status.st_mtime) / _SECONDS[name]))


def _unclear() -> CannotTell:
    return CannotTell(Obstacle.UNCLEAR_TARGETS)
