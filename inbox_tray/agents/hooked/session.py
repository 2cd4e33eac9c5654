"""What the hooks of a root session have shown since the app started."""

from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from inbox_tray.agents.hooked.events import HookEvent
from inbox_tray.support.errors import Problem
from inbox_tray.support.files import read_json_file, write_json_file


class Obstacle(StrEnum):
    """Why a session has not fetched its notice."""

    EXITED = "session/exited"
    SILENT = "session/silent"
    INTERRUPTED = "session/interrupted"
    NO_TERMINAL = "session/no-terminal"


@dataclass
class Session:
    id: str
    project_dir: str = ""
    transcript: str = ""
    titled_at: float = float("-inf")
    """When its title was last looked for, by the monotonic clock."""
    latest: HookEvent | None = None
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
    def obstacle(self) -> Obstacle | None:
        if self.interrupted:
            return Obstacle.INTERRUPTED
        return Obstacle.EXITED if self.latest is HookEvent.SESSION_END else None


Address = tuple[str, ...]

_REMEMBERED = 200


class Addresses:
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
