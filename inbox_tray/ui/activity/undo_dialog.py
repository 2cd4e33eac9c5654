"""Shows what an Undo would restore, and carries it out."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget
from shiboken6 import isValid

from inbox_tray.history.activity import Record
from inbox_tray.inbox.undoing import Undoing
from inbox_tray.present.findings import Emphasis
from inbox_tray.support.errors import Problem
from inbox_tray.support.language import tr
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.banner import Banner
from inbox_tray.ui.kit.parts import finding_view, holder, scrolling, show_in
from inbox_tray.ui.kit.text_view import TextView
from inbox_tray.ui.kit.theme import GAP, MARGIN, SECTION, TIGHT, Tone, font
from inbox_tray.ui.kit.widgets import STRETCH, Button, Hairline, Label, column

# In Chinese a bare "Undo" reads almost like the "Cancel" beside it.
_CONFIRM = Text("Undo the call")
_PROMISE = Text(
    "Whatever this replaces is copied first, so you can undo it too. The agent is told at its next turn."
)


class UndoDialog(QDialog):
    def __init__(self, parent: QWidget, activity: Record, undo: Undoing, tasks: Tasks, entry_id: int) -> None:
        super().__init__(parent)
        self._activity, self._undo, self._tasks, self._entry_id = activity, undo, tasks, entry_id
        self._is_restoring = False
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Undo"))
        self.problem = Banner(closable=False)
        self.restore, self._cancel = Button(_CONFIRM, self._restore), Button(Text("Cancel"))
        self.restore.setEnabled(False)
        buttons = QDialogButtonBox()
        buttons.addButton(self._cancel, QDialogButtonBox.ButtonRole.RejectRole)
        buttons.addButton(self.restore, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.rejected.connect(self.reject)
        self._area = scrolling()
        self._area.setAccessibleName(tr("What Undo would do"))
        show_in(self._area, holder(column(Label(Text("Checking…"), Tone.MUTED), STRETCH, margin=SECTION)))
        foot = column(self.problem, Label(_PROMISE, Tone.MUTED, wrap=True), buttons, margin=GAP + TIGHT)
        self.setLayout(column(self._area, Hairline(), foot, gap=0))
        self.restore.setDefault(True)
        self.resize(QSize(560, 400).boundedTo(self.screen().availableSize() * 0.85))
        tasks.start(self._look(), "preview an Undo")

    def reject(self) -> None:
        """An Undo that is under way cannot be stopped, and its failure must be seen."""
        if not self._is_restoring:
            super().reject()

    async def _look(self) -> None:
        try:
            entry = await self._activity.get(self._entry_id)
            findings, _ = await self._undo.preview(self._entry_id)
        except Problem as problem:
            if isValid(self):
                show_in(self._area, QWidget())
                self.problem.tell(problem.text)
            return
        if isValid(self):
            call = TextView(tr(entry.title), face=font(0.95, mono=True), box=Text("Command"))
            title = Label(Text("Undo this call?"), font=font(1.15, bold=True))
            body = column(
                title, call, *map(finding_view, findings), STRETCH, gap=MARGIN - TIGHT, margin=SECTION
            )
            show_in(self._area, holder(body))
            if any(finding.level is not Emphasis.INFO for finding in findings):
                self.restore.say(Text("Undo anyway"))
            self.restore.setEnabled(True)

    def _restore(self) -> None:
        self._set_restoring(True)
        self._tasks.start(self._carry_out(), "Undo")

    async def _carry_out(self) -> None:
        with self.problem.catching():
            try:
                await self._undo.undo(self._entry_id)
            finally:
                self._set_restoring(False)
            self.accept()

    def _set_restoring(self, is_restoring: bool) -> None:
        self._is_restoring = is_restoring
        self.restore.say(Text("Restoring…") if is_restoring else _CONFIRM)
        for button in (self.restore, self._cancel):
            button.setEnabled(not is_restoring)
