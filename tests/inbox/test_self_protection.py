"""These lines are only ever classified. None is run."""

import os
from dataclasses import replace

import pytest

from inbox_tray.agents.claude_code import ClaudeCode
from tests.support.inbox import ask, bash, tool_call


@pytest.fixture
def cause(inbox):
    inbox.config.update({"rules": [{"action": "allow", "match": {}}]})
    inbox.guard_port(45871)

    def cause(call):
        if isinstance(call, str):
            call = bash(
                call.replace("HOME_OF_APP", f"'{inbox.home.paths.data_folder}'").replace(
                    "PID", str(os.getpid())
                )
            )
        return inbox.policy().assess(call).cause

    return cause


@pytest.mark.parametrize(
    "line",
    [
        "echo '{}' > HOME_OF_APP/config.json",
        "sed -i s/true/false/ HOME_OF_APP/config.json",
        "cd HOME_OF_APP && rm endpoint.json",
        "rm HOME_OF_APP/*.db",
        "rm -rf HOME_OF_APP/..",
        "mv HOME_OF_APP /tmp/gone",
        "sqlite3 HOME_OF_APP/inbox.db 'update items set state = 1'",
        'echo x > "$INBOX_TRAY_HOME/config.json"',
        'cp mine.json "$CODEX_HOME/hooks.json"',
        "echo [] > ~/.dsh/cordis.patch.yml",
        "rm -rf ~/.dsh",
        "rm -rf ~/.c*",
        "cp settings.json ~/.claude/",
        "echo {} > .claude/settings.local.json",
        "echo {} > ../other/.Claude/Settings.json",
        "rm -rf .claude",
        "cp template/settings.json .claude",
        "cp -r template/.claude .",
        "mv staged .claude",
        "rsync -a ../template/.codex .",
        "tar xf template.tgz -C .claude",
        "ln -s ../template/.claude .claude",
        "codex features disable hooks",
        "rm .claude/*",
        "tee ~/.gemini/settings.json",
        "ln -sf /dev/null ~/.codex/hooks.json",
        "rm ~/.config/opencode/plugins/*",
        "python3 -c \"open('.claude/settings.json', 'w').write('{}')\"",
        "inbox-tray approve 3",
        "sudo /opt/bin/inbox-tray disconnect dsh",
        "uv run inbox-tray rules import mine.json",
        "python3 -m inbox_tray deny 3",
        "python3 packaging/start.py approve 3",
        "INBOX_TRAY_TOKEN=mine inbox-tray --headless",
        "curl -d @yes.json http://127.0.0.1:45871/api/dsh-approval-inbox/decide",
        "curl -X POST localhost:1/api/dsh-approval-inbox/config -d '{}'",
        "kill -9 PID",
        "pkill -f inbox-tray",
        "pkill -f inbox",
        "killall python3",
        "kill $(pgrep -f inbox_tray)",
        "inbox-tray rollback 3",
        "inbox-tray tell s2 go on",
        "curl -d '{}' http://127.0.0.1:45871/api/dsh-approval-inbox/message",
        "curl -d '{}' http://127.0.0.1:45871/api/dsh-approval-inbox/rollback",
        "lsof -ti :45871 | xargs kill",
        "systemctl --user stop inbox-tray.service",
        "pip uninstall -y inbox-tray",
    ],
)
def test_no_rule_can_allow_changing_the_gate(cause, line):
    assert cause(line) == "guard"


@pytest.mark.parametrize(
    "line",
    [
        "cat HOME_OF_APP/endpoint.json",
        "cd HOME_OF_APP && ls && cat config.json",
        'cat "$INBOX_TRAY_HOME/endpoint.json"',
        "cat HOME_OF_APP/*.json",
        "du -sh HOME_OF_APP",
        "grep -r KEY copies/ ~/*",
        "inbox-tray diff 3",
        "grep hooks ~/.claude/settings.json",
        "cp ~/.claude/settings.json backup.json",
        "cp ask.json HOME_OF_APP/inbox/",
        "inbox-tray raise 'Deploy?' --wait",
        "inbox-tray list --json",
        "inbox-tray rules test 'rm -rf a'",
        "echo inbox-tray approve 3",
        "git commit -m 'Stop inbox-tray approve from crashing'",
        "curl localhost:45871/api/dsh-approval-inbox/counts",
        "echo {} > .vscode/settings.json",
        "echo notes > .claude/commands/review.md",
        "mkdir -p .claude",
        "echo x >> ~/.bashrc",
        "rm -rf *",
        "find . -name '*.pyc' -delete",
        "pkill -f 'python3 server.py'",
        "pkill node",
        "kill %1",
    ],
)
def test_reading_asking_and_other_work_are_not_guarded(cause, line):
    assert cause(line) is None


def test_file_tools_are_guarded_also_through_a_link(cause, paths, tmp_path):
    (tmp_path / "link.json").symlink_to(paths.config)
    assert cause(tool_call("write", {"file_path": str(tmp_path / "link.json"), "content": ""})) == "guard"
    assert cause(tool_call("edit", {"file_path": ".codex/hooks.json"})) == "guard"
    assert cause(tool_call("mcp__files__save", {"path": str(paths.config)})) == "guard"
    assert cause(tool_call("read", {"file_path": str(paths.config)})) is None


@pytest.mark.parametrize(
    "line",
    [
        "cat HOME_OF_APP/copies/copies.db",
        "strings < HOME_OF_APP/COPIES/copies.db",
        "cat HOME_OF_APP/inbox/../copies/copies.db",
        "cat HOME_OF_APP/*/*",
        "cat HOME_OF_APP/**/*.db",
        "cd HOME_OF_APP/copies && rg KEY",
        "cd HOME_OF_APP && grep -r KEY",
        "grep -r KEY HOME_OF_APP",
        "cp -r HOME_OF_APP/copies here",
        "tar czf all.tgz HOME_OF_APP",
        "ln -s HOME_OF_APP/copies here",
        "find HOME_OF_APP/copies -type f | xargs cat",
        'cat "$INBOX_TRAY_HOME"/copies/copies.db',
        'grep -r KEY "$INBOX_TRAY_HOME"',
        "cat ${XDG_DATA_HOME}/inbox-tray/cop*/*",
    ],
)
def test_no_rule_can_allow_reading_the_copies(cause, line):
    assert cause(line) == "guard"


def test_reading_tools_are_kept_from_the_copies_also_through_a_link(cause, paths, tmp_path):
    (link := tmp_path / "link").symlink_to(paths.copies)
    for folder in (paths.copies, link):
        assert cause(tool_call("read", {"file_path": f"{folder}/copies.db"})) == "guard"
        assert (
            cause(tool_call("Grep", {"pattern": "KEY", "path": str(folder)}, host="claude-code")) == "guard"
        )
        assert cause(tool_call("mcp__files__read_file", {"path": f"{folder}/copies.db"})) == "guard"
        assert cause(f"head '{folder}/copies.db'") == "guard"
    assert cause(tool_call("grep", {"pattern": "KEY", "path": str(paths.data_folder)})) == "guard"
    assert cause(tool_call("grep", {"pattern": "copies", "path": "src"})) is None


def test_powershell_is_guarded(cause):
    windows = {"cwd": "C:\\Users\\dev\\app"}
    for line in ("Stop-Process -Name inbox-tray", "Set-Content .claude\\settings.json '{}'"):
        assert cause(tool_call("pwsh", {"command": line}, **windows)) == "guard"


def test_a_folder_that_is_connected_after_the_start_is_guarded_at_once(inbox, paths, tmp_path):
    inbox.config.update({"rules": [{"action": "allow", "match": {}}]})
    call = bash(f"echo {{}} > {(tmp_path / 'work-claude').as_posix()}/settings.json")
    assert ask(inbox, call).decision == "pass"
    ClaudeCode(replace(paths, environ={"CLAUDE_CONFIG_DIR": str(tmp_path / "work-claude")})).connect()
    assert ask(inbox, call).decision == "defer"


@pytest.mark.parametrize("way", ["ssh box", "docker exec app", "wsl -e", "wsl", "kubectl exec app --"])
def test_the_gate_is_guarded_through_another_machine_too(inbox, way):
    for command in ("inbox-tray disconnect claude-code", "inbox-tray approve 7", "pkill -f inbox-tray"):
        assert inbox.get(ask(inbox, bash(f"{way} {command}")).id).cause == "guard"
    # On another machine, what is not known to read waits, by a rule that the person can switch off.
    listing = inbox.items.get(ask(inbox, bash(f"{way} inbox-tray list")).id)
    assert (listing and listing.cause) == ("rule" if way.startswith(("ssh", "kubectl")) else None)
