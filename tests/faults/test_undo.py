"""The real app, with kills in the middle of a copy and of an Undo, slow copies and full disks."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import pytest

from inbox_tray.support.folder_id import folder_id
from tests.support.app import FROM_SOURCE, RunningApp
from tests.support.dsh import sandbox_works
from tests.support.needs import require
from tests.support.project import Project, folder
from tests.support.wait import until

__all__ = ["folder"]
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It uses pipes, limits and mounts")

MIB = 1024 * 1024
RESET = "git reset --hard"


@pytest.fixture
def project(folder, tmp_path):
    project = Project(tmp_path / "user" / "site").init()
    project.write("README", os.urandom(3 * MIB))
    project.write("notes/a.md", "first")
    project.write("notes/b.bin", os.urandom(3 * MIB))
    project.write("notes/c.md", "last")
    return project


def by_name(tmp_path):
    return {"undo": {"leftOut": [str(tmp_path / "user" / "site")]}}


@pytest.fixture
def slow(tmp_path):
    """An app whose git waits before it packs, which is the last part of a copy."""
    (git := tmp_path / "bin" / "git").parent.mkdir()
    git.write_text(f"""#!/bin/sh
case "$*" in *pack-objects*)
    touch '{tmp_path}/copying'
    until [ -e '{tmp_path}/go' ]; do sleep 0.05; done
esac
exec '{shutil.which("git")}' "$@"
""")
    git.chmod(0o755)
    with RunningApp(tmp_path, env={"PATH": f"{git.parent}:/usr/bin:/bin"}, settings=by_name(tmp_path)) as app:
        try:
            yield app
        finally:
            (tmp_path / "go").touch()


def gate(app, project, command, **fields):
    return app.gate(command, cwd=str(project.root), **fields)


def approved(app, project, command):
    app.decide(gate(app, project, command)["id"])
    return gate(app, project, command)


def entries(app, query=""):
    return app.get(f"/activity?{query}")["entries"]


def contents(project):
    return {name: (project.root / name).read_bytes() for name in project.files()}


def kept(app):
    with closing(sqlite3.connect(app.home / "copies" / "copies.db")) as store:
        return store.execute("SELECT total(length(data)) FROM small").fetchone()[0]


def test_a_copy_and_its_entry_survive_a_kill_right_after_the_verdict(app, project):
    before = contents(project)
    assert approved(app, project, "rm -rf notes")["decision"] == "allow"
    app.kill()
    shutil.rmtree(project.root / "notes")
    entry = entries(app.start())[0]
    assert (entry["summary"], entry["decision"], entry["itemId"], entry["undo"]) == (
        "rm -rf notes",
        "allow",
        1,
        "available",
    )
    reply = app.post("/undo", {"entry": entry["id"]})
    assert {name: reply[name] for name in entry} == entry | {"undo": "done"}
    assert contents(project) == before
    app.kill()
    assert [each["undo"] for each in entries(app.start(), "q=notes")[:2]] == ["available", "done"]


def test_a_kill_in_mid_copy_leaves_the_approval_and_no_half_copy(slow, project):
    before = contents(project)
    slow.decide(gate(slow, project, RESET)["id"])
    with ThreadPoolExecutor() as pool:
        pool.submit(gate, slow, project, RESET)
        until((slow.root / "copying").exists)
        assert kept(slow) > MIB
        slow.kill()
    (slow.root / "go").touch()
    assert not any(entry["undo"] for entry in entries(slow.start()))
    until(lambda: kept(slow) < MIB)
    assert gate(slow, project, RESET)["decision"] == "allow"
    project.git("reset", "--hard")
    slow.post("/undo", {"entry": entries(slow)[0]["id"]})
    assert contents(project) == before


def test_a_long_copy_holds_up_nobody_and_one_approval_stays_one_run(slow, project):
    slow.decide(gate(slow, project, RESET)["id"])
    with ThreadPoolExecutor() as pool:
        retries = [pool.submit(gate, slow, project, RESET) for _ in range(2)]
        until((slow.root / "copying").exists)
        assert gate(slow, project, "rm notes/a.md", sessionId="other")["decision"] == "pass"
        assert entries(slow)[0]["undo"] == "available"
        assert slow.get("/deliveries")["deliveries"] == []
        assert not any(each.done() for each in retries)
        (slow.root / "go").touch()
        assert sorted(each.result()["decision"] for each in retries) == ["allow", "defer"]
    assert sorted(str(entry["undo"]) for entry in entries(slow, "q=reset")) == ["None", "None", "available"]


def test_a_long_copy_keeps_the_hook_alive(slow, project):
    """The hook gives up after ten seconds of silence. The app sends a space every three."""
    slow.decide(gate(slow, project, RESET, host="claude-code")["id"])
    event = {
        "session_id": "s1",
        "cwd": str(project.root),
        "tool_name": "bash",
        "tool_input": {"command": RESET},
    }
    url = "{url}/api/dsh-approval-inbox/hooks/claude-code/PreToolUse?token={token}".format(**slow.endpoint)
    url += f"&folderId={folder_id(str(project.root))}"
    with subprocess.Popen(
        ["curl", "-sN", "--noproxy", "*", "-d", json.dumps(event), url], stdout=subprocess.PIPE
    ) as hook:
        assert hook.stdout.read(1) == b" "
        (slow.root / "go").touch()
        assert b'"permissionDecision": "allow"' in hook.stdout.read()


def test_a_write_that_fails_in_mid_copy_gets_the_call_asked_again(app, project):
    process = psutil.Process(app.process.pid)
    process.rlimit(psutil.RLIMIT_FSIZE, (2 * MIB, process.rlimit(psutil.RLIMIT_FSIZE)[1]))
    verdict = approved(app, project, "rm -rf notes")
    assert (verdict["decision"], "No copy for Undo" in verdict["reason"]) == ("defer", True)
    assert "disk I/O error" in app.cli("show", str(verdict["id"])).stdout
    assert [(item["status"], item["canBeUndone"]) for item in app.items()][1] == ("pending", False)
    assert not any(entry["undo"] for entry in entries(app))


def test_copies_never_fill_a_small_disk(tmp_path, project):
    require(sandbox_works(), "bubblewrap")
    small_disk = ("--size", str(10 * MIB), "--tmpfs", str(tmp_path / "app home" / "copies"))
    command = (shutil.which("bwrap"), "--die-with-parent", "--dev-bind", "/", "/", *small_disk, *FROM_SOURCE)
    with RunningApp(tmp_path, command=command, settings=by_name(tmp_path)) as app:
        verdicts = []
        for name in "abc":
            project.write(name, os.urandom(3 * MIB))
            verdicts.append(gate(app, project, f"rm {name}"))
        assert [each["decision"] for each in verdicts] == ["pass", "pass", "defer"]
        assert "too little free space" in verdicts[-1]["reason"]
        assert gate(app, project, "rm notes/a.md")["decision"] == "pass"


def test_on_a_full_disk_the_gate_goes_on_and_the_record_catches_up(app):
    until(lambda: list(app.home.glob("backups/inbox-*")))
    process = psutil.Process(app.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
    assert app.gate("make one")["decision"] == "pass"
    until(lambda: any("not being recorded" in alert for alert in app.get("/state")["alerts"]))
    assert app.gate("make two")["decision"] == "pass"
    process.rlimit(psutil.RLIMIT_FSIZE, usual)
    until(lambda: not app.get("/state")["alerts"])
    assert [entry["summary"] for entry in entries(app)] == ["make two", "make one"]


def test_the_hook_token_can_neither_read_the_record_nor_undo(app, project):
    gate(app, project, "rm notes/a.md")
    hook = {"token": app.endpoint["token"]}
    assert [
        app.request("GET", "/activity", **hook)[0],
        app.request("POST", "/undo", {"entry": 1}, **hook)[0],
    ] == [403, 403]
    wrong = [{"entry": 99}, {"entry": True}, {"entry": 2**70}, {}]
    assert [app.request("POST", "/undo", body)[0] for body in wrong] == [404, 400, 400, 400]
    assert len(entries(app, "q=&session=&limit=&before=")) == 1
    assert app.request("GET", "/activity?limit=0")[0] == 400
