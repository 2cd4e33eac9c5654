"""What makes Claude Code skip the person's hooks."""

import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from inbox_tray.agents.switches import Switches, managed_hooks_only, switched_off, working_folders
from inbox_tray.disk.files import read_start
from inbox_tray.disk.grants import setting
from inbox_tray.support.paths import Paths
from inbox_tray.support.text import Text

SETTINGS = ("settings.json", "settings.local.json")
MANAGED = Path(
    {"darwin": "/Library/Application Support/ClaudeCode", "win32": "C:/Program Files/ClaudeCode"}.get(
        sys.platform, "/etc/claude-code"
    )
)
SWITCHES = Switches(
    programs=("claude", "claude-code"),
    options={
        **dict.fromkeys(("--bare", "--safe-mode", "--restricted"), ""),
        "--setting-sources": r"(?!.*\buser\b)",
        # What a file holds is not known.
        "--settings": r"(?!\s*\{)|.*(?:[hH]ooks|CLAUDE_CODE_(?:SIMPLE|SAFE_MODE))",
    },
    commands=("mcp add", "mcp add-json", "plugin install", "plugin enable"),
    variables=("CLAUDE_CODE_SAFE_MODE", "CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_RESTRICTED"),
    homes=("CLAUDE_CONFIG_DIR",),
)
_LARGEST_STATE = 16_000_000


def managed_paths() -> tuple[Path, Path]:
    """The administrator's file, and the folder of those that add to it."""
    return MANAGED / "managed-settings.json", MANAGED / "managed-settings.d"


def state_file(home: Path, paths: Paths) -> Path:
    is_usual = home == paths.user_home / ".claude" and not paths.environ.get("CLAUDE_CONFIG_DIR")
    return (paths.user_home if is_usual else home) / ".claude.json"


def problems(home: Path, paths: Paths) -> Iterator[Text]:
    yield from SWITCHES.problems_in_environment(paths.environ)
    managed = _managed_settings()
    for name, (path, value) in managed.items():
        is_lock = value is True or (isinstance(value, list) and "hooks" in value)
        if name in ("allowManagedHooksOnly", "strictPluginOnlyCustomization", "disableAllHooks") and is_lock:
            yield managed_hooks_only(path, name)
        if name.startswith("env."):
            yield from (managed_hooks_only(path, each) for each in SWITCHES.switched_on({name[4:]: value}))
    own, state = home / "settings.json", state_file(home, paths)
    in_project = (
        folder / ".claude" / name for folder in working_folders(paths.user_home) for name in SETTINGS
    )
    for path in (own, *in_project):
        if setting(path, "disableAllHooks"):
            yield switched_off(path, "disableAllHooks")
    # A project's `env` cannot set these.
    for path, environment in ((own, setting(own, "env")), (state, _environment_in(state))):
        yield from (switched_off(path, name) for name in SWITCHES.switched_on(environment))


def _managed_settings() -> dict[str, tuple[Path, Any]]:
    """Each setting and variable, with the last file that gives it a value."""
    first, folder = managed_paths()
    files = [first]
    with suppress(OSError):
        files += sorted(folder.glob("[!.]*.json"))
    merged: dict[str, tuple[Path, Any]] = {}
    for path in files:
        if isinstance(data := setting(path), dict):
            merged |= {name: (path, value) for name, value in data.items()}
            if isinstance(environment := data.get("env"), dict):
                merged |= {f"env.{name}": (path, value) for name, value in environment.items()}
    return merged


def _environment_in(state: Path) -> object:
    """That file grows to megabytes, so it is parsed only if it names a switch."""
    with suppress(OSError, ValueError, AttributeError, RecursionError):
        content = read_start(state, _LARGEST_STATE)
        if any(name.encode() in content for name in SWITCHES.variables):
            return json.loads(content).get("env")
    return None
