"""The control token. Only its hash is kept, so it is on the screen once, until this card is left."""

from PySide6.QtGui import QGuiApplication, QHideEvent
from PySide6.QtWidgets import QLineEdit

from inbox_tray.core import Home
from inbox_tray.support.text import Text
from inbox_tray.surface import TOKEN_VARIABLE
from inbox_tray.ui.kit.text import name_for_readers
from inbox_tray.ui.kit.theme import Tone, font
from inbox_tray.ui.kit.widgets import Button, Glyph
from inbox_tray.ui.preferences.form import FormRow, SettingsCard


class TokenCard(SettingsCard):
    def __init__(self, home: Home) -> None:
        self._home = home
        self.make = Button("", self._ask)
        self.status = FormRow(Text("Control token"), "", self.make)

        self.confirm, self.cancel = (
            Button(Text("Replace it"), self._renew),
            Button(Text("Cancel"), self._rest),
        )
        self.question = FormRow(
            Text("Replace the token?"), Text("The old one stops working at once."), self.confirm, self.cancel
        )

        self.field = QLineEdit(readOnly=True)
        self.field.setFont(font(mono=True))
        name_for_readers(self.field, Text("Your new token"))
        self.copy = Button("", self._copy, icon_name="copy")
        once = Text("Copy it now, into a password manager. It is shown only this once.")
        self.fresh = FormRow(Text("Your new token"), once, self.copy, below=self.field)

        warning = FormRow(
            Text("Keep it away from your agents"),
            Text(
                "Do not export {variable} in a shell that starts an agent, or save it where one can read it. "
                "With it, an agent could approve its own requests.",
                variable=TOKEN_VARIABLE,
            ),
            before=Glyph("warning", Tone.AMBER, 20),
        )
        super().__init__(self.status, self.question, self.fresh, warning)
        self._forget()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # as it is for a window that is only minimised
            self._forget()

    def _ask(self) -> None:
        if self._is_stored():
            self.question.show()
            self.cancel.setFocus()
        else:
            self._renew()

    def _renew(self) -> None:
        with self.status.banner.catching():
            self.field.setText(self._home.tokens.renew_control())
            self.field.setCursorPosition(0)
            self.copy.say(Text("Copy"))
            self.fresh.show()
        self._rest()

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.field.text())
        self.copy.say(Text("Copied"))

    def _rest(self) -> None:
        (self.copy if self.field.text() else self.make).setFocus()
        self.question.hide()
        self._show_status()

    def _forget(self) -> None:
        self.field.setText("")
        self.fresh.hide()
        self.question.hide()
        self._show_status()

    def _show_status(self) -> None:
        self.make.say(Text("Renew…") if self._is_stored() else Text("Make a token"))
        if self._is_stored():
            self.status.explain(Text("One is set. If it is lost or has leaked, renew it."))
        elif self._home.tokens.has_control:
            self.status.explain(
                Text("{variable} gives one for this run. None is stored.", variable=TOKEN_VARIABLE)
            )
        else:
            self.status.explain(Text("There is none, so only this app can approve and deny."))

    def _is_stored(self) -> bool:
        return self._home.paths.control_token_hash.exists()
