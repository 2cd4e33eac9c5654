"""What a request would destroy or change if it ran now. The looking is done in a thread."""

import asyncio
from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.inbox import Item
from inbox_tray.inbox.requests import Requests
from inbox_tray.present.findings import Emphasis, Finding, Preview
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.diff_view import titled_diff
from inbox_tray.ui.kit.parts import Slot, finding_view, section
from inbox_tray.ui.kit.theme import GAP, Tone
from inbox_tray.ui.kit.widgets import IconButton, Label, LinkButton, column

_NOTHING_KNOWN = Finding(
    Text("Inbox Tray cannot preview this. That does not mean that it is harmless."), Emphasis.UNKNOWN
)
_FAILED = Finding(Text("The preview failed, so nothing is known about the consequences."), Emphasis.UNKNOWN)


class PreviewRunner:
    """One preview at a time, for the latest request, so a held arrow key does not start a hundred."""

    def __init__(self, requests: Requests, tasks: Tasks) -> None:
        self._requests, self._tasks = requests, tasks
        self._wanted: tuple[Item, Callable[[Preview], None]] | None = None
        self._running = False

    def look(self, item: Item, show: Callable[[Preview], None]) -> None:
        self._wanted = item, show
        self._start()

    def forget(self) -> None:
        self._wanted = None

    def _start(self) -> None:
        if self._wanted and not self._running:
            self._running = True
            self._tasks.start(self._preview(self._wanted), "preview")

    async def _preview(self, wanted: tuple[Item, Callable[[Preview], None]]) -> None:
        (item, show), found = wanted, Preview((_FAILED,))
        try:
            found = await self._requests.preview(item)
        except asyncio.CancelledError:
            self.forget()
            raise
        finally:
            self._running = False
            if self._wanted is wanted:
                self.forget()
                show(found)
            self._start()


class Consequences(QWidget):
    diffed = Signal(bool)
    """Whether the diffs show everything that the call writes."""

    def __init__(self, previews: PreviewRunner, item: Item, analysis: Analysis) -> None:
        super().__init__()
        self._previews, self._item, self._analysis = previews, item, analysis
        self._found: Preview | None = None
        self._body = Slot()
        self._body.fill(column(Label(Text("Checking…"), Tone.MUTED)))
        self.again = IconButton("refresh", Text("Check again"), self.look)
        self.setLayout(section(Text("If it ran now"), self._body, corner=self.again))
        self.look()

    def look(self) -> None:
        self._previews.look(self._item, self._show)

    def _show(self, found: Preview) -> None:
        if found == self._found:
            return
        self._found = found
        findings = found.findings or (() if found.diffs else (_NOTHING_KNOWN,))
        self._body.fill(column(*map(finding_view, findings), *map(titled_diff, found.diffs), gap=GAP + 2))
        is_cut = any(diff.more for diff in found.diffs)
        self.diffed.emit(len(found.diffs) >= len(self._analysis.intent.changes) and not is_cut)


def behind_diffs(arguments: QWidget, consequences: Consequences) -> QLayout:
    """The call is in sight until its diffs are, since it can be approved at any moment."""

    def fold(folded: bool) -> None:
        button.setVisible(folded)
        arguments.setHidden(folded)

    button = LinkButton(Text("Show the whole call"), lambda: fold(False))
    button.hide()
    consequences.diffed.connect(fold)
    return column(button, arguments, gap=0)
