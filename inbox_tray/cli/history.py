"""The commands that search the record of calls, show what they changed, and put it back."""

from argparse import Namespace
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlencode

from inbox_tray.cli.terminal import (
    DECISION_LABELS,
    UNDO_LABELS,
    control_token,
    dotted,
    indented,
    outcome_label,
    preview_lines,
    print_result,
)
from inbox_tray.setup.client import request
from inbox_tray.status import LATER
from inbox_tray.support.language import tr
from inbox_tray.support.paths import Paths
from inbox_tray.support.text import Text, counted, one_line
from inbox_tray.support.times import clock_time

_LONGEST_SECONDS = 3600
_LONGEST_NAME = 4096
_CHANGES = {"added": Text("Added"), "changed": Text("Changed"), "removed": Text("Removed")}


def log(paths: Paths, options: Namespace) -> None:
    query = _query(q=" ".join(options.text), session=options.session, limit=options.limit)
    entries = request(paths, f"/activity?{query}", token=control_token(paths))["entries"]
    print_result(options, entries, list(map(_row, entries)) or [tr("Nothing in the record matches.")])


def diff(paths: Paths, options: Namespace) -> None:
    query = _query(
        entry=options.entry, session=options.session, host=options.host, diffs=True, secrets=options.secrets
    )
    changes = request(paths, f"/changes?{query}", token=control_token(paths), timeout=_LONGEST_SECONDS)
    print_result(options, changes, list(_change_lines(changes)) or [tr("No changes are on record.")])


def undo(paths: Paths, options: Namespace) -> int:
    return _put_back(paths, options, "/undo", Text("Entry {id} is undone.", id=options.entry))


def rollback(paths: Paths, options: Namespace) -> int:
    done = Text("The session is rolled back to before entry {id}.", id=options.entry)
    return _put_back(paths, options, "/rollback", done)


def _put_back(paths: Paths, options: Namespace, route: str, done: Text) -> int:
    """Leaving someone else's work alone is as intended. A file that cannot come back is a failure."""
    token, asked = control_token(paths), {"entry": options.entry, "force": options.force}
    query = _query(**asked, rollback=route == "/rollback")
    preview = request(paths, f"/activity/preview?{query}", token=token, timeout=_LONGEST_SECONDS)
    if options.dry_run:
        print_result(options, preview, preview_lines(preview))
        return 0
    reply = request(paths, route, asked, token=token, timeout=_LONGEST_SECONDS)
    left_alone = [tr("Left alone: {name}", name=_name(each)) for each in reply["leftAlone"]]
    missing = [tr("Missing: {name}", name=_name(each)) for each in reply["missing"]]
    lines = [*preview_lines(preview), tr("Not everything went back.") if left_alone or missing else tr(done)]
    lines += (*missing, *left_alone)
    if left_alone and not options.force:
        lines.append(tr("With --force, these go back too. What they hold now is copied first."))
    print_result(options, reply, lines)
    return int(bool(missing))


def _query(**fields: object) -> str:
    return urlencode({name: value for name, value in fields.items() if value is not None}, errors="replace")


def _name(name: str) -> str:
    """A line break in a file's name must not pass for the start of another file."""
    return one_line(name, _LONGEST_NAME)


def _heading(change: str, name: str) -> str:
    return tr("{name}: {value}", name=tr(_CHANGES[change]), value=_name(name))


def _change_lines(changes: dict[str, Any]) -> Iterator[str]:
    for file in changes["files"]:
        yield _heading(file["change"], file["path"])
        if file["path"] in changes["shared"]:
            yield from indented([tr("Another call ran at the same time, and may have done this.")])
        if file["hidden"]:
            yield from indented([tr("It may hold secrets. --secrets shows its diff.")])
        elif text := file["noDiff"] or file["diff"]:
            yield from indented(text.removesuffix("\n").split("\n"), file["more"])
    for ref in changes["refs"]:
        yield _heading(ref["change"], f"{ref['name']} (git)")
        yield from indented(map(_name, ref["commits"]), ref["more"])


def _row(entry: dict[str, Any]) -> str:
    is_partial = entry["undo"] == "available" and entry["noCheckpoint"]
    about = dotted(
        tr(clock_time(datetime.fromisoformat(entry["at"]), datetime.now(UTC))),
        entry["project"],
        tr(LATER[entry["itemStatus"]] if entry["itemStatus"] else DECISION_LABELS[entry["decision"]]),
        entry["outcome"] and outcome_label(entry["outcome"]),
        entry["changed"] and tr(counted(entry["changed"], "1 change", "{count} changes")),
        tr("Partial Undo") if is_partial else entry["undo"] and tr(UNDO_LABELS[entry["undo"]]),
    )
    return f"{entry['id']}  {about}  {entry['summary']}"
