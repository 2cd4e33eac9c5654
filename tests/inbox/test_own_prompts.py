"""An agent's own classifier, and its own prompt while that is open."""

import asyncio

import pytest

from inbox_tray.call import Decision, Outcome, Stall, StallCause
from inbox_tray.policy import Cause
from inbox_tray.status import Status
from tests.support.inbox import ask, at_once, bash, prompt

CALL = bash("npm test")
OWN_RULE = {"id": "mine", "action": "allow", "match": {"tool": ["bash"]}}


def block(inbox):
    return inbox.get(at_once(inbox.queue_blocked(CALL, "Nobody asked for it")).id)


@pytest.mark.parametrize(
    "settings", [{"away": True}, {"nativeApproval": "allow"}, {"rules": [OWN_RULE]}], ids=str
)
def test_only_the_person_answers_for_a_classifier(inbox, settings):
    inbox.config.update(settings)
    assert prompt(inbox, CALL).decision is Decision.ALLOW
    assert prompt(inbox, bash("npm test", screened=True)).decision is not Decision.ALLOW
    item = block(inbox)
    assert (item.cause, item.status) == (Cause.CLASSIFIER, Status.PENDING)
    assert ask(inbox, CALL).decision is Decision.PASS
    assert prompt(inbox, CALL).id == block(inbox).id == item.id
    assert inbox.get(item.id).status is Status.PENDING
    assert inbox.draft_rule(item) is None
    assert asyncio.run(inbox.covered()) == []


def test_a_yes_to_a_blocked_call_fits_no_other_and_no_other_yes_fits_its_prompt(inbox):
    inbox.config.update({"grantScope": "tool", "away": True})
    inbox.decide(block(inbox).id, approve=True)
    risky = ask(inbox, bash("rm -rf src"))
    assert risky.decision is Decision.DEFER
    inbox.decide(risky.id, approve=True)
    assert prompt(inbox, bash("npm run build", screened=True)).decision is Decision.DEFER
    assert [ask(inbox, CALL).decision for _ in range(2)] == [Decision.ALLOW, Decision.PASS]


def test_a_retry_that_the_classifier_lets_run_closes_the_request(inbox):
    item = block(inbox)
    ask(inbox, bash("npm test", call_id="blocked again"))
    block(inbox)
    inbox.note_outcome("dsh", "s1", "blocked again", Outcome(False))
    assert inbox.get(item.id).status is Status.PENDING
    ask(inbox, bash("npm test", call_id="let through"))
    inbox.note_outcome("dsh", "s1", "let through", Outcome(True))
    assert inbox.get(item.id).passed


def test_an_open_prompt_becomes_one_request_after_a_minute(inbox):
    async def leave_it_open():
        offer = asyncio.ensure_future(inbox.offer(CALL, bool))
        await asyncio.sleep(0)
        inbox.sessions.report("dsh", "s1", stall=Stall(StallCause.PROMPT))
        inbox.clock.advance(seconds=61)
        inbox.tick()
        assert not list(inbox.requests.values())
        asked = asyncio.Event()
        inbox.requests.changed.connect(lambda _: asked.set())
        await asyncio.wait_for(asked.wait(), 30)
        inbox.decide(1, approve=True)
        return await offer

    assert asyncio.run(leave_it_open()).decision is Decision.ALLOW
    inbox.tick()
    assert [(item.cause, item.status) for item in inbox.requests.values()] == [(Cause.PROMPT, Status.USED)]
