"""The types of request, each with all that sets it apart, and the form in which a program raises one.

The rest of the app asks `type_of`.
"""

import json
import secrets
from datetime import datetime
from typing import Any

from pydantic import ConfigDict, Field, field_validator

from inbox_tray.call import DEFAULT_HOST, Call, Intent, Kind, Question, StallCause
from inbox_tray.inbox.item import Delivery, Item
from inbox_tray.policy import Cause
from inbox_tray.status import Status
from inbox_tray.support.models import Name, Request
from inbox_tray.support.text import Text, one_line


class QueuedCall:
    """An agent's call that waits for the person. A yes lets its retry through once."""

    is_call = True
    """Whether rules judge it, and whether an agent will make it again."""
    needs_decision = True
    has_notice = True
    """Whether its session is told how it ended."""
    is_own = False
    """The app itself asks. Its summary says what happened, and it takes no note for the agent."""
    is_news = False
    """It asks nothing, and is closed from the start. It is an item so that its notice outlives a restart."""

    def title(self, item: Item) -> str:
        return item.session_title or item.summary

    def yes_label(self, item: Item) -> Text | None:
        """None where a yes would do nothing."""
        return Text("Approve")

    def no_label(self, item: Item) -> Text:
        return Text("Deny")

    def own_words(self, item: Item) -> tuple[str, ...]:
        """What is shown in place of a call: a heading, then any detail."""
        return ()

    def intent(self, item: Item, of_call: Intent) -> Intent:
        return of_call

    def status_once_released(self, item: Item) -> Status:
        return Status.ANSWERED if item.is_answer else Status.APPROVED

    def status_once_lapsed(self, item: Item) -> Status:
        return Status.EXPIRED

    def release_notice(self, item: Item) -> Text:
        if item.status is Status.ANSWERED:
            return Text("Inbox Tray: the user answered #{id}.", id=item.id)
        return Text("Inbox Tray: the user approved #{id}. The same call will now pass, once.", id=item.id)

    def expiry_notice(self, item: Item) -> Text:
        return Text("Inbox Tray: #{id} expired, and the call did not run.", id=item.id)

    def while_held(self, until: Text) -> Text:
        return Text("Your decision goes to the agent at {time}, when tokens cost less.", time=until)

    def once_released(self, item: Item, time: Text) -> Text:
        if item.status is Status.ANSWERED:
            return Text("You answered it at {time}.", time=time)
        return Text("The call will pass once, when it is made again.")


class PriceHold(QueuedCall):
    """A harmless call that waits for the cheap hours alone. Nobody said yes, so it gets no grant."""

    needs_decision = False

    def status_once_released(self, item: Item) -> Status:
        return Status.ANSWERED

    def release_notice(self, item: Item) -> Text:
        return Text("Inbox Tray: the hold on #{id} is over. The call can be made again now.", id=item.id)

    def while_held(self, until: Text) -> Text:
        return Text("The agent will be told to try again at {time}, when tokens cost less.", time=until)

    def once_released(self, item: Item, time: Text) -> Text:
        return Text("The hold ended at {time}.", time=time)


class RaisedRequest(QueuedCall):
    """A question or a job that a program put in the inbox. A yes is passed on, and lets no call through."""

    is_call = False

    def title(self, item: Item) -> str:
        return self.own_words(item)[0]

    def own_words(self, item: Item) -> tuple[str, ...]:
        return tuple(words for name in ("title", "detail") if (words := item.call.args[name]))

    def intent(self, item: Item, of_call: Intent) -> Intent:
        questions = (Question(self.title(item)),) if item.kind is Kind.QUESTION else ()
        args = item.call.args
        return Intent(item.kind, ("",), of_call.place, args, questions=questions, reason=args["detail"])

    def status_once_lapsed(self, item: Item) -> Status:
        """There is no call to retry, so a yes is used once it has been told."""
        return Status.USED if item.decided_at and item.delivery is not Delivery.FAILED else Status.EXPIRED

    def release_notice(self, item: Item) -> Text:
        if item.status is Status.ANSWERED:
            return super().release_notice(item)
        return Text("Inbox Tray: the user approved #{id}.", id=item.id)

    def expiry_notice(self, item: Item) -> Text:
        return Text("Inbox Tray: #{id} expired without an answer.", id=item.id)

    def once_released(self, item: Item, time: Text) -> Text:
        if item.status is Status.ANSWERED:
            return super().once_released(item, time)
        return Text("You approved it at {time}.", time=time)


class StallRequest(RaisedRequest):
    """Sessions that wait for the person. A yes continues them all, and a no only closes it."""

    has_notice = False
    is_own = True

    def yes_label(self, item: Item) -> Text | None:
        return None if item.call.args["cause"] == StallCause.PROMPT else Text("Continue")

    def no_label(self, item: Item) -> Text:
        return Text("Dismiss")

    def status_once_released(self, item: Item) -> Status:
        return Status.APPROVED

    def once_released(self, item: Item, time: Text) -> Text:
        if item.call.args["cause"] == StallCause.PROMPT:
            return Text("You closed it at {time}.", time=time)
        return Text("You continued it at {time}.", time=time)


class UndoOffer(RaisedRequest):
    """A call took away what the person had not agreed to. A yes undoes it."""

    has_notice = False
    is_own = True

    def yes_label(self, item: Item) -> Text | None:
        return Text("Undo")

    def no_label(self, item: Item) -> Text:
        return Text("Dismiss")

    def status_once_released(self, item: Item) -> Status:
        return Status.APPROVED

    def once_released(self, item: Item, time: Text) -> Text:
        return Text("You undid it at {time}. The agent is told at its next turn.", time=time)


class ResumeOrder(RaisedRequest):
    is_news = True

    def release_notice(self, item: Item) -> Text:
        order = Text(
            "Inbox Tray: your last turn was cut short. Carry on with the task from where it stopped."
        )
        if call := item.call.args["openCall"]:
            return Text(
                "{order} The result of this call is not known, so check what it did "
                "before you repeat it: {call}",
                order=order,
                call=call,
            )
        return order


class PersonsMessage(RaisedRequest):
    is_news = True

    def own_words(self, item: Item) -> tuple[str, ...]:
        return (item.call.args["text"],)

    def release_notice(self, item: Item) -> Text:
        return Text("The user sent this message through Inbox Tray:\n{text}", text=item.call.args["text"])

    def once_released(self, item: Item, time: Text) -> Text:
        return Text("You sent it at {time}.", time=time)


class UndoNews(RaisedRequest):
    is_news = True

    def release_notice(self, item: Item) -> Text:
        if item.call.args.get("inPart"):
            return Text("{news} Some files or branches could not be put back.", news=self._news(item))
        return self._news(item)

    def _news(self, item: Item) -> Text:
        if item.call.args["takenBack"]:
            return Text(
                "Inbox Tray: the user took back an Undo, so the changes of this call are in effect again."
            )
        if item.call.args.get("rollback"):
            return Text(
                "Inbox Tray: the user rolled this session back to before this call, so all that it has "
                "changed since is gone. Read files again before you rely on them, and do not redo the work "
                "unless the user asks."
            )
        return Text(
            "Inbox Tray: the user undid this call, so the files are as they were before it. "
            "Do not make it again unless the user asks."
        )

    def once_released(self, item: Item, time: Text) -> Text:
        if item.call.args["takenBack"]:
            return Text("You took back the Undo at {time}. The agent is told at its next turn.", time=time)
        return Text("You undid it at {time}. The agent is told at its next turn.", time=time)


_QUEUED_CALL, _PRICE_HOLD = QueuedCall(), PriceHold()
_BY_CAUSE = {
    Cause.RAISED: RaisedRequest(),
    Cause.STALLED: StallRequest(),
    Cause.WENT_ROUND: UndoOffer(),
    Cause.RESUME: ResumeOrder(),
    Cause.MESSAGE: PersonsMessage(),
    Cause.UNDONE: UndoNews(),
}


def type_of(item: Item) -> QueuedCall:
    """A price hold that the person lets run now has had a yes, and is a queued call from then on."""
    if item.cause is Cause.PEAK and item.decided_at is None:
        return _PRICE_HOLD
    return _BY_CAUSE.get(item.cause, _QUEUED_CALL)


def stalled_in(item: Item) -> list[tuple[str, str]]:
    """The host and the id of each session that a request about a stall is for."""
    return [(host, session_id) for host, session_id in item.call.args["sessions"]]


def news_item(item_id: int, cause: Cause, call: Call, summary: str, now: datetime) -> Item:
    return Item(
        id=item_id,
        call=call,
        key=json.dumps([cause, item_id]),
        kind=Kind.TOOL,
        cause=cause,
        summary=summary,
        session_title=call.title,
        status=Status.ANSWERED,
        created_at=now,
        closed_at=now,
        notice_id=item_id,
        delivery=Delivery.WAITING,
    )


class Raised(Request):
    """A question or a blocked job that any process puts in the inbox."""

    model_config = ConfigDict(str_strip_whitespace=True)

    title: str = Field(min_length=1)
    kind: Kind = Kind.QUESTION
    detail: str = ""
    session_id: Name = ""
    host: Name = DEFAULT_HOST
    dedupe_key: str = ""

    @field_validator("host")
    @classmethod
    def _empty_is_absent(cls, host: str) -> str:
        return host or DEFAULT_HOST

    @field_validator("detail", mode="before")
    @classmethod
    def _any_json(cls, detail: Any) -> str:
        return detail if isinstance(detail, str) else json.dumps(detail, ensure_ascii=False, indent=2)

    def as_call(self) -> Call:
        return Call(self.host, self.session_id, "", {"title": self.title, "detail": self.detail})

    def new_key(self) -> str:
        """No call's key looks like this, so a yes to a raised request can never let a call through."""
        return json.dumps(["raised", self.host, self.session_id, self.dedupe_key or secrets.token_hex()])

    def repeats(self, last: Item) -> bool:
        """Whether this is `last` being asked again, and needs no item of its own.

        A request that is still undecided takes any repeat. One that was approved takes only the same words,
        and only until its asker has been told: after that, the same words are a new question.
        """
        is_untold = last.status is Status.HELD or (last.is_open and last.delivery is Delivery.WAITING)
        return last.status is Status.PENDING or (is_untold and last.call == self.as_call())

    def as_item(self, item_id: int, key: str, now: datetime) -> Item:
        summary = one_line(self.title, 200)
        return Item(
            id=item_id,
            call=self.as_call(),
            key=key,
            kind=self.kind,
            cause=Cause.RAISED,
            summary=summary,
            created_at=now,
        )
