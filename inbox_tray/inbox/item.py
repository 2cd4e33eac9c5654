"""One request in the inbox. Its field names are the stored format: see `store` before changing one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from inbox_tray.analysis.aims import Aim, target_of
from inbox_tray.analysis.identity import GrantScope
from inbox_tray.analysis.removal import Removal
from inbox_tray.call import Call, Kind, Outcome
from inbox_tray.policy import Cause
from inbox_tray.status import OPEN, Status
from inbox_tray.step import Step


class Delivery(StrEnum):
    WAITING = "waiting"
    DELIVERED = "delivered"
    FAILED = "failed"


@dataclass(frozen=True, slots=True, kw_only=True)
class Item:
    id: int
    call: Call
    key: str
    """An approval fits a call that has the same key, and whose scope it covers."""
    scope: GrantScope | None = None
    """None for a raised request."""
    kind: Kind
    cause: Cause
    summary: str
    """One line for a row or a menu. It may be cut."""
    created_at: datetime
    status: Status = Status.PENDING
    rule_id: str | None = None
    session_title: str = ""
    attempts: int = 1
    at_prompt: bool = False
    """It passed the gate, and was queued in place of the agent's own prompt."""
    passed: bool = False
    """It was closed because its call went through without it, as while the app was paused."""
    denied_before: bool = False
    removal: Removal | None = None
    goes_round: int | None = None
    """The request, waiting or denied, whose files it would take away too."""
    is_moot: bool = False
    """It was closed because what it would delete has gone."""
    snapshot: Mapping[str, str] = field(default_factory=dict)
    """The branch and the targets as they were when it was asked."""
    steps: tuple[Step, ...] = ()
    """As they were assessed. Read them through `Requests.read`."""
    aims: tuple[Aim, ...] = ()
    last_prompt: str = ""
    """What the person had last said to the session."""
    last_message: str = ""
    """What the agent had last said, or how it ended that turn."""
    copy_failure: str = ""
    """Why the copy for Undo could not be kept, in the person's language."""
    run_id: tuple[str, str] | None = None
    """The session and the call id of the retry that spent its grant."""
    outcome: Outcome | None = None
    note: str = ""
    decided_at: datetime | None = None
    decided_in: str = ""
    """A `Venue`. It is stored as text, so that a new one needs no new format."""
    closed_at: datetime | None = None
    notice_id: int | None = None
    """Items that are released together share one notice."""
    delivery: Delivery | None = None
    """None where there is no notice, or it was withdrawn."""
    send_at: datetime | None = None
    """Until then its notice waits for more decisions, to go out with them."""
    delivery_error: str = ""
    delivered_at: datetime | None = None

    @property
    def is_open(self) -> bool:
        return self.status in OPEN

    @property
    def session_id(self) -> str:
        """The root session, under which it is shown."""
        return self.call.root_session_id

    @property
    def target(self) -> str:
        """The cluster, host, database, account or branch that its call aims at. Empty where none is known."""
        return target_of(self.aims)

    @property
    def branches(self) -> set[tuple[str, str]]:
        """Those that it pushes to, each after its remote's address."""
        return {
            (aim.repository, name) for aim in self.aims if aim.repository for name in aim.target.split(", ")
        }

    @property
    def aims_at_production(self) -> bool:
        return any(aim.is_production for aim in self.aims)

    @property
    def from_worker(self) -> bool:
        return bool(self.call.parent_session_id)

    @property
    def wakes(self) -> bool:
        """Whether its notice starts a turn. News of an expiry or an Undo waits for the session's next one."""
        return self.status is not Status.EXPIRED and self.cause is not Cause.UNDONE and not self.is_moot

    @property
    def is_answer(self) -> bool:
        """Whether a yes carries an answer back, in place of letting the call through."""
        return self.kind is not Kind.TOOL and bool(self.note)
