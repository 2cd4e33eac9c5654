"""Whether Codex will run the hooks. The app only reads config.toml: trusting a hook is the user's act."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from inbox_tray.agents.hooked.hooks_file import Entry, HooksFile
from inbox_tray.disk.disk import read_start
from inbox_tray.support.files import cannot_read
from inbox_tray.support.models import MAX_BYTES
from inbox_tray.support.text import Text

_KNOWN_FIELDS = ("description", "hooks")
_KNOWN_TYPES = ("command", "mcp_tool", "prompt", "agent")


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

    def trusts(self, entry: Entry) -> bool:
        identity = {"event_name": _event_key(entry), "hooks": [{"async": False, **entry.handler}]}
        if entry.matcher:
            identity["matcher"] = str(entry.matcher)
        text = json.dumps(identity, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        fingerprint = f"sha256:{hashlib.sha256(text.encode()).hexdigest()}"
        return self._state(entry).get("trusted_hash") == fingerprint

    def problems(self, entries: Iterable[Entry]) -> Iterator[Text]:
        if self.fault:
            yield self.fault
        if any(self._state(entry).get("enabled") is False for entry in entries):
            yield Text("A hook of Inbox Tray is switched off in Codex. Switch it on there, under /hooks.")

    def _state(self, entry: Entry) -> dict[str, Any]:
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


def _event_key(entry: Entry) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", entry.event).lower()
