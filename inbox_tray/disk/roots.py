"""The folders that make up the workspace, found from files alone, without starting git."""

import os
from collections.abc import Iterable
from pathlib import Path

from inbox_tray.disk.disk import is_local
from inbox_tray.disk.repository import repository_of
from inbox_tray.support.disk_access import may_read
from inbox_tray.support.place import Place, normalize


def roots(place: Place, granted: Iterable[str] = ()) -> tuple[str, ...]:
    """The project, the rest of its repository, that repository's worktrees, and the `granted` folders.

    Links are followed. The home folder and the folders above it are left out.
    """
    homes = {place.home, _real(place.home)}

    def counts(folder: str) -> bool:
        return bool(folder) and not folder.endswith("/") and not any(place.contains(folder, h) for h in homes)

    found = [_real(place.project), *map(_real, granted)]
    if is_local(place.project) and Path(place.project).is_dir():
        repository = repository_of(Path(place.project))
        # A repository at home holds dotfiles. It is not the repository of each project below it.
        if repository and counts(normalize(str(repository.root))):
            trees = [tree.root for tree in repository.worktrees()]
            # A `.git` file can point at any repository, so that repository has to point back.
            found += [
                normalize(str(root)) for root in (trees if repository.root in trees else [repository.root])
            ]
    return tuple(filter(counts, dict.fromkeys(found)))


def _real(folder: str) -> str:
    return normalize(os.path.realpath(folder)) if is_local(folder) else folder


def repository_root(folder: str) -> str:
    """Empty where the folder is in no repository on this machine."""
    if not (may_read() and is_local(folder) and Path(folder).is_dir()):
        return ""
    repository = repository_of(Path(folder))
    return normalize(str(repository.root)) if repository else ""
