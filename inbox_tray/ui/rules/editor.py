"""The pane for the selected rule. Each rule with unsaved changes keeps a form of its own, valid or not."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from inbox_tray.settings.rules import Rule
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.banner import Banner
from inbox_tray.ui.kit.theme import GAP, MARGIN, Tone
from inbox_tray.ui.kit.widgets import Button, Hairline, Label, column, row
from inbox_tray.ui.rules.edits import Rules, placed
from inbox_tray.ui.rules.fields import RuleFormContext
from inbox_tray.ui.rules.form import RuleForm

_SETTLING_MS = 30


class Editor(QWidget):
    changed = Signal()

    def __init__(self, context: RuleFormContext) -> None:
        super().__init__()
        self._context = context
        self._forms: dict[str, RuleForm] = {}
        self._current = ""
        self.new: dict[str, str] = {}
        """The rules that are not in the saved list, each with the id of the rule that it is to follow."""
        self.clashes: set[str] = set()
        """The drafts whose rule was changed or deleted elsewhere."""

        self.keep_both = Button(Text("Keep both"))
        self.notice = Banner(self.keep_both, closable=False, rounded=False)
        self._nothing = Label(Text("Select a rule, or make a new one."), Tone.MUTED, wrap=True)
        self._nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._stack = column(self._nothing, margin=MARGIN)
        page, self._scroll = QWidget(), QScrollArea(widgetResizable=True)
        page.setLayout(self._stack)
        self._scroll.setWidget(page)
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        # A form that has grown is laid out a moment later.
        self._settling = QTimer(self, singleShot=True, interval=_SETTLING_MS)
        self._settling.timeout.connect(self._scroll_to_focus)
        self.state = Label(tone=Tone.MUTED, wrap=True)
        self.discard_button = Button(Text("Discard changes"), self.discard)
        self.save_button = Button(Text("Save rule"), icon_name="check")
        footer = row(self.state, self.discard_button, self.save_button)
        footer.setStretchFactor(self.state, 1)
        footer.setContentsMargins(MARGIN, GAP, MARGIN, GAP)
        self.setLayout(column(self.notice, self._scroll, Hairline(), footer, gap=0))
        self._show_state()

    @property
    def form(self) -> RuleForm | None:
        return self._forms.get(self._current)

    def is_draft(self, rule_id: str) -> bool:
        return rule_id in self.new or (rule_id in self._forms and self._forms[rule_id].is_edited)

    def drafts(self) -> list[str]:
        return list(filter(self.is_draft, self._forms))

    def draft(self) -> Rule | None:
        """What Save would save, if there is anything."""
        return self.form.rule() if self.form and self.is_draft(self._current) else None

    def with_draft(self, rules: Rules) -> Rules:
        draft = self.draft()
        return placed(rules, draft, self.new.get(draft.id, "")) if draft else rules

    def with_all_drafts(self, rules: Rules) -> Rules:
        for rule_id in self.drafts():
            form = self._forms[rule_id]
            rules = placed(rules, form.rule() or form.loaded, self.new.get(rule_id, ""))
        return rules

    def open(self, rule: Rule | None) -> None:
        rule_id = rule.id if rule else ""
        if rule_id == self._current:
            return
        spare = None if self.is_draft(self._current) else self._forms.pop(self._current, None)
        if rule and rule_id not in self._forms:
            self._forms[rule_id], spare = spare or self._new_form(), None
            self._forms[rule_id].load(rule)
        if spare:
            _destroy(spare)
        self._current = rule_id
        self._scroll.verticalScrollBar().setValue(0)
        self._show_state()

    def begin(self, rule: Rule, after: str = "") -> None:
        self.new[rule.id] = after
        self.open(rule)

    def discard(self, rule_id: str = "") -> None:
        rule_id = rule_id or self._current
        self.clashes.discard(rule_id)
        if rule_id in self.new:
            self._drop(rule_id)
        elif form := self._forms.get(rule_id):
            form.load(form.loaded)
        self._edited()

    def follow(self, rules: Sequence[Rule]) -> None:
        """Take up the saved list. No draft is lost, not even one whose rule is gone."""
        saved = {rule.id: rule for rule in rules}
        for rule_id, form in list(self._forms.items()):
            if rule_id in saved:
                self.new.pop(rule_id, None)
                if form.rebase(saved[rule_id]):
                    self.clashes.add(rule_id)
            elif not self.is_draft(rule_id):
                self._drop(rule_id)
            elif rule_id not in self.new:
                self.new[rule_id] = ""
                self.clashes.add(rule_id)
        self._show_state()

    def _new_form(self) -> RuleForm:
        self._stack.addWidget(form := RuleForm(self._context))
        form.changed.connect(self._edited)
        form.changed.connect(self._settling.start)
        # A late child would come last in the window's tab order.
        previous: QWidget = self.keep_both
        for widget in form.controls():
            QWidget.setTabOrder(previous, widget)
            previous = widget
        return form

    def _scroll_to_focus(self) -> None:
        if self.form and (control := self.form.focusWidget()):
            self._scroll.ensureWidgetVisible(control, 0, 3 * MARGIN)

    def _drop(self, rule_id: str) -> None:
        self.new.pop(rule_id, None)
        _destroy(self._forms.pop(rule_id))
        if rule_id == self._current:
            self._current = ""

    def _edited(self) -> None:
        self._show_state()
        self.changed.emit()

    def _show_state(self) -> None:
        for rule_id, form in list(self._forms.items()):
            form.setVisible(rule_id == self._current)
            if rule_id != self._current and not self.is_draft(rule_id):
                self._drop(rule_id)
        self.clashes.intersection_update(self.drafts())
        self._nothing.setVisible(not self.form)
        self.save_button.setEnabled(self.draft() is not None)
        self.discard_button.setEnabled(self.is_draft(self._current))
        is_too_wide = bool(self.form and self.form.too_wide and self.draft())
        self.save_button.say(Text("Save anyway") if is_too_wide else Text("Save rule"))
        self.state.say(
            Text("Wider than it looks") if is_too_wide else self._state(),
            Tone.AMBER if is_too_wide else Tone.MUTED,
        )
        self.keep_both.setVisible(self._current not in self.new)
        self.keep_both.setEnabled(self.draft() is not None)
        if self._current not in self.clashes:
            self.notice.hide()
        elif self._current in self.new:
            self.notice.tell(
                Text("This rule was deleted while you edited it. Saving brings it back."), Tone.AMBER
            )
        else:
            text = Text("What you are editing was also changed elsewhere. Saving replaces that change.")
            self.notice.tell(text, Tone.AMBER)

    def _state(self) -> str | Text:
        if not self.form:
            return ""
        if not self.form.rule():
            return Text("Not ready to save")
        if not self.form.loaded.enabled:
            return Text("This rule is off")
        return Text("Not saved") if self.is_draft(self._current) else ""


def _destroy(form: RuleForm) -> None:
    form.hide()
    form.deleteLater()
