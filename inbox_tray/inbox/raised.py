"""A question or a blocked job that any process puts in the inbox."""

import json
import secrets
from typing import Any

from pydantic import ConfigDict, Field, field_validator

from inbox_tray.call import Call, Kind
from inbox_tray.hosts import DEFAULT_HOST
from inbox_tray.support.models import Name, Request


class Raised(Request):
    model_config = ConfigDict(str_strip_whitespace=True)

    title: str = Field(min_length=1)
    kind: Kind = Kind.QUESTION
    detail: str = ""
    session_id: Name = ""
    host: Name = DEFAULT_HOST
    dedupe_key: str = ""

    @field_validator("detail", mode="before")
    @classmethod
    def _any_json(cls, detail: Any) -> str:
        return detail if isinstance(detail, str) else json.dumps(detail, ensure_ascii=False, indent=2)

    def as_call(self) -> Call:
        return Call(self.host, self.session_id, "", {"title": self.title, "detail": self.detail})

    def new_key(self) -> str:
        """No call's key looks like this, so a yes to a raised request can never let a call through."""
        return json.dumps(["raised", self.host, self.session_id, self.dedupe_key or secrets.token_hex()])
