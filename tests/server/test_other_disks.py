"""Each installed bridge shows the app which folder it sees. A mount namespace stands in for a container."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from inbox_tray.agents import Hosts
from inbox_tray.support.folder_id import folder_id
from inbox_tray.support.paths import Paths
from tests.support.needs import require

DRIVER = Path(__file__).parents[1] / "upgrade" / "drive_bridge.mjs"
BRIDGES = pytest.mark.parametrize("host", ["claude-code", "codex", "qwen-code", "dsh", "opencode"])
IN_A_NAMESPACE = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has mount namespaces")


def make_project(folder):
    (folder / "notes").mkdir(parents=True)
    (folder / "notes" / "plan.md").write_text(str(folder))
    (folder / ".env").write_text("WORD=1")
    return folder


@pytest.fixture
def project(tmp_path):
    return make_project(tmp_path / "it's 项目")


def ask(app, host, command, cwd, mounts=()):
    """The item that the call makes. `mounts` are options for bwrap."""
    agent = Hosts(Paths(app.user_home, app.home, app.home)).agents[host]
    agent.connect()
    # The model's own `cwd` comes first, and must not be taken for the event's.
    args = {"cwd": str(app.root), "command": command}
    if host in ("dsh", "opencode"):
        require(shutil.which("node"), "Node.js")
        words = [shutil.which("node"), DRIVER, host, app.user_home, app.home / "endpoint.json"]
        sent = {"tool": "bash", "args": args, "session": "s1", "cwd": str(cwd)}
    else:
        words = agent.command.words(host, "PreToolUse")
        sent = {"tool_input": args, "tool_name": "Bash", "session_id": "s1", "cwd": str(cwd)}
    if mounts:
        require(shutil.which("bwrap"), "bubblewrap")
        words = ["bwrap", "--dev-bind", "/", "/", *mounts, *words]
    done = subprocess.run(words, input=json.dumps(sent).encode(), env=app.env, capture_output=True)
    assert b"queued this call" in done.stdout, done
    return app.items()[-1]


@BRIDGES
def test_on_the_same_disk_a_delete_can_be_undone(app, project, host):
    assert ask(app, host, "rm -rf notes", project)["canBeUndone"]


@BRIDGES
@IN_A_NAMESPACE
def test_the_same_folder_mounted_at_the_same_path_is_the_same_disk(app, project, host):
    mounts = ("--tmpfs", project, "--bind", project, project)
    assert ask(app, host, "rm -rf notes", project, mounts)["canBeUndone"]


@BRIDGES
@IN_A_NAMESPACE
def test_other_files_at_the_same_path_get_no_promise_of_undo(app, project, host):
    mounts = ("--bind", make_project(app.root / "other"), project)
    item = ask(app, host, "rm -rf notes", project, mounts)
    assert not item["canBeUndone"]
    assert "plan.md" not in json.dumps(app.get(f"/item/preview?id={item['id']}"))


@BRIDGES
@IN_A_NAMESPACE
def test_a_secrets_file_waits_where_the_project_has_another_path(app, project, host):
    (mount := app.root / "mount").mkdir()
    mounts = ("--tmpfs", mount, "--bind", project, mount / "work")
    assert not ask(app, host, "rm .env", mount / "work", mounts)["canBeUndone"]


def test_an_http_hook_shows_no_folder_and_gets_no_promise_of_undo(app, project):
    event = {"session_id": "s1", "cwd": str(project), "tool_name": "Bash"}
    event |= {"tool_input": {"command": "rm -rf notes"}}
    url = "{url}/api/dsh-approval-inbox/hooks/claude-code/PreToolUse?token={token}".format(**app.endpoint)
    build_opener(ProxyHandler({})).open(url, json.dumps(event).encode()).close()
    assert not app.item(1)["canBeUndone"]


def test_another_program_may_leave_the_field_out(app, project):
    said = ({}, {"folderId": folder_id(str(project))}, {"folderId": "1:1"})
    for number, fields in enumerate(said):
        app.gate("rm -rf notes", cwd=str(project), sessionId=f"s{number}", **fields)
    assert [item["canBeUndone"] for item in app.items()] == [True, True, False]
