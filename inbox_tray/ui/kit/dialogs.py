"""A question before something is lost. It does not wait for its answer."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from inbox_tray.support.language import tr
from inbox_tray.support.text import Text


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
