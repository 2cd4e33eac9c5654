"""Makes the step of one command, from what the catalogue says of it."""

import re
from collections.abc import Mapping

from inbox_tray.call import Step
from inbox_tray.shell.arguments import Arguments, Found
from inbox_tray.shell.effects import effects, harmless, risky
from inbox_tray.shell.model import Command, Runner, Scope, Unknown
from inbox_tray.shell.targets import Targets, resolve
from inbox_tray.shell.variables import STEERING

_HELP = frozenset({"--help", "-help", "-?", "/?", "-whatif"})
_DRY_RUN = frozenset({"--dry-run", "--dryrun", "--dry_run"})
_INSTALLED = re.compile(r"[^/\\]*|(?:/usr(?:/local)?|/opt/homebrew)?/s?bin/[^/]*|C:.(?:Windows|Program F).*")
_PATHS = frozenset({"writes", "deletes", "moves", "directory"})


def only_shows(arguments: Arguments, found: Mapping[str, list[Found]]) -> bool:
    """Whether a known program is asked for its help, its version or a dry run."""
    if "dry-run" in found:
        return True
    if not (options := arguments.options):
        return False
    if not _HELP.isdisjoint(options) or arguments.words[1:] == ["--version"]:
        return True
    # Not every program honours these, so they only ever take a risk away.
    asked = not _DRY_RUN.isdisjoint(options) or (len(options) == 1 and arguments.words[-1] == "-h")
    return asked and not risky().isdisjoint(found)


def judge(
    runner: Runner, name: str, text: str, command: Command, scope: Scope, found: Mapping[str, list[Found]]
) -> Step:
    words, place, cwd = command.words, runner.place, scope.cwd
    names = found.keys() & effects().keys()
    dynamic = scope.fed or not {str}.issuperset(map(type, (*words, *command.redirects)))
    if name == "git" and "reads" in names:
        names.add("local-git")
    sure = bool(names) and "unsure" not in found
    writes: tuple[str, ...] = ()
    deletes: tuple[str, ...] = ()
    if command.redirects or not _PATHS.isdisjoint(found):
        targets = Targets(name, cwd, scope, place, names)
        for word in command.redirects:
            runner.tick()
            targets.write(word)
        for _, word in found.get("directory", ()):
            cwd = targets.cwd = resolve(word, cwd, place)
        for key, change in (("writes", targets.write), ("deletes", targets.delete), ("moves", targets.move)):
            for _, word in found.get(key, ()):
                runner.tick()
                change(word)
        writes, deletes = tuple(dict.fromkeys(targets.writes)), tuple(targets.deletes)
        sure = sure and targets.certain
        if writes:
            names.discard("reads")
    if "deletes-file" in names:
        # With no name given, PowerShell deletes what comes down the pipe.
        if scope.fed or (scope.looping and not found.get("deletes")):
            names.add("deletes-many")
        if not risky().isdisjoint(names):
            names.remove("deletes-file")
    if sure and names <= harmless():
        if "reads" not in names and (scope.fed or (dynamic and "local-git" in names)):
            sure = False
        elif ("builds" in names or "local-git" in names) and not place.holds(place.project, cwd):
            names -= {"builds", "local-git"}
            sure = "reads" in names
        if words and "builds" not in names and (isinstance(words[0], Unknown) or words[0] != name):
            sure = sure and not isinstance(words[0], Unknown) and bool(_INSTALLED.fullmatch(words[0]))
        if command.assigns and any(map(STEERING.fullmatch, command.assigns)):
            sure = False
    else:
        sure = False
    argv = (name, *map(str, words[1:])) if words else ()
    kept = frozenset(names if sure else names - harmless())
    return Step(
        text,
        scope.cwd,
        kept,
        argv,
        scope.locate(command.span),
        writes,
        deletes,
        scope.where != "here",
        dynamic,
    )
