"""A bridge's poll as the sign that its process lives."""

from datetime import UTC, datetime

import pytest

from inbox_tray.call import SessionState, Stall, StallCause
from inbox_tray.sessions import Sessions
from inbox_tray.sessions.polls import GRACE_TICKS, Polls


def clock():
    return datetime.now(UTC)


def outlast_grace(polls):
    for _ in range(GRACE_TICKS + 1):
        polls.tick()


def states(sessions):
    return {each.id: each.cause or each.state for each in sessions}


@pytest.fixture
def sessions():
    return Sessions(clock)


@pytest.fixture
def polls(sessions):
    polls = Polls(sessions)
    sessions.report("dsh", "working", state=SessionState.BUSY, process=polls.hear_from("one"))
    return polls


@pytest.mark.parametrize("restarts", [False, True])
def test_only_the_sessions_of_a_process_that_has_gone_change(sessions, polls, restarts):
    gone = polls.hear_from("one")
    sessions.report("dsh", "asking", stall=Stall(StallCause.PROMPT), process=gone)
    sessions.report("dsh", "resting", state=SessionState.IDLE, process=gone)
    sessions.report("dsh", "broke", stall=Stall(StallCause.BALANCE), process=gone)
    sessions.report("dsh", "worker", state=SessionState.BUSY, parent_id="working", process=gone)
    sessions.report("dsh", "alive", state=SessionState.BUSY, process=polls.hear_from("two"))
    sessions.report("script", "unnamed", state=SessionState.BUSY, process=polls.hear_from(""))
    sessions.report("codex", "hooked", state=SessionState.BUSY, process="one")
    if restarts:
        polls = Polls(sessions := Sessions(clock, sessions))
    with polls.polling(""):
        heard = dict(sessions.last_heard)
    with polls.polling("two"):
        outlast_grace(polls)
    assert states(sessions) == {
        **dict.fromkeys(("working", "asking"), "killed"),
        **dict.fromkeys(("resting", "worker"), "ended"),
        **dict.fromkeys(("alive", "unnamed", "hooked"), "busy"),
        "broke": "balance",
    }
    assert sessions.last_heard == heard


def test_a_gap_between_polls_and_the_end_of_one_of_two_are_no_death(sessions, polls):
    for _ in range(GRACE_TICKS):
        polls.tick()
    with polls.polling("one"):
        with polls.polling("one") as is_back:
            assert not is_back
        outlast_grace(polls)
    assert states(sessions) == {"working": "busy"}


def test_a_process_that_was_taken_for_dead_is_asked_once_to_report_again(polls):
    outlast_grace(polls)
    with polls.polling("one") as first, polls.polling("one") as second:
        assert (first, second) == (True, False)
