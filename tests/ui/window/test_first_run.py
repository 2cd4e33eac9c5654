import pytest

from inbox_tray.setup import connections
from inbox_tray.setup.login import Autostart
from inbox_tray.ui.preferences.controls import Toggle
from inbox_tray.ui.window.words import marks
from tests.support.hands import button, click, nameless, press, reading
from tests.support.screen import queue


@pytest.fixture(autouse=True)
def login(paths, monkeypatch):
    """A file in the scratch home on every system, since Windows has only one registry."""
    monkeypatch.setattr("inbox_tray.ui.preferences.setting.login_entry", Autostart)
    return Autostart(paths)


def switch(window, name):
    (found,) = [each for each in window.findChildren(Toggle) if each.accessibleName() == name]
    return found


@pytest.mark.parametrize("is_left_ticked", [True, False])
def test_start_at_login_comes_with_the_first_connection(paths, login, open_window, qtbot, is_left_ticked):
    (paths.user_home / ".dsh").mkdir()
    window = open_window()
    qtbot.waitUntil(lambda: "It is not connected" in reading(window))
    assert (switch(window, "Start at login").isChecked(), login.is_on()) == (True, False)
    if not is_left_ticked:
        click(switch(window, "Start at login"))
    click(button(window, "Connect"))
    qtbot.waitUntil(lambda: "It is connected" in reading(window))
    assert login.is_on() is is_left_ticked


def test_it_follows_a_connection_from_a_terminal(inbox, paths, open_window, qtbot):
    (paths.user_home / ".dsh").mkdir()
    window = open_window()
    qtbot.waitUntil(lambda: "It is not connected" in reading(window))
    connections.connect(inbox.home.hosts.agents["dsh"])
    qtbot.waitUntil(lambda: "It is connected" in reading(window))


def test_away_and_undoable_deletes_are_switched_on_here(inbox, open_window):
    window = open_window()
    click(switch(window, "Away"))
    click(switch(window, "Let through what can be undone"))
    assert inbox.settings.away
    assert next(rule for rule in inbox.settings.rules if rule.id == "allow-undoable").enabled


def test_an_empty_inbox_explains_itself_and_away(open_window):
    window = open_window()
    for words in ("the call waits here", "With Away on", "Start at login"):
        assert words in reading(window)
    assert nameless(window) == []


def test_it_offers_to_connect_an_agent_that_it_finds(inbox, paths, open_window, qtbot):
    (paths.user_home / ".dsh").mkdir()
    window = open_window()
    qtbot.waitUntil(lambda: "It is not connected" in reading(window))
    click(button(window, "Connect"))
    qtbot.waitUntil(lambda: "It is connected" in reading(window))
    assert inbox.home.hosts.agents["dsh"].inspect().connected


def test_the_sample_goes_through_the_real_gate(inbox, open_window, qtbot):
    window = open_window()
    click(button(window, "Send a sample request"))
    qtbot.waitUntil(lambda: "It deletes 3 files" in reading(window))
    assert [marks(inbox.requests, item) for item in inbox.items.values()] == [[]]
    click(button(window, "Approve"))
    qtbot.waitUntil(lambda: "You approved the sample" in reading(window))
    assert "Agents on this computer" in reading(window)
    assert (dict(inbox.items), inbox.sessions.last_heard) == ({}, {})


def test_the_page_goes_for_good_once_every_agent_is_connected(paths, open_window, qtbot):
    (paths.user_home / ".dsh").mkdir()
    window = open_window()
    qtbot.waitUntil(lambda: "It is not connected" in reading(window))
    window.close()
    window = open_window()
    qtbot.waitUntil(lambda: "It is not connected" in reading(window))
    click(button(window, "Connect"))
    qtbot.waitUntil(lambda: "It is connected" in reading(window))
    window.close()
    assert "Agents on this computer" not in reading(open_window())


def test_the_page_can_be_sent_away(open_window):
    click(button(window := open_window(), "Finish set-up"))
    for each in (window, open_window()):
        assert each.inbox_page.list.isVisible()
        assert "Agents on this computer" not in reading(each)


def test_a_sample_that_is_not_stopped_says_why(inbox, open_window, qtbot):
    inbox.config.update({"enabled": False})
    window = open_window()
    click(button(window, "Send a sample request"))
    qtbot.waitUntil(lambda: "The sample passed without a stop" in reading(window))


def test_the_first_request_takes_the_pages_place(inbox, open_window):
    window = open_window()
    queue(inbox)
    assert (window.inbox_page.list.isVisible(), window.inbox_page.welcome.isVisible()) == (True, False)


@pytest.mark.parametrize("keys", ["Down", "Alt+Down"])
def test_the_first_request_is_one_key_away(inbox, open_window, keys):
    window = open_window()
    first, _ = queue(inbox), queue(inbox, "rm -rf dist")
    assert window.inbox_page.detail.item is None
    window.inbox_page.list.setFocus()
    press(window, keys)
    assert window.inbox_page.detail.item.id == first


def test_down_goes_to_the_request_that_takes_the_pages_place(inbox, open_window):
    window = open_window()
    first = queue(inbox)
    press(window, "Down")
    assert window.inbox_page.list.selected() == [inbox.items[first]]
