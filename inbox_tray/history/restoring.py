"""Puts a copy back. Each file appears whole or not at all, so after a crash it can simply be done again."""

import os
import shutil
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path

from inbox_tray.disk.disk import Disk
from inbox_tray.disk.files import is_folder, status_of
from inbox_tray.disk.repository import Repository
from inbox_tray.history.contents import Contents
from inbox_tray.history.errors import FAILURES, Damaged, cause_of
from inbox_tray.history.git import RepositoryKeeper, blobs_of, commits_of
from inbox_tray.history.manifest import GitCopy, Kind, Node
from inbox_tray.history.planning import GitPlan, Plan, make_plan, refuse_links
from inbox_tray.history.reversing import Reversal
from inbox_tray.history.store import CopyStore
from inbox_tray.support.errors import Conflict
from inbox_tray.support.files import sync_folder
from inbox_tray.support.text import Text
from inbox_tray.support.windows import patiently

# The same name each time, so that the next try removes what a crash left.
_DRAFT = ".inbox-tray-restoring"
_CREATING = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)


def restore(store: CopyStore, reversal: Reversal, disk: Disk, keep_first: Callable[[Plan], object]) -> Plan:
    """`keep_first` is given the plan before anything is replaced. A damaged file is added to the missing."""
    try:
        reversal.target.git[:] = [
            _bring_back_objects(store, reversal, each, disk) for each in reversal.target.git
        ]
        keep_first(plan := make_plan(reversal.target, disk, None))
        reversal.missing += plan.not_kept
        for each in plan.git:
            _restore_git(each, disk)
        _restore_files(store.contents, plan, reversal)
    except FAILURES as error:
        raise Conflict(
            Text(
                "Undo could not finish. {cause} The copy is still there, so it can be tried again.",
                cause=cause_of(error),
            )
        ) from None
    return plan


def _bring_back_objects(store: CopyStore, reversal: Reversal, copy: GitCopy, disk: Disk) -> GitCopy:
    """Returns what of the copy can be restored.

    This only adds. A pack may build on commits that a later call removed, whose copy then has them.
    """
    own, common = reversal.target, copy.repository.common_dir.resolve()
    needed = [*commits_of(copy), *(blob for rows in copy.index.values() for blob in blobs_of(rows))]
    if not (needed and common.is_dir()):
        return copy
    git = RepositoryKeeper.of(Repository(copy.repository.root, common, common), disk)
    others = filter(None, map(store.manifest, sorted(store.labels.copy(), reverse=True)))
    for manifest in chain([own], others):
        packs = [
            each.pack for each in manifest.git if each.pack and each.repository.common_dir.resolve() == common
        ]
        for pack in packs:
            with suppress(Damaged):  # git may still have all of it
                git.add_pack(pack, store.contents.pieces(pack))
        if (packs or manifest is own) and git.has_history_of(needed):
            break
    else:
        copy = _without_missing(copy, git, reversal.missing_in_git)
    for tip in copy.remote_tips:  # or git's clean-up could take it again before the person has pushed
        git.set_ref(f"refs/inbox-tray/{tip.commit}", tip.commit)
    return copy


def _without_missing(copy: GitCopy, git: RepositoryKeeper, missing: list[str]) -> GitCopy:
    def is_there(name: str, *objects: str) -> bool:
        if not (found := git.has_history_of(filter(None, objects))):
            missing.append(name)
        return found

    return replace(
        copy,
        refs={ref: commit for ref, commit in copy.refs.items() if is_there(ref, commit)},
        stashes=[each for each in copy.stashes if is_there(each.message, each.commit)],
        index={name: rows for name, rows in copy.index.items() if is_there(name, *blobs_of(rows))},
        remote_tips=[tip for tip in copy.remote_tips if is_there(f"{tip.remote}/{tip.branch}", tip.commit)],
    )


def _restore_git(plan: GitPlan, disk: Disk) -> None:
    git = RepositoryKeeper.of(plan.copy.repository, disk)
    for move in plan.moves:
        if move.checked_out_in:
            RepositoryKeeper.of(move.checked_out_in, disk).check_out(move.then, move.files)
        git.set_ref(move.ref, move.then)
    git.change_stashes(plan.stashes, plan.dropped_stashes)
    git.set_index_rows(plan.index)


def _restore_files(contents: Contents, plan: Plan, reversal: Reversal) -> None:
    nodes = sorted(plan.nodes)  # a folder comes before what it holds
    for node in reversed([each for each in nodes if each.kind is Kind.ABSENT]):
        _remove(Path(node.path))
    for node in (each for each in nodes if each.kind is not Kind.ABSENT):
        path = Path(node.path)
        refuse_links(str(path.parent))
        _make_parents(path.parent, plan.manifest.parents)
        with _writable(path.parent):
            if node.kind is Kind.FOLDER:
                _make_folder(path, node.mode)
                continue
            merged = reversal.merged.get(node.content)
            try:
                _put(node, path, contents.pieces(node.content) if merged is None else [merged])
            except Damaged:
                reversal.missing.append(node.path)
    # Last, since a folder's own mode may forbid filling it.
    for node in reversed([each for each in nodes if each.kind is Kind.FOLDER]):
        refuse_links(node.path)
        with suppress(PermissionError):
            sync_folder(Path(node.path))
        os.utime(node.path, ns=(node.modified_ns, node.modified_ns))
        Path(node.path).chmod(node.mode)
    for folder in {Path(node.path).parent for node in nodes} - {Path(node.path) for node in nodes}:
        with suppress(PermissionError, FileNotFoundError):
            sync_folder(folder)


def _remove(path: Path) -> None:
    """A folder stays if anything else has been put into it."""
    refuse_links(str(path.parent))
    if status := status_of(path):
        with _writable(path.parent):
            if not is_folder(status):
                path.unlink()
            elif not any(path.iterdir()):
                path.rmdir()


@contextmanager
def _writable(folder: Path) -> Iterator[None]:
    """A file in a read-only folder can be overwritten, so it must be possible to put it back."""
    if os.access(folder, os.W_OK):
        yield
        return
    mode = stat.S_IMODE(folder.stat().st_mode)
    folder.chmod(mode | stat.S_IWUSR)
    try:
        yield
    finally:
        folder.chmod(mode)


def _make_parents(folder: Path, modes: dict[str, int]) -> None:
    if not folder.is_dir():
        _make_parents(folder.parent, modes)
        with _writable(folder.parent):
            folder.mkdir()
        if str(folder) in modes:
            folder.chmod(modes[str(folder)] | stat.S_IRWXU)


def _make_folder(path: Path, mode: int) -> None:
    """With its own mode at once, since after a crash it is taken for a folder that is already back."""
    if (status := status_of(path)) and not is_folder(status):
        path.unlink()
    path.mkdir(mode | stat.S_IRWXU, exist_ok=True)
    if not os.access(path, os.W_OK | os.X_OK):
        path.chmod(stat.S_IRWXU)


def _put(node: Node, path: Path, pieces: Iterable[bytes]) -> None:
    draft = path.with_name(_DRAFT)
    draft.unlink(missing_ok=True)
    try:
        if node.kind is Kind.LINK:
            draft.symlink_to(node.content, (path.parent / node.content).is_dir())
        else:
            _write(node, draft, pieces)
        if (status := status_of(path)) and is_folder(status):
            shutil.rmtree(path)
        patiently(lambda: draft.replace(path))
    finally:
        draft.unlink(missing_ok=True)


def _write(node: Node, draft: Path, pieces: Iterable[bytes]) -> None:
    """One that replaces a file is dated now, or a build would take its output for up to date."""
    with os.fdopen(os.open(draft, _CREATING, 0o600), "wb") as file:
        file.writelines(pieces)
        file.flush()
        os.fsync(file.fileno())
    if not os.path.lexists(node.path):
        os.utime(draft, ns=(node.modified_ns, node.modified_ns))
    draft.chmod(node.mode)
