import json
import os
import pty
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.app import RunningApp
from tests.support.wait import until


def test_list_approve_and_deny(app):
    assert "Nothing is waiting" in app.cli("list", token=None).stdout
    app.gate("rm -rf a\n#9  Approved")
    app.gate("rm -rf b")
    listing = app.cli("list", token=None).stdout
    assert [line[:2] for line in listing.splitlines() if line.startswith("#")] == ["#1", "#2"]
    assert "    rm -rf a\n" in listing

    refused = app.cli("approve", 1, token=None)
    assert (refused.returncode, "control token" in refused.stderr) == (1, True)
    assert json.loads(app.cli("approve", "#1", "--json").stdout)["status"] == "approved"
    assert app.cli("deny", 2, "--note", "不要").returncode == 0
    assert "no longer waiting" in app.cli("deny", 2).stderr
    assert [item["note"] for item in json.loads(app.cli("list", "--all", "--json").stdout)] == ["", "不要"]


@pytest.mark.parametrize(
    ("decision", "note", "status", "printed"),
    [
        ("approve", "", 0, "Approved\n"),
        ("approve", "To staging", 0, "To staging\n"),
        ("deny", "", 1, "Denied\n"),
    ],
)
def test_raise_waits_for_the_answer_across_a_restart(app, decision, note, status, printed):
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(app.cli, "raise", "Deploy?", "--wait", token=None)
        until(app.items)
        app.stop()
        app.start().decide(1, decision, note=note)
        result = waiting.result()
    assert (result.returncode, result.stdout) == (status, printed)


def test_rules_export_import_and_test(app, tmp_path):
    exported = app.cli("rules", "export", token=None).stdout
    file = tmp_path / "mine.json"
    file.write_text('[{"id": "db", "action": "deny", "match": {"contains": "prod"}}]', "utf-16")
    assert app.cli("rules", "import", file, "--replace").returncode == 0
    assert app.cli("rules", "test", "ls; cat prod.db", token=None).stdout.splitlines()[0] == "deny (db)"
    assert app.cli("rules", "import", "-", stdin=exported).returncode == 0
    tried = app.cli("rules", "test", "--json", "--tool", "write", '{"file_path": "/etc/hosts"}')
    assert json.loads(tried.stdout)["rule"] == "defer-outside-workspace"
    assert "Cannot read" in app.cli("rules", "import", "missing.json").stderr


def test_peak_needs_no_app_and_the_rest_say_how_to_start_it(tmp_path):
    app = RunningApp(tmp_path, env={"TZ": "America/Los_Angeles"})
    phase = json.loads(app.cli("peak", "--at", "2026-03-16T02:00Z", "--json").stdout)
    assert (phase["phase"], phase["nextChangeAt"]) == ("peak", "2026-03-16T12:00:00+08:00")
    assert app.cli("peak", "--at", "soon").returncode == 2
    assert "Start it with" in app.cli("list").stderr


def test_the_commands_follow_the_systems_language(tmp_path):
    assert "未运行" in RunningApp(tmp_path, env={"LANG": "zh_CN.UTF-8"}).cli("list").stderr


def test_a_second_start_exits_0(app):
    result = app.cli()
    assert (result.returncode, "already running" in result.stdout) == (0, True)


def test_with_no_display_it_says_so_and_runs_headless(tmp_path):
    with RunningApp(tmp_path, arguments=()) as app:
        assert app.gate("ls")["decision"] == "pass"
        assert "no display" in app.output.read_text()
        assert "no display" in (app.home / "inbox-tray.log").read_text()


@pytest.mark.parametrize(("env", "state"), [({}, "ok"), ({"WAYLAND_DISPLAY": "absent"}, "problem")])
def test_doctor_minds_a_display_that_fails_and_not_the_lack_of_one(tmp_path, env, state):
    with RunningApp(tmp_path, arguments=(), env=env | {"XDG_RUNTIME_DIR": str(tmp_path)}) as app:
        checks = json.loads(app.cli("doctor", "--json").stdout)["checks"]
    assert [check["state"] for check in checks if check["subject"] == "Inbox Tray"][-1] == state


def test_headless_shows_a_new_control_token_in_a_terminal_only(tmp_path):
    app = RunningApp(tmp_path)
    with app.output.open("wb") as output:
        app.launch(output, token=None)
    try:
        until(lambda: "no control token" in app.output.read_text())
    finally:
        app.stop()

    ours, theirs = pty.openpty()
    app.launch(theirs, token=None)
    os.close(theirs)
    try:
        with os.fdopen(ours) as terminal:
            token = next(line for line in terminal if "control token" in line).split()[-1]
            assert app.request("POST", "/config", {}, token=token)[0] == 200
    finally:
        app.stop()
    assert not any(token.encode() in file.read_bytes() for file in app.home.rglob("*") if file.is_file())


def test_a_wrong_command_line_is_explained_in_chinese(app):
    app.post("/config", {"language": "zh"})
    done = app.cli("approve")
    assert (done.returncode, done.stderr.startswith("用法："), "缺少以下参数" in done.stderr) == (
        2,
        True,
        True,
    )
