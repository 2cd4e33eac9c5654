"""What one copy holds. Its field names are the stored format. Contents are named by their SHA-256."""

import json
import shlex
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from inbox_tray.analysis.impact import RemoteTip
from inbox_tray.disk.discards import Stash
from inbox_tray.disk.repository import Repository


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
    """A file's digest, or a link's target."""
    size: int = 0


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


@dataclass(frozen=True, slots=True)
class Manifest:
    made_ns: int
    nodes: list[Node] = field(default_factory=list)
    parents: dict[str, int] = field(default_factory=dict)
    """The folders above the nodes, with their modes. They are only made where they are missing."""
    git: list[GitCopy] = field(default_factory=list)

    def digests(self) -> set[str]:
        files = {node.content for node in self.nodes if node.kind is Kind.FILE}
        return files | {each.pack for each in self.git if each.pack}

    def push_commands(self) -> list[str]:
        return [command for each in self.git for command in each.push_commands()]

    # Python's own JSON, since a file's name need not be valid text.

    def dump(self) -> str:
        git = [{name: getattr(each, name) for name in GitCopy.__slots__} for each in self.git]
        data = {"made_ns": self.made_ns, "nodes": self.nodes, "parents": self.parents, "git": git}
        return json.dumps(
            data, default=lambda each: [str(getattr(each, name)) for name in Repository.__slots__]
        )

    @classmethod
    def load(cls, text: str) -> "Manifest":
        data = json.loads(text)
        nodes = [Node(path, Kind(kind), *rest) for path, kind, *rest in data["nodes"]]
        git = [
            GitCopy(
                **each
                | {
                    "repository": Repository(*map(Path, each["repository"])),
                    "stashes": [Stash(*stash) for stash in each["stashes"]],
                    "remote_tips": [RemoteTip(*tip) for tip in each["remote_tips"]],
                }
            )
            for each in data["git"]
        ]
        return cls(data["made_ns"], nodes, data["parents"], git)
