"""Small dialogs. None of them waits for its answer."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QMessageBox, QWidget

from inbox_tray.support.language import tr
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.widgets import Button


def confirm(
    parent: QWidget, question: Text, yes: Text, act: Callable[[], object], no: Text | None = None
) -> None:
    box = QMessageBox(QMessageBox.Icon.Question, parent.window().windowTitle(), tr(question), parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.addButton(tr(yes), QMessageBox.ButtonRole.AcceptRole)
    box.setDefaultButton(box.addButton(tr(no or Text("Cancel")), QMessageBox.ButtonRole.RejectRole))
    box.accepted.connect(act)
    box.open()


def pick_file(parent: QWidget, title: Text, picked: Callable[[Path], object]) -> QFileDialog:
    """A dialog that is yet to be opened."""
    dialog = QFileDialog(parent, tr(title))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(lambda name: picked(Path(name)))
    return dialog


def pick_rule_file(parent: QWidget, title: Text, picked: Callable[[Path], object]) -> QFileDialog:
    dialog = pick_file(parent, title, picked)
    dialog.setNameFilters([f"{tr('Rule files')} (*.json)", f"{tr('All files')} (*)"])
    return dialog


def confirm_discarding(parent: QWidget, question: Text, discard: Callable[[], object]) -> None:
    confirm(parent, question, Text("Discard changes"), discard, Text("Keep editing"))


def with_cancel(dialog: QDialog, main: Button) -> QDialogButtonBox:
    """A dialog's two buttons, in the platform's order."""
    buttons = QDialogButtonBox()
    buttons.addButton(main, QDialogButtonBox.ButtonRole.AcceptRole)
    buttons.addButton(Button(Text("Cancel")), QDialogButtonBox.ButtonRole.RejectRole)
    buttons.rejected.connect(dialog.reject)
    return buttons
