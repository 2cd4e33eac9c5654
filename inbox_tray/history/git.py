"""Keeping and restoring what lives inside a repository: commits, branches, stashes and the index.

Commits are kept as a pack outside the repository, where neither git's clean-up nor an agent reaches them.
As everywhere in the app, git may not run a hook, a filter or anything else that the repository names.
"""

import os
import shutil
import tempfile
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import BinaryIO, Self

from inbox_tray.analysis.impact import GitParts
from inbox_tray.disk.discards import Stash
from inbox_tray.disk.disk import Disk
from inbox_tray.disk.files import CannotTell, Obstacle
from inbox_tray.disk.git import Git
from inbox_tray.disk.repository import Repository
from inbox_tray.history.manifest import GitCopy

_LONG_LIVED = ("main", "master", "trunk", "develop")
# A split index would leave its shared part in the stand-in's folder.
_WRITING_THE_INDEX = ("-c", "core.splitIndex=false", "--literal-pathspecs")


class RepositoryKeeper(Git):
    @classmethod
    def of(cls, repository: Repository, disk: Disk) -> Self:
        """A new one each time, since a `Git` remembers its answers."""
        return cls(
            repository,
            lambda: disk.scratch,
            os.path.realpath(disk.place.project or repository.root),
            disk.deadline,
        )

    def copy(self, named: GitParts, keep_file: Callable[[str, int], tuple[str, int]]) -> GitCopy:
        index = self.index_rows(named.indexed)
        blobs = (row.split()[1] for rows in index.values() for row in rows if not row.startswith("160000"))
        pack = ""
        if wanted := [*commits_of(named), *blobs]:
            file = self._pack(wanted, self._bases(named))
            pack, _ = keep_file(str(file), file.stat().st_size)
        return GitCopy(
            self.repository, self.branch(), named.refs, named.stashes, index, named.remote_tips, pack
        )

    def index_rows(self, names: Collection[str]) -> dict[str, list[str]]:
        rows: dict[str, list[str]] = {name: [] for name in names}
        for row in self.files("ls-files", "--stage") if names else ():
            entry, _, name = row.partition("\t")
            rows.get(name, []).append(entry)
        return rows

    def stash_commits(self) -> list[str]:
        if "refs/stash" not in self.refs:
            return []
        return self._about_refs("rev-list", "--walk-reflogs", "refs/stash", "--").split()

    def has_own_commits(self, ref: str, besides: str, since_ns: int) -> bool:
        others = (commit for name, commit in self.refs.items() if name != ref)
        given = _lines((self.refs[ref], *(f"^{each}" for each in (*others, self.commit(besides)) if each)))
        return bool(
            self._about_refs("rev-list", "-1", f"--max-age={since_ns // 10**9}", "--stdin", given=given)
        )

    def differing(self, first: str, second: str) -> list[str]:
        """The files in which two commits differ."""
        return self.files(
            "diff-tree", "-r", "--name-only", "--no-renames", "--ignore-submodules=all", first, second
        )

    def add_pack(self, digest: str, content: BinaryIO) -> None:
        pack = self.repository.common_dir / "objects" / "pack" / f"pack-{digest[:40]}.pack"
        if not (pack.exists() and pack.with_suffix(".idx").exists()):
            pack.parent.mkdir(exist_ok=True)
            pack.unlink(missing_ok=True)
            with pack.open("xb") as file:
                shutil.copyfileobj(content, file)
                file.flush()
                os.fsync(file.fileno())
            self._about_refs("index-pack", str(pack))

    def has_history_of(self, commits: Iterable[str]) -> bool:
        try:
            self._about_refs(
                "rev-list", "--objects", "--quiet", "--stdin", "--not", "--all", given=_lines(commits)
            )
        except CannotTell:
            self._deadline.check()
            return False
        return True

    def check_out(self, commit: str, names: Collection[str]) -> None:
        """Puts these files as the commit has them, in the index too. Git follows no link for that."""
        known = {*self.files("ls-files"), *self.files("ls-tree", "-r", "--name-only", commit)}
        if given := "".join(f"{name}\0" for name in names if name in known):
            restore = ("restore", f"--source={commit}", "--staged", "--worktree")
            self._about_files(
                *_WRITING_THE_INDEX, *restore, "--pathspec-from-file=-", "--pathspec-file-nul", given=given
            )

    def set_index_rows(self, rows: dict[str, list[str]]) -> None:
        removal = "0 " + "0" * (64 if self.settings.get("extensions.objectformat") == "sha256" else 40)
        given = "".join(f"{row}\t{name}\0" for name, own in rows.items() for row in (removal, *own))
        self._about_files(*_WRITING_THE_INDEX, "update-index", "-z", "--index-info", given=given)

    def set_ref(self, ref: str, commit: str, message: str = "Inbox Tray: undo") -> None:
        """Without a commit, the ref is deleted.

        The repository's configuration can name hooks for a change of refs. Git takes its configuration from
        `GIT_COMMON_DIR` and its refs from `GIT_DIR`, so it is given a stand-in for the first.
        """
        stand_in = Path(tempfile.mkdtemp(dir=self._scratch()))
        (stand_in / "refs").mkdir()
        formats = (name for name in ("objectformat", "refstorage") if f"extensions.{name}" in self.settings)
        (stand_in / "config").write_text(
            "[core]\nrepositoryformatversion=1\n[extensions]\n"
            + "".join(f"{name}={self.settings[f'extensions.{name}']}\n" for name in formats)
        )
        options, environment = self._stand_in
        environment = environment | {
            "GIT_DIR": str(self.repository.git_dir),
            "GIT_COMMON_DIR": str(stand_in),
            "GIT_OBJECT_DIRECTORY": str(self.repository.common_dir / "objects"),
        }
        change = ("--create-reflog", ref, commit) if commit else ("-d", ref)
        self._run([*options, "update-ref", "-m", message, *change], environment)
        if self._about_refs("rev-parse", "--verify", "--quiet", ref, may_fail=True).strip() != commit:
            raise CannotTell(Obstacle.GIT_FAILED, ref)

    def add_stash(self, stash: Stash) -> None:
        self.set_ref("refs/stash", stash.commit, stash.message or "stash")

    def _bases(self, named: GitParts) -> list[str]:
        """The history that a pack leaves out. A short-lived branch may be gone before the copy is needed."""
        going = {
            *named.refs,
            *(f"refs/remotes/{tip.remote}/{tip.branch}" for tip in named.remote_tips),
            "refs/stash",
        }
        staying = {ref: commit for ref, commit in self.refs.items() if ref not in going}
        lasting = [commit for ref, commit in staying.items() if ref.rpartition("/")[2] in _LONG_LIVED]
        return [*(() if named.may_move_further else named.staying), *(lasting or staying.values())]

    def _pack(self, wanted: Iterable[str], bases: Iterable[str]) -> Path:
        if (shallow := self.repository.common_dir / "shallow").is_file():
            shutil.copy(shallow, self._stand_in[1]["GIT_DIR"])
        folder = Path(tempfile.mkdtemp(dir=self._scratch()))
        given = _lines(wanted) + _lines(f"^{commit}" for commit in bases)
        name = self._about_files("pack-objects", "--revs", "--quiet", str(folder / "kept"), given=given)
        return folder / f"kept-{name.strip()}.pack"


def commits_of(kept: GitParts | GitCopy) -> list[str]:
    stashes, tips = (each.commit for each in kept.stashes), (each.commit for each in kept.remote_tips)
    return [*filter(None, kept.refs.values()), *stashes, *tips]


def _lines(words: Iterable[str]) -> str:
    return "".join(f"{word}\n" for word in words)
