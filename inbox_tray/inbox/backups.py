"""Copies of the database, and opening the latest one when the database is damaged."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from inbox_tray.inbox import life
from inbox_tray.inbox.item import Item, Status
from inbox_tray.inbox.store import Damaged, Store
from inbox_tray.support.files import cannot_save
from inbox_tray.support.paths import Paths
from inbox_tray.support.text import Text

_KEPT = 5
# Agents may remember numbers that were given out after the backup. New items must not reuse them.
_SKIPPED_IDS = 1000


@dataclass(frozen=True)
class Opened:
    store: Store
    items: list[Item]
    last_id: int
    warning: Text | None = None


def open_store(paths: Paths, now: datetime) -> Opened:
    was_emptied = paths.database.exists() and not paths.database.stat().st_size and _backups(paths)
    if not was_emptied and (opened := _open(paths.database)):
        return opened
    aside = paths.database.with_name(f"inbox.damaged-{now.astimezone(UTC):%Y%m%dT%H%M%S}.db")
    try:
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{paths.database}{suffix}")).exists():
                part.replace(f"{aside}{suffix}")
        restored = any(_restore(backup, paths.database) for backup in reversed(_backups(paths)))
    except (OSError, sqlite3.Error) as error:
        raise cannot_save(paths.database, error) from None
    if restored:
        warning = Text(
            "The database was damaged, so the latest backup was opened. Approvals in it ask again, and newer "
            "requests are missing. The damaged file is {path}.",
            path=aside,
        )
    else:
        warning = Text("The database was damaged and had no backup. The damaged file is {path}.", path=aside)
    store = Store(paths.database)
    return Opened(store, *store.load(), warning)


def back_up(paths: Paths) -> None:
    """Safe in a thread beside the running app. It reads every row, so it cannot copy a damaged page."""
    existing = _backups(paths)
    # Numbered rather than dated, so a changed clock cannot make an old one look the latest.
    number = int(existing[-1].stem.removeprefix("inbox-")) + 1 if existing else 1
    draft = paths.backups / "unfinished.db"
    try:
        paths.backups.mkdir(mode=0o700, exist_ok=True)
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)
        with closing(sqlite3.connect(f"{paths.database.as_uri()}?mode=ro", uri=True)) as db:
            db.execute("VACUUM INTO ?", (str(draft),))
        draft.replace(paths.backups / f"inbox-{number:08}.db")
        for old in existing[: 1 - _KEPT]:
            old.unlink()
    except (OSError, sqlite3.Error) as error:
        raise cannot_save(paths.backups, error) from None


def _backups(paths: Paths) -> list[Path]:
    return sorted(paths.backups.glob(f"inbox-{'[0-9]' * 8}.db"))


def _open(path: Path) -> Opened | None:
    store, opened = Store(path), None
    try:
        opened = Opened(store, *store.load())
    except Damaged:
        pass
    finally:
        if not opened:
            store.close()
    return opened


def _restore(backup: Path, database: Path) -> bool:
    """The grants go before the copy takes the database's place, so a crash here cannot revive one."""
    draft = Path(shutil.copy(backup, database.with_name("inbox.restoring.db")))
    if not (opened := _open(draft)):
        draft.unlink()
        return False
    with closing(opened.store) as store:
        granted = [
            each for each in opened.items if each.status in (Status.APPROVED, Status.HELD) and each.decided_at
        ]
        store.save((), map(life.ask_again, granted), ())
        store.skip_ids(_SKIPPED_IDS)
    draft.replace(database)
    return True
