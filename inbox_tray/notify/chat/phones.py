"""What the window and the routes may ask of the phones. They do not know the code that does it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from inbox_tray.inbox import Venue
from inbox_tray.support.signals import Signal
from inbox_tray.support.text import Text

SERVICES = {Venue.FEISHU: Text("Feishu"), Venue.TELEGRAM: Text("Telegram")}
KEPT_IN_A_FILE = Text("This system has no keyring, so the bot's secret is in a file that only you can read.")


def what_it_sees(service: Venue) -> Text:
    return Text(
        "{service} will see the text of your requests: commands, file contents, project names and questions. "
        "Likely secrets are masked, and masking can miss one.",
        service=SERVICES[service],
    )


@dataclass(frozen=True)
class Bot:
    """What the person gives. For Feishu it may be no more than the service: a scan then makes an app."""

    service: Venue
    secret: str = field(default="", repr=False)
    app_id: str = ""
    api: str = ""
    """Another address for the service."""
    is_lark: bool = False
    proxy: str = field(default="", repr=False)
    """It may hold a password. Empty to follow the system's."""


class PairingStep(NamedTuple):
    """What the person is to do next."""

    text: Text
    link: str = ""
    """To show as a QR code."""


class PhoneState(NamedTuple):
    is_up: bool
    in_keyring: bool
    problem: Text | None
    proxy: str
    """With its login masked."""


class Phones(Protocol):
    changed: Signal[[]]

    def states(self) -> Mapping[Venue, PhoneState]:
        """Of the services that are paired."""

    async def pair(self, bot: Bot, show: Callable[[PairingStep], None]) -> None: ...

    async def set_proxy(self, service: Venue, proxy: str) -> None:
        """Of a service that is paired. Empty to follow the system's."""

    async def unpair(self, service: Venue) -> None: ...

    def refresh(self) -> None:
        """Take up a pairing that the command line has made."""
