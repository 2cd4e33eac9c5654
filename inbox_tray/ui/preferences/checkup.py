"""What `inbox-tray doctor` prints, with a button for each fix that the app can help with."""

import asyncio
from collections.abc import Callable, Mapping
from functools import reduce

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from inbox_tray.core import Home
from inbox_tray.settings.config import Config
from inbox_tray.setup.doctor import Check, CheckState, Remedy, examine, summarise
from inbox_tray.support.alerts import Alerts
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text
from inbox_tray.support.times import Clock
from inbox_tray.ui.kit.theme import Tone, font
from inbox_tray.ui.kit.widgets import Button, Glyph, column
from inbox_tray.ui.preferences.form import PADDING, FormRow, SettingsCard, follow

_MARKS = {
    CheckState.PROBLEM: ("error", Tone.DANGER),
    CheckState.OK: ("done", Tone.SUCCESS),
    CheckState.NOTE: ("info", Tone.MUTED),
}
_CAPTIONS = {
    Remedy.CONNECT: Text("Go to Agents"),
    Remedy.RESUME: Text("Resume protection"),
    Remedy.EDIT_RULES: Text("Edit rules…"),
    Remedy.EDIT_FILE: Text("Open the file"),
}


class Checkup(QWidget):
    def __init__(
        self,
        config: Config,
        alerts: Alerts,
        home: Home,
        clock: Clock,
        tasks: Tasks,
        remedies: Mapping[Remedy, Callable[[], object]],
    ) -> None:
        super().__init__()
        self._home, self._clock, self._tasks, self._remedies = home, clock, tasks, remedies
        self._checks: list[Check] = []
        self._asking: asyncio.Task[None] | None = None
        self._mark = Glyph("shield", size=32)
        self.again = Button(Text("Check again"), self._check, icon_name="refresh")
        self.verdict = FormRow(Text("Checking…"), "", self.again, before=self._mark)
        self.verdict.title.setFont(font(1.15, bold=True))
        self.problems, self.rest = SettingsCard(), SettingsCard()
        self.setLayout(column(SettingsCard(self.verdict), self.problems, self.rest, gap=PADDING))
        for signal in (config.changed, alerts.changed):
            follow(self, signal, self._check)

    def showEvent(self, event: QShowEvent) -> None:
        self._check()

    def _check(self) -> None:
        if not self.isVisible():
            return
        if self._asking:
            self._asking.cancel()  # its answer is from before the change
        self.verdict.explain(Text("Checking…") if self._checks else "")
        self._asking = self._tasks.start(self._ask(), "check-up")

    async def _ask(self) -> None:
        checks = await asyncio.to_thread(examine, self._home.paths)
        self.verdict.explain(Text("Checked at {time}", time=f"{self._clock().astimezone():%H:%M:%S}"))
        if checks != self._checks:
            self._checks = checks
            self._show(checks)

    def _show(self, checks: list[Check]) -> None:
        problems = [check for check in checks if check.state is CheckState.PROBLEM]
        others: dict[Text, list[Check]] = {}
        for check in checks:
            if check.state is not CheckState.PROBLEM:
                others.setdefault(check.subject, []).append(check)
        self.verdict.title.say(summarise(checks))
        is_unproven = any(check.is_unproven for check in checks)
        self._mark.draw(
            *(
                ("warning", Tone.DANGER)
                if problems
                else ("shield", Tone.MUTED if is_unproven else Tone.SUCCESS)
            )
        )
        if self.problems.isAncestorOf(self.window().focusWidget()):
            self.again.setFocus()
        self.problems.refill(*(self._row(check) for check in problems))
        self.rest.refill(*(self._row(*group) for group in others.values()))

    def _row(self, first: Check, *more: Check) -> FormRow:
        icon_name, tone = _MARKS[first.state]
        said = [text for check in (first, *more) for text in (check.text, check.fix) if text]
        words = reduce(lambda above, below: Text("{above}\n{below}", above=above, below=below), said)
        buttons = [Button(_CAPTIONS[first.remedy], self._remedies[first.remedy])] if first.remedy else []
        row = FormRow(first.subject, words, *buttons, before=Glyph(icon_name, tone, 20))
        row.explanation.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        if first.state is CheckState.PROBLEM:
            row.explanation.say(words, Tone.TEXT)
        return row
