"""The queue itself, with no Qt and no HTTP in it.

`Inbox` is the one facade that the window and the server share. Behind it, `gate` settles an assessed
call into a verdict, `transitions` holds an item's moves, and `ledger` commits each move to the store
before anyone hears of it.

Every change is made on the event loop's thread with no `await` inside. That is why one approval is one
execution without a single lock.
"""

from inbox_tray.call import Notice, SessionState
from inbox_tray.inbox.facade import Inbox
from inbox_tray.inbox.item import Delivery, Item, Status, Venue
from inbox_tray.inbox.ledger import Change
from inbox_tray.inbox.raised import Raised
from inbox_tray.inbox.request_types import type_of
from inbox_tray.inbox.sessions import Session
from inbox_tray.inbox.views import Counts
from inbox_tray.policy import Cause, Ruling

__all__ = [
    "Cause",
    "Change",
    "Counts",
    "Delivery",
    "Inbox",
    "Item",
    "Notice",
    "Raised",
    "Ruling",
    "Session",
    "SessionState",
    "Status",
    "Venue",
    "type_of",
]
