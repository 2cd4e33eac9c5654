"""An on-off switch. To the keyboard and to screen readers it is a check box."""

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QStyle, QStyleOptionButton

from inbox_tray.ui.kit.theme import Tone, base, colour, mix

_RING = 3


class Switch(QCheckBox):
    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        height = max(20, self.fontMetrics().height() + 2)
        return QSize(round(height * 1.8) + 2 * _RING, height + 2 * _RING)

    def hitButton(self, point: QPoint) -> bool:
        return self.rect().contains(point)

    def paintEvent(self, event: QPaintEvent) -> None:
        track = QRectF(self.rect()).adjusted(_RING, _RING, -_RING, -_RING)
        radius, accent = track.height() / 2, self.palette().accent().color()
        knob = track.right() - radius if self.isChecked() else track.left() + radius
        option = QStyleOptionButton()
        self.initStyleOption(option)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.hasFocus() and QStyle.StateFlag.State_KeyboardFocusChange in option.state:
                painter.setPen(QPen(colour(Tone.ACCENT), 1.5))
                painter.drawRoundedRect(track.adjusted(-2, -2, 2, 2), radius + 2, radius + 2)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(accent if self.isChecked() else mix(colour(Tone.TEXT), base(), 0.3))
            painter.drawRoundedRect(track, radius, radius)
            painter.setBrush(QColor("white"))
            painter.drawEllipse(QPointF(knob, track.center().y()), radius - 2.5, radius - 2.5)
