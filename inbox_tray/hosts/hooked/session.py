"""What the hooks of a root session have shown since the app started."""

from dataclasses import dataclass
from enum import StrEnum

from inbox_tray.hosts.hooked.events import Moment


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
    latest: Moment | None = None
    interrupted: bool = False
    woken: bool = False
    """The agent holds a wake that has not yet become a prompt."""

    def hear(self, moment: Moment) -> None:
        self.latest = moment
        if moment in (Moment.INTERRUPT, Moment.PROMPT):
            self.interrupted = moment is Moment.INTERRUPT
        if moment in (Moment.SESSION_START, Moment.PROMPT, Moment.STOP, Moment.NOTIFICATION):
            self.woken = False

    @property
    def obstacle(self) -> Obstacle | None:
        if self.interrupted:
            return Obstacle.INTERRUPTED
        return Obstacle.EXITED if self.latest is Moment.SESSION_END else None
