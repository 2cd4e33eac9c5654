"""Copies of the database, and opening the latest one when the database is damaged."""

import asyncio
import shutil
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

from inbox_tray.inbox import transitions
from inbox_tray.inbox.item import Item
from inbox_tray.inbox.store import REVISION_SUFFIX, DamagedStore, Store, refusal
from inbox_tray.status import Status
from inbox_tray.support.alerts import Alerts
from inbox_tray.support.errors import CannotSave
from inbox_tray.support.paths import Paths
from inbox_tray.support.text import Text
from inbox_tray.support.times import Clock

_KEPT = 5
_EVERY = timedelta(hours=1)
_RETRY = timedelta(seconds=10)
_PARTS = ("", "-wal", "-shm")
# Agents may remember numbers that were given out after the backup. New items must not reuse them.
_SKIPPED_IDS = 1000


@dataclass(frozen=True)
class Opened:
    store: Store
    items: list[Item]
    last_id: int
    warning: Text | None = None


class Backups:
    """One is due at every start, then hourly, and soon after one that failed."""

    def __init__(self, paths: Paths, alerts: Alerts, clock: Clock) -> None:
        self._paths, self._alerts, self._clock = paths, alerts, clock
        self._last: datetime | None = None
        self._busy = False

    def is_due(self) -> bool:
        pause = _RETRY if "backup" in self._alerts.current else _EVERY
        return not self._busy and (not self._last or abs(self._clock() - self._last) >= pause)

    async def take(self) -> None:
        self._last, self._busy = self._clock(), True
        try:
            await asyncio.to_thread(back_up, self._paths)
        except CannotSave as problem:
            self._alerts.show("backup", problem.text)
        else:
            self._alerts.clear("backup")
        finally:
            self._busy = False


def open_store(paths: Paths, now: datetime) -> Opened:
    database, backups = paths.database, _backups(paths)
    revision = Path(f"{database}{REVISION_SUFFIX}")
    aside = database.with_name(f"inbox.damaged-{now.astimezone(UTC):%Y%m%dT%H%M%S}.db")
    try:
        was_there = database.exists()
        if not (was_there or backups):
            revision.unlink(missing_ok=True)  # a fresh start
        # SQLite would take a missing or empty file for a new database. A recovery that was cut short by a
        # crash or a full disk leaves none, and goes on here.
        is_lost = backups and not (was_there and database.stat().st_size)
        if not is_lost and (opened := _open(database, partial(_back_up_format, paths))):
            return opened
        for suffix in _PARTS:
            if (part := Path(f"{database}{suffix}")).exists():
                part.replace(f"{aside}{suffix}")
        revision.unlink(missing_ok=True)
        restored = any(_restore(backup, database) for backup in reversed(backups))
    except (OSError, sqlite3.Error) as error:
        raise refusal(database, error) from None
    store = Store(database)
    return Opened(store, *store.load(), _warning(restored, aside if was_there else None))


def _warning(restored: bool, aside: Path | None) -> Text:
    if restored and aside:
        return Text(
            "The database was damaged, so the latest backup was opened. Approvals in it ask again, and newer "
            "requests are missing. The damaged file is {path}.",
            path=aside,
        )
    if restored:
        return Text(
            "The database was missing, so the latest backup was opened. Approvals in it ask again, and newer "
            "requests are missing."
        )
    if aside:
        return Text("The database was damaged and had no backup. The damaged file is {path}.", path=aside)
    return Text("The database was missing, and no backup could be read. The inbox starts empty.")


def back_up(paths: Paths) -> None:
    """Safe in a thread beside the running app. It reads every row, so it cannot copy a damaged page."""
    existing = _backups(paths)
    # Numbered rather than dated, so a changed clock cannot make an old one look the latest.
    number = int(existing[-1].stem.removeprefix("inbox-")) + 1 if existing else 1
    _copy(paths, f"inbox-{number:08}.db", replacing=existing[: 1 - _KEPT])


def _back_up_format(paths: Paths, version: int) -> None:
    """This copy is never rotated out, so there is a way back to the older app."""
    _copy(paths, f"inbox-format-{version}.db")


def _copy(paths: Paths, name: str, replacing: Iterable[Path] = ()) -> None:
    draft = paths.backups / "unfinished.db"
    try:
        paths.backups.mkdir(mode=0o700, exist_ok=True)
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)
        with closing(sqlite3.connect(f"{paths.database.as_uri()}?mode=ro", uri=True)) as db:
            db.execute("VACUUM INTO ?", (str(draft),))
        draft.replace(paths.backups / name)
        for old in replacing:
            old.unlink()
    except (OSError, sqlite3.Error) as error:
        with suppress(OSError):
            draft.unlink()  # it may be what filled the disk
        raise refusal(paths.backups, error) from None


def _backups(paths: Paths) -> list[Path]:
    return sorted(paths.backups.glob(f"inbox-{'[0-9]' * 8}.db"))


def _open(path: Path, back_up: Callable[[int], None] | None = None) -> Opened | None:
    store, opened = Store(path), None
    try:
        opened = Opened(store, *store.load(back_up))
    except DamagedStore:
        pass
    finally:
        if not opened:
            store.close()
    return opened


def _restore(backup: Path, database: Path) -> bool:
    """The grants go before the copy takes the database's place, so a crash here cannot revive one."""
    draft = database.with_name("inbox.restoring.db")
    _remove(draft)  # a log that a crash left would be read into the new copy
    try:
        draft.touch(mode=0o600)
        shutil.copyfile(backup, draft)
        if not (draft.stat().st_size and (opened := _open(draft))):
            return False
        with closing(opened.store) as store:
            granted = [
                each
                for each in opened.items
                if each.status in (Status.APPROVED, Status.HELD) and each.decided_at
            ]
            store.save((), map(transitions.ask_again, granted), ())
            store.skip_ids(_SKIPPED_IDS)
            store.checkpoint()
        draft.replace(database)
    finally:
        _remove(draft)
    return True


def _remove(database: Path) -> None:
    for suffix in (*_PARTS, REVISION_SUFFIX):
        Path(f"{database}{suffix}").unlink(missing_ok=True)
