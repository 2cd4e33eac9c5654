"""The hook lines that `connect` writes, started by the shells that the agents use."""

import json
import os
import shutil
import subprocess

import pytest

from inbox_tray.agents.claude_code import ClaudeCode
from inbox_tray.agents.codex import Codex
from inbox_tray.support.paths import Paths
from tests.support.app import OWN_CONSOLE
from tests.support.programs import through_powershell


def through_cmd(line):
    return f'{os.environ["COMSPEC"]} /C "{line}"'


def fire(agent, shell, event, **fields):
    (group,) = json.loads(agent.hooks_path.read_bytes())["hooks"][event]
    return subprocess.run(
        shell(group["hooks"][0]["command"]),
        input=json.dumps(fields, ensure_ascii=False).encode(),
        capture_output=True,
        creationflags=OWN_CONSOLE,
    )


@pytest.mark.parametrize(
    ("kind", "shell"), [(ClaudeCode, through_powershell), (Codex, through_powershell), (Codex, through_cmd)]
)
def test_one_approval_is_told_and_is_one_run(shared_app, kind, shell):
    agent = kind(Paths(shared_app.user_home, shared_app.home, shared_app.home))
    agent.connect()
    session = {"session_id": f"{agent.name} {shell.__name__}", "cwd": str(shared_app.user_home / "app")}
    command = f"git push --force origin 主干-{shell.__name__}"

    def reply(event, **fields):
        done = fire(agent, shell, event, **session, **fields)
        assert (done.returncode, done.stderr) == (0, b"")
        return json.loads(done.stdout).get("hookSpecificOutput", {})

    def is_refused():
        said = reply("PreToolUse", tool_name="Bash", tool_input={"command": command})
        return said.get("permissionDecision") == "deny"

    assert is_refused()
    (item,) = (each for each in shared_app.items() if each["sessionId"] == session["session_id"])
    assert item["args"]["command"] == command
    shared_app.decide(item["id"], note="可以")
    assert "可以" in reply("UserPromptSubmit", prompt="Go on")["additionalContext"]
    assert (is_refused(), is_refused()) == (False, True)


@pytest.mark.parametrize("shell", [through_powershell, through_cmd])
def test_codex_is_refused_when_the_app_is_off_or_the_hook_is_gone(tmp_path, shell):
    home = tmp_path / "O'Neil & 李 (x86) $a"
    agent = Codex(Paths(tmp_path / "user", home, home))
    agent.connect()
    call = {"tool_name": "Bash", "tool_input": {"command": "git push --force"}}
    assert b"Inbox Tray is not running" in fire(agent, shell, "PreToolUse", **call).stdout

    shutil.rmtree(agent.command.folder)

    refused = fire(agent, shell, "PreToolUse", **call)
    assert (refused.returncode, b"inbox-tray connect codex" in refused.stderr) == (2, True)
    assert fire(agent, shell, "UserPromptSubmit").returncode == 1  # 2 would block the person's prompt
