"""Says what quitting does to connected agents, and offers to let them run unguarded."""

from collections.abc import Iterator

from PySide6.QtWidgets import QCheckBox, QDialog, QLayout

from inbox_tray.inbox import Requests
from inbox_tray.settings.config import Config
from inbox_tray.support.language import tr
from inbox_tray.support.text import Text, counted
from inbox_tray.ui.kit.dialogs import with_cancel
from inbox_tray.ui.kit.text import in_each_language
from inbox_tray.ui.kit.theme import MARGIN, SECTION, font
from inbox_tray.ui.kit.widgets import Button, Label, bring_forward, column

_WIDTH_IN_LINES = 28


class QuitDialog(QDialog):
    def __init__(self, requests: Requests, config: Config) -> None:
        super().__init__()
        self._requests, self._config = requests, config
        self.consequences = Label(wrap=True)
        self.consequences.setFixedWidth(self.fontMetrics().height() * _WIDTH_IN_LINES)
        self.unguarded = QCheckBox()
        self.unguarded.toggled.connect(self._word)
        self.quit_button = Button(Text("Quit"), self.accept)
        buttons = with_cancel(self, self.quit_button)
        heading = Label(Text("Quit Inbox Tray?"), font=font(1.2, bold=True))
        layout = column(heading, self.consequences, self.unguarded, buttons, gap=MARGIN, margin=SECTION)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        self.quit_button.setDefault(True)
        in_each_language(self, self._word)
        config.changed.connect(self._word)

    def present(self) -> None:
        self.unguarded.setChecked(False)
        self._word()
        bring_forward(self)
        self.quit_button.setFocus()

    def _word(self) -> None:
        self.setWindowTitle(tr("Quit Inbox Tray?"))
        self.unguarded.setText(tr("Let agents run unguarded until the next start"))
        settings = self._config.settings
        self.unguarded.setVisible(
            settings.enabled and (settings.when_offline == "ask" or settings.watch.enabled)
        )
        self.consequences.say("\n\n".join(map(tr, self._consequences())))

    def _consequences(self) -> Iterator[Text]:
        settings, counts = self._config.settings, self._requests.counts()
        guarded = settings.enabled and not self.unguarded.isChecked()
        if guarded and settings.when_offline == "ask":
            yield Text(
                "Connected agents keep only their read-only tools. For any other call, even a command "
                "such as ls, they stop and ask you themselves, or are refused where they cannot ask. "
                "Codex cannot ask, and reads files with commands, so it cannot even read."
            )
        else:
            yield Text(
                "Connected agents go on with nothing checking their calls. "
                "Only their own permissions still apply."
            )
        if guarded and settings.watch.enabled:
            yield Text("Tools on the watch list are refused.")
        if undecided := counts.pending + counts.held:
            yield counted(
                undecided,
                "1 request stays in the inbox until the next start.",
                "{count} requests stay in the inbox until the next start.",
            )
