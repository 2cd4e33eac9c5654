"""Queue, carry on, wake, run once."""

import json
from datetime import datetime, timedelta, timezone

import pytest

from tests.support.hooked.model import TITLE, Until
from tests.support.hooked.rig import FAILING, HARMLESS, RISKY
from tests.support.wait import until

pytestmark = pytest.mark.agent


def add_rule(app, action, **match):
    rule = {"id": "mine", "name": "Mine", "action": action, "match": match}
    app.post("/rules/import", {"json": {"format": 1, "rules": [rule]}})


@pytest.mark.parametrize("mode", ["asking", "bypassing"])
def test_an_idle_session_is_woken_and_runs_the_call_once_without_a_prompt(rig, app, mode):
    rig.start(*getattr(rig, mode))
    rig.turn(rig.shell(RISKY), rig.shell("echo other work"))
    assert rig.runs == 0
    assert rig.model.times_told("queued this call as #1") == 1
    rig.wait_for_item(1, status="pending", host=rig.host, project=rig.project.name, sessionState="idle")
    rig.wait_for_message(1, "Done.")

    rig.approve(1, rig.shell(RISKY), rig.shell(RISKY), note="Go ahead, 谢谢")

    assert rig.runs == 1
    assert rig.model.times_told("Go ahead, 谢谢") == 1
    rig.wait_for_item(1, status="used", delivery="delivered", title=TITLE)
    assert rig.outcome(1) == {"ok": True, "exitCode": 0, "output": ""}
    # The second request was made in the turn that the app began.
    assert {app.item(each)["lastPrompt"] for each in (1, 2)} == {
        "Go on with part 1 of the work on this project"
    }

    rig.approve(2, decision="deny")
    assert rig.model.times_told("the user denied #2") == 1
    assert rig.runs == 1


def test_outcomes_arrive_from_a_run_that_exits_right_after_them(rig, app):
    rig.approve_headless(rig.shell(FAILING), rig.shell("seq 100000"), rig.shell("echo last; exit 1"))
    failed, long, last = map(rig.outcome, (1, 2, 3))
    assert (failed["ok"], failed["exitCode"]) == (False, 3)
    assert failed["output"].endswith("2999\n3000\n坏了")
    assert (long["ok"], long["exitCode"]) == (True, 0)
    assert long["output"].endswith("99999\n100000")
    assert last == {"ok": False, "exitCode": 1, "output": "last"}
    assert app.item(1)["lastPrompt"] == "Go on"


def test_a_subagents_outcome_is_found_without_the_hook_that_reports_it(rig, app):
    settings = json.loads(rig.agent.hooks_path.read_bytes())
    for event in rig.agent.matchers:
        del settings["hooks"][event]
    rig.agent.hooks_path.write_text(json.dumps(settings))
    app.post("/config", {"watch": {"enabled": True, "tools": ["bash"]}})
    rig.start(*rig.bypassing, *rig.with_workers)
    rig.model.worker_steps.append(rig.shell("echo failed; exit 7"))
    rig.begin(rig.spawn_worker)
    assert rig.wait_for_item(1, status="pending")["workerSessionId"]
    app.decide(1)
    assert rig.outcome(1) == {"ok": False, "exitCode": 7, "output": "failed"}


def test_a_busy_session_is_told_within_its_turn(rig, app):
    rig.start(*rig.bypassing)
    other_work = Until("the user approved #1", rig.shell("echo other work"))
    rig.begin(rig.shell(RISKY), rig.shell(rig.hold()), other_work, rig.shell(RISKY))
    rig.wait_until_holding()
    rig.wait_for_item(1, sessionState="busy")

    app.decide(1)
    rig.turn(cause=rig.release)

    assert (rig.runs, rig.model.turns_ended) == (1, 1)
    assert rig.model.times_told("the user approved #1") == 1


def test_a_subagents_call_is_queued_and_falls_to_its_root(rig, app):
    rig.start(*rig.bypassing, *rig.with_workers)
    rig.model.worker_steps.append(rig.shell(RISKY))
    rig.turn(rig.spawn_worker)
    item = rig.wait_for_item(1, status="pending")
    assert item["workerSessionId"] not in (None, item["sessionId"])

    # The subagent's own report may start a turn too.
    rig.model.steps.extend(
        [Until("A subagent of this session made the request", "Waiting."), rig.shell(RISKY)]
    )
    app.decide(1)

    rig.wait_for_item(1, status="used")
    assert until(lambda: rig.runs) == 1


def test_a_watched_call_waits_for_the_person_and_a_cancelled_turn_cancels_it(rig, app):
    app.post("/config", {"watch": {"enabled": True}})
    rig.start(*rig.asking)
    rig.begin(rig.shell(HARMLESS))
    rig.wait_for_item(1, status="pending", cause="watch")
    assert rig.runs == 0

    rig.approve(1)
    assert rig.runs == 1
    assert rig.model.times_told("Inbox Tray") == 0

    rig.begin(rig.shell(HARMLESS))
    rig.wait_for_item(2, status="pending")
    rig.press("Escape")
    rig.wait_for_item(2, status="cancelled")
    assert rig.runs == 1


def test_the_agents_own_prompt_is_answered_queued_or_left_to_it(rig, app):
    prompting = rig.prompting_shell("mcookie -m 1 >> runs.txt")
    app.post("/config", {"nativeApproval": "allow"})
    rig.start(*rig.asking)
    rig.turn(prompting)
    assert (rig.runs, app.items()) == (1, [])

    app.post("/config", {"nativeApproval": "rule", "away": True})
    rig.turn(prompting)
    rig.wait_for_item(1, status="pending", cause="prompt")
    rig.approve(1, prompting)
    assert rig.runs == 2
    assert rig.outcome(1)["exitCode"] == 0

    app.post("/config", {"nativeApproval": "defer", "away": False})
    rig.turn(prompting)
    rig.wait_for_item(2, status="pending", cause="prompt")

    app.post("/config", {"nativeApproval": "rule"})
    add_rule(app, "allow", contains=["mcookie -m 2", "rm -f nothing"])
    rig.turn(rig.prompting_shell("mcookie -m 2 >> runs.txt"))
    assert rig.runs == 3

    rig.begin(rig.prompting_shell("mcookie -m 3 >> runs.txt"))
    rig.wait_for(rig.own_prompt)
    assert (rig.runs, len(app.items())) == (3, 2)


def test_a_session_that_began_while_the_app_was_off_is_guarded_and_then_woken(rig, app):
    app.stop()
    rig.start(*rig.bypassing)
    rig.play(rig.shell(RISKY))
    assert rig.runs == 0
    assert rig.model.times_told("is not running") == 1

    app.start()
    rig.turn(rig.shell(RISKY))
    app.kill()
    app.start()
    rig.approve(1, rig.shell(RISKY))
    assert rig.runs == 1


def test_a_rule_for_bash_covers_its_shell_and_temp_files_are_routine(rig, app):
    add_rule(app, "deny", tool=["bash"], contains=["forbidden"])
    rig.headless(
        rig.shell(f"{HARMLESS} # forbidden"), rig.shell(f"touch {rig.env['TMPDIR']}/a && {HARMLESS}")
    )
    assert (rig.runs, rig.model.times_told("rules forbid this call"), app.items()) == (1, 1, [])


def test_only_a_session_on_a_deepseek_model_is_held_at_peak(rig, app):
    today = datetime.now(timezone(timedelta(hours=8))).date()
    days = {str(today + timedelta(ahead)): "workday" for ahead in (0, 1)}
    app.post("/config", {"peak": {"hold": True, "windows": ["00:00-24:00"], "days": days}})
    rig.headless(rig.shell(RISKY))
    assert app.decide(1)["status"] == "approved"

    rig.start(*rig.bypassing, "--model", "deepseek-chat")
    rig.turn(rig.shell(RISKY))
    assert app.decide(2)["status"] == "held"
    rig.turn(rig.shell(RISKY))
    assert (rig.runs, rig.model.times_told("is holding this call as #2")) == (0, 1)

    rig.turn(rig.shell(RISKY), cause=lambda: app.post("/config", {"peak": {"windows": []}}))
    assert rig.runs == 1


def test_an_mcp_tool_is_matched_by_name(rig, app):
    add_rule(app, "defer", tool=["mcp__mail__*"])
    rig.add_mail_server()
    rig.start(*rig.asking)
    rig.turn(rig.send_mail)
    rig.wait_for_item(1, rule="mine", args={"to": "everyone"})
    rig.approve(1, rig.send_mail)
    assert rig.runs == 1
    assert rig.outcome(1) == {"ok": True, "exitCode": None, "output": "Sent."}


def test_an_exited_session_is_told_when_it_resumes_and_not_before(rig, app):
    rig.start(*rig.bypassing)
    rig.turn(rig.shell(RISKY))
    rig.quit("/exit")
    item = rig.wait_for_item(1, sessionState="ended")

    app.decide(1)
    rig.wait_for_obstacle(1, "The session has exited")
    assert (app.item(1)["delivery"], rig.model.turns_ended) == ("waiting", 1)

    rig.turn(rig.shell(RISKY), cause=lambda: rig.resume(item, *rig.bypassing))
    assert rig.runs == 1
    assert rig.model.times_told("the user approved #1") == 1
