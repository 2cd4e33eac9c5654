"""What happens when the agent is about to show its own prompt."""

import pytest

from inbox_tray.settings.rules import factory_rules
from tests.support.inbox import ask, bash, prompt

OWN, FACTORY, NEITHER, MIXED = "frob a", "npm test", "twiddle", "frob a && twiddle"


@pytest.mark.parametrize(
    ("mode", "away", "expected"),
    [
        ("rule", False, ["allow", "pass", "pass", "pass"]),
        ("rule", True, ["allow", "allow", "defer", "defer"]),
        ("allow", False, ["allow"] * 4),
        ("defer", False, ["defer"] * 4),
    ],
)
def test_native_approval(inbox, mode, away, expected):
    own = {"action": "allow", "match": {"contains": "frob"}}
    inbox.config.update({"nativeApproval": mode, "away": away, "rules": [own, *factory_rules()]})
    assert [prompt(inbox, bash(line)).decision for line in (OWN, FACTORY, NEITHER, MIXED)] == expected


def test_no_mode_approves_what_the_gate_would_queue(inbox):
    inbox.config.update({"nativeApproval": "allow"})
    assert prompt(inbox, bash("rm -rf a")).decision == "defer"
    assert prompt(inbox, bash("ls", escalation="danger-full-access")).decision == "defer"


def test_a_spent_grant_answers_one_prompt(inbox):
    inbox.config.update({"nativeApproval": "defer"})
    call = bash(NEITHER)
    inbox.decide(prompt(inbox, call).id, approve=True)
    assert ask(inbox, call).decision == "allow"
    assert [prompt(inbox, call).decision for _ in range(2)] == ["allow", "defer"]


def test_a_receipt_is_short_lived(inbox, clock):
    call = bash("rm -rf a")
    inbox.decide(ask(inbox, call).id, approve=True)
    ask(inbox, call)
    clock.advance(minutes=2)
    assert prompt(inbox, call).decision == "defer"


def test_an_unused_receipt_does_not_answer_for_the_next_call(inbox):
    inbox.config.update({"nativeApproval": "defer"})
    call = bash(NEITHER)
    inbox.decide(prompt(inbox, call).id, approve=True)
    assert [ask(inbox, call).decision for _ in range(2)] == ["allow", "pass"]
    assert prompt(inbox, call).decision == "defer"
