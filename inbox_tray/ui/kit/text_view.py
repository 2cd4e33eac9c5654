"""Someone else's text, whole and as plain text. It wraps anywhere, and hidden characters are spelled out."""

import math
import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QPaintEvent,
    QShowEvent,
    QTextCharFormat,
    QTextCursor,
    QTextOption,
)
from PySide6.QtWidgets import QFrame, QSizePolicy, QTextEdit, QWidget

from inbox_tray.call import Language
from inbox_tray.support.language import tr
from inbox_tray.support.memory import collector_paused
from inbox_tray.support.text import Text, is_hidden, reveal
from inbox_tray.ui.kit.painting import rounded, smooth_painter
from inbox_tray.ui.kit.theme import BADGE, GAP, RADIUS, TIGHT, Tone, colour, font, mix, wash
from inbox_tray.ui.kit.widgets import STRETCH, Button, Label, LinkButton, column, row

# Laying out more at once would hold up the gate.
_PAGE_CHARACTERS, _PAGE_LINES = 12_000, 300
# A left-to-right mark after each such word keeps `mv A B` from reading as `mv B A`.
_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]+"
)

_Look = tuple[Tone, Tone | None, bool]
_HIDDEN: _Look = (Tone.DANGER, Tone.DANGER, True)
# Some input makes a lexer quadratic. What it has not reached by then stays plain.
_LEXING_SECONDS = 0.05
_LEXERS = {"pwsh": "powershell", "cmd": "batch"}
_TOKENS = {
    "Token.Comment": Tone.MUTED,
    "Token.Literal.String": Tone.SUCCESS,
    "Token.Name.Variable": Tone.AMBER,
    "Token.Keyword": Tone.ACCENT,
    "Token.Operator": Tone.ACCENT,
    "Token.Punctuation": Tone.ACCENT,
    "Token.Name.Builtin": Tone.ACCENT,
}
_DIFF_LINES = {"+": Tone.SUCCESS, "-": Tone.DANGER}


class Style(NamedTuple):
    start: int
    end: int
    ink: Tone | None = None
    wash: Tone | None = None
    bold: bool = False
    whole_line: bool = False
    hangs: bool = False
    """It starts a line, which wraps to where it ends."""


class TextView(QWidget):
    """As tall as its text. With `box`, its name for screen readers, it is set apart as code.

    `styles` count in the whole text, and `highlight` is asked about each page.
    With `fold`, it shows that many lines until it is opened: those around the character at `aim`.
    """

    def __init__(
        self,
        text: str,
        tone: Tone = Tone.TEXT,
        face: QFont | None = None,
        *,
        box: Text | None = None,
        styles: Sequence[Style] = (),
        highlight: Callable[[str], Iterable[Style]] = lambda _: (),
        fold: int = 0,
        aim: int = 0,
    ) -> None:
        super().__init__()
        self._text, self._tone, self._boxed = text, tone, box is not None
        self._styles, self._highlight = styles, highlight
        self._fold, self._is_open = fold, False
        self._aim: int | None = aim or None
        self.opener: LinkButton | None = None
        self._starts = [0]
        while aim >= (end := self._end(self._starts[-1])) < len(text):
            self._starts.append(end)
        self.view = view = QTextEdit(readOnly=True, undoRedoEnabled=False)
        view.setFont(face or font(mono=self._boxed))
        view.setAccessibleName(tr(box) if box else "")
        view.setFrameShape(QFrame.Shape.NoFrame)
        view.setFocusPolicy(Qt.FocusPolicy.StrongFocus if box else Qt.FocusPolicy.ClickFocus)
        view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        view.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        view.viewport().setAutoFillBackground(False)
        option = QTextOption()
        option.setTextDirection(Qt.LayoutDirection.LeftToRight)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setTabStopDistance(view.fontMetrics().horizontalAdvance("    "))
        view.document().setDefaultTextOption(option)
        view.document().setDocumentMargin(0)
        view.document().documentLayout().documentSizeChanged.connect(self._fit)
        if fold:
            bar = view.verticalScrollBar()
            bar.setEnabled(self._boxed)  # or the wheel would stop at every folded paragraph
            bar.rangeChanged.connect(self._take_aim)
            bar.actionTriggered.connect(self._drop_aim)
        self._layout = layout = column(view, gap=TIGHT, margin=GAP + 2 if box else 0)
        self.setLayout(layout)
        self._is_paged = self._end(0) < len(text)
        if self._is_paged:
            self._position = Label(tone=Tone.AMBER)
            self.earlier = Button(Text("Previous part"), self._turn_back)
            self.later = Button(Text("Next part"), self._turn_on)
            layout.insertLayout(0, row(self._position, STRETCH, self.earlier, self.later, gap=TIGHT))
        self._render()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.PaletteChange and self.isVisible():
            self._render()
        super().changeEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        self._take_aim()  # Qt has just scrolled the view to its cursor

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._boxed:
            with smooth_painter(self) as painter:
                rounded(painter, self.rect(), wash(Tone.TEXT), RADIUS)

    def _fit(self) -> None:
        height, document = math.ceil(self.view.document().size().height()), self.view.document()
        line = document.firstBlock().layout().lineAt(0) if self._fold else None
        line_height = line.height() if line and line.isValid() else self.view.fontMetrics().height()
        # The opener takes a line itself, so folding away just one would gain nothing.
        is_long = bool(self._fold) and height > (self._fold + 1.5) * line_height
        is_folded = is_long and not self._is_open
        self.view.setFixedHeight(math.ceil(self._fold * line_height) if is_folded else height)
        if is_long and not self.opener:
            self.opener = LinkButton("", self._toggle)
            self._layout.addWidget(self.opener)
            if self._boxed:
                self.view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        if self.opener:
            self.opener.say(Text("Show all") if is_folded else Text("Show less"))
            self.opener.setVisible(is_long)

    def _toggle(self) -> None:
        self._is_open = not self._is_open
        self._fit()

    def _take_aim(self) -> None:
        """Again at each new width, until the person scrolls."""
        if self._aim is not None:
            before = _spelled(self._text[self._starts[-1] : self._aim])
            cursor, bar = QTextCursor(self.view.document()), self.view.verticalScrollBar()
            last = self.view.document().characterCount() - 1
            cursor.setPosition(min(len(before.encode("utf-16-le")) // 2, last))
            line = self.view.cursorRect(cursor)
            bar.setValue(bar.value() + line.top() - line.height() * (self._fold // 3))

    def _drop_aim(self) -> None:
        self._aim = None

    def _turn_on(self) -> None:
        self._starts.append(self._end(self._starts[-1]))
        self._drop_aim()
        self._render()

    def _turn_back(self) -> None:
        self._starts.pop()
        self._drop_aim()
        self._render()

    def _end(self, start: int) -> int:
        """Where the page that begins at `start` ends: after a line, if it has more than one."""
        page = self._text[start : start + _PAGE_CHARACTERS]
        *lines, rest = page.split("\n", _PAGE_LINES)
        is_last = start + len(page) == len(self._text) and len(lines) < _PAGE_LINES
        return start + len(page) - (len(rest) if lines and not is_last else 0)

    def _render(self) -> None:
        start = self._starts[-1]
        end = self._end(start)
        page = self._text[start:end]
        styles = [
            *self._highlight(page),
            *(
                style._replace(start=max(style.start - start, 0), end=style.end - start)
                for style in self._styles
                if style.start < end and style.end > start
            ),
        ]
        self._write(page, styles)
        if self._is_paged:
            share = math.floor(100 * end / len(self._text))
            self._position.say(Text("Part {number}, up to {share}%", number=len(self._starts), share=share))
            self.earlier.setEnabled(start > 0)
            self.later.setEnabled(end < len(self._text))

    def _write(self, page: str, styles: list[Style]) -> None:
        self.view.clear()
        cursor, at = QTextCursor(self.view.document()), 0
        cursor.beginEditBlock()
        for (ink, back, bold), run in groupby(self._looks(page, styles)):
            look = QTextCharFormat()
            look.setForeground(colour(ink))
            if back:
                look.setBackground(_marker(back))
            if bold:
                look.setFontWeight(QFont.Weight.Bold)
            text = page[at : (at := at + sum(1 for _ in run))]
            cursor.insertText(_spelled(text), look)
        for style in styles:
            if style.hangs or (style.whole_line and style.wash):
                line = QTextCursor(self.view.document().findBlockByNumber(page.count("\n", 0, style.start)))
                block = line.blockFormat()
                if style.wash:
                    block.setBackground(wash(style.wash))
                if style.hangs:
                    indent = self.view.fontMetrics().horizontalAdvance(page[style.start : style.end])
                    block.setLeftMargin(indent)
                    block.setTextIndent(-indent)
                line.setBlockFormat(block)
        cursor.endEditBlock()
        self.view.moveCursor(QTextCursor.MoveOperation.Start)

    def _looks(self, page: str, styles: list[Style]) -> list[_Look]:
        """One for each character. Later styles lie over earlier ones."""
        looks: list[_Look] = [(self._tone, None, False)] * len(page)
        for style in styles:
            back = None if style.whole_line else style.wash
            looks[style.start : style.end] = [
                (style.ink or ink, back or under, style.bold or bold)
                for ink, under, bold in looks[style.start : style.end]
            ]
        if hidden := {each for each in set(page) if is_hidden(each)}:
            return [_HIDDEN if each in hidden else look for each, look in zip(page, looks, strict=True)]
        return looks


def _spelled(text: str) -> str:
    return _RIGHT_TO_LEFT.sub("\\g<0>\u200e", reveal(text))


def _marker(tone: Tone) -> QColor:
    """Stronger than a wash, since it lies on one."""
    return mix(BADGE if tone is Tone.AMBER else colour(tone), wash(tone), 0.18)


if TYPE_CHECKING:
    from pygments.lexer import Lexer


@collector_paused()
def syntax(language: Language, text: str) -> list[Style]:
    styles = []
    tokens = _lexer(language).get_tokens_unprocessed(text)
    deadline = time.thread_time() + _LEXING_SECONDS
    for start, token, value in tokens:
        if tone := next((tone for name, tone in _TOKENS.items() if str(token).startswith(name)), None):
            styles.append(Style(start, start + len(value), tone))
        if time.thread_time() > deadline:
            break
    return styles


def diff_lines(text: str) -> Iterator[Style]:
    for line in re.finditer(r"^[-+@\\].*", text, re.MULTILINE):
        tone = _DIFF_LINES.get(line[0][0])
        yield Style(*line.span(), ink=None if tone else Tone.MUTED, wash=tone, whole_line=True)


@cache
def _lexer(language: Language) -> "Lexer":
    from pygments.lexers import get_lexer_by_name

    return get_lexer_by_name(_LEXERS.get(language, language))
