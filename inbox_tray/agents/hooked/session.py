"""What the hooks of a root session have shown since the app started."""

from dataclasses import dataclass, field
from enum import StrEnum

from inbox_tray.agents.hooked.events import HookEvent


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
