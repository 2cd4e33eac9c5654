"""Contents by their SHA-256, each stored once. A large one is cut up, so a small change costs little."""

import errno
import hashlib
import os
import shutil
import stat
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from io import FileIO
from pathlib import Path

from inbox_tray.history.database import Database, in_turns
from inbox_tray.history.errors import CannotCopy, Damaged
from inbox_tray.support import sqlite
from inbox_tray.support.text import Text
from inbox_tray.support.workers import Deadline

_PART = 128 * 1024
_BATCH = 2 * 1024 * 1024
_MOST_IN_A_BATCH = 500
_LARGEST_LOG = 8 * 1024 * 1024
_RESERVE = 100 * 1024 * 1024
# The file may have become a pipe or a link since it was listed.
_READING = os.O_RDONLY | sum(getattr(os, name, 0) for name in ("O_NONBLOCK", "O_NOFOLLOW", "O_BINARY"))
_IS_UNUSED = """NOT EXISTS (SELECT 1 FROM uses WHERE digest = :digest)
    AND NOT EXISTS (SELECT 1 FROM files WHERE digest = :digest)
    AND NOT EXISTS (SELECT 1 FROM parts WHERE part = :digest)"""


def open_file(path: str | Path) -> FileIO:
    file = FileIO(os.open(path, _READING))
    if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
        file.close()
        raise OSError(errno.EINVAL, os.strerror(errno.EINVAL), str(path))
    return file


def digest_of(path: str) -> str:
    with open_file(path) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def spare_room(folder: Path, *, for_undo: bool = False) -> int:
    """A copy takes at most half of what is free. Only an Undo's own may take from the last of it."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    disk = shutil.disk_usage(folder)
    reserve = 0 if for_undo else min(_RESERVE, disk.total // 10)
    return max(0, min(disk.free // 2, disk.free - reserve))


class Writer:
    def __init__(self, database: Database, deadline: Deadline, *, for_undo: bool) -> None:
        self._database, self._deadline, self._for_undo = database, deadline, for_undo
        self._small: dict[str, bytes] = {}
        self._parts: list[tuple[str, int, str]] = []
        self._waiting = 0
        self.held: set[str] = set()
        """Nothing refers to these yet, and they must not be swept away."""

    def add_file(self, path: str | Path) -> tuple[str, int]:
        """Returns the digest and the size of what was read."""
        with open_file(path) as file:
            return self._add(iter(partial(file.read, _PART), b""))

    def add(self, content: bytes) -> str:
        return self._add(content[at : at + _PART] for at in range(0, len(content), _PART))[0]

    def require_room(self, size: int) -> None:
        spare = partial(spare_room, self._database.folder, for_undo=self._for_undo)
        if size + _LARGEST_LOG <= spare():
            return
        self._database.flush()  # until then, what was written last may take twice its room
        if size > spare():
            raise CannotCopy(Text("The disk has too little free space for the copy."))

    def flush(self) -> None:
        if not (self._small or self._parts):
            return
        self.require_room(self._waiting)
        with self._database.transaction() as db:
            # What is there is compared, so that a damaged content is mended and not used again.
            db.executemany(
                """INSERT INTO small VALUES (?, ?)
                   ON CONFLICT (digest) DO UPDATE SET data = excluded.data WHERE data IS NOT excluded.data""",
                self._small.items(),
            )
            db.executemany("REPLACE INTO parts VALUES (?, ?, ?)", self._parts)
        self._small, self._parts, self._waiting = {}, [], 0

    def _add(self, pieces: Iterable[bytes]) -> tuple[str, int]:
        whole, parts, size = hashlib.sha256(), list[str](), 0
        for piece in pieces:
            self._deadline.check()
            whole.update(piece)
            size += len(piece)
            parts.append(self._add_part((hashlib.sha256(piece) if parts else whole).hexdigest(), piece))
        self.held.add(digest := whole.hexdigest())
        if not parts:
            self._add_part(digest, b"")
        elif parts[1:]:
            self._parts += ((digest, place, part) for place, part in enumerate(parts))
        return digest, size

    def _add_part(self, digest: str, piece: bytes) -> str:
        self.held.add(digest)
        self._small[digest] = piece
        self._waiting += len(piece)
        if self._waiting > _BATCH or len(self._small) > _MOST_IN_A_BATCH:
            self.flush()
        return digest


class Contents:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._writers: list[Writer] = []

    @contextmanager
    def writing(self, deadline: Deadline, *, for_undo: bool = False) -> Iterator[Writer]:
        """Flush it, and save what refers to its contents, before the block ends."""
        self._writers.append(writer := Writer(self._database, deadline, for_undo=for_undo))
        try:
            yield writer
        finally:
            self._writers.remove(writer)

    def has(self, digest: str) -> bool:
        question = """SELECT 1 FROM small WHERE digest = :digest
                      UNION ALL SELECT 1 FROM parts WHERE digest = :digest
                      UNION ALL SELECT 1 FROM large WHERE digest = :digest"""
        with self._database.transaction() as db:
            return db.execute(question, {"digest": digest}).fetchone() is not None

    def is_empty(self) -> bool:
        with self._database.transaction() as db:
            return db.execute("SELECT 1 FROM small UNION ALL SELECT 1 FROM large").fetchone() is None

    def is_sound(self, digest: str) -> bool:
        with suppress(Damaged):
            deque(self.pieces(digest), maxlen=0)
            return True
        return False

    def read(self, digest: str) -> bytes:
        return b"".join(self.pieces(digest))

    def pieces(self, digest: str) -> Iterator[bytes]:
        """Raises `Damaged` at the end, if they are not what was stored."""
        whole = hashlib.sha256()
        for piece in self._stored(digest):
            whole.update(piece)
            yield piece
        if whole.hexdigest() != digest:
            raise Damaged

    def sweep(self) -> None:
        """Removes what nothing refers to."""
        for table in ("large", "parts", "small"):
            after = ""
            while page := self._page(table, after):
                after = page[-1][0]
                for unused in in_turns((digest for digest, is_unused in page if is_unused), 20):
                    self._remove(table, unused)
                time.sleep(0.001)
        if not sqlite.aside_path(self._database.path).exists():
            with self._database.transaction() as db:
                known = {digest for (digest,) in db.execute("SELECT digest FROM large")}
            for path in self._database.folder.iterdir():
                if path.name not in known and not path.name.startswith(self._database.path.stem):
                    path.unlink()

    def _page(self, table: str, after: str) -> list[tuple[str, bool]]:
        question = f"""SELECT DISTINCT digest, {_IS_UNUSED.replace(":digest", "own.digest")}
                       FROM {table} AS own WHERE digest > ? ORDER BY digest LIMIT 1000"""
        with self._database.transaction() as db:
            return db.execute(question, (after,)).fetchall()

    def _remove(self, table: str, digests: Iterable[str]) -> None:
        with self._database.transaction() as db:
            free = (
                each for each in digests if not any(each in writer.held for writer in self._writers.copy())
            )
            question = f"DELETE FROM {table} WHERE digest = :digest AND {_IS_UNUSED}"
            db.executemany(question, ({"digest": each} for each in free))

    def _stored(self, digest: str) -> Iterator[bytes]:
        with self._database.transaction() as db:
            parts = db.execute("SELECT part FROM parts WHERE digest = ? ORDER BY place", (digest,)).fetchall()
        for (part,) in parts or [(digest,)]:
            with self._database.transaction() as db:
                found = db.execute(
                    "SELECT CAST(data AS BLOB) FROM small WHERE digest = ?", (part,)
                ).fetchone()
            if found:
                yield found[0] or b""
            elif digest.isalnum():
                with suppress(FileNotFoundError), (self._database.folder / digest).open("rb") as file:
                    yield from iter(partial(file.read, _PART), b"")
