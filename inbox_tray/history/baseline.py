"""Each workspace as its latest checkpoint found it. Earlier states live in the calls' manifests."""

import os
import sqlite3
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from inbox_tray.disk.scanner import NOT_ENTERED, Stamps
from inbox_tray.history.database import Database, in_turns
from inbox_tray.history.manifest import Kind, Node

IN_GIT = "git:"
"""It starts the content of a file that git holds byte for byte. The blob's id follows."""
_OWN = "workspace = (SELECT id FROM workspaces WHERE root = ?)"
_MOST_LISTED = 200
_LATEST = 2**34
"""In seconds. Every system can make a date of it."""
_IS_SOUND = f"""typeof(path) = 'blob' AND kind IN ({", ".join(f"'{each.value}'" for each in Kind)})
    AND typeof(stamp) || typeof(mode) || typeof(modified_ns) || typeof(size) = '{"integer" * 4}'
    AND (typeof(digest) = 'text' OR typeof(other) = 'blob')"""


class Workspace(NamedTuple):
    root: str
    at: datetime
    size: int
    """Of the files that are copied."""


def stored_size(node: Node) -> int:
    return node.size if _digest(node) else 0


class Baselines:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.forgotten = 0
        """It goes up with each `forget`."""

    def any(self) -> bool:
        return bool(self._ask("SELECT 1 FROM workspaces LIMIT 1"))

    def all(self) -> list[Workspace]:
        """The one that was used longest ago comes first."""
        rows = self._ask(
            f"""SELECT root, iif(at BETWEEN 0 AND {_LATEST}, at, 0), iif(typeof(size) = 'integer', size, 0)
                FROM workspaces WHERE typeof(root) = 'blob' ORDER BY at"""
        )
        return [
            Workspace(os.fsdecode(root), datetime.fromtimestamp(at, UTC), size) for root, at, size in rows
        ]

    def is_whole(self, root: str) -> bool:
        """Whether its first checkpoint has ended. One with a damaged row is forgotten, and taken anew."""
        if not self._is_sound(root):
            self.forget(root)
        return bool(self._ask("SELECT 1 FROM workspaces WHERE root = ? AND is_whole", os.fsencode(root)))

    def stamps(self, root: str) -> Stamps:
        """A file that there was no room for is weighed again."""
        found, after = Stamps(), b""
        question = f"""SELECT path, iif(kind = 'file' AND other = x'', 0, stamp) FROM files
                       WHERE {_OWN} AND path > ? ORDER BY path LIMIT 5000"""
        while rows := self._ask(question, os.fsencode(root), after):
            for path, stamp in rows:
                folder, _, name = os.fsdecode(path).rpartition(os.sep)
                found.setdefault(folder, {})[name] = stamp
                if stamp < NOT_ENTERED:
                    found.setdefault(os.fsdecode(path), {})
            after = rows[-1][0]
        return found

    def nodes(self, root: str, paths: Iterable[str]) -> dict[str, Node]:
        found = {}
        for part in in_turns(paths, 500):
            question = f"""SELECT path, kind, mode, modified_ns, size, coalesce(digest, other) FROM files
                           WHERE {_OWN} AND path IN ({",".join("?" * len(part))})"""
            for path, kind, mode, modified_ns, size, content in self._ask(
                question, *map(os.fsencode, (root, *part))
            ):
                name = os.fsdecode(path)
                found[name] = Node(name, Kind(kind), mode, modified_ns, os.fsdecode(content), size)
        return found

    def not_covered(self, root: str) -> list[str]:
        """The folders that are not entered, and the largest files that are not kept."""
        question = f"""SELECT path FROM files WHERE {_OWN}
            AND (stamp = {NOT_ENTERED} OR kind = 'file' AND other = x'')
            AND CAST(path AS TEXT) NOT GLOB '*__pycache__' AND CAST(path AS TEXT) NOT GLOB '*-shm'
            ORDER BY size DESC LIMIT {_MOST_LISTED}"""
        return [os.fsdecode(path) for (path,) in self._ask(question, os.fsencode(root))]

    def update(self, root: str, nodes: Iterable[tuple[Node, int]], growth: int, now: datetime) -> None:
        """Each node comes with its stamp."""
        with self._database.transaction() as db:
            db.execute(
                "INSERT OR IGNORE INTO workspaces VALUES (NULL, ?, ?, 0, 0)",
                (os.fsencode(root), now.timestamp()),
            )
            (key,) = db.execute("SELECT id FROM workspaces WHERE root = ?", (os.fsencode(root),)).fetchone()
        for part in in_turns(nodes):
            gone = [(key, os.fsencode(node.path)) for node, _ in part if node.kind is Kind.ABSENT]
            rows = [(key, *_row(node, stamp)) for node, stamp in part if node.kind is not Kind.ABSENT]
            with self._database.transaction() as db:
                db.executemany("DELETE FROM files WHERE workspace = ? AND path = ?", gone)
                db.executemany("REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
        with self._database.transaction() as db:
            change = "UPDATE workspaces SET at = ?, size = max(size + ?, 0), is_whole = 1 WHERE id = ?"
            db.execute(change, (now.timestamp(), growth, key))

    def forget(self, root: str) -> None:
        name = os.fsencode(root)
        self._ask("UPDATE workspaces SET is_whole = 0 WHERE root = ?", name)
        self.forgotten += 1
        while rows := self._ask(f"SELECT path FROM files WHERE {_OWN} ORDER BY path LIMIT 2000", name):
            self._ask(f"DELETE FROM files WHERE {_OWN} AND path <= ?", name, rows[-1][0])
        self._ask("DELETE FROM workspaces WHERE root = ?", name)

    def _is_sound(self, root: str) -> bool:
        question = f"""SELECT max(path), min(is_sound IS TRUE) FROM (
            SELECT path, {_IS_SOUND} AS is_sound FROM files WHERE {_OWN} AND path > ? ORDER BY path LIMIT 5000
        )"""
        after, is_sound = b"", True
        while is_sound:
            ((after, is_sound),) = self._ask(question, os.fsencode(root), after)
        return after is None

    def _ask(self, question: str, *values: object) -> list[sqlite3.Row]:
        with self._database.transaction() as db:
            return db.execute(question, values).fetchall()


def _digest(node: Node) -> str | None:
    return (
        node.content
        if node.kind is Kind.FILE and node.content and not node.content.startswith(IN_GIT)
        else None
    )


def _row(node: Node, stamp: int) -> tuple[object, ...]:
    other = None if (digest := _digest(node)) else os.fsencode(node.content)
    return (
        os.fsencode(node.path),
        stamp,
        node.kind.value,
        node.mode,
        node.modified_ns,
        node.size,
        digest,
        other,
    )
