"""A rule as it is stored, and the factory rules."""

import difflib
import secrets
from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field, field_serializer, field_validator, model_validator

from inbox_tray.call import Kind
from inbox_tray.effects import known_effects
from inbox_tray.loss import LossKind
from inbox_tray.settings.patterns import compile_regex
from inbox_tray.support.errors import Problem
from inbox_tray.support.files import RESOURCES, read_json_file
from inbox_tray.support.models import Invalid, Model, Moment, Strings, listed, validate, without_nulls
from inbox_tray.support.text import Text, one_line, verbatim

MAX_RULES = 1000
DEFAULT_ORDER = 50


class Action(StrEnum):
    ALLOW = "allow"
    DEFER = "defer"
    DENY = "deny"


class Match(Model):
    """A rule's conditions. An empty one is no condition."""

    model_config = ConfigDict(extra="forbid")

    tool: Strings = ()
    kind: Annotated[tuple[Kind, ...], BeforeValidator(listed)] = ()
    scope: Literal["any", "main", "worker"] = "any"
    host: Strings = ()
    project: str = ""
    session: str = ""
    cwd: Strings = ()
    machine: Strings = ()
    exact: str = ""
    contains: Strings = ()
    not_contains: Strings = ()
    regex: str = Field("", max_length=10_000)
    not_regex: str = Field("", max_length=10_000)
    path: Strings = ()
    effect: Strings = ()
    loss: Annotated[tuple[LossKind, ...], BeforeValidator(listed)] = ()
    min_risk: int = Field(0, ge=0, le=3)
    until: Moment | None = None
    """It is not tested with the others: a rule is removed once it has ended."""

    _null_is_absent = model_validator(mode="before")(without_nulls)

    @field_validator("regex", "not_regex")
    @classmethod
    def _compiles(cls, source: str) -> str:
        if source:
            compile_regex(source)
        return source

    @field_validator("effect")
    @classmethod
    def _known_effects(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        if not known_effects().keys() >= set(names):
            raise Invalid(Text("Use one of {choices}.", choices=", ".join(known_effects())))
        return names


def new_rule_id() -> str:
    return f"rule-{secrets.token_hex(4)}"


class Rule(Model):
    # Rule files carry their authors' own remarks, which are kept.
    model_config = ConfigDict(extra="allow")

    id: str = Field(default_factory=new_rule_id, min_length=1, coerce_numbers_to_str=True)
    name: str = ""
    action: Action
    order: int | float = DEFAULT_ORDER
    enabled: bool = True
    match: Match
    reason: str = ""

    @model_validator(mode="before")
    @classmethod
    def _no_slips(cls, data: Any) -> Any:
        """A misspelt field, or a condition outside `match`, would make the rule wider than was meant."""
        if not isinstance(data, dict):
            return data
        conditions = [field.alias or name for name, field in Match.model_fields.items()]
        for name in data.keys() - cls.model_fields.keys():
            if name in conditions:
                raise Invalid(Text("{field} is a condition. Move it into match.", field=name))
            if meant := difflib.get_close_matches(name.lower(), cls.model_fields, n=1, cutoff=0.8):
                raise Invalid(Text("{field} is not known. Did you mean {meant}?", field=name, meant=meant[0]))
        return without_nulls(data)

    @field_serializer("match")
    def _only_what_is_set(self, match: Match) -> dict[str, Any]:
        return match.model_dump(mode="json", exclude_defaults=True)

    def has_ended(self, now: datetime) -> bool:
        return self.match.until is not None and self.match.until <= now

    @property
    def is_factory(self) -> bool:
        return self.id in _factory()

    @property
    def label(self) -> Text:
        return self._worded("name") if self.name else verbatim(self.id)

    @property
    def explanation(self) -> Text:
        return self._worded("reason") if self.reason else self.label

    def _worded(self, field: str) -> Text:
        """The factory's wording is translated. The person's own is not."""
        wording = getattr(self, field)
        return (
            Text(wording) if wording == getattr(_factory().get(self.id), field, None) else verbatim(wording)
        )


def parse_rules(entries: object) -> tuple[Rule, ...]:
    """Check a list of rules and put it in order. An error names the rule and the field."""
    if not isinstance(entries, list | tuple):
        raise Invalid(Text("Use a list, in square brackets."))
    if len(entries) > MAX_RULES:
        raise Invalid(Text("There are more than {limit} rules. Remove some.", limit=MAX_RULES))
    rules: dict[str, Rule] = {}
    for number, entry in enumerate(entries, 1):
        try:
            rule = validate(Rule, entry)
        except Problem as problem:
            name = isinstance(entry, dict) and (entry.get("id") or entry.get("name"))
            which = one_line(str(name or number), 80)
            raise Invalid(Text("Rule {rule}: {cause}", rule=which, cause=problem.text)) from None
        if rules.setdefault(rule.id, rule) is not rule:
            raise Invalid(Text("Two rules have the id {id}. Give each its own.", id=one_line(rule.id, 80)))
    return in_order(rules.values())


Rules = Annotated[tuple[Rule, ...], BeforeValidator(parse_rules)]


def in_order(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    return tuple(sorted(rules, key=lambda rule: rule.order))


def merge(rules: Iterable[Rule], newer: Iterable[Rule]) -> tuple[Rule, ...]:
    return in_order({rule.id: rule for rule in (*rules, *newer)}.values())


@cache
def _factory() -> dict[str, Rule]:
    return {rule.id: rule for rule in parse_rules(read_json_file(RESOURCES / "factory-rules.json")["rules"])}


def factory_rules() -> tuple[Rule, ...]:
    return tuple(_factory().values())


def restore_factory(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    """The person's own rules, with every factory rule as it was shipped."""
    return merge(rules, factory_rules())
