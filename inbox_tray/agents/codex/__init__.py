"""Codex. `codex queue` wakes a session with a fixed line of text, and the prompt's hook adds the notice.

Codex's daemon keeps a session for a minute after its terminal closes, and would run a turn unseen. So where
the app cannot tell that the terminal is open, it waits out that minute first. That also happens to an open
session when another terminal in the same project has just closed.

No hook tells of a stall, so the app follows the transcript of a session that is in a turn.

- When Codex fails a turn, also under `codex exec`, the session is stopped, with the cause and a usage
  limit's reset. While Codex still retries, it shows as working.
- When Codex shows its prompt for a call, the session is waiting. Under Away the call is queued instead.
- When Codex asks with `request_permissions`, or “Implement this plan?”, the session is waiting. Only its
  terminal can answer. After a plan, that lasts until the next turn.
- When Codex shows an MCP server's form, the session is waiting, as its daemon reports. With `--no-daemon`
  and on Windows it shows as working.

No hook of Codex has a command's exit status, so the app reads outcomes and the last message from the
session's transcript. A background `PostToolUse` hook tells it when to look. In a session with no transcript,
that hook gives the output and no status.

No hook is told of a request to leave the sandbox. So any prompt for a command counts as one, unless the
transcript shows otherwise.
"""

import shutil
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

from inbox_tray.agents import tools
from inbox_tray.agents.base import Report, as_powershell
from inbox_tray.agents.codex.config import (
    PROFILES,
    SWITCHES,
    CodexConfig,
    managed_paths,
    switch_problems,
    unknown_parts,
)
from inbox_tray.agents.codex.dialect import DIALECT, TYPING
from inbox_tray.agents.codex.sessions import CodexResults, CodexWaking, cannot_find
from inbox_tray.agents.hooked.agent import HookedAgent, limits
from inbox_tray.agents.hooked.dialect import NAMES
from inbox_tray.agents.hooked.events import HookEvent
from inbox_tray.agents.hooked.hooks_file import HooksFile, Json
from inbox_tray.agents.hooked.sessions import WakeObstacle
from inbox_tray.agents.versions import KnownVersions
from inbox_tray.call import Call, Intent
from inbox_tray.support.paths import Paths
from inbox_tray.support.text import Text, one_line


class Codex(HookedAgent):
    name = "codex"
    label = "Codex"
    home_variable = "CODEX_HOME"
    usual_home = ".codex"
    program = "codex"
    versions = KnownVersions(program, tested=("0.177.3",))
    resume_word = "resume"
    settings_names = ("hooks.json", "config.toml")
    grant_setting = ("sandbox_workspace_write", "writable_roots")
    grant_option = "--add-dir"
    switches = SWITCHES
    dialect = DIALECT
    tool_names: ClassVar[Mapping[str, str]] = {
        "view_image": "read_image",
        "update_plan": "todo_write",
        "spawn_agent": "task",
        "collaborationspawn_agent": "task",
        "collaborationlist_agents": "list_agents",
        "collaborationwait_agent": "job_output",
        "wait_agent": "job_output",
        "request_user_input": "ask_user_question",
        "request_user_input_async": "ask_user_question",
    }
    obstacles: ClassVar[Mapping[str, Text]] = {
        **HookedAgent.obstacles,
        WakeObstacle.INTERRUPTED: Text(
            "Codex pauses a session that was interrupted. Send it any message, resuming it first "
            "if it has exited. The notice arrives then."
        ),
        WakeObstacle.NO_TERMINAL: Text(
            "The session seems to have exited. Resume it, and the notice arrives then. "
            "If it is still open, it is woken in about a minute."
        ),
    }

    def __init__(self, paths: Paths) -> None:
        super().__init__(paths)
        self.results, self.waking = CodexResults(self.homes), CodexWaking(self)

    def guarded(self) -> tuple[Path, ...]:
        return *super().guarded(), *self._in_homes(PROFILES), *managed_paths()

    def own_folders(self, call: Call) -> tuple[str, ...]:
        return tuple(map(str, self._in_homes("memories")))

    def read(self, call: Call) -> Intent:
        intent = self._read_typing(call) if call.tool == TYPING else super().read(call)
        if intent.script is None:
            return intent
        # What the model types into a command inside the sandbox fires no hook.
        return as_powershell(replace(intent, unseen_input=True))

    def _read_typing(self, call: Call) -> Intent:
        """The text is judged as a shell line. The terminal may have changed directory since it started."""
        line = {"command": tools.string(call.args, "chars")}
        sandbox = {"sandbox_permissions": tools.string(call.args, "sandbox_permissions")}
        intent = super().read(replace(call, tool="Bash", args=line | sandbox))
        return replace(
            intent,
            names=(TYPING, *intent.names),
            place=replace(intent.place, cwd=""),
            # Each try has an `approval_id` of its own.
            significant_args={name: value for name, value in call.args.items() if name != "approval_id"},
            script_arg=None,  # an approval is for these very keys, with their spaces and their Enter
        )

    def handlers(self) -> Mapping[str, Json]:
        """Any change to these makes every user trust the hooks again."""
        return {
            NAMES[event]: {"type": "command", "command": self._line(event), **limits(event)}
            for event in self.dialect.events
        }

    def _line(self, event: HookEvent) -> str:
        command, words = self.command, (self.name, NAMES[event])
        refuses = event is HookEvent.TOOL  # Codex passes the reason on only with the exit code 2
        line = command.refusing_line(*words) if refuses else command.line(*words)
        # On Windows it uses the session's shell, which is PowerShell as a rule, and cmd where it has none.
        return command.also_for_cmd(line, *words, 2 if refuses else 1) if command.windows else line

    def disconnect(self) -> Report:
        report = super().disconnect()
        return replace(report, to_do=(self._restart(),)) if report.changed else report

    def _guards(self, file: HooksFile) -> bool:
        return super()._guards(file) and file.is_plain_utf8()

    def _is_trusted(self, file: HooksFile) -> bool:
        return all(map(CodexConfig.read(self.home).trusts, self._guarding(file)))

    def _problems(self, file: HooksFile) -> Iterator[Text]:
        for part in unknown_parts(file):
            yield Text(
                "Codex skips every hook in {path}, because it does not know “{part}”. Remove that.",
                path=file.path,
                part=one_line(part, 80),
            )
        config = CodexConfig.read(self.home)
        yield from config.problems(self._guarding(file))
        yield from switch_problems(config, self.paths.user_home)
        if not shutil.which(self.program, path=self.search_path(self.home)):
            yield cannot_find()

    def _left_to_do(self, edited: bool) -> tuple[Text, ...]:
        rest = super()._left_to_do(edited)
        if self._is_trusted(self._read_hooks()):
            return rest
        trust = Text(
            "Start codex in a terminal and trust the hooks when it asks. "
            "Until then Codex skips them, and is not guarded."
        )
        return trust, *rest
