"""Brings the chat into step with the inbox, one message at a time."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from inbox_tray.inbox import Item, ItemChanges, Requests, Status
from inbox_tray.notify.chat.cards import PAGE, RETIRED, Cards, fate, sessions_on_card
from inbox_tray.notify.chat.channel import Card, ChatChannel, MessageRefused
from inbox_tray.notify.chat.record import RecordKeeper, SentCard, SummaryMessage
from inbox_tray.notify.chat.sender import Sender
from inbox_tray.settings.config import Config
from inbox_tray.support.alerts import GATE_TOPIC, Alerts
from inbox_tray.support.text import Text

GATHER_SECONDS = 1.0
_GATHER_ROUNDS = 5
_MOST_AT_ONCE = 3
_BURST = timedelta(minutes=1)
_FOLLOW_A_CLOSED_ITEM = timedelta(days=1)
# The app needs some seconds after its start to find a lost gate again.
_GATES_ARE_KNOWN = timedelta(seconds=30)

Job = Callable[[], Awaitable[None]]


class Outbox:
    def __init__(
        self,
        requests: Requests,
        config: Config,
        alerts: Alerts,
        channel: ChatChannel,
        person: str,
        keeper: RecordKeeper,
    ) -> None:
        self._requests, self._config, self._alerts, self._keeper = requests, config, alerts, keeper
        self._cards = Cards(requests, channel.fits)
        self._sender = Sender(channel, self._cards, person)
        self.record = keeper.record
        self.sending = asyncio.Lock()
        """Held while a message is on its way, and so may be pressed before it is in the record."""
        self.is_stuck = False
        """The last message did not get through. A service may listen well and still take nothing."""
        self._asked_for: dict[int, bool] = {}
        """Requests to send at once, each with whether its last card was altered."""
        self._remarks: list[Card] = []
        self._changed = asyncio.Event()
        self._gates_known_at = requests.now() + _GATES_ARE_KNOWN
        self._next_due: datetime | None = None
        requests.changed.connect(self._on_change)
        config.changed.connect(self._changed.set)
        alerts.changed.connect(self._changed.set)

    def close(self) -> None:
        self._requests.changed.disconnect(self._on_change)
        self._config.changed.disconnect(self._changed.set)
        self._alerts.changed.disconnect(self._changed.set)

    def tick(self) -> None:
        if self._next_due and self._requests.now() >= self._next_due:
            self._changed.set()

    def say(self, remark: Text) -> None:
        self.show(self._cards.remark(remark))

    def show(self, card: Card) -> None:
        self._remarks.append(card)
        self._changed.set()

    def turn_the_page(self) -> None:
        folded = self._folded()
        self._asked_for |= {item.id: False for item in folded[:PAGE]}
        self._changed.set()

    def send_afresh(self, sent: SentCard, *, was_altered: bool) -> None:
        sent.is_live = False
        self._asked_for[sent.item_id] = was_altered
        self.save()
        self._changed.set()

    def save(self) -> None:
        self._keeper.save()

    async def run(self) -> None:
        """Until the link is down. What was not sent by then is found again by the next run."""
        while True:
            self._changed.clear()
            self._next_due = min(self._due_times(), default=None)
            if job := next(self._jobs(), None):
                await self._do(job)
            else:
                self.is_stuck = False
                self._sender.forget_unanswered()
                self._forget_the_old()
                await self._changed.wait()
                # A look at every request is too dear for each change.
                await asyncio.sleep(GATHER_SECONDS / 10)

    async def _do(self, job: Job) -> None:
        try:
            await job()
        except Exception:
            self.is_stuck = True
            raise
        self.is_stuck = False
        self.save()

    def _on_change(self, _: ItemChanges) -> None:
        self._changed.set()

    # What there is to do, the most pressing first

    def _jobs(self) -> Iterator[Job]:
        record = self.record
        alerts = {topic: text for topic, text in self._alerts.current.items() if topic.startswith(GATE_TOPIC)}
        for topic in alerts.keys() - record.lost_gates.keys():
            yield partial(self._tell_of_lost_gate, topic, alerts[topic])
        if self._remarks:
            yield self._send_remark
        for item_id in self._asked_for:
            yield partial(self._send_asked_for, item_id)
        for message_id, sent in record.cards.items():
            if not sent.is_live and not sent.fate:
                yield partial(self._settle, message_id, sent)
        if self._untold():
            yield self._announce
        if record.summary and (folded := [item.id for item in self._folded()]) != record.summary.item_ids:
            yield partial(self._rewrite_summary, record.summary, folded)
        for message_id, sent in record.cards.items():
            if not sent.is_live and sent.fate != str(fate(self._requests, sent.item(self._requests))):
                yield partial(self._settle, message_id, sent)
        if self._requests.now() >= self._gates_known_at:
            for topic in record.lost_gates.keys() - alerts.keys():
                yield partial(self._tell_of_mended_gate, topic)

    def _without_a_card(self) -> list[Item]:
        live = {sent.item_id for sent in self.record.cards.values() if sent.is_live}
        pending = self._requests.with_status(Status.PENDING)
        return sorted((item for item in pending if item.id not in live), key=lambda item: item.id)

    def _folded(self) -> list[Item]:
        """The requests behind the summary."""
        ids = set(self.record.summary.item_ids if self.record.summary else ())
        return [item for item in self._without_a_card() if item.id in ids]

    def _untold(self) -> list[Item]:
        now, is_away = self._requests.now(), self._config.settings.away
        in_hand = {*self._asked_for, *(self.record.summary.item_ids if self.record.summary else ())}
        others = (item for item in self._without_a_card() if item.id not in in_hand)
        return [item for item in others if is_away or self._due_at(item) <= now]

    def _due_at(self, item: Item) -> datetime:
        return item.created_at + timedelta(minutes=self._config.settings.phone.after_minutes)

    def _due_times(self) -> Iterator[datetime]:
        times = (*map(self._due_at, self._without_a_card()), self._gates_known_at)
        now = self._requests.now()
        return (time for time in times if time > now)

    def _forget_the_old(self) -> None:
        long_ago = self._requests.now() - _FOLLOW_A_CLOSED_ITEM
        for message_id, sent in list(self.record.cards.items()):
            item = sent.item(self._requests)
            if sent.fate and (item is None or (item.closed_at and item.closed_at < long_ago)):
                del self.record.cards[message_id]

    # Doing it

    async def _announce(self) -> None:
        for _ in range(_GATHER_ROUNDS):
            before = len(self._untold())
            await asyncio.sleep(GATHER_SECONDS)
            if len(self._untold()) <= before:
                break
        news, summary, lately = self._untold(), self.record.summary, self._requests.now() - _BURST
        recent = sum(sent.is_live and sent.sent_at > lately for sent in self.record.cards.values())
        folded = sorted(item.id for item in (*self._folded(), *news))
        if summary and summary.sent_at > lately:
            await self._rewrite_summary(summary, folded)  # an edit does not ring
        elif news and len(news) + recent > _MOST_AT_ONCE:
            await self._send_summary(folded)
        else:
            self._asked_for |= {item.id: False for item in news}

    async def _send_asked_for(self, item_id: int) -> None:
        if item := next((each for each in self._without_a_card() if each.id == item_id), None):
            revision, was_altered = self._keeper.revision(item_id), self._asked_for[item_id]
            async with self.sending:
                receipt, offer = await self._sender.send_request(item, revision, was_altered=was_altered)
                sent = SentCard(
                    receipt.seal,
                    item.id,
                    item.created_at,
                    self._requests.now(),
                    offer.choices,
                    offer.promises_undo,
                    sessions=sessions_on_card(item),
                )
                self._keeper.add(receipt.message_id, sent, revision)
        del self._asked_for[item_id]

    async def _settle(self, message_id: str, sent: SentCard) -> None:
        item = sent.item(self._requests)
        told = fate(self._requests, item)
        await self._sender.edit(message_id, self._cards.settled(item, told))
        sent.fate = str(told)

    async def _send_summary(self, item_ids: list[int]) -> None:
        old, items = self.record.summary, list(map(self._requests.require, item_ids))
        async with self.sending:
            receipt = await self._sender.send(self._cards.summary(items))
            self.record.summary = SummaryMessage(receipt.message_id, self._requests.now(), item_ids)
        if old:
            await self._sender.edit(old.message_id, self._cards.remark(RETIRED))

    async def _rewrite_summary(self, summary: SummaryMessage, item_ids: list[int]) -> None:
        items = list(map(self._requests.require, item_ids))
        if await self._sender.edit(summary.message_id, self._cards.summary(items)) and item_ids:
            summary.item_ids = item_ids
        else:  # what a deleted one stood for is told again
            self.record.summary = None

    async def _send_remark(self) -> None:
        with suppress(MessageRefused):
            await self._sender.send(self._remarks[0])
        del self._remarks[0]

    async def _tell_of_lost_gate(self, topic: str, alert: Text) -> None:
        receipt = await self._sender.send(self._cards.lost_gate(alert))
        self.record.lost_gates[topic] = receipt.message_id

    async def _tell_of_mended_gate(self, topic: str) -> None:
        over = self._cards.remark(Text("This warning about an agent's gate is over."))
        await self._sender.edit(self.record.lost_gates[topic], over)
        del self.record.lost_gates[topic]
