import itertools

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QLabel, QPushButton

from inbox_tray.inbox import Status
from inbox_tray.support.text import verbatim
from inbox_tray.ui.notifications import card as card_module
from tests.support.inbox import PEAK

LEFT = Qt.MouseButton.LeftButton
AN_HOUR_MS = 3_600_000


@pytest.fixture(autouse=True)
def _no_service(service, monkeypatch):
    service.abilities = set()
    monkeypatch.setattr(card_module, "_DEAF_MS", 0)
    monkeypatch.setattr(card_module, "_SHOWN_MS", AN_HOUR_MS)


@pytest.fixture
def card(cards, qtbot):
    """The one card, once it takes clicks."""

    def card():
        (card,) = cards()
        qtbot.waitUntil(lambda: card.takes_clicks)
        return card

    return card


def buttons(card):
    return {button.text(): button for button in card.findChildren(QPushButton)}


def lines(card):
    return [document.toPlainText() for document in card.findChildren(QTextDocument)]


@pytest.mark.parametrize(
    "fault",
    [{"abilities": set()}, {"abilities": {"body"}}, {"is_allowed": False}, {"is_broken": True}],
    ids=["no service", "no buttons", "no permission", "sending fails"],
)
def test_it_stands_in_for_the_system(service, arrive, card, fault):
    vars(service).update({"abilities": {"actions", "body"}} | fault)
    arrive()
    assert service.sent == []
    assert lines(card()) == ["rm -rf build", "Directory: /home/dev/app"]
    assert list(buttons(card())) == ["Approve", "Deny"]


def test_a_system_with_buttons_needs_none(service, arrive, cards):
    service.abilities = {"actions", "body"}
    arrive()
    assert service.showing
    assert cards() == []


@pytest.mark.parametrize(("button", "status"), [("Approve", Status.APPROVED), ("Deny", Status.DENIED)])
def test_a_button_decides(inbox, arrive, card, cards, qtbot, button, status):
    item = arrive()
    qtbot.mouseClick(buttons(card())[button], LEFT)
    assert inbox.get(item).status is status
    assert cards() == []


def test_three_buttons_fit_at_peak(inbox, clock, arrive, card, qtbot):
    clock.now = PEAK
    item = arrive()
    assert [each.width() >= each.sizeHint().width() for each in buttons(card()).values()] == [True] * 3
    qtbot.mouseClick(buttons(card())["Run now"], LEFT)
    assert inbox.get(item).status is Status.APPROVED


def test_a_click_on_the_body_opens_the_request(arrive, card, opened, qtbot):
    item = arrive()
    qtbot.mouseClick(card(), LEFT, pos=QPoint(8, 8))
    assert opened == [item]


def test_closing_it_decides_nothing(inbox, arrive, card, cards, opened, qtbot):
    inbox.config.update({"notifications.clickApproves": True})
    item = arrive()
    qtbot.mouseClick(card().close_button, LEFT)
    assert cards() == opened == []
    assert inbox.get(item).status is Status.PENDING


def test_a_click_just_as_it_appears_decides_nothing(inbox, arrive, cards, qtbot, monkeypatch):
    monkeypatch.setattr(card_module, "_DEAF_MS", AN_HOUR_MS)
    item = arrive()
    qtbot.mouseClick(buttons(*cards())["Approve"], LEFT)
    assert inbox.get(item).status is Status.PENDING


def test_it_leaves_by_itself(inbox, arrive, cards, qtbot, monkeypatch):
    shown = []
    monkeypatch.setattr(card_module, "_SHOWN_MS", 1)
    monkeypatch.setattr(
        card_module.PopupCard, "showEvent", lambda card, _: shown.append(card.notification.item_id)
    )
    item = arrive()
    qtbot.waitUntil(lambda: not cards())
    assert shown == [item]
    assert inbox.get(item).status is Status.PENDING


def test_it_refuses_the_focus(arrive, card):
    arrive()
    assert card().testAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
    assert card().windowFlags() & Qt.WindowType.WindowDoesNotAcceptFocus


def test_cards_neither_overlap_nor_move(inbox, arrive, cards, settle):
    first, *_ = (arrive(f"rm -rf {name}") for name in "abc")
    places = [card.geometry() for card in cards()]
    assert len(places) == 3
    assert not any(one.intersects(other) for one, other in itertools.combinations(places, 2))
    inbox.decide(first, approve=False)
    settle()
    assert [card.geometry() for card in cards()] == places[1:]


def test_on_a_full_screen_the_oldest_gives_way(inbox, cards, settle, qapp):
    for number in range(20):
        inbox.alerts.show(f"topic {number}", verbatim(f"Problem {number}"))
    settle()
    assert all(qapp.primaryScreen().availableGeometry().contains(card.geometry()) for card in cards())
    said = [line for card in cards() for line in lines(card)]
    assert "Problem 19" in said
    assert "Problem 0" not in said


def test_markup_is_shown_as_typed(arrive, card):
    arrive("rm -rf '<b>a</b> &amp; <img src=x>'", project_dir="/home/dev/<h1>app")
    assert lines(card())[0] == "rm -rf '<b>a</b> &amp; <img src=x>'"
    title = card().findChild(QLabel)
    assert "<h1>app" in title.text()
    assert title.textFormat() is Qt.TextFormat.PlainText


def test_a_long_word_is_broken_and_not_hidden(arrive, card):
    arrive("rm -rf " + "w" * 110)
    assert "Approve" in buttons(card())
    document = card().findChild(QTextDocument)
    line = document.parent()
    assert document.idealWidth() <= line.width()
    assert document.size().height() <= line.height()
    assert line.geometry().bottom() < buttons(card())["Approve"].y()


def test_it_switches_language_live(inbox, arrive, card, qtbot):
    arrive()
    inbox.config.update({"language": "zh"})
    qtbot.waitUntil(lambda: list(buttons(card())) == ["批准", "拒绝"])
    assert lines(card()) == ["rm -rf build", "目录：/home/dev/app"]
    qtbot.waitUntil(lambda: card().height() >= card().layout().heightForWidth(card().width()))
