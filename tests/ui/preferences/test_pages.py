import os

import pytest
from PySide6.QtWidgets import QApplication

from inbox_tray.history.activity import Filter
from inbox_tray.setup.login import login_entry
from inbox_tray.surface import Access
from inbox_tray.ui.preferences import AgentList, LoginSwitch
from inbox_tray.ui.preferences.setting import UndoableRule, Usage
from inbox_tray.ui.preferences.token import TokenCard
from tests.support.hands import button, click, lines, reading
from tests.support.inbox import ask, at_once, bash
from tests.support.rules_editor import answer


@pytest.fixture
def shows(qtbot):
    return lambda widget, words: qtbot.waitUntil(lambda: words in reading(widget))


def topics(window):
    return [title for row, title in enumerate(lines(window.sidebar)) if not window.sidebar.isRowHidden(row)]


def test_six_pages_show_no_tool_names_until_they_are_unfolded(window, turn_to):
    assert len(topics(window)) == 6
    for topic in lines(window.sidebar):
        assert not any(name in reading(turn_to(topic, unfold=False)) for name in ("pwsh", "_user_", "_gen"))
    assert "ask_user_question" in reading(turn_to("Protection"))


def test_peak_hours_appear_for_an_agent_that_pays_by_them(inbox, window):
    for host, is_shown in (("codex", False), ("dsh", True)):
        inbox.sessions.report(host, "s1", title="Work")
        window.hide(), window.show()
        assert ("Peak hours" in topics(window)) is is_shown


def test_peak_hours_that_the_person_sets_up_stay_in_sight(inbox, window, turn_to):
    click(button(turn_to("General"), "Set up…"))
    assert "Hold at peak" in reading(window)
    inbox.config.update({"peak.hosts": ["codex"]})
    turn_to("General")
    window.hide(), window.show()
    assert "Peak hours" in topics(window)


def test_a_token_is_shown_once_and_renewing_ends_the_old_one(inbox, turn_to):
    card = turn_to("General").findChild(TokenCard)
    click(button(card, "Make a token"))
    click(button(card, "Copy"))
    first = QApplication.clipboard().text()
    assert inbox.home.tokens.access(first) is Access.CONTROL
    turn_to("Protection"), turn_to("General")
    assert card.field.text() == ""
    click(button(card, "Renew…"))
    assert inbox.home.tokens.access(first) is Access.CONTROL
    click(button(card, "Replace it"))
    assert (inbox.home.tokens.access(first), inbox.home.tokens.access(card.field.text())) == (
        Access.NONE,
        Access.CONTROL,
    )


def test_start_at_login_goes_on_and_off(paths, turn_to):
    switch = turn_to("General").findChild(LoginSwitch).switch
    for wanted in (True, False):
        click(switch)
        assert login_entry(paths).is_on() is wanted


def test_an_agent_is_connected_and_disconnected(paths, turn_to, shows):
    settings = paths.user_home / ".claude" / "settings.json"
    settings.parent.mkdir()
    settings.write_text(before := '{"theme": "dark"}\n')
    row = turn_to("Agents").findChild(AgentList).agents["claude-code"]
    shows(row, "It is not connected")
    click(row.toggle)
    shows(row, "It is connected")
    assert "PreToolUse" in settings.read_text()
    click(row.toggle)
    shows(row, "It is not connected")
    assert settings.read_text() == before


def test_settings_that_cannot_be_read_are_left_with_the_cause(paths, turn_to, shows):
    settings = paths.user_home / ".claude" / "settings.json"
    settings.parent.mkdir()
    settings.write_text("{broken")
    row = turn_to("Agents").findChild(AgentList).agents["claude-code"]
    shows(row, "It is not connected")
    click(row.toggle)
    shows(row.banner, "settings.json")
    assert settings.read_text() == "{broken"


def test_the_check_up_offers_the_fix(inbox, turn_to, shows, qtbot):
    inbox.config.update({"enabled": False})
    shows(page := turn_to("Am I protected?"), "It is paused")
    click(button(page, "Resume protection"))
    assert inbox.settings.enabled
    qtbot.waitUntil(lambda: "It is paused" not in reading(page))


def test_the_undo_page_shows_the_room_in_use_and_clears_it(inbox, turn_to, tmp_path, qtbot):
    (tmp_path / "shop").mkdir()
    (tmp_path / "shop" / "notes.md").write_bytes(os.urandom(300_000))
    ask(inbox, bash("rm notes.md", cwd=str(tmp_path / "shop")))
    ask(inbox, bash("make"))
    page = turn_to("Undo and activity")
    copies, _ = page.findChildren(Usage)
    before = copies.explanation.text()
    assert before.endswith("kB")
    click(copies.clear)
    answer(page, "Remove all history")
    qtbot.waitUntil(lambda: copies.explanation.text() != before)
    assert inbox.undo.states() == {}
    click(button(page, "Clear the record…"))
    answer(page, "Clear the record")
    qtbot.waitUntil(lambda: at_once(inbox.activity.find(Filter())) == [])


def test_the_rule_for_what_can_be_undone_has_a_switch_even_once_it_is_deleted(inbox, turn_to):
    inbox.config.update({"rules": []})
    switch = turn_to("Protection").findChild(UndoableRule).control
    for expected in (True, False):
        click(switch)
        assert [(rule.id, rule.enabled) for rule in inbox.settings.rules] == [("allow-undoable", expected)]
