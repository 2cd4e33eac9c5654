"""Only an agent's start is tried again."""

import shlex
from contextlib import closing
from unittest.mock import Mock

import pytest

from tests.support import start_up
from tests.support.hooked.claude_code import ClaudeCodeRig
from tests.support.hooked.rig import HARMLESS
from tests.support.wait import until


@pytest.mark.parametrize(
    ("error", "tries"), [(TimeoutError, 2), (start_up.DidNotStart, 2), (AssertionError, 1)]
)
def test_a_start_gets_one_more_try_and_an_assertion_none(error, tries):
    start, discard = Mock(side_effect=error), Mock()
    with pytest.raises(error):
        start_up.start_agent(start, discard)
    assert (start.call_count, discard.call_count) == (tries, tries - 1)
    assert len(start_up.take_restarts()) == tries - 1


@pytest.mark.agent
def test_a_terminal_that_hangs_at_its_start_is_replaced(app, monkeypatch):
    with closing(ClaudeCodeRig(app)) as rig:
        rig.connect()

        def give_up_early():
            until((rig.project / "hung").exists)
            monkeypatch.delattr(rig, "wait_for_input_box")
            raise TimeoutError("No input box")

        rig.wait_for_input_box = give_up_early
        agent = shlex.join([rig.program, *rig.bypassing])
        rig.open_terminal(f"[ -e hung ] && exec {agent}; trap '' HUP; touch hung; sleep 300")
        rig.turn(rig.shell(HARMLESS))
        assert (rig.runs, start_up.take_restarts()) == (1, ["No input box"])
