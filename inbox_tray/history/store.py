"""What is kept of each call, and which of it goes when the room is used up. Any thread may use it."""

import json
import sqlite3
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from pydantic import TypeAdapter

from inbox_tray.history.baseline import Baselines
from inbox_tray.history.contents import Contents
from inbox_tray.history.database import Database, in_turns
from inbox_tray.history.errors import CannotCopy
from inbox_tray.history.manifest import Kind, Manifest
from inbox_tray.support.text import Text

_IN = "IN (SELECT value FROM json_each(?))"
_SIZE = "iif(typeof(size) = 'integer', size, 0)"
_FRESH = timedelta(days=1)
_LARGE_SHARE = 1 / 256
"""Of the limit. Old versions of a file this large go before any small work."""
_OWN_COLUMNS = {"id", "at", "promised", "size", "done", "commands"}


@dataclass(frozen=True, slots=True)
class CopyLabel:
    """What the store knows of a call without reading its manifest. Its field names are stored."""

    id: int
    """That of its entry in the activity record."""
    at: datetime
    promised: bool
    """The call would not have run without it."""
    size: int = 0
    done: bool = False
    commands: tuple[str, ...] = ()
    """What the person can run to push a remote's branch back."""
    host: str = ""
    session_id: str = ""
    project: str = ""
    is_undo: bool = False
    reversed: tuple[int, ...] = ()
    """The calls that it took back."""
    has_run: bool = True
    """False until its verdict is settled. One that a crash leaves so is removed."""
    is_empty: bool = False
    is_lost: bool = False
    """It only removed or replaced files that there was no room for, so nothing can come back."""
    is_open: bool = False
    """The call has not been seen to end."""
    workspaces: tuple[str, ...] = ()
    """Those of which a checkpoint was taken before it."""
    changed: int | None = None
    """How many files and refs it changed."""


_LABEL = TypeAdapter(CopyLabel)


class CopyStore:
    def __init__(self, folder: Path) -> None:
        self.database = Database(folder)
        self.contents, self.baselines = Contents(self.database), Baselines(self.database)
        self._labels: dict[int, CopyLabel] = {}
        self._generation = 0
        self._in_use: list[int] = []
        self._cleaning = threading.Lock()
        self.used = 0
        self.revision = 0
        """It goes up with each change that is worth showing."""
        self.has_dropped_fresh_work = False
        if self.database.path.exists():
            with suppress(OSError, sqlite3.Error):  # the first copy says what is wrong
                self._load()

    @property
    def labels(self) -> dict[int, CopyLabel]:
        """Other threads change it, so go through a copy."""
        if self._generation != self.database.generation:
            self._generation, self._labels, self.used = self.database.generation, {}, 0
        return self._labels

    @contextmanager
    def using(self, ids: Collection[int]) -> Iterator[None]:
        """Meanwhile they are not removed to make room."""
        self._in_use += ids
        try:
            yield
        finally:
            for each in ids:
                self._in_use.remove(each)

    def save(self, label: CopyLabel, manifest: Manifest, entry: str | None = None) -> None:
        """Without `entry`, it takes the place of the manifest that is there."""
        sizes, text = manifest.sizes(), manifest.dump()
        label = replace(
            label,
            size=sum(sizes.values()),
            commands=tuple(manifest.push_commands()),
            is_empty=not manifest,
            is_lost=_is_lost(manifest, bool),
        )
        with self.database.transaction() as db:
            if entry is None and label.id not in self.labels:
                return  # it was cleared meanwhile
            self._write(db, label)
            if entry is None:
                db.execute("UPDATE manifests SET manifest = ? WHERE id = ?", (text, label.id))
                db.execute("DELETE FROM uses WHERE copy = ?", (label.id,))
            else:
                db.execute("REPLACE INTO manifests VALUES (?, ?, ?)", (label.id, entry, text))
            if sizes:
                db.execute(
                    "REPLACE INTO uses SELECT ?, key, value FROM json_each(?)", (label.id, json.dumps(sizes))
                )
        self.labels[label.id] = label
        if manifest:
            self.measure()

    def relabel(self, label: CopyLabel) -> None:
        with self.database.transaction() as db:
            if label.id in self.labels:
                self._write(db, label)
                self.labels[label.id] = label
                self.revision += 1

    def mark(self, copy_id: int, *, done: bool) -> None:
        if label := self.labels.get(copy_id):
            self.labels[copy_id] = label = replace(label, done=done)
            with suppress(OSError, sqlite3.Error):  # the files are back all the same
                self.relabel(label)

    def require_room_beside_promises(self, now: datetime, sizes: dict[str, int], limit: int) -> None:
        """A promised copy is safe for a day, so a new one fails instead."""
        question = f"SELECT DISTINCT digest, {_SIZE} FROM uses WHERE copy {_IN}"
        with self.database.transaction() as db:
            promised = dict(db.execute(question, (json.dumps(list(self._safe(now))),)))
        if sum((promised | sizes).values()) > limit:
            raise CannotCopy(Text("The room for copies is taken by those of the last 24 hours."))

    def entry_body(self, copy_id: int) -> str | None:
        with suppress(OSError, sqlite3.Error):
            return self._read("entry", copy_id) if copy_id in self.labels else None
        return None

    def manifest(self, copy_id: int) -> Manifest | None:
        """None also for one that is damaged."""
        with suppress(ValueError, TypeError, LookupError):
            return Manifest.load(self._read("manifest", copy_id) or "")
        return None

    def remove(self, ids: Collection[int]) -> None:
        """Their contents go with the next sweep."""
        for part in in_turns(ids, 200):
            for each in part:
                if (label := self.labels.pop(each, None)) and not label.is_empty:
                    self.revision += 1
            with self.database.transaction() as db:
                db.execute(f"DELETE FROM copies WHERE id {_IN}", (json.dumps(part),))

    def clear(self) -> None:
        if self._in_use:
            self.remove([each for each in self.labels.copy() if each not in self._in_use])
            self.sweep()
        else:
            self.database.erase()
            self.used = 0
        self.revision += 1

    def sweep(self) -> None:
        self.contents.sweep()
        self.measure()

    def measure(self) -> None:
        is_in_use = self.labels or self.baselines.any() or not self.contents.is_empty()
        self.used = self.database.size() if is_in_use else 0
        self.revision += 1

    def clean(self, now: datetime, keep: timedelta, limit: int) -> None:
        with self._cleaning:
            labels = self.labels.copy().values()
            self.remove([each.id for each in labels if now - each.at > keep and each.id not in self._in_use])
            for workspace in self.baselines.all():
                if now - workspace.at > keep:
                    self.baselines.forget(workspace.root)
            self.sweep()
            self._drop_large_contents(now, limit)
            self._drop_calls(now, limit)
            for workspace in self.baselines.all():
                if self.used > limit and now - workspace.at > _FRESH:
                    self.baselines.forget(workspace.root)
                    self.sweep()

    def _safe(self, now: datetime) -> set[int]:
        promised = (each for each in self.labels.copy().values() if each.promised and not each.done)
        return {*self._in_use, *(each.id for each in promised if now - each.at < _FRESH)}

    def _drop_large_contents(self, now: datetime, limit: int) -> None:
        """The oldest first. The rest of each call can still be undone."""
        question = f"""SELECT digest, size, json_group_array(copy) FROM uses
            WHERE {_SIZE} > ? AND NOT EXISTS (SELECT 1 FROM files WHERE digest = uses.digest)
            GROUP BY digest HAVING NOT max(copy {_IN}) ORDER BY max(copy)"""
        while (excess := self.used - limit) > 0:
            with self.database.transaction() as db:
                large = db.execute(
                    question, (limit * _LARGE_SHARE, json.dumps(list(self._safe(now))))
                ).fetchall()
                touched = set[int]()
                for digest, size, users in large:
                    if excess > 0:
                        db.execute("DELETE FROM uses WHERE digest = ?", (digest,))
                        excess -= size
                        touched.update(json.loads(users))
            if not large:
                return
            self.sweep()
            for label in filter(None, map(self.labels.get, touched)):
                self.has_dropped_fresh_work |= now - label.at < _FRESH and not label.done
                if (manifest := self.manifest(label.id)) and _is_lost(manifest, self.contents.has):
                    self.relabel(replace(self.labels.get(label.id, label), is_lost=True))

    def _drop_calls(self, now: datetime, limit: int) -> None:
        """The oldest first, and promised ones last. Of today's, the largest."""

        def order(label: CopyLabel) -> tuple[bool, bool, float]:
            is_fresh = now - label.at < _FRESH
            return (
                label.promised and not label.done,
                is_fresh,
                -label.size if is_fresh else label.at.timestamp(),
            )

        safe = self._safe(now)
        waiting = sorted(
            (each for each in self.labels.copy().values() if not (each.id in safe or each.is_open)),
            key=order,
            reverse=True,
        )
        while waiting and (excess := self.used - limit) > 0:
            going = []
            while waiting and excess > 0:
                going.append(waiting.pop())
                excess -= going[-1].size + 2000
            self.has_dropped_fresh_work |= any(now - each.at < _FRESH and not each.done for each in going)
            self.remove([each.id for each in going])
            self.sweep()

    def _read(self, column: str, copy_id: int) -> str | None:
        with self.database.transaction() as db:
            found = db.execute(f"SELECT {column} FROM manifests WHERE id = ?", (copy_id,)).fetchone()
            return str(found[0]) if found else None

    def _write(self, db: sqlite3.Connection, label: CopyLabel) -> None:
        details = _LABEL.dump_python(label, exclude=_OWN_COLUMNS, exclude_defaults=True)
        db.execute(
            """INSERT INTO copies VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
               ON CONFLICT (id) DO UPDATE
               SET at = ?2, promised = ?3, size = ?4, done = ?5, commands = ?6, details = ?7""",
            (
                label.id,
                label.at.timestamp(),
                label.promised,
                label.size,
                label.done,
                json.dumps(label.commands),
                json.dumps(details),
            ),
        )

    def _load(self) -> None:
        with self.database.transaction() as db:
            rows = db.execute("SELECT * FROM copies").fetchall()
        for key, at, promised, size, done, commands, details in rows:
            try:
                own = {
                    "id": key,
                    "at": datetime.fromtimestamp(at, UTC),
                    "promised": promised,
                    "size": size,
                    "done": done,
                }
                label = _LABEL.validate_python(
                    json.loads(details or "{}") | own | {"commands": json.loads(commands)}
                )
            except (ValueError, TypeError, OverflowError, OSError):  # its manifest may still be whole
                label = CopyLabel(key, datetime.now(UTC), promised=False)
            if label.has_run:
                self.labels[key] = label
        self.remove([key for key, *_ in rows if key not in self.labels])
        self.measure()


def _is_lost(manifest: Manifest, is_kept: Callable[[str], bool]) -> bool:
    nodes = [node for node in manifest.nodes if node.kind is not Kind.FOLDER]
    return bool(nodes) and not (
        manifest.git or any(node.kind is not Kind.FILE or is_kept(node.content) for node in nodes)
    )
