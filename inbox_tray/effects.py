"""The effects that a step can have, each with its risk and the words that the window shows."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from inbox_tray.support.files import RESOURCES
from inbox_tray.support.text import Text

CATALOGUE = RESOURCES / "catalogue"

INSTALLS, FETCHES, HARMLESS_SCRIPT = "installs-locked", "fetches-commits", "runs-harmless-script"
LOOKS_UP, WORKS_LOCALLY, PROJECT_CODE = "looks-up", "works-locally", "runs-project-code"
ROUTINE = frozenset({INSTALLS, FETCHES, HARMLESS_SCRIPT, LOOKS_UP, WORKS_LOCALLY, PROJECT_CODE})
"""The effects that `routine` gives. No pattern of the catalogue does."""
LEAKS_SECRET, STARTS_RELEASE, POSTS_ELSEWHERE = "leaks-secret", "starts-release", "posts-elsewhere"
"""The effects that `leaving` gives, on evidence."""


@dataclass(frozen=True, slots=True)
class Effect:
    name: str
    risk: int
    label: Text
    sentence: Text


@cache
def known_effects() -> Mapping[str, Effect]:
    tables = tomllib.loads((CATALOGUE / "effects.toml").read_text("utf-8"))
    return {
        name: Effect(name, table["risk"], Text(table["label"]), Text(table["sentence"]))
        for name, table in tables.items()
    }


@cache
def harmless() -> frozenset[str]:
    """The effects that vouch for a step."""
    return frozenset(name for name, effect in known_effects().items() if effect.risk == 0)


@cache
def risky() -> frozenset[str]:
    """The effects that cannot be undone or that reach beyond the project."""
    return frozenset(name for name, effect in known_effects().items() if effect.risk >= 2)
