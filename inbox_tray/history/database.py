"""The one SQLite file that holds contents, checkpoints and each call's changes. Any thread may use it.

Every use is short, so that one session's large copy never holds up another's.
"""

import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TypeVar

from inbox_tray.support import sqlite
from inbox_tray.support.text import Text

Row = TypeVar("Row")

_SCHEMA_STEPS = (
    """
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
    """,
    # `large` names the whole files that format 2 kept beside the database. New ones are cut into parts.
    """
    ALTER TABLE copies ADD COLUMN details TEXT;
    UPDATE copies SET details = (
        SELECT json_object(
            'host', json_extract(entry, '$.call.host'),
            'session_id', coalesce(
                json_extract(entry, '$.call.parent_session_id'), json_extract(entry, '$.call.session_id')
            ),
            'project', coalesce(
                json_extract(entry, '$.call.project_dir'), json_extract(entry, '$.call.cwd'), ''
            ),
            'is_undo', json(iif(json_extract(entry, '$.undoes') IS NULL, 'false', 'true')),
            'reversed', json('[' || coalesce(json_extract(entry, '$.undoes'), '') || ']')
        ) FROM manifests WHERE manifests.id = copies.id AND json_valid(entry)
    );
    CREATE TABLE parts (digest TEXT, place INTEGER, part TEXT, PRIMARY KEY (digest, place)) WITHOUT ROWID;
    CREATE INDEX by_part ON parts (part);
    CREATE TABLE workspaces (
        id INTEGER PRIMARY KEY, root BLOB UNIQUE, at REAL, size INTEGER, is_whole INTEGER
    );
    CREATE TABLE files (
        workspace INTEGER, path BLOB, stamp INTEGER, kind TEXT, mode INTEGER, modified_ns INTEGER,
        size INTEGER, digest TEXT, other BLOB, PRIMARY KEY (workspace, path)
    ) WITHOUT ROWID;
    CREATE INDEX files_by_digest ON files (digest) WHERE digest IS NOT NULL;
    """,
)
# A commit then outlasts a kill, and costs no flush. `flush` makes it outlast a power cut.
_PRAGMAS = """
    PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA checkpoint_fullfsync = ON;
    PRAGMA journal_size_limit = 4000000; PRAGMA foreign_keys = ON;
"""


class Database:
    def __init__(self, folder: Path) -> None:
        self.folder, self.path = folder, folder / "copies.db"
        self._lock = threading.RLock()
        self._db: sqlite3.Connection | None = None
        self._closed = False
        self.damage: Text | None = None
        self.generation = 0
        """It goes up when all is lost or cleared, so that what is held in memory is read again."""

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            if self._closed:
                raise sqlite3.ProgrammingError("Inbox Tray is quitting")
            try:
                self._db = self._db or sqlite.connect(self.path, _SCHEMA_STEPS, _PRAGMAS)
                with self._db:
                    yield self._db
            except sqlite3.Error as error:
                if sqlite.is_damage(error) and self.path.exists():
                    self._disconnect()
                    self.generation += 1
                    self.damage = Text(
                        "The copies for Undo were damaged, so earlier calls cannot be undone. "
                        "What is left is in {path}.",
                        path=sqlite.set_aside(self.path).parent,
                    )
                raise

    def flush(self) -> None:
        with self.transaction() as db:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def size(self) -> int:
        question = """SELECT page_count * page_size + (SELECT total(size) FROM large)
                      FROM pragma_page_count, pragma_page_size"""
        with self.transaction() as db:
            return int(db.execute(question).fetchone()[0])

    def erase(self) -> None:
        with self._lock:
            self._disconnect()
            self.generation, self.damage = self.generation + 1, None
            for path in self.folder.glob("*"):
                path.unlink()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._disconnect()

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
            self._db = None


def in_turns(rows: Iterable[Row], size: int = 1000) -> Iterator[list[Row]]:
    """A part at a time. Locks are not fair, so it pauses for whoever waits."""
    remaining = iter(rows)
    while part := list(islice(remaining, size)):
        yield part
        if len(part) == size:
            time.sleep(0.001)
