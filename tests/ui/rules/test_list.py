from datetime import timedelta

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QTextDocument
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from inbox_tray.settings.rules import factory_rules
from inbox_tray.support.language import tr
from inbox_tray.ui.rules import rule_list
from tests.support.hands import click, press, retype
from tests.support.inbox import ask, bash
from tests.support.rules_editor import click_row, edit_by_hand, own_rule, rows, saved


def drop(view, rule_id, point):
    """What the window system sends. Offscreen, a real drag ends as soon as it starts."""
    data = view.rows.mimeData([view.rows.index(view.rows.keys.index(rule_id))])
    how = (Qt.DropAction.MoveAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
        QApplication.sendEvent(view.viewport(), kind(QPointF(point), *how))


def test_the_models_keep_qts_contract(window, inbox, qtmodeltester, qtbot):
    ask(inbox, bash("make"))
    retype(window.try_it.text, "ls; pwd")
    qtbot.waitUntil(lambda: bool(rows(window.try_it.steps) and rows(window.past.calls)))
    for view in (window.try_it.steps, window.past.calls, window.list):
        qtmodeltester.check(view.rows)
    for button in (window.toolbar.down, window.toolbar.delete, window.toolbar.new):
        click(button)
    assert window.model.keys == [*list(saved(inbox))[:2], window.list.current().id, *list(saved(inbox))[2:]]


def test_a_rule_is_switched_by_its_box_and_by_space(window, inbox):
    click_row(window.list, "bbb", x=16)
    assert not saved(inbox)["bbb"].enabled
    assert ask(inbox, bash("echo bbb")).decision == "pass"
    press(window, "Space")
    assert ask(inbox, bash("echo bbb")).decision == "deny"


def test_keys_move_a_rule_through_the_whole_list_and_change_no_other(window, inbox):
    before = saved(inbox)
    others = [rule for rule in before.values() if rule.id != "aaa"]
    places = [*range(1, len(before)), len(before) - 1, *reversed(range(len(before) - 1)), 0]
    for number, place in enumerate(places):
        press(window, "Alt+Down" if number < len(before) else "Alt+Up")
        after = saved(inbox)
        assert list(after).index("aaa") == window.list.currentIndex().row() == place
        assert [rule for rule in after.values() if rule.id != "aaa"] == others


@pytest.mark.parametrize(
    ("rule_id", "above_row", "order"),
    [
        ("ccc", 0, "ccc aaa bbb"),
        ("aaa", 2, "bbb aaa ccc"),
        ("bbb", 1, "aaa bbb ccc"),
        ("bbb", 2, "aaa bbb ccc"),
    ],
)
def test_a_dropped_rule_lands_where_the_line_was(window, inbox, rule_id, above_row, order):
    drop(
        window.list, rule_id, window.list.visualRect(window.model.index(above_row)).topLeft() + QPoint(60, 5)
    )
    assert list(saved(inbox))[:3] == order.split()
    assert window.list.current().id == rule_id
    assert window.toolbar.undo.isEnabled() == (order != "aaa bbb ccc")


def test_a_rule_dropped_below_the_list_goes_last(window, inbox):
    window.resize(window.width(), 100 * len(saved(inbox)))
    drop(window.list, "aaa", window.list.viewport().rect().bottomLeft() + QPoint(60, -30))
    assert list(saved(inbox))[-1] == "aaa"


def test_deleting_selects_the_next_rule_and_can_be_undone(window, inbox):
    before = list(saved(inbox).values())
    press(window, "Down")
    press(window, "Del")
    assert "bbb" not in saved(inbox)
    assert window.editor.form.rule().id == "ccc"
    press(window, "Ctrl+Z")
    assert list(saved(inbox).values()) == before
    assert window.list.current().id == "bbb"
    assert not window.toolbar.undo.isEnabled()


def test_delete_in_a_text_box_deletes_only_text(window, inbox):
    press(window, "Return")
    assert window.editor.form.name.box.hasFocus()
    press(window, "Del")
    assert "aaa" in saved(inbox)


@pytest.mark.parametrize("keys", ["Del", "Alt+Up", "Space"])
def test_undo_keeps_what_was_changed_elsewhere_since(window, inbox, keys):
    before = saved(inbox)
    click_row(window.list, "ccc")
    press(window, keys)
    edit_by_hand(inbox, "aaa", name="By hand")
    press(window, "Ctrl+Z")
    assert list(saved(inbox)) == list(before)
    assert saved(inbox)["ccc"] == before["ccc"]
    assert saved(inbox)["aaa"].name == "By hand"


def test_undo_refuses_to_overwrite_a_later_change_to_the_same_rule(window, inbox):
    press(window, "Space")
    edit_by_hand(inbox, "aaa", name="By hand")
    press(window, "Ctrl+Z")
    assert "has changed since" in window.problem.label.text()
    assert saved(inbox)["aaa"].name == "By hand"


def test_restoring_brings_the_factory_rules_back_and_keeps_the_others(window, inbox):
    before = saved(inbox)
    first, second, *_ = factory_rules()
    click_row(window.list, first.id)
    press(window, "Del")
    press(window, "Space")
    assert not saved(inbox)[second.id].enabled
    click(window.toolbar.restore)
    assert saved(inbox) == before


def test_the_last_rule_can_go(window, inbox):
    for _ in saved(inbox):
        press(window, "Del")
    assert saved(inbox) == {}
    assert window.editor.form is None
    assert not window.toolbar.delete.isEnabled()


def test_a_broken_file_is_reported_and_left_alone(window, inbox):
    inbox.home.paths.config.write_text("{")
    press(window, "Space")
    assert "until the file is mended" in window.problem.label.text()
    assert inbox.home.paths.config.read_text() == "{"
    assert not rows(window.list)[0].faded


def test_search_reads_names_and_conditions(window, inbox, qtbot):
    press(window, "Ctrl+F")
    qtbot.keyClicks(QApplication.focusWidget(), "contains CCC")
    assert window.model.keys == ["ccc"]
    retype(window.search, "force PUSH")
    assert window.editor.form.rule().id == "defer-force-push"
    retype(window.search, "nothing like this")
    assert window.editor.form is None


def test_a_rules_name_stays_plain_text(window, inbox):
    name = "<b>x</b> &amp; {y}"
    edit_by_hand(inbox, "aaa", name=name + "\u202e")
    inbox.tick()
    press(window, "Space")
    tooltip = QTextDocument()
    tooltip.setHtml(window.model.index(0).data(Qt.ItemDataRole.ToolTipRole))
    for text in (rows(window.list)[0].title, tooltip.toPlainText(), window.status.text()):
        assert name + "<U+202E>" in text
    holding = [label for label in window.findChildren(QLabel) if name in label.text()]
    assert {label.textFormat() for label in holding} == {Qt.TextFormat.PlainText}


def test_of_a_thousand_rules_only_those_on_the_screen_are_worded(window, inbox, monkeypatch):
    worded = set()
    monkeypatch.setattr(rule_list, "conditions_in_words", lambda rule: worded.add(rule.id) or "")
    inbox.config.update({"rules": [own_rule(f"r{number}") for number in range(1000)]})
    press(window, "End")
    window.grab()
    assert "r999" in worded
    assert len(worded) < 100
    press(window, "Ctrl+D")
    press(window, "Ctrl+S")
    assert "more than 1000 rules" in window.problem.label.text()
    assert len(window.editor.drafts()) == 1


def test_tab_visits_the_controls_in_reading_order_and_each_has_a_name(window):
    form = window.editor.form
    retype(form.name.box, "Edited")
    visited = []
    for _ in range(60):
        press(window, "Tab")
        if (widget := QApplication.focusWidget()) in visited:
            break
        visited.append(widget)
    condition = form.rows["contains"]
    expected = [
        *(form.name.box, form.action.box, form.reason.box, condition.field.box, condition.remove_button),
        *(form.add_button, window.editor.save_button, window.try_it.text, window.try_it.folder),
        *(window.try_it.steps, window.toolbar.new, window.toolbar.restore, window.search, window.list),
    ]
    assert [widget for widget in visited if widget in expected] == expected
    nameless = [
        widget
        for widget in visited
        if not (widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text()))
    ]
    assert nameless == []


def test_the_language_switches_live(window, inbox, qtbot):
    def words():
        readers = ("text", "placeholderText", "accessibleName", "toolTip", "currentText", "windowTitle")
        widgets = [each for each in window.findChildren(QWidget) if each.isVisible()]
        found = {each.property(name) or "" for each in (window, *widgets) for name in readers}
        return found | {window.tabs.tabText(1), rows(window.list)[3].title, rows(window.list)[0].detail}

    english = words()
    inbox.config.update({"language": "zh"})
    untranslatable = {"", "bash", "~/project", "DeepSeek Harness"}

    def translated():
        assert words() & english == untranslatable

    qtbot.waitUntil(translated)
    assert tr("Add condition") in words()
    assert window.editor.drafts() == []


def test_a_rule_shows_when_it_ends_and_then_goes(window, inbox, clock):
    until = clock.now + timedelta(minutes=30)
    inbox.config.update({"rules": [own_rule("brief", contains="x", until=until)]})
    assert [row.mark for row in rows(window.list)] == [f"Ends {until.astimezone():%H:%M}"]
    clock.advance(minutes=31)
    inbox.tick()
    assert rows(window.list) == []
