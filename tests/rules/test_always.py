import pytest

from inbox_tray.settings.rules import factory_rules
from inbox_tray.support.errors import Conflict
from tests.support.inbox import ask, bash, tool_call


def always_allow(inbox, call):
    item = inbox.get(ask(inbox, call).id)
    rule = inbox.draft_rule(item)
    inbox.decide(item.id, approve=True, always=rule)
    return rule


def escalated(command):
    return tool_call("bash", {"command": command, "sandbox_permissions": "danger-full-access"})


def write(path):
    return tool_call("write", {"file_path": path, "content": path})


@pytest.mark.parametrize(
    ("call", "wider"),
    [
        (bash("rm -rf build"), bash("rm -rf build src")),
        (bash("rm -rf build"), bash("rm -rf build; rm -rf src")),
        (bash("rm -rf build"), bash("rm -rf build", cwd="/home/dev/web")),
        (bash("rm -rf build"), bash("rm -rf build", cwd="/home/dev/app/sub")),
        (bash("rm -rf build"), bash("cd / && rm -rf build")),
        (bash("rm -rf build"), bash("ssh example.com 'rm -rf build'")),
        (bash("rm -rf build"), bash("ls | xargs rm -rf build")),
        (bash("rm -rf build"), escalated("rm -rf build")),
        (bash("rm -rf *.o"), bash("rm -rf a.o")),
        (bash('rm -rf "$OUT"'), bash('OUT=src; rm -rf "$OUT"')),
        (bash("cd web && rm -rf dist && git reset --hard"), bash("git reset --hard")),
        (bash("rm -rf a", cwd="/srv/[id]*"), bash("rm -rf a", cwd="/srv/i")),
        (bash("rm -rf a", cwd="C:\\dev\\app"), bash("rm -rf a", cwd="D:\\dev\\app")),
        (escalated("make install"), escalated("make uninstall")),
        (write("/etc/app/*.conf"), write("/etc/app/b.conf")),
    ],
)
def test_the_rule_covers_the_call_and_nothing_wider(inbox, call, wider):
    always_allow(inbox, call)
    assert inbox.policy().assess(call).decision == "pass"
    assert inbox.policy().assess(wider).decision == "defer"


def test_it_sticks_inside_a_longer_line(inbox):
    always_allow(inbox, bash("rm -rf build"))
    assert inbox.policy().assess(bash("rm -rf build && make")).decision == "pass"


def test_it_goes_after_deny_rules_and_before_defer_rules(inbox):
    deny = {"id": "no", "action": "deny", "match": {"contains": "prod"}}
    inbox.config.update({"rules": [deny, *factory_rules()]})
    made = [always_allow(inbox, bash(line)).id for line in ("rm -rf a", "rm -rf b")]
    assert [rule.id for rule in inbox.settings.rules[:4]] == ["no", *made, factory_rules()[0].id]


def test_it_beats_a_defer_rule_that_stands_before_a_deny_rule(inbox):
    defer = {"action": "defer", "order": 1, "match": {"contains": "make"}}
    inbox.config.update({"rules": [defer, {"action": "deny", "order": 2, "match": {"contains": "prod"}}]})
    always_allow(inbox, bash("make"))
    assert inbox.policy().assess(bash("make")).decision == "pass"


@pytest.mark.parametrize(
    "call",
    [bash("inbox-tray approve 1"), bash("if true; then rm -rf a"), tool_call("ask_user_question", {})],
)
def test_no_rule_is_offered_where_none_could_work(inbox, call):
    assert inbox.draft_rule(inbox.get(ask(inbox, call).id)) is None


def test_a_secret_stays_out_of_the_rule_which_still_covers_that_call_alone(inbox, paths):
    line = "NPM_TOKEN={} npm publish"
    always_allow(inbox, bash(line.format("hunter2-the-first")))
    assert "hunter2" not in paths.config.read_text("utf-8")
    assert inbox.policy().assess(bash(line.format("hunter2-the-first"))).decision == "pass"
    assert inbox.policy().assess(bash(line.format("hunter2-the-other"))).decision == "defer"


def test_an_argument_that_is_named_as_a_secret_stays_out_of_the_rule_and_the_summary(inbox, paths):
    def drop(secret):
        return tool_call("mcp__db__drop_database", {"name": "shop", "login": {"cookie": secret}})

    assert inbox.get(ask(inbox, drop("$hunter2")).id).summary == "mcp__db__drop_database shop ••••"
    always_allow(inbox, drop("$hunter2"))
    assert "hunter2" not in paths.config.read_text("utf-8")
    assert [inbox.policy().assess(drop(each)).decision for each in ("$hunter2", "other")] == ["pass", "defer"]


def test_the_rule_is_not_saved_when_the_decision_fails(inbox):
    item = inbox.get(ask(inbox, bash("git push --force")).id)
    rule = inbox.draft_rule(item)
    inbox.decide(item.id, approve=False)
    with pytest.raises(Conflict):
        inbox.decide(item.id, approve=True, always=rule)
    assert inbox.settings.rules == factory_rules()


async def test_waiting_calls_that_a_new_rule_covers_are_found(inbox):
    for session in ("s1", "s2", "s3"):
        ask(inbox, bash("git push --force", session_id=session))
    ask(inbox, bash("npm publish"))
    assert await inbox.covered() == []
    inbox.decide(1, approve=True, always=inbox.draft_rule(inbox.get(1)))
    assert await inbox.covered() == [2, 3]
