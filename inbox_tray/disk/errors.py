"""Why a fact could not be established."""

from enum import Enum, auto


class Obstacle(Enum):
    OUT_OF_TIME = auto()
    NO_FOLDER = auto()
    """The folder that the command runs in is not known."""
    NOT_HERE = auto()
    COMPLEX_PATTERN = auto()
    NO_GIT = auto()
    NO_REPOSITORY = auto()
    GIT_FAILED = auto()
    REPOSITORY_TOO_LARGE = auto()
    FILES_ELSEWHERE = auto()
    """The repository sets `core.worktree`."""
    UNKNOWN_TO_GIT = auto()
    GIT_REDIRECTED = auto()
    """The command's own options or variables choose the repository or its settings."""
    UNCLEAR_PUSH = auto()
    UNCLEAR_TARGETS = auto()
    """The command chooses its targets in a way that is not worked out here."""


class CannotTell(Exception):
    def __init__(self, obstacle: Obstacle, subject: str = "") -> None:
        super().__init__(obstacle, subject)
        self.obstacle = obstacle
        self.subject = subject
        """The path, name or message that the obstacle is about."""


class OutOfTime(CannotTell):
    def __init__(self) -> None:
        super().__init__(Obstacle.OUT_OF_TIME)
