"""What is found, and the table that says where to look."""

import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from inbox_tray.effects import CATALOGUE

Entry = Mapping[str, Any]


class Fact(NamedTuple):
    kind: str
    value: str
    """It may hold a password."""
    file: str = ""
    """Empty where the command itself says so."""


class Destination(NamedTuple):
    argv: tuple[str, ...]
    facts: tuple[Fact, ...]
    complete: bool
    """False where something is only known when the command runs."""
    overriding: tuple[str, ...]
    """The variables that would win over these facts, if the agent's shell has them."""


class NotKnown(Exception):
    """A place may have a value, which cannot be told beforehand."""


@cache
def table() -> Entry:
    return tomllib.loads((CATALOGUE / "destinations.toml").read_text("utf-8"))
