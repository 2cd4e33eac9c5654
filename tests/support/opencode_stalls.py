"""The tests of states that OpenCode 1 and 2 share, each with a model that fails and recovers."""

from tests.support.hooked.model import Use
from tests.support.hooked.rig import RISKY
from tests.support.outages import BAD_KEY, NO_BALANCE, Outage
from tests.support.states import seconds_left, stall_request, wait_for_state
from tests.support.wait import until

RESUMED = "your last turn was cut short"


class StallTests:
    def test_each_failure_has_its_cause_and_none_is_the_message(self, rig):
        for outage, cause in ((NO_BALANCE, "balance"), (BAD_KEY, "sign-in"), (Outage(400, "Bad"), "error")):
            rig.begin(Use("glob", {"pattern": "*"}, saying="Looking."), outage)
            stopped = wait_for_state(rig.app, rig.session, "stopped", cause=cause)
            assert (stopped["message"], stopped["closing"]) == ("Looking.", "")
            assert outage.message in stopped["detail"]
            rig.wait_until_idle()
        rig.begin(closing := "All done. " * 700 + "Bye.")
        wait_for_state(rig.app, rig.session, "idle", closing=closing)

    def test_an_approval_given_during_an_outage_runs_after_continue(self, rig):
        rig.turn(rig.shell(RISKY))
        rig.model.steps.extend([NO_BALANCE, NO_BALANCE])
        rig.app.decide(1)
        rig.app.decide(first := stall_request(rig.app, rig.session))
        until(lambda: stall_request(rig.app, rig.session) != first)
        rig.approve(stall_request(rig.app, rig.session), rig.shell(RISKY))
        assert (rig.runs, rig.model.times_told(RESUMED)) == (1, 2)

    def test_a_message_from_the_person_wakes_it(self, rig):
        rig.begin(BAD_KEY)
        rig.approve(stall_request(rig.app, rig.session), note="The key is new.")
        assert rig.model.times_told("The key is new.") == 1
        message = {"host": rig.host, "sessionId": rig.session, "text": "The key is new."}
        rig.turn(cause=lambda: rig.app.post("/message", message))
        assert rig.model.times_told("The key is new.") == 2
        assert wait_for_state(rig.app, rig.session, "idle")["prompt"].startswith("Go on with part")

    def test_it_waits_to_retry(self, rig):
        rig.begin(Outage(429, "Rate limit reached", 3), "Back.")
        waiting = wait_for_state(rig.app, rig.session, "waiting", cause="retry")
        assert 0 < seconds_left(waiting) <= 4
        wait_for_state(rig.app, rig.session, "idle", closing="Back.")

    def test_its_own_prompt_is_a_wait_also_for_an_app_that_starts_later(self, rig):
        rig.new_session(asking=[rig.shell("").tool])
        rig.begin(rig.shell(rig.hold()))
        assert "touch holding" in wait_for_state(rig.app, rig.session, "waiting", cause="prompt")["detail"]
        rig.app.stop()
        (rig.app.home / "sessions.json").unlink()
        rig.app.start()
        wait_for_state(rig.app, rig.session, "waiting", cause="prompt")
        rig.answer_prompt()
        rig.wait_until_holding()
        wait_for_state(rig.app, rig.session, "busy")
        rig.release()

    def test_an_open_prompt_is_offered_in_the_inbox_and_the_first_answer_wins(self, rig):
        app = rig.app
        answers = (
            lambda: app.decide(1),
            lambda: app.decide(2, "deny", note="Not tonight."),
            rig.answer_prompt,
        )
        rig.new_session(asking=[rig.shell("").tool])
        for number, answer in enumerate(answers, 1):
            app.post("/config", {"away": False})
            rig.begin(rig.shell(f"node -p {number} >> runs.txt"))
            wait_for_state(app, rig.session, "waiting")
            app.post("/config", {"away": True})  # or it would be offered after a minute
            rig.wait_for_item(number, cause="prompt")
            rig.turn(cause=answer)
            wait_for_state(app, rig.session, "idle")
        rig.wait_for_item(3, status="cancelled")
        assert (rig.project / "runs.txt").read_text().split() == ["1", "3"]
        assert (rig.model.times_told("Not tonight."), len(app.items())) == (1, 3)

    def test_its_own_question_is_a_wait(self, rig):
        rig.app.post("/config", {"questionTools": []})
        options = [{"label": "Red", "description": "Warm"}]
        question = {"question": "Which colour?", "header": "Colour", "options": options}
        rig.begin(Use("question", {"questions": [question]}))
        assert wait_for_state(rig.app, rig.session, "waiting", cause="prompt")["detail"]
        rig.stop_turn()
        wait_for_state(rig.app, rig.session, "idle")

    def test_a_kill_stops_the_turn_and_ends_the_idle(self, rig):
        rig.turn()
        resting = rig.session
        rig.new_session()
        rig.begin(rig.shell(rig.hold()))
        rig.wait_until_holding()
        rig.kill()
        rig.release()
        try:
            wait_for_state(rig.app, rig.session, "stopped", cause="killed")
            wait_for_state(rig.app, resting, "ended")
        finally:
            rig.serve_again()
