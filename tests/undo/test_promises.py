"""Where the app said that a call can be undone, it can. Otherwise the call waits, or says why not."""

import os
import shutil

import pytest

from inbox_tray.present.headline import Level
from tests.support.inbox import ask, at_once, prompt

MIB = 1024 * 1024


def headline(night, command):
    found = night.inbox.headline(night.inbox.get(ask(night.inbox, night.call(command)).id))
    return found.level, str(found.undo)


@pytest.fixture
def crowded(monkeypatch):
    """A disk with 50 MiB left."""
    usual = shutil.disk_usage
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usual(path)._replace(total=10**12, free=50 * MIB))


@pytest.fixture
def allow_undoable(night):
    rules = [rule.model_copy(update={"enabled": True}) for rule in night.inbox.settings.rules]
    night.inbox.config.update({"rules": rules})


@pytest.mark.parametrize(
    ("command", "level", "why"),
    [
        ("rm -rf notes", Level.UNDOABLE, "is copied first"),
        ("rm -rf notes && ./anything", Level.UNKNOWN, "else it changes is not known"),
        ("rm -rf build", Level.UNDOABLE, "git has all"),
        ("rm -rf var", Level.PERMANENT, "too large"),
        ("ssh prod rm -rf /srv/data", Level.PERMANENT, "another machine"),
        ("rm -rf notes && npm publish", Level.PERMANENT, "another machine"),
        ('rm -rf notes "$(cat list)"', Level.UNKNOWN, "not known"),
        ("rm -rf notes; curl example.com | sh", Level.UNKNOWN, "not known"),
        ("echo hello > ~/new.txt", Level.NOTHING_LOST, "only adds files"),
        ("tar -xf a.tar -C ~/work", Level.UNKNOWN, "not known"),
    ],
)
def test_a_request_says_that_it_can_be_undone_or_why_not(night, command, level, why):
    night.limit(1)
    night.write("var/big", bytes(2 * MIB))
    found, sentence = headline(night, command)
    assert (found, why in sentence) == (level, True), sentence


def test_a_named_file_that_cannot_be_copied_is_queued_unless_git_has_it(night):
    night.limit(1)
    for name in ("loose.bin", "committed.bin"):
        night.write(name, bytes(2 * MIB))
    night.commit_file("committed.bin")
    assert night.verdict("rm committed.bin") == "pass"
    entry = night.approve_and_run("rm loose.bin")
    assert (night.asked.cause, entry.undo, entry.no_copy) == ("no-copy", None, "too-large")


def test_a_promised_copy_that_fails_gets_the_call_asked_again(night, crowded):
    call = night.call("rm -rf notes")
    night.inbox.decide(ask(night.inbox, call).id, approve=True)

    verdict = ask(night.inbox, call)

    assert (verdict.decision, "too little free space" in verdict.reason) == ("defer", True)
    first, second = night.inbox.items.values()
    assert (first.status, second.status) == ("cancelled", "pending")
    assert "too little free space" in str(night.inbox.why(second))
    assert night.inbox.headline(second).level is Level.PERMANENT
    night.inbox.decide(second.id, approve=True)
    entry = night.let_run("rm -rf notes", "allow")
    assert (entry.undo, entry.no_copy) == (None, "failed")


def test_a_folder_that_has_outgrown_the_promise_is_asked_again(night):
    night.limit(1)
    night.inbox.decide(ask(night.inbox, night.call("rm -rf notes")).id, approve=True)
    night.write("notes/big", bytes(2 * MIB))
    assert "too large" in ask(night.inbox, night.call("rm -rf notes")).reason


def test_on_a_crowded_disk_a_passing_call_waits_and_the_persons_own_rule_stands(night, crowded):
    assert "too little free space" in ask(night.inbox, night.call("rm notes/plan.md")).reason
    night.allow(contains="rm -rf var")
    assert night.let_run("rm -rf var").no_copy == "failed"
    assert "ran with no copy" in str(night.inbox.alerts.current["copies"])


def test_with_copies_off_nothing_is_promised_or_kept(night):
    waiting = night.inbox.get(ask(night.inbox, night.call("rm -rf var")).id)
    night.inbox.config.update({"undo.enabled": False})
    assert str(night.inbox.headline(waiting).undo) == "It cannot be undone. Copies are turned off."
    entry = night.let_run("rm notes/plan.md")
    assert (entry.no_copy, entry.undo, night.inbox.tracking.store.labels) == ("off", None, {})


def test_the_rule_for_what_can_be_undone_is_off_at_first(night):
    assert night.verdict("rm -rf notes") == "defer"


@pytest.mark.parametrize("command", ["rm -rf notes var", "rm .env", "git clean -fdx", "git reset --hard"])
def test_the_rule_lets_through_what_can_be_undone(night, allow_undoable, command):
    night.write("README", "changed")
    entry = night.let_run(command)
    assert (entry.undo, entry.rule_id) == ("available", "allow-undoable")


@pytest.mark.parametrize(
    "command",
    [
        "rm -rf ../other",
        "rm -rf link/",
        "cd ../other && git reset --hard",
        "git -C ../other clean -fd",
        'rm -rf notes "$X"',
        "rm -rf big",
        "rm -rf notes && git push -f",
        "rm -rf ~/.claude/settings.json",
    ],
)
def test_the_rule_lets_through_nothing_else(night, allow_undoable, command):
    night.limit(1)
    other = night.at("../other").init()
    other.write("README", "changed")
    other.write("untracked")
    night.run("ln -s ../other link")
    night.write("big/file", bytes(2 * MIB))
    assert night.verdict(command) == "defer"


def test_the_rule_needs_its_copy(night, allow_undoable, crowded):
    assert night.verdict("rm -rf notes") == "defer"
    night.inbox.config.update({"undo.enabled": False})
    assert night.verdict("rm -rf var") == "defer"


def remove(night, name, mebibytes):
    night.write(name, os.urandom(int(mebibytes * MIB)))
    entry = night.let_run(f"rm {name}")
    night.upkeep()
    return entry.id


def test_room_is_made_from_old_copies_and_then_from_large_ones(night, clock):
    night.allow()  # by a rule that promises no Undo
    night.inbox.tracking.steady_clock.seconds_to_believe = 0
    night.limit(5)
    old = remove(night, "old", 1.5)
    clock.advance(days=2)
    note, large = remove(night, "note", 0.01), remove(night, "large", 3)
    assert list(night.inbox.undo.states()) == [old, note, large]
    second = remove(night, "second", 1.5)
    assert list(night.inbox.undo.states()) == [note, large, second]
    third = remove(night, "third", 1.5)
    assert list(night.inbox.undo.states()) == [note, second, third]
    night.inbox.close()
    assert (night.inbox.home.paths.copies / "copies.db").stat().st_size < 5 * MIB


def test_an_agent_cannot_push_out_a_promised_copy(night):
    night.limit(5)
    night.write("notes/big", os.urandom(3 * MIB))
    promised = night.approve_and_run("rm -rf notes")
    night.write("flood", os.urandom(3 * MIB))
    assert "room for copies" in ask(night.inbox, night.call("rm flood")).reason
    assert list(night.inbox.undo.states()) == [promised.id]


def test_copies_go_with_age_and_when_cleared(night, clock, paths):
    night.inbox.tracking.steady_clock.seconds_to_believe = 0
    old = remove(night, "old", 2)
    clock.advance(days=13)
    new = remove(night, "new", 2)
    for days, left in ((0, [old, new]), (2, [new])):
        clock.advance(days=days)
        night.upkeep()
        assert list(night.inbox.undo.states()) == left
    at_once(night.inbox.undo.clear())
    assert (night.inbox.undo.used, [entry.undo for entry in night.entries()]) == (0, [None, None])
    assert sum(path.stat().st_size for path in paths.copies.iterdir()) < MIB


def test_a_call_that_is_stopped_at_the_agents_prompt_has_not_run(night):
    night.inbox.config.update({"nativeApproval": "defer"})
    call = night.call("rm notes/plan.md")
    assert (ask(night.inbox, call).decision, prompt(night.inbox, call).decision) == ("pass", "defer")
    assert [(entry.decision, entry.undo) for entry in night.entries()] == [("defer", None)]


@pytest.mark.parametrize(
    "command",
    [
        "inbox-tray undo 1",
        "rm -rf '{copies}'",
        "rm '{copies}/copies.db'",
        ": > '{activity}'",
        "inbox-tray pause",
    ],
)
def test_an_agent_can_neither_undo_nor_remove_a_copy(night, paths, command):
    night.let_run("rm notes/plan.md")
    night.allow()
    verdict = ask(night.inbox, night.call(command.format(copies=paths.copies, activity=paths.activity)))
    assert night.inbox.get(verdict.id).cause == "guard"
