"""What a call or a session changed, for reading."""

import os
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from functools import reduce
from pathlib import Path
from typing import NamedTuple

from inbox_tray.disk.contents import is_precious
from inbox_tray.disk.disk import Disk
from inbox_tray.disk.files import CannotTell
from inbox_tray.disk.git import Commits
from inbox_tray.history.contents import Contents
from inbox_tray.history.copying import LARGEST_TEXT
from inbox_tray.history.errors import Damaged
from inbox_tray.history.git import RepositoryKeeper
from inbox_tray.history.manifest import GitCopy, Kind, Manifest, Node
from inbox_tray.present.diffs import unified
from inbox_tray.present.findings import Diff
from inbox_tray.support.text import Text
from inbox_tray.support.workers import Deadline

_HAS_CONTENT = (Kind.FILE, Kind.LINK)


class How(StrEnum):
    ADDED = "added"
    CHANGED = "changed"
    REMOVED = "removed"


class ChangedFile(NamedTuple):
    name: str
    """As seen from the project, with forward slashes. The whole path for a file outside it."""
    how: How
    before: Node
    after: Node
    is_shared: bool
    """Another call ran at the same time, and may have done it."""
    stretches: list[tuple[Node, Node]]
    """Before and after. There are several where someone else changed the file between two calls."""

    @property
    def is_secret(self) -> bool:
        """Its diff is only shown when it is asked for."""
        path = Path(self.before.path)
        return is_precious(path.name, path.parent.name)


class ChangedRef(NamedTuple):
    name: str
    how: How
    commits: Commits
    """Those that it gained."""


class Changes(NamedTuple):
    files: list[ChangedFile]
    refs: list[ChangedRef]


def count_of(manifest: Manifest) -> int:
    observed = ((each, each.after) for each in manifest.git if each.after)
    refs = sum(
        sum(after.refs[ref] != then for ref, then in copy.refs.items())
        + bool(copy.stashes or after.new_stashes)
        for copy, after in observed
    )
    return len(_files(manifest)) + refs


def changes_of(manifests: Sequence[Manifest], project: str, disk: Disk) -> Changes:
    """From before the first call to after the last."""
    whole = reduce(Manifest.followed_by, manifests) if manifests else Manifest(0)
    shared, stretches = set(whole.shared), defaultdict[str, list[tuple[Node, Node]]](list)
    for old, new in (pair for each in manifests for pair in each.changed_nodes()):
        own = stretches[old.path]
        own.append((own.pop()[0] if own and own[-1][1].is_like(old) else old, new))
    files = [
        ChangedFile(
            name_in(project, before.path),
            _how(before.kind in _HAS_CONTENT, after.kind in _HAS_CONTENT),
            before,
            after,
            before.path in shared,
            stretches[before.path] or [(before, after)],
        )
        for before, after in sorted(_files(whole))
    ]
    refs = []
    for copy, after in ((each, each.after) for each in whole.git if each.after):
        for ref, then in copy.refs.items():
            if (now := after.refs[ref]) != then:
                commits = Commits(0, [])
                with suppress(CannotTell, OSError):
                    git = RepositoryKeeper.of(copy.repository, disk)
                    others = [then] if then else _there_before(git, now, copy, whole.made_ns)
                    commits = git.commits([now] if now else [], others)
                refs.append(ChangedRef(ref.split("/", 2)[2], _how(bool(then), bool(now)), commits))
        if copy.stashes or after.new_stashes:
            messages = [each.message for each in after.new_stashes]
            refs.append(
                ChangedRef(
                    "stash", _how(bool(copy.stashes), bool(messages)), Commits(len(messages), messages)
                )
            )
    return Changes(files, refs)


def _there_before(git: RepositoryKeeper, commit: str, copy: GitCopy, started_ns: int) -> list[str]:
    """What a new branch is measured against. A tag or a push since must not hide its commits."""
    branches = {name: each for name, each in git.refs.items() if name.startswith("refs/heads/")}
    return [*filter(None, (*(branches | copy.refs).values(), git.last_before(commit, started_ns)))]


def diff_of(file: ChangedFile, contents: Contents, deadline: Deadline) -> Diff | Text:
    """Or why there is none."""
    found = [_diff(file.name, *each, contents, deadline) for each in file.stretches]
    if not (diffs := [each for each in found if isinstance(each, Diff)]):
        return found[-1]
    text = "\n".join(each.text.removesuffix("\n") for each in diffs)
    return Diff(file.name, text, sum(each.more for each in diffs)) if diffs[1:] else diffs[0]


def _diff(name: str, old: Node, new: Node, contents: Contents, deadline: Deadline) -> Diff | Text:
    if max(old.size, new.size) > LARGEST_TEXT:
        return Text("It is too large to compare.")
    try:
        before, after = text_of(old, contents), text_of(new, contents)
    except Damaged:
        return Text("Its content was not kept.")
    if before is None or after is None:
        return Text("It is not text.")
    if before == after and old.kind is new.kind:
        return Text("Only its permissions changed.")
    return unified(name, before if old.kind in _HAS_CONTENT else None, after, deadline)


def text_of(node: Node, contents: Contents) -> str | None:
    if node.kind is not Kind.FILE:
        return f"{node.content}\n" if node.kind is Kind.LINK else ""
    content = contents.read(node.content)
    return None if b"\0" in content else content.decode(errors="replace")


def name_in(project: str, path: str) -> str:
    inside = path.removeprefix(project + os.sep) if project else path
    return path if inside == path else inside.replace(os.sep, "/")


def _files(manifest: Manifest) -> list[tuple[Node, Node]]:
    """Git's own files are restored, and not shown."""
    pairs = (pair for pair in manifest.changed_nodes() if f"{os.sep}.git{os.sep}" not in pair[0].path)
    return [pair for pair in pairs if pair[0].kind in _HAS_CONTENT or pair[1].kind in _HAS_CONTENT]


def _how(was_there: bool, is_there: bool) -> How:
    return How.CHANGED if was_there and is_there else How.REMOVED if was_there else How.ADDED
