"""The commands that search the record, and undo a call."""

from argparse import Namespace
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlencode

from inbox_tray.cli.terminal import control_token, dotted, outcome_label, preview_lines, print_result
from inbox_tray.history.activity import DECISIONS, UndoState
from inbox_tray.setup.client import request
from inbox_tray.support.paths import Paths
from inbox_tray.support.times import clock_time
from inbox_tray.ui.language import tr

_LONGEST_UNDO_SECONDS = 3600


def log(paths: Paths, options: Namespace) -> None:
    query = urlencode(
        {"q": " ".join(options.text), "session": options.session, "limit": options.limit}, errors="replace"
    )
    entries = request(paths, f"/activity?{query}", token=control_token(paths))["entries"]
    print_result(options, entries, list(map(_row, entries)) or [tr("Nothing in the record matches.")])


def undo(paths: Paths, options: Namespace) -> None:
    token, timeout = control_token(paths), _LONGEST_UNDO_SECONDS
    preview = request(paths, f"/activity/preview?entry={options.entry}", token=token, timeout=timeout)
    if options.dry_run:
        print_result(options, preview, preview_lines(preview))
        return
    entry = request(paths, "/undo", {"entry": options.entry}, token=token, timeout=timeout)
    print_result(options, entry, [*preview_lines(preview), tr("Entry {id} is undone.", id=entry["id"])])


def _row(entry: dict[str, Any]) -> str:
    about = dotted(
        tr(clock_time(datetime.fromisoformat(entry["at"]), datetime.now(UTC))),
        entry["project"],
        tr(DECISIONS[entry["decision"]]),
        entry["outcome"] and outcome_label(entry["outcome"]),
        entry["undo"] and tr(UndoState(entry["undo"]).label),
    )
    return f"{entry['id']}  {about}  {entry['summary']}"
