import json
import re
import shlex
from contextlib import closing

import pytest

from inbox_tray.agents import Connection
from tests.support.hooked.codex import CODE_MODE, CodexRig
from tests.support.hooked.model import Use
from tests.support.hooked.rig import HARMLESS, RISKY
from tests.support.wait import until

pytestmark = pytest.mark.agent


@pytest.fixture
def rig(app):
    with closing(CodexRig(app)) as rig:
        rig.connect()
        yield rig


def test_the_app_sees_the_trust_that_the_user_gives_and_an_update_keeps_it(rig, app):
    codex = rig.agent
    older = json.loads(codex.hooks_path.read_bytes())
    del older["hooks"]["PostToolUse"]
    codex.hooks_path.write_text(json.dumps(older))
    assert not codex.inspect().trusted
    rig.start(*rig.bypassing)
    assert codex.inspect() == Connection(installed=True, connected=True, upgradable=True)
    rig.quit("/exit")

    rig.connect()
    assert codex.inspect() == Connection(installed=True, connected=True)
    assert app.cli("doctor").returncode == 0
    rig.model.steps.append(rig.shell(RISKY))
    rig.run("exec", "--skip-git-repo-check", "Go on")
    assert (rig.runs, len(app.items())) == (0, 1)

    rig.start(*rig.bypassing)
    assert rig.is_protected()
    codex.hooks_path.write_text(codex.hooks_path.read_text().replace("604800", "60"))
    assert not codex.inspect().trusted


@pytest.mark.parametrize("part", ["$schema", "http"])
def test_the_app_reports_what_makes_codex_skip_its_whole_hooks_file(rig, part):
    settings = json.loads(rig.agent.hooks_path.read_bytes())
    if part == "http":
        settings["hooks"]["Stop"].append({"hooks": [{"type": "http", "url": rig.model.url}]})
    else:
        settings[part] = ""
    rig.agent.hooks_path.write_text(json.dumps(settings))
    rig.headless(rig.shell(RISKY))
    assert rig.runs == 1
    (problem,) = rig.agent.inspect().problems
    assert f"“{part}”" in str(problem)


@pytest.mark.parametrize("place", ["project", "profile"])
def test_the_app_reports_a_layer_of_settings_that_switches_hooks_off(rig, place):
    path = rig.project / ".codex/config.toml" if place == "project" else rig.home / "fast.config.toml"
    path.parent.mkdir(exist_ok=True)
    path.write_text("features.codex_hooks = false")
    profile = ("--profile", "fast") if place == "profile" else ()
    rig.headless(rig.shell(RISKY), mode=(*rig.bypassing[1:], *profile))
    assert rig.runs == 1
    (problem,) = rig.agent.inspect().problems
    assert str(path) in str(problem)


def test_a_question_is_answered_later(rig, app):
    rig.start(*rig.asking, "--model", CODE_MODE)
    rig.turn(Use("request_user_input_async", {"questions": [{"title": "Which?", "options": ["A", "B"]}]}))
    rig.wait_for_item(1, kind="question", summary="Which?")
    rig.approve(1, note="B, please")
    assert rig.model.times_told("Answer: B, please") == 1


def test_a_patch_is_judged_by_its_paths(rig, app):
    files = [
        rig.project / "a.txt",
        rig.home / "memories/a.md",
        app.user_home / "a.txt",
        rig.project / ".codex/hooks.json",
    ]
    rig.headless(
        *(Use("apply_patch", f"*** Begin Patch\n*** Add File: {path}\n+a\n*** End Patch\n") for path in files)
    )
    assert [path.exists() for path in files] == [True, True, False, False]
    assert [item["rule"] or item["cause"] for item in app.items()] == ["defer-outside-workspace", "guard"]


def test_each_call_of_a_script_is_judged_where_it_runs(rig, app):
    elsewhere = f"{{cmd: 'touch a.txt', workdir: '{app.user_home}'}}"
    script = (
        f"await tools.exec_command({{cmd: 'echo ran >> runs.txt'}}); await tools.exec_command({elsewhere})"
    )
    rig.headless(Use("exec", script), model=CODE_MODE)
    assert rig.runs == 1
    rig.wait_for_item(1, rule="defer-outside-workspace", project=rig.project.name)


def test_a_command_that_outlasts_its_call_and_a_patch_that_fails_have_outcomes(rig, app):
    app.post("/config", {"watch": {"tools": ["bash", "apply_patch"]}})
    is_logged = shlex.join(["grep", "-rqs", '"exit_code":4', str(rig.home / "sessions")])
    rig.approve_headless(
        rig.shell(f"{rig.hold()}; echo late; exit 4", yield_time_ms=250),
        Use("apply_patch", "*** Begin Patch\n*** Delete File: missing\n*** End Patch\n"),
        rig.shell(f"touch released; until {is_logged}; do sleep 0.1; done", yield_time_ms=30_000),
    )
    assert rig.outcome(1) == {"ok": False, "exitCode": 4, "output": "late"}
    assert (rig.outcome(2)["ok"], "missing" in rig.outcome(2)["output"]) == (False, True)


def test_leaving_the_sandbox_is_queued_and_one_approval_covers_both_hooks(rig, app):
    escalated = rig.shell(HARMLESS, sandbox_permissions="require_escalated", justification="Needed")
    rig.start(*rig.asking)
    rig.turn(escalated)
    rig.wait_for_item(1, rule="defer-outside-workspace")
    rig.approve(1, escalated)
    assert rig.runs == 1


def test_a_retry_that_leaves_the_sandbox_without_a_reason_is_queued_again(rig, app):
    forced = f"{HARMLESS} && rm -rf scrap"
    rig.start(*rig.asking)
    rig.turn(rig.shell(forced))
    rig.approve(1, rig.shell(forced, sandbox_permissions="require_escalated"))
    rig.wait_for_item(2, status="pending")
    assert rig.runs == 0


def test_an_approval_answers_its_own_prompt_for_a_forced_delete_in_another_directory(rig, app):
    forced = rig.shell("echo ran >> ../runs.txt && rm -rf nothing", workdir=str(rig.project / "scrap"))
    rig.start(*rig.asking, "--sandbox", "danger-full-access")
    rig.turn(forced)
    rig.approve(1, forced)
    assert (rig.runs, len(app.items())) == (1, 1)


def test_a_bare_shell_is_queued_since_what_is_typed_into_it_fires_no_hook(rig, app):
    rig.headless(rig.shell("bash", tty=True))
    assert [item["args"] for item in app.items()] == [{"command": "bash"}]


def test_text_for_a_command_that_left_the_sandbox_is_judged_and_one_approval_types_it_once(rig, app):
    terminal = rig.shell("sh", tty=True, yield_time_ms=250, sandbox_permissions="require_escalated")
    rig.start(*rig.asking)
    rig.turn(terminal)
    rig.approve(1, terminal)  # as a bare shell
    rig.approve(2, terminal)  # outside the sandbox
    (number,) = re.findall(r"session ID (\d+)", json.dumps(rig.model.requests[-1]))
    typing = Use("write_stdin", {"session_id": int(number), "chars": f"{RISKY}\n", "yield_time_ms": 250})
    rig.turn(typing)
    rig.wait_for_item(3, tool="write_stdin", rule="defer-destructive", summary=RISKY, canBeUndone=False)
    rig.approve(3, typing, typing)
    until(lambda: not (rig.project / "scrap").exists(), "the typed line to run")
    assert (rig.runs, [item["status"] for item in app.items()[2:]]) == (1, ["used", "pending"])
    assert rig.outcome(3)["ok"]


def has_stored_a_wake(rig):
    try:
        return any(b"has news" in path.read_bytes() for path in rig.home.glob("queue*"))
    except FileNotFoundError:  # SQLite removes its side files as Codex closes the database
        return False


def test_a_wake_that_outlives_its_approval_starts_no_turn(rig, app):
    rig.start(*rig.bypassing)
    rig.turn(rig.shell(RISKY))
    rig.quit("/exit")
    item = rig.wait_for_item(1, sessionState="ended")
    app.decide(1)
    until(lambda: has_stored_a_wake(rig), "a stored wake")
    app.post("/revoke", {"id": 1})
    rig.resume(item, *rig.bypassing)
    rig.wait_for("the decision was withdrawn")
    assert rig.model.turns_ended == 1


def test_an_interrupted_session_is_told_with_the_next_prompt(rig, app):
    rig.start(*rig.bypassing)
    rig.begin(rig.shell(RISKY), rig.shell(rig.hold()))
    rig.wait_until_holding()
    rig.press("Escape")
    rig.wait_for_item(1, sessionState="idle")
    app.decide(1)
    rig.wait_for_obstacle(1, "interrupted")
    rig.turn(rig.shell(RISKY))
    assert (rig.runs, rig.model.times_told("the user approved #1")) == (1, 1)


def test_a_notice_at_the_end_of_a_turn_makes_it_go_on(rig, app):
    rig.start(*rig.bypassing)
    rig.begin(rig.shell(RISKY), rig.shell(rig.hold()), "Waiting.", rig.shell(RISKY))
    rig.wait_until_holding()
    app.decide(1)
    rig.turn(cause=rig.release)
    assert (rig.runs, rig.model.times_told("the user approved #1")) == (1, 1)


def test_under_the_daemon_a_session_is_woken_only_while_it_has_a_terminal(rig, app):
    rig.start()
    rig.turn(rig.shell(RISKY))
    rig.approve(1, rig.shell(RISKY), rig.shell(RISKY))
    assert rig.runs == 1

    rig.quit("/exit")
    app.decide(2)
    rig.wait_for_obstacle(2, "seems to have exited")
    item = rig.wait_for_item(2, sessionState="ended", delivery="waiting")
    assert rig.model.turns_ended == 2

    rig.turn(rig.shell(RISKY), cause=lambda: rig.resume(item))
    assert rig.runs == 2
