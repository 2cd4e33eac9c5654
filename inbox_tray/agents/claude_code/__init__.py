"""Claude Code. Every session watches one file, the bell, and fires a hook when the app rewrites it."""

import re
import time
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

from inbox_tray.agents import tools
from inbox_tray.agents.claude_code import hooks_off, results
from inbox_tray.agents.hooked.agent import HookedAgent, limits
from inbox_tray.agents.hooked.dialect import NAMES, Dialect
from inbox_tray.agents.hooked.events import HookEvent, Payload
from inbox_tray.agents.hooked.hooks_file import HooksFile, Json
from inbox_tray.agents.hooked.results import text_of
from inbox_tray.agents.hooked.session import Session
from inbox_tray.agents.versions import Versions
from inbox_tray.call import Call, Intent, Outcome
from inbox_tray.disk.grants import added_folders, listed_folders
from inbox_tray.disk.transcripts import Record, latest_records
from inbox_tray.support.files import cannot_save
from inbox_tray.support.paths import Paths
from inbox_tray.support.place import Place
from inbox_tray.support.text import Text

_SETTINGS = hooks_off.SETTINGS
_MEMORY = re.compile(r"projects[\\/]([A-Za-z0-9-]+)[\\/]memory")
_WAKING = {"asyncRewake": True, "rewakeMessage": "Inbox Tray:", "rewakeSummary": "Inbox Tray"}
_PROJECT = "CLAUDE_PROJECT_DIR"
_TITLES = {"custom-title": "customTitle", "ai-title": "aiTitle"}
_PLAIN_READS = ("Read", "Grep", "Glob", "ToolSearch", "TodoWrite", "TaskGet", "TaskList", "TaskOutput")


class ClaudeCode(HookedAgent):
    name = "claude-code"
    label = "Claude Code"
    home_variable = "CLAUDE_CONFIG_DIR"
    program = "claude"
    versions = Versions(program, tested=("2.1.358",))
    resume_word = "--resume"
    switches = hooks_off.SWITCHES
    tool_names: ClassVar[Mapping[str, str]] = {
        "monitor": "bash",
        "multiedit": "edit",
        "notebookedit": "edit",
        "agent": "task",
        "askuserquestion": "ask_user_question",
        "websearch": "web_search",
        "webfetch": "web_fetch",
        "toolsearch": "tool_search",
        "listagents": "list_agents",
        "taskoutput": "job_output",
        **dict.fromkeys(("crondelete", "sendmessage", "teamdelete", "skill"), tools.WITHIN_THE_AGENT),
        **dict.fromkeys(("todowrite", "taskcreate", "taskupdate", "taskget", "tasklist"), "todo_write"),
    }

    def __init__(self, paths: Paths) -> None:
        super().__init__(paths)
        watch = {"watchPaths": [str(self.bell)]}
        self.dialect = Dialect(
            events=tuple(event for event in HookEvent if event is not HookEvent.INTERRUPT),
            # A wake fires this hook in a busy session too, as soon as the running tool is done.
            notice_events=frozenset({HookEvent.PROMPT}),
            # A change of directory drops the watch unless it is asked for again.
            standing={HookEvent.SESSION_START: watch, HookEvent.CWD_CHANGED: watch},
            tool_hook_decides=True,
            modes_without_prompts=("bypassPermissions", "dontAsk"),
            echoed_tools=frozenset({"ExitPlanMode"}),
            plain_reads=_PLAIN_READS,
            result_matcher=f"^(?!({'|'.join(_PLAIN_READS)})$)",
        )

    @property
    def home(self) -> Path:
        return self.paths.chosen(self.home_variable, ".claude")

    @property
    def hooks_path(self) -> Path:
        return self.home / "settings.json"

    @property
    def bell(self) -> Path:
        return self.command.folder / f"{self.name}.bell"

    def guarded(self) -> tuple[Path, ...]:
        return (
            *(home / name for home in self.homes() for name in _SETTINGS),
            *(hooks_off.state_file(home, self.paths) for home in self.homes()),
            *hooks_off.managed_paths(),
        )

    def guarded_in_projects(self) -> tuple[str, ...]:
        return tuple(f".claude/{name}" for name in _SETTINGS)

    def own_folders(self, call: Call) -> tuple[str, ...]:
        # A memory folder is named after a repository's first checkout, which a worktree does not show.
        named = _MEMORY.findall(tools.string(call.args, "file_path", "command"))[:8]
        folders = (
            "plans",
            "agent-memory",
            "jobs",
            "tasks",
            "todos",
            *(f"projects/{project}/memory" for project in named),
        )
        return tuple(str(home / folder) for home in self.homes() for folder in folders)

    def read(self, call: Call) -> Intent:
        intent = super().read(call)
        args = call.args
        if call.tool == "ExitWorktree" and args.get("action") == "remove" and args.get("discard_changes"):
            return replace(intent, effects=frozenset({"discards-work"}))
        if call.tool == "Artifact":
            action = tools.string(args, "action") or "publish"
            effects = {"publishes"} if action.startswith(("publish", "upload")) else intent.effects
            return replace(intent, effects=frozenset(effects))
        return replace(intent, escalation="unsandboxed") if args.get("dangerouslyDisableSandbox") else intent

    def granted_folders(self, place: Place) -> Iterator[str]:
        for folder in (*self.homes(), Path(place.project, ".claude")):
            for name in _SETTINGS:
                yield from listed_folders(folder / name, ("permissions", "additionalDirectories"), place)
        yield from added_folders(self.program, "--add-dir", place)

    def handlers(self) -> Mapping[str, Json]:
        """Each is a whole line with no `args`, which Cursor drops when it borrows these hooks."""
        return {
            NAMES[event]: {
                **self.command.handler(self.command.advising_line(self.name, NAMES[event], _PROJECT)),
                **limits(event),
                **(_WAKING if event is HookEvent.BELL else {}),
            }
            for event in self.dialect.events
        }

    def earlier_handlers(self) -> Mapping[str, Json]:
        earlier = {}
        for event, handler in self.handlers().items():
            program, *args = self.command.words(self.name, event, "${CLAUDE_PROJECT_DIR}")
            options = {name: value for name, value in handler.items() if name != "shell"}
            earlier[event] = options | {"command": program, "args": args}
        return earlier

    def hooks_outcome(self, payload: Payload) -> Outcome:
        if payload.event is HookEvent.FAILURE:
            return results.failure(text_of(payload.response))
        return results.success(payload.response)

    def is_whole(self, payload: Payload) -> bool:
        return not (isinstance(payload.response, dict) and payload.response.get("persistedOutputPath"))

    def transcript_of(self, payload: Payload) -> Path:
        if not payload.worker_id:
            return Path(payload.transcript)
        return Path(
            payload.transcript.removesuffix(".jsonl"), "subagents", f"agent-{payload.worker_id}.jsonl"
        )

    def logged_outcome(self, record: Record, started: Payload) -> Outcome | None:
        return results.logged(record, started)

    def last_message(self, session: Session) -> str:
        return results.last_message(Path(session.transcript))

    def title(self, session: Session) -> str:
        records = list(latest_records(Path(session.transcript), '-title"'))
        titles = (
            tools.string(record, field)
            for kind, field in _TITLES.items()
            for record in records
            if record.get("type") == kind
        )
        return next(titles, "")

    def wake(self, session: Session, words: str) -> None:
        self._ring()

    def _ring(self) -> None:
        try:
            self.bell.write_text(str(time.time_ns()))  # in place, so that the watches stay on it
        except OSError as error:
            raise cannot_save(self.bell, error.strerror) from None

    def _prepare(self) -> None:
        if not self.bell.exists():
            self._ring()

    def _problems(self, file: HooksFile) -> Iterator[Text]:
        return hooks_off.problems(self.home, self.paths)
