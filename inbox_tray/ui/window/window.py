"""Joins the pages to each other and, while the window is shown, to the inbox."""

from collections.abc import Callable
from datetime import timedelta
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QSize, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QHideEvent, QPalette, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from inbox_tray.core import Core
from inbox_tray.history.activity import Source, View
from inbox_tray.inbox import ItemChanges, Status
from inbox_tray.support import signals
from inbox_tray.support.tasks import Tasks
from inbox_tray.ui.kit.parts import on_keys
from inbox_tray.ui.kit.splitter import Splitter
from inbox_tray.ui.kit.widgets import bring_forward, column, row
from inbox_tray.ui.window.counts import Tab, TabCounts
from inbox_tray.ui.window.groups import GroupList
from inbox_tray.ui.window.header import Header, WindowPage
from inbox_tray.ui.window.inbox_page import InboxPage
from inbox_tray.ui.window.memory import Memory
from inbox_tray.ui.window.notices import Notices

if TYPE_CHECKING:
    from inbox_tray.ui.activity import ActivityPage
    from inbox_tray.ui.rules import RulesPage
    from inbox_tray.ui.sessions import SessionsPage

_CLOCK_MS = 20_000
_GATHER_MS = 50
_ABSENCE = timedelta(hours=1)
_BETWEEN_SAVES = timedelta(minutes=5)
_ROOM_FOR_GROUPS = 1000


class MainWindow(QWidget):
    preferences_requested = Signal()

    def __init__(self, core: Core, tasks: Tasks) -> None:
        super().__init__()
        self._core, self._requests, self._sessions = core, core.requests, core.sessions
        self._activity, self._undo, self._prices = core.activity, core.undo, core.prices
        self._config, self._alerts, self._clock = core.config, core.alerts, core.clock
        self._tasks = tasks
        self._counts, self._memory = (
            TabCounts(core.requests, core.sessions),
            Memory(core.home.paths.window_state, is_upgrade=bool(core.config.settings.changed_rules)),
        )
        self._listening = False
        self.header = Header(core.prices, core.config, core.clock)
        self.groups = GroupList(core.sessions, core.home, self._counts)
        self.notices = Notices(core, tasks, self._memory)
        self.inbox_page = InboxPage(core, tasks, self._counts, self.groups, self._memory)
        self.page: InboxPage | SessionsPage | ActivityPage | RulesPage = self.inbox_page
        self._frame, self._body = SidebarFrame(self.groups), QStackedWidget()
        self._body.addWidget(self._frame)
        self._add_beside_groups(self.inbox_page)
        self.inbox_page.notice_slot.insertWidget(0, self.notices)
        self.setLayout(column(self.header, self._body, gap=0))
        self.setWindowTitle("Inbox Tray")
        self.setMinimumSize(460, 400)
        self.resize(QSize(1200, 760).boundedTo(self.screen().availableSize() * 0.88))

        waiting = (item.created_at for item in core.requests.with_status(Status.PENDING))
        self._last_seen = self._memory.last_seen or min(waiting, default=core.clock())
        self._age_timer = QTimer(self, interval=_CLOCK_MS)
        self._age_timer.timeout.connect(self._refresh)
        self._recounting = QTimer(self, singleShot=True, interval=_GATHER_MS)
        self._recounting.timeout.connect(self._show_counts)

        self.header.page_requested.connect(self.turn_to)
        self.header.preferences_requested.connect(self.preferences_requested)
        self.groups.picked.connect(self._follow_group)
        self.groups.clicked.connect(self._leave_groups)
        self.groups.activated.connect(self._leave_groups)
        self.notices.stuck_requested.connect(self._show_stuck)
        on_keys(self, "Ctrl+W", self._ask_to_close)
        on_keys(self._frame, "Ctrl+B", self._frame.toggle_groups)
        on_keys(self._frame, "Esc", self._escape)

    @cached_property
    def sessions_page(self) -> "SessionsPage":
        from inbox_tray.ui.sessions import SessionsPage

        self._body.addWidget(page := SessionsPage(self._core, self._tasks))
        page.item_requested.connect(self.show_item)
        page.session_requested.connect(self.notices.go_to_session)
        page.calls_requested.connect(self._show_calls)
        return page

    @cached_property
    def activity_page(self) -> "ActivityPage":
        from inbox_tray.ui.activity import ActivityPage

        page = ActivityPage(self._core, self._tasks)
        page.item_requested.connect(self.show_item)
        page.sources_found.connect(self._list_recorded)
        self._add_beside_groups(page)
        return page

    @cached_property
    def rules_page(self) -> "RulesPage":
        from inbox_tray.ui.rules import RulesPage

        self._body.addWidget(page := RulesPage(self._core, self._tasks))
        return page

    def present(self) -> None:
        bring_forward(self)

    def turn_to(self, page: WindowPage) -> None:
        if page in (WindowPage.RULES, WindowPage.SESSIONS):
            self.page = self.rules_page if page is WindowPage.RULES else self.sessions_page
            self._body.setCurrentWidget(self.page)
        else:
            self.page = self.activity_page if page is WindowPage.ACTIVITY else self.inbox_page
            self._frame.pages.setCurrentWidget(self.page)
            self._body.setCurrentWidget(self._frame)
            self._frame.leave_groups()
        if page is WindowPage.INBOX:
            self.groups.groups.recorded = ()
        self.header.show_page(page)
        self.page.notice_slot.insertWidget(0, self.notices)
        self.page.list.setFocus()
        self._filter_activity()
        self._show_counts()

    def show_item(self, item_id: int) -> None:
        self.present()
        self._note_presence()  # or the Sessions page would take the request's place
        self.turn_to(WindowPage.INBOX)
        self.inbox_page.show_item(item_id)

    def show_rules(self) -> None:
        self.present()
        self._note_presence()
        self.turn_to(WindowPage.RULES)

    def show_activity(self, view: View) -> None:
        self.groups.selectRow(0)
        self.turn_to(WindowPage.ACTIVITY)
        self.activity_page.turn_to(view)

    def showEvent(self, event: QShowEvent) -> None:
        if not self._listening:
            self._listening = True
            for signal, listener in self._listeners():
                signal.connect(listener)
            self._age_timer.start()
            self._counts.recount()
            self.groups.groups.places.clear()
            self.inbox_page.load()
            self._note_presence()
            self._refresh()
            self.page.list.setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._listening:
            self._listening = False
            for signal, listener in self._listeners():
                signal.disconnect(listener)
            self._age_timer.stop()
            self.inbox_page.detail.forget()
            if self.isActiveWindow():
                self._last_seen = self._clock()
            self._memory.keep(last_seen=self._last_seen)

    def closeEvent(self, event: QCloseEvent) -> None:
        # When the app itself closes its windows, it is too late to ask.
        if event.spontaneous() and self._has_drafts():
            event.ignore()
            self._ask_to_close()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.LanguageChange:
            self._rebuild()
        elif event.type() is QEvent.Type.ActivationChange and self.isActiveWindow():
            self._note_presence()
            self.inbox_page.detail.look_again()  # the person may have been at the files meanwhile
        elif event.type() is QEvent.Type.ActivationChange:
            self._last_seen = self._clock()
            self._save_presence()
        super().changeEvent(event)

    def _listeners(self) -> list[tuple[signals.Signal[...], Callable[..., None]]]:
        return [
            (self._requests.changed, self._follow),
            (self._sessions.changed, self._recount_soon),
            (self._activity.changed, self._recount_soon),
            (self._prices.changed, self._refresh),
            (self._config.changed, self._rebuild),
            (self._undo.changed, self.inbox_page.detail.follow_copies),
            (self._alerts.changed, self.notices.show_alerts),
        ]

    def _add_beside_groups(self, page: "InboxPage | ActivityPage") -> None:
        self._frame.pages.addWidget(page)
        page.tabs.sidebar.clicked.connect(self._frame.toggle_groups)
        page.tabs.search.returnPressed.connect(page.list.setFocus)
        page.tabs.go.clicked.connect(page.go_to_session)
        page.session_requested.connect(self.notices.go_to_session)
        on_keys(page, "Ctrl+G", page.go_to_session)

    def _note_presence(self) -> None:
        """After an absence, the window turns to the sessions."""
        since, self._last_seen = self._last_seen, self._clock()
        if self._last_seen - since >= _ABSENCE:
            self.groups.groups.places.clear()
            self.inbox_page.turn_to(Tab.WAITING)
            self.inbox_page.last_decision.hide()
            if self._sessions.roots() and not self._has_drafts():
                self.turn_to(WindowPage.SESSIONS)
                self.sessions_page.start_afresh()
        self._save_presence()

    def _save_presence(self) -> None:
        saved = self._memory.last_seen
        if saved is None or abs(self._last_seen - saved) > _BETWEEN_SAVES:
            self._memory.keep(last_seen=self._last_seen)

    def _follow(self, change: ItemChanges) -> None:
        self._counts.follow(change)
        self.inbox_page.follow(change)
        self.update()  # a queued call in the activity shows what became of its request
        self._recount_soon()

    def _follow_group(self) -> None:
        self.inbox_page.load()
        self._filter_activity()

    def _list_recorded(self, sources: list[Source]) -> None:
        if self.page is self.activity_page:
            self.groups.groups.recorded = sources
            self.groups.refresh()

    def _filter_activity(self) -> None:
        if self.header.page is WindowPage.ACTIVITY:
            groups = self.groups
            self.activity_page.show_only(groups.group.folder, groups.session, groups.caption)

    def _recount_soon(self, *_: object) -> None:
        if not self._recounting.isActive():
            self._recounting.start()

    def _rebuild(self) -> None:
        if self._listening:
            self.inbox_page.rebuild()
            self._refresh()

    def _refresh(self) -> None:
        self.header.refresh()
        self.notices.refresh()
        self.inbox_page.refresh()
        if self.header.page is WindowPage.SESSIONS:
            self.sessions_page.refresh()
        self._show_counts()

    def _show_counts(self) -> None:
        self.inbox_page.show_counts()
        self.header.show_waiting(self._counts.counts[Tab.WAITING])
        self.notices.show_stuck(self._counts.stuck)

    def _show_calls(self, source: Source) -> None:
        self.show_activity(View.ALL)
        self.groups.pick(source)

    def _show_stuck(self) -> None:
        self.turn_to(WindowPage.INBOX)
        self.inbox_page.turn_to(Tab.HISTORY)

    def _leave_groups(self) -> None:
        self._frame.leave_groups()
        self.page.list.setFocus()

    def _escape(self) -> None:
        page = self.activity_page if self.header.page is WindowPage.ACTIVITY else self.inbox_page
        if page.tabs.search.hasFocus() or page.list.hasFocus():
            page.tabs.search.clear()
        self._leave_groups()

    def _has_drafts(self) -> bool:
        return "rules_page" in vars(self) and bool(self.rules_page.editor.drafts())

    def _ask_to_close(self) -> None:
        if self._has_drafts():
            self.turn_to(WindowPage.RULES)
            self.rules_page.confirm_leaving(self.close)
        else:
            self.close()


class SidebarFrame(QWidget):
    """The sidebar, and beside it the page that it filters."""

    def __init__(self, groups: QWidget) -> None:
        super().__init__()
        self._groups, self._is_wide = groups, True
        groups.setMinimumWidth(180)
        self.pages = QStackedWidget()
        self.pages.setBackgroundRole(QPalette.ColorRole.Base)
        self.pages.setAutoFillBackground(True)
        splitter = Splitter({groups: 230, self.pages: 950})
        splitter.setStretchFactor(1, 1)
        self.setLayout(row(splitter))

    def toggle_groups(self) -> None:
        self._show_groups(self._groups.isHidden())
        if self._groups.isVisible():
            self._groups.setFocus()

    def leave_groups(self) -> None:
        if not self._is_wide:
            self._show_groups(False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if (is_wide := self.width() >= _ROOM_FOR_GROUPS) != self._is_wide:
            self._is_wide = is_wide
            self._show_groups(is_wide)

    def _show_groups(self, shown: bool) -> None:
        """Without room for both, the groups take the place of the page until one is picked."""
        self._groups.setVisible(shown)
        self.pages.setVisible(self._is_wide or not shown)
