"""The harness's states, with a model that fails and recovers."""

import threading

import pytest

from tests.support.dsh import queued_id
from tests.support.dsh_model import bash, call, say
from tests.support.outages import BAD_KEY, NO_BALANCE, TOO_LONG, Outage
from tests.support.states import saved_session, seconds_left, stall_request, wait_for_state
from tests.support.wait import until

pytestmark = pytest.mark.agent

PLAN = call("exit_plan_mode", plan="# Tidy up\n\nRemove the build folder.")
RESUMED = "your last turn was cut short"


def test_each_failure_has_its_cause_and_none_is_the_message(app, session):
    for outages, cause in (([NO_BALANCE], "balance"), ([BAD_KEY], "sign-in"), ([TOO_LONG] * 2, "too-long")):
        session.start([say("Looking."), bash("true")], *outages)
        stopped = wait_for_state(app, session.id, "stopped", cause=cause)
        assert (stopped["message"], stopped["closing"]) == ("Looking.", "")
        assert stopped["detail"]
    session.start(Outage(429, "Rate limit reached", 3600))
    assert 3500 < seconds_left(wait_for_state(app, session.id, "stopped", cause="limit")) <= 3600
    session.start(say(closing := "All done. " * 700 + "Bye."))
    wait_for_state(app, session.id, "idle", closing=closing)
    app.post("/message", {"host": "dsh", "sessionId": session.id, "text": "One more thing."})
    until(lambda: session.told("One more thing."))


def test_an_approval_given_during_an_outage_runs_after_continue(app, session):
    item = session.queue_risky()
    session.script(NO_BALANCE, NO_BALANCE)
    app.decide(item)
    first = stall_request(app, session.id)
    assert app.item(item)["delivery"] == "waiting"
    app.decide(first, note="I have paid.")
    until(lambda: stall_request(app, session.id) != first)
    assert len(session.told("I have paid.")) == 1
    session.script_retries()
    app.decide(stall_request(app, session.id))
    session.expect_one_run()
    assert len(session.told(RESUMED)) == 1


def test_it_waits_to_retry_and_is_resumed_after_an_overload(app, session):
    session.start(Outage(529, "Overloaded", 3), *[Outage(529, "Overloaded", 1)] * 5, say("Back."))
    waiting = wait_for_state(app, session.id, "waiting", cause="retry")
    assert ("Overloaded" in waiting["detail"], seconds_left(waiting) <= 3) == (True, True)
    wait_for_state(app, session.id, "stopped", cause="overload")
    wait_for_state(app, session.id, "idle", closing="Back.")
    assert len(session.told(RESUMED)) == 1


def test_its_own_prompt_is_a_wait_also_for_an_app_that_starts_later(app, session):
    (session.folder / "neighbour-asks").touch()
    session.start(bash("echo ran >> runs.txt"))
    wait_for_state(app, session.id, "waiting", cause="prompt", detail="bash: the neighbour asks")
    app.stop()
    (app.home / "sessions.json").unlink()
    app.start()
    wait_for_state(app, session.id, "waiting", cause="prompt", prompt="Go on.")
    session.web.answer(session.prompt(), "allowed-once")
    wait_for_state(app, session.id, "idle")
    assert session.runs == 1


def test_a_plan_waits_at_its_dialog_and_is_queued_while_away(app, session):
    session.web.command(session.id, "/plan")
    session.start(PLAN)
    wait_for_state(app, session.id, "waiting", detail="Approve this plan and leave plan mode?")
    session.web.answer(session.prompt(), {"answers": [{"id": "plan-review", "selected": ["Keep planning"]}]})
    assert "keep planning" in session.results(1)[0].text
    app.post("/config", {"away": True})
    item = queued_id(*session.run(PLAN))
    session.script(PLAN)
    app.decide(item)
    assert "Plan approved" in session.results(1)[0].text
    assert app.item(item)["status"] == "used"


def test_an_open_dialog_is_offered_in_the_inbox_and_the_first_answer_wins(app, web):
    approved, denied, answered, planning = sessions = [web.session() for _ in range(4)]
    for each in sessions[:3]:
        (each.folder / "neighbour-asks").touch()
        each.start(bash("node --version; echo ran >> runs.txt; ./mystery"))
    web.command(planning.id, "/plan")
    planning.start(PLAN)
    for each in sessions:
        wait_for_state(app, each.id, "waiting")
    app.post("/config", {"away": True})  # or they would be offered after a minute
    items = [each.wait_for(cause="prompt")["id"] for each in sessions]
    app.decide(items[0])
    app.decide(items[1], "deny", note="Not tonight.")
    web.answer(answered.prompt(), "allowed-once")
    app.decide(items[3])
    results = [each.results(1)[0].text for each in sessions]
    assert (approved.runs, denied.runs, answered.runs) == (1, 0, 1)
    assert ("Not tonight." in results[1], "Plan approved" in results[3]) == (True, True)
    answered.wait_for(status="cancelled")
    until(lambda: not any(web.prompts(each.id) for each in sessions), "the dialogs to close")
    assert [len(each.items()) for each in sessions] == [1] * 4


@pytest.mark.parametrize("end", ["kill", "terminate"])
def test_a_turn_that_its_process_left_is_stopped_until_it_is_continued(app, harness, web, end):
    doomed, over = harness.web(), threading.Event()
    resting, working = doomed.session(), doomed.session()
    resting.run(bash("true"))
    working.start(lambda _: over.wait(60) and say("Too late."))
    until(lambda: working.model.requests(working.id))
    wait_for_state(app, working.id, "busy")
    getattr(doomed.process, end)()
    wait_for_state(app, working.id, "stopped", cause="killed")
    over.set()
    wait_for_state(app, resting.id, "ended")
    doomed.stop()
    assert saved_session(app, working.id)["cause"] == "killed"
    working.script(say("Back."))
    app.decide(stall_request(app, working.id))
    wait_for_state(app, working.id, "idle", closing="Back.")
