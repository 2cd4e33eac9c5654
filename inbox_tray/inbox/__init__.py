"""The queue itself, with no Qt and no HTTP in it.

A face takes the part that it needs: `Intake` for what agents bring, `Requests` to show it, `Decisions` for
what the person does, `RuleAdvisor` to try rules, and `Deliveries` for notices. Behind them, `gate` settles a
call into a verdict, `transitions` holds an item's moves, and `ledger` commits each move to the store before
anyone hears of it.

Every change is made on the event loop's thread with no `await` inside. That is why one approval is one
execution without a single lock.
"""

from inbox_tray.call import Notice, SessionState
from inbox_tray.inbox.advisor import RuleAdvisor
from inbox_tray.inbox.decisions import Decisions
from inbox_tray.inbox.deliveries import Deliveries
from inbox_tray.inbox.intake import Intake
from inbox_tray.inbox.item import Delivery, Item
from inbox_tray.inbox.ledger import ItemChanges
from inbox_tray.inbox.request_types import Raised, type_of
from inbox_tray.inbox.requests import Requests
from inbox_tray.policy import Cause, Ruling
from inbox_tray.status import Status, Venue

__all__ = [
    "Cause",
    "Decisions",
    "Deliveries",
    "Delivery",
    "Intake",
    "Item",
    "ItemChanges",
    "Notice",
    "Raised",
    "Requests",
    "RuleAdvisor",
    "Ruling",
    "SessionState",
    "Status",
    "Venue",
    "type_of",
]
