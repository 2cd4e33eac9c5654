"""What a chat service must do, and what passes through it. All text here is translated and plain."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, Protocol

from inbox_tray.support.errors import Problem


class Mood(Enum):
    WAITING = auto()
    GRAVE = auto()
    SETTLED = auto()


class Line(NamedTuple):
    words: str
    """The app's own."""
    quote: str = ""
    """Someone else's, which must not be taken for the app's, nor become a link."""
    boxed: bool = False
    """The quote stands by itself, and may have several lines."""


@dataclass(frozen=True)
class Card:
    title: str
    lines: tuple[Line, ...] = ()
    buttons: Mapping[str, str] = field(default_factory=dict)
    """Captions, by the choice that a press reports."""
    mood: Mood = Mood.SETTLED


class Receipt(NamedTuple):
    message_id: str
    seal: str
    """What the service will later be asked, to tell whether the card was altered."""


@dataclass(frozen=True, kw_only=True)
class Response:
    """A press, or a typed message."""

    person: str
    message_id: str
    """Of the card that was pressed or replied to. Empty for a message that is no reply."""
    choice: str | None = None
    text: str = ""
    seal: str | None = None
    """Of the card as it is now. None where the service did not send the card along."""


Respond = Callable[[Response], Awaitable[str]]
"""Returns a few words to show for a press."""


class LinkDown(Problem):
    """Nothing passes for now."""


class SignInRefused(LinkDown):
    """Waiting will not mend it."""


class MessageRefused(Problem):
    """The link works, and the service will not take this message."""


class ContentRefused(MessageRefused):
    """The service's filter refused it, as it does anything that looks like a mail address."""


class CardInaccessible(Problem):
    """The service no longer shows the card to the bot. That is no sign of tampering."""


class ChatChannel(Protocol):
    def fits(self, card: Card) -> bool:
        """Whether it can be shown whole."""

    async def send(self, person: str, card: Card, uuid: str) -> Receipt:
        """Where the service can, a second send with the same `uuid` only gives the first one's receipt."""

    async def edit(self, message_id: str, card: Card) -> None: ...

    async def is_intact(self, receipt: Receipt, response: Response) -> bool:
        """Whether the card is still as it was sent. It may raise `CardInaccessible`."""

    async def listen(self, respond: Respond, connected: Callable[[], object]) -> None:
        """It ends only with `LinkDown`."""
