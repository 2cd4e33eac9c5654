"""One condition in the form: its title, its control, a button that removes it, and what is wrong with it."""

from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from inbox_tray.settings.rules import Match
from inbox_tray.support.language import tr
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.text import in_each_language, plain_tooltip, shown
from inbox_tray.ui.kit.theme import TIGHT, Tone, font
from inbox_tray.ui.kit.widgets import IconButton, Label, column
from inbox_tray.ui.rules.conditions import Condition
from inbox_tray.ui.rules.known import Known


def add_row(grid: QGridLayout, title: Text, control: QWidget, *, span: int = 1) -> Label:
    """The title stays level with the control's first line, however tall the control grows."""
    label, line = Label(title, Tone.MUTED), grid.rowCount()
    label.setFixedHeight(label.fontMetrics().height() + 2 * (TIGHT + 1))
    grid.addWidget(label, line, 0, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight)
    grid.addWidget(control, line, 1, 1, span)
    return label


class ConditionRow(QObject):
    edited = Signal()
    removed = Signal()

    def __init__(self, condition: Condition, grid: QGridLayout, known: Known) -> None:
        super().__init__(grid)
        self._condition = condition
        self._absent = Match.model_fields[condition.name].default
        self.in_use = False
        self.field = condition.control(condition.title, *([known] if condition.needs_inbox else []))
        self.remark = Label(wrap=True, font=font(0.92))
        self._body = QWidget()
        self._body.setLayout(column(self.field, self.remark, gap=TIGHT // 2))
        self._title = add_row(grid, condition.title, self._body)
        self.remove_button = IconButton(
            "close", Text("Remove the condition “{title}”", title=condition.title), self._remove
        )
        grid.addWidget(self.remove_button, grid.rowCount() - 1, 2, Qt.AlignmentFlag.AlignTop)
        self.field.edited.connect(self.edited)
        in_each_language(self._body, lambda: self._title.setToolTip(plain_tooltip(tr(condition.meaning))))

    def put(self, value: Any) -> None:
        self.field.put(value)
        self.use(value != self._absent)

    def use(self, in_use: bool) -> None:
        self.in_use = in_use
        for widget in (self._title, self._body, self.remove_button):
            widget.setVisible(in_use)

    def value(self) -> Any:
        return self.field.value() if self.in_use else self._absent

    @property
    def is_blank(self) -> bool:
        """Saved like this it would be no condition, and the rule wider than it looks."""
        return self.in_use and self.value() == self._absent

    @property
    def fault(self) -> Text | None:
        return self.field.fault() if self.in_use else None

    def explain(self, error: Text | None) -> None:
        remark: str | Text | None = error or self.fault
        tone = Tone.DANGER
        if self.is_blank:
            remark = Text("{meaning} Fill it in, or remove it.", meaning=self._condition.meaning)
            tone = Tone.MUTED
        elif not error and self._condition.name in ("tool", "host") and _has_commas(self.value()):
            remark, tone = Text("A comma is part of the name. Put each name on its own line."), Tone.AMBER
        elif self.in_use and not remark:
            remark, tone = self.field.hint(), Tone.MUTED
        self.remark.say(remark or "", tone)
        self.remark.setVisible(remark is not None)
        self.field.control.setAccessibleDescription(shown(remark or self._condition.meaning))

    def _remove(self) -> None:
        self.removed.emit()
        self.put(self._absent)
        self.edited.emit()


def _has_commas(names: tuple[str, ...]) -> bool:
    return any("," in name or "，" in name for name in names)
