"""Who may decide, and that a press does what its card said, once."""

import asyncio
from dataclasses import replace

import pytest

from inbox_tray.call import Decision, Outcome
from inbox_tray.inbox import Status
from inbox_tray.notify.chat import outbox
from inbox_tray.phone.saved import Saved
from tests.support.inbox import bash


async def test_approve_lets_the_call_through_once_and_the_card_follows(phone):
    inbox, call = phone.inbox, bash("git push --force", call_id="c1")
    item_id, card = await phone.card(call)
    assert (await phone.press(card, "Approve")).startswith("Approved · From a phone")
    assert inbox.get(item_id).decided_in == phone.chat.service
    await phone.until(lambda: not card.buttons)
    assert "git push --force" in card.text

    assert (await inbox.ask(call)).decision is Decision.ALLOW
    inbox.note_outcome("dsh", "s1", "c1", Outcome(False, 1))
    assert await phone.shown("· Failed") is card
    assert (await phone.press(card, "Approve")).startswith("Nothing was changed.")
    assert (await inbox.ask(call)).decision is Decision.DEFER


async def test_a_reply_is_a_note_and_decides_nothing(phone):
    item_id, card = await phone.card()
    assert (await phone.type("yes", card)).startswith("Noted")
    await phone.type("用 --force-with-lease", card)
    assert phone.inbox.get(item_id).status is Status.PENDING
    await phone.press(card, "Deny")
    item = phone.inbox.get(item_id)
    assert (item.status, item.note) == (Status.DENIED, "yes\n用 --force-with-lease")


async def test_what_is_no_plain_reply_is_told_so(phone):
    _, card = await phone.card()
    assert "reply to its card" in await phone.type("/config enabled false")
    assert "plain text" in await phone.type("", card)
    assert phone.inbox.settings.enabled


async def test_a_decision_made_elsewhere_shows_on_the_card(phone):
    item_id, card = await phone.card()
    phone.inbox.decide(item_id, approve=False)
    assert await phone.shown("Denied · In the window") is card
    assert not card.buttons
    await phone.press(card, "Approve")
    assert phone.inbox.get(item_id).status is Status.DENIED


async def test_a_decision_that_is_taken_back_gets_a_new_card_and_the_old_stays_dead(phone):
    item_id, old = await phone.card()
    phone.inbox.decide(item_id, approve=True)
    phone.inbox.take_back([item_id])
    await phone.press(old, "Approve")
    assert (phone.inbox.get(item_id).status, phone.inbox.get(item_id).decided_in) == (Status.PENDING, "")
    await phone.press(await phone.card_of(item_id, other_than=old), "Approve")
    assert phone.inbox.get(item_id).status is Status.APPROVED


@pytest.mark.parametrize("are_lost", [False, True], ids=["late", "lost"])
async def test_a_decision_taken_back_before_the_cards_receipt_comes_kills_that_card(phone, are_lost):
    phone.chat.holds_receipts = True
    item_id, old = await phone.card()
    phone.inbox.decide(item_id, approve=True)
    phone.inbox.take_back([item_id])
    phone.chat.release_receipts(are_lost=are_lost)
    await phone.until(lambda: not are_lost or len(phone.chat.messages) > 1)
    await phone.press(old, "Approve")
    assert phone.inbox.get(item_id).status is Status.PENDING
    await phone.press(await phone.card_of(item_id, other_than=old), "Approve")
    assert phone.inbox.get(item_id).status is Status.APPROVED


async def test_a_card_that_is_dead_stays_dead_after_a_crash(phone):
    item_id, old = await phone.card()
    await phone.settled()
    phone.inbox.decide(item_id, approve=True)
    phone.inbox.take_back([item_id])
    file = Saved(phone.inbox.home.paths, phone.chat.service).cards_file
    at_the_crash = file.read_bytes()
    await phone.tasks.stop()
    file.write_bytes(at_the_crash)
    await phone.start()
    await phone.press(old, "Approve")
    assert phone.inbox.get(item_id).status is Status.PENDING


async def test_a_decision_taken_back_while_the_keyring_asks_kills_the_card(phone, monkeypatch):
    item_id, old = await phone.card()
    await phone.settled()
    await phone.tasks.stop()
    read_secret = Saved.bot

    async def slowly(saved, pairing):
        phone.inbox.decide(item_id, approve=True)
        phone.inbox.take_back([item_id])
        return await read_secret(saved, pairing)

    monkeypatch.setattr(Saved, "bot", slowly)
    await phone.start()
    await phone.press(old, "Approve")
    assert phone.inbox.get(item_id).status is Status.PENDING


async def test_a_stranger_decides_nothing(phone):
    item_id, card = await phone.card()
    assert (
        await phone.press(card, "Approve", person=phone.chat.stranger) == "Only the paired person can decide."
    )
    phone.chat.type("a note", replying_to=card, person=phone.chat.stranger)
    await phone.press(card, "Deny")
    assert (phone.inbox.get(item_id).status, phone.inbox.get(item_id).note) == (Status.DENIED, "")


async def test_a_message_that_the_app_did_not_send_decides_nothing(phone):
    item_id, card = await phone.card()
    assert await phone.press(replace(card, id=999_999), "Approve") == "This card is no longer in use."
    assert phone.inbox.get(item_id).status is Status.PENDING


@pytest.mark.parametrize("chat", ["telegram"], indirect=True)
async def test_the_same_number_in_another_chat_is_another_message(phone):
    item_id, card = await phone.card()
    await phone.press(card, "Approve", chat="-5")
    assert phone.inbox.get(item_id).status is Status.PENDING


def reworded(card):
    card.text, card.edits = card.text.replace("git push --force", "git status"), 1


def reworded_and_put_back(card):
    card.edits = 2


def partly_hidden(card):
    card.sent["entities"].append({"type": "spoiler", "offset": card.text.index("--force"), "length": 7})
    card.edits = 1


@pytest.mark.parametrize(
    ("chat", "alter"),
    [
        ("feishu", reworded),
        ("feishu", reworded_and_put_back),
        ("telegram", reworded),
        ("telegram", partly_hidden),
    ],
    indirect=["chat"],
)
async def test_a_press_on_an_altered_card_is_refused_and_the_real_one_follows(phone, alter):
    item_id, card = await phone.card()
    alter(card)
    assert "altered" in await phone.press(card, "Approve")
    assert phone.inbox.get(item_id).status is Status.PENDING
    assert any("was altered" in str(each) for each in phone.inbox.alerts.current.values())

    fresh = await phone.card_of(item_id, other_than=card)
    assert "was altered" in fresh.text
    assert "git push --force" in fresh.text
    await phone.until(lambda: not card.buttons)
    await phone.press(fresh, "Deny")
    assert phone.inbox.get(item_id).status is Status.DENIED


async def test_the_real_card_keeps_its_warning_while_others_arrive(phone, monkeypatch):
    item_id, card = await phone.card()
    monkeypatch.setattr(outbox, "GATHER_SECONDS", 0.3)
    await phone.inbox.ask(bash("npm publish"))
    await asyncio.sleep(0.1)  # into the pause in which arrivals are gathered
    reworded(card)
    await phone.press(card, "Approve")
    assert "was altered" in (await phone.card_of(item_id, other_than=card)).text


@pytest.mark.parametrize("chat", ["telegram"], indirect=True)
@pytest.mark.parametrize("change", [{"buttons": {"Deny": "approve", "Approve": "deny"}}, {"text": "ls"}])
async def test_a_change_that_telegram_gives_no_date_is_found(phone, change):
    item_id, card = await phone.card()
    assert "altered" in await phone.press(replace(card, **change), "Deny")
    assert phone.inbox.get(item_id).status is Status.PENDING


@pytest.mark.parametrize("chat", ["telegram"], indirect=True)
async def test_a_reaction_is_no_alteration(phone):
    item_id, card = await phone.card()
    card.has_reaction = True
    assert (await phone.type("go on", card)).startswith("Noted")
    await phone.press(card, "Approve")
    assert (phone.inbox.get(item_id).status, phone.inbox.alerts.current) == (Status.APPROVED, {})


@pytest.mark.parametrize("chat", ["telegram"], indirect=True)
async def test_an_inaccessible_card_blames_nobody_and_is_sent_again(phone):
    item_id, card = await phone.card()
    card.is_inaccessible = True
    assert "A new card follows" in await phone.press(card, "Approve")
    assert (phone.inbox.get(item_id).status, phone.inbox.alerts.current) == (Status.PENDING, {})
    fresh = await phone.card_of(item_id, other_than=card)
    assert "altered" not in fresh.text
    await phone.press(fresh, "Approve")
    assert phone.inbox.get(item_id).status is Status.APPROVED


async def test_a_reply_to_an_altered_card_is_refused(phone):
    _, card = await phone.card()
    reworded(card)
    assert "altered" in await phone.type("go on", card)


@pytest.mark.parametrize("chat", ["feishu"], indirect=True)
async def test_a_card_that_cannot_be_checked_decides_nothing(phone):
    item_id, card = await phone.card()
    phone.chat.may_read = False
    assert "could not be checked" in await phone.press(card, "Approve")
    assert phone.inbox.get(item_id).status is Status.PENDING


@pytest.mark.parametrize("chat", ["feishu"], indirect=True)
async def test_an_event_that_comes_again_counts_once_and_others_are_passed_over(phone):
    item_id, card = await phone.card()
    await phone.type("careful", card)
    phone.chat.push(*phone.chat.last_event)
    phone.chat.push("im.chat.updated_v1", {})
    phone.chat.push("card.action.trigger", {"operator": None})
    await phone.press(card, "Approve")
    assert phone.inbox.get(item_id).note == "careful"


async def test_many_presses_at_once_are_one_decision(phone):
    item_id, card = await phone.card()
    for caption in ("Deny", "Approve", "Approve", "Deny", "Approve"):
        await asyncio.to_thread(phone.chat.press, card, caption)
    await phone.until(lambda: len(phone.chat.toasts) == 5)
    assert phone.inbox.get(item_id).status is Status.DENIED
    assert [each.startswith("Nothing was changed") for each in phone.chat.toasts] == [False] + [True] * 4
