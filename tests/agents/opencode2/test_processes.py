"""OpenCode 2's terminals, runs and servers: directories that are unloaded, and sessions that come back."""

import json

import pytest

from tests.support.hooked.model import Until
from tests.support.hooked.rig import HARMLESS, RISKY, Rig
from tests.support.wait import until
from tests.upgrade import release

pytestmark = pytest.mark.agent


def problems(rig):
    return [check["fix"] for check in rig.doctor() if check["state"] == "problem"]


def test_an_approval_after_its_directory_was_unloaded_runs_once_behind_the_gate(rig):
    rig.turn(rig.shell(RISKY))
    rig.unload()
    rig.wait_for_item(1, sessionState="ended")
    rig.app.stop()  # so that the notice does not come by a poll from before
    rig.app.start()

    rig.approve(1, rig.shell(RISKY), rig.shell(RISKY))
    assert rig.runs == 1
    rig.wait_for_item(2, status="pending")


def test_a_terminal_in_bypass_mode_is_gated_and_woken(rig):
    rig.start("--auto")
    rig.wait_for("plain")  # the input box is drawn before the model is known, and drops Enter until then
    rig.turn(rig.shell(RISKY), rig.shell(HARMLESS), cause=lambda: Rig.type(rig, "Go on with the work"))
    assert rig.runs == 1
    rig.approve(1, rig.shell(RISKY))
    rig.wait_for("the user approved #1")
    assert rig.runs == 2


def test_the_service_wakes_its_own_sessions_after_a_restart_and_no_others(rig):
    rig.headless(rig.shell(RISKY))
    rig.headless(rig.shell(RISKY), arguments=["--standalone"])
    alone = rig.wait_for_item(2, sessionState="ended")["sessionId"]
    rig.restart()
    rig.turn()  # no plugin runs until a directory is used

    rig.app.decide(2)
    rig.wait_for_obstacle(2, "The session is closed")
    rig.approve(1, rig.shell(RISKY))
    assert (rig.runs, rig.app.item(2)["delivery"]) == (1, "waiting")

    waiting = Until("the user approved #2", rig.shell("true"))
    rig.headless(waiting, rig.shell(RISKY), arguments=["--session", alone])
    assert (rig.runs, rig.model.times_told("the user approved #2")) == (2, 1)


@pytest.mark.parametrize("key", ["plugins", "plugin"])
def test_doctor_names_a_project_that_runs_without_the_bridge(rig, key):
    (settings := rig.project / key / ".opencode" / "opencode.json").parent.mkdir(parents=True)
    settings.write_text(json.dumps({key: ["-inbox-tray"]}))
    assert problems(rig) == []
    rig.new_session(directory=settings.parent.parent)
    rig.turn(rig.shell(RISKY))
    assert (settings.parent.parent / "runs.txt").exists()
    (fix,) = problems(rig)
    assert str(settings) in fix


def test_doctor_sees_another_config_folder_and_its_fix_brings_the_gate_back(rig, monkeypatch):
    (other := rig.project / "other config" / "plugins").mkdir(parents=True)
    (other.parent / "opencode.json").symlink_to(rig.home / "opencode.json")
    monkeypatch.setitem(rig.env, "OPENCODE_CONFIG_DIR", str(other.parent))
    (fix,) = problems(rig)
    assert f"make {other / 'inbox-tray.js'} a link to {rig.agent.bridge}" in fix

    (other / "inbox-tray.js").symlink_to(rig.agent.bridge)
    rig.headless(rig.shell(RISKY), arguments=["--standalone"])
    assert (problems(rig), rig.runs, len(rig.app.items())) == ([], 0, 1)


def test_the_released_bridge_is_a_problem_until_it_is_replaced(rig):
    release.install_opencode_bridge(rig.agent)
    rig.restart()
    rig.turn(rig.shell(RISKY))
    assert (rig.runs, rig.app.items()) == (1, []), rig.messages()
    assert not rig.agent.inspect().current

    rig.connect()
    rig.restart()
    rig.turn(rig.shell(RISKY))
    assert (problems(rig), rig.runs, len(rig.app.items())) == ([], 1, 1)


def test_a_running_service_follows_disconnect_and_connect(rig):
    def has_bridge():
        plugins = rig.request("GET", f"/api/plugin?{rig.in_project}")["data"]
        return any(each.get("id") == "inbox-tray" for each in plugins)

    rig.turn()
    rig.agent.disconnect()
    until(lambda: not has_bridge(), "the bridge to be unloaded")
    rig.turn(rig.shell(RISKY))
    assert (rig.runs, rig.app.items()) == (1, [])

    rig.connect()
    until(has_bridge, "the bridge to be loaded")
    rig.turn(rig.shell(RISKY))
    rig.approve(1, rig.shell(RISKY))
    assert (rig.runs, rig.model.times_told("the user approved #1")) == (2, 1)
