"""Routine work, by the catalogue's `routine.toml` and `away.toml`: what Away approves beyond the harmless.

These effects go only to a step that would otherwise have none, and keep its risk of 1. So a rule that names
another effect or a risk fits the same steps with them as without. `policy.reading` takes the effect away
again where the rest of the call, or a step's loss, speaks against it.
"""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from inbox_tray.analysis.shell.arguments import Arguments, Findings, Found
from inbox_tray.analysis.shell.catalogue import Program
from inbox_tray.analysis.shell.model import Scope, steers
from inbox_tray.analysis.shell.scripts import Launch, Source, packages
from inbox_tray.analysis.shell.targets import resolve
from inbox_tray.analysis.shell.words import Doubt, Word
from inbox_tray.effects import (
    CATALOGUE,
    FETCHES,
    HARMLESS_SCRIPT,
    INSTALLS,
    LOOKS_UP,
    PROJECT_CODE,
    WORKS_LOCALLY,
)
from inbox_tray.step import Step

Entry = Mapping[str, Any]

_INSTALLED = re.compile(
    r"[^/\\]*|(?:/usr(?:/local)?|/opt/homebrew)?/s?bin/[^/]*|\./(?:gradlew|mvnw)|(?:\./)?(?:node_modules/\.bin|\.?venv/bin)/[^/]*"
)
_REMOTE_OR_BRANCH = re.compile(r"\w[\w./-]*(?::refs/remotes/\w[\w./-]*)?")


@cache
def _table() -> Entry:
    return tomllib.loads((CATALOGUE / "routine.toml").read_text("utf-8"))


def routine_effect(
    step: Step, launch: Launch, scope: Scope, scripts: Sequence[Source], *, are_harmless: bool
) -> str:
    """Empty for a step that is not routine. `scripts` are those that it starts."""
    if step.effects or step.remote or not launch.words[0].known or not _has_known_targets(step):
        return ""
    if any(steers(name, value) for name, value in scope.variables.items()):
        return ""
    if not are_harmless:
        return _by_listing(step, launch, scope)
    return (
        _by_evidence(step, launch, scope, scripts)
        or _by_listing(step, launch, scope)
        or _by_code(launch, scripts)
    )


def is_plain_code(step: Step, found: Findings) -> bool:
    """Whether the reader found nothing against a script that is not a shell's."""
    is_clear = not step.effects and "unsure" not in found
    return is_clear and step.program in _table()["code"] and _has_known_targets(step)


def leaves_machine_alone(name: str, words: list[Word], found: Findings, *, wraps: bool) -> bool:
    """Whether a command on another machine is known to only read. What it wraps or writes is judged apart."""
    if not words or "reads" in found:
        return True
    if not _INSTALLED.fullmatch(words[0].text) or not words[0].known:
        return False
    for program in _listings(name) if name in _listed() else ():
        listed = program.match(Arguments(words, program.syntax))
        if LOOKS_UP in listed and "unsure" not in listed:
            return True
    if "strings" in found:
        return name in _table()["remote-readers"].split() + _table()["query-clients"].split() and (
            "unsure" not in found
        )
    if name in ("source", "."):
        return words[-1].text.endswith(("-release", "/activate", "rc", "profile", ".env"))
    starts_something = any(word.text == "run" for word in words)  # `docker run` leaves a container behind
    return (wraps and not starts_something) or name in _table()["remote-readers"].split()


def _has_known_targets(step: Step) -> bool:
    return all(target.known or target.temporary for target in step.targets)


def _by_evidence(step: Step, launch: Launch, scope: Scope, scripts: Sequence[Source]) -> str:
    """Installs, fetches and scripts, for which the disk must vouch."""
    if step.dynamic or "unsure" in launch.found or not launch.cwd.known:
        return ""
    if any(re.fullmatch(_table()["steering"], name) for name in scope.variables):
        return ""
    is_installed = launch.words[0].text == launch.name
    if is_installed and launch.name == "git":
        return FETCHES if _only_fetches(launch) else ""
    if is_installed and any(_installs(launch, entry) for entry in _installers().get(launch.name, ())):
        return INSTALLS
    if not scripts or not launch.place.contains(launch.place.project, launch.cwd.text):
        return ""
    if launch.name in packages.RUNNERS and not packages.runs_a_script(
        launch, _table()["package-commands"].split()
    ):
        return ""
    if any(each.language == "sql" for each in scripts):
        return ""
    return HARMLESS_SCRIPT if is_installed or "/" in launch.words[0].text else ""


@cache
def _listed() -> Mapping[str, list[Entry]]:
    by_program: dict[str, list[Entry]] = {}
    for names, entry in tomllib.loads((CATALOGUE / "away.toml").read_text("utf-8")).items():
        for name in entry.get("programs", names).split():
            by_program.setdefault(name, []).append(entry)
    return by_program


@cache
def _listings(name: str) -> list[Program]:
    """One for each entry, so that an entry's `unsure` speaks only against its own patterns."""
    return [Program([entry]) for entry in _listed()[name]]


def _by_listing(step: Step, launch: Launch, scope: Scope) -> str:
    if not _INSTALLED.fullmatch(launch.words[0].text):
        return ""
    for program in _listings(launch.name) if launch.name in _listed() else ():
        found = program.match(Arguments(launch.words, program.syntax))
        if "unsure" in found:
            continue
        if LOOKS_UP in found:
            return LOOKS_UP
        if "wraps" in found and step.followed:
            return WORKS_LOCALLY
        for effect in found.keys() & {WORKS_LOCALLY, PROJECT_CODE}:
            if _stays_in_workspace(launch, scope, found.get("paths", [])):
                return effect
    # The catalogue vouches for a build only in the project, and not in a worktree or a temp folder.
    is_build = "builds" in launch.found and "unsure" not in launch.found
    return WORKS_LOCALLY if is_build and _stays_in_workspace(launch, scope, []) else ""


def _by_code(launch: Launch, scripts: Sequence[Source]) -> str:
    """Inline code and queries that were read, and the programs that the project builds."""
    found, program = launch.found, launch.program
    if "unsure" in found or (scripts and "strings" not in found):
        return ""
    if "strings" in found:
        if program is None or re.fullmatch(_table()["interpreters"], launch.name):
            return PROJECT_CODE
        runs_file = any(word.text.endswith((".sql", ".js")) for _, word in found.get("script", ()))
        return LOOKS_UP if launch.name in _table()["query-clients"].split() and not runs_file else ""
    path, project = launch.path(launch.words[0]), launch.place.project
    if "/" not in launch.words[0].text or not path or not launch.place.contains(project, path):
        return ""
    is_built = re.search(_table()["built"], path[len(project) :]) or (
        program is None and launch.files.is_file(path) and launch.files.read(path) is None
    )
    return PROJECT_CODE if is_built else ""


def _stays_in_workspace(launch: Launch, scope: Scope, paths: list[Found]) -> bool:
    words = [Word("."), *(word for _, word in (*launch.found.get("directory", ()), *paths))]
    places = (resolve(word, launch.cwd, launch.disk) for word in words if word.text != "/dev/null")
    return not scope.fed and all(
        each.doubt < Doubt.UNKNOWN and not launch.disk.is_outside(each.text) for each in places
    )


@cache
def _installers() -> Mapping[str, list[Entry]]:
    by_program: dict[str, list[Entry]] = {}
    for entry in _table()["install"]:
        for program in {command.split()[0] for command in entry["commands"]}:
            by_program.setdefault(program, []).append(entry)
    return by_program


def _listed_arguments(launch: Launch, entry: Entry) -> tuple[Arguments, str] | None:
    """With the folder that it works in. None for an option that is not listed, or outside the project."""
    values = f"{entry.get('values', '')} {entry.get('folder', '')}"
    arguments = launch.arguments(values)
    folders = [each for name in entry.get("folder", "").split() for each in arguments.options.get(name, ())]
    if len(folders) > 1 or not arguments.options.keys() <= {
        *values.split(),
        *entry.get("options", "").split(),
    }:
        return None
    folder = launch.folder(arguments, entry.get("folder", ""))
    return (arguments, folder) if launch.place.contains(launch.place.project, folder) else None


def _only_fetches(launch: Launch) -> bool:
    """Any other refspec may overwrite a local branch, and an address may run a helper."""
    for name, entry in _table()["git"].items():
        if listed := _listed_arguments(launch, {**entry, "folder": "-C"}):
            words = [word.text for _, word in listed[0].operands]
            if words[:1] == [name]:
                return all(map(_REMOTE_OR_BRANCH.fullmatch, words))
    return False


def _installs(launch: Launch, entry: Entry) -> bool:
    if not (listed := _listed_arguments(launch, entry)):
        return False
    (arguments, folder), files = listed, launch.files
    if " ".join((launch.name, *(word.text for _, word in arguments.operands))) not in entry["commands"]:
        return False
    if not (manifest := files.nearest_file(folder, entry["manifest"])):
        return False
    folder = manifest.rpartition("/")[0]
    if not (lock := files.nearest_file(folder, *entry["locks"].split())):
        return False
    manifests = [manifest]
    if entry["manifest"] == "package.json":
        # The scripts that were read are those of this folder and its members, so it must be the root.
        members = packages.members(launch, manifest)
        if not members.complete or lock.rpartition("/")[0] != folder:
            return False
        manifests += members.manifests
    unread = (
        f"{each.rpartition('/')[0]}/{name}" for each in manifests for name in entry.get("unless", "").split()
    )
    return not any(map(files.is_file, unread)) and files.are_locked(manifests, lock)
