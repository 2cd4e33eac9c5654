"""Joins the tabs, the list and the details to the record."""

from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QKeySequence, QShowEvent
from PySide6.QtWidgets import QWidget

from inbox_tray.call import Decision
from inbox_tray.core import Core
from inbox_tray.history.activity import Entry, Filter, Source, UndoState, View
from inbox_tray.support.errors import CannotSave
from inbox_tray.support.language import tr
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text
from inbox_tray.ui.activity.entry_details import EntryDetails
from inbox_tray.ui.activity.entry_list import EntryList
from inbox_tray.ui.activity.session_dialog import SessionDialog
from inbox_tray.ui.activity.undo_dialog import UndoDialog
from inbox_tray.ui.kit.banner import Toast
from inbox_tray.ui.kit.parts import holder, on_keys, scrolling, show_in
from inbox_tray.ui.kit.splitter import ListAndDetail
from inbox_tray.ui.kit.tab_bar import TabBar
from inbox_tray.ui.kit.text import in_each_language
from inbox_tray.ui.kit.theme import GAP, SECTION, TIGHT, Tone
from inbox_tray.ui.kit.widgets import STRETCH, Button, Hairline, column, row

_PAGE = 200
_TYPING_PAUSE_MS = 120
_VIEWS = (Text("All"), Text("Failed"), Text("Can be undone"), Text("Stopped"))
_EMPTY = {
    View.ALL: Text("No call has been recorded yet."),
    View.FAILED: Text("No call has failed."),
    View.UNDOABLE: Text("There is nothing to undo."),
    View.STOPPED: Text("No call was queued or refused."),
}


class ActivityPage(QWidget):
    item_requested = Signal(int)
    session_requested = Signal(Source)
    sources_found = Signal(list)

    def __init__(self, core: Core, tasks: Tasks) -> None:
        super().__init__()
        self._core, self._requests, self._advisor = core, core.requests, core.advisor
        self._activity, self._undo, self._config = core.activity, core.undo, core.config
        self._tasks = tasks
        self._folder: str | None = None
        self._session: Source | None = None
        self._shown: Entry | None = None
        self._wanted = _PAGE
        self._is_stale = self._is_afresh = True
        self._is_loading = False
        self.tabs = TabBar(Text("Which calls to show"), _VIEWS)
        self.list, self.detail = EntryList(core.requests), scrolling()
        self.news = Toast()
        self.make_rule = Button(Text("Make a rule…"), self._make_rule)
        self.show_request = Button(Text("Show the request"), self._show_request)
        self.undo = Button(Text("Undo…"), self._undo_entry, icon_name="undo")
        self.roll_back = Button(Text("Roll back to here…"), lambda: self._undo_entry(rollback=True))
        self.tabs.session_buttons.insertWidget(
            0, Button(Text("Show its changes"), self._show_session, icon_name="file")
        )
        for button, keys in (
            (self.make_rule, "Ctrl+L"),
            (self.undo, "Ctrl+Z"),
            (self.roll_back, "Ctrl+Shift+Z"),
        ):
            button.setToolTip(QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText))
            on_keys(button, keys, button.click)
        buttons = row(self.make_rule, self.show_request, STRETCH, self.roll_back, self.undo, gap=GAP - 2)
        buttons.setContentsMargins(SECTION, GAP + TIGHT, SECTION, GAP + TIGHT)
        self._footer = holder(column(Hairline(), buttons, gap=0))
        self.notice_slot = column(self.news, self.detail, self._footer, gap=0)
        self.setLayout(column(self.tabs, ListAndDetail(self.list, holder(self.notice_slot), 430), gap=0))
        self._footer.hide()

        self._typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._typing.timeout.connect(self._start_afresh)
        self.tabs.search.textChanged.connect(lambda: self._typing.start())
        self.tabs.tabs.currentChanged.connect(self._start_afresh)
        self.list.changed.connect(self._show_entry)
        self.list.end_reached.connect(self._load_more)
        self.list.pointer_left.connect(self._load_if_stale)
        core.activity.changed.connect(self._follow_record)
        core.undo.changed.connect(self._follow_record)
        in_each_language(self, lambda: self.detail.setAccessibleName(tr("Details of the call")))

    def turn_to(self, view: View) -> None:
        self.tabs.search.clear()
        self.tabs.tabs.setCurrentIndex(view)

    def show_only(self, folder: str | None, session: Source | None, caption: str) -> None:
        """A project or a session. With neither, it is everything."""
        self.tabs.show_group(caption, is_session=session is not None)
        if (folder, session) != (self._folder, self._session):
            self._folder, self._session = folder, session
            self._start_afresh()

    def go_to_session(self) -> None:
        if source := self._source():
            self.session_requested.emit(source)

    def showEvent(self, event: QShowEvent) -> None:
        self._is_stale = True
        self._load_if_stale()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.LanguageChange:
            self._shown = None
            self._show_entry()
        super().changeEvent(event)

    def _start_afresh(self) -> None:
        self._wanted, self._is_stale, self._is_afresh = _PAGE, True, True
        self._load_if_stale()

    def _load_more(self) -> None:
        if len(self.list.entries.entries) >= self._wanted:
            self._wanted, self._is_stale = self._wanted + _PAGE, True
            self._load_if_stale()

    def _follow_record(self) -> None:
        self._is_stale = True
        if not self.list.is_pointed_at:  # nothing slides under a click
            self._load_if_stale()

    def _load_if_stale(self) -> None:
        if self._is_stale and self.isVisible() and not self._is_loading:
            self._is_loading = True
            self._tasks.start(self._load(), "read the activity")

    async def _load(self) -> None:
        record, afresh = self._activity, self._is_afresh
        self._is_stale = self._is_afresh = False
        try:
            with suppress(CannotSave):  # the record has an alert of its own
                self.sources_found.emit(sources := await record.sources())
                entries = await record.find(self._filter(sources), self._wanted)
                self.list.when_empty = self._why_empty()
                self.list.show_entries(entries, afresh=afresh)
                self.list.viewport().update()
        finally:
            self._is_loading = False
        if self._is_afresh or not self.list.is_pointed_at:
            self._load_if_stale()

    def _filter(self, sources: list[Source]) -> Filter:
        wanted = Filter(text=self.tabs.search.text())
        if self._session:
            wanted = replace(wanted, sessions=[self._session.session_id])
        elif self._folder is not None:
            wanted = replace(
                wanted, sessions=[each.session_id for each in sources if each.project_dir == self._folder]
            )
        match self.tabs.tabs.currentIndex():
            case View.FAILED:
                return replace(wanted, failed=True)
            case View.UNDOABLE:
                states = self._undo.states()
                return replace(wanted, ids=[each for each in states if states[each] is UndoState.AVAILABLE])
            case View.STOPPED:
                return replace(wanted, decisions=(Decision.DEFER, Decision.DENY))
        return wanted

    def _why_empty(self) -> Text:
        if self.tabs.search.text().strip():
            return Text("Nothing in the record matches.")
        if not self._config.settings.activity.enabled:
            return Text("The record is turned off in Preferences.")
        return _EMPTY[View(self.tabs.tabs.currentIndex())]

    def _show_entry(self) -> None:
        entry = self.list.current
        # The session's later calls decide this, so it can change while the entry does not.
        self.roll_back.setVisible(entry is not None and self._undo.can_roll_back(entry))
        if entry == self._shown:
            return
        self._shown = entry
        show_in(
            self.detail,
            EntryDetails(self._core, self._tasks, entry, self._show_session) if entry else QWidget(),
        )
        self._footer.setVisible(entry is not None)
        if entry:
            self.make_rule.setVisible(entry.undoes is None)
            self.show_request.setVisible(entry.item_id in self._requests)
            self.undo.setVisible(entry.undo is UndoState.AVAILABLE)

    def _show_request(self) -> None:
        if self._shown and self._shown.item_id:
            self.item_requested.emit(self._shown.item_id)

    def _show_session(self) -> None:
        if source := self._source():
            SessionDialog(self, self._core, self._tasks, source).open()

    def _source(self) -> Source | None:
        return self._session or (self._shown.source if self._shown else None)

    def _undo_entry(self, *, rollback: bool = False) -> None:
        if self._shown:
            UndoDialog(
                self, self._activity, self._undo, self._tasks, self._shown.id, rollback=rollback
            ).open()

    def _make_rule(self) -> None:
        from inbox_tray.ui.rules.rule_dialog import RuleDialog

        if self._shown:
            dialog = RuleDialog(self, self._core, self._advisor.recall(self._shown))
            dialog.saved.connect(lambda: self.news.tell(Text("The rule is saved."), Tone.SUCCESS))
            dialog.open()
