"""The line drawings in resources/icons, in the colours of the moment."""

from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QIconEngine, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer

from inbox_tray.support.files import RESOURCES
from inbox_tray.ui.kit.theme import Tone, colour


def icon(name: str, tone: Tone = Tone.TEXT) -> QIcon:
    """It follows the palette by itself."""
    return QIcon(_Tinted(name, tone))


def paint_icon(painter: QPainter, name: str, area: QRect | QRectF, ink: QColor) -> None:
    _drawing(name, ink.name()).render(painter, QRectF(area))


@lru_cache(maxsize=256)
def _drawing(name: str, ink: str) -> QSvgRenderer:
    source = (RESOURCES / "icons" / f"{name}.svg").read_bytes()
    drawing = QSvgRenderer(source.replace(b"currentColor", ink.encode()))
    drawing.setAspectRatioMode(Qt.AspectRatioMode.KeepAspectRatio)
    return drawing


class _Tinted(QIconEngine):
    def __init__(self, name: str, tone: Tone) -> None:
        super().__init__()
        self._name, self._tone = name, tone

    def clone(self) -> QIconEngine:
        return _Tinted(self._name, self._tone)

    def paint(self, painter: QPainter, area: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        palette = QGuiApplication.palette()
        if mode is QIcon.Mode.Disabled:
            ink = palette.color(QPalette.ColorGroup.Disabled, QPalette.ColorRole.Text)
        else:
            ink = palette.highlightedText().color() if mode is QIcon.Mode.Selected else colour(self._tone)
        paint_icon(painter, self._name, area, ink)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, pixmap.rect(), mode, state)
        return pixmap
