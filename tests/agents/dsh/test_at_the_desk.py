import pytest

from tests.support.dsh import queued_id
from tests.support.dsh_model import bash

pytestmark = pytest.mark.agent

RISKY = "echo ran >> runs.txt; git push --force nowhere main || true"


def test_a_yes_in_time_runs_the_call_and_one_without_is_queued(app, session):
    app.post("/config", {"deskWaitSeconds": 30})
    session.start(bash(RISKY))
    app.decide(session.wait_for(status="pending")["id"])
    assert not session.results(1)[0].failed
    session.wait_until_idle()
    app.post("/config", {"deskWaitSeconds": 9})
    assert app.item(queued_id(session.run(bash(RISKY))[-1]))["status"] == "pending"
    assert session.runs == 1
