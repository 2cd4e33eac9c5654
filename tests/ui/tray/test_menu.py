import sys
from datetime import timedelta

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QSystemTrayIcon

from inbox_tray.inbox import Status
from tests.support.screen import queue


def lines(tray):
    return {each.text(): each for each in tray.menu.actions() if each.isVisible() and not each.isSeparator()}


def requests(tray):
    return list(lines(tray))[2:-6]


@pytest.fixture
def choose(qtbot, tray):
    def choose(caption):
        tray.menu.popup(QPoint(0, 0))
        place = tray.menu.actionGeometry(lines(tray)[caption]).center()
        qtbot.mouseClick(tray.menu, Qt.MouseButton.LeftButton, pos=place)

    return choose


def test_an_empty_inbox(tray):
    assert list(lines(tray)) == [
        "Open the inbox",
        "Nothing is waiting",
        "Pause protection",
        "Away",
        "Rules…",
        "Preferences…",
        "Quit…",
    ]


def test_the_five_newest_waiting_requests_come_newest_first(inbox, tray, settle):
    ids = [queue(inbox, f"rm -rf {name}") for name in "abcdefg"]
    inbox.decide(ids[5], approve=False)
    queue(inbox, "rm -rf a")  # a retry is not news
    settle()
    assert "6 waiting" in lines(tray)
    assert requests(tray) == [f"app · rm -rf {name}" for name in "gedcb"]


def test_a_line_opens_its_request_and_decides_nothing(inbox, tray, choose, qtbot):
    item, _ = queue(inbox), queue(inbox, "rm -rf dist")
    with qtbot.waitSignal(tray.menu.item_requested) as opened:
        choose("app · rm -rf build")
    assert opened.args == [item]
    assert inbox.get(item).status is Status.PENDING


def test_nothing_moves_while_the_menu_is_open(inbox, tray, settle):
    queue(inbox)
    tray.menu.popup(QPoint(0, 0))
    queue(inbox, "rm -rf dist")
    settle()
    assert requests(tray) == ["app · rm -rf build"]


@pytest.mark.parametrize(
    ("caption", "signal"),
    [
        ("Open the inbox", "window_requested"),
        ("Rules…", "rules_requested"),
        ("Preferences…", "preferences_requested"),
        ("Quit…", "quit_requested"),
    ],
)
def test_each_command_asks_for_its_window(tray, choose, qtbot, caption, signal):
    with qtbot.waitSignal(getattr(tray.menu, signal)):
        choose(caption)


@pytest.mark.parametrize(
    ("caption", "is_on"),
    [
        ("Away", lambda settings: settings.away),
        ("Hold at peak", lambda settings: settings.peak.hold),
    ],
)
def test_a_switch_changes_its_setting_both_ways(inbox, tray, choose, settle, caption, is_on):
    queue(inbox, "rm -rf a")
    settle()
    before = is_on(inbox.settings)
    for expected in (not before, before):
        choose(caption)
        settle()
        assert is_on(inbox.settings) == lines(tray)[caption].isChecked() == expected


def test_a_switch_follows_a_change_made_elsewhere(inbox, tray, settle):
    inbox.config.update({"away": True})
    settle()
    assert lines(tray)["Away"].isChecked()


def test_a_switch_that_cannot_be_saved_springs_back_and_says_why(inbox, tray, choose, qtbot):
    inbox.home.paths.config.write_text("{broken")
    with qtbot.waitSignal(tray.menu.refused) as refused:
        choose("Away")
    assert "until the file is mended" in str(refused.args[0])
    assert not inbox.settings.away
    assert not lines(tray)["Away"].isChecked()


@pytest.mark.parametrize(("caption", "minutes"), [("For 15 minutes", 15), ("Until I resume it", None)])
def test_protection_is_paused_for_a_time_or_until_it_is_resumed(
    inbox, clock, tray, choose, settle, caption, minutes
):
    (pause,) = [each for each in tray.menu.findChild(QMenu).actions() if each.text() == caption]
    pause.trigger()
    settle()
    assert not inbox.settings.enabled
    assert inbox.settings.paused_until == (minutes and clock.now + timedelta(minutes=minutes))
    choose("Resume protection")
    assert (inbox.settings.enabled, inbox.settings.paused_until) == (True, None)


@pytest.mark.parametrize(
    ("exported", "caption"),
    [(False, "app · rm -rf a_b &&&& ls <b> ↵ <U+202E>x"), (True, "app · rm -rf aˍb ＆＆ ls <b> ↵ <U+202E>x")],
)
def test_a_command_makes_no_mnemonic_shortcut_or_second_line(inbox, tray, settle, exported, caption):
    tray.menu.exported = exported
    queue(inbox, "rm -rf a_b && ls\t<b>\n\u202ex")
    settle()
    assert requests(tray) == [caption]


def test_a_long_command_is_cut(inbox, tray, settle):
    queue(inbox, "rm -rf " + "x" * 5000)
    settle()
    assert requests(tray) == ["app · rm -rf " + "x" * 40 + "…"]


def test_it_switches_language_live(inbox, tray, settle):
    inbox.config.update({"language": "zh"})
    settle()
    assert {"打开收件箱", "暂停防护", "离开模式", "退出…"} <= lines(tray).keys()


@pytest.mark.skipif(sys.platform == "darwin", reason="There a click opens the menu")
def test_only_a_plain_click_on_the_icon_counts(tray):
    clicks = []
    tray.clicked.connect(lambda: clicks.append(reason))
    for reason in QSystemTrayIcon.ActivationReason:
        tray.icon.activated.emit(reason)
    assert clicks == [QSystemTrayIcon.ActivationReason.Trigger]
