"""An agent's questions: their options, and room for the person's own words."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFontMetrics, QMouseEvent
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QRadioButton, QSizePolicy, QWidget

from inbox_tray.call import Option, Question
from inbox_tray.inbox.wording import joined_answers
from inbox_tray.support.language import tr
from inbox_tray.support.text import one_line
from inbox_tray.ui.kit.parts import on_keys
from inbox_tray.ui.kit.text_view import TextView
from inbox_tray.ui.kit.theme import GAP, SECTION, Tone, font
from inbox_tray.ui.kit.widgets import STRETCH, Label, column, row

_MOST_CONTROLS = 80


@dataclass
class QuestionReply:
    chosen: set[int] = field(default_factory=set)
    words: str = ""


@dataclass
class Draft:
    """What the person has entered for one request. It outlives a look at another."""

    note: str = ""
    replies: dict[int, QuestionReply] = field(default_factory=dict)


def fits_a_form(questions: Sequence[Question]) -> bool:
    return 0 < sum(1 + len(question.options) for question in questions) <= _MOST_CONTROLS


class QuestionForm(QWidget):
    changed = Signal()

    def __init__(self, questions: Sequence[Question], draft: Draft, *, editable: bool) -> None:
        super().__init__()
        self._asked = [
            (each, draft.replies.setdefault(at, QuestionReply())) for at, each in enumerate(questions)
        ]
        self._keys = iter("123456789" if editable else "")
        self.setLayout(column(*(self._block(*each, editable) for each in self._asked), gap=SECTION))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def own_words(self) -> str:
        return "\n".join(filter(None, (reply.words.strip() for _, reply in self._asked)))

    def answer(self) -> str:
        """As the agent will read it. Empty while there is none."""
        answers = [
            "; ".join(
                filter(
                    None, [*(question.options[at].label for at in sorted(reply.chosen)), reply.words.strip()]
                )
            )
            for question, reply in self._asked
        ]
        return joined_answers([question for question, _ in self._asked], answers, tr)

    def _block(self, question: Question, reply: QuestionReply, editable: bool) -> QWidget:
        block, layout = QWidget(), column()
        block.setLayout(layout)
        if question.text:
            layout.addWidget(TextView(question.text, face=font(1.1, bold=True)))
        choices = [_Choice(option, question.multiple, next(self._keys, "")) for option in question.options]

        def choose(at: int, checked: bool) -> None:
            others = reply.chosen - {at} if question.multiple else set()
            reply.chosen = others | {at} if checked else others
            for place, choice in enumerate(choices):
                choice.button.setChecked(place in reply.chosen)
            self.changed.emit()

        for at, choice in enumerate(choices):
            choice.button.setChecked(at in reply.chosen)
            choice.button.setEnabled(editable)
            choice.button.clicked.connect(lambda checked, at=at: choose(at, checked))
            layout.addWidget(choice)
        if editable:
            layout.addWidget(self._text_box(reply, bool(choices)))
        return block

    def _text_box(self, reply: QuestionReply, has_options: bool) -> QPlainTextEdit:
        field = QPlainTextEdit(reply.words, tabChangesFocus=True)
        field.setPlaceholderText(tr("Or answer in your own words") if has_options else tr("Your answer"))
        field.setAccessibleName(tr("Your answer"))
        field.setFixedHeight(field.fontMetrics().lineSpacing() * (2 if has_options else 4) + GAP * 2)

        def keep() -> None:
            reply.words = field.toPlainText()
            self.changed.emit()

        field.textChanged.connect(keep)
        return field


class _Choice(QWidget):
    """Qt's own buttons cannot wrap their words. A second click takes a choice back."""

    def __init__(self, option: Option, multiple: bool, key: str) -> None:
        super().__init__()
        self.button = QCheckBox() if multiple else QRadioButton()
        self.button.setAutoExclusive(False)
        self.button.setAccessibleName(one_line(option.label, 400))
        self.button.setAccessibleDescription(one_line(option.description, 400))
        words = [TextView(option.label)]
        if option.description:
            words.append(TextView(option.description, Tone.MUTED, font(0.9)))
        for text_view in words:
            text_view.view.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        # As tall as the label's first line, which another script's font may make taller than usual.
        first_line = QFontMetrics(font()).boundingRect(option.label[:20]).height()
        self.button.setFixedHeight(
            max(first_line, self.button.sizeHint().height(), self.fontMetrics().height())
        )
        number = Label(key, Tone.MUTED)
        layout = row(self.button, column(*words, STRETCH, gap=0), number)
        for each in (self.button, number):
            layout.setAlignment(each, Qt.AlignmentFlag.AlignTop)
        if key:  # a text box that has the focus keeps its digits
            on_keys(self, key, self.button.click)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            self.button.click()
