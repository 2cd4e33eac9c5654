"""What a file holds, mostly told from its name, by `resources/catalogue/contents.toml`."""

import fnmatch
import re
import tomllib
from collections.abc import Callable, Container, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from inbox_tray.disk.disk import read_start
from inbox_tray.support.files import RESOURCES

Fits = Callable[[str], object]
_PRECIOUS_START = re.compile(rb'(?s)SQLite format 3\0|-----BEGIN [A-Z ]*PRIVATE KEY|\s*\{.*"private_key"')


class Rebuildable(NamedTuple):
    is_named: Fits
    beside: Fits | None
    inside: list[str]
    general: bool
    any_name: bool


def is_precious(name: str, folder_name: str = "") -> bool:
    """Whether it is named like a secrets file or a database, or lies in a folder for secrets."""
    is_named = _precious("secrets", "databases")(name) or _precious("folders")(folder_name)
    return bool(is_named) and not _precious("except")(name)


def looks_precious(file: Path) -> bool:
    """Whether it starts like a SQLite database or a private key, whatever its name."""
    return not _precious("except")(file.name) and bool(_PRECIOUS_START.match(read_start(file, 400)))


def is_no_build_output(name: str) -> bool:
    return bool(_precious("secrets", "databases", "weights")(name)) and not _precious("except")(name)


def may_be_rebuildable(name: str, names_inside: Container[str]) -> bool:
    """A quick first look, for going through many files."""
    is_named, markers = _rebuildable_signs()
    return bool(is_named(name)) or (bool(names_inside) and any(each in names_inside for each in markers))


@cache
def _rebuildable_signs() -> tuple[Fits, list[str]]:
    names = " ".join(entry["names"] for entry in _table()["rebuildable"] if entry["names"] != "*")
    return _any_of(names), [marker for entry in rebuildable() if entry.any_name for marker in entry.inside]


@cache
def rebuildable() -> list[Rebuildable]:
    return [
        Rebuildable(
            _any_of(entry["names"]),
            _any_of(entry["beside"]) if "beside" in entry else None,
            entry.get("inside", "").split(),
            entry.get("general", False),
            entry["names"] == "*",
        )
        for entry in _table()["rebuildable"]
    ]


@cache
def _table() -> Mapping[str, Any]:
    return tomllib.loads((RESOURCES / "catalogue" / "contents.toml").read_text("utf-8"))


@cache
def _precious(*kinds: str) -> Fits:
    return _any_of(" ".join(_table()["precious"][kind] for kind in kinds))


def _any_of(globs: str) -> Fits:
    return re.compile("|".join(map(fnmatch.translate, globs.split())), re.IGNORECASE).match
