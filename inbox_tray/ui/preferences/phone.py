"""One chat service: how its link stands, and pairing it."""

import asyncio

import segno
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from inbox_tray.inbox import Venue
from inbox_tray.notify.chat.phones import KEPT_IN_A_FILE, SERVICES, Bot, PairingStep, Phones, what_it_sees
from inbox_tray.support.language import tr
from inbox_tray.support.masking import MASK
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.parts import holder
from inbox_tray.ui.kit.text import in_each_language, name_field, name_for_readers
from inbox_tray.ui.kit.theme import Tone
from inbox_tray.ui.kit.widgets import STRETCH, Button, Glyph, LinkButton, column, row
from inbox_tray.ui.preferences.form import FormRow, SettingsCard, follow

_HOW = {
    Venue.FEISHU: (
        Text("Make an app with one scan"),
        Text("Leave the id and the secret empty to make a new app, or give those of an existing one."),
    ),
    Venue.TELEGRAM: (
        Text("Make a bot"),
        Text("In Telegram, send /newbot to @BotFather, and paste the token that it gives you."),
    ),
}
_SIDE = 260


class PhoneCard(SettingsCard):
    def __init__(self, phones: Phones, tasks: Tasks, service: Venue) -> None:
        self._phones, self._tasks, self._service = phones, tasks, service
        self._pairing: asyncio.Task[None] | None = None
        is_feishu = service is Venue.FEISHU

        self.glyph = Glyph("phone", Tone.MUTED, 20)
        self.pair, self.cancel = Button(Text("Pair…"), self._ask), Button(Text("Cancel"), self._rest)
        self.remove = Button(Text("Unpair"), lambda: tasks.start(self._unpair(), "unpair a phone"))
        title = Text("Feishu or Lark") if is_feishu else SERVICES[service]
        self.status = FormRow(title, "", self.pair, self.cancel, self.remove, before=self.glyph)

        self.warning = FormRow(
            Text("Before you pair"), what_it_sees(service), before=Glyph("eye", Tone.AMBER, 20)
        )
        self.app_id = _field(Text("App ID"))
        self.secret = _field(Text("App Secret") if is_feishu else Text("The bot's token"))
        self.secret.setEchoMode(QLineEdit.EchoMode.Password)
        self.secret.returnPressed.connect(self._start)
        self.is_lark = QCheckBox()
        in_each_language(self.is_lark, lambda: self.is_lark.setText(tr("The app is on Lark")))
        self.go_on = Button(Text("Continue"), self._start)
        self.first_proxy = _proxy_field()
        self.first_proxy.returnPressed.connect(self._start)
        fields = holder(
            column(self.app_id, self.secret, self.first_proxy, row(self.is_lark, STRETCH, self.go_on))
        )
        self.app_id.setVisible(is_feishu)
        self.is_lark.setVisible(is_feishu)
        self.form = FormRow(*_HOW[service], below=fields)

        self.code = QrCode()
        self.copy = LinkButton(
            Text("Copy the link"), lambda: QGuiApplication.clipboard().setText(self.code.link)
        )
        self._picture: QWidget = holder(
            column(row(STRETCH, self.code, STRETCH), row(STRETCH, self.copy, STRETCH))
        )
        self.step = FormRow("", below=self._picture)

        self.proxy = ProxyRow(phones, tasks, service)
        super().__init__(self.status, self.proxy, self.warning, self.form, self.step)
        for each in (self.warning, self.form, self.step):
            each.hide()
        follow(self, phones.changed, self._show_state)

    def _ask(self) -> None:
        self.status.banner.hide()
        self.warning.show()
        self.form.show()
        self._show_state()
        (self.go_on if self._service is Venue.FEISHU else self.secret).setFocus()

    def _start(self) -> None:
        bot = Bot(
            self._service,
            self.secret.text(),
            self.app_id.text(),
            is_lark=self.is_lark.isChecked(),
            proxy=self.first_proxy.text(),
        )
        self.form.hide()
        self._show_step(PairingStep(Text("Connecting…")))
        self._pairing = self._tasks.start(self._pair(bot), "pair a phone")

    async def _pair(self, bot: Bot) -> None:
        with self.status.banner.catching():
            await self._phones.pair(bot, self._show_step)
            self._pairing = None
            self._rest()
            return
        # What was typed stays, to be mended.
        self.step.hide()
        self.form.show()

    async def _unpair(self) -> None:
        with self.status.banner.catching():
            await self._phones.unpair(self._service)

    def _show_step(self, step: PairingStep) -> None:
        self.step.title.say(step.text)
        self.code.show_link(step.link)
        self._picture.setVisible(bool(step.link))
        self.step.show()

    def _rest(self) -> None:
        if self._pairing:
            self._pairing.cancel()
        self.secret.clear()
        self.first_proxy.clear()
        for each in (self.warning, self.form, self.step, self.status.banner):
            each.hide()
        self._show_state()

    def _show_state(self) -> None:
        state, is_asking = self._phones.states().get(self._service), not self.warning.isHidden()
        self.pair.setVisible(not state and not is_asking)
        self.cancel.setVisible(is_asking)
        self.remove.setVisible(bool(state) and not is_asking)
        self.proxy.setVisible(bool(state) and not is_asking)
        if state is None:
            told, icon, tone = Text("Not paired."), "phone", Tone.MUTED
        elif state.is_up:
            told, icon, tone = Text("Paired and connected."), "done", Tone.SUCCESS
        elif state.problem:
            told, icon, tone = Text("The link is down. {cause}", cause=state.problem), "warning", Tone.AMBER
        else:
            told, icon, tone = Text("Connecting…"), "phone", Tone.MUTED
        if state and not state.in_keyring:
            told = Text("{above}\n{below}", above=told, below=KEPT_IN_A_FILE)
        self.status.explain(told)
        self.glyph.draw(icon, tone)


class ProxyRow(FormRow):
    """The proxy of a service that is paired."""

    def __init__(self, phones: Phones, tasks: Tasks, service: Venue) -> None:
        self._phones, self._tasks, self._service = phones, tasks, service
        self._saved = ""
        self.field = _proxy_field()
        self.save = Button(Text("Save"), self._start_saving)
        self.field.returnPressed.connect(self.save.click)
        self.field.textChanged.connect(self._offer_saving)
        super().__init__(
            Text("Proxy"),
            Text("Such as http://127.0.0.1:7890. Leave it empty to follow the system's."),
            below=holder(row(self.field, self.save)),
        )
        follow(self, phones.changed, self._show_saved)

    def _show_saved(self) -> None:
        state = self._phones.states().get(self._service)
        saved = state.proxy if state else ""
        if saved != self._saved or not state:  # a link that keeps failing must not wipe what is being typed
            self._saved = saved
            self.field.setText(saved)
        self._offer_saving()

    def _offer_saving(self) -> None:
        self.save.setEnabled(self.field.text() != self._saved)

    def _start_saving(self) -> None:
        self.banner.hide()
        self._tasks.start(self._save(self.field.text()), "set a phone's proxy")

    async def _save(self, proxy: str) -> None:
        with self.banner.catching():
            await self._phones.set_proxy(self._service, proxy)
            self.field.setText(self._saved)  # a new password is masked just as the old one was


def _field(label: Text) -> QLineEdit:
    field = QLineEdit()
    name_field(field, label)
    return field


def _proxy_field() -> QLineEdit:
    """It hides its text while that has a login in it."""

    def hide_a_login(text: str) -> None:
        has_login = "@" in text and f"//{MASK}@" not in text
        field.setEchoMode(QLineEdit.EchoMode.Password if has_login else QLineEdit.EchoMode.Normal)

    field = _field(Text("HTTP proxy, if you need one"))
    field.textChanged.connect(hide_a_login)
    return field


class QrCode(QWidget):
    """A link as a QR code."""

    def __init__(self) -> None:
        super().__init__()
        self.link, self._rows, self._module = "", list[list[int]](), 1
        name_for_readers(self, Text("QR code"))

    def show_link(self, link: str) -> None:
        self.link = link
        self._rows = [list(cells) for cells in segno.make_qr(link, error="L").matrix_iter()] if link else []
        self._module = max(3, _SIDE // max(len(self._rows), 1))  # whole pixels keep the edges sharp
        side = self._module * len(self._rows)
        self.setFixedSize(side, side)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Black on white in any theme, since some cameras read no other."""
        size = self._module
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.white)
            for y, cells in enumerate(self._rows):
                for x in (x for x, is_dark in enumerate(cells) if is_dark):
                    painter.fillRect(x * size, y * size, size, size, Qt.GlobalColor.black)
