"""The agents on this computer, and connecting them. Their files are read and written off the loop."""

import asyncio
from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QMouseEvent, QShowEvent

from inbox_tray.agents import Agent, Connection, Report
from inbox_tray.core import Home
from inbox_tray.sessions import Sessions
from inbox_tray.setup import connections, roster
from inbox_tray.setup.doctor import NOT_PROVEN, CheckState, Remedy, findings
from inbox_tray.setup.gate_watch import FileDates
from inbox_tray.support.errors import Problem
from inbox_tray.support.language import tr
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.banner import Banner
from inbox_tray.ui.kit.text import in_each_language
from inbox_tray.ui.kit.theme import Tone
from inbox_tray.ui.kit.widgets import Button, Glyph
from inbox_tray.ui.preferences.form import FormRow, SettingsCard, bullets

Change = Callable[[Agent], Report]
_BETWEEN_GLANCES_MS = 1500


class AgentList(SettingsCard):
    """With `every`, it also lists the agents that were not found, and the files that a change touched."""

    connected = Signal()
    """An agent has just been connected, here or in a terminal."""

    def __init__(self, sessions: Sessions, home: Home, tasks: Tasks, *, every: bool = False) -> None:
        self._tasks, self._every, self._last_call = tasks, every, sessions.last_call
        self._one_at_a_time = asyncio.Lock()  # two agents share the hook's files
        self.agents = {
            name: AgentRow(agent, self._start, lists_changes=every)
            for name, agent in home.hosts.agents.items()
        }
        self.empty = FormRow(Text("Looking for agents…"))
        super().__init__(*self.agents.values(), self.empty)
        for each in self.agents.values():
            each.hide()
        self._paths = home.paths
        self._dates: FileDates | None = None
        self._unproven: list[roster.Member] = []
        self._glances = QTimer(self, interval=_BETWEEN_GLANCES_MS)
        self._glances.timeout.connect(self._glance)

    @property
    def are_all_connected(self) -> bool:
        """Of those that were found, and there is at least one."""
        found = [each.connection for each in self.agents.values() if each.connection.installed]
        return bool(found) and all(each.connected and each.trusted for each in found)

    def showEvent(self, event: QShowEvent) -> None:
        self._glances.start()
        self._tasks.start(self._look(), "look for agents")

    def hideEvent(self, event: QHideEvent) -> None:
        self._glances.stop()

    def changeEvent(self, event: QEvent) -> None:
        # The person may be back from a terminal, where they installed an agent or trusted its hooks.
        if event.type() is QEvent.Type.ActivationChange and self.isActiveWindow() and self.isVisible():
            self._tasks.start(self._look(), "look for agents")

    def _glance(self) -> None:
        """A terminal beside this window may connect an agent, or bring its first call."""
        has_called = any(each.is_proven(self._last_call.get(each.name)) for each in self._unproven)
        if not self._one_at_a_time.locked() and (has_called or (self._dates and self._dates.have_changed())):
            self._tasks.start(self._look(), "look for agents")

    async def _look(self, change: "tuple[AgentRow, Report | Problem] | None" = None) -> None:
        rows, is_first = self.agents.values(), self._dates is None
        async with self._one_at_a_time:
            self._dates, found = await asyncio.to_thread(
                lambda: (
                    FileDates(self._paths, [each.agent for each in rows]),
                    [(each.agent.inspect(), roster.find(each.agent)) for each in rows],
                )
            )
        self._unproven = []
        for each, (connection, member) in zip(rows, found, strict=True):
            if change and change[0] is each:
                each.outcome = change[1]
            elif connection != each.connection:
                each.outcome = None  # what was left to do has been done or overtaken
            if connection.connected and not (is_first or each.connection.connected):
                self.connected.emit()
            if not (is_proven := member.is_proven(self._last_call.get(member.name))):
                self._unproven.append(member)
            each.show_connection(connection, is_proven=is_proven)
            if self._every or connection.installed or connection.connected or connection.problems:
                each.show()
        self.empty.title.say(Text("No agent was found on this computer."))
        names = tr(", ").join(each.agent.label for each in rows)
        self.empty.explain(Text("Inbox Tray connects to these: {agents}", agents=names))
        self.empty.setVisible(all(each.isHidden() for each in rows))

    def _start(self, row: "AgentRow", change: Change) -> None:
        self._tasks.start(self._carry_out(row, change), "change a connection")

    async def _carry_out(self, row: "AgentRow", change: Change) -> None:
        outcome: Report | Problem
        try:
            async with self._one_at_a_time:
                outcome = await asyncio.to_thread(change, row.agent)
        except Problem as problem:
            outcome = problem
        await self._look((row, outcome))


class _Toggle(Button):
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """By the second click, Connect has become Disconnect."""


class AgentRow(FormRow):
    def __init__(
        self, agent: Agent, start: Callable[["AgentRow", Change], None], *, lists_changes: bool
    ) -> None:
        self.agent, self._start, self._lists_changes = agent, start, lists_changes
        self.outcome: Report | Problem | None = None
        self.connection = Connection(installed=False, connected=False)
        self._glyph = Glyph("terminal", size=20)
        self.renew = _Toggle(Text("Reconnect"), lambda: start(self, connections.connect))
        self.toggle = _Toggle("", self._toggle)
        self.report = Banner(closable=False)
        super().__init__(agent.label, "", self.renew, self.toggle, before=self._glyph, below=self.report)
        in_each_language(self, self._name_buttons)

    def show_connection(self, connection: Connection, *, is_proven: bool) -> None:
        self.connection = connection
        is_stale = connection.upgradable or (connection.connected and not connection.current)
        self.renew.say(Text("Update") if connection.upgradable else Text("Reconnect"))
        if self.renew.hasFocus() and not is_stale:
            self.toggle.setFocus(Qt.FocusReason.OtherFocusReason)
        self.renew.setVisible(is_stale)
        self.toggle.say(Text("Disconnect") if connection.connected else Text("Connect"))
        self._name_buttons()
        found = list(findings(self.agent, connection))
        if found and not (connection.connected or connection.problems or connection.broken_version):
            self.explain(found[0].text)
            self._glyph.draw("terminal", Tone.MUTED)
        elif found and found[0].state is CheckState.PROBLEM:
            self.explain(found[0].text)
            self._glyph.draw("warning", Tone.AMBER)
        elif connection.connected and not is_proven:
            self.explain(NOT_PROVEN)
            self._glyph.draw("clock", Tone.MUTED)
        elif connection.connected:
            self.explain(found[0].text if found else Text("It is connected, and its calls are checked."))
            self._glyph.draw("done", Tone.SUCCESS)
        else:
            self.explain(Text("It is not installed."))
            self._glyph.draw("terminal", Tone.MUTED)
        self._show_outcome([each.fix for each in found if each.fix and each.remedy is not Remedy.CONNECT])

    def _show_outcome(self, standing: list[Text]) -> None:
        report = self.outcome if isinstance(self.outcome, Report) else None
        if not self._lists_changes:
            self.report.hide()
        elif report and report.changed:
            self.report.tell(bullets(Text("What changed:"), (*report.changed, *report.notes)), Tone.MUTED)
        elif report:
            self.report.tell(Text("Nothing needed changing."), Tone.MUTED)
        else:
            self.report.hide()
        if isinstance(self.outcome, Problem):
            self.banner.tell(self.outcome.text)
        elif to_do := (report and report.to_do) or standing:
            self.banner.tell(bullets(Text("Left for you to do:"), to_do), Tone.AMBER, "flag")
        else:
            self.banner.hide()

    def _name_buttons(self) -> None:
        for button in (self.renew, self.toggle):
            button.setAccessibleName(
                tr("{action}: {subject}", action=button.text(), subject=self.agent.label)
            )

    def _toggle(self) -> None:
        self._start(self, connections.disconnect if self.connection.connected else connections.connect)
