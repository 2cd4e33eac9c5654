import pytest

from inbox_tray.inbox import Status
from inbox_tray.notify import messages
from inbox_tray.notify.channel import Room
from inbox_tray.notify.chat.cards import Cards
from inbox_tray.server.replies import ItemReplies
from inbox_tray.surface import Access
from tests.support.hands import button, click, press, reading
from tests.support.inbox import ask, at_once
from tests.undo.conftest import folder, night, site

__all__ = ["folder", "night", "site"]


@pytest.fixture
def denied(night):
    night.write("old/plans.md", "plans")
    return night.inbox.decide(ask(night.inbox, night.call("rm -rf old")).id, approve=False).id


def follow_up(night):
    night.entries()
    at_once(night.inbox.following_up.run())


@pytest.fixture
def offer(night, denied):
    night.unforeseen("rm -r old")
    follow_up(night)
    (offer,) = night.inbox.requests.with_status(Status.PENDING)
    return offer


def reply(inbox, item, access):
    return at_once(ItemReplies(inbox.requests, inbox.sessions, inbox.home).one(item, access))


def notification_and_card(inbox, item):
    card = Cards(inbox.requests, lambda _: True).request(item)
    return messages.request(inbox.requests, inbox.config, item, Room(rows=4, columns=40)), card


def test_a_way_round_is_marked_everywhere(night, inbox, denied, open_window):
    item = inbox.get(ask(inbox, night.call("rm old/plans.md")).id)
    assert f"You denied #{denied}, and this call" in reading(open_window())
    notification, offered = notification_and_card(inbox, item)
    assert all("Goes round denied #1" in str(each.title) for each in (notification, offered.card))
    assert reply(inbox, item, Access.CONTROL)["goesRound"] == denied


def test_an_offer_to_undo_has_its_own_buttons_and_takes_no_answer(inbox, offer):
    notification, offered = notification_and_card(inbox, offer)
    for each in (notification, offered.card):
        assert list(map(str, each.buttons.values())) == ["Undo", "Dismiss"]
    assert offered.choices == tuple(offered.card.buttons)


def test_undo_in_the_window_brings_the_files_back(night, offer, open_window):
    window = open_window()
    assert "old/plans.md" in reading(window)
    click(button(window, "Undo"))
    follow_up(night)
    assert (night.root / "old/plans.md").read_text() == "plans"
    window.show_item(offer.id)
    assert "You undid it" in reading(window)


def test_an_approval_of_several_undoes_nothing(night, inbox, offer, open_window):
    other = ask(inbox, night.call("npm publish")).id
    window = open_window()
    press(window, "Ctrl+A")
    press(window, "Ctrl+Return")
    assert [inbox.get(each).status for each in (offer.id, other)] == [Status.PENDING, Status.APPROVED]


def test_the_hook_token_gets_no_file_name_of_an_offer(inbox, offer):
    assert "plans.md" in str(reply(inbox, offer, Access.CONTROL))
    assert "plans.md" not in str(reply(inbox, offer, Access.HOOK))


def test_history_says_why_a_request_closed_by_itself(night, inbox, open_window):
    night.write("old/plans.md", "plans")
    delete = ask(inbox, night.call("rm -rf old")).id
    question = ask(inbox, night.call({"question": "Which port?"}, "ask_user_question")).id
    night.run("rm -r old")
    inbox.clock.advance(seconds=5)
    inbox.sessions.report("dsh", "s1", prompt="Use 8080")
    follow_up(night)
    window = open_window()
    for item_id, label in ((delete, "Already gone"), (question, "Answered in the terminal")):
        window.show_item(item_id)
        assert label in reading(window.inbox_page.detail)
