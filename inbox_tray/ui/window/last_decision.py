"""The strip under the list that says what was just decided, and offers to take it back."""

from collections.abc import Sequence
from contextlib import suppress

from PySide6.QtCore import Signal

from inbox_tray.inbox import Cause, Decisions, Item, Requests, RuleAdvisor, Status, type_of
from inbox_tray.present.call_view import row_line
from inbox_tray.settings.config import Config
from inbox_tray.settings.rules import Rule
from inbox_tray.support.errors import Problem
from inbox_tray.support.language import tr
from inbox_tray.support.text import Text, counted, one_line
from inbox_tray.ui.kit.banner import Toast
from inbox_tray.ui.kit.parts import holder, on_keys
from inbox_tray.ui.kit.theme import TIGHT, Tone
from inbox_tray.ui.kit.widgets import LinkButton, column
from inbox_tray.ui.window.words import GOES_OUT_SOON

_LONGEST = 40


class LastDecision(Toast):
    taken_back = Signal(int)
    rule_requested = Signal(Item)

    def __init__(
        self, requests: Requests, decisions: Decisions, advisor: RuleAdvisor, config: Config
    ) -> None:
        self.take_back = LinkButton(Text("Take back"))
        self.make_rule = LinkButton(Text("Make a rule…"))
        self.send_now = LinkButton(Text("Send now"), self._send_now)
        links = column(self.take_back, self.send_now, self.make_rule, gap=TIGHT)
        super().__init__(holder(links))
        self._sentence = ""
        self._requests, self._decisions, self._advisor, self._config = requests, decisions, advisor, config
        self._items: Sequence[Item] = []
        self._rule: Rule | None = None
        self.take_back.clicked.connect(self._take_back)
        self.make_rule.clicked.connect(lambda: self.rule_requested.emit(self._items[0]))
        on_keys(self.take_back, "Ctrl+Z", self.take_back.click)
        on_keys(self.send_now, "Ctrl+S", self.send_now.click)

    def show_decision(self, items: Sequence[Item], rule: Rule | None = None) -> None:
        """`rule` was made with the decision, and goes if that is taken back."""
        self._items, self._rule = items, rule
        if not items:
            self.hide()
            return
        first, sentence = items[0], tr(_sentence(items))
        is_no = first.status in (Status.DENIED, Status.CANCELLED)
        suggests = len(items) == 1 and not (is_no or rule) and self._advisor.is_habit(first)
        if suggests:
            sentence += "\n" + tr("You have approved this three times or more.")
        elif rule:
            sentence += "\n" + tr("The rule is saved.")
        self.make_rule.setVisible(suggests)
        self._sentence = sentence
        self.tell(self._with_fate(), Tone.MUTED if is_no else Tone.ACCENT, "denied" if is_no else "check")
        self.refresh()

    def refresh(self) -> None:
        self.take_back.setVisible(any(map(self._decisions.can_take_back, self._current())))
        self.send_now.setVisible(any(item.send_at for item in self._current()))
        if self._items:
            self.label.say(self._with_fate())

    def is_needed(self) -> bool:
        """For as long as it has something to offer."""
        self.refresh()
        offers = (self.take_back, self.make_rule)
        return super().is_needed() or not all(offer.isHidden() for offer in offers)

    def _current(self) -> list[Item]:
        return list(filter(None, (self._requests.get(item.id) for item in self._items)))

    def _with_fate(self) -> str:
        told = [item for item in self._current() if item.decided_at and type_of(item).has_notice]
        if any(item.send_at for item in told):
            return f"{self._sentence}\n{tr(GOES_OUT_SOON)}"
        if told and not any(map(self._decisions.can_take_back, told)):
            return f"{self._sentence}\n{tr(Text('It is too late to take it back.'))}"
        return self._sentence

    def _send_now(self) -> None:
        try:
            self._decisions.send_now()
        except Problem as problem:
            self._items = ()
            self.tell(problem.text)

    def _take_back(self) -> None:
        with self.catching():
            self.make_rule.hide()
            items, self._items = self._items, ()
            pending = self._decisions.take_back(item.id for item in items)
            if self._rule:
                with suppress(Problem):  # settings that cannot be saved have an alert of their own
                    rules = [rule for rule in self._config.settings.rules if rule.id != self._rule.id]
                    self._config.update({"rules": rules})
            if too_late := len(items) - len(pending):
                late = counted(
                    too_late, "It was too late for 1 of them.", "It was too late for {count} of them."
                )
                self.tell(late, Tone.AMBER)
            self.taken_back.emit(pending[0].id)
        self.refresh()


def _sentence(items: Sequence[Item]) -> Text:
    first = items[0]
    what = (
        one_line(row_line(first.summary, first.steps), _LONGEST)
        if len(items) == 1
        else Text("{count} requests", count=len(items))
    )
    is_own = all(type_of(item).is_own for item in items)
    if first.status in (Status.DENIED, Status.CANCELLED):
        return Text("Dismissed: {what}", what=what) if is_own else Text("Denied: {what}", what=what)
    if all(item.status is Status.HELD for item in items):
        return Text("Held until off-peak: {what}", what=what)
    if first.cause is Cause.WENT_ROUND:
        return Text("Undo: {what}", what=what)
    if is_own:
        return Text("Continued: {what}", what=what)
    return Text("Answered: {what}", what=what) if first.is_answer else Text("Approved: {what}", what=what)
