"""The record on disk. Every method blocks, and raises `sqlite3.Error` or `OSError`. One thread at a time."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from pydantic import TypeAdapter

from inbox_tray.agents.tools import texts
from inbox_tray.call import Outcome
from inbox_tray.history.activity.entry import Entry, Filter, Source
from inbox_tray.support import sqlite

_SCHEMA = """
    CREATE TABLE sources (
        id INTEGER PRIMARY KEY, host TEXT, session TEXT, title TEXT, project TEXT, UNIQUE (session, host)
    );
    CREATE TABLE entries (
        id INTEGER PRIMARY KEY AUTOINCREMENT, at REAL, source INTEGER, decision TEXT, failed INTEGER,
        item INTEGER, run TEXT
    );
    CREATE INDEX by_time ON entries (at);
    CREATE INDEX by_source ON entries (source);
    CREATE INDEX by_item ON entries (item) WHERE item IS NOT NULL;
    CREATE INDEX by_run ON entries (run) WHERE run IS NOT NULL;
    CREATE TABLE bodies (id INTEGER PRIMARY KEY, body TEXT);
    CREATE VIRTUAL TABLE words USING fts5(text, tokenize = 'trigram case_sensitive 1', columnsize = 0);
    CREATE VIRTUAL TABLE trigrams USING fts5vocab(words, instance);
"""
_ENTRY = TypeAdapter(Entry)
_MOST_WORDS = 12
_MOST_REMOVED = 5000
_NOTHING = '"NONE"'  # no entry has capitals, since all are folded
_IN = "IN (SELECT value FROM json_each(?))"


def dump(entry: Entry) -> str:
    return _ENTRY.dump_json(entry, exclude={"undo"}, exclude_defaults=True).decode()


def load(body: str) -> Entry:
    return _ENTRY.validate_json(body)


class ActivityDatabase:
    def __init__(self, path: Path) -> None:
        self._db = sqlite.connect(path, [_SCHEMA], "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")

    def close(self) -> None:
        self._db.close()

    def last_id(self) -> int:
        return int(self._db.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence").fetchone()[0])

    def missing(self, ids: Iterable[int]) -> list[int]:
        question = "SELECT value FROM json_each(?) WHERE value NOT IN (SELECT id FROM entries)"
        return [each for (each,) in self._db.execute(question, (json.dumps(list(ids)),))]

    def save(self, entries: Iterable[Entry]) -> None:
        """An entry takes the place of one with the same id."""
        rows, sources = [], dict[Source, int]()
        with self._db as db:
            for entry in entries:
                call, source = entry.call, entry.source
                if source not in sources:
                    sources[source] = self._source_id(source)
                is_awaited = entry.ran and call.call_id and not entry.outcome
                run = _run(call.session_id, call.call_id) if is_awaited else None
                facts = (
                    entry.at.timestamp(),
                    sources[source],
                    entry.decision,
                    entry.failed,
                    entry.item_id,
                    run,
                )
                rows.append((entry.id, *facts, dump(entry), _words(entry)))
            # One statement for each table, since each gives up Python's lock and must wait to get it back.
            given = (json.dumps(rows, ensure_ascii=False),)
            for table, columns in (
                ("entries", range(7)),
                ("bodies", (0, 7)),
                ("words (rowid, text)", (0, 8)),
            ):
                values = ", ".join(f"json_extract(value, '$[{each}]')" for each in columns)
                db.execute(f"REPLACE INTO {table} SELECT {values} FROM json_each(?)", given)

    def ended(self, host: str, session_id: str, call_id: str, outcome: Outcome, at_ns: int) -> Entry | None:
        """The entry that waits for this outcome, with it. Nothing is saved."""
        question = "SELECT body FROM entries JOIN bodies USING (id) WHERE run = ? ORDER BY id DESC"
        found = (
            load(body) for (body,) in self._db.execute(question, (_run(session_id, call_id),)).fetchall()
        )
        entry = next((each for each in found if host in ("", each.call.host)), None)
        return entry and replace(entry, outcome=outcome, ended_ns=at_ns)

    def retitle(self, host: str, session_id: str, title: str) -> None:
        with self._db as db:
            db.execute(
                "UPDATE sources SET title = ? WHERE session = ? AND host = ?", (title, session_id, host)
            )

    def find(self, wanted: Filter, limit: int) -> list[Entry]:
        conditions = list(self._conditions(wanted))
        has_words = any(condition.startswith("words") for condition, _ in conditions)
        table, order = (
            ("words CROSS JOIN entries ON id = words.rowid", "words.rowid")
            if has_words
            else ("entries", "id")
        )
        if wanted.before is not None:
            conditions.append((f"{order} < ?", wanted.before))
        where = " AND ".join(condition for condition, _ in conditions) or "1"
        page = f"SELECT id, source FROM {table} WHERE {where} ORDER BY {order} DESC LIMIT ?"
        rows = self._db.execute(
            f"""SELECT body, title FROM ({page}) AS page
                JOIN bodies USING (id) JOIN sources ON sources.id = source ORDER BY page.id DESC""",
            (*(value for _, value in conditions), limit),
        )
        return [replace(entry := load(body), call=replace(entry.call, title=title)) for body, title in rows]

    def sources(self) -> list[Source]:
        """The latest first."""
        rows = self._db.execute(
            """SELECT host, session, title, project FROM sources
               ORDER BY (SELECT max(id) FROM entries WHERE source = sources.id) DESC"""
        )
        return [Source(*row) for row in rows]

    def remove_older(self, moment: datetime, spared: Iterable[int]) -> bool:
        """A part at a time, so that a search need not wait for all of it. True if more may be left."""
        question = f"SELECT id FROM entries WHERE at < ? AND id NOT {_IN} LIMIT {_MOST_REMOVED}"
        ids = [each for (each,) in self._db.execute(question, (moment.timestamp(), json.dumps(list(spared))))]
        if ids:
            with self._db as db:
                for table in ("entries", "bodies", "words"):
                    db.execute(f"DELETE FROM {table} WHERE rowid {_IN}", (json.dumps(ids),))
                db.execute(
                    "DELETE FROM sources WHERE NOT EXISTS (SELECT 1 FROM entries WHERE source = sources.id)"
                )
        return len(ids) == _MOST_REMOVED

    def skip_ids(self, last_id: int) -> None:
        """So that a number which the person has seen never comes to mean another entry."""
        with suppress(sqlite3.Error), self._db as db:
            db.execute("INSERT INTO entries (id) VALUES (?)", (last_id,))
            db.execute("DELETE FROM entries WHERE id = ?", (last_id,))

    def _source_id(self, source: Source) -> int:
        self._db.execute(
            """INSERT INTO sources VALUES (NULL, ?, ?, ?, ?) ON CONFLICT (session, host) DO UPDATE SET
               title = iif(excluded.title = '', title, excluded.title),
               project = iif(project = '', excluded.project, project)""",
            source,
        )
        question = "SELECT id FROM sources WHERE host = ? AND session = ?"
        return int(self._db.execute(question, source[:2]).fetchone()[0])

    def _conditions(self, wanted: Filter) -> Iterator[tuple[str, object]]:
        words = _plain(wanted.text).split()[:_MOST_WORDS]
        # One letter is in nearly every entry, so the first few that are read fill the page.
        letters = [word for word in words if len(word) == 1 and word.isascii()]
        if phrases := [self._phrase(word) for word in words if word not in letters]:
            yield "words MATCH ?", " AND ".join(phrases)
        for letter in letters:
            yield "words.text GLOB '*' || ? || '*'", f"[{letter}]" if letter in "*?[" else letter
        if wanted.sessions is not None:
            yield f"source IN (SELECT id FROM sources WHERE session {_IN})", json.dumps(list(wanted.sessions))
        if wanted.decisions is not None:
            yield f"decision {_IN}", json.dumps(list(wanted.decisions))
        if wanted.ids is not None:
            yield f"id {_IN}", json.dumps(list(wanted.ids))
        if wanted.item_id is not None:
            yield "item = ?", wanted.item_id
        if wanted.failed:
            yield "failed = ?", True

    def _phrase(self, word: str) -> str:
        """The index knows runs of three characters. A shorter word is any of those that start with it."""
        forms, after = [word], word
        while len(word) < 3:
            question = "SELECT term FROM trigrams WHERE term >= ? LIMIT 1"
            if not (found := self._db.execute(question, (after,)).fetchone()) or not found[0].startswith(
                word
            ):
                break
            forms.append(found[0])
            after = found[0] + "\1"
        quoted = ('"' + form.replace('"', '""') + '"' for form in forms[len(forms) > 1 :])
        return f"({' OR '.join(quoted)})" if len(word) >= 3 or len(forms) > 1 else _NOTHING


def _run(session_id: str, call_id: str) -> str:
    return f"{session_id} {call_id}"


def _plain(text: str) -> str:
    return text.casefold().replace("\0", " ")


def _words(entry: Entry) -> str:
    call = entry.call
    about = (call.tool, call.host, call.project, call.title, f"#{entry.item_id}" if entry.item_id else "")
    paths = (
        ()
        if not entry.steps or entry.steps[0].argv
        else (each.path for step in entry.steps for each in step.targets)
    )
    # The spaces at the end give the last two characters their runs of three.
    return _plain(" ".join((*texts(dict(call.args)), *paths, *about, " ")))
