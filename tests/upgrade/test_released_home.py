"""Today's app in a home that a release set up. Nothing is connected again until it is offered."""

import json

import pytest

from inbox_tray.agents import Hosts
from inbox_tray.setup.doctor import CheckState, Remedy, findings
from inbox_tray.support.paths import Paths
from tests.support.app import RunningApp
from tests.support.wait import until
from tests.upgrade import release
from tests.upgrade.release import APPROVED, HOOKS_FILES, SHELL_TOOLS, refusal


@pytest.fixture(scope="module", params=[path.parent.name for path in release.FIXTURES.glob("*/home.zip")])
def recording(request):
    return request.param


@pytest.fixture(scope="module")
def app(recording, tmp_path_factory):
    app = RunningApp(tmp_path_factory.mktemp("upgraded"))
    release.unpack(recording, app.root)
    release.make_recent(app.home)
    with app:
        yield app


@pytest.mark.parametrize("name", APPROVED)
def test_an_open_approval_lets_its_call_through_once(app, name):
    number = list(APPROVED).index(name) + 1
    assert app.item(number)["status"] == "approved"
    assert refusal(app, *APPROVED[name]) is None
    assert app.item(number)["status"] == "used"
    assert "queued this call" in refusal(app, *APPROVED[name])


def test_no_whole_copy_of_an_agents_settings_is_left(app):
    assert all(
        "content" not in json.loads(each.read_bytes()) for each in (app.home / "connections").iterdir()
    )


def is_outdated(recording, host):
    """Only Codex's hooks have not changed since format 2."""
    return recording == "format-1" or host != "codex"


def go_round(app, host, session):
    call = host, SHELL_TOOLS[host], {"command": "git push --force"}, session
    assert refusal(app, host, SHELL_TOOLS[host], {"command": "ls"}, session) is None
    assert "queued this call" in refusal(app, *call)
    number = app.items()[-1]["id"]
    app.decide(number)
    if host in HOOKS_FILES:
        told = release.fire_hook(app, host, "UserPromptSubmit", session_id=session, prompt="Go on")
        assert f"approved #{number}" in told["additionalContext"]
    assert refusal(app, *call) is None
    assert app.item(number)["status"] == "used"


@pytest.mark.parametrize("host", SHELL_TOOLS)
def test_an_agent_stays_guarded(app, host):
    go_round(app, host, "after the upgrade")


@pytest.mark.parametrize("host", ["dsh", "opencode", "claude-code"])
def test_an_old_bridge_is_no_problem_and_the_newer_one_is_offered(app, recording, host):
    """Codex's trust is the person's to give, so its case is among the tests of the real one."""
    agent = Hosts(Paths(app.user_home, app.home, app.home)).agents[host]
    found = [(each.state, each.remedy) for each in findings(agent, agent.inspect())]
    assert found == ([(CheckState.NOTE, Remedy.CONNECT)] if is_outdated(recording, host) else [])


def test_the_old_bridge_of_dsh_takes_a_notice(app):
    assert refusal(app, "dsh", "bash", {"command": "git push --force"}, "told")
    app.decide(app.items()[-1]["id"], "deny")
    assert "Inbox Tray: the user" in release.drive(app, "dsh", {"session": "told"})


@pytest.mark.parametrize("host", SHELL_TOOLS)
def test_the_release_s_own_bridge_still_works_where_it_was_not_replaced(app, recording, host):
    for files in ("inbox_tray_hook/*", "bridge.mjs", "inbox-tray.js"):
        release.unpack(recording, app.root, files)
    go_round(app, host, "with the old files")


def test_connecting_again_brings_outcomes(recording, tmp_path):
    release.unpack(recording, tmp_path)
    args = {"command": "git push --force"}
    with RunningApp(tmp_path) as app:
        agents = Hosts(Paths(app.user_home, app.home, app.home)).agents
        for host, tool in SHELL_TOOLS.items():
            assert agents[host].inspect().upgradable == is_outdated(recording, host)
            agents[host].connect()
            assert not agents[host].inspect().upgradable
            assert refusal(app, host, tool, args)
            app.decide(number := app.items()[-1]["id"])
            if host in HOOKS_FILES:
                call = {"session_id": "s1", "tool_name": tool, "tool_input": args, "tool_use_id": "call-1"}
                release.fire_hook(app, host, "PreToolUse", **call)
                release.fire_hook(app, host, "PostToolUse", **call)
            else:
                job = {"tool": tool, "args": args, "session": "s1", "cwd": release.PROJECT, "exitCode": 3}
                assert release.drive(app, host, job) is None
            outcome = until(lambda number=number: app.item(number)["outcome"])
            assert outcome["exitCode"] == (None if host in HOOKS_FILES else 3)


@pytest.mark.parametrize("host", SHELL_TOOLS)
def test_with_the_app_off_a_risky_call_does_not_run(app, host):
    app.stop()
    call = {"tool_name": SHELL_TOOLS[host], "tool_input": {"command": "rm -rf src"}, "session_id": "off"}
    if host in HOOKS_FILES:
        assert release.fire_hook(app, host, "PreToolUse", **call)["permissionDecision"] in ("deny", "ask")
    else:
        assert "Inbox Tray" in refusal(app, host, call["tool_name"], call["tool_input"])
