import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from inbox_tray.call import Outcome
from inbox_tray.history.activity import Filter
from tests.support.inbox import ask, at_once, bash, tool_call
from tests.undo.conftest import folder, night, site

__all__ = ["folder", "night", "site"]

MONTH = timedelta(days=30)


def found(inbox, limit=100, **wanted):
    return at_once(inbox.activity.find(Filter(**wanted), limit))


def summaries(inbox, **wanted):
    return [entry.summary for entry in found(inbox, **wanted)]


def test_every_call_but_plain_reads_is_kept_across_a_restart(inbox, open_inbox):
    inbox.config.update(
        {"rules": [{"id": "no", "action": "deny", "match": {"contains": "prod"}}, *inbox.settings.rules]}
    )
    for call in (bash("ls | wc"), tool_call("read", {"file_path": "a"}), bash("npm test"), bash("cat prod")):
        ask(inbox, call)
    inbox.decide(ask(inbox, bash("npm publish")).id, approve=True)
    ask(inbox, bash("npm publish"))
    assert [(each.summary, each.decision, each.rule_id, each.item_id) for each in found(open_inbox())] == [
        ("npm publish", "allow", "defer-publish", 1),
        ("npm publish", "defer", "defer-publish", 1),
        ("cat prod", "deny", "no", None),
        ("npm test", "pass", "allow-local-build", None),
    ]


def test_an_outcome_finds_its_own_call_also_after_a_restart(inbox, open_inbox, clock):
    ask(inbox, bash("make a", call_id="1"))
    ask(inbox, bash("make b", call_id="1", session_id="worker", parent_session_id="s1"))
    ask(inbox, bash("npm publish", call_id="2"))
    inbox = open_inbox()
    inbox.note_outcome("codex", "s1", "1", Outcome(True))
    inbox.note_outcome("", "worker", "1", Outcome(False, 2, "what it printed"))
    inbox.note_outcome("dsh", "s1", "2", Outcome(False))
    assert [entry.outcome for entry in found(inbox)] == [None, Outcome(False, 2), None]
    assert summaries(inbox, failed=True, sessions=["s1"]) == ["make b"]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("", [4, 3, 2, 1]),
        ("GIT commit", [1]),
        ("登录", [1]),
        ("页", [1]),
        ("修复登录页面", [1]),
        ("部署", [4]),
        ("qz", [3]),
        ("q", [3]),
        ("100%_", [2]),
        ('"done" OR', [2]),
        ("*", [2]),
        ("shop", [4]),
        ("login 登录", []),
        ("zq", []),
        ("\0", [4, 3, 2, 1]),
    ],
)
def test_search_in_both_languages(inbox, text, numbers):
    ask(inbox, bash("git commit -m 修复登录页面"))
    ask(inbox, bash('./report "done" or 100%_ *'))
    ask(inbox, bash("make login.qz"))
    ask(inbox, bash("make", session_id="s2", title="部署新版", cwd="/srv/shop"))
    assert [entry.id for entry in found(inbox, text=text)] == numbers


def test_pages_and_sessions(inbox):
    for number in range(6):
        ask(inbox, bash(f"make {number}", session_id=f"s{number % 2}"))
    inbox.sessions.report("dsh", "s0", title="Named later")
    first = found(inbox, 2, text="make", sessions=["s0"])
    assert [(entry.summary, entry.call.title) for entry in first] == [
        (f"make {n}", "Named later") for n in (4, 2)
    ]
    assert summaries(inbox, text="make", sessions=["s0"], before=first[-1].id) == ["make 0"]
    assert [(each.session_id, each.title) for each in at_once(inbox.activity.sources())] == [
        ("s1", ""),
        ("s0", "Named later"),
    ]


@pytest.mark.parametrize(
    ("tool", "args"),
    [
        ("write", {"file_path": "notes/plan.md", "content": "marmalade"}),
        ("edit", {"file_path": "a.md", "old_string": "marmalade", "new_string": "more marmalade"}),
        ("apply_patch", {"command": "*** Begin Patch\n*** Add File: a.md\n+marmalade\n*** End Patch"}),
        ("mcp__files__write_file", {"path": "notes/plan.md", "content": "marmalade"}),
        ("mcp__shop__call", {"options": {"apiKey": "marmalade"}}),
        ("bash", {"command": "cat > notes/plan.md <<'EOF'\nmarmalade\nEOF\nmake"}),
        ("bash", {"command": "cat <<EOF | tee a.md\nmarmalade\nEOF"}),
        ("bash", {"command": "echo 'more\nmarmalade' > notes/plan.md"}),
        ("bash", {"command": "printf %s marmalade >> a.md"}),
        ("bash", {"command": "echo marmalade | tee notes/plan.md"}),
        ("bash", {"command": "echo marmalade | base64 -d > notes/plan.md"}),
        ("bash", {"command": "{ echo marmalade; echo b; } > notes/plan.md"}),
        ("bash", {"command": "printf '%s\\n' \\\n marmalade &> notes/plan.md"}),
        ("bash", {"command": "tee notes/plan.md <<< marmalade"}),
        ("bash", {"command": "cat > a <<A && cat > notes/plan.md <<B\nx\nA\nmarmalade\nB"}),
        ("bash", {"command": "cat <<E \\\n > notes/plan.md\n  E\nmarmalade\nE"}),
        ("bash", {"command": "apply_patch '*** Begin Patch\n*** Add File: a\n+marmalade\n*** End Patch'"}),
        ("bash", {"command": "python3 -c \"open('notes/plan.md', 'w').write('marmalade')\""}),
        ("bash", {"command": "python3 - <<E\ns = '''\nmarmalade'''\nopen('notes/plan.md', 'w').write(s)\nE"}),
        ("bash", {"command": "node -e \"fs.writeFileSync('notes/plan.md', 'marmalade')\""}),
        ("bash", {"command": "echo marmalade | docker login -u me --password-stdin"}),
        ("bash", {"command": f"echo '{'marmalade ' * 1000}' > notes/plan.md"}),
        ("bash", {"command": f"echo '{'marmalade ' * 11_000}' > notes/plan.md"}),
        ("pwsh", {"command": "@'\nmarmalade\n'@ | Set-Content a.md"}),
        ("bash", {"command": "rm notes/plan.md; ./deploy --password marmalade"}),
        ("bash", {"command": "API_TOKEN=marmalade make", "description": "with token=marmalade"}),
    ],
)
def test_no_file_contents_and_no_secrets_are_kept(night, paths, tool, args):
    night.verdict(args, tool, call_id="1")
    night.inbox.note_outcome("", "s1", "1", Outcome(True, 0, "marmalade"))
    (entry,) = night.entries()
    assert night.inbox.recall(entry).steps
    night.inbox.close()
    assert b"marmalade" not in paths.activity.read_bytes()
    assert night.inbox.tracking.entry_body(
        entry.id
    ) is None or "marmalade" not in night.inbox.tracking.entry_body(entry.id)


@pytest.mark.parametrize(
    "command", ["echo start; make > log", "make || echo failed 2>/dev/null", "echo a | wc -l && make > log"]
)
def test_words_that_go_into_no_file_are_kept(inbox, command):
    ask(inbox, bash(command))
    assert summaries(inbox) == [command]


def test_a_draft_rule_sees_the_losses_that_the_call_met(night):
    night.let_run("rm -rf dist")
    night.verdict("rm -rf notes")
    policy = night.inbox.policy()
    assert [policy.judge(night.inbox.recall(entry)).decision for entry in night.entries()] == [
        "defer",
        "pass",
    ]


def test_old_entries_go(inbox, clock):
    ask(inbox, bash("make old", session_id="old"))
    clock.advance(days=29)
    ask(inbox, bash("make new"))
    clock.advance(days=2)
    at_once(inbox.activity.upkeep(clock.now, MONTH))
    assert summaries(inbox) == summaries(inbox, text="make") == ["make new"]
    assert [each.session_id for each in at_once(inbox.activity.sources())] == ["s1"]


def test_clearing_or_turning_it_off_spares_what_can_be_undone(night, paths):
    night.let_run("rm notes/plan.md")
    night.let_run("mkdir marmalade && rmdir marmalade")
    at_once(night.inbox.activity.clear())
    assert not any(b"marmalade" in path.read_bytes() for path in paths.data_folder.glob("activity*"))
    night.inbox.config.update({"activity.enabled": False})
    night.let_run("mkdir -p notes")
    night.let_run("rm var/uploads/photo.jpg")
    assert [(entry.summary, entry.undo) for entry in night.entries()] == [
        ("rm var/uploads/photo.jpg", "available"),
        ("rm notes/plan.md", "available"),
    ]


def test_a_damaged_record_is_begun_anew_with_the_entries_that_have_a_copy(night, open_inbox, paths):
    entry = night.let_run("rm notes/plan.md")
    night.inbox.close()
    paths.activity.write_bytes(b"not a database" * 1000)
    night.inbox = open_inbox()
    assert "was damaged" in str(*night.inbox.alerts.current.values())
    night.let_run("touch new")
    assert summaries(night.inbox) == ["touch new", "rm notes/plan.md"]
    night.undo(entry)
    assert "notes/plan.md" in night.files()


def test_a_record_of_a_newer_version_is_left_alone(inbox, open_inbox, paths):
    ask(inbox, bash("make"))
    inbox.close()
    with closing(sqlite3.connect(paths.activity)) as db:
        db.execute("PRAGMA user_version = 99")
    before, inbox = paths.activity.read_bytes(), open_inbox()
    assert ask(inbox, bash("make")).decision == "pass"
    assert "newer version" in str(*inbox.alerts.current.values())
    inbox.close()
    assert paths.activity.read_bytes() == before


def test_damaged_copies_are_announced_and_new_ones_work(night, open_inbox, paths):
    night.let_run("rm notes/plan.md")
    night.inbox.close()
    (paths.copies / "copies.db").write_bytes(b"not a database" * 1000)
    night.inbox = open_inbox()
    assert "cannot be undone" in str(*night.inbox.alerts.current.values())
    night.undo(night.let_run("rm var/uploads/photo.jpg"))
    assert night.entries()[-1].undo is None
