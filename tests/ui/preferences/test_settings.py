import json

import pytest
from PySide6.QtCore import QDate, Qt
from PySide6.QtTest import QTest

from inbox_tray.settings import Settings
from inbox_tray.settings.config import Config
from inbox_tray.ui.preferences.setting import Setting
from inbox_tray.ui.preferences.week import Week
from tests.support.hands import click, lines, nameless, reading, retype


@pytest.fixture
def rows(window, turn_to):
    """Each setting's topic and row, by its key."""
    return {
        row.key: (topic, row)
        for topic in lines(window.sidebar)
        for row in turn_to(topic).findChildren(Setting)
    }


@pytest.fixture
def setting(rows, turn_to):
    def setting(key):
        topic, row = rows[key]
        turn_to(topic)
        return row

    return setting


def saved(inbox, key):
    section, _, name = key.rpartition(".")
    data = Config(inbox.home.paths).settings.to_json()
    return (data[section] if section else data)[name]


def enter(row, text):
    box = row.control.focusProxy() or row.control
    retype(box, text)
    QTest.keyClick(box, Qt.Key.Key_Return)


def test_every_setting_has_a_control(rows):
    keys = set()
    for key, value in Settings().to_json().items():
        keys |= {f"{key}.{inner}" for inner in value} if isinstance(value, dict) else {key}
    assert rows.keys() == keys - {"rules", "changedRules", "pausedUntil", "undo.leftOut"}


@pytest.mark.parametrize(
    "key", ["enabled", "away", "watch.enabled", "peak.hold", "notifications.clickApproves"]
)
def test_a_switch_is_saved_at_once(inbox, setting, key):
    before = saved(inbox, key)
    click(setting(key).control)
    assert saved(inbox, key) is not before


def test_a_choice_is_made_by_keys(inbox, setting):
    QTest.keyClick(setting("nativeApproval").control, Qt.Key.Key_Down)
    assert saved(inbox, "nativeApproval") == "defer"


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("grantTtlMinutes", " 0.5", 0.5),
        ("maxQueue", "1,000", 1000),
        ("watch.tools", "bash,  write; bash", ["bash", "write"]),
        ("watch.tools", '["bash", "edit"]', ["bash", "edit"]),
        ("peak.windows", "08:00-10:00, 20:00-22:00", ["08:00-10:00", "20:00-22:00"]),
    ],
)
def test_what_is_typed_is_read_as_it_was_meant(inbox, setting, key, typed, value):
    enter(setting(key), typed)
    assert saved(inbox, key) == value


@pytest.mark.parametrize(
    ("key", "typed"), [("maxQueue", "7"), ("expireHours", "soon"), ("peak.windows", "noon")]
)
def test_a_bad_value_is_refused_in_place_and_kept_for_mending(inbox, setting, key, typed):
    before = saved(inbox, key)
    enter(row := setting(key), typed)
    assert "Not saved." in reading(row)
    assert saved(inbox, key) == before
    QTest.keyClick(row.control.focusProxy() or row.control, Qt.Key.Key_Escape)
    assert "Not saved." not in reading(row)
    assert row.isVisible()


def test_a_day_off_takes_the_peak_hours_out_of_the_week(inbox, window, setting, qtbot):
    days = setting("peak.days").control
    week = window.page.findChild(Week)
    before = week.chart.accessibleDescription()
    days.date.setDate(QDate(2026, 3, 17))
    click(days.add)
    assert saved(inbox, "peak.days") == {"2026-03-17": "holiday"}
    assert week.chart.accessibleDescription() != before
    qtbot.waitUntil((remove := days.lines["2026-03-17"].remove).isVisible)
    click(remove)
    assert (saved(inbox, "peak.days"), week.chart.accessibleDescription()) == ({}, before)


def test_an_agent_is_ticked_as_paying_peak_prices(inbox, setting):
    click(setting("peak.hosts").control.boxes["codex"])
    assert saved(inbox, "peak.hosts") == ["dsh", "codex"]


def test_a_hand_edit_shows(inbox, setting):
    row = setting("away")
    inbox.home.paths.config.write_text(json.dumps({"away": True}))
    inbox.tick()
    assert row.control.isChecked()


def test_a_broken_file_is_reported_and_not_overwritten(inbox, window, setting):
    row = setting("away")
    inbox.home.paths.config.write_text('{"away": tru')
    inbox.tick()
    assert "config.json" in reading(window.file_banner)
    click(row.control)
    assert not row.control.isChecked()
    assert inbox.home.paths.config.read_text() == '{"away": tru'


def test_the_language_switches_live(window, setting, qtbot):
    QTest.keyClick(setting("language").control, Qt.Key.Key_Down)
    qtbot.waitUntil(lambda: window.windowTitle() == "偏好设置")
    assert "登录时启动" in reading(window)


def test_every_control_has_a_name(window, turn_to):
    for topic in lines(window.sidebar):
        assert nameless(turn_to(topic)) == [], topic
