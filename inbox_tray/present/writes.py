"""A write or an edit: the file as it would be, against the file on disk."""

import codecs
import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from inbox_tray.call import Edit, FileChange
from inbox_tray.disk.disk import is_local, read_start
from inbox_tray.present.context import Context
from inbox_tray.present.deletes import delete
from inbox_tray.present.findings import CannotShow, Diff, Emphasis, Finding, listing, shown, size_of
from inbox_tray.present.unified import unified
from inbox_tray.step import Step
from inbox_tray.support.text import Text, counted

_MAX_BYTES = 2 * 1024 * 1024
_MAX_LINES = 50_000


def file_change(change: FileChange, context: Context) -> Iterator[Finding | Diff]:
    path, name = context.disk.local(change.path), shown(context.name(change.path))
    if change.removes:
        yield from delete([path], context)
        return
    if path.is_symlink():
        text = Text(
            "{path} is a link, so this writes to {target}.", path=name, target=shown(os.path.realpath(path))
        )
        yield Finding(text, Emphasis.WARNING)
    on_disk = _read(path, name)
    before = None if on_disk is None else _with_line_feeds(on_disk)
    if change.content is None:
        after, doubts = _edited(before, change.edits, name, context)
        yield from doubts
    else:
        after = _with_line_feeds(_within_limits(change.content, name).removeprefix("\ufeff"))
        if on_disk and "\n" in on_disk and "\n" in after and _crlf(on_disk) != _crlf(change.content):
            text = Text(
                "The line endings of {path} change to {ending}.",
                path=name,
                ending="CRLF" if _crlf(change.content) else "LF",
            )
            yield Finding(text, Emphasis.WARNING)
    if after == before:
        yield Finding(Text("The text of {path} would stay the same.", path=name), Emphasis.INFO)
    else:
        yield unified(name, before, after, context.disk.deadline)


def shell_writes(step: Step, context: Context) -> Iterator[Finding]:
    """What a command will write is not known, but which files are in its way is."""
    existing = []
    for path in filter(is_local, step.writes):
        context.disk.deadline.check()
        if Path(path).is_file():
            existing.append(f"{context.name(path)} ({size_of(Path(path).stat().st_size)})")
    if existing:
        text = counted(len(existing), "It changes 1 existing file.", "It changes {count} existing files.")
        yield listing(text, Emphasis.INFO, existing)


def _read(path: Path, name: str) -> str | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(status.st_mode):
        raise CannotShow(Text("{path} is not an ordinary file, so there is nothing to compare.", path=name))
    if status.st_size > _MAX_BYTES:
        raise _too_large(name)
    data = read_start(path, _MAX_BYTES)
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    with suppress(UnicodeError):
        if "\0" not in (text := data.decode("utf-16" if wide else "utf-8-sig")):
            return _within_limits(text, name)
    raise CannotShow(
        Text(
            "{path} ({size}) is not UTF-8 or UTF-16 text, so it cannot be compared.",
            path=name,
            size=size_of(len(data)),
        )
    )


def _edited(
    before: str | None, edits: Sequence[Edit], name: str, context: Context
) -> tuple[str, list[Finding]]:
    text, doubts = before or "", []
    if not edits:
        raise _not_placed(name)
    for edit in edits:
        context.disk.deadline.check()
        old, new = _with_line_feeds(edit.old), _with_line_feeds(edit.new)
        if not old:
            if text:
                raise _not_placed(name)
            text = _within_limits(new, name)
            continue
        if before is None and not text:
            raise CannotShow(Text("{path} does not exist, so the edit may fail.", path=name))
        if not (count := text.count(old)):
            raise CannotShow(Text("The text to replace is not in {path}, so the edit may fail.", path=name))
        if count > 1 and not edit.everywhere:
            doubt = Text(
                "The text to replace is in {path} {count} times. The first is shown.", path=name, count=count
            )
            doubts.append(Finding(doubt, Emphasis.WARNING))
            count = 1
        if len(text) + count * (len(new) - len(old)) > _MAX_BYTES:
            raise _too_large(name)
        text = text.replace(old, new, count)
    return _within_limits(text, name), doubts


def _with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n")


def _crlf(text: str) -> bool:
    return text.count("\r\n") * 2 > text.count("\n")


def _within_limits(text: str, name: str) -> str:
    if len(text) > _MAX_BYTES or text.count("\n") > _MAX_LINES:
        raise _too_large(name)
    return text


def _too_large(name: str) -> CannotShow:
    return CannotShow(Text("{path} is too large to compare.", path=name))


def _not_placed(name: str) -> CannotShow:
    return CannotShow(Text("The request does not say which part of {path} it changes.", path=name))
