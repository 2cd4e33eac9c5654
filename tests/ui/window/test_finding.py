import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from inbox_tray.inbox import SessionState
from tests.support.hands import click, click_line, lines, nameless, press, reading, retype
from tests.support.inbox import PEAK
from tests.support.screen import queue


@pytest.fixture
def night(inbox):
    queue(inbox, "rm -rf one", session_id="a", title="Busy one", cwd="/srv/shop")
    queue(inbox, "rm -rf two", session_id="b", title="Idle one", cwd="/srv/shop")
    queue(inbox, "npm publish", session_id="c", title="Release", cwd="/srv/charts", host="codex")
    inbox.sessions.report("dsh", "b", state=SessionState.IDLE)


def commands(window):
    return [line.split(" · ")[0] for line in lines(window.inbox_page.list)]


@pytest.mark.usefixtures("night")
def test_sessions_with_nothing_else_to_do_come_first(open_window):
    window = open_window()
    assert lines(window.groups) == [
        "All projects · 3 waiting",
        "shop · 2 waiting",
        "Idle one · DeepSeek Harness · Idle · 1 waiting",
        "Busy one · DeepSeek Harness · Working · 1 waiting",
        "charts · 1 waiting",
        "Release · Codex · Working · 1 waiting",
    ]
    assert commands(window) == ["rm -rf two", "rm -rf one", "npm publish"]


@pytest.mark.usefixtures("night")
@pytest.mark.parametrize(("line", "shown"), [(1, ["rm -rf two", "rm -rf one"]), (5, ["npm publish"])])
def test_picking_a_project_or_a_session_shows_only_its_requests(open_window, line, shown):
    window = open_window()
    click_line(window.groups, line)
    assert commands(window) == shown


@pytest.mark.usefixtures("night")
def test_go_to_session_copies_the_command_that_resumes_it(open_window):
    window = open_window()
    click_line(window.groups, 5)
    click(window.inbox_page.tabs.go)
    assert "codex resume c" in QApplication.clipboard().text()
    assert "Copied the command" in reading(window.notices)


@pytest.mark.usefixtures("night")
@pytest.mark.parametrize(("words", "shown"), [("PUBLISH", ["npm publish"]), ("shop busy", ["rm -rf one"])])
def test_search_narrows_the_list_until_escape(open_window, words, shown):
    window = open_window()
    press(window, "Ctrl+F")
    retype(window.focusWidget(), words)
    assert commands(window) == shown
    press(window, "Esc")
    assert len(commands(window)) == 3


def test_thirty_retries_are_one_row(inbox, open_window):
    for _ in range(30):
        queue(inbox)
    (line,) = lines(open_window().inbox_page.list)
    assert "Asked 30 times" in line


def test_an_arrival_moves_neither_the_selection_nor_the_rows(inbox, open_window):
    queue(inbox), queue(inbox, "rm -rf dist")
    window = open_window()
    click_line(window.inbox_page.list, 1)
    queue(inbox, "rm -rf urgent", session_id="s2")
    inbox.sessions.report("dsh", "s2", state=SessionState.IDLE)
    assert commands(window) == ["rm -rf build", "rm -rf dist", "rm -rf urgent"]
    assert window.inbox_page.detail.item.summary == "rm -rf dist"


def test_no_row_slides_under_the_pointer(inbox, open_window):
    ids = [queue(inbox, f"rm -rf {name}") for name in "abc"]
    window = open_window()
    QApplication.sendEvent(window.inbox_page.list, QEvent(QEvent.Type.Enter))
    inbox.decide(ids[1], approve=False)
    assert len(commands(window)) == 3
    QApplication.sendEvent(window.inbox_page.list, QEvent(QEvent.Type.Leave))
    assert commands(window) == ["rm -rf a", "rm -rf c"]


def test_a_notifications_request_is_shown_whatever_was_in_the_way(inbox, open_window):
    queue(inbox)
    wanted = queue(inbox, "rm -rf dist")
    window = open_window()
    press(window, "Ctrl+3")
    retype(window.inbox_page.tabs.search, "nothing like it")
    window.show_item(wanted)
    assert window.inbox_page.detail.item.id == wanted


def test_a_window_that_was_closed_catches_up(inbox, open_window):
    first = queue(inbox)
    window = open_window()
    press(window, "Ctrl+W")
    assert not window.isVisible()
    inbox.decide(first, approve=False)
    queue(inbox, "rm -rf dist")
    window.present()
    assert commands(window) == ["rm -rf dist"]


@pytest.mark.usefixtures("night")
def test_a_narrow_window_shows_the_groups_on_request(open_window):
    window = open_window(width=500)
    assert not window.groups.isVisible()
    press(window, "Ctrl+B")
    press(window, "Down")
    press(window, "Return")
    assert window.inbox_page.list.isVisible()
    assert len(commands(window)) == 2


@pytest.mark.parametrize(
    ("caller", "is_shown"),
    [
        ({"host": "dsh"}, True),
        ({"host": "codex"}, False),
        ({"host": "codex", "model": "deepseek-chat"}, True),
    ],
)
def test_the_header_gives_the_phase_only_to_those_who_pay_by_it(inbox, clock, open_window, caller, is_shown):
    clock.now = PEAK
    queue(inbox, **caller)
    header = open_window().header
    assert header.price.isVisible() is is_shown
    assert header.phase.text().startswith("Peak until")
    assert header.phase.text().endswith("2 h left")


@pytest.mark.usefixtures("night")
def test_the_sidebar_keeps_its_order_when_a_session_goes_idle(inbox, open_window, qtbot):
    window = open_window()
    before = [line.split(" · ")[0] for line in lines(window.groups)]
    inbox.sessions.report("dsh", "b", state=SessionState.BUSY)
    inbox.sessions.report("codex", "c", state=SessionState.IDLE)
    qtbot.waitUntil(lambda: "Release · Codex · Idle · 1 waiting" in lines(window.groups))
    assert [line.split(" · ")[0] for line in lines(window.groups)] == before


@pytest.mark.usefixtures("night")
def test_each_tab_keeps_its_selection_and_home_and_end_move_it(open_window):
    window = open_window()
    for keys, shown in (
        ("End", "npm publish"),
        ("Ctrl+3", None),
        ("Ctrl+1", "npm publish"),
        ("Home", "rm -rf two"),
    ):
        press(window, keys)
        assert getattr(window.inbox_page.detail.item, "summary", None) == shown


@pytest.mark.usefixtures("night")
def test_it_switches_language_live(inbox, open_window, qtbot):
    window = open_window()
    assert window.windowTitle() == "Inbox Tray"
    inbox.config.update({"language": "zh"})
    qtbot.waitUntil(lambda: window.inbox_page.detail.bar.approve.text() == "批准")
    assert window.windowTitle() == "Inbox Tray"
    qtbot.waitUntil(
        lambda: [each.text() for each in window.header.pages.values()] == ["收件箱", "会话", "活动", "规则"]
    )
    assert "删除一个文件夹" in reading(window.inbox_page.detail)
    assert lines(window.groups)[0].startswith("全部项目")


@pytest.mark.usefixtures("night")
def test_every_control_has_a_name(open_window):
    assert nameless(open_window()) == []


def test_the_models_keep_qts_rules(inbox, open_window, qtmodeltester):
    ids = [queue(inbox, f"rm -rf {name}", session_id=name) for name in "abcd"]
    window = open_window()
    qtmodeltester.check(window.groups.groups)
    qtmodeltester.check(window.inbox_page.list.requests)
    inbox.decide_many(ids[1:3], approve=True)
    queue(inbox, "rm -rf e")
    assert commands(window) == ["rm -rf a", "rm -rf d", "rm -rf e"]


def test_the_row_of_a_script_gives_the_step_that_was_caught(inbox, open_window):
    queue(inbox, "echo before\n" * 60 + "rm -rf src\necho after")
    queue(inbox, "npm test && rm -rf lib")
    script, line = lines(open_window().inbox_page.list)
    assert script.startswith("… rm -rf src")
    assert line.startswith("npm test && rm -rf lib")
