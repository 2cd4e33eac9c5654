"""The inbox: its tabs, the list of requests, and the pane that decides them."""

from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from inbox_tray.core import Core
from inbox_tray.history.activity import Source
from inbox_tray.inbox import Item, ItemChanges
from inbox_tray.settings.rules import Rule
from inbox_tray.support.language import tr
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.parts import holder, on_keys
from inbox_tray.ui.kit.splitter import ListAndDetail
from inbox_tray.ui.kit.tab_bar import TabBar
from inbox_tray.ui.kit.widgets import DropMenu, IconButton, column
from inbox_tray.ui.names import source_of
from inbox_tray.ui.window.counts import Group, Tab, TabCounts, tab_of
from inbox_tray.ui.window.detail import DetailPane
from inbox_tray.ui.window.groups import GroupList
from inbox_tray.ui.window.last_decision import LastDecision
from inbox_tray.ui.window.memory import Memory
from inbox_tray.ui.window.request_list import RequestList
from inbox_tray.ui.window.request_model import Order, Query

if TYPE_CHECKING:
    from inbox_tray.ui.window.welcome import Welcome

_TABS = (Text("Waiting"), Text("Held"), Text("History"))
_ORDERS = {
    Order.IDLE_FIRST: Text("Idle sessions first"),
    Order.GRAVEST_FIRST: Text("Permanent first"),
    Order.MILDEST_FIRST: Text("Nothing lost first"),
}


class InboxPage(QWidget):
    session_requested = Signal(Source)

    def __init__(
        self, core: Core, tasks: Tasks, counts: TabCounts, groups: GroupList, memory: Memory
    ) -> None:
        super().__init__()
        self._core, self._intake, self._requests = core, core.intake, core.requests
        self._decisions, self._sessions, self._home = core.decisions, core.sessions, core.home
        self._tasks, self._counts, self._groups = tasks, counts, groups
        self._memory = memory
        self._view_options = Query()
        self.sort = IconButton("sort", Text("Sort"))
        self.sort.clicked.connect(DropMenu(self.sort, self._offer_orders).drop)
        self.tabs = TabBar(Text("Waiting, held or decided requests"), _TABS, self.sort)
        self.list = RequestList(core.requests, core.home, counts)
        self.last_decision = LastDecision(core.requests, core.decisions, core.advisor, core.config)
        self.detail = DetailPane(core, tasks)
        self._sides = QStackedWidget()
        self._sides.addWidget(self.detail)
        self.notice_slot = column(self._sides, gap=0)
        """Above the details, where a banner that appears moves neither a row nor a button."""
        self.notice_slot.setStretchFactor(self._sides, 1)
        self._list_side = holder(column(self.list, self.last_decision, gap=0))
        self.setLayout(column(self.tabs, ListAndDetail(self._list_side, holder(self.notice_slot)), gap=0))

        self.tabs.changed.connect(self.load)
        self.list.changed.connect(self._show_selection)
        self.detail.decided.connect(self._move_on)
        self.detail.session_requested.connect(self.go_to_session)
        self.detail.unbundle_requested.connect(partial(self._set_view_options, bundled=False))
        self.detail.rule_requested.connect(self._make_rule)
        self.last_decision.rule_requested.connect(self._make_rule)
        self.last_decision.taken_back.connect(self._return_to)
        on_keys(self, "Alt+Down", lambda: self.list.step(1), repeats=True)
        on_keys(self, "Alt+Up", lambda: self.list.step(-1), repeats=True)

    @property
    def tab(self) -> Tab:
        return Tab(self.tabs.tabs.currentIndex())

    @cached_property
    def welcome(self) -> "Welcome":
        from inbox_tray.ui.window.welcome import Welcome

        welcome = Welcome(
            self._intake,
            self._decisions,
            self._sessions,
            self._home,
            self._core.config,
            self._tasks,
            self._memory,
        )
        welcome.item_requested.connect(self.show_item)
        welcome.sample_ended.connect(self.list.move_on)
        welcome.finished.connect(self._show_selection)
        self._sides.addWidget(welcome)
        return welcome

    def load(self) -> None:
        search = tuple(self.tabs.search.text().casefold().split())
        self.list.load(replace(self._view_options, tab=self.tab, group=self._groups.group, words=search))
        self.show_counts()

    def show_item(self, item_id: int) -> None:
        if item := self._requests.get(item_id):
            if item_id not in self.list.requests.items or tab_of(item) is not self.tab:
                self.turn_to(tab_of(item))
            self.list.select({item_id})
            self.list.setFocus()

    def turn_to(self, tab: Tab) -> None:
        """With no group and no search in the way."""
        self.tabs.search.clear()
        self._groups.selectRow(0)
        self.tabs.tabs.setCurrentIndex(tab)
        self.list.clearSelection()
        self.load()

    def follow(self, change: ItemChanges) -> None:
        self.list.follow(change)
        self.last_decision.refresh()

    def rebuild(self) -> None:
        self.detail.forget()
        self._show_selection()

    def refresh(self) -> None:
        self.detail.refresh()
        self.list.viewport().update()
        self.show_counts()

    def show_counts(self) -> None:
        groups = self._groups
        groups.groups.tab = self.tab
        groups.refresh()
        self.tabs.show_counts(
            {each: self._counts.count(groups.group, each) for each in (Tab.WAITING, Tab.HELD)}
        )
        has_held = self.tab is Tab.HELD or bool(self._counts.counts[Tab.HELD])
        self.tabs.show_tab(Tab.HELD, has_held or self._core.prices.affect_anyone())
        self.tabs.show_group(groups.caption, is_session=bool(groups.session))

    def go_to_session(self) -> None:
        item = self.detail.item
        if source := self._groups.session or (source_of(item) if item and item.session_id else None):
            self.session_requested.emit(source)

    def _show_selection(self) -> None:
        selected = self.list.selected()
        self.detail.present(selected, self.list.seen, self.list.selected_bundle())
        query = self.list.requests.query
        is_empty = not (self.list.requests.rows or query.words) and (query.tab, query.group) == (
            Tab.WAITING,
            Group(),
        )
        welcomes = is_empty and not self._memory.is_set_up
        side = self.welcome if welcomes and not selected else self.detail
        takes_over = self._list_side.isHidden() and self._sides.isAncestorOf(
            self.focusWidget() or self._sides
        )
        self._list_side.setVisible(not (welcomes and self.last_decision.isHidden()))
        if takes_over and self.list.isVisible():  # or the keys would go to a button of the details
            self.list.setFocus()
        self._sides.setCurrentWidget(side)

    def _move_on(self, decided: list[Item]) -> None:
        self.last_decision.show_decision([item for item in decided if not item.call.is_sample])
        self.list.move_on()
        self.list.setFocus()

    def _return_to(self, item_id: int) -> None:
        self.load()  # as a new arrival it would be last, and the person would lose their place
        self.show_item(item_id)

    def _offer_orders(self, menu: QMenu) -> None:
        orders = QActionGroup(menu)
        for order, caption in _ORDERS.items():
            action = orders.addAction(
                menu.addAction(tr(caption), partial(self._set_view_options, order=order))
            )
            action.setCheckable(True)
            action.setChecked(order is self._view_options.order)
        menu.addSeparator()
        bundled = self._view_options.bundled
        action = menu.addAction(
            tr("Group writes into one folder"), partial(self._set_view_options, bundled=not bundled)
        )
        action.setCheckable(True)
        action.setChecked(bundled)

    def _set_view_options(self, *, order: Order | None = None, bundled: bool | None = None) -> None:
        view_options = self._view_options
        self._view_options = Query(
            order=order or view_options.order, bundled=view_options.bundled if bundled is None else bundled
        )
        self.list.clearSelection()
        self.load()
        self.list.setFocus()

    def _make_rule(self, item: Item) -> None:
        from inbox_tray.ui.rules.rule_dialog import RuleDialog

        bundle = self.list.selected_bundle() if item in self.list.selected() else ""
        note = self.detail.bar.note.text()
        dialog = RuleDialog(self, self._core, self._requests.read(item), item=item, note=note, folder=bundle)
        dialog.saved.connect(self._follow_rule)
        dialog.open()

    def _follow_rule(self, rule: Rule, decided: list[Item]) -> None:
        if decided:
            self.detail.finish(decided)
        self.last_decision.show_decision(decided, rule)
