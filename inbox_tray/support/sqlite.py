"""Opening a side database: one that the app can do without, and starts afresh when it is damaged."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path

_SIDE_FILES = ("-wal", "-shm", "-journal")


def connect(path: Path, schema_steps: Sequence[str], pragmas: str) -> sqlite3.Connection:
    """Owner-only, and for any thread. Space that is freed goes back to the disk.

    Each script takes the schema one version up. Released ones never change.
    """
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.touch(mode=0o600)  # SQLite gives its side files the same mode
    db = sqlite3.connect(path, timeout=1, check_same_thread=False)
    try:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > len(schema_steps):
            raise sqlite3.NotSupportedError("it was written by a newer version")
        db.executescript(f"{'' if version else 'PRAGMA auto_vacuum = FULL;'} {pragmas}")
        for number, script in enumerate(schema_steps[version:], version + 1):
            db.executescript(f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;")
    except sqlite3.Error:
        db.close()
        raise
    return db


def is_damage(error: Exception) -> bool:
    """Whether the file is at fault, and not the disk."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or "no such table" in str(error)


def set_aside(path: Path) -> Path:
    """It takes the place of any that was set aside before."""
    aside = path.replace(aside_path(path))
    remove(path)
    return aside


def aside_path(path: Path) -> Path:
    return path.with_suffix(".damaged")


def remove(path: Path) -> None:
    for suffix in ("", *_SIDE_FILES):
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
