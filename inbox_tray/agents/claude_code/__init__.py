"""Claude Code. Every session watches one file, the bell, and fires a hook when the app rewrites it.

Two background hooks, `PostToolUse` and `PostToolUseFailure`, report how a call ended. Plain reads such as
`Read` and `Grep` start neither. The app also reads the session's transcript. That has the agent's last
message, and the calls that no hook reports, such as one that Claude Code's own rules refuse.

After more than 30,000 characters of output, a failed command keeps only its start. Some statuses are excused
without being named, such as grep's 1. The outcome then has no status.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from shlex import quote
from typing import ClassVar

from inbox_tray.agents import tools
from inbox_tray.agents.claude_code import hooks_off
from inbox_tray.agents.claude_code.dialect import ClaudeDialect
from inbox_tray.agents.claude_code.sessions import Bell, ClaudeResults
from inbox_tray.agents.hooked.agent import HookedAgent, limits
from inbox_tray.agents.hooked.dialect import NAMES
from inbox_tray.agents.hooked.events import HookEvent
from inbox_tray.agents.hooked.hooks_file import HooksFile, Json
from inbox_tray.agents.versions import KnownVersions
from inbox_tray.call import Call, Intent, Script
from inbox_tray.support.paths import Paths
from inbox_tray.support.text import Text

_WAKING = {"asyncRewake": True, "rewakeMessage": "Inbox Tray:", "rewakeSummary": "Inbox Tray"}
_PROJECT = "CLAUDE_PROJECT_DIR"
_PLAIN_READS = ("Read", "Grep", "Glob", "ToolSearch", "TodoWrite", "TaskGet", "TaskList", "TaskOutput")

_OWN_WORKTREE = re.compile(r"(.+)/\.claude/worktrees/([^/]+)")


class ClaudeCode(HookedAgent):
    name = "claude-code"
    label = "Claude Code"
    home_variable = "CLAUDE_CONFIG_DIR"
    usual_home = ".claude"
    program = "claude"
    versions = KnownVersions(program, tested=("2.1.358",))
    resume_word = "--resume"
    settings_names = hooks_off.SETTINGS
    grant_setting = ("permissions", "additionalDirectories")
    grant_option = "--add-dir"
    results = ClaudeResults()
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
        self.waking = bell = Bell(self.command.folder / f"{self.name}.bell")
        watch = {"watchPaths": [str(bell.path)]}
        self.dialect = ClaudeDialect(
            events=tuple(event for event in HookEvent if event is not HookEvent.INTERRUPT),
            # A wake fires this hook in a busy session too, as soon as the running tool is done.
            notice_events=frozenset({HookEvent.PROMPT}),
            # A change of directory drops the watch unless it is asked for again.
            standing={HookEvent.SESSION_START: watch, HookEvent.CWD_CHANGED: watch},
            tool_hook_decides=True,
            modes_without_prompts=("bypassPermissions", "dontAsk"),
            screened_modes=("auto",),
            echoed_tools=frozenset({"ExitPlanMode"}),
            plain_reads=_PLAIN_READS,
            result_matcher=f"^(?!({'|'.join(_PLAIN_READS)})$)",
        )

    def guarded(self) -> tuple[Path, ...]:
        return (
            *super().guarded(),
            *(hooks_off.state_file(home, self.paths) for home in self.homes()),
            *hooks_off.managed_paths(),
        )

    def own_folders(self, call: Call) -> tuple[str, ...]:
        return self._folders_and_memory(call, "plans", "agent-memory", "jobs", "tasks", "todos")

    def read(self, call: Call) -> Intent:
        intent = super().read(call)
        args = call.args
        if call.tool == "ExitWorktree" and args.get("action") == "remove":
            discards = bool(args.get("discard_changes"))
            if tree := _OWN_WORKTREE.match(intent.place.cwd):
                git, folder, branch = f"git -C {quote(tree[1])}", quote(tree[0]), quote(f"worktree-{tree[2]}")
                forcing = f" --force && {git} branch -D {branch}" if discards else ""
                removal = Script(f"{git} worktree remove {folder}{forcing}", "bash")
                return replace(intent, effects=frozenset(), carried=(removal,))
            if discards:
                return replace(intent, effects=frozenset({"discards-work"}))
        if call.tool == "Artifact":
            action = tools.string(args, "action") or "publish"
            effects = {"publishes"} if action.startswith(("publish", "upload")) else intent.effects
            return replace(intent, effects=frozenset(effects))
        return replace(intent, escalation="unsandboxed") if args.get("dangerouslyDisableSandbox") else intent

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

    def _problems(self, file: HooksFile) -> Iterator[Text]:
        return hooks_off.problems(self.home, self.paths)
