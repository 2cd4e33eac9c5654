"""Takes checkpoints around calls, and gives each change to its call. It blocks, and any thread may use it."""

import logging
import threading
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

from inbox_tray.disk.disk import Disk
from inbox_tray.history.activity.entry import NoCheckpoint
from inbox_tray.history.checkpoint import Checkpoints, SizeLimit
from inbox_tray.history.errors import CannotCopy, explaining_failure
from inbox_tray.history.manifest import Manifest
from inbox_tray.history.running_call import RunningCall, share_out
from inbox_tray.history.store import CopyStore
from inbox_tray.support.memory import return_free_memory
from inbox_tray.support.place import locate, normalize
from inbox_tray.support.text import Text
from inbox_tray.support.workers import Deadline, in_background

log = logging.getLogger(__name__)

_SECONDS_TO_WAIT = 3
"""After this, a call goes on without its checkpoint."""
_SECONDS_AFTER_FAILING = 120
_SECONDS_UNTIL_QUIET = 600
_SLOW_WALK = 0.1
_SECONDS_SHARED = 0.5


class _Workspace:
    def __init__(self, checkpoints: Checkpoints | None) -> None:
        self.checkpoints, self.lock = checkpoints, threading.Lock()
        self.is_stale = True
        """The next look walks all of it, whatever the watcher says."""
        self.first_look: threading.Event | None = None
        self.failure: Text | None = None
        self.looked_at = time.monotonic()
        self.walk_seconds = 0.0


class Observer:
    def __init__(
        self,
        store: CopyStore,
        own_folders: Collection[str],
        room: Callable[[], SizeLimit],
        tell: Callable[[int, int], None],
    ) -> None:
        """`tell` gets a call's id and how much it has changed."""
        self._store, self._own_folders, self._room, self._tell = store, own_folders, room, tell
        self._workspaces: dict[str, _Workspace] = {}
        self.calls: dict[int, RunningCall] = {}
        """Other threads change it, so go through a copy."""

    def failures(self) -> dict[str, Text | None]:
        return {root: each.failure for root, each in self._workspaces.copy().items() if each.checkpoints}

    def warm_up(self, root: str, *, everywhere: bool = False) -> None:
        """Starts a look in the background, so that the next call finds it done. It does not block."""
        workspace = self._workspace(root)
        workspace.is_stale |= everywhere
        is_idle = workspace.first_look is None or workspace.first_look.is_set()
        if is_idle and (everywhere or not self._is_loaded(workspace)) and not self._is_resting(workspace):
            workspace.first_look = in_background(partial(self.look, root, in_any_case=True))

    def begin(
        self, call: RunningCall, roots: Iterable[str], disk: Disk, *, thorough: bool
    ) -> NoCheckpoint | None:
        """Adds the call to `calls`, with each workspace that has a checkpoint now."""
        obstacle = None
        for root in roots:
            workspace = self._workspace(root)
            if not (call.changes_only_targets or self._is_loaded(workspace)):
                self.warm_up(root)
                if workspace.first_look and not workspace.first_look.wait(_SECONDS_TO_WAIT):
                    obstacle = NoCheckpoint.NOT_READY
                    continue
            if not workspace.lock.acquire(timeout=_SECONDS_TO_WAIT * self._is_loaded(workspace)):
                obstacle = None if call.changes_only_targets else NoCheckpoint.NOT_READY
                continue
            try:
                workspace.is_stale |= thorough
                needs_one = not (call.changes_only_targets or self._may_share_the_last_walk(workspace))
                self._look(root, workspace, disk, in_any_case=needs_one)
                if workspace.failure and not call.changes_only_targets:
                    obstacle = NoCheckpoint.FAILED
                else:
                    call.workspaces.add(root)
                    self.calls[call.id] = call
            finally:
                workspace.lock.release()
        call.workspaces = call.workspaces or {no_workspace(call.session)}
        self.calls[call.id] = call
        return obstacle

    def look(self, root: str, *, in_any_case: bool = False) -> None:
        """Sees what the calls that run there have changed, and closes those that have ended."""
        workspace = self._workspace(root)
        with workspace.lock, _disk_of(root) as disk:
            self._look(root, workspace, disk, in_any_case=in_any_case)
        if workspace.checkpoints and workspace.checkpoints.is_scattered:
            in_background(partial(self._load_anew, root, workspace.checkpoints))

    @contextmanager
    def changing_by_hand(self, roots: Iterable[str]) -> Iterator[None]:
        """What happens meanwhile is no call's doing."""
        with ExitStack() as stack:
            for root in sorted(roots):
                workspace, disk = self._workspace(root), stack.enter_context(_disk_of(root))
                stack.enter_context(workspace.lock)
                self._look(root, workspace, disk, in_any_case=False)
                if self._calls_in(root):
                    stack.callback(self._take, workspace, disk, None)
            yield

    def release_quiet(self) -> None:
        """It does not block."""
        for root, workspace in self._workspaces.copy().items():
            is_quiet = time.monotonic() - workspace.looked_at > _SECONDS_UNTIL_QUIET
            if (
                is_quiet
                and self._is_loaded(workspace)
                and workspace.checkpoints
                and workspace.lock.acquire(blocking=False)
            ):
                workspace.checkpoints.release()
                workspace.lock.release()
                in_background(return_free_memory)
            elif is_quiet and not (workspace.checkpoints or self._calls_in(root)):
                del self._workspaces[root]

    def forget(self, root: str) -> None:
        workspace = self._workspace(root)
        with workspace.lock:
            self._store.baselines.forget(root)
            workspace.failure = None
            if workspace.checkpoints:
                workspace.checkpoints.release()

    def _load_anew(self, root: str, checkpoints: Checkpoints) -> None:
        with (workspace := self._workspace(root)).lock:
            checkpoints.release()
        return_free_memory()
        workspace.is_stale = True
        self.look(root, in_any_case=True)

    def _look(self, root: str, workspace: _Workspace, disk: Disk, *, in_any_case: bool) -> None:
        calls = self._calls_in(root)
        # News that comes during the walk is for the next look.
        news = [(each, each.has_ended, each.has_result, each.is_overtaken) for each in calls]
        for call, _, has_result, _ in news:
            if call.is_asleep and has_result:
                with suppress(CannotCopy), explaining_failure():
                    while call.maybe_own:
                        call.add(self._store, call.maybe_own.pop(0))
                call.is_asleep = False
        may_write = [each for each in calls if not each.changes_only_targets]
        if in_any_case or any(not each.is_asleep for each in may_write):
            self._take(workspace, disk, partial(self._share_out, calls) if may_write else None)
        for call, has_ended, has_result, is_overtaken in news:
            if has_ended:
                call.workspaces.discard(root)
            if (has_ended and not call.workspaces) or ((has_result or is_overtaken) and not call.is_asleep):
                self._sum_up(call, disk, is_known=not workspace.failure)
            call.is_unsure |= has_result and call.goes_on
            call.is_asleep |= is_overtaken and not has_result

    def _take(self, workspace: _Workspace, disk: Disk, keep: Callable[[Manifest], None] | None) -> None:
        if workspace.checkpoints is None or self._is_resting(workspace):
            return
        started, everywhere, workspace.is_stale = time.monotonic(), workspace.is_stale, False
        try:
            with explaining_failure():
                workspace.checkpoints.take(disk, self._room(), keep, everywhere=everywhere)
            workspace.failure = None
        except CannotCopy as error:
            workspace.failure = error.text
        except Exception:
            log.exception("A checkpoint failed")
            workspace.failure = NoCheckpoint.FAILED.sentence
        workspace.looked_at = time.monotonic()
        workspace.walk_seconds = workspace.looked_at - started

    def _share_out(self, calls: list[RunningCall], seen: Manifest) -> None:
        for call, part in share_out(seen, calls):
            if call.is_asleep:
                call.maybe_own.append(part)
            else:
                call.add(self._store, part)

    def _sum_up(self, call: RunningCall, disk: Disk, *, is_known: bool) -> None:
        ends, count = not call.workspaces, None
        label = self._store.labels.get(call.id)
        with suppress(CannotCopy), explaining_failure():  # what was saved of it stays
            count = call.sum_up(self._store, disk, looks=not call.is_asleep, ends=ends)
        if ends:
            self.calls.pop(call.id, None)
        if (
            count is not None
            and label
            and (count or call.changes_only_targets or (is_known and label.workspaces))
        ):
            self._tell(call.id, count)

    def _calls_in(self, root: str) -> list[RunningCall]:
        return [each for each in self.calls.copy().values() if root in each.workspaces]

    def _workspace(self, root: str) -> _Workspace:
        if found := self._workspaces.get(root):
            return found
        checkpoints = None if root.startswith("\0") else Checkpoints(self._store, root, self._own_folders)
        return self._workspaces.setdefault(root, _Workspace(checkpoints))

    def _is_loaded(self, workspace: _Workspace) -> bool:
        is_warming_up = workspace.first_look and not workspace.first_look.is_set()
        checkpoints = workspace.checkpoints
        return bool(checkpoints and checkpoints.is_loaded and (checkpoints.is_whole or not is_warming_up))

    def _is_resting(self, workspace: _Workspace) -> bool:
        is_costly = workspace.walk_seconds > _SLOW_WALK
        return (
            bool(workspace.failure)
            and is_costly
            and time.monotonic() - workspace.looked_at < _SECONDS_AFTER_FAILING
        )

    def _may_share_the_last_walk(self, workspace: _Workspace) -> bool:
        is_slow = (
            workspace.checkpoints
            and not workspace.checkpoints.is_watched
            and workspace.walk_seconds > _SLOW_WALK
        )
        is_recent = time.monotonic() - workspace.looked_at < _SECONDS_SHARED
        return bool(is_slow) and is_recent and not (workspace.is_stale or workspace.failure)


def no_workspace(session: tuple[str, str]) -> str:
    """It stands for the workspace of a call that has only its named copy."""
    return "\0".join(("", *session))


def _disk_of(root: str) -> Disk:
    folder = "" if root.startswith("\0") else normalize(root)
    return Disk(locate(folder, folder, ""), Deadline(30 * 60, patience=60))
