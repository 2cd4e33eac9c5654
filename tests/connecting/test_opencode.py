import json
import os
import re
import sys
from dataclasses import replace
from functools import partial

import pytest

from inbox_tray.agents.opencode import OpenCode
from inbox_tray.present.preview import preview
from inbox_tray.support.errors import Problem
from inbox_tray.support.paths import Paths
from tests.support.inbox import ask, tool_call
from tests.support.project import Project

OWN_FILES = {
    "opencode.jsonc": '\ufeff{\r\n  // 我的设置\r\n  "model": "a/b",\r\n}'.encode(),
    "opencode.json": b"{ not even JSON",
    "plugins/mine.js": b"export const Mine = async () => ({})\n",
}
needs_links = pytest.mark.skipif(os.name == "nt", reason="needs POSIX links")


@pytest.fixture
def opencode(tmp_path):
    app = tmp_path / "收件箱 it's $& `#1`"
    return OpenCode(Paths(tmp_path / "home 用户", app, app))


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def endpoint_in(bridge):
    return json.loads(re.search(r"^const ENDPOINT_FILE = (.*)", bridge.read_text("utf-8"), re.MULTILINE)[1])


def call(tool, args, **fields):
    return tool_call(tool, args, host="opencode", **fields)


def test_the_home_follows_xdg_config_home(opencode, tmp_path):
    assert opencode.home == tmp_path / "home 用户" / ".config" / "opencode"
    moved = OpenCode(replace(opencode.paths, environ={"XDG_CONFIG_HOME": str(tmp_path / "other")}))
    assert moved.home == tmp_path / "other" / "opencode"


def test_a_new_home_is_connected_and_taken_away_again(opencode):
    assert not opencode.inspect().installed
    report = opencode.connect()
    assert str(opencode.bridge) in str(*report.changed)
    assert "Restart" in str(*report.to_do)
    assert endpoint_in(opencode.bridge) == str(opencode.paths.endpoint)
    state = opencode.inspect()
    assert (state.installed, state.connected, state.current, state.problems) == (True, True, True, ())

    assert str(opencode.bridge) in str(*opencode.disconnect().changed)
    assert not opencode.home.exists()
    assert opencode.disconnect().changed == ()


def test_the_bridge_needs_no_other_file_and_exports_only_its_plugin(opencode):
    opencode.connect()
    source = opencode.bridge.read_text("utf-8")
    assert {each.partition(":")[0] for each in re.findall(r" from '(.*)'", source)} == {"node"}
    assert re.findall(r"^export [\w ]+", source, re.MULTILINE) == [
        "export default ",
        "export const InboxTray ",
    ]


def test_the_users_files_stay_as_they_were_and_connecting_twice_changes_nothing(opencode):
    for name, content in OWN_FILES.items():
        put(opencode.home / name, content)
    before = files(opencode.home)
    opencode.connect()
    connected, inode = files(opencode.home), opencode.bridge.stat().st_ino
    assert connected == before | {opencode.bridge: connected[opencode.bridge]}

    report = opencode.connect()
    assert (report.changed, report.to_do, opencode.bridge.stat().st_ino) == ((), (), inode)
    opencode.disconnect()
    assert files(opencode.home) == before


def test_a_bridge_that_git_or_notepad_has_saved_again_is_current(opencode):
    opencode.connect()
    opencode.bridge.write_text(opencode.bridge.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert opencode.inspect().current


@pytest.mark.parametrize("old", [b"// Inbox Tray's bridge for OpenCode, as it once was\n", b""])
def test_connecting_again_renews_an_old_or_emptied_bridge(opencode, old):
    put(opencode.bridge, old)
    assert not opencode.inspect().current
    assert len(opencode.connect().changed) == 1
    assert opencode.inspect().current


def test_connecting_from_another_app_home_points_the_bridge_there(opencode, tmp_path):
    opencode.connect()
    moved = OpenCode(replace(opencode.paths, data_folder=tmp_path / "moved"))
    assert not moved.inspect().current
    moved.connect()
    assert endpoint_in(moved.bridge) == str(moved.paths.endpoint)


@pytest.mark.parametrize(
    ("inside", "cause"),
    [("", "is not Inbox Tray's bridge"), ("index.js", "Cannot read")],
    ids=["file", "folder"],
)
def test_something_else_under_the_bridges_name_is_left_alone(opencode, inside, cause):
    put(opencode.bridge / inside, content := "// 我的插件".encode("gbk"))
    for action in (opencode.connect, opencode.disconnect):
        with pytest.raises(Problem, match=cause) as raised:
            action()
        assert str(opencode.bridge) in str(raised.value)
    assert files(opencode.home) == {opencode.bridge / inside: content}
    assert cause in str(*opencode.inspect().problems)


@needs_links
@pytest.mark.parametrize("linked", [".", "plugins"])
def test_a_folder_that_is_linked_to_dotfiles_keeps_its_link(opencode, tmp_path, linked):
    link, dotfiles = opencode.home / linked, tmp_path / "dotfiles"
    dotfiles.mkdir()
    link.parent.mkdir(parents=True)
    link.symlink_to(dotfiles)
    opencode.connect()
    assert len(files(dotfiles)) == 1
    opencode.disconnect()
    assert (link.is_symlink(), list(dotfiles.iterdir())) == (True, [])


def test_pure_mode_is_reported(opencode):
    pure = OpenCode(replace(opencode.paths, environ={"OPENCODE_PURE": "true"}))
    to_do = pure.connect().to_do
    (problem,) = pure.inspect().problems
    assert "OPENCODE_PURE" in str(problem)
    assert problem in to_do


@pytest.mark.parametrize(
    "path",
    [
        "~/.config/opencode/plugins/inbox-tray.js",
        "~/.config/opencode/opencode.jsonc",
        "opencode.json",
        ".opencode/plugin/other.ts",
        ".opencode/opencode.json",
        "~/.config/opencode/service.json",
    ],
)
def test_what_could_take_the_gate_out_is_guarded(inbox, path):
    inbox.config.update({"rules": [{"id": "all", "action": "allow", "match": {"tool": ["*"]}}]})
    verdict = ask(inbox, call("write", {"filePath": path, "content": ""}))
    assert inbox.get(verdict.id).cause == "guard"


def test_an_mcp_tool_is_not_taken_for_a_tool_of_the_same_name(opencode):
    assert opencode.read(call("todowrite", {})).read_only
    intent = opencode.read(call("todo_write", {"description": "Pay the bill"}))
    assert (intent.read_only, intent.significant_args) == (False, {"description": "Pay the bill"})
    assert "mcp__my_mail__send" in opencode.read(call("my_mail_send", {})).names


@pytest.mark.parametrize("tool", ["bash", "shell"])
def test_on_windows_the_shell_tool_is_read_as_powershell(inbox, tool):
    line = {"command": "Remove-Item -Recurse build"}
    assert ask(inbox, call(tool, line, cwd="C:\\work\\app")).rule == "defer-destructive"


@pytest.mark.parametrize(
    ("tool", "args"),
    [
        ("edit", {"filePath": "a.txt", "oldString": "two", "newString": "三"}),
        ("write", {"filePath": "a.txt", "content": "one\n三\n"}),
        (
            "apply_patch",
            {"patchText": "*** Begin Patch\n*** Update File: a.txt\n@@\n one\n-two\n+三\n*** End Patch"},
        ),
    ],
)
def test_a_change_to_a_file_is_shown_as_a_diff(opencode, tmp_path, tool, args):
    (tmp_path / "a.txt").write_text("one\ntwo\n")
    intent, project = opencode.read(call(tool, args, cwd=str(tmp_path))), Project(tmp_path)
    (diff,) = preview(partial(project.analyze, intent), project.disk(intent), {}).diffs
    assert diff.text.splitlines()[1:] == [" one", "-two", "+三"]


@pytest.mark.parametrize(
    ("tool", "args", "decision"),
    [
        ("execute", {"code": "await tools.db.query({sql: 'drop table users'})"}, "pass"),
        ("db_query", {"sql": "drop table users"}, "defer"),
        ("webfetch", {"url": "https://api.github.com/repos/a/b", "method": "GET"}, "pass"),
        ("webfetch", {"url": "https://api.github.com/repos/a/b", "method": "DELETE"}, "defer"),
        ("opencode_worktree_remove", {"directory": "../tree"}, "pass"),
        ("opencode_worktree_remove", {"directory": "../tree", "force": True}, "defer"),
        ("patch", {"patchText": "*** Begin Patch\n*** Add File: /etc/motd\n+a\n*** End Patch"}, "defer"),
        ("opencode_session_move", {"directory": "web"}, "pass"),
        ("opencode_session_move", {"directory": "/etc"}, "defer"),
        ("shell", {"command": "opencode service set env OPENCODE_CONFIG_DIR /srv"}, "defer"),
        ("shell", {"command": "opencode2 api post /api/session/ses_1/shell"}, "defer"),
        ("shell", {"command": "opencode service status"}, "pass"),
        ("patch", {"patchText": "no patch"}, "defer"),
    ],
)
def test_version_2s_tools_are_judged_by_what_they_do(inbox, tool, args, decision):
    assert ask(inbox, call(tool, args)).decision == decision


def test_a_folder_is_granted_in_either_versions_settings(opencode, tmp_path):
    one, two = ((tmp_path / name).as_posix() for name in ("one", "two"))
    rule = {"action": "external_directory", "resource": f"{two}/*", "effect": "allow"}
    others = [rule | {"action": "read", "resource": "/*"}, "stray"]
    settings = {"permission": {"external_directory": {f"{one}/*": "allow"}}, "permissions": [rule, *others]}
    put(opencode.home / "opencode.json", json.dumps(settings).encode())
    assert list(opencode.granted_folders(opencode.read(call("shell", {})).place)) == [one, two]


def test_the_resume_command_reopens_the_root_session_in_its_folder(opencode):
    worker = call("bash", {}, cwd="/srv/my 项目", session_id="ses_2", parent_session_id="ses_1")
    assert opencode.resume_command(worker) == "opencode '/srv/my 项目' --session ses_1"


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc, which not even root can write")
def test_where_the_bridge_cannot_be_written_a_copy_is_offered(opencode):
    opencode.home.mkdir(parents=True)
    opencode.bridge.parent.symlink_to("/proc/self")
    with pytest.raises(Problem, match="put a copy of"):
        opencode.connect()
    assert "InboxTray" in (opencode.paths.data_folder / opencode.bridge.name).read_text("utf-8")
