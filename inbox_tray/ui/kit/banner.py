"""A tinted strip with a sentence in it: how a screen tells of a problem without stopping anything."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from inbox_tray.support.errors import Problem
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.painting import rounded, smooth_painter
from inbox_tray.ui.kit.theme import GAP, RADIUS, TIGHT, Tone, wash
from inbox_tray.ui.kit.widgets import Glyph, IconButton, Label, row

_ICONS = {Tone.DANGER: "error", Tone.AMBER: "warning", Tone.SUCCESS: "done"}
_TOAST_MS = 12_000


class Banner(QWidget):
    """Hidden until it has something to `tell`. Put it in a layout."""

    dismissed = Signal()

    def __init__(self, *buttons: QWidget, closable: bool = True, rounded: bool = True) -> None:
        super().__init__()
        self._tone, self._radius = Tone.DANGER, RADIUS if rounded else 0
        self._glyph = Glyph("error")
        self.label = Label(wrap=True)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.label.setMargin(TIGHT // 2)
        layout = row(self._glyph, self.label, *buttons)
        layout.setStretchFactor(self.label, 1)
        layout.setContentsMargins(GAP + TIGHT, GAP - 2, GAP, GAP - 2)
        if closable:
            self.close_button = IconButton("close", Text("Dismiss"), self._dismiss)
            layout.addWidget(self.close_button)
        self.setLayout(layout)
        self.hide()

    def tell(self, text: str | Text, tone: Tone = Tone.DANGER, icon_name: str = "") -> None:
        before = self.label.text() if self.isVisible() else ""
        self._tone = tone
        self._glyph.draw(icon_name or _ICONS.get(tone, "info"), tone)
        self.label.say(text)
        self.show()
        self.update()
        if self.label.text() != before and QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, self.label.text()))

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Show the `Problem` that the block raises. What was shown before goes away."""
        self.hide()
        try:
            yield
        except Problem as problem:
            self.tell(problem.text)

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            rounded(painter, self.rect(), wash(self._tone), self._radius)

    def _dismiss(self) -> None:
        self.hide()
        self.dismissed.emit()


class Toast(Banner):
    """Good news goes by itself, though not from under the pointer. A warning or an error stays."""

    def __init__(self, *buttons: QWidget) -> None:
        super().__init__(*buttons, rounded=False)
        self._leaving = QTimer(self, interval=_TOAST_MS)
        self._leaving.timeout.connect(self._leave)

    def tell(self, text: str | Text, tone: Tone = Tone.DANGER, icon_name: str = "") -> None:
        super().tell(text, tone, icon_name)
        if tone in (Tone.DANGER, Tone.AMBER):
            self._leaving.stop()
        else:
            self._leaving.start()

    def is_needed(self) -> bool:
        return self.underMouse()

    def _leave(self) -> None:
        if not self.is_needed():
            self._leaving.stop()
            self.hide()
