"""What each card says and offers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from inbox_tray.call import Kind
from inbox_tray.inbox import Delivery, Item, Requests, Status, marks, type_of
from inbox_tray.inbox.arguments import is_stored
from inbox_tray.inbox.request_types import stalled_in
from inbox_tray.notify import messages
from inbox_tray.notify.channel import ButtonAction
from inbox_tray.notify.chat.channel import Card, Line, Mood
from inbox_tray.policy import Cause
from inbox_tray.present.call_view import CallPart, PartKind, masked_line
from inbox_tray.present.headline import Level
from inbox_tray.status import STATUS, VENUES
from inbox_tray.support.text import Text, as_text, counted, is_right_to_left, one_line, reveal
from inbox_tray.support.times import clock_time

PAGE = 5
MORE, OPTION, ANSWER = "more", "option ", "answer"
"""The choices beside those of `ButtonAction`. `ANSWER` is a typed reply, and has no button."""

RETIRED = Text("This card is no longer in use.")
ALTERED = Text(
    "The last card for this request was altered by something that has the bot's secret, so your press "
    "did nothing. This is the real request."
)
_AT = "[at]"
_RESPELLED = Text("The service refuses mail addresses, so each at sign here is written as [at].")
_AT_IS_AMBIGUOUS = Text(
    "Its own text has [at] too, so it cannot be read exactly. To approve it, use the computer."
)
_MOST_OPTIONS = 12
_LONGEST_DETAIL = 1500

TOO_LONG = Text("It is too long to show whole here. To approve it, use the computer.")
_HIDES_TOO_MUCH = Text("What is masked may be more than a secret. To approve it, use the computer.")
_MAY_BE_REORDERED = Text(
    "Its right-to-left letters may be shown out of order. To approve it, use the computer."
)
# No service takes more, and masking runs on the loop.
_LONGEST = 30_000
_CAPTIONS = {
    PartKind.TOOL: Text("Tool"),
    PartKind.SANDBOX: Text("Sandbox"),
    PartKind.ARGUMENTS: Text("Arguments"),
    PartKind.DIRECTORY: Text("Runs in"),
    PartKind.SCRIPT_STEPS: Text("Its scripts run"),
}
_ON_ONE_LINE = (PartKind.TOOL, PartKind.SANDBOX, PartKind.DIRECTORY)


class CardOffer(NamedTuple):
    card: Card
    choices: tuple[str, ...]
    """All that the person may do with it."""
    promises_undo: bool = False


class Cards:
    def __init__(self, requests: Requests, fits: Callable[[Card], bool]) -> None:
        self._requests = requests
        self._fits, self._say = fits, requests.translate

    def request(self, item: Item, *, was_altered: bool = False, respell: bool = False) -> CardOffer:
        warning = (Line(self._say(ALTERED)),) if was_altered else ()

        def offer(lines: tuple[Line, ...], flaw: Text | None) -> CardOffer:
            plain = self._offer(item, warning, lines, flaw)
            return plain._replace(card=self.respelled(plain.card)) if respell else plain

        lines, flaw = self._quote(item)
        if respell and any(_AT in line.quote for line in lines) and not self._requests.questions(item):
            flaw = flaw or _AT_IS_AMBIGUOUS
        whole = offer(lines, flaw)
        return whole if self._fits(whole.card) else offer(self._excerpt(item), TOO_LONG)

    def withheld(self, item: Item) -> CardOffer:
        """For a request whose text the service will not carry."""
        told = Text(
            "The service refused the text of request #{id}. To approve it, use the computer.", id=item.id
        )
        buttons: dict[str, str] = {ButtonAction.DENY: self._say(type_of(item).no_label(item))}
        return CardOffer(replace(self.remark(told, Mood.WAITING), buttons=buttons), tuple(buttons))

    def respelled(self, card: Card) -> Card:
        """With no at sign at all, since the service does not say what it takes for a mail address."""

        def spell(text: str) -> str:
            return text.replace("@", _AT)

        lines = (line._replace(words=spell(line.words), quote=spell(line.quote)) for line in card.lines)
        buttons = {choice: spell(caption) for choice, caption in card.buttons.items()}
        return Card(spell(card.title), (Line(self._say(_RESPELLED)), *lines), buttons, card.mood)

    def settled(self, item: Item | None, fate: Text) -> Card:
        card = self.remark(fate)
        if item is None:
            return card
        about, number = tuple(self._about(item)), Line(f"#{item.id}")
        card = replace(card, mood=Mood.GRAVE if item.delivery is Delivery.FAILED else Mood.SETTLED)
        whole = replace(card, lines=(*about, *self._quote(item)[0], *self._note(item), number))
        return whole if self._fits(whole) else replace(card, lines=(*about, *self._excerpt(item), number))

    def summary(self, items: Sequence[Item]) -> Card:
        if not items:
            return self.remark(Text("No more requests are waiting here."))
        told = messages.summary(self._requests, items=items)
        more = counted(min(PAGE, len(items)), "Show it", "Show the next {count}")
        lines = tuple(Line("", masked_line(self._say(line), 300)) for line in told.lines)
        return Card(self._say(told.title), lines, {MORE: self._say(more)}, Mood.WAITING)

    def lost_gate(self, alert: Text) -> Card:
        line = Line("", masked_line(self._say(alert), 600), boxed=True)
        return Card(self._say(Text("An agent may not be guarded")), (line,), mood=Mood.GRAVE)

    def remark(self, text: Text, mood: Mood = Mood.SETTLED) -> Card:
        return Card(masked_line(self._say(text), 300), mood=mood)

    def _offer(
        self, item: Item, warning: tuple[Line, ...], lines: tuple[Line, ...], flaw: Text | None
    ) -> CardOffer:
        say, headline = self._say, self._requests.headline(item)
        buttons = {} if flaw else dict(self._ways_to_say_yes(item))
        buttons[ButtonAction.DENY] = say(type_of(item).no_label(item))
        takes_answer = item.kind is not Kind.TOOL and flaw is not TOO_LONG
        takes_answer = takes_answer and type_of(item).yes_label(item) is not None
        takes_answer = takes_answer and item.cause is not Cause.WENT_ROUND
        parts = [*warning, *self._about(item), *lines]
        if headline:
            parts.append(Line(masked_line(say(headline.undo), 400)))
        parts += [Line(say(each)) for each in (flaw, *self._hints(item, takes_answer)) if each]
        is_grave = bool(warning) or bool(headline and headline.level is Level.PERMANENT)
        title = masked_line(say(messages.subject(self._requests, item)), 200)
        card = Card(title, (*parts, Line(f"#{item.id}")), buttons, Mood.GRAVE if is_grave else Mood.WAITING)
        return CardOffer(card, (*buttons, *[ANSWER] * takes_answer), can_be_undone(self._requests, item))

    def _quote(self, item: Item) -> tuple[tuple[Line, ...], Text | None]:
        """The request's own text, and why that is not enough to say yes to."""
        if type_of(item).is_own:  # a yes lets no call through, so a part of the text will do
            detail = messages.own_detail(item)
            detail = detail[:_LONGEST_DETAIL] + "…" * (len(detail) > _LONGEST_DETAIL)
            return (Line("", reveal(detail), boxed=True),), None
        if is_stored(item.call) or len(as_text(item.call.args)) > _LONGEST:
            return self._excerpt(item), TOO_LONG
        view = self._requests.view(item)
        lines = tuple(map(self._line, view.masked_parts()))
        if self._requests.questions(item):  # it is only answered, and lets nothing run
            return lines, None
        if any(map(is_right_to_left, set("".join(part.text for part in view.parts())))):
            return lines, _MAY_BE_REORDERED
        return lines, None if view.masks_only_keys() else _HIDES_TOO_MUCH

    def _excerpt(self, item: Item) -> tuple[Line, ...]:
        """Not the item's summary, which is cut already: half of a secret is no longer known for one."""
        first = islice(self._requests.view(item).masked_parts(), 3)
        return tuple(self._line(part)._replace(quote=one_line(part.text, 200)) for part in first)

    def _line(self, part: CallPart) -> Line:
        caption = self._say(_CAPTIONS[part.kind]) if part.kind in _CAPTIONS else ""
        if part.kind in _ON_ONE_LINE:
            return Line(caption, one_line(part.text, _LONGEST))
        return Line(caption, reveal(part.text), boxed=True)

    def _about(self, item: Item) -> Iterator[Line]:
        if len(sessions_on_card(item)) > 1:  # its text names them all
            return
        for name, value in (
            (Text("Project"), item.call.project),
            (Text("Task"), item.session_title or item.last_prompt),
            (Text("Agent"), self._requests.agent_label(item)),
        ):
            if value:
                yield Line(self._say(name), masked_line(value, 120))

    def _note(self, item: Item) -> Iterator[Line]:
        if item.note:
            name = Text("Your answer") if item.is_answer else Text("Your note")
            name = Text("Your message") if item.cause is Cause.STALLED else name
            name = (
                marks.NOT_PUT_BACK
                if item.cause is Cause.WENT_ROUND and item.status is Status.ANSWERED
                else name
            )
            yield Line(self._say(name), masked_line(item.note, 300))

    def _ways_to_say_yes(self, item: Item) -> Iterator[tuple[str, str]]:
        say = self._say
        if type_of(item).is_own:
            for action, label in messages.ways_to_continue(self._requests, item).items():
                yield action, say(label)
        elif item.kind is Kind.QUESTION and type_of(item).is_call:
            questions = self._requests.questions(item)
            if len(questions) == 1 and len(questions[0].options) <= _MOST_OPTIONS:
                for number, option in enumerate(questions[0].options, 1):
                    yield f"{OPTION}{number}", f"{number}. {masked_line(option.label, 40)}"
        elif until := self._requests.hold_until(item):
            yield (
                ButtonAction.APPROVE,
                say(Text("Run at {time}", time=clock_time(until, self._requests.now()))),
            )
            yield ButtonAction.RUN_NOW, say(Text("Run now"))
        else:
            yield ButtonAction.APPROVE, say(Text("Approve"))

    def _hints(self, item: Item, takes_answer: bool) -> Iterator[Text]:
        if not takes_answer:
            if not type_of(item).is_own:
                yield Text("To add a note, reply to this card before you press.")
            return
        if item.cause is Cause.STALLED:
            yield counted(
                len(stalled_in(item)),
                "Reply to this card to send the session a message.",
                "Reply to this card to send all {count} sessions a message.",
            )
        elif any(question.options for question in self._requests.questions(item)):
            yield Text("Reply to this card with the numbers of your choices, or in your own words.")
        else:
            yield Text("Reply to this card with your answer.")
        if until := self._requests.hold_until(item):
            yield type_of(item).while_held(clock_time(until, self._requests.now()))


def sessions_on_card(item: Item) -> list[tuple[str, str]]:
    return stalled_in(item) if item.cause is Cause.STALLED else []


def has_at_sign(card: Card) -> bool:
    texts = (card.title, *(line.words + line.quote for line in card.lines), *card.buttons.values())
    return any("@" in text for text in texts)


def can_be_undone(requests: Requests, item: Item) -> bool:
    headline = requests.headline(item)
    return headline is not None and headline.level is Level.UNDOABLE


def fate(requests: Requests, item: Item | None) -> Text:
    """What heads a card that has lost its buttons."""
    if item is None or item.status is Status.PENDING:
        return RETIRED
    parts = [_status(requests, item)]
    if venue := VENUES.get(item.decided_in):
        parts.append(venue)
    if item.delivery is Delivery.FAILED:
        parts.append(Text("A decision did not reach its agent"))
    elif item.outcome and item.outcome.ok is not None:
        parts.append(Text("Succeeded") if item.outcome.ok else Text("Failed"))
    return messages.dotted(*parts)


def _status(requests: Requests, item: Item) -> Text:
    if ending := marks.ending(item):
        return ending
    if item.status is Status.HELD and (until := requests.hold_until(item)):
        return Text("Approved, and held until {time}", time=clock_time(until, requests.now()))
    if item.cause is Cause.STALLED:
        if item.status in (Status.APPROVED, Status.ANSWERED):
            return Text("Continued with your message") if item.note else Text("Continued")
        if item.status is Status.DENIED or item.passed:
            return Text("Closed by itself") if item.passed else Text("Dismissed")
    return STATUS[Status.APPROVED if item.status is Status.USED else item.status]
