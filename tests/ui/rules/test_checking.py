from datetime import timedelta

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from inbox_tray.history.activity import Filter
from tests.support import inbox as support
from tests.support.hands import click, press, retype
from tests.support.inbox import PROJECT, at_once, bash, tool_call
from tests.support.rules_editor import click_row, give_file, own_rule, rows, saved


@pytest.fixture
def expect_steps(window, qtbot):
    """Waits until each step has this text and this winning rule."""

    def expect(*expected):
        def check():
            assert [(row.title, row.detail.split(" · ")[0]) for row in rows(window.try_it.steps)] == list(
                expected
            )

        qtbot.waitUntil(check)

    return expect


@pytest.fixture
def expect_verdict(window, qtbot):
    return lambda words: qtbot.waitUntil(lambda: words in window.try_it.verdict.label.text())


def ask(inbox, call):
    """The record is written at once, and not at the next heartbeat."""
    verdict = support.ask(inbox, call)
    at_once(inbox.activity.upkeep(inbox.now(), timedelta(days=30)))
    return verdict


def marks(window):
    return {row.title: row.mark for row in rows(window.past.calls) if row.mark}


def test_each_step_shows_its_rule_as_you_type_and_nothing_is_queued(window, inbox, qtbot, expect_steps):
    press(window, "Ctrl+T")
    qtbot.keyClicks(QApplication.focusWidget(), "frobnicate")
    expect_steps(("frobnicate", "No rule matches"))
    qtbot.keyClicks(QApplication.focusWidget(), " bbb && rm -rf src")
    expect_steps(("frobnicate bbb", "bbb"), ("rm -rf src", "Recursive and bulk deletes"))
    assert window.try_it.verdict.label.text() == "The rule “bbb” refuses it."
    assert not inbox.items
    assert at_once(inbox.activity.find(Filter())) == []


def test_a_step_leads_to_its_rule(window, expect_steps):
    retype(window.search, "aaa")
    retype(window.try_it.text, "echo ccc")
    expect_steps(("echo ccc", "ccc"))
    click_row(window.try_it.steps, 0)
    press(window, "Return")
    assert window.editor.form.rule().id == "ccc"


def test_the_tool_the_folder_and_the_agent_count(window, inbox, qtbot, expect_verdict):
    box = window.try_it
    retype(box.tool.lineEdit(), "write")
    retype(box.text, "/srv/site/index.html")
    expect_verdict("It waits for you. The rule “Changes outside the project” caught it.")
    retype(box.folder, "/srv/site")
    expect_verdict("It passes.")
    inbox.config.update({"rules": [own_rule("no-claude", host="claude-code")]})
    expect_verdict("No rule stops it.")
    qtbot.keyClicks(box.agent.box, "Cl")
    expect_verdict("“no-claude” refuses it")


def test_the_folder_can_be_picked(window, tmp_path):
    click(window.try_it.browse)
    give_file(window, tmp_path)
    assert window.try_it.folder.text() == str(tmp_path)


def test_arguments_may_be_json(window, expect_verdict, expect_steps):
    retype(window.try_it.tool.lineEdit(), "mcp__db__query")
    retype(window.try_it.text, '{"sql": "drop bbb"')
    expect_verdict("not valid JSON")
    retype(window.try_it.text, '{"sql": "drop bbb"}')
    expect_steps(("drop bbb", "bbb"))


def test_a_draft_is_tried_before_it_is_saved(window, expect_verdict):
    retype(window.try_it.text, "echo mine")
    expect_verdict("It passes.")
    retype(window.editor.form.rows["contains"].field.box, "mine")
    expect_verdict("Once your edit is saved: The rule “aaa” refuses it.")
    click(window.editor.discard_button)
    expect_verdict("It passes.")


def test_a_pause_is_not_mistaken_for_a_rule(window, inbox, expect_verdict):
    inbox.config.update({"enabled": False})
    retype(window.try_it.text, "echo aaa")
    expect_verdict("Inbox Tray is paused")


def test_past_calls_say_what_became_of_them_and_why(window, inbox, qtbot):
    for command in ("frobnicate <b>\u202e", "git add .", "echo aaa", "rm -rf src"):
        verdict = ask(inbox, bash(command))
    inbox.decide(verdict.id, approve=True)
    ask(inbox, bash("rm -rf src"))
    press(window, "Ctrl+R")
    qtbot.waitUntil(lambda: len(rows(window.past.calls)) == 5)
    found = [(row.title, str(row.tag.text), row.detail.split(" · ")[0]) for row in rows(window.past.calls)]
    assert found[:4] == [
        ("rm -rf src", "Approved", f"You approved it as #{verdict.id}"),
        ("rm -rf src", "Queued", "The rule “Recursive and bulk deletes” caught it"),
        ("echo aaa", "Refused", "The rule “aaa” refuses it"),
        ("git add .", "Passed", f"The rule “{saved(inbox)['allow-local-build'].name}” allows it"),
    ]
    assert found[4][0] == "frobnicate <b><U+202E>"


def test_a_draft_marks_the_calls_it_would_treat_differently(window, inbox, qtbot):
    for command in ("make aaa", "make mine", "make other", "make mine bbb"):
        ask(inbox, bash(command))
    before = saved(inbox)
    press(window, "Ctrl+R")
    retype(window.editor.form.rows["contains"].field.box, "mine")
    expected = {"make aaa": "Would pass with no rule", "make mine": "Would be refused"}
    qtbot.waitUntil(lambda: window.tabs.tabText(1) == "Past calls (2 affected)")
    assert marks(window) == expected
    assert saved(inbox) == before
    click(window.past.only_different)
    assert len(rows(window.past.calls)) == 2
    ask(inbox, bash("make mine"))
    qtbot.waitUntil(lambda: marks(window) == expected | {"make mine": "Would be refused"})
    click(window.editor.save_button)
    qtbot.waitUntil(lambda: len(rows(window.past.calls)) == 5)
    assert marks(window) == {}


def test_the_loop_turns_between_any_two_comparisons(window, inbox, qtbot, monkeypatch):
    for number in range(50):
        ask(inbox, bash(f"make mine {number}"))
    events, test = [], inbox.policy().judge
    monkeypatch.setattr(inbox.policy(), "judge", lambda call: events.append("compared") or test(call))
    turns = QTimer(window, interval=0)
    turns.timeout.connect(lambda: events.append("turn"))
    turns.start()
    retype(window.editor.form.rows["contains"].field.box, "mine")
    qtbot.waitUntil(lambda: len(marks(window)) == 50)
    turns.stop()
    assert events.count("compared") >= 50
    assert "compared compared compared" not in " ".join(events)


def test_a_new_call_does_not_move_the_selection(window, inbox, qtbot):
    ask(inbox, bash("make first"))
    press(window, "Ctrl+R")
    calls = window.past.calls
    qtbot.waitUntil(lambda: bool(calls.rows.keys))
    click_row(calls, calls.rows.keys[0])
    ask(inbox, bash("make second"))
    qtbot.waitUntil(lambda: len(calls.rows.keys) == 2)
    assert calls.current().summary == "make first"


@pytest.mark.parametrize(
    "call",
    [bash("make", parent_session_id="root"), tool_call("write", {"path": "a"}, parent_session_id="root")],
)
def test_a_past_call_can_be_tried_as_it_was_sent(window, inbox, qtbot, expect_verdict, call):
    ask(inbox, call)
    inbox.config.update({"rules": [own_rule("workers", scope="worker")]})
    press(window, "Ctrl+R")
    qtbot.waitUntil(lambda: bool(window.past.calls.rows.keys))
    click_row(window.past.calls, window.past.calls.rows.keys[0])
    press(window, "Return")
    assert window.try_it.text.hasFocus()
    assert (window.try_it.tool.currentText(), window.try_it.folder.text()) == (call.tool, PROJECT)
    expect_verdict("“workers” refuses it")
