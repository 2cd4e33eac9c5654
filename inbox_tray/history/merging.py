"""Taking one change out of a text that has been changed again since."""

from difflib import SequenceMatcher

_MOST_LINES = 20_000


def without_change(before: bytes, after: bytes, now: bytes) -> bytes | None:
    """`now`, less the change from `before` to `after`. None where the two changes touch."""
    base, *others = (each.splitlines(keepends=True) for each in (after, before, now))
    if any(b"\0" in each for each in (before, after, now)) or len(base) > _MOST_LINES:
        return None
    edits = {
        (start, end, b"".join(other[first:last]))
        for other in others
        for kind, start, end, first, last in SequenceMatcher(None, base, other).get_opcodes()
        if kind != "equal"
    }
    merged, done, last_start = list[bytes](), 0, -1
    for start, end, text in sorted(edits):
        is_unfinished = bool(merged and merged[-1] and not merged[-1].endswith(b"\n"))
        if start < done or start == last_start or (start == done and is_unfinished):
            return None
        merged += (*base[done:start], text)
        done, last_start = end, start
    return b"".join((*merged, *base[done:]))
