import pytest

from tests.support.hooked.rig import HARMLESS
from tests.support.wait import until

pytestmark = pytest.mark.agent


def test_a_turn_that_ends_while_the_app_is_off_and_an_agent_that_is_killed_come_to_their_true_states(
    rig, app
):
    rig.start(*rig.bypassing)
    rig.begin(rig.shell(rig.hold()))
    rig.wait_until_holding()
    assert rig.wait_for_state("busy").process
    app.stop()
    rig.play(cause=rig.release)
    rig.wait_for("Done.")
    app.start()
    assert rig.wait_for_state("idle").closing == "Done."

    (rig.project / "released").unlink()
    (rig.project / "holding").unlink()
    rig.begin(rig.shell(rig.hold()))
    rig.wait_until_holding()
    rig.kill_agent()
    rig.wait_for_state("stopped", "killed")

    item = rig.wait_for_item(1, status="pending")
    app.decide(1)
    rig.play(rig.shell(HARMLESS), cause=lambda: rig.resume(item, *rig.bypassing))
    assert (rig.runs, rig.model.times_told("your last turn was cut short")) == (1, 1)
    # It is also idle for a moment as it starts.
    until(lambda: rig.wait_for_state("idle").message == "Done.", "the turn's end to be heard")
    rig.kill_agent()
    rig.wait_for_state("ended")
