import asyncio

import pytest

from inbox_tray.call import Decision, SessionState
from inbox_tray.status import Status
from tests.support.inbox import ask, bash, tool_call

QUESTION = tool_call("ask_user_question", {"question": "Which port?"})


def type_prompt(inbox):
    inbox.sessions.report("dsh", "s1", state=SessionState.BUSY, prompt="Push it", typed=True)


def after(inbox, seconds):
    inbox.clock.advance(seconds=seconds)
    inbox.tick()
    return inbox.deliveries.take("dsh")


def test_decisions_at_reading_pace_go_out_as_one_notice(inbox):
    ids = [ask(inbox, bash(f"git push --force origin b{number}")).id for number in range(4)]
    for item_id in ids:
        assert not after(inbox, 7)
        inbox.decide(item_id, approve=item_id % 2 == 0, gather=True)
    inbox.take_back(ids[:1])
    (notice,) = after(inbox, 6)
    assert [f"#{each}" in notice.text for each in ids] == [False, True, True, True]


def test_they_can_be_sent_at_once_and_other_ways_of_deciding_do_not_wait(inbox):
    first, second = (ask(inbox, bash(f"git push --force origin {name}")).id for name in "ab")
    inbox.decide_many([first], approve=True, gather=True)
    inbox.decide(second, approve=True)
    assert [each.id for each in after(inbox, 0)] == [second]
    inbox.send_now()
    assert [each.id for each in after(inbox, 0)] == [first]


@pytest.mark.parametrize(("approves", "decision"), [(True, Decision.ALLOW), (False, Decision.DENY)])
async def test_a_risky_call_waits_for_someone_who_has_just_typed(inbox, approves, decision):
    inbox.config.update({"deskWaitSeconds": 60})
    type_prompt(inbox)
    loop = asyncio.get_running_loop()
    inbox.requests.changed.connect(
        lambda change: change.added and loop.call_soon(lambda: inbox.decide(1, approve=approves, gather=True))
    )
    assert (await inbox.ask(bash("git push --force"))).decision is decision
    assert not after(inbox, 30)


async def test_after_one_wait_in_vain_nothing_waits_until_the_next_prompt(inbox):
    inbox.config.update({"deskWaitSeconds": 0.01})
    type_prompt(inbox)
    assert inbox.get((await inbox.ask(bash("git push --force"))).id).status is Status.PENDING
    assert ask(inbox, bash("npm publish")).decision is Decision.DEFER
    assert ask(inbox, QUESTION).decision is Decision.DEFER
    type_prompt(inbox)
    assert ask(inbox, QUESTION).decision is Decision.PASS


@pytest.mark.parametrize(("settings", "minutes"), [({}, 0), ({"deskWaitSeconds": 30}, 3)])
def test_nothing_waits_by_default_or_long_after_the_prompt(inbox, settings, minutes):
    inbox.config.update(settings)
    type_prompt(inbox)
    inbox.clock.advance(minutes=minutes)
    assert {ask(inbox, call).decision for call in (bash("git push --force"), QUESTION)} == {Decision.DEFER}
