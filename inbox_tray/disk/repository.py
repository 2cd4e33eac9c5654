"""Finding a git repository and its present branch from its files alone, without starting git."""

import os
import re
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from inbox_tray.disk.files import is_local, read_start
from inbox_tray.support.place import normalize

_MAX_DEPTH = 40
_MAX_WORKTREES = 500
_MAX_PACKED_REFS = 256 * 1024
_COMMIT = re.compile(r"[0-9a-f]{40}(?:[0-9a-f]{24})?")
# No dot starts a part, which also leaves out the placeholder that the reftable format keeps in HEAD.
_ON_BRANCH = re.compile(r"ref: refs/heads((?:/[^./\\\0][^/\\\0]*)+)")


@dataclass(frozen=True, slots=True)
class Repository:
    root: Path
    git_dir: Path
    common_dir: Path
    """Where the objects and branches are. A linked worktree shares it with the main one."""

    def main_root(self) -> Path:
        """For a linked worktree, the main one, or the bare repository. Any other is its own."""
        common_dir = Path(os.path.realpath(self.common_dir))
        if str(common_dir) == os.path.realpath(self.git_dir):
            return self.root
        return common_dir.parent if common_dir.name.startswith(".") else common_dir

    def head(self) -> tuple[str, str]:
        """The branch and its commit. Either is empty if there is none, or it is not quickly found."""
        head = _line(self.git_dir / "HEAD")
        if _COMMIT.fullmatch(head):
            return "", head
        if not (found := _ON_BRANCH.fullmatch(head)):
            return "", ""
        ref = f"refs/heads{found[1]}"
        commit = _line(self.common_dir / ref) or self._packed(ref)
        return found[1][1:], commit if _COMMIT.fullmatch(commit) else ""

    def worktrees(self) -> list["Repository"]:
        """The main working tree and the linked ones that are in place, each of which points back here."""
        common_dir = Path(os.path.realpath(self.common_dir))
        claimed = {common_dir: common_dir.parent}
        for record in islice(common_dir.glob("worktrees/*"), _MAX_WORKTREES):
            claimed[record] = (record / _line(record / "gitdir")).parent
        return [
            tree
            for git_dir, root in claimed.items()
            if is_local(normalize(str(root)))
            and (tree := repository_at(Path(os.path.realpath(root))))
            and os.path.realpath(tree.git_dir) == str(git_dir)
        ]

    def _packed(self, ref: str) -> str:
        packed = _read(self.common_dir / "packed-refs", _MAX_PACKED_REFS)
        before, found, _ = packed.partition(f" {ref}\n".encode())
        return before.rpartition(b"\n")[2].decode(errors="replace") if found else ""


def repository_at(root: Path) -> Repository | None:
    git_dir = root / ".git"
    if (pointer := _line(git_dir)).startswith("gitdir: "):
        git_dir = root / pointer.removeprefix("gitdir: ")
    if not is_local(normalize(str(git_dir))) or not _line(git_dir / "HEAD"):
        return None
    common_dir = git_dir / _line(git_dir / "commondir")
    return Repository(root, git_dir, common_dir) if is_local(normalize(str(common_dir))) else None


def repository_of(folder: Path) -> Repository | None:
    """The nearest repository at or above a folder."""
    path = os.path.realpath(folder)
    for _ in range(_MAX_DEPTH):
        if os.path.lexists(f"{path}/.git") and (found := repository_at(Path(path))):
            return found
        parent = os.path.dirname(path)  # noqa: PTH120 (a `Path` for each level costs more than the look-up)
        if parent == path:
            break
        path = parent
    return None


def _read(path: Path, limit: int) -> bytes:
    try:
        return read_start(path, limit)
    except OSError:
        return b""


def _line(path: Path) -> str:
    return _read(path, 4096).decode(errors="replace").strip()
