"""The latest calls in the activity record, and which of them a draft would treat differently."""

import asyncio
from contextlib import suppress

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.history.activity import DECISIONS, Entry, Filter, Record
from inbox_tray.inbox import RuleAdvisor, Ruling
from inbox_tray.policy import Policy
from inbox_tray.settings.config import Config
from inbox_tray.settings.rules import Action
from inbox_tray.support.errors import CannotSave
from inbox_tray.support.language import tr
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text, counted, one_line
from inbox_tray.support.times import Clock, clock_time
from inbox_tray.ui.activity.words import DECISION_TONES, why
from inbox_tray.ui.kit.text import in_each_language
from inbox_tray.ui.kit.theme import GAP, TIGHT, Tone
from inbox_tray.ui.kit.widgets import Hairline, Label, column, row
from inbox_tray.ui.rules.fields import RuleFormContext
from inbox_tray.ui.rules.rows import RowModel, RowView, RuleRow
from inbox_tray.ui.rules.wording import LONGEST_LINE, Tag, because, outcome

_LATEST = 1000
_SECONDS_BETWEEN_LOADS = 1
_WOULD = {
    Action.ALLOW: Text("Would be allowed"),
    Action.DEFER: Text("Would be queued"),
    Action.DENY: Text("Would be refused"),
    None: Text("Would pass with no rule"),
}


class PastCalls(QWidget):
    """Calls are compared one to a turn of the loop, so an agent never waits for more than one of them."""

    compared = Signal(int)
    """How many calls the draft would treat differently."""

    def __init__(
        self,
        advisor: RuleAdvisor,
        activity: Record,
        config: Config,
        clock: Clock,
        tasks: Tasks,
        context: RuleFormContext,
    ) -> None:
        super().__init__()
        self._advisor, self._activity, self._config, self._clock = advisor, activity, config, clock
        self._tasks, self._context = tasks, context
        self._draft: Policy | None = None
        self._entries: dict[int, Entry] = {}
        self._analysis: dict[int, Analysis] = {}
        self._unchecked: list[int] = []
        self._differences: dict[int, Ruling] = {}
        self._is_stale, self._is_loading = True, False
        self._comparing = QTimer(self, interval=0)
        self._comparing.timeout.connect(self._compare_one)

        self.summary = Label(tone=Tone.MUTED, wrap=True)
        self.only_different = QCheckBox()
        self.only_different.toggled.connect(self._show)
        self.calls = RowView(RowModel(self._row), Text("Past calls"))
        header = row(self.summary, self.only_different)
        header.setStretchFactor(self.summary, 1)
        header.setContentsMargins(GAP + TIGHT, GAP, GAP + TIGHT, GAP)
        self.setLayout(column(header, Hairline(), self.calls, gap=0))
        in_each_language(self, lambda: self.only_different.setText(tr("Only these")))
        activity.changed.connect(self._follow_record)

    def analysis(self, entry: Entry) -> Analysis:
        if entry.id not in self._analysis:
            self._analysis[entry.id] = self._advisor.recall(entry)
        return self._analysis[entry.id]

    def compare_with(self, draft: Policy | None) -> None:
        self._draft, self._differences = draft, {}
        self._unchecked = list(reversed(self._entries)) if draft else []
        self._comparing.start()
        self._load_if_stale()
        self._show()

    def showEvent(self, event: QShowEvent) -> None:
        self._load_if_stale()

    def _follow_record(self) -> None:
        self._is_stale = True
        if self.isVisible() or (self._draft and self.window().isVisible()):
            self._load_if_stale()

    def _load_if_stale(self) -> None:
        if self._is_stale and not self._is_loading:
            self._is_stale, self._is_loading = False, True
            self._tasks.start(self._load(), "read the latest calls")

    async def _load(self) -> None:
        try:
            with suppress(CannotSave):  # the record has an alert of its own
                self._context.recorded = await self._activity.sources()
                self._take(await self._activity.find(Filter(), _LATEST))
            await asyncio.sleep(_SECONDS_BETWEEN_LOADS if self._is_stale else 0)
        finally:
            self._is_loading = False
        self._load_if_stale()

    def _take(self, latest: list[Entry]) -> None:
        entries = {entry.id: entry for entry in latest if entry.undoes is None}
        if self._draft:
            waiting = set(self._unchecked)
            self._unchecked = [key for key in reversed(entries) if key in waiting or key not in self._entries]
        self._differences = {key: each for key, each in self._differences.items() if key in entries}
        self._analysis = {key: each for key, each in self._analysis.items() if key in entries}
        self._entries = entries
        self._comparing.start()
        self._show()

    def _compare_one(self) -> None:
        if not (self._unchecked and self._draft):
            self._comparing.stop()
            self._show()
            return
        key = self._unchecked.pop()
        analysis = self.analysis(self._entries[key])
        # Against the rules in force now, which may not be those that the call met.
        if outcome(then := self._draft.judge(analysis)) != outcome(self._advisor.policy().judge(analysis)):
            self._differences[key] = then

    def _show(self) -> None:
        self.only_different.setVisible(bool(self._draft and self._entries))
        narrowed = self._draft and self.only_different.isChecked()
        self.calls.when_empty = None if self._entries else Text("No call has been recorded yet.")
        self.calls.fill(
            {key: each for key, each in self._entries.items() if not narrowed or key in self._differences}
        )
        self.summary.say(self._summary(), Tone.ACCENT if self._differences else Tone.MUTED)
        self.compared.emit(len(self._differences))

    def _summary(self) -> Text:
        if not self._draft:
            return Text("Edit a rule to see which calls it would treat differently.")
        if not self._config.settings.enabled:
            return Text("Inbox Tray is paused, so every call passes.")
        if self._unchecked:
            return Text("Comparing…")
        if not self._differences:
            return Text("Your edit treats none of these calls differently.")
        return counted(
            len(self._differences),
            "Your edit treats 1 call differently.",
            "Your edit treats {count} calls differently.",
        )

    def _row(self, entry: Entry) -> RuleRow:
        then = self._differences.get(entry.id)
        parts = (
            tr(because(then) if then else why(self._config, entry)).rstrip(".。"),
            entry.call.project,
            tr(clock_time(entry.at, self._clock())),
        )
        return RuleRow(
            entry.summary,
            " · ".join(one_line(part, LONGEST_LINE) for part in parts if part),
            Tag(DECISIONS[entry.decision], DECISION_TONES[entry.decision]),
            mono=True,
            mark=tr(_WOULD[outcome(then)]) if then else "",
        )
