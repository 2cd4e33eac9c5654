"""The bodies and queries that the routes take."""

from collections.abc import Callable
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator

from inbox_tray.agents.failures import cause_of_error
from inbox_tray.call import DEFAULT_HOST, Call, Outcome, Stall, StallCause
from inbox_tray.history.activity import Filter
from inbox_tray.inbox import SessionState
from inbox_tray.inbox.ledger import MAX_OPEN
from inbox_tray.policy.rules.exchange import ImportMode
from inbox_tray.support.errors import Problem
from inbox_tray.support.models import Moment, Name, Request
from inbox_tray.support.text import Text
from inbox_tray.surface import ACTIVATION_TOKEN


def _not_a_flag(value: object) -> object:
    """Otherwise `true` would decide request 1."""
    return None if isinstance(value, bool) else value


Folder = Annotated[str, Field(max_length=4096)]
ItemId = Annotated[int, BeforeValidator(_not_a_flag)]
EntryId = Annotated[int, Field(ge=0, lt=2**63), BeforeValidator(_not_a_flag)]


class ShowRequest(Request):
    activation_token: str = Field("", pattern=f"^{ACTIVATION_TOKEN}$")


class TestRequest(Request):
    tool: Name = Field(min_length=1)
    args: dict[str, Any] = Field(default_factory=dict)
    session_id: Name = ""
    host: Name = DEFAULT_HOST
    cwd: Folder = ""
    project_dir: Folder = ""
    title: str = ""
    parent_session_id: Name = ""
    model: Name = ""
    escalation: Name = ""
    call_id: Name = ""
    folder_id: Name = ""

    def as_call(self) -> Call:
        return Call(
            self.host or DEFAULT_HOST,
            self.session_id,
            self.tool,
            self.args,
            self.cwd,
            self.project_dir or self.cwd,
            self.title,
            self.parent_session_id,
            self.model,
            self.escalation,
            self.call_id,
            self.folder_id or None,
        )


class GateRequest(TestRequest):
    session_id: Name = Field(min_length=1)


class PromptRequest(GateRequest):
    open: bool = False
    """The prompt is showing, and the agent would take our answer too."""


class ResultRequest(Request):
    session_id: Name = Field(min_length=1)
    call_id: Name = Field(min_length=1)
    ok: bool
    host: Name = ""
    exit_code: int | None = Field(None, ge=-(2**63), lt=2**63)
    output: str = ""

    def as_outcome(self) -> Outcome:
        return Outcome(self.ok, self.exit_code, self.output)


class ProviderError(Request):
    status: int | None = None
    code: str = ""


class SessionRequest(Request):
    session_id: Name = Field(min_length=1)
    host: Name = DEFAULT_HOST
    state: SessionState | None = None
    title: str = ""
    model: Name = ""
    parent_session_id: Name = ""
    prompt: str = ""
    message: str = ""
    cwd: Folder = ""
    project_dir: Folder = ""
    folder_id: Name = ""
    cause: StallCause | None = None
    error: ProviderError | None = None
    until: Moment | None = None
    detail: str = ""
    typed: bool = False
    just_opened: bool = False
    process: Name = ""

    @field_validator("until")
    @classmethod
    def _within_reach(cls, until: datetime | None) -> datetime | None:
        """Some programs write "never" or "not set" as the last or the first time that there is."""
        return until if until and 1970 < until.year < 3000 else None

    @property
    def has_error_as_message(self) -> bool:
        return self.state is SessionState.STOPPED and not self.detail

    def as_stall(self) -> Stall | None:
        usual = {SessionState.WAITING: StallCause.PROMPT, SessionState.STOPPED: StallCause.ERROR}
        detail = self.message if self.has_error_as_message else self.detail
        cause = self.cause or (self.state and usual.get(self.state))
        if self.error and not self.cause:
            cause = cause_of_error(self.error.status, detail, self.error.code, has_reset=bool(self.until))
        if cause and cause.state is not self.state:
            raise Problem(
                Text(
                    "The cause {cause} goes with the state {state}.",
                    cause=cause.value,
                    state=cause.state.value,
                )
            )
        return Stall(cause, self.until, detail) if cause else None


class MessageRequest(Request):
    session_id: Name = Field(min_length=1)
    host: Name = DEFAULT_HOST
    text: str


class WaitQuery(Request):
    wait: float = Field(0, ge=0)

    @property
    def seconds(self) -> float:
        return min(self.wait, 300)


class DeliveriesQuery(WaitQuery):
    host: Name = DEFAULT_HOST
    process: Name = ""


class StateQuery(Request):
    after: int = 0
    limit: int | None = Field(None, ge=1)


class ActivityQuery(Request):
    q: Name = ""
    session: Name = ""
    limit: int = Field(100, ge=1)
    before: EntryId | None = None

    @field_validator("limit", "before", mode="wrap")
    @classmethod
    def _empty_is_absent(
        cls, value: object, read: Callable[[object], object], about: ValidationInfo
    ) -> object:
        return cls.model_fields[about.field_name or ""].default if value == "" else read(value)

    def as_filter(self) -> Filter:
        return Filter(text=self.q, sessions=[self.session] if self.session else None, before=self.before)


class ChangesQuery(Request):
    entry: EntryId | None = None
    host: Name = ""
    session: Name = ""
    diffs: bool = False
    secrets: bool = False


class UndoRequest(Request):
    entry: EntryId
    force: bool = False


class UndoPreviewQuery(UndoRequest):
    rollback: bool = False


class ItemRequest(Request):
    id: ItemId


class AckRequest(ItemRequest):
    ok: bool
    error: str = ""
    elsewhere: bool = False
    process: Name = ""


class DecisionBody(Request):
    decision: Literal["approve", "deny"]
    note: str = ""
    now: bool = False


class DecideRequest(DecisionBody, ItemRequest):
    always: bool = False


class BatchRequest(DecisionBody):
    ids: list[ItemId] = Field(max_length=MAX_OPEN)


class ImportRequest(Request):
    source: Any = Field(alias="json")
    mode: ImportMode = "merge"


class PhoneRequest(Request):
    service: Literal["feishu", "telegram"]


class ItemQuery(WaitQuery, ItemRequest):
    pass
