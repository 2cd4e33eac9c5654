"""What a push sends, with what the same line commits and tags before it. The remote is never asked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatch
from functools import cached_property
from os.path import normpath
from pathlib import Path

from inbox_tray.disk.contents import is_secrets_file
from inbox_tray.disk.disk import Disk
from inbox_tray.disk.git import Git
from inbox_tray.disk.secrets import LARGEST_SEARCHED, may_hold_key, secrets_in, text_of
from inbox_tray.step import GitCommand

HEADS, TAGS = "refs/heads/", "refs/tags/"
_MOST_COMMITS, _MOST_FILES = 200, 2000
_FILE = re.compile(r'^diff --git .* "?b/(.*?)"?$', re.MULTILINE)
_HUNK = re.compile(r"^@@ \S+ \+(\d+).*\n", re.MULTILINE)
_COMPUTED = re.compile(r"\$\(.*\)|\$\{[^}]*\}|\$\w+")


@dataclass
class Outgoing:
    push: GitCommand
    earlier: Sequence[GitCommand]
    """The line's git commands before the push, in the same repository."""
    git: Git
    disk: Disk
    refs: dict[str, str] = field(init=False)
    """Each ref that is set on the remote, with the revision that it is set to."""

    def __post_init__(self) -> None:
        self.refs = dict(self._refs())

    def _earlier(self, *names: str) -> list[GitCommand]:
        return [each for each in self.earlier if each.name in names]

    @cached_property
    def _branch(self) -> str:
        for each in reversed(self._earlier("switch", "checkout", "branch")):
            made = each.has("-b", "-B", "-c", "-C", "--create")
            names = [*filter(None, each.values("-b", "-B", "-c", "-C", "--create")), *each.words]
            if each.name == "branch":
                if names and each.has("-m", "-M"):
                    return names[-1]
            elif names and (made or each.name == "switch" or HEADS + names[0] in self.git.refs):
                return names[0]
        return self.git.repository.head()[0] or self.git.branch()

    def _refs(self) -> Iterator[tuple[str, str]]:
        push, git = self.push, self.git
        specs = [*push.words, *push.paths][1:]
        tagging = (each for each in self._earlier("tag") if each.words and not each.has("-d", "-l"))
        made = [each.words[0] for each in tagging]
        for before, spec in zip(["", *specs], specs, strict=False):
            source, colon, name = spec.removeprefix("+").partition(":")
            if source and spec != "tag":
                is_current = source in ("HEAD", "@") or bool(re.search("--show-current|--abbrev-ref", source))
                name = name if colon else self._branch if is_current else source
                is_tag = before == "tag" or name in made or TAGS + name in git.refs
                ref = name if name.startswith("refs/") else (TAGS if is_tag else HEADS) + name
                yield _as_version(ref) if ref.startswith(TAGS) else ref, source
        if push.has("--all", "--branches", "--mirror"):
            yield from ((ref, ref) for ref in git.refs if ref.startswith(HEADS))
        elif not specs and not push.has("--tags"):
            follows = git.settings.get("push.default") in ("upstream", "tracking")
            merged = git.settings.get(f"branch.{self._branch}.merge") if follows else None
            yield merged or HEADS + self._branch, self._branch
        if push.has("--tags", "--mirror"):
            made += [ref.removeprefix(TAGS) for ref in git.refs if ref.startswith(TAGS)]
        elif push.has("--follow-tags") or git.is_on("push.followtags"):
            made += git.annotated_tags_at("HEAD")
        else:
            return
        yield from ((TAGS + _as_version(name), name) for name in made)

    @cached_property
    def _patch(self) -> str:
        git = self.git
        joined = [word for each in self._earlier("merge", "cherry-pick", "rebase") for word in each.words]
        tips = {
            git.refs.get(HEADS + name) or git.refs.get(TAGS + name) or git.commit(name) or git.commit("HEAD")
            for name in (*self.refs.values(), *joined)
        }
        sent = {commit for ref, commit in git.refs.items() if ref.startswith("refs/remotes/")}
        return git.patches(tips - sent - {""}, sent, _MOST_COMMITS)

    @cached_property
    def _to_be_committed(self) -> list[str]:
        if not (commits := self._earlier("commit")):
            return []
        names = [each.path for each in self.git.changes() if each.staged != " "]
        for each in (*self._earlier("add", "stage"), *commits):
            paths, adds = [*each.words, *each.paths], each.name != "commit"
            if paths or each.has("-a", "-A", "--all", "-u", "--update"):
                folder = Path(each.folder) if paths else None
                names += [change.path for change in self.git.changes(folder, paths)]
                if adds and not each.has("-u", "--update"):
                    ignoring = [] if each.has("-f", "--force") else ["--exclude-standard"]
                    question = ("ls-files", "--others", "--full-name", *ignoring)
                    names += self.git.files(*question, folder=folder, paths=paths)
        root = self.git.repository.root
        return [
            name for name in list(dict.fromkeys(names))[:_MOST_FILES] if not self._is_unstaged(root / name)
        ]

    def _is_unstaged(self, path: Path) -> bool:
        """The line takes it out of the index again, after its last `add`."""
        last = next(reversed(self._earlier("add", "stage", "reset", "restore", "rm")), None)
        return last is not None and last.name not in ("add", "stage") and _names(last, path)

    def will_commit(self, path: Path) -> bool:
        """For a file that the line writes first."""
        root, commits = self.git.repository.root, self._earlier("commit")
        if not (commits and path.is_relative_to(root)):
            return False
        adds = [
            each for each in self._earlier("add", "stage") if _names(each, path) or each.has("-A", "--all")
        ]
        if self.git.tracked_among([path]):
            return bool(adds) or any(each.has("-a", "--all") or _names(each, path) for each in commits)
        return any(each.has("-f", "--force") or not self.git.ignored_among([path]) for each in adds)

    def files(self) -> list[str]:
        """Those that it changes on the remote."""
        return [*_FILE.findall(self._patch), *self._to_be_committed]

    def secrets(self) -> Iterator[str]:
        """A key counts even if a later commit removes it, since the history is sent too."""
        _, *parts = _FILE.split(self._patch)
        for name, patch in zip(parts[::2], parts[1::2], strict=True):
            self.disk.deadline.note_progress()
            if not (may_hold_key(patch) or is_secrets_file(name.rpartition("/")[2])):
                continue
            header, *hunks = _HUNK.split(patch)
            if "\nBinary files /dev/null" in header:
                yield from secrets_in(name, "\0")
            removed = _marked("-", "".join(hunks[1::2]))
            for start, hunk in zip(hunks[::2], hunks[1::2], strict=True):
                yield from secrets_in(name, _marked("+", hunk), removed, int(start))
        for name in self._to_be_committed:
            self.disk.deadline.note_progress()
            if secrets_in(name, text := text_of(self.git.repository.root / name, self.disk)):
                yield from secrets_in(name, text, self.git.committed_text(name, LARGEST_SEARCHED))


def _names(command: GitCommand, path: Path) -> bool:
    named = (Path(normpath(Path(command.folder, word))) for word in (*command.words, *command.paths))
    return any(path.is_relative_to(each) or fnmatch(str(path), str(each)) for each in named)


def _marked(sign: str, hunk: str) -> str:
    return "\n".join(line[1:] for line in hunk.split("\n") if line.startswith(sign))


def _as_version(tag: str) -> str:
    """A tag that is computed, as `v$VERSION`, is taken for a version."""
    return _COMPUTED.sub("1.0.0", re.sub(r"(^|/)(?=\$)", r"\1v", tag))
