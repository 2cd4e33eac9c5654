"""Shows what an Undo or a rollback would do, carries it out, and says what did not go back."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QLayout, QWidget
from shiboken6 import isValid

from inbox_tray.history.activity import Entry, Record
from inbox_tray.inbox.undoing import Undoing, Undone
from inbox_tray.present.findings import Emphasis, Finding
from inbox_tray.support.errors import Problem
from inbox_tray.support.language import tr
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text
from inbox_tray.ui.activity.words import without_checkpoint
from inbox_tray.ui.kit.banner import Banner
from inbox_tray.ui.kit.parts import finding_view, holder, scrolling, show_in
from inbox_tray.ui.kit.text_view import TextView
from inbox_tray.ui.kit.theme import GAP, MARGIN, SECTION, TIGHT, Tone, font
from inbox_tray.ui.kit.widgets import STRETCH, Button, Hairline, Label, column

_PROMISE = Text(
    "Whatever this replaces is copied first, so you can undo it too. The agent is told at its next turn."
)


class UndoDialog(QDialog):
    """With `rollback`, the session's later calls are undone too."""

    def __init__(
        self,
        parent: QWidget,
        activity: Record,
        undo: Undoing,
        tasks: Tasks,
        entry_id: int,
        *,
        rollback: bool = False,
    ) -> None:
        super().__init__(parent)
        self._activity, self._undo, self._tasks, self._entry_id = activity, undo, tasks, entry_id
        self._rollback, self._is_restoring = rollback, False
        # In Chinese a bare "Undo" reads almost like the "Cancel" beside it.
        self._confirm = Text("Roll back") if rollback else Text("Undo the call")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Roll back") if rollback else tr("Undo"))
        self.problem, self._promise = Banner(closable=False), Label(_PROMISE, Tone.MUTED, wrap=True)
        self.force = QCheckBox(tr("Replace the others' changes too"))
        self.restore, self._cancel = Button(self._confirm, self._restore), Button(Text("Cancel"))
        buttons = QDialogButtonBox()
        buttons.addButton(self._cancel, QDialogButtonBox.ButtonRole.RejectRole)
        buttons.addButton(self.restore, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.rejected.connect(self.reject)
        self._area = scrolling()
        self._area.setAccessibleName(tr("What Undo would do"))
        self._show(Label(Text("Checking…"), Tone.MUTED))
        foot = column(self.problem, self.force, self._promise, buttons, margin=GAP + TIGHT)
        self.setLayout(column(self._area, Hairline(), foot, gap=0))
        self.force.hide()
        self.force.toggled.connect(self._look)
        self.restore.setDefault(True)
        self.resize(QSize(620, 600 if rollback else 480).boundedTo(self.screen().availableSize() * 0.85))
        self._look()

    def reject(self) -> None:
        """An Undo that is under way cannot be stopped, and its failure must be seen."""
        if not self._is_restoring:
            super().reject()

    def _look(self) -> None:
        """Nothing can be confirmed until the list fits the check box."""
        self.restore.setEnabled(False)
        self.problem.hide()
        self._tasks.start(self._preview(self.force.isChecked()), "preview an Undo")

    async def _preview(self, force: bool) -> None:
        try:
            entry = await self._activity.get(self._entry_id)
            preview = await self._undo.preview(self._entry_id, rollback=self._rollback, force=force)
        except Problem as problem:
            if self._still_wants(force):
                self._show()
                self.problem.tell(problem.text)
            return
        if self._still_wants(force):
            self._ask(entry, preview.findings)
            self.force.setVisible(force or preview.leaves_some_alone)
            self.restore.setEnabled(True)

    def _still_wants(self, force: bool) -> bool:
        return isValid(self) and force == self.force.isChecked() and not self._is_restoring

    def _ask(self, entry: Entry, findings: list[Finding]) -> None:
        if warning := without_checkpoint(entry):
            findings = [Finding(warning, Emphasis.WARNING), *findings]
        if self._rollback:
            question = Text("Roll back what the session changed on this computer, from this call on?")
            anyway = Text("Roll back anyway")
        else:
            question, anyway = Text("Undo this call?"), Text("Undo anyway")
        call = TextView(tr(entry.title), face=font(0.95, mono=True), box=Text("Command"))
        self._show(_title(question), call, *map(finding_view, findings))
        self.restore.say(
            anyway if any(each.level is not Emphasis.INFO for each in findings) else self._confirm
        )

    def _show(self, *parts: QWidget | QLayout) -> None:
        show_in(self._area, holder(column(*parts, STRETCH, gap=MARGIN - TIGHT, margin=SECTION)))

    def _restore(self) -> None:
        self._set_restoring(True)
        self._tasks.start(self._carry_out(self.force.isChecked()), "Undo")

    async def _carry_out(self, force: bool) -> None:
        with self.problem.catching():
            try:
                undone = await self._undo.undo(self._entry_id, rollback=self._rollback, force=force)
            finally:
                self._set_restoring(False)
            if undone.caveats:
                self._report(undone)
            else:
                self.accept()

    def _report(self, undone: Undone) -> None:
        some_did = undone.changes.files or undone.changes.refs
        title = Text("Not everything went back") if some_did else Text("No file or branch went back")
        self._show(_title(title), *map(finding_view, undone.caveats))
        for each in (self.restore, self.force, self._promise):
            each.hide()
        self.resize(self.width(), min(self.height(), 360))
        self._cancel.say(Text("Close"))
        self._cancel.setDefault(True)
        self._cancel.setFocus()

    def _set_restoring(self, is_restoring: bool) -> None:
        self._is_restoring = is_restoring
        self.restore.say(Text("Restoring…") if is_restoring else self._confirm)
        for each in (self.restore, self._cancel, self.force):
            each.setEnabled(not is_restoring)


def _title(text: Text) -> Label:
    return Label(text, wrap=True, font=font(1.15, bold=True))
