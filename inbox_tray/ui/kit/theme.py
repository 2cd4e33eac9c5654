"""Colours, fonts and distances, all derived from the system's own."""

from enum import Enum, auto
from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QGuiApplication,
    QIcon,
    QIconEngine,
    QPainter,
    QPalette,
    QPixmap,
)
from PySide6.QtSvg import QSvgRenderer

from inbox_tray.support.files import RESOURCES

TIGHT, GAP, MARGIN, SECTION = 4, 8, 16, 20
RADIUS = 6
BADGE, ON_BADGE = QColor("#f5b429"), QColor("#2b1d00")
"""The amber fill of a count, and the figure on it."""
_OWN_ACCENT = "#3b7ff0"


class Tone(Enum):
    TEXT = auto()
    MUTED = auto()
    ACCENT = auto()
    AMBER = auto()
    DANGER = auto()
    SUCCESS = auto()


# On a light and on a dark background. Each is dark or light enough for small text.
_FIXED = {
    Tone.AMBER: ("#935800", "#f5b947"),
    Tone.DANGER: ("#c0271d", "#ff8a80"),
    Tone.SUCCESS: ("#1a7238", "#6fd08c"),
}


def is_dark() -> bool:
    palette = QGuiApplication.palette()
    return palette.base().color().lightness() < palette.text().color().lightness()


def mix(front: QColor, back: QColor, share: float) -> QColor:
    """`share` of `front`, painted over `back`."""
    return QColor.fromRgbF(
        front.redF() * share + back.redF() * (1 - share),
        front.greenF() * share + back.greenF() * (1 - share),
        front.blueF() * share + back.blueF() * (1 - share),
    )


def base() -> QColor:
    return QGuiApplication.palette().base().color()


def accent() -> QColor:
    """Some platform themes leave the accent black, and a few the highlight too."""
    palette = QGuiApplication.palette()
    offered = (palette.accent().color(), palette.highlight().color())
    return next((each for each in offered if 24 < each.lightness() < 240), QColor(_OWN_ACCENT))


def colour(tone: Tone) -> QColor:
    """For text and icons."""
    if tone in _FIXED:
        return QColor(_FIXED[tone][is_dark()])
    palette = QGuiApplication.palette()
    text = palette.text().color()
    if tone is Tone.ACCENT:
        return mix(text, accent(), 0.25)
    return mix(text, base(), 0.62) if tone is Tone.MUTED else text


def wash(tone: Tone) -> QColor:
    """A faint background, on which text of any tone can be read."""
    if tone in (Tone.TEXT, Tone.MUTED):
        return mix(colour(Tone.TEXT), base(), 0.05)
    return mix(BADGE, base(), 0.18) if tone is Tone.AMBER else mix(colour(tone), base(), 0.11)


def hairline() -> QColor:
    return mix(colour(Tone.TEXT), base(), 0.14)


def primary() -> QColor:
    """The accent, dark enough to carry white words."""
    fill = accent()
    while 0.2126 * fill.redF() ** 2.2 + 0.7152 * fill.greenF() ** 2.2 + 0.0722 * fill.blueF() ** 2.2 > 0.18:
        fill = fill.darker(105)
    return fill


def font(scale: float = 1, *, bold: bool = False, mono: bool = False) -> QFont:
    usual = QGuiApplication.font()
    chosen = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont) if mono else QFont(usual)
    chosen.setPointSizeF(usual.pointSizeF() * scale)
    chosen.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return chosen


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
