"""`connect` and `disconnect`, for the command line and Preferences alike."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

from inbox_tray.agents import Agent, Report
from inbox_tray.agents.dsh import Dsh
from inbox_tray.agents.versions import Support
from inbox_tray.setup import roster
from inbox_tray.setup.legacy_import import import_legacy
from inbox_tray.setup.roster import Wish
from inbox_tray.support.errors import Problem
from inbox_tray.support.text import Text

_TIME_TO_TRUST = timedelta(minutes=20)


def connect(agent: Agent) -> Report:
    version = agent.version()
    if version and version.support is Support.BROKEN:
        raise Problem(
            Text(
                "{agent} was not connected, and nothing was changed. {cause} {fix}",
                agent=agent.label,
                cause=version.text,
                fix=version.fix,
            )
        )
    report = agent.connect()
    news = {"since": datetime.now(UTC), "has_called": False} if report.changed else {}
    if not agent.inspect().trusted:
        news["trust_by"] = datetime.now(UTC) + _TIME_TO_TRUST
    with suppress(Problem):  # the running app lists it as well
        roster.note(agent, wish=Wish.GUARDED, **news)
    moved = import_legacy(agent.paths) if isinstance(agent, Dsh) else Report()
    notes = (version.text,) if version else ()
    return Report((*report.changed, *moved.changed), (*moved.to_do, *report.to_do), notes)


def disconnect(agent: Agent) -> Report:
    report = agent.disconnect()
    if report.changed or agent.home in agent.connected_homes() or roster.find(agent).wish is Wish.GUARDED:
        with suppress(Problem):  # the agent is disconnected, and the worst that follows is an alert
            roster.note(agent, wish=Wish.DISCONNECTED)
    return report
