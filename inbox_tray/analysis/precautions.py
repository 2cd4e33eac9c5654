"""What to copy of things that look disposable, in case they hold someone's work. It changes no verdict.

What is copied of each:
- A temp folder, a removed worktree, or a folder such as `dist`: All of it. Past 100 MiB or 20,000 files: its
  secrets, databases and uncommitted work, and some small files.
- `node_modules` or a virtual environment: The files that were written after their install, when a call names
  them or their folder, or runs `npm ci`.
- A folder with a `CACHEDIR.TAG`: The loose files at its top.
- Any other rebuildable folder: Its secrets and databases.
- What this session made: All of it, up to 2% of the room for copies.

The headline says "Nothing is lost" only where none of that is found. Where only a part can be copied, it
says "May be permanent".
"""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from inbox_tray.analysis.evidence import Evidence
from inbox_tray.disk.contents import is_installed_or_cached, is_precious, looks_precious
from inbox_tray.disk.files import CannotTell
from inbox_tray.disk.installed import Installs
from inbox_tray.disk.walk import Entry, walk
from inbox_tray.loss import Precaution

LARGEST_WHOLE = 100 * 1024 * 1024
_MOST_WHOLE = 20_000
_MOST_OF_THE_REST = 1000
_SECONDS_TO_SPARE = 3


class Precautions:
    """For one step."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence, self._disk = evidence, evidence.disk
        self._installs = Installs(self._disk.deadline)
        self._found: dict[str, Entry] = {}
        self._repositories: list[Path] = []
        self._is_whole = True

    def add(self, paths: Iterable[Path], *, is_rewritten: bool = False, keeps_all: bool = False) -> None:
        """Without `keeps_all`, each is in a temp folder or is rebuildable."""
        for path in paths:
            try:
                for entry in self._worth_keeping(path, is_rewritten, keeps_all):
                    if self._disk.deadline.left_at_most < _SECONDS_TO_SPARE:
                        self._is_whole = False
                        return
                    if entry:
                        self._found[entry.path] = entry
            except OSError:
                self._is_whole = False

    def add_if_small(self, folders: Iterable[Path]) -> None:
        """For a folder outside the workspace, where a copy or an archive may replace anything."""
        home = Path(self._disk.real(self._disk.place.home))
        for folder in (each for each in folders if each.is_dir() and not home.is_relative_to(each)):
            entries = list(islice(walk(folder, self._disk.deadline), _MOST_OF_THE_REST + 1))
            if len(entries) <= _MOST_OF_THE_REST:
                self._found |= {each.path: each for each in entries}

    def is_beyond_checkpoints(self, path: Path) -> bool:
        return not self._evidence.is_inside(path) or bool(self._installs.around(str(path)))

    def choose(self) -> tuple[list[str], int, Precaution | None]:
        """The paths, of which the most precious come first, their size, and how much that covers."""
        sizes = {}
        for path, entry in self._found.items():
            with suppress(FileNotFoundError):
                mode = entry.status.st_mode
                if stat.S_ISREG(mode) and not os.access(path, os.R_OK):
                    self._is_whole = False
                elif stat.S_IFMT(mode) in (stat.S_IFREG, stat.S_IFLNK, stat.S_IFDIR):
                    sizes[path] = 0 if entry.is_folder else entry.status.st_size
        if all(self._found[path].is_folder for path in sizes):
            return [], 0, None if self._is_whole else Precaution.PARTIAL
        by_size = sorted(sizes, key=sizes.__getitem__)
        chosen = [path for path in by_size if is_precious(*path.rsplit(os.sep, 2)[:0:-1])]
        if sum(sizes.values()) <= LARGEST_WHOLE and len(sizes) <= _MOST_WHOLE:
            chosen += by_size
        else:
            chosen += self._best_of(by_size, sizes)
        chosen = list(dict.fromkeys(chosen))
        is_whole = self._is_whole and len(chosen) == len(sizes)
        return (
            chosen,
            sum(map(sizes.__getitem__, chosen)),
            Precaution.WHOLE if is_whole else Precaution.PARTIAL,
        )

    def _worth_keeping(self, top: Path, is_rewritten: bool, keeps_all: bool) -> Iterator[Entry | None]:
        """None only lets the caller look at the time."""
        deadline, unreadable = self._disk.deadline, list[str]()
        is_installed = self._installs.around(str(top))
        keeps_all = (
            keeps_all
            or bool(is_installed)
            or self._evidence.is_scratch(top)
            or self._evidence.is_general_output(top)
        )
        if is_rewritten and keeps_all and not top.is_dir():
            yield from walk(top, deadline)
            return
        for entry in walk(top, deadline, unreadable):
            if is_installed or (entry.is_folder and self._installs.around(entry.path)):
                entry.skip = True
                for path in self._installs.changed(entry.path):
                    yield next(walk(path, deadline), None) if path else None
            elif entry.is_folder and is_installed_or_cached(Path(entry.path)):
                entry.skip = True
                yield from self._loose_files(Path(entry.path))
            else:
                self._repositories += [Path(entry.path).parent] if entry.name == ".git" else []
                yield entry if keeps_all or is_precious(entry.name) else None
        self._is_whole &= not unreadable

    def _loose_files(self, cache: Path) -> Iterator[Entry]:
        """A program that tags its cache keeps to subfolders, but for a few hidden files and a note."""
        for entry in walk(cache, self._disk.deadline) if (cache / "CACHEDIR.TAG").exists() else ():
            entry.skip = entry.depth > 0
            if not (entry.is_folder or entry.name.startswith((".", "CACHEDIR.TAG", "README", "@"))):
                yield entry

    def _best_of(self, by_size: list[str], sizes: dict[str, int]) -> Iterator[str]:
        """Secrets and databases under any name, uncommitted work, whole histories, and some small files."""
        in_git = f"{os.sep}.git{os.sep}"
        files = [path for path in by_size if not (self._found[path].is_folder or in_git in path)]
        for path in dict.fromkeys((*files[-_MOST_OF_THE_REST:], *files[:_MOST_OF_THE_REST])):
            with suppress(OSError):
                yield from [path] * looks_precious(Path(path))
        room = LARGEST_WHOLE
        for root in self._repositories:
            with suppress(CannotTell, OSError):
                if git := self._disk.git_at(root):
                    new = git.files("ls-files", "--others", "--exclude-standard")
                    names = (*(each.path for each in git.changes()), *new[:_MOST_WHOLE])
                    yield from (path for name in names if (path := str(root / name)) in sizes)
            history = [path for path in by_size if f"{path}{os.sep}".startswith(f"{root}{in_git}")]
            if (size := sum(map(sizes.__getitem__, history))) <= room and len(history) <= _MOST_WHOLE:
                room -= size
                yield from history
        for path in files[:_MOST_OF_THE_REST]:
            if (room := room - sizes[path]) >= 0:
                yield path
