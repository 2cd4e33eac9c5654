import json

import pytest

from tests.support.hooked.model import Use
from tests.support.hooked.rig import RISKY
from tests.support.wait import until

pytestmark = pytest.mark.agent


def test_the_doctor_reports_a_variable_in_the_settings_that_switches_hooks_off(rig, app):
    settings = json.loads(rig.agent.hooks_path.read_bytes())
    rig.agent.hooks_path.write_text(json.dumps(settings | {"env": {"CLAUDE_CODE_SAFE_MODE": "1"}}))
    rig.headless(rig.shell(RISKY))
    assert rig.runs == 1
    doctor = app.cli("doctor")
    assert doctor.returncode == 1
    assert "CLAUDE_CODE_SAFE_MODE" in doctor.stdout


def test_a_question_is_answered_later(rig, app):
    options = [{"label": name, "description": name} for name in ("SQLite", "Postgres")]
    question = {"question": "Which database?", "header": "Database", "multiSelect": False, "options": options}
    rig.start(*rig.asking)
    rig.turn(Use("AskUserQuestion", {"questions": [question]}))
    rig.wait_for_item(1, kind="question")
    rig.approve(1, note="SQLite, please")
    assert rig.model.times_told("Answer: SQLite, please") == 1


def test_a_plan_is_approved_from_the_inbox_while_away(rig, app):
    app.post("/config", {"away": True})
    rig.start("--permission-mode", "plan")
    leave_plan_mode = Use("ExitPlanMode", {})
    rig.turn(leave_plan_mode)
    rig.wait_for_item(1, tool="ExitPlanMode")
    rig.approve(1, leave_plan_mode)
    assert app.item(1)["status"] == "used"
    until(lambda: "plan mode on" not in rig.screen(), "plan mode to end")


def test_it_is_woken_after_a_change_of_directory_which_leaves_the_project_as_it_was(rig, app):
    rig.start(*rig.bypassing)
    (rig.project / "sub").mkdir()
    rig.turn(rig.shell("cd sub"), rig.shell("echo ran >> ../runs.txt"), rig.shell(RISKY))
    assert rig.runs == 1
    rig.wait_for_item(1, cwd=str(rig.project / "sub"), project=rig.project.name)
    rig.approve(1)
    assert rig.model.times_told("the user approved #1") == 1


def test_its_notes_are_routine_and_its_hook_settings_are_not(rig, app):
    notes = [rig.home / "plans/plan.md", rig.home / "projects/-my-project/memory/MEMORY.md"]
    settings = rig.project / ".claude/settings.local.json"
    rig.headless(*(Use("Write", {"file_path": str(path), "content": "{}"}) for path in (*notes, settings)))
    assert [path.exists() for path in (*notes, settings)] == [True, True, False]
    assert [item["cause"] for item in app.items()] == ["guard"]


def test_an_approval_answers_the_prompt_of_the_users_own_ask_rule(rig, app):
    rig.start(*rig.asking, "--settings", '{"permissions": {"ask": ["Bash"]}}')
    rig.turn(rig.shell(RISKY))
    rig.approve(1, rig.shell(RISKY))
    assert (rig.runs, len(app.items())) == (1, 1)


def test_an_approved_call_that_its_own_rules_refuse_has_failed(rig, app):
    (rig.project / ".claude").mkdir()
    (rig.project / ".claude/settings.json").write_text('{"permissions": {"deny": ["Bash(rm *)"]}}')
    rig.approve_headless(rig.shell(RISKY))
    outcome = rig.outcome(1)
    assert (rig.runs, outcome["ok"], outcome["exitCode"]) == (0, False, None)


def test_an_edit_outside_the_project_is_queued_and_made_once_approved(rig, app):
    (profile := app.user_home / "profile.txt").write_text("old\n")
    edit = Use("Edit", {"file_path": str(profile), "old_string": "old", "new_string": "new"})
    rig.start(*rig.bypassing)
    rig.turn(Use("Read", {"file_path": str(profile)}), edit)
    rig.wait_for_item(1, rule="defer-outside-workspace")
    assert profile.read_text() == "old\n"
    rig.approve(1, edit)
    assert profile.read_text() == "new\n"


@pytest.mark.parametrize("mode", ["manual", "auto"])
def test_offline_a_call_goes_to_its_own_prompt(rig, app, mode):
    app.stop()
    rig.start("--permission-mode", mode, "--allowedTools", "Bash")
    rig.begin(rig.shell(RISKY))
    rig.wait_for(rig.own_prompt)
    assert "Inbox Tray" in rig.screen()
    assert rig.runs == 0
