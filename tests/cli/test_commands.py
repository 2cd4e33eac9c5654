import json
import os
import shutil
import subprocess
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

    ours, theirs = pytest.importorskip("pty", exc_type=ImportError).openpty()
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


def on_a_terminal(app, *words):
    ours, theirs = pytest.importorskip("pty", exc_type=ImportError).openpty()
    subprocess.run([*app.command, *words], env=app.env | {"COLUMNS": "60"}, stdout=theirs, check=True)
    os.close(theirs)
    with os.fdopen(ours, "rb", buffering=0) as terminal:
        return terminal.read(4000).decode().splitlines()


def test_list_is_one_line_a_request_on_a_terminal(app):
    app.gate("git push --force\nrm -rf " + "长" * 50)
    app.gate("npm publish")
    first, second = on_a_terminal(app, "list")
    assert second == "#2  Waiting · app · Publishes a release · npm publish"
    assert (first[:3], first[-1], len(first) + first.count("长") <= 60) == ("#1 ", "…", True)


def test_list_into_a_closed_pipe_is_quiet(app):
    app.gate("rm -rf a")
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*app.command, "list"], env=app.env, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert done.stderr == b""


def test_several_are_decided_and_one_that_fails_holds_up_none(app):
    for name in "abc":
        app.gate(f"rm -rf {name}")
    done = app.cli("approve", 1, 9, 3, "--json")
    assert (done.returncode, "no request #9" in done.stderr) == (1, True)
    assert [item["id"] for item in json.loads(done.stdout)] == [1, 3]
    assert [item["status"] for item in app.items()] == ["approved", "pending", "approved"]


def test_a_wrong_token_and_a_missing_answer_are_named(app):
    app.gate("", tool="ask_user_question", args={"question": "Which region?"})
    assert app.cli("approve", 1, token="wrong").stderr.startswith("That is not the control token.")
    assert "No answer was sent for #1" in app.cli("approve", 1).stderr


def test_pause_resume_and_away(app):
    assert app.cli("pause", token=None).returncode == 1
    assert [app.cli("pause", "--for", each).returncode for each in ("0", "nan", "soon")] == [2, 2, 2]
    assert "paused until" in app.cli("pause", "--for", 60).stdout
    assert app.gate("npm publish")["decision"] == "pass"
    assert app.endpoint["offline"]["others"] == "ask"
    assert json.loads(app.cli("resume", "--json").stdout) == {"enabled": True, "pausedUntil": None}
    app.cli("pause", "--for", "0.01")
    until(lambda: app.gate("npm publish")["decision"] == "defer")
    assert app.cli("away", "on").stdout == "Away is on.\n"
    assert app.get("/state")["config"]["away"] is True


def test_show_log_and_undo(app):
    (notes := app.user_home / "site" / "notes").mkdir(parents=True)
    (notes / "计划.md").write_text("mine")
    where = {"cwd": str(notes.parent), "callId": "c1"}
    app.post("/session", {"sessionId": "s1", "prompt": "Tidy up\nthe notes"})
    app.gate("rm -rf notes", **where)
    shown = app.cli("show", 1, token=None).stdout
    for part in (
        "    rm -rf notes\n",
        "Deletes 1 file that git",
        "It can be undone",
        "Tidy up\n    the notes",
    ):
        assert part in shown
    assert "计划.md" not in shown
    assert "计划.md" in app.cli("show", 1).stdout
    app.decide(1)
    assert app.gate("rm -rf notes", **where)["decision"] == "allow"
    shutil.rmtree(notes)
    app.post("/result", {"sessionId": "s1", "callId": "c1", "ok": False, "exitCode": 3, "output": "Oops"})
    assert "Outcome: Failed with exit status 3\n    Oops" in app.cli("show", 1).stdout

    assert [app.cli(*words, token=None).returncode for words in (["log"], ["undo", 2])] == [1, 1]
    ran, queued = app.cli("log", "NOTES", "rm").stdout.splitlines()
    assert ran.endswith(
        " · site · Approved · Failed with exit status 3 · 1 change · Can be undone  rm -rf notes"
    )
    assert (ran[:2], queued[:2]) == ("2 ", "1 ")
    assert "1 file comes back" in app.cli("undo", 2, "--dry-run").stdout
    assert not notes.exists()
    assert app.cli("undo", 2).stdout.endswith("Entry 2 is undone.\n")
    assert (notes / "计划.md").read_text() == "mine"
    assert "already undone" in app.cli("undo", 2).stderr
