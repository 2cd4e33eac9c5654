"""What calls and sessions changed, and taking it back. The calls really run, in a scratch project."""

import pytest
from PySide6.QtWidgets import QApplication

from inbox_tray.call import Outcome, SessionState
from inbox_tray.history.activity import Filter
from inbox_tray.ui.activity import UndoDialog
from inbox_tray.ui.activity.changed_file import ChangedFileView
from inbox_tray.ui.activity.changes_view import FileList
from inbox_tray.ui.activity.session_dialog import SessionDialog
from tests.losses.conftest import folder, site
from tests.support.hands import button, click, click_line, lines, nameless, press, reading
from tests.support.inbox import at_once

__all__ = ["folder", "site"]


@pytest.fixture
def agent(site, inbox):
    def agent(command, call=None, tool="bash", session_id="s1"):
        assert site.verdict(call or command, tool, call_id=command, session_id=session_id) == "pass"
        site.run(command)
        inbox.note_outcome("dsh", session_id, command, Outcome(True, 0))
        at_once(inbox.activity.find(Filter()))  # waits for the look at what it changed

    return agent


@pytest.fixture
def shows(qtbot):
    def shows(widget, words):
        def check():
            assert words in reading(widget)

        qtbot.waitUntil(check)

    return shows


@pytest.fixture
def open_page(open_window, qtbot):
    def open_page():
        press(window := open_window(), "Alt+3")
        qtbot.waitUntil(lambda: window.activity_page.list.current is not None)
        return window.activity_page

    return open_page


@pytest.fixture
def open_dialog(use):
    def open_dialog(page, caption):
        click(button(page, caption))
        use((dialog := page.findChild(UndoDialog)).restore)
        return dialog

    return open_dialog


def files(widget):
    views = (each for each in widget.findChildren(ChangedFileView) if each.isVisible())
    return {each.line.text(): each.line.accessibleDescription() for each in views}


def test_an_entry_lists_its_files_and_a_click_opens_a_diff(agent, open_page, shows):
    agent("echo more >> notes/plan.md; echo new > notes/todo.md; rm build/logo.svg")
    shows(page := open_page(), "1 added · 1 changed · 1 removed")
    assert files(page) == {"build/logo.svg": "Removed", "notes/plan.md": "Changed", "notes/todo.md": "Added"}
    assert "3 changes" in lines(page.list)[0]
    assert "Made 3 changes" in reading(page)
    assert "+new" not in reading(page)
    click(button(page, "notes/todo.md"))
    shows(page, "+new")
    assert nameless(page) == []


def test_tab_reaches_the_files_before_what_stands_below_them(agent, open_page, shows):
    agent("touch a b")
    shows(page := open_page(), "2 files")
    button(page, "Copy the command").setFocus()
    reached = []
    for _ in range(4):
        press(page, "Tab")
        reached.append(QApplication.focusWidget())
    assert reached[1:] == [button(page, each) for each in ("a", "b", "What this session changed")]


def test_an_edit_shows_its_diff_and_a_path_from_the_project(site, agent, open_page, shows):
    edit = {"file_path": str(site.root / "notes/plan.md"), "old_string": "only", "new_string": "best"}
    agent("sed -i.old s/only/best/ notes/plan.md; rm notes/plan.md.old", edit, "edit")
    shows(page := open_page(), "+The best notes/plan.md")
    assert "old_string" not in reading(page)
    assert lines(page.list)[0].startswith("edit notes/plan.md · ")


@pytest.mark.parametrize(
    ("name", "secret"), [(".env", "TOKEN=hunter2"), ("notes/deploy", "-----BEGIN PRIVATE KEY-----")]
)
def test_secrets_stay_hidden_until_asked_for(agent, open_page, shows, qtbot, name, secret):
    agent(f"echo '{secret}' >> {name}", "make setup")
    shows(page := open_page(), "may hold secrets")
    assert secret not in reading(page)
    show = button(page, "Show the changes")
    qtbot.waitUntil(lambda: show.size() == show.sizeHint())  # laid out
    click(show)
    shows(page, secret)


def test_a_change_during_another_call_is_marked(site, agent, open_page, shows):
    assert site.verdict("make watch", session_id="s2", call_id="watch") == "pass"
    agent("touch made", "make")
    shows(page := open_page(), "1 file")
    assert files(page) == {"made": "Added · May be another call's"}


def test_thousands_of_files_come_a_page_at_a_time_and_can_be_searched(agent, open_page, shows):
    agent("mkdir pages; touch pages/{1000..3999}.html", "make pages")
    shows(page := open_page(), "1–20 of 3000")
    assert len(page.findChildren(ChangedFileView)) == 20
    click(button(page, "Next"))
    assert next(iter(files(page))) == "pages/1020.html"
    page.findChild(FileList).search.setText("3777")
    assert list(files(page)) == ["pages/3777.html"]


def test_a_call_without_a_checkpoint_says_why_and_promises_less(site, inbox, agent, open_page, open_dialog):
    inbox.config.update({"undo.leftOut": [str(site.root)]})
    agent("rm notes/plan.md")
    warning = "Undo covers only the files that it named. This project is left out"
    assert warning in reading(page := open_page())
    assert "Can be undone" not in lines(page.list)[0]
    assert warning in reading(open_dialog(page, "Undo…"))


def test_a_session_shows_its_own_files_and_commits(agent, open_page, shows):
    agent("touch theirs", session_id="s2")
    agent("echo one > cart.js")
    agent(
        "echo two >> cart.js; git add cart.js; git -c user.name=t -c user.email=t@example.com commit -m Cart"
    )
    click(button(page := open_page(), "What this session changed"))
    shows(dialog := page.findChild(SessionDialog), "+one\n+two")
    assert files(dialog) == {"cart.js": "Added"}
    assert "gained 1 commit" in reading(dialog)
    assert "Cart" in reading(dialog)


def test_rolling_back_lists_first_warns_of_a_busy_session_and_spares_earlier_calls(
    site, inbox, agent, open_page, open_dialog, qtbot
):
    for name in ("first", "second", "third"):
        agent(f"touch {name}")
    inbox.sessions.report("dsh", "s1", state=SessionState.BUSY)
    click_line((page := open_page()).list, 1)
    dialog = open_dialog(page, "Roll back to here…")
    assert "This session is at work" in reading(dialog)
    assert "second\nthird" in reading(dialog)
    assert not dialog.force.isVisible()
    click(button(dialog, "Roll back anyway"))
    qtbot.waitUntil(lambda: lines(page.list)[0].startswith("Rolled back to before: touch second"))
    assert [(site.root / name).exists() for name in ("first", "second", "third")] == [True, False, False]
    assert not page.roll_back.isVisible()


@pytest.fixture
def contested(site, agent, open_page, open_dialog):
    """The Undo dialog of a call that changed two files, one of which the person has rewritten since."""
    agent("echo theirs > notes/plan.md; touch extra", "make plan")
    site.write("notes/plan.md", "mine")
    return open_dialog(open_page(), "Undo…")


def test_what_was_left_alone_is_told_afterwards(site, contested, shows):
    click(contested.restore)
    shows(contested, "Not everything went back")
    assert "notes/plan.md" in reading(contested)
    assert (site.root / "notes/plan.md").read_text() == "mine"
    assert not (site.root / "extra").exists()
    click(button(contested, "Close"))


def test_others_changes_are_replaced_only_after_a_new_list(site, contested, use, qtbot):
    assert "left alone" in reading(contested)
    click(contested.force)
    assert not contested.restore.isEnabled()
    use(contested.restore)
    assert "left alone" not in reading(contested)
    with qtbot.waitSignal(contested.accepted):
        click(contested.restore)
    assert (site.root / "notes/plan.md").read_text() == "The only notes/plan.md"
