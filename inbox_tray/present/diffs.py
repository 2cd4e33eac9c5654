"""Diffs: of a write or an edit against the disk, and of the work that a git command would drop."""

import codecs
import os
import stat
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from difflib import Match, SequenceMatcher
from itertools import takewhile
from pathlib import Path

from inbox_tray.call import Edit, FileChange
from inbox_tray.disk.files import read_start
from inbox_tray.disk.versions import Versions, holds_secrets
from inbox_tray.present.findings import (
    CannotShow,
    Diff,
    Emphasis,
    Finding,
    PreviewContext,
    file_list,
    shown,
    size_of,
)
from inbox_tray.support.text import Text, counted, reveal
from inbox_tray.support.workers import Deadline

_CONTEXT = 3
_MAX_SEARCHED = 1_000
_MAX_LINES = 2_000
_MAX_CHARACTERS = 200_000
_MAX_BYTES = 2 * 1024 * 1024
_MOST_COMPARED = 50_000
_MOST_DIFFS = 10


class _Matcher(SequenceMatcher[str]):
    def __init__(self, old: list[str], new: list[str], deadline: Deadline) -> None:
        super().__init__(None, old, new)
        self._deadline = deadline
        self._ends = len(old), len(new)

    def find_longest_match(
        self, alo: int = 0, ahi: int | None = None, blo: int = 0, bhi: int | None = None
    ) -> Match:
        if self._deadline.left <= 0:
            return Match(alo, blo, 0)
        # One search cannot be interrupted, so it covers only the start of a long stretch.
        ahi = min(self._ends[0] if ahi is None else ahi, alo + _MAX_SEARCHED)
        return super().find_longest_match(alo, ahi, blo, bhi)


def unified(path: str, before: str | None, after: str, deadline: Deadline) -> Diff:
    """It ends in time: when the deadline passes, the rest is shown as one larger change."""
    old, new = _lines(before or ""), _lines(after)
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    head, tail = max(head - _CONTEXT, 0), max(tail - _CONTEXT, 0)
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]

    rows: list[str] = []
    added = removed = 0
    for hunk in _Matcher(old, new, deadline).get_grouped_opcodes(_CONTEXT):
        (_, old_start, _, new_start, _), (_, _, old_end, _, new_end) = hunk[0], hunk[-1]
        rows.append(
            f"@@ -{_range(head + old_start, head + old_end)} +{_range(head + new_start, head + new_end)} @@\n"
        )
        for tag, old_from, old_to, new_from, new_to in hunk:
            if tag == "equal":
                rows += [f" {line}" for line in old[old_from:old_to]]
                continue
            rows += [f"-{line}" for line in old[old_from:old_to]]
            rows += [f"+{line}" for line in new[new_from:new_to]]
            removed += old_to - old_from
            added += new_to - new_from

    whole = "".join(
        row if row.endswith("\n") else f"{row}\n\\ No newline at end of file\n" for row in rows[:_MAX_LINES]
    )
    more = max(len(rows) - _MAX_LINES, 0) + whole.count("\n", _MAX_CHARACTERS)
    return Diff(shown(path), reveal(whole[:_MAX_CHARACTERS]), added, removed, before is None, more)


def _lines(text: str) -> list[str]:
    """Only a line feed ends a line. `splitlines` would hide form feeds and Unicode's separators."""
    *ended, last = text.split("\n")
    return [f"{line}\n" for line in ended] + ([last] if last else [])


def _shared(old: list[str], new: list[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, old, new)))


def _range(start: int, end: int) -> str:
    return f"{start + (end > start)},{end - start}"


def file_change(change: FileChange, context: PreviewContext) -> Iterator[Finding | Diff]:
    path, name = context.disk.local(change.path), shown(context.name(change.path))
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
    before: str | None, edits: Sequence[Edit], name: str, context: PreviewContext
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
    if len(text) > _MAX_BYTES or text.count("\n") > _MOST_COMPARED:
        raise _too_large(name)
    return text


def _too_large(name: str) -> CannotShow:
    return CannotShow(Text("{path} is too large to compare.", path=name))


def _not_placed(name: str) -> CannotShow:
    return CannotShow(Text("The request does not say which part of {path} it changes.", path=name))


def lost_changes(
    names: Sequence[str], read: Callable[[Sequence[str]], Iterator[Versions]], context: PreviewContext
) -> Iterator[Finding | Diff]:
    secret = [name for name in names if holds_secrets(name)]
    others, diffs = [name for name in names if not holds_secrets(name)], []
    for name, changed, base in read(others[:_MOST_DIFFS]):
        before, after = _as_text(changed), _as_text(base)
        if before is None or after is None:
            continue
        if "PRIVATE KEY-----" in before + after:
            secret.append(name)
        elif before != after:
            diffs.append(unified(name, before, after, context.disk.deadline))
    if secret:
        text = counted(
            len(secret),
            "The changes in 1 file are not shown, as it may hold secrets.",
            "The changes in {count} files are not shown, as they may hold secrets.",
        )
        yield file_list(text, Emphasis.INFO, secret)
    if left_out := len(names) - len(secret) - len(diffs):
        yield Finding(_left_out(left_out), Emphasis.INFO)
    yield from diffs


def _left_out(count: int) -> Text:
    return counted(
        count, "No diff is shown for 1 of the files.", "No diff is shown for {count} of the files."
    )


def _as_text(content: bytes | None) -> str | None:
    if content is not None and b"\0" not in content:
        with suppress(UnicodeError):
            return content.decode("utf-8-sig").replace("\r\n", "\n")
    return None
