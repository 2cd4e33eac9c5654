import pytest

from inbox_tray.inbox import Raised
from inbox_tray.settings.rules import factory_rules
from inbox_tray.support.errors import Conflict
from tests.support.inbox import NOON, OFF_PEAK, PEAK, ask, bash, tool_call

RISKY = bash("rm -rf build")
SEARCH = tool_call("web_search", {"queries": ["qt"]})


@pytest.fixture(autouse=True)
def _at_peak(clock):
    clock.now = PEAK


def approve(inbox, call=RISKY, **options):
    return inbox.decide(ask(inbox, call).id, approve=True, **options)


def test_an_approval_waits_for_the_boundary(inbox, clock):
    item = approve(inbox)
    retry = ask(inbox, RISKY)
    assert (item.status, retry.decision, retry.id) == ("held", "defer", item.id)
    assert NOON.astimezone().isoformat(timespec="minutes") in retry.reason
    assert (inbox.items.counts().pending, inbox.items.counts().held, inbox.deliveries.take("dsh")) == (
        0,
        1,
        [],
    )
    clock.now = NOON
    inbox.tick()
    assert len(inbox.deliveries.take("dsh")) == 1
    assert ask(inbox, RISKY).decision == "allow"


def test_an_answer_is_held_too(inbox, clock):
    assert approve(inbox, tool_call("ask_user_question", {}), note="Yes").status == "held"
    clock.now = NOON
    inbox.tick()
    assert inbox.get(1).status == "answered"


@pytest.mark.parametrize(
    ("call", "options", "status"),
    [
        (RISKY, {"now": True}, "approved"),
        (bash("rm -rf a", host="other"), {}, "approved"),
        (bash("rm -rf a", host="other", model="DeepSeek-V4"), {}, "held"),
    ],
)
def test_who_is_held(inbox, call, options, status):
    assert approve(inbox, call, **options).status == status


def test_denials_and_requests_with_no_session_are_not_held(inbox):
    assert inbox.decide(ask(inbox, RISKY).id, approve=False).delivery == "waiting"
    assert inbox.decide(inbox.raise_request(Raised(title="Deploy?")).id, approve=True).status == "approved"


def test_a_held_item_can_be_released_or_revoked(inbox):
    first, second = approve(inbox, note="Go on"), approve(inbox, bash("rm -rf other"))
    with pytest.raises(Conflict):
        inbox.decide(first.id, approve=True)
    released = inbox.decide(first.id, approve=True, now=True)
    assert (released.status, released.note) == ("approved", "Go on")
    assert inbox.decide(second.id, approve=False).status == "cancelled"


def test_turning_the_hold_off_releases_all(inbox):
    approve(inbox)
    ask(inbox, SEARCH)
    inbox.config.update({"peak": {"hold": False}})
    assert [item.status for item in inbox.items.values()] == ["approved", "answered"]


@pytest.mark.parametrize("later", [NOON, OFF_PEAK, NOON.replace(day=21)])
def test_a_hold_survives_a_restart_and_ends_whichever_way_the_clock_went(open_inbox, clock, later):
    approve(open_inbox())
    inbox = open_inbox()
    inbox.tick()
    assert inbox.get(1).status == "held"
    clock.now = later
    inbox.tick()
    assert inbox.get(1).status == "approved"


def test_max_hold_hours_ends_a_hold_at_peak_for_good(inbox, clock):
    inbox.config.update({"peak": {"maxHoldHours": 0.5}})
    approve(inbox)
    ask(inbox, SEARCH)
    clock.advance(minutes=30)
    inbox.tick()
    assert [ask(inbox, call).decision for call in (RISKY, SEARCH)] == ["allow", "pass"]


def test_costly_tools_hold_themselves_and_wake_their_session_once(inbox, clock):
    calls = [SEARCH, tool_call("subagent", {"prompt": "x"}), tool_call("task", {}, session_id="s2")]
    assert [inbox.get(ask(inbox, call).id).status for call in calls] == ["held"] * 3
    clock.now = NOON
    inbox.tick()
    first, second = inbox.deliveries.take("dsh")
    assert (first.session_id, second.session_id) == ("s1", "s2")
    assert "#1" in first.text
    assert "#2" in first.text
    inbox.deliveries.acknowledge(first.id, ok=True)
    assert [item.delivery for item in inbox.items.values()] == ["delivered", "delivered", "waiting"]
    assert ask(inbox, SEARCH).decision == "pass"


def test_a_release_is_no_approval(inbox, clock):
    ask(inbox, SEARCH)
    inbox.config.update({"rules": [{"action": "defer", "match": {"tool": "web_search"}}]})
    clock.now = NOON
    inbox.tick()
    assert inbox.get(ask(inbox, SEARCH).id).status == "pending"


def test_an_allow_rule_lets_a_costly_tool_run_at_peak(inbox):
    inbox.config.update({"rules": [{"action": "allow", "match": {"tool": "web_search"}}, *factory_rules()]})
    assert ask(inbox, SEARCH).decision == "pass"


def test_a_person_can_run_or_refuse_a_self_held_call(inbox):
    other = tool_call("subagent", {})
    inbox.decide(ask(inbox, SEARCH).id, approve=True, now=True)
    inbox.decide(ask(inbox, other).id, approve=False)
    assert ask(inbox, SEARCH).decision == "allow"
    assert "denied #2" in inbox.deliveries.take("dsh")[0].text


def test_denying_a_held_approval_tells_the_agent(inbox):
    inbox.decide(approve(inbox).id, approve=False, note="On second thoughts")
    (notice,) = inbox.deliveries.take("dsh")
    assert "the user denied #1" in notice.text
    assert "On second thoughts" in notice.text
