"""The top of the window: its pages, the price phase, and the two switches."""

from enum import IntEnum
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from inbox_tray.inbox.scheduler import Prices
from inbox_tray.settings.config import Config
from inbox_tray.support.language import tr
from inbox_tray.support.text import Text
from inbox_tray.support.times import Clock, duration
from inbox_tray.ui.kit.banner import Banner
from inbox_tray.ui.kit.parts import holder, on_keys
from inbox_tray.ui.kit.text import plain_tooltip
from inbox_tray.ui.kit.theme import GAP, MARGIN, TIGHT, Tone
from inbox_tray.ui.kit.widgets import (
    STRETCH,
    DropMenu,
    Glyph,
    Hairline,
    IconButton,
    Label,
    PageButton,
    column,
    row,
)
from inbox_tray.ui.names import dotted
from inbox_tray.ui.tray import status
from inbox_tray.ui.tray.status import offer_away_approves, offer_pauses

AWAY = Text(
    "With Away on, an agent's own permission prompts come here too, where the agent allows that. "
    "Routine work, such as builds and edits in the project, goes through."
)
_ROOM_FOR_PAGE_NAMES, _ROOM_FOR_WORDS, _ROOM_FOR_THE_PHASE = 600, 860, 1060


class WindowPage(IntEnum):
    INBOX = 0
    SESSIONS = 1
    ACTIVITY = 2
    RULES = 3


_PAGES = {
    WindowPage.INBOX: ("inbox", Text("Inbox")),
    WindowPage.SESSIONS: ("session", Text("Sessions")),
    WindowPage.ACTIVITY: ("pulse", Text("Activity")),
    WindowPage.RULES: ("rules", Text("Rules")),
}


class Header(QWidget):
    page_requested = Signal(WindowPage)
    preferences_requested = Signal()

    def __init__(self, prices: Prices, config: Config, clock: Clock) -> None:
        super().__init__()
        self._prices, self._config, self._clock = prices, config, clock
        self.pages = {
            page: PageButton(*look, partial(self.page_requested.emit, page)) for page, look in _PAGES.items()
        }
        for page, button in self.pages.items():
            keys = QKeySequence(f"Alt+{page + 1}")
            button.setToolTip(keys.toString(QKeySequence.SequenceFormat.NativeText))
            on_keys(self, keys.toString(), button.click)
        self._glyph, self.phase = Glyph("offpeak"), Label(tone=Tone.MUTED)
        self.price = holder(row(self._glyph, self.phase, gap=GAP - 2))
        self.price.setContentsMargins(0, 0, MARGIN, 0)
        self.away = IconButton("away", Text("Away"), lambda: self._set("away", self.away.isChecked()))
        self.away_options = IconButton("expanded", Text("What Away approves"))
        self.away_menu = DropMenu(self.away_options, self._offer_away_approves)
        self.away_options.clicked.connect(self.away_menu.drop)
        self.pause = IconButton("pause", Text("Pause protection"), self._pause_or_resume)
        self._pauses = DropMenu(self.pause, lambda menu: offer_pauses(menu, self._pause))
        self.preferences = IconButton("preferences", Text("Preferences…"), self.preferences_requested.emit)
        for switch in (self.away, self.pause):
            switch.setCheckable(True)
        on_keys(self, "Ctrl+,", self.preferences.click)
        on_keys(self, "Ctrl+.", self.pages[WindowPage.RULES].click)

        top = row(
            *self.pages.values(),
            STRETCH,
            self.price,
            self.away,
            self.away_options,
            self.pause,
            self.preferences,
            gap=TIGHT // 2,
        )
        top.insertSpacing(top.indexOf(self.pause), MARGIN)  # the arrow belongs to Away
        top.setContentsMargins(GAP, GAP - 2, GAP, GAP - 2)
        self.refusal = Banner(rounded=False)
        self.setLayout(column(top, Hairline(), self.refusal, gap=0))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.show_page(WindowPage.INBOX)

    def show_page(self, page: WindowPage) -> None:
        self.page = page
        for each, button in self.pages.items():
            button.setChecked(each is page)

    def show_waiting(self, count: int) -> None:
        self.pages[WindowPage.INBOX].show_dot(bool(count))

    def resizeEvent(self, event: QResizeEvent) -> None:
        for button in self.pages.values():
            button.show_words(self.width() >= _ROOM_FOR_PAGE_NAMES)
        for switch in (self.away, self.pause):
            switch.show_words(self.width() >= _ROOM_FOR_WORDS)
        self.phase.setVisible(self.width() >= _ROOM_FOR_THE_PHASE)

    def refresh(self) -> None:
        phase, settings = self._prices.phase(), self._config.settings
        self._glyph.draw(*(("peak", Tone.AMBER) if phase.is_peak else ("offpeak", Tone.SUCCESS)))
        left = phase.next_change_at and duration(phase.next_change_at - self._clock())
        self.phase.say(
            dotted(tr(status.phase(self._prices, self._clock)), tr("{time} left", time=left) if left else "")
        )
        self.price.setToolTip(plain_tooltip(f"{self.phase.text()}\n{tr(phase.source.label)}"))
        self.price.setVisible(self._prices.affect_anyone())
        self.away.setChecked(settings.away)
        self.away.say(Text("Away is on") if settings.away else Text("Away"))
        self.away.setToolTip(plain_tooltip(tr(AWAY)))
        self.pause.setChecked(not settings.enabled)
        self.pause.say(Text("Pause protection") if settings.enabled else Text("Protection is paused"))

    def _offer_away_approves(self, menu: QMenu) -> None:
        offer_away_approves(menu, self._config.settings.away_approves, partial(self._set, "awayApproves"))

    def _pause_or_resume(self) -> None:
        if self._config.settings.enabled:
            self.pause.setChecked(False)
            self._pauses.drop()
        else:
            self._set("enabled", True)

    def _pause(self, minutes: int | None) -> None:
        with self.refusal.catching():
            self._config.pause(self._clock(), minutes)

    def _set(self, setting: str, value: bool | str) -> None:
        with self.refusal.catching():
            self._config.update({setting: value})
        self.refresh()
