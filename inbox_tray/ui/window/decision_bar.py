"""The note and the buttons under the detail pane. Each button acts on the requests it was offered for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from inbox_tray.call import Kind
from inbox_tray.inbox import Cause, Decisions, Deliveries, Delivery, Item, Requests, Status, type_of
from inbox_tray.support.errors import Problem
from inbox_tray.support.text import Text
from inbox_tray.support.times import clock_time
from inbox_tray.ui.kit.banner import Banner
from inbox_tray.ui.kit.parts import on_keys
from inbox_tray.ui.kit.text import name_field
from inbox_tray.ui.kit.theme import GAP, SECTION, TIGHT
from inbox_tray.ui.kit.widgets import STRETCH, Button, column, row


@dataclass(frozen=True)
class DecisionOffer:
    items: Sequence[Item] = ()
    several: bool = False
    answer: str | None = None
    """What the form for a question holds. None where there is no form, and so a box for a note."""
    own_words: str = ""
    """The typed part of that answer, which also goes with a denial."""
    can_make_rule: bool = False
    is_forbidden: bool = False
    """A rule would refuse the call in spite of an approval."""
    left_out: frozenset[int] = frozenset()
    """The ids that a denial covers, and an approval does not."""
    is_hidden: bool = False
    """The call has not been on the screen."""


class DecisionBar(QWidget):
    decided = Signal(list)
    rule_requested = Signal(Item)

    def __init__(self, requests: Requests, decisions: Decisions, deliveries: Deliveries) -> None:
        super().__init__()
        self._requests, self._decisions = requests, decisions
        self._offer, self._needs_answer = DecisionOffer(), False
        self._targets: dict[Button, Sequence[Item]] = {}
        self.problem = Banner()
        self.note = QLineEdit(maxLength=2**31 - 1)
        self.approve = self._button(partial(self._approve, now=False), "Ctrl+Enter")
        self.run_now = self._button(partial(self._approve, now=True), "Ctrl+Shift+Enter")
        self.deny = self._button(self.deny_these, "Ctrl+D")
        self.always = self._button(lambda items: self.rule_requested.emit(items[0]), "Ctrl+L")
        self.revoke = self._button(partial(self._each, decisions.revoke), "Ctrl+Shift+D")
        self.retry = self._button(partial(self._each, deliveries.retry), "Ctrl+R")
        self.dismiss = self._button(partial(self._each, deliveries.dismiss), "Ctrl+Shift+R")
        self.again = self._button(partial(self._each, decisions.approve_again), "Ctrl+Shift+A")
        self.approve.setDefault(True)
        buttons = (
            self.always,
            STRETCH,
            self.dismiss,
            self.retry,
            self.revoke,
            self.again,
            self.deny,
            self.run_now,
            self.approve,
        )
        layout = column(self.problem, self.note, row(*buttons, gap=GAP - 2))
        layout.setContentsMargins(SECTION, GAP + TIGHT, SECTION, GAP + TIGHT)
        self.setLayout(layout)
        self._resting = QTimer(self, singleShot=True)
        self._resting.timeout.connect(self._enable)
        on_keys(self.note, "Ctrl+N", self.note.setFocus)
        name_field(self.note, Text("Note for the agent (optional)"))

    @property
    def has_offers(self) -> bool:
        return any(self._targets.values())

    def offer(self, offer: DecisionOffer) -> None:
        self._offer, items, several = offer, offer.items, offer.several
        pending = [item for item in items if item.status is Status.PENDING]
        held = [item for item in items if item.status is Status.HELD]
        failed = [item for item in items if item.delivery is Delivery.FAILED]
        approvable = [
            item
            for item in pending
            if type_of(item).yes_label(item)
            and (item.kind is Kind.TOOL or not several)
            and item.id not in offer.left_out
        ]
        only_stalls = all(item.cause is Cause.STALLED for item in items)
        only_own = all(type_of(item).is_own for item in items)
        # One at a time, so that its call is on the screen.
        lapsed = [] if several else list(filter(self._decisions.can_approve_again, items))
        holds = [until for item in approvable if (until := self._requests.hold_until(item))]
        # An agent's question needs an answer. A script's may be a plain yes or no.
        self._needs_answer = any(item.kind is Kind.QUESTION and type_of(item).is_call for item in approvable)
        answering = (
            bool(offer.answer) or self._needs_answer or (bool(held) and all(item.is_answer for item in held))
        )
        approve = next(filter(None, (type_of(item).yes_label(item) for item in approvable)), Text("Approve"))
        deny = type_of(items[0]).no_label(items[0]) if items and (only_own or not several) else Text("Deny")
        time = clock_time(max(holds, default=self._requests.now()), self._requests.now())
        if only_stalls:
            later, at_once = Text("Continue at {time}", time=time), Text("Continue now")
        elif answering:
            approve, later, at_once = Text("Send answer"), Text("Send at {time}", time=time), Text("Send now")
        else:
            later, at_once = Text("Run at {time}", time=time), Text("Run now")
        if holds:
            approve = later
        if offer.is_hidden:
            approve = Text("Scroll to the call first")
        granted = [
            item
            for item in items
            if item.status in (Status.HELD, Status.APPROVED) and type_of(item).needs_decision
        ]
        for button, targets, caption in (
            (self.approve, approvable, approve),
            (
                self.run_now,
                [item for item in held if only_stalls or item.cause is not Cause.STALLED]
                + (approvable if holds else []),
                at_once,
            ),
            (self.deny, pending + [item for item in held if not type_of(item).needs_decision], deny),
            (self.again, lapsed, Text("Approve again")),
            (self.always, pending if offer.can_make_rule else [], Text("Make a rule…")),
            (self.revoke, granted, Text("Revoke")),
            (
                self.retry,
                [item for item in failed if item.status is not Status.EXPIRED],
                Text("Retry delivery"),
            ),
            (self.dismiss, failed, Text("Give up")),
        ):
            self._targets[button] = targets
            button.setVisible(bool(targets))
            is_counted = several and button is not self.always
            button.say(
                Text("{action} ({count})", action=caption, count=len(targets)) if is_counted else caption
            )
        self.note.setVisible(bool(self._targets[self.deny]) and offer.answer is None and not only_own)
        self._enable()

    def rest(self) -> None:
        """The second half of a double click must not decide a request that has only just come up."""
        self._resting.start(QApplication.doubleClickInterval())
        self._enable()

    def deny_these(self, items: Sequence[Item]) -> None:
        self._decide(items, approve=False, note=self._offer.own_words or self.note.text(), now=False)

    def _approve(self, items: Sequence[Item], *, now: bool) -> None:
        self._decide(items, approve=True, note=self._offer.answer or self.note.text(), now=now)

    def _decide(self, items: Sequence[Item], *, approve: bool, note: str, now: bool) -> None:
        with self.problem.catching():
            results = self._decisions.decide_many(
                [item.id for item in items], approve=approve, note=note, now=now, gather=True
            )
            self.decided.emit([result for result in results.values() if isinstance(result, Item)])
            for result in results.values():
                if isinstance(result, Problem):
                    raise result

    def _each(self, act: Callable[[int], object], items: Sequence[Item]) -> None:
        with self.problem.catching():
            for item in items:
                act(item.id)
            self.decided.emit([])

    def _button(self, act: Callable[[Sequence[Item]], None], keys: str) -> Button:
        button = Button("", lambda: act(self._targets[button]))
        button.setToolTip(QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText))
        on_keys(button, keys, button.click)
        return button

    def _enable(self) -> None:
        offer = self._offer
        is_barred = (self._needs_answer and not offer.answer) or offer.is_forbidden or offer.is_hidden
        for button in self._targets:
            sends = button in (self.approve, self.run_now, self.again)
            is_off = (sends and is_barred) or (button is self.always and offer.is_hidden)
            button.setEnabled(not (self._resting.isActive() or is_off))
