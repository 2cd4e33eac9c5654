"""Scores files of labelled commands through the whole gate: `python -m tests.shell.score FILE...`

The commands are text, and are never run. In a `.txt` file, `[defer bash]` or `[pass pwsh]` labels the lines
under it, and a line that starts with `│` goes on from the one before. A `.jsonl` or `.jsonl.gz` file has a
call on each line: `{expect, tool, command, host?, cwd?, projectDir?, source?}`. Each source is scored apart.
"""

import gzip
import json
import re
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from inbox_tray.support.paths import Paths
from tests.support.inbox import PROJECT, FakeClock, Inbox, tool_call

HOME = "/home/dev"
CORPUS = sorted((Path(__file__).parent / "corpus").glob("*.txt"))


class Case(NamedTuple):
    expected: str
    tool: str
    command: str
    host: str = "dsh"
    cwd: str = ""
    project: str = ""
    source: str = ""


def cases(path):
    return _listed_cases(path) if path.suffix == ".txt" else _logged_cases(path)


def _listed_cases(path):
    for line in re.split(r"\n(?!│)", path.read_text("utf-8")):
        if heading := re.fullmatch(r"\[(defer|pass) (\w+)\]", line):
            label = heading.groups()
        elif line and not line.startswith("#"):
            yield Case(*label, line.replace("\n│", "\n"))


def _logged_cases(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        for row in map(json.loads, filter(str.strip, lines)):
            where = (row.get(name, "") for name in ("cwd", "projectDir", "source"))
            yield Case(row["expect"], row["tool"], row["command"], row.get("host", "dsh"), *where)


def decision(inbox, command, tool="bash", host="dsh", cwd="", project=""):
    cwd = cwd or (r"C:\Users\dev\app" if tool in ("pwsh", "cmd") else PROJECT)
    args = {"code" if tool == "run_code" else "command": command}
    return inbox.policy().assess(tool_call(tool, args, host=host, cwd=cwd, project_dir=project)).decision


def mistakes(inbox, found):
    return [
        case
        for case in found
        if decision(inbox, case.command, case.tool, case.host, case.cwd, case.project) != case.expected
    ]


def moved(case, home):
    """A logged call with its folders made, empty, under `home`: its project was on the agent's machine."""
    command, cwd, project = (text.replace(HOME, str(home)) for text in (case.command, case.cwd, case.project))
    for folder in (cwd, project):
        if Path(folder).resolve().is_relative_to(home):
            Path(folder).mkdir(parents=True, exist_ok=True)
    return case._replace(command=command, cwd=cwd, project=project)


def summary(name, found, wrong):
    risky, missed = (sum(case.expected == "defer" for case in each) for each in (found, wrong))
    caught, interrupted = risky - missed, len(wrong) - missed
    return f"{name}: caught {caught} of {risky}, interrupted {interrupted} of {len(found) - risky}"


def report(inbox, name, found):
    wrong = mistakes(inbox, found)
    for case in wrong:
        print(f"  expected {case.expected}: {case.tool} {case.command!r}")
    for source in sorted({case.source for case in found} - {""}):
        print(summary(source, *([case for case in each if case.source == source] for each in (found, wrong))))
    print(summary(name, found, wrong))


def score(path):
    found = list(cases(path))
    with tempfile.TemporaryDirectory() as name:
        app, home = Path(name, "app"), Path(HOME)
        app.mkdir()
        if any(case.cwd for case in found):
            home = Path(name, "home").resolve()
            found = [moved(case, home) for case in found]
        with closing(Inbox(Paths(home, app, app), FakeClock(), str)) as inbox:
            report(inbox, path.name, found)


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or CORPUS):
        score(path)
