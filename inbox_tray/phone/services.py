"""The services, by name."""

from collections.abc import Callable
from typing import Protocol

from inbox_tray.inbox import Venue
from inbox_tray.notify.chat.channel import ChatChannel
from inbox_tray.notify.chat.phones import Bot, PairingStep
from inbox_tray.phone import feishu, telegram
from inbox_tray.phone.web import Web


class Service(ChatChannel, Protocol):
    async def invite(self) -> tuple[PairingStep, str]:
        """How to reach the bot, and the code by which the person will be known there."""


_SERVICES: dict[Venue, Callable[[Web, Bot], Service]] = {
    Venue.FEISHU: feishu.Feishu,
    Venue.TELEGRAM: telegram.Telegram,
}


def service_for(web: Web, bot: Bot) -> Service:
    return _SERVICES[bot.service](web, bot)


def address_of(bot: Bot) -> str:
    return feishu.address(bot, "open") if bot.service is Venue.FEISHU else telegram.address(bot)
