import os
import shutil
import time
from datetime import timedelta

import pytest

from inbox_tray.call import Outcome
from inbox_tray.ui.activity import UndoDialog
from inbox_tray.ui.rules.rule_dialog import RuleDialog
from tests.support.hands import button, click, click_line, lines, nameless, press, reading
from tests.support.inbox import ask, at_once, bash
from tests.support.screen import queue


@pytest.fixture
def night(inbox):
    ask(inbox, bash("make test", call_id="1", title="修复结账测试", cwd="/srv/shop"))
    inbox.note_outcome("dsh", "s1", "1", Outcome(False, 2))
    ask(inbox, bash("cargo build", session_id="s2", host="codex", cwd="/srv/charts"))
    ask(inbox, bash("cat README.md", cwd="/srv/shop"))
    return queue(inbox, "npm publish", cwd="/srv/shop")


@pytest.fixture
def open_activity(open_window, qtbot):
    def open_activity():
        press(window := open_window(), "Alt+3")
        qtbot.waitUntil(lambda: window.activity_page.list.when_empty is not None)
        return window

    return open_activity


@pytest.fixture
def expect(qtbot):
    def expect(window, *calls):
        def check():
            assert [line.split(" · ")[0] for line in lines(window.activity_page.list)] == list(calls)

        qtbot.waitUntil(check)

    return expect


@pytest.fixture
def deleted(inbox, tmp_path):
    """A file that a call which passed has removed."""
    (file := tmp_path / "shop" / "docs" / "notes.md").parent.mkdir(parents=True)
    file.write_text("the only copy")
    assert ask(inbox, bash("rm docs/notes.md", cwd=str(tmp_path / "shop"), call_id="rm")).decision == "pass"
    file.unlink()
    inbox.note_outcome("dsh", "s1", "rm", Outcome(True, 0))
    return file


@pytest.mark.usefixtures("night")
def test_it_lists_every_call_but_reads_with_its_fate_and_its_rule(open_activity):
    window = open_activity()
    assert [line.split(" · ")[:2] for line in lines(window.activity_page.list)] == [
        ["npm publish", "Queued"],
        ["cargo build", "Passed"],
        ["make test", "Failed with exit status 2"],
    ]
    assert "The rule “Publishing and deploying” caught it." in reading(window)
    assert nameless(window) == []


@pytest.mark.usefixtures("night")
def test_tabs_search_and_the_sidebar_narrow_it(open_activity, expect):
    window = open_activity()
    for keys, calls in (("Ctrl+2", ["make test"]), ("Ctrl+3", []), ("Ctrl+4", ["npm publish"])):
        press(window, keys)
        expect(window, *calls)
    press(window, "Ctrl+1")
    for words, calls in (("CARGO", ["cargo build"]), ("结账 make", ["make test"])):
        window.activity_page.tabs.search.setText(words)
        expect(window, *calls)
    press(window, "Esc")
    click_line(window.groups, [line.split(" · ")[0] for line in lines(window.groups)].index("charts"))
    expect(window, "cargo build")
    press(window, "Alt+1")
    assert lines(window.inbox_page.list) == []


def test_an_entry_leads_to_its_request(night, open_activity):
    click(button(window := open_activity(), "Show the request"))
    assert window.inbox_page.detail.isVisible()
    assert window.inbox_page.detail.item.id == night


@pytest.mark.usefixtures("night")
def test_a_rule_is_made_from_a_call_that_passed(inbox, open_activity):
    window = open_activity()
    click_line(window.activity_page.list, 1)
    press(window, "Ctrl+L")
    dialog = window.findChild(RuleDialog)
    click(button(dialog, "Refuse it"))
    click(button(dialog, "Add the rule"))
    assert ask(inbox, bash("cargo build", host="codex", cwd="/srv/charts")).decision == "deny"


def test_new_calls_appear_and_older_ones_load_without_moving_the_selection(inbox, open_activity, qtbot):
    for number in range(230):
        ask(inbox, bash(f"make {number}"))
    page = open_activity().activity_page
    click_line(page.list, 1)
    ask(inbox, bash("make late"))
    at_once(inbox.activity.upkeep(inbox.now(), timedelta(days=30)))
    qtbot.waitUntil(lambda: lines(page.list)[0].startswith("make late"))
    page.list.scrollToBottom()
    qtbot.waitUntil(lambda: len(lines(page.list)) == 231)
    assert page.list.current.summary == "make 228"


def test_undo_shows_what_comes_back_restores_it_and_can_be_undone(deleted, open_activity, expect, use):
    window = open_activity()
    click(button(window, "Undo…"))
    use((dialog := window.findChild(UndoDialog)).restore)
    assert "1 file comes back" in reading(dialog)
    assert not deleted.exists()
    click(dialog.restore)
    expect(window, "Undo: rm docs/notes.md", "rm docs/notes.md")
    assert deleted.read_text() == "the only copy"
    assert lines(window.activity_page.list)[0].split(" · ")[2] == "Can be undone"


def test_undo_warns_of_a_file_that_has_changed_since(inbox, deleted, open_activity, use):
    at_once(inbox.tracking.catch_up())
    deleted.write_text("newer")
    os.utime(deleted, (time.time() + 60,) * 2)
    click(button(window := open_activity(), "Undo…"))
    assert use((dialog := window.findChild(UndoDialog)).restore).text() == "Undo anyway"
    assert "1 file or branch is left alone" in reading(dialog)


def test_an_undo_that_is_refused_says_why(deleted, tmp_path, open_activity, use, qtbot):
    click(button(window := open_activity(), "Undo…"))
    use((dialog := window.findChild(UndoDialog)).restore)
    shutil.rmtree(deleted.parent)
    (tmp_path / "elsewhere").mkdir()
    deleted.parent.symlink_to(tmp_path / "elsewhere")
    click(dialog.restore)
    qtbot.waitUntil(lambda: "has become a link" in reading(dialog))
    assert list((tmp_path / "elsewhere").iterdir()) == []


def test_an_empty_record_says_when_it_is_off(inbox, open_activity):
    inbox.config.update({"activity.enabled": False})
    assert "turned off" in str(open_activity().activity_page.list.when_empty)
