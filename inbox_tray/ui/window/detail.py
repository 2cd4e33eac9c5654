"""The pane beside the list: the details of what is selected, and the bar that decides it."""

from collections.abc import Container, Sequence

from PySide6.QtCore import QPoint, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from inbox_tray.core import Core
from inbox_tray.inbox import Item, Status
from inbox_tray.support.language import tr
from inbox_tray.support.tasks import Tasks
from inbox_tray.ui.kit.parts import holder, scrolling, show_in
from inbox_tray.ui.kit.theme import SECTION
from inbox_tray.ui.kit.widgets import Hairline, column
from inbox_tray.ui.window.batch import Batch, BatchDetails
from inbox_tray.ui.window.consequences import PreviewRunner
from inbox_tray.ui.window.decision_bar import DecisionBar, DecisionOffer
from inbox_tray.ui.window.questions import Draft
from inbox_tray.ui.window.request_details import RequestDetails, layout_key


class DetailPane(QWidget):
    decided = Signal(list)
    """With the requests that the person has just approved, answered or denied."""
    rule_requested = Signal(Item)
    session_requested = Signal()
    unbundle_requested = Signal()

    def __init__(self, core: Core, tasks: Tasks) -> None:
        super().__init__()
        self._core, self._requests, self._advisor = core, core.requests, core.advisor
        self._home, self._tasks, self._previews = core.home, tasks, PreviewRunner(core.requests, tasks)
        self._drafts: dict[int, Draft] = {}
        self._draft = Draft()
        self._key: object = None
        self._ids: list[int] = []
        self._batch = Batch(())
        self._can_make_rule = self._call_was_seen = self._call_is_hidden = False
        self.details: RequestDetails | None = None
        self.page = scrolling()
        self.bar = DecisionBar(core.requests, core.decisions, core.deliveries)
        self._footer = holder(column(Hairline(), self.bar, gap=0))
        self.setLayout(column(self.page, self._footer, gap=0))
        self.bar.note.textEdited.connect(self._keep_note)
        self.bar.decided.connect(self.finish)
        self.bar.rule_requested.connect(self.rule_requested)
        # Where the call stands is known only once the page has been laid out.
        self._looking = QTimer(self, singleShot=True, interval=0)
        self._looking.timeout.connect(self._look_for_call)
        self.page.verticalScrollBar().valueChanged.connect(lambda: self._looking.start())
        self.page.verticalScrollBar().rangeChanged.connect(lambda: self._looking.start())

    @property
    def item(self) -> Item | None:
        return self._batch.covered[0] if self.details else None

    def present(self, selected: Sequence[Item], seen: Container[int], bundle: str = "") -> None:
        single = selected[0] if len(selected) == 1 else None
        batch = Batch(selected) if single else Batch.of(self._requests, selected, seen, bundle)
        key = layout_key(single) if single else batch.key
        if key == self._key and batch == self._batch:
            return
        is_typing = False
        if (ids := [item.id for item in selected]) != self._ids:
            self._take_up(ids)
        elif [item.status for item in batch.covered] != [item.status for item in self._batch.covered]:
            self.bar.rest()  # it changed elsewhere, and another button may now be under the pointer
        else:  # a new title or setting can wait until the answer is written
            is_typing = any(box.hasFocus() for box in self.page.findChildren(QPlainTextEdit))
        self._batch = batch
        if key != self._key and not is_typing:
            self._key = key
            self._build(single)
        self.refresh()

    def refresh(self) -> None:
        """For what changes with the clock or the settings."""
        if self.details and self.item:
            self.details.refresh(self.item)
        self._offer()

    def look_again(self) -> None:
        if self.details and self.details.consequences:
            self.details.consequences.look()

    def follow_copies(self) -> None:
        if self.details and self.details.undo:
            self.details.undo.look()

    def forget(self) -> None:
        """The next `present` builds the details anew, and looks at the disk again."""
        self._key = None
        self._previews.forget()

    def finish(self, decided: list[Item]) -> None:
        self._draft.note = ""
        self.bar.note.clear()
        self.decided.emit(decided)
        self.bar.rest()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._looking.start()

    def _take_up(self, ids: list[int]) -> None:
        self._ids = ids
        items = self._requests
        self._drafts = {
            each: draft
            for each, draft in self._drafts.items()
            if each in items and items[each].status is Status.PENDING
        }
        self._draft = self._drafts.setdefault(ids[0], Draft()) if len(ids) == 1 else Draft()
        self._call_was_seen = self._call_is_hidden = False
        self.bar.note.setText(self._draft.note)
        self.bar.problem.hide()

    def _build(self, item: Item | None) -> None:
        self._previews.forget()
        self.details, page = None, QWidget()
        if item:
            page = self.details = RequestDetails(self._core, self._tasks, self._previews, item, self._draft)
            self.details.session_requested.connect(self.session_requested)
            if self.details.form:
                self.details.form.changed.connect(self._offer)
        elif self._ids:
            page = batch = BatchDetails(self._requests, self._home, self._batch, self.bar.deny_these)
            batch.unbundle_requested.connect(self.unbundle_requested)
        first = next(iter(self._batch.covered), None) if item or self._batch.folder else None
        self._can_make_rule = bool(
            first and first.status is Status.PENDING and self._advisor.draft_rule(first)
        )
        show_in(self.page, page)
        self.page.setAccessibleName(tr("Details of the request"))
        self._looking.start()

    def _look_for_call(self) -> None:
        """In a small window the page scrolls to the call. Where even that fails, it cannot be approved."""
        shown = [each for each in self.details.call if not each.isHidden()] if self.details else []
        if self._call_was_seen or not (shown and self.isVisible()):
            return
        viewport, call = self.page.viewport(), shown[0]
        needed = min(call.height(), 2 * self.fontMetrics().height() + SECTION)
        below = call.mapTo(viewport, QPoint()).y() + needed - viewport.height()
        if below > 0 and needed <= viewport.height():
            bar = self.page.verticalScrollBar()
            bar.setValue(bar.value() + below + min(call.height(), viewport.height()) - needed)
        self._call_was_seen = call.mapTo(viewport, QPoint()).y() + needed <= viewport.height()
        self._call_is_hidden = not self._call_was_seen
        self._offer()

    def _offer(self) -> None:
        details = self.details
        form = details.form if details else None
        offer = DecisionOffer(
            self._batch.covered,
            several=not details,
            left_out=frozenset(item.id for item in self._batch.production),
            answer=form.answer() if form else None,
            own_words=form.own_words() if form else "",
            can_make_rule=self._can_make_rule,
            is_forbidden=bool(details and details.is_forbidden),
            is_hidden=self._call_is_hidden,
        )
        self.bar.offer(offer)
        self._footer.setVisible(self.bar.has_offers or not self.bar.problem.isHidden())

    def _keep_note(self, note: str) -> None:
        self._draft.note = note
