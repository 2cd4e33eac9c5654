"""Notices that a connected agent has lost its gate, and raises an alert. It never puts hooks back.

Every few seconds it compares the dates of the agents' settings files. Only a change, or ten minutes, sets
off a real look in a thread, so an idle app stays idle.
"""

import asyncio
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from pathlib import Path

from inbox_tray.agents import Agent, Connection
from inbox_tray.core import Home
from inbox_tray.sessions import Sessions
from inbox_tray.setup import roster
from inbox_tray.setup.doctor import CheckState, Remedy, findings
from inbox_tray.setup.roster import Member, Wish
from inbox_tray.support.alerts import GATE_TOPIC, Alerts
from inbox_tray.support.errors import Problem
from inbox_tray.support.paths import Paths
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text
from inbox_tray.support.times import Clock

LOST, HINDERED = f"{GATE_TOPIC}lost ", f"{GATE_TOPIC}hindered "
"""An alert's topic is one of these and the roster's key. Connecting again mends only the first kind."""

_BETWEEN_GLANCES = timedelta(seconds=4)
_BETWEEN_LOOKS = timedelta(minutes=10)


class FileDates:
    """The dates of the roster and the agents' settings, as they are now."""

    def __init__(self, paths: Paths, agents: Iterable[Agent]) -> None:
        self._files = [str(paths.roster), *(str(path) for agent in agents for path in _files(agent))]
        self._dates = list(map(_date_and_size, self._files))

    def have_changed(self) -> bool:
        return list(map(_date_and_size, self._files)) != self._dates


@dataclass(frozen=True)
class _Inspection:
    dates: FileDates
    alerts: dict[str, Text]
    unproven: list[Member]
    """Those that wait for their first call."""


class GateWatch:
    def __init__(self, sessions: Sessions, alerts: Alerts, home: Home, clock: Clock) -> None:
        self._sessions, self._alerts, self._home, self._clock = sessions, alerts, home, clock
        self._paths = home.paths
        self._last = _Inspection(FileDates(home.paths, []), {}, [])
        self._shown: set[str] = set()
        self._glanced_at = clock()
        self._looked_at = clock() - 2 * _BETWEEN_LOOKS
        self._is_looking = False

    def tick(self, tasks: Tasks) -> None:
        """Call once a second."""
        now, last = self._clock(), self._last
        if self._is_looking or abs(now - self._glanced_at) < _BETWEEN_GLANCES:
            return
        self._glanced_at = now
        calls = self._sessions.last_call
        has_news = any(each.is_proven(calls.get(each.name)) for each in last.unproven)
        is_due = has_news or last.alerts.keys() != self._shown or abs(now - self._looked_at) > _BETWEEN_LOOKS
        if is_due or last.dates.have_changed():
            self._is_looking = True
            tasks.start(self.look(), "look at the agents' connections")

    async def look(self) -> None:
        """A fault is told only when two looks find it, since a program may be in the middle of saving."""
        self._looked_at = self._clock()
        try:
            look = await asyncio.to_thread(self._inspect)
        finally:
            self._is_looking = False
        confirmed = look.alerts.keys() & self._last.alerts.keys()
        for topic in self._shown - confirmed:
            self._alerts.clear(topic)
        for topic in confirmed:
            self._alerts.show(topic, look.alerts[topic])
        self._last, self._shown = look, confirmed

    # The rest runs in a thread.

    def _inspect(self) -> _Inspection:
        agents = {roster.key_of(agent): agent for agent in self._candidates()}
        look = _Inspection(FileDates(self._paths, agents.values()), {}, [])
        for key, agent in agents.items():
            member = roster.read(self._paths).get(key)
            if member and member.wish is not Wish.GUARDED:
                continue
            connection = agent.inspect()
            if member or connection.connected or agent.home in agent.connected_homes():
                found = dict(_alerts(key, agent, connection))
                if member and not connection.trusted and self._clock() < member.trust_by:
                    found.pop(HINDERED + key, None)  # `connect` has just listed what is left to do
                look.alerts.update(found)
                member = self._note(agent, connection, is_lost=not self._last.alerts.keys().isdisjoint(found))
                if not (found or member.has_called):
                    look.unproven.append(member)
        return look

    def _candidates(self) -> Iterator[Agent]:
        """The roster may be missing or damaged, so agents that it does not list are looked for as well."""
        for agent in self._home.hosts.agents.values():
            for home in agent.connected_homes():
                yield type(agent)(
                    replace(self._paths, environ={**self._paths.environ, agent.home_variable: str(home)})
                )
            yield agent
        for member in roster.read(self._paths).values():
            yield member.agent(self._paths)

    def _note(self, agent: Agent, connection: Connection, *, is_lost: bool) -> Member:
        """Lists the agent, and keeps whether a call from it has been seen since it last had a fault."""
        member = roster.find(agent)
        is_listed = roster.key_of(agent) in roster.read(self._paths)
        news: dict[str, object] = {} if is_listed else {"wish": Wish.GUARDED}
        if connection.connected and connection.trusted and self._clock() < member.trust_by:
            news["trust_by"] = roster.LONG_AGO
        if member.is_proven(self._sessions.last_call.get(agent.name)):
            news |= {"since": self._clock(), "has_called": False} if is_lost else {"has_called": True}
        with suppress(Problem):  # a full disk has an alert of its own, and the watch goes on without
            roster.note(agent, **news)
        return member.model_copy(update=news)


def _alerts(key: str, agent: Agent, connection: Connection) -> Iterator[tuple[str, Text]]:
    """Also for an agent that seems uninstalled: it may only be out of this app's sight."""
    faults = [each for each in findings(agent, connection) if each.state is CheckState.PROBLEM]
    if not (connection.connected or connection.problems):
        text = Text(
            "{agent} is not guarded: Inbox Tray is gone from its settings in {home}. Connect it again.",
            agent=agent.label,
            home=agent.home,
        )
        yield LOST + key, text
    elif faults:
        # Settings that cannot be read also look disconnected. Their own fault comes last, and says more.
        fault = faults[0] if connection.connected else faults[-1]
        text = Text(
            "{agent} may not be guarded. {cause} {fix}", agent=agent.label, cause=fault.text, fix=fault.fix
        )
        yield (LOST if fault.remedy is Remedy.CONNECT else HINDERED) + key, text


def _files(agent: Agent) -> Iterator[Path]:
    """A folder's own date does not change when a file in it is written."""
    for path in agent.guarded():
        yield path
        with suppress(OSError):
            yield from [each for each in path.iterdir() if each.is_file()][:20]


def _date_and_size(file: str) -> tuple[int, int] | None:
    try:
        status = os.stat(file)  # noqa: PTH116 - the idle app's only work
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
