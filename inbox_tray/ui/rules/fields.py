"""The controls of the form. Each gives back the very value it was given until the person changes it."""

import glob
import math
import re
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from functools import partial
from itertools import chain, islice
from typing import Any

from PySide6.QtCore import QDateTime, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QTextBlockFormat, QTextCursor, QTextOption, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDateTimeEdit,
    QMenu,
    QSizePolicy,
    QTextEdit,
    QWidget,
)

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.core import Home
from inbox_tray.history.activity import Source
from inbox_tray.inbox import Requests, RuleAdvisor
from inbox_tray.support.language import tr
from inbox_tray.support.text import Text, one_line, reveal
from inbox_tray.support.times import duration
from inbox_tray.ui.kit.text import in_each_language, name_for_readers, plain_caption
from inbox_tray.ui.kit.theme import MARGIN, TIGHT, font
from inbox_tray.ui.kit.widgets import STRETCH, ChoiceBox, MenuButton, column, row
from inbox_tray.ui.names import full_name, source_of

_CODE_POINT = r"U\+((?!D[89A-F])[0-9A-F]{4}|(?:10|[1-9A-F])[0-9A-F]{4})>"
_MOST_SESSIONS = 20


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
        name_for_readers(control, title)


class WordsField(Field):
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


class Glob(WordsField):
    def _read(self, text: str) -> str:
        return unspell(text.strip())


class Lines(WordsField):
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


class OneOf(Field):
    def __init__(self, title: Text, choices: Mapping[Any, Text]) -> None:
        super().__init__()
        self._choices = choices
        self.box = ChoiceBox(choices)
        self.box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.box.currentIndexChanged.connect(self.edited)
        self.setLayout(row(self.box))
        self._hold(self.box, title)

    def put(self, value: Any) -> None:
        """A value that is not on offer shows the first that is."""
        with QSignalBlocker(self):
            self.box.display(value if value in self._choices else next(iter(self._choices)))

    def value(self) -> Any:
        return self.box.value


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


class RuleFormContext:
    """What a rule's form knows of the inbox: the time, the sessions that it can offer, and the policy."""

    def __init__(
        self, requests: Requests, advisor: RuleAdvisor, home: Home, origin: Analysis | None = None
    ) -> None:
        self._requests, self._home = requests, home
        self.origin = origin
        """The call that the rule is made from."""
        self.now, self.policy = requests.now, advisor.policy
        self.recorded: Sequence[Source] = ()
        """The sessions of the activity record. It is read in a thread, so the form's owner sets them."""

    def sessions(self) -> dict[str, Source]:
        """By their ids, the latest first."""
        found: dict[str, Source] = {}
        for source in chain(self.recorded, map(source_of, reversed(list(self._requests.values())))):
            if source.session_id:
                found.setdefault(source.session_id, source)
        return found

    def name(self, source: Source) -> str:
        return one_line(full_name(self._home, source), 100)


def spell(text: str) -> str:
    """Show what a text box would hide or alter, as in `<U+000D>`."""
    return reveal(re.sub(f"<(?={_CODE_POINT})", "<U+003C>", text))


def spell_on_one_line(text: str) -> str:
    return spell(text).replace("\n", "<U+000A>")


def unspell(text: str) -> str:
    return re.sub(f"<{_CODE_POINT}", lambda found: chr(int(found[1], 16)), text)


class TextBox(QTextEdit):
    def __init__(self, *, mono: bool = True, lines: bool = False, most_lines: int = 6) -> None:
        """With `lines`, Enter starts a new line."""
        super().__init__()
        self._lines, self._most_lines = lines, most_lines
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.setFont(font(mono=mono))
        if mono:  # as a terminal does. Looking for spaces takes quadratic time in one long word.
            self.setWordWrapMode(QTextOption.WrapMode.WrapAnywhere)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)

    def text(self) -> str:
        # `toPlainText` would turn a pasted no-break space into a plain one.
        return self.document().toRawText().replace("\u2029", "\n")

    def sizeHint(self) -> QSize:
        line, margins = self.fontMetrics().lineSpacing(), 2 * self.document().documentMargin()
        height = min(
            max(self.document().size().height(), line + margins), (self._most_lines + 0.5) * line + margins
        )
        return QSize(16 * line, math.ceil(height) + 2 * self.frameWidth())

    def minimumSizeHint(self) -> QSize:
        return QSize(5 * self.fontMetrics().lineSpacing(), self.sizeHint().height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self._lines and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.insertPlainText("\n")
        else:
            event.ignore()


class _SteadyTimeBox(QDateTimeEdit):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past it must not make a rule last for years."""
        event.ignore()


class EndTime(Field):
    """A moment by this computer's clock. A new one is an hour from now."""

    def __init__(self, title: Text, context: RuleFormContext) -> None:
        super().__init__()
        self._now = context.now
        self._given: datetime | None = None
        self._shown = QDateTime()
        self.box = _SteadyTimeBox(calendarPopup=True)
        self.box.setDisplayFormat("yyyy-MM-dd HH:mm")
        self.box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.box.dateTimeChanged.connect(self.edited)
        self.setLayout(row(self.box, STRETCH))
        self._hold(self.box, title)

    def put(self, value: Any) -> None:
        self._given = value
        moment = (value or self._now() + timedelta(hours=1)).replace(second=0, microsecond=0)
        with QSignalBlocker(self):
            self.box.setDateTime(QDateTime.fromSecsSinceEpoch(int(moment.timestamp())))
        self._shown = self.box.dateTime()

    def value(self) -> datetime:
        if self._given and self.box.dateTime() == self._shown:
            return self._given
        # Python cannot convert a time before 1970 on Windows, and any past time is as good.
        seconds = max(self.box.dateTime().toSecsSinceEpoch(), 2 * 86_400)
        return datetime.fromtimestamp(seconds).astimezone()

    def fault(self) -> Text | None:
        return Text("This time has passed. Choose a later one.") if self.value() <= self._now() else None

    def hint(self) -> Text:
        return Text(
            "The rule ends in {time}, and is then removed.", time=duration(self.value() - self._now())
        )


class SessionChoice(Glob):
    def __init__(self, title: Text, context: RuleFormContext) -> None:
        super().__init__(title, Text("Such as {example}", example="nightly-*"))
        self._context = context
        self.choose = MenuButton(Text("Choose…"), "session", self._offer)
        if layout := self.layout():
            layout.addWidget(self.choose)

    def hint(self) -> str | None:
        source = self._context.sessions().get(self.value())
        return self._context.name(source) if source else None

    def _offer(self, menu: QMenu) -> None:
        for session_id, source in islice(self._context.sessions().items(), _MOST_SESSIONS):
            menu.addAction(plain_caption(self._context.name(source)), partial(self._take, session_id))
        if menu.isEmpty():
            menu.addAction(tr("No session is known yet")).setEnabled(False)

    def _take(self, session_id: str) -> None:
        self.put(glob.escape(session_id))
        self.edited.emit()
