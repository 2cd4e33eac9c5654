"""What Away answers for tools that are not a shell, and with `awayApproves`."""

import pytest

from tests.support.inbox import ask, bash, prompt, tool_call

LOOKUPS = [
    ("claude-code", "WebFetch", {"url": "https://example.com/docs", "prompt": "Sum it up"}),
    ("claude-code", "WebSearch", {"query": "delete a branch"}),
    ("claude-code", "Skill", {"skill": "commit"}),
    ("claude-code", "mcp__docs__query-docs", {"query": "use effect"}),
    ("claude-code", "mcp__github__pull_request_read", {"method": "get_diff"}),
    ("codex", "mcp__linear__list_issues", {}),
    ("codex", "mcp__github__get_workflow_run", {}),
    ("codex", "mcp__docs__resolve-library-id", {}),
    ("codex", "mcp__git__git_status", {}),
    ("opencode", "webfetch", {"url": "https://example.com"}),
    ("opencode", "jira_getIssue", {"id": "A-1"}),
    ("qwen-code", "web_fetch", {"url": "https://example.com"}),
    ("dsh", "mcp__postgres__query", {"sql": "SELECT count(*) FROM orders;"}),
    ("dsh", "mcp__supabase__execute_sql", {"query": "select id from t"}),
]
OTHERS = [
    ("opencode", "webfetch", {"url": "https://example.com", "method": "POST"}),
    ("claude-code", "WebFetch", {"url": "file:///etc/passwd"}),
    ("dsh", "mcp__github__create_issue", {}),
    ("dsh", "mcp__x__list_create", {}),
    ("dsh", "mcp__x__search_index_update", {}),
    ("dsh", "mcp__x__resolve_issue_by_id", {}),
    ("dsh", "mcp__x__frobnicate", {}),
    ("dsh", "mcp__x__toggle_status", {}),
    ("dsh", "mcp__x__reorder_list", {}),
    ("dsh", "mcp__x__get_or_create_user", {}),
    ("dsh", "mcp__x__search_replace", {}),
    ("dsh", "mcp__x__find_files", {"delete": True}),
    ("dsh", "mcp__x__list_jobs", {"action": "retry"}),
    ("dsh", "mcp__x__create_issue", {"action": "toggle", "dry_run": True}),
    ("dsh", "mcp__vault__get_secret", {}),
    ("dsh", "mcp__postgres__query", {"sql": "SELECT 1; UPDATE t SET a = 1 WHERE b = 2"}),
    ("dsh", "mcp__postgres__query", {"sql": "SELECT setval('s', 1)"}),
    ("dsh", "mcp__postgres__query", {"sql": "VACUUM"}),
]


@pytest.mark.parametrize(("calls", "expected"), [(LOOKUPS, "allow"), (OTHERS, "defer")])
def test_only_a_lookup_is_approved(inbox, calls, expected):
    inbox.config.update({"away": True})
    answers = [(each, prompt(inbox, tool_call(*each[1:], host=each[0])).decision) for each in calls]
    assert [each for each, answer in answers if answer != expected] == []


def test_without_away_the_prompt_is_left_to_the_agent(inbox):
    inbox.config.update({"awayApproves": "everything"})
    assert prompt(inbox, tool_call("web_search", {"query": "x"})).decision == "pass"


def test_everything_is_only_what_the_gate_passes(inbox, tmp_path):
    inbox.config.update({"away": True, "awayApproves": "everything"})
    assert prompt(inbox, bash("mystery --go")).decision == "allow"
    assert prompt(inbox, bash("git push --force")).decision == "defer"
    assert prompt(inbox, bash("mystery --go", screened=True)).decision == "defer"
    assert prompt(inbox, tool_call("ask_user_question", {"question": "Which?"})).decision != "allow"
    (tmp_path / "shop/notes").mkdir(parents=True)
    (tmp_path / "shop/notes/a.md").write_text("mine")
    cwd = str(tmp_path / "shop")
    inbox.decide(ask(inbox, bash("rm -rf notes", cwd=cwd)).id, approve=False)
    assert prompt(inbox, bash("rm notes/a.md", cwd=cwd)).decision == "defer"
