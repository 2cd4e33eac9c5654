"""A retry whose look at the disk runs out of time is still the call that was asked about."""

from contextlib import contextmanager
from unittest.mock import patch

import pytest

from inbox_tray.inbox import Status
from inbox_tray.support.workers import Deadline
from tests.support.inbox import ask


@contextmanager
def slow_disk():
    with patch.object(Deadline, "left", -1):
        yield


@pytest.mark.parametrize("command", ["rm -rf notes", "npm run ship", "rm README; git push --force"])
def test_it_makes_no_second_request_and_runs_once(night, command):
    night.scripts(ship="npm publish")
    asked = ask(night.inbox, night.call(command)).id
    with slow_disk():
        assert ask(night.inbox, night.call(command)).id == asked
    night.inbox.decide(asked, approve=True)
    with slow_disk():
        slow = ask(night.inbox, night.call(command))
    assert slow.id == asked
    if "push" not in command:  # its approval rests on a script or a copy
        assert (slow.decision, "still approved" in slow.reason) == ("defer", True)
        assert night.verdict(command) == "allow"
    assert [(item.id, item.status) for item in night.inbox.items.values()] == [(asked, Status.USED)]
