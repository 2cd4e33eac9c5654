"""The switch for starting at login. The system keeps its state, not `config.json`."""

from PySide6.QtGui import QShowEvent

from inbox_tray.core import Home
from inbox_tray.setup.login import login_entry
from inbox_tray.support.text import Text
from inbox_tray.ui.preferences.form import Card, Row, name
from inbox_tray.ui.preferences.switch import Switch


class LoginSwitch(Card):
    def __init__(self, home: Home) -> None:
        self._entry = login_entry(home.paths)
        self.switch = Switch()
        title = Text("Start at login")
        self.row = Row(title, Text("Inbox Tray is in the tray before your agents need it."), self.switch)
        super().__init__(self.row)
        name(self.switch, title)
        self.switch.clicked.connect(self._change)

    def showEvent(self, event: QShowEvent) -> None:
        self.switch.setChecked(self._entry.is_on())

    def _change(self, wanted: bool) -> None:
        with self.row.banner.catching():
            if wanted:
                self._entry.add()
            else:
                self._entry.remove()
        self.switch.setChecked(self._entry.is_on())
