"""When a request goes to the phone, and how many messages that takes."""

import pytest

from inbox_tray.support.alerts import GATE_TOPIC
from inbox_tray.support.text import Text
from tests.support.inbox import ask, bash


def queue(inbox, numbers):
    return [ask(inbox, bash(f"git push --force origin b{number}")).id for number in numbers]


async def test_at_the_desk_a_request_is_sent_once_it_has_waited(phone, clock):
    phone.inbox.config.update({"away": False, "phone.afterMinutes": 10})
    decided, waiting = queue(phone.inbox, range(2))
    clock.advance(minutes=9)
    assert await phone.settled() == []
    phone.inbox.decide(decided, approve=True)
    clock.advance(minutes=1)
    card = await phone.card_of(waiting)
    assert await phone.settled() == [card]


async def test_going_away_sends_what_waits(phone):
    phone.inbox.config.update({"away": False})
    (item_id,) = queue(phone.inbox, [1])
    assert await phone.settled() == []
    phone.inbox.config.update({"away": True})
    assert (await phone.card_of(item_id)).buttons


async def test_a_burst_is_one_summary_from_which_the_cards_are_paged(phone):
    ids = queue(phone.inbox, range(6))
    summary = await phone.shown("6 requests are waiting")
    ids += queue(phone.inbox, range(6, 8))
    phone.inbox.decide(ids.pop(0), approve=False)
    await phone.shown("7 requests are waiting")
    assert await phone.settled() == [summary]

    await phone.press(summary, "Show the next 5")
    await phone.shown("2 requests are waiting")
    await phone.press(summary, "Show the next 2")
    assert await phone.shown("No more requests") is summary
    assert not summary.buttons
    assert [each.text.rpartition("#")[2] for each in (await phone.settled())[1:]] == list(map(str, ids))


async def test_a_steady_run_of_requests_also_becomes_a_summary(phone):
    for number in range(3):
        await phone.card(f"git push --force origin early{number}")
    queue(phone.inbox, [1])
    assert list((await phone.shown("1 request is waiting")).buttons) == ["Show it"]


async def test_a_later_burst_rings_again_and_retires_the_old_summary(phone, clock):
    queue(phone.inbox, range(4))
    old = await phone.shown("4 requests are waiting")
    clock.advance(minutes=20)
    queue(phone.inbox, range(4, 8))
    assert await phone.shown("8 requests are waiting") is not old
    await phone.until(lambda: not old.buttons)


async def test_a_summary_that_was_deleted_is_sent_again(phone):
    ids = queue(phone.inbox, range(5))
    (await phone.shown("5 requests are waiting")).is_deleted = True
    phone.inbox.decide(ids[0], approve=False)
    assert (await phone.shown("4 requests are waiting")).buttons


async def test_a_lost_gate_is_told_at_once_and_only_once(phone, clock):
    phone.inbox.config.update({"away": False})
    phone.inbox.alerts.show("fault", Text("Something else"))
    phone.inbox.alerts.show(f"{GATE_TOPIC}lost codex", Text("Codex is not guarded"))
    warning = await phone.shown("Codex is not guarded")
    await phone.settled()
    await phone.tasks.stop()
    await phone.start()
    assert await phone.settled() == [warning]
    phone.inbox.alerts.clear(f"{GATE_TOPIC}lost codex")
    clock.advance(minutes=1)
    assert await phone.shown("is over") is warning


async def test_a_rate_limit_is_waited_out(phone):
    phone.chat.too_often = 1
    await phone.card()
    refused, taken = [at for method, _, at in phone.chat.requests if method in ("sendMessage", "POST")]
    assert taken - refused >= 0.95  # what the service asked for, less the coarse ticks of Windows' clock
    assert len(phone.chat.messages) == 1


async def test_a_remark_that_the_service_refuses_holds_up_nothing(phone):
    phone.chat.refuses_text = "Nothing else is read here"
    phone.chat.type("hello")
    await phone.until(lambda: phone.chat.refusals)
    assert (await phone.card())[1].buttons


async def test_a_card_loses_its_buttons_though_its_new_text_is_refused(phone):
    item_id, card = await phone.card()
    phone.chat.refuses_text = "forbidden-word"
    phone.inbox.decide(item_id, approve=False, note="forbidden-word")
    await phone.until(lambda: not card.buttons)
    assert "Denied" in card.text


async def test_a_summary_whose_text_is_refused_rings_only_once(phone):
    phone.chat.refuses_text = "app ("
    ids = queue(phone.inbox, range(6))
    summary = await phone.shown("6 requests are waiting")
    phone.inbox.decide(ids[0], approve=False)
    assert await phone.shown("5 requests are waiting") is summary


@pytest.mark.parametrize("chat", ["feishu"], indirect=True)
@pytest.mark.parametrize(
    ("remotes", "button"),
    [(["origin"], "Approve"), (["git@hub.invalid:app"], "Approve"), (list("abcdef"), "Show the next 5")],
    ids=["card", "respelled card", "summary"],
)
async def test_a_time_out_leaves_no_second_message(phone, remotes, button):
    phone.chat.holds_receipts = True
    for remote in remotes:
        ask(phone.inbox, bash(f"git push --force {remote}"))
    (first,) = await phone.until(lambda: phone.chat.messages)
    phone.chat.release_receipts(are_lost=True)
    await phone.until(lambda: phone.chat.pings > 1 and phone.state.is_up)
    assert await phone.settled() == [first]
    assert (await phone.press(first, button)).startswith(("Approved", "The cards are on their way"))


@pytest.mark.parametrize("chat", ["feishu"], indirect=True)
async def test_a_warning_with_a_mail_address_keeps_its_text(phone):
    phone.inbox.alerts.show(f"{GATE_TOPIC}lost codex", Text("See /home/dev@corp/.codex"))
    assert "/home/dev[at]corp/.codex" in (await phone.shown("may not be guarded")).text
