"""The ways to pause protection, the same in the window and in the tray."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from inbox_tray.support.language import tr
from inbox_tray.support.text import Text

_MINUTES = {15: Text("For 15 minutes"), 60: Text("For an hour"), None: Text("Until I resume it")}


def offer_pauses(menu: QMenu, pause: Callable[[int | None], object]) -> None:
    for minutes, caption in _MINUTES.items():
        menu.addAction(tr(caption), partial(pause, minutes))
