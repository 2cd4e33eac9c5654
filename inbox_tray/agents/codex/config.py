"""Whether Codex will run the hooks. The app only reads config.toml: trusting a hook is the user's act."""

import hashlib
import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from inbox_tray.agents.hooked.hooks_file import HookEntry, HooksFile
from inbox_tray.agents.switches import Switches, managed_hooks_only, switched_off, working_folders
from inbox_tray.disk.files import read_start
from inbox_tray.support.files import cannot_read
from inbox_tray.support.models import MAX_BYTES
from inbox_tray.support.text import Text

_KNOWN_FIELDS = ("description", "hooks")
_KNOWN_TYPES = ("command", "mcp_tool", "prompt", "agent")
MANAGED = Path("C:/ProgramData/OpenAI/Codex" if os.name == "nt" else "/etc/codex")
PROFILES = "*.config.toml"
_HOOKS_SETTING = r"\s*(?:\S*features\b.*hooks\W*=(?!\s*true\s*$)|hooks\b)"
SWITCHES = Switches(
    programs=("codex",),
    options={
        "--disable": r"(?:codex_)?hooks$",
        **dict.fromkeys(("-c", "--config"), _HOOKS_SETTING),
        "--ignore-user-config": "",  # which holds the trust in the hooks
    },
    commands=("features disable hooks", "features disable codex_hooks", "mcp add", "plugin add"),
    homes=("CODEX_HOME",),
)


@dataclass(frozen=True)
class CodexConfig:
    path: Path
    data: dict[str, Any]
    fault: Text | None = None

    @classmethod
    def read(cls, home: Path) -> "CodexConfig":
        return cls.read_file(home / "config.toml")

    @classmethod
    def read_file(cls, path: Path) -> "CodexConfig":
        import tomllib

        try:
            return cls(path, tomllib.loads(read_start(path, MAX_BYTES).decode("utf-8-sig")))
        except FileNotFoundError:
            return cls(path, {})
        except (OSError, ValueError) as error:
            return cls(path, {}, cannot_read(path, error).text)

    @property
    def unload_seconds(self) -> float:
        """How long the daemon keeps a session that has no terminal."""
        seconds = self.data.get("thread_unload_delay_secs")
        return seconds if isinstance(seconds, int) else 60

    def hooks_feature(self, *table: str) -> tuple[str, bool] | None:
        """The name under which it is set, and its value. The newer name wins."""
        features = self.table(*table, "features")
        name = next((name for name in ("hooks", "codex_hooks") if name in features), None)
        return (name, features[name] is not False) if name else None

    def trusts(self, entry: HookEntry) -> bool:
        identity = {"event_name": _event_key(entry), "hooks": [{"async": False, **entry.handler}]}
        if entry.matcher:
            identity["matcher"] = str(entry.matcher)
        text = json.dumps(identity, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        fingerprint = f"sha256:{hashlib.sha256(text.encode()).hexdigest()}"
        return self._state(entry).get("trusted_hash") == fingerprint

    def problems(self, entries: Iterable[HookEntry]) -> Iterator[Text]:
        if self.fault:
            yield self.fault
        if any(self._state(entry).get("enabled") is False for entry in entries):
            yield Text("A hook of Inbox Tray is switched off in Codex. Switch it on there, under /hooks.")

    def _state(self, entry: HookEntry) -> dict[str, Any]:
        place = f"{_event_key(entry)}:{entry.group}:{entry.position}"
        homes = (self.path.parent, self.path.parent.resolve())
        states = (self.table("hooks", "state", f"{home / 'hooks.json'}:{place}") for home in homes)
        return next(filter(None, states), {})

    def table(self, *names: str) -> dict[str, Any]:
        table = self.data
        for name in names:
            inner = table.get(name)
            table = inner if isinstance(inner, dict) else {}
        return table


def unknown_parts(file: HooksFile) -> list[str]:
    """What people bring over from other agents' settings, and makes Codex drop the whole file."""
    groups = (group for groups in file.data.get("hooks", {}).values() for group in groups)
    handlers = (handler for group in groups for handler in group.get("hooks", ()))
    types = {str(handler["type"]) for handler in handlers if isinstance(handler, dict) and "type" in handler}
    return [*sorted(file.data.keys() - _KNOWN_FIELDS), *sorted(types.difference(_KNOWN_TYPES))]


def _event_key(entry: HookEntry) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", entry.event).lower()


def managed_paths() -> tuple[Path, Path, Path]:
    """The administrator's requirements, overrides and defaults."""
    return MANAGED / "requirements.toml", MANAGED / "managed_config.toml", MANAGED / "config.toml"


def switch_problems(own: CodexConfig, user_home: Path) -> Iterator[Text]:
    requirements, overrides, defaults = map(CodexConfig.read_file, managed_paths())
    if requirements.data.get("allow_managed_hooks_only") is True:
        yield managed_hooks_only(requirements.path, "allow_managed_hooks_only")
    for config in (requirements, overrides, *(() if own.hooks_feature() else (defaults,))):
        yield from (managed_hooks_only(config.path, line) for line in _lines_against(config))
    for config in (own, *map(CodexConfig.read_file, _further_layers(own, user_home))):
        yield from (switched_off(config.path, line) for line in _lines_against(config))


def _lines_against(config: CodexConfig) -> list[str]:
    # Older versions of Codex keep their profiles in the same file.
    tables = [(), *(("profiles", name) for name in config.table("profiles"))]
    features = filter(None, (config.hooks_feature(*table) for table in tables))
    return list(dict.fromkeys(f"{name} = false" for name, is_on in features if not is_on))


def _further_layers(own: CodexConfig, user_home: Path) -> list[Path]:
    """The profiles, and the projects. Codex reads the settings of a project only if it is trusted."""
    trust = {Path(name): own.table("projects", name).get("trust_level") for name in own.table("projects")}
    projects = [folder for folder, level in trust.items() if level == "trusted"]
    projects += [folder for folder in working_folders(user_home) if folder not in trust]
    layers = [folder / ".codex" / "config.toml" for folder in projects]
    with suppress(OSError):
        layers += sorted(own.path.parent.glob(PROFILES))
    return [path for path in layers if path != own.path]
