"""A unified diff that ends in time: when the deadline passes, the rest is shown as one larger change."""

from difflib import Match, SequenceMatcher
from itertools import takewhile

from inbox_tray.disk.disk import Deadline
from inbox_tray.present.findings import Diff, shown
from inbox_tray.support.text import reveal

_CONTEXT = 3
_MAX_SEARCHED = 1_000
_MAX_LINES = 2_000
_MAX_CHARACTERS = 200_000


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
