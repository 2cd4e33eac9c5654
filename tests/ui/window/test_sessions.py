"""The Sessions page, and requests about stalls in the inbox."""

import subprocess

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTextEdit

from inbox_tray.call import Outcome, Stall, StallCause
from inbox_tray.inbox import SessionState, Status
from inbox_tray.notify import ButtonAction, Room, messages
from inbox_tray.notify.layout import NotificationLayout, fit
from inbox_tray.ui.activity import UndoDialog
from tests.support.hands import button, click, lines, nameless, press, reading
from tests.support.inbox import ask, bash
from tests.support.screen import queue, settle


@pytest.fixture
def report(inbox):
    def report(name, cause=None, state=SessionState.IDLE, folder="/work/shop", **more):
        inbox.clock.advance(seconds=1)
        inbox.sessions.report("dsh", name, state=SessionState.BUSY, title=name, folder=str(folder))
        stall = cause and Stall(StallCause(cause), detail="402 Insufficient Balance")
        inbox.sessions.report("dsh", name, state=state, stall=stall, **more)

    return report


@pytest.fixture
def open_page(open_window, qtbot):
    def open_page():
        press(window := open_window(), "Alt+2")
        settle(qtbot, window.sessions_page)
        return window.sessions_page

    return open_page


def names(page):
    return [line.split(" · ")[0] for line in lines(page.list)]


def notices(inbox):
    taken = inbox.deliveries.take("dsh")
    inbox.deliveries.confirm([each.id for each in taken])
    return [(each.session_id, each.text) for each in taken]


def test_after_an_absence_it_opens_on_the_sessions_that_need_the_person(
    inbox, clock, report, open_window, qtbot
):
    open_window().close()
    report("done")
    report("broke", "balance", folder="/work/billing")
    first = queue(inbox, "npm publish", session_id="asks", title="asks", cwd="/work/shop")
    clock.advance(hours=8)
    page = (window := open_window()).sessions_page
    assert names(page) == ["Needs you", "broke", "asks", "shop", "done"]
    for words in ("the balance is used up", "Top up the account", "402 Insufficient Balance", "8 h ago"):
        assert words in reading(page)
    assert nameless(page) == []
    press(window, "Down")
    press(window, "Ctrl+Return")
    assert inbox.get(first).status is Status.PENDING
    press(window, "Return")
    assert window.inbox_page.isVisible()
    assert window.inbox_page.detail.item.id == first


def test_worktrees_stand_under_their_repository(report, open_page, tmp_path):
    def git(*words):
        who = ("-c", "user.name=test", "-c", "user.email=test@example.com")
        subprocess.run(["git", *who, *words], cwd=tmp_path, check=True, capture_output=True)

    git("init", "shop")
    git("-C", "shop", "commit", "--allow-empty", "-m", "Start")
    git("-C", "shop", "worktree", "add", "../fix")
    for name in ("shop", "other", "fix"):
        report(f"in {name}", folder=tmp_path / name)
    page = open_page()
    assert names(page) == ["shop", "in fix", "in shop", "other", "in other"]
    assert lines(page.list)[1].endswith("shop · fix")


def test_an_arrival_moves_neither_the_selection_nor_a_row_under_the_pointer(
    report, open_page, qtbot, qtmodeltester
):
    report("old"), report("new", folder="/work/other")
    page = open_page()
    qtmodeltester.check(page.list.sessions)
    press(page, "Down")
    QApplication.sendEvent(page.list, QEvent(QEvent.Type.Enter))
    report("broke", "balance")
    settle(qtbot, page)
    assert names(page) == ["other", "new", "shop", "old"]
    QApplication.sendEvent(page.list, QEvent(QEvent.Type.Leave))
    qtbot.waitUntil(lambda: names(page)[1] == "broke")
    assert page.list.current.task == "old"
    press(page, "Home")
    assert page.list.current.task == "broke"


def test_it_rests_while_it_is_hidden_and_catches_up(report, open_page, qtbot):
    page = open_page()
    press(page, "Alt+1")
    report("late")
    settle(qtbot, page)
    assert names(page) == []
    press(page, "Alt+2")
    assert names(page) == ["shop", "late"]


def test_a_closing_message_is_readable_and_nothing_in_it_is_live(report, open_page):
    foreign = "[docs](https://example.com) ![x](file:///a.png) <b>hi</b> src/**/a/**"
    report("s1", message=f"## Done\n- **Fixed** `cart.js`\n{foreign}\n```sh\n# run\n- it\n```\nBye\u202e")
    page = open_page()
    assert f"Done\n•  Fixed cart.js\n{foreign}\n# run\n- it\nBye<U+202E>" in reading(page)
    assert reading(page).count("Bye") == 1
    for view in page.findChildren(QTextEdit):
        assert not any(
            each.isImageFormat() or each.toCharFormat().isAnchor() for each in view.document().allFormats()
        )


def test_a_message_is_sent_from_the_keyboard_and_followed_until_it_arrives(inbox, report, open_page, qtbot):
    report("other"), report("s1")
    page = open_page()
    press(page, "Ctrl+N")
    QTest.keyClicks(page.composer.box, "Now the docs")
    press(page, "Alt+Down")
    assert page.composer.box.toPlainText() == ""
    press(page, "Alt+Up")
    press(page, "Ctrl+Return")
    assert "Your message is on its way: Now the docs" in reading(page)
    ((session, text),) = notices(inbox)
    assert (session, text.splitlines()[-1]) == ("s1", "Now the docs")
    qtbot.waitUntil(lambda: "has arrived: Now the docs" in reading(page))
    (inbox_page := page.window().inbox_page).tabs.tabs.setCurrentIndex(2)
    assert lines(inbox_page.list) == []


def test_a_message_that_is_refused_stays_in_its_box(report, open_page):
    report("s1")
    (page := open_page()).composer.box.setPlainText("x" * 9000)
    click(page.composer.send)
    assert "at most 8000 characters" in reading(page)
    assert len(page.composer.box.toPlainText()) == 9000


def test_continue_resumes_only_that_session(inbox, report, open_page):
    report("one", "balance"), report("two", "balance")
    click(button(open_page(), "Continue"))
    assert [session for session, _ in notices(inbox)] == ["two"]


def test_it_shows_what_failed_and_changed_and_rolls_it_back(inbox, open_page, qtbot, use, tmp_path):
    (shop := tmp_path / "shop").mkdir()
    (todo := shop / "todo.md").write_text("mine")
    ask(inbox, bash("rm todo.md", call_id="1", cwd=str(shop)))
    todo.unlink()
    inbox.note_outcome("dsh", "s1", "1", Outcome(True))
    ask(inbox, bash("make check", call_id="2", cwd=str(shop)))
    inbox.note_outcome("dsh", "s1", "2", Outcome(False, 2))
    page = open_page()
    qtbot.waitUntil(lambda: "make check" in reading(page) and "1 file" in reading(page))
    click(page.roll_back)
    click(use(page.findChild(UndoDialog).restore))
    qtbot.waitUntil(lambda: "No change by this session" in reading(page))
    assert todo.read_text() == "mine"
    click(button(page, "Show its calls"))
    assert page.window().groups.session.session_id == "s1"


def test_a_stop_is_continued_from_the_inbox_but_never_by_a_batch(inbox, report, open_window, use):
    report("s2", "balance")
    queue(inbox)
    press(window := open_window(), "Ctrl+A")
    click(use(button(window, "Approve (1)")))
    press(window, "Ctrl+S")
    assert [session for session, _ in notices(inbox)] == ["s1"]
    assert "blocked" not in (reading(window) + lines(window.inbox_page.list)[0]).lower()
    assert button(window.inbox_page.detail, "Dismiss")
    click(use(button(window, "Continue")))
    inbox.tick()
    assert [session for session, _ in notices(inbox)] == ["s2"]
    assert "Continued: Stopped" in reading(window)


def test_a_prompt_can_only_be_dismissed_or_gone_to(inbox, clock, report, open_window, use):
    report("s1", "prompt")
    clock.advance(minutes=2)
    inbox.tick()
    detail = open_window().inbox_page.detail
    assert not detail.bar.approve.isVisible()
    click(use(button(detail, "Dismiss")))
    assert (notices(inbox), inbox.requests.counts().pending) == ([], 0)


@pytest.mark.parametrize(("cause", "first"), [("balance", "Continue"), ("prompt", "Review")])
def test_a_notification_of_a_stall_has_its_own_buttons(inbox, clock, report, cause, first):
    report("s1", cause)
    clock.advance(minutes=2)
    inbox.tick()
    (item,) = inbox.requests.with_status(Status.PENDING)
    told = messages.request(inbox.requests, inbox.config, item, Room(rows=4, columns=40))
    assert list(map(str, told.buttons.values())) == [first, "Dismiss"]
    assert (ButtonAction.APPROVE in told.buttons) is (first == "Continue")
    assert str(told.title).startswith(item.summary)


def test_an_approval_that_expired_unused_is_given_again(inbox, clock, open_window, use):
    inbox.decide(item_id := queue(inbox), approve=True)
    notices(inbox)
    ask(inbox, bash("ls"))
    clock.advance(minutes=40)
    inbox.tick()
    assert inbox.get(item_id).status is Status.EXPIRED
    (window := open_window()).show_item(item_id)
    click(use(button(window, "Approve again")))
    assert inbox.get(item_id).status is Status.APPROVED


def test_a_message_that_did_not_arrive_says_why_and_shows_in_history(inbox, clock, report, open_page, qtbot):
    report("s1")
    page, sent = open_page(), inbox.stalls.tell(("dsh", "s1"), "Hello")
    clock.advance(hours=inbox.settings.expire_hours + 1)
    inbox.tick()
    qtbot.waitUntil(lambda: "has not arrived: Hello\nThe agent did not fetch" in reading(page))
    page.window().show_item(sent.id)
    assert page.window().inbox_page.detail.item.id == sent.id


def test_a_search_narrows_the_sessions(report, open_page):
    report("fix login"), report("write docs", folder="/work/site")
    press(page := open_page(), "Ctrl+F")
    QTest.keyClicks(page.search, "shop")
    assert (names(page), page.details.key) == (["shop", "fix login"], ("dsh", "fix login"))
    QTest.keyClicks(page.search, "s")
    assert (names(page), page.composer.isVisible()) == ([], False)
    press(page, "Esc")
    assert len(names(page)) == 4


def test_a_small_notification_keeps_a_stalls_buttons(inbox, report):
    report("s1", "too-long")
    (item,) = inbox.requests.with_status(Status.PENDING)
    told = messages.request(inbox.requests, inbox.config, item, Room(rows=4, columns=40))
    fitted = fit(told, NotificationLayout(columns=20, title_rows=1, body_rows=2), str)
    assert list(map(str, fitted.buttons.values())) == ["Continue", "Dismiss"]
