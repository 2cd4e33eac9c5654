"""The banner for an agent that has lost its gate. Only the person's press puts the hooks back."""

import asyncio

from inbox_tray.agents import Agent
from inbox_tray.core import Home
from inbox_tray.setup import connections, roster
from inbox_tray.setup.gate_watch import HINDERED, LOST
from inbox_tray.support.alerts import Alerts
from inbox_tray.support.errors import NotFound
from inbox_tray.support.language import tr
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.banner import Banner
from inbox_tray.ui.kit.parts import holder
from inbox_tray.ui.kit.theme import TIGHT, Tone
from inbox_tray.ui.kit.widgets import Button, LinkButton, column


class LostGate(Banner):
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
