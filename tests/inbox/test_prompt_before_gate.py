"""An agent whose own prompt comes first asks twice about one call, and the gate has the last word."""

from inbox_tray.history.activity import Filter
from tests.support.inbox import ask, at_once, bash

RISKY = bash("git push --force")


def early_prompt(inbox, call):
    return at_once(inbox.prompt(call, before_gate=True))


def test_an_approval_answers_the_prompt_and_is_spent_once_at_the_gate(inbox):
    assert early_prompt(inbox, RISKY).decision == "defer"
    inbox.decide(1, approve=True)
    assert early_prompt(inbox, RISKY).decision == "allow"
    assert inbox.items[1].status == "approved"
    assert ask(inbox, RISKY).decision == "allow"
    assert inbox.items[1].status == "used"
    assert early_prompt(inbox, RISKY).decision == "defer"
    recorded = at_once(inbox.activity.find(Filter(), 10))
    assert [entry.decision for entry in recorded] == ["defer", "allow", "defer"]


def test_an_approval_of_a_mere_prompt_is_also_for_one_run(inbox):
    inbox.config.update({"nativeApproval": "defer"})
    call = bash("node serve.js")
    assert early_prompt(inbox, call).decision == "defer"
    inbox.decide(1, approve=True)
    assert [each(inbox, call).decision for each in (early_prompt, ask, early_prompt)] == [
        "allow",
        "allow",
        "defer",
    ]
