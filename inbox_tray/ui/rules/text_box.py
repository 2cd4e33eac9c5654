"""A plain text box that grows with its text, and a spelling that lets it hold any string."""

import math
import re

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QTextOption
from PySide6.QtWidgets import QSizePolicy, QTextEdit

from inbox_tray.support.text import reveal
from inbox_tray.ui.kit.theme import font

_CODE_POINT = r"U\+((?!D[89A-F])[0-9A-F]{4}|(?:10|[1-9A-F])[0-9A-F]{4})>"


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
