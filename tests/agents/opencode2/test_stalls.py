import pytest

from tests.support.opencode_stalls import StallTests
from tests.support.outages import TOO_LONG
from tests.support.states import wait_for_state

pytestmark = pytest.mark.agent


class TestStalls(StallTests):
    def test_a_conversation_that_stays_too_long_has_stopped(self, rig):
        rig.turn()
        rig.begin(TOO_LONG)
        wait_for_state(rig.app, rig.session, "stopped", cause="too-long")
        rig.turn()
        wait_for_state(rig.app, rig.session, "idle")
