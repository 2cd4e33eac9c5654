"""The controls of the form. Each gives back the very value it was given until the person changes it."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QTextBlockFormat, QTextCursor, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QMenu, QWidget

from inbox_tray.support.language import tr
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.menu_button import MenuButton
from inbox_tray.ui.kit.text import in_each_language, plain_caption
from inbox_tray.ui.kit.theme import MARGIN, TIGHT
from inbox_tray.ui.kit.widgets import STRETCH, column, row
from inbox_tray.ui.rules.text_box import TextBox, spell, spell_on_one_line, unspell


class Field(QWidget):
    edited = Signal()
    control: QWidget
    """What takes the focus. As a focus proxy it would upset the order of Tab."""

    def put(self, value: Any) -> None:
        raise NotImplementedError

    def value(self) -> Any:
        raise NotImplementedError

    def fault(self) -> Text | None:
        """What is wrong with a value that the rule file would accept."""
        return None

    def hint(self) -> str | Text | None:
        """What the value means, where it does not say so itself."""
        return None

    def _hold(self, control: QWidget, title: Text) -> None:
        self.control = control
        in_each_language(self, lambda: control.setAccessibleName(tr(title)))


class Words(Field):
    """One string."""

    def __init__(self, title: Text, example: Text, *, mono: bool = True, lines: bool = False) -> None:
        super().__init__()
        self.box = TextBox(mono=mono, lines=lines)
        self.setLayout(row(self.box))
        self._hold(self.box, title)
        self._spell = spell if lines else spell_on_one_line
        self._given: Any = ""
        self._wording: Text | None = None
        self._shown = ""
        self.box.textChanged.connect(self.edited)
        in_each_language(self, lambda: self._reword(example))

    def put(self, value: Any, wording: Text | None = None) -> None:
        """`wording` is shown in place of the value, in the language of the moment."""
        self._given, self._wording = value, wording
        self._shown = self._written(tr(wording) if wording else value)
        with QSignalBlocker(self):
            self.box.setPlainText(self._shown)

    def value(self) -> Any:
        text = self.box.text()
        return self._given if text == self._shown else self._read(text)

    def _written(self, value: Any) -> str:
        return self._spell(value)

    def _read(self, text: str) -> Any:
        return unspell(text.strip("\n")) if text.strip() else ""

    def _reword(self, example: Text) -> None:
        self.box.setPlaceholderText(tr(example))
        if self._wording and self.box.text() == self._shown:
            self.put(self._given, self._wording)


class Glob(Words):
    def _read(self, text: str) -> str:
        return unspell(text.strip())


class Lines(Words):
    """A list of strings, one to a line. Spaces around a new entry are a slip, unless it `keeps_spaces`."""

    def __init__(self, title: Text, example: Text, *, keeps_spaces: bool = False) -> None:
        super().__init__(title, example, lines=True)
        self._keeps_spaces = keeps_spaces

    def put(self, value: Any, wording: Text | None = None) -> None:
        super().put(value)
        # The indent tells an entry that wraps from two entries.
        hanging = QTextBlockFormat()
        hanging.setLeftMargin(MARGIN)
        hanging.setTextIndent(-MARGIN)
        cursor = QTextCursor(self.box.document())
        cursor.select(QTextCursor.SelectionType.Document)
        with QSignalBlocker(self):
            cursor.mergeBlockFormat(hanging)
            self.box.document().clearUndoRedoStacks()

    def _written(self, value: Any) -> str:
        return "\n".join(map(spell_on_one_line, value))

    def _read(self, text: str) -> tuple[str, ...]:
        given = set(self._shown.split("\n")) - {""}
        return tuple(
            unspell(line if self._keeps_spaces or line in given else line.strip())
            for line in text.split("\n")
            if line.strip() or line in given
        )


class _SteadyComboBox(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past it must not turn a deny rule into an allow rule."""
        event.ignore()


class OneOf(Field):
    def __init__(self, title: Text, choices: Mapping[Any, Text]) -> None:
        super().__init__()
        self._choices, self._values = choices, list(choices)
        self.box = _SteadyComboBox()
        self.box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.box.addItems([""] * len(choices))
        self.box.currentIndexChanged.connect(self.edited)
        self.setLayout(row(self.box))
        self._hold(self.box, title)
        in_each_language(self, self._reword)

    def put(self, value: Any) -> None:
        """A value that is not on offer shows the first that is."""
        with QSignalBlocker(self):
            self.box.setCurrentIndex(self._values.index(value) if value in self._choices else 0)

    def value(self) -> Any:
        return self._values[self.box.currentIndex()]

    def _reword(self) -> None:
        for index, text in enumerate(self._choices.values()):
            self.box.setItemText(index, tr(text))


class AnyOf(Field):
    """Check boxes. With `more`, those that were not chosen wait in a menu of that name."""

    def __init__(self, title: Text, choices: Mapping[Any, Text], more: Text | None = None) -> None:
        super().__init__()
        self._choices = choices
        self._given: tuple[Any, ...] = ()
        self.boxes = {value: QCheckBox() for value in choices}
        layout = column(*self.boxes.values(), gap=TIGHT)
        layout.setContentsMargins(0, TIGHT // 2, 0, 0)
        self.more = MenuButton(more, "add", self._offer) if more else None
        if self.more:
            layout.addLayout(row(self.more, STRETCH))
        self.setLayout(layout)
        for box in self.boxes.values():
            box.clicked.connect(self.edited)
        self.control = self.more or next(iter(self.boxes.values()))
        in_each_language(self, lambda: self._reword(title))

    def put(self, value: Any) -> None:
        self._given = value
        for each, box in self.boxes.items():
            box.setChecked(each in value)
            box.setVisible(each in value or not self.more)

    def value(self) -> tuple[Any, ...]:
        chosen = [each for each, box in self.boxes.items() if box.isChecked()]
        return self._given if set(chosen) == set(self._given) else tuple(chosen)

    def _offer(self, menu: QMenu) -> None:
        for box in self.boxes.values():
            action = menu.addAction(box.text())
            action.setCheckable(True)
            action.setChecked(box.isChecked())
            action.triggered.connect(box.show)
            action.triggered.connect(box.click)

    def _reword(self, title: Text) -> None:
        self.setAccessibleName(tr(title))
        for value, box in self.boxes.items():
            box.setText(plain_caption(tr(self._choices[value])))
