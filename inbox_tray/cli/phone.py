"""The commands that pair a phone. They call the service themselves, so no secret goes through a route."""

import asyncio
import getpass
import json
import sys
from argparse import Namespace
from functools import partial

from inbox_tray.cli.terminal import control_token, print_result
from inbox_tray.inbox import Venue
from inbox_tray.notify.chat.phones import KEPT_IN_A_FILE, SERVICES, Bot, PairingStep, what_it_sees
from inbox_tray.setup.client import request
from inbox_tray.support.errors import Problem
from inbox_tray.support.language import tr
from inbox_tray.support.paths import Paths
from inbox_tray.support.text import Text, reveal

_LONGEST_SECRET = 1000


def add(paths: Paths, options: Namespace) -> None:
    from inbox_tray.phone.pairing import pair

    service, token = Venue(options.service), control_token(paths)
    if service is Venue.TELEGRAM and (options.app_id or options.lark):
        raise Problem(Text("--app-id and --lark are for Feishu."))
    request(paths, "/phone/refresh", {}, token=token)  # a wrong token must not show only after the scan
    _show(options, PairingStep(what_it_sees(service)))
    secret = _read_secret(service) if service is Venue.TELEGRAM or options.app_id else ""
    bot = Bot(service, secret, options.app_id, options.api, options.lark)
    pairing = asyncio.run(pair(paths, bot, partial(_show, options), tr))
    request(paths, "/phone/refresh", {}, token=token)
    lines = [tr("{service} is paired.", service=SERVICES[service])]
    if pairing.proxy:
        lines.append(
            tr("It will be reached through {proxy}. Preferences can change that.", proxy=pairing.proxy)
        )
    if not pairing.keyring_entry:
        lines.append(tr(KEPT_IN_A_FILE))
    print_result(options, {"service": service, "inKeyring": bool(pairing.keyring_entry)}, lines)


def remove(paths: Paths, options: Namespace) -> None:
    service = Venue(options.service)
    request(paths, "/phone/remove", {"service": service}, token=control_token(paths), timeout=150)
    print_result(
        options, {"service": service}, [tr("{service} is no longer paired.", service=SERVICES[service])]
    )


def _read_secret(service: Venue) -> str:
    if sys.stdin.isatty():
        name = tr("The bot's token") if service is Venue.TELEGRAM else tr("App Secret")
        try:
            return getpass.getpass(f"{name}: ")
        except EOFError:  # Ctrl+D
            return ""
    line = sys.stdin.buffer.readline(_LONGEST_SECRET)
    return line.decode(json.detect_encoding(line), "ignore")


def _show(options: Namespace, step: PairingStep) -> None:
    import segno

    stream = sys.stderr if options.json else sys.stdout
    print(reveal(tr(step.text)), file=stream)
    if step.link:
        print(reveal(step.link), file=stream)
        segno.make_qr(step.link, error="L").terminal(stream, compact=True)
    stream.flush()
