"""Closes the requests that need no answer any more, and tells the person of a no that did not hold."""

import json
import os
from collections import deque
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from inbox_tray.analysis.removal import Removal
from inbox_tray.call import Kind
from inbox_tray.history.activity import Entry
from inbox_tray.history.changes import ChangedFile, How
from inbox_tray.inbox import transitions
from inbox_tray.inbox.item import Item
from inbox_tray.inbox.ledger import ItemChanges, Ledger
from inbox_tray.inbox.removals import Removals
from inbox_tray.inbox.request_types import type_of
from inbox_tray.inbox.tracking import Tracking
from inbox_tray.inbox.undoing import Undoing
from inbox_tray.policy import Cause
from inbox_tray.sessions import Session, Sessions
from inbox_tray.status import Status
from inbox_tray.support.errors import Problem
from inbox_tray.support.text import Text, Translate, one_line
from inbox_tray.support.times import Clock
from inbox_tray.support.workers import Workers

_BEATS_BETWEEN_LOOKS = 3
_LOOKED_AT_AT_ONCE = 100
_MOST_NAMED = 20


class FollowingUp:
    def __init__(
        self,
        ledger: Ledger,
        removals: Removals,
        sessions: Sessions,
        tracking: Tracking,
        undo: Undoing,
        clock: Clock,
        translate: Translate,
    ) -> None:
        self._ledger, self._removals, self._tracking, self._undo = ledger, removals, tracking, undo
        self._clock, self._translate, self._workers = clock, translate, Workers()
        self._deletes: dict[int, Removal] = {}
        """The waiting requests that only delete. The one that was looked at longest ago comes first."""
        self._questions: dict[int, Item] = {}
        self._offers: dict[int, Item] = {}
        self._to_undo: dict[int, Item] = {}
        self._changed_entries: deque[int] = deque()
        self._beats, self._is_running = 0, False
        ledger.changed.connect(self._follow_items)
        sessions.changed.connect(self._close_answered_questions)
        tracking.changes_seen.connect(self._note_changes)
        tracking.changed.connect(self._close_spent_offers)
        self._follow_items(ItemChanges(updated=tuple(ledger.items.values())))

    def is_due(self) -> bool:
        """Call once a second."""
        self._beats += 1
        is_time_to_look = self._deletes and self._beats >= _BEATS_BETWEEN_LOOKS
        return not self._is_running and bool(self._changed_entries or self._to_undo or is_time_to_look)

    async def run(self) -> None:
        self._beats, self._is_running = 0, True
        try:
            while self._changed_entries:
                with suppress(Problem):  # the entry has gone, or the ledger has raised its alert
                    await self._tell_of_a_broken_no(
                        await self._tracking.record.get(self._changed_entries.popleft())
                    )
            with suppress(Problem, TimeoutError):
                for item in list(self._to_undo.values()):
                    await self._undo_for(item)
                await self._close_moot()
        finally:
            self._is_running = False

    async def _close_moot(self) -> None:
        some = {item_id: self._deletes.pop(item_id) for item_id in list(self._deletes)[:_LOOKED_AT_AT_ONCE]}
        self._deletes |= some
        gone = await self._workers.in_thread("targets", partial(_gone, some)) if some else []
        waiting = filter(None, map(self._ledger.by_status[Status.PENDING].get, gone))
        self._ledger.update(*(transitions.close_moot(item, self._clock()) for item in waiting))

    async def _tell_of_a_broken_no(self, entry: Entry) -> None:
        key = json.dumps([Cause.WENT_ROUND, entry.id])
        if entry.item_id or entry.undoes or self._ledger.with_key(key):  # the person said yes to that one
            return
        gone = [each for each in (await self._undo.changes(entry.id)).files if _is_taken_away(each)]
        removal, session = (
            Removal.of_files(each.before.path for each in gone),
            (entry.call.host, entry.session_id),
        )
        asked = (
            each
            for each in self._removals.withholding(session, removal, entry.at)
            if each.created_at <= entry.at
        )
        if not ((request := next(asked, None)) and (withheld := request.removal)):
            return
        names = [each.name for each in gone if Removal.of_files([each.before.path]).takes_from(withheld)]
        title = (
            Text("Files were removed or emptied although you denied #{id}", id=request.id)
            if request.status is Status.DENIED
            else Text("Files were removed or emptied while #{id} waited for you", id=request.id)
        )
        how = Text("Another call did it: {call}", call=one_line(entry.summary, 300))
        detail = "\n".join((self._translate(how), "", *names[:_MOST_NAMED], *"…"[: len(names) > _MOST_NAMED]))
        args = {"title": (summary := self._translate(title)), "detail": detail, "entry": entry.id}
        self._ledger.add(
            Item(
                id=self._ledger.next_id,
                call=replace(
                    entry.call,
                    session_id=entry.session_id,
                    parent_session_id="",
                    tool="",
                    args=args,
                    call_id="",
                ),
                key=key,
                kind=Kind.BLOCKED,
                cause=Cause.WENT_ROUND,
                summary=summary,
                session_title=request.session_title,
                goes_round=request.id,
                created_at=self._clock(),
            )
        )

    async def _undo_for(self, item: Item) -> None:
        """What did not go back becomes the item's note."""
        try:
            failures = [each.text for each in (await self._undo.undo(item.call.args["entry"])).caveats]
        except Problem as problem:
            failures = [problem.text]
        done = replace(self._ledger.get(item.id), status=Status.ANSWERED, closed_at=self._clock())
        self._ledger.update(replace(done, note=" ".join(map(self._translate, failures))))

    def _close_answered_questions(self, session: Session) -> None:
        """What the person types into a session after its question is their answer."""
        if (typed_at := session.prompted_at) is None or not self._questions:
            return
        answered = [
            replace(transitions.cancel(item, self._clock()), passed=True)
            for item in self._questions.values()
            if (item.call.host, item.session_id) == session.key and item.created_at < typed_at
        ]
        with suppress(Problem):  # the ledger has raised the alert
            self._ledger.update(*answered)

    def _close_spent_offers(self) -> None:
        """Those whose call was undone another way."""
        labels = self._tracking.store.labels
        spent = [
            replace(item, status=Status.ANSWERED, closed_at=self._clock())
            for item in self._offers.values()
            if (label := labels.get(item.call.args["entry"])) and label.done
        ]
        with suppress(Problem):  # the ledger has raised the alert
            self._ledger.update(*spent)

    def _note_changes(self, host: str, session_id: str, entry_id: int) -> None:
        """From any thread."""
        if (host, session_id) in self._removals:
            self._changed_entries.append(entry_id)

    def _follow_items(self, change: ItemChanges) -> None:
        for item in (*change.added, *change.updated, *change.removed):
            for each in (self._deletes, self._questions, self._offers, self._to_undo):
                each.pop(item.id, None)
            if item.id not in self._ledger.items:
                continue
            if item.status is Status.PENDING and item.removal and item.removal.only_deletes:
                self._deletes[item.id] = item.removal
            elif item.status is Status.PENDING and item.kind is Kind.QUESTION and type_of(item).is_call:
                self._questions[item.id] = item
            elif item.status is Status.PENDING and item.cause is Cause.WENT_ROUND:
                self._offers[item.id] = item
            elif item.status is Status.APPROVED and item.cause is Cause.WENT_ROUND:
                self._to_undo[item.id] = item


def _gone(deletes: dict[int, Removal]) -> list[int]:
    return [item_id for item_id, removal in deletes.items() if all(map(_has_gone, removal.targets))]


def _has_gone(path: str) -> bool:
    """A drive that is away, or a folder that cannot be read, proves nothing."""
    try:
        os.lstat(path)
    except FileNotFoundError:
        return Path(path).parent.is_dir()
    except OSError:
        pass
    return False


def _is_taken_away(file: ChangedFile) -> bool:
    is_emptied = file.how is How.CHANGED and file.before.size and not file.after.size
    return not file.is_shared and (file.how is How.REMOVED or bool(is_emptied))
