import base64
import json
import os
import shutil
import stat
import sys

import pytest

from inbox_tray.agents.claude_code import ClaudeCode
from inbox_tray.agents.codex import Codex
from inbox_tray.agents.hooked.command import HookCommand
from inbox_tray.agents.hooked.hooks_file import forget_values
from inbox_tray.agents.qwen_code import QwenCode
from inbox_tray.support.errors import Problem
from inbox_tray.support.paths import Paths

THEIRS = {"matcher": "Bash", "hooks": [{"type": "command", "command": "检查 --all"}]}
SETTINGS = {"description": "我的设置", "hooks": {"PreToolUse": [THEIRS], "Stop": []}}
TEXT = json.dumps(SETTINGS, ensure_ascii=False, indent="\t")


@pytest.fixture(params=[ClaudeCode, Codex, QwenCode])
def agent(request, tmp_path):
    data = tmp_path / "my 收件箱"
    return request.param(Paths(tmp_path / "home", data, data))


def save(agent, content):
    agent.home.mkdir(parents=True, exist_ok=True)
    agent.hooks_path.write_bytes(content)


def load(agent):
    return json.loads(agent.hooks_path.read_text("utf-8"))


def snapshot(folder):
    return {
        path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()
    }


def test_connecting_adds_hooks_after_the_users_and_nothing_else(agent):
    save(agent, TEXT.encode())
    assert not agent.inspect().connected

    report = agent.connect()

    assert str(agent.hooks_path) in str(report.changed[-1])
    settings = load(agent)
    assert settings.keys() == SETTINGS.keys()
    theirs, ours = settings["hooks"]["PreToolUse"]
    assert theirs == THEIRS
    assert ours == {"hooks": [agent.handlers()["PreToolUse"]]}
    assert agent.inspect().connected
    assert agent.inspect().current


@pytest.mark.parametrize("agent", [ClaudeCode, Codex], indirect=True)
def test_only_the_gating_hooks_block_when_they_fail(agent):
    blocking = {payload for payload, handler in agent.handlers().items() if "onFailure" in handler}
    assert blocking == {"PreToolUse", "PermissionRequest"}


def test_connecting_twice_changes_nothing(agent, tmp_path):
    agent.connect()
    before = snapshot(tmp_path)
    assert agent.connect().changed == ()
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode(),
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        b'{"hooks":{}, "n": 1.50}',
        b"",
        b"\xef\xbb\xbf\r\n",
    ],
    ids=["tabs", "bom-crlf", "utf-16", "one-line", "empty", "blank"],
)
def test_disconnecting_restores_every_byte(agent, content):
    save(agent, content)
    agent.connect()
    assert "PermissionRequest" in load(agent)["hooks"]
    agent.disconnect()
    assert agent.hooks_path.read_bytes() == content
    assert agent.disconnect().changed == ()


def test_disconnecting_removes_what_connecting_made(agent):
    agent.connect()
    agent.disconnect()
    assert not agent.home.exists()


def test_no_copy_of_the_settings_outlives_the_connection(agent):
    save(agent, TEXT.encode())
    agent.connect()
    agent.disconnect()
    records = snapshot(agent.paths.data_folder / "connections")
    assert [json.loads(content) for content, _ in records.values()] == [{}]


def test_disconnecting_keeps_later_changes_and_the_files_style(agent):
    save(agent, TEXT.replace("\n", "\r\n").encode())
    agent.connect()
    agent.hooks_path.write_bytes(agent.hooks_path.read_bytes().replace("我的".encode(), b"new "))
    agent.disconnect()
    assert load(agent) == SETTINGS | {"description": "new 设置"}
    assert agent.hooks_path.read_bytes().startswith(b'{\r\n\t"description"')


def test_disconnecting_works_when_the_apps_data_is_gone(agent):
    save(agent, b'{"description": "mine"}')
    agent.connect()
    shutil.rmtree(agent.paths.data_folder)
    assert not agent.inspect().current
    agent.disconnect()
    assert load(agent) == {"description": "mine"}


@pytest.mark.parametrize(
    "content",
    [
        b'# note\n{"a": 1}',
        b'{"a": 1,}',
        b"[]",
        b'{"hooks": []}',
        b'{"hooks": {"Stop": [3]}}',
        b'{"a": "\xd6\xd0"}',
    ],
)
def test_a_file_that_cannot_be_read_is_left_untouched(agent, content):
    save(agent, content)
    for change in (agent.connect, agent.disconnect):
        with pytest.raises(Problem, match="The file was not changed"):
            change()
    assert agent.hooks_path.read_bytes() == content
    assert str(agent.hooks_path) in str(agent.inspect().problems[0])


@pytest.mark.skipif(os.name == "nt", reason="links and modes")
def test_a_linked_file_keeps_its_link_and_mode(agent, tmp_path):
    target = tmp_path / "dotfiles.json"
    target.write_text("{}")
    target.chmod(0o644)
    agent.home.mkdir(parents=True)
    agent.hooks_path.symlink_to(target)
    agent.connect()
    assert agent.hooks_path.is_symlink()
    assert stat.S_IMODE(target.stat().st_mode) == 0o644
    agent.disconnect()
    assert target.read_text() == "{}"


@pytest.mark.skipif(os.name == "nt", reason="Windows has no launcher")
def test_an_upgrade_to_another_place_leaves_the_agents_settings_alone(agent, monkeypatch):
    agent.connect()
    before = agent.hooks_path.read_bytes()
    monkeypatch.setattr(sys, "executable", "/opt/new version/python")
    assert not agent.inspect().current

    agent.refresh()

    assert agent.inspect().current
    assert agent.hooks_path.read_bytes() == before


@pytest.mark.parametrize(
    "edit",
    [
        lambda group, handler: group.update(matcher="Edit"),
        lambda group, handler: handler.update({"async": True}),
        lambda group, handler: handler.update(timeout=1),
        lambda group, handler: handler.update(command=f"true || {handler['command']}"),
        lambda group, handler: group["hooks"].clear(),
    ],
    ids=["matcher", "async", "timeout", "command", "gone"],
)
def test_an_edit_that_lets_calls_past_is_a_fault_and_no_mere_update(agent, edit):
    agent.connect()
    (group,) = (settings := load(agent))["hooks"]["PreToolUse"]
    edit(group, group["hooks"][0])
    save(agent, json.dumps(settings).encode())
    assert (agent.inspect().current, agent.inspect().upgradable) == (False, False)


def test_refreshing_installs_nothing_for_an_agent_that_is_not_connected(agent, tmp_path):
    agent.refresh()
    assert snapshot(tmp_path) == {}


def test_hooks_of_another_data_folder_are_replaced_where_they_stand(agent, tmp_path):
    type(agent)(Paths(agent.paths.user_home, tmp_path / "old", tmp_path / "old")).connect()
    settings = load(agent)
    settings["hooks"]["PreToolUse"].append(THEIRS)
    save(agent, json.dumps(settings).encode())
    assert not agent.inspect().current

    agent.connect()

    assert load(agent)["hooks"]["PreToolUse"] == [{"hooks": [agent.handlers()["PreToolUse"]]}, THEIRS]


def test_a_home_that_only_the_terminal_names_is_guarded_by_the_app(agent, tmp_path):
    chosen = dict.fromkeys(("CLAUDE_CONFIG_DIR", "CODEX_HOME", "QWEN_HOME"), str(tmp_path / "work"))
    paths = agent.paths
    in_terminal = type(agent)(Paths(paths.user_home, paths.config_folder, paths.data_folder, chosen))
    in_terminal.connect()
    assert in_terminal.hooks_path.parent == tmp_path / "work"
    assert {in_terminal.hooks_path, agent.hooks_path} <= set(agent.guarded())


def test_a_frozen_build_runs_the_hook_itself_and_powershell_gets_its_quotes(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", "O'Neil’s $app/inbox-trayw.exe")
    command = HookCommand(tmp_path, windows=True)
    assert (
        command.line("codex")
        == f"& 'O''Neil’’s $app{os.sep}inbox-tray.exe' 'hook' '{command.folder}' 'codex'"
    )


def test_what_is_kept_for_restoring_holds_no_value_of_the_settings(agent):
    content = b'{"env":{"API_KEY":"sk-dummy-value", "NAME":"\\u4e2d\\/"},  "n": 1.50}'
    save(agent, content)
    agent.connect()
    (record,) = (path for path in agent.paths.connections.iterdir() if path.stem != agent.name)
    assert "dummy" not in record.read_text("utf-8")
    assert "content" not in json.loads(record.read_bytes())
    agent.disconnect()
    assert agent.hooks_path.read_bytes() == content


def test_a_whole_copy_from_format_1_loses_its_values_and_still_restores(agent):
    save(agent, content := b'{ "env" : {"API_KEY":"sk-dummy-value"} }')
    agent.connect()
    (record,) = (path for path in agent.paths.connections.iterdir() if path.stem != agent.name)
    encoded = base64.b64encode(content).decode()
    record.write_text(json.dumps({"path": str(agent.hooks_path), "content": encoded, "hadFolder": True}))
    forget_values(agent.paths.connections)
    assert encoded not in record.read_text("utf-8")
    agent.disconnect()
    assert agent.hooks_path.read_bytes() == content


def test_a_hard_link_stays_one_file(agent, tmp_path):
    save(agent, TEXT.encode())
    (other := tmp_path / "dotfile").hardlink_to(agent.hooks_path)
    agent.connect()
    assert other.samefile(agent.hooks_path)
    assert agent.inspect().connected
    agent.disconnect()
    assert other.read_bytes() == TEXT.encode()


@pytest.mark.parametrize(
    ("content", "mode", "cause"),
    [(b"{}", 0o444, "read-only"), (b'{"env": {"A": 1, "A": 2}}', 0o644, "“A” twice")],
)
def test_settings_that_cannot_be_rewritten_get_an_entry_to_paste(agent, content, mode, cause):
    save(agent, content)
    agent.hooks_path.chmod(mode)
    with pytest.raises(Problem, match=cause) as refusal:
        agent.connect()
    assert agent.hooks_path.read_bytes() == content

    agent.hooks_path.chmod(0o644)
    agent.hooks_path.write_text(str(refusal.value.text).partition("\n")[2], "utf-8")
    connection = agent.inspect()
    assert connection.connected
    assert connection.current
