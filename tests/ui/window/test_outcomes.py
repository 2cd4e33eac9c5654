"""What a request says of Undo before the decision, and of its run afterwards."""

import shutil

import pytest
from PySide6.QtWidgets import QDialog

from inbox_tray.call import Outcome
from inbox_tray.inbox import SessionState
from tests.support.hands import button, click, lines, press, reading
from tests.support.inbox import ask, at_once, bash
from tests.support.screen import queue


@pytest.fixture
def project(tmp_path):
    (tmp_path / "shop" / "notes").mkdir(parents=True)
    (tmp_path / "shop" / "notes" / "plan.md").write_text("the only copy\n")
    return tmp_path / "shop"


def run(inbox, command, outcome=None, **fields):
    inbox.decide(item_id := queue(inbox, command, **fields), approve=True)
    assert ask(inbox, bash(command, call_id="run", **fields)).decision == "allow"
    if outcome:
        inbox.note_outcome("", "s1", "run", outcome)
    return item_id


@pytest.mark.parametrize(
    ("command", "copies", "says"),
    [
        ("rm -rf notes", True, "It can be undone"),
        ("rm -rf notes", False, "It cannot be undone. Copies are turned off."),
        ("npm publish", True, "It cannot be undone: it acts on another machine"),
    ],
)
def test_it_says_beforehand_whether_a_call_can_be_undone(inbox, project, open_window, command, copies, says):
    queue(inbox, command, cwd=str(project))
    inbox.config.update({"undo.enabled": copies})
    assert says in reading(open_window().inbox_page.detail)


def test_it_shows_the_last_prompt_and_the_message_that_ends_the_turn(inbox, open_window):
    inbox.sessions.report("dsh", "s1", prompt="Tidy the repository")
    queue(inbox)
    window = open_window()
    inbox.sessions.report("dsh", "s1", state=SessionState.IDLE, message="Only the delete is left.")
    assert "Tidy the repository" in reading(window.inbox_page.detail)
    assert "Only the delete is left." in reading(window.inbox_page.detail)


@pytest.mark.parametrize(
    ("outcome", "label", "says"),
    [
        (Outcome(False, 2, "error TS2304"), "Failed with exit status 2", "error TS2304"),
        (Outcome(True, 0), "Succeeded", "with exit status 0"),
        (Outcome(None), "Ran", "gives no exit status"),
        (None, "Used", "has not said how it ended"),
    ],
)
def test_an_approved_call_shows_how_it_ended(inbox, open_window, outcome, label, says):
    run(inbox, "npm publish", outcome)
    press(window := open_window(), "Ctrl+3")
    assert label in lines(window.inbox_page.list)[0].split(" · ")
    assert says in reading(window.inbox_page.detail)


def test_a_run_with_a_copy_offers_undo_until_it_is_undone(inbox, project, open_window, qtbot):
    run(inbox, "rm -rf notes", cwd=str(project))
    shutil.rmtree(project / "notes")
    press(window := open_window(), "Ctrl+3")
    qtbot.waitUntil(lambda: "There is a copy" in reading(window.inbox_page.detail))
    click(button(window, "Undo…"))
    window.findChild(QDialog).reject()

    (entry_id,) = inbox.undo.states()
    at_once(inbox.undo.undo(entry_id))
    qtbot.waitUntil(lambda: "You undid it." in reading(window.inbox_page.detail))
    assert not window.inbox_page.detail.details.undo.button.isVisible()
    assert len(lines(window.inbox_page.list)) == 1  # the news for the agent is no request
