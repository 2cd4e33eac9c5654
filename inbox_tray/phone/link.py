"""Keeps one paired service connected, and raises an alert while it is not."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta

from inbox_tray.inbox import Decisions, Requests
from inbox_tray.inbox.stalls import Stalls
from inbox_tray.notify.chat.channel import LinkDown, MessageRefused, SignInRefused
from inbox_tray.notify.chat.outbox import Outbox
from inbox_tray.notify.chat.phones import SERVICES, PhoneState
from inbox_tray.notify.chat.record import RecordKeeper
from inbox_tray.notify.chat.responses import Responses, altered_topic
from inbox_tray.phone.pairing import ChatService, service_for
from inbox_tray.phone.saved import Pairing, Saved
from inbox_tray.phone.web import open_web
from inbox_tray.settings.config import Config
from inbox_tray.support.alerts import PHONE_TOPIC, Alerts
from inbox_tray.support.errors import Problem
from inbox_tray.support.tasks import Tasks, together
from inbox_tray.support.text import Text

log = logging.getLogger(__name__)

FIRST_PAUSE_SECONDS = 1.0
_LONGEST_PAUSE_SECONDS = 30
_BETWEEN_READS_SECONDS = 300
# A network that comes back after sleep is no news, and a link that fails again at once is not back.
_GRACE = timedelta(seconds=10)
_STEADY = timedelta(seconds=5)
_SLEPT = timedelta(seconds=30)


class Link:
    def __init__(
        self,
        requests: Requests,
        decisions: Decisions,
        stalls: Stalls,
        config: Config,
        alerts: Alerts,
        tasks: Tasks,
        saved: Saved,
        changed: Callable[[], None],
    ) -> None:
        self._requests, self._decisions, self._config, self._alerts = requests, decisions, config, alerts
        self._stalls, self._saved, self._changed = stalls, saved, changed
        self._topic = PHONE_TOPIC + saved.service
        self._keeper = RecordKeeper(requests, config, saved.cards_file)
        self._outbox: Outbox | None = None
        self._in_keyring, self._proxy = True, ""
        self._pairing_changed = asyncio.Event()
        self._problem: Text | None = None
        self._up_since: datetime | None = None
        self._alert_at: datetime | None = None
        self._pause = FIRST_PAUSE_SECONDS
        self._ticked_at, self._woke = requests.now(), asyncio.Event()
        self._task = tasks.start(self._run(), f"the link to {saved.service}")
        self._task.add_done_callback(lambda _: self._keeper.close())

    @property
    def state(self) -> PhoneState:
        return PhoneState(self._is_up, self._in_keyring, self._problem, self._proxy)

    @property
    def _is_up(self) -> bool:
        return self._up_since is not None and not (self._outbox and self._outbox.is_stuck)

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])
        for topic in (self._topic, altered_topic(self._saved.service)):
            self._alerts.clear(topic)

    def reopen(self) -> None:
        """Read the pairing again, and connect as it now says."""
        self._up_since = None
        with suppress(Problem):  # opening will report it
            self._read_pairing()
        self._pairing_changed.set()

    def tick(self) -> None:
        now, before = self._requests.now(), self._ticked_at
        self._ticked_at = now
        if self._outbox:
            self._outbox.tick()
        if abs(now - before) > _SLEPT:  # the old connection is dead, and would take minutes to say so
            self._woke.set()
            self._alert_at = self._alert_at and now + _GRACE
        elif not self._is_up:
            if self._alert_at and now >= self._alert_at:
                self._alert()
        elif self._up_since and self._problem and now - self._up_since >= _STEADY:
            self._problem, self._alert_at, self._pause = None, None, FIRST_PAUSE_SECONDS
            self._alerts.clear(self._topic)
            self._changed()

    async def _run(self) -> None:
        while True:
            self._pairing_changed.clear()
            await together(self._keep_open(), self._pairing_changed.wait())
            self._up_since, self._pause = None, FIRST_PAUSE_SECONDS

    async def _keep_open(self) -> None:
        while True:
            try:
                await self._open()
            except Problem as problem:
                self._went_down(problem)
            await asyncio.sleep(_BETWEEN_READS_SECONDS)  # a locked keyring asks for its password each time

    def _read_pairing(self) -> Pairing:
        pairing = self._saved.read()
        self._in_keyring, self._proxy = bool(pairing.keyring_entry), pairing.proxy
        self._changed()
        return pairing

    async def _open(self) -> None:
        pairing = self._read_pairing()
        bot = await self._saved.bot(pairing)
        async with open_web(bot.proxy) as web:
            service = service_for(web, bot)
            self._outbox = outbox = Outbox(
                self._requests, self._config, self._alerts, service, pairing.person, self._keeper
            )
            responses = Responses(
                self._requests,
                self._decisions,
                self._stalls,
                self._alerts,
                service,
                outbox,
                pairing.person,
                bot.service,
            )
            try:
                while True:
                    self._woke.clear()
                    await together(self._connect(service, outbox, responses), self._woke.wait())
                    self._up_since = None
            finally:
                outbox.close()
                outbox.save()

    async def _connect(self, service: ChatService, outbox: Outbox, responses: Responses) -> None:
        """Once, and then the pause before the next try."""
        is_up = asyncio.Event()

        async def send() -> None:
            await is_up.wait()
            self._up_since = self._requests.now()
            self._changed()
            await outbox.run()

        try:
            await together(service.listen(responses.respond, is_up.set), send())
        except Problem as problem:
            self._went_down(problem)
        except Exception:
            log.exception("The link to %s failed", self._saved.service)
            self._went_down(LinkDown(Text("Its log has the details.")))
        pause, self._pause = self._pause, min(2 * self._pause, _LONGEST_PAUSE_SECONDS)
        await asyncio.sleep(pause)

    def _went_down(self, problem: Problem) -> None:
        self._up_since, self._problem = None, problem.text
        self._alert_at = self._alert_at or self._requests.now() + _GRACE
        may_pass = isinstance(problem, LinkDown | MessageRefused) and not isinstance(problem, SignInRefused)
        if not may_pass:
            self._alert()
        self._changed()

    def _alert(self) -> None:
        told = Text(
            "The link to {service} is down, so nothing reaches your phone. {cause}",
            service=SERVICES[self._saved.service],
            cause=self._problem,
        )
        self._alerts.show(self._topic, told)
