"""The tray icon. With requests waiting, it is an amber sheet with their number, standing in the tray.

Every part has a solid ground of its own, since no desktop says whether its panel is light or dark.
"""

from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QGuiApplication, QIcon, QPainter, QPixmap

from inbox_tray.inbox.requests import Counts
from inbox_tray.support.files import RESOURCES
from inbox_tray.ui.kit.painting import rounded, smooth_painter
from inbox_tray.ui.kit.theme import BADGE, ON_BADGE

# Each is painted on its own pixel grid, because a scaled figure blurs.
SIZES = (16, 20, 22, 24, 32, 44, 48, 64)
_PAUSED_SHEET, _ALARMED_SHEET = QColor("#cfd4db"), QColor("#d32f23")


@dataclass(frozen=True)
class Look:
    figure: str
    paused: bool
    held: bool
    alarmed: bool = False
    """An agent has lost its gate."""

    @classmethod
    def of(cls, counts: Counts, *, paused: bool, alarmed: bool = False) -> "Look":
        figure = "99+" if counts.pending > 99 else str(counts.pending or "")
        return cls(figure, paused, bool(counts.held), alarmed)


def draw_icon(look: Look) -> QIcon:
    icon = QIcon()
    for side in SIZES:
        icon.addPixmap(_draw(look, side))
    return icon


def _draw(look: Look, side: int) -> QPixmap:
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with smooth_painter(pixmap) as painter:
        if has_sheet := look.figure or look.paused or look.alarmed:
            fill = _ALARMED_SHEET if look.alarmed else BADGE if look.figure else _PAUSED_SHEET
            rounded(painter, QRect(0, 0, side, side * 7 // 8), fill, side / 8)
            _drawing("front-off" if look.paused else "front-on").paint(painter, pixmap.rect())
        else:
            _drawing("empty-on").paint(painter, pixmap.rect())
        if look.alarmed:
            _draw_exclamation(painter, side, round(side * 11 / 16))
        elif look.paused:
            _draw_bars(painter, side, round(side * 11 / 16))
        elif look.figure:
            _draw_figure(painter, look.figure, side, round(side * 11 / 16))
        mark = round(side * (0.39 if has_sheet else 0.56))
        if look.held:
            _drawing("held").paint(painter, side - mark, side - mark, mark, mark)
    return pixmap


def _draw_bars(painter: QPainter, width: int, height: int) -> None:
    """They take the figure's place, since a mark in a corner is only a smudge at this size."""
    bar, margin = round(width * 3 / 16), round(height / 6)
    gap = width - 2 * bar - 2 * round(width / 4)
    for left in (round(width / 4), round(width / 4) + bar + gap):
        painter.fillRect(left, margin, bar, height - 2 * margin, ON_BADGE)


def _draw_exclamation(painter: QPainter, width: int, height: int) -> None:
    stroke, top = 2 * max(1, round(width / 14)), max(1, round(height / 9))
    left, dot = (width - stroke) // 2, height - stroke
    painter.fillRect(left, top, stroke, dot - 2 * top, Qt.GlobalColor.white)
    painter.fillRect(left, dot, stroke, stroke, Qt.GlobalColor.white)


def _draw_figure(painter: QPainter, figure: str, width: int, height: int) -> None:
    digits, stroke = figure.removesuffix("+"), max(1, round(width / 16))
    # A font's own plus is as wide as a digit, which leaves too little room at 16 pixels.
    plus = 3 * stroke if digits != figure else 0
    font = _font(len(digits), width - plus - width // 20 * 2, height * 3 // 4)
    ink = QFontMetrics(font).tightBoundingRect(digits)
    corner = QPoint((width - plus - ink.width() + 1) // 2, (height - ink.height() + 1) // 2)
    painter.setFont(font)
    painter.setPen(ON_BADGE)
    painter.drawText(corner - ink.topLeft(), digits)
    if plus:
        left, top = corner.x() + ink.width(), (height - plus) // 2
        painter.fillRect(left, top + stroke, plus, stroke, ON_BADGE)
        painter.fillRect(left + stroke, top, stroke, plus, ON_BADGE)


@cache
def _font(digits: int, width: int, height: int) -> QFont:
    """The largest that fits any figure of this length, so that the badge keeps still as it counts."""
    font = QFont(QGuiApplication.font())
    font.setBold(True)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    size = height * 2
    while size > 5:
        font.setPixelSize(size)
        ink = QFontMetrics(font).tightBoundingRect("8" * digits)
        if ink.width() <= width and ink.height() <= height:
            break
        # Each size that is tried loads a font engine, so this goes straight to the likely one.
        size = min(size - 1, round(size * min(width / ink.width(), height / ink.height())))
    return font


@cache
def _drawing(name: str) -> QIcon:
    return QIcon(str(RESOURCES / "icons" / "tray" / f"{name}.svg"))
