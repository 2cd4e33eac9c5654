"""What a request does and how its fate is told, the same in a row and in the detail pane."""

from datetime import datetime
from typing import NamedTuple

from inbox_tray.call import Kind, Outcome, StallCause
from inbox_tray.inbox import Cause, Delivery, Item, Requests, Status, type_of
from inbox_tray.inbox.marks import ending, warning, was_answered_in_terminal
from inbox_tray.present.call_view import row_line
from inbox_tray.present.headline import Level
from inbox_tray.sessions.words import ADVICE
from inbox_tray.status import STATUS
from inbox_tray.support.language import tr
from inbox_tray.support.text import Text, verbatim
from inbox_tray.support.times import clock_time
from inbox_tray.ui.kit.theme import Tone

# Each has a shape of its own, and stands beside its label, so colour is never the only sign.
LEVELS = {
    Level.NOTHING_LOST: ("done", Tone.SUCCESS),
    Level.UNDOABLE: ("undo", Tone.ACCENT),
    Level.UNKNOWN: ("warning", Tone.AMBER),
    Level.PERMANENT: ("permanent", Tone.DANGER),
}
GOES_OUT_SOON = Text("It goes to the agent in a few seconds.")


class Fate(NamedTuple):
    label: Text
    sentence: Text
    icon: str
    tone: Tone


def headline(requests: Requests, item: Item) -> Text:
    if headline := requests.headline(item):
        return headline.text
    if item.cause is Cause.UNDONE:
        return Text("Tells the agent of an Undo")
    if type_of(item).is_own:
        return verbatim(item.summary)
    if type_of(item).is_news:
        return requests.why(item)
    if item.kind is Kind.QUESTION:
        return Text("Asks a question")
    return Text("Is blocked") if item.kind is Kind.BLOCKED else Text("Asks for your approval")


def gist(item: Item) -> str:
    """The line under the headline."""
    if item.cause is Cause.STALLED:
        return tr(ADVICE[StallCause(item.call.args["cause"])])
    if item.cause is Cause.WENT_ROUND:
        return str(item.call.args["detail"]).partition("\n")[0]
    return row_line(item.summary, item.steps)


def level(requests: Requests, item: Item) -> Level:
    """A question loses nothing."""
    headline = requests.headline(item)
    return headline.level if headline else Level.NOTHING_LOST


def last_moved(item: Item) -> datetime:
    return item.closed_at or item.decided_at or item.created_at


def is_stuck(item: Item) -> bool:
    """Whether its decision needs the person's help to reach the agent."""
    return item.delivery is Delivery.FAILED or (
        item.delivery is Delivery.WAITING and bool(item.delivery_error)
    )


def marks(requests: Requests, item: Item) -> list[tuple[Text, Tone]]:
    found = []
    if mark := warning(requests, item):
        found.append((mark, Tone.DANGER))
    if item.status is Status.PENDING and requests.is_awaited(item) and not item.call.is_sample:
        found.append((Text("Paused on this"), Tone.AMBER))
    if item.from_worker:
        found.append((Text("Subagent"), Tone.MUTED))
    if item.attempts > 1:
        found.append((Text("Asked {count} times", count=item.attempts), Tone.MUTED))
    return found


def fate(requests: Requests, item: Item) -> Fate:
    label = _status(item)
    if item.cause is Cause.STALLED and item.status is not Status.HELD:
        return _stall(requests, item)
    if special := ending(item):
        return Fate(special, *_ending(item, clock_time(last_moved(item), requests.now())))
    if item.status is Status.PENDING:
        return _waiting(requests, item)
    if item.status is Status.HELD:
        return _held(requests, item)
    if is_stuck(item) and (cause := requests.delivery_problem(item)):
        tone = Tone.DANGER if item.delivery is Delivery.FAILED else Tone.AMBER
        return Fate(Text("{status}, not delivered", status=label), cause, "warning", tone)
    if item.delivery is Delivery.WAITING and item.wakes:
        sentence = Text("The agent will be told as soon as it can be reached.")
        sentence = GOES_OUT_SOON if item.send_at else sentence
        return Fate(Text("{status}, on its way", status=label), sentence, "send", Tone.ACCENT)
    if (
        item.delivery is Delivery.DELIVERED
        and item.status in (Status.APPROVED, Status.ANSWERED)
        and item.wakes
    ):
        label = Text("{status}, delivered", status=label)
    return Fate(label, *_outcome(item, clock_time(last_moved(item), requests.now())))


def _status(item: Item) -> Text:
    if item.cause is Cause.UNDONE:
        return Text("Undo taken back") if item.call.args["takenBack"] else Text("Undone")
    if type_of(item).is_news:
        return Text("Sent")
    if item.outcome and item.outcome.ok is False:
        code = item.outcome.exit_code
        return Text("Failed") if code is None else Text("Failed with exit status {code}", code=code)
    if item.outcome:
        return Text("Succeeded") if item.outcome.ok else Text("Ran")
    return Text("Not run") if _lacked_its_copy(item) else STATUS[item.status]


def _lacked_its_copy(item: Item) -> bool:
    return item.status is Status.CANCELLED and bool(item.copy_failure and item.decided_at) and not item.passed


def _waiting(requests: Requests, item: Item) -> Fate:
    if headline := requests.headline(item):
        return Fate(headline.level.label, headline.undo, *LEVELS[headline.level])
    why = requests.why(item)
    if item.cause is Cause.WENT_ROUND:
        return Fate(Text("Needs you"), why, "warning", Tone.DANGER)
    if item.kind is Kind.QUESTION:
        return Fate(Text("Question"), why, "question", Tone.MUTED)
    if item.kind is Kind.BLOCKED:
        return Fate(Text("Blocked"), why, "flag", Tone.MUTED)
    return Fate(Text("Request"), why, "tool", Tone.MUTED)


def _stall(requests: Requests, item: Item) -> Fate:
    time = clock_time(last_moved(item), requests.now())
    if item.status is Status.PENDING:
        return Fate(Text("Needs you"), requests.why(item), "flag", Tone.AMBER)
    if item.passed:
        return Fate(
            Text("Closed by itself"), Text("The stall was over at {time}.", time=time), "done", Tone.MUTED
        )
    if item.status is Status.EXPIRED:
        return Fate(STATUS[item.status], Text("It was still open at {time}.", time=time), "clock", Tone.MUTED)
    if item.status in (Status.APPROVED, Status.ANSWERED) and type_of(item).yes_label(item):
        return Fate(Text("Continued"), type_of(item).once_released(item, time), "done", Tone.SUCCESS)
    return Fate(Text("Dismissed"), Text("You closed it at {time}.", time=time), "denied", Tone.MUTED)


def _ending(item: Item, time: Text) -> tuple[Text, str, Tone]:
    if item.is_moot:
        sentence = Text(
            "What it would delete had gone by {time}, so it was closed and did not run.", time=time
        )
        return sentence, "done", Tone.MUTED
    if was_answered_in_terminal(item):
        return (
            Text("You typed into its session at {time}, which closed it.", time=time),
            "terminal",
            Tone.MUTED,
        )
    if item.status is Status.DENIED:
        return Text("You closed it at {time}.", time=time), "denied", Tone.MUTED
    if item.status is Status.APPROVED:
        return Text("The files are being put back."), "undo", Tone.ACCENT
    if item.note:
        return Text("Some of it could not be put back at {time}.", time=time), "warning", Tone.AMBER
    return type_of(item).once_released(item, time), "undo", Tone.SUCCESS


def _held(requests: Requests, item: Item) -> Fate:
    time = clock_time(requests.hold_until(item) or requests.now(), requests.now())
    return Fate(Text("Held until {time}", time=time), type_of(item).while_held(time), "clock", Tone.AMBER)


def _run(outcome: Outcome | None, time: Text) -> tuple[Text, str, Tone]:
    """Only a run that is known to have succeeded is green."""
    if outcome is None:
        sentence = Text("The approval was used at {time}. The agent has not said how it ended.", time=time)
        return sentence, "check", Tone.MUTED
    if outcome.ok is None:
        return Text("It ran at {time}. The agent gives no exit status.", time=time), "check", Tone.MUTED
    icon, tone = ("done", Tone.SUCCESS) if outcome.ok else ("error", Tone.DANGER)
    if outcome.ok and outcome.exit_code is not None:
        return (
            Text("It ran at {time}, with exit status {code}.", time=time, code=outcome.exit_code),
            icon,
            tone,
        )
    return Text("It ran at {time}.", time=time), icon, tone


def _outcome(item: Item, time: Text) -> tuple[Text, str, Tone]:
    if item.passed:
        return (
            Text("The call went through at {time} without waiting for this.", time=time),
            "done",
            Tone.MUTED,
        )
    if _lacked_its_copy(item):
        sentence = Text(
            "It did not run, and was asked again, because no copy for Undo could be kept. {cause}",
            cause=item.copy_failure,
        )
        return sentence, "warning", Tone.AMBER
    match item.status:
        case Status.APPROVED:
            tone = Tone.ACCENT if type_of(item).is_call else Tone.SUCCESS
            return type_of(item).once_released(item, time), "check", tone
        case Status.USED if type_of(item).is_call:
            return _run(item.outcome, time)
        case Status.USED:
            return Text("The approval was used at {time}.", time=time), "done", Tone.SUCCESS
        case Status.ANSWERED if item.cause is Cause.UNDONE:
            return type_of(item).once_released(item, time), "undo", Tone.MUTED
        case Status.ANSWERED:
            return type_of(item).once_released(item, time), "done", Tone.SUCCESS
        case Status.DENIED:
            return Text("You denied it at {time}.", time=time), "denied", Tone.MUTED
        case Status.EXPIRED if item.decided_at:
            return Text("The approval ran out unused at {time}.", time=time), "clock", Tone.MUTED
        case Status.EXPIRED:
            return Text("It was still undecided at {time}, and did not run.", time=time), "clock", Tone.MUTED
    return Text("It was withdrawn at {time}, and did not run.", time=time), "undo", Tone.MUTED
