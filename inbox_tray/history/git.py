"""Keeping and restoring what lives inside a repository: commits, branches, stashes and the index.

Commits are kept as a pack outside the repository, where neither git's clean-up nor an agent reaches them.
As everywhere in the app, git may not run a hook, a filter or anything else that the repository names.
"""

import os
import shutil
import tempfile
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Self

from inbox_tray.analysis.impact import GitParts
from inbox_tray.disk.discards import Stash
from inbox_tray.disk.disk import Disk
from inbox_tray.disk.files import CannotTell, Obstacle
from inbox_tray.disk.git import Git
from inbox_tray.disk.repository import Repository
from inbox_tray.history.contents import Writer
from inbox_tray.history.manifest import GitCopy

IndexRows = dict[str, list[str]]

_SKIPPED = " S"
"""It ends the row of a file that is marked skip-worktree."""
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

    def copy(self, named: GitParts, writer: Writer, index: IndexRows | None = None) -> GitCopy:
        """`index` has the rows as they were, if they are no longer so."""
        index = self.index_rows(named.indexed) if index is None else index
        blobs = (blob for rows in index.values() for blob in blobs_of(rows))
        pack = ""
        if wanted := [*commits_of(named), *blobs]:
            pack, _ = writer.add_file(self._pack(wanted, self._bases(named)))
        return GitCopy(
            self.repository, self.branch(), named.refs, named.stashes, index, named.remote_tips, pack
        )

    def index_rows(self, names: Collection[str]) -> IndexRows:
        return rows_by_name(self.index.rows.split("\0") if names else (), names)

    def stash_list(self) -> list[Stash]:
        """The newest first."""
        if "refs/stash" not in self.refs:
            return []
        rows = self._about_refs(
            "log", "--walk-reflogs", "--no-show-signature", "--format=%H %gs", "refs/stash", "--"
        )
        return [Stash(*row.split(" ", 1)) for row in rows.split("\n") if row]

    def unchanged_blobs(self) -> dict[str, tuple[str, int]]:
        """The id and size of each file's blob, where no filter stands between the two."""
        plain = set(self.files("ls-files", paths=[":(attr:!filter !ident !working-tree-encoding)"]))
        plain -= {each.path for each in self.changes()}
        rows = (row.partition("\t") for row in self.index.rows.split("\0"))
        blobs = {
            name: entry.split()[2] for entry, _, name in rows if name in plain and entry.startswith("H 100")
        }
        answer = self._about_files("cat-file", "--batch-check", given=_lines(blobs.values()))
        sizes = {row[0]: int(row[2]) for row in map(str.split, answer.splitlines()) if row[1] == "blob"}
        return {name: (blob, sizes[blob]) for name, blob in blobs.items() if blob in sizes}

    def has_own_commits(self, ref: str, besides: str, since_ns: int) -> bool:
        others = (commit for name, commit in self.refs.items() if name != ref)
        given = _lines((self.refs[ref], *(f"^{each}" for each in (*others, self.commit(besides)) if each)))
        return bool(
            self._about_refs("rev-list", "-1", f"--max-age={since_ns // 10**9}", "--stdin", given=given)
        )

    def last_before(self, commit: str, moment_ns: int) -> str:
        """The newest commit in its history that is older than that, if any."""
        return self._about_refs("rev-list", "-1", f"--min-age={moment_ns // 10**9 - 1}", commit).strip()

    def differing(self, first: str, second: str) -> list[str]:
        """The files in which two commits differ."""
        return self.files(
            "diff-tree", "-r", "--name-only", "--no-renames", "--ignore-submodules=all", first, second
        )

    def add_pack(self, digest: str, pieces: Iterable[bytes]) -> None:
        pack = self.repository.common_dir / "objects" / "pack" / f"pack-{digest[:40]}.pack"
        if not (pack.exists() and pack.with_suffix(".idx").exists()):
            pack.parent.mkdir(exist_ok=True)
            pack.unlink(missing_ok=True)
            try:
                with pack.open("xb") as file:
                    file.writelines(pieces)
                    file.flush()
                    os.fsync(file.fileno())
                self._about_refs("index-pack", str(pack))
            except BaseException:
                pack.unlink(missing_ok=True)
                raise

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
        rows = (row.partition("\t") for row in self.files("ls-tree", "-r", commit))
        then = {name: "{0} {2} 0".format(*entry.split()) for entry, _, name in rows}
        now, apart = self.index_rows(names), self.not_for_checkout(names)
        if given := "".join(
            f"{name}\0" for name in names if name not in apart and (now[name] or name in then)
        ):
            restore = ("restore", f"--source={commit}", "--staged", "--worktree")
            self._about_files(
                *_WRITING_THE_INDEX, *restore, "--pathspec-from-file=-", "--pathspec-file-nul", given=given
            )
            # A `.gitattributes` may have just come back. With a pointer's size, a file would show as changed.
            apart |= self.filtered(names)
        is_here = {name: os.path.lexists(self.repository.root / name) for name in apart}
        mark = {name: _SKIPPED * (self.is_on("core.sparsecheckout") and not is_here[name]) for name in apart}
        self.set_index_rows({name: [then[name] + mark[name]] if name in then else [] for name in apart})

    def filtered(self, names: Collection[str]) -> set[str]:
        """Git has these only in another form, such as a pointer."""
        given = "".join(f"{name}\0" for name in names)
        words = self._about_files("check-attr", "-z", "--stdin", "filter", given=given).split("\0")
        return {
            name
            for name, value in zip(words[::3], words[2::3], strict=False)
            if value not in ("unspecified", "unset")
        }

    def not_for_checkout(self, names: Collection[str]) -> set[str]:
        """Files under a filter, and those that seem to be outside a sparse checkout."""
        found = self.filtered(names)
        if self.is_on("core.sparsecheckout"):
            root, rows = self.repository.root, self.index_rows(names)
            found |= {
                name
                for name, own in rows.items()
                if (own[0].endswith(_SKIPPED) if own else not (root / name).parent.is_dir())
            }
        return found

    def set_index_rows(self, rows: dict[str, list[str]]) -> None:
        removal = "0 " + "0" * (64 if self.settings.get("extensions.objectformat") == "sha256" else 40)
        plain = ((row.removesuffix(_SKIPPED), name) for name, own in rows.items() for row in (removal, *own))
        if given := "".join(f"{row}\t{name}\0" for row, name in plain):
            self._about_files(*_WRITING_THE_INDEX, "update-index", "-z", "--index-info", given=given)
        if given := "".join(f"{name}\0" for name, own in rows.items() if own and own[0].endswith(_SKIPPED)):
            self._about_files(
                *_WRITING_THE_INDEX, "update-index", "--skip-worktree", "-z", "--stdin", given=given
            )

    def set_ref(self, ref: str, commit: str, message: str = "Inbox Tray: undo") -> None:
        """Without a commit, the ref is deleted."""
        self._change_refs(
            "update-ref", "-m", message, *(("--create-reflog", ref, commit) if commit else ("-d", ref))
        )
        if self._about_refs("rev-parse", "--verify", "--quiet", ref, may_fail=True).strip() != commit:
            raise CannotTell(Obstacle.GIT_FAILED, ref)

    def change_stashes(self, added: list[Stash], dropped: Collection[Stash]) -> None:
        """The others stay in the list throughout, so that a crash cannot lose them."""
        gone, stashes = {each.commit for each in dropped}, self.stash_list() if dropped else []
        places = [f"refs/stash@{{{place}}}" for place, each in enumerate(stashes) if each.commit in gone]
        if len(places) < len(stashes):
            for place in reversed(places):
                self._change_refs("reflog", "delete", "--updateref", "--rewrite", place)
        elif places:
            self.set_ref("refs/stash", "")
        for stash in reversed(added):
            self.set_ref("refs/stash", stash.commit, stash.message or "stash")

    def _change_refs(self, *words: str) -> None:
        """It runs no hook.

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
        self._run([*options, *words], environment)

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


def rows_by_name(rows: Iterable[str], names: Iterable[str]) -> IndexRows:
    """From the rows of `git ls-files -v --stage`."""
    found: IndexRows = {name: [] for name in names}
    for row in rows:
        entry, _, name = row.partition("\t")
        if name in found:
            found[name].append(entry[2:] + _SKIPPED * (entry[0] in "Ss"))
    return found


def blobs_of(rows: Iterable[str]) -> list[str]:
    return [row.split()[1] for row in rows if not row.startswith("160000")]


def commits_of(kept: GitParts | GitCopy) -> list[str]:
    stashes, tips = (each.commit for each in kept.stashes), (each.commit for each in kept.remote_tips)
    return [*filter(None, kept.refs.values()), *stashes, *tips]


def _lines(words: Iterable[str]) -> str:
    return "".join(f"{word}\n" for word in words)
