import subprocess
import time

import pytest

from tests.support.hooked.model import Outage
from tests.support.hooked.rig import RISKY
from tests.support.wait import until

pytestmark = pytest.mark.agent

NO_BALANCE = Outage(402, "Insufficient Balance", {"type": "unknown_error"})


@pytest.fixture(autouse=True)
def without_retries(rig):
    rig.env["CLAUDE_CODE_MAX_RETRIES"] = "0"


def test_each_failure_has_its_cause_and_an_approval_outlasts_them(rig, app):
    rig.start(*rig.bypassing)
    rig.turn(rig.shell(RISKY))
    rig.wait_for_message(1, "Done.")
    for cause, outage in {
        "balance": NO_BALANCE,
        "too-long": Outage(400, "prompt is too long: 1250000 tokens > 1000000 maximum"),
        "sign-in": Outage(401, "The key is not valid", {"type": "authentication_error"}),
        "error": Outage(400, "Nobody knows"),
        "overload": Outage(529, "Overloaded", {"type": "overloaded_error"}),
    }.items():
        rig.model.outage = outage
        rig.begin()
        assert rig.wait_for_state("stopped", cause).message == ""
    app.decide(1)
    rig.wait_for_item(1, status="approved", delivery="waiting")
    rig.model.steps.append(rig.shell(RISKY))
    rig.model.outage = None
    rig.wait_for_item(1, status="used")
    rig.wait_for_state("idle")
    assert rig.runs == 1
    assert rig.model.times_told("cut short") == rig.model.times_told("the user approved #1") == 1

    rig.model.outage = NO_BALANCE
    rig.begin()
    session, request = rig.wait_for_state("stopped", "balance"), rig.request_about_a_stall()
    assert session.folder == str(rig.project)
    rig.model.outage = None
    rig.approve(request, note="I have paid")
    assert rig.model.times_told("I have paid") == 1
    assert rig.wait_for_state("idle").prompt.startswith("Go on with part")


def test_a_subscriptions_limit_has_its_reset(rig):
    del rig.env["ANTHROPIC_API_KEY"]
    rig.env["CLAUDE_CODE_OAUTH_TOKEN"] = "dummy"
    reset = int(time.time()) + 3600
    usage = {"status": "rejected", "reset": reset, "representative-claim": "five_hour"}
    headers = {f"anthropic-ratelimit-unified-{name}": value for name, value in usage.items()}
    rig.start(*rig.bypassing)
    rig.model.outage = Outage(429, "Limit reached", {"type": "rate_limit_error"}, headers)
    rig.begin()
    stall = rig.wait_for_state("stopped", "limit").stall
    assert (stall.until.timestamp(), stall.resumes_itself) == (reset, True)


def test_a_failed_run_without_a_terminal_does_not_look_finished(rig, app):
    rig.model.outage = NO_BALANCE
    words = [rig.pinned / rig.program, "-p", "Go on"]
    assert subprocess.run(words, env=rig.env, cwd=rig.project, stdin=subprocess.DEVNULL).returncode
    request = rig.request_about_a_stall()
    until(lambda: not rig.wait_for_state("stopped", "balance").process, "its exit to be seen")
    assert app.item(request)["status"] == "pending"
