from datetime import timedelta

import pytest

from inbox_tray.call import Decision, Outcome, SessionState, Stall, StallCause
from inbox_tray.inbox import Delivery
from inbox_tray.status import Status
from inbox_tray.support.errors import Conflict, NotFound
from tests.support.inbox import NOON, PEAK, ask, bash

BUSY, IDLE = SessionState.BUSY, SessionState.IDLE


def stop(inbox, cause, session="s1", **more):
    inbox.sessions.report("dsh", session, state=BUSY)
    inbox.sessions.report("dsh", session, stall=Stall(StallCause(cause), **more))


def after(inbox, **span):
    inbox.clock.advance(**span)
    inbox.tick()


def fetch(inbox):
    notices = inbox.deliveries.take("dsh")
    inbox.deliveries.confirm([each.id for each in notices])
    return [(each.session_id, each.text) for each in notices]


def pending(inbox):
    return list(inbox.requests.with_status(Status.PENDING))


def test_an_overload_is_resumed_six_times_with_back_off_and_then_the_person_is_asked(inbox):
    waits = []
    while stop(inbox, "overload") or not pending(inbox):
        waits.append(0)
        while not fetch(inbox):
            after(inbox, seconds=15)
            waits[-1] += 15
    assert len(waits) == 6
    assert waits[0] < 60
    assert waits == sorted(set(waits))


def test_an_answer_from_the_model_starts_the_count_anew(inbox):
    for _ in range(8):
        stop(inbox, "overload")
        after(inbox, seconds=20)
        assert fetch(inbox)
        ask(inbox, bash("ls"))


def test_a_limit_is_resumed_at_its_reset(inbox):
    stop(inbox, "limit", until=inbox.clock() + timedelta(minutes=30))
    after(inbox, minutes=29)
    assert not fetch(inbox)
    assert not pending(inbox)
    after(inbox, seconds=65)
    assert len(fetch(inbox)) == 1


def test_an_agent_that_resumes_itself_gets_its_chance_first(inbox):
    stop(inbox, "limit", until=inbox.clock() + timedelta(minutes=10), resumes_itself=True)
    after(inbox, minutes=12)
    assert not fetch(inbox)
    after(inbox, minutes=2)
    assert fetch(inbox)


def test_resuming_waits_for_the_cheap_hours(inbox):
    inbox.clock.now = PEAK
    stop(inbox, "overload")
    after(inbox, minutes=30)
    assert not fetch(inbox)
    assert inbox.stalls.resume_time(inbox.sessions.get("dsh", "s1")) == NOON
    after(inbox, minutes=90)
    assert fetch(inbox)


def test_a_session_that_the_person_has_typed_into_is_left_alone(inbox):
    stop(inbox, "overload")
    after(inbox, seconds=5)
    inbox.sessions.report("dsh", "s1", prompt="Try the other model")
    after(inbox, minutes=10)
    assert not fetch(inbox)
    assert not pending(inbox)


def test_an_order_that_changes_nothing_ends_in_a_request(inbox):
    stop(inbox, "overload")
    after(inbox, seconds=20)
    after(inbox, minutes=4)
    assert len(pending(inbox)) == 1


def test_with_resume_off_the_person_is_asked(inbox):
    inbox.config.update({"resume": False})
    stop(inbox, "overload")
    after(inbox, minutes=1)
    assert len(pending(inbox)) == 1
    assert not fetch(inbox)


@pytest.mark.parametrize("cause", ["balance", "sign-in", "too-long", "error", "limit", "killed"])
def test_sessions_that_share_a_cause_share_a_request_and_its_continue(inbox, cause):
    for session in ("s1", "s2", "s3"):
        stop(inbox, cause, session, detail="It failed")
    after(inbox, minutes=30)
    (request,) = pending(inbox)
    assert "3 sessions" in request.summary
    assert not fetch(inbox)
    inbox.sessions.report("dsh", "s1", state=BUSY)
    inbox.decide(request.id, approve=True)
    inbox.tick()
    assert [session for session, _ in fetch(inbox)] == ["s2", "s3"]
    assert not pending(inbox)
    assert inbox.get(request.id).status is Status.ANSWERED


def test_the_request_closes_when_the_session_goes_on_and_a_dismissed_one_stays_closed(inbox):
    stop(inbox, "balance")
    inbox.sessions.report("dsh", "s1", state=BUSY)
    assert not pending(inbox)
    stop(inbox, "balance")
    inbox.decide(pending(inbox)[0].id, approve=False)
    after(inbox, minutes=30)
    assert not pending(inbox)
    assert not fetch(inbox)


@pytest.mark.parametrize("away", [False, True])
def test_a_prompt_is_announced_after_a_minute_or_at_once_while_away(inbox, away):
    inbox.config.update({"away": away})
    stop(inbox, "prompt")
    after(inbox, seconds=50)
    assert len(pending(inbox)) == away
    after(inbox, seconds=15)
    assert len(pending(inbox)) == 1


def test_an_approval_waits_while_its_session_is_stopped(inbox):
    item_id = ask(inbox, bash("git push --force")).id
    stop(inbox, "balance")
    inbox.decide(item_id, approve=True, now=True)
    after(inbox, hours=5)
    assert not fetch(inbox)
    assert "stopped" in str(inbox.requests.delivery_problem(inbox.get(item_id)))
    inbox.sessions.report("dsh", "s1", state=BUSY)
    assert len(fetch(inbox)) == 1
    assert ask(inbox, bash("git push --force")).decision is Decision.ALLOW


@pytest.mark.parametrize("acknowledges_first", [False, True])
def test_an_approval_outlives_a_turn_that_the_model_never_answered(inbox, acknowledges_first):
    inbox.config.update({"peak.hold": False})
    item_id = ask(inbox, bash("git push --force")).id
    inbox.sessions.report("dsh", "s1", state=IDLE)
    inbox.decide(item_id, approve=True)
    steps = [lambda: inbox.sessions.report("dsh", "s1", state=BUSY), lambda: fetch(inbox)]
    for step in reversed(steps) if acknowledges_first else steps:
        step()
    after(inbox, minutes=40)
    stop(inbox, "balance")
    assert inbox.get(item_id).delivery is Delivery.WAITING
    inbox.sessions.report("dsh", "s1", state=BUSY)
    assert fetch(inbox)
    ask(inbox, bash("ls"))
    after(inbox, minutes=29)
    assert inbox.get(item_id).status is Status.APPROVED
    after(inbox, minutes=2)
    assert inbox.get(item_id).status is Status.EXPIRED
    inbox.decisions.approve_again(item_id)
    assert ask(inbox, bash("git push --force")).decision is Decision.ALLOW
    with pytest.raises(Conflict):
        inbox.decisions.approve_again(item_id)


def test_an_approval_that_is_acknowledged_after_a_stop_does_not_run_out(inbox):
    item_id = ask(inbox, bash("git push --force")).id
    stop(inbox, "killed")
    inbox.decide(item_id, approve=True, now=True)
    assert fetch(inbox)
    after(inbox, hours=2)
    assert inbox.get(item_id).status is Status.APPROVED


@pytest.mark.parametrize("has_result", [False, True])
def test_the_model_is_told_of_a_call_whose_result_is_unknown(inbox, has_result):
    ask(inbox, bash("make migrate", call_id="c1"))
    if has_result:
        inbox.note_outcome("", "s1", "c1", Outcome(True))
    stop(inbox, "overload")
    after(inbox, seconds=20)
    assert ("make migrate" in fetch(inbox)[0][1]) is not has_result


def test_a_message_reaches_a_stopped_session(inbox):
    stop(inbox, "error")
    inbox.stalls.tell(("dsh", "s1"), "Use the {other} key")
    assert fetch(inbox)[0][1].endswith("Use the {other} key")
    assert not pending(inbox)
    with pytest.raises(NotFound):
        inbox.stalls.tell(("dsh", "nobody"), "Hello")


def test_the_closing_message_outlasts_a_done_and_an_error_and_not_a_new_prompt(inbox):
    def turn(**said):
        inbox.sessions.report("dsh", "s1", state=BUSY)
        fetch(inbox)
        inbox.sessions.report("dsh", "s1", state=IDLE, **said)
        return inbox.sessions.get("dsh", "s1").closing

    item_id = ask(inbox, bash("git push --force")).id
    assert turn(message="All is ready but the push") == "All is ready but the push"
    inbox.decide(item_id, approve=True)
    assert turn(message="Done") == "All is ready but the push"
    stop(inbox, "error", detail="API Error")
    assert inbox.sessions.get("dsh", "s1").closing == "All is ready but the push"
    assert turn(prompt="Now the docs", message="The docs are done") == "The docs are done"


def test_states_and_words_outlast_a_restart(inbox, open_inbox):
    inbox.sessions.report("dsh", "s1", prompt="修复", message="Half way")
    stop(inbox, "limit", until=inbox.clock() + timedelta(minutes=5), detail="429")
    before, inbox = inbox.sessions.get("dsh", "s1"), open_inbox()
    assert inbox.sessions.get("dsh", "s1") == before
    after(inbox, minutes=6)
    assert fetch(inbox)


def test_an_agent_that_would_repeat_a_failed_try_without_end_is_resumed_only_by_the_person(inbox):
    inbox.sessions.report("qwen-code", "s1", stall=Stall(StallCause.OVERLOAD))
    after(inbox, minutes=2)
    assert not inbox.deliveries.take("qwen-code")
    assert len(pending(inbox)) == 1
    inbox.stalls.resume(("qwen-code", "s1"))
    assert len(inbox.deliveries.take("qwen-code")) == 1
