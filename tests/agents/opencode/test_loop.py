"""Queue, carry on, wake, run once."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.hooked.model import TITLE, Until, Use
from tests.support.hooked.rig import RISKY
from tests.support.wait import until

pytestmark = pytest.mark.agent


@pytest.mark.parametrize("arguments", [(), ("--auto",)], ids=["asking", "bypassing"])
def test_an_idle_session_is_woken_and_runs_the_call_once_without_a_prompt(rig, app, arguments):
    rig.configure(permission={"bash": {"*": "allow", "rm *": "ask"}})
    rig.start(*arguments)
    rig.turn(rig.shell(RISKY), rig.shell("echo other work"))
    assert (rig.runs, rig.model.times_told("queued this call as #1")) == (0, 1)
    rig.wait_for_item(1, status="pending", host="opencode", project=rig.project.name, sessionState="idle")

    rig.approve(1, [rig.shell(RISKY), rig.shell(RISKY, timeout=9000)], note="Go ahead, 谢谢")
    assert (rig.runs, rig.model.times_told("Go ahead, 谢谢")) == (1, 1)
    rig.wait_for_item(1, status="used", delivery="delivered")
    rig.wait_for_item(2, title=TITLE)

    rig.approve(2, decision="deny")
    assert (rig.runs, rig.model.times_told("the user denied #2")) == (1, 1)


def test_a_busy_session_is_told_within_its_turn(rig, app):
    rig.start()
    rig.begin(rig.shell(RISKY), rig.shell(rig.hold()), Until("the user approved #1", "Untold."), rig.shell(RISKY))
    rig.wait_until_holding()
    rig.wait_for_item(1, sessionState="busy")
    app.decide(1)
    rig.wait_for_item(1, delivery="delivered")

    rig.turn(cause=rig.release)
    assert (rig.runs, rig.model.turns_ended) == (1, 1)


def test_a_subagents_call_is_queued_and_falls_to_its_root(rig):
    rig.start()
    rig.model.worker_steps.append(rig.shell(RISKY))
    rig.turn(rig.spawn_worker)
    item = rig.wait_for_item(1, status="pending")
    assert item["workerSessionId"] not in (None, item["sessionId"])

    rig.approve(1, rig.shell(RISKY))
    assert (rig.runs, rig.model.times_told("A subagent of this session made the request")) == (1, 1)


def test_a_question_is_answered_later_and_the_session_keeps_its_mode_and_model(rig):
    options = [{"label": "Red", "description": "Warm"}, {"label": "Blue", "description": "Cool"}]
    rig.start("--agent", "plan", "--model", "scripted/deepseek-chat")
    rig.turn(Use("question", {"questions": [{"question": "Which colour?", "header": "Paint", "options": options}]}))
    item = rig.wait_for_item(1, kind="question", summary="Which colour?")

    rig.approve(1, note="Blue")
    assert rig.model.times_told("Answer: Blue") == 1
    messages = [each["info"] for each in json.loads(rig.run("export", item["sessionId"]))["messages"]]
    manners = [(each["agent"], each["model"]["modelID"]) for each in messages if each["role"] == "user"]
    assert manners == [("plan", "deepseek-chat")] * 2


def test_a_patch_is_judged_by_its_paths(rig, app):
    def adding(path):
        return Use("apply_patch", {"patchText": f"*** Begin Patch\n*** Add File: {path}\n+text\n*** End Patch"})

    outside = app.user_home / "outside.txt"
    rig.start("--model", "scripted/gpt-5.5")
    rig.turn(adding("inside.txt"), adding(outside), adding(".opencode/plugins/other.js"))
    assert [(item["cause"], item["rule"]) for item in app.items()] == [
        ("rule", "defer-outside-workspace"),
        ("guard", None),
    ]
    assert ((rig.project / "inside.txt").exists(), outside.exists()) == (True, False)

    # OpenCode prompts for a path outside the project by itself.
    rig.approve(1, adding(outside))
    assert outside.read_text() == "text\n"


def test_an_mcp_tool_is_matched_by_name(rig, app):
    rule = {"id": "mail", "action": "defer", "match": {"tool": ["mcp__mail__*"]}}
    app.post("/rules/import", {"json": {"format": 1, "rules": [rule]}})
    rig.add_mail_server()
    rig.start()
    rig.turn(send := Use("mail_send", {"to": "everyone"}))
    rig.wait_for_item(1, rule="mail", args={"to": "everyone"})
    assert rig.runs == 0
    rig.approve(1, send)
    assert rig.runs == 1


def test_only_a_session_on_a_deepseek_model_is_held_at_peak(rig, app):
    now = datetime.now(UTC)
    state = app.user_home / ".dsh" / "dsh-peak-guard" / "state.json"
    state.parent.mkdir(parents=True)
    times = {"updatedAt": now.isoformat(), "nextChangeAt": (now + timedelta(hours=1)).isoformat()}
    state.write_text(json.dumps({"version": 1, "phase": "peak"} | times))
    until(lambda: app.get("/state")["phase"]["phase"] == "peak")
    app.post("/config", {"peak": {"hold": True}})

    rig.headless(rig.shell(RISKY))
    rig.headless(rig.shell(RISKY), arguments=("--model", "scripted/deepseek-chat"))
    assert [app.decide(item_id)["status"] for item_id in (1, 2)] == ["approved", "held"]
