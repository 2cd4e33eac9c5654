"""Plain text for the places where Qt would read markup, and wording that follows the language."""

import html
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QLineEdit, QWidget

from inbox_tray.support.language import tr
from inbox_tray.support.text import Text


def shown(text: str | Text) -> str:
    """A `Text` is translated. A string is someone's own words, and stays as it is."""
    return tr(text) if isinstance(text, Text) else text


def plain_tooltip(text: str) -> str:
    """A tooltip has no plain mode, so this is markup that shows `text` letter for letter."""
    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>' if text else ""


def plain_caption(text: str) -> str:
    """For a button, a tab or a menu, where `&` marks a mnemonic."""
    return text.replace("&", "&&")


def in_each_language(widget: QWidget, word: Callable[[], object]) -> None:
    """Call `word` now, and whenever the language changes while `widget` lives."""
    _LanguageListener(widget, word)
    word()


def name_for_readers(widget: QWidget, text: Text) -> None:
    in_each_language(widget, lambda: widget.setAccessibleName(tr(text)))


def name_field(field: QLineEdit, text: Text) -> None:
    """For a field with no label beside it: the words stand in it while it is empty."""
    name_for_readers(field, text)
    in_each_language(field, lambda: field.setPlaceholderText(tr(text)))


class _LanguageListener(QObject):
    """A widget passes `LanguageChange` on to all its children."""

    def __init__(self, widget: QWidget, word: Callable[[], object]) -> None:
        super().__init__(widget)
        self._word = word

    def event(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.LanguageChange:
            self._word()
        return super().event(event)
