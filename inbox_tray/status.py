"""Where a request stands and where it was decided. The commands read this without loading the inbox."""

from enum import StrEnum

from inbox_tray.support.text import Text


class Status(StrEnum):
    PENDING = "pending"
    HELD = "held"
    APPROVED = "approved"
    USED = "used"
    ANSWERED = "answered"
    DENIED = "denied"
    EXPIRED = "expired"
    CANCELLED = "cancelled"


UNDECIDED = (Status.PENDING, Status.HELD)
OPEN = (*UNDECIDED, Status.APPROVED)


class Venue(StrEnum):
    """Where a decision was made."""

    WINDOW = "window"
    NOTIFICATION = "notification"
    API = "api"
    FEISHU = "feishu"
    TELEGRAM = "telegram"


STATUS = {
    Status.PENDING: Text("Waiting"),
    Status.HELD: Text("Held"),
    Status.APPROVED: Text("Approved"),
    Status.USED: Text("Used"),
    Status.ANSWERED: Text("Answered"),
    Status.DENIED: Text("Denied"),
    Status.EXPIRED: Text("Expired"),
    Status.CANCELLED: Text("Cancelled"),
}
LATER = {
    **STATUS,
    Status.APPROVED: Text("Approved later"),
    Status.USED: Text("Approved later"),
}
"""For the attempt that was queued, which is not the one that ran."""
VENUES: dict[str, Text] = {
    Venue.WINDOW: Text("In the window"),
    Venue.NOTIFICATION: Text("From a notification"),
    Venue.API: Text("From the command line or a script"),
    Venue.FEISHU: Text("From a phone, in Feishu"),
    Venue.TELEGRAM: Text("From a phone, in Telegram"),
}
