"""Finds out who the person is, and saves that only once their press has made the whole way here."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Protocol
from urllib.parse import urlsplit
from uuid import uuid4

from inbox_tray.inbox import Venue
from inbox_tray.notify.chat.channel import Card, ChatChannel, Line, Mood, Receipt, Response
from inbox_tray.notify.chat.phones import SERVICES, Bot, PairingStep
from inbox_tray.notify.chat.responses import NOT_PAIRED
from inbox_tray.phone import feishu, telegram
from inbox_tray.phone.feishu_sign_up import sign_up
from inbox_tray.phone.proxy import environment_proxy, tidied_proxy
from inbox_tray.phone.saved import Pairing, Saved
from inbox_tray.phone.web import Web, open_web
from inbox_tray.support.errors import Conflict, Problem
from inbox_tray.support.paths import Paths
from inbox_tray.support.tasks import together
from inbox_tray.support.text import Text, Translate

SECONDS = 600

Show = Callable[[PairingStep], None]


class ChatService(ChatChannel, Protocol):
    async def invite(self) -> tuple[PairingStep, str]:
        """How to reach the bot, and the code by which the person will be known there."""


async def pair(paths: Paths, bot: Bot, show: Show, translate: Translate) -> Pairing:
    saved, name, person = Saved(paths, bot.service), SERVICES[bot.service], ""
    if saved.exists():
        raise Conflict(Text("{service} is paired already. Remove that pairing first.", service=name))
    bot = _tidied(bot)
    try:
        bot = replace(bot, proxy=tidied_proxy(bot.proxy.strip() or environment_proxy(address_of(bot))))
        async with asyncio.timeout(SECONDS), open_web(bot.proxy) as web:
            if bot.service is Venue.FEISHU and not bot.app_id:
                bot, person = await sign_up(web, bot, show)
            meeting = _Meeting(service_for(web, bot), person, show, translate)
            await meeting.hold()
    except TimeoutError:
        raise Problem(Text("Nothing was paired, because no test press came in ten minutes.")) from None
    except Problem as problem:
        raise Problem(Text("{service} was not paired. {cause}", service=name, cause=problem.text)) from None
    return await saved.write(bot, meeting.person)


def _tidied(bot: Bot) -> Bot:
    """A pasted value may bring along spaces, quotes or a byte order mark."""
    secret, app_id, api = (each.strip(" \t\r\n\"'\ufeff") for each in (bot.secret, bot.app_id, bot.api))
    if bot.service is Venue.FEISHU and bool(secret) != bool(app_id):
        raise Problem(Text("An existing app needs both its id and its secret."))
    is_address = False
    with suppress(ValueError):
        is_address = urlsplit(api).scheme in ("http", "https") and bool(urlsplit(api).hostname)
    if api and not is_address:
        raise Problem(Text("The service's address must start with https:// or http://."))
    return replace(bot, secret=secret, app_id=app_id, api=api.rstrip("/"))


class _Meeting:
    def __init__(self, service: ChatService, person: str, show: Show, translate: Translate) -> None:
        self._service, self._show, self._say = service, show, translate
        self.person, self._code = person, ""
        self._connected, self._introduced, self._pressed = asyncio.Event(), asyncio.Event(), asyncio.Event()
        self._sending = asyncio.Lock()
        self._receipt: Receipt | None = None
        self._failure: Problem | None = None

    async def hold(self) -> None:
        await together(self._service.listen(self._respond, self._connected.set), self._lead())

    async def _lead(self) -> None:
        say = self._say
        await self._connected.wait()
        if not self.person:
            step, self._code = await self._service.invite()
            self._show(step)
            await self._introduced.wait()
        told = Line(say(Text("Press the button to finish pairing. Only you will be able to decide.")))
        card = Card("Inbox Tray", (told,), {"test": say(Text("Finish pairing"))}, Mood.WAITING)
        async with self._sending:
            self._receipt = await self._service.send(self.person, card, str(uuid4()))
        self._show(PairingStep(Text("A test card is in the chat. Press its button.")))
        await self._pressed.wait()
        if self._failure:
            raise self._failure
        done = Text("Paired. Requests will come here while Away is on, or once they have waited a while.")
        with suppress(Problem):  # the press has come, and a new app's secret is given only once
            await self._service.edit(self._receipt.message_id, Card(say(done)))

    async def _respond(self, response: Response) -> str:
        if not self.person and self._code in response.text.split():
            self.person = response.person
            self._introduced.set()
        async with self._sending:
            receipt = self._receipt
        if response.choice is None or not receipt or response.message_id != receipt.message_id:
            return ""
        if response.person != self.person:
            return self._say(NOT_PAIRED)
        try:
            if not await self._service.is_intact(receipt, response):
                raise Problem(Text("The test card came back altered. Give the bot a new secret."))
        except Problem as problem:
            self._failure = problem
        self._pressed.set()
        return self._say(self._failure.text if self._failure else Text("Paired"))


_SERVICES: dict[Venue, Callable[[Web, Bot], ChatService]] = {
    Venue.FEISHU: feishu.Feishu,
    Venue.TELEGRAM: telegram.Telegram,
}


def service_for(web: Web, bot: Bot) -> ChatService:
    return _SERVICES[bot.service](web, bot)


def address_of(bot: Bot) -> str:
    return feishu.address(bot, "open") if bot.service is Venue.FEISHU else telegram.address(bot)
