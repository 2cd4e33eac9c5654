"""Asking git about a repository without letting that repository run anything or be written to.

A repository's configuration can name programs in dozens of ways, and new ways keep coming. So git reads
it only for questions about refs and commits, with every transport shut. Questions about working files and
all writes, where filters, monitors and hooks come in, go to a stand-in: an empty repository in a temp folder
that borrows the objects, the index and a short list of harmless settings, and has no other configuration.
"""

import hashlib
import os
import shutil
import stat
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO

from inbox_tray.disk.files import CannotTell, Obstacle, read_start, stamp_of, status_of
from inbox_tray.disk.repository import Repository
from inbox_tray.support.workers import Deadline, OutOfTime

_MAX_DESCRIBED = 20
_MOST_SEARCHED = 50
"""For more names than this, a set of all the tracked ones is quicker than a search for each."""
_LARGEST_COMPARED = 1024 * 1024
_SECONDS_KEPT = 300
_SECONDS_BETWEEN_SIGNS = 0.5
_MAX_OUTPUT = 128 * 1024 * 1024
_SUBMODULE = "160000"
_PROGRAM = "git.exe" if os.name == "nt" else "git"
_APPLES_TOOLS = (
    "/var/db/xcode_select_link/usr/bin",
    "/Applications/Xcode.app/Contents/Developer/usr/bin",
    "/Library/Developer/CommandLineTools/usr/bin",
)
_NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)
_INHERITED = (
    "HOME",
    "XDG_CONFIG_HOME",
    "GIT_CONFIG_GLOBAL",
    "USERPROFILE",
    "HOMEDRIVE",
    "HOMEPATH",
    "SYSTEMROOT",
)
_RESTRAINTS = {
    "GIT_ALLOW_PROTOCOL": "",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    "LC_ALL": "C",
}
_HARMLESS = (
    "core.attributesfile",
    "core.autocrlf",
    "core.checkstat",
    "core.eol",
    "core.excludesfile",
    "core.filemode",
    "core.ignorecase",
    "core.longpaths",
    "core.precomposeunicode",
    "core.sharedrepository",
    "core.sparsecheckout",
    "core.symlinks",
    "core.trustctime",
)


@dataclass(frozen=True, slots=True)
class Commits:
    count: int
    newest: list[str]


@dataclass(frozen=True, slots=True)
class Modified:
    """A tracked file that is not as it was committed, with the two letters of `git status --short`."""

    path: str
    staged: str
    unstaged: str
    skipped: bool = False
    """It is marked skip-worktree, so most commands leave the edit alone."""


@dataclass
class Index:
    """The rows of `git ls-files -v --stage` as one text, which takes a tenth of the memory of a table."""

    stamp: tuple[int, ...]
    head: str
    rows: str
    staged: frozenset[str] | None = None
    used_at: float = 0

    def blob_of(self, name: str) -> str:
        """Empty for a file that is not tracked, or is in conflict."""
        end = self.rows.find(f" 0\t{name}\0")
        return self.rows[self.rows.rfind(" ", 0, end) + 1 : end] if end > 0 else ""

    @cached_property
    def folded(self) -> str:
        return self.rows.lower()

    @cached_property
    def has_marks(self) -> bool:
        """Whether git was told to overlook changes to any file."""
        return any(self.rows.startswith(mark) or f"\0{mark}" in self.rows for mark in "hSs")


_indexes: dict[Path, Index] = {}


def forget_old_indexes() -> None:
    for git_dir, index in list(_indexes.items()):
        if time.monotonic() - index.used_at > _SECONDS_KEPT:
            _indexes.pop(git_dir, None)


def blob_id(content: bytes, length: int) -> str:
    """As git names it, in a repository whose ids have that length."""
    digest = hashlib.new(
        "sha1" if length == 40 else "sha256", b"blob %d\0" % len(content), usedforsecurity=False
    )
    digest.update(content)
    return digest.hexdigest()


class Git:
    def __init__(
        self, repository: Repository, scratch: Callable[[], Path], project: str, deadline: Deadline
    ) -> None:
        self.repository = repository
        self._scratch = scratch
        self._deadline = deadline
        self._ignored: dict[Path, bool] = {}
        self._commits: dict[str, str] = {}
        self._project = project
        self._all_changes: list[Modified] | None = None

    @cached_property
    def settings(self) -> dict[str, str]:
        entries = self._about_refs("config", "--list", "-z").split("\0")
        return {key: value if given else "true" for key, given, value in (e.partition("\n") for e in entries)}

    @cached_property
    def refs(self) -> dict[str, str]:
        """Each ref's full name and what it points at. Symbolic ones, as `origin/HEAD`, are left out."""
        rows = self._about_refs("for-each-ref", "--format=%(refname) %(objectname) %(symref)").split("\n")
        return {name: target for name, target, alias in (row.split(" ") for row in rows if row) if not alias}

    def is_on(self, setting: str) -> bool:
        return self.settings.get(setting, "").lower() in ("true", "yes", "on", "1")

    def branch(self) -> str:
        name = self._about_refs("symbolic-ref", "--quiet", "HEAD", may_fail=True)
        return name.strip().removeprefix("refs/heads/")

    def commit(self, revision: str) -> str:
        """The id that a revision stands for, or nothing. From here on only ids are passed to git."""
        if not revision or revision[0] in "-:^" or not revision.isprintable():
            return ""
        if revision == "HEAD" and (head := self.repository.head()[1]):
            return head
        if revision not in self._commits:
            question = ("rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}")
            self._commits[revision] = self._about_refs(*question, may_fail=True).strip()
        return self._commits[revision]

    def known_commit(self, revision: str) -> str:
        if commit := self.commit(revision):
            return commit
        raise not_known(revision)

    def commits(self, tips: Iterable[str], without: Iterable[str]) -> Commits:
        """The commits that lead to any of `tips` and to none of `without`."""
        ends = set(without)
        if not (starts := [tip for tip in tips if tip not in ends]):
            return Commits(0, [])
        given = "".join([*(f"{tip}\n" for tip in starts), *(f"^{end}\n" for end in ends)])
        count = int(self._about_refs("rev-list", "--count", "--stdin", given=given))
        newest = self._described("%h %s (%an)", f"--max-count={_MAX_DESCRIBED}", "--stdin", given=given)
        return Commits(count, newest)

    def patches(self, tips: Collection[str], without: Iterable[str], most: int) -> str:
        """The changed lines of the newest commits that lead to any of `tips` and to none of `without`."""
        given = "".join([*(f"{tip}\n" for tip in tips), *(f"^{end}\n" for end in without)])
        ids = self._about_refs("rev-list", f"--max-count={most}", "--stdin", given=given) if tips else ""
        options = ("--stdin", "--root", "--no-commit-id", "-r", "-p", "-U0", "-M100%")
        return self._about_files("-c", "core.quotepath=off", "diff-tree", *options, given=ids) if ids else ""

    def annotated_tags_at(self, revision: str) -> list[str]:
        layout, commit = "--format=%(objecttype) %(refname:strip=2)", self.known_commit(revision)
        rows = self._about_refs("for-each-ref", layout, f"--points-at={commit}", "refs/tags").split("\n")
        return [row.removeprefix("tag ") for row in rows if row.startswith("tag ")]

    def committed_text(self, name: str, largest: int) -> str:
        """A file as the latest commit has it. Empty if it has not."""
        rows = self.files("ls-tree", "HEAD", paths=[name]) if self.commit("HEAD") else []
        return b"".join(self.blobs([row.split()[2] for row in rows], largest).values()).decode(
            errors="replace"
        )

    def stashes(self) -> list[str]:
        return (
            self._described("%s", "--walk-reflogs", "refs/stash", "--") if "refs/stash" in self.refs else []
        )

    def differing(self, old: str, new: str) -> list[str]:
        """The files that two commits do not have alike. None do where their trees are the same."""
        return self.files("diff-tree", "-r", "--name-only", "--ignore-submodules=none", old, new)

    def fork_point(self, one: str, other: str) -> str:
        return self._about_refs("merge-base", one, other, may_fail=True).strip()

    def touching(self, names: Sequence[str], start: str, end: str, most: int) -> list[str]:
        """The newest commits after `start` that change any of these files."""
        question = ("rev-list", f"--max-count={most}", "--no-merges", end, f"^{start}", "--")
        return self._about_files(*question, *(f":(literal){name}" for name in names)).split()

    def patch(self, old: str, new: str) -> str:
        return self._about_files("diff-tree", "-p", "--binary", "--unified=1", old, new)

    def lacking(self, commit: str, folder: Path, paths: Sequence[str]) -> list[str]:
        """The files that a commit has and the index has not."""
        if commit == self.index.head and not self._staged:
            return []
        question = (
            "diff-index",
            "--cached",
            "--name-only",
            "--diff-filter=D",
            "--ignore-submodules=all",
            commit,
        )
        return self.files(*question, folder=folder, paths=paths)

    def blobs(self, ids: Collection[str], largest: int) -> dict[str, bytes]:
        """The content of those that are at hand and not too large, as it is stored: no filter runs."""
        if not ids:
            return {}
        rows = self._about_files("cat-file", "--batch-check", given="".join(f"{each}\n" for each in ids))
        described = (row.split() for row in rows.splitlines())
        sizes = {row[0]: int(row[2]) for row in described if row[1] == "blob" and int(row[2]) <= largest}
        answer = self._about_files("cat-file", "--batch", given="".join(f"{each}\n" for each in sizes))
        content, end, found = answer.encode(errors="surrogateescape"), -1, {}
        for blob, size in sizes.items():  # each is a line about it, its content, and a line feed
            start = content.find(b"\n", end + 1) + 1
            end = start + size
            found[blob] = content[start:end]
        return found

    def tracked_among(self, paths: Collection[Path]) -> set[Path]:
        """Those that git tracks, or tracks anything in. On many disks `Dist` and `dist` are one folder."""
        names, rows = {path: self._name_of(path).lower() for path in paths}, self.index.folded
        if len(names) <= _MOST_SEARCHED:
            return {path for path, name in names.items() if f"\t{name}/" in rows or f"\t{name}\0" in rows}
        tracked = set()
        for row in rows.split("\0"):
            name = row.partition("\t")[2]
            while name and name not in tracked:
                tracked.add(name)
                name = name.rpartition("/")[0]
        return {path for path, name in names.items() if name in tracked}

    def ignored_among(self, paths: Collection[Path]) -> set[Path]:
        """A path that is absent is taken for a folder, so that a pattern such as `dist/` covers it."""
        new = (path for path in paths if path not in self._ignored)
        if names := {f"./{self._name_of(path)}{'' if os.path.lexists(path) else '/'}": path for path in new}:
            question, given = ("check-ignore", "-z", "--no-index", "--stdin"), "\0".join((*names, ""))
            ignored = set(self._about_files(*question, given=given, may_fail=True).split("\0"))
            self._ignored |= {path: name in ignored for name, path in names.items()}
        return {path for path in paths if self._ignored[path]}

    def committed_among(self, files: Collection[str]) -> set[str]:
        """Those whose present content is in the latest commit, byte for byte but for line ends."""
        start = len(str(self.repository.root).rstrip(os.sep)) + 1
        names = {path: path[start:].replace(os.sep, "/") for path in files}
        if len(names) > _MOST_SEARCHED:
            return {path for path, name in names.items() if name in self._unchanged}
        return {path for path, name in names.items() if self._is_committed(path, name)}

    def _is_committed(self, path: str, name: str) -> bool:
        """A small file is compared here, so that the scripts of many packages cost no start of git."""
        blob, status = self.index.blob_of(name), status_of(path)
        if not (blob and status) or name in self._staged:
            return False
        if status.st_size <= _LARGEST_COMPARED and stat.S_ISREG(status.st_mode):
            content = read_start(Path(path), _LARGEST_COMPARED)
            if (is_same := blob_id(content, len(blob)) == blob) or b"\r\n" not in content:
                return is_same
        return name in self._unchanged

    @cached_property
    def under_a_filter(self) -> set[str]:
        """Git has these only in another form, such as the pointers of LFS."""
        return self._tracked - set(self.files("ls-files", paths=[":(attr:!filter)"]))

    @cached_property
    def _tracked(self) -> set[str]:
        return {row.partition("\t")[2] for row in self.index.rows.split("\0") if row}

    @cached_property
    def _unchanged(self) -> set[str]:
        return self._tracked - self.under_a_filter - {each.path for each in self.changes()}

    @property
    def _staged(self) -> frozenset[str]:
        index = self.index
        if index.staged is None:
            question = ("diff-index", "--cached", "--name-only", "--ignore-submodules=all", index.head)
            index.staged = frozenset(self.files(*question) if index.head else self.files("ls-files"))
        return index.staged

    @cached_property
    def index(self) -> "Index":
        """It is kept from one look to the next, while the index and the latest commit are the same."""
        git_dir, head = self.repository.git_dir, self.repository.head()[1] or self.commit("HEAD")
        stamp = stamp_of(git_dir / "index")
        index = _indexes.get(git_dir)
        if index is None or (index.stamp, index.head) != (stamp, head):
            index = _indexes[git_dir] = Index(
                stamp, head, self._about_files("ls-files", "-z", "-v", "--stage")
            )
        index.used_at = time.monotonic()
        return index

    def _name_of(self, path: Path) -> str:
        return path.relative_to(self.repository.root).as_posix()

    def changes(self, folder: Path | None = None, paths: Sequence[str] = ()) -> list[Modified]:
        if not paths and self._all_changes is not None:
            return self._all_changes
        # Looking into a submodule would start a git that reads the submodule's own configuration.
        options = ("--porcelain", "--untracked-files=no", "--no-renames", "--ignore-submodules=all")
        rows = self.files("status", *options, folder=folder, paths=paths)
        found = {row[3:]: Modified(row[3:], row[0], row[1]) for row in rows}
        for name, skipped in self._overlooked_edits(folder, paths).items():
            found[name] = Modified(name, found[name].staged if name in found else " ", "M", skipped)
        if not paths:
            self._all_changes = list(found.values())
        return list(found.values())

    def files(self, *question: str, folder: Path | None = None, paths: Sequence[str] = ()) -> list[str]:
        """The rows of an answer from the stand-in. `paths` are git's patterns, as seen from `folder`."""
        patterns = [f"./{path}" if path.startswith("-") else path for path in paths]
        answer = self._about_files(question[0], "-z", *question[1:], "--", *patterns, folder=folder)
        return answer.split("\0")[:-1]

    def _overlooked_edits(self, folder: Path | None, paths: Sequence[str]) -> dict[str, bool]:
        """Edited files that are marked assume-unchanged or skip-worktree, and whether it is the latter.

        `git status` does not look at them, so they are compared in a scratch index that has no such marks.
        """
        where = folder if paths else None
        if not self.index.has_marks:
            return {}
        marked = {}
        for row in self.files("ls-files", "-v", "--stage", "--full-name", folder=where, paths=paths):
            self._deadline.check()
            name = row.partition("\t")[2]
            if row[0] in "hSs" and row[2:8] != _SUBMODULE and os.path.lexists(self.repository.root / name):
                marked[name] = row
        index = Path(tempfile.mkdtemp(dir=self._scratch()), "index")
        entries = "".join(f"{row[2:]}\0" for row in marked.values())
        self._about_files("update-index", "-z", "--index-info", given=entries, index=index)
        edited = self._about_files("ls-files", "-z", "--modified", index=index).split("\0")[:-1]
        return {name: marked[name][0] != "h" for name in edited}

    def _about_files(
        self,
        *question: str,
        folder: Path | None = None,
        given: str = "",
        index: Path | None = None,
        may_fail: bool = False,
    ) -> str:
        options, environment = self._stand_in
        environment = {**environment, "GIT_INDEX_FILE": str(index or self.repository.git_dir / "index")}
        words = ["-C", str(folder or self.repository.root), *options, *question]
        return self._run(words, environment, given, may_fail)

    @cached_property
    def _stand_in(self) -> tuple[list[str], dict[str, str]]:
        root, git_dir, common_dir = self.repository.root, self.repository.git_dir, self.repository.common_dir
        elsewhere = self.settings.get("core.worktree")
        if elsewhere and os.path.realpath(git_dir / elsewhere) != str(root):
            raise CannotTell(Obstacle.FILES_ELSEWHERE)
        long_ids = self.settings.get("extensions.objectformat") == "sha256"
        head = self.repository.head()[1] or self.commit("HEAD") or "ref: refs/heads/unborn"
        contents = {
            "HEAD": f"{head}\n".encode(),
            "config": b"[core]\nrepositoryformatversion=1\n"
            + b"[extensions]\nobjectformat=sha256\n" * long_ids,
            "objects/info/alternates": os.fsencode((common_dir / "objects").as_posix()) + b"\n",
        }
        for name in ("info/exclude", "info/attributes"):
            if (common_dir / name).is_file():
                contents[name] = read_start(common_dir / name, _MAX_OUTPUT)
        for part in git_dir.glob("sharedindex.*"):
            self._deadline.check()
            contents[part.name] = read_start(part, _MAX_OUTPUT)

        stand_in = Path(tempfile.mkdtemp(dir=self._scratch()))
        for name in ("refs", "info", "objects/info"):
            (stand_in / name).mkdir(parents=True)
        for name, content in contents.items():
            (stand_in / name).write_bytes(content)
        kept = [(key, self.settings[key]) for key in _HARMLESS if key in self.settings]
        return [word for key, value in kept for word in ("-c", f"{key}={value}")], {
            "GIT_DIR": str(stand_in),
            "GIT_WORK_TREE": str(root),
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_CONFIG_GLOBAL": str(stand_in / "none"),
        }

    def _described(self, layout: str, *selection: str, given: str = "") -> list[str]:
        rows = self._about_refs(
            "rev-list", "--encoding=UTF-8", f"--format=>{layout}", *selection, given=given
        )
        return [row[1:] for row in rows.split("\n") if row.startswith(">")]

    def _about_refs(self, *question: str, given: str = "", may_fail: bool = False) -> str:
        environment = {"GIT_DIR": str(self.repository.git_dir)}
        return self._run(["-c", "core.fsmonitor=", *question], environment, given, may_fail)

    def _run(
        self, words: list[str], environment: dict[str, str], given: str = "", may_fail: bool = False
    ) -> str:
        self._deadline.check()
        inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        # However much git prints, none of it is in memory until its size is known. Its errors go to a pipe,
        # whose end tells at once that git has finished. Python would otherwise poll for that.
        with tempfile.TemporaryFile() as output, _as_file(given) as given_file:
            try:
                process = subprocess.Popen(
                    [self._program, "--no-pager", *words],
                    stdin=given_file,
                    stdout=output,
                    stderr=subprocess.PIPE,
                    cwd=Path(self._program).parent,
                    env={**inherited, "PATH": os.pathsep.join(self._folders), **_RESTRAINTS, **environment},
                    creationflags=_NO_CONSOLE,
                )
            except ValueError as error:  # a word that no program can be given, such as one with a NUL
                raise _failed(str(error)) from None
            with process:
                errors = self._wait_for(process)
            if may_fail and process.returncode == 1:
                return ""
            if process.returncode:
                raise _failed(errors[:1000].partition(b"\n")[0].decode(errors="replace"))
            if output.seek(0, os.SEEK_END) > _MAX_OUTPUT:
                raise CannotTell(Obstacle.REPOSITORY_TOO_LARGE)
            output.seek(0)
            return output.read().decode(errors="surrogateescape")

    def _wait_for(self, process: subprocess.Popen[bytes]) -> bytes:
        """Returns its errors. A git that is working counts as progress, and one that hangs does not."""
        used = 0.0
        while True:
            try:
                return process.communicate(timeout=min(self._deadline.left, _SECONDS_BETWEEN_SIGNS))[1]
            except subprocess.TimeoutExpired:
                import psutil

                with suppress(psutil.Error, OSError):
                    before, used = used, sum(psutil.Process(process.pid).cpu_times()[:2])
                    if used > before:
                        self._deadline.note_progress()
                if self._deadline.left <= 0:
                    process.kill()
                    raise OutOfTime from None

    @cached_property
    def _folders(self) -> list[str]:
        return _trusted_folders([self.repository.root, *([Path(self._project)] if self._project else [])])

    @cached_property
    def _program(self) -> str:
        return _find_program(self._folders)


@contextmanager
def _as_file(given: str) -> Iterator[IO[bytes] | int]:
    if not given:
        yield subprocess.DEVNULL
        return
    with tempfile.TemporaryFile() as file:
        file.write(given.encode(errors="surrogateescape"))
        file.seek(0)
        yield file


def installed_git() -> tuple[str, str]:
    """The program and its version."""
    program = _find_program(_trusted_folders([]))
    try:
        done = subprocess.run(
            [program, "version"], capture_output=True, timeout=10, creationflags=_NO_CONSOLE
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise _failed(str(error)) from None
    if done.returncode:
        raise _failed(done.stderr.decode(errors="replace").partition("\n")[0])
    return program, done.stdout.decode(errors="replace").strip().removeprefix("git version ")


def _find_program(folders: Iterable[str]) -> str:
    for folder in folders:
        # Apple's `/usr/bin/git` is a stub, which opens an installer where these are missing.
        for each in _APPLES_TOOLS if sys.platform == "darwin" and folder == "/usr/bin" else (folder,):
            if found := shutil.which(str(Path(each, _PROGRAM))):
                return found
    raise CannotTell(Obstacle.NO_GIT)


def not_known(name: str) -> CannotTell:
    return CannotTell(Obstacle.UNKNOWN_TO_GIT, name)


def _failed(cause: str) -> CannotTell:
    return CannotTell(Obstacle.GIT_FAILED, cause.strip())


def _trusted_folders(writable: Sequence[Path]) -> list[str]:
    """The search path, without the places where the agent could have left a program named git."""
    folders = [Path(os.path.realpath(each)) for each in os.get_exec_path() if Path(each).is_absolute()]
    return [str(folder) for folder in folders if not any(map(folder.is_relative_to, writable))]
