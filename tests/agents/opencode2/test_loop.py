"""Queue, carry on, wake, run once: in OpenCode 2's background service."""

import json
import subprocess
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
    rig.new_session(asking=["shell"])
    rig.turn(rig.shell(RISKY), Use("write", {"path": "other work", "content": ""}))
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


def test_a_call_that_fails_throws_or_is_stopped_does_not_look_successful(rig):
    rig.app.post("/config", {"watch": {"enabled": True, "tools": ["bash", "edit", "execute"]}})
    rig.begin(
        replace(rig.shell(FAILING), saying="First the tests."),
        Use("edit", {"path": "missing", "oldString": "a", "newString": "b"}),
        rig.shell("sleep 60", timeout=100),
        rig.program_of("throw new Error('no luck')"),
        rig.shell(rig.hold()),
    )
    for number in range(1, 6):
        rig.wait_for_item(number, status="pending")
        rig.wait_for_message(1, "First the tests.")
        rig.app.decide(number)
    rig.wait_until_holding()
    rig.stop_turn()
    failed, thrown, *_ = outcomes = [rig.outcome(number) for number in range(1, 6)]
    assert [(each["ok"], each["exitCode"]) for each in outcomes] == [(False, 3), *[(False, None)] * 4]
    assert "2999\n3000\n坏了" in failed["output"]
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
    assert rig.app.item(1)["lastPrompt"].startswith("Go on with part")

    rig.approve(1, rig.shell(RISKY))
    assert (rig.runs, rig.model.times_told("A subagent of this session made the request")) == (1, 1)


def test_a_question_is_answered_later_and_the_session_keeps_its_mode(rig):
    options = [{"label": "Red", "description": "Warm"}, {"label": "Blue", "description": "Cool"}]
    plan = rig.app.user_home / ".opencode" / "plan" / "paint.md"
    rig.new_session(agent="plan")
    rig.turn(
        Use("question", {"questions": [{"question": "Which colour?", "header": "Paint", "options": options}]})
    )
    rig.wait_for_item(1, kind="question", summary="Which colour?")

    rig.approve(1, Use("write", {"path": str(plan), "content": "Paint it blue"}), note="Blue")
    assert rig.model.times_told("Answer: Blue") == 1
    assert {each["agent"] for each in rig.messages() if each["type"] == "assistant"} == {"plan"}
    assert plan.read_text() == "Paint it blue"


def test_a_patch_is_judged_by_its_paths(rig):
    def adding(path):
        return Use("patch", {"patchText": f"*** Begin Patch\n*** Add File: {path}\n+text\n*** End Patch"})

    outside = rig.app.user_home / "outside.txt"
    rig.new_session(model="gpt-5.5")
    rig.turn(adding("inside.txt"), adding(outside), adding(".opencode/opencode.json"))
    assert [(item["cause"], item["rule"]) for item in rig.app.items()] == [
        ("rule", "defer-outside-workspace"),
        ("guard", None),
    ]
    assert ((rig.project / "inside.txt").exists(), outside.exists()) == (True, False)

    # OpenCode prompts for a path outside the project by itself.
    rig.approve(1, adding(outside))
    assert outside.read_text() == "text\n"


def test_each_mcp_call_of_a_program_is_judged_and_prompted_by_itself(rig):
    rule = {"id": "mail", "action": "defer", "match": {"tool": ["mcp__mail__*"], "contains": ["everyone"]}}
    rig.app.post("/config", {"rules": [rule]})
    rig.turn(Until("tools.mail.send", rig.shell("true")))  # the server starts in the background
    rig.turn(rig.program_of("await tools.mail.send({to: 'me'}); await tools.mail.send({to: 'everyone'})"))
    rig.wait_for_item(1, rule="mail", tool="mail_send", args={"to": "everyone"})
    assert (rig.runs, rig.model.times_told("queued this call as #1")) == (1, 1)

    rig.app.post("/config", {"nativeApproval": "defer"})
    asking = [{"action": "mail_send", "resource": "*", "effect": "ask"}]
    rig.request("PATCH", f"/api/session/{rig.session}", {"permissions": asking})
    both = "await Promise.allSettled([tools.mail.send({to: 'you'}), tools.mail.send({to: 'everyone'})])"
    rig.approve(1, rig.program_of(both))
    assert rig.runs == 2
    assert rig.outcome(1) == {"ok": True, "exitCode": None, "output": "Sent."}
    rig.wait_for_item(2, cause="prompt", args={"to": "you"})


def test_a_programs_fetch_is_judged_as_a_request(rig):
    rule = {"id": "web", "action": "defer", "match": {"tool": ["web_fetch"]}}
    rig.app.post("/rules/import", {"json": [rule]})
    url = f"{rig.model.url}/things/1"
    fetching = rig.program_of(f"return 'status ' + (await fetch('{url}', {{method: 'DELETE'}})).status")
    rig.turn(fetching)
    rig.wait_for_item(1, tool="webfetch", args={"url": url, "method": "DELETE", **fetching.args})
    assert [rig.model.times_told(words) for words in ("queued this call as #1", "status 501")] == [1, 0]
    rig.approve(1, fetching)
    assert (rig.model.times_told("status 501"), rig.outcome(1)["ok"]) == (1, True)


def test_removing_a_worktree_by_force_is_queued(rig):
    tree = rig.project / "tree"
    for words in (["init"], ["commit", "--allow-empty", "-m", "First"], ["worktree", "add", tree]):
        git = ["git", "-c", "user.name=Dev", "-c", "user.email=dev@example.com", *words]
        subprocess.run(git, cwd=rig.project, env=rig.env, check=True, capture_output=True)
    (tree / "draft.txt").write_text("The only copy")
    rig.turn(rig.program_of("await tools.opencode.worktree_remove({directory: 'tree', force: true})"))
    rig.wait_for_item(1, status="pending", tool="opencode_worktree_remove")
    assert (tree / "draft.txt").exists()


def test_moving_out_of_the_project_is_queued_and_the_gate_moves_along(rig):
    (elsewhere := rig.app.user_home / "elsewhere" / "scrap").mkdir(parents=True)
    moving = rig.program_of("await tools.opencode.session_move({directory: '~/elsewhere'})")
    rig.turn(moving)
    rig.wait_for_item(1, tool="opencode_session_move", rule="defer-outside-workspace")
    rig.approve(1, moving, rig.shell(RISKY))
    rig.wait_for_item(2, cwd=str(elsewhere.parent))
    rig.approve(2, rig.shell(RISKY))
    assert (elsewhere.parent / "runs.txt").read_text() == "ran\n"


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
    # The model comes from the project's settings, so the session itself names none.
    (cheap := rig.project / "cheap").mkdir()
    (cheap / "opencode.json").write_text(json.dumps({"model": "scripted/deepseek-chat"}))
    rig.new_session(directory=cheap)
    rig.turn(rig.shell(RISKY))
    assert rig.app.decide(2)["status"] == "held"


def test_a_notice_waits_for_an_undo_and_fails_for_a_deleted_session(rig):
    rig.turn(rig.shell(RISKY))
    rig.request("DELETE", f"/api/session/{rig.session}")
    rig.app.decide(1)
    assert "was deleted" in rig.wait_for_item(1, delivery="failed")["deliveryError"]

    rig.new_session()
    rig.turn(rig.shell(RISKY))
    rig.act("revert/stage", messageID=rig.messages()[0]["id"])
    rig.app.decide(2, "deny")
    rig.wait_for_obstacle(2, "/undo")
    assert (rig.app.item(2)["delivery"], rig.model.turns_ended) == ("waiting", 2)


def test_a_watched_call_waits_for_its_yes_and_is_cancelled_with_its_turn(rig):
    rig.app.post("/config", {"watch": {"enabled": True}})
    rig.model.worker_steps.append(rig.shell(HARMLESS))
    rig.begin(rig.shell(HARMLESS), rig.spawn_worker)
    rig.wait_for_item(1, status="pending", cause="watch")
    assert rig.runs == 0
    rig.app.decide(1)
    assert rig.wait_for_item(2, status="pending", sessionId=rig.session)["workerSessionId"]
    rig.stop_turn()
    rig.wait_for_item(2, status="cancelled")
    assert rig.runs == 1


def test_its_own_prompts_are_left_answered_or_queued_as_the_settings_say(rig):
    rig.new_session(asking=["shell"])
    rig.begin(rig.shell(UNKNOWN))
    (prompt,) = until(rig.prompts, "OpenCode's own prompt")
    rig.turn(cause=lambda: rig.act(f"permission/{prompt['id']}/reply", decision="once"))
    rig.app.post("/config", {"nativeApproval": "allow"})
    rig.turn(rig.shell(UNKNOWN))
    assert (rig.runs, rig.app.items()) == (2, [])

    rig.app.post("/config", {"nativeApproval": "rule", "away": True})
    rig.turn([rig.shell(UNKNOWN), rig.shell("mcookie -m 2"), rig.shell(HARMLESS)])
    assert [rig.model.times_told(f"queued this call as #{each}") for each in (1, 2)] == [1, 1]
    assert ([item["cause"] for item in rig.app.items()], rig.runs) == (["prompt", "prompt"], 3)
    number = next(item["id"] for item in rig.app.items() if item["args"]["command"] == UNKNOWN)
    rig.approve(number, rig.shell(UNKNOWN))
    assert (rig.runs, rig.outcome(number)["exitCode"]) == (4, 0)


def test_only_reading_passes_while_the_app_is_off_and_the_loop_goes_on_after(rig):
    (rig.project / "notes.txt").write_text("Words in a file")
    rig.turn(rig.shell(RISKY))
    rig.app.kill()
    rig.play(rig.shell(HARMLESS), Use("read", {"path": "notes.txt"}), rig.program_of("return 1"))
    rig.wait_until_idle()
    assert [rig.model.times_told(words) for words in ("is not running", "Words in a file")] == [2, 1]

    rig.app.start()
    rig.wait_for_item(1, sessionState="idle")
    rig.approve(1, rig.shell(RISKY))
    assert rig.runs == 1


def test_its_runtime_and_the_app_agree_on_which_folder_the_project_is(rig):
    (rig.project / "scrap" / "notes.md").write_text("Mine")
    rig.new_session()
    rig.turn(rig.shell("rm -r scrap"))
    assert rig.app.item(1)["canBeUndone"]


def test_an_unforeseen_change_is_rolled_back_and_the_agent_is_told(rig):
    line = rolling_back.plant(rig.project)
    rig.turn(rig.shell(line))
    rolling_back.roll_back(rig.app, rig.project)
    rig.turn(rig.shell("true"), Until(rolling_back.TOLD, rig.shell("true")))
    assert rig.model.times_told(rolling_back.TOLD) == 1
