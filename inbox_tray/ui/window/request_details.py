"""Everything about one request, on one page."""

from collections.abc import Iterator
from contextlib import suppress

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLayout, QWidget
from shiboken6 import isValid

from inbox_tray.call import Decision, Kind, Question
from inbox_tray.core import Core
from inbox_tray.history.activity import Entry, Filter, Record, UndoState
from inbox_tray.inbox import Cause, Item, Status, marks, type_of
from inbox_tray.inbox.undoing import Undoing
from inbox_tray.present.call_view import CallView, caught_steps
from inbox_tray.status import VENUES
from inbox_tray.support.errors import CannotSave
from inbox_tray.support.language import tr
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text, reveal
from inbox_tray.support.times import age, clock_time
from inbox_tray.ui.activity import UndoDialog
from inbox_tray.ui.activity.entry_details import tell_of_copy
from inbox_tray.ui.kit import call_widgets
from inbox_tray.ui.kit.banner import Banner
from inbox_tray.ui.kit.call_widgets import argument_form
from inbox_tray.ui.kit.parts import facts, holder, remark, section
from inbox_tray.ui.kit.text_view import TextView
from inbox_tray.ui.kit.theme import GAP, MARGIN, SECTION, TIGHT, Tone, font
from inbox_tray.ui.kit.widgets import STRETCH, Button, Hairline, IconButton, Label, column, row
from inbox_tray.ui.names import dotted, full_name, source_of
from inbox_tray.ui.window import words
from inbox_tray.ui.window.consequences import Consequences, PreviewRunner, behind_diffs
from inbox_tray.ui.window.questions import Draft, QuestionForm, fits_a_form

Part = QWidget | QLayout

_SAID_LINES = 3
_OUTPUT_LINES = 10


def layout_key(item: Item) -> object:
    """The details are built anew when this changes. Anything else is for `refresh`."""
    news = item.cause, item.session_title, item.outcome, item.last_message
    return item.id, item.status, words.is_stuck(item), news


class RequestDetails(QWidget):
    session_requested = Signal()

    def __init__(self, core: Core, tasks: Tasks, previews: PreviewRunner, item: Item, draft: Draft) -> None:
        super().__init__()
        self._requests, self._home, self._clock = core.requests, core.home, core.clock
        self._item = core.requests.whole(item)
        self._ruling = core.advisor.review(item) if type_of(item).is_call else None
        self._parsed = self._ruling.analysis if self._ruling else core.requests.read(item)
        self.is_forbidden = bool(self._ruling and self._ruling.decision is Decision.DENY)
        self.form: QuestionForm | None = None
        self.consequences: Consequences | None = None
        self.call: list[QWidget] = []
        """What shows the call itself."""
        self.undo = (
            UndoBanner(core.activity, core.undo, tasks, item)
            if item.status is Status.USED and self._ruling
            else None
        )
        self._byline = Label(tone=Tone.MUTED, wrap=True)
        self._asked = Label(wrap=True)
        self._fate, self._warning = Banner(closable=False), Banner(closable=False)
        banners = column(self._warning, self._fate, *filter(None, [self.undo]), gap=TIGHT)
        if type_of(item).is_own:
            body = self._own_request()
        else:
            body = self._call(previews) if item.kind is Kind.TOOL else self._questions(draft)
        parts = (column(self._title(), banners, gap=GAP + 2), *body, *self._aftermath(), self._facts())
        layout = column(*parts, STRETCH, gap=MARGIN - 2)
        layout.setContentsMargins(SECTION, MARGIN - 2, SECTION, MARGIN)
        self.setLayout(layout)
        self.refresh(item)

    def refresh(self, item: Item) -> None:
        now = self._clock()
        mild = [tr(mark) for mark, tone in words.marks(self._requests, item) if tone is not Tone.DANGER]
        self._byline.say(dotted(full_name(self._home, source_of(item)), *mild))
        times = (tr(age(item.created_at, now)), tr(clock_time(item.created_at, now)))
        self._asked.say(dotted(*times, f"#{item.id}"))
        fate = words.fate(self._requests, item)
        if item.status is not Status.PENDING:
            self._fate.tell(f"{tr(fate.label)}\n{reveal(tr(fate.sentence))}", fate.tone, fate.icon)
        elif self._requests.headline(item):
            self._fate.tell(reveal(tr(fate.sentence)), fate.tone, fate.icon)
        if warning := self._warn_of(item):
            self._warning.tell(reveal(tr(warning)), Tone.DANGER, "denied")

    def _warn_of(self, item: Item) -> Text | None:
        if item.is_open and self.is_forbidden:
            return Text("One of your rules now forbids this call, so an approval would not let it run.")
        if item.status is not Status.PENDING:
            return None
        if item.copy_failure:
            return Text(
                "It is asked again, because no copy for Undo could be kept. {cause}", cause=item.copy_failure
            )
        if item.goes_round and type_of(item).is_call:
            if marks.goes_round_a_no(self._requests, item):
                return Text(
                    "You denied #{id}, and this call would remove the same files.", id=item.goes_round
                )
            return Text(
                "This call would remove the same files as #{id}, which was asked first.", id=item.goes_round
            )
        return Text("You denied this same request before.") if item.denied_before else None

    def _title(self) -> QLayout:
        top = row(TextView(tr(words.headline(self._requests, self._item)), face=font(1.3, bold=True)))
        top.setStretch(0, 1)
        if self._item.session_id:
            go = IconButton("open", Text("Go to session"), self.session_requested.emit)
            top.addWidget(go, alignment=Qt.AlignmentFlag.AlignTop)
        return column(top, self._byline, gap=TIGHT // 2)

    def _context(self, reason: str = "") -> Iterator[Part]:
        said = (
            (Text("Your prompt"), self._item.last_prompt),
            (Text("Agent's reason"), reason),
            (Text("Last message"), self._item.last_message),
        )
        if lines := [(name, TextView(text, fold=_SAID_LINES)) for name, text in said if text]:
            yield facts(lines)

    def _aftermath(self) -> Iterator[Part]:
        item = self._item
        if words.is_stuck(item) and (
            command := self._home.hosts.find(item.call.host).resume_command(item.call)
        ):
            title = Text("To reopen the session")
            yield section(title, TextView(command, box=title), corner=call_widgets.copier(command))
        if item.note and item.cause is Cause.WENT_ROUND and item.status is Status.ANSWERED:
            yield section(marks.NOT_PUT_BACK, TextView(item.note))
        elif item.note:
            yield section(Text("Your answer") if item.is_answer else Text("Your note"), TextView(item.note))

    def _call(self, previews: PreviewRunner) -> Iterator[Part]:
        item, intent = self._item, self._parsed.intent
        if self._ruling is None:
            yield self._raised()
            yield from self._context()
            return
        caught = caught_steps(self._ruling)
        remarks = list(call_widgets.explanations(intent.script, caught))
        if intent.script:
            script, box = call_widgets.script_section(intent.script, caught)
            self.call.append(box)
            yield column(script, *remarks)
        elif not intent.changes:
            yield column(section(Text("Tool"), TextView(item.call.tool, box=Text("Tool"))), *remarks)
        elif remarks:
            yield column(*remarks)
        others = CallView(self._parsed).arguments
        arguments = holder(section(Text("Arguments"), form := argument_form(others))) if others else None
        if arguments and not intent.script:
            self.call.append(form)
        if arguments and not intent.changes:
            yield arguments
        if item.outcome and item.outcome.output:
            yield output_section(item.outcome.output)
        yield from self._context(intent.reason)
        if item.is_open:
            self.consequences = Consequences(previews, item, self._parsed)
            yield self.consequences
        if arguments and intent.changes:
            if self.consequences and others.keys() <= intent.change_args:
                self.call.append(self.consequences)
                yield behind_diffs(arguments, self.consequences)
            else:
                yield arguments

    def _questions(self, draft: Draft) -> Iterator[Part]:
        item, intent = self._item, self._parsed.intent
        questions, raised = intent.questions, not type_of(item).is_call
        if raised:
            yield self._raised()
        elif item.kind is Kind.BLOCKED and intent.reason:
            blocked = TextView(tr("The agent reports that it is blocked."), face=font(1.1, bold=True))
            yield remark("flag", Tone.AMBER, blocked, TextView(intent.reason))
        elif not fits_a_form(questions):
            yield section(Text("Arguments"), argument_form(item.call.args))
        if raised or not fits_a_form(questions):
            questions = (Question(""),)
        self.form = QuestionForm(questions, draft, editable=item.status is Status.PENDING)
        yield self.form
        yield from self._context()

    def _own_request(self) -> Iterator[Part]:
        yield from map(TextView, type_of(self._item).own_words(self._item)[1:])
        if self._item.is_open and not type_of(self._item).yes_label(self._item):
            yield row(Button(Text("Go to session"), self.session_requested.emit, icon_name="open"), STRETCH)
        yield from self._context()

    def _raised(self) -> QLayout:
        title, *details = type_of(self._item).own_words(self._item)
        return column(TextView(title, face=font(1.1, bold=True)), *map(TextView, details))

    def _facts(self) -> QLayout:
        item, intent = self._item, self._parsed.intent
        is_call = item.kind is Kind.TOOL and type_of(item).is_call
        rule = self._requests.rule_of(item)
        own_reason = rule.reason if rule and not rule.is_factory else ""
        known = (
            (Text("Runs in"), CallView(self._parsed).directory if is_call else ""),
            (Text("Tool"), item.call.tool if is_call and (intent.script or intent.changes) else ""),
            (Text("Sandbox"), intent.escalation),
            (Text("Why it is here"), f"{tr(self._requests.why(item))} {own_reason}".strip()),
        )
        lines = [*((name, TextView(value)) for name, value in known if value), (Text("Asked"), self._asked)]
        if item.decided_at and (venue := VENUES.get(item.decided_in)):
            time = tr(clock_time(item.decided_at, self._clock()))
            lines.append((Text("Decided"), Label(dotted(tr(venue), time), wrap=True)))
        return column(Hairline(), facts(lines), gap=MARGIN - 2)


def output_section(output: str) -> QWidget:
    title = Text("The end of its output")
    text = TextView(output, face=font(0.9, mono=True), box=title, fold=_OUTPUT_LINES, aim=len(output))
    return holder(section(title, text))


class UndoBanner(Banner):
    """Hidden unless the run has a copy, or should have had one."""

    def __init__(self, activity: Record, undo: Undoing, tasks: Tasks, item: Item) -> None:
        self.button = Button(Text("Undo…"), icon_name="undo")
        super().__init__(self.button, closable=False)
        self._activity, self._undo, self._tasks, self._item_id = activity, undo, tasks, item.id
        self._entry_id = 0
        self.button.clicked.connect(self._open_dialog)
        self.look()

    def look(self) -> None:
        self._tasks.start(self._find(), "find a request's run")

    async def _find(self) -> None:
        with suppress(CannotSave):  # the record has an alert of its own
            entries = await self._activity.find(Filter(item_id=self._item_id))
            run = next((each for each in entries if each.ran and each.undoes is None), None)
            if run and isValid(self):
                self._show(run)

    def _show(self, run: Entry) -> None:
        self._entry_id = run.id
        self.button.setVisible(run.undo is UndoState.AVAILABLE)
        tell_of_copy(self, run)

    def _open_dialog(self) -> None:
        # These details are built anew when the item changes, and the dialog must outlive that.
        UndoDialog(self.window(), self._activity, self._undo, self._tasks, self._entry_id).open()
