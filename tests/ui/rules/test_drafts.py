from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication

from inbox_tray.settings.rules import Match, factory_rules
from inbox_tray.support.text import verbatim
from inbox_tray.ui.window.header import WindowPage
from tests.support.hands import click, press, retype
from tests.support.inbox import ask, bash
from tests.support.rules_editor import answer, choose, click_row, edit_by_hand, rows, saved


def contains(window):
    return window.editor.form.rows["contains"].field.box


def test_a_new_rule_is_made_from_the_keyboard_and_counts_once_saved(window, inbox, qtbot):
    before = saved(inbox)
    press(window, "Ctrl+N")
    qtbot.keyClicks(QApplication.focusWidget(), "No prod")
    press(window, "Ctrl+S")
    for keys in ("Tab", "End", "Tab", "Tab"):
        press(window, keys)
    qtbot.keyClicks(QApplication.focusWidget(), "prod.db")
    assert saved(inbox) == before
    press(window, "Ctrl+S")
    rule = list(saved(inbox).values())[3]
    assert (rule.name, rule.action, rule.match) == ("No prod", "deny", Match(contains="prod.db"))
    assert ask(inbox, bash("cat prod.db")).rule == rule.id
    assert window.editor.drafts() == []
    assert window.list.current() == rule


def test_a_copy_lands_after_its_original(window, inbox):
    press(window, "Ctrl+D")
    click(window.editor.save_button)
    original, copy, *_ = saved(inbox).values()
    assert (original.id, copy.name, copy.match) == ("aaa", "aaa (copy)", original.match)


def test_a_copy_of_a_factory_rule_is_the_persons_own(window, inbox):
    original = factory_rules()[0]
    click_row(window.list, original.id)
    click(window.toolbar.copy)
    click(window.editor.save_button)
    copy = saved(inbox)[window.list.current().id]
    assert not copy.is_factory
    assert (copy.match, copy.reason) == (original.match, original.reason)


def test_a_draft_waits_while_another_rule_is_edited_even_if_it_is_not_valid(window, inbox):
    choose(window.editor.form.add_button, "Matches pattern")
    retype(window.editor.form.rows["regex"].field.box, "(a")
    assert not window.editor.save_button.isEnabled()
    click_row(window.list, "bbb")
    retype(contains(window), "new")
    assert [row.mark for row in rows(window.list)[:3]] == ["Not saved", "Not saved", ""]
    click(window.editor.save_button)
    assert saved(inbox)["bbb"].match == Match(contains="new")
    click_row(window.list, "aaa")
    assert window.editor.form.rows["regex"].field.box.text() == "(a"
    click(window.editor.discard_button)
    assert window.editor.form.rule() == saved(inbox)["aaa"]


def test_a_new_condition_is_scrolled_into_view(window, qtbot):
    form = window.editor.form
    for title in ("Has effect", "Call is", "Touches path", "Tool is", "Session is"):
        choose(form.add_button, title)
    box = form.rows["session"].field.box
    qtbot.waitUntil(lambda: box.visibleRegion().boundingRect() == QRect(QPoint(), box.size()))


def test_switching_and_moving_a_rule_keep_its_draft(window, inbox):
    retype(contains(window), "new")
    press(window, "Space")
    press(window, "Alt+Down")
    assert saved(inbox)["aaa"].match == Match(contains="aaa")
    press(window, "Ctrl+S")
    rule = list(saved(inbox).values())[1]
    assert (rule.id, rule.enabled, rule.match) == ("aaa", False, Match(contains="new"))


def test_a_hand_edit_shows_up(window, inbox):
    edit_by_hand(inbox, "aaa", name="By hand")
    edit_by_hand(inbox, "bbb")
    inbox.tick()
    assert [row.title for row in rows(window.list)[:2]] == ["By hand", "ccc"]
    assert window.editor.form.name.box.text() == "By hand"


def test_a_hand_edit_while_the_window_is_closed_shows_up_when_it_opens(window, inbox):
    window.window().close()
    edit_by_hand(inbox, "aaa")
    inbox.tick()
    window.window().present()
    assert window.editor.form.rule().id == "bbb"


def test_a_hand_edit_and_a_draft_of_different_parts_are_both_saved(window, inbox):
    retype(contains(window), "mine")
    edit_by_hand(inbox, "aaa", name="By hand", match={"contains": "aaa", "tool": "bash"}, author="me")
    click(window.editor.save_button)
    rule = saved(inbox)["aaa"]
    assert (rule.name, rule.author, rule.match) == ("By hand", "me", Match(contains="mine", tool="bash"))
    assert not window.editor.notice.isVisible()


def test_a_clash_is_shown_before_it_is_overwritten(window, inbox):
    retype(contains(window), "mine")
    edit_by_hand(inbox, "aaa", match={"contains": "theirs"})
    click(window.editor.save_button)
    assert window.editor.notice.isVisible()
    assert saved(inbox)["aaa"].match == Match(contains="theirs")
    click(window.editor.save_button)
    assert saved(inbox)["aaa"].match == Match(contains="mine")
    assert not window.editor.notice.isVisible()


def test_both_sides_of_a_clash_can_be_kept(window, inbox):
    retype(contains(window), "mine")
    edit_by_hand(inbox, "aaa", match={"contains": "theirs"})
    inbox.tick()
    click(window.editor.keep_both)
    click(window.editor.save_button)
    assert [rule.match.contains for rule in saved(inbox).values()][:2] == [("theirs",), ("mine",)]
    assert window.editor.drafts() == []


def test_a_draft_outlives_its_rule(window, inbox):
    retype(contains(window), "mine")
    edit_by_hand(inbox, "aaa")
    inbox.tick()
    assert "was deleted" in window.editor.notice.label.text()
    click(window.editor.save_button)
    assert saved(inbox)["aaa"].match == Match(contains="mine")


def test_always_allow_shows_up_without_disturbing_the_typing(window, inbox, qtbot):
    click_row(window.list, "defer-publish")
    press(window, "Return")
    retype(QApplication.focusWidget(), "Mi")
    item = inbox.get(ask(inbox, bash("rm -rf build")).id)
    inbox.decide(item.id, approve=True, always=(always := inbox.draft_rule(item)))
    assert always.id in window.model.keys
    qtbot.keyClicks(QApplication.focusWidget(), "ne")
    press(window, "Ctrl+S")
    assert saved(inbox)["defer-publish"].name == "Mine"
    assert always.id in saved(inbox)


def test_deleting_a_draft_asks_first(window, inbox):
    retype(contains(window), "mine")
    click(window.toolbar.delete)
    answer(window, "Keep editing")
    assert window.editor.drafts() == ["aaa"]
    click(window.toolbar.delete)
    answer(window, "Discard changes")
    assert "aaa" not in {*saved(inbox), *window.model.keys}


def test_closing_with_a_draft_asks_first(window):
    retype(contains(window), "mine")
    click_row(window.list, "ccc")
    window.window().turn_to(WindowPage.INBOX)
    QApplication.sendEvent(window.window().windowHandle(), QCloseEvent())
    answer(window, "Keep editing")
    assert window.isVisible()
    assert contains(window).text() == "mine"
    QApplication.sendEvent(window.window().windowHandle(), QCloseEvent())
    answer(window, "Discard changes")
    assert not window.isVisible()
    assert window.editor.drafts() == []


def test_a_draft_does_not_hold_up_quitting(window):
    retype(contains(window), "mine")
    QApplication.closeAllWindows()
    assert not window.isVisible()


def test_a_draft_that_is_wider_than_it_looks_says_so_before_it_is_saved(window, qtbot):
    retype(contains(window), "node_modules")
    qtbot.keyClicks(window.editor.form.action.box, "Let")
    assert "rm -rf node_modules ~/Documents" in window.editor.form.warning.label.text()
    assert window.editor.save_button.text() == "Save anyway"


def test_save_is_in_sight_in_the_smallest_window(window, qtbot):
    window.window().resize(window.window().minimumSize())
    qtbot.waitUntil(window.toolbar.checks.isVisible)
    save = window.editor.save_button
    qtbot.waitUntil(lambda: save.visibleRegion().boundingRect() == save.rect())
    press(window, "Ctrl+T")
    assert window.try_it.text.hasFocus()


def test_a_banner_does_not_crush_the_checks(window, inbox, qtbot):
    window.window().resize(700, 34 * window.fontMetrics().height())
    inbox.alerts.show("disk", verbatim("The disk is full.\nMake room.\nThen try again."))
    qtbot.waitUntil(window.toolbar.checks.isVisible)
    press(window, "Ctrl+T")
    qtbot.waitUntil(lambda: window.try_it.text.height() >= window.fontMetrics().height())
