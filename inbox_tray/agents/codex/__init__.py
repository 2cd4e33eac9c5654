"""Codex. `codex queue` wakes a session with a fixed line of text, and the prompt's hook adds the notice."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

from inbox_tray.agents import tools
from inbox_tray.agents.base import Report
from inbox_tray.agents.codex import config as codex_switches
from inbox_tray.agents.codex import results as codex_results
from inbox_tray.agents.codex.config import CodexConfig, unknown_parts
from inbox_tray.agents.codex.waking import Terminals
from inbox_tray.agents.hooked.agent import HookedAgent, limits
from inbox_tray.agents.hooked.dialect import NAMES, Dialect
from inbox_tray.agents.hooked.events import HookEvent, Payload
from inbox_tray.agents.hooked.hooks_file import HooksFile, Json
from inbox_tray.agents.hooked.results import part_of
from inbox_tray.agents.hooked.session import Obstacle, Session
from inbox_tray.agents.versions import Versions
from inbox_tray.call import Call, Intent, Outcome, Script
from inbox_tray.disk.grants import added_folders, listed_folders
from inbox_tray.disk.transcripts import Record, first_record, latest_records
from inbox_tray.support.disk_access import may_read
from inbox_tray.support.errors import Problem
from inbox_tray.support.paths import Paths
from inbox_tray.support.place import Place
from inbox_tray.support.text import Text, one_line

_SETTINGS = ("hooks.json", "config.toml")
_ESCALATED = "require_escalated"
_TYPING = "write_stdin"
"""It fires only the prompt's hook, and only where Codex asks, as for a command that left the sandbox."""
_WIDENS = re.compile(f"{_ESCALATED}|additional_permissions")
_SESSION_ID = re.compile(r"[0-9a-f][0-9a-f-]{35}")
_DAEMON_SOCKET = "app-server-control/app-server-control.sock"
_BUSY = (HookEvent.SESSION_START, HookEvent.PROMPT, HookEvent.TOOL, HookEvent.PERMISSION)
_BUSY_SECONDS = 600
"""A busy session fetches its notice by itself. One that is quiet for this long may have been killed."""


class Codex(HookedAgent):
    name = "codex"
    label = "Codex"
    home_variable = "CODEX_HOME"
    program = "codex"
    versions = Versions(program, tested=("0.177.3",))
    resume_word = "resume"
    switches = codex_switches.SWITCHES
    dialect = Dialect(
        events=(
            HookEvent.TOOL,
            HookEvent.PERMISSION,
            HookEvent.SESSION_START,
            HookEvent.PROMPT,
            HookEvent.STOP,
            HookEvent.INTERRUPT,
            HookEvent.SESSION_END,
            HookEvent.RESULT,
        ),
        # What is queued for a busy session would wait for the end of its turn.
        notice_events=frozenset({HookEvent.PROMPT, HookEvent.TOOL, HookEvent.STOP}),
        plain_reads=("view_image", "update_plan"),
        # Its patterns cannot leave a name out. The transcript has the outcomes of its other tools.
        result_matcher="^(Bash|apply_patch|mcp__.*)$",
    )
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

    def __init__(self, paths: Paths) -> None:
        super().__init__(paths)
        self._terminals = Terminals()

    @property
    def home(self) -> Path:
        return self.paths.chosen(self.home_variable, ".codex")

    @property
    def hooks_path(self) -> Path:
        return self.home / "hooks.json"

    def guarded(self) -> tuple[Path, ...]:
        names = (*_SETTINGS, codex_switches.PROFILES)
        return *(home / name for home in self.homes() for name in names), *codex_switches.managed_paths()

    def guarded_in_projects(self) -> tuple[str, ...]:
        return tuple(f".codex/{name}" for name in _SETTINGS)

    def own_folders(self, call: Call) -> tuple[str, ...]:
        return tuple(str(home / "memories") for home in self.homes())

    def granted_folders(self, place: Place) -> Iterator[str]:
        for folder in (*self.homes(), Path(place.project, ".codex")):
            yield from listed_folders(
                folder / "config.toml", ("sandbox_workspace_write", "writable_roots"), place
            )
        yield from added_folders(self.program, "--add-dir", place)

    def read(self, call: Call) -> Intent:
        intent = self._read_typing(call) if call.tool == _TYPING else super().read(call)
        if intent.script is None:
            return intent
        # What the model types into a command inside the sandbox fires no hook.
        intent = replace(intent, unseen_input=True)
        if intent.place.windows and intent.script:  # the tool is called Bash there too
            return replace(
                intent,
                script=Script(intent.script.text, "pwsh"),
                names=(*intent.names, "pwsh"),
                may_be_bash=True,
            )
        return intent

    def _read_typing(self, call: Call) -> Intent:
        """The text is judged as a shell line. The terminal may have changed directory since it started."""
        line = {"command": tools.string(call.args, "chars")}
        sandbox = {"sandbox_permissions": tools.string(call.args, "sandbox_permissions")}
        intent = super().read(replace(call, tool="Bash", args=line | sandbox))
        return replace(
            intent,
            names=(_TYPING, *intent.names),
            place=replace(intent.place, cwd=""),
            # Each try has an `approval_id` of its own.
            significant_args={name: value for name, value in call.args.items() if name != "approval_id"},
            script_arg=None,  # an approval is for these very keys, with their spaces and their Enter
        )

    def read_event(self, event: HookEvent, data: object, variables: Mapping[str, str]) -> Payload:
        payload = super().read_event(event, data, variables)
        if payload.tool != _TYPING:
            return payload
        return replace(payload, call_id=tools.string(payload.arguments, "approval_id")[:1000])

    def handlers(self) -> Mapping[str, Json]:
        """Any change to these makes every user trust the hooks again."""
        return self._handlers_with(self._line)

    def earlier_handlers(self) -> Mapping[str, Json]:
        if self.command.windows:  # those fail under cmd, so connecting again has to replace them
            return self.handlers()
        return self._handlers_with(lambda event: self.command.line(self.name, NAMES[event]))

    def _handlers_with(self, line: Callable[[HookEvent], str]) -> Mapping[str, Json]:
        return {
            NAMES[event]: {"type": "command", "command": line(event), **limits(event)}
            for event in self.dialect.events
        }

    def _line(self, event: HookEvent) -> str:
        # Codex passes the reason on only with 2.
        write, failure = (
            (self.command.refusing_line, 2) if event is HookEvent.TOOL else (self.command.line, 1)
        )
        line = write(self.name, NAMES[event])
        # On Windows it uses the session's shell, which is PowerShell as a rule, and cmd where it has none.
        return (
            self.command.also_for_cmd(line, self.name, NAMES[event], failure)
            if self.command.windows
            else line
        )

    def disconnect(self) -> Report:
        report = super().disconnect()
        restart = Text("Restart any {agent} session that is open.", agent=self.label)
        return replace(report, to_do=(restart,)) if report.changed else report

    def explain(self, error: str) -> Text:
        match error:
            case Obstacle.INTERRUPTED:
                return Text(
                    "Codex pauses a session that was interrupted. Send it any message, resuming it first "
                    "if it has exited. The notice arrives then."
                )
            case Obstacle.NO_TERMINAL:
                return Text(
                    "The session seems to have exited. Resume it, and the notice arrives then. "
                    "If it is still open, it is woken in about a minute."
                )
        return super().explain(error)

    def hooks_outcome(self, payload: Payload) -> Outcome:
        return codex_results.told(payload.response)

    def logged_outcome(self, record: Record, started: Payload) -> Outcome | None:
        return codex_results.logged(record, started)

    def last_message(self, session: Session) -> str:
        return codex_results.last_message(Path(session.transcript))

    def title(self, session: Session) -> str:
        index = self._home_of(session.transcript) / "session_index.jsonl"
        return tools.string(next(latest_records(index, session.id), {}), "thread_name")

    def project_dir(self, payload: Payload) -> str:
        """A tool's `cwd` is wherever the model chose to run it, so it never counts as the project."""
        return "" if payload.event.is_gating or payload.worker_id else payload.cwd

    def call(self, payload: Payload, session: Session) -> Call:
        call = payload.call(self.name, session.project_dir or _started_in(payload.transcript))
        if payload.event is HookEvent.PERMISSION and call.tool == "Bash" and _leaves_sandbox(payload):
            return replace(call, escalation=_ESCALATED)
        return call

    def observe(self, session: Session) -> None:
        self._terminals.note(session)

    def wait_before_waking(self, session: Session) -> tuple[float, Obstacle | None]:
        if session.latest in _BUSY:
            return _BUSY_SECONDS, None
        home = self._home_of(session.transcript)
        has_daemon = os.path.lexists(home / _DAEMON_SOCKET)
        if session.obstacle or not has_daemon or self._terminals.is_open(session):
            return 0, None
        # The daemon keeps a session for a while after its terminal has gone, and would run the turn unseen.
        return CodexConfig.read(home).unload_seconds + 10, Obstacle.NO_TERMINAL

    def wake(self, session: Session, words: str) -> None:
        # The id is checked because on Windows the program is a batch file, and cmd.exe reads its arguments.
        if session.woken or session.interrupted or not _SESSION_ID.fullmatch(session.id):
            return
        session.woken = True
        try:
            self._queue(session, words)
        except Problem:
            session.woken = False
            raise

    def _queue(self, session: Session, words: str) -> None:
        home = self._home_of(session.transcript)
        search_path = self._search_path(home)
        if not (program := shutil.which(self.program, path=search_path)):
            raise Problem(_cannot_find())
        try:
            done = subprocess.run(
                [program, "queue", "--thread", session.id, "--message", words],
                env={**self.paths.environ, "CODEX_HOME": str(home), "PATH": search_path},
                cwd=home,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=30,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise _cannot_wake(str(error)) from None
        if done.returncode:
            raise _cannot_wake(done.stderr.decode(errors="replace").strip().rpartition("\n")[2])

    def _home_of(self, transcript: str) -> Path:
        homes = self.homes()
        return next((home for home in homes if Path(transcript).is_relative_to(home)), homes[0])

    def _search_path(self, home: Path) -> str:
        """A desktop starts the app without the PATH of the terminal, where Codex and Node.js are."""
        folders = (self._connected().get(str(home)), self.paths.environ.get("PATH"))
        return os.pathsep.join(filter(None, folders))

    def _wanted(self, file: HooksFile) -> Mapping[str, Json]:
        """Replacing the earlier hooks would leave Codex unguarded until the person had trusted the new."""
        earlier = self.earlier_handlers()
        return earlier if self._guards_with(file, earlier) else self.handlers()

    def _is_current(self, file: HooksFile) -> bool:
        return super()._is_current(file) and file.is_plain_utf8()

    def _is_trusted(self, file: HooksFile) -> bool:
        return all(map(CodexConfig.read(self.home).trusts, file.entries()))

    def _problems(self, file: HooksFile) -> Iterator[Text]:
        for part in unknown_parts(file):
            yield Text(
                "Codex skips every hook in {path}, because it does not know “{part}”. Remove that.",
                path=file.path,
                part=one_line(part, 80),
            )
        config = CodexConfig.read(self.home)
        yield from config.problems(self._guarding(file).entries())
        yield from codex_switches.problems(config, self.paths.user_home)
        if not shutil.which(self.program, path=self._search_path(self.home)):
            yield _cannot_find()

    def _left_to_do(self, edited: bool) -> tuple[Text, ...]:
        rest = super()._left_to_do(edited)
        if self._is_trusted(file := HooksFile.read(self.hooks_path)):
            return rest
        if self._is_trusted(self._guarding(file)):
            trust = Text("Start codex in a terminal and trust the new hook. It is guarded meanwhile.")
            return trust, *rest
        trust = Text(
            "Start codex in a terminal and trust the hooks when it asks. "
            "Until then Codex skips them, and is not guarded."
        )
        return trust, *rest


def _started_in(transcript: str) -> str:
    start = first_record(Path(transcript)) if transcript and may_read() else {}
    return tools.string(part_of(start, "payload"), "cwd") if start.get("type") == "session_meta" else ""


def _leaves_sandbox(payload: Payload) -> bool:
    """No hook is told. So a prompt counts as leaving, unless the transcript shows the call staying inside."""
    if "description" in payload.arguments or not (payload.transcript and may_read()):
        return True
    command = tools.string(payload.arguments, "command")
    spellings = (json.dumps(command), json.dumps(command, ensure_ascii=False))
    running = list(_running_calls(payload.transcript))
    is_shown = any(spelling in call for call in running for spelling in spellings)
    return not is_shown or any(map(_WIDENS.search, running))


def _running_calls(transcript: str) -> Iterator[str]:
    """The arguments of each, as the model wrote them."""
    for record in latest_records(Path(transcript), '"call_id"'):
        entry = record.get("payload")
        if not isinstance(entry, dict) or str(entry.get("type")).endswith("_output"):
            return  # the calls before it have ended
        yield tools.string(entry, "arguments", "input")


def _cannot_find() -> Text:
    return Text(
        "The codex program was not found, so an idle session cannot be woken. "
        "Run “inbox-tray connect codex” in a terminal where codex works."
    )


def _cannot_wake(cause: str) -> Problem:
    return Problem(
        Text(
            "Codex could not wake the session ({cause}). Send it any message, and the notice arrives then.",
            cause=one_line(cause, 200),
        )
    )
