"""What the person missed: what waits, what ran, what failed, what can be undone, and who has finished."""

from collections import Counter
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from inbox_tray.core import Core
from inbox_tray.history.activity import Source, Totals, View
from inbox_tray.inbox import Item, SessionState, Status
from inbox_tray.support.errors import CannotSave
from inbox_tray.support.language import tr
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text, counted
from inbox_tray.support.times import clock_time
from inbox_tray.ui.kit.parts import heading, holder, scrolling
from inbox_tray.ui.kit.theme import GAP, MARGIN, SECTION, TIGHT, Tone, font
from inbox_tray.ui.kit.widgets import STRETCH, Button, Glyph, Label, LinkButton, column, row
from inbox_tray.ui.names import dotted, full_name, source_of
from inbox_tray.ui.window import words

_MOST_GRADED = 300
_MOST_NAMED = 6
_DONE = (SessionState.IDLE, SessionState.ENDED)


class SummaryPane(QWidget):
    start_requested = Signal()
    activity_requested = Signal(View)

    def __init__(self, core: Core, tasks: Tasks) -> None:
        super().__init__()
        self._requests, self._sessions, self._activity = core.requests, core.sessions, core.activity
        self._config, self._home, self._clock = core.config, core.home, core.clock
        self._tasks = tasks
        self._recorded: list[Source] = []
        self._is_looking = False
        self.since = core.clock()
        self._title = Label(font=font(1.5, bold=True), wrap=True)
        self._levels = Label(tone=Tone.MUTED, wrap=True)
        self.start = Button(Text("Start with the first"), self.start_requested.emit, icon_name="down")
        self._period = heading(Text("Activity"))
        self.links = {
            view: LinkButton("", partial(self.activity_requested.emit, view))
            for view in (View.ALL, View.FAILED, View.UNDOABLE)
        }
        self._glyphs = {view: Glyph("pulse") for view in self.links}
        figures = QGridLayout()
        figures.setSpacing(GAP)
        figures.setColumnStretch(2, 1)
        for at, view in enumerate(self.links):
            figures.addWidget(self._glyphs[view], at, 0)
            figures.addWidget(self.links[view], at, 1)
        self._record = holder(column(self._period, figures))
        self._names = Label(wrap=True)
        self._finished = holder(column(heading(Text("Sessions with nothing left to do")), self._names))
        top = column(self._title, self._levels, row(self.start, STRETCH), gap=GAP + TIGHT)
        page = scrolling()
        page.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        body = column(top, self._record, self._finished, STRETCH, gap=SECTION + GAP, margin=SECTION + MARGIN)
        page.setWidget(content := holder(body))
        content.setAutoFillBackground(False)
        self.setLayout(column(page))
        self._show_totals(None)

    def refresh(self) -> None:
        waiting = self._requests.counts().pending
        title = counted(waiting, "1 request is waiting", "{count} requests are waiting")
        self._title.say(title if waiting else Text("Nothing is waiting"))
        graded = self._requests.with_status(Status.PENDING) if waiting <= _MOST_GRADED else ()
        counts = Counter(
            words.fate(self._requests, item).label for item in sorted(graded, key=self._gravest_first)
        )
        levels = (tr("{action} ({count})", action=label, count=count) for label, count in counts.items())
        self._levels.say(dotted(*levels))
        self._levels.setVisible(bool(counts))
        self.start.setVisible(bool(waiting))
        self._show_finished()
        if not self._is_looking:
            self._is_looking = True
            self._tasks.start(self._look(), "sum up the activity")

    def _gravest_first(self, item: Item) -> int:
        return -words.level(self._requests, item)

    async def _look(self) -> None:
        try:
            with suppress(CannotSave):  # the record has an alert of its own
                if self._config.settings.activity.enabled:
                    self._recorded = await self._activity.sources()
                    self._show_totals(await self._activity.totals(self.since))
                    self._show_finished()
                else:
                    self._show_totals(None)
        finally:
            self._is_looking = False

    def _show_totals(self, totals: Totals | None) -> None:
        self._record.setVisible(totals is not None)
        ran, failed, can_be_undone = totals or (0, 0, 0)
        self._period.say(Text("Since {time}", time=clock_time(self.since, self._clock())))
        lines = (
            (counted(ran, "1 call ran", "{count} calls ran"), ran, "pulse", Tone.MUTED),
            (counted(failed, "1 call failed", "{count} calls failed"), failed, "error", Tone.DANGER),
            (
                counted(can_be_undone, "1 call can be undone", "{count} calls can be undone"),
                can_be_undone,
                "undo",
                Tone.ACCENT,
            ),
        )
        for view, (text, count, icon, tone) in zip(self.links, lines, strict=True):
            self.links[view].say(text)
            self.links[view].setEnabled(bool(count))
            self._glyphs[view].draw(icon, tone if count else Tone.MUTED)

    def _show_finished(self) -> None:
        waiting = self._requests.pending_by_session()
        asking = {item.session_id: item for item in self._requests.with_status(Status.PENDING)}
        sources = {source[:2]: source for source in (*map(source_of, asking.values()), *self._recorded)}
        finished = [source for key, source in sources.items() if self._sessions.get(*key).state in _DONE]
        lines = []
        for source in finished[:_MOST_NAMED]:
            count = waiting[source.session_id]
            lines.append(
                dotted(full_name(self._home, source), tr("{count} waiting", count=count) if count else "")
            )
        if (more := len(finished) - _MOST_NAMED) > 0:
            lines.append(tr("and {count} more", count=more))
        self._names.say("\n".join(lines))
        self._finished.setVisible(bool(lines))
