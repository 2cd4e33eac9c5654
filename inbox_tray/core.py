"""Builds the parts that have no Qt and no HTTP in them, and keeps them going.

Only code that puts a face together takes the `Core`. It hands each piece the parts that the piece uses.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import lru_cache

from inbox_tray.agents import Hosts
from inbox_tray.disk.git import forget_old_indexes
from inbox_tray.inbox import backups, migrations
from inbox_tray.inbox.advisor import RuleAdvisor
from inbox_tray.inbox.decisions import Decisions
from inbox_tray.inbox.deliveries import Deliveries
from inbox_tray.inbox.following_up import FollowingUp
from inbox_tray.inbox.gate import Gate
from inbox_tray.inbox.intake import Intake
from inbox_tray.inbox.judging import Judging, Parts
from inbox_tray.inbox.ledger import Ledger
from inbox_tray.inbox.removals import Removals
from inbox_tray.inbox.requests import Requests
from inbox_tray.inbox.scheduler import Prices, Scheduler
from inbox_tray.inbox.stalls import Stalls
from inbox_tray.inbox.tracking import Tracking
from inbox_tray.inbox.undoing import Undoing
from inbox_tray.inbox.waiting import Waiting
from inbox_tray.peak import Calendar
from inbox_tray.policy import Assessor
from inbox_tray.sessions.saving import SessionSaver, load_sessions
from inbox_tray.sessions.state import Session, Sessions
from inbox_tray.settings.config import Config
from inbox_tray.settings.tokens import Tokens
from inbox_tray.support.alerts import Alerts
from inbox_tray.support.errors import CannotSave
from inbox_tray.support.paths import Paths
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Translate
from inbox_tray.support.times import Clock


@dataclass(frozen=True)
class Home:
    """One installation: its folders, its tokens and the agents that it knows."""

    paths: Paths
    tokens: Tokens
    hosts: Hosts


class Core:
    def __init__(self, paths: Paths, clock: Clock, translate: Translate) -> None:
        self.clock, self.translate = clock, translate
        self.alerts = Alerts()
        self.config = Config(paths, self.alerts)
        self.config.require_known_format()
        self.home = Home(paths, Tokens(paths), hosts := Hosts(paths))
        self.sessions = Sessions(clock, load_sessions(paths.sessions))
        self._saver = SessionSaver(paths.sessions, self.sessions)
        self._assessor = Assessor(paths, hosts, self.config.settings)

        opened = backups.open_store(paths, clock())
        if opened.warning:
            self.alerts.show("database", opened.warning)
        self._backups = backups.Backups(paths, self.alerts, clock)
        self.config.keep()
        items = migrations.finish(opened.store, opened.items, self._assessor.policy.identity, paths)
        opened = replace(opened, items=items)
        self._ledger = ledger = Ledger(opened, self.config, self.alerts, clock())

        calendar = Calendar(hosts.peak_guard_home)
        self._scheduler = Scheduler(ledger, self.config, self.sessions, calendar, clock)
        removals = Removals(ledger)
        gate = Gate(self._assessor, ledger, self._scheduler, self.sessions, removals, clock, translate)
        paused_agents, readers = Waiting(ledger), Waiting(ledger)
        self.requests = Requests(
            ledger,
            self._assessor,
            self.config,
            hosts,
            self._scheduler,
            (paused_agents, readers),
            clock=clock,
            translate=translate,
        )
        self.advisor = RuleAdvisor(self._assessor, self.requests, self.config, clock)
        self.decisions = Decisions(ledger, self._scheduler, self.config, self.advisor, clock)
        self.deliveries = Deliveries(
            ledger, hosts, self.sessions, paused_agents, self.requests.outline, clock, translate
        )
        self.stalls = Stalls(ledger, self.sessions, self._scheduler, self.config, hosts, clock, translate)
        self.prices = Prices(self._scheduler, calendar)
        self.tracking = Tracking(paths, self.config, self.alerts, clock)
        self.undo = Undoing(self.tracking, self.config, ledger, self.sessions, clock)
        self.following_up = FollowingUp(
            ledger, removals, self.sessions, self.tracking, self.undo, clock, translate
        )
        self.activity = self.tracking.record
        parts = Parts(
            self._assessor, gate, ledger, self.sessions, self.activity, self.tracking, paused_agents
        )
        self.intake = Intake(
            judging=Judging(parts, clock),
            ledger=ledger,
            requests=self.requests,
            deliveries=self.deliveries,
            sessions=self.sessions,
            tracking=self.tracking,
            paused_agents=paused_agents,
            readers=readers,
            config=self.config,
            alerts=self.alerts,
            clock=clock,
            translate=translate,
        )
        self._retitle = lru_cache(1000)(self.activity.retitle)
        self.sessions.changed.connect(self._saver.save_soon)
        self.sessions.changed.connect(self._follow_title)
        self.sessions.changed.connect(self.tracking.follow_session)
        self.config.changed.connect(self._apply_settings)

    def guard_port(self, port: int) -> None:
        """From now on, an agent's call to this port is a call to the app."""
        self._assessor.guard_port(port)

    def tick(self) -> None:
        """Call once a second."""
        self.config.refresh()
        self.config.follow_clock(self.clock())
        with suppress(CannotSave):  # the ledger has raised the alert, and the next tick tries again
            self._ledger.probe()
            self._scheduler.tick()
        self.stalls.tick()
        self.deliveries.tick()
        self.tracking.tick()
        forget_old_indexes()

    def start_chores(self, tasks: Tasks) -> None:
        """Start any slow upkeep that is due. Call once a second."""
        if self._backups.is_due():
            tasks.start(self._backups.take(), "backup")
        if self.following_up.is_due():
            tasks.start(self.following_up.run(), "follow up requests")
        if self.tracking.is_due():
            tasks.start(self.tracking.upkeep(), "remove old copies")
        if self.activity.is_due(now := self.tracking.steady_clock()):
            keep = timedelta(days=self.config.settings.activity.keep_days)
            tasks.start(self.activity.upkeep(now, keep), "write the activity record")

    def close(self) -> None:
        self._saver.close()
        self.tracking.close()
        self._ledger.close()

    def _follow_title(self, session: Session) -> None:
        if session.title and not session.parent_id and self.config.settings.activity.enabled:
            self._retitle(session.host, session.id, session.title)

    def _apply_settings(self) -> None:
        self._assessor.follow(self.config.settings)
        self.tracking.clean_soon()
        self.activity.clean_soon()
        with suppress(CannotSave):
            self._scheduler.tick()
