"""What became of an approved call: the end of its output, and its Undo."""

from contextlib import suppress

from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from inbox_tray.history.activity import Entry, Filter, Record, UndoState
from inbox_tray.inbox import Item
from inbox_tray.inbox.undoing import Undoing
from inbox_tray.support.errors import CannotSave
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text
from inbox_tray.ui.activity import UndoDialog
from inbox_tray.ui.activity.entry_details import tell_of_copy
from inbox_tray.ui.kit.banner import Banner
from inbox_tray.ui.kit.parts import holder, section
from inbox_tray.ui.kit.text_view import TextView
from inbox_tray.ui.kit.theme import font
from inbox_tray.ui.kit.widgets import Button

_OUTPUT_LINES = 10


def output_section(output: str) -> QWidget:
    title = Text("The end of its output")
    text = TextView(output, face=font(0.9, mono=True), box=title, fold=_OUTPUT_LINES, aim=len(output))
    return holder(section(title, text))


class UndoOffer(Banner):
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
