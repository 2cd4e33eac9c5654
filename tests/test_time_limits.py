"""A time limit counts the work that it limits, and not the garbage collector's."""

import gc
import time

import pytest

from inbox_tray.settings.rules import factory_rules
from inbox_tray.support.memory import collector_paused
from inbox_tray.ui.kit.text_view import syntax
from tests.shell.score import decision

LONG_LINE = "; ".join(f'cat "notes/{number}.txt"' for number in range(100))


@pytest.fixture
def slow_collector(monkeypatch):
    """Garbage is collected as often as can be, each time takes a second, and nothing else takes any time."""
    seconds, thresholds = [0], gc.get_threshold()

    def take_a_second(phase, _details):
        seconds[0] += phase == "stop"

    monkeypatch.setattr(time, "thread_time", lambda: seconds[0])
    gc.callbacks.append(take_a_second)
    gc.set_threshold(1)
    yield
    gc.set_threshold(*thresholds)
    gc.callbacks.remove(take_a_second)


def test_a_long_harmless_line_passes(inbox, slow_collector):
    assert decision(inbox, LONG_LINE) == "pass"


def test_a_pattern_does_not_time_out(inbox, slow_collector):
    rule = {"id": "mine", "action": "deny", "match": {"path": ["**/secrets/**"]}}
    inbox.config.update({"rules": [rule, *factory_rules()]})
    assert decision(inbox, "cat a b; cat c d; cat e f") == "pass"


def test_a_command_is_coloured_to_its_end(slow_collector):
    assert max(style.end for style in syntax("bash", LONG_LINE)) == len(LONG_LINE)


def test_the_collector_runs_again_after_an_error():
    with pytest.raises(TimeoutError), collector_paused():
        raise TimeoutError
    assert gc.isenabled()


def test_an_inner_pause_does_not_end_an_outer_one():
    with collector_paused():
        with collector_paused():
            pass
        assert not gc.isenabled()
    assert gc.isenabled()
