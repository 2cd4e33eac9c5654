"""Joins the list, the details and the buttons to the sessions, while the page is shown."""

import asyncio

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from inbox_tray.core import Core
from inbox_tray.history.activity import Source
from inbox_tray.inbox import SessionState
from inbox_tray.sessions import words
from inbox_tray.support.language import tr
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text
from inbox_tray.ui.activity import UndoDialog
from inbox_tray.ui.kit.parts import holder, on_keys, scrolling, show_in
from inbox_tray.ui.kit.splitter import ListAndDetail
from inbox_tray.ui.kit.text import name_field, name_for_readers
from inbox_tray.ui.kit.theme import GAP, SECTION, TIGHT, Tone, icon
from inbox_tray.ui.kit.widgets import STRETCH, Button, Hairline, column, row
from inbox_tray.ui.names import agent_name
from inbox_tray.ui.sessions.composer import Composer
from inbox_tray.ui.sessions.details import SessionDetails
from inbox_tray.ui.sessions.overview import SessionOverview, overviews, repositories_of
from inbox_tray.ui.sessions.session_list import SessionList

_GATHER_MS = 200


class SessionsPage(QWidget):
    item_requested = Signal(int)
    session_requested = Signal(Source)
    calls_requested = Signal(Source)

    def __init__(self, core: Core, tasks: Tasks) -> None:
        super().__init__()
        self._core, self._tasks = core, tasks
        self._signals = (
            core.sessions.changed,
            core.requests.changed,
            core.activity.changed,
            core.undo.changed,
        )
        self._repositories: dict[str, str] = {}
        self._is_listening = False
        self.details: SessionDetails | None = None
        self.search = QLineEdit(clearButtonEnabled=True)
        self.search.addAction(icon("search", Tone.MUTED), QLineEdit.ActionPosition.LeadingPosition)
        self.list, self.detail = SessionList(core.home, core.clock), scrolling()
        self.composer = Composer(core.requests, core.stalls, core.deliveries)
        self.go = Button(Text("Go to session"), self._go, icon_name="open")
        self.roll_back = Button(Text("Roll back…"), self._roll_back, icon_name="undo")
        self.resume = Button(Text("Continue"), self._resume)
        self.resume.setDefault(True)
        for button, keys in ((self.go, "Ctrl+G"), (self.roll_back, "Ctrl+Shift+Z"), (self.resume, "Ctrl+R")):
            button.setToolTip(QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText))
            on_keys(button, keys, button.click)
        actions = column(self.composer, row(self.go, self.roll_back, STRETCH, self.resume, gap=GAP - 2))
        actions.setContentsMargins(SECTION, GAP + TIGHT, SECTION, GAP + TIGHT)
        self._footer = holder(column(Hairline(), actions, gap=0))
        self.notice_slot = column(self.detail, self._footer, gap=0)
        self.notice_slot.setStretchFactor(self.detail, 1)
        left = holder(column(row(self.search, margin=GAP), Hairline(), self.list, gap=0))
        self.setLayout(column(ListAndDetail(left, holder(self.notice_slot), 400)))

        self._gathering = QTimer(self, singleShot=True, interval=_GATHER_MS)
        self._gathering.timeout.connect(self.refresh)
        self.search.textChanged.connect(lambda: self.refresh(may_wait=False))
        self.search.returnPressed.connect(self.list.setFocus)
        self.list.changed.connect(self._show_session)
        self.list.pointer_left.connect(self._refresh_soon)
        on_keys(self.list, "Enter", self._open, only_focused=True)
        self.list.doubleClicked.connect(self._open)
        on_keys(self, "Ctrl+F", self.search.setFocus)
        on_keys(self, "Esc", self._escape)
        on_keys(self, "Alt+Down", lambda: self.list.step(1), repeats=True)
        on_keys(self, "Alt+Up", lambda: self.list.step(-1), repeats=True)
        name_field(self.search, Text("Find a session"))
        name_for_readers(self.detail, Text("Details of the session"))

    def refresh(self, *, afresh: bool = False, may_wait: bool = True) -> None:
        if not self.isVisible():
            return
        found = overviews(self._core, self._repositories)
        if new := {each.source.project_dir for each in found.values()} - self._repositories.keys():
            self._repositories |= {folder: folder for folder in new}
            self._tasks.start(self._find_repositories(new), "find the sessions' repositories")
        wanted = self.search.text().casefold().split()
        self.list.when_empty = (
            Text("No session matches the search.")
            if wanted
            else Text("No session yet. One appears here once a connected agent starts to work.")
        )
        if wanted:
            found = {key: each for key, each in found.items() if self._matches(each, wanted)}
        self.list.show_sessions(found, afresh=afresh, may_wait=may_wait)

    def start_afresh(self) -> None:
        """At the first session, unless a message is being written."""
        if not self.composer.box.toPlainText():
            self.search.clear()
            self.refresh(afresh=True)

    def showEvent(self, event: QShowEvent) -> None:
        if not self._is_listening:
            self._is_listening = True
            for signal in self._signals:
                signal.connect(self._refresh_soon)
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._is_listening:
            self._is_listening = False
            for signal in self._signals:
                signal.disconnect(self._refresh_soon)
        self._gathering.stop()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.LanguageChange:
            self.details = None
            self._refresh_soon()
        super().changeEvent(event)

    def _refresh_soon(self, *_: object) -> None:
        if self.isVisible() and not self._gathering.isActive():
            self._gathering.start()

    async def _find_repositories(self, folders: set[str]) -> None:
        found = await asyncio.to_thread(repositories_of, folders, self._core.home.paths.user_home)
        self._repositories |= found
        self.refresh()

    def _matches(self, each: SessionOverview, wanted: list[str]) -> bool:
        session, agent = each.session, agent_name(self._core.home, each.source)
        about = (each.task, each.place, agent, session.id, session.prompt, tr(words.state_of(session)))
        text = " ".join(about).casefold()
        return all(word in text for word in wanted)

    def _show_session(self) -> None:
        current = self.list.current
        self._footer.setVisible(current is not None)
        if current is None:
            self.details = None
            show_in(self.detail, QWidget())
            return
        key = current.session.key
        if self.details and self.details.key == key:
            self.details.refresh(current)
        else:
            self.details = SessionDetails(self._core, self._tasks, current)
            self.details.item_requested.connect(self.item_requested)
            self.details.calls_requested.connect(lambda: self.calls_requested.emit(current.source))
            show_in(self.detail, self.details)
        self.composer.follow(key, current.sent)
        self.roll_back.setVisible(bool(self._core.undo.calls_of(*key)))
        self.resume.setVisible(current.session.state is SessionState.STOPPED)

    def _open(self) -> None:
        """Enter leads to what waits, or else to the message box."""
        if (current := self.list.current) and current.requests:
            self.item_requested.emit(current.requests[0].id)
        else:
            self.composer.box.setFocus()

    def _escape(self) -> None:
        if self.search.hasFocus() or self.list.hasFocus():
            self.search.clear()
        self.list.setFocus()

    def _go(self) -> None:
        if current := self.list.current:
            self.session_requested.emit(current.source)

    def _resume(self) -> None:
        if current := self.list.current:
            with self.composer.problem.catching():
                self._core.stalls.resume(current.session.key)

    def _roll_back(self) -> None:
        core, current = self._core, self.list.current
        if current and (calls := core.undo.calls_of(*current.session.key)):
            UndoDialog(self, core.activity, core.undo, self._tasks, calls[0].id, rollback=True).open()
