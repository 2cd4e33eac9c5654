"""What the system's notification service looks like from here, and what each one shows.

The room was measured on mako 1.7, dunst 1.9 and GNOME Shell 43, at their factory settings. The other layouts
are estimates. The call comes first, and the title is shortened to make room.
"""

from collections.abc import Callable, Set
from dataclasses import replace
from typing import NamedTuple, Protocol

from inbox_tray.notify import Notification, NotificationLayout
from inbox_tray.support.text import Text

REPLY_SECONDS = 5

OnAction = Callable[[object, str], None]
"""Takes what `send` returned, and the name of a `ButtonAction`."""
WINDOWS = NotificationLayout(columns=40, title_rows=2, body_rows=4)
MACOS = NotificationLayout(columns=40, title_rows=1, body_rows=2)
# mako and dunst claim buttons, and offer them only to a menu program.
# mako has a fifth row in DejaVu Sans Mono, but not in Noto Sans Mono or with Chinese.
_BY_NAME = {
    "mako": NotificationLayout(
        columns=35,
        title_rows=2,
        body_rows=3,
        shared_rows=4,
        monospace=True,
        how_to_open=Text("Click to review and decide."),
        how_to_approve=Text("Click to approve."),
    ),
    "dunst": NotificationLayout(
        columns=34,
        title_rows=4,
        body_rows=7,
        monospace=True,
        how_to_open=Text("Middle-click to review and decide."),
        how_to_approve=Text("Middle-click to approve."),
    ),
    "gnome-shell": NotificationLayout(columns=44, title_rows=1, body_rows=5, folds=True),
    "Plasma": NotificationLayout(columns=36, title_rows=3, body_rows=5),
}
_UNKNOWN = NotificationLayout(columns=34, title_rows=3, body_rows=3, shared_rows=5)


class Standing(NamedTuple):
    layout: NotificationLayout | None
    """None where nothing can be shown."""
    denied: bool = False
    failing: bool = False
    """The last notification was refused. The next one is tried all the same."""


class NotificationService(Protocol):
    """No method raises when the system fails."""

    async def standing(self) -> Standing: ...

    async def send(self, notification: Notification) -> object | None:
        """What it is known by, or None if it did not go out."""

    async def withdraw(self, handle: object) -> None: ...

    def close(self) -> None: ...


def layout_of(name: str, capabilities: Set[str]) -> NotificationLayout:
    layout = _BY_NAME.get(name, _UNKNOWN)
    if {"actions", "body"} <= capabilities:
        return layout
    hint = Text("Open Inbox Tray to decide.")
    return replace(layout, takes_actions=False, how_to_open=hint, how_to_approve=hint)
