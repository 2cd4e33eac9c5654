"""The answer to "am I protected?", for the command line and Preferences alike."""

import sys
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from enum import Enum, StrEnum, auto
from functools import partial
from typing import Any

from inbox_tray import __version__
from inbox_tray.agents import Agent, Connection, Hosts
from inbox_tray.agents.versions import Support
from inbox_tray.disk.files import CannotTell
from inbox_tray.disk.git import installed_git
from inbox_tray.present.findings import explain
from inbox_tray.settings import Settings
from inbox_tray.settings.config import Config
from inbox_tray.setup import roster
from inbox_tray.setup.client import request
from inbox_tray.setup.roster import Wish
from inbox_tray.support.errors import Problem
from inbox_tray.support.paths import APP_NAME, Paths
from inbox_tray.support.text import Text, counted, verbatim

_PATIENCE_SECONDS = 10
_APP = verbatim("Inbox Tray")
NOT_PROVEN = Text("It is connected. It counts as guarded once a call from it has been seen.")
_UNUSED = Text("It is not connected, so its calls are not checked. Connect it if you use it.")


class CheckState(StrEnum):
    OK = "ok"
    NOTE = "note"
    PROBLEM = "problem"


class Remedy(Enum):
    """A fix that Preferences has a button for."""

    CONNECT = auto()
    RESUME = auto()
    EDIT_RULES = auto()
    EDIT_FILE = auto()


@dataclass(frozen=True)
class Check:
    subject: Text
    state: CheckState
    text: Text
    fix: Text | None = None
    remedy: Remedy | None = None

    @property
    def is_unproven(self) -> bool:
        return self.text == NOT_PROVEN


def examine(paths: Paths) -> list[Check]:
    """It blocks, and calls the running app, so the app itself runs it in a thread."""
    try:
        health = request(paths, "/health", timeout=_PATIENCE_SECONDS)
    except Problem:
        health = None
    config = Config(paths)
    return [
        *_app(health, config.settings),
        *(_alerts(health["alerts"], config) if health else ()),
        *_settings(config, paths),
        _git(),
        *(_screen(health["screen"]) if health else ()),
        *(_phones(health.get("phones", {})) if health else ()),
        *_agents(paths, health),
    ]


def summarise(checks: list[Check]) -> Text:
    if count := sum(check.state is CheckState.PROBLEM for check in checks):
        return counted(count, "1 problem needs fixing.", "{count} problems need fixing.")
    if any(check.is_unproven for check in checks):
        return Text("No problem was found, but not every agent has made a call yet.")
    if any(check.text == _UNUSED for check in checks):
        return Text("The agents that you connected are protected.")
    return Text("You are protected.")


def _app(health: Mapping[str, Any] | None, settings: Settings) -> Iterator[Check]:
    if not health:
        start = Text("Start it with: {command}", command=APP_NAME)
        yield Check(_APP, CheckState.PROBLEM, Text("It is not running, or does not answer."), start)
    elif health["version"] != __version__:
        older = Text(
            "Version {running} is running, and {installed} is installed.",
            running=health["version"],
            installed=__version__,
        )
        yield Check(_APP, CheckState.PROBLEM, older, Text("Quit Inbox Tray and start it again."))
    else:
        yield Check(_APP, CheckState.OK, Text("Version {version} is running.", version=__version__))
    if not (health["enabled"] if health else settings.enabled):
        resume = Text('Resume it from the tray menu, or set "enabled" to true in config.json.')
        yield Check(
            _APP, CheckState.PROBLEM, Text("It is paused, so no call is stopped."), resume, Remedy.RESUME
        )


def _settings(config: Config, paths: Paths) -> Iterator[Check]:
    subject, settings = Text("Settings"), config.settings
    if config.problem:
        mend = Text("Mend the file, or delete it to start afresh. The last good settings hold meanwhile.")
        yield Check(subject, CheckState.PROBLEM, config.problem, mend, Remedy.EDIT_FILE)
        return
    yield Check(subject, CheckState.OK, Text("{path} is in order.", path=paths.config))
    stops = any(rule.enabled and rule.action != "allow" for rule in settings.rules)
    if not (stops or settings.defer_risk_at or (settings.watch.enabled and settings.watch.tools)):
        restore = Text("Switch on a rule that queues or denies, or restore the factory rules.")
        yield Check(subject, CheckState.PROBLEM, Text("No rule stops any call."), restore, Remedy.EDIT_RULES)
    if settings.when_offline == "pass":
        yield Check(subject, CheckState.NOTE, Text("While Inbox Tray is not running, calls pass unchecked."))


def _git() -> Check:
    check = partial(Check, verbatim("Git"))
    try:
        program, version = installed_git()
    except CannotTell as error:
        fix = Text("Install git. Until then nothing counts as committed, so more calls wait.")
        return check(CheckState.NOTE, explain(error), fix)
    return check(CheckState.OK, Text("Version {version} is at {path}.", version=version, path=program))


def _screen(abilities: Mapping[str, bool] | None) -> Iterator[Check]:
    if abilities is None:
        headless = Text("It runs headless. See the requests with: {command}", command=f"{APP_NAME} list")
        yield Check(Text("Desktop"), CheckState.NOTE, headless)
        return
    if abilities["tray"]:
        yield Check(Text("Tray"), CheckState.OK, Text("The tray icon is shown."))
    else:
        add = Text("Add a tray to your panel. On GNOME, install the AppIndicator extension.")
        yield Check(Text("Tray"), CheckState.PROBLEM, Text("This desktop shows no tray icon."), add)
    yield _notifications(abilities)


def _notifications(abilities: Mapping[str, bool]) -> Check:
    check = partial(Check, Text("Notifications"))
    if abilities["notifications"]:
        return check(CheckState.OK, Text("The desktop takes notifications."))
    if abilities.get("denied"):
        denied = Text("The system has not allowed them, so Inbox Tray shows its own card.")
        return check(CheckState.NOTE, denied, Text("Allow them for Inbox Tray in the system's settings."))
    if abilities.get("failing"):
        refused = Text("The system refused the last notification. The log says why.")
        return check(CheckState.NOTE, refused)
    if not abilities.get("cards", True):
        silent = Text("No notification service runs, so new requests show only in the tray and the window.")
        return check(
            CheckState.NOTE, silent, Text("Start a notification service, such as {name}.", name="mako")
        )
    own = Text("This desktop has no notifications with buttons, so Inbox Tray shows its own card.")
    start = Text("Start a notification service, such as {name}.", name="dunst")
    return check(CheckState.NOTE, own, start if sys.platform == "linux" else None)


def _phones(phones: Mapping[str, Mapping[str, Any]]) -> Iterator[Check]:
    for service, phone in phones.items():
        check = partial(Check, verbatim(phone["name"]))
        if phone["problem"] and not phone["up"]:
            again = Text(
                "It keeps trying. To start afresh, run: {command}",
                command=f"{APP_NAME} phone remove {service}",
            )
            yield check(CheckState.PROBLEM, Text("The link is down. {cause}", cause=phone["problem"]), again)
        elif phone["up"]:
            yield check(CheckState.OK, Text("Paired and connected."))
        else:
            yield check(CheckState.NOTE, Text("Connecting…"))
        if not phone["inKeyring"]:
            yield check(
                CheckState.NOTE,
                Text("This system has no keyring, so the bot's secret is in a file that only you can read."),
            )


def _alerts(alerts: list[str], config: Config) -> Iterator[Check]:
    """What the app says of itself. It has put these into the person's language already."""
    fix = Text("Put that right. If the message stays, quit Inbox Tray and start it again.")
    for alert in alerts:
        if not (config.problem and str(config.problem.values.get("path")) in alert):
            yield Check(_APP, CheckState.PROBLEM, verbatim(alert), fix)


def _agents(paths: Paths, health: Mapping[str, Any] | None) -> Iterator[Check]:
    last_heard, last_calls = (health["lastHeard"], health.get("lastCall", {})) if health else (None, {})
    agents = {agent: agent.inspect() for agent in Hosts(paths).agents.values()}
    yield from _other_homes(paths, set(map(roster.key_of, agents)))
    is_any_connected = any(each.connected for each in agents.values())
    for agent, connection in agents.items():
        subject, last_call = verbatim(agent.label), last_calls.get(agent.name)
        if is_any_connected and _is_unused(agent, connection):
            yield Check(subject, CheckState.NOTE, _UNUSED, _run_connect(agent), Remedy.CONNECT)
            continue
        yield from _standing(agent, connection, datetime.fromisoformat(last_call) if last_call else None)
        if (connection.installed or connection.connected) and not connection.broken_version:
            yield from _version(agent)
        if connection.connected and last_heard is not None:
            yield _heard(subject, last_heard.get(agent.name))
    names = [agent.name for agent in agents]
    others = {host: time for host, time in (last_heard or {}).items() if host not in names}
    for host, time in others.items():
        yield _heard(verbatim(host), time)
    if not others and not any(each.installed or each.connected for each in agents.values()):
        command = f"{APP_NAME} connect {'|'.join(names)}"
        connect = Text("Install an agent, then run: {command}", command=command)
        yield Check(
            Text("Agents"), CheckState.PROBLEM, Text("No agent is connected."), connect, Remedy.CONNECT
        )


def _is_unused(agent: Agent, connection: Connection) -> bool:
    """Installed, but never connected or disconnected on purpose. One that has lost its gate is a fault."""
    if connection.connected or connection.problems or not connection.installed:
        return False
    return roster.find(agent).wish is Wish.DISCONNECTED and agent.home not in agent.connected_homes()


def _standing(agent: Agent, connection: Connection, last_call: datetime | None) -> Iterator[Check]:
    check, member, found = (
        partial(Check, verbatim(agent.label)),
        roster.find(agent),
        list(findings(agent, connection)),
    )
    has_fault = any(each.state is CheckState.PROBLEM for each in found)
    if has_fault and member.wish is Wish.LEFT_ALONE:
        alone = Text("You chose to leave it alone, so it is not guarded.")
        yield check(CheckState.NOTE, alone, _run_connect(agent), Remedy.CONNECT)
        return
    yield from found
    if connection.connected and not (has_fault or member.is_proven(last_call)):
        yield check(CheckState.NOTE, NOT_PROVEN)
    elif connection.connected and not found:
        yield check(CheckState.OK, Text("It is connected, trusted and up to date."))
    elif not found:
        yield check(CheckState.NOTE, Text("It is not installed."))


def _other_homes(paths: Paths, usual: Container[str]) -> Iterator[Check]:
    """The faults of agents that were connected in a home which this environment does not name."""
    for key, member in roster.read(paths).items():
        if key not in usual and member.wish is Wish.GUARDED:
            agent = member.agent(paths)
            subject = verbatim(f"{agent.label} ({agent.home_variable}={member.home_setting})")
            yield from (
                replace(each, subject=subject, remedy=None) for each in _faults(agent, agent.inspect())
            )


def _version(agent: Agent) -> Iterator[Check]:
    if version := agent.version():
        state = {Support.TESTED: CheckState.OK, Support.BROKEN: CheckState.PROBLEM}.get(
            version.support, CheckState.NOTE
        )
        yield Check(verbatim(agent.label), state, version.text, version.fix)


def findings(agent: Agent, connection: Connection) -> Iterator[Check]:
    """What leaves it unguarded, or else the offer of an update."""
    if faults := list(_faults(agent, connection)):
        yield from faults
    elif connection.upgradable:
        offer = Text("Its calls are checked. A newer bridge is ready to be installed.")
        yield Check(verbatim(agent.label), CheckState.NOTE, offer, _run_connect(agent), Remedy.CONNECT)


def _faults(agent: Agent, connection: Connection) -> Iterator[Check]:
    fault = partial(Check, verbatim(agent.label), CheckState.PROBLEM)
    connect = _run_connect(agent)
    if broken := connection.broken_version:
        remove = Text(
            "{fix} Until then, run: {command}", fix=broken.fix, command=f"{APP_NAME} disconnect {agent.name}"
        )
        yield fault(broken.text, remove if connection.connected else broken.fix)
    elif not connection.connected:
        if connection.installed or connection.problems:
            yield fault(Text("It is not connected, so its calls are not checked."), connect, Remedy.CONNECT)
    elif not connection.current:
        stale = Text("Its connection is out of date, or belongs to another copy of Inbox Tray.")
        yield fault(stale, connect, Remedy.CONNECT)
    if connection.connected and not connection.trusted:
        trust = Text("Start {agent} in a terminal and trust the hooks when it asks.", agent=agent.label)
        yield fault(Text("It does not trust the hooks yet, so it skips them."), trust)
    for problem in connection.problems:
        yield fault(Text("Its settings need attention."), problem)


def _run_connect(agent: Agent) -> Text:
    return Text("Run: {command}", command=f"{APP_NAME} connect {agent.name}")


def _heard(subject: Text, time: str | None) -> Check:
    if time is None:
        silent = Text("It has not been heard from since Inbox Tray started.")
        return Check(subject, CheckState.NOTE, silent, Text("If it is in use, restart it."))
    local = datetime.fromisoformat(time).astimezone().strftime("%Y-%m-%d %H:%M:%S")
    return Check(subject, CheckState.OK, Text("It was last heard from at {time}.", time=local))
