"""The ways to start an agent with its gate off. Self-protection queues them, and the doctor reports them."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from inbox_tray.support.text import Text

_ON = ("1", "true", "yes", "on")


@dataclass(frozen=True, kw_only=True)
class Switches:
    programs: tuple[str, ...] = ()
    """The agent's command, and the name of its package as `npx` takes it."""
    options: Mapping[str, str] = field(default_factory=dict)
    """Each option, with a pattern that its value starts with when it switches off. Empty for a flag."""
    commands: tuple[str, ...] = ()
    """Its own subcommands that switch hooks off, or add a program that it starts unasked."""
    variables: tuple[str, ...] = ()
    """Those that switch hooks off when they are on."""
    homes: tuple[str, ...] = ()
    """The variables that give it other settings, whatever their value."""

    def are_among(self, arguments: Sequence[str]) -> bool:
        for at, word in enumerate(arguments):
            name, equals, value = word.partition("=")
            if name not in self.options and not name.startswith("--") and len(name) > 2:  # `-cKEY=VALUE`
                name, value = word[:2], word[2:]
            elif not equals:
                value = "".join(arguments[at + 1 : at + 2])
            if name in self.options and re.match(self.options[name], value, re.DOTALL):
                return True
        words = "\0".join(["", *arguments, ""])
        return any(f" {command} ".replace(" ", "\0") in words for command in self.commands)

    def switched_on(self, environment: object) -> list[str]:
        values = environment if isinstance(environment, Mapping) else {}
        return [name for name in self.variables if str(values.get(name)).strip().lower() in _ON]

    def problems_in_environment(self, environment: Mapping[str, str]) -> Iterator[Text]:
        for name in self.switched_on(environment):
            yield Text("The environment variable {name} switches all hooks off. Unset it.", name=name)


def switched_off(path: Path, setting: str) -> Text:
    return Text("{path} switches all hooks off. Remove “{setting}” from it.", path=path, setting=setting)


def managed_hooks_only(path: Path, setting: str) -> Text:
    return Text(
        "“{setting}” in {path} keeps your own hooks from running. "
        "Ask whoever manages this computer to lift that.",
        path=path,
        setting=setting,
    )


def working_folders(user_home: Path) -> list[Path]:
    """Where a project's settings may be: the current folder, and those above it in its repository."""
    try:
        here = Path.cwd()
    except OSError:
        return []
    folders = [folder for folder in (here, *here.parents) if not user_home.is_relative_to(folder)]
    root = next((at for at, folder in enumerate(folders) if os.path.lexists(folder / ".git")), 0)
    return folders[: root + 1]
