"""What calls changed, and putting it back, through the real app's routes and commands."""

import itertools
import json
import subprocess
import sys

import pytest

from inbox_tray.agents.claude_code import ClaudeCode
from inbox_tray.support.paths import Paths
from tests.support.project import Project, folder
from tests.support.wait import until

__all__ = ["folder"]

_CALLS = itertools.count()


@pytest.fixture
def project(app, folder):
    project = Project(app.user_home / "site")
    for name in ("plan.md", "old.txt"):
        project.write(name, "first\n")
    project.write(".env", "KEY=old-secret\n")
    return project


def run(app, project, files, session="s1"):
    """A call whose text names no file. None removes one. Returns its entry's id."""
    ids = {"sessionId": session, "callId": f"c{next(_CALLS)}"}
    assert app.gate("./generate", cwd=str(project.root), **ids)["decision"] == "pass"
    for name, content in files.items():
        (project.root / name).unlink() if content is None else project.write(name, content)
    app.post("/result", ids | {"ok": True})
    return app.get("/activity")["entries"][0]["id"]


def changed(reply):
    return {each["path"]: each["change"] for each in reply["files"]}


def test_a_session_is_shown_and_rolled_back_from_one_call_on(app, project):
    first = run(app, project, {"plan.md": "second\n"})
    second = run(app, project, {"old.txt": None, "src/new.py": "new\n"})
    run(app, project, {"theirs.md": "theirs\n"}, session="s2")
    run(app, project, {"plan.md": "third\n"})

    assert app.get(f"/changes?entry={first}")["files"] == [{"path": "plan.md", "change": "changed"}]
    whole = {"plan.md": "changed", "old.txt": "removed", "src/new.py": "added"}
    assert changed(app.get("/changes?host=dsh&session=s1")) == whole
    assert changed(app.get("/changes?host=codex&session=s1")) == {}
    assert "old.txt" in app.cli("rollback", second, "--dry-run").stdout
    assert not (project.root / "old.txt").exists()

    reply = app.post("/rollback", {"entry": second})

    assert changed(reply) == {"plan.md": "changed", "old.txt": "added", "src/new.py": "removed"}
    assert (reply["leftAlone"], reply["missing"]) == ([], [])
    assert project.files() == {"plan.md", "old.txt", ".env", "theirs.md"}
    assert (project.root / "plan.md").read_text() == "second\n"
    assert app.request("POST", "/rollback", {"entry": second})[0] == 409


@pytest.mark.parametrize("command", ["undo", "rollback"])
def test_what_the_person_changed_since_is_left_alone_unless_forced(app, project, command):
    entry = run(app, project, {"plan.md": "the agent's\n", "old.txt": None})
    plan = project.write("plan.md", "the person's\n")

    done = app.cli(command, entry)

    assert (done.returncode, plan.read_text()) == (0, "the person's\n")
    assert (project.root / "old.txt").exists()
    assert "Not everything went back.\nLeft alone: plan.md\nWith --force" in done.stdout
    reply = json.loads(app.cli(command, entry, "--force", "--json").stdout)
    assert (changed(reply), reply["leftAlone"], plan.read_text()) == ({"plan.md": "changed"}, [], "first\n")


def test_a_diff_hides_secrets_and_keeps_text_as_text(app, project):
    key = "-----BEGIN PRIVATE KEY-----\nkey-secret\n"
    files = {"plan.md": "\x1b[2Jsecond\n", ".env": "KEY=new-secret\n", "deploy": key, "logo.png": b"\0"}
    entry = run(app, project, files)

    shown = app.cli("diff", entry).stdout

    assert "Changed: plan.md\n    @@ -1,1 +1,1 @@\n    -first\n    +<U+001B>[2Jsecond\n" in shown
    assert "Added: logo.png\n    It is not text.\n" in shown
    assert "Changed: .env\n    It may hold secrets." in shown
    assert app.cli("diff", "--session", "s1").stdout == shown
    assert not any(f"{each}-secret" in app.cli("diff", entry, "--json").stdout for each in ("new", "key"))
    assert "    -KEY=old-secret\n    +KEY=new-secret\n" in app.cli("diff", entry, "--secrets").stdout
    assert " · 4 changes · " in app.cli("log").stdout


def test_a_call_without_a_checkpoint_is_listed_as_that(app, project):
    app.post("/config", {"undo": {"leftOut": [str(project.root)]}})
    assert app.gate("rm old.txt", cwd=str(project.root))["decision"] == "pass"
    assert app.get("/activity")["entries"][0]["noCheckpoint"] == "left-out"
    assert "Partial Undo" in app.cli("log").stdout


def test_a_diff_lists_the_commits(app, project):
    project.init()
    app.gate("./release", cwd=str(project.root), callId="c")
    project.commit("Release it")
    app.post("/result", {"sessionId": "s1", "callId": "c", "ok": True})

    heading, commit = app.cli("diff", "--session", "s1").stdout.splitlines()

    assert heading == "Changed: main (git)"
    assert commit.endswith("Release it (Dev)")


def test_the_hook_token_and_a_bad_request_get_nothing(app, project):
    entry, token = run(app, project, {"plan.md": "second\n"}), app.endpoint["token"]
    for route in (f"/changes?entry={entry}&diffs=1", f"/activity/preview?entry={entry}&rollback=1"):
        assert app.request("GET", route, token=token)[0] == 403
    assert app.request("POST", "/rollback", {"entry": entry}, token=token)[0] == 403
    for query, status in {"": 400, "entry=x": 400, f"entry={entry}&session=s1": 400, "entry=99": 404}.items():
        assert app.request("GET", f"/changes?{query}")[0] == status
    assert [app.cli("diff", *words).returncode for words in ([], [entry, "--session", "s1"])] == [2, 2]
    assert (project.root / "plan.md").read_text() == "second\n"


def is_stored(app, project):
    return any(str(project.root).encode() in each.read_bytes() for each in app.home.glob("copies/*.db*"))


def test_the_first_checkpoint_starts_when_a_session_names_its_folder(app, project):
    assert not is_stored(app, project)
    app.post("/session", {"sessionId": "s1", "state": "idle", "cwd": str(project.root)})
    until(lambda: is_stored(app, project), "the first checkpoint", timeout=20)


def test_the_first_checkpoint_starts_at_a_sessions_first_hook(app, project):
    event = json.dumps({"session_id": "s1", "cwd": str(project.root)}).encode()
    (agent := ClaudeCode(Paths(app.user_home, app.home, app.home))).connect()
    subprocess.run(agent.command.words(agent.name, "SessionStart"), input=event, check=True)
    until(lambda: is_stored(app, project), "the first checkpoint", timeout=20)


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such a name")
def test_a_name_that_is_not_valid_text_is_shown_and_rolled_back(app, project):
    entry = run(app, project, {(name := "caf\udce9"): "new\n"})
    assert changed(app.get(f"/changes?entry={entry}")) == {name: "added"}
    assert "+new" in app.cli("diff", entry).stdout
    assert changed(app.post("/rollback", {"entry": entry})) == {name: "removed"}
