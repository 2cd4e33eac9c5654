"""The copies on disk. Any thread may use it.

Small contents live in one SQLite database, so that ten thousand files cost one flush and not ten thousand.
A large one is a file of its own beside it, which the file system may be able to clone. A copy counts once
its manifest is committed. Whatever a crash leaves before that is removed at the next start.
"""

import io
import json
import sqlite3
import threading
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import BinaryIO, NamedTuple

from inbox_tray.history.errors import CannotCopy
from inbox_tray.history.manifest import Manifest
from inbox_tray.support import sqlite
from inbox_tray.support.files import sync_folder
from inbox_tray.support.text import Text

_SCHEMA = """
    CREATE TABLE copies (
        id INTEGER PRIMARY KEY, at REAL, promised INTEGER, size INTEGER, done INTEGER DEFAULT 0, commands TEXT
    );
    CREATE TABLE manifests (
        id INTEGER PRIMARY KEY REFERENCES copies ON DELETE CASCADE, entry TEXT, manifest TEXT
    );
    CREATE TABLE uses (
        copy INTEGER REFERENCES copies ON DELETE CASCADE, digest TEXT, size INTEGER,
        PRIMARY KEY (copy, digest)
    ) WITHOUT ROWID;
    CREATE INDEX by_digest ON uses (digest);
    CREATE TABLE small (digest TEXT UNIQUE, data BLOB);
    CREATE TABLE large (digest TEXT PRIMARY KEY, size INTEGER) WITHOUT ROWID;
"""
# With a write-ahead log every content would be written twice.
_PRAGMAS = """
    PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
    PRAGMA foreign_keys = ON;
"""
_IN = "IN (SELECT value FROM json_each(?))"
_FRESH = timedelta(days=1)
_DRAFT = "draft-"


class Label(NamedTuple):
    """What the store knows of a copy without reading its manifest."""

    id: int
    """That of its entry in the activity record."""
    at: datetime
    promised: bool
    """The call would not have run without it."""
    size: int = 0
    done: bool = False
    commands: tuple[str, ...] = ()
    """What the person can run to push a remote's branch back."""


class CopyStore:
    def __init__(self, folder: Path) -> None:
        self.folder, self._path = folder, folder / "copies.db"
        self._lock = threading.RLock()
        self._db: sqlite3.Connection | None = None
        self._in_use: list[int] = []
        self._closed = False
        self.labels: Mapping[int, Label] = {}
        """It is replaced and never changed, so it can be read without the lock."""
        self.used = 0
        self.damage: Text | None = None
        if self._path.exists():
            with suppress(OSError, sqlite3.Error), self._locked():  # the first copy says what is wrong
                pass

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._disconnect()

    @contextmanager
    def making(self, label: Label) -> Iterator[None]:
        """Around the calls that fill a copy. It is gone afterwards, unless `finish` was one of them."""
        with self.using(label.id):
            with self._locked() as db:
                db.execute(
                    "REPLACE INTO copies (id, at, promised) VALUES (?, ?, ?)",
                    (label.id, label.at.timestamp(), label.promised),
                )
            try:
                yield
            finally:
                if label.id not in self.labels:
                    with suppress(OSError, sqlite3.Error):
                        self.remove([label.id])

    @contextmanager
    def using(self, copy_id: int) -> Iterator[None]:
        """Meanwhile it is not removed to make room."""
        self._in_use.append(copy_id)
        try:
            yield
        finally:
            self._in_use.remove(copy_id)

    def add_small(self, copy_id: int, contents: Mapping[str, bytes]) -> None:
        with self._locked() as db:
            db.executemany("INSERT OR IGNORE INTO small VALUES (?, ?)", contents.items())
            sizes = json.dumps({digest: len(data) for digest, data in contents.items()})
            db.execute("INSERT OR IGNORE INTO uses SELECT ?, key, value FROM json_each(?)", (copy_id, sizes))

    def commit(self) -> None:
        with self._locked() as db:
            db.commit()

    def has_large_of(self, size: int) -> bool:
        with self._locked() as db:
            return db.execute("SELECT 1 FROM large WHERE size = ?", (size,)).fetchone() is not None

    def draft_path(self, copy_id: int) -> Path:
        return self.folder / f"{_DRAFT}{copy_id}"

    def add_large(self, copy_id: int, digest: str, size: int, draft: Path | None) -> bool:
        """The draft must be synced. Without one, this only works if the content is there already."""
        with self._locked() as db:
            if draft:
                draft.replace(self.folder / digest)
            elif not (self.folder / digest).exists():
                return False
            db.execute("INSERT OR IGNORE INTO large VALUES (?, ?)", (digest, size))
            db.execute("INSERT OR IGNORE INTO uses VALUES (?, ?, ?)", (copy_id, digest, size))
            return True

    def finish(self, label: Label, entry: str, manifest: Manifest, limit: int) -> None:
        """Older copies go if they must. A promised one is safe for a day, and this one fails instead."""
        text = manifest.dump()
        sync_folder(self.folder)
        with self._locked() as db:
            held = {digest for (digest,) in db.execute("SELECT digest FROM uses WHERE copy = ?", (label.id,))}
            if not held >= manifest.digests():  # another copy's failure has rolled some of it back
                raise CannotCopy(Text("The disk refused a part of it."))
            fresh = [each for each in self.labels.values() if label.at - each.at < _FRESH]
            safe = {*self._in_use, *(each.id for each in fresh if each.promised and not each.done)}
            question = f"SELECT total(size) FROM (SELECT DISTINCT digest, size FROM uses WHERE copy {_IN})"
            if db.execute(question, (json.dumps(list(safe)),)).fetchone()[0] > limit:
                raise CannotCopy(Text("The room for copies is taken by those of the last 24 hours."))
            (size,) = db.execute("SELECT total(size) FROM uses WHERE copy = ?", (label.id,)).fetchone()
            label = label._replace(size=int(size), commands=tuple(manifest.push_commands()))
            db.execute(
                "UPDATE copies SET size = ?, commands = ? WHERE id = ?",
                (label.size, json.dumps(label.commands), label.id),
            )
            db.execute("INSERT INTO manifests VALUES (?, ?, ?)", (label.id, entry, text))
            db.commit()
            self.labels = {**self.labels, label.id: label}
            self._measure(db)
            with suppress(OSError, sqlite3.Error):  # the copy is made, and the next clean-up tries again
                self._shrink(label.at, limit, safe)

    def clean(self, now: datetime, keep: timedelta, limit: int) -> None:
        with self._locked():
            self.remove(
                [
                    each.id
                    for each in self.labels.values()
                    if now - each.at > keep and each.id not in self._in_use
                ]
            )
            self._shrink(now, limit, set(self._in_use))

    def clear(self) -> None:
        with self._locked():
            self.remove([each for each in self.labels if each not in self._in_use])
            sqlite.aside_path(self._path).unlink(missing_ok=True)
            self.damage = None
            if not self._in_use:
                self._remove_strays()

    def remove(self, ids: Collection[int]) -> None:
        if not ids:
            return
        with self._locked() as db:
            given = (json.dumps(list(ids)),)
            only_theirs = f"""SELECT digest FROM uses AS own WHERE copy {_IN}
                AND NOT EXISTS (SELECT 1 FROM uses WHERE digest = own.digest AND copy NOT {_IN})"""
            files = db.execute(
                f"SELECT digest FROM large WHERE digest IN ({only_theirs})", given * 2
            ).fetchall()
            try:
                for table in ("small", "large"):
                    db.execute(f"DELETE FROM {table} WHERE digest IN ({only_theirs})", given * 2)
                db.execute(f"DELETE FROM copies WHERE id {_IN}", given)
                db.commit()
            finally:  # on a full disk the commit fails, and only this makes room for the next try
                self.labels = {key: label for key, label in self.labels.items() if key not in ids}
                for name in (*(digest for (digest,) in files), *(self.draft_path(each).name for each in ids)):
                    (self.folder / name).unlink(missing_ok=True)
            self._measure(db)

    def mark(self, copy_id: int, *, done: bool) -> None:
        with self._lock:
            if label := self.labels.get(copy_id):
                self.labels = {**self.labels, copy_id: label._replace(done=done)}
                with (
                    suppress(OSError, sqlite3.Error),
                    self._locked() as db,
                ):  # the files are back all the same
                    db.execute("UPDATE copies SET done = ? WHERE id = ?", (done, copy_id))
                    db.commit()

    def entry_body(self, copy_id: int) -> str | None:
        with suppress(OSError, sqlite3.Error):
            return self._read("entry", copy_id) if copy_id in self.labels else None
        return None

    def manifest(self, copy_id: int) -> Manifest | None:
        text = self._read("manifest", copy_id)
        return None if text is None else Manifest.load(text)

    def open(self, digest: str) -> BinaryIO:
        with self._locked() as db:
            found = db.execute("SELECT data FROM small WHERE digest = ?", (digest,)).fetchone()
            return io.BytesIO(found[0]) if found else (self.folder / digest).open("rb")

    def _read(self, column: str, copy_id: int) -> str | None:
        with self._locked() as db:
            found = db.execute(f"SELECT {column} FROM manifests WHERE id = ?", (copy_id,)).fetchone()
            return str(found[0]) if found else None

    def _shrink(self, now: datetime, limit: int, safe: Collection[int]) -> None:
        """The oldest first. Of today's, the largest: one big log must not push out a hundred notes."""

        def order(label: Label) -> tuple[bool, bool, float]:
            is_fresh = now - label.at < _FRESH
            return is_fresh, is_fresh and label.promised, -label.size if is_fresh else label.at.timestamp()

        if self.used > limit:
            for label in sorted((each for each in self.labels.values() if each.id not in safe), key=order):
                if self.used <= limit:
                    break
                self.remove([label.id])

    def _measure(self, db: sqlite3.Connection) -> None:
        (large,) = db.execute("SELECT total(size) FROM large").fetchone()
        self.used = int(large) + self._path.stat().st_size if self.labels else 0

    @contextmanager
    def _locked(self) -> Iterator[sqlite3.Connection]:
        """What a block leaves uncommitted goes with the next commit, which saves a flush."""
        with self._lock:
            try:
                yield self._db or self._connect()
            except sqlite3.Error as error:
                if sqlite.is_damage(error) and self._path.exists():
                    self._disconnect()
                    self.labels, self.used = {}, 0
                    self.damage = Text(
                        "The copies for Undo were damaged, so earlier calls cannot be undone. "
                        "What is left is in {path}.",
                        path=sqlite.set_aside(self._path).parent,
                    )
                elif self._db:
                    self._db.rollback()
                raise

    def _connect(self) -> sqlite3.Connection:
        if self._closed:
            raise sqlite3.ProgrammingError("Inbox Tray is quitting")
        self._db = db = sqlite.connect(self._path, _SCHEMA, _PRAGMAS)
        rows = db.execute("SELECT id, at, promised, size, done, commands FROM copies").fetchall()
        self.labels = {
            key: Label(
                key,
                datetime.fromtimestamp(at, UTC),
                bool(promised),
                size,
                bool(done),
                tuple(json.loads(commands)),
            )
            for key, at, promised, size, done, commands in rows
            if commands is not None
        }
        self.remove([key for key, *_ in rows if key not in self.labels])
        if not sqlite.aside_path(self._path).exists():
            self._remove_strays()
        self._measure(db)
        return db

    def _remove_strays(self) -> None:
        with self._locked() as db:
            known = {digest for (digest,) in db.execute("SELECT digest FROM large")}
        for path in self.folder.iterdir():
            if path.name not in known and not path.name.startswith(self._path.stem):
                path.unlink()

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
            self._db = None
