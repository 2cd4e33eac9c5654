"""What is found, and the table that says where to look."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from inbox_tray.effects import CATALOGUE

Entry = Mapping[str, Any]

_SETTING = re.compile(r"""([\w.]+) ?= ?('(?:[^'\\]|\\.)*'?|"[^"]*"?|\{[^}]*\}?|[^\s;&]*)""")
_PLACES = frozenset(
    {"host", "hostaddr", "port", "dbname", "database", "server", "service", "schema", "socket"}
)
_FIRST_SETTING = re.compile(r"(?:^|[?;\s])[\w.]+ ?=")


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
    alias: str = ""
    """The line's own name for it: a host as ssh is given it, or what an earlier command switched to."""
    carried: tuple[tuple[str, ...], ...] = ()
    """The steps that it runs there."""


class NotKnown(Exception):
    """A place may have a value, which cannot be told beforehand."""


@cache
def table() -> Entry:
    return tomllib.loads((CATALOGUE / "destinations.toml").read_text("utf-8"))


def masked(value: str) -> str:
    """An address without its login. Of its settings, only those that say where it leads are kept."""
    scheme, slashes, rest = value.partition("://")
    if not slashes or "=" in scheme:
        scheme, slashes, rest = "", "", value
    settings = found.start() if (found := _FIRST_SETTING.search(rest)) else len(rest)
    if slashes and "@" in rest[settings:] and re.search(r":(?!\d+(?:/|$))", rest[:settings]):
        return f"{scheme}://***"  # the password itself may hold what looks like a setting
    login, at, place = rest[:settings].rpartition("@")
    if at and (slashes or (":" in login and not place.startswith("sha256:"))):
        login = "***"
    kept = [f"{name}={given}" for name, given in _SETTING.findall(rest[settings:]) if name.lower() in _PLACES]
    return " ".join((f"{scheme}{slashes}{login}{at}{place}", *kept)).strip() or "***"
