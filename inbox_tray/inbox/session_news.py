"""Brings what an agent says after a request was queued or approved to that request's item."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from inbox_tray.call import Outcome, SessionState
from inbox_tray.inbox.item import Item, Status
from inbox_tray.inbox.ledger import Change, Ledger
from inbox_tray.sessions.state import Session, Sessions
from inbox_tray.support.errors import CannotSave
from inbox_tray.support.masking import LONGEST, mask

_LONGEST_OUTPUT = 2000
_LATE_MESSAGE = timedelta(seconds=10)
"""The words that went with a call may reach the app this long after it."""


class SessionNews:
    """None of this is worth refusing anything for, so a full disk only loses it."""

    def __init__(self, ledger: Ledger, sessions: Sessions) -> None:
        self._ledger, self._sessions = ledger, sessions
        self._running: dict[tuple[str, str], int] = {}
        ledger.changed.connect(self._follow_items)
        sessions.changed.connect(self._follow_session)
        self._follow_items(Change(updated=tuple(ledger.by_status[Status.USED].values())))

    def note_outcome(self, host: str, run_id: tuple[str, str], outcome: Outcome) -> None:
        item = self._ledger.items.get(self._running.get(run_id, 0))
        if item and host in ("", item.call.host):
            # Masked before it is cut, since a secret is known by what stands before it.
            output = mask(outcome.output.rstrip()[-LONGEST // 10 :])[-_LONGEST_OUTPUT:]
            self._save([replace(item, outcome=replace(outcome, output=output))])

    def _follow_items(self, change: Change) -> None:
        for item in (*change.updated, *change.removed):
            if item.run_id and not item.outcome and item.id in self._ledger.items:
                self._running[item.run_id] = item.id
            elif item.run_id:
                self._running.pop(item.run_id, None)

    def _follow_session(self, session: Session) -> None:
        if not (session.title or session.message):
            return
        own = (
            item
            for item in self._ledger.items.values()
            if item.session_id == session.id and item.call.host == session.host
        )
        now = self._sessions.last_heard[session.host]
        self._save([newer for item in own if (newer := _with_news(item, session, now)) is not item])

    def _save(self, items: list[Item]) -> None:
        with suppress(CannotSave):
            self._ledger.update(*items)


def _with_news(item: Item, session: Session, now: datetime) -> Item:
    if session.title and session.title != item.session_title:
        item = replace(item, session_title=session.title)
    # Each change costs a commit, so the messages in the middle of a turn do not replace an earlier one.
    is_new = not item.last_message or now - item.created_at < _LATE_MESSAGE
    is_due = is_new or session.state is not SessionState.BUSY
    is_same_turn = item.status is Status.PENDING and item.last_prompt == session.prompt
    if is_due and is_same_turn and session.message not in ("", item.last_message):
        item = replace(item, last_message=session.message)
    return item
