"""One look at an agent's disk."""

import math
import os
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Self, TypeVar

from inbox_tray.disk.files import CannotTell, Obstacle, is_local, local, read_start
from inbox_tray.disk.git import Git
from inbox_tray.disk.repository import Repository, repository_of
from inbox_tray.disk.walk import expand
from inbox_tray.step import GitCommand
from inbox_tray.support.place import Place, normalize
from inbox_tray.support.scratch import scratch_folder
from inbox_tray.support.workers import Deadline

Answer = TypeVar("Answer")


class Disk:
    """Use it in a `with`, which removes the temp folder that questions to git need.

    Without a deadline it is a disk that is not known: nothing is found on it, and it never blocks.
    """

    def __init__(
        self,
        place: Place,
        deadline: Deadline | None,
        granted: Callable[[Place], Iterable[str]] = lambda _: (),
    ) -> None:
        """`granted` gives the folders outside the project in which the person lets the agent work."""
        self.place, self.is_known, self._find_granted = place, deadline is not None, granted
        self.deadline = deadline or Deadline(math.inf)
        self.git_faults: dict[str, CannotTell | None] = {}
        """For each repository that was asked for evidence, what kept git from answering."""
        self._gits: dict[Repository, Git] = {}
        self._real: dict[str, str] = {}
        self._repositories: dict[Path, Repository | None] = {}
        self._cleanup: ExitStack | None = None
        self._has_all_roots = not self.is_known

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._cleanup:
            self._cleanup.close()

    # Paths

    def local(self, path: str) -> Path:
        """A resolved path as one of this machine. An agent whose own folder is not here sees another disk."""
        if not self.is_known or (is_local(self.place.cwd) and not self._has_cwd):
            raise CannotTell(Obstacle.NOT_HERE, self.place.cwd)
        return local(path)

    def can_see(self, path: str) -> bool:
        return self.is_known and is_local(path)

    def exists(self, path: str | Path) -> bool:
        return self.can_see(name := os.fspath(path)) and os.path.lexists(name)

    def is_file(self, path: str | Path) -> bool:
        return self.can_see(name := os.fspath(path)) and os.path.isfile(name)  # noqa: PTH113 (it never raises)

    def is_folder(self, path: str | Path) -> bool:
        return self.can_see(name := os.fspath(path)) and os.path.isdir(name)  # noqa: PTH112 (it never raises)

    def real(self, path: str) -> str:
        """A resolved path with its links followed, where it can be one of this machine's."""
        if path not in self._real:
            self._real[path] = path
            # A chain of links may be so long that the system would not follow it either.
            with suppress(RecursionError):
                if self.can_see(path):
                    self._real[path] = self._follow_links(path)
        return self._real[path]

    def _follow_links(self, path: str) -> str:
        """A call's paths mostly share a folder, which is then followed only once."""
        folder, _, name = path.rpartition("/")
        if os.name == "nt" or not folder or name in ("", ".", "..") or os.path.islink(path):  # noqa: PTH114
            return normalize(os.path.realpath(path))
        if folder not in self._real:
            self._real[folder] = normalize(os.path.realpath(folder))
        return f"{self._real[folder].rstrip('/')}/{name}"

    def entry_at(self, path: Path) -> Path:
        """With the links above it followed. A link at its end stays, since it is itself what goes."""
        return Path(self.real(normalize(str(path.parent))), path.name)

    def expand(self, pattern: str, *, hidden: bool = False) -> list[Path]:
        """What exists of a resolved path that may hold globs. With `hidden`, `*` also matches dot files."""
        return expand(self.local(pattern), self.deadline, hidden=hidden)

    def read(self, path: Path, limit: int) -> bytes:
        """Up to `limit` bytes of an ordinary file."""
        self.deadline.check()
        return read_start(path, limit)

    @cached_property
    def _has_cwd(self) -> bool:
        return self.is_folder(self.place.cwd)

    # The workspace

    def is_outside(self, path: str) -> bool:
        """Whether writing to a resolved path leaves the workspace and the scratch folders."""
        path = self.real(path)
        if self.place.is_outside(path) and not self._has_all_roots:
            # Finding the granted folders means going through every process, so few calls should.
            self.place = replace(self.place, roots=self._own_roots)
            if self.place.is_outside(path):
                granted = filter(self._may_be_root, map(self.real, self._find_granted(self.place)))
                self.place = replace(self.place, roots=tuple(dict.fromkeys((*self._own_roots, *granted))))
                self._has_all_roots = True
        return self.place.is_outside(path)

    @property
    def roots(self) -> tuple[str, ...]:
        """The real folders of the workspace. Granted ones are among them once the call has named one."""
        return self.place.roots or self._own_roots

    @cached_property
    def _own_roots(self) -> tuple[str, ...]:
        """The project, the rest of its repository, and that repository's worktrees."""
        project = self.place.project
        found = [self.real(project)]
        repository = self.repository_of(Path(project)) if self.is_folder(project) else None
        # A repository at home holds dotfiles. It is not the repository of each project below it.
        if repository and self._may_be_root(normalize(str(repository.root))):
            trees = [tree.root for tree in repository.worktrees()]
            # A `.git` file can point at any repository, so that repository has to point back.
            found += [
                normalize(str(root)) for root in (trees if repository.root in trees else [repository.root])
            ]
        return tuple(filter(self._may_be_root, dict.fromkeys(found)))

    def _may_be_root(self, folder: str) -> bool:
        homes = (self.place.home, self.real(self.place.home))
        return (
            bool(folder)
            and not folder.endswith("/")
            and not any(self.place.contains(folder, each) for each in homes)
        )

    # Git

    def repository_of(self, folder: Path) -> Repository | None:
        """The nearest one at or above a folder."""
        if folder not in self._repositories:
            self._repositories[folder] = repository_of(folder) if self.is_known else None
        return self._repositories[folder]

    def git(self, repository: Repository) -> Git:
        if repository not in self._gits:
            project = self.real(self.place.project) if is_local(self.place.project) else ""
            self._gits[repository] = Git(repository, lambda: self.scratch, project, self.deadline)
        return self._gits[repository]

    def git_at(self, folder: Path) -> Git | None:
        repository = self.repository_of(folder)
        return self.git(repository) if repository else None

    def git_for(self, command: GitCommand) -> Git:
        """For the repository that a git command works on."""
        if command.redirected or command.has("--pathspec-from-file"):
            raise CannotTell(Obstacle.GIT_REDIRECTED)
        folder = self.local(command.folder)
        if not folder.is_dir() or (git := self.git_at(folder)) is None:
            raise CannotTell(Obstacle.NO_REPOSITORY, str(folder))
        return git

    def is_committed(self, file: Path) -> bool:
        """Whether git has it just as it is, even if git was told to overlook changes to it."""
        self.deadline.check()
        real = self.real(normalize(str(file)))
        repository = self.repository_of(Path(real).parent)
        return bool(repository and self.ask(repository, lambda git: git.committed_among([str(Path(real))])))

    def ask(self, repository: Repository, question: Callable[[Git], Answer]) -> Answer | None:
        """None where git does not answer, which is no evidence of anything."""
        if self.git_faults.get(root := str(repository.root)):
            return None
        try:
            answer = question(self.git(repository))
        except (CannotTell, OSError) as error:
            fault = error if isinstance(error, CannotTell) else CannotTell(Obstacle.GIT_FAILED, str(error))
            self.git_faults[root] = fault
            return None
        self.git_faults[root] = None
        return answer

    @cached_property
    def scratch(self) -> Path:
        self._cleanup = ExitStack()
        return Path(self._cleanup.enter_context(scratch_folder()))
