"""What calls changed, Undo and rolling back, as the window and the routes use them."""

import asyncio
import os
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from inbox_tray.call import Call, Decision, Outcome
from inbox_tray.disk.disk import Disk
from inbox_tray.history.activity import Entry, Filter, UndoState
from inbox_tray.history.activity.database import dump
from inbox_tray.history.changes import ChangedFile, Changes, changes_of, count_of, diff_of, name_in
from inbox_tray.history.copying import keep_copy, nodes_now
from inbox_tray.history.description import caveats, describe, names_left_alone
from inbox_tray.history.errors import CannotCopy, explaining_failure
from inbox_tray.history.git import commits_of
from inbox_tray.history.manifest import Manifest
from inbox_tray.history.planning import Plan, make_plan
from inbox_tray.history.restoring import restore
from inbox_tray.history.reversing import Reversal, Reverser
from inbox_tray.history.store import CopyLabel
from inbox_tray.inbox.ledger import Ledger
from inbox_tray.inbox.request_types import news_item
from inbox_tray.inbox.tracking import Tracking
from inbox_tray.loss import LossReason
from inbox_tray.policy import Cause
from inbox_tray.present.findings import Diff, Emphasis, Finding, listing
from inbox_tray.sessions.state import Sessions
from inbox_tray.settings.config import Config
from inbox_tray.support.errors import CannotSave, Conflict, Problem
from inbox_tray.support.place import locate, normalize
from inbox_tray.support.text import Text
from inbox_tray.support.times import Clock

Result = TypeVar("Result")

UNDO_TOOL = "undo"
_MOST_LATER_CALLS = 5000


class UndoPreview(NamedTuple):
    findings: list[Finding]
    leaves_some_alone: bool
    """With `force`, more would go back."""


class Undone(NamedTuple):
    entry: Entry
    changes: Changes
    """What the Undo itself changed."""
    caveats: list[Finding]
    """What did not go back."""
    left_alone: list[str]
    missing: list[str]
    """These two have all the names, of which `caveats` shows the first."""


class ProjectRoom(NamedTuple):
    project: str
    size: int
    not_covered: list[str]
    """As seen from the project."""


class Undoing:
    def __init__(
        self, tracking: Tracking, config: Config, ledger: Ledger, sessions: Sessions, clock: Clock
    ) -> None:
        self._tracking, self._store, self._record = tracking, tracking.store, tracking.record
        self._config, self._ledger, self._sessions, self._clock = config, ledger, sessions, clock
        self._is_restoring = False
        self.changed = tracking.changed

    # What is shown

    @property
    def used(self) -> int:
        """In bytes."""
        return self._store.used

    def states(self) -> dict[int, UndoState]:
        return self._tracking.states()

    def push_commands(self, entry_id: int) -> tuple[str, ...]:
        """What puts a remote's branches back. They work once the entry is undone, and usually before."""
        return label.commands if (label := self._store.labels.get(entry_id)) else ()

    def can_roll_back(self, entry: Entry) -> bool:
        return bool(self._calls_from(entry))

    async def changes(self, entry_id: int) -> Changes:
        await self._record.get(entry_id)
        return await self._changes([each for each in self._tracking.labels() if each.id == entry_id])

    async def session_changes(self, host: str, session_id: str) -> Changes:
        """With its workers', and without what has been undone. An empty `host` fits any."""
        await self._tracking.catch_up()
        return await self._changes(self.calls_of(host, session_id))

    async def diff(self, file: ChangedFile) -> Diff | Text:
        """Or why there is none. It is not masked."""
        return await self._in_thread("", lambda disk: diff_of(file, self._store.contents, disk.deadline))

    async def preview(self, entry_id: int, *, rollback: bool = False, force: bool = False) -> UndoPreview:
        """What `undo` would do now."""
        entry, labels = await self._undoable(entry_id, rollback)

        def look(disk: Disk) -> UndoPreview:
            reversal = self._reversal(entry, labels, disk, force)
            plan = make_plan(reversal.target, disk, entry.ended_ns)
            return UndoPreview(describe(plan, reversal, _project(labels)), bool(reversal.left_alone))

        preview = await self._in_thread(_project(labels), look)
        is_unforeseen = any(
            step.writes_unknown or (step.loss and step.loss.reason is LossReason.NOT_KNOWN)
            for step in entry.steps
        )
        if is_unforeseen and not labels[0].workspaces:
            text = Text(
                "Not all that this call changes was known beforehand, so some of it may not come back."
            )
            preview.findings.insert(0, Finding(text, Emphasis.WARNING))
        if rollback and (uncovered := await self._uncovered_from(entry)):
            text = Text("What these calls changed may stay, because no checkpoint of them is kept.")
            preview.findings.insert(0, listing(text, Emphasis.WARNING, uncovered))
        if rollback and self._sessions.get(entry.call.host, entry.session_id).is_in_a_turn:
            text = Text(
                "This session is at work. It is told at its next turn, and may change these files again."
            )
            preview.findings.insert(0, Finding(text, Emphasis.WARNING))
        return preview

    async def rooms(self) -> list[ProjectRoom]:
        """The largest first. A content that several calls share counts for each."""

        def measure(_: Disk) -> list[ProjectRoom]:
            baselines = self._store.baselines
            sizes = Counter({each.root: each.size for each in baselines.all()})
            for label in self._tracking.labels():
                sizes[label.project] += label.size
            return [
                ProjectRoom(
                    root, min(size, self.used), [name_in(root, each) for each in baselines.not_covered(root)]
                )
                for root, size in sizes.most_common()
            ]

        return await self._in_thread("", measure) if self.used else []

    # What the person does

    async def undo(self, entry_id: int, *, rollback: bool = False, force: bool = False) -> Undone:
        """With `rollback`, the session's later calls go too. With `force`, so do others' changes there.

        The Undo gets an entry of its own, with a copy of what it replaced.
        """
        entry, labels = await self._undoable(entry_id, rollback)
        is_covered = not (rollback and await self._uncovered_from(entry))
        if self._is_restoring:
            raise Conflict(Text("Another Undo is under way. Try again when it is done."))
        own, self._is_restoring, reversal = self._entry_for_undoing(entry, rollback), True, None
        try:
            reversal = await self._in_thread(
                _project(labels), partial(self._put_back, entry, own, labels, force)
            )
        finally:
            self._is_restoring = False
            if self._tracking.has_copy(own.id) or (reversal and self._config.settings.activity.enabled):
                label = self._store.labels.get(own.id)
                self._record.add(replace(own, changed=label.changed if label else 0))
                self._record.note_outcome("", own.call.session_id, own.call.call_id, Outcome(bool(reversal)))
            self._tracking.tell()
        if self._tracking.has_copy(own.id):
            is_back = bool(reversal and not (reversal.left_alone or reversal.missing))
            self._tell_the_agent(own, is_whole=is_covered and is_back)
        changes = Changes([], [])
        with suppress(CannotCopy):  # the files are back all the same
            changes = await self._changes([each for each in self._tracking.labels() if each.id == own.id])
        return Undone(
            replace(entry, undo=self.states().get(entry.id)),
            changes,
            list(caveats(reversal, _project(labels))),
            names_left_alone(reversal, _project(labels)),
            [name_in(_project(labels), each) for each in reversal.missing],
        )

    async def forget(self, project: str) -> None:
        """Its checkpoint, and all that is kept of its calls."""

        def forget(_: Disk) -> None:
            self._store.remove(
                [each.id for each in self._store.labels.copy().values() if each.project == project]
            )
            self._tracking.observer.forget(project)
            self._store.sweep()
            self._store.database.flush()

        await self._in_thread("", forget)
        self._tracking.tell()

    async def clear(self) -> None:
        try:
            await asyncio.to_thread(explaining_failure()(self._store.clear))
        finally:
            self._tracking.tell()

    async def _in_thread(self, project: str, work: Callable[[Disk], Result]) -> Result:
        return await self._tracking.in_thread(UNDO_TOOL, locate(normalize(project), "", ""), work)

    async def _changes(self, labels: Sequence[CopyLabel]) -> Changes:
        def read(disk: Disk) -> Changes:
            found = ((each, self._store.manifest(each.id)) for each in labels)
            manifests = [
                self._seen_now(kept, disk) if each.changed is None and not each.is_open else kept
                for each, kept in found
                if kept
            ]
            return changes_of(manifests, _project(labels), disk)

        return await self._in_thread(_project(labels), read) if labels else Changes([], [])

    def calls_of(self, host: str, session_id: str) -> list[CopyLabel]:
        """Those that a rollback of the whole session would undo, the oldest first."""
        own = (
            each
            for each in self._tracking.labels()
            if each.session_id == session_id and host in ("", each.host)
        )
        return sorted((each for each in own if not (each.done or each.is_undo)), key=lambda each: each.id)

    def _calls_from(self, entry: Entry) -> list[CopyLabel]:
        return [each for each in self.calls_of(entry.call.host, entry.session_id) if each.id >= entry.id]

    async def _uncovered_from(self, entry: Entry) -> list[str]:
        later = []
        with suppress(CannotSave):  # the record has an alert of its own
            later = await self._record.find(Filter(sessions=[entry.session_id]), _MOST_LATER_CALLS)
        return [
            each.summary
            for each in reversed(later)
            if each.id >= entry.id and each.call.host == entry.call.host and each.undoes is None
            if each.no_checkpoint or (each.changed and each.id not in self._store.labels)
        ]

    async def _undoable(self, entry_id: int, rollback: bool) -> tuple[Entry, list[CopyLabel]]:
        await self._tracking.catch_up(with_running=True)
        entry = await self._record.get(entry_id)
        if rollback and not (labels := self._calls_from(entry)):
            raise Conflict(Text("From entry {id} on, this session has nothing to roll back.", id=entry_id))
        if rollback:
            return entry, labels
        if entry.undo is UndoState.DONE:
            raise Conflict(Text("Entry {id} is already undone.", id=entry_id))
        if entry.undo is None or not (label := self._store.labels.get(entry_id)):
            raise (
                Conflict(Text("Entry {id} changed nothing.", id=entry_id))
                if entry.changed == 0
                else _no_copy(entry_id)
            )
        return entry, [label]

    def _entry_for_undoing(self, entry: Entry, rollback: bool) -> Entry:
        """Undoing an Undo puts the first call into effect again, and undoing that is an Undo once more."""
        entry_id = self._record.new_id()
        takes_back = entry.undoes is not None and not (entry.takes_back_an_undo or rollback)
        args = {"title": entry.summary, "detail": "", "takenBack": takes_back} | (
            {"rollback": True} if rollback else {}
        )
        call = replace(entry.call, tool=UNDO_TOOL, args=args, call_id=f"{UNDO_TOOL} {entry_id}")
        return Entry(
            id=entry_id,
            at=self._clock(),
            call=call,
            summary=entry.summary,
            decision=Decision.ALLOW,
            undoes=entry.id,
        )

    def _tell_the_agent(self, own: Entry, *, is_whole: bool) -> None:
        call = Call(
            own.call.host,
            own.session_id,
            "",
            {**own.call.args, "inPart": not is_whole},
            own.call.cwd,
            own.call.project_dir,
            own.call.title,
        )
        news = news_item(self._ledger.next_id, Cause.UNDONE, call, own.summary, self._clock())
        with suppress(Problem):  # the ledger has raised the alert, and the files are back
            self._ledger.add(news)

    # The rest runs in threads.

    def _reversal(self, entry: Entry, labels: Sequence[CopyLabel], disk: Disk, force: bool) -> Reversal:
        manifests = [self._store.manifest(each.id) for each in labels]
        if None in manifests:
            raise _no_copy(labels[manifests.index(None)].id)
        later = (self._store.manifest(each.id) for each in self._calls_from(entry) if each.id > labels[-1].id)
        return Reverser(self._store.contents, disk, force=force).reverse(
            [*filter(None, manifests)], [*filter(None, later)]
        )

    def _put_back(
        self, entry: Entry, own: Entry, labels: Sequence[CopyLabel], force: bool, disk: Disk
    ) -> Reversal:
        store, ids = self._store, [each.id for each in labels]
        label = CopyLabel(
            own.id,
            own.at,
            True,
            host=own.call.host,
            session_id=own.session_id,
            project=_project(labels),
            is_undo=True,
        )

        def keep_first(plan: Plan) -> None:
            replaced = plan.replaced(disk.deadline)
            try:
                keep_copy(store, label, dump(own), replaced, disk, self._config.settings.undo.size)
            except CannotCopy as error:
                in_git = (commits_of(each) or each.indexed for each in replaced.repositories.values())
                if any(in_git) or not all(map(os.path.isdir, replaced.paths)):
                    text = Text(
                        "Nothing was changed, because what Undo would replace could not be copied. {cause}",
                        cause=error.text,
                    )
                    raise Conflict(text) from None

        roots = {root for each in labels for root in (*each.workspaces, each.project) if root}
        with store.using([*ids, own.id]), self._tracking.observer.changing_by_hand(roots):
            reversal = self._reversal(entry, labels, disk, force)
            plan = restore(store, reversal, disk, keep_first)
            has_failed = (reversal.missing or reversal.missing_in_git) and not plan.changes_more_than(
                reversal.missing
            )
            done = [each for at, each in enumerate(labels) if not (has_failed or at in reversal.unfinished)]
            with suppress(CannotCopy), explaining_failure():  # the files are back all the same
                self._note_what_undo_did(own.id, plan, [each.id for each in done], disk)
            for each in done:
                self._mark_done(each, done=True)
        return reversal

    def _mark_done(self, label: CopyLabel, *, done: bool) -> None:
        """Undoing an Undo puts the calls that it took back into effect again."""
        self._store.mark(label.id, done=done)
        for each in filter(None, map(self._store.labels.get, label.reversed)):
            self._mark_done(each, done=not done)

    def _note_what_undo_did(self, own_id: int, plan: Plan, ids: list[int], disk: Disk) -> None:
        if (label := self._store.labels.get(own_id)) and (kept := self._store.manifest(own_id)) is not None:
            kept = replace(self._seen_now(kept, disk), git=list(map(plan.own_git, kept.git)))
            self._store.save(replace(label, changed=count_of(kept), reversed=tuple(ids)), kept)

    def _seen_now(self, kept: Manifest, disk: Disk) -> Manifest:
        with self._store.contents.writing(disk.deadline, for_undo=True) as writer:
            after = {node.path: node for node in nodes_now(kept.nodes, disk, writer)}
            writer.flush()
        return replace(kept, after=after)


def _project(labels: Sequence[CopyLabel]) -> str:
    return labels[0].project if labels else ""


def _no_copy(entry_id: int) -> Conflict:
    return Conflict(Text("Entry {id} has no copy, so it cannot be undone.", id=entry_id))
