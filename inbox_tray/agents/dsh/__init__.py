"""DeepSeek Harness. Its bridge is a plugin, named in the patch file that every profile reads.

The person's own entries, comments, `!!js` tags and line endings in that file stay byte for byte. The version
is that of the `dsh` on the path, so with only the desktop app it is not known. For 0.3, the bridge follows
the harness's upgrade guides and source up to 0.2.2-rc.3.

Moving over from dsh-always-require-tools-approval: the watch list is turned on if the plugin is installed or
has a list of tools. The list is the first of these:

1. `always-require-tools-approval.tools` in `$DSH_HOME/settings.yaml`
2. the plugin's `config.tools` in the home's or a profile's `cordis.patch.yml`
3. the same key in `settings.yaml.imported`, which is what harness 0.2.1 renames `settings.yaml` to
4. `bash` and `pwsh`
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from inbox_tray.agents import tools
from inbox_tray.agents.base import DELETED, EXITED, Agent, Connection, Report
from inbox_tray.agents.bridge_files import bundle, can_guard, rewrite, sealed, with_entry_to_paste
from inbox_tray.agents.other_tools import typed_sql
from inbox_tray.agents.patches import read_patch
from inbox_tray.agents.switches import Switches
from inbox_tray.agents.versions import KnownVersions, find_program
from inbox_tray.call import Call, Edit, FileChange, Intent, Language, Script
from inbox_tray.support.errors import CannotSave, Problem
from inbox_tray.support.files import delete_files, replace_file
from inbox_tray.support.text import Text

if TYPE_CHECKING:
    from inbox_tray.agents.dsh.patch_file import Patch

PATCH_NAME = "cordis.patch.yml"
_PLUGIN_ID = "inbox-tray"
_BRIDGE = "./inbox-tray/bridge.mjs"


class Dsh(Agent):
    name = "dsh"
    label = "DeepSeek Harness"
    home_variable = "DSH_HOME"
    usual_home = ".dsh"
    # The earlier ones lack `appReady`, and `dsh web` does not start once the patch file names the bridge.
    versions = KnownVersions("dsh", tested=("0.2.1-rc.2",), broken_before="0.1.2")
    guarded_tools = frozenset({"plugin_manager"})
    switches = Switches(programs=("dsh",), options={"--patch": ""}, homes=("DSH_HOME",))
    obstacles: ClassVar[Mapping[str, Text]] = {
        "session/not-found": DELETED,
        "session/archived": Text(
            "The session is archived. Restore it in DeepSeek Harness and tell it to try again."
        ),
        "session/writer-held": Text(
            "Another DeepSeek Harness process has this session open. "
            "If the notice does not arrive, restart that process."
        ),
        "session/not-loaded": Text(
            "The session is closed. Open the DeepSeek Harness app, or run dsh web, to wake it."
        ),
        "AGENT_INPUT_CLOSED": EXITED,
    }

    def read(self, call: Call) -> Intent:
        if call.tool == "terminal_send":
            # It types into a shell, so whatever watches or judges a shell covers it.
            intent, text = super().read(call), tools.string(call.args, "text", "input")
            language: Language = "pwsh" if intent.place.windows else "bash"
            typed = Script(text, language), *typed_sql(text)
            return replace(intent, names=(call.tool, language), carried=typed, effects=frozenset())
        if call.tool == "str_replace_editor":
            return self._read_editor(call)
        if call.tool == "apply_patch" and (patch := tools.string(call.args, "input")):
            # Its other arguments ask to leave the sandbox, and are no lines of the patch.
            intent = super().read(call)
            changes = read_patch(patch, intent.place)
            return replace(intent, changes=changes, unreadable=not changes)
        return super().read(call)

    def _read_editor(self, call: Call) -> Intent:
        intent, command = super().read(call), tools.string(call.args, "command")
        if command == "view":
            return replace(intent, names=(call.tool, "read"), read_only=True, carried=())
        path = intent.place.resolve(tools.string(call.args, "path"))
        edit = Edit(tools.string(call.args, "old_str"), tools.string(call.args, "new_str", "insert_text"))
        creates = command == "create"
        change = (
            FileChange(path, tools.string(call.args, "file_text"))
            if creates
            else FileChange(path, edits=(edit,))
        )
        return replace(
            intent, names=(call.tool, "write" if creates else "edit"), changes=(change,), carried=()
        )

    def explain(self, error: str) -> Text:
        return self.obstacles.get(error) or Text(
            "DeepSeek Harness could not wake the session ({cause}). Open it and tell it to try again.",
            cause=error,
        )

    def resume_command(self, call: Call) -> str:
        # No command or link opens one session. The web app lists them all, and wakes those with a notice.
        return "dsh web"

    def guarded(self) -> tuple[Path, ...]:
        # A profile's own patch and packages can add a plugin that hides calls from the bridge.
        return self._patch_file, self._bridge.parent, self.home / "profiles"

    def connect(self) -> Report:
        patch = self._read_patch()
        row = {"id": _PLUGIN_ID, "name": _BRIDGE, "config": {"endpoint": str(self.paths.endpoint)}}
        wanted = patch if self._points_here(patch) else patch.without_plugin(_PLUGIN_ID).with_plugin(row)
        changed = []
        # The plugin goes first: a running harness loads it as soon as the patch names it.
        if self._installed_bridge() != (bridge := sealed(bundle("dsh.mjs"))):
            replace_file(self._bridge, bridge.encode())
            changed.append(Text("Installed the bridge at {path}.", path=self._bridge))
        if wanted != patch:
            try:
                rewrite(patch.path, wanted.content())
            except CannotSave as problem:
                entry = replace(patch, text="").with_plugin(row).text
                raise with_entry_to_paste(problem, entry.strip()) from None
            changed.append(Text("Added the bridge to {path}.", path=patch.path))
        restart = (self._restart(),) if changed else ()
        return Report(tuple(changed), (*self._problems(wanted), *restart))

    def disconnect(self) -> Report:
        patch = self._read_patch()
        wanted = patch.without_plugin(_PLUGIN_ID)
        changed = []
        if wanted != patch:
            if wanted.text or patch.path.is_symlink():
                rewrite(patch.path, wanted.bootable().content())
            else:
                delete_files(patch.path)
            changed.append(Text("Removed the bridge from {path}.", path=patch.path))
        if self._bridge.exists():
            delete_files(self._bridge)
            with suppress(OSError):  # it stays if the user keeps something else there
                self._bridge.parent.rmdir()
            changed.append(Text("Deleted {path}.", path=self._bridge))
        return Report(tuple(changed), (self._restart(),) if changed else ())

    def inspect(self) -> Connection:
        return replace(self._inspect_files(), broken_version=self.broken_version())

    def _inspect_files(self) -> Connection:
        installed = self.home.is_dir() or find_program("dsh", self.paths) is not None
        try:
            patch = self._read_patch()
            connected = patch.without_plugin(_PLUGIN_ID) != patch
        except Problem as problem:
            return Connection(installed, connected=False, problems=(problem.text,))
        if not connected:
            return Connection(installed, connected=False)
        bridge = self._installed_bridge()
        current = self._points_here(patch) and can_guard(bridge, "tools/pre-execute", "/gate")
        upgradable = current and bridge != sealed(bundle("dsh.mjs"))
        return Connection(installed, True, current, problems=self._problems(patch), upgradable=upgradable)

    @property
    def _patch_file(self) -> Path:
        return self.home / PATCH_NAME

    @property
    def _bridge(self) -> Path:
        return self.home / _BRIDGE

    def _read_patch(self) -> "Patch":
        from inbox_tray.agents.dsh.patch_file import Patch  # the YAML parser is slow to import

        return Patch.read(self._patch_file)

    def _points_here(self, patch: "Patch") -> bool:
        from inbox_tray.agents.dsh.patch_file import field, word

        ours = [row for row in patch.plugins() if word(row, "id") == _PLUGIN_ID]
        found = [(word(row, "name"), word(field(row, "config"), "endpoint")) for row in ours]
        return found == [(_BRIDGE, str(self.paths.endpoint))]

    def _installed_bridge(self) -> str:
        try:
            return self._bridge.read_text("utf-8-sig", errors="replace")
        except OSError:
            return ""

    def _restart(self) -> Text:
        return Text("Restart DeepSeek Harness if it is running.")

    def _problems(self, patch: "Patch") -> tuple[Text, ...]:
        if not patch.disables(_PLUGIN_ID):
            return ()
        return (Text("{path} switches the bridge off. Remove its “disabled: true” line.", path=patch.path),)
