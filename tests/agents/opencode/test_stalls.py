import pytest

from tests.support.opencode_stalls import RESUMED, StallTests
from tests.support.outages import TOO_LONG, Outage
from tests.support.states import wait_for_state

pytestmark = pytest.mark.agent


class TestStalls(StallTests):
    def test_it_is_resumed_after_an_overload(self, rig):
        rig.begin(*[Outage(503, "Overloaded", 0)] * 20)
        wait_for_state(rig.app, rig.session, "stopped", cause="overload")
        rig.model.steps.clear()
        wait_for_state(rig.app, rig.session, "idle", closing="Done.")
        assert rig.model.times_told(RESUMED) == 1

    def test_a_conversation_that_compacting_saves_has_not_stopped(self, rig):
        rig.turn()
        rig.begin(TOO_LONG, "Shorter now.")
        wait_for_state(rig.app, rig.session, "idle", closing="Shorter now.")
        assert rig.app.items() == []
