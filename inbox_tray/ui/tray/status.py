"""The state of the inbox in a few words, and the ways to pause it, the same in the tray and the window.

No agent's text goes here: a tooltip may be read as markup.
"""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu

from inbox_tray.inbox import Requests
from inbox_tray.inbox.scheduler import Prices
from inbox_tray.settings.config import Config
from inbox_tray.support.alerts import Alerts
from inbox_tray.support.language import tr
from inbox_tray.support.text import Text, verbatim
from inbox_tray.support.times import Clock, clock_time

_MINUTES = {15: Text("For 15 minutes"), 60: Text("For an hour"), None: Text("Until I resume it")}

AWAY_APPROVES = {"routine": Text("Routine work"), "everything": Text("All that no rule stops")}


def tooltip(requests: Requests, prices: Prices, config: Config, alerts: Alerts) -> str:
    lines = [verbatim("Inbox Tray"), counts(requests)]
    if prices.affect_anyone():
        lines.append(phase(prices, requests.now))
    if not config.settings.enabled:
        lines.append(paused(config, requests.now))
    elif config.settings.away:
        lines.append(Text("Away is on"))
    if alerts.has_lost_gate:
        lines.append(Text("An agent may not be guarded"))
    if alerts.has_lost_phone:
        lines.append(Text("The link to your phone is down"))
    if alerts.current and not (alerts.has_lost_gate or alerts.has_lost_phone):
        lines.append(Text("A problem needs attention"))
    return "\n".join(map(tr, lines))


def counts(requests: Requests) -> Text:
    now = requests.counts()
    if now.held:
        return Text("{pending} waiting, {held} held", pending=now.pending, held=now.held)
    return Text("{count} waiting", count=now.pending) if now.pending else Text("Nothing is waiting")


def paused(config: Config, clock: Clock) -> Text:
    if until := config.settings.paused_until:
        return Text("Paused until {time}: nothing is stopped", time=clock_time(until, clock()))
    return Text("Paused: nothing is stopped")


def phase(prices: Prices, clock: Clock) -> Text:
    now = prices.phase()
    if not now.next_change_at:
        return Text("Peak") if now.is_peak else Text("Off-peak")
    time = clock_time(now.next_change_at, clock())
    return Text("Peak until {time}", time=time) if now.is_peak else Text("Off-peak until {time}", time=time)


def offer_pauses(menu: QMenu, pause: Callable[[int | None], object]) -> None:
    """The ways to pause protection, the same in the window and in the tray."""
    for minutes, caption in _MINUTES.items():
        menu.addAction(tr(caption), partial(pause, minutes))


def offer_away_approves(menu: QMenu, chosen: str, choose: Callable[[str], object]) -> None:
    choices = QActionGroup(menu)
    for value, label in AWAY_APPROVES.items():
        action = menu.addAction(tr("Away approves: {what}", what=label), partial(choose, value))
        choices.addAction(action).setCheckable(True)
        action.setChecked(value == chosen)
