from contextlib import closing

import pytest

from tests.support.hooked.model import Outage
from tests.support.hooked.qwen_code import QwenCodeRig
from tests.support.hooked.rig import RISKY

pytestmark = pytest.mark.agent


@pytest.fixture
def rig(app):
    with closing(QwenCodeRig(app)) as rig:
        rig.connect()
        yield rig


def test_failures_retries_and_prompts_are_seen_and_the_session_goes_on(rig, app):
    rig.start(*rig.asking)
    rig.turn(rig.shell(RISKY))
    rig.model.outage = Outage(402, "Insufficient Balance")
    rig.begin()
    assert "Insufficient Balance" in rig.wait_for_state("stopped", "balance").stall.detail
    app.decide(1)
    rig.wait_for_item(1, delivery="waiting")
    rig.wait_for_item(2, status="pending")
    rig.model.outage = None
    rig.approve(2, "Waiting for #1.", rig.shell(RISKY))
    assert (rig.runs, rig.model.times_told("your last turn was cut short")) == (1, 1)
    assert rig.model.times_told("the user approved #1") == 1

    rig.model.outage = Outage(500, "Internal server error")
    rig.begin(rig.shell("node -p 1 >> runs.txt"))
    rig.wait_for_state("waiting", "retry")
    rig.model.outage = None
    rig.wait_for(rig.own_prompt)
    rig.wait_for_state("waiting", "prompt")
    rig.play(cause=lambda: rig.press("Enter"))
    rig.wait_for_state("idle")

    rig.model.outage = Outage(401, "The key is not valid")
    rig.begin()
    rig.wait_for_state("stopped", "sign-in")
    rig.model.outage = None
    rig.play(cause=lambda: app.decide(rig.request_about_a_stall(), note="Try the other way"))
    assert (rig.runs, rig.model.times_told("Try the other way")) == (2, 1)


def test_a_turn_that_fails_without_a_terminal_does_not_look_finished(rig):
    rig.model.outage = Outage(402, "Insufficient Balance")
    with pytest.raises(AssertionError, match="Insufficient Balance"):
        rig.headless()
    rig.wait_for_state("stopped", "balance")
