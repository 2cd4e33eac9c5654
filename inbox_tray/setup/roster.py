"""Which agents the person means to be guarded. An agent's own settings cannot say, once they are overwritten.

`connect` and `disconnect` write it from their own process, and the running app reads it.
"""

from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from enum import StrEnum

from inbox_tray.agents import AGENTS, Agent
from inbox_tray.support.errors import Problem
from inbox_tray.support.files import read_json_file, write_json_file
from inbox_tray.support.models import Model, Moment, validate
from inbox_tray.support.paths import Paths

LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
_KINDS = {kind.name: kind for kind in AGENTS}


class Wish(StrEnum):
    GUARDED = "guarded"
    DISCONNECTED = "disconnected"
    LEFT_ALONE = "left-alone"


class Member(Model):
    """One agent in one home."""

    name: str
    home_setting: str = ""
    """What its home variable held. The app's own environment may not have it."""
    wish: Wish = Wish.GUARDED
    since: Moment = LONG_AGO
    """When it was connected, or was last found without its gate."""
    has_called: bool = False
    """Since then."""
    trust_by: Moment = LONG_AGO
    """Until then, hooks that it does not trust yet are a step of connecting, and raise no alert."""

    def agent(self, paths: Paths) -> Agent:
        kind = _KINDS[self.name]
        return kind(replace(paths, environ={**paths.environ, kind.home_variable: self.home_setting}))

    def is_proven(self, last_call: datetime | None) -> bool:
        """Settings that look right prove nothing. A call that reached the gate does."""
        return self.has_called or (last_call is not None and last_call >= self.since)


class _File(Model):
    members: dict[str, Member]


def key_of(agent: Agent) -> str:
    return f"{agent.name} {agent.home}"


def read(paths: Paths) -> dict[str, Member]:
    """A damaged roster is an empty one: the app lists again each agent that it finds connected."""
    with suppress(Problem):
        members = validate(_File, read_json_file(paths.roster)).members
        return {key: member for key, member in members.items() if member.name in _KINDS}
    return {}


def find(agent: Agent) -> Member:
    """One that is not listed is taken for disconnected."""
    return read(agent.paths).get(key_of(agent)) or _new(agent)


def note(agent: Agent, **news: object) -> None:
    members = read(agent.paths)
    member = (members.get(key := key_of(agent)) or _new(agent)).model_copy(update=news)
    if member != members.get(key):
        write_json_file(agent.paths.roster, _File(members=members | {key: member}).model_dump(mode="json"))


def _new(agent: Agent) -> Member:
    variable = agent.home_variable
    setting = str(agent.paths.chosen(variable, "")) if agent.paths.environ.get(variable) else ""
    return Member(name=agent.name, home_setting=setting, wish=Wish.DISCONNECTED)
