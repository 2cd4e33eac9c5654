"""A root session as its hooks have shown it, and how each agent's sessions are read and woken."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from inbox_tray.agents.hooked.events import HookEvent, Payload
from inbox_tray.call import Outcome, SessionState, Stall
from inbox_tray.disk.transcripts import Record
from inbox_tray.support.errors import Problem
from inbox_tray.support.files import read_json_file, write_json_file

Address = tuple[str, ...]
_REMEMBERED = 200
BUSY_SECONDS = 600
"""A busy session fetches its notice by itself. One that is quiet for this long is woken all the same."""


class WakeObstacle(StrEnum):
    """Why a session has not fetched its notice."""

    EXITED = "session/exited"
    SILENT = "session/silent"
    INTERRUPTED = "session/interrupted"
    NO_TERMINAL = "session/no-terminal"


@dataclass
class HookedSession:
    id: str
    project_dir: str = ""
    transcript: str = ""
    titled_at: float = float("-inf")
    """When its title was last looked for, by the monotonic clock."""
    latest: HookEvent | None = None
    heard_at: float = 0
    """When a hook last showed its state, in Unix seconds. What its transcript has from before is old."""
    was_sought: bool = False
    """Its process has been looked for."""
    turn: int = 0
    """Goes up when a turn begins or ends."""
    interrupted: bool = False
    woken: bool = False
    """The agent holds a wake that has not yet become a prompt."""
    address: tuple[str, ...] = ()
    past_the_prompt: set[int] = field(default_factory=set)
    """The approvals that have answered a prompt which comes first, and that the gate has yet to spend."""

    def hear(self, event: HookEvent) -> None:
        self.latest = event
        self.turn += event in (HookEvent.PROMPT, HookEvent.STOP)
        if event in (HookEvent.INTERRUPT, HookEvent.PROMPT):
            self.interrupted = event is HookEvent.INTERRUPT
        if event in (HookEvent.SESSION_START, HookEvent.PROMPT, HookEvent.STOP, HookEvent.NOTIFICATION):
            self.woken = False

    @property
    def obstacle(self) -> WakeObstacle | None:
        if self.interrupted:
            return WakeObstacle.INTERRUPTED
        return WakeObstacle.EXITED if self.latest is HookEvent.SESSION_END else None


class Progress(NamedTuple):
    """How a session stands, by its transcript."""

    state: SessionState
    at: float
    """In Unix seconds."""
    stall: Stall | None = None
    message: str = ""

    @classmethod
    def stalled(cls, stall: Stall, at: float) -> "Progress":
        return cls(stall.cause.state, at, stall)


class Addresses:
    """Where sessions take pushed notices. It is kept on disk, since an idle session does not say it again."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._known: dict[str, Address] | None = None

    def get(self, session_id: str) -> Address:
        return self._load().get(session_id, ())

    def set(self, session_id: str, address: Address) -> None:
        """An empty address forgets the session."""
        known = self._load()
        if known.get(session_id, ()) == address:
            return
        known.pop(session_id, None)
        if address:
            known[session_id] = address
        if len(known) > _REMEMBERED:
            del known[next(iter(known))]
        with suppress(Problem):  # it holds until the app stops, and then the request says what to do
            write_json_file(self._path, known)

    def _load(self) -> dict[str, Address]:
        if self._known is None:
            self._known = {}
            with suppress(Problem, AttributeError, TypeError):
                saved = read_json_file(self._path).items()
                self._known = {session_id: tuple(map(str, address)) for session_id, address in saved}
        return self._known


class Waking:
    """How one agent's idle sessions are reached. All but `prepare` may block, and are called in a thread."""

    pushes: ClassVar[bool] = False
    """Whether an idle session is sent the notice itself, and not woken to fetch it."""

    def prepare(self) -> None:
        """Called when the hook is installed."""

    def observe(self, session: HookedSession) -> None:
        """Called when a turn begins."""

    def wait_before(self, session: HookedSession) -> tuple[float, WakeObstacle | None]:
        """For how many seconds the session must have been quiet, and what to say of it meanwhile."""
        return 0, None

    def wake(self, session: HookedSession, words: str) -> None:
        """Make the session fire a hook, now or when it resumes. It never starts one that has exited.

        It may be called several times for one notice.
        """
        raise NotImplementedError

    def push(self, session: HookedSession, notices: str) -> bool:
        """In place of `wake`, where it `pushes`. Whether the session has them."""
        raise NotImplementedError


class Results:
    """The methods that read a transcript may block, and are called in a thread."""

    def told(self, payload: Payload) -> Outcome:
        """What the hook after a tool says of it."""
        raise NotImplementedError

    def is_whole(self, payload: Payload) -> bool:
        """Whether that hook has the end of the output."""
        return True

    def transcript_of(self, payload: Payload) -> Path:
        """The one that logs this call."""
        return Path(payload.transcript)

    def logged(self, record: Record, started: Payload) -> Outcome | None:
        """None unless this record of the transcript ends the call."""
        raise NotImplementedError

    def last_message(self, transcript: Path) -> str:
        """Of the turn that is under way."""
        raise NotImplementedError

    def title(self, session: HookedSession) -> str:
        raise NotImplementedError

    def progress(self, session: HookedSession) -> Progress | None:
        """None where the transcript does not tell."""
        raise NotImplementedError


def time_of(record: Record) -> float:
    """In Unix seconds, or 0."""
    try:
        return datetime.fromisoformat(record["timestamp"]).timestamp()
    except (LookupError, TypeError, ValueError, OverflowError, OSError):
        return 0


def part_of(record: Mapping[str, Any], name: str) -> dict[str, Any]:
    part = record.get(name)
    return part if isinstance(part, dict) else {}


def blocks_of(content: object) -> list[dict[str, Any]]:
    return [block for block in content if isinstance(block, dict)] if isinstance(content, list) else []


def text_of(content: object) -> str:
    """Of a string, a list of blocks, or a message or result that holds either."""
    if isinstance(content, dict):
        # The result of writing a file has that file as its content.
        content = None if "filePath" in content else content.get("content")
    if isinstance(content, str):
        return content
    return "\n".join(block["text"] for block in blocks_of(content) if isinstance(block.get("text"), str))
