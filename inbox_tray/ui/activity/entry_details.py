"""Everything that the record has of one call."""

from collections.abc import Iterator

from PySide6.QtWidgets import QLayout, QWidget

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.call import Kind
from inbox_tray.core import Core
from inbox_tray.history.activity import Entry, UndoState
from inbox_tray.present.headline import headline
from inbox_tray.support.language import tr
from inbox_tray.support.place import native
from inbox_tray.support.text import Text
from inbox_tray.support.times import age, clock_time
from inbox_tray.ui.activity.words import state, why
from inbox_tray.ui.kit import call_widgets
from inbox_tray.ui.kit.banner import Banner
from inbox_tray.ui.kit.call_widgets import argument_form
from inbox_tray.ui.kit.parts import facts, section
from inbox_tray.ui.kit.text_view import TextView
from inbox_tray.ui.kit.theme import GAP, MARGIN, SECTION, TIGHT, Tone, font
from inbox_tray.ui.kit.widgets import STRETCH, Hairline, Label, column
from inbox_tray.ui.names import dotted, full_name


def tell_of_copy(banner: Banner, entry: Entry) -> None:
    if entry.undo is UndoState.AVAILABLE:
        banner.tell(Text("There is a copy of what it removed or replaced."), Tone.ACCENT, "undo")
    elif entry.undo is UndoState.DONE:
        banner.tell(Text("You undid it: what it removed or replaced is back."), Tone.MUTED, "undo")
    elif entry.no_copy:
        banner.tell(Text("It cannot be undone. {cause}", cause=entry.no_copy.sentence), Tone.MUTED)
    else:
        banner.hide()


class EntryDetails(QWidget):
    def __init__(self, core: Core, entry: Entry) -> None:
        super().__init__()
        self._undo, self._clock, self._entry = core.undo, core.clock, entry
        analysis = core.advisor.recall(entry) if entry.undoes is None else None
        label, icon, tone = state(entry)
        told, copy = Banner(closable=False), Banner(closable=False)
        title = column(
            TextView(tr(_headline(entry, analysis)), face=font(1.3, bold=True)),
            Label(full_name(core.home, entry.source), Tone.MUTED, wrap=True),
            gap=TIGHT // 2,
        )
        top = column(title, column(told, copy, gap=TIGHT), gap=GAP + 2)
        layout = column(
            top, *self._call(analysis), Hairline(), self._facts(analysis), STRETCH, gap=MARGIN - 2
        )
        layout.setContentsMargins(SECTION, MARGIN - 2, SECTION, MARGIN)
        self.setLayout(layout)
        told.tell(f"{tr(label)}\n{tr(why(core.config, entry))}", tone, icon)
        tell_of_copy(copy, entry)

    def _call(self, analysis: Analysis | None) -> Iterator[QLayout]:
        if analysis is None:
            title = Text("The call that was undone")
            yield section(title, TextView(self._entry.summary, box=title))
        elif analysis.intent.script:
            yield call_widgets.script_section(analysis.intent.script, [])[0]
        elif analysis.call.args:
            yield section(Text("Arguments"), argument_form(analysis.call.args))
        if commands := "\n".join(self._undo.push_commands(self._entry.id)):
            title = Text("To put the remote's branch back, undo this and run")
            yield section(title, TextView(commands, box=title), corner=call_widgets.copier(commands))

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
        return Text("Undo taken back") if entry.takes_back_an_undo else Text("Undone")
    if analysis.intent.kind is not Kind.TOOL:
        return Text("Asks a question") if analysis.intent.kind is Kind.QUESTION else Text("Is blocked")
    return headline(entry.call.tool, analysis.steps).text
