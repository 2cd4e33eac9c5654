"""The commands that list, show, decide and raise requests."""

import shutil
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from inbox_tray.cli.terminal import (
    control_token,
    dotted,
    fitted,
    outcome_label,
    preview_lines,
    print_result,
    reading_token,
)
from inbox_tray.setup.client import NotRunning, WrongToken, request
from inbox_tray.status import OPEN, STATUS, UNDECIDED, VENUES
from inbox_tray.support.errors import Problem
from inbox_tray.support.language import tr
from inbox_tray.support.paths import Paths
from inbox_tray.support.text import Text, as_text, reveal

_POLL_SECONDS = 60


def list_items(paths: Paths, options: Namespace) -> None:
    state = request(paths, "/state", token=reading_token(paths))
    requests = (item for item in state["items"] if not item["isNews"])
    items = [item for item in requests if options.all or item["status"] in OPEN]
    lines = (
        list(map(_row, items))
        if sys.stdout.isatty()
        else [line for item in items for line in _describe(item)]
    )
    print_result(options, items, lines or [tr("Nothing is waiting.")])


def show(paths: Paths, options: Namespace) -> None:
    item = request(paths, f"/item?id={options.id}", token=reading_token(paths))
    preview = request(paths, f"/item/preview?id={options.id}", token=reading_token(paths))
    facts = {
        tr("What it does"): item["headline"],
        tr("Target"): item["target"],
        tr("Undo"): item["status"] in OPEN and item["aboutUndo"],
        tr("Why it is here"): item["why"],
        tr("Your last prompt"): item["lastPrompt"],
        tr("The agent's last message"): item["lastMessage"],
        tr("Decided"): item["decidedIn"] in VENUES and tr(VENUES[item["decidedIn"]]),
        tr("Outcome"): item["outcome"]
        and f"{outcome_label(item['outcome'])}\n{item['outcome']['output']}".strip(),
    }
    told = (tr("{name}: {value}", name=name, value=value) for name, value in facts.items() if value)
    lines = [*_describe(item), "", *(text.replace("\n", "\n    ") for text in told), *preview_lines(preview)]
    print_result(options, item | {"preview": preview}, lines)


def approve(paths: Paths, options: Namespace) -> int:
    items, status = _decide(paths, options, decision="approve", now=options.now, always=options.always)
    for item in items:
        if options.always and not item["newRule"]:
            print(tr("No rule can allow this call, so it is approved this once."), file=sys.stderr)
        if item["kind"] == "question" and item["cause"] != "raised" and not item["note"]:
            told = Text(
                "No answer was sent for #{id}: the agent may now ask in its own window. "
                "To answer from here, use --note.",
                id=item["id"],
            )
            print(tr(told), file=sys.stderr)
    return status


def deny(paths: Paths, options: Namespace) -> int:
    return _decide(paths, options, decision="deny")[1]


def raise_request(paths: Paths, options: Namespace) -> int:
    body = {name: getattr(options, name) for name in ("title", "detail", "kind", "host")}
    raised = request(paths, "/raise", body | {"sessionId": options.session, "dedupeKey": options.dedupe_key})
    if not options.wait:
        print_result(options, raised, [tr("Queued as #{id}.", id=raised["id"])])
        return 0
    print(tr("Waiting for a decision on #{id}.", id=raised["id"]), file=sys.stderr, flush=True)
    item = _outcome(paths, raised["id"])
    print_result(options, item, [item["note"] or tr(STATUS[item["status"]])])
    return 0 if item["status"] in ("approved", "answered", "used") else 1


def _outcome(paths: Paths, item_id: int) -> Any:
    while True:
        try:
            item = request(paths, f"/item?id={item_id}&wait={_POLL_SECONDS}", timeout=2 * _POLL_SECONDS)
        except NotRunning:
            time.sleep(1)  # the item is on disk, so the wait outlasts a restart
            continue
        if item["status"] not in UNDECIDED:
            return item


def _describe(item: dict[str, Any]) -> Iterator[str]:
    """The whole call, indented so that none of its lines can pass for another request."""
    about = [
        tr(STATUS[item["status"]]),
        item["host"],
        item["project"],
        item["target"],
        item["title"],
        item["tool"],
        item["cwd"],
    ]
    yield f"#{item['id']}  {dotted(*about)}"
    args = dict(item["args"])
    if item["cause"] == "stalled":  # the rest is for programs
        args = {"detail": args["detail"]}
    body = [args.pop("command")] if isinstance(args.get("command"), str) else []
    body += [f"{name}: {as_text(value)}" for name, value in args.items() if value != ""]
    if item["heldUntil"]:
        body.append(tr("Held until {time}", time=item["heldUntil"]))
    if item["deliveryError"]:
        body.append(item["deliveryError"])
    yield from (f"    {line}" for text in body for line in text.split("\n"))


def _row(item: dict[str, Any]) -> str:
    """It may be cut. `show` prints the whole call."""
    about = dotted(tr(STATUS[item["status"]]), item["project"], item["headline"], item["summary"])
    return fitted(f"#{item['id']}  {about}", shutil.get_terminal_size().columns)


def _decide(paths: Paths, options: Namespace, **choice: object) -> tuple[list[Any], int]:
    """One that cannot be decided does not hold up the others. Returns the rest, and the exit status."""
    token, ids, items = control_token(paths), list(dict.fromkeys(options.ids)), []
    for item_id in ids:
        try:
            items.append(
                request(paths, "/decide", {"id": item_id, "note": options.note, **choice}, token=token)
            )
        except (NotRunning, WrongToken):
            raise
        except Problem as problem:
            print(reveal(tr(problem.text)), file=sys.stderr)
    if items:
        data = items if len(options.ids) > 1 else items[0]
        print_result(options, data, (line for item in items for line in _describe(item)))
    return items, int(len(items) < len(ids))
