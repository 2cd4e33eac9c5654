"""The form for one rule."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from pydantic import ValidationError
from pydantic.alias_generators import to_snake
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from inbox_tray.policy.breadth import wider_than_it_looks
from inbox_tray.settings.rules import Action, Match, Rule
from inbox_tray.support.language import tr
from inbox_tray.support.models import explain
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.banner import Banner
from inbox_tray.ui.kit.text import in_each_language, plain_caption, plain_tooltip, shown
from inbox_tray.ui.kit.theme import GAP, TIGHT, Tone, font
from inbox_tray.ui.kit.widgets import STRETCH, IconButton, Label, MenuButton, column, row
from inbox_tray.ui.rules.conditions import CONDITIONS, GROUPS, Condition
from inbox_tray.ui.rules.fields import OneOf, RuleFormContext, WordsField

_ACTIONS = {
    Action.DEFER: Text("Queue it for me to decide"),
    Action.ALLOW: Text("Let it through"),
    Action.DENY: Text("Refuse it"),
}


class RuleForm(QWidget):
    """What the person does not change comes back exactly as it was loaded, with the rule's other fields."""

    changed = Signal()
    """The person changed something. Loading a rule does not emit it."""

    def __init__(self, context: RuleFormContext, *, fixed_action: bool = False) -> None:
        """`fixed_action` leaves out the action and the reason, and the owner then shows `too_wide`."""
        super().__init__()
        self._context, self._warns = context, not fixed_action
        self.too_wide: Text | None = None
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(GAP)
        grid.setColumnStretch(1, 1)
        self.name = WordsField(name := Text("Rule name"), Text("What this rule is for"), mono=False)
        self.action = OneOf(action := Text("On a match"), _ACTIONS)
        self.reason = WordsField(
            reason := Text("Reason to give"), Text("The agent is told this when it is refused"), mono=False
        )
        for title, field in ((name, self.name), (action, self.action), (reason, self.reason)):
            label = add_row(grid, title, field, span=2)
            field.edited.connect(self._edited)
            if fixed_action and field is not self.name:
                label.hide()
                field.hide()

        heading = Label(Text("A step matches when all of these hold"), font=font(bold=True))
        heading.setContentsMargins(0, GAP, 0, 0)
        grid.addWidget(heading, grid.rowCount(), 0, 1, 3)
        self.rows = {name: ConditionRow(condition, grid, context) for name, condition in CONDITIONS.items()}
        self.warning = Banner(closable=False)
        grid.addWidget(self.warning, grid.rowCount(), 0, 1, 3)
        self.add_button = MenuButton(Text("Add condition"), "add", self._offer_conditions)
        grid.addLayout(row(self.add_button, STRETCH), grid.rowCount(), 0, 1, 3)
        grid.setRowStretch(grid.rowCount(), 1)
        for each in self.rows.values():
            each.edited.connect(self._edited)
            each.removed.connect(self.add_button.setFocus)
        self.load(Rule(action=Action.DEFER, match=Match()))
        in_each_language(self, self._check)

    def load(self, rule: Rule) -> None:
        self.loaded = rule
        for name in _parts(rule):
            self._put(name, rule)
        self._check()

    def rule(self) -> Rule | None:
        """None while the form is not valid."""
        return self._rule

    @property
    def is_edited(self) -> bool:
        return self._rule != self.loaded

    def rebase(self, newer: Rule) -> bool:
        """Take up a change made elsewhere, keeping the person's edits. True if both changed one part."""
        old, new, clash = _parts(self.loaded), _parts(newer), False
        for name, value in self._values().items():
            if old[name] != new[name] != value:
                if value == old[name]:
                    self._put(name, newer)
                else:
                    clash = True
        self.loaded = newer
        self._check()
        return clash

    def add_condition(self, name: str) -> None:
        self.rows[name].put(Match.model_fields[name].default)
        self.rows[name].use(True)
        self.rows[name].field.control.setFocus()
        self._edited()

    def controls(self) -> Iterator[QWidget]:
        """All that can take the focus, from top to bottom."""
        for widget in self.findChildren(QWidget):
            takes_tab = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
            if takes_tab and widget.window() is self.window():
                yield widget

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.name.control.setFocus()

    def _put(self, name: str, rule: Rule) -> None:
        if name == "name":
            self.name.put(rule.name, rule.label if rule.name else None)
        elif name == "reason":
            self.reason.put(rule.reason, rule.explanation if rule.reason else None)
        elif name == "action":
            self.action.put(rule.action)
        else:
            self.rows[name].put(getattr(rule.match, name))

    def _head(self) -> dict[str, Any]:
        return {"name": self.name.value(), "action": self.action.value(), "reason": self.reason.value()}

    def _conditions(self) -> dict[str, Any]:
        return {name: each.value() for name, each in self.rows.items()}

    def _values(self) -> dict[str, Any]:
        return self._head() | self._conditions()

    def _edited(self) -> None:
        self._check()
        self.changed.emit()

    def _check(self) -> None:
        self._rule: Rule | None = None
        errors = {}
        try:
            match = Match.model_validate(self._conditions())
        except ValidationError as failure:
            errors = {to_snake(str(error["loc"][0])): explain(error) for error in failure.errors()}
        else:
            if not any(each.is_blank or each.fault for each in self.rows.values()):
                self._rule = self.loaded.model_copy(update=self._head() | {"match": match})
        for name, each in self.rows.items():
            each.explain(errors.get(name))
        in_use = [each.in_use for each in self.rows.values()]
        self.add_button.setEnabled(not all(in_use))
        rule, context = self._rule, self._context
        self.too_wide = wider_than_it_looks(rule, context.policy(), context.origin) if rule else None
        if not any(in_use):
            self.warning.tell(Text("With no condition, this rule matches every call."), Tone.AMBER)
        elif self.too_wide and self._warns:
            self.warning.tell(self.too_wide, Tone.AMBER)
        else:
            self.warning.hide()

    def _offer_conditions(self, menu: QMenu) -> None:
        for group in GROUPS:
            menu.addSeparator()
            for condition in group:
                if not self.rows[condition.name].in_use:
                    add = partial(self.add_condition, condition.name)
                    action = menu.addAction(plain_caption(tr(condition.title)), add)
                    action.setToolTip(plain_tooltip(tr(condition.meaning)))


def _parts(rule: Rule) -> dict[str, Any]:
    return {"name": rule.name, "action": rule.action, "reason": rule.reason} | dict(rule.match)


def add_row(grid: QGridLayout, title: Text, control: QWidget, *, span: int = 1) -> Label:
    """The title stays level with the control's first line, however tall the control grows."""
    label, line = Label(title, Tone.MUTED), grid.rowCount()
    label.setFixedHeight(label.fontMetrics().height() + 2 * (TIGHT + 1))
    grid.addWidget(label, line, 0, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight)
    grid.addWidget(control, line, 1, 1, span)
    return label


class ConditionRow(QObject):
    edited = Signal()
    removed = Signal()

    def __init__(self, condition: Condition, grid: QGridLayout, context: RuleFormContext) -> None:
        super().__init__(grid)
        self._condition = condition
        self._absent = Match.model_fields[condition.name].default
        self.in_use = False
        self.field = condition.control(condition.title, *([context] if condition.needs_inbox else []))
        self.remark = Label(wrap=True, font=font(0.92))
        self._body = QWidget()
        self._body.setLayout(column(self.field, self.remark, gap=TIGHT // 2))
        self._title = add_row(grid, condition.title, self._body)
        self.remove_button = IconButton(
            "close", Text("Remove the condition “{title}”", title=condition.title), self._remove
        )
        grid.addWidget(self.remove_button, grid.rowCount() - 1, 2, Qt.AlignmentFlag.AlignTop)
        self.field.edited.connect(self.edited)
        in_each_language(self._body, lambda: self._title.setToolTip(plain_tooltip(tr(condition.meaning))))

    def put(self, value: Any) -> None:
        self.field.put(value)
        self.use(value != self._absent)

    def use(self, in_use: bool) -> None:
        self.in_use = in_use
        for widget in (self._title, self._body, self.remove_button):
            widget.setVisible(in_use)

    def value(self) -> Any:
        return self.field.value() if self.in_use else self._absent

    @property
    def is_blank(self) -> bool:
        """Saved like this it would be no condition, and the rule wider than it looks."""
        return self.in_use and self.value() == self._absent

    @property
    def fault(self) -> Text | None:
        return self.field.fault() if self.in_use else None

    def explain(self, error: Text | None) -> None:
        remark: str | Text | None = error or self.fault
        tone = Tone.DANGER
        if self.is_blank:
            remark = Text("{meaning} Fill it in, or remove it.", meaning=self._condition.meaning)
            tone = Tone.MUTED
        elif not error and self._condition.name in ("tool", "host") and _has_commas(self.value()):
            remark, tone = Text("A comma is part of the name. Put each name on its own line."), Tone.AMBER
        elif self.in_use and not remark:
            remark, tone = self.field.hint(), Tone.MUTED
        self.remark.say(remark or "", tone)
        self.remark.setVisible(remark is not None)
        self.field.control.setAccessibleDescription(shown(remark or self._condition.meaning))

    def _remove(self) -> None:
        self.removed.emit()
        self.put(self._absent)
        self.edited.emit()


def _has_commas(names: tuple[str, ...]) -> bool:
    return any("," in name or "，" in name for name in names)
