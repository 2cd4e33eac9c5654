"""The items on disk. A write returns only when it would survive a power cut."""

import json
import sqlite3
from collections.abc import Iterable
from pathlib import Path

from pydantic import TypeAdapter

from inbox_tray.call import Call
from inbox_tray.inbox.item import Item
from inbox_tray.support.errors import Problem
from inbox_tray.support.files import cannot_read, cannot_save
from inbox_tray.support.text import Text

# Each script takes the schema one version up. Released ones never change. A new field of `Item` or `Call`
# needs only a default.
_MIGRATIONS = (
    """
    CREATE TABLE items (id INTEGER PRIMARY KEY AUTOINCREMENT, state TEXT NOT NULL);
    CREATE TABLE calls (id INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE, call TEXT NOT NULL);
    """,
)
VERSION = len(_MIGRATIONS)

_ITEM = TypeAdapter(Item)
_CALL = TypeAdapter(Call)


class Damaged(Exception):
    """The file is there, and is not a sound database of ours."""


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            path.touch(mode=0o600)  # SQLite gives its side files the same mode
            self._db = sqlite3.connect(path)
        except (OSError, sqlite3.Error) as error:
            raise cannot_save(path, error) from None

    def load(self) -> tuple[list[Item], int]:
        """Bring the schema up to date. Returns every item, and the last id that was ever given."""
        try:
            self._prepare()
            rows = self._db.execute("SELECT state, call FROM items LEFT JOIN calls USING (id) ORDER BY id")
            items = [
                _ITEM.validate_python(json.loads(state) | {"call": json.loads(call)}) for state, call in rows
            ]
            (last_id,) = self._db.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence").fetchone()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_ERROR:
                raise Damaged(error) from None
            raise cannot_read(self.path, error) from None  # the disk's fault, not the file's
        except (sqlite3.DatabaseError, ValueError, TypeError) as error:
            raise Damaged(error) from None
        return items, last_id

    def save(self, added: Iterable[Item], updated: Iterable[Item], removed: Iterable[int]) -> None:
        try:
            with self._db as db:
                for item in added:
                    db.execute("INSERT INTO items VALUES (?, ?)", (item.id, _state(item)))
                    db.execute(
                        "INSERT INTO calls VALUES (?, ?)", (item.id, _CALL.dump_json(item.call).decode())
                    )
                for item in updated:
                    db.execute("UPDATE items SET state = ? WHERE id = ?", (_state(item), item.id))
                for item_id in removed:
                    db.execute("DELETE FROM items WHERE id = ?", (item_id,))
        except sqlite3.Error as error:
            raise cannot_save(self.path, error) from None

    def skip_ids(self, count: int) -> None:
        with self._db as db:
            db.execute(
                "INSERT INTO items VALUES ((SELECT coalesce(max(seq), 0) + ? FROM sqlite_sequence), '')",
                (count,),
            )
            db.execute("DELETE FROM items WHERE id = last_insert_rowid()")

    def close(self) -> None:
        self._db.close()

    def _prepare(self) -> None:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise Problem(
                Text("{path} was written by a newer Inbox Tray. Update the app to open it.", path=self.path)
            )
        (verdict,) = self._db.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise Damaged(verdict)
        self._db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
            "PRAGMA foreign_keys = ON; PRAGMA busy_timeout = 250;"
        )
        for number, script in enumerate(_MIGRATIONS[version:], version + 1):
            self._db.executescript(f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;")


def _state(item: Item) -> str:
    return _ITEM.dump_json(item, exclude={"call"}).decode()
