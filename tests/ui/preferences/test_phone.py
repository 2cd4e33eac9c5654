"""Pairing a phone from Preferences."""

import pytest
from PySide6.QtCore import Qt

from inbox_tray.notify.chat.phones import PairingStep
from inbox_tray.phone import feishu, feishu_sign_up, telegram
from inbox_tray.support.alerts import PHONE_TOPIC
from inbox_tray.support.text import Text
from inbox_tray.ui.preferences.phone import PhoneCard
from inbox_tray.ui.tray.presence import TrayMenu
from inbox_tray.ui.tray.status import tooltip
from tests.support.feishu import FeishuStandIn
from tests.support.telegram import TelegramStandIn


@pytest.fixture
def chat(request, monkeypatch):
    with request.param() as chat:
        monkeypatch.setattr(telegram, "API", chat.url)
        for module in (feishu, feishu_sign_up):
            monkeypatch.setattr(module, "address", lambda *_: chat.url)
        yield chat


@pytest.fixture
def card(chat, turn_to):
    card = turn_to("Phone").findChildren(PhoneCard)[chat.service == "telegram"]
    card.pair.click()
    return card


@pytest.mark.parametrize("chat", [FeishuStandIn, TelegramStandIn], indirect=True)
def test_pairing_and_unpairing(qtbot, chat, card, paths):
    assert card.warning.isVisible()
    assert "will see the text of your requests" in card.warning.explanation.text()
    card.secret.setText(chat.secret if chat.service == "telegram" else "")
    card.go_on.click()
    qtbot.waitUntil(card.code.isVisible)
    chat.scan(PairingStep(card.step.title.text(), card.code.link))
    qtbot.waitUntil(lambda: "Press its button" in card.step.title.text())
    chat.press(chat.messages[0], "Finish pairing")
    qtbot.waitUntil(lambda: "Paired and connected" in card.status.explanation.text())
    assert "no keyring" in card.status.explanation.text()
    assert (card.secret.text(), card.step.isVisible()) == ("", False)

    card.remove.click()
    qtbot.waitUntil(card.pair.isVisible)
    assert list(paths.phone.iterdir()) == []


@pytest.mark.parametrize("chat", [TelegramStandIn], indirect=True)
def test_a_wrong_token_stays_to_be_mended_and_cancel_saves_nothing(qtbot, chat, card, paths):
    qtbot.keyClicks(card.secret, "1:wrong")
    qtbot.keyClick(card.secret, Qt.Key.Key_Return)
    qtbot.waitUntil(card.status.banner.isVisible)
    assert "does not accept" in card.status.banner.label.text()
    assert (card.secret.isVisible(), card.secret.text()) == (True, "1:wrong")

    card.secret.setText(chat.secret)
    card.go_on.click()
    qtbot.waitUntil(card.code.isVisible)
    card.cancel.click()
    assert (card.pair.isVisible(), card.code.isVisible(), paths.phone.exists()) == (True, False, False)


@pytest.mark.parametrize("chat", [TelegramStandIn], indirect=True)
def test_a_proxy_is_given_and_changed_and_its_password_is_not_shown(qtbot, chat, card):
    def through(login):
        return chat.url.replace("//", f"//{login}@")

    card.secret.setText(chat.secret)
    card.first_proxy.setText(through("dev:first"))
    assert "first" not in card.first_proxy.displayText()
    card.go_on.click()
    qtbot.waitUntil(card.code.isVisible)
    chat.scan(PairingStep(card.step.title.text(), card.code.link))
    qtbot.waitUntil(lambda: "Press its button" in card.step.title.text())
    chat.press(chat.messages[0], "Finish pairing")
    field = card.proxy.field
    qtbot.waitUntil(lambda: field.isVisible() and field.displayText() == through("••••"))
    assert (card.first_proxy.text(), card.proxy.save.isEnabled()) == ("", False)

    field.setText("socks5://127.0.0.1:1080")
    card.proxy.save.click()
    qtbot.waitUntil(card.proxy.banner.isVisible)
    assert "HTTP proxy" in card.proxy.banner.label.text()

    field.setText(through("dev:second"))
    qtbot.keyClick(field, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: len({login for _, login in chat.proxied}) == 2)
    assert (field.text(), card.proxy.banner.isVisible()) == (through("••••"), False)

    field.clear()
    card.proxy.save.click()
    qtbot.waitUntil(lambda: not card.proxy.save.isEnabled())
    assert field.text() == ""


def test_a_link_that_is_down_shows_in_the_tray(qtbot, inbox):
    def lines():
        menu.refresh()
        return [each.text() for each in menu.actions() if each.isVisible()] + tooltip(
            inbox.requests, inbox.prices, inbox.config, inbox.alerts
        ).split("\n")

    qtbot.addWidget(menu := TrayMenu(inbox.requests, inbox.prices, inbox.config, inbox.alerts))
    assert "The link to your phone is down" not in lines()
    inbox.alerts.show(f"{PHONE_TOPIC}telegram", Text("It is down."))
    assert lines().count("The link to your phone is down") == 2
