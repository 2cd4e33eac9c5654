"""What a hook reports and is answered, in no agent's terms, and what hooks need of the inbox."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Protocol

from inbox_tray.call import Call, Notice, Outcome, SessionState, Stall, Verdict
from inbox_tray.support.text import Text

CallerGone = Callable[[], bool]
"""Whether the caller has given up, so that nobody would read the answer."""


class HookEvent(Enum):
    SESSION_START = auto()
    SESSION_END = auto()
    PROMPT = auto()
    """A turn begins."""
    TOOL = auto()
    """A tool is about to run."""
    PERMISSION = auto()
    """The agent is about to show its own prompt."""
    BLOCKED = auto()
    """The agent's own classifier has refused a call."""
    RESULT = auto()
    """A tool has ended. The agent does not wait for this hook, so it may come after any later one."""
    FAILURE = auto()
    """The same, from an agent that has a hook of its own for a tool that failed."""
    STOP = auto()
    STOP_FAILURE = auto()
    INTERRUPT = auto()
    NOTIFICATION = auto()
    CWD_CHANGED = auto()
    BELL = auto()
    """A file that the session watches has changed."""

    @property
    def is_gating(self) -> bool:
        return self in (HookEvent.TOOL, HookEvent.PERMISSION)

    @property
    def is_result(self) -> bool:
        return self in (HookEvent.RESULT, HookEvent.FAILURE)


@dataclass(frozen=True, slots=True)
class Payload:
    event: HookEvent
    session_id: str = ""
    """The root session's."""
    worker_id: str = ""
    """Set when a subagent acts."""
    cwd: str = ""
    folder_id: str | None = None
    """What the hook found at `cwd`."""
    transcript: str = ""
    model: str = ""
    title: str = ""
    prompt: str = ""
    message: str = ""
    """The one with which the agent ends its turn."""
    tool: str = ""
    call_id: str = ""
    arguments: Mapping[str, Any] = field(default_factory=dict)
    response: object = None
    """What a tool gave back, or the error with which it failed."""
    address: tuple[str, ...] = ()
    """Where the root session takes pushed notices."""
    marks_progress: bool = True
    """False for an event that says nothing of whether the session is busy or idle."""
    stall: Stall | None = None
    """The failure or the dialog that the event tells of."""
    screened: bool = False
    """The agent is in a mode in which a classifier of its own judges its calls."""
    objection: str = ""
    """Why that has blocked this one."""
    by_person: bool = False
    """The person has ended the session, and so has seen how it stood."""

    @property
    def caller_id(self) -> str:
        return self.worker_id or self.session_id


@dataclass(frozen=True, slots=True)
class HookReply:
    """What the hook prints, and how it exits."""

    output: str
    exit_code: int = 0
    notice_ids: tuple[int, ...] = ()
    """The notices in it. They count as delivered once the reply has been written."""


class InboxPort(Protocol):
    async def ask(self, call: Call, caller_gone: CallerGone) -> Verdict: ...

    async def prompt(self, call: Call, caller_gone: CallerGone, *, before_gate: bool = False) -> Verdict: ...

    async def offer(self, call: Call, caller_gone: CallerGone) -> Verdict: ...

    async def queue_blocked(self, call: Call, objection: str) -> Verdict: ...

    def report(
        self,
        host: str,
        session_id: str,
        *,
        state: SessionState | None = None,
        stall: Stall | None = None,
        title: str = "",
        model: str = "",
        folder: str = "",
        prompt: str = "",
        typed: bool = False,
        message: str = "",
    ) -> None: ...

    def announce(self, host: str, session_id: str, title: Text, detail: Text) -> None:
        """A request that holds nothing back. Repeats join the one that is open."""

    def stall_of(self, host: str, session_id: str) -> Stall | None: ...

    def note_outcome(self, host: str, session_id: str, call_id: str, outcome: Outcome) -> None: ...

    def note_project(
        self, session: tuple[str, str], cwd: str, project: str = "", seen_as: str | None = None
    ) -> None: ...

    def take_notices(self, host: str, session_id: str) -> list[Notice]: ...

    def return_notices(self, notice_ids: Sequence[int], *, delivered: bool) -> None:
        """Those that were not delivered are offered again."""

    def note_obstacle(self, notice_ids: Iterable[int], obstacle: str) -> None:
        """Why these notices still wait."""

    def translate(self, text: Text) -> str: ...
