"""Backups, damage, and formats from other versions."""

import asyncio
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from inbox_tray.call import Decision
from inbox_tray.inbox import Item, Status, backups, migrations, store
from inbox_tray.inbox.migrations import SCHEMA_STEPS
from inbox_tray.settings.rules import factory_rules
from inbox_tray.support.errors import Problem
from inbox_tray.support.tasks import Tasks
from tests.support.inbox import PEAK, ask, bash
from tests.support.wait import until

FORMATS = Path(__file__).parent.parent / "fixtures"


def overwrite(start, length):
    def damage(path):
        with path.open("r+b") as file:
            file.seek(start)
            file.write(b"\xa5" * length)

    return damage


def spoil_a_row(path):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE items SET state = '{' WHERE id = 1")


DAMAGE = {
    "header": overwrite(0, 100),
    "pages": overwrite(4096, 8192),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:6000]),
    "emptied": lambda path: path.write_bytes(b""),
    "a row": spoil_a_row,
}


@pytest.fixture
def backed_up(open_inbox, paths, clock):
    """The backup has items that are pending, approved, held and denied. The grant is spent after it."""
    clock.now = PEAK
    inbox = open_inbox()
    for name in "abcd":
        ask(inbox, bash(f"rm -rf {name}"))
    inbox.decide(2, approve=True, now=True)
    inbox.decide(3, approve=True)
    inbox.decide(4, approve=False)
    backups.back_up(paths)
    assert ask(inbox, bash("rm -rf b")).decision is Decision.ALLOW
    assert ask(inbox, bash("rm -rf e")).id == 5
    return inbox


def statuses(inbox):
    return [item.status for item in inbox.items.values()]


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_opens_the_backup_and_revives_no_grant(backed_up, open_inbox, paths, damage):
    backed_up.close()
    DAMAGE[damage](paths.database)
    damaged = paths.database.read_bytes()
    inbox = open_inbox()
    assert statuses(inbox) == ["pending", "pending", "pending", "denied"]
    assert ask(inbox, bash("rm -rf b")).decision is Decision.DEFER
    assert ask(inbox, bash("rm -rf f")).id > 5
    (aside,) = paths.data_folder.glob("inbox.damaged-*.db")
    assert aside.read_bytes() == damaged
    assert str(aside) in str(inbox.alerts.current["database"])
    assert not open_inbox().alerts.current


def test_a_lost_write_ahead_log_counts_as_damage(backed_up, open_inbox, paths, tmp_path):
    """SQLite alone would open the older state, in which a grant is unspent."""
    backed_up.decide(1, approve=True, now=True)
    inbox = open_inbox()
    shutil.copy(paths.database, tmp_path / "older")
    assert ask(inbox, bash("rm -rf a")).decision is Decision.ALLOW
    inbox.close()
    shutil.copy(tmp_path / "older", paths.database)
    inbox = open_inbox()
    assert ask(inbox, bash("rm -rf a")).decision is Decision.DEFER
    assert "damaged" in str(inbox.alerts.current["database"])


def test_a_damaged_backup_gives_way_to_the_one_before(backed_up, open_inbox, paths):
    backups.back_up(paths)
    backed_up.close()
    for path in (paths.database, max(paths.backups.iterdir())):
        DAMAGE["pages"](path)
    assert list(open_inbox().items) == [1, 2, 3, 4]


def test_a_missing_database_is_not_a_fresh_start(backed_up, open_inbox, paths):
    backed_up.close()
    paths.database.unlink()
    inbox = open_inbox()
    assert Status.APPROVED not in statuses(inbox)
    assert (len(inbox.items), "missing" in str(inbox.alerts.current["database"])) == (4, True)


def test_damage_with_no_backup_starts_empty_and_says_so(open_inbox, paths):
    paths.database.write_text("Not a database")
    inbox = open_inbox()
    assert "no backup" in str(inbox.alerts.current["database"])
    assert ask(inbox, bash("rm -rf a")).decision is Decision.DEFER


def test_a_newer_format_is_refused_and_left_alone(app):
    app.stop()
    with closing(sqlite3.connect(app.home / "inbox.db")) as db:
        db.execute(f"PRAGMA user_version = {len(SCHEMA_STEPS) + 1}")
    before = (app.home / "inbox.db").read_bytes()
    done = app.cli("--headless")
    assert (done.returncode, "newer Inbox Tray" in done.stderr, "Traceback" in done.stderr) == (
        1,
        True,
        False,
    )
    assert (app.home / "inbox.db").read_bytes() == before


def contents(database):
    with closing(sqlite3.connect(database)) as db:
        return db.execute("PRAGMA user_version").fetchone(), list(db.iterdump())


def add_migrations(monkeypatch, *scripts):
    monkeypatch.setattr(store, "SCHEMA_STEPS", (*store.SCHEMA_STEPS, *scripts))


def test_a_migration_is_backed_up_first_and_keeps_approvals(backed_up, open_inbox, paths, monkeypatch):
    backed_up.decide(1, approve=True, now=True)
    before = contents(paths.database)
    add_migrations(monkeypatch, "UPDATE items SET state = json_set(state, '$.note', 'new');")
    inbox = open_inbox()
    assert contents(paths.backups / f"inbox-format-{len(SCHEMA_STEPS)}.db") == before
    assert (inbox.get(1).note, ask(inbox, bash("rm -rf a")).decision) == ("new", Decision.ALLOW)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("DROP TABLE absent;", "no such table: absent"),
        ("INSERT INTO revision VALUES (NULL);", "NOT NULL"),
        ("UPDATE items SET state = json_set(state, '$.status', 'snoozed');", "#1 .* status"),
    ],
)
def test_a_failed_migration_refuses_the_start(backed_up, open_inbox, paths, monkeypatch, script, cause):
    before = contents(paths.database)
    add_migrations(monkeypatch, "CREATE TABLE sound (id);", script)
    with pytest.raises(Problem, match=cause):
        open_inbox()
    assert contents(paths.database) == before
    monkeypatch.undo()
    assert len(open_inbox().items) == 5


def test_nothing_is_migrated_without_a_backup(inbox, open_inbox, paths, monkeypatch):
    before = contents(paths.database)
    paths.backups.write_text("in the way")
    add_migrations(monkeypatch, "CREATE TABLE sound (id);")
    with pytest.raises(Problem, match="backups"):
        open_inbox()
    assert contents(paths.database) == before


def test_a_row_with_an_unknown_value_refuses_the_start(app):
    app.gate("rm -rf a")
    app.stop()
    with closing(sqlite3.connect(app.home / "inbox.db")) as db, db:
        db.execute("UPDATE items SET state = json_set(state, '$.cause', 'novel')")
    before = (app.home / "inbox.db").read_bytes()
    done = app.cli("--headless")
    assert (done.returncode, "Request #1 has a value" in done.stderr) == (1, True)
    assert (app.home / "inbox.db").read_bytes() == before
    assert not list(app.home.glob("inbox.damaged-*"))


def test_every_start_takes_a_backup(app):
    until((app.home / "backups" / "inbox-00000001.db").exists)
    app.stop()
    app.start()
    until((app.home / "backups" / "inbox-00000002.db").exists)


async def do_chores(inbox):
    inbox.start_chores(Tasks())
    await asyncio.gather(*(task for task in asyncio.all_tasks() if task.get_name() == "backup"))


async def test_backups_are_hourly_and_the_last_five_are_kept(inbox, paths, clock):
    for _ in range(15):
        await do_chores(inbox)
        clock.advance(minutes=31)
    assert sorted(path.stem[-1] for path in paths.backups.iterdir()) == list("45678")


async def test_a_failed_backup_is_shown_and_tried_again(inbox, paths, clock):
    paths.backups.write_text("in the way")
    await do_chores(inbox)
    assert str(paths.backups) in str(inbox.alerts.current["backup"])
    paths.backups.unlink()
    clock.advance(minutes=1)
    await do_chores(inbox)
    assert not inbox.alerts.current


@pytest.mark.parametrize(
    "kept", [path.parent for path in FORMATS.glob("*/items.json")], ids=lambda path: path.name
)
def test_what_each_released_format_stored_opens_whole(open_inbox, paths, kept):
    for name in ("inbox.db", "config.json"):
        shutil.copy(kept / name, paths.data_folder)
    inbox = open_inbox()
    assert not inbox.alerts.current
    settings, stored = inbox.settings.to_json(), json.loads((kept / "config.json").read_bytes())
    stored_rules = {rule["id"]: rule for rule in stored["rules"]}
    settings["rules"] = [rule for rule in settings["rules"] if rule["id"] in stored_rules]
    for name in stored_rules.keys() & settings["changedRules"] & {rule.id for rule in factory_rules()}:
        del stored_rules[name]["match"]  # it was brought up to date
    assert holds(settings, stored)
    items = json.loads((kept / "items.json").read_bytes())
    assert holds(
        TypeAdapter(list[Item]).dump_python(list(inbox.items.values()), mode="json"),
        # A key is worked out anew from its call. The next test checks that it still fits.
        [{name: value for name, value in item.items() if name != "key"} for item in items],
    )
    assert {item.status for item in inbox.items.values()} == set(Status)


def test_a_grant_of_format_1_still_fits_its_call(open_inbox, paths):
    shutil.copy(FORMATS / "format-1" / "inbox.db", paths.data_folder)
    assert ask(open_inbox(), bash("cd 构建 && rm -rf approved")).decision is Decision.ALLOW


def test_items_are_migrated_once(open_inbox, paths, monkeypatch):
    shutil.copy(FORMATS / "format-1" / "inbox.db", paths.data_folder)
    open_inbox()
    monkeypatch.delattr(migrations, "_with_identity")
    assert ask(open_inbox(), bash("cd 构建 && rm -rf approved")).decision is Decision.ALLOW


def holds(now, then):
    """Later versions may add fields."""
    if isinstance(then, dict):
        return all(holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then
