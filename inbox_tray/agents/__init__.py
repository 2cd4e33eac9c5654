"""One module per agent: its payloads, its settings file, and how it is woken.

The rest of the app sees only `Host`, `Agent` and the common tool names in `tools`.

To add an agent:

1. Make `agents/NAME/__init__.py`. If the agent follows Claude Code's hook protocol, subclass `HookedAgent`
   and give it a `Dialect` for what differs. Put its `Results` and `Waking` in `NAME/sessions.py`: they read
   its transcripts and reach its idle sessions. If it loads one plugin file, subclass `PluginAgent`, and
   otherwise `Agent`. The bridge goes in `resources/bridges/`.
2. Map its tool names to the common ones in `tool_names`. Name the files that switch its hooks off in
   `guarded`.
3. Declare its `home_variable`, the `versions` that are tested, and the `switches` that start it with no
   gate.
4. List it in `AGENTS`, in `agents/__init__.py`. The commands, Preferences, `doctor` and self-protection
   follow.
5. Pin the real agent in `tests/agents/package.json`, test the loop against a scripted model, and add it to
   docs/agents.md.
"""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from inbox_tray.agents import tools
from inbox_tray.agents.base import Agent, Connection, Host, Report
from inbox_tray.agents.claude_code import ClaudeCode
from inbox_tray.agents.codex import Codex
from inbox_tray.agents.dsh import Dsh
from inbox_tray.agents.opencode import OpenCode
from inbox_tray.agents.pi import Pi
from inbox_tray.agents.qwen_code import QwenCode
from inbox_tray.support.paths import Paths

__all__ = ["AGENTS", "Agent", "Connection", "Host", "Hosts", "Report"]

AGENTS: tuple[type[Agent], ...] = (Dsh, ClaudeCode, Codex, OpenCode, QwenCode, Pi)

# Gemini CLI has no bridge here, and its hook settings are guarded all the same.
_GEMINI_SETTINGS = ".gemini/settings.json"


class Hosts:
    def __init__(self, paths: Paths) -> None:
        self._paths = paths
        self.agents = {agent.name: agent(paths) for agent in AGENTS}
        dsh_home = Dsh(paths).home
        self.peak_guard_home = dsh_home
        """Where the peak-guard plugin keeps its state."""
        self.drop_boxes = (dsh_home / "dsh-approval-inbox" / "inbox",)
        """Those that older plugins write to."""
        self._connections = str(paths.connections)

    def connections_stamp(self) -> int:
        """Changes whenever an agent's home is connected or disconnected."""
        try:
            return os.stat(self._connections).st_mtime_ns  # noqa: PTH116 - asked at every call
        except OSError:
            return 0

    def find(self, name: str) -> Host:
        return self.agents.get(name) or Host(name, name, self._paths)

    def guarded(self) -> Iterator[Path]:
        yield self._paths.user_home / _GEMINI_SETTINGS
        for agent in self.agents.values():
            yield from agent.guarded()

    def guarded_in_projects(self) -> Iterator[str]:
        yield _GEMINI_SETTINGS
        for agent in self.agents.values():
            yield from agent.guarded_in_projects()

    def own_names(self, names: Iterable[str]) -> list[str]:
        """These tool names, and what each agent calls the same tools."""
        wanted = {name.lower() for name in names}
        wanted |= {name for name, others in tools.ALSO_COVERED_BY.items() if wanted.intersection(others)}
        tables = (tools.ALIASES, *(agent.tool_names for agent in self.agents.values()))
        return sorted(wanted | {own for table in tables for own, common in table.items() if common in wanted})
