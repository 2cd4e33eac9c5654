"""pi. It asks about nothing by itself, so the bridge is all that stands before a call."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar
from urllib.parse import unquote, urlsplit

from inbox_tray.agents import tools
from inbox_tray.agents.base import EXITED
from inbox_tray.agents.hooked.command import shell_line
from inbox_tray.agents.pi.bridge_off import SETTINGS, reasons_to_skip
from inbox_tray.agents.plugin_agent import PluginAgent
from inbox_tray.agents.switches import Switches
from inbox_tray.agents.versions import KnownVersions
from inbox_tray.call import Call, Intent
from inbox_tray.support.place import is_windows
from inbox_tray.support.text import Text

# Each can switch the bridge off, or holds code that runs beside it. `npm` and `git` hold installed packages.
_GUARDED = (SETTINGS, "mcp.json", "extensions", "npm", "git")
_ARGUMENTS = {
    "bash": ("command", "timeout"),
    "powershell": ("command", "timeout"),
    "read": ("path", "offset", "limit"),
    "write": ("path", "content"),
    "edit": ("path", "edits"),
}


class Pi(PluginAgent):
    name = label = program = "pi"
    home_variable = "PI_CODING_AGENT_DIR"
    usual_home = ".pi/agent"
    plugin_folder = "extensions"
    versions = KnownVersions(program, tested=("1.11.0",))
    switches = Switches(
        programs=(program, "pi-coding-agent"),
        options=dict.fromkeys(("--no-extensions", "-ne", "--extension", "-e", "--agent-dir"), ""),
        commands=("install", "config", "mcp add"),
        homes=(home_variable,),
    )
    tool_names: ClassVar[Mapping[str, str]] = {
        # Its script has no disk and no network, and each tool that it calls comes to the gate by itself.
        "codemode": tools.WITHIN_THE_AGENT,
        "find": "glob",
        "ls": "glob",
    }
    obstacles: ClassVar[Mapping[str, Text]] = {
        "exited": EXITED,
        "dropped": Text("pi did not take the notice. Open the session and tell it to try again."),
    }

    def guarded(self) -> tuple[Path, ...]:
        homes = {self.home, self.paths.user_home / self.usual_home}
        # A key in `models.json` may be a command, which pi runs.
        return tuple(home / name for home in homes for name in (*_GUARDED, "models.json"))

    def guarded_in_projects(self) -> tuple[str, ...]:
        return tuple(f".pi/{name}" for name in _GUARDED)

    def read(self, call: Call) -> Intent:
        return super().read(replace(call, args=_as_pi_reads(call)))

    def resume_command(self, call: Call) -> str:
        return shell_line([self.program, "--session", call.root_session_id], windows=is_windows(call.cwd))

    def _entry_points(self) -> tuple[str, ...]:
        return "export default", "tool_call"

    def _problems(self) -> tuple[Text, ...]:
        return tuple(reasons_to_skip(self.bridge))


def _as_pi_reads(call: Call) -> Mapping[str, Any]:
    """pi ignores other agents' arguments, so a `workdir` or a `file_path` must not move the call."""
    if call.tool not in _ARGUMENTS:
        return call.args
    args = {name: value for name, value in call.args.items() if name in _ARGUMENTS[call.tool]}
    if (path := tools.string(args, "path")).startswith("file://"):
        args["path"] = _path_of(path, windows=is_windows(call.cwd))
    if isinstance(edits := args.get("edits"), list):
        args["edits"] = [
            {"old_string": edit.get("oldText"), "new_string": edit.get("newText")}
            for edit in edits
            if isinstance(edit, dict)
        ]
    return args


def _path_of(url: str, *, windows: bool) -> str:
    try:
        parts = urlsplit(url.replace("\\", "/").strip())
    except ValueError:  # pi fails on it too
        return url
    path = unquote(parts.path)
    if parts.netloc.lower() not in ("", "localhost"):
        return f"//{parts.netloc}{path}"
    return path.removeprefix("/") if windows else path
