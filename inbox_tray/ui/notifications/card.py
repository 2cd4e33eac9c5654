"""The app's own notifications, for a system that has none or gives them no buttons."""

import math
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QFont,
    QGuiApplication,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QTextDocument,
)
from PySide6.QtWidgets import QWidget

from inbox_tray.notify import ButtonAction, Notification, Respond
from inbox_tray.support.language import tr
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.text import in_each_language
from inbox_tray.ui.kit.theme import BADGE, GAP, MARGIN, TIGHT, Tone, base, colour, font, mix
from inbox_tray.ui.kit.widgets import STRETCH, Button, IconButton, Label, column, row

_WIDTH_IN_EMS = 30
_SHOWN_MS = 30_000
# A click that was meant for whatever lay there a moment ago must not decide anything.
_DEAF_MS = 600


class PopupCards:
    """They stack up from the screen's bottom right corner. One that is up never moves."""

    def __init__(self, respond: Respond) -> None:
        self._respond = respond
        self._up: dict[str, PopupCard] = {}

    def show(self, key: str, notification: Notification) -> None:
        card = PopupCard(notification)
        card.answered.connect(partial(self._on_answer, key, notification))
        card.dismissed.connect(partial(self.withdraw, key))
        while (corner := self._room_for(card)) is None:
            self.withdraw(next(iter(self._up)))
        card.move(corner)
        card.show()
        self._up[key] = card

    def withdraw(self, key: str) -> None:
        if card := self._up.pop(key, None):
            card.hide()
            card.deleteLater()

    def _on_answer(self, key: str, notification: Notification, action: str) -> None:
        self.withdraw(key)
        self._respond(notification, ButtonAction(action))

    def _room_for(self, card: "PopupCard") -> QPoint | None:
        screen = QGuiApplication.primaryScreen().availableGeometry().adjusted(0, MARGIN, -MARGIN, -MARGIN)
        place = QRect(card.rect())
        place.moveBottomRight(screen.bottomRight())
        for taken in sorted((other.geometry() for other in self._up.values()), key=QRect.top, reverse=True):
            if place.intersects(taken):
                place.moveBottom(taken.top() - GAP)
        return place.topLeft() if place.top() >= screen.top() or not self._up else None


class PopupCard(QWidget):
    answered = Signal(str)
    dismissed = Signal()

    def __init__(self, notification: Notification) -> None:
        super().__init__(
            None,
            Qt.WindowType.Tool
            | Qt.WindowType.FramelessWindowHint
            | Qt.WindowType.WindowStaysOnTopHint
            | Qt.WindowType.WindowDoesNotAcceptFocus,
        )
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_MacAlwaysShowToolWindow)
        self.notification = notification
        self.setFixedWidth(self.fontInfo().pixelSize() * _WIDTH_IN_EMS + 2 * MARGIN)
        self.buttons = {
            action: Button(text, partial(self._answer, action))
            for action, text in notification.buttons.items()
        }
        self.close_button = IconButton("close", Text("Dismiss"), self.dismissed.emit)
        heading = row(Label(notification.title, wrap=True, font=font(bold=True)), self.close_button)
        heading.setStretch(0, 1)
        lines = [
            _PopupLine(text, font(mono=notification.quotes and not index), self.width() - 2 * MARGIN)
            for index, text in enumerate(notification.lines)
        ]
        layout = column(heading, column(*lines, gap=TIGHT), row(STRETCH, *self.buttons.values()))
        layout.setContentsMargins(MARGIN, GAP, MARGIN, GAP + TIGHT)
        self.setLayout(layout)
        self._fit()
        in_each_language(self, lambda: self.setWindowTitle(tr("Inbox Tray notification")))

        self._deaf = QTimer(self, singleShot=True)
        self._deaf.start(_DEAF_MS)
        leaving = QTimer(self)
        leaving.timeout.connect(self._leave_if_unread)
        leaving.start(_SHOWN_MS)

    @property
    def takes_clicks(self) -> bool:
        return not self._deaf.isActive()

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() is QEvent.Type.LayoutRequest:  # its words are in another language
            self._fit()
        return handled

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint()):
            self._answer(ButtonAction.CLICK)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), mix(colour(Tone.TEXT), base(), 0.3))
            painter.fillRect(self.rect().adjusted(1, 1, -1, -1), base())
            painter.fillRect(0, 0, TIGHT, self.height(), BADGE)

    def _fit(self) -> None:
        self.setFixedHeight(self.heightForWidth(self.width()))

    def _answer(self, action: ButtonAction) -> None:
        if self.takes_clicks:
            self.answered.emit(action.value)

    def _leave_if_unread(self) -> None:
        if not self.underMouse():
            self.dismissed.emit()


class _PopupLine(QWidget):
    """Unlike a label, it breaks a long word, so nothing is out of sight."""

    def __init__(self, text: Text, face: QFont, width: int) -> None:
        super().__init__()
        self._text = text
        self._document = QTextDocument(self)
        self._document.setDocumentMargin(0)
        self._document.setDefaultFont(face)
        self._document.setTextWidth(width)
        in_each_language(self, self._word)

    def paintEvent(self, event: QPaintEvent) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette.setColor(QPalette.ColorRole.Text, colour(Tone.TEXT))
        with QPainter(self) as painter:
            self._document.documentLayout().draw(painter, context)

    def _word(self) -> None:
        self._document.setPlainText(words := tr(self._text))
        self.setAccessibleName(words)
        self.setFixedHeight(math.ceil(self._document.size().height()))
