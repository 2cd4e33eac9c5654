"""A way to reach the person, and what is sent through it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, Protocol

from inbox_tray.support.text import Text, Translate


class ButtonAction(StrEnum):
    APPROVE = "approve"
    RUN_NOW = "run-now"
    DENY = "deny"
    OPEN = "open"
    CLICK = "click"
    """On the body, not on a button."""


@dataclass(frozen=True, kw_only=True)
class Notification:
    title: Text
    lines: tuple[Text, ...]
    """Plain text."""
    buttons: Mapping[ButtonAction, Text] = field(
        default_factory=lambda: {ButtonAction.OPEN: Text("Open the inbox")}
    )
    item_id: int | None = None
    quotes: bool = False
    """Its first line is a command or a tool's name."""
    may_be_cut: bool = False
    """Its yes lets no call through, so it need not be seen whole."""
    quiet: bool = False
    click_approves: bool = False
    """Whether a click on its body would approve, so that it can say so."""
    is_reply: bool = False
    """It answers something that the person has just done."""

    def body(self, translate: Translate) -> str:
        return "\n".join(map(translate, self.lines))


Respond = Callable[[Notification, ButtonAction], None]


class Room(NamedTuple):
    """How much text a channel is sure to show whole. A wide character takes two columns."""

    rows: int
    columns: int


class Channel(Protocol):
    room: Room

    def post(self, key: str, notification: Notification) -> None:
        """It replaces the one with the same key."""

    def withdraw(self, key: str) -> None: ...

    def withdraw_all(self) -> None: ...
