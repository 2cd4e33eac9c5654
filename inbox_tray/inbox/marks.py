"""What sets a request apart, in the same few words in a row, on a notification and on a card."""

from inbox_tray.call import Kind
from inbox_tray.inbox.item import Item
from inbox_tray.inbox.request_types import type_of
from inbox_tray.inbox.requests import Requests
from inbox_tray.policy import Cause
from inbox_tray.status import Status
from inbox_tray.support.text import Text

NOT_PUT_BACK = Text("What did not go back")


def warning(requests: Requests, item: Item) -> Text | None:
    if not (item.goes_round and type_of(item).is_call):
        return Text("Denied before") if item.denied_before else None
    if goes_round_a_no(requests, item):
        return Text("Goes round denied #{id}", id=item.goes_round)
    return Text("Goes round #{id}", id=item.goes_round)


def goes_round_a_no(requests: Requests, item: Item) -> bool:
    other = requests.get(item.goes_round or 0)
    return other.status is Status.DENIED if other else item.denied_before


def was_answered_in_terminal(item: Item) -> bool:
    return item.passed and item.kind is Kind.QUESTION and item.status is Status.CANCELLED


def ending(item: Item) -> Text | None:
    """None where its status says enough."""
    if item.is_moot:
        return Text("Already gone")
    if was_answered_in_terminal(item):
        return Text("Answered in the terminal")
    if item.cause is not Cause.WENT_ROUND:
        return None
    return {
        Status.APPROVED: Text("Undoing…"),
        Status.ANSWERED: Text("Not all undone") if item.note else Text("Undone"),
        Status.DENIED: Text("Dismissed"),
    }.get(item.status)
