import pytest

from tests.support import rolling_back
from tests.support.dsh import queued_id
from tests.support.dsh_model import bash
from tests.support.wait import until

pytestmark = pytest.mark.agent


def test_an_approved_delete_is_undone_and_the_agent_hears_at_its_next_turn(app, session):
    (session.folder / "notes").mkdir()
    (plan := session.folder / "notes" / "plan.md").write_text("The plan")
    session.start(bash("rm -rf notes"))
    item = queued_id(*session.results(1))
    session.wait_for(id=item, sessionState="idle")
    session.script(bash("rm -rf notes"))
    app.decide(item)
    until(lambda: not plan.exists())
    session.wait_for(id=item, status="used", sessionState="idle")

    app.post("/undo", {"entry": app.get(f"/activity?session={session.id}")["entries"][0]["id"]})

    assert plan.read_text() == "The plan"
    assert app.get("/deliveries")["deliveries"] == []
    assert app.item(item)["sessionState"] == "idle"
    session.start(bash("ls"))
    until(lambda: session.told("the user undid this call"))


def test_an_unforeseen_change_is_rolled_back_and_the_agent_is_told(app, session):
    session.run(bash(rolling_back.plant(session.folder)))
    rolling_back.roll_back(app, session.folder)
    session.start(bash("ls"))
    until(lambda: session.told(rolling_back.TOLD))
