import pytest

from inbox_tray.policy.breadth import wider_than_it_looks
from inbox_tray.settings.rules import factory_rules
from tests.support.inbox import bash, tool_call
from tests.support.rules_editor import own_rule


@pytest.mark.parametrize(
    ("conditions", "example"),
    [
        ({"contains": "node_modules"}, "rm -rf node_modules ~/Documents"),
        ({"contains": "rm -rf build", "project": "shop"}, "rm -rf build ~/Documents"),
        ({"regex": "^rm -rf dist"}, "rm -rf dist ~/Documents"),
        ({"regex": "^git push"}, "git push --force"),
        ({"effect": "deletes-tree", "session": "night"}, "rm -rf .git"),
        ({"tool": "bash"}, "rm -rf .git"),
        ({"tool": "write"}, "write ~/.ssh/authorized_keys"),
        ({"exact": "git push --force-with-lease"}, "whichever branch is checked out"),
    ],
)
def test_a_wide_allow_rule_gets_an_example(inbox, conditions, example):
    assert example in str(wider_than_it_looks(own_rule("mine", "allow", **conditions), inbox.policy()))
    assert wider_than_it_looks(own_rule("mine", "deny", **conditions), inbox.policy()) is None


@pytest.mark.parametrize(
    "conditions",
    [
        {"path": "**/node_modules"},
        {"exact": "rm -rf .git"},
        {"regex": "^npm (test|run lint)$"},
        {"effect": "publishes"},
        {"tool": "mcp__mail__send"},
    ],
)
def test_a_rule_that_says_what_it_does_gets_none(inbox, conditions):
    assert wider_than_it_looks(own_rule("mine", "allow", **conditions), inbox.policy()) is None


def test_no_factory_rule_is_warned_of(inbox):
    assert not any(wider_than_it_looks(rule, inbox.policy()) for rule in factory_rules())


@pytest.mark.parametrize(
    ("call", "conditions", "example"),
    [
        (
            tool_call("mcp__db__query", {"sql": "DELETE FROM jobs"}),
            {"tool": "mcp__db__query"},
            "DROP TABLE users",
        ),
        (bash("rm -r tmp1"), {"regex": r"^rm -r tmp\d"}, "rm -r tmp1 ~/Documents"),
    ],
)
def test_the_call_that_a_rule_is_made_from_gives_more_examples(inbox, call, conditions, example):
    origin = inbox.policy().assess(call).analysis
    assert example in str(
        wider_than_it_looks(own_rule("mine", "allow", **conditions), inbox.policy(), origin)
    )
