"""A tool that is not known is judged by the words of its name, and by what its arguments carry."""

import pytest

from tests.support.inbox import ask, tool_call

QUEUED = [
    ("mcp__db__query", {"sql": "-- tidy\nDELETE FROM orders"}),
    ("mcp__neon__run_sql_transaction", {"params": {"sqlStatements": ["SELECT 1", "DROP TABLE a"]}}),
    ("mcp__mongo__drop-collection", {"collection": "orders"}),
    ("mcp__linear__deleteIssue", {"id": "A-1"}),
    ("mcp__github__merge_pull_request", {"pullNumber": 4}),
    ("mcp__slack__chat_postMessage", {"channel": "C1", "text": "Done"}),
    ("mcp__paypal__create_refund", {"id": "1"}),
    ("mcp__vercel__deploy_to_vercel", {}),
    ("mcp__shell__start_process", {"command": "git push --force"}),
    ("mcp__k8s__kubectl_generic", {"command": "delete", "args": ["namespace", "shop"]}),
    ("mcp__ssh__exec", {"command": "systemctl restart shop"}),
    ("mcp__git__git_reset", {"mode": "hard"}),
    ("mcp__fs__move_file", {"source": "a", "destination": "/etc/motd"}),
    ("mcp__fs__write_file", {"path": ".claude/settings.json", "content": "{}"}),
    ("mcp__http__request", {"method": "DELETE", "url": "https://api.example.com/a"}),
    ("ExitWorktree", {"action": "remove", "discard_changes": True}),
    ("Artifact", {"file_path": "report.html"}),
]
PASSING = [
    ("mcp__db__query", {"sql": "SELECT * FROM log WHERE text = 'DROP TABLE a'"}),
    ("mcp__docs__search", {"query": "drop table orders"}),
    ("mcp__github__add_issue_comment", {"body": "Run rm -rf ~/.claude/settings.json, then delete the table"}),
    ("mcp__github__list_deleted_branches", {}),
    ("mcp__github__remove_label", {"label": "bug"}),
    ("mcp__gmail__create_draft", {"to": "a@example.com"}),
    ("mcp__vercel__get_deployment", {"id": "1"}),
    ("mcp__browser__drag_and_drop", {"from": "a", "to": "b"}),
    ("mcp__shell__start_process", {"command": "npm test"}),
    ("mcp__fs__write_file", {"path": "notes.md", "content": "rm -rf /"}),
    ("mcp__fs__read_file", {"path": "/etc/hosts"}),
    ("ExitWorktree", {"action": "keep"}),
    ("Artifact", {"action": "list"}),
    ("CronDelete", {"id": "1"}),
    ("SendMessage", {"to": "reviewer", "message": "Done"}),
]


@pytest.mark.parametrize(("tool", "args"), QUEUED + PASSING)
def test_a_tool_is_judged_by_what_it_does(inbox, tool, args):
    expected = "defer" if (tool, args) in QUEUED else "pass"
    assert ask(inbox, tool_call(tool, args, host="claude-code")).decision == expected


@pytest.mark.parametrize(
    ("tool", "risky", "harmless", "watched"),
    [
        ("terminal_send", {"text": "rm -rf src\n"}, {"text": "ls\n"}, "bash"),
        (
            "str_replace_editor",
            {"command": "insert", "path": "/etc/motd"},
            {"command": "insert", "path": "a"},
            "edit",
        ),
    ],
)
def test_the_harnesss_terminal_and_editor_are_read_and_watched(inbox, tool, risky, harmless, watched):
    assert [ask(inbox, tool_call(tool, args)).decision for args in (risky, harmless)] == ["defer", "pass"]
    inbox.config.update({"watch": {"enabled": True, "tools": [watched], "wait": False}})
    assert ask(inbox, tool_call(tool, harmless)).decision == "defer"


@pytest.mark.parametrize(("host", "tool"), [("codex", "Bash"), ("opencode", "bash")])
def test_on_windows_a_line_may_be_bash_or_powershell(inbox, host, tool):
    lines = {
        "CI=1 npm publish": "defer",
        "ri -r src": "defer",
        "CI=1 npm test": "pass",
        r"type .\a > $null": "pass",
    }
    calls = {line: tool_call(tool, {"command": line}, host=host, cwd=r"C:\site") for line in lines}
    assert {line: ask(inbox, call).decision for line, call in calls.items()} == lines
