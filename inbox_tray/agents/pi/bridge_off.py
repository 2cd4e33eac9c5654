"""What makes pi leave out a bridge that is in place."""

import os
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

from inbox_tray.disk.files import read_start
from inbox_tray.disk.grants import setting
from inbox_tray.support.text import Text

SETTINGS = "settings.json"
_IGNORE_FILES = (".gitignore", ".ignore", ".fdignore")
_LARGEST = 100_000


def reasons_to_skip(bridge: Path) -> Iterator[Text]:
    for path, entry in filter(None, (_excluded(bridge), _ignored(bridge))):
        yield Text(
            "{path} switches the bridge off, so pi runs with no gate. Remove “{entry}” from it.",
            path=path,
            entry=entry,
        )
    if index := _index(bridge):
        yield Text(
            "{path} makes pi skip the rest of its folder, so pi runs with no gate. "
            "Move that extension into a folder of its own.",
            path=index,
        )


def _listed(path: Path, *keys: str) -> list[str]:
    found = setting(path, *keys)
    return [each for each in found if isinstance(each, str)] if isinstance(found, list) else []


def _excluded(bridge: Path) -> tuple[Path, str] | None:
    """`-path`, which `pi config` writes, beats `+path`, and that beats `!glob`."""
    home = bridge.parent.parent
    entries = _listed(home / SETTINGS, "extensions")
    exact = [each for each in entries if home / os.path.expanduser(each[1:]) == bridge]  # noqa: PTH111 - never raises
    found = [each for each in exact if each.startswith("-")]
    if not any(each.startswith("+") for each in exact):
        found += [each for each in entries if each.startswith("!") and _fits(bridge, each[1:])]
    return (home / SETTINGS, found[0]) if found else None


def _fits(bridge: Path, glob: str) -> bool:
    names = (bridge.name, f"{bridge.parent.name}/{bridge.name}", bridge.as_posix())
    return any(fnmatchcase(name, os.path.expanduser(glob).replace("**/", "*")) for name in names)  # noqa: PTH111


def _ignored(bridge: Path) -> tuple[Path, str] | None:
    """As in git, the last line that fits decides."""
    found = None
    for path in map(bridge.with_name, _IGNORE_FILES):
        with suppress(OSError):
            for line in map(str.strip, read_start(path, _LARGEST).decode(errors="replace").splitlines()):
                if fnmatchcase(bridge.name, line.removeprefix("!").removeprefix("**").removeprefix("/")):
                    found = None if line.startswith("!") else (path, line)
    return found


def _index(bridge: Path) -> Path | None:
    """The file with which pi takes the whole folder for one extension."""
    folder, manifest = bridge.parent, bridge.with_name("package.json")
    named = [folder / each for each in _listed(manifest, "pi", "extensions")]
    if any(map(os.path.exists, named)):
        return None if bridge in named else manifest
    return next(filter(os.path.exists, (folder / "index.ts", folder / "index.js")), None)
