"""Everything about one session. Each part is built anew only when its own facts change."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget
from shiboken6 import isValid

from inbox_tray.core import Core
from inbox_tray.history.activity import Entry, Filter
from inbox_tray.inbox import Item
from inbox_tray.present.call_view import row_line
from inbox_tray.sessions import Session, words
from inbox_tray.support.errors import CannotSave
from inbox_tray.support.language import tr
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text, one_line
from inbox_tray.support.times import age, clock_time
from inbox_tray.ui.activity.changes_view import SessionChanges
from inbox_tray.ui.activity.session_dialog import TITLE
from inbox_tray.ui.activity.words import state
from inbox_tray.ui.kit.banner import Banner
from inbox_tray.ui.kit.parts import Slot, remark, section
from inbox_tray.ui.kit.prose import prose
from inbox_tray.ui.kit.text_view import TextView
from inbox_tray.ui.kit.theme import GAP, MARGIN, SECTION, TIGHT, Tone, font
from inbox_tray.ui.kit.widgets import STRETCH, Label, LinkButton, column
from inbox_tray.ui.names import agent_name, dotted
from inbox_tray.ui.sessions.overview import SessionOverview
from inbox_tray.ui.window import words as request_words

_MOST_REQUESTS = 5
_FOLDED_LINES = 3

_Parts = Iterator[QWidget | QLayout]


class SessionDetails(QWidget):
    item_requested = Signal(int)
    calls_requested = Signal()

    def __init__(self, core: Core, tasks: Tasks, overview: SessionOverview) -> None:
        super().__init__()
        self._requests, self._stalls, self._activity = core.requests, core.stalls, core.activity
        self._undo, self._home, self._clock, self._tasks = core.undo, core.home, core.clock, tasks
        self.key = overview.session.key
        self._calls, self._is_looking = core.undo.calls_of(*self.key), False
        self._title, self._error, self._waiting, self._said, self._failure = (_Part() for _ in range(5))
        self._byline, self._state = Label(tone=Tone.MUTED, wrap=True), Banner(closable=False)
        self._changes = SessionChanges(core.undo, tasks, overview.source)
        calls = LinkButton(Text("Show its calls"), self.calls_requested.emit)
        layout = column(
            column(column(self._title, self._byline, gap=TIGHT // 2), self._state, self._error, gap=GAP + 2),
            self._waiting,
            self._said,
            self._failure,
            section(TITLE, self._changes, corner=calls),
            STRETCH,
            gap=MARGIN,
        )
        layout.setContentsMargins(SECTION, MARGIN - 2, SECTION, MARGIN)
        self.setLayout(layout)
        self.refresh(overview)

    def refresh(self, overview: SessionOverview) -> None:
        session, now = overview.session, self._clock()
        self._title.follow(_title, overview.task)
        active = tr("Last active: {time}", time=age(session.active_at, now)) if session.active_at else ""
        self._byline.say(dotted(overview.place, agent_name(self._home, overview.source), active))
        self._show_state(session, *overview.look)
        self._error.follow(_error, session.stall.detail if session.stall else "")
        self._waiting.follow(self._waiting_requests, overview.requests)
        self._said.follow(_conversation, session.prompt, session.closing, session.message)
        if (calls := self._undo.calls_of(*self.key)) != self._calls:
            self._calls = calls
            self._changes.look()
        if not self._is_looking:
            self._is_looking = True
            self._tasks.start(self._find_failure(), "find a session's last failure")

    def _show_state(self, session: Session, icon: str, tone: Tone) -> None:
        now = self._clock()
        since = tr("Since {time}", time=clock_time(session.since, now)) if session.since else ""
        lines = [dotted(tr(words.state_of(session)), since)]
        if session.stall and (step := words.next_step(session, self._stalls.resume_time(session), now)):
            lines.append(tr(step))
        self._state.tell("\n".join(lines), tone, icon)

    def _waiting_requests(self, items: list[Item]) -> _Parts:
        lines: list[QWidget | QLayout] = []
        for item in items[:_MOST_REQUESTS]:
            fate = request_words.fate(self._requests, item)
            headline = one_line(tr(request_words.headline(self._requests, item)), 56)
            link = LinkButton(headline, partial(self.item_requested.emit, item.id))
            call = dotted(one_line(row_line(item.summary, item.steps), 160), tr(fate.label))
            lines.append(remark(fate.icon, fate.tone, link, TextView(call, Tone.MUTED, font(0.9))))
        if more := items[_MOST_REQUESTS:]:
            caption = Text("and {count} more", count=len(more))
            lines.append(LinkButton(caption, partial(self.item_requested.emit, more[0].id)))
        if lines:
            yield section(Text("What waits"), *lines)

    async def _find_failure(self) -> None:
        host, session_id = self.key
        try:
            with suppress(CannotSave):  # the record has an alert of its own
                failed = await self._activity.find(Filter(sessions=[session_id], failed=True), 5)
                if isValid(self):
                    last = next((each for each in failed if each.call.host == host), None)
                    self._failure.follow(self._failed_call, last)
        finally:
            self._is_looking = False

    def _failed_call(self, entry: Entry | None) -> _Parts:
        if entry:
            label, icon, tone = state(entry)
            how = Label(
                dotted(tr(label), tr(clock_time(entry.at, self._clock()))), Tone.MUTED, font=font(0.9)
            )
            call = TextView(tr(entry.title), face=font(0.95, mono=True), fold=_FOLDED_LINES)
            yield section(Text("What failed last"), remark(icon, tone, call, how))


class _Part(Slot):
    """Hidden while it has nothing to show."""

    def __init__(self) -> None:
        super().__init__()
        self._facts: object = None
        self.hide()

    def follow(self, build: Callable[..., _Parts], *facts: object) -> None:
        if facts != self._facts:
            self._facts, parts = facts, list(build(*facts))
            self.fill(column(*parts, gap=MARGIN))
            self.setVisible(bool(parts))


def _title(task: str) -> _Parts:
    yield TextView(task, face=font(1.3, bold=True))


def _error(detail: str) -> _Parts:
    if detail:
        yield TextView(
            detail, face=font(0.9, mono=True), box=Text("What the agent reported"), fold=_FOLDED_LINES
        )


def _conversation(prompt: str, closing: str, message: str) -> _Parts:
    if prompt:
        yield section(Text("Your prompt"), TextView(prompt, fold=_FOLDED_LINES))
    if closing:
        yield section(Text("Closing message"), prose(closing))
    # A long closing message is also the last message, which is cut shorter.
    start, _, end = message.partition("\n…\n")
    if message and message != closing and not (end and closing.startswith(start) and closing.endswith(end)):
        yield section(Text("What it said since") if closing else Text("Last message"), prose(message))
