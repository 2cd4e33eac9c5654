"""Routine work, by `resources/catalogue/routine.toml`: locked installs, fetches, and harmless scripts.

These effects go only to a step that would otherwise have none, and keep its risk of 1. So a rule that names
another effect or a risk fits the same steps with them as without. `policy.reading` takes the effect away
again where the rest of the call, or a step's loss, speaks against it.
"""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from inbox_tray.analysis.shell.arguments import Arguments
from inbox_tray.analysis.shell.model import STEERING, Scope
from inbox_tray.analysis.shell.scripts import Launch, Source, packages
from inbox_tray.effects import CATALOGUE, FETCHES, HARMLESS_SCRIPT, INSTALLS
from inbox_tray.step import Step

Entry = Mapping[str, Any]

_REMOTE_OR_BRANCH = re.compile(r"\w[\w./-]*")


@cache
def _table() -> Entry:
    return tomllib.loads((CATALOGUE / "routine.toml").read_text("utf-8"))


def routine_effect(step: Step, launch: Launch, scope: Scope, scripts: Sequence[Source]) -> str:
    """Empty for a step that is not routine. `scripts` are those that it starts, all found harmless."""
    if step.effects or step.dynamic or step.remote or "unsure" in launch.found:
        return ""
    if not (launch.cwd.known and all(target.known for target in step.targets)):
        return ""
    if any(STEERING.fullmatch(name) or re.fullmatch(_table()["steering"], name) for name in scope.variables):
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
    return HARMLESS_SCRIPT if is_installed or "/" in launch.words[0].text else ""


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
    """A refspec with a colon or a plus may overwrite a local branch, and an address may run a helper."""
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
