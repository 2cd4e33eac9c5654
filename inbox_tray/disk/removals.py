"""The entries on the disk that a shell step would remove."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from inbox_tray.disk import find
from inbox_tray.disk.disk import Disk
from inbox_tray.disk.files import is_folder, is_local, status_of
from inbox_tray.disk.walk import walk
from inbox_tray.step import Step, Target

# Other programs, such as rsync, choose among the files of the folder that they are given.
_TAKES_ALL = re.compile(
    r"rm|unlink|rimraf|shred|remove-item|ri|rd|rmdir|del|erase|python[\d.]*|node|javascript"
)
_SPARES_FOLDERS = frozenset({"rm", "unlink", "rmdir"})
_NO_PREFIX = re.compile(r"/[^/]?[*?\[]")
_NARROWING = ("-inc", "-exc", "-fil", "/a")

_PLAIN = re.compile(
    r"-[arlptgoDvzhPcuqiHAX]+|--(?:archive|recursive|verbose|compress|progress|checksum|update|quiet|stats"
    r"|human-readable|partial|del|delete|delete-(?:before|during|delay|after))"
)
_RECURSIVE = re.compile(r"-\w*[ar]\w*|--archive|--recursive")


class RemovedPaths(NamedTuple):
    paths: list[Path]
    """A folder stands for all that it holds."""
    at_most: bool = False
    """The program chooses among them."""
    complete: bool = True
    """False where it also removes something that is only known when it runs."""
    emptied: Sequence[Path] = ()
    """Folders that go only if they are empty by then."""
    mirror: Path | None = None
    """The folder that rsync makes like another."""
    overwritten: Sequence[Path] = ()
    """The files there that the other has too."""


def removal(steps: Sequence[Step], index: int, disk: Disk) -> RemovedPaths:
    """Of one of a script's steps. The earlier ones may say what it is given."""
    step = steps[index]
    targets = [target for target in step.targets if target.removes]
    if step.program in find.PROGRAMS and not step.dynamic:
        deleted = find.choose(step.argv, step.cwd, disk).deleted
        folders = set(filter(_is_folder, deleted))
        return RemovedPaths([path for path in deleted if path not in folders], emptied=sorted(folders))
    if found := _by_rsync(step, disk):
        return found
    if (paths := _given_by_find(steps, index, disk)) is not None:
        found = RemovedPaths(paths)
    else:
        known = [each for each in targets if each.known or (each.temporary and is_local(each.path))]
        paths = [path for target in known for path in entries(target, step, disk)]
        narrows = step.program not in _SPARES_FOLDERS and any(
            word.lower().startswith(_NARROWING) for word in step.argv
        )
        at_most = (
            not _TAKES_ALL.fullmatch(step.program) or narrows or any("**" in each.glob for each in targets)
        )
        found = RemovedPaths(paths, at_most, complete=len(known) == len(targets) and bool(known))
    if step.program in _SPARES_FOLDERS and "deletes-tree" not in step.effects:
        return found._replace(paths=[path for path in found.paths if not _is_folder(path)])
    return found


def hypothetical_paths(steps: Sequence[Step], index: int, found: RemovedPaths, disk: Disk) -> Iterator[Path]:
    """Names like those that the step would remove if they were there, since an earlier step may make them."""
    step = steps[index]
    search = next((each for each in steps[max(index - 2, 0) : index + 1] if _is_plain_find(each)), None)
    if search and (search is step or step.dynamic):
        words = search.argv
        names = [words[at + 1] for at, word in enumerate(words[:-1]) if word in ("-name", "-iname")]
        root = disk.place.resolve(words[1] if words[1:] and words[1][0] not in "-(!" else ".", search.cwd)
        if not found.paths:
            like = (disk.local(root) / name.replace("*", "x") for name in names or ["x"])
            yield from (path for path in like if not status_of(path))  # find spared what is there
        return
    for target in step.targets:
        if not target.removes:
            continue
        temp = disk.place.temp_folder_of(target.path)
        if target.glob and temp and _NO_PREFIX.match(target.path, len(temp)):
            yield Path(temp)  # `/tmp/*` is everyone's
        if not any(entries(target, step, disk)):
            yield disk.local(re.sub(r"[*?]+", "x", target.path) if target.glob else target.path)


def entries(target: Target, step: Step, disk: Disk) -> Iterator[Path]:
    """What is there now for one target."""
    path = disk.local(target.path)
    if (
        step.argv[:1] in (("del",), ("erase",))
        and "/s" in "".join(step.argv).lower()
        and "deletes-many" in step.effects
    ):
        # cmd looks for the name in every folder below.
        paths = disk.expand((path.parent / "**" / path.name).as_posix(), hidden=True)
    elif target.glob:
        paths = disk.expand(target.path, hidden=target.dot_files)
    else:
        paths = [path] if status_of(path) else []
    for each in paths:
        disk.deadline.check()
        if not target.slash:
            yield each
        elif each.is_dir():  # with a slash after it, a link means the folder behind it
            yield Path(os.path.realpath(each))


def _given_by_find(steps: Sequence[Step], index: int, disk: Disk) -> list[Path] | None:
    """For `find -exec rm {}` and `find | xargs rm`. None for any other step."""
    step, earlier = steps[index], steps[max(index - 2, 0) : index]
    operands = [word for word in step.argv[1:] if not word.startswith("-")]
    if step.argv[:1] not in (("rm",), ("unlink",)) or not (earlier and step.span):
        return None
    if _is_plain_find(last := earlier[-1]) and last.span and last.span[0] < step.span[0] < last.span[1]:
        return find.choose(last.argv, last.cwd, disk).passed_to_rm
    first = earlier[0]
    options = set(last.argv[1 : len(last.argv) - len(step.argv)])
    is_fed = (
        last.argv[:1] == ("xargs",)
        and options <= {"-0", "-r", "--null", "--no-run-if-empty"}
        and not operands
    )
    if not (is_fed and last.piped and _is_plain_find(first) and first.cwd == step.cwd):
        return None
    printed = find.choose(first.argv, first.cwd, disk).printed
    # Without `-0`, xargs splits a name at its spaces.
    splits = options.isdisjoint({"-0", "--null"})
    names = (os.path.relpath(path, first.cwd) for path in printed)
    return None if splits and any(set(name) & set(" \t\n'\"\\") for name in names) else printed


def _is_plain_find(step: Step) -> bool:
    return bool(step.argv) and step.argv[0] in find.PROGRAMS and not step.dynamic and bool(step.cwd)


def _is_folder(path: Path) -> bool:
    return bool((status := status_of(path)) and is_folder(status))


def _by_rsync(step: Step, disk: Disk) -> RemovedPaths | None:
    """Between two folders here, `--delete` removes what the source lacks. None for any other step."""
    if step.argv[:1] != ("rsync",) or step.dynamic or any(target.glob for target in step.targets):
        return None
    words, operands, excludes = iter(step.argv[1:]), [], False
    for word in words:
        if word.partition("=")[0] == "--exclude":  # what it names is spared
            excludes = True
            if "=" not in word:
                next(words, "")
        elif not word.startswith("-"):
            operands.append(word)
        elif not _PLAIN.fullmatch(word):
            return None
    if len(operands) != 2 or ":" in "".join(operands) or not any(map(_RECURSIVE.fullmatch, step.argv)):
        return None
    source, copy = (disk.local(disk.place.resolve(word, step.cwd)) for word in operands)
    if not source.is_dir():
        return None
    copy = Path(os.path.realpath(copy))
    if operands[0].rpartition("/")[2] not in ("", ".", ".."):  # without a slash, the folder itself is copied
        copy /= source.name
        if source.is_symlink() or copy.is_symlink():
            return None
    removed, overwritten = [], []
    for entry in walk(copy, disk.deadline):
        original = status_of(f"{source}{entry.path[len(str(copy)) :]}") if entry.depth else entry.status
        entry.skip = original is None or is_folder(original) != entry.is_folder
        if entry.skip:
            removed.append(Path(entry.path))
        elif not entry.is_folder:
            overwritten.append(Path(entry.path))
    return RemovedPaths(removed, at_most=excludes, mirror=copy, overwritten=overwritten)
