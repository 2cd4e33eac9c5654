"""Whether anything is lost with a path: not if it is scratch, the session's own, or rebuildable.

The evidence for each kind:
- Rebuildable folders and files: A name from `resources/catalogue/contents.toml` with its marker, such as
  `node_modules` beside `package.json`. Git tracks nothing in it.
- Those with a general name, such as `dist`: The same, and git ignores it. It holds no secrets, database,
  repository or model weights.
- Scratch: A path inside a temp folder that neither holds the project nor lies in it, or a result of
  `mktemp`.
- What this session made: The gate saw it made, and nothing in it is older than that.
- Git commands: They drop nothing: restoring unchanged files, deleting a merged branch, resetting a clean
  tree, `git rm` of committed files.
- A branch that was merged by a squash: One commit on the main branch has its whole change. The branch is
  copied first.
- A branch on the remote: The remote's main branch has its work, as last fetched. A name such as `staging` or
  `release/2` never counts.
- `git fetch && git reset --hard origin/main`: No file is changed, and the remote had every commit at the
  last fetch.
- A container, a database, or a local cluster: This line or session made it, and that command worked.
  If the result is not known, the name must have a word such as `tmp` or `test`.

An ignored, rebuildable name may be absent. Any other missing target proves nothing, since the agent may see
another disk.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import chain, takewhile
from pathlib import Path

from inbox_tray.analysis.file_history import COPIED, FileHistory
from inbox_tray.call import Call
from inbox_tray.disk.contents import Rebuildables
from inbox_tray.disk.disk import Disk
from inbox_tray.disk.walk import walk
from inbox_tray.loss import LossReason
from inbox_tray.support.place import normalize

# A file system's clock is coarser than the system's.
_CLOCK_SLACK_NS = 50_000_000


class Evidence:
    def __init__(self, disk: Disk, call: Call, history: FileHistory) -> None:
        self.disk, self._call, self._history = disk, call, history
        self.created: list[Path] = []
        """By this call."""
        self.move_destinations: list[Path] = []
        """Where this call moves the person's files."""
        self.unstashes = False
        self._roots = list(map(Path, disk.roots))
        self._rebuildables = Rebuildables(disk, self._roots)

    def classify_paths(self, paths: Collection[Path]) -> dict[Path, LossReason]:
        """For real paths, which need not exist."""
        found = {path: self._without_git(path) for path in paths}
        rebuildable = self._rebuildables.among(path for path, reason in found.items() if reason is None)
        return {
            path: reason or (LossReason.REBUILDABLE if path in rebuildable else self._as_it_stands(path))
            for path, reason in found.items()
        }

    def ask_git_at_once(self, paths: Iterable[Path]) -> None:
        """Git remembers its answers, so the steps of a hundred packages start it once between them."""
        self._rebuildables.among(paths)

    def rebuildable_inside(self, top: Path, paths: Iterable[Path]) -> set[Path]:
        """A folder outside the workspace is taken for a project of its own."""
        rebuildables = self._rebuildables if self.is_inside(top) else Rebuildables(self.disk, [top])
        return rebuildables.among(path for path in paths if not self._was_moved_into(path))

    def is_general_output(self, path: Path) -> bool:
        """Whether a rebuildable path lies in a folder such as `dist`, where people put things too."""
        return self._rebuildables.is_in_general_folder(path)

    def is_own_output(self, path: Path) -> bool:
        """Whether this session made the file, other than by copying."""
        return (self._history.created_at(self._call, normalize(str(path))) or COPIED) != COPIED

    def is_inside(self, path: Path) -> bool:
        return any(map(path.is_relative_to, self._roots))

    def is_scratch(self, path: Path) -> bool:
        name, place = normalize(str(path)), self.disk.place
        if (temp := place.temp_folder_of(name)) in ("", name):
            return False
        for own in (self.disk.real(place.home), self.disk.real(place.project)):
            holds_temp = own != temp and place.contains(own, temp)  # as the home folder does on Windows
            if place.contains(name, own) or (place.contains(own, name) and not holds_temp):
                return False
        return not any(path.is_relative_to(root) or root.is_relative_to(path) for root in self._roots)

    def _without_git(self, path: Path) -> LossReason | None:
        self.disk.deadline.check()
        if self._was_moved_into(path):
            return LossReason.LOCAL_CONTENT
        if self.is_scratch(path):
            return LossReason.SCRATCH
        return LossReason.CREATED if not self.unstashes and self._is_created(path) else None

    def _as_it_stands(self, path: Path) -> LossReason:
        return LossReason.LOCAL_CONTENT if self.disk.exists(path) else LossReason.MISSING

    def _was_moved_into(self, path: Path) -> bool:
        name, contains = normalize(str(path)), self.disk.place.contains
        own = (normalize(str(each)) for each in self.move_destinations)
        if any(contains(name, each) or contains(each, name) for each in own):
            return True
        if not (earlier := self._earlier_destinations):
            return False
        key = self._key(name)
        rest = range(bisect_left(earlier, key), len(earlier))
        below = (earlier[at] for at in takewhile(lambda at: earlier[at].startswith(key), rest))
        above = (key[: at + 1] for at, letter in enumerate(key) if letter == "/")
        known = (each for each in above if earlier[bisect_left(earlier, each) % len(earlier)] == each)
        return any(self.disk.exists(each[:-1]) for each in chain(known, below))

    def _key(self, name: str) -> str:
        return f"{name.lower() if self.disk.place.windows else name}/"

    def _is_created(self, path: Path) -> bool:
        if any(map(path.is_relative_to, self.created)):
            return True
        times = (self._history.created_at(self._call, normalize(str(each))) for each in (path, *path.parents))
        if (made_at := next(filter(None, times), None)) is None:
            return False
        # A file that is older than its folder was brought there.
        unreadable: list[str] = []
        files = (each for each in walk(path, self.disk.deadline, unreadable) if not each.is_folder)
        return all(each.status.st_mtime_ns >= made_at - _CLOCK_SLACK_NS for each in files) and not unreadable

    @cached_property
    def _earlier_destinations(self) -> list[str]:
        return sorted(map(self._key, self._history.move_destinations()))
