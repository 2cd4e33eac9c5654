"""Small widgets that follow the language and the palette by themselves."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent, QPalette, QPen, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from inbox_tray.support.text import Text
from inbox_tray.ui import activation
from inbox_tray.ui.kit.painting import smooth_painter
from inbox_tray.ui.kit.text import in_each_language, plain_caption, plain_tooltip, shown
from inbox_tray.ui.kit.theme import BADGE, GAP, RADIUS, TIGHT, Tone, colour, font, hairline, icon, paint_icon

STRETCH = None
"""In a `row` or a `column`, the place that takes the spare room."""

Box = TypeVar("Box", bound=QBoxLayout)


def row(*parts: QWidget | QLayout | None, gap: int = GAP, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, gap, margin)


def column(*parts: QWidget | QLayout | None, gap: int = GAP, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, margin)


def _filled(box: Box, parts: tuple[QWidget | QLayout | None, ...], gap: int, margin: int) -> Box:
    box.setSpacing(gap)
    box.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            box.addStretch()
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part)
    return box


def bring_forward(window: QWidget) -> None:
    if window.isVisible():
        activation.insist(window)
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    window.activateWindow()


class Label(QLabel):
    """Plain text. A `Text` is translated, and a string is shown as it is."""

    def __init__(
        self, text: str | Text = "", tone: Tone = Tone.TEXT, *, wrap: bool = False, font: QFont | None = None
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        if font:
            self.setFont(font)
        self.say(text, tone)

    def say(self, text: str | Text, tone: Tone | None = None) -> None:
        self._text = text
        self.setText(shown(text))
        if tone:
            self._tone = tone
            self.update()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.LanguageChange:
            self.setText(shown(self._text))
        super().changeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        # A label that sets its own colour is not told of a new theme, so it looks each time.
        palette, ink = self.palette(), colour(self._tone)
        if palette.color(QPalette.ColorGroup.Active, self.foregroundRole()) != ink:
            for group in (QPalette.ColorGroup.Active, QPalette.ColorGroup.Inactive):
                palette.setColor(group, self.foregroundRole(), ink)
            self.setPalette(palette)
        super().paintEvent(event)


class Button(QPushButton):
    def __init__(
        self, text: str | Text, pressed: Callable[[], object] | None = None, *, icon_name: str = ""
    ) -> None:
        super().__init__()
        self.setAutoDefault(False)
        if icon_name:
            self.setIcon(icon(icon_name))
        if pressed:
            self.clicked.connect(lambda: pressed())
        self.say(text)

    def say(self, text: str | Text) -> None:
        self._text = text
        self.setText(plain_caption(shown(text)))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.LanguageChange:
            self.say(self._text)
        super().changeEvent(event)


class LinkButton(Button):
    """Only words, in the accent colour: for what must not compete with a screen's real buttons."""

    def __init__(self, text: str | Text, pressed: Callable[[], object] | None = None) -> None:
        super().__init__(text, pressed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return self.fontMetrics().size(Qt.TextFlag.TextShowMnemonic, self.text()) + QSize(2, 2)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        face = self.font()
        face.setUnderline(self.hasFocus() or self.underMouse())
        with QPainter(self) as painter:
            painter.setFont(face)
            painter.setPen(colour(Tone.ACCENT if self.isEnabled() else Tone.MUTED))
            flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextShowMnemonic
            painter.drawText(self.rect(), flags, self.text())


class PageButton(Button):
    """One of a row that chooses the window's page."""

    _ICON = 16

    def __init__(self, icon_name: str, text: Text, pressed: Callable[[], object]) -> None:
        super().__init__(text, pressed)
        self._icon_name, self._has_dot, self._has_words = icon_name, False, True
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_words(self, beside_icon: bool) -> None:
        self._has_words = beside_icon
        self.updateGeometry()

    def show_dot(self, has_dot: bool) -> None:
        if has_dot != self._has_dot:
            self._has_dot = has_dot
            self.update()

    def sizeHint(self) -> QSize:
        metrics = QFontMetrics(font(bold=True))
        words = metrics.horizontalAdvance(self.text()) + GAP if self._has_words else 0
        return QSize(words + self._ICON + 3 * GAP, metrics.height() + GAP + TIGHT)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        ink, area = colour(Tone.ACCENT if self.isChecked() else Tone.TEXT), self.rect()
        box = QRect(GAP + TIGHT, (area.height() - self._ICON) // 2, self._ICON, self._ICON)
        with smooth_painter(self) as painter:
            painter.setPen(QPen(colour(Tone.ACCENT)) if self.hasFocus() else QPen(Qt.PenStyle.NoPen))
            fill = colour(Tone.ACCENT if self.isChecked() else Tone.TEXT)
            fill.setAlphaF(0.15 if self.isChecked() else 0.07 if self.underMouse() else 0)
            painter.setBrush(fill)
            painter.drawRoundedRect(area.adjusted(1, 1, -1, -1), RADIUS, RADIUS)
            paint_icon(painter, self._icon_name, box, ink)
            if self._has_dot:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(BADGE)
                painter.drawEllipse(box.topRight(), TIGHT, TIGHT)
            painter.setFont(font(bold=self.isChecked()))
            painter.setPen(ink)
            words = self.text() if self._has_words else ""
            painter.drawText(area.adjusted(box.right() + GAP, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, words)


class IconButton(QToolButton):
    """A flat button whose words are its tooltip and its accessible name."""

    def __init__(self, icon_name: str, text: Text, pressed: Callable[[], object] | None = None) -> None:
        super().__init__()
        self.setAutoRaise(True)
        self.setIcon(icon(icon_name))
        if pressed:
            self.clicked.connect(lambda: pressed())
        self.say(text)

    def say(self, text: Text) -> None:
        self._text = text
        self.setText(plain_caption(shown(text)))
        self.setToolTip(plain_tooltip(shown(text)))
        self.setAccessibleName(shown(text))

    def show_words(self, beside_icon: bool) -> None:
        styles = Qt.ToolButtonStyle
        self.setToolButtonStyle(styles.ToolButtonTextBesideIcon if beside_icon else styles.ToolButtonIconOnly)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.LanguageChange:
            self.say(self._text)
        super().changeEvent(event)


class Glyph(QWidget):
    """An icon that is only looked at. By default it is as tall as a line of text."""

    def __init__(self, name: str, tone: Tone = Tone.MUTED, size: int = 0) -> None:
        super().__init__()
        side = size or max(16, self.fontMetrics().height())
        self.setFixedSize(side, side)
        self.draw(name, tone)

    def draw(self, name: str, tone: Tone) -> None:
        self._name, self._tone = name, tone
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_icon(painter, self._name, self.rect(), colour(self._tone))


class Hairline(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(1)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), hairline())


class DropMenu(QMenu):
    """`setMenu` would open it in a nested event loop on some platforms."""

    def __init__(self, button: QAbstractButton, fill: Callable[[QMenu], object]) -> None:
        super().__init__(button)
        self._button, self._fill = button, fill
        self.setToolTipsVisible(True)

    def drop(self) -> None:
        self.clear()
        self._fill(self)
        self.popup(self._button.mapToGlobal(self._button.rect().bottomLeft()))


class MenuButton(Button):
    def __init__(self, text: Text, icon_name: str, fill: Callable[[QMenu], object]) -> None:
        super().__init__(text, icon_name=icon_name)
        self.choices = DropMenu(self, fill)
        self.clicked.connect(self.choices.drop)


class ChoiceBox(QComboBox):
    edited = Signal(object)

    def __init__(self, labels: Mapping[Any, str | Text]) -> None:
        super().__init__()
        self._values = list(labels)
        self.addItems([""] * len(labels))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.activated.connect(lambda: self.edited.emit(self.value))
        in_each_language(self, lambda: self._word(labels))

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()]

    def display(self, value: object) -> None:
        self.setCurrentIndex(self._values.index(value))

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past it must not change it: a deny rule could become an allow rule."""
        event.ignore()

    def _word(self, labels: Mapping[Any, str | Text]) -> None:
        for index, label in enumerate(labels.values()):
            self.setItemText(index, shown(label))
