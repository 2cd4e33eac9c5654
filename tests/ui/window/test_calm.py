"""The window shows only what concerns the person, and never two things that disagree."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from inbox_tray.ui.window.counts import Tab
from tests.support.hands import lines
from tests.support.screen import queue


def test_held_is_out_of_sight_until_an_agent_pays_by_the_hour(inbox, open_window, qtbot):
    queue(inbox, "rm -rf a", host="codex")
    window = open_window()
    tabs = window.inbox_page.tabs.tabs
    assert not tabs.isTabVisible(Tab.HELD)
    assert not window.header.price.isVisible()
    queue(inbox, "rm -rf b", host="dsh")
    qtbot.waitUntil(lambda: tabs.isTabVisible(Tab.HELD))


def test_the_person_can_turn_the_peak_hours_on(inbox, open_window):
    window = open_window()
    inbox.config.update({"peak.hosts": ["codex"]})
    assert window.inbox_page.tabs.tabs.isTabVisible(Tab.HELD)
    assert window.header.price.isVisible()


def test_an_empty_list_takes_a_request_in_under_the_pointer(inbox, open_window, qtbot):
    requests = open_window().inbox_page.list
    QApplication.sendEvent(requests, QEvent(QEvent.Type.Enter))
    queue(inbox, "rm -rf a")
    qtbot.waitUntil(lambda: len(lines(requests)) == 1)


def test_the_rule_form_has_the_room_until_a_call_is_tried(open_window, qtbot):
    (window := open_window()).show_rules()
    page = window.rules_page
    qtbot.waitUntil(lambda: page.editor.height() > 3 * page.try_it.height())
    page.try_it.text.setPlainText("rm -rf src")
    qtbot.waitUntil(lambda: page.editor.height() < 2 * page.try_it.height())
