"""OpenCode 1 and 2. The bridge of both is one file in the plugin folder, so no settings file is edited.

In version 2, a program's `fetch` is judged as `webfetch`, removing a worktree as `git worktree remove`, and
moving a session as a write to the new directory. An MCP tool also matches as `SERVER_TOOL`.

With the app off, a call is refused and does not go to OpenCode's prompt, which `--auto` would approve.
"""

import shlex
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

from inbox_tray.agents import other_tools, tools
from inbox_tray.agents.base import DELETED, EXITED, as_powershell
from inbox_tray.agents.hooked.command import shell_line
from inbox_tray.agents.opencode import hooks_off
from inbox_tray.agents.opencode.hooks_off import SERVICE, SETTINGS, entries
from inbox_tray.agents.plugin_agent import PluginAgent
from inbox_tray.agents.switches import Switches
from inbox_tray.agents.versions import KnownVersions, find_program, version_of
from inbox_tray.call import Call, FileChange, Intent, Script
from inbox_tray.disk.grants import setting
from inbox_tray.support.place import Place, is_windows
from inbox_tray.support.text import Text

_ENTRY_POINTS = {1: "tool.execute.before", 2: "export default"}
"""For each major version."""
# Code in these folders runs beside the bridge, and can change a call after the gate has seen it.
_CODE = ("plugin", "plugins", "tool", "tools")
_BUILT_IN = frozenset(
    {"bash", "read", "glob", "grep", "edit", "write", "apply_patch", "task", "skill", "lsp", "invalid"}
    | {"plan_exit", "list_mcp_resources", "list_mcp_resource_templates", "read_mcp_resource"}
    | {"shell", "opencode_list_mcp_resources", "opencode_read_mcp_resource"}
)


class OpenCode(PluginAgent):
    name = program = "opencode"
    label = "OpenCode"
    home_variable = "XDG_CONFIG_HOME"
    plugin_folder = "plugins"
    versions = KnownVersions("opencode", tested=("1.19.5", "2.2.5"))
    # A finished subagent could be woken, but nobody would read its result.
    wakes_workers = False
    switches = Switches(
        programs=("opencode", "opencode2", "opencode-ai"),
        options={"--pure": ""},
        commands=("api", "mcp add", "plugin add", "plugin remove", "service set"),
        variables=("OPENCODE_PURE",),
        homes=("OPENCODE_CONFIG_DIR", "OPENCODE_CONFIG", "OPENCODE_CONFIG_CONTENT"),
    )
    tool_names: ClassVar[Mapping[str, str]] = {
        # Its program can only call tools and `fetch`, and each of those comes to the gate by itself.
        "execute": tools.WITHIN_THE_AGENT,
        "opencode_models": tools.WITHIN_THE_AGENT,
        "opencode_session_rename": tools.WITHIN_THE_AGENT,
        "patch": "apply_patch",
        "question": "ask_user_question",
        "subagent": "task",
        "todowrite": "todo_write",
        "webfetch": "web_fetch",
        "websearch": "web_search",
    }
    obstacles: ClassVar[Mapping[str, Text]] = {
        "exited": EXITED,
        "closed": Text(
            "The session is closed. Resume it and send it any message, and the notice arrives then."
        ),
        "deleted": DELETED,
        "undone": Text(
            "A notice would make your /undo final. Send the session a message or use /redo, "
            "and the notice arrives then."
        ),
        "dropped": Text("OpenCode did not take the notice. Open the session and tell it to try again."),
    }

    @property
    def home(self) -> Path:
        """On every system. `OPENCODE_CONFIG_DIR` adds a folder in version 1, and replaces this in 2."""
        return self.paths.chosen(self.home_variable, ".config") / "opencode"

    def guarded(self) -> tuple[Path, ...]:
        homes = {
            self.home,
            self.paths.user_home / ".opencode",
            self.paths.chosen("OPENCODE_CONFIG_DIR", ".config/opencode"),
        }
        return tuple(home / name for home in homes for name in (*SETTINGS, SERVICE, "config.json", *_CODE))

    def guarded_in_projects(self) -> tuple[str, ...]:
        return *SETTINGS, *(f".opencode/{name}" for name in _CODE)

    def own_folders(self, call: Call) -> tuple[str, ...]:
        data = self.paths.chosen("XDG_DATA_HOME", ".local/share")
        return str(data / "opencode" / "plans"), str(self.paths.user_home / ".opencode" / "plan")

    def granted_folders(self, place: Place) -> Iterator[str]:
        """A pattern counts if it allows a whole folder, and no other takes a part of that back."""
        files = [path for path in self.guarded() if path.name in SETTINGS]
        rules: dict[str, object] = {}
        for path in (*files, *(Path(place.project, name) for name in SETTINGS)):
            found = setting(path, "permission", "external_directory")
            rules |= found if isinstance(found, dict) else {}
            rules |= {
                str(rule.get("resource")): rule.get("effect")
                for rule in entries(path, "permissions")
                if isinstance(rule, dict) and rule.get("action") == "external_directory"
            }
        folders = {
            place.resolve(pattern.replace("$HOME", "~").rstrip("*"), place.project): action
            for pattern, action in rules.items()
            if pattern.endswith(("/*", "/**"))
        }
        for folder, action in folders.items():
            if action == "allow" and not any(
                place.contains(folder, other) and folders[other] != "allow" for other in folders
            ):
                yield folder

    def read(self, call: Call) -> Intent:
        intent, own = super().read(call), call.tool.lower()
        if own in ("bash", "shell"):
            return as_powershell(intent, (own,))
        if own == "webfetch" and (method := tools.string(call.args, "method")):  # a program's `fetch`
            request = {"url": call.args.get("url"), "method": method}
            return replace(intent, carried=other_tools.read("request", request, intent.place).carried)
        if own == "opencode_worktree_remove":
            force = ["--force"] if call.args.get("force") else []
            folder = intent.place.resolve(tools.string(call.args, "directory"))
            line = shlex.join(["git", "worktree", "remove", *force, folder])
            return replace(intent, carried=(Script(line, "bash"),), effects=frozenset(), uses_cwd=True)
        if own == "opencode_session_move":
            # The folder becomes the session's project, so moving there counts as writing there.
            folder = intent.place.resolve(tools.string(call.args, "directory"))
            return replace(intent, carried=(FileChange(folder),), uses_cwd=True)
        if own in _BUILT_IN or own in self.tool_names:
            return intent
        # An MCP tool may have any name, even `todo_write`, and its `description` may be what it writes.
        names = (own, *_mcp_names(own))
        return replace(intent, names=names, significant_args=call.args, defaults=frozenset(), read_only=False)

    def explain(self, error: str) -> Text:
        return self.obstacles.get(error) or Text(
            "OpenCode could not wake the session ({cause}). Open it and tell it to try again.", cause=error
        )

    def resume_command(self, call: Call) -> str:
        folder = [call.cwd] if call.cwd else []
        words = ["opencode", *folder, "--session", call.root_session_id]
        return shell_line(words, windows=is_windows(call.cwd))

    def _entry_points(self) -> Iterator[str]:
        return (_ENTRY_POINTS[major] for major in self._major_versions() or (1,))

    def _major_versions(self) -> set[int]:
        """Those that this machine shows signs of. Anything later counts as 2."""
        program = find_program("opencode", self.paths)
        version = program and version_of(program, self.paths)
        found = {1 if version.startswith(("0.", "1.")) else 2} if version else set()
        # Version 2 can be installed beside 1, or as a desktop app. Its service leaves this file.
        has_service = (self.home / SERVICE).exists()
        return found | {2} if has_service or find_program("opencode2", self.paths) else found

    def _problems(self) -> tuple[Text, ...]:
        switches = {
            1: tuple(hooks_off.in_version_1(self.paths)),
            2: tuple(hooks_off.in_version_2(self.paths, self.bridge)),
        }
        if not any(switches.values()):
            return ()
        return tuple(text for major in sorted(self._major_versions() or switches) for text in switches[major])


def _mcp_names(tool: str) -> Iterator[str]:
    """What other agents call it. `SERVER_TOOL` does not show which underscore joins the two."""
    for at, character in enumerate(tool):
        if character == "_":
            yield f"mcp__{tool[:at]}__{tool[at + 1 :]}"
