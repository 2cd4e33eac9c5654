"""The window's banners. Each page keeps a place for them where they move no row and no button."""

import asyncio
from contextlib import suppress

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from inbox_tray.agents import Agent
from inbox_tray.call import Call
from inbox_tray.core import Core, Home
from inbox_tray.history.activity import Source
from inbox_tray.inbox import Decisions, ItemChanges, Requests, RuleAdvisor, Status
from inbox_tray.settings.config import Config
from inbox_tray.setup import connections, roster
from inbox_tray.setup.gate_watch import HINDERED, LOST
from inbox_tray.support.alerts import GATE_TOPIC, Alerts
from inbox_tray.support.errors import NotFound, Problem
from inbox_tray.support.language import tr
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text, counted, one_line, reveal
from inbox_tray.ui.kit.banner import Banner, Toast
from inbox_tray.ui.kit.parts import holder
from inbox_tray.ui.kit.theme import TIGHT, Tone
from inbox_tray.ui.kit.widgets import Button, LinkButton, column
from inbox_tray.ui.tray import status
from inbox_tray.ui.window.memory import Memory
from inbox_tray.ui.window.tips import AwayNews, DeskWaitOffer

_LONGEST_ALERT = 1000


class Notices(QWidget):
    stuck_requested = Signal()

    def __init__(self, core: Core, tasks: Tasks, memory: Memory) -> None:
        super().__init__()
        self._config, self._alerts, self._home = core.config, core.alerts, core.home
        self._clock, self._tasks = core.clock, tasks
        self.alerts: dict[str, Banner] = {}
        self._dismissed: set[int] = set()
        self._stuck_ids: set[int] = set()
        self.stuck = Banner(Button(Text("Review"), self.stuck_requested.emit), rounded=False)
        self.stuck.dismissed.connect(lambda: self._dismissed.update(self._stuck_ids))
        self.covered = CoveredOffer(core.requests, core.decisions, core.advisor, core.config, tasks)
        self.news = Toast()
        self.paused = Banner(Button(Text("Resume protection"), self._resume), closable=False, rounded=False)
        self.away_news, self.desk_wait = AwayNews(memory), DeskWaitOffer(core.requests, core.config, memory)
        tips = RuleNews(core.config), self.away_news, self.desk_wait
        self._layout = column(self.paused, self.stuck, *tips, self.covered, self.news, gap=0)
        self.setLayout(self._layout)

    def refresh(self) -> None:
        self.show_alerts()
        self.desk_wait.refresh()
        if self._config.settings.enabled:
            self.paused.hide()
        else:
            self.paused.tell(status.paused(self._config, self._clock), Tone.AMBER, "pause")

    def show_alerts(self) -> None:
        current = self._alerts.current
        for topic in self.alerts.keys() - current.keys():
            banner = self.alerts.pop(topic)
            banner.hide()
            banner.deleteLater()
        for topic, text in current.items():
            if topic not in self.alerts:
                is_gate = topic.startswith(GATE_TOPIC)
                self.alerts[topic] = (
                    LostGate(self._alerts, self._home, self._tasks, topic, self.news)
                    if is_gate
                    else Banner(rounded=False)
                )
                self._layout.insertWidget(0, self.alerts[topic])
            banner, sentence = self.alerts[topic], reveal(tr(text)[:_LONGEST_ALERT])
            # Dismissing only hides it: the fault is still there, and `doctor` still tells of it.
            if banner.label.text() != sentence:
                banner.tell(sentence)

    def show_stuck(self, ids: set[int]) -> None:
        self._stuck_ids = ids
        self._dismissed &= ids
        if ids - self._dismissed:
            text = counted(
                len(ids), "A decision did not reach its agent", "{count} decisions did not reach their agents"
            )
            self.stuck.tell(text, Tone.AMBER)
        else:
            self.stuck.hide()

    def go_to_session(self, source: Source) -> None:
        """No agent lets another program bring one of its sessions to the front."""
        call = Call(source.host, source.session_id, "", {}, source.project_dir)
        if command := self._home.hosts.find(source.host).resume_command(call):
            news = Text(
                "Copied the command that opens the session: {command}", command=one_line(command, 300)
            )
        else:
            news = Text("Copied the session's id: {id}", id=one_line(source.session_id, 300))
        QGuiApplication.clipboard().setText(command or source.session_id)
        self.news.tell(news, Tone.ACCENT, "copy")

    def _resume(self) -> None:
        with self.news.catching():
            self._config.update({"enabled": True})


class CoveredOffer(Banner):
    """The offer to release waiting calls that a rule of the person's now lets through."""

    def __init__(
        self, requests: Requests, decisions: Decisions, advisor: RuleAdvisor, config: Config, tasks: Tasks
    ) -> None:
        self.release = Button("")
        super().__init__(self.release, rounded=False)
        self._requests, self._decisions, self._advisor, self._config = requests, decisions, advisor, config
        self._tasks = tasks
        self._rules = config.settings.rules
        self._ids: set[int] = set()
        self.release.clicked.connect(self._release)
        self.dismissed.connect(self._ids.clear)
        config.changed.connect(self._follow_rules)
        requests.changed.connect(self._follow_items)
        if any(not rule.is_factory for rule in self._rules):
            tasks.start(self._find(), "covered requests")

    def _follow_rules(self) -> None:
        if self._rules != self._config.settings.rules:
            self._rules = self._config.settings.rules
            self._offer(set())  # the old offer must not be taken under the new rules
            self._tasks.start(self._find(), "covered requests")

    def _follow_items(self, change: ItemChanges) -> None:
        if self._ids:
            self._offer(self._ids - {item.id for item in change.updated if item.status is not Status.PENDING})

    async def _find(self) -> None:
        rules, found = self._rules, await self._advisor.covered()
        if rules is self._rules:
            self._offer({item.id for item in self._requests.with_status(Status.PENDING)}.intersection(found))

    def _offer(self, ids: set[int]) -> None:
        self._ids.clear()
        self._ids.update(ids)
        if not ids:
            self.hide()
            return
        self.release.say(counted(len(ids), "Approve it", "Approve all {count}"))
        text = counted(
            len(ids),
            "Your rules now allow 1 request that is waiting.",
            "Your rules now allow {count} requests that are waiting.",
        )
        self.tell(text, Tone.ACCENT, "check")

    def _release(self) -> None:
        with self.catching():
            self._decisions.decide_many(sorted(self._ids), approve=True, gather=True)


class LostGate(Banner):
    """The banner for an agent that has lost its gate. Only the person's press puts the hooks back."""

    def __init__(self, alerts: Alerts, home: Home, tasks: Tasks, topic: str, news: Banner) -> None:
        """`news` tells how it went, since this banner goes with its alert."""
        self.again = Button(Text("Connect again"))
        self.leave = LinkButton(Text("Leave this agent alone"))
        super().__init__(holder(column(self.again, self.leave, gap=TIGHT)), closable=False, rounded=False)
        self._alerts, self._home, self._topic, self._news = alerts, home, topic, news
        self.again.setVisible(topic.startswith(LOST))
        self.again.clicked.connect(lambda: tasks.start(self._connect(), "connect an agent again"))
        self.leave.clicked.connect(self._leave_alone)

    def _agent(self) -> Agent:
        paths, key = self._home.paths, self._topic.removeprefix(LOST).removeprefix(HINDERED)
        if member := roster.read(paths).get(key):
            return member.agent(paths)
        raise NotFound(Text("Connect it under Agents in Preferences."))

    async def _connect(self) -> None:
        with self._news.catching():
            agent = self._agent()
            report = await asyncio.to_thread(connections.connect, agent)
            self._alerts.clear(self._topic)
            lines = (Text("{agent} is connected.", agent=agent.label), *report.to_do)
            self._news.tell("\n".join(map(tr, lines)), Tone.AMBER if report.to_do else Tone.ACCENT)

    def _leave_alone(self) -> None:
        with self._news.catching():
            roster.note(agent := self._agent(), wish=roster.Wish.LEFT_ALONE)
            self._alerts.clear(self._topic)
            told = Text("{agent} is left alone until you connect it again.", agent=agent.label)
            self._news.tell(told, Tone.MUTED)


class RuleNews(Banner):
    """Says which factory rules an upgrade has changed or added, until the person has seen it."""

    def __init__(self, config: Config) -> None:
        super().__init__(rounded=False)
        self._config = config
        self.dismissed.connect(self._forget)
        changed = [
            tr(rule.label) for rule in config.settings.rules if rule.id in config.settings.changed_rules
        ]
        if changed:
            text = Text(
                "The gate now looks at what a call would lose, so deleting build output passes. "
                "These factory rules are new or updated: {rules}. Your own rules are as they were.",
                rules=" · ".join(changed),
            )
            self.tell(text, Tone.ACCENT, "info")

    def _forget(self) -> None:
        with suppress(Problem):  # settings that cannot be saved have an alert of their own
            self._config.update({"changedRules": []})
