"""The content of files whose changes a git command would drop, with and without those changes."""

import stat
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from inbox_tray.disk.contents import is_precious
from inbox_tray.disk.disk import Disk
from inbox_tray.disk.files import status_of
from inbox_tray.disk.git import Git
from inbox_tray.step import GitCommand

_LARGEST = 512 * 1024


class Versions(NamedTuple):
    """A content is None for a large file or a link, and empty where the file is absent."""

    name: str
    changed: bytes | None
    base: bytes | None


def holds_secrets(name: str) -> bool:
    """By its name, or that of any folder above it in the repository."""
    *folders, file = name.split("/")
    return any(is_precious(file, folder) for folder in folders or [""])


def uncommitted(names: Sequence[str], command: GitCommand, git: Git, disk: Disk) -> Iterator[Versions]:
    """For files that `command` overwrites. What stays staged is not lost, so there the index is the base."""
    staged = _contents(git, "", names)
    base = staged if _keeps_the_index(command, git) else _contents(git, git.known_commit("HEAD"), names)
    for name in names:
        path = git.repository.root / name
        status = status_of(path)
        is_readable = status and stat.S_ISREG(status.st_mode) and status.st_size <= _LARGEST
        # A folder on the way may have become a link, which git would replace and not follow.
        changed = disk.read(path, _LARGEST) if is_readable and path.resolve() == path else None
        yield Versions(name, staged[name] if changed == base[name] else changed, base[name])


def stashed(names: Sequence[str], stash: str, git: Git) -> Iterator[Versions]:
    """A stash keeps its untracked files in a third parent."""
    changed, base = _contents(git, stash, names), _contents(git, git.known_commit(f"{stash}^"), names)
    untracked = _contents(git, parent, names) if (parent := git.commit(f"{stash}^3")) else {}
    for name in names:
        yield Versions(name, untracked.get(name, b"") if changed[name] == b"" else changed[name], base[name])


def _keeps_the_index(command: GitCommand, git: Git) -> bool:
    if command.name == "restore":
        return not command.has("-S", "--staged", "-s", "--source")
    if command.name != "checkout":
        return False
    if command.paths:
        return not command.words
    return (
        bool(command.words)
        and not git.commit(command.words[0])
        and bool(git.files("ls-files", folder=git.repository.root / command.folder, paths=command.words[:1]))
    )


def _contents(git: Git, commit: str, names: Sequence[str]) -> Mapping[str, bytes | None]:
    """As a commit has them, or else as they are staged."""
    if not names:
        return {}
    question = ("ls-tree", "-r", commit) if commit else ("ls-files", "--stage")
    ids = {}
    for row in git.files(*question, paths=[f":(literal){name}" for name in names]):
        about, _, name = row.partition("\t")
        fields = about.split()
        ids[name] = fields[2 if commit else 1] if fields[0].startswith("100") else ""
    blobs = git.blobs({ids[name] for name in names if ids.get(name)}, _LARGEST)
    return {name: blobs.get(ids[name]) if name in ids else b"" for name in names}
