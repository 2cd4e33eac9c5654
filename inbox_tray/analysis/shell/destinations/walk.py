"""Goes through a call's commands in order, since an earlier one may change what a later one aims at."""

import re
from collections.abc import Iterator, Sequence

from inbox_tray.analysis.shell.destinations.environment import Environment
from inbox_tray.analysis.shell.destinations.facts import Destination, table
from inbox_tray.analysis.shell.destinations.search import Search
from inbox_tray.analysis.shell.model import Invocation
from inbox_tray.analysis.shell.words import texts
from inbox_tray.disk.config_files import ConfigFiles
from inbox_tray.disk.disk import Disk
from inbox_tray.step import Step


def destinations_of(
    commands: Sequence[Invocation], steps: Sequence[Step], disk: Disk
) -> Iterator[Destination]:
    """For those of the commands that are among `steps`, or that run one of them elsewhere."""
    programs = {name for entry in table()["aim"] for name in entry["programs"].split()}
    wanted = {step.argv for step in steps if step.argv and step.argv[0] in programs and not step.remote}
    remote = {step.argv for step in steps if step.remote}
    if not (wanted or remote):
        return
    files, earlier = ConfigFiles(disk), list[str]()
    changed = [target.path for step in steps for target in step.targets]
    for command, environment in _in_order(commands, Environment(), disk):
        argv, is_listed = _argv(command), command.name in programs and command.is_here
        carried = tuple(each for each in _inside(command) if each in remote) if is_listed else ()
        for entry in table()["aim"] if is_listed and (argv in wanted or carried) else ():
            if command.name in entry["programs"].split():
                switches = [line for line in earlier if re.match(entry.get("switched-by", "(?!)"), line)]
                search = Search(entry, command, environment, files, disk, changed)
                found = search.destination(is_switched=bool(switches)) if search.applies() else None
                if found and switches:
                    found = _switched(found, switches)
                if found and (found.facts or found.alias or not found.complete):
                    yield found._replace(carried=carried)
        earlier.append(" ".join(argv)[:1000])


def _argv(command: Invocation) -> tuple[str, ...]:
    return command.name, *texts(command.words[1:])


def _inside(command: Invocation) -> Iterator[tuple[str, ...]]:
    for inner in command.inner:
        yield _argv(inner)
        yield from _inside(inner)


def _switched(found: Destination, switches: Sequence[str]) -> Destination:
    """What the line switched to last, unless the command names another itself."""
    named = [match[1] for line in switches if (match := re.search(table()["switches-to"], line))]
    is_named = any(fact.kind in ("context", "workspace", "project") for fact in found.facts)
    return found._replace(alias=named[-1]) if named and not is_named else found


def _in_order(
    commands: Sequence[Invocation], environment: Environment, disk: Disk
) -> Iterator[tuple[Invocation, Environment]]:
    for command in commands:
        disk.deadline.check()
        yield command, environment
        if command.inner:
            yield from _in_order(command.inner, environment.inside(command, disk), disk)
        environment = environment.after(command, disk)
