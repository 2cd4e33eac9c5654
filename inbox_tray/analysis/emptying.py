"""Tells a write that leaves a file empty from an ordinary edit."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.call import FileChange
from inbox_tray.disk.disk import Disk
from inbox_tray.disk.files import CannotTell
from inbox_tray.step import Operation, Step, Target

_PRINTS_NOTHING = ((), (":",), ("true",), ("echo",), ("echo", "-n"), ("echo", ""), ("printf", ""))
_SED_DELETES_ALL = frozenset({"d", "1,$d", "/^/d", "/.*/d"})
_NOTHING = "/dev/null"


def emptied_by(analysis: Analysis, steps: Sequence[Step], disk: Disk) -> list[Target]:
    if analysis.intent.script:
        emptying = [step for step in steps if step.writes and _writes_nothing(step, disk)]
    else:
        paths = {each.path for each in analysis.intent.changes if _leaves_nothing(each, disk)}
        emptying = [step for step in steps if paths.intersection(step.writes)]
    written = (each for step in emptying for each in step.targets if each.change is Operation.WRITE)
    # A file that is new, or is empty already, loses nothing.
    return [each for each in written if each.glob or not each.known or _may_have_content(each.path, disk)]


def _writes_nothing(step: Step, disk: Disk) -> bool:
    words = [word for word in step.argv[1:] if not word.startswith("-")]
    match step.program:
        case "truncate":
            return not any(word.startswith("+") for word in words)
        case "clear-content":
            return True
        case "set-content":
            return step.argv[-1] in ("", "$null")
        case "sed":
            return not _SED_DELETES_ALL.isdisjoint(words)
        case "dd":
            return f"if={_NOTHING}" in words
        case "tee":
            return _NOTHING in step.redirects and not step.piped
        case "cat":
            return bool(words) and all(_is_empty(word, step, disk) for word in words)
        case "cp" | "mv" | "ln" | "install":
            return len(words) == 2 and _is_empty(words[0], step, disk)
    return step.argv in _PRINTS_NOTHING


def _leaves_nothing(change: FileChange, disk: Disk) -> bool:
    if change.content is not None:
        return not change.content.strip()
    if not change.edits or any(edit.new.strip() for edit in change.edits):
        return False
    cut = b"".join(edit.old.encode(errors="replace") for edit in change.edits)
    start = _start_of(change.path, 2 * len(cut) + 2, disk)  # the file's line ends may be longer
    return start is not None and sorted(start.split()) == sorted(cut.split())


def _is_empty(word: str, step: Step, disk: Disk) -> bool:
    return word == _NOTHING or _start_of(disk.place.resolve(word, step.cwd), 1, disk) == b""


def _may_have_content(path: str, disk: Disk) -> bool:
    is_here = disk.is_folder(disk.place.project)
    return not is_here or (disk.is_file(path) and _start_of(path, 1, disk) != b"")


def _start_of(path: str, size: int, disk: Disk) -> bytes | None:
    with suppress(OSError, CannotTell):
        return disk.read(Path(path), size) if disk.is_file(path) else None
    return None
