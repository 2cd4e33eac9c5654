"""`config.json`, declared once. docs/settings.md says what each key means."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal

from pydantic import ConfigDict, Field

from inbox_tray.call import DEFAULT_HOST
from inbox_tray.peak import Schedule
from inbox_tray.peak.schedule import is_priced_by_the_hour
from inbox_tray.settings.rules import Rules, factory_rules
from inbox_tray.support.errors import Problem
from inbox_tray.support.models import Model, Moment, Strings, locate, validate
from inbox_tray.support.text import Text

_DAYS_IN_TEN_YEARS = 3650
_HOURS_IN_TEN_YEARS = 24 * _DAYS_IN_TEN_YEARS


class Section(Model):
    # A key that this version does not know is kept, and reported by `unknown_keys`.
    model_config = ConfigDict(extra="allow")

    def unknown_keys(self) -> Iterator[str]:
        yield from self.model_extra or ()
        for name, value in self:
            if isinstance(value, Section):
                yield from (f"{name}.{key}" for key in value.unknown_keys())


class Watch(Section):
    enabled: bool = False
    tools: Strings = ("bash", "pwsh")
    wait: bool = True


class Peak(Section, Schedule):
    model_config = ConfigDict(extra="allow")

    hold: bool = True
    max_hold_hours: float = Field(22, ge=0, le=_HOURS_IN_TEN_YEARS)
    defer_tools: Strings = (
        "task",
        "subagent",
        "web_search",
        "image_gen",
        "video_gen",
        "subagent_fork",
        "workflow",
    )
    hosts: Strings = (DEFAULT_HOST,)

    def applies_to(self, host: str, model: str) -> bool:
        return host in self.hosts or is_priced_by_the_hour(model)


class Notifications(Section):
    enabled: bool = True
    click_approves: bool = False


class Phone(Section):
    after_minutes: float = Field(5, ge=0, le=_HOURS_IN_TEN_YEARS * 60)


class Undo(Section):
    enabled: bool = True
    max_size_gib: float = Field(2, gt=0, le=10_000)
    keep_days: float = Field(14, gt=0, le=_DAYS_IN_TEN_YEARS)
    left_out: tuple[str, ...] = ()
    """The projects, or the folders above them, of which no checkpoints are taken."""

    @property
    def size(self) -> int:
        return int(self.max_size_gib * 2**30)

    @property
    def limit(self) -> int | None:
        return self.size if self.enabled else None


class Activity(Section):
    enabled: bool = True
    keep_days: float = Field(30, gt=0, le=_DAYS_IN_TEN_YEARS)


class Settings(Section):
    enabled: bool = True
    paused_until: Moment | None = None
    native_approval: Literal["rule", "allow", "defer"] = "rule"
    away: bool = False
    away_approves: Literal["routine", "everything"] = "routine"
    desk_wait_seconds: float = Field(0, ge=0, le=600)
    resume: bool = True
    keep_awake: bool = True
    when_offline: Literal["ask", "pass"] = "ask"
    grant_ttl_minutes: float = Field(30, gt=0, le=_HOURS_IN_TEN_YEARS * 60)
    grant_scope: Literal["exact", "tool"] = "exact"
    max_queue: int = Field(400, ge=50, le=5000)
    expire_hours: float = Field(168, gt=0, le=_HOURS_IN_TEN_YEARS)
    defer_risk_at: int = Field(0, ge=0, le=3)
    question_tools: Strings = (
        "ask_user_question",
        "AskUserQuestion",
        "request_user_input",
        "request_user_input_async",
        "question",
    )
    watch: Watch = Field(default_factory=Watch)
    peak: Peak = Field(default_factory=Peak)
    notifications: Notifications = Field(default_factory=Notifications)
    phone: Phone = Field(default_factory=Phone)
    undo: Undo = Field(default_factory=Undo)
    activity: Activity = Field(default_factory=Activity)
    language: Literal["auto", "zh", "en"] = "auto"
    rules: Rules = Field(default_factory=factory_rules)
    changed_rules: Strings = ()

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    def changed(self, patch: Mapping[str, Any]) -> "Settings":
        """These settings with any part replaced. Keys are as in the file, nested or joined by a dot."""
        data = self.to_json() | ({"pausedUntil": None} if "enabled" in patch else {})
        for key, value in unfold(patch).items():
            is_section = isinstance(value, Mapping) and isinstance(data.get(key), dict)
            data[key] = data[key] | value if is_section else value
        settings = validate(Settings, data)
        for key in set(settings.unknown_keys()) - set(self.unknown_keys()):
            raise Problem(locate([key], Text("This name is not known. Check its spelling.")))
        return settings


def unfold(data: Mapping[str, Any]) -> dict[str, Any]:
    """Read `"peak.hold": false`, as the docs write it, as `"peak": {"hold": false}`."""
    nested = {key: value for key, value in data.items() if "." not in key}
    for key in data.keys() - nested.keys():
        section, _, name = key.partition(".")
        if isinstance(known := nested.get(section, {}), Mapping):
            nested[section] = {**known, name: data[key]}
    return nested
