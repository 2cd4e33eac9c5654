"""An approval fits the retry of the call that was shown, and nothing wider."""

import pytest

from inbox_tray.support.errors import Problem
from tests.support.inbox import ask, at_once, bash, prompt, tool_call


def approve(inbox, call):
    item_id = ask(inbox, call).id
    inbox.decide(item_id, approve=True)
    return item_id


def mcp(**args):
    return tool_call("mcp__chat__mute", args)


def shell(command, **args):
    return tool_call("bash", {"command": command, **args})


@pytest.fixture(autouse=True)
def _queue_mcp_calls(inbox):
    inbox.config.update({"rules": [{"action": "defer", "match": {"tool": "mcp__*"}}, *inbox.settings.rules]})


@pytest.mark.parametrize(
    ("call", "retry"),
    [
        (mcp(user="a"), tool_call("mcp__chat__mute", {"user": "a"}, cwd="/home/dev/app/src")),
        (
            tool_call("write", {"file_path": "/etc/motd", "content": "a"}),
            tool_call("write", {"file_path": "/etc/motd", "content": "a"}, cwd="/home/dev/app/src"),
        ),
        *(
            (tool_call(tool, args), tool_call(tool, args, cwd="/home/dev/app/src"))
            for tool, args in (
                ("mcp__db__query", {"sql": "DROP TABLE a"}),
                ("mcp__fs__delete_file", {"path": "/etc/a"}),
            )
        ),
        (bash("rm -rf src"), bash("rm  -rf   'src' ")),
        (bash("rm -rf 'a b'&&ls"), bash('rm -rf "a b" && ls')),
        (bash("rm -rf src", cwd="/home/dev/my app"), bash("cd my\\ app && rm -rf src", cwd="/home/dev")),
        (bash("rm -rf 'a&b'"), bash("cd app && rm -rf 'a&b'", cwd="/home/dev")),
        (shell("rm -rf src"), shell("rm -rf src", run_in_background=False)),
        (bash("rm -rf src", escalation="full"), bash("rm -rf src")),
    ],
)
def test_the_same_call_fits(inbox, call, retry):
    item_id = approve(inbox, call)
    verdict = ask(inbox, retry)
    assert (verdict.decision, verdict.id) == ("allow", item_id)


@pytest.mark.parametrize(
    ("call", "retry"),
    [
        (mcp(timeout=60), mcp(timeout=2_419_200)),
        (mcp(description="a"), mcp(description="b")),
        *(
            (tool_call(tool, args), tool_call(tool, args, cwd="/home/dev/app/src"))
            for tool, args in (
                ("mcp__shell__run", {"command": "rm -rf a"}),
                ("mcp__fs__delete_file", {"path": "a"}),
            )
        ),
        (bash("rm -rf src"), bash("rm -rf src", escalation="full")),
        (shell("rm -rf src"), shell("rm -rf src", sandbox_permissions="require_escalated")),
        (shell("rm -rf src"), shell("rm -rf src", run_in_background=True)),
        (bash("rm -rf 'a*'"), bash("rm -rf a*")),
        (bash("rm -rf 'a b'"), bash("rm -rf a b")),
        (bash("rm -rf '$X'"), bash('rm -rf "$X"')),
        (bash("make; rm -rf ./*", cwd="/home/dev/app/out"), bash("cd out && make; rm -rf ./*")),
        (bash("make || rm -rf ./*", cwd="/home/dev/app/out"), bash("cd out && make || rm -rf ./*")),
    ],
)
def test_a_wider_call_is_queued_again(inbox, call, retry):
    item_id = approve(inbox, call)
    assert ask(inbox, retry).decision == "defer"
    assert inbox.get(item_id).status == "approved"


def test_a_linked_folder_is_the_same_folder(inbox, tmp_path):
    (tmp_path / "real").mkdir()
    (tmp_path / "link").symlink_to(tmp_path / "real")
    approve(inbox, bash("git push --force", cwd=str(tmp_path / "real")))
    assert ask(inbox, bash("git push --force", cwd=str(tmp_path / "link"))).decision == "allow"


def test_a_prompt_to_leave_the_sandbox_is_not_answered_by_a_sandboxed_approval(inbox):
    approve(inbox, bash("rm -rf src"))
    assert ask(inbox, bash("rm -rf src")).decision == "allow"
    assert prompt(inbox, bash("rm -rf src", escalation="require_escalated")).decision == "defer"


@pytest.mark.parametrize(("approved", "status"), [(False, "cancelled"), (True, "used")])
def test_an_item_closes_when_its_call_passes_during_a_pause(inbox, approved, status):
    item_id = approve(inbox, bash("rm -rf src")) if approved else ask(inbox, bash("rm -rf src")).id
    inbox.config.update({"enabled": False})
    assert ask(inbox, bash("rm -rf src")).decision == "pass"
    inbox.config.update({"enabled": True})
    assert inbox.get(item_id).status == status
    assert ask(inbox, bash("rm -rf src")).decision == "defer"


def test_a_clock_that_is_put_back_does_not_stretch_an_approval(inbox, clock):
    item_id = approve(inbox, bash("rm -rf src"))
    inbox.deliveries.confirm([item_id])
    for change in ({"minutes": 20}, {"hours": -5}, {"minutes": 11}):
        clock.advance(**change)
        inbox.tick()
    assert inbox.get(item_id).status == "expired"


def test_a_caller_that_has_left_spends_no_approval(inbox):
    item_id = approve(inbox, bash("rm -rf src"))
    with pytest.raises(Problem):
        at_once(inbox.ask(bash("rm -rf src"), caller_gone=lambda: True))
    assert inbox.get(item_id).status == "approved"
