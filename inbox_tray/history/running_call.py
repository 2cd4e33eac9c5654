"""A call that has been let through, and what it is seen to change until it ends."""

import os
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from inbox_tray.disk.disk import Disk
from inbox_tray.history.changes import count_of
from inbox_tray.history.copying import nodes_now
from inbox_tray.history.manifest import GitCopy, Manifest, database_of
from inbox_tray.history.store import CopyStore

_SECONDS_AFTER_A_RESTART = 600
"""A call that the app lost sight of is not blamed for a file that was written later than this."""


@dataclass(eq=False)
class RunningCall:
    id: int
    session: tuple[str, str]
    """The host, and the id of the session or the worker that made it."""
    call_id: str
    workspaces: set[str] = field(default_factory=set)
    """Those in which it has yet to be seen to end."""
    targets: tuple[str, ...] = ()
    """The real paths that it names."""
    changes_only_targets: bool = False
    is_foreseen: bool = False
    """Nothing in it is thought to write elsewhere."""
    goes_on: bool = False
    """It leaves a program running behind it."""
    was_lost: bool = False
    """The app has restarted since."""
    started_at: float = field(default_factory=time.monotonic)

    # The loop sets these three, and the next look acts on them.
    has_result: bool = False
    is_overtaken: bool = False
    """Its session has made another call, so it has either ended or runs beside that one."""
    is_over: bool = False
    """Its turn has ended."""

    has_failed: bool = False
    is_asleep: bool = False
    """It was overtaken. What changes now is only its own if its result still comes."""
    is_unsure: bool = False
    maybe_own: list[Manifest] = field(default_factory=list)
    lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def has_ended(self) -> bool:
        return self.is_over or (self.has_result and (self.is_overtaken or not self.goes_on))

    def names(self, path: str) -> bool:
        path = database_of(path)
        return any(
            path == each
            or path.startswith(each + os.sep)
            or (self.changes_only_targets and each.startswith(path + os.sep))
            for each in self.targets
        )

    def add(self, store: CopyStore, seen: Manifest) -> None:
        with self.lock:
            if (label := store.labels.get(self.id)) and (manifest := store.manifest(self.id)) is not None:
                if self.was_lost:
                    latest = manifest.made_ns + _SECONDS_AFTER_A_RESTART * 10**9
                    seen = _part_of(
                        seen,
                        [path for path, node in seen.after.items() if node.modified_ns < latest],
                        seen.git,
                    )
                if self.is_unsure or self.was_lost:
                    seen = _as_shared(seen, [*seen.after, *_refs(seen.git)])
                # One that was undone while it ran has something to undo again.
                store.save(replace(label, done=label.done and not seen), manifest.followed_by(seen))

    def sum_up(self, store: CopyStore, disk: Disk, *, looks: bool, ends: bool) -> int | None:
        """Returns how much it changed. With `looks`, what it named is compared with its copy."""
        with self.lock, store.contents.writing(disk.deadline) as writer:
            if not (label := store.labels.get(self.id)):
                return None
            manifest = Manifest(0) if label.is_empty else store.manifest(self.id) or Manifest(0)
            unseen = [node for node in manifest.nodes if node.path not in manifest.after]
            # A program that runs on may yet remove what was promised, so that copy stays whole.
            now = list(zip(unseen, nodes_now(unseen, disk, writer), strict=True)) if looks else []
            changed = {after.path: after for before, after in now if not before.is_like(after)}
            manifest = replace(manifest, after=manifest.after | changed)
            count = count_of(manifest)
            may_yet_act = (
                self.goes_on
                or not (self.has_result or count)
                or (label.promised and not (count or self.has_failed))
            )
            if ends and not may_yet_act:
                rest = {node.path: node for node in unseen if node.path not in changed}
                manifest = _without_foreseen_git(
                    replace(manifest, after=manifest.after | rest)
                ).without_unchanged()
            writer.flush()
            if ends and not manifest:
                store.remove([self.id])
            else:
                store.save(replace(label, changed=count, is_open=not ends), manifest)
            return count


def share_out(seen: Manifest, calls: Sequence[RunningCall]) -> list[tuple[RunningCall, Manifest]]:
    """A change is the call's that names it. Otherwise it may be that of any call that was running."""
    writers = [each for each in calls if not each.changes_only_targets]
    awake = [each for each in writers if not each.is_asleep]
    suspects = [each for each in awake if not each.is_foreseen] or awake
    suspects += [each for each in writers if each.is_asleep and not (suspects and each.is_foreseen)]
    own: dict[RunningCall, list[str]] = {each: [] for each in calls}
    shared: list[str] = []
    for path in seen.after:
        naming = [each for each in calls if each.names(path)] if calls[1:] else []
        owners = naming if any(not each.is_asleep for each in naming) else list({*naming, *suspects})
        shared += [path] * (sum(not each.is_asleep for each in owners) > 1)
        for each in owners:
            own[each].append(path)
    shared += _refs(seen.git) if len(awake) > 1 else ()
    parts = ((each, _part_of(seen, own[each], seen.git)) for each in writers)
    return [
        (each, _as_shared(part, [*part.after] if each.is_asleep and awake else shared))
        for each, part in parts
        if part
    ]


def _part_of(seen: Manifest, paths: Sequence[str], git: list[GitCopy]) -> Manifest:
    after = {path: seen.after[path] for path in paths}
    return replace(seen, nodes=[each for each in seen.nodes if each.path in after], after=after, git=git)


def _as_shared(seen: Manifest, names: Sequence[str]) -> Manifest:
    refs = _refs(seen.git)
    return replace(seen, shared=[each for each in names if each in seen.after or each in refs])


def _refs(git: list[GitCopy]) -> list[str]:
    return [ref for each in git for ref in each.refs]


def _without_foreseen_git(manifest: Manifest) -> Manifest:
    """Where a repository was observed, only the pack and the remote's refs of its named copy are of use."""
    observed = {each.repository.root for each in manifest.git if each.after}

    def trimmed(copy: GitCopy) -> GitCopy:
        remote = {ref: commit for ref, commit in copy.refs.items() if ref.startswith("refs/remotes/")}
        return replace(copy.without_changes(), refs=remote)

    git = [
        trimmed(each) if not each.after and each.repository.root in observed else each
        for each in manifest.git
    ]
    return replace(manifest, git=git)
