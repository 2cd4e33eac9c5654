"""What to announce, and when. It knows no Qt, and reaches the person through a `Channel`.

`announcer` decides what is told and acts on the answer, and `messages` words it.
A notification offers Approve only for a call that the channel can show whole and exactly.
A channel whose room changes from one notification to the next has `layout` fit each one again.
An agent waits while the inbox's listeners run, so they only keep count and the telling comes later.
"""

from inbox_tray.notify.announcer import Announcer
from inbox_tray.notify.channel import ButtonAction, Notification, Respond, Room
from inbox_tray.notify.layout import NotificationLayout, fit

__all__ = ["Announcer", "ButtonAction", "Notification", "NotificationLayout", "Respond", "Room", "fit"]
