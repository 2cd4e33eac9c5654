import json

import pytest

from inbox_tray.agents.claude_code import ClaudeCode
from inbox_tray.agents.hooked.sessions import HookedSession
from inbox_tray.call import Call
from inbox_tray.support.paths import Paths


@pytest.fixture
def agent(tmp_path):
    return ClaudeCode(Paths(tmp_path / "home", tmp_path / "app", tmp_path / "app"))


def call(tool, cwd="/srv/shop", **args):
    return Call("claude-code", "s1", tool, args, cwd=cwd)


@pytest.mark.parametrize(
    ("path", "is_routine"),
    [
        ("plans/refactor.md", True),
        ("projects/-work-shop/memory/MEMORY.md", True),
        ("agent-memory/reviewer/notes.md", True),
        ("projects/-work-shop/s1.jsonl", False),
        ("projects/-work-shop/memory/../../../settings.json", False),
        ("hooks/check.sh", False),
    ],
)
def test_only_plans_and_memory_are_its_own(agent, path, is_routine):
    intent = agent.read(call("Write", file_path=str(agent.home / path), content=""))
    assert intent.place.is_outside(intent.changes[0].path) is not is_routine


@pytest.mark.parametrize(
    ("tool", "language"), [("Bash", "bash"), ("Monitor", "bash"), ("PowerShell", "pwsh")]
)
def test_every_tool_that_runs_a_command_is_a_shell(agent, tool, language):
    assert agent.read(call(tool, command="ls")).script.language == language


def test_leaving_the_sandbox_is_an_escalation(agent):
    assert agent.read(call("Bash", command="ls", dangerouslyDisableSandbox=True)).escalation
    assert not agent.read(call("Bash", command="ls", dangerouslyDisableSandbox=False)).escalation


def test_the_users_title_beats_a_later_generated_one(agent, tmp_path):
    transcript = tmp_path / "s1.jsonl"
    session = HookedSession("s1", transcript=str(transcript))
    assert agent.results.title(session) == ""
    generated = "".join(json.dumps({"type": "ai-title", "aiTitle": title}) + "\n" for title in ("Old", "New"))
    transcript.write_text(generated + '{"type": "ai-title", "aiTi')
    assert agent.results.title(session) == "New"
    transcript.write_text(json.dumps({"type": "custom-title", "customTitle": "我的"}) + "\n" + generated)
    assert agent.results.title(session) == "我的"


def test_the_resume_command_opens_the_root_session_in_its_project(agent):
    worker = Call("claude-code", "w", "Bash", {}, project_dir="/srv/my shop", parent_session_id="s1")
    assert agent.resume_command(worker) == "cd '/srv/my shop' && claude --resume s1"
    on_windows = agent.resume_command(call("Bash", cwd="C:\\it's"))
    assert on_windows == "cd -LiteralPath 'C:\\it''s'; & 'claude' '--resume' 's1'"


def test_hooks_that_are_switched_off_are_a_problem(agent):
    agent.home.mkdir(parents=True)
    agent.hooks_path.write_text('{"disableAllHooks": true}')
    assert "disableAllHooks" in str(agent.connect().to_do[-1])
    assert "disableAllHooks" in str(agent.inspect().problems[0])
