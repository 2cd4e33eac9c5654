import pytest

from tests.support.hooked.rig import RISKY

pytestmark = pytest.mark.agent


def test_a_yes_in_time_runs_the_call_within_its_turn_and_no_answer_queues_it(rig, app):
    app.post("/config", {"deskWaitSeconds": 30})
    rig.start(*rig.asking)
    rig.begin(rig.shell(RISKY))
    rig.wait_for_item(1, status="pending")
    rig.turn(cause=lambda: app.decide(1))
    assert (rig.runs, rig.model.turns_ended, rig.model.times_told("#1")) == (1, 1, 0)

    app.post("/config", {"deskWaitSeconds": 1})
    rig.turn(rig.shell(RISKY))
    assert (rig.runs, rig.model.times_told("queued this call as #2")) == (1, 1)
