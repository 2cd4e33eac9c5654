"""What makes OpenCode leave out a bridge that is in place."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from inbox_tray.disk.grants import setting
from inbox_tray.support.paths import Paths
from inbox_tray.support.text import Text

SETTINGS = ("opencode.json", "opencode.jsonc")
SERVICE = "service.json"
"""The settings of version 2's background service, with variables for it."""
_PLUGIN_ID = "inbox-tray"
_RECENT_SECONDS = 7 * 24 * 3600
_RECENT_DIRECTORIES = """
    SELECT directory FROM session_v2 WHERE time_updated > ?
    GROUP BY directory ORDER BY max(time_updated) DESC LIMIT 20
"""


def in_version_1(paths: Paths) -> Iterator[Text]:
    if paths.environ.get("OPENCODE_PURE", "").lower() in ("1", "true"):
        yield Text("OPENCODE_PURE is set, so OpenCode loads no plugins. Unset it.")


def in_version_2(paths: Paths, bridge: Path) -> Iterator[Text]:
    home = bridge.parent.parent
    if isinstance(for_service := setting(home / SERVICE, "env"), dict):
        paths = replace(paths, environ={**paths.environ, **{k: str(v) for k, v in for_service.items()}})
    if paths.environ.get("OPENCODE_CONFIG_DIR"):
        home = paths.chosen("OPENCODE_CONFIG_DIR", "")
        if not _is_same_file(link := home / "plugins" / bridge.name, bridge):
            yield Text(
                "OPENCODE_CONFIG_DIR is set, so OpenCode 2 does not load the bridge. "
                "Unset it, or make {link} a link to {bridge}.",
                link=link,
                bridge=bridge,
            )
    own = [home / name for name in SETTINGS]
    if paths.environ.get("OPENCODE_CONFIG"):
        own.append(paths.chosen("OPENCODE_CONFIG", ""))
    removals = (_removal([*own, *_project_files(directory)]) for directory in _directories(paths))
    for path, entry in dict.fromkeys(filter(None, (_removal(own), *removals))):
        yield Text(
            "{path} removes the bridge, so OpenCode 2 runs there with no gate. "
            "Take “{entry}” out of its plugins.",
            path=path,
            entry=entry,
        )


def entries(path: Path, *keys: str) -> list[object]:
    """A list in a settings file, or nothing where that is not one."""
    found = setting(path, *keys)
    return found if isinstance(found, list) else []


def _is_same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False


def _directories(paths: Paths) -> Iterator[Path]:
    """This one, and those of recent sessions. The app never hears from a project without the bridge."""
    with suppress(OSError):
        yield Path.cwd()
    database = paths.chosen("XDG_DATA_HOME", ".local/share") / "opencode" / "opencode.db"
    since = (time.time() - _RECENT_SECONDS) * 1000
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", timeout=1, uri=True)) as db,
    ):
        yield from [Path(str(directory)) for (directory,) in db.execute(_RECENT_DIRECTORIES, (since,))]


def _project_files(directory: Path) -> list[Path]:
    """In the order in which OpenCode applies them."""
    folders = [*reversed(directory.parents), directory]
    return [folder / inside / name for inside in ("", ".opencode") for folder in folders for name in SETTINGS]


def _removal(files: list[Path]) -> tuple[Path, str] | None:
    """The entry that takes the bridge out, unless a later one puts it back."""
    removal = None
    for path in files:
        for entry in (*entries(path, "plugin"), *entries(path, "plugins")):
            if entry in (f"-{_PLUGIN_ID}", "-*"):
                removal = path, str(entry)
            elif entry in (_PLUGIN_ID, "*"):
                removal = None
    return removal
