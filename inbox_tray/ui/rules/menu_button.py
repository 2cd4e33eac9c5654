"""A button that drops a menu."""

from collections.abc import Callable

from PySide6.QtWidgets import QMenu

from inbox_tray.support.text import Text
from inbox_tray.ui.kit.widgets import Button


class MenuButton(Button):
    """The menu is filled each time it opens, so it is never stale or in the wrong language."""

    def __init__(self, text: Text, icon_name: str, fill: Callable[[QMenu], object]) -> None:
        super().__init__(text, icon_name=icon_name)
        self._fill = fill
        self.choices = QMenu(self)
        self.choices.setToolTipsVisible(True)
        # `setMenu` would open it in a nested event loop on some platforms.
        self.clicked.connect(self._drop)

    def _drop(self) -> None:
        self.choices.clear()
        self._fill(self.choices)
        self.choices.popup(self.mapToGlobal(self.rect().bottomLeft()))
