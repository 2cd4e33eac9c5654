"""Everything that the record has of one call."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.call import Decision, Kind
from inbox_tray.core import Core
from inbox_tray.history.activity import Entry, UndoState
from inbox_tray.history.activity.redaction import LEFT_OUT
from inbox_tray.present.headline import headline
from inbox_tray.support.language import tr
from inbox_tray.support.place import native
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text, counted
from inbox_tray.support.times import age, clock_time
from inbox_tray.ui.activity import session_dialog
from inbox_tray.ui.activity.changes_view import ChangesView
from inbox_tray.ui.activity.words import state, why, without_checkpoint
from inbox_tray.ui.kit import call_widgets
from inbox_tray.ui.kit.banner import Banner
from inbox_tray.ui.kit.call_widgets import argument_form
from inbox_tray.ui.kit.parts import facts, section
from inbox_tray.ui.kit.text_view import TextView
from inbox_tray.ui.kit.theme import GAP, MARGIN, SECTION, TIGHT, Tone, font
from inbox_tray.ui.kit.widgets import STRETCH, Hairline, Label, LinkButton, column
from inbox_tray.ui.names import dotted, full_name


def tell_of_copy(banner: Banner, entry: Entry) -> None:
    if entry.undo is UndoState.DONE:
        banner.tell(Text("You undid it."), Tone.MUTED, "undo")
    elif warning := without_checkpoint(entry):
        if entry.no_copy:
            warning = Text("{verdict} {because}", verdict=warning, because=entry.no_copy.sentence)
        banner.tell(warning, Tone.AMBER if entry.undo is UndoState.AVAILABLE else Tone.MUTED)
    elif entry.undo is UndoState.AVAILABLE and entry.no_copy:
        text = Text(
            "Some of what it removed or replaced may not come back. {cause}", cause=entry.no_copy.sentence
        )
        banner.tell(text, Tone.AMBER)
    elif entry.undo is UndoState.AVAILABLE:
        banner.tell(Text("There is a copy of what it removed or replaced."), Tone.ACCENT, "undo")
    elif entry.no_copy:
        banner.tell(Text("It cannot be undone. {cause}", cause=entry.no_copy.sentence), Tone.MUTED)
    else:
        banner.hide()


class EntryDetails(QWidget):
    def __init__(self, core: Core, tasks: Tasks, entry: Entry, show_session: Callable[[], object]) -> None:
        super().__init__()
        self._undo, self._clock, self._entry = core.undo, core.clock, entry
        analysis = core.advisor.recall(entry) if entry.undoes is None else None
        label, icon, tone = state(entry, core.requests)
        told, copy = Banner(closable=False), Banner(closable=False)
        title = column(
            TextView(tr(_headline(entry, analysis)), face=font(1.3, bold=True)),
            Label(full_name(core.home, entry.source), Tone.MUTED, wrap=True),
            gap=TIGHT // 2,
        )
        top = column(title, column(told, copy, gap=TIGHT), gap=GAP + 2)
        layout = column(
            top,
            *self._call(analysis),
            *self._changes(tasks),
            Hairline(),
            self._facts(analysis),
            *([LinkButton(session_dialog.TITLE, show_session)] if entry.session_id else []),
            STRETCH,
            gap=MARGIN - 2,
        )
        layout.setContentsMargins(SECTION, MARGIN - 2, SECTION, MARGIN)
        self.setLayout(layout)
        told.tell(f"{tr(label)}\n{tr(why(core.config, entry))}", tone, icon)
        # The Undo button is word enough where nothing limits it.
        if entry.undo is not UndoState.AVAILABLE or entry.no_checkpoint or entry.no_copy:
            tell_of_copy(copy, entry)

    def _call(self, analysis: Analysis | None) -> Iterator[QLayout]:
        if analysis is None:
            is_rollback = self._entry.call.args.get("rollback")
            title = (
                Text("The first call that was undone") if is_rollback else Text("The call that was undone")
            )
            yield section(title, TextView(self._entry.summary, box=title))
        elif analysis.intent.script:
            yield call_widgets.script_section(analysis.intent.script, [])[0]
        elif analysis.intent.changes or analysis.intent.unreadable:
            if not self._entry.undo:  # otherwise its diffs say it better
                yield section(Text("Call"), TextView(self._entry.summary, box=Text("Call")))
        elif arguments := {name: value for name, value in analysis.call.args.items() if value != LEFT_OUT}:
            yield section(Text("Arguments"), argument_form(arguments))
        if commands := "\n".join(self._undo.push_commands(self._entry.id)):
            title = Text("To put the remote's branch back, undo this and run")
            yield section(title, TextView(commands, box=title), corner=call_widgets.copier(commands))

    def _changes(self, tasks: Tasks) -> Iterator[QWidget]:
        entry, none_seen = self._entry, Text("No change to a file or branch has been seen.")
        if entry.undo:
            yield ChangesView(self._undo, tasks, partial(self._undo.changes, entry.id), none_seen)
        elif entry.changed:
            yield Label(Text("What it changed is no longer kept."), Tone.MUTED, wrap=True)
        elif entry.changed == 0 and not entry.no_checkpoint:
            yield Label(none_seen, Tone.MUTED, wrap=True)

    def _facts(self, analysis: Analysis | None) -> QLayout:
        entry, now = self._entry, self._clock()
        known = (
            (Text("Agent's reason"), analysis.intent.reason if analysis else ""),
            (Text("Folder"), native(entry.call.cwd)),
            (Text("Tool"), entry.call.tool if analysis else ""),
            (Text("Time"), dotted(tr(age(entry.at, now)), tr(clock_time(entry.at, now)))),
            (Text("Entry"), str(entry.id)),
        )
        return facts((name, TextView(value)) for name, value in known if value)


def _headline(entry: Entry, analysis: Analysis | None) -> Text:
    if analysis is None:
        if entry.call.args.get("rollback"):
            return Text("Rolled back")
        return Text("Undo taken back") if entry.takes_back_an_undo else Text("Undone")
    if analysis.intent.kind is not Kind.TOOL:
        return Text("Asks a question") if analysis.intent.kind is Kind.QUESTION else Text("Is blocked")
    if entry.changed and entry.decision is Decision.PASS and any(step.loss for step in analysis.steps):
        # The count that was foreseen would contradict the list below it.
        return counted(entry.changed, "Made 1 change", "Made {count} changes")
    return headline(entry.call.tool, analysis.steps).text
