"""Work that burns tokens waits for DeepSeek's cheap hours."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.dsh import RISKY, queued_id
from tests.support.dsh_model import bash, call
from tests.support.wait import until

pytestmark = pytest.mark.agent


def set_phase(harness, phase):
    """As dsh-peak-guard does."""
    now = datetime.now(UTC)
    state = {
        "phase": phase,
        "updatedAt": now.isoformat(),
        "nextChangeAt": (now + timedelta(hours=1)).isoformat(),
    }
    path = harness.home / "dsh-peak-guard" / "state.json"
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(state | {"version": 1}))
    until(lambda: harness.app.get("/state")["phase"]["phase"] == phase)


def test_an_approval_and_a_subagent_wait_for_off_peak_and_wake_the_session_once(app, harness, session):
    set_phase(harness, "peak")
    app.post("/config", {"peak": {"hold": True}})
    approved = session.queue_risky()
    subagent = call("subagent", description="Help", prompt="A long job")
    held = queued_id(*session.run(subagent))
    app.decide(approved)
    assert [app.item(item)["status"] for item in (approved, held)] == ["held", "held"]
    early, local = session.run(bash(RISKY), bash("echo local work"))
    assert (early.failed, local.failed, session.runs) == (True, False, 0)

    session.script_retries()
    session.script(subagent)
    set_phase(harness, "offpeak")
    retry, again, started = session.results(3)
    assert (retry.failed, again.failed, started.failed, session.runs) == (False, True, False, 1)
    (notice,) = session.told(RISKY)
    assert f"#{held}" in notice
