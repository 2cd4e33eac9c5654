"""A tool call and its verdict, the same for every agent.

A `Call` is what the agent sent. Its host reads it as an `Intent`, and the rules judge that as `Step`s.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any, Literal, NamedTuple

from inbox_tray.support.place import Place

DEFAULT_HOST = "dsh"
SAMPLE_HOST = "sample"


class Kind(StrEnum):
    TOOL = "tool"
    QUESTION = "question"
    BLOCKED = "blocked"


@dataclass(frozen=True, slots=True)
class Call:
    host: str
    session_id: str
    tool: str
    args: Mapping[str, Any]
    cwd: str = ""
    project_dir: str = ""
    title: str = ""
    """The session's title."""
    parent_session_id: str = ""
    """Set for a subagent's call."""
    model: str = ""
    escalation: str = ""
    """A request to leave the sandbox that the arguments do not show."""
    call_id: str = ""
    """The agent's own name for this one run, under which it reports the outcome."""
    folder_id: str | None = None
    """What `cwd` is to the bridge, to compare with `support.folder_id`. None if the bridge did not say."""
    screened: bool = False
    """The agent's own classifier watches over it. Our yes would skip that, so only the person gives one."""
    objection: str = ""
    """Why that classifier has blocked it."""

    @property
    def root_session_id(self) -> str:
        return self.parent_session_id or self.session_id

    @property
    def is_sample(self) -> bool:
        """The window's own request to try things on. No route takes a call without a session."""
        return self.host == SAMPLE_HOST and not self.session_id

    @property
    def project(self) -> str:
        return (self.project_dir or self.cwd).replace("\\", "/").rstrip("/").rpartition("/")[2]


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a call ended."""

    ok: bool | None
    """None where the agent says only that it ran."""
    exit_code: int | None = None
    output: str = ""


Language = Literal["bash", "pwsh", "cmd", "javascript", "python", "ruby", "php", "sql", "mongo", "redis"]


@dataclass(frozen=True, slots=True)
class Script:
    text: str
    language: Language


@dataclass(frozen=True, slots=True)
class Edit:
    old: str
    new: str
    everywhere: bool = False


@dataclass(frozen=True, slots=True)
class FileChange:
    """One file that a call writes: its whole `content`, or `edits` to what is there, or its removal."""

    path: str
    content: str | None = None
    edits: tuple[Edit, ...] = ()
    removes: bool = False


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    description: str = ""


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    options: tuple[Option, ...] = ()
    multiple: bool = False


@dataclass(frozen=True, slots=True)
class Intent:
    """What a call asks for, in no agent's terms."""

    kind: Kind
    names: tuple[str, ...]
    """The tool's own name in lower case, then the common names that also cover it."""
    place: Place
    significant_args: Mapping[str, Any] = field(default_factory=dict)
    """The arguments, without the wording that a model changes freely and without the directory."""
    script: Script | None = None
    changes: tuple[FileChange, ...] = ()
    questions: tuple[Question, ...] = ()
    escalation: str = ""
    """The wider sandbox mode that is asked for."""
    reason: str = ""
    """The agent's own account of the call. It is shown and never judged."""
    read_only: bool = False
    looks_up: bool = False
    """By its name and its arguments, it only reads from the web or a service. That is enough for Away."""
    unseen_input: bool = False
    """The agent can type into the process later without asking, so a bare shell is a way round the gate."""
    unreadable: bool = False
    """It changes files, and its arguments do not say which."""
    script_arg: str | None = None
    """The name of the argument that holds the script's text, if one holds exactly that."""
    escalation_arg: str | None = None
    """The same for `escalation`."""
    change_args: frozenset[str] = frozenset()
    """The names of the arguments that a diff of `changes` accounts for."""
    defaults: frozenset[str] = frozenset()
    """The names of the arguments that only spell out what leaving them out would mean."""
    effects: frozenset[str] = frozenset()
    """What a tool that runs no script and changes no file does, as far as its name tells."""
    carried: tuple[Script | FileChange, ...] = ()
    """The commands, queries and file changes in such a tool's arguments."""
    may_be_bash: bool = False
    """The script is read as PowerShell, and the tool does not say which shell will run it."""
    uses_cwd: bool = True
    """Whether the same arguments could do something else in another directory."""

    def other_arguments(self) -> dict[str, Any]:
        """What is left to show once the script and the sandbox request are."""
        shown = (self.script_arg, self.escalation_arg)
        return {name: value for name, value in self.significant_args.items() if name not in shown}


class SessionState(StrEnum):
    UNKNOWN = "unknown"
    BUSY = "busy"
    IDLE = "idle"
    ENDED = "ended"
    WAITING = "waiting"
    """Its turn is under way, and stands still."""
    STOPPED = "stopped"
    """Its turn has failed."""


class StallCause(StrEnum):
    """Why a session is waiting, for the first two, or has stopped."""

    PROMPT = "prompt"
    RETRY = "retry"
    OVERLOAD = "overload"
    LIMIT = "limit"
    BALANCE = "balance"
    SIGN_IN = "sign-in"
    TOO_LONG = "too-long"
    KILLED = "killed"
    ERROR = "error"

    @property
    def state(self) -> SessionState:
        is_waiting = self in (StallCause.PROMPT, StallCause.RETRY)
        return SessionState.WAITING if is_waiting else SessionState.STOPPED


class Stall(NamedTuple):
    """What keeps a session from going on, as its agent reports it."""

    cause: StallCause
    until: datetime | None = None
    """The limit's reset, or the agent's next try."""
    detail: str = ""
    """The error, or what the dialog asks."""
    resumes_itself: bool = False
    """The agent will go on by itself at `until`."""


@dataclass(frozen=True, slots=True)
class Notice:
    """The message that tells an agent of a decision."""

    id: int
    session_id: str
    parent_session_id: str
    text: str


class Decision(StrEnum):
    PASS = "pass"
    ALLOW = "allow"
    DEFER = "defer"
    DENY = "deny"


@dataclass(frozen=True, slots=True)
class Verdict:
    decision: Decision
    reason: str = ""
    """What the agent is told, already in the person's language."""
    id: int | None = None
    rule: str | None = None
