"""What is kept of one call: how things were before it and after. Its field names are the stored format."""

import json
import shlex
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from inbox_tray.analysis.impact import RemoteTip
from inbox_tray.disk.discards import Stash
from inbox_tray.disk.repository import Repository

DATABASE_LOGS = ("-wal", "-journal")
"""The endings of the files that hold a part of a SQLite database."""
LOG_INDEX = "-shm"
"""SQLite makes this one again."""


class Kind(StrEnum):
    FILE = "file"
    FOLDER = "folder"
    LINK = "link"
    ABSENT = "absent"
    """Nothing was there, so restoring removes what is."""


class Node(NamedTuple):
    path: str
    kind: Kind
    mode: int = 0
    modified_ns: int = 0
    content: str = ""
    """A file's digest, or a link's target. Empty for a file that there was no room for."""
    size: int = 0

    def is_like(self, other: "Node") -> bool:
        if self.kind is Kind.FILE and not (self.content and other.content):
            return self._replace(content="") == other._replace(content="")
        return (self.kind, self.mode, self.content) == (other.kind, other.mode, other.content)


def database_of(path: str) -> str:
    """The path itself, unless it is named like a database's log."""
    return path.rpartition("-")[0] if path.endswith(DATABASE_LOGS) else path


class GitAfter(NamedTuple):
    """What a call left in place of the refs and rows of a `GitCopy`."""

    refs: dict[str, str]
    new_stashes: list[Stash]
    rows: dict[str, list[str]]


@dataclass(frozen=True, slots=True)
class GitCopy:
    repository: Repository
    branch: str
    refs: dict[str, str]
    stashes: list[Stash]
    index: dict[str, list[str]]
    """For each file, its rows of `git ls-files --stage`. None at all for a file that was not in the index."""
    remote_tips: list[RemoteTip]
    pack: str
    """The digest of a pack with the objects that git's own clean-up could remove."""
    after: GitAfter | None = None
    """With it, the files that changed are among the nodes. Without it, they go back with their branch."""

    def followed_by(self, later: "GitCopy") -> list["GitCopy"]:
        """Both were observed in one repository. A pack stays, in a copy that holds nothing else."""
        first, second = self.after or _NOTHING_AFTER, later.after or _NOTHING_AFTER
        after = GitAfter(
            first.refs | second.refs,
            [each for each in (*second.new_stashes, *first.new_stashes) if each not in later.stashes],
            first.rows | second.rows,
        )
        stashes = [*self.stashes, *(each for each in later.stashes if each not in first.new_stashes)]
        both = replace(
            later, refs=later.refs | self.refs, stashes=stashes, index=later.index | self.index, after=after
        )
        return [self.without_changes(), both]

    def without_changes(self) -> "GitCopy":
        return replace(self, refs={}, stashes=[], index={}, after=None)

    def push_commands(self) -> list[str]:
        return [
            shlex.join(
                (
                    "git",
                    "-C",
                    str(self.repository.root),
                    "push",
                    "--force-with-lease",
                    remote,
                    f"{commit}:refs/heads/{branch}",
                )
            )
            for remote, branch, commit in self.remote_tips
        ]


_NOTHING_AFTER = GitAfter({}, [], {})


@dataclass(frozen=True, slots=True)
class Manifest:
    made_ns: int
    nodes: list[Node] = field(default_factory=list)
    """As they were before the call."""
    parents: dict[str, int] = field(default_factory=dict)
    """The folders above the nodes, with their modes. They are only made where they are missing."""
    git: list[GitCopy] = field(default_factory=list)
    after: dict[str, Node] = field(default_factory=dict)
    """What the call left. It lacks the nodes that were copied by name and not looked at again."""
    shared: list[str] = field(default_factory=list)
    """The paths and refs that another call, which ran at the same time, may have changed instead."""
    databases: list[str] = field(default_factory=list)
    """Those that the call names."""

    def __bool__(self) -> bool:
        return bool(
            self.nodes
            or any(
                each.refs or each.stashes or each.index or each.remote_tips or each.after for each in self.git
            )
        )

    def sizes(self) -> dict[str, int]:
        """Of the contents that it needs, by digest."""
        files = (
            node for node in (*self.nodes, *self.after.values()) if node.kind is Kind.FILE and node.content
        )
        return {each.pack: 0 for each in self.git if each.pack} | {node.content: node.size for node in files}

    def changed_nodes(self) -> list[tuple[Node, Node]]:
        pairs = ((node, self.after[node.path]) for node in self.nodes if node.path in self.after)
        return [(before, after) for before, after in pairs if not before.is_like(after)]

    def followed_by(self, later: "Manifest") -> "Manifest":
        nodes = {node.path: node for node in (*later.nodes, *self.nodes)}
        git = list(self.git)
        for new in later.git:
            old = next((each for each in git if each.after and each.repository == new.repository), None)
            git = [*(each for each in git if each is not old), *old.followed_by(new)] if old else [*git, new]
        return Manifest(
            self.made_ns,
            list(nodes.values()),
            later.parents | self.parents,
            git,
            self.after | later.after,
            list(dict.fromkeys((*self.shared, *later.shared))),
            self.databases + later.databases,
        )

    def without_unchanged(self) -> "Manifest":
        """A database stays with its logs, if any of them has changed."""
        changed = {database_of(before.path) for before, _ in self.changed_nodes()}
        nodes = [
            each for each in self.nodes if each.path not in self.after or database_of(each.path) in changed
        ]
        after = {path: node for path, node in self.after.items() if database_of(path) in changed}
        return replace(self, nodes=nodes, after=after)

    def push_commands(self) -> list[str]:
        return [command for each in self.git for command in each.push_commands()]

    # Python's own JSON, since a file's name need not be valid text.

    def dump(self) -> str:
        data = {name: getattr(self, name) for name in Manifest.__slots__} | {
            "after": list(self.after.values())
        }
        data["git"] = [{name: getattr(each, name) for name in GitCopy.__slots__} for each in self.git]
        return json.dumps(
            data, default=lambda each: [str(getattr(each, name)) for name in Repository.__slots__]
        )

    @classmethod
    def load(cls, text: str) -> "Manifest":
        data = json.loads(text)
        data["nodes"] = _nodes(data["nodes"])
        data["after"] = {node.path: node for node in _nodes(data.get("after", ()))}
        data["git"] = list(map(_git_copy, data["git"]))
        return cls(**data)


def _nodes(rows: list[list[Any]]) -> list[Node]:
    return [Node(path, Kind(kind), *rest) for path, kind, *rest in rows]


def _git_copy(data: dict[str, Any]) -> GitCopy:
    data["repository"] = Repository(*map(Path, data["repository"]))
    data["stashes"] = [Stash(*each) for each in data["stashes"]]
    data["remote_tips"] = [RemoteTip(*each) for each in data["remote_tips"]]
    if after := data.get("after"):
        data["after"] = GitAfter(after[0], [Stash(*each) for each in after[1]], after[2])
    return GitCopy(**data)
