"""What `rsync --delete` removes between two folders of this machine: what the source does not have."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from inbox_tray.disk.disk import is_folder, status_of
from inbox_tray.disk.look import Disk
from inbox_tray.disk.removals import Removal
from inbox_tray.step import Step

_PLAIN = re.compile(
    r"-[arlptgoDvzhPcuqiHAX]+|--(?:archive|recursive|verbose|compress|progress|checksum|update|quiet|stats"
    r"|human-readable|partial|del|delete|delete-(?:before|during|delay|after))"
)
_RECURSIVE = re.compile(r"-\w*[ar]\w*|--archive|--recursive")


def mirror_removal(step: Step, disk: Disk) -> Removal | None:
    """None for any other step, and for a use of rsync that is not worked out here."""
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
    return Removal(list(_only_in(copy, source, disk)) if copy.is_dir() else [], at_most=excludes)


def _only_in(copy: Path, source: Path, disk: Disk) -> Iterator[Path]:
    for entry in copy.iterdir():
        disk.deadline.check()
        own, original = status_of(entry), status_of(source / entry.name)
        if own and (original is None or is_folder(own) != is_folder(original)):
            yield entry
        elif own and is_folder(own):
            yield from _only_in(entry, source / entry.name, disk)
