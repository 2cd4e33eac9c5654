"""Acts on a press or a reply. Only the paired person's counts, and only on a card that is as it was sent."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

from inbox_tray.call import Question
from inbox_tray.inbox import Decisions, Item, Requests, Venue
from inbox_tray.inbox.stalls import Stalls
from inbox_tray.inbox.wording import joined_answers
from inbox_tray.notify.channel import ButtonAction
from inbox_tray.notify.chat.cards import ANSWER, MORE, OPTION, RETIRED, fate
from inbox_tray.notify.chat.channel import CardInaccessible, ChatChannel, Receipt, Response
from inbox_tray.notify.chat.outbox import Outbox
from inbox_tray.notify.chat.phones import SERVICES
from inbox_tray.notify.chat.record import SentCard
from inbox_tray.notify.chat.session_list import session_list
from inbox_tray.support.alerts import Alerts
from inbox_tray.support.errors import Problem
from inbox_tray.support.text import Text, Translate

NOT_PAIRED = Text("Only the paired person can decide.")
_LIST_SESSIONS = re.compile(r"\s*/sessions(@\w+)?\s*", re.IGNORECASE)
_NUMBERS = re.compile(r"\d{1,3}(?:[\s,、]+\d{1,3})*")


class Responses:
    def __init__(
        self,
        requests: Requests,
        decisions: Decisions,
        stalls: Stalls,
        alerts: Alerts,
        channel: ChatChannel,
        outbox: Outbox,
        person: str,
        venue: Venue,
    ) -> None:
        self._requests, self._decisions, self._alerts, self._channel = requests, decisions, alerts, channel
        self._outbox, self._stalls = outbox, stalls
        self._person, self._venue = person, venue

    async def respond(self, response: Response) -> str:
        if response.person != self._person:
            return self._requests.translate(NOT_PAIRED)
        if _LIST_SESSIONS.fullmatch(response.text):
            self._outbox.show(session_list(self._requests, self._stalls, self._channel.fits))
            return ""
        try:
            told = await self._act_on(response)
        except Problem as problem:
            told = problem.text
        if response.choice is None:  # a typed message has no place for a passing word
            self._outbox.say(told)
        return self._requests.translate(told)

    async def _act_on(self, response: Response) -> Text:
        record = self._outbox.record
        if not response.message_id:
            return Text(
                "To answer a question or add a note, reply to its card. /sessions lists the sessions. "
                "Nothing else is read here."
            )
        if response.message_id not in record.cards and not record.is_summary(response.message_id):
            async with self._outbox.sending:
                pass
        if record.is_summary(response.message_id) and response.choice == MORE:
            self._outbox.turn_the_page()
            return Text("The cards are on their way.")
        if (sent := record.cards.get(response.message_id)) is None:
            return RETIRED
        is_intact: bool | None = None
        if sent.is_live:
            with suppress(CardInaccessible):
                is_intact = await self._channel.is_intact(Receipt(response.message_id, sent.seal), response)
        # From here on nothing waits, so no other decision can come between.
        item = sent.item(self._requests)
        if not (sent.is_live and item):
            return Text("Nothing was changed. {state}", state=fate(self._requests, item))
        if is_intact is None:
            self._outbox.send_afresh(sent, was_altered=False)
            return Text("The bot can no longer see this card, so nothing was decided. A new card follows.")
        if not is_intact:
            return self._refuse_altered(sent)
        if response.choice is None:
            return self._reply(sent, item, response.text.strip())
        return self._press(sent, item, response.choice)

    def _press(self, sent: SentCard, item: Item, choice: str) -> Text:
        if choice not in sent.choices or choice == ANSWER:
            return Text("This card does not offer that.")
        if choice.startswith(OPTION):
            return self._decide(item, ButtonAction.APPROVE, self._answer(item, choice.removeprefix(OPTION)))
        return self._decide(item, ButtonAction(choice), sent.note)

    def _reply(self, sent: SentCard, item: Item, text: str) -> Text:
        if not text:
            return Text("Only a reply in plain text is read here.")
        if ANSWER in sent.choices:
            return self._decide(item, ButtonAction.APPROVE, self._answer(item, text))
        if not sent.choices or sent.sessions:
            return Text("This card does not offer that.")
        sent.note = "\n".join(filter(None, (sent.note, text)))
        self._outbox.save()
        return Text("Noted for #{id}. It goes to the agent when you press a button on the card.", id=item.id)

    def _answer(self, item: Item, text: str) -> str:
        return _chosen(self._requests.questions(item), text, self._requests.translate).strip() or text

    def _decide(self, item: Item, action: ButtonAction, note: str) -> Text:
        decided = self._decisions.decide(
            item.id,
            approve=action is not ButtonAction.DENY,
            note=note,
            now=action is ButtonAction.RUN_NOW,
            venue=self._venue,
        )
        return fate(self._requests, decided)

    def _refuse_altered(self, sent: SentCard) -> Text:
        self._outbox.send_afresh(sent, was_altered=True)
        warning = Text(
            "A card in {service} was altered by something that has the bot's secret, perhaps an agent. "
            "The press on it did nothing. Give the bot a new secret, and pair again.",
            service=SERVICES[self._venue],
        )
        self._alerts.show(altered_topic(self._venue), warning)
        return Text("This card was altered, so nothing was decided. The real one follows.")


def altered_topic(service: Venue) -> str:
    return f"altered card {service}"


def _chosen(questions: Sequence[Question], text: str, translate: Translate) -> str:
    """The options that a reply such as `1, 3` names. Empty where it is anything else."""
    typed = unicodedata.normalize("NFKC", text)
    options = [(at, option) for at, question in enumerate(questions) for option in question.options]
    numbers = sorted(set(map(int, re.findall(r"\d+", typed)))) if _NUMBERS.fullmatch(typed) else []
    if not numbers or numbers[0] < 1 or numbers[-1] > len(options):
        return ""
    picked = [options[number - 1] for number in numbers]
    answers = [
        "; ".join(option.label for at, option in picked if at == place) for place in range(len(questions))
    ]
    return joined_answers(questions, answers, translate)
