"""What the doctor is told of the settings that switch hooks off."""

import json
from dataclasses import replace

import pytest

from inbox_tray.agents.claude_code import ClaudeCode
from inbox_tray.agents.claude_code import hooks_off as claude_code_switches
from inbox_tray.agents.codex import Codex
from inbox_tray.agents.codex import config as codex_switches
from inbox_tray.support.paths import Paths

HOOKS_OFF = "[features]\nhooks = false\n"


@pytest.fixture
def paths(tmp_path, monkeypatch):
    for module in (claude_code_switches, codex_switches):
        monkeypatch.setattr(module, "MANAGED", tmp_path / "managed")
    (tmp_path / "project" / "src").mkdir(parents=True)
    (tmp_path / "project" / ".git").mkdir()
    monkeypatch.chdir(tmp_path / "project" / "src")
    return Paths(tmp_path / "home", tmp_path / "app", tmp_path / "app")


@pytest.fixture
def problems(paths, tmp_path):
    def problems(kind, files, **environ):
        agent = kind(replace(paths, environ=environ))
        agent.connect()
        for name, content in files.items():
            (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, dict):
                content = json.dumps((json.loads(path.read_bytes()) if path.exists() else {}) | content)
            path.write_text(content, "utf-8")
        return [text for text in map(str, agent.inspect().problems) if "was not found" not in text]

    return problems


@pytest.mark.parametrize(
    ("kind", "name", "content", "setting"),
    [
        (
            ClaudeCode,
            "managed/managed-settings.json",
            {"allowManagedHooksOnly": True},
            "allowManagedHooksOnly",
        ),
        (
            ClaudeCode,
            "managed/managed-settings.json",
            {"strictPluginOnlyCustomization": True},
            "strictPlugin",
        ),
        (
            ClaudeCode,
            "managed/managed-settings.d/1.json",
            {"strictPluginOnlyCustomization": ["hooks"]},
            "str",
        ),
        (ClaudeCode, "managed/managed-settings.json", {"env": {"CLAUDE_CODE_SIMPLE": "1"}}, "CODE_SIMPLE"),
        (ClaudeCode, "home/.claude/settings.json", {"env": {"CLAUDE_CODE_SAFE_MODE": "True"}}, "SAFE_MODE"),
        (ClaudeCode, "home/.claude.json", {"env": {"CLAUDE_CODE_SIMPLE": 1}}, "CLAUDE_CODE_SIMPLE"),
        (ClaudeCode, "project/.claude/settings.local.json", {"disableAllHooks": True}, "disableAllHooks"),
        (Codex, "managed/requirements.toml", "allow_managed_hooks_only = true", "allow_managed_hooks_only"),
        (Codex, "managed/requirements.toml", HOOKS_OFF, "hooks = false"),
        (Codex, "managed/config.toml", HOOKS_OFF, "hooks = false"),
        (Codex, "home/.codex/config.toml", "features.codex_hooks = false", "codex_hooks = false"),
        (Codex, "home/.codex/config.toml", "profiles.fast.features.hooks = false", "hooks = false"),
        (Codex, "home/.codex/fast.config.toml", HOOKS_OFF, "hooks = false"),
        (Codex, "project/.codex/config.toml", HOOKS_OFF, "hooks = false"),
    ],
)
def test_a_switch_is_named_with_its_file(problems, tmp_path, kind, name, content, setting):
    (problem,) = problems(kind, {name: content})
    assert str(tmp_path / name) in problem
    assert setting in problem


@pytest.mark.parametrize(
    ("kind", "files"),
    [
        (ClaudeCode, {"managed/managed-settings.json": {"strictPluginOnlyCustomization": ["skills"]}}),
        (ClaudeCode, {"managed/managed-settings.json": "[", "home/.claude.json": '["CLAUDE_CODE_SIMPLE"]'}),
        (ClaudeCode, {"home/.claude/settings.json": {"allowManagedHooksOnly": True, "env": 3}}),
        (ClaudeCode, {"home/.claude/settings.json": {"env": {"CLAUDE_CODE_SIMPLE": "0"}}}),
        (
            ClaudeCode,
            {
                "managed/managed-settings.json": {"allowManagedHooksOnly": True},
                "managed/managed-settings.d/later.json": {"allowManagedHooksOnly": False},
            },
        ),
        (Codex, {"home/.codex/config.toml": "features = {codex_hooks = false, hooks = true}"}),
        (Codex, {"home/.codex/config.toml": "features.hooks = true", "managed/config.toml": HOOKS_OFF}),
        (
            Codex,
            {"home/.codex/config.toml": "projects = 3\nprofiles.a = 1", "home/.codex/a.config.toml": "["},
        ),
    ],
)
def test_what_leaves_the_hooks_on_is_no_problem(problems, kind, files):
    assert problems(kind, files) == []


def test_a_variable_in_the_environment_is_named(problems):
    (problem,) = problems(ClaudeCode, {}, CLAUDE_CODE_SAFE_MODE="1", CLAUDE_CODE_SIMPLE="")
    assert "CLAUDE_CODE_SAFE_MODE" in problem


def test_codex_is_followed_into_the_projects_that_it_trusts(problems, tmp_path):
    levels = {"shop": "trusted", "project": "untrusted"}
    config = "".join(f"[projects.'{tmp_path / name}']\ntrust_level = '{levels[name]}'\n" for name in levels)
    files = {f"{name}/.codex/config.toml": HOOKS_OFF for name in levels}
    (problem,) = problems(Codex, files | {"home/.codex/config.toml": config})
    assert str(tmp_path / "shop") in problem
