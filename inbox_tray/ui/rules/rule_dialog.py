"""Making a rule from a call: allow or deny, what it covers, and for how long."""

from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QButtonGroup, QDialog, QRadioButton, QSizePolicy, QWidget

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.call import Decision
from inbox_tray.core import Core
from inbox_tray.inbox import Item, Status
from inbox_tray.policy.rules.always import insert_rule
from inbox_tray.policy.rules.offers import Offer, Span, limited, offers
from inbox_tray.present.call_view import caught_steps
from inbox_tray.settings.rules import Action, Match, Rule
from inbox_tray.support.language import tr
from inbox_tray.support.text import Text, one_line
from inbox_tray.support.times import clock_time
from inbox_tray.ui.kit.banner import Banner
from inbox_tray.ui.kit.dialogs import with_cancel
from inbox_tray.ui.kit.parts import holder, on_keys, scrolling, section
from inbox_tray.ui.kit.text import plain_caption
from inbox_tray.ui.kit.text_view import TextView
from inbox_tray.ui.kit.theme import GAP, MARGIN, SECTION, TIGHT, Tone, font
from inbox_tray.ui.kit.widgets import STRETCH, Button, Hairline, Label, LinkButton, column, row
from inbox_tray.ui.rules.fields import RuleFormContext
from inbox_tray.ui.rules.form import RuleForm

_ACTIONS = {Action.ALLOW: Text("Let it through"), Action.DENY: Text("Refuse it")}
_SPANS = {
    Span.SESSION: Text("For this session"),
    Span.HOUR: Text("For an hour, in this project"),
    Span.PROJECT: Text("For this project"),
    Span.ALWAYS: Text("Always, in every project"),
}


class RuleDialog(QDialog):
    saved = Signal(Rule, list)
    """With the request that it decided, if there was one."""

    def __init__(
        self,
        parent: QWidget,
        core: Core,
        analysis: Analysis,
        *,
        item: Item | None = None,
        note: str = "",
        folder: str = "",
    ) -> None:
        """A waiting `item` is decided with the rule, and with `note`. `folder` is that of its bundle."""
        super().__init__(parent)
        self._requests, self._decisions, self._advisor = core.requests, core.decisions, core.advisor
        self._config, self._clock, self._analysis = core.config, core.clock, analysis
        self._note = note
        self._item = item if item and item.status is Status.PENDING else None
        self._ruling = core.advisor.policy().judge(analysis)
        results = self._ruling.rules_result.step_results
        unvouched = [each.step for each in results if each.action is None and not each.step.via]
        self._caught = caught_steps(self._ruling) or unvouched or list(analysis.steps[:1])
        self._spans = [span for span in _SPANS if self._can_limit(span)]
        self._offers = [each for each in offers(analysis, self._caught, folder) if self._works(each)]
        self._offers = self._offers or [
            Offer(Text("Calls of this tool"), "", Match(tool=(analysis.call.tool,)))
        ]
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Make a rule"))

        self.answers = self._choices(_ACTIONS.values(), 0)
        wanted = next(
            (
                at
                for at, each in enumerate(self._offers)
                if folder and "".join(each.match.path).endswith("/**")
            ),
            0,
        )
        self.choices = self._choices((each.caption for each in self._offers), wanted)
        self.choices.idToggled.connect(self._start_from_session)
        usual = Span.PROJECT if Span.PROJECT in self._spans else self._spans[0]
        self.spans = self._choices((_SPANS[span] for span in self._spans), self._spans.index(usual))
        self.form = RuleForm(
            RuleFormContext(core.requests, core.advisor, core.home, analysis), fixed_action=True
        )
        self.form.hide()
        self.more = LinkButton(Text("Show the conditions"), self._show_form)
        self.warning, self.problem = Banner(closable=False), Banner(closable=False)
        self.save = Button("", self._save)
        self._lay_out()
        self.form.changed.connect(self._on_edit)
        self._choose()

    def _lay_out(self) -> None:
        """The choices scroll, so that the warning and the buttons are always on the screen."""
        call = one_line(
            self._analysis.text if self._analysis.intent.script else self._analysis.call.tool, 200
        )
        questions = column(
            TextView(call, face=font(0.95, mono=True), box=Text("Command")),
            section(Text("From now on"), row(*self.answers.buttons(), STRETCH, gap=SECTION)),
            section(Text("What the rule covers"), column(*self.choices.buttons(), gap=TIGHT)),
            section(Text("Where and how long"), column(*self.spans.buttons(), gap=TIGHT)),
            self.more,
            self.form,
            STRETCH,
            gap=MARGIN,
            margin=SECTION,
        )
        self._area = scrolling()
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._area.setWidget(content := holder(questions))
        content.setAutoFillBackground(False)
        on_keys(self.save, "Ctrl+Enter", self.save.click)
        foot = column(self.warning, self.problem, with_cancel(self, self.save), margin=GAP + TIGHT)
        if self._item and (until := self._requests.hold_until(self._item)):
            held = Text(
                "The rule applies at once. This request is held until {time}.",
                time=clock_time(until, self._clock()),
            )
            foot.insertWidget(0, Label(held, Tone.MUTED, wrap=True))
        self.setLayout(column(self._area, Hairline(), foot, gap=0))
        self.save.setDefault(True)
        self._grow_to(self.height())

    def showEvent(self, event: QShowEvent) -> None:
        """Only now is it known how the call wraps. Room is kept for a warning, so that Save stays put."""
        if not event.spontaneous() and (questions := self._area.widget()):
            foot = self.height() - self._area.height()
            self._grow_to(questions.sizeHint().height() + foot + 3 * self.fontMetrics().height())
        super().showEvent(event)

    def _grow_to(self, height: int) -> None:
        self.resize(QSize(620, height).boundedTo(self.screen().availableSize() * 0.85))

    def _choices(self, captions: Iterable[Text], chosen: int) -> QButtonGroup:
        group = QButtonGroup(self)
        for at, caption in enumerate(captions):
            button = QRadioButton(plain_caption(tr(caption)))
            button.setChecked(at == chosen)
            button.setMinimumWidth(button.fontMetrics().height())
            button.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
            group.addButton(button, at)
        group.idClicked.connect(self._choose)
        return group

    def _start_from_session(self, at: int, is_chosen: bool) -> None:
        if is_chosen and self._offers[at].is_for_the_session:
            self.spans.button(0).setChecked(True)

    def _can_limit(self, span: Span) -> bool:
        if span is Span.SESSION:
            return bool(self._analysis.call.session_id)
        return span is not Span.PROJECT or bool(self._analysis.call.project)

    def _rule(self, offer: Offer, span: Span, action: Action) -> Rule:
        match = limited(offer.match, span, action, self._analysis, self._caught, self._clock())
        return Rule(
            name=offer.name or one_line(tr(offer.caption), 80), action=action, match=match, order=offer.order
        )

    def _works(self, offer: Offer) -> bool:
        return (
            self._covers(self._rule(offer, self._spans[0], Action.ALLOW))
            or self._ruling.decision is Decision.DENY
        )

    def _covers(self, rule: Rule) -> bool:
        rules = insert_rule(self._config.settings.rules, rule, self._ruling.rules_result)
        result = self._advisor.policy(rules).judge(self._analysis).rules_result
        wins = any(each.rule and each.rule.id == rule.id for each in result.step_results)
        if rule.action is Action.ALLOW and self._ruling.rules_result.action is None:
            return wins and result.action is Action.ALLOW  # it passes already, so the rule is for its prompt
        return wins and (rule.action is Action.DENY or result.action not in (Action.DEFER, Action.DENY))

    def _choose(self) -> None:
        action = list(_ACTIONS)[self.answers.checkedId()]
        if self.choices.checkedId() >= 0:
            offer, span = self._offers[self.choices.checkedId()], self._spans[self.spans.checkedId()]
            self.form.load(self._rule(offer, span, action))
        elif rule := self.form.rule():
            self.form.load(rule.model_copy(update={"action": action}))
        for button in self.spans.buttons():
            button.setEnabled(self.choices.checkedId() >= 0)
        self._check()

    def _show_form(self) -> None:
        self.more.hide()
        self.form.show()
        self._grow_to(self.height() + self.form.sizeHint().height())
        self.form.setFocus()

    def _on_edit(self) -> None:
        """The conditions are now the person's own, until they pick an offer again."""
        if chosen := self.choices.checkedButton():
            self.choices.setExclusive(False)
            chosen.setChecked(False)
            self.choices.setExclusive(True)
        for button in self.spans.buttons():
            button.setEnabled(False)
        self._check()

    def _check(self) -> None:
        rule, denies = self.form.rule(), self.form.loaded.action is Action.DENY
        self.save.setEnabled(rule is not None)
        if self.form.too_wide:
            self.save.say(Text("Add it anyway and approve") if self._item else Text("Add it anyway"))
        elif self._item:
            self.save.say(Text("Add the rule and deny") if denies else Text("Add the rule and approve"))
        else:
            self.save.say(Text("Add the rule"))
        misses = (
            Text("This rule would not decide the same call next time.")
            if rule and not self._covers(rule)
            else None
        )
        if warning := self.form.too_wide or misses:
            self.warning.tell(warning, Tone.AMBER)
        else:
            self.warning.hide()

    def _save(self) -> None:
        decided = []
        if not (rule := self.form.rule()):
            return
        with self.problem.catching():
            if self._item:
                approve = rule.action is Action.ALLOW
                decided = [
                    self._decisions.decide(
                        self._item.id, approve=approve, note=self._note, always=rule, gather=True
                    )
                ]
            else:
                self._config.refresh()
                self._config.update(
                    {"rules": insert_rule(self._config.settings.rules, rule, self._ruling.rules_result)}
                )
            self.saved.emit(rule, decided)
            self.accept()
