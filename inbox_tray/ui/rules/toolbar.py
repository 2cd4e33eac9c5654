"""The row of buttons above the list, and their keys."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from inbox_tray.support.language import tr
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.text import in_each_language, plain_tooltip
from inbox_tray.ui.kit.theme import GAP, TIGHT
from inbox_tray.ui.kit.widgets import STRETCH, Button, IconButton, row

_ROOM_FOR_WORDS = 860


def give_keys(button: QAbstractButton, keys: str, within: QWidget | None = None) -> None:
    """The keys press the button anywhere in its window, or only `within` one widget. Its tip names them."""
    shortcut = QShortcut(QKeySequence(keys), within or button)
    shortcut.activated.connect(button.click)
    if within:
        shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
    written = shortcut.key().toString(QKeySequence.SequenceFormat.NativeText)
    in_each_language(
        button,
        lambda: button.setToolTip(plain_tooltip(tr("{words} ({keys})", words=button.text(), keys=written))),
    )


class Toolbar(QWidget):
    def __init__(self, rule_list: QWidget) -> None:
        super().__init__()
        self.new = Button(Text("New rule"), icon_name="add")
        self.copy = IconButton("copy", Text("Copy rule"))
        self.delete = IconButton("trash", Text("Delete rule"))
        self.up = IconButton("up", Text("Move up"))
        self.down = IconButton("down", Text("Move down"))
        self.undo = IconButton("undo", Text("Undo"))
        self.checks = IconButton("eye", Text("Check the rules"))
        self.checks.setCheckable(True)
        self.import_ = IconButton("import", Text("Import…"))
        self.export = IconButton("export", Text("Export…"))
        self.restore = IconButton("refresh", Text("Restore factory rules"))
        of_one_rule = row(self.copy, self.delete, self.up, self.down, self.undo, gap=TIGHT // 2)
        of_all = row(self.checks, self.import_, self.export, self.restore, gap=TIGHT // 2)
        self.setLayout(row(self.new, of_one_rule, STRETCH, of_all, margin=GAP))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for button, keys in (
            (self.new, "Ctrl+N"),
            (self.copy, "Ctrl+D"),
            (self.up, "Alt+Up"),
            (self.down, "Alt+Down"),
            (self.undo, "Ctrl+Z"),
            (self.import_, "Ctrl+O"),
            (self.export, "Ctrl+E"),
        ):
            give_keys(button, keys)
        give_keys(self.delete, "Del", within=rule_list)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for button in (self.checks, self.import_, self.export, self.restore):
            button.show_words(self.width() >= _ROOM_FOR_WORDS)
