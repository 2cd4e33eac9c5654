"""The small shapes that painted widgets and rows are made of."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPaintDevice, QPainter

from inbox_tray.ui.kit.theme import GAP, RADIUS, TIGHT, Tone, accent, colour


def smooth_painter(device: QPaintDevice) -> QPainter:
    """Use it in a `with`."""
    painter = QPainter(device)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return painter


def rounded(painter: QPainter, area: QRect | QRectF, fill: QColor, radius: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(fill)
    painter.drawRoundedRect(area, radius, radius)


def paint_selection(painter: QPainter, row: QRect, *, focused: bool) -> None:
    """The same in every list. It is pale, so the row's words keep their colours."""
    fill = accent() if focused else colour(Tone.TEXT)
    fill.setAlphaF(0.22 if focused else 0.09)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    rounded(painter, row.adjusted(TIGHT, 1, -TIGHT, -1), fill, RADIUS)


def write(painter: QPainter, line: QRect, text: str, face: QFont, tone: Tone = Tone.TEXT) -> None:
    """From the left of `line`, cut short to fit."""
    painter.setFont(face)
    painter.setPen(colour(tone))
    fitting = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, line.width())
    painter.drawText(line, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextForceLeftToRight, fitting)


def take_right(line: QRect, width: int, height: int, gap: int = GAP) -> QRect:
    """Cut a box off the right end of `line`."""
    box = QRect(line.right() + 1 - width, line.top() + (line.height() - height) // 2, width, height)
    line.setRight(box.left() - gap)
    return box


def pill(painter: QPainter, line: QRect, text: str, face: QFont, ink: QColor, fill: QColor) -> None:
    """At the right end of `line`, which gives up the room."""
    painter.setFont(face)
    metrics = painter.fontMetrics()
    height = metrics.height() + 2
    box = take_right(line, max(height, metrics.horizontalAdvance(text) + GAP + TIGHT), height, TIGHT + 1)
    rounded(painter, box, fill, height / 2)
    painter.setPen(ink)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
