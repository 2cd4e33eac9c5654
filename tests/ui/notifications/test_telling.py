"""What is told and when, and what is taken down."""

import pytest
from desktop_notifier import Urgency

from inbox_tray.call import SessionState, Stall, StallCause
from inbox_tray.inbox import Status
from inbox_tray.support.text import verbatim
from tests.support.inbox import PEAK, ask, bash, tool_call
from tests.support.screen import queue


def titles(notifications):
    return [each.title for each in notifications]


def test_an_agent_does_not_wait_for_the_service(inbox, service, settle):
    queue(inbox)
    assert service.sent == []
    settle()
    assert len(service.sent) == 1


def test_a_retry_is_not_told_again(service, arrive):
    assert arrive() == arrive()
    assert len(service.sent) == 1


def test_a_call_that_is_held_by_itself_is_not_told(inbox, clock, service, settle):
    clock.now = PEAK
    ask(inbox, tool_call("web_search", {"query": "tray"}))
    settle()
    assert inbox.items.counts().held == 1
    assert service.sent == []


def test_a_burst_becomes_one_summary(inbox, service, settle, opened):
    inbox.config.update({"notifications.clickApproves": True})
    for number in range(40):
        queue(inbox, f"rm -rf {number}", cwd="/home/dev/app" if number % 4 else "/home/dev/site")
    settle()
    assert service.sent == [service.only]
    assert (service.only.title, service.only.message) == (
        "40 requests are waiting",
        "app (30) · site (10)\nAmong them: Deletes a folder · May be permanent",
    )
    assert service.buttons == ["Open the inbox"]
    service.click()
    assert opened == [None]
    assert inbox.items.counts().pending == 40


def test_a_slower_burst_replaces_its_first_notifications(clock, service, arrive):
    for count, showing in enumerate([1, 2, 3, 1, 1], 1):
        clock.advance(seconds=2)
        arrive(f"rm -rf {count}")
        assert len(service.showing) == showing
    assert service.only.title == "5 requests are waiting"


def test_after_a_burst_a_lone_request_has_its_buttons_again(inbox, clock, service, arrive, settle):
    for name in "abcd":
        queue(inbox, f"rm -rf {name}")
    settle()
    clock.advance(minutes=1)
    arrive()
    assert titles(service.showing) == [
        "4 requests are waiting",
        "Deletes a folder · May be permanent · app · DeepSeek Harness",
    ]


def test_a_night_of_requests_does_not_pile_up(clock, service, arrive):
    for number in range(40):
        clock.advance(minutes=10)
        arrive(f"rm -rf {number}")
        assert len(service.showing) <= 4
    summary, newest = service.showing
    assert (summary.title, summary.urgency) == ("40 requests are waiting", Urgency.Low)
    assert newest.message.startswith("rm -rf 39\n")


def test_someone_who_keeps_up_gets_no_summary(inbox, service, arrive):
    for number in range(6):
        inbox.decide(arrive(f"rm -rf {number}"), approve=True)
    assert set(titles(service.sent)) == {"Deletes a folder · May be permanent · app · DeepSeek Harness"}


def test_what_waited_at_the_start_is_one_quiet_summary(inbox, service, start_notifier):
    queue(inbox)
    start_notifier()
    assert (service.only.title, service.only.urgency) == ("1 request is waiting", Urgency.Low)


@pytest.mark.parametrize("window_opens", [False, True])
def test_a_summary_goes_once_the_person_is_at_work(inbox, service, notifier, settle, window_opens):
    items = [queue(inbox, f"rm -rf {name}") for name in "abcde"]
    settle()
    assert service.showing
    if window_opens:
        notifier.withdraw_summary()
    else:
        inbox.decide(items[0], approve=False)
    settle()
    assert service.showing == []


def test_a_request_decided_elsewhere_is_withdrawn(inbox, service, arrive, settle):
    first, _ = arrive(), arrive("rm -rf dist")
    inbox.decide(first, approve=True)
    settle()
    assert service.only.message.startswith("rm -rf dist")


def test_a_request_that_expires_is_withdrawn(inbox, clock, service, arrive, settle):
    item = arrive()
    clock.advance(days=8)
    inbox.tick()
    settle()
    assert inbox.get(item).status is Status.EXPIRED
    assert service.showing == []


def test_a_request_decided_at_once_is_never_told(inbox, service, settle):
    inbox.decide(queue(inbox), approve=True)
    settle()
    assert service.sent == []


def test_quitting_leaves_no_dead_buttons(tasks, service, notifier, arrive, settle):
    arrive()
    tasks.start(notifier.close(), "close")
    arrive("rm -rf dist")
    assert len(service.sent) == 1
    assert service.showing == []


def test_notifications_can_be_turned_off_and_on(inbox, service, cards, arrive):
    arrive()
    inbox.config.update({"notifications.enabled": False})
    inbox.alerts.show("backup", verbatim("No room"))
    arrive("rm -rf dist")
    assert len(service.sent) == 1
    assert service.showing == cards() == []
    inbox.config.update({"notifications.enabled": True})
    arrive("rm -rf out")
    assert service.only.message.startswith("rm -rf out")


def test_a_refusal_of_the_persons_own_click_shows_even_then(inbox, service, notifier, settle):
    inbox.config.update({"notifications.enabled": False})
    notifier.tell(verbatim("No room"))
    settle()
    assert service.only.message == "No room"


def test_a_problem_is_told_once_and_goes_when_it_ends(inbox, service, settle):
    inbox.alerts.show("backup", verbatim("No room"))
    settle()
    inbox.alerts.show("other", verbatim("No port"))
    settle()
    assert [each.message for each in service.sent] == ["No room", "No port"]
    inbox.alerts.clear("backup")
    settle()
    assert service.only.message == "No port"


def test_a_decision_that_did_not_arrive_is_told_until_it_is_retried(inbox, service, arrive, settle, opened):
    item = inbox.decide(arrive(), approve=True)
    inbox.deliveries.acknowledge(item.notice_id, ok=False, error="The session was deleted")
    settle()
    assert service.only.title == "A decision did not reach its agent"
    assert "The session was deleted" in service.only.message
    service.press("Review")
    assert opened == [item.id]
    inbox.deliveries.retry(item.id)
    settle()
    assert service.showing == []


def test_a_stall_follows_its_sessions_and_can_be_continued(inbox, service, settle):
    for session in ("s1", "s2"):
        inbox.sessions.report("dsh", session, stall=Stall(StallCause.BALANCE, detail="No credit. " * 99))
        settle()
    assert service.only.title == "Stopped: the balance is used up (2 sessions)"
    assert service.buttons == ["Continue", "Dismiss"]
    service.press("Continue")
    settle()
    inbox.tick()
    assert [each.session_id for each in inbox.deliveries.take("dsh")] == ["s1", "s2"]
    assert service.showing == []


def test_a_prompt_in_a_terminal_is_taken_down_once_it_is_answered(inbox, service, settle):
    inbox.config.update({"away": True})
    inbox.sessions.report("dsh", "s1", stall=Stall(StallCause.PROMPT))
    settle()
    assert service.buttons == ["Review", "Dismiss"]
    inbox.sessions.report("dsh", "s1", state=SessionState.BUSY)
    settle()
    assert service.showing == []


def test_a_call_that_waits_at_the_desk_is_told_at_once_even_in_a_burst(
    inbox, service, settle, tasks, qtbot, monkeypatch
):
    for number in range(5):
        queue(inbox, f"rm -rf build-{number}")
    settle()
    monkeypatch.setattr("inbox_tray.notify.announcer._RECOUNT_SECONDS", 3600)
    inbox.config.update({"deskWaitSeconds": 600})
    inbox.sessions.report("dsh", "s1", prompt="Publish it")
    asking = tasks.start(inbox.ask(bash("npm publish")), "ask")
    qtbot.waitUntil(lambda: any("npm publish" in each.message for each in service.showing))
    monkeypatch.setattr("inbox_tray.notify.announcer._RECOUNT_SECONDS", 0.001)
    service.press("Approve", service.showing[-1])
    qtbot.waitUntil(asking.done)
    assert asking.result().decision == "allow"
    queue(inbox, "rm -rf last", session_id="s2")  # which ends the long wait for a recount
