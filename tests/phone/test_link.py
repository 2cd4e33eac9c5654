"""The link through restarts, network loss, sleep and proxies."""

import subprocess
import sys

import pytest

from inbox_tray.call import Decision
from inbox_tray.inbox import Status
from inbox_tray.phone import telegram
from inbox_tray.phone.feishu_socket import SocketFrame
from inbox_tray.phone.saved import Saved
from inbox_tray.support.paths import Paths
from tests.support.app import RunningApp
from tests.support.inbox import ask, bash
from tests.support.wait import until


async def alert(phone, clock):
    await phone.until(lambda: phone.state.problem)
    clock.advance(seconds=11)
    await phone.until(lambda: phone.inbox.alerts.has_lost_phone)
    (text,) = phone.inbox.alerts.current.values()
    return str(text)


async def test_a_card_outlives_a_restart_with_its_note(phone, open_inbox):
    item_id, card = await phone.card()
    await phone.type("only today", card)
    await phone.tasks.stop()
    phone.inbox = open_inbox()
    await phone.start()
    await phone.press(card, "Approve")
    assert phone.inbox.get(item_id).status is Status.APPROVED
    assert phone.inbox.get(item_id).note == "only today"
    assert sum("git push" in each.text for each in await phone.settled()) == 1


@pytest.mark.parametrize("damage", [b"", b'{"cards": 3}'])
async def test_without_a_sound_record_old_cards_are_dead_and_new_ones_come(phone, paths, damage):
    item_id, old = await phone.card()
    await phone.tasks.stop()
    (paths.phone / f"{phone.chat.service}-cards.json").write_bytes(damage)
    await phone.start()
    assert await phone.press(old, "Approve") == "This card is no longer in use."
    assert (await phone.card_of(item_id, other_than=old)).buttons


async def test_a_lost_network_is_announced_holds_up_nothing_and_is_caught_up_on(phone, clock, caplog):
    decided, card = await phone.card()
    await phone.settled()
    phone.chat.go_down()
    await phone.until(lambda: phone.state.problem)
    phone.manager.tick()
    assert not phone.inbox.alerts.current  # not for a moment's loss

    assert "is down" in await alert(phone, clock)
    verdict = await phone.inbox.ask(bash("npm publish"))
    assert verdict.decision is Decision.DEFER
    phone.inbox.decide(decided, approve=False)

    phone.chat.come_back()
    await phone.card_of(verdict.id)
    assert await phone.shown("Denied") is card
    clock.advance(seconds=6)
    await phone.until(lambda: not phone.inbox.alerts.current)
    assert phone.chat.secret not in caplog.text


async def test_a_link_that_listens_and_cannot_send_is_down(phone, clock):
    phone.chat.hangs = True
    item_id = (await phone.inbox.ask(bash("npm publish"))).id
    await phone.until(lambda: phone.chat.hung)
    phone.chat.give_up()
    await phone.until(lambda: phone.chat.hung > 1)
    clock.advance(seconds=11)
    await phone.until(lambda: phone.inbox.alerts.has_lost_phone)
    assert not phone.state.is_up

    phone.chat.hangs = False
    phone.chat.give_up()
    await phone.card_of(item_id)
    clock.advance(seconds=6)
    await phone.until(lambda: not phone.inbox.alerts.current)


@pytest.mark.parametrize("seconds", [0, 3000], ids=["again and again", "long"])
async def test_a_rate_limit_that_lasts_is_announced_and_presses_still_count(phone, clock, seconds):
    item_id, card = await phone.card()
    phone.chat.too_often, phone.chat.retry_after = 10**6, seconds
    await phone.inbox.ask(bash("npm publish"))
    assert "too many" in await alert(phone, clock)
    if seconds:
        await phone.until(lambda: getattr(phone.chat, "pings", 2) > 1)
        await phone.press(card, "Approve")
        assert phone.inbox.get(item_id).status is Status.APPROVED
        assert phone.chat.too_often == 10**6 - 1


async def test_a_press_on_the_summary_waits_for_no_message(phone):
    for number in range(12):
        ask(phone.inbox, bash(f"git push --force origin b{number}"))
    summary = await phone.shown("12 requests are waiting")
    phone.chat.hangs = True
    await phone.press(summary, "Show the next 5")
    await phone.until(lambda: phone.chat.hung)
    assert await phone.press(summary, "Show the next 5") == "The cards are on their way."
    assert phone.chat.hung == 1


@pytest.mark.parametrize("chat", ["telegram"], indirect=True)
@pytest.mark.parametrize(
    "update",
    [
        {"my_chat_member": {}},
        {"message": {"message_id": 1}},
        {"callback_query": {"id": "1"}},
        {"message": {"message_id": 1, "chat": {"id": 5, "first_name": "half \ud83d"}}},
    ],
    ids=["another kind", "no chat", "no sender", "half a character"],
)
async def test_an_odd_update_is_passed_over(phone, update):
    item_id, card = await phone.card()
    phone.chat.push(**update)
    await phone.press(card, "Approve")
    assert phone.inbox.get(item_id).status is Status.APPROVED


@pytest.mark.parametrize("chat", ["telegram"], indirect=True)
async def test_a_poll_that_comes_back_empty_is_not_repeated_at_once(phone, monkeypatch):
    async def at_once(_):
        return []

    def polls():
        return [at for method, _, at in phone.chat.requests[before:] if method == "getUpdates"]

    monkeypatch.setattr(telegram, "SECONDS_APART", 0.1)
    phone.chat._getUpdates, before = at_once, len(phone.chat.requests)
    phone.chat.push(poll={})
    await phone.until(lambda: len(polls()) > 3)
    assert polls()[3] - polls()[2] >= 0.09  # the pause that it keeps


async def test_after_sleep_it_connects_afresh_and_the_card_still_waits(phone, clock):
    def connections():
        first_polls = sum(body.get("timeout") == 0 for _, body, _ in phone.chat.requests)
        return first_polls + getattr(phone.chat, "pings", 0)

    item_id, card = await phone.card()
    await phone.settled()
    before = connections()
    clock.advance(hours=12)
    await phone.until(lambda: connections() > before)
    assert (card.edits, list(card.buttons)) == (0, ["Approve", "Deny"])
    await phone.press(card, "Approve")
    assert phone.inbox.get(item_id).status is Status.APPROVED


async def test_a_secret_that_was_revoked_is_told_at_once(phone):
    phone.chat.go_down()
    phone.chat.accepted = "another"
    phone.chat.come_back()
    await phone.until(lambda: phone.inbox.alerts.has_lost_phone)
    assert "Pair again" in str(phone.state.problem)


@pytest.mark.parametrize("chat", ["telegram"], indirect=True)
@pytest.mark.parametrize(("fault", "told"), [("has_rival", "Another program"), ("is_blocked", "Unblock it")])
async def test_telegrams_own_faults_are_named(phone, clock, fault, told):
    setattr(phone.chat, fault, True)
    phone.chat.type("hello")
    assert told in await alert(phone, clock)


@pytest.mark.parametrize("chat", ["feishu"], indirect=True)
async def test_feishus_token_is_renewed(phone):
    await phone.card()
    phone.chat.tokens.clear()
    await phone.card("npm publish")
    assert len(phone.chat.tokens) == 1


async def test_a_damaged_pairing_is_told_and_can_be_removed(phone, paths):
    await phone.tasks.stop()
    (paths.phone / f"{phone.chat.service}.json").write_text("{}")
    phone.manager = type(phone.manager)(phone.inbox, phone.tasks)
    phone.manager.refresh()
    await phone.until(lambda: phone.inbox.alerts.has_lost_phone)
    await phone.manager.unpair(phone.chat.service)
    assert (list(paths.phone.iterdir()), phone.inbox.alerts.current, phone.manager.states()) == ([], {}, {})


async def test_a_service_that_hangs_holds_up_neither_the_gate_nor_the_quit(tmp_path, chat):
    app = RunningApp(tmp_path, settings={"away": True})
    await Saved(Paths(app.user_home, app.home, app.home), chat.service).write(chat.bot(), chat.person)
    chat.hangs = True
    with app:
        app.gate("git push --force")
        until(lambda: chat.hung)
        assert app.gate("npm publish")["decision"] == "defer"
        assert (app.stop(), chat.hung) == (0, 1)
    assert "Traceback" not in app.output.read_text()


def test_a_ping_has_the_bytes_that_protobuf_gives_it():
    wire = bytes.fromhex("0800100018ac0220002a0c0a0474797065120470696e67")
    assert SocketFrame.ping(300).encode() == wire
    assert SocketFrame.decode(wire) == SocketFrame.ping(300)
    with pytest.raises(ValueError, match="Not a frame"):
        SocketFrame.decode(wire[:-1])


def test_nothing_of_the_services_is_loaded_until_a_phone_is_paired():
    code = "import sys, inbox_tray.app, inbox_tray.cli.parser; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "inbox_tray.phone.manager" in loaded
    assert loaded.isdisjoint(
        {"keyring", "segno", "truststore", "inbox_tray.phone.web", "inbox_tray.phone.link"}
    )
