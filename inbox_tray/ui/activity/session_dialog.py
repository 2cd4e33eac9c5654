"""Shows all that one session has changed."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from inbox_tray.core import Core
from inbox_tray.history.activity import Source
from inbox_tray.support.language import tr
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text
from inbox_tray.ui.activity.changes_view import SessionChanges
from inbox_tray.ui.kit.parts import holder, scrolling, show_in
from inbox_tray.ui.kit.theme import GAP, MARGIN, SECTION, TIGHT, Tone, font
from inbox_tray.ui.kit.widgets import STRETCH, Button, Hairline, Label, column, row
from inbox_tray.ui.names import full_name

TITLE = Text("What this session changed")


class SessionDialog(QDialog):
    def __init__(self, parent: QWidget, core: Core, tasks: Tasks, source: Source) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr(TITLE))
        self.changes = SessionChanges(core.undo, tasks, source)
        title = column(
            Label(TITLE, font=font(1.15, bold=True)),
            Label(full_name(core.home, source), Tone.MUTED, wrap=True),
            gap=TIGHT // 2,
        )
        area = scrolling()
        area.setAccessibleName(tr(TITLE))
        buttons = QDialogButtonBox()
        buttons.addButton(Button(Text("Close")), QDialogButtonBox.ButtonRole.RejectRole)
        buttons.rejected.connect(self.reject)
        again = Button(Text("Check again"), self.changes.look, icon_name="refresh")
        self.setLayout(column(area, Hairline(), row(again, buttons, margin=GAP + TIGHT), gap=0))
        show_in(area, holder(column(title, self.changes, STRETCH, gap=MARGIN, margin=SECTION)))
        self.resize(QSize(720, 600).boundedTo(self.screen().availableSize() * 0.85))
