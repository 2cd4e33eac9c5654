"""Queue, carry on, wake, run once: in a running OpenCode."""

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from tests.support import rolling_back
from tests.support.hooked.model import TITLE, Until, Use
from tests.support.hooked.rig import FAILING, HARMLESS, RISKY
from tests.support.wait import until

pytestmark = pytest.mark.agent

UNKNOWN = "mcookie -m 1 >> runs.txt"
"""No factory rule stops it, and none vouches for it."""


def test_an_idle_session_is_woken_and_runs_the_call_once_without_a_prompt(rig):
    rig.new_session(asking=["bash"])
    rig.turn(rig.shell(RISKY), Use("write", {"filePath": "other work", "content": ""}))
    assert (rig.runs, rig.model.times_told("queued this call as #1")) == (0, 1)
    assert (rig.project / "other work").exists()
    rig.wait_for_item(1, status="pending", host="opencode", project=rig.project.name, sessionState="idle")
    rig.wait_for_message(1, "Done.")

    rig.approve(1, [rig.shell(RISKY), rig.shell(RISKY, timeout=90_000)], note="Go ahead, 谢谢")
    assert (rig.runs, rig.model.times_told("Go ahead, 谢谢")) == (1, 1)
    rig.wait_for_item(1, status="used", delivery="delivered")
    rig.wait_for_item(2, title=TITLE)
    assert (rig.outcome(1)["ok"], rig.outcome(1)["exitCode"]) == (True, 0)
    # The second request was made in the turn that the app began.
    (prompt,) = {rig.app.item(each)["lastPrompt"] for each in (1, 2)}
    assert prompt.startswith("Go on with part")

    rig.approve(2, decision="deny")
    assert (rig.runs, rig.model.times_told("the user denied #2")) == (1, 1)


def test_its_runtime_and_the_app_agree_on_which_folder_the_project_is(rig):
    (rig.project / "scrap" / "notes.md").write_text("Mine")
    rig.new_session()
    rig.turn(rig.shell("rm -r scrap"))
    assert rig.app.item(1)["canBeUndone"]


def test_a_call_that_fails_throws_or_is_stopped_does_not_look_successful(rig):
    rig.app.post("/config", {"watch": {"enabled": True, "tools": ["bash", "edit"]}})
    rig.begin(
        replace(rig.shell(FAILING), saying="First the tests."),
        Use("edit", {"filePath": "missing", "oldString": "a", "newString": "b"}),
        rig.shell(rig.hold()),
    )
    for number in (1, 2, 3):
        rig.wait_for_item(number, status="pending")
        rig.wait_for_message(1, "First the tests.")
        rig.app.decide(number)
    rig.wait_until_holding()
    rig.stop_turn()
    failed, thrown, stopped = map(rig.outcome, (1, 2, 3))
    assert [(each["ok"], each["exitCode"]) for each in (failed, thrown, stopped)] == [
        (False, 3),
        (False, None),
        (False, None),
    ]
    assert failed["output"].endswith("2999\n3000\n坏了")
    assert "not found" in thrown["output"]


def test_a_busy_session_is_told_within_its_turn(rig):
    rig.begin(
        rig.shell(RISKY),
        rig.shell(rig.hold()),
        Until("the user approved #1", rig.shell("true")),
        rig.shell(RISKY),
    )
    rig.wait_until_holding()
    rig.wait_for_item(1, sessionState="busy")
    rig.app.decide(1)
    rig.wait_for_item(1, delivery="delivered")

    rig.turn(cause=rig.release)
    assert (rig.runs, rig.model.turns_ended) == (1, 1)


def test_a_subagents_call_is_queued_and_falls_to_its_root(rig):
    rig.model.worker_steps.append(rig.shell(RISKY))
    rig.turn(rig.spawn_worker)
    item = rig.wait_for_item(1, status="pending", sessionId=rig.session)
    assert item["workerSessionId"] not in (None, rig.session)

    rig.approve(1, rig.shell(RISKY))
    assert (rig.runs, rig.model.times_told("A subagent of this session made the request")) == (1, 1)


def test_a_question_is_answered_later_and_the_session_keeps_its_mode_and_model(rig):
    options = [{"label": "Red", "description": "Warm"}, {"label": "Blue", "description": "Cool"}]
    plan = rig.app.user_home / ".local" / "share" / "opencode" / "plans" / "paint.md"
    rig.new_session(agent="plan", model="deepseek-chat")
    rig.turn(
        Use("question", {"questions": [{"question": "Which colour?", "header": "Paint", "options": options}]})
    )
    rig.wait_for_item(1, kind="question", summary="Which colour?")

    rig.approve(1, Use("write", {"filePath": str(plan), "content": "Paint it blue"}), note="Blue")
    assert rig.model.times_told("Answer: Blue") == 1
    manners = [(each["agent"], each["model"]["modelID"]) for each in rig.messages() if each["role"] == "user"]
    assert manners == [("plan", "deepseek-chat")] * 2
    assert plan.read_text() == "Paint it blue"


def test_a_patch_is_judged_by_its_paths(rig):
    def adding(path):
        return Use(
            "apply_patch", {"patchText": f"*** Begin Patch\n*** Add File: {path}\n+text\n*** End Patch"}
        )

    outside = rig.app.user_home / "outside.txt"
    rig.new_session(model="gpt-5.5")
    rig.turn(adding("inside.txt"), adding(outside), adding(".opencode/plugins/other.js"))
    assert [(item["cause"], item["rule"]) for item in rig.app.items()] == [
        ("rule", "defer-outside-workspace"),
        ("guard", None),
    ]
    assert ((rig.project / "inside.txt").exists(), outside.exists()) == (True, False)

    # OpenCode prompts for a path outside the project by itself.
    rig.approve(1, adding(outside))
    assert outside.read_text() == "text\n"


def test_an_mcp_tool_is_matched_by_name(rig):
    rule = {"id": "mail", "action": "defer", "match": {"tool": ["mcp__mail__*"]}}
    rig.app.post("/rules/import", {"json": {"format": 1, "rules": [rule]}})
    rig.turn(send := Use("mail_send", {"to": "everyone"}))
    rig.wait_for_item(1, rule="mail", args={"to": "everyone"})
    assert rig.runs == 0
    rig.approve(1, send)
    assert rig.runs == 1
    assert rig.outcome(1) == {"ok": True, "exitCode": None, "output": "Sent."}


def test_only_a_session_on_a_deepseek_model_is_held_at_peak(rig):
    now = datetime.now(UTC)
    state = rig.app.user_home / ".dsh" / "dsh-peak-guard" / "state.json"
    state.parent.mkdir(parents=True)
    times = {"updatedAt": now.isoformat(), "nextChangeAt": (now + timedelta(hours=1)).isoformat()}
    state.write_text(json.dumps({"version": 1, "phase": "peak"} | times))
    until(lambda: rig.app.get("/state")["phase"]["source"] == "peak-guard")
    rig.app.post("/config", {"peak": {"hold": True}})

    rig.turn(rig.shell(RISKY))
    rig.approve(1, rig.shell(RISKY))
    assert rig.runs == 1
    rig.new_session(model="deepseek-chat")
    rig.turn(rig.shell(RISKY))
    assert rig.app.decide(2)["status"] == "held"


def test_a_notice_waits_for_an_undo_and_fails_for_a_deleted_session(rig):
    rig.turn(rig.shell(RISKY))
    rig.request("DELETE", f"/session/{rig.session}")
    rig.app.decide(1)
    assert "was deleted" in rig.wait_for_item(1, delivery="failed")["deliveryError"]

    rig.new_session()
    rig.turn(rig.shell(RISKY))
    rig.act("revert", messageID=rig.messages()[0]["id"])
    rig.app.decide(2, "deny")
    rig.wait_for_obstacle(2, "/undo")
    assert (rig.app.item(2)["delivery"], rig.model.turns_ended) == ("waiting", 2)


def test_each_watched_call_waits_for_its_own_yes(rig):
    rig.app.post("/config", {"watch": {"enabled": True}, "nativeApproval": "allow"})
    rig.model.worker_steps.append(rig.shell(HARMLESS))
    rig.begin(rig.shell(HARMLESS), rig.spawn_worker)
    rig.wait_for_item(1, status="pending", cause="watch")
    assert rig.runs == 0
    rig.app.decide(1)
    assert rig.wait_for_item(2, status="pending", sessionId=rig.session)["workerSessionId"]
    rig.approve(2, decision="deny")
    assert (rig.runs, rig.model.times_told("Inbox Tray")) == (1, 0)


def test_stopping_the_turn_cancels_a_subagents_watched_call(rig):
    rig.app.post("/config", {"watch": {"enabled": True}})
    rig.model.worker_steps.append(rig.shell(HARMLESS))
    rig.begin(rig.spawn_worker)
    rig.wait_for_item(1, status="pending")
    rig.stop_turn()
    rig.wait_for_item(1, status="cancelled")
    assert rig.runs == 0


@pytest.mark.parametrize("settings", [{"nativeApproval": "defer"}, {"away": True}], ids=["defer", "away"])
def test_its_own_prompt_is_queued(rig, settings):
    rig.app.post("/config", settings)
    rig.new_session(asking=["bash"])
    rig.turn(rig.shell(UNKNOWN))
    rig.wait_for_item(1, status="pending", cause="prompt")
    assert (rig.runs, rig.model.times_told("queued this call as #1")) == (0, 1)
    rig.approve(1, rig.shell(UNKNOWN))
    assert (rig.runs, rig.outcome(1)["exitCode"]) == (1, 0)


def test_its_own_prompt_is_left_to_it_unless_the_user_has_said_otherwise(rig):
    rig.new_session(asking=["bash"])
    rig.begin(rig.shell(HARMLESS))
    (prompt,) = until(rig.prompts, "OpenCode's own prompt")
    # The bridge settles prompts in order, so it has passed over the first once it has answered a later one.
    rule = {"id": "mine", "action": "allow", "match": {"contains": "mcookie"}}
    rig.app.post("/rules/import", {"json": [rule]})
    left = rig.session
    rig.new_session(asking=["bash"])
    rig.play(rig.shell("mcookie -m 1"))
    assert [each["sessionID"] for each in rig.request("GET", "/permission")] == [left]
    rig.turn(cause=lambda: rig.request("POST", f"/permission/{prompt['id']}/reply", {"reply": "once"}))
    assert rig.runs == 1

    rig.app.post("/config", {"nativeApproval": "allow"})
    rig.turn(rig.shell(HARMLESS))
    assert (rig.runs, rig.app.items()) == (2, [])


def test_parallel_prompts_each_get_their_own_answer_and_the_turn_goes_on(rig):
    rig.app.post("/config", {"away": True})
    rig.new_session(asking=["bash"])
    rig.begin([rig.shell("mcookie -m 1"), rig.shell("mcookie -m 2"), rig.shell(HARMLESS)])
    until(lambda: all(rig.model.times_told(f"queued this call as #{each}") for each in (1, 2)))
    rig.wait_until_idle()
    assert [item["cause"] for item in rig.app.items()] == ["prompt", "prompt"]
    assert rig.runs == 1


def test_an_unforeseen_change_is_rolled_back_and_the_agent_is_told(rig):
    line = rolling_back.plant(rig.project)
    rig.turn(rig.shell(line))
    rolling_back.roll_back(rig.app, rig.project)
    rig.turn(rig.shell("true"), Until(rolling_back.TOLD, rig.shell("true")))
    assert rig.model.times_told(rolling_back.TOLD) == 1
