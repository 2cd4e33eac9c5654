import pytest

from inbox_tray.inbox import Raised, ledger
from inbox_tray.support.errors import Conflict, NotFound
from tests.support.inbox import ask, bash, tool_call

RISKY = bash("rm -rf build")


def approved(inbox, call=RISKY):
    return inbox.decide(ask(inbox, call).id, approve=True).id


def deliver(inbox):
    for notice in inbox.deliveries.take("dsh"):
        inbox.deliveries.acknowledge(notice.id, ok=True)


def test_one_approval_is_one_run(inbox):
    first = approved(inbox)
    verdicts = [ask(inbox, RISKY) for _ in range(3)]
    assert [(each.decision, each.id) for each in verdicts] == [("allow", first), ("defer", 2), ("defer", 2)]
    assert (inbox.get(first).status, inbox.get(2).attempts) == ("used", 2)


def test_a_grant_and_its_use_survive_restarts(open_inbox):
    approved(open_inbox())
    assert ask(open_inbox(), RISKY).decision == "allow"
    assert ask(open_inbox(), RISKY).decision == "defer"


@pytest.mark.parametrize(
    "retry",
    [
        tool_call("bash", {"command": "rm -rf build", "description": "Again", "timeoutMs": 5}),
        bash("cd /home/dev/app && rm -rf build", cwd="/home/dev"),
        tool_call("bash", {"command": "rm -rf build", "workdir": "app"}, cwd="/home/dev/"),
        bash("rm -rf build", session_id="worker", parent_session_id="s1"),
    ],
)
def test_a_grant_fits_a_reworded_retry(inbox, retry):
    approved(inbox)
    assert ask(inbox, retry).decision == "allow"


@pytest.mark.parametrize(
    "other",
    [
        bash("rm -rf build src"),
        bash("rm -rf build", session_id="s2"),
        bash("rm -rf build", host="other"),
        bash("rm -rf build", cwd="/home/dev/web"),
        bash("cd .. && rm -rf build"),
        tool_call("bash", {"command": "rm -rf build", "workdir": "/"}),
        tool_call("bash", {"command": "rm -rf build", "sandbox_permissions": "danger-full-access"}),
    ],
)
def test_a_grant_fits_nothing_else(inbox, other):
    approved(inbox)
    assert ask(inbox, other).decision == "defer"
    assert ask(inbox, RISKY).decision == "allow"


def test_a_deny_rule_beats_a_grant_and_pausing_beats_both(inbox):
    approved(inbox)
    inbox.config.update({"rules": [{"action": "deny", "match": {"contains": "build"}, "reason": "Keep it"}]})
    verdict = ask(inbox, RISKY)
    assert verdict.decision == "deny"
    assert "Keep it" in verdict.reason
    assert "Do not try again" in verdict.reason
    inbox.config.update({"enabled": False})
    assert ask(inbox, RISKY).decision == "pass"


def test_a_widened_grant_skips_what_waits_was_denied_or_is_guarded(inbox):
    inbox.config.update({"grantScope": "tool"})
    inbox.decide(ask(inbox, bash("rm -rf denied")).id, approve=False)
    ask(inbox, bash("rm -rf waiting"))
    approved(inbox)
    lines = ("ls", "rm -rf denied", "rm -rf waiting", "inbox-tray approve 1", "rm -rf other", "rm -rf more")
    decisions = [ask(inbox, bash(line)).decision for line in lines]
    assert decisions == ["pass", "defer", "defer", "defer", "allow", "defer"]


def test_a_grants_time_starts_at_delivery(inbox, clock):
    first = approved(inbox)
    clock.advance(hours=5)
    inbox.tick()
    deliver(inbox)
    clock.advance(minutes=29)
    inbox.tick()
    assert inbox.get(first).status == "approved"
    clock.advance(minutes=1)
    assert ask(inbox, RISKY).decision == "defer"
    assert inbox.get(first).status == "expired"


def test_expire_hours_ends_pending_items_and_undelivered_grants(inbox, clock):
    granted, pending = approved(inbox), ask(inbox, bash("rm -rf other")).id
    clock.advance(hours=168)
    with pytest.raises(Conflict):
        inbox.decide(pending, approve=True)
    assert [inbox.get(each).status for each in (granted, pending)] == ["expired", "expired"]
    assert "did not fetch" in str(inbox.delivery_problem(inbox.get(granted)))


def test_a_revoked_grant_and_its_notice_are_gone(inbox):
    assert inbox.revoke(approved(inbox)).status == "cancelled"
    assert inbox.deliveries.take("dsh") == []
    assert ask(inbox, RISKY).decision == "defer"


def test_asking_after_a_denial_makes_a_new_marked_item(inbox):
    inbox.decide(ask(inbox, RISKY).id, approve=False)
    again = inbox.get(ask(inbox, RISKY).id)
    assert (again.id, again.denied_before) == (2, True)


def test_a_batch_decides_what_it_can(inbox):
    done, waiting = approved(inbox), ask(inbox, bash("rm -rf other")).id
    results = inbox.decide_many([done, waiting, 99], approve=False)
    assert (type(results[done]), results[waiting].status, type(results[99])) == (Conflict, "denied", NotFound)


def test_a_yes_to_a_raised_request_lets_no_call_through(inbox):
    inbox.config.update({"grantScope": "tool"})
    inbox.decide(
        inbox.raise_request(Raised(title="rm -rf build", kind="tool", session_id="s1")).id, approve=True
    )
    assert ask(inbox, RISKY).decision == "defer"


def test_max_queue_drops_the_oldest_finished_items_only(open_inbox):
    inbox = open_inbox()
    inbox.config.update({"maxQueue": 50})
    ids = [ask(inbox, bash(f"rm -rf d{number}")).id for number in range(53)]
    inbox.decide_many(ids[10:25], approve=False)
    assert len(inbox.items) == 53, "a denial stays until its agent is told"
    deliver(inbox)
    assert list(open_inbox().items) == ids[:10] + ids[13:]


def test_ids_are_never_reused(open_inbox, clock):
    inbox = open_inbox()
    inbox.config.update({"maxQueue": 50})
    ids = [inbox.raise_request(Raised(title="?")).id for _ in range(51)]
    inbox.decide(ids[-1], approve=False)
    clock.advance(minutes=1)
    inbox.decide_many(ids[:10], approve=False)
    assert ids[-1] not in inbox.items
    assert ask(open_inbox(), RISKY).id == 52


def test_a_full_inbox_refuses_new_calls_and_still_counts_retries(inbox, monkeypatch):
    monkeypatch.setattr(ledger, "MAX_OPEN", 1)
    ask(inbox, RISKY)
    refused = ask(inbox, bash("rm -rf other"))
    assert refused.decision == "deny"
    assert "inbox is full" in refused.reason
    assert ask(inbox, RISKY).id == 1


def test_a_crowded_inbox_keeps_a_fresh_decision(inbox):
    inbox.config.update({"maxQueue": 50})
    ids = [inbox.raise_request(Raised(title="?")).id for _ in range(60)]
    inbox.decide(ids[0], approve=True, note="Yes")
    assert inbox.get(ids[0]).note == "Yes"


def test_a_failed_notice_is_the_last_to_go(inbox):
    inbox.config.update({"maxQueue": 50})
    ids = [ask(inbox, bash(f"rm -rf d{number}")).id for number in range(50)]
    inbox.decide_many(ids[:2], approve=False)
    for item_id in ids[:2]:
        inbox.deliveries.acknowledge(item_id, ok=item_id != ids[0])
    ask(inbox, RISKY)
    assert [each in inbox.items for each in ids[:2]] == [True, False]


def test_a_widened_grant_does_not_cover_a_call_whose_approval_was_revoked(inbox):
    inbox.config.update({"grantScope": "tool"})
    revoked, other = ask(inbox, RISKY).id, ask(inbox, bash("rm -rf other")).id
    inbox.decide_many([revoked, other], approve=True)
    inbox.revoke(revoked)
    assert ask(inbox, RISKY).decision == "defer"


@pytest.mark.parametrize(
    ("session", "title", "is_new"), [("", "v1?", True), ("s1", "v2?", True), ("s1", "v1?", False)]
)
def test_a_yes_to_a_raised_request_does_not_answer_the_next_with_its_key(inbox, session, title, is_new):
    first = inbox.raise_request(Raised(title="v1?", dedupe_key="deploy", session_id=session))
    inbox.decide(first.id, approve=True)
    again = inbox.raise_request(Raised(title=title, dedupe_key="deploy", session_id=session))
    assert again.status == ("pending" if is_new else "approved")
