"""The diffs of work that a git command would drop. The lines that would be lost are the removed ones."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from inbox_tray.disk.versions import Versions, holds_secrets
from inbox_tray.present.context import Context
from inbox_tray.present.file_lists import file_list
from inbox_tray.present.findings import Diff, Emphasis, Finding
from inbox_tray.present.unified import unified
from inbox_tray.support.text import Text, counted

_MOST_DIFFS = 10


def lost_changes(
    names: Sequence[str], read: Callable[[Sequence[str]], Iterator[Versions]], context: Context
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
