"""Databases in use, too little room, wrong clocks, damage and crashes: the store gives back what it can."""

import os
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from inbox_tray.history import observer
from inbox_tray.history.checkpoint import Checkpoints
from inbox_tray.history.errors import CannotCopy
from inbox_tray.inbox.gate import Gate
from inbox_tray.present.headline import Level
from inbox_tray.support.errors import Conflict
from inbox_tray.support.text import verbatim
from tests.support.inbox import ask, at_once

MIB = 1024 * 1024
_SERVER = """
import os, sqlite3, sys
database = sqlite3.connect("shop.db", isolation_level=None)
database.executescript("PRAGMA journal_mode = WAL; CREATE TABLE IF NOT EXISTS orders (id)")
database.executemany("INSERT INTO orders VALUES (?)", [(each,) for each in sys.argv[1:]])
os._exit(0)
"""


def serve(night, *orders):
    """A server that is killed, so that its rows are only in the log."""
    subprocess.run([sys.executable, "-c", _SERVER, *orders], cwd=night.root, check=True)


def orders(night):
    with closing(sqlite3.connect(night.root / "shop.db")) as database:
        return [each for (each,) in database.execute("SELECT id FROM orders")]


def change_store(paths, statement, *values):
    with closing(sqlite3.connect(paths.copies / "copies.db")) as database, database:
        assert database.execute(statement, values).rowcount


def undo(night, entry):
    """Returns what did not go back."""
    return {str(each.text): each.lines for each in at_once(night.inbox.undo.undo(entry.id)).caveats}


def leave_free(monkeypatch, size):
    usual = shutil.disk_usage
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usual(path)._replace(total=10**12, free=size))


@pytest.mark.parametrize("command", ["rm shop.db", "rm shop.db*"])
def test_a_database_comes_back_with_its_log_after_the_server_made_a_new_one(either, command):
    serve(either, "first", "second")
    entry = either.approve_and_run(command)
    serve(either, "later")
    assert undo(either, entry) == {}
    assert orders(either) == ["first", "second"]
    either.undo(either.entries()[0], force=True)
    assert orders(either) == ["later"]


def test_a_newer_log_is_not_applied_over_a_database_that_had_none(either):
    serve(either, "first")
    assert orders(either) == ["first"]  # closing it empties the log
    entry = either.approve_and_run("rm shop.db")
    serve(either)
    either.undo(entry)
    assert orders(either) == ["first"]


def test_old_versions_of_a_large_file_go_before_small_work(either):
    either.limit(12)
    either.allow()
    notes = [either.write(f"notes/{number}.md", f"note {number}") for number in range(10)]
    small = [either.let_run(f"rm notes/{each.name}") for each in notes]
    either.write("model.bin", os.urandom(2 * MIB))
    for _ in range(11):
        last, entry = (
            (either.root / "model.bin").read_bytes(),
            either.let_run(f"head -c {2 * MIB} /dev/urandom > model.bin"),
        )
        either.upkeep()
        assert either.inbox.undo.used <= 12 * MIB
    assert "room for Undo is used up" in str(either.inbox.alerts.current["copies-room"])
    for each in (entry, *small):
        assert undo(either, each) == {}
    assert [each.read_text() for each in notes] == [f"note {number}" for number in range(10)]
    assert (either.root / "model.bin").read_bytes() == last


def test_a_promised_copy_near_the_limit_stays_whatever_comes_next(either):
    either.limit(4)
    either.write("notes/film", os.urandom(4 * MIB - 20_000))
    before, entry = either.tree(), either.approve_and_run("rm -rf notes")
    either.allow()
    for _ in range(3):
        either.let_run("head -c 900000 /dev/urandom > filler")
        either.upkeep()
    (either.root / "filler").unlink()
    assert undo(either, entry) == {}
    assert either.tree() == before


@pytest.mark.parametrize("restarts", [False, True])
def test_a_clock_that_is_ahead_for_a_moment_deletes_nothing(night, clock, open_inbox, restarts):
    entry = night.approve_and_run("rm -rf notes")
    clock.advance(days=365)
    if restarts:
        night.inbox = open_inbox()
    night.let_run("touch one")
    night.upkeep()
    if restarts:  # its newest copy now has the wrong date
        night.inbox = open_inbox()
        night.upkeep()
    clock.advance(days=-365)
    night.upkeep()
    night.undo(entry)
    assert "notes/plan.md" in night.files()


@pytest.mark.parametrize(
    "damage", ["UPDATE small SET data = x'00'", "UPDATE small SET data = 7", "DELETE FROM small"]
)
def test_one_damaged_content_is_named_and_the_rest_comes_back(either, paths, damage):
    for name in "abc":
        either.write(f"notes/{name}", f"note {name}")
    entry = either.approve_and_run("rm -rf notes")
    change_store(paths, f"{damage} WHERE data = ?", b"note b")
    assert undo(either, entry) == {
        "1 file cannot come back: its content was not kept, or is damaged.": ("notes/b",)
    }
    assert {"notes/a", "notes/b", "notes/c"} & either.files() == {"notes/a", "notes/c"}

    either.write("again", "note b")
    assert undo(either, either.let_run("rm again")) == {}
    assert (either.root / "again").read_text() == "note b"


def test_a_damaged_content_does_not_cost_the_file_that_is_there(either, paths):
    entry = either.let_run("echo new > notes/plan.md")
    change_store(paths, "UPDATE small SET data = x'00' WHERE data = ?", b"The only notes/plan.md")
    assert list(undo(either, entry).values()) == [("notes/plan.md",)]
    assert (either.root / "notes/plan.md").read_text() == "new\n"
    assert either.entries(ids=[entry.id])[0].undo == "available"


def test_a_database_whose_copy_is_damaged_keeps_the_log_that_it_has_now(either, paths):
    serve(either, "first")
    old, entry = (either.root / "shop.db-wal").read_bytes(), either.approve_and_run("rm shop.db*")
    serve(either, "later")
    change_store(paths, "UPDATE small SET data = x'00' WHERE data = ?", old)
    assert list(undo(either, entry).values()) == [("shop.db-wal",)]
    assert orders(either) == ["later"]


def test_a_damaged_pack_is_named_and_the_files_come_back(either, paths):
    either.write("idea.txt", "committed")
    either.commit_file("idea.txt")
    either.write("README", "not committed")
    entry = either.approve_and_run("git reset --hard HEAD~1")
    either.collect_garbage()
    change_store(paths, "UPDATE small SET data = x'00' WHERE substr(data, 1, 4) = ?", b"PACK")
    assert "main" in next(iter(undo(either, entry).values()))
    assert (either.root / "README").read_text() == "not committed"
    either.git("fsck", "--strict")
    assert len(list(either.root.glob(".git/objects/pack/*.pack"))) == 1


@pytest.mark.parametrize("value", [None, "text", b"\xff", 1e300, -1])
def test_no_bad_value_in_the_store_stops_the_app_or_the_gate(night, paths, open_inbox, value):
    entry = night.approve_and_run("rm -rf notes")
    for table, columns in {
        "copies": ("at", "promised", "size", "done", "commands", "details"),
        "workspaces": ("at", "size", "is_whole"),
        "files": ("stamp", "kind", "mode", "modified_ns", "size", "other"),
        "uses": ("size",),
        "manifests": ("entry",),
    }.items():
        night.inbox.close()
        change_store(paths, f"UPDATE {table} SET {', '.join(f'{each} = ?1' for each in columns)}", value)
        night.inbox = open_inbox()
        night.upkeep()
        at_once(night.inbox.undo.rooms())
        night.write("draft", table)
        night.undo(night.let_run("rm draft"))
        assert (night.root / "draft").read_text() == table
        assert night.let_run(f"touch {table}").no_checkpoint is None
    night.undo(entry)
    assert "notes/plan.md" in night.files()


@pytest.mark.parametrize("command", ["rm -rf notes", "git branch -D idea"])
def test_on_a_nearly_full_disk_an_undo_that_replaces_nothing_works(either, monkeypatch, command):
    either.git("branch", "idea", either.git("commit-tree", "HEAD^{tree}", "-m", "Only here"))
    before, entry = either.state(), either.approve_and_run(command)
    leave_free(monkeypatch, 50 * MIB)
    assert undo(either, entry) == {}
    assert either.state() == before


def test_on_a_nearly_full_disk_a_small_file_is_still_copied_before_it_is_replaced(either, monkeypatch):
    entry = either.let_run("echo new > notes/plan.md")
    leave_free(monkeypatch, 50 * MIB)
    either.undo(entry)
    assert (either.root / "notes/plan.md").read_text() == "The only notes/plan.md"
    either.undo(either.entries()[0])
    assert (either.root / "notes/plan.md").read_text() == "new\n"


def test_on_a_full_disk_an_undo_replaces_nothing_that_it_cannot_copy(either, monkeypatch):
    entry = either.let_run("echo new > notes/plan.md")
    either.write("notes/plan.md", "mine")
    leave_free(monkeypatch, 0)
    with pytest.raises(Conflict, match="Nothing was changed"):
        either.undo(entry, force=True)
    assert (either.root / "notes/plan.md").read_text() == "mine"


def test_a_crash_between_the_copy_and_the_verdict_leaves_no_run(either, open_inbox, monkeypatch):
    call = either.call("rm -rf notes")
    either.inbox.decide(ask(either.inbox, call).id, approve=True)

    def crash(*_):
        raise SystemExit

    with monkeypatch.context() as patched:
        patched.setattr(Gate, "settle", crash)
        patched.setattr(either.inbox.tracking, "discard", lambda _: None)
        with pytest.raises(SystemExit):
            ask(either.inbox, call)
    assert either.inbox.tracking.store.labels
    either.inbox = open_inbox()
    assert [(each.decision, each.undo) for each in either.entries()] == [("defer", None)]
    assert either.verdict("rm -rf notes") == "allow"


def test_a_count_that_a_crash_kept_from_the_record_is_taken_from_the_copy(night, open_inbox, monkeypatch):
    monkeypatch.setattr(night.inbox.tracking.record, "note_changed", lambda *_: None)
    night.unforeseen("rm .env README")
    night.inbox = open_inbox()
    assert night.entries()[0].changed == 2


def test_without_its_checkpoint_a_call_has_its_named_copy_and_says_so(night, monkeypatch):
    def fail(*_, **__):
        raise CannotCopy(verbatim("No space left on device."))

    monkeypatch.setattr(Checkpoints, "take", fail)
    night.write("tidy", "#!/usr/bin/perl\nunlink '.e' . 'nv';").chmod(0o755)
    entry = night.let_run("rm notes/plan.md; ./tidy")
    assert (entry.no_checkpoint, entry.undo) == ("failed", "available")
    assert "may not come back" in next(iter(night.preview(entry)))
    assert any("No checkpoint can be taken" in str(each) for each in night.inbox.alerts.current.values())
    night.undo(entry)
    assert "notes/plan.md" in night.files()
    unnamed = night.let_run("./tidy")
    assert (unnamed.no_checkpoint, unnamed.undo, unnamed.changed) == ("failed", None, None)


def test_a_checkpoint_that_is_not_ready_holds_no_call_up_and_breaks_no_promise(night, monkeypatch):
    go_on, take = threading.Event(), Checkpoints.take
    monkeypatch.setattr(observer, "_SECONDS_TO_WAIT", 0.05)
    monkeypatch.setattr(Checkpoints, "take", lambda *args, **more: go_on.wait() and take(*args, **more))
    monkeypatch.setattr("inbox_tray.inbox.tracking._SECONDS_TO_CATCH_UP", 1)
    before = night.tree()
    try:
        entry = night.approve_and_run("rm -rf notes")
        assert (night.headline.level, entry.no_checkpoint) == (Level.UNDOABLE, "not-ready")
        unnamed = night.unforeseen("true")
        assert (unnamed.no_checkpoint, unnamed.undo, unnamed.changed) == ("not-ready", None, None)
    finally:
        go_on.set()
    night.undo(entry)
    assert night.tree() == before


def test_a_store_that_is_no_database_is_set_aside_and_checkpoints_go_on(night, paths, open_inbox):
    night.let_run("touch one")
    night.inbox.close()
    (paths.copies / "copies.db").write_bytes(b"rot" * 5000)
    night.inbox = open_inbox()
    assert "were damaged" in str(night.inbox.alerts.current["copies-damage"])
    night.undo(night.let_run("touch two"))
    assert "two" not in night.files()
