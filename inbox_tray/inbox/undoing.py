"""Undo as the gate, the window and the routes use it. The work itself is done in threads."""

import asyncio
import json
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from typing import TypeVar

from inbox_tray import history
from inbox_tray.analysis.analyze import Analysis
from inbox_tray.analysis.impact import NamedCopy
from inbox_tray.call import Call, Decision, Kind, Outcome
from inbox_tray.disk.disk import Disk
from inbox_tray.history import CannotCopy, CopyStore, Label, Plan
from inbox_tray.history.activity import Entry, Record, UndoState
from inbox_tray.history.activity.database import dump
from inbox_tray.history.activity.redaction import redacted
from inbox_tray.history.errors import explaining_failure
from inbox_tray.history.manifest import Manifest
from inbox_tray.inbox.item import Delivery, Item
from inbox_tray.inbox.ledger import Ledger
from inbox_tray.loss import LossReason, NoCopy
from inbox_tray.policy import Cause
from inbox_tray.present.findings import Emphasis, Finding
from inbox_tray.settings.config import Config
from inbox_tray.status import Status
from inbox_tray.support.alerts import Alerts
from inbox_tray.support.errors import Conflict, Problem
from inbox_tray.support.paths import Paths
from inbox_tray.support.place import Place, locate
from inbox_tray.support.signals import Signal
from inbox_tray.support.text import Text
from inbox_tray.support.times import Clock
from inbox_tray.support.workers import Deadline, Workers

Result = TypeVar("Result")

UNDO_TOOL = "undo"
_LONGEST_SECONDS = 30 * 60
_BETWEEN_CLEANINGS = timedelta(hours=1)
_TOPIC, _DAMAGE_TOPIC = "copies", "copies-damage"


class Undoing:
    def __init__(self, paths: Paths, config: Config, ledger: Ledger, alerts: Alerts, clock: Clock) -> None:
        self._paths, self._config, self._ledger, self._alerts, self._clock = (
            paths,
            config,
            ledger,
            alerts,
            clock,
        )
        self._store, self._runner = CopyStore(paths.copies), Workers()
        self._unwanted: set[int] = set()
        self._cleaned_at: datetime | None = None
        self._is_cleaning = self._is_restoring = False
        self.changed = Signal[[]]()
        """A copy has come, gone or been put back."""
        self.record = Record(paths.activity, self, alerts)
        self._tell()

    # What is shown

    @property
    def used(self) -> int:
        """In bytes."""
        return self._store.used

    def states(self) -> dict[int, UndoState]:
        """For each entry that has a copy."""
        labels = self._store.labels.values()
        return {
            each.id: UndoState.DONE if each.done else UndoState.AVAILABLE
            for each in labels
            if each.id not in self._unwanted
        }

    def has_copy(self, entry_id: int) -> bool:
        return entry_id in self._store.labels and entry_id not in self._unwanted

    def count_since(self, moment: datetime) -> int:
        return sum(
            each.at >= moment and not each.done and self.has_copy(each.id)
            for each in self._store.labels.values()
        )

    def push_commands(self, entry_id: int) -> tuple[str, ...]:
        """What puts a remote's branches back. They work once the entry is undone, and usually before."""
        return label.commands if (label := self._store.labels.get(entry_id)) else ()

    def entry_body(self, entry_id: int) -> str | None:
        return self._store.entry_body(entry_id)

    async def preview(self, entry_id: int) -> list[Finding]:
        """What `undo` would do now."""
        entry = await self._undoable(entry_id)

        def look(disk: Disk) -> list[Finding]:
            with explaining_failure():
                return history.describe(history.make_plan(self._manifest(entry_id), disk, entry.ended_ns))

        findings = await self._in_thread("preview", self._place(entry), look)
        if any(step.loss and step.loss.reason is LossReason.NOT_KNOWN for step in entry.steps):
            text = Text(
                "Not all that this call changes was known beforehand, so some of it may not come back."
            )
            findings.insert(0, Finding(text, Emphasis.WARNING))
        return findings

    # What the person does

    async def undo(self, entry_id: int) -> Entry:
        """The Undo gets an entry of its own, with a copy of what it replaced."""
        entry = await self._undoable(entry_id)
        if self._is_restoring:
            raise Conflict(Text("Another Undo is under way. Try again when it is done."))
        own, self._is_restoring = self._entry_for_undoing(entry), True
        label, limit = Label(own.id, own.at, promised=True), self._config.settings.undo.size

        def keep_first(disk: Disk, plan: Plan) -> None:
            try:
                history.keep_copy(self._store, label, dump(own), plan.replaced(disk.deadline), disk, limit)
            except CannotCopy as error:
                told = Text(
                    "Nothing was changed, because what Undo would replace could not be copied. {cause}",
                    cause=error.text,
                )
                raise Conflict(told) from None

        def put_back(disk: Disk) -> None:
            with self._store.using(entry_id), explaining_failure():
                history.restore(self._store, self._manifest(entry_id), disk, partial(keep_first, disk))
                self._store.mark(entry_id, done=True)
                self._store.mark(entry.undoes or 0, done=False)

        is_done = False
        try:
            await self._in_thread("undo", self._place(entry), put_back)
            is_done = True
        finally:
            self._is_restoring = False
            if self.has_copy(own.id) or (is_done and self._config.settings.activity.enabled):
                self.record.add(own)
                self.record.note_outcome("", own.call.session_id, own.call.call_id, Outcome(is_done))
            self._tell()
        self._tell_the_agent(own)
        return replace(entry, undo=UndoState.DONE)

    async def clear(self) -> None:
        try:
            await asyncio.to_thread(explaining_failure()(self._store.clear))
        finally:
            self._tell()

    # What the gate does

    async def keep_copy(self, entry: Entry, analysis: Analysis, named: NamedCopy, *, promised: bool) -> None:
        """Raises `CannotCopy`."""
        label, limit = Label(entry.id, entry.at, promised), self._config.settings.undo.size

        def copy(disk: Disk) -> bool:
            return history.keep_copy(self._store, label, dump(redacted(entry, analysis)), named, disk, limit)

        try:
            if await self._in_thread((entry.call.host, entry.call.session_id), analysis.intent.place, copy):
                self._alerts.clear(_TOPIC)
        finally:
            self._tell()

    def discard(self, entry_id: int) -> None:
        """Its call did not run after all. The copy goes with the next upkeep."""
        self._unwanted.add(entry_id)
        self.changed.emit()

    def warn_of(self, failure: CannotCopy) -> None:
        """A call has run without its copy. One that was too large is only marked in the record."""
        if failure.no_copy is NoCopy.FAILED:
            self._alerts.show(_TOPIC, Text("A call ran with no copy for Undo. {cause}", cause=failure.text))

    # What the app does

    def is_due(self) -> bool:
        is_stale = self._cleaned_at is None or abs(self._clock() - self._cleaned_at) > _BETWEEN_CLEANINGS
        return not self._is_cleaning and bool(self._unwanted or (is_stale and self._store.labels))

    def clean_soon(self) -> None:
        self._cleaned_at = None

    async def upkeep(self) -> None:
        settings, unwanted = self._config.settings.undo, set(self._unwanted)
        self._cleaned_at, self._is_cleaning = (now := self._clock()), True

        @explaining_failure()
        def clean() -> None:
            self._store.remove(unwanted & self._store.labels.keys())
            self._store.clean(now, timedelta(days=settings.keep_days), settings.size)

        try:
            with suppress(CannotCopy):  # the next copy says what is wrong
                await asyncio.to_thread(clean)
        finally:
            self._unwanted -= unwanted
            self._is_cleaning = False
            self._tell()

    def close(self) -> None:
        with suppress(CannotCopy), explaining_failure():
            self._store.remove(self._unwanted & self._store.labels.keys())
        self.record.close()
        self._store.close()

    async def _in_thread(self, lane: Hashable, place: Place, work: Callable[[Disk], Result]) -> Result:
        deadline = Deadline(_LONGEST_SECONDS)

        def run() -> Result:
            with Disk(place, deadline) as disk:
                return work(disk)

        try:
            return await self._runner.in_thread(lane, run, deadline)
        except TimeoutError:
            raise CannotCopy(Text("The disk did not answer in time.")) from None

    async def _undoable(self, entry_id: int) -> Entry:
        entry = await self.record.get(entry_id)
        if entry.undo is UndoState.DONE:
            raise Conflict(Text("Entry {id} is already undone.", id=entry_id))
        if entry.undo is None:
            raise _no_copy(entry_id)
        return entry

    def _manifest(self, entry_id: int) -> Manifest:
        if manifest := self._store.manifest(entry_id):
            return manifest
        raise _no_copy(entry_id)

    def _place(self, entry: Entry) -> Place:
        return locate(entry.call.cwd, entry.call.project_dir, str(self._paths.user_home))

    def _entry_for_undoing(self, entry: Entry) -> Entry:
        """Undoing an Undo puts the first call into effect again, and undoing that is an Undo once more."""
        entry_id = self.record.new_id()
        takes_back = entry.undoes is not None and not entry.takes_back_an_undo
        args = {"title": entry.summary, "detail": "", "takenBack": takes_back}
        call = replace(entry.call, tool=UNDO_TOOL, args=args, call_id=f"{UNDO_TOOL} {entry_id}")
        return Entry(
            id=entry_id,
            at=self._clock(),
            call=call,
            summary=entry.summary,
            decision=Decision.ALLOW,
            undoes=entry.id,
        )

    def _tell_the_agent(self, own: Entry) -> None:
        call, item_id = own.call, self._ledger.next_id
        news = Item(
            id=item_id,
            call=Call(call.host, own.session_id, "", call.args, call.cwd, call.project_dir),
            key=json.dumps([UNDO_TOOL, own.id]),
            kind=Kind.TOOL,
            cause=Cause.UNDONE,
            summary=own.summary,
            session_title=call.title,
            status=Status.ANSWERED,
            created_at=own.at,
            closed_at=self._clock(),
            notice_id=item_id,
            delivery=Delivery.WAITING,
        )
        with suppress(Problem):  # the ledger has raised the alert, and the files are back
            self._ledger.add(news)

    def _tell(self) -> None:
        if self._store.damage:
            self._alerts.show(_DAMAGE_TOPIC, self._store.damage)
        else:
            self._alerts.clear(_DAMAGE_TOPIC)
        self.changed.emit()


def _no_copy(entry_id: int) -> Conflict:
    return Conflict(Text("Entry {id} has no copy, so it cannot be undone.", id=entry_id))
