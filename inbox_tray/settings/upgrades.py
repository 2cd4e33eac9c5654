"""Bringing the contents of an older `config.json` up to today's format."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import partial
from typing import Any

from pydantic import PositiveInt

from inbox_tray.settings.rules import Rule, factory_rules, parse_rules
from inbox_tray.support.errors import Problem
from inbox_tray.support.files import RESOURCES, read_json_file
from inbox_tray.support.models import Invalid, Model, validate
from inbox_tray.support.text import Text

Json = dict[str, Any]

FORMAT_KEY = "format"


def _factory_rules_of(format_number: int) -> Sequence[Rule]:
    if format_number > len(UPGRADES):
        return factory_rules()
    return parse_rules(read_json_file(RESOURCES / f"factory-rules-{format_number}.json")["rules"])


def _update_factory_rules(format_number: int, data: Json) -> Json:
    """A factory rule that was not edited is brought up to date, and the new ones are added.

    A person who has removed every factory rule gets none back.
    """
    before = {rule.id: rule for rule in _factory_rules_of(format_number)}
    try:
        rules = {rule.id: rule for rule in parse_rules(data.get("rules", []))}
    except Invalid:  # reading the settings names the cause
        return data
    if rules.keys().isdisjoint(before):
        return data
    entries, changed = list(data["rules"]), []
    for rule in _factory_rules_of(format_number + 1):
        own, old, written = rules.get(rule.id), before.get(rule.id), rule.model_dump(mode="json")
        if own is None and old is None:
            entries.append(written)
        elif own and old and (own.action, own.match) == (old.action, old.match) and rule.match != old.match:
            entries = [
                each | {"match": written["match"]} if each.get("id") == rule.id else each for each in entries
            ]
        else:
            continue
        changed.append(rule.id)
    untold = list(dict.fromkeys([*data.get("changedRules", ()), *changed]))
    return data | {"rules": entries, "changedRules": untold} if changed else data


UPGRADES: tuple[Callable[[Json], Json], ...] = (
    partial(_update_factory_rules, 1),
    partial(_update_factory_rules, 2),
)
"""Each takes the file's data one format up, and never changes once it is released.

A file that names no format is format 1. That includes files written by hand, so any key may be missing.
"""


class _Header(Model):
    format: PositiveInt = 1


class UnknownFormat(Problem):
    """The file may be sound, and this version cannot use it."""


def with_format(data: Json) -> Json:
    return {FORMAT_KEY: len(UPGRADES) + 1} | data


def without_format(data: Json) -> Json:
    return {key: value for key, value in data.items() if key != FORMAT_KEY}


def upgraded(data: Json) -> Json:
    """The data in today's format, without the format's number."""
    number = validate(_Header, data).format
    if number > len(UPGRADES) + 1:
        raise UnknownFormat(Text("It was written by a newer Inbox Tray. Update the app to open it."))
    data = without_format(data)
    for upgrade in UPGRADES[number - 1 :]:
        try:
            data = upgrade(deepcopy(data))
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise UnknownFormat(
                Text("It could not be upgraded, and was not changed: {cause}", cause=repr(error))
            ) from None
    return data
