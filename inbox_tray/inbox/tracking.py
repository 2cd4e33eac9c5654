"""Follows calls from their verdict to their end, and keeps what they change. The work is done in threads."""

import asyncio
import threading
import time
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple, TypeVar

from inbox_tray.agents.tools import runs_in_background
from inbox_tray.analysis.analyze import Analysis
from inbox_tray.call import Call, Outcome, SessionState
from inbox_tray.disk.disk import Disk
from inbox_tray.history import workspaces
from inbox_tray.history.activity import Entry, NoCheckpoint, Record, UndoState
from inbox_tray.history.activity.database import dump, load
from inbox_tray.history.activity.redaction import redacted
from inbox_tray.history.checkpoint import SizeLimit
from inbox_tray.history.copying import keep_copy
from inbox_tray.history.errors import CannotCopy, explaining_failure
from inbox_tray.history.manifest import Manifest
from inbox_tray.history.observer import Observer, no_workspace
from inbox_tray.history.running_call import RunningCall
from inbox_tray.history.store import CopyLabel, CopyStore
from inbox_tray.loss import NoCopy
from inbox_tray.sessions.state import Session
from inbox_tray.settings.config import Config
from inbox_tray.support.alerts import Alerts
from inbox_tray.support.folder_id import folder_id
from inbox_tray.support.paths import Paths
from inbox_tray.support.place import Place, locate, native
from inbox_tray.support.signals import Signal
from inbox_tray.support.text import Text, one_line
from inbox_tray.support.times import Clock, SteadyClock
from inbox_tray.support.workers import Deadline, Workers, in_background

Result = TypeVar("Result")

_LONGEST_SECONDS = 30 * 60
_SECONDS_TO_CATCH_UP = 3
_SECONDS_UNTIL_OVERTAKEN, _SECONDS_UNTIL_OVER = 15 * 60, 24 * 3600
"""An agent that is killed never says that its call has ended."""
_BETWEEN_CLEANINGS = timedelta(hours=1)
_TOPIC, _DAMAGE_TOPIC, _ROOM_TOPIC = "copies", "copies-damage", "copies-room"


class Prepared(NamedTuple):
    failure: CannotCopy | None = None
    """Of the named copy."""
    no_checkpoint: NoCheckpoint | None = None


class Tracking:
    def __init__(self, paths: Paths, config: Config, alerts: Alerts, clock: Clock) -> None:
        self._home, self._config, self._alerts = str(paths.user_home), config, alerts
        self.store, self._workers = CopyStore(paths.copies), Workers()
        self.steady_clock = SteadyClock(clock, [each.at for each in self.store.labels.values()])
        own_folders = {str(each.resolve()) for each in (paths.data_folder, paths.config_folder)}
        self.observer = Observer(
            self.store, own_folders, lambda: SizeLimit(config.settings.undo.size, clock()), self._note_changed
        )
        self._workspaces = workspaces.Workspaces()
        self._heard_from: dict[tuple[str, str], list[str]] = {}
        self._in_a_turn: set[tuple[str, str]] = set()
        self._looks: list[threading.Event] = []
        self._unwanted: set[int] = set()
        self._cleaned_at: datetime | None = None
        self._is_cleaning, self._used_when_clean, self._shown = False, 0, -1
        self.changed = Signal[[]]()
        """A copy has come, gone or been put back."""
        self.changes_seen = Signal[[str, str, int]]()
        """From any thread: the host, the root session and the entry of a call that has changed something."""
        self.record = Record(paths.activity, self, alerts)
        self._take_up_open_calls()
        self.tell()

    # What the record asks

    def last_id(self) -> int:
        return max(self.store.labels.copy(), default=0)

    def states(self) -> dict[int, UndoState]:
        """For each entry that has something to undo."""
        return {
            each.id: UndoState.DONE if each.done else UndoState.AVAILABLE
            for each in self.labels()
            if not each.is_lost
        }

    def labels(self) -> list[CopyLabel]:
        found = self.store.labels.copy().values()
        return [
            each for each in found if each.has_run and not each.is_empty and each.id not in self._unwanted
        ]

    def has_copy(self, entry_id: int) -> bool:
        label = self.store.labels.get(entry_id)
        return label is not None and not label.is_empty and entry_id not in self._unwanted

    def changed_by(self, entry_id: int) -> int | None:
        return label.changed if (label := self.store.labels.get(entry_id)) else None

    def entry_body(self, entry_id: int) -> str | None:
        return self.store.entry_body(entry_id) if self.has_copy(entry_id) else None

    async def catch_up(self, *, with_running: bool = False) -> None:
        calls = self.observer.calls.copy().values()
        self._look_after([each for each in calls if with_running or (each.goes_on and each.has_result)])
        if looks := [each for each in self._looks if not each.is_set()]:
            end = time.monotonic() + _SECONDS_TO_CATCH_UP
            await asyncio.to_thread(lambda: [each.wait(max(0, end - time.monotonic())) for each in looks])

    # What the gate does

    async def prepare(
        self, entry: Entry, analysis: Analysis, *, promised: bool, is_settled: bool
    ) -> Prepared:
        """Before a call runs. Unless it `is_settled`, either `confirm` or `discard` it afterwards."""
        call = analysis.call
        earlier = self._overtake((call.host, call.session_id))
        is_named = analysis.impact.copy or analysis.intent.changes
        if not (earlier or is_named) and self._workspaces.has_none(analysis.intent.place.project):
            return Prepared(None, NoCheckpoint.NO_WORKSPACE)
        work = partial(self._prepare, entry, analysis, earlier, promised=promised, is_settled=is_settled)
        try:
            prepared = await self.in_thread((call.host, call.session_id), analysis.intent.place, work)
        except CannotCopy as error:
            prepared = Prepared(error if analysis.impact.copy else None, NoCheckpoint.FAILED)
        if analysis.impact.copy and not prepared.failure:
            self._alerts.clear(_TOPIC)
        self.tell()
        return prepared

    async def confirm(self, entry_id: int) -> None:
        if label := self.store.labels.get(entry_id):
            with suppress(CannotCopy):
                await asyncio.to_thread(
                    explaining_failure()(self.store.relabel), replace(label, has_run=True)
                )

    def discard(self, entry_id: int) -> None:
        """Its call did not run after all. What was kept goes with the next upkeep."""
        self.observer.calls.pop(entry_id, None)
        self._unwanted.add(entry_id)
        self.changed.emit()

    def warn_of(self, failure: CannotCopy) -> None:
        """A call has run without its copy. One that was too large is only marked in the record."""
        if failure.no_copy is NoCopy.FAILED:
            self._alerts.show(_TOPIC, Text("A call ran with no copy for Undo. {cause}", cause=failure.text))

    def note_call(self, call: Call) -> None:
        """One that changes nothing, or is not run."""
        self._look_after(self._overtake((call.host, call.session_id)))
        self.note_project((call.host, call.session_id), call.cwd, call.project_dir, call.folder_id)

    def note_project(
        self, session: tuple[str, str], cwd: str, project: str = "", seen_as: str | None = None
    ) -> None:
        """A session's first checkpoint starts as soon as its folder is known."""
        if session in self._heard_from or not self._config.settings.undo.enabled:
            return
        self._heard_from[session] = []

        def warm_up() -> None:
            if seen_as in (None, folder_id(cwd)):
                disk = Disk(locate(cwd, project, self._home), Deadline(_LONGEST_SECONDS))
                self._heard_from[session] = self._covered(self._workspaces.of_project(disk))
                for root in self._heard_from[session]:
                    self.observer.warm_up(root)

        in_background(warm_up)

    def note_outcome(self, host: str, session_id: str, call_id: str, outcome: Outcome) -> None:
        if self._config.settings.activity.enabled or self.store.used:
            self.record.note_outcome(host, session_id, call_id, outcome)
        calls = self.observer.calls.copy().values()
        ended = [
            each
            for each in calls
            if (each.session[1], each.call_id) == (session_id, call_id) and host in ("", each.session[0])
        ]
        for each in ended:
            each.has_failed, each.has_result = outcome.ok is False, True
        self._look_after(ended)

    def follow_session(self, session: Session) -> None:
        key = session.host, session.id
        if session.state is SessionState.BUSY and key not in self._in_a_turn:
            self._in_a_turn.add(key)
            for root in (
                self._covered(self._heard_from.get(key, ())) if self._config.settings.undo.enabled else ()
            ):
                self.observer.warm_up(root, everywhere=True)
        elif not session.is_in_a_turn and session.state is not SessionState.UNKNOWN:
            self._in_a_turn.discard(key)
            own = [each for each in self.observer.calls.copy().values() if each.session == key]
            for each in own:
                each.is_over = True
            self._look_after(own)

    async def in_thread(self, lane: Hashable, place: Place, work: Callable[[Disk], Result]) -> Result:
        deadline = Deadline(_LONGEST_SECONDS)

        def run() -> Result:
            with Disk(place, deadline) as disk, explaining_failure():
                return work(disk)

        try:
            return await self._workers.in_thread(lane, run, deadline)
        except TimeoutError:
            raise CannotCopy(Text("The disk did not answer in time.")) from None

    # What the app does

    def tick(self) -> None:
        now, silent = time.monotonic(), []
        for each in self.observer.calls.copy().values():
            if (
                now - each.started_at
                > (_SECONDS_UNTIL_OVER if each.is_overtaken else _SECONDS_UNTIL_OVERTAKEN)
                and not each.is_over
            ):
                each.is_over, each.is_overtaken = each.is_overtaken, True
                silent.append(each)
        self._look_after(silent)
        self.observer.release_quiet()
        self.steady_clock()
        self.tell()

    def is_due(self) -> bool:
        is_stale = (
            self._cleaned_at is None or abs(self.steady_clock() - self._cleaned_at) > _BETWEEN_CLEANINGS
        )
        is_full = self.store.used > max(self._config.settings.undo.size, self._used_when_clean)
        return not self._is_cleaning and bool(self._unwanted or is_full or (is_stale and self.store.used))

    def clean_soon(self) -> None:
        self._cleaned_at = None

    async def upkeep(self) -> None:
        settings, unwanted = self._config.settings.undo, set(self._unwanted)
        self._cleaned_at, self._is_cleaning = (now := self.steady_clock()), True

        @explaining_failure()
        def clean() -> None:
            self.store.remove(unwanted & self.store.labels.keys())
            self.store.clean(now, timedelta(days=settings.keep_days), settings.size)

        try:
            with suppress(CannotCopy):  # the next copy says what is wrong
                await asyncio.to_thread(clean)
        finally:
            self._unwanted -= unwanted
            self._is_cleaning, self._used_when_clean = False, self.store.used
            self.tell()

    def close(self) -> None:
        with suppress(CannotCopy), explaining_failure():
            self.store.remove(self._unwanted & self.store.labels.keys())
        self.record.close()
        self.store.database.close()

    def tell(self) -> None:
        failures = {
            f"checkpoint {root}": cause and _no_checkpoint(root, cause)
            for root, cause in self.observer.failures().items()
        }
        for topic, text in (failures | {_DAMAGE_TOPIC: self.store.database.damage}).items():
            if text:
                self._alerts.show(topic, text)
            else:
                self._alerts.clear(topic)
        if self.store.has_dropped_fresh_work:
            self.store.has_dropped_fresh_work = False
            text = Text(
                "The room for Undo is used up, so some of today's calls can no longer be undone. "
                "Preferences can give it more."
            )
            self._alerts.show(_ROOM_TOPIC, text)
        elif self.store.used < self._config.settings.undo.size / 2:
            self._alerts.clear(_ROOM_TOPIC)
        if self._shown != self.store.revision:
            self._shown = self.store.revision
            self.changed.emit()

    def _overtake(self, session: tuple[str, str]) -> list[RunningCall]:
        """Returns the session's calls that need a look."""
        own = [each for each in self.observer.calls.copy().values() if each.session == session]
        for each in own:
            each.is_overtaken = True
        return [each for each in own if each.has_result or not each.is_asleep]

    def _look_after(self, calls: Iterable[RunningCall]) -> None:
        if roots := _workspaces_of(calls):
            self._looks = [each for each in self._looks if not each.is_set()]
            self._looks += (in_background(partial(self.observer.look, root)) for root in roots)

    def _take_up_open_calls(self) -> None:
        for label in (each for each in self.store.labels.copy().values() if each.is_open):
            call = RunningCall(label.id, (label.host, label.session_id), "", was_lost=True, is_over=True)
            with suppress(ValueError):
                call.call_id = load(self.store.entry_body(label.id) or "").call.call_id
            call.workspaces = set(label.workspaces) or {no_workspace(call.session)}
            # One that had been summed up was overtaken, so what has changed since is not its doing.
            call.is_asleep = label.changed is not None
            self.observer.calls[call.id] = call
        self._look_after(list(self.observer.calls.values()))

    # The rest runs in threads.

    def _note_changed(self, entry_id: int, count: int) -> None:
        if self._config.settings.activity.enabled or self.has_copy(entry_id):
            self.record.note_changed(entry_id, count)
        if count and (label := self.store.labels.get(entry_id)):
            self.changes_seen.emit(label.host, label.session_id, entry_id)

    def _covered(self, roots: Iterable[str]) -> list[str]:
        return [
            each for each in roots if not workspaces.is_left_out(each, self._config.settings.undo.left_out)
        ]

    def _prepare(
        self,
        entry: Entry,
        analysis: Analysis,
        earlier: list[RunningCall],
        disk: Disk,
        *,
        promised: bool,
        is_settled: bool,
    ) -> Prepared:
        call, named, settings = analysis.call, analysis.impact.copy, self._config.settings.undo
        is_here = call.folder_id is None or call.folder_id == folder_id(call.cwd)
        all_roots = self._workspaces.of_call(analysis, disk) if is_here else []
        self._heard_from[call.host, call.session_id] = roots = self._covered(all_roots)
        running = RunningCall(
            entry.id,
            (call.host, call.session_id),
            call.call_id,
            targets=workspaces.targets_of(analysis, disk) if is_here else (),
            changes_only_targets=bool(analysis.intent.changes),
            is_foreseen=analysis.impact.complete,
            goes_on=runs_in_background(call.args) or any(step.in_background for step in analysis.steps),
        )
        if running.changes_only_targets and roots == all_roots:
            named = workspaces.with_written_files(named, running.targets)
        project = next(iter(all_roots), native(disk.place.project))
        label = CopyLabel(
            entry.id,
            entry.at,
            promised and bool(named),
            host=call.host,
            session_id=entry.session_id,
            project=project,
        )
        body, failure, has_copy = dump(redacted(entry, analysis)), None, False
        if named or running.changes_only_targets:
            try:
                has_copy = keep_copy(
                    self.store, replace(label, has_run=False), body, named, disk, settings.size
                )
            except CannotCopy as error:
                failure = error
        for root in _workspaces_of(earlier) - {*roots}:
            self.observer.look(root)
        no_checkpoint = self.observer.begin(running, roots, disk, thorough=label.promised)
        seen = () if running.changes_only_targets else tuple(running.workspaces & {*roots})
        try:
            if has_copy and (kept := self.store.labels.get(entry.id)):
                self.store.relabel(replace(kept, has_run=is_settled, is_open=True, workspaces=seen))
            elif seen:
                self.store.save(
                    replace(label, promised=False, has_run=is_settled, is_open=True, workspaces=seen),
                    Manifest(time.time_ns()),
                    body,
                )
        finally:
            if entry.id not in self.store.labels:
                self.observer.calls.pop(entry.id, None)
        if running.changes_only_targets and has_copy:
            return Prepared()
        if not roots:
            no_checkpoint = NoCheckpoint.LEFT_OUT if all_roots else NoCheckpoint.NO_WORKSPACE
        elif running.changes_only_targets and failure:
            no_checkpoint = NoCheckpoint.FAILED
        return Prepared(failure if analysis.impact.copy else None, no_checkpoint)


def _workspaces_of(calls: Iterable[RunningCall]) -> set[str]:
    return {root for each in calls for root in each.workspaces.copy()}


def _no_checkpoint(root: str, cause: Text) -> Text:
    return Text(
        "No checkpoint can be taken of {path}, so only what a call names can be undone there. {cause}",
        path=one_line(root, 400),
        cause=cause,
    )
