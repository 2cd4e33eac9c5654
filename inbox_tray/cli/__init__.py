"""The `inbox-tray` command. `parser` declares the commands, and the other modules carry them out.

Importing is most of what a command costs. So the everyday ones are plain clients of the HTTP routes, and a
command that needs the agents, the settings or pydantic imports them when it runs.
"""

import errno
import gc
import io
import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from inbox_tray.support.errors import Problem
from inbox_tray.support.language import choose_language, tr
from inbox_tray.support.memory import collector_paused
from inbox_tray.support.paths import Paths
from inbox_tray.support.text import reveal


def main(argv: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    environ = dict(os.environ)
    if words[1:] and words[0] == "--home":
        _, environ["INBOX_TRAY_HOME"], *words = words
    paths = Paths.find(environ)
    os.environ.pop("INBOX_TRAY_TOKEN", None)  # no program that the app starts may inherit it
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = _run(words, paths)
        if not _starts_the_app(words):
            sys.stdout.flush()  # here, where a pipe that `head` has closed is dealt with
        return status
    except Problem as problem:
        print(reveal(tr(problem.text)), file=sys.stderr)
        return 1
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument.
        if not (isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == errno.EINVAL)):
            raise
        # Or Python complains again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130


def _run(words: Sequence[str], paths: Paths) -> int:
    choose_language(_language(paths))
    if _starts_the_app(words):
        # Imports make objects that live for good. Looking for garbage among them only slows the start.
        with collector_paused():
            from inbox_tray import app

            gc.freeze()
        return app.run(paths, headless=bool(words))
    from inbox_tray.cli.parser import parse

    options = parse(words)
    return int(options.command(paths, options) or 0)


def _starts_the_app(words: Sequence[str]) -> bool:
    return set(words) <= {"--headless"}


def _language(paths: Paths) -> str:
    with suppress(OSError, ValueError, RecursionError, KeyError, TypeError):
        return str(json.loads(paths.config.read_bytes())["language"])
    return "auto"
