"""Builds the parts, and acts on what the person presses."""

from PySide6.QtCore import QObject, Signal

from inbox_tray.inbox import Inbox
from inbox_tray.support.errors import Problem
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text
from inbox_tray.ui.notifications import notes
from inbox_tray.ui.notifications.arrivals import Arrivals
from inbox_tray.ui.notifications.board import Board
from inbox_tray.ui.notifications.notes import Action, Note
from inbox_tray.ui.notifications.troubles import Troubles


class Notifier(QObject):
    window_requested = Signal()
    item_requested = Signal(int)

    def __init__(self, inbox: Inbox, tasks: Tasks) -> None:
        super().__init__()
        self._inbox = inbox
        self._board = Board(tasks, self._respond)
        self._arrivals = Arrivals(inbox, self._board, self)
        self._troubles = Troubles(inbox, self._board, self)
        inbox.config.changed.connect(self._follow_settings)

    def tell(self, problem: Text) -> None:
        """Why something that the person just did was refused. It shows with notifications off too."""
        self._board.post("refused", notes.problem(problem))

    def withdraw_summary(self) -> None:
        self._arrivals.withdraw_summary()

    async def has_system_buttons(self) -> bool:
        return await self._board.system.has_buttons()

    async def close(self) -> None:
        await self._board.close()

    def _follow_settings(self) -> None:
        if not self._inbox.settings.notifications.enabled:
            self._board.withdraw_all()

    def _respond(self, note: Note, action: Action) -> None:
        if action is Action.CLICK:
            approves = self._inbox.settings.notifications.click_approves and Action.APPROVE in note.buttons
            action = Action.APPROVE if approves else Action.OPEN
        if note.item_id is None:
            self.window_requested.emit()
        elif action is Action.OPEN:
            self.item_requested.emit(note.item_id)
        else:
            try:
                item = self._inbox.decide(
                    note.item_id, approve=action is not Action.DENY, now=action is Action.RUN_NOW
                )
            except Problem as problem:
                self.tell(problem.text)
            else:
                # The peak began after the note was put up, so it promised no wait.
                if Action.RUN_NOW not in note.buttons and (until := self._inbox.hold_until(item)):
                    self._arrivals.replace(item.id, notes.held(self._inbox, note, until))
