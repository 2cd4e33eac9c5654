"""Takes entries from the loop, and writes and searches them in threads."""

import asyncio
import sqlite3
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.call import Outcome
from inbox_tray.history.activity.database import ActivityDatabase, load
from inbox_tray.history.activity.entry import Entry, Filter, Source, UndoState
from inbox_tray.history.activity.redaction import redacted
from inbox_tray.support import sqlite
from inbox_tray.support.alerts import Alerts
from inbox_tray.support.errors import CannotSave, NotFound
from inbox_tray.support.masking import mask
from inbox_tray.support.signals import Signal
from inbox_tray.support.text import Text

Result = TypeVar("Result")

_MOST_UNWRITTEN = 20_000
_BETWEEN_CLEANINGS = timedelta(hours=1)
_TOPIC, _DAMAGE_TOPIC = "activity", "activity-damage"


class Copies(Protocol):
    """An entry that has a copy is stored with it as well, so it outlives a crash and a cleared record."""

    def last_id(self) -> int: ...

    async def catch_up(self) -> None:
        """Wait a moment for what is known of the calls that have just ended."""

    def states(self) -> dict[int, UndoState]: ...

    def changed_by(self, entry_id: int) -> int | None: ...

    def entry_body(self, entry_id: int) -> str | None: ...


class _Raw(NamedTuple):
    entry: Entry
    analysis: Analysis


class _Ending(NamedTuple):
    host: str
    session_id: str
    call_id: str
    outcome: Outcome
    at_ns: int


class _Count(NamedTuple):
    entry_id: int
    changed: int


class Record:
    def __init__(self, path: Path, copies: Copies, alerts: Alerts) -> None:
        self._path, self._copies, self._alerts = path, copies, alerts
        self._lock = threading.Lock()
        self._database: ActivityDatabase | None = None
        self._unwritten: deque[_Raw | Entry | _Ending | _Count | Source] = deque(maxlen=_MOST_UNWRITTEN)
        self._failure: Text | None = None
        self._damage: Text | None = None
        self._is_writing = self._has_news = self._closed = False
        self._cleaned_at: datetime | None = None
        self._last_id = copies.last_id()
        self.changed = Signal[[]]()
        """There are new entries or outcomes. It comes at most once a second."""
        if path.exists() or self._last_id:
            with suppress(CannotSave):
                self._use(lambda _: None)
        self._tell()

    def new_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def add(self, entry: Entry, analysis: Analysis | None = None) -> None:
        """With `parsed`, the entry has yet to be redacted. It replaces any entry of the same id."""
        self._put(_Raw(entry, analysis) if analysis else entry)

    def note_outcome(self, host: str, session_id: str, call_id: str, outcome: Outcome) -> None:
        self._put(_Ending(host, session_id, call_id, replace(outcome, output=""), time.time_ns()))

    def note_changed(self, entry_id: int, changed: int) -> None:
        """From any thread."""
        self._put(_Count(entry_id, changed))

    def retitle(self, host: str, session_id: str, title: str) -> None:
        self._put(Source(host, session_id, title, ""))

    async def find(self, wanted: Filter, limit: int = 100) -> list[Entry]:
        """Newest first."""
        await self._copies.catch_up()
        entries = await self._ask(lambda database: database.find(wanted, limit))
        states = self._copies.states()
        # The record is written once a second, so after a kill only the copy may have the count.
        return [
            replace(each, undo=states.get(each.id), changed=self._copies.changed_by(each.id) or each.changed)
            for each in entries
        ]

    async def get(self, entry_id: int) -> Entry:
        with suppress(CannotSave):  # Undo is most needed when things go wrong
            for entry in await self.find(Filter(ids=[entry_id])):
                return entry
        for entry in await asyncio.to_thread(list, self._from_copies([entry_id])):
            return replace(entry, undo=self._copies.states().get(entry_id))
        raise NotFound(Text("There is no entry {id}. The log shows their numbers.", id=entry_id))

    async def sources(self) -> list[Source]:
        return await self._ask(ActivityDatabase.sources)

    def size(self) -> int:
        return sum(each.stat().st_size for each in self._path.parent.glob(f"{self._path.name}*"))

    async def clear(self) -> None:
        """Entries that have a copy stay, since Undo needs them."""

        def start_afresh() -> None:
            with self._lock, self._handling_failure():
                self._unwritten.clear()
                self._disconnect()
                sqlite.remove(self._path)
                sqlite.aside_path(self._path).unlink(missing_ok=True)
                self._damage = None
                self._connect()

        await asyncio.to_thread(start_afresh)
        self._tell()
        self.changed.emit()

    def is_due(self, now: datetime) -> bool:
        needs_cleaning = self._database and (
            self._cleaned_at is None or abs(now - self._cleaned_at) > _BETWEEN_CLEANINGS
        )
        return not self._is_writing and bool(self._has_news or self._unwritten or needs_cleaning)

    async def upkeep(self, now: datetime, keep: timedelta) -> None:
        """Write what waits, and remove what is too old."""

        def clean(database: ActivityDatabase) -> None:
            if self._cleaned_at is None or abs(now - self._cleaned_at) > _BETWEEN_CLEANINGS:
                is_done = not database.remove_older(now - keep, self._copies.states())
                self._cleaned_at = now if is_done else None

        had_news, self._has_news, self._is_writing = self._has_news, False, True
        try:
            with suppress(CannotSave):
                await self._ask(clean)
        finally:
            self._is_writing = False
        if had_news:
            self.changed.emit()

    def clean_soon(self) -> None:
        self._cleaned_at = None

    def close(self) -> None:
        if self._unwritten:
            with suppress(CannotSave):
                self._use(lambda _: None)
        with self._lock:
            self._closed = True
            self._disconnect()

    def _put(self, news: _Raw | Entry | _Ending | _Count | Source) -> None:
        self._unwritten.append(news)
        self._has_news = True

    async def _ask(self, question: Callable[[ActivityDatabase], Result]) -> Result:
        try:
            return await asyncio.to_thread(self._use, question)
        finally:
            self._tell()

    def _tell(self) -> None:
        for topic, text in ((_TOPIC, self._failure), (_DAMAGE_TOPIC, self._damage)):
            if text:
                self._alerts.show(topic, text)
            else:
                self._alerts.clear(topic)

    # The rest runs in threads.

    def _use(self, question: Callable[[ActivityDatabase], Result]) -> Result:
        """What waits is written first, so an answer is never out of date. A full disk can still be read."""
        with self._lock:
            for attempt in (self._connect, self._write):
                with suppress(CannotSave), self._handling_failure():
                    attempt()
            with self._handling_failure():
                return question(self._connect())

    @contextmanager
    def _handling_failure(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, ValueError) as error:
            failure = Text(
                "Activity is not being recorded, but calls are still checked. Cannot use {path}: {cause}",
                path=self._path,
                cause=sqlite.cause(error),
            )
            if sqlite.is_damage(error) or isinstance(error, ValueError):
                self._disconnect()
                with suppress(OSError):
                    failure = self._damage = Text(
                        "The activity record was damaged, so a new one was begun. The old one is in {path}.",
                        path=sqlite.set_aside(self._path),
                    )
            if failure is not self._damage:
                self._failure = failure
            raise CannotSave(failure) from None

    def _connect(self) -> ActivityDatabase:
        if self._closed:
            raise CannotSave(Text("Inbox Tray is quitting."))
        if self._database is None:
            self._database = database = ActivityDatabase(self._path)
            if self._last_id > database.last_id():
                database.skip_ids(self._last_id)
            elif self._last_id < database.last_id():
                self._last_id = database.last_id()
            self._unwritten.extendleft(self._from_copies(database.missing(self._copies.states())))
        return self._database

    def _from_copies(self, ids: Iterable[int]) -> Iterator[Entry]:
        for body in filter(None, map(self._copies.entry_body, ids)):
            with suppress(ValueError):  # a damaged one must not cost the record
                yield load(body)

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
            self._database = None

    def _write(self) -> None:
        if not self._unwritten:
            return
        batch = [self._unwritten.popleft() for _ in range(len(self._unwritten))]
        batch = [redacted(*each) if isinstance(each, _Raw) else each for each in batch]
        try:
            database = self._connect()
            database.save(each for each in batch if isinstance(each, Entry))
            if counts := dict(each for each in batch if isinstance(each, _Count)):
                counted = [
                    *self._from_copies(database.missing(counts)),
                    *database.find(Filter(ids=counts), len(counts)),
                ]
                database.save(replace(each, changed=counts[each.id]) for each in counted)
            endings = [database.ended(*each) for each in batch if isinstance(each, _Ending)]
            database.save(filter(None, endings))
            for source in (each for each in batch if isinstance(each, Source)):
                database.retitle(source.host, source.session_id, mask(source.title))
        except (sqlite3.Error, OSError):
            self._unwritten.extendleft(reversed(batch))
            raise
        self._failure = None
