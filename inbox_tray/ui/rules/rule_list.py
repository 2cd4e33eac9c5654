"""The ordered list. It changes nothing itself: it says what the person asked for."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QMimeData, QModelIndex, Qt, Signal
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QAbstractButton, QListView, QSizePolicy, QWidget

from inbox_tray.settings.rules import Match, Rule
from inbox_tray.support.language import tr
from inbox_tray.support.text import Text
from inbox_tray.support.times import Clock, clock_time
from inbox_tray.ui.kit.text import in_each_language, plain_tooltip
from inbox_tray.ui.kit.theme import GAP, TIGHT
from inbox_tray.ui.kit.widgets import STRETCH, Button, IconButton, row
from inbox_tray.ui.rules.rows import Index, Role, RowModel, RowView, RuleRow
from inbox_tray.ui.rules.wording import ACTION_TAGS, conditions_in_words, title

_MIME_TYPE = "application/x-inbox-tray-rule"
_ROOM_FOR_WORDS = 860


class RuleModel(RowModel):
    switched = Signal(object, bool)
    dropped = Signal(str, int)
    """A rule's id, and the row that it was dropped above."""

    def __init__(self, is_new: Callable[[str], bool], is_draft: Callable[[str], bool], now: Clock) -> None:
        super().__init__(self._row)
        self._is_new, self._is_draft, self._now = is_new, is_draft, now

    def _row(self, rule: Rule) -> RuleRow:
        is_new, until = self._is_new(rule.id), rule.match.until
        ends = tr("Ends {time}", time=clock_time(until, self._now())) if until else ""
        return RuleRow(
            tr("New rule") if is_new and not rule.name else title(rule),
            "" if is_new and rule.match == Match() else conditions_in_words(rule),
            ACTION_TAGS[rule.action],
            faded=not rule.enabled,
            mark=tr("Not saved") if self._is_draft(rule.id) else ends,
        )

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.CheckStateRole and index.isValid():
            rule = self.entries[index.row()]
            on = rule.enabled and not self._is_new(rule.id)
            return Qt.CheckState.Checked if on else Qt.CheckState.Unchecked
        return super().data(index, role)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role != Role.CheckStateRole or not index.isValid():
            return False
        self.switched.emit(self.entries[index.row()], Qt.CheckState(value) is Qt.CheckState.Checked)
        return True

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.ItemIsDropEnabled
        if self._is_new(self.entries[index.row()].id):
            return super().flags(index)
        return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable | Qt.ItemFlag.ItemIsDragEnabled

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction

    def mimeTypes(self) -> list[str]:
        return [_MIME_TYPE]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        data = QMimeData()
        data.setData(_MIME_TYPE, self.entries[indexes[0].row()].id.encode())
        return data

    def dropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        self.dropped.emit(bytes(data.data(_MIME_TYPE).data()).decode(), row if row >= 0 else len(self.keys))
        return True


class RuleList(RowView):
    def __init__(self, rules: RuleModel) -> None:
        super().__init__(rules, Text("Rules, in the order they are tried"))
        self.setDragDropMode(QListView.DragDropMode.DragDrop)
        self.setDefaultDropAction(Qt.DropAction.MoveAction)

    def select(self, rule_id: str) -> None:
        if rule_id in self.rows.keys:
            self.setCurrentIndex(self.rows.index(self.rows.keys.index(rule_id)))
            self.scrollTo(self.currentIndex())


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
