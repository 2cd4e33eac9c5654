"""Where everything stands on the rules page."""

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QLineEdit, QTabWidget, QWidget

from inbox_tray.core import Core
from inbox_tray.support.language import tr
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.banner import Banner
from inbox_tray.ui.kit.parts import holder, on_keys
from inbox_tray.ui.kit.splitter import ListAndDetail, Splitter
from inbox_tray.ui.kit.text import in_each_language
from inbox_tray.ui.kit.theme import GAP, TIGHT, Tone, font, icon
from inbox_tray.ui.kit.widgets import Hairline, Label, column, row
from inbox_tray.ui.rules.editor import Editor
from inbox_tray.ui.rules.fields import RuleFormContext
from inbox_tray.ui.rules.past_calls import PastCalls
from inbox_tray.ui.rules.rule_list import RuleList, RuleModel, Toolbar, give_keys
from inbox_tray.ui.rules.try_it import TryIt

HOW_RULES_WORK = Text("Each step of a call takes the first rule that matches it.")
_LINES_FOR_BOTH = 22


class Panes(QWidget):
    def __init__(self, core: Core, tasks: Tasks) -> None:
        super().__init__()
        self.context = RuleFormContext(core.requests, core.advisor, core.home)
        self.editor = Editor(self.context)
        self.model = RuleModel(self.editor.new.__contains__, self.editor.is_draft, core.clock)
        self.list = RuleList(self.model)
        self.toolbar = Toolbar(self.list)
        self.search = QLineEdit(clearButtonEnabled=True)
        self.search.addAction(icon("search", Tone.MUTED), QLineEdit.ActionPosition.LeadingPosition)
        self.try_it, self.past = (
            TryIt(core.advisor, core.home, tasks),
            PastCalls(core.advisor, core.activity, core.config, core.clock, tasks, self.context),
        )
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.addTab(self.try_it, "")
        self.tabs.addTab(self.past, "")
        self.problem = Banner(rounded=False)
        self.status = Label(HOW_RULES_WORK, Tone.MUTED, wrap=True, font=font(0.92))
        self.status.setContentsMargins(GAP + TIGHT, TIGHT, GAP, TIGHT)
        self._differing, self._has_room, self._is_checking = 0, True, False

        line = self.fontMetrics().height()
        side = holder(column(row(self.search, margin=GAP), Hairline(), self.list, gap=0))
        self.editor.setMinimumSize(20 * line, 6 * line)
        self.tabs.setCornerWidget(holder(row(margin=TIGHT)), Qt.Corner.TopLeftCorner)
        self._checks = holder(column(self.tabs))
        self._checks.setContentsMargins(0, GAP, 0, 0)
        self._checks.setMinimumWidth(20 * line)
        self._work = Splitter({self.editor: 40 * line, self._checks: line}, Qt.Orientation.Vertical)
        self._work.setStretchFactor(0, 1)
        self.notice_slot = column(self._work, gap=0)
        self.notice_slot.setStretchFactor(self._work, 1)
        body = ListAndDetail(side, holder(self.notice_slot), 25 * line)
        layout = column(self.toolbar, Hairline(), body, self.problem, Hairline(), self.status, gap=0)
        layout.setStretchFactor(body, 1)
        self.setLayout(layout)

        give_keys(self.editor.save_button, "Ctrl+S")
        on_keys(self, "Ctrl+F", self.search.setFocus)
        on_keys(self, "Ctrl+T", self._go_to_try_it)
        on_keys(self, "Ctrl+R", self._go_to_past_calls)
        self.search.returnPressed.connect(self.list.setFocus)
        self.toolbar.checks.clicked.connect(self._share_the_room)
        self._work.resized.connect(self._measure_the_room)
        self.past.calls.activated.connect(self._try_past_call)
        self.tabs.currentChanged.connect(self._fit_the_checks)
        self.try_it.text.textChanged.connect(self._fit_the_checks)
        self.past.compared.connect(self._count_differences)
        in_each_language(self, self._word)

    def _measure_the_room(self) -> None:
        """Not the page's height: a banner, or the list above the form, may take much of that."""
        self._has_room = self._work.height() >= _LINES_FOR_BOTH * self.fontMetrics().height()
        self._share_the_room()

    def _share_the_room(self) -> None:
        """In a low window the form and the checks take turns, so that Save stays on the screen."""
        is_checking = self.toolbar.checks.isChecked()
        self.toolbar.checks.setVisible(not self._has_room)
        self.editor.setVisible(self._has_room or not is_checking)
        self._checks.setVisible(self._has_room or is_checking)

    def _fit_the_checks(self) -> None:
        """The form has the room until there is a result to show."""
        is_checking = self.tabs.currentWidget() is self.past or bool(self.try_it.text.text())
        if is_checking != self._is_checking:
            self._is_checking, height = is_checking, self._work.height()
            checks = height * 2 // 5 if is_checking else 1
            self._work.setSizes([height - checks, checks])

    def _turn_to(self, check: QWidget) -> None:
        self.toolbar.checks.setChecked(not self._has_room)
        self._share_the_room()
        self.tabs.setCurrentWidget(check)

    def _go_to_try_it(self) -> None:
        self._turn_to(self.try_it)
        self.try_it.text.setFocus()

    def _go_to_past_calls(self) -> None:
        self._turn_to(self.past)
        self.past.calls.setFocus()

    def _try_past_call(self, index: QModelIndex) -> None:
        self.try_it.recall(self.past.analysis(self.past.calls.rows.entries[index.row()]))
        self._go_to_try_it()

    def _count_differences(self, count: int) -> None:
        self._differing = count
        self._word()

    def _word(self) -> None:
        self.search.setPlaceholderText(tr("Search rules"))
        self.search.setAccessibleName(tr("Search rules"))
        self.tabs.tabBar().setAccessibleName(tr("Ways to check the rules"))
        self.tabs.setTabText(0, tr("Try it"))
        count = self._differing
        self.tabs.setTabText(
            1, tr("Past calls ({count} affected)", count=count) if count else tr("Past calls")
        )
