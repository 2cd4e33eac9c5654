"""The commands and their flags."""

import argparse
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from typing import TYPE_CHECKING

from inbox_tray import __version__
from inbox_tray.call import DEFAULT_HOST, Kind
from inbox_tray.cli import commands, history, items, sessions
from inbox_tray.support.language import tr
from inbox_tray.support.paths import APP_NAME, Paths
from inbox_tray.support.text import Text
from inbox_tray.surface import Command

if TYPE_CHECKING:
    Group = argparse._SubParsersAction[argparse.ArgumentParser]

_MINUTES_IN_A_YEAR = 365 * 24 * 60
# Python ships no translation of argparse's own words.
_ARGPARSE = {
    text.template: text
    for text in (
        Text("usage: "),
        Text("options"),
        Text("positional arguments"),
        Text("show this help message and exit"),
        Text("%(prog)s: error: %(message)s\n"),
        Text("the following arguments are required: %s"),
        Text("unrecognized arguments: %s"),
        Text("expected one argument"),
        Text("one of the arguments %s is required"),
        Text("not allowed with argument %s"),
        Text("argument %(argument_name)s: %(message)s"),
        Text("invalid choice: %(value)r (choose from %(choices)s)"),
        Text("invalid %(type)s value: %(value)r"),
    )
}


def parse(words: Sequence[str]) -> argparse.Namespace:
    vars(argparse)["_"] = lambda words: tr(_ARGPARSE[words]) if words in _ARGPARSE else words
    parser = argparse.ArgumentParser(
        APP_NAME,
        description=tr(
            "Queues a coding agent's risky calls until you decide. With no command, it starts the app."
        ),
        allow_abbrev=False,
    )
    parser.add_argument("--home", metavar="DIR", help=tr("keep all the app's files in this folder"))
    parser.add_argument("--headless", action="store_true", help=tr("run without a screen"))
    parser.add_argument(
        "--version", action="version", version=f"{APP_NAME} {__version__}", help=tr("show the version")
    )
    group = parser.add_subparsers(metavar="COMMAND", required=True)
    chosen = next((word for word in words if not word.startswith("-")), "")
    _add_setup(group, chosen)
    _add_requests(group)
    _add_sessions(group)
    _add_activity(group)
    _add_switches(group)
    _add_rules(
        group.add_parser("rules", help=tr("export, import or try the rules")).add_subparsers(required=True)
    )
    phone = group.add_parser("phone", help=tr("pair a phone, or unpair it"))
    if chosen == "phone":
        _add_phone(phone.add_subparsers(required=True))
    peak = _add(group, Command.PEAK, commands.peak, tr("show whether it is peak time, and the next change"))
    peak.add_argument("--at", type=_time, metavar="ISO_TIME", help=tr("another moment than now"))
    options = parser.parse_args(words)
    if options.home is not None:  # it was needed, and taken out, before this parser could be built
        parser.error(tr("Write --home DIR first, with a space between."))
    return options


def _add(
    group: "Group",
    declared: Command,
    command: Callable[[Paths, argparse.Namespace], int | None],
    summary: str,
) -> argparse.ArgumentParser:
    parser = group.add_parser(declared.words[-1], help=summary, description=summary)
    parser.add_argument("--json", action="store_true", help=tr("print JSON"))
    parser.set_defaults(command=command)
    return parser


def _add_setup(group: "Group", chosen: str) -> None:
    for parser in (
        _add(group, Command.CONNECT, commands.connect, tr("make an agent ask Inbox Tray")),
        _add(group, Command.DISCONNECT, commands.disconnect, tr("undo connect")),
    ):
        if chosen in ("connect", "disconnect"):
            from inbox_tray.agents import AGENTS

            parser.add_argument("host", choices=[agent.name for agent in AGENTS])
    _add(group, Command.DOCTOR, commands.doctor, tr("check that your agents are guarded"))


def _add_requests(group: "Group") -> None:
    listing = _add(group, Command.LIST, items.list_items, tr("list the open requests"))
    listing.add_argument("--all", action="store_true", help=tr("include closed requests"))
    show = _add(group, Command.SHOW, items.show, tr("print a request with its preview"))
    show.add_argument("id", type=_number, metavar="ID")

    approve = _add(group, Command.APPROVE, items.approve, tr("let a request through once, or answer it"))
    deny = _add(group, Command.DENY, items.deny, tr("deny a request"))
    for parser in (approve, deny):
        parser.add_argument("ids", type=_number, nargs="+", metavar="ID")
        parser.add_argument("--note", default="", help=tr("a note for the agent, or the answer"))
    approve.add_argument("--now", action="store_true", help=tr("do not wait for off-peak"))
    approve.add_argument(
        "--always", action="store_true", help=tr("also make a rule that allows this exact call")
    )

    ask = _add(group, Command.RAISE, items.raise_request, tr("put a question or a blocked job in the inbox"))
    ask.add_argument("title", metavar="TITLE")
    ask.add_argument("--wait", action="store_true", help=tr("print the answer, and exit 0 only for a yes"))
    ask.add_argument("--detail", help=tr("more about it"))
    ask.add_argument("--kind", choices=list(map(str, Kind)))
    ask.add_argument("--session", help=tr("the agent session that gets the decision"))
    ask.add_argument("--host", help=tr("that session's agent"))
    ask.add_argument("--dedupe-key", help=tr("requests with the same key are one request"))


def _add_sessions(group: "Group") -> None:
    _add(group, Command.SESSIONS, sessions.list_sessions, tr("list the sessions, those that need you first"))
    tell = _add(group, Command.TELL, sessions.tell, tr("send a session a message, and wake it"))
    tell.add_argument("session", metavar="SESSION", help=tr("its id, or the start of it"))
    tell.add_argument("text", nargs="+", metavar="TEXT")
    tell.add_argument("--host", help=tr("that session's agent"))


def _add_activity(group: "Group") -> None:
    log = _add(group, Command.LOG, history.log, tr("search the record of calls, newest first"))
    log.add_argument("text", nargs="*", metavar="TEXT", help=tr("words that each entry must hold"))
    log.add_argument("--session", default="", help=tr("only this session's calls"))
    log.add_argument("--limit", type=_number, default=50, help=tr("how many to print"))

    diff = _add(group, Command.DIFF, history.diff, tr("print what a call or a session changed"))
    which = diff.add_mutually_exclusive_group(required=True)
    which.add_argument("entry", type=_number, nargs="?", metavar="ENTRY", help=tr("its number in the log"))
    which.add_argument("--session", metavar="ID", help=tr("all that this session changed"))
    diff.add_argument("--host", help=tr("that session's agent"))
    diff.add_argument("--secrets", action="store_true", help=tr("also show the diffs of secrets files"))

    for parser in (
        _add(group, Command.UNDO, history.undo, tr("put back what a call changed")),
        _add(
            group,
            Command.ROLLBACK,
            history.rollback,
            tr("put back what a session changed, from one of its calls on"),
        ),
    ):
        parser.add_argument("entry", type=_number, metavar="ENTRY", help=tr("its number in the log"))
        parser.add_argument("--dry-run", action="store_true", help=tr("only show what would come back"))
        parser.add_argument(
            "--force", action="store_true", help=tr("also replace what someone else has changed since")
        )


def _add_switches(group: "Group") -> None:
    pause = _add(group, Command.PAUSE, commands.pause, tr("pause protection"))
    pause.add_argument(
        "--for", dest="minutes", type=_minutes, metavar="MINUTES", help=tr("resume by itself after this long")
    )
    _add(group, Command.RESUME, commands.resume, tr("resume protection"))
    away = _add(
        group, Command.AWAY, commands.away, tr("take the agents' own prompts into the inbox, or stop that")
    )
    away.add_argument("state", choices=("on", "off"))


def _add_rules(group: "Group") -> None:
    export = _add(group, Command.EXPORT_RULES, commands.export_rules, tr("print the rules as a rule file"))
    export.add_argument("file", nargs="?", metavar="FILE", help=tr("write to this file"))

    load = _add(group, Command.IMPORT_RULES, commands.import_rules, tr("merge a rule file into the rules"))
    load.add_argument("file", metavar="FILE", help=tr("a rule file, or - for standard input"))
    load.add_argument("--replace", action="store_true", help=tr("drop the present rules"))

    test = _add(
        group,
        Command.TEST_RULES,
        commands.test_rules,
        tr("show which rule wins for each step, and run nothing"),
    )
    test.add_argument(
        "line", metavar="COMMAND", help=tr("a command line, or another tool's arguments as JSON")
    )
    test.add_argument("--tool", default="bash", help=tr("bash, pwsh, cmd or any other tool"))
    test.add_argument("--cwd", help=tr("where it would run"))
    test.add_argument("--host", default=DEFAULT_HOST, help=tr("which agent would call it"))


def _add_phone(group: "Group") -> None:
    from inbox_tray.cli import phone
    from inbox_tray.notify.chat.phones import SERVICES

    add = _add(
        group, Command.ADD_PHONE, phone.add, tr("pair a phone; a bot's secret is read from standard input")
    )
    remove = _add(group, Command.REMOVE_PHONE, phone.remove, tr("unpair it, and forget the bot's secret"))
    for parser in (add, remove):
        parser.add_argument("service", choices=list(map(str, SERVICES)))
    add.add_argument("--api", default="", metavar="URL", help=tr("another address for the service"))
    add.add_argument(
        "--app-id", default="", metavar="ID", help=tr("use this Feishu app, and make no new one")
    )
    add.add_argument("--lark", action="store_true", help=tr("that app is on Lark"))


def _number(text: str) -> int:
    try:
        return int(text.removeprefix("#"))
    except ValueError:
        raise argparse.ArgumentTypeError(tr("Use a whole number.")) from None


def _minutes(text: str) -> float:
    with suppress(ValueError):
        if 0 < (minutes := float(text)) <= _MINUTES_IN_A_YEAR:
            return minutes
    raise argparse.ArgumentTypeError(tr("Use a number of minutes above 0, and at most a year's."))


def _time(text: str) -> datetime:
    try:
        time = datetime.fromisoformat(text.strip())
        if not 2000 <= time.year <= 2100:
            raise ValueError
    except ValueError:
        raise argparse.ArgumentTypeError(
            tr("Use a time of this century, such as 2027-03-01T09:30+08:00.")
        ) from None
    return time.astimezone()
