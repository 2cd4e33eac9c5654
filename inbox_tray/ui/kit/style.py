"""One flat look for Qt's own controls, in the colours of the system's palette."""

from string import Template
from typing import cast

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from inbox_tray.support.files import RESOURCES
from inbox_tray.ui.kit.theme import RADIUS, Tone, accent, base, colour, hairline, is_dark, mix, primary

_GOOD_AS_THEY_ARE = ("macos", "windows11")


def apply_style() -> None:
    """Once, before any window is made."""
    app = cast(QApplication, QApplication.instance())
    if app.styleSheet() or app.style().name() in _GOOD_AS_THEY_ARE:
        return
    # Without it, a style sheet stops a widget's font and palette from reaching its children.
    app.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
    app.setStyle("fusion")
    app.setStyleSheet(style_sheet())
    # The new palette comes after the signal.
    app.styleHints().colorSchemeChanged.connect(
        lambda: QTimer.singleShot(0, lambda: app.setStyleSheet(style_sheet()))
    )


def style_sheet() -> str:
    text, back = colour(Tone.TEXT), base()
    raised = 0.08 if is_dark() else 0
    colours = {
        "text": text,
        "base": back,
        "muted": colour(Tone.MUTED),
        "faint": mix(text, back, 0.38),
        "outline": mix(text, back, 0.24),
        "hairline": hairline(),
        "button": mix(text, back, raised),
        "hovered": mix(text, back, raised + 0.06),
        "pressed": mix(text, back, raised + 0.13),
        "accent": accent(),
        "selected": mix(accent(), back, 0.22),
        "primary": primary(),
        "primary_pressed": primary().darker(118),
    }
    return Template((RESOURCES / "style" / "flat.qss").read_text(encoding="utf-8")).substitute(
        {name: each.name() for name, each in colours.items()},
        radius=f"{RADIUS}px",
        folder=(RESOURCES / "style").as_posix(),
    )
