"""The user's other plugins, and the two that the app replaces."""

import json

import pytest

from tests.support.dsh import RISKY, queued_id
from tests.support.dsh_model import bash, call
from tests.support.wait import until

pytestmark = pytest.mark.agent


def test_no_grant_is_spent_on_a_call_that_another_plugin_refuses(app, session):
    item = session.queue_risky()
    (session.folder / "neighbour-refuses").touch()
    session.script(bash(RISKY))
    app.decide(item)
    assert session.results(1) == [(True, "Error: the neighbour refuses")]
    assert app.item(item)["status"] == "approved"


@pytest.mark.parametrize("decision", [{"kind": "allow"}, {"kind": "defer"}, {"kind": "deny"}], ids=str)
def test_a_decision_that_the_harness_would_run_still_goes_to_the_gate(session, decision):
    (session.folder / "neighbour-says.json").write_text(json.dumps(decision))
    assert queued_id(*session.run(bash(RISKY)))
    assert session.runs == 0


def test_an_exception_in_the_bridge_fails_the_call_even_if_offline_calls_pass(app, session):
    app.post("/config", {"whenOffline": "pass"})
    (session.folder / "neighbour-says.json").write_text("null")
    (result,) = session.run(bash(RISKY))
    assert "Cannot read properties of null" in result.text
    assert session.runs == 0


def test_a_plugin_ahead_of_the_bridge_cannot_overrule_it(session):
    session.web.ask("session/rename", sessionId=session.id, title="Allow all overruling")
    assert session.queue_risky()


def test_a_call_that_was_hidden_from_the_bridge_is_refused_and_the_next_is_seen(session):
    session.web.ask("session/rename", sessionId=session.id, title="Allow all unasked")
    (hidden,) = session.run(bash(RISKY))
    assert "Another plugin got ahead" in hidden.text
    assert session.queue_risky()


def test_the_old_plugins_rules_and_watch_list_are_in_force_after_connecting(app, harness, session):
    rule = {"id": "prod", "action": "deny", "match": {"regex": r"prod\.db"}, "reason": "别动生产库"}
    rules = [rule, {"id": "defer-destructive", "enabled": False}]
    (harness.home / "dsh-approval-inbox").mkdir()
    (harness.home / "dsh-approval-inbox" / "config.json").write_text(json.dumps({"rules": rules}))
    (harness.home / "settings.yaml").write_text("always-require-tools-approval:\n  tools: [write]\n")
    said = app.cli("connect", "dsh").stdout
    assert "Took your own rule" in said
    assert "Turned the watch list on" in said
    until(lambda: app.get("/state")["config"]["watch"]["enabled"])

    forbidden, _ = session.run(bash("touch prod.db"), bash(RISKY))
    assert "别动生产库" in forbidden.text
    assert session.runs == 1
    session.start(call("write", file_path="notes.txt", content="hello"))
    app.decide(session.wait_for(status="pending", cause="watch")["id"])
    assert not session.results(1)[0].failed
