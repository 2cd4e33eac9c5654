"""The commands that list the sessions and send one a message."""

import shutil
import sys
from argparse import Namespace
from typing import Any

from inbox_tray.cli.terminal import control_token, dotted, fitted, print_result
from inbox_tray.setup.client import request
from inbox_tray.support.errors import Problem
from inbox_tray.support.language import tr
from inbox_tray.support.paths import Paths
from inbox_tray.support.text import Text, one_line

_SHORT_ID = 12


def list_sessions(paths: Paths, options: Namespace) -> None:
    sessions = request(paths, "/sessions", token=control_token(paths))["sessions"]
    ids = [each["sessionId"] for each in sessions]
    rows = [_row(each, ids) for each in sessions]
    if sys.stdout.isatty():
        rows = [fitted(row, shutil.get_terminal_size().columns) for row in rows]
    print_result(options, sessions, rows or [tr("No session has been heard from.")])


def tell(paths: Paths, options: Namespace) -> None:
    token = control_token(paths)
    sessions = request(paths, "/sessions", token=token)["sessions"]
    session = _find([each for each in sessions if options.host in (None, each["host"])], options.session)
    address = {"host": session["host"], "sessionId": session["sessionId"]}
    request(paths, "/message", address | {"text": " ".join(options.text)}, token=token)
    name = dotted(session["project"], session["title"] or session["sessionId"], session["host"])
    print_result(options, address, [tr("The message is on its way to {session}.", session=name)])


def _find(sessions: list[dict[str, Any]], start: str) -> dict[str, Any]:
    found = [each for each in sessions if start and each["sessionId"].startswith(start)]
    found = [each for each in found if each["sessionId"] == start] or found
    if not found:
        raise Problem(Text("There is no session {id}. List the sessions to see them.", id=start))
    if len(found) > 1:
        raise Problem(Text("Several sessions fit {id}. Give more of the id, or add --host.", id=start))
    return found[0]


def _row(session: dict[str, Any], ids: list[str]) -> str:
    """A long id is cut, where `tell` would still know it."""
    start = session["sessionId"][:_SHORT_ID]
    name = start if sum(each.startswith(start) for each in ids) == 1 else session["sessionId"]
    task = session["title"] or one_line(session["prompt"], 60)
    about = dotted(session["aboutState"], session["project"], task, session["host"], session["nextStep"])
    return f"{one_line(name, 500):{_SHORT_ID}}  {about}"
