"""Printing and asking. Text from agents goes through `reveal`, so it cannot steer the terminal."""

import getpass
import json
import sys
from argparse import Namespace
from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any

from inbox_tray.support.errors import Problem
from inbox_tray.support.language import tr
from inbox_tray.support.paths import Paths
from inbox_tray.support.text import Text, one_line, reveal, width
from inbox_tray.surface import TOKEN_VARIABLE

# The values in the routes' replies. Their enums would bring the whole app along, so a test compares the two.
DECISION_LABELS = {
    "pass": Text("Passed"),
    "allow": Text("Approved"),
    "defer": Text("Queued"),
    "deny": Text("Refused"),
}
UNDO_LABELS = {"available": Text("Can be undone"), "done": Text("Undone")}
_MARKS = {"warning": "!", "danger": "!", "unknown": "?"}


def print_result(options: Namespace, data: object, lines: Iterable[str]) -> None:
    if options.json:
        # Outside ASCII, only printable characters are left as they are.
        text = json.dumps(data, ensure_ascii=False, indent=2)
        print(
            "".join(each if each.isprintable() or each == "\n" else json.dumps(each)[1:-1] for each in text)
        )
    else:
        print(reveal("\n".join(lines)))


def control_token(paths: Paths) -> str:
    token = paths.environ.get(TOKEN_VARIABLE, "")
    if not token and sys.stdin and sys.stdin.isatty():
        token = getpass.getpass(tr("Control token: "))
    if not token.strip():
        raise Problem(Text("This needs the control token. Run it in a terminal, or set INBOX_TRAY_TOKEN."))
    return token.strip()


def reading_token(paths: Paths) -> str:
    """For a command that works without the control token, and shows what files hold only with it."""
    return paths.environ.get(TOKEN_VARIABLE, "").strip()


def preview_lines(preview: dict[str, Any]) -> Iterator[str]:
    for finding in preview["findings"]:
        yield f"{_MARKS.get(finding['level'], '·')} {finding['text']}"
        yield from indented(finding["lines"], finding["more"])
    for diff in preview["diffs"]:
        yield f"· {diff['path']}"
        yield from indented(diff["text"].removesuffix("\n").split("\n"), diff["more"])


def indented(lines: Iterable[str], more: int = 0) -> Iterator[str]:
    """So that no line of a file can pass for the app's own. `more` counts the lines that are left out."""
    yield from (f"    {line}" for line in lines)
    if more:
        yield "    " + tr("and {count} more", count=more)


def dotted(*parts: str | None) -> str:
    return " · ".join(one_line(part, 200) for part in parts if part)


def fitted(line: str, columns: int) -> str:
    """Cut to a terminal's width, where a Chinese character takes two columns."""
    ends = list(accumulate(map(width, line)))
    return line if not ends or ends[-1] <= columns else line[: bisect(ends, columns - 1)] + "…"


def outcome_label(outcome: dict[str, Any]) -> str:
    if outcome["exitCode"]:
        return tr("Failed with exit status {code}", code=outcome["exitCode"])
    return tr("Ran") if outcome["ok"] else tr("Failed")
