"""The items on disk. A write returns only when it would survive a power cut.

SQLite reads a damaged write-ahead log as a shorter one, and says nothing. The database then looks sound, and
a spent grant is back. So each commit is numbered, and a side file keeps the last number that was reached.
"""

import json
import os
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from inbox_tray.call import Call
from inbox_tray.inbox.arguments import StoredArguments, outlined
from inbox_tray.inbox.item import Item
from inbox_tray.inbox.migrations import SCHEMA_STEPS
from inbox_tray.support.errors import CannotSave, Problem
from inbox_tray.support.files import cannot_save
from inbox_tray.support.models import explain, locate, write_json
from inbox_tray.support.text import Text

REVISION_SUFFIX = "-revision"

_ITEM = TypeAdapter(Item)
_CALL = TypeAdapter(Call)


class DamagedStore(Exception):
    """The file is there, and is not a sound database of ours."""


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.arguments_folder = path.with_name("arguments")
        self._revision = 0
        try:
            path.touch(mode=0o600)  # SQLite gives its side files the same mode
            descriptor = os.open(f"{path}{REVISION_SUFFIX}", os.O_RDWR | os.O_CREAT, 0o600)
            self._reached = os.fdopen(descriptor, "r+b", buffering=0)
            self._db = sqlite3.connect(path)
        except (OSError, sqlite3.Error) as error:
            raise refusal(path, error) from None

    def load(self, back_up: Callable[[int], object] | None = None) -> tuple[list[Item], int]:
        """Returns every item, and the last id that was ever given.

        An older format is migrated, after `back_up` was called with its number. The migration is committed
        only once every row has been read in the new format.
        """
        try:
            version = self._prepare()
            if back_up and 0 < version < len(SCHEMA_STEPS):
                back_up(version)
            with self._db:
                self._migrate(version)
                rows = self._db.execute(
                    "SELECT id, state, call, arguments_file FROM items LEFT JOIN calls USING (id) ORDER BY id"
                )
                items = [self._item(*row) for row in rows]
                (last_id,) = self._db.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence").fetchone()
                (self._revision,) = self._db.execute("SELECT number + 0 FROM revision").fetchone()
                if (reached := self._reached.read(20)).isdigit() and int(reached) > self._revision:
                    raise DamagedStore("Its latest commits are gone")
        except sqlite3.OperationalError as error:
            if _code(error) == sqlite3.SQLITE_ERROR:
                raise DamagedStore(error) from None
            raise refusal(self.path, error) from None  # the disk's fault, not the file's
        except (sqlite3.DatabaseError, ValueError, TypeError) as error:
            raise DamagedStore(error) from None
        return items, last_id

    def save(
        self,
        added: Sequence[Item],
        updated: Iterable[Item],
        removed: Iterable[int],
        moved: Iterable[Item] = (),
    ) -> None:
        """`moved` are the items whose arguments have gone into a file, or have lost theirs."""
        try:
            with self._db as db:
                for item in added:
                    db.execute("INSERT INTO items VALUES (?, ?)", (item.id, _state(item)))
                for item in (*added, *moved):
                    db.execute("REPLACE INTO calls VALUES (?, ?, ?)", (item.id, *_call_columns(item.call)))
                for item in updated:
                    db.execute("UPDATE items SET state = ? WHERE id = ?", (_state(item), item.id))
                for item_id in removed:
                    db.execute("DELETE FROM items WHERE id = ?", (item_id,))
                db.execute("UPDATE revision SET number = ?", (self._revision + 1,))
        except sqlite3.Error as error:
            raise refusal(self.path, error) from None
        self._revision += 1
        # After the commit and with no sync: a number that lags behind raises no false alarm.
        with suppress(OSError):
            self._reached.seek(0)
            self._reached.write(b"%020d" % self._revision)

    def skip_ids(self, count: int) -> None:
        with self._db as db:
            db.execute(
                "INSERT INTO items VALUES ((SELECT coalesce(max(seq), 0) + ? FROM sqlite_sequence), '')",
                (count,),
            )
            db.execute("DELETE FROM items WHERE id = last_insert_rowid()")

    def is_upgraded(self) -> bool:
        return not self._db.execute(
            "SELECT 1 FROM sqlite_master WHERE name = 'unfinished_upgrade'"
        ).fetchone()

    def end_upgrade(self, *, shrink: bool) -> None:
        with suppress(sqlite3.Error):  # the next start tries again, and shrinking only saves some space
            self._db.execute("DROP TABLE unfinished_upgrade")
            if shrink:
                self._db.execute("VACUUM")

    def checkpoint(self) -> None:
        """Move every commit into the main file. `close` tries that too, and keeps quiet when it fails."""
        self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._db.close()
        self._reached.close()

    def _prepare(self) -> int:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > len(SCHEMA_STEPS):
            raise Problem(
                Text("{path} was written by a newer Inbox Tray. Update the app to open it.", path=self.path)
            )
        (verdict,) = self._db.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise DamagedStore(verdict)
        self._db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
            "PRAGMA foreign_keys = ON; PRAGMA busy_timeout = 250; PRAGMA journal_size_limit = 8388608;"
        )
        return int(version)

    def _migrate(self, version: int) -> None:
        """Leaves its transaction open."""
        if not (scripts := "".join(SCHEMA_STEPS[version:])):
            return
        try:
            self._db.executescript(f"BEGIN; {scripts} PRAGMA user_version = {len(SCHEMA_STEPS)};")
        except sqlite3.Error as error:
            if not version:
                raise  # no release wrote this file
            raise self._unusable(Text("Its upgrade failed: {cause}.", cause=error)) from None

    def _item(self, item_id: int, state: str, call: str, arguments_file: str | None) -> Item:
        try:
            item = _ITEM.validate_python(json.loads(state) | {"call": json.loads(call)})
        except ValidationError as error:
            first = error.errors()[0]
            raise self._unusable(
                Text(
                    "Request #{id} has a value that this version does not know. {cause}",
                    id=item_id,
                    cause=locate(first["loc"], explain(first)),
                )
            ) from None
        if not arguments_file:
            return item
        path = self.arguments_folder / arguments_file
        stored = StoredArguments(path, path.stat().st_size if path.exists() else 0, item.call.args)
        return replace(item, call=replace(item.call, args=stored))

    def _unusable(self, cause: Text) -> Problem:
        """Not damage: every backup would fail the same way, and the inbox would start empty."""
        return Problem(
            Text(
                "Cannot open {path}. {cause} Nothing was changed. Start the version of Inbox Tray that "
                "wrote it, or move the file away to open the latest backup.",
                path=self.path,
                cause=cause,
            )
        )


def refusal(path: Path, error: OSError | sqlite3.Error) -> CannotSave:
    if isinstance(error, OSError):
        return cannot_save(path, error.strerror)
    if _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return CannotSave(Text("The database is damaged. Restart Inbox Tray to open the latest backup."))
    return cannot_save(path, error)


def _code(error: sqlite3.Error) -> int:
    """Without its extended part. Python's own errors, as for text that is not UTF-8, have none."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF


def _call_columns(call: Call) -> tuple[str, str | None]:
    file = call.args.path.name if isinstance(call.args, StoredArguments) else None
    fields = _CALL.dump_python(call, mode="json", exclude={"args"})
    return write_json(fields | {"args": outlined(call).args}).decode(), file


def _state(item: Item) -> str:
    return _ITEM.dump_json(item, exclude={"call"}).decode()
