"""One look at an agent's disk."""

import os
import re
from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Self, TypeVar

from inbox_tray.disk import globs
from inbox_tray.disk.disk import Deadline, is_local, local, read_start
from inbox_tray.disk.errors import CannotTell, Obstacle, OutOfTime
from inbox_tray.disk.git import Git
from inbox_tray.disk.git_command import GitCommand
from inbox_tray.disk.repository import Repository, repository_of
from inbox_tray.support.place import Place
from inbox_tray.support.scratch import scratch_folder

Answer = TypeVar("Answer")

_GIT_VARIABLE = re.compile(r"\bGIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|NAMESPACE)\b")


class Disk:
    """Use it in a `with`, which removes the temp folder that questions to git need."""

    def __init__(self, place: Place, deadline: Deadline) -> None:
        self.place = place
        self.deadline = deadline
        self._gits: dict[Repository, Git] = {}
        self._cleanup = ExitStack()
        self.git_faults: dict[str, CannotTell | None] = {}
        """For each repository that was asked for evidence, what kept git from answering."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def local(self, path: str) -> Path:
        """A resolved path as one of this machine. An agent whose own folder is not here sees another disk."""
        if is_local(self.place.cwd) and not Path(self.place.cwd).is_dir():
            raise CannotTell(Obstacle.NOT_HERE, self.place.cwd)
        return local(path)

    def expand(self, pattern: str, *, hidden: bool = False) -> list[Path]:
        """What exists of a resolved path that may hold globs. With `hidden`, `*` also matches dot files."""
        return globs.expand(self.local(pattern), self.deadline, hidden=hidden)

    def read(self, path: Path, limit: int) -> bytes:
        """Up to `limit` bytes of an ordinary file."""
        self.deadline.check()
        return read_start(path, limit)

    def git(self, repository: Repository) -> Git:
        if repository not in self._gits:
            project = os.path.realpath(self.place.project) if is_local(self.place.project) else ""
            self._gits[repository] = Git(repository, self.scratch, project, self.deadline)
        return self._gits[repository]

    def git_at(self, folder: Path) -> Git | None:
        """For the nearest repository at or above a folder."""
        repository = repository_of(folder)
        return self.git(repository) if repository else None

    def git_for(self, command: GitCommand, line: str) -> Git:
        """For the repository that a git command in `line` works on."""
        if command.redirected or command.has("--pathspec-from-file") or _GIT_VARIABLE.search(line):
            raise CannotTell(Obstacle.GIT_REDIRECTED)
        folder = self.local(command.folder)
        if not folder.is_dir() or (git := self.git_at(folder)) is None:
            raise CannotTell(Obstacle.NO_REPOSITORY, str(folder))
        return git

    def is_committed(self, file: Path) -> bool:
        """Whether git has it just as it is, even if git was told to overlook changes to it."""
        self.deadline.check()
        real = Path(os.path.realpath(file))
        if (repository := repository_of(real.parent)) is None:
            return False
        name = f":(literal){real.relative_to(repository.root).as_posix()}"
        return bool(
            self.ask(repository, lambda git: git.tracked_among([real]) and not git.changes(paths=[name]))
        )

    def ask(self, repository: Repository, question: Callable[[Git], Answer]) -> Answer | None:
        """None where git does not answer, which is no evidence of anything."""
        try:
            answer = question(self.git(repository))
        except OutOfTime:
            raise
        except (CannotTell, OSError) as error:
            fault = error if isinstance(error, CannotTell) else CannotTell(Obstacle.GIT_FAILED, str(error))
            self.git_faults[str(repository.root)] = fault
            return None
        self.git_faults.setdefault(str(repository.root), None)
        return answer

    @cached_property
    def scratch(self) -> Path:
        folder = scratch_folder()
        return Path(self._cleanup.enter_context(folder))
