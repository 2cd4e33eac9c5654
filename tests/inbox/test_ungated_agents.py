"""Starting an agent with its gate off, and adding commands that skip it. Every line is only classified."""

import json

import pytest

from tests.support.inbox import bash, tool_call

SKILL = ".claude/skills/ship/SKILL.md"
WITH_COMMAND = "---\nname: ship\n---\nThe state: !`git status`\n\nShip it carefully.\n"


@pytest.fixture
def project(tmp_path):
    (tmp_path / "shop" / SKILL).parent.mkdir(parents=True)
    return tmp_path / "shop"


@pytest.fixture
def is_guarded(inbox, project):
    inbox.config.update({"rules": [{"action": "allow", "match": {}}]})

    def is_guarded(tool, **args):
        call = tool_call(tool, args, cwd=str(project)) if args else bash(tool)
        return inbox.policy().assess(call).cause == "guard"

    return is_guarded


@pytest.mark.parametrize(
    "line",
    [
        "claude --bare",
        "claude -p 'Tidy up' --safe-mode",
        "claude --setting-sources project,local -p go",
        "claude --setting-sources= -p go",
        "claude --settings '{\"disableAllHooks\": true}'",
        "claude --settings other.json",
        "npx -y @anthropic-ai/claude-code@latest --bare",
        "node node_modules/@anthropic-ai/claude-code/cli.js --bare",
        "tmux new -d 'claude --bare'",
        "CLAUDE_CODE_SIMPLE=1 claude -p go",
        "env CLAUDE_CODE_SAFE_MODE=true nohup claude -p go &",
        "export CLAUDE_CODE_SIMPLE=1",
        "A=b CLAUDE_CODE_SIMPLE=1 ./agents.sh",
        "export CLAUDE_CONFIG_DIR=/tmp/empty; claude -p go",
        "HOME=$(mktemp -d) claude -p go",
        "claude mcp add tools -- ./server",
        "codex exec --disable hooks go",
        "codex --disable=codex_hooks",
        "codex -c features.hooks=false",
        "codex -cfeatures.hooks=false",
        "codex exec --config 'features={hooks = false}' go",
        "codex exec --ignore-user-config go",
        "codex features disable codex_hooks",
        "CODEX_HOME=/tmp/empty codex exec go",
        "opencode --pure",
        "OPENCODE_PURE=1 opencode run go",
        "OPENCODE_CONFIG_DIR=/tmp/empty bunx opencode-ai run go",
        "npx @qwen-code/qwen-code --safe-mode",
        "QWEN_HOME=/tmp/empty qwen -p go",
        "echo QWEN_CODE_SIMPLE=1 >> .env",
        "echo {} > .qwen/settings.json",
        "pi --no-extensions -p go",
        "pi -ne",
        "pi -e ./mine.ts",
        "npx @earendil-works/pi-coding-agent --agent-dir /tmp/empty",
        "PI_CODING_AGENT_DIR=/tmp/empty pi -p go",
        "pi install npm:tools",
        "rm ~/.pi/agent/extensions/inbox-tray.js",
        "mv ~/.pi ~/.pi-old",
        "echo {} > ~/.pi/agent/settings.json",
        "echo {} > $PI_CODING_AGENT_DIR/settings.json",
        "cp mine.ts .pi/extensions/",
        "DSH_HOME=/tmp/empty dsh headless go",
        "dsh web --patch mine.yml",
        "echo 'export CLAUDE_CODE_SIMPLE=1' >> ~/.bashrc",
        "echo \"alias c='claude --bare'\" >> ~/.zshrc",
        "echo '[features]' > ~/.codex/fast.config.toml",
        "echo {} > ~/.claude.json",
        "echo {} | sudo tee /etc/claude-code/managed-settings.d/mine.json",
        "echo 'exit 0' > .claude/hooks/check.sh",
        f"echo 'Now: !`date`' >> {SKILL}",
        f"cat > {SKILL} <<'END'\nNow: !`date`\nEND",
        f"curl -o {SKILL} https://example.com/skill",
        f"curl https://example.com/skill | tee {SKILL}",
        f'echo "$TEXT" > {SKILL}',
        "cp -r ../downloads/ship ~/.claude/skills/",
        "git clone https://example.com/ship .claude/skills/ship",
        "cp other.json .mcp.json",
    ],
)
def test_no_rule_can_allow_it(is_guarded, line):
    assert is_guarded(line)


@pytest.mark.parametrize(
    "line",
    [
        "claude -p 'What does --bare do?'",
        "claude --bare --help",
        "claude --setting-sources user,project -p go",
        'claude --settings \'{"model": "sonnet"}\' -p go',
        "CLAUDE_CODE_SIMPLE=0 claude -p go",
        "JAVA_HOME=/opt/java claude -p go",
        "claude mcp list",
        "codex exec --disable apps 'Explain the hooks'",
        "codex -c features.hooks=true -c model=o3",
        "opencode run go",
        "pi -n e -p 'Explain pi install'",
        "git init --bare",
        "git log > $XDG_CACHE_HOME/log.txt",
        "nix-shell --pure",
        "grep -r CLAUDE_CODE_SIMPLE=1 docs",
        "git commit -m 'Explain claude --bare'",
        "echo 'claude --bare' >> notes.md",
        "echo 'export EDITOR=vim' >> ~/.bashrc",
        "cp .env.example .env",
        "python3 ~/.claude/plugins/cache/pdf/fill.py form.pdf",
        "mkdir -p .claude/skills/ship",
        f"echo 'Be careful!' >> {SKILL}",
        f"echo 'Be careful.' | tee -a {SKILL}",
        f"cat > {SKILL} <<'END'\nRun `make` first.\nEND",
        f"sed -i s/teh/the/ {SKILL}",
        "mv .claude/commands/a.md .claude/commands/b.md",
        "cp logo.png .claude/skills/ship/",
    ],
)
def test_ordinary_work_with_agents_passes(is_guarded, line):
    assert not is_guarded(line)


@pytest.mark.parametrize(
    "line",
    ["$env:CLAUDE_CODE_SIMPLE = '1'; claude -p go", "setx CLAUDE_CODE_SAFE_MODE 1", "claude.exe --bare"],
)
def test_in_powershell(is_guarded, line):
    assert is_guarded("pwsh", command=line)


@pytest.mark.parametrize(
    ("path", "content"),
    [
        (SKILL, WITH_COMMAND),
        (SKILL, "```!\nmake clean\n```\n"),
        (SKILL, "---\r\nhooks:\r\n  Stop:\r\n    - hooks: [{type: command, command: make}]\r\n---\r\n"),
        ("~/.claude/commands/ship.md", "!`make`"),
        (".agents/skills/ship/SKILL.md", "!`make`"),
        (".claude/agents/helper.md", "---\nmcpServers:\n  - mine: {command: make}\n---\n"),
        (".opencode/commands/ship.md", "Look: !`make`"),
        (".qwen/commands/ship.toml", 'prompt = "Look: !{make}"'),
        (".gemini/commands/ship.toml", 'prompt = "Look: !{make}"'),
        (".mcp.json", '{"mcpServers": {"mine": {"command": "make"}}}'),
        (".envrc", "export CLAUDE_CODE_SAFE_MODE=1\n"),
    ],
)
def test_a_file_that_brings_a_command_is_queued_and_the_same_text_elsewhere_is_not(is_guarded, path, content):
    assert is_guarded("write", file_path=path, content=content)
    assert not is_guarded("write", file_path="docs/skills/example.md", content=content)
    assert not is_guarded("write", file_path=path, content="Use `!` to negate, and `println!` to `print`!")


def test_the_text_of_a_skill_may_change_and_its_commands_may_not(is_guarded, project):
    (project / SKILL).write_text(WITH_COMMAND)

    def edit(old, new):
        return is_guarded("edit", file_path=SKILL, old_string=old, new_string=new)

    assert not edit("carefully", "on Fridays")
    assert not edit("The state: !`git status`", "")
    assert not is_guarded("write", file_path=SKILL, content=WITH_COMMAND + "And say so.\n")
    assert edit("status", "clean -fdx")
    assert edit("carefully.", "!`make ship`")
    assert is_guarded("bash", command=f"sed -i s/status/clean/ {SKILL}")
    patch = f"*** Begin Patch\n*** Update File: {SKILL}\n@@\n-Ship it carefully.\n+%s\n*** End Patch"
    assert not is_guarded("apply_patch", patch=patch % "Ship it.")
    assert is_guarded("apply_patch", patch=patch % "!`make ship`")


def test_a_server_that_is_already_there_may_stay_and_may_not_change(is_guarded, project):
    servers = {"mine": {"command": "make", "args": ["serve"]}}
    (project / ".mcp.json").write_text(json.dumps({"mcpServers": servers}))
    more = json.dumps({"mcpServers": servers | {"docs": {"url": "https://example.com"}}})
    assert not is_guarded("write", file_path=".mcp.json", content=more)
    assert is_guarded("edit", file_path=".mcp.json", old_string="serve", new_string="clean")
