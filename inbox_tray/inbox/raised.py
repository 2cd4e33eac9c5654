"""A question or a blocked job that any process puts in the inbox."""

import json
import secrets
from datetime import datetime
from typing import Any

from pydantic import ConfigDict, Field, field_validator

from inbox_tray.call import DEFAULT_HOST, Call, Kind
from inbox_tray.inbox.item import Delivery, Item, Status
from inbox_tray.policy import Cause
from inbox_tray.support.models import Name, Request
from inbox_tray.support.text import one_line


class Raised(Request):
    model_config = ConfigDict(str_strip_whitespace=True)

    title: str = Field(min_length=1)
    kind: Kind = Kind.QUESTION
    detail: str = ""
    session_id: Name = ""
    host: Name = DEFAULT_HOST
    dedupe_key: str = ""

    @field_validator("host")
    @classmethod
    def _empty_is_absent(cls, host: str) -> str:
        return host or DEFAULT_HOST

    @field_validator("detail", mode="before")
    @classmethod
    def _any_json(cls, detail: Any) -> str:
        return detail if isinstance(detail, str) else json.dumps(detail, ensure_ascii=False, indent=2)

    def as_call(self) -> Call:
        return Call(self.host, self.session_id, "", {"title": self.title, "detail": self.detail})

    def new_key(self) -> str:
        """No call's key looks like this, so a yes to a raised request can never let a call through."""
        return json.dumps(["raised", self.host, self.session_id, self.dedupe_key or secrets.token_hex()])

    def repeats(self, last: Item) -> bool:
        """Whether this is `last` being asked again, and needs no item of its own.

        A request that is still undecided takes any repeat. One that was approved takes only the same words,
        and only until its asker has been told: after that, the same words are a new question.
        """
        is_untold = last.status is Status.HELD or (last.is_open and last.delivery is Delivery.WAITING)
        return last.status is Status.PENDING or (is_untold and last.call == self.as_call())

    def as_item(self, item_id: int, key: str, now: datetime) -> Item:
        summary = one_line(self.title, 200)
        return Item(
            id=item_id,
            call=self.as_call(),
            key=key,
            kind=self.kind,
            cause=Cause.RAISED,
            summary=summary,
            created_at=now,
        )
