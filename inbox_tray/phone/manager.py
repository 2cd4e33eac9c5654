"""The running app's phones: one link for each service that is paired."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from inbox_tray.core import Core
from inbox_tray.inbox import Venue
from inbox_tray.notify.chat.phones import SERVICES, Bot, PairingStep, PhoneState
from inbox_tray.phone.proxy import tidied_proxy
from inbox_tray.phone.saved import Saved
from inbox_tray.support.errors import NotFound
from inbox_tray.support.signals import Signal
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text

if TYPE_CHECKING:
    from inbox_tray.phone.link import Link


class PhoneManager:
    def __init__(self, core: Core, tasks: Tasks) -> None:
        self._requests, self._decisions, self._config = core.requests, core.decisions, core.config
        self._alerts, self._home, self._translate = core.alerts, core.home, core.translate
        self._stalls, self._tasks = core.stalls, tasks
        self._links: dict[Venue, Link] = {}
        self._changing = asyncio.Lock()
        """Or a proxy that waits for the keyring would write back a pairing that was removed meanwhile."""
        self.changed = Signal[[]]()

    def states(self) -> dict[Venue, PhoneState]:
        return {service: link.state for service, link in self._links.items()}

    def refresh(self) -> None:
        for service in SERVICES.keys() - self._links.keys():
            if (saved := Saved(self._home.paths, service)).exists():
                from inbox_tray.phone.link import Link

                self._links[service] = Link(
                    self._requests,
                    self._decisions,
                    self._stalls,
                    self._config,
                    self._alerts,
                    self._tasks,
                    saved,
                    self.changed.emit,
                )
                self.changed.emit()

    def tick(self) -> None:
        """Call once a second."""
        for link in self._links.values():
            link.tick()

    async def pair(self, bot: Bot, show: Callable[[PairingStep], None]) -> None:
        from inbox_tray.phone.pairing import pair

        try:
            await pair(self._home.paths, bot, show, self._translate)
        finally:
            self.refresh()

    async def set_proxy(self, service: Venue, proxy: str) -> None:
        proxy = tidied_proxy(proxy)
        async with self._changing:
            try:
                await Saved(self._home.paths, service).set_proxy(proxy)
            finally:
                if link := self._links.get(service):
                    link.reopen()

    async def unpair(self, service: Venue) -> None:
        saved = Saved(self._home.paths, service)
        async with self._changing:
            if link := self._links.pop(service, None):
                await link.close()
            elif not saved.exists():
                raise NotFound(Text("{service} is not paired.", service=SERVICES[service]))
            try:
                await asyncio.shield(saved.remove())
            finally:
                self.refresh()
                self.changed.emit()
