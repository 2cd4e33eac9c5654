"""What a call or a session changed: its files, with their diffs, and its branches and commits."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QLayout, QLineEdit, QWidget
from shiboken6 import isValid

from inbox_tray.history.activity import Source
from inbox_tray.history.changes import ChangedFile, ChangedRef, Changes, How
from inbox_tray.inbox.undoing import Undoing
from inbox_tray.present.findings import Emphasis, Finding, listing, shown
from inbox_tray.support.errors import Problem
from inbox_tray.support.language import tr
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text, counted
from inbox_tray.ui.activity.changed_file import ChangedFileView
from inbox_tray.ui.kit.parts import Slot, finding_view, section
from inbox_tray.ui.kit.text import name_field
from inbox_tray.ui.kit.theme import GAP, MARGIN, TIGHT, Tone, font
from inbox_tray.ui.kit.widgets import STRETCH, Label, LinkButton, column, row
from inbox_tray.ui.names import dotted

_PAGE = 20
"""Only so many files have widgets at a time, however many were changed."""


class ChangesView(Slot):
    """`read` is asked at once, and again at each `look`."""

    def __init__(
        self, undo: Undoing, tasks: Tasks, read: Callable[[], Awaitable[Changes]], when_empty: Text
    ) -> None:
        super().__init__()
        self._undo, self._tasks, self._read, self._when_empty = undo, tasks, read, when_empty
        self._found: Changes | Text | None = None
        self._is_reading = self._is_stale = False
        self.fill(column(Label(Text("Checking…"), Tone.MUTED)))
        self.look()

    def look(self) -> None:
        self._is_stale = True
        if not self._is_reading:
            self._is_reading = True
            self._tasks.start(self._look(), "read what was changed")

    async def _look(self) -> None:
        try:
            while self._is_stale and isValid(self):
                self._is_stale = False
                try:
                    found: Changes | Text = await self._read()
                except Problem as problem:
                    found = problem.text
                if found != self._found and isValid(self):
                    self._found = found
                    self.fill(column(*self._parts(found), gap=MARGIN - 2))
        finally:
            self._is_reading = False

    def _parts(self, found: Changes | Text) -> Iterator[QWidget | QLayout]:
        if isinstance(found, Text):
            yield finding_view(Finding(found, Emphasis.UNKNOWN))
            return
        if found.refs:
            told = [finding_view(_told(each)) for each in found.refs[:_PAGE]]
            if others := [each.name for each in found.refs[_PAGE:]]:
                more = Text("and {count} more", count=len(others))
                told.append(finding_view(listing(more, Emphasis.INFO, others)))
            yield section(Text("Branches and commits"), *told)
        if found.files:
            title = counted(len(found.files), "1 file", "{count} files")
            tally = Label(_tally(found.files), Tone.MUTED, font=font(0.9))
            yield section(title, FileList(self._undo, self._tasks, found.files), corner=tally)
        if not (found.files or found.refs):
            yield Label(self._when_empty, Tone.MUTED, wrap=True)


class SessionChanges(ChangesView):
    """All that a session and its workers have changed, as of its last `look`."""

    def __init__(self, undo: Undoing, tasks: Tasks, source: Source) -> None:
        read = partial(undo.session_changes, source.host, source.session_id)
        super().__init__(undo, tasks, read, Text("No change by this session is on record."))


class FileList(QWidget):
    def __init__(self, undo: Undoing, tasks: Tasks, files: list[ChangedFile]) -> None:
        super().__init__()
        self._undo, self._tasks = undo, tasks
        self._files = self._matching = files
        self._start = 0
        self._lines, self._position = Slot(), Label(tone=Tone.MUTED)
        self._earlier = LinkButton(Text("Previous"), lambda: self._turn_to(self._start - _PAGE))
        self._later = LinkButton(Text("Next"), lambda: self._turn_to(self._start + _PAGE))
        self.search = QLineEdit(clearButtonEnabled=True)
        name_field(self.search, Text("Find a file"))
        self.search.textChanged.connect(self._narrow)
        pager = Slot()
        pager.fill(row(self.search, STRETCH, self._position, self._earlier, self._later, gap=GAP + TIGHT))
        self.setLayout(column(pager, self._lines, gap=GAP - 2))
        pager.setVisible(len(files) > _PAGE)
        self._turn_to(0)

    def _narrow(self, text: str) -> None:
        wanted = text.strip().casefold()
        self._matching = [each for each in self._files if wanted in each.name.casefold()]
        self._turn_to(0)

    def _turn_to(self, start: int) -> None:
        self._start, count = start, len(self._matching)
        views = [ChangedFileView(self._undo, self._tasks, each) for each in self._matching[start:][:_PAGE]]
        self._lines.fill(
            column(*views, gap=0) if views else column(Label(Text("No file matches."), Tone.MUTED))
        )
        if len(self._files) == 1:
            views[0].line.setChecked(True)
        position = Text("{first}–{last} of {count}", first=start + 1, last=start + len(views), count=count)
        self._position.say(position if views else "")
        self._earlier.setEnabled(start > 0)
        self._later.setEnabled(start + _PAGE < count)


def _tally(files: list[ChangedFile]) -> str:
    counts = Counter(each.how for each in files)
    parts = {
        How.ADDED: Text("{count} added", count=counts[How.ADDED]),
        How.CHANGED: Text("{count} changed", count=counts[How.CHANGED]),
        How.REMOVED: Text("{count} removed", count=counts[How.REMOVED]),
    }
    return dotted(*(tr(text) for how, text in parts.items() if counts[how])) if len(files) > 1 else ""


def _told(ref: ChangedRef) -> Finding:
    name, count = shown(ref.name), ref.commits.count
    if ref.how is How.REMOVED:
        text = Text("{name} was removed.", name=name)
    elif ref.how is How.ADDED and count:
        text = counted(
            count, "{name} is new, with 1 commit.", "{name} is new, with {count} commits.", name=name
        )
    elif ref.how is How.ADDED:
        text = Text("{name} is new.", name=name)
    elif count:
        text = counted(count, "{name} gained 1 commit.", "{name} gained {count} commits.", name=name)
    else:
        text = Text("{name} was moved.", name=name)
    return listing(text, Emphasis.INFO, ref.commits.newest, count)
