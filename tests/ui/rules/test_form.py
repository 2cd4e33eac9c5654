from datetime import timedelta

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from inbox_tray.settings.rules import Action, Match, Rule, factory_rules
from inbox_tray.support.language import tr
from inbox_tray.ui.language import set_language
from inbox_tray.ui.rules import RuleForm
from inbox_tray.ui.rules.conditions import CONDITIONS
from inbox_tray.ui.rules.fields import RuleFormContext, spell, unspell
from tests.support.hands import click, press, retype
from tests.support.inbox import ask, bash
from tests.support.rules_editor import choose

AWKWARD = (
    "a, b",
    "two\nlines",
    "cr\r\nlf",
    " padded ",
    "\u00a0\u202e\u2028\u2029\0",
    "<U+000A>",
    "<b>&删除",
    " ",
)
TEXTS = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=5), max_size=4).map("".join)


@pytest.fixture
def form(qtbot, inbox):
    qtbot.addWidget(form := RuleForm(RuleFormContext(inbox.requests, inbox.advisor, inbox.home)))
    with qtbot.waitActive(form):
        form.show()
        form.activateWindow()
    return form


def rule_with(**conditions):
    return Rule(id="mine", action=Action.DENY, match=Match(**conditions))


def test_every_condition_has_a_control():
    assert set(CONDITIONS) == set(Match.model_fields)


def test_a_rule_with_every_condition_comes_back_whole(form, qtbot):
    lists = dict.fromkeys(("tool", "host", "cwd", "machine", "contains", "not_contains", "path"), AWKWARD)
    strings = dict.fromkeys(("project", "session", "exact", "regex", "not_regex"), "".join(AWKWARD))
    others = {"kind": ("blocked", "tool"), "scope": "worker", "effect": ("reads", "deploys"), "min_risk": 2}
    others["loss"] = ("none", "unknown")
    others["until"] = "2027-03-01T09:30:15+05:45"
    rule = rule_with(**lists, **strings, **others).model_copy(
        update={"name": "a\nb", "reason": " c\r", "order": 1.5, "enabled": False, "author": "me"}
    )
    with qtbot.assertNotEmitted(form.changed):
        form.load(rule)
    assert form.rule().model_dump() == rule.model_dump()
    assert not form.is_edited
    assert not form.add_button.isEnabled()


@given(TEXTS)
def test_spelling_loses_nothing(text):
    assert unspell(spell(text)) == text


@settings(suppress_health_check=list(HealthCheck), max_examples=40)
@given(entries=st.lists(TEXTS.filter(bool), min_size=1, max_size=4))
def test_adding_an_entry_leaves_the_others_as_they_were(form, qtbot, entries):
    form.load(rule_with(path=entries))
    box = form.rows["path"].field.box
    qtbot.keyClick(box, Qt.Key.Key_End, Qt.KeyboardModifier.ControlModifier)
    qtbot.keyClick(box, Qt.Key.Key_Return)
    qtbot.keyClicks(box, " x,y ")
    assert form.rule().match.path == (*entries, "x,y")


def test_an_exact_command_shows_what_is_hidden_and_keeps_it_through_an_edit(form, qtbot):
    form.load(rule_with(exact="a\r\nb\u202e"))
    box = form.rows["exact"].field.box
    assert box.text() == "a<U+000D>\nb<U+202E>"
    qtbot.keyClicks(box, "x")
    assert form.rule().match.exact == "xa\r\nb\u202e"


def test_factory_wording_is_translated_and_not_rewritten(form, qtbot):
    rule = next(rule for rule in factory_rules() if rule.id == "defer-force-push")
    form.load(rule)
    set_language("zh")
    qtbot.waitUntil(lambda: form.name.box.text() == tr(rule.label) != rule.name)
    click(form.rows["effect"].field.boxes["discards-work"])
    assert (form.rule().name, form.rule().reason) == (rule.name, rule.reason)
    retype(form.name.box, "Mine")
    set_language("en")
    qtbot.waitUntil(lambda: form.reason.box.text() == rule.reason)
    assert form.rule().name == "Mine"


def test_a_new_condition_takes_the_focus_and_must_be_filled_in(form, qtbot):
    form.load(rule_with(tool="bash"))
    with qtbot.waitSignal(form.changed):
        choose(form.add_button, "Contains")
    assert form.rule() is None
    assert "Fill it in" in form.rows["contains"].remark.text()
    qtbot.waitUntil(form.rows["contains"].field.box.hasFocus)
    qtbot.keyClicks(QApplication.focusWidget(), "rm ")
    assert form.rule() == rule_with(tool="bash", contains="rm ")


@pytest.mark.parametrize("name", ["regex", "not_regex"])
def test_a_bad_pattern_is_explained_under_its_box(form, name):
    form.load(rule_with(**{name: "a"}))
    row = form.rows[name]
    retype(row.field.box, "(a")
    assert form.rule() is None
    assert row.remark.isVisible()
    assert "not a valid regular expression" in row.remark.text()
    assert row.field.box.accessibleDescription() == row.remark.text()
    retype(row.field.box, "(a)")
    assert form.rule() == rule_with(**{name: "(a)"})
    assert not row.remark.isVisible()


def test_effects_are_chosen_by_their_labels(form):
    form.load(rule_with(effect="deploys"))
    field = form.rows["effect"].field
    choose(field.more, "Force push")
    assert [box.text() for box in field.boxes.values() if box.isVisible()] == [
        "Force push",
        "Deploys changes",
    ]
    click(field.boxes["deploys"])
    assert form.rule() == rule_with(effect="force-pushes")


def test_choices_are_made_from_the_keyboard(form, qtbot):
    form.load(rule_with(tool="bash"))
    choose(form.add_button, "Risk is at least")
    qtbot.keyClick(form.rows["min_risk"].field.box, Qt.Key.Key_Down)
    choose(form.add_button, "Comes from")
    qtbot.keyClick(form.action.box, Qt.Key.Key_Up)
    assert form.rule().match == Match(tool="bash", min_risk=2, scope="main")
    assert form.rule().action is Action.ALLOW


def test_removing_the_last_condition_warns(form):
    form.load(rule_with(tool="bash"))
    assert not form.warning.isVisible()
    click(form.rows["tool"].remove_button)
    assert form.rule() == rule_with()
    assert form.warning.isVisible()


def test_names_with_commas_between_them_are_pointed_out(form):
    form.load(rule_with(tool="bash"))
    retype(form.rows["tool"].field.box, "bash, pwsh")
    assert "own line" in form.rows["tool"].remark.text()


def test_tab_reaches_each_chosen_effect(form):
    form.load(rule_with(effect=("deploys", "reads")))
    form.reason.box.setFocus()
    for keys in ("Tab", "Tab", "Space"):
        press(form, keys)
    assert form.rule() == rule_with(effect="deploys")


def test_a_new_end_is_an_hour_away_and_a_past_one_is_refused(form, clock):
    form.load(rule_with(tool="bash"))
    clock.advance(hours=5)
    choose(form.add_button, "Ends at")
    row = form.rows["until"]
    assert form.rule().match.until == clock.now + timedelta(hours=1)
    assert "ends in 1 h" in row.remark.text()
    row.field.box.setDateTime(row.field.box.dateTime().addDays(-1))
    assert form.rule() is None
    assert "has passed" in row.remark.text()
    click(row.remove_button)
    assert form.rule() == rule_with(tool="bash")


def test_a_known_session_is_chosen_by_its_title(form, inbox):
    ask(inbox, bash("npm publish", session_id="night-1", title="Ship it", host="codex"))
    choose(form.add_button, "Session is")
    choose(form.rows["session"].field.choose, "app · Ship it · Codex")
    assert form.rule().match.session == "night-1"
    assert form.rows["session"].remark.text() == "app · Ship it · Codex"
