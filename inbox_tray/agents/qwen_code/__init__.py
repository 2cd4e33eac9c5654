"""Qwen Code. Each session has a socket for messages, which takes a notice and answers with a receipt."""

import json
import os
import re
import socket
import sys
import uuid
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from inbox_tray.agents import tools
from inbox_tray.agents.hooked.agent import HookedAgent, limits
from inbox_tray.agents.hooked.dialect import NAMES, Dialect
from inbox_tray.agents.hooked.events import HookEvent, Payload
from inbox_tray.agents.hooked.hooks_file import HooksFile, Json
from inbox_tray.agents.hooked.results import blocks_of, part_of, text_of
from inbox_tray.agents.hooked.session import Obstacle, Session
from inbox_tray.agents.switches import Switches, switched_off, working_folders
from inbox_tray.agents.versions import Versions
from inbox_tray.call import Call, Intent, Outcome
from inbox_tray.disk.disk import read_start
from inbox_tray.disk.grants import added_folders, listed_folders, setting
from inbox_tray.disk.transcripts import Record, latest_records
from inbox_tray.support.errors import Problem
from inbox_tray.support.place import Place
from inbox_tray.support.scratch import scratch_folder
from inbox_tray.support.text import Text

_SYSTEM = {"darwin": "/Library/Application Support/QwenCode", "win32": "C:/ProgramData/qwen-code"}
_SOCKET, _TOKEN, _MODEL = "QWEN_CODE_MESSAGING_SOCKET", "QWEN_CODE_MESSAGING_TOKEN", "QWEN_CODE_MODEL"
# Any holder of the hook token can name a socket, so the app writes to no other program's.
_SESSION_SOCKET = re.compile(r"/.*/qwen-socks(?:-[0-9a-f]+)?/[0-9a-f-]+\.sock")
_RECEIPT_SECONDS = 5
_BUSY_SECONDS = 600
_STOPS_WAKING = {"crossSessionMessaging": (False,), "crossSessionInbound": ("hold", "refuse")}
_PLAIN_READS = ("read_file", "grep_search", "glob", "list_directory", "tool_search", "todo_write")
_MEMORY = re.compile(r"projects[\\/]([A-Za-z0-9-]+)[\\/]memory")
_SHELL_END = re.compile(r"\nError: .*\nExit Code: (-?\d{1,10}|\(none\))\nSignal: ")
_ENV_LINE = re.compile(r"""^[ \t]*(?:export +)?(\w+) *[=:] *["']?([^\s"']+)""", re.MULTILINE)


class QwenCode(HookedAgent):
    name = "qwen-code"
    label = "Qwen Code"
    home_variable = "QWEN_HOME"
    program = "qwen"
    versions = Versions(program, tested=("0.24.4",))
    resume_word = "--resume"
    allows_comments = True
    switches = Switches(
        programs=("qwen", "qwen-code"),
        options={"--bare": "", "--safe-mode": ""},
        commands=("mcp add", "extensions install", "extensions link"),
        variables=("QWEN_CODE_SAFE_MODE", "QWEN_CODE_SIMPLE"),
        homes=("QWEN_HOME", "QWEN_CODE_SYSTEM_SETTINGS_PATH", "QWEN_CODE_SYSTEM_DEFAULTS_PATH"),
    )
    dialect = Dialect(
        events=tuple(
            event
            for event in HookEvent
            if event not in (HookEvent.INTERRUPT, HookEvent.CWD_CHANGED, HookEvent.BELL)
        ),
        # The prompt's hook also fires after each batch of tools.
        notice_events=frozenset({HookEvent.PROMPT, HookEvent.STOP}),
        tool_hook_decides=True,
        prompt_comes_first=True,
        takes_pushed_notices=True,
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

    @property
    def home(self) -> Path:
        return self.paths.chosen(self.home_variable, ".qwen")

    @property
    def hooks_path(self) -> Path:
        return self.home / "settings.json"

    def guarded(self) -> tuple[Path, ...]:
        return *(home / "settings.json" for home in self.homes()), *self._system_settings()

    def guarded_in_projects(self) -> tuple[str, ...]:
        return (".qwen/settings.json",)

    def own_folders(self, call: Call) -> tuple[str, ...]:
        named = _MEMORY.findall(tools.string(call.args, "file_path", "command"))[:8]
        folders = ("plans", "memories", "todos", *(f"projects/{project}/memory" for project in named))
        return tuple(str(home / folder) for home in self.homes() for folder in folders)

    def granted_folders(self, place: Place) -> Iterator[str]:
        for folder in (*self.homes(), Path(place.project, ".qwen")):
            yield from listed_folders(folder / "settings.json", ("context", "includeDirectories"), place)
        yield from added_folders(self.program, "--include-directories", place)

    def read(self, call: Call) -> Intent:
        args = call.args
        if call.tool in ("run_shell_command", "monitor"):
            args = {"workdir" if name == "directory" else name: value for name, value in args.items()}
        intent = super().read(replace(call, args=args))
        if call.tool == "exit_worktree" and args.get("action") == "remove" and args.get("discard_changes"):
            return replace(intent, effects=frozenset({"discards-work"}))
        if intent.script and intent.place.windows:  # cmd.exe, PowerShell or Git Bash, and no hook says which
            script = replace(intent.script, language="pwsh")
            return replace(intent, script=script, names=(*intent.names, "pwsh"), may_be_bash=True)
        return intent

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

    def read_event(self, event: HookEvent, data: Any, variables: Mapping[str, str]) -> Payload:
        payload = super().read_event(event, data, variables)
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

    def hooks_outcome(self, payload: Payload) -> Outcome:
        told = payload.response.get("llmContent") if isinstance(payload.response, dict) else payload.response
        return _outcome(text_of(told), payload, failed=payload.event is HookEvent.FAILURE)

    def transcript_of(self, payload: Payload) -> Path:
        chat = Path(payload.transcript)
        if not payload.worker_id:
            return chat
        return chat.parent.parent / "subagents" / payload.session_id / f"agent-{payload.worker_id}.jsonl"

    def logged_outcome(self, record: Record, started: Payload) -> Outcome | None:
        for part in _parts(record):
            if (result := part_of(part, "functionResponse")).get("id") == started.call_id:
                response = part_of(result, "response")
                return _outcome(
                    tools.string(response, "error", "output"), started, failed="error" in response
                )
        return None

    def last_message(self, session: Session) -> str:
        for record in latest_records(Path(session.transcript), '"role"'):
            said = text_of([part for part in _parts(record) if not part.get("thought")])
            if record.get("type") == "assistant" and said:
                return said
            if record.get("type") == "user":
                break  # the turn began here
        return ""

    def title(self, session: Session) -> str:
        record = next(latest_records(Path(session.transcript), '"subtype":"custom_title"'), {})
        return tools.string(part_of(record, "systemPayload"), "customTitle")

    def push(self, session: Session, notices: str) -> bool:
        if sys.platform == "win32" or len(session.address) != 2:
            return False
        path, token = session.address
        try:
            status = _send(path, token, session.id, notices) if _SESSION_SOCKET.fullmatch(path) else ""
        except (OSError, ValueError):
            return False
        if status in ("held", "refused", "denied"):
            raise Problem(
                Text(
                    "Qwen Code is set to hold or refuse messages from other programs. "
                    "Send the session any message, and the notice arrives then."
                )
            )
        return status == "delivered"

    def wait_before_waking(self, session: Session) -> tuple[float, Obstacle | None]:
        """What is pushed to a busy session would wait for the end of its turn, and its hooks are sooner."""
        is_busy = session.latest in (HookEvent.PROMPT, HookEvent.TOOL, HookEvent.PERMISSION)
        return _BUSY_SECONDS if is_busy else 0, None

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


def _parts(record: Record) -> list[dict[str, Any]]:
    return blocks_of(part_of(record, "message").get("parts"))


def _outcome(told: str, call: Payload, *, failed: bool) -> Outcome:
    if call.tool not in ("run_shell_command", "monitor"):
        return Outcome(not failed, None, told)
    if not (ends := list(_SHELL_END.finditer(told))):  # it was stopped, or runs in the background
        return Outcome(False if failed else None, None, told)
    end = ends[-1]  # the command may have printed such lines itself
    command = f"Command: {tools.command_text(call.arguments)}"
    head, found, output = told[: end.start()].removeprefix(command).partition("\nOutput: ")
    code = None if end[1] == "(none)" else int(end[1])
    return Outcome(code == 0, code, "" if output == "(empty)" else output if found else head)


def _send(path: str, token: str, session_id: str, text: str) -> str:
    """The status in the session's receipt, which comes over a connection of its own."""
    if sys.platform == "win32":  # Python has no Unix sockets there
        return ""
    message_id = str(uuid.uuid4())
    with scratch_folder() as folder, socket.socket(socket.AF_UNIX) as receipts:
        receipts.bind(reply_to := os.fspath(Path(folder, "receipts")))
        receipts.listen()
        receipts.settimeout(_RECEIPT_SECONDS)
        message = {"type": "user", "msgId": message_id, "toSessionId": session_id, "from": reply_to}
        message_parts = {"fromName": "Inbox Tray", "message": {"role": "user", "content": text}}
        frames = ({"type": "auth", "token": token}, {**message, **message_parts})
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(_RECEIPT_SECONDS)
            connection.connect(path)
            connection.sendall("".join(json.dumps({"msgV": 1, **each}) + "\n" for each in frames).encode())
        with receipts.accept()[0] as connection, connection.makefile("rb") as lines:
            connection.settimeout(_RECEIPT_SECONDS)
            receipt = json.loads(lines.readline(100_000))
    is_ours = isinstance(receipt, dict) and receipt.get("origMsgId") == message_id
    return tools.string(receipt, "status") if is_ours else ""
