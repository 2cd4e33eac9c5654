import asyncio

import pytest

from inbox_tray.inbox import Raised
from inbox_tray.support.errors import Conflict
from tests.support.inbox import ask, bash, tool_call

RISKY = bash("rm -rf {build}")
QUESTION = {"questions": [{"question": "Which database?"}]}
AS_WORKER = {"session_id": "w1", "parent_session_id": "s1"}


def decided(inbox, call=RISKY, approve=True, note=""):
    return inbox.decide(ask(inbox, call).id, approve=approve, note=note)


def test_the_notice_repeats_the_call_and_carries_the_note(inbox):
    decided(inbox, note="Only {this} once")
    (notice,) = inbox.deliveries.take("dsh")
    assert notice.session_id == "s1"
    for part in ("approved #1", "Only {this} once", "/home/dev/app", "\nrm -rf {build}"):
        assert part in notice.text


def test_a_note_answers_a_question_and_leaves_no_grant(inbox):
    call = tool_call("ask_user_question", QUESTION)
    assert decided(inbox, call, note="SQLite").status == "answered"
    assert "Answer: SQLite\nQuestion: Which database?" in inbox.deliveries.take("dsh")[0].text
    assert ask(inbox, call).decision == "defer"


def test_no_notice_without_a_session_or_after_use(inbox):
    inbox.decide(inbox.raise_request(Raised(title="Deploy?")).id, approve=True)
    decided(inbox)
    ask(inbox, RISKY)
    assert inbox.deliveries.take("dsh") == []


def test_a_notice_goes_to_one_process_until_its_lease_ends(inbox, clock):
    decided(inbox, approve=False)
    assert inbox.deliveries.take("other-agent") == []
    assert len(inbox.deliveries.take("dsh", "a")) == 1
    assert inbox.deliveries.take("dsh", "b") == []
    clock.advance(seconds=30)
    (again,) = inbox.deliveries.take("dsh", "b")
    inbox.deliveries.acknowledge(again.id, ok=True)
    clock.advance(hours=1)
    assert (inbox.get(1).delivery, inbox.deliveries.take("dsh", "a")) == ("delivered", [])


def test_a_process_that_cannot_reach_the_session_hands_it_on(inbox):
    decided(inbox)
    (notice,) = inbox.deliveries.take("dsh", "a")
    inbox.deliveries.acknowledge(
        notice.id, ok=False, error="session/writer-held", elsewhere=True, process="a"
    )
    assert inbox.deliveries.take("dsh", "a") == []
    assert inbox.deliveries.take("dsh", "b") == [notice]


def test_a_failed_notice_says_why_and_can_be_retried_or_dismissed(inbox):
    deliveries, item = inbox.deliveries, decided(inbox)
    with pytest.raises(Conflict):
        deliveries.retry(item.id)
    deliveries.acknowledge(item.id, ok=False, error="session/not-found")
    assert "deleted" in str(inbox.requests.delivery_problem(inbox.get(item.id)))
    deliveries.retry(item.id)
    deliveries.acknowledge(deliveries.take("dsh")[0].id, ok=False)
    deliveries.dismiss(item.id)
    assert (inbox.get(item.id).status, inbox.get(item.id).delivery) == ("cancelled", None)


@pytest.mark.parametrize(
    ("call", "session"),
    [
        (bash("rm -rf a", **AS_WORKER), "w1"),
        (bash("ls", escalation="danger-full-access", **AS_WORKER), "s1"),
        (tool_call("ask_user_question", QUESTION, **AS_WORKER), "s1"),
    ],
)
def test_a_workers_notice_goes_where_it_can_be_used(inbox, call, session):
    assert decided(inbox, call).session_id == "s1"
    assert inbox.deliveries.take("dsh")[0].session_id == session


def test_a_deeper_worker_shows_under_the_root_with_its_latest_title(inbox):
    ask(inbox, bash("ls", **AS_WORKER))
    item_id = ask(inbox, bash("rm -rf a", session_id="w2", parent_session_id="w1")).id
    inbox.sessions.report("dsh", "s1", title="Tidy up")
    assert (inbox.get(item_id).session_id, inbox.get(item_id).session_title) == ("s1", "Tidy up")


async def test_a_waiting_process_hears_at_once(inbox):
    waiting = asyncio.create_task(inbox.deliveries.wait("dsh", "a", 300))
    await asyncio.sleep(0)
    decided(inbox)
    assert [notice.id for notice in await waiting] == [1]


def test_news_of_an_expiry_wakes_nobody_and_comes_with_the_next_turn(inbox, clock):
    ask(inbox, RISKY)
    clock.advance(hours=inbox.settings.expire_hours)
    inbox.tick()
    assert inbox.deliveries.take("dsh") == []
    ask(inbox, bash("ls"))
    (notice,) = inbox.deliveries.take("dsh")
    assert "#1 expired" in notice.text
