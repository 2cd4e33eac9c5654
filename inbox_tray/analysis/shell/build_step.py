"""Makes the step of one command, from what the catalogue says of it."""

import re
from dataclasses import replace
from functools import cache

from inbox_tray.analysis.shell.arguments import Findings, Found
from inbox_tray.analysis.shell.catalogue import look_up
from inbox_tray.analysis.shell.model import NOWHERE, Command, Runner, Scope, steers
from inbox_tray.analysis.shell.recognising import read_git
from inbox_tray.analysis.shell.targets import Targets, resolve
from inbox_tray.analysis.shell.words import texts
from inbox_tray.effects import harmless, known_effects, risky
from inbox_tray.loss import LOSING_EFFECTS
from inbox_tray.step import Step, Target
from inbox_tray.support.place import Place

_INSTALLED = re.compile(r"[^/\\]*|(?:/usr(?:/local)?|/opt/homebrew)?/s?bin/[^/]*|C:.(?:Windows|Program F).*")
_PATHS = frozenset({"writes", "appends", "deletes", "moves", "reverts", "directory", "changed-database"})
_GIT_LEAVES_FILES = frozenset({"add", "branch", "tag", "fetch", "push", "remote", "mv"})
_ONLY_HERE = frozenset({"ends-other-programs", "shuts-down"})
_WORK_OF_A_PATH = 3
_IN_THE_PROJECT = frozenset({"builds", "local-git"})


def build_step(
    runner: Runner,
    name: str,
    text: str,
    command: Command,
    scope: Scope,
    found: Findings,
    *,
    followed: bool = False,
) -> Step:
    words, cwd = command.words, scope.cwd
    if found.get("database") and found.pop("overwrites-rows", None) is not None:
        found["destroys-database"] = []  # the disk tells what a database file loses
    names = _effects_among(tuple(found), name == "git")
    if scope.where != "here":
        names -= _ONLY_HERE
    if found.get("database") and ("changes-data" in found or "destroys-database" in found):
        found["changed-database"] = found["database"]
    sure = "unsure" not in found
    changed: tuple[Target, ...] = ()
    if command.redirects or not _PATHS.isdisjoint(found):
        targets = _targets(runner, name, command, scope, found, set(names))
        changed = tuple(dict.fromkeys(targets.found))
        writes = any(not each.removes for each in changed)
        sure = sure and bool(names) and targets.certain
        names, cwd = frozenset(targets.effects - {"reads"} if writes else targets.effects), targets.cwd
    if "deletes-file" in names:
        # With no name given, PowerShell deletes what comes down the pipe.
        if scope.fed or (scope.looping and not found.get("deletes")):
            names |= {"deletes-many"}
        if not risky().isdisjoint(names):
            names -= {"deletes-file"}
    dynamic = scope.fed or bool(scope.doubt) or not all(word.known for word in (*words, *command.redirects))
    if sure and names <= harmless():
        names = _vouched(names, name, command, scope, runner.place, cwd.text, dynamic)
    else:
        names -= harmless()
    argv = (name, *texts(words[1:])) if words else ()
    span = scope.locate(command.span)
    files = tuple([resolve(word, scope.cwd, runner.disk).text for word in command.redirects + command.inputs])
    remote = scope.where != "here"
    git = read_git(argv, scope.cwd.text, scope.variables, runner.place) if name == "git" else None
    return Step(
        text,
        scope.cwd.text,
        names,
        argv,
        span,
        changed,
        remote,
        dynamic,
        redirects=files,
        runs=scope.runs,
        chained=scope.chained,
        piped=scope.piped,
        in_background=scope.in_background,
        followed=followed,
        machine=scope.machine,
        git=git,
    )


def on_database(step: Step, files: list[Found], scope: Scope, runner: Runner) -> Step:
    """For the step of an SQL file that a client runs on these files."""
    if files and "overwrites-rows" in step.effects:
        step = replace(step, effects=step.effects - {"overwrites-rows"} | {"destroys-database"})
    if "destroys-database" not in step.effects:
        return step
    targets = Targets(step.program, scope.cwd, scope, runner, set())
    for _, word in files:
        targets.change_database(word)
    return replace(step, targets=tuple(targets.found))


def may_write_unknown_files(step: Step) -> bool:
    """By its words alone. The disk may show more, as that a copy's target is a folder."""
    if step.remote or step.followed or (step.effects_elsewhere and "unread" not in step.effects):
        return False
    if step.git and "reads" not in step.effects:
        return not (step.git.name in _GIT_LEAVES_FILES or step.effects & LOSING_EFFECTS)
    if "reads" in step.effects:
        return step.unparsed
    program = look_up(step.program)[1] if step.argv else None
    if step.argv and step.program != "sql" and (program is None or program.language not in ("bash", "sql")):
        return True
    is_named = any(each.path not in step.redirects for each in step.targets)
    return not (
        is_named
        or step.effects & LOSING_EFFECTS
        or (step.targets and (program is None or program.only_reads))
    )


@cache
def _effects_among(keys: tuple[str, ...], is_git: bool) -> frozenset[str]:
    names = frozenset(keys).intersection(known_effects())
    return names | {"local-git"} if is_git and "reads" in names else names


def _targets(
    runner: Runner, name: str, command: Command, scope: Scope, found: Findings, names: set[str]
) -> Targets:
    targets = Targets(name, scope.cwd, scope, runner, names, dot_files="dot-files" in found)
    for word in command.redirects:
        runner.tick(_WORK_OF_A_PATH)
        targets.redirect(word, appends=word in command.appends)
    for _, word in found.get("directory", ()):
        targets.cwd = resolve(word, targets.cwd, runner.disk)
    changes = {
        "writes": targets.write,
        "appends": targets.append,
        "changed-database": targets.change_database,
        "deletes": targets.delete,
        "moves": targets.move,
    }
    for key, change in changes.items():
        for _, word in found.get(key, ()):
            runner.tick(_WORK_OF_A_PATH)
            change(word)
    for _, word in found.get("reverts", ()):
        targets.revert(word)
    return targets


def _vouched(
    names: frozenset[str], name: str, command: Command, scope: Scope, place: Place, cwd: str, dynamic: bool
) -> frozenset[str]:
    """The harmless effects that still hold, given where and how the command runs."""
    if "reads" not in names and (scope.fed or (dynamic and "local-git" in names)):
        return frozenset()
    if (
        cwd != place.project
        and not _IN_THE_PROJECT.isdisjoint(names)
        and not place.contains(place.project, cwd)
    ):
        names = names - _IN_THE_PROJECT if "reads" in names else frozenset()
    assigns = (each for each in command.assigns if (name, each) != ("read", "IFS"))
    if command.assigns and any(steers(each, scope.variables.get(each, NOWHERE)) for each in assigns):
        return frozenset()
    if command.words and "builds" not in names:
        written = command.words[0]
        if not written.known or (written.text != name and not _INSTALLED.fullmatch(written.text)):
            return frozenset()
    return names
