"""The first run: connecting agents, and a sample request to try the inbox on."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from inbox_tray.agents.tools import shell_arguments
from inbox_tray.call import SAMPLE_HOST, Call, Decision
from inbox_tray.core import Home
from inbox_tray.inbox import Decisions, Intake, Status
from inbox_tray.sessions import Sessions
from inbox_tray.settings.config import Config
from inbox_tray.support.errors import CannotSave
from inbox_tray.support.language import tr
from inbox_tray.support.scratch import scratch_folder
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.banner import Banner
from inbox_tray.ui.kit.parts import holder, scrolling, section
from inbox_tray.ui.kit.theme import GAP, SECTION, Tone, font
from inbox_tray.ui.kit.widgets import STRETCH, Button, Glyph, Label, column, row
from inbox_tray.ui.preferences import AgentList
from inbox_tray.ui.preferences.form import SettingsCard
from inbox_tray.ui.preferences.setting import LoginOffer, UndoableRule, away, desk_wait
from inbox_tray.ui.window.header import AWAY
from inbox_tray.ui.window.memory import Memory

_PURPOSE = Text(
    "When a coding agent tries something risky, the call waits here and the agent carries on with other "
    "work. Decide when you like: the agent is woken, and an approved call runs once."
)


class Welcome(QWidget):
    item_requested = Signal(int)
    sample_ended = Signal()
    finished = Signal()

    def __init__(
        self,
        intake: Intake,
        decisions: Decisions,
        sessions: Sessions,
        home: Home,
        config: Config,
        tasks: Tasks,
        memory: Memory,
    ) -> None:
        super().__init__()
        self._intake, self._decisions, self._tasks, self._memory = intake, decisions, tasks, memory
        self._agents = AgentList(sessions, home, tasks)
        self.login = LoginOffer(home)
        self._agents.connected.connect(self.login.accept)
        self.sample = Button(Text("Send a sample request"), self._send_sample, icon_name="send")
        self.outcome = Banner()
        title = row(
            Glyph("inbox", Tone.ACCENT, 32),
            Label(Text("Welcome to Inbox Tray"), font=font(1.5, bold=True)),
            STRETCH,
        )
        body = holder(
            column(
                column(
                    title, Label(_PURPOSE, wrap=True), row(self.sample, STRETCH), self.outcome, gap=GAP + 4
                ),
                section(Text("Agents on this computer"), self.login, self._agents),
                section(
                    Text("Before you leave the desk"),
                    Label(AWAY, wrap=True),
                    SettingsCard(away(config), UndoableRule(config), desk_wait(config)),
                ),
                row(STRETCH, Button(Text("Finish set-up"), self._finish)),
                STRETCH,
                gap=SECTION + GAP,
            )
        )
        body.setMaximumWidth(620)
        centred = row(STRETCH, body, STRETCH, gap=0, margin=SECTION + GAP)
        centred.setStretchFactor(body, 1)
        page = scrolling()
        page.setWidget(content := holder(centred))
        content.setAutoFillBackground(False)
        page.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(page))

    def hideEvent(self, event: QHideEvent) -> None:
        """Not while it is in sight: connecting may have left the person something to read."""
        if self._agents.are_all_connected and not self.window().isVisible():
            self._memory.keep(is_set_up=True)

    def _finish(self) -> None:
        if self.login.accept():
            self._memory.keep(is_set_up=True)
            self.finished.emit()

    def _send_sample(self) -> None:
        self.outcome.hide()
        self._tasks.start(self._play(), "sample request")

    async def _play(self) -> None:
        self.outcome.tell(
            await play_sample(self._intake, self._decisions, self.item_requested.emit), Tone.ACCENT
        )
        self.sample_ended.emit()


async def play_sample(intake: Intake, decisions: Decisions, show_item: Callable[[int], None]) -> Text:
    """Does what an agent would, and leaves no trace. Returns how it ended."""
    with scratch_folder() as scratch:
        project = Path(scratch) / "sample"
        (project / "drafts").mkdir(parents=True)
        for name in ("ideas.md", "outline.md", "todo.md"):
            (project / "drafts" / name).write_text("A file for the preview to count.\n")
        reason = tr("This is only a sample. Nothing is run, whatever you decide.")
        arguments = shell_arguments("rm -rf drafts && npm run build", reason)
        call = Call(SAMPLE_HOST, "", "bash", arguments, str(project), title=tr("Sample request"))
        verdict = await intake.ask(call)
        if verdict.id is None and verdict.decision is Decision.DENY:
            return Text("The gate refused the sample outright, so it was not queued.")
        if verdict.id is None:
            return Text(
                "The sample passed without a stop: Inbox Tray is paused, or your rules let a delete through."
            )
        try:
            show_item(verdict.id)
            if (await intake.outcome(verdict.id)).status is Status.APPROVED:
                return Text(
                    "You approved the sample. An agent would now be woken, and its call would run once."
                )
            return Text("The sample was not approved. An agent would be told so, and would not run the call.")
        finally:
            with suppress(CannotSave):
                decisions.forget_sample(verdict.id)
