"""Qwen Code. Each session has a socket for messages, which takes a notice and answers with a receipt.

Qwen Code shows its prompt before it fires the hook before a tool, so a call is judged at both. The second
judgement spends the approval and keeps the copy for Undo.

Qwen Code runs a call whose hook fails, so the hook's command turns a crash or a missing hook into a refusal.
Hooks tell of a failed turn and of its own prompt, and the transcript of each retry. It names no time for a
retry or a reset.
"""

import re
import sys
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from inbox_tray.agents import tools
from inbox_tray.agents.base import as_powershell
from inbox_tray.agents.hooked.agent import HookedAgent, limits
from inbox_tray.agents.hooked.dialect import NAMES, Dialect
from inbox_tray.agents.hooked.events import HookEvent, Payload
from inbox_tray.agents.hooked.hooks_file import HooksFile, Json
from inbox_tray.agents.qwen_code.sessions import QwenResults, QwenWaking
from inbox_tray.agents.switches import Switches, switched_off, working_folders
from inbox_tray.agents.versions import KnownVersions
from inbox_tray.call import Call, Intent
from inbox_tray.disk.files import read_start
from inbox_tray.disk.grants import setting
from inbox_tray.support.text import Text

_SYSTEM = {"darwin": "/Library/Application Support/QwenCode", "win32": "C:/ProgramData/qwen-code"}
_SOCKET, _TOKEN, _MODEL = "QWEN_CODE_MESSAGING_SOCKET", "QWEN_CODE_MESSAGING_TOKEN", "QWEN_CODE_MODEL"
_STOPS_WAKING = {"crossSessionMessaging": (False,), "crossSessionInbound": ("hold", "refuse")}
_PLAIN_READS = ("read_file", "grep_search", "glob", "list_directory", "tool_search", "todo_write")
_ENV_LINE = re.compile(r"""^[ \t]*(?:export +)?(\w+) *[=:] *["']?([^\s"']+)""", re.MULTILINE)


class QwenDialect(Dialect):
    def read(self, event: HookEvent, data: Any, variables: Mapping[str, str]) -> Payload:
        payload = super().read(event, data, variables)
        return replace(
            payload,
            call_id=tools.string(data, "tool_call_id")[:1000] or payload.call_id,  # as in the transcript
            # `prompt` also has reminders, and the words of a hook that kept the turn going.
            prompt=tools.string(data, "submitted_prompt"),
            marks_progress=payload.marks_progress and (event is not HookEvent.PROMPT or bool(payload.prompt)),
            model=payload.model or variables.get(_MODEL, ""),
            address=(variables[_SOCKET], variables[_TOKEN]) if {_SOCKET, _TOKEN} <= variables.keys() else (),
        )

    def project_dir(self, payload: Payload) -> str:
        return "" if payload.worker_id else payload.cwd


class QwenCode(HookedAgent):
    name = "qwen-code"
    label = "Qwen Code"
    # It sends a pushed message again until the model answers, and nothing takes the message back.
    takes_resume_tries = False
    home_variable = "QWEN_HOME"
    usual_home = ".qwen"
    program = "qwen"
    versions = KnownVersions(program, tested=("0.24.4",))
    resume_word = "--resume"
    grant_setting = ("context", "includeDirectories")
    grant_option = "--include-directories"
    allows_comments = True
    switches = Switches(
        programs=("qwen", "qwen-code"),
        options={"--bare": "", "--safe-mode": ""},
        commands=("mcp add", "extensions install", "extensions link"),
        variables=("QWEN_CODE_SAFE_MODE", "QWEN_CODE_SIMPLE"),
        homes=("QWEN_HOME", "QWEN_CODE_SYSTEM_SETTINGS_PATH", "QWEN_CODE_SYSTEM_DEFAULTS_PATH"),
    )
    results = QwenResults()
    waking = QwenWaking()
    dialect = QwenDialect(
        events=tuple(
            event
            for event in HookEvent
            if event not in (HookEvent.INTERRUPT, HookEvent.CWD_CHANGED, HookEvent.BELL, HookEvent.BLOCKED)
        ),
        # The prompt's hook also fires after each batch of tools.
        notice_events=frozenset({HookEvent.PROMPT, HookEvent.STOP}),
        tool_hook_decides=True,
        prompt_comes_first=True,
        modes_without_prompts=("yolo",),
        plain_reads=_PLAIN_READS,
        result_matcher=f"^(?!({'|'.join(_PLAIN_READS)})$)",
    )
    tool_names: ClassVar[Mapping[str, str]] = {
        "monitor": "bash",
        "notebook_edit": "edit",
        "agent": "task",
        "grep_search": "grep",
        "list_directory": "glob",
        **dict.fromkeys(("cron_delete", "team_delete", "task_stop", "skill"), tools.WITHIN_THE_AGENT),
        **dict.fromkeys(("task_create", "task_update", "task_list"), "todo_write"),
    }

    def guarded(self) -> tuple[Path, ...]:
        return *super().guarded(), *self._system_settings()

    def own_folders(self, call: Call) -> tuple[str, ...]:
        return self._folders_and_memory(call, "plans", "memories", "todos")

    def read(self, call: Call) -> Intent:
        args = call.args
        if call.tool in ("run_shell_command", "monitor"):
            args = {"workdir" if name == "directory" else name: value for name, value in args.items()}
        intent = super().read(replace(call, args=args))
        if call.tool == "exit_worktree" and args.get("action") == "remove" and args.get("discard_changes"):
            return replace(intent, effects=frozenset({"discards-work"}))
        return as_powershell(intent)

    def handlers(self) -> Mapping[str, Json]:
        handlers = {}
        for event in self.dialect.events:
            words = (self.name, NAMES[event], f"--env={_SOCKET},{_TOKEN},{_MODEL}")
            # It runs the call after any failure of a hook but an exit code of 2.
            line = (
                self.command.refusing_line(*words) if event is HookEvent.TOOL else self.command.line(*words)
            )
            options = {name: value for name, value in limits(event).items() if name != "onFailure"}
            # It reads 1000 or more as milliseconds, and its older versions any number.
            options["timeout"] *= 1000
            handlers[NAMES[event]] = self.command.handler(line) | options
        return handlers

    def _system_settings(self) -> tuple[Path, Path]:
        """The administrator's defaults and overrides."""
        usual = Path(_SYSTEM.get(sys.platform, "/etc/qwen-code"), "settings.json")
        overrides = Path(self.paths.environ.get("QWEN_CODE_SYSTEM_SETTINGS_PATH") or usual)
        defaults = self.paths.environ.get("QWEN_CODE_SYSTEM_DEFAULTS_PATH")
        return Path(defaults or overrides.parent / "system-defaults.json"), overrides

    def _problems(self, file: HooksFile) -> Iterator[Text]:
        defaults, overrides = self._system_settings()
        projects = working_folders(self.paths.user_home)
        layers = (defaults, file.path, *(each / ".qwen" / "settings.json" for each in projects), overrides)
        if path := _in_force(layers, "disableAllHooks"):
            yield switched_off(path, "disableAllHooks")
        if path := _in_force((defaults, file.path, overrides), "tools", "executionSandbox"):
            yield switched_off(path, "executionSandbox")
        yield from self._problems_with_variables(layers, projects)
        for name, stopping in _STOPS_WAKING.items():
            for path in (each for each in layers if setting(each, "agents", name) in stopping):
                yield Text(
                    "“{setting}” in {path} keeps an idle session from being woken. Remove it.",
                    path=path,
                    setting=name,
                )

    def _problems_with_variables(self, layers: tuple[Path, ...], projects: list[Path]) -> Iterator[Text]:
        yield from self.switches.problems_in_environment(self.paths.environ)
        own = (self.home / ".env", self.paths.user_home / ".env")
        in_projects = (folder / name for folder in projects for name in (".env", ".qwen/.env"))
        sources = {path: setting(path, "env") for path in layers}
        sources |= {path: _variables_in(path) for path in (*own, *in_projects)}
        for path, variables in sources.items():
            yield from (switched_off(path, name) for name in self.switches.switched_on(variables))
            if path in own and "QWEN_HOME" in variables and "QWEN_HOME" not in self.paths.environ:
                yield Text(
                    "{path} sets QWEN_HOME, so Qwen Code reads its settings elsewhere. "
                    "Set that variable in your terminal too, and connect again.",
                    path=path,
                )


def _in_force(layers: tuple[Path, ...], *keys: str) -> Path | None:
    """The last layer that has a setting, unless it is off there."""
    found = [(path, value) for path in layers if (value := setting(path, *keys)) is not None]
    return found[-1][0] if found and found[-1][1] is not False else None


def _variables_in(dotenv: Path) -> dict[str, str]:
    try:
        return dict(_ENV_LINE.findall(read_start(dotenv, 100_000).decode("utf-8-sig", "replace")))
    except OSError:
        return {}
