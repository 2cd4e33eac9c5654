"""Gets one card into the chat, though the service may refuse its text or leave a send unanswered."""

from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar
from uuid import uuid4

from inbox_tray.inbox import Item
from inbox_tray.notify.chat.cards import CardOffer, Cards, has_at_sign
from inbox_tray.notify.chat.channel import Card, ChatChannel, ContentRefused, MessageRefused, Receipt

Result = TypeVar("Result")


class Sender:
    def __init__(self, channel: ChatChannel, cards: Cards, person: str) -> None:
        self._channel, self._cards, self._person = channel, cards, person
        # Random, and never on disk: with the bot's secret and a uuid, an agent could send its own card first,
        # and we would get that card's receipt.
        self._uuids: dict[Hashable, str] = {}
        """Of the sends that got no answer, and so may have arrived."""

    async def send_request(
        self, item: Item, revision: int, *, was_altered: bool
    ) -> tuple[Receipt, CardOffer]:
        """A new `revision` makes it a new message, even where it reads the same."""

        async def send(offer: CardOffer) -> tuple[Receipt, CardOffer]:
            return await self._send_once(offer.card, (item.id, revision)), offer

        offer = self._cards.request(item, was_altered=was_altered)
        with suppress(MessageRefused):
            try:
                return await send(offer)
            except ContentRefused:
                if has_at_sign(offer.card):
                    return await send(self._cards.request(item, was_altered=was_altered, respell=True))
        return await send(self._cards.withheld(item))

    async def send(self, card: Card) -> Receipt:
        """With at least its title."""
        return await self._as_much_as_passes(card, self._send_once)

    async def edit(self, message_id: str, card: Card) -> bool:
        """With at least its title. False where the message was deleted, or is too old to edit."""
        with suppress(MessageRefused):
            await self._as_much_as_passes(card, partial(self._channel.edit, message_id))
            return True
        return False

    def forget_unanswered(self) -> None:
        """Call when nothing is left to send."""
        self._uuids.clear()

    async def _as_much_as_passes(self, card: Card, put: Callable[[Card], Awaitable[Result]]) -> Result:
        """A service may refuse a name or a path, and that must not hold up all that comes after."""
        try:
            try:
                return await put(card)
            except ContentRefused:
                if not has_at_sign(card):
                    raise
                return await put(self._cards.respelled(card))
        except MessageRefused:
            if not card.lines:
                raise
            return await put(replace(card, lines=()))

    async def _send_once(self, card: Card, about: Hashable = None) -> Receipt:
        key = (about, repr(card))
        try:
            receipt = await self._channel.send(self._person, card, self._uuids.setdefault(key, str(uuid4())))
        except MessageRefused:
            del self._uuids[key]
            raise
        del self._uuids[key]
        return receipt
