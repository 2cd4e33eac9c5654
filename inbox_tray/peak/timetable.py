"""The peak hours laid over China's working days, which gives the phase at any moment."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from functools import lru_cache

from inbox_tray.peak.schedule import BEIJING, DayKind, Schedule, minutes_of
from inbox_tray.support.text import Text


@dataclass(frozen=True, slots=True)
class Year:
    holidays: frozenset[date]
    official: bool


@lru_cache(maxsize=16)
def look_up(year: int) -> Year | None:
    """Each library is imported only when a year needs it."""
    from chinesedays import get_holidays

    if listed := get_holidays(year):
        return Year(frozenset(holiday.date for holiday in listed), official=True)

    from holidays.countries.china import China

    china = China(years=year)  # type: ignore[no-untyped-call]
    if not china:
        return None
    # The law gives the festivals. Only the State Council's yearly notice swaps days round them.
    return Year(frozenset(china), official=year in china.special_public_holidays)


def is_workday(day: date) -> bool:
    """As DeepSeek counts it: a weekend stays cheap even when the country works to make up for a holiday."""
    year = look_up(day.year)
    return year is not None and day.weekday() < 5 and day not in year.holidays


class PhaseSource(StrEnum):
    OVERRIDE = "override"
    MANUAL_STOP = "manual-stop"
    PEAK_GUARD = "peak-guard"
    CALENDAR = "calendar"
    NONE = "none"

    @property
    def label(self) -> Text:
        return _LABELS[self]


_LABELS = {
    PhaseSource.OVERRIDE: Text("Your setting for this day"),
    PhaseSource.MANUAL_STOP: Text("A manual stop in dsh-peak-guard"),
    PhaseSource.PEAK_GUARD: Text("The dsh-peak-guard plugin"),
    PhaseSource.CALENDAR: Text("The built-in calendar"),
    PhaseSource.NONE: Text("No calendar covers this year"),
}


@dataclass(frozen=True, slots=True)
class Phase:
    is_peak: bool
    next_change_at: datetime | None
    source: PhaseSource
    estimated: bool = False
    """The answer rests on a year whose holiday schedule is not official yet."""

    def to_json(self) -> dict[str, str | bool | None]:
        return {
            "phase": "peak" if self.is_peak else "offpeak",
            "nextChangeAt": self.next_change_at.isoformat() if self.next_change_at else None,
            "source": self.source.value,
            "estimated": self.estimated,
        }


Span = tuple[datetime, datetime]

_DAY = timedelta(days=1)
_LOOK_AHEAD = timedelta(days=366)
# Looking ahead from the very first or last years would leave the range of `datetime`.
_YEARS = range(date.min.year + 1, date.max.year - 2)
_UNKNOWN = Phase(False, None, PhaseSource.NONE)


def midnight(moment: datetime) -> datetime:
    return datetime.combine(moment.astimezone(BEIJING), time(), BEIJING)


class Timetable:
    def __init__(self, schedule: Schedule, guard_days: Mapping[str, DayKind]) -> None:
        self._own_days = schedule.days
        self._overrides = {**guard_days, **schedule.days}
        self._minutes = minutes_of(schedule.windows)
        self._latest: tuple[Span, Phase] | None = None

    def phase(self, moment: datetime) -> Phase:
        if moment.year not in _YEARS:
            return _UNKNOWN
        moment = moment.astimezone(BEIJING)
        if self._latest:
            (since, until), phase = self._latest
            if since <= moment < until:
                return phase
        phase = self._work_out(moment)
        tomorrow = midnight(moment) + _DAY  # the source can change with the day
        self._latest = (moment, min(tomorrow, phase.next_change_at or tomorrow)), phase
        return phase

    def spans(self, start: datetime, end: datetime) -> Iterator[Span]:
        """The peak periods between two moments, cut to fit. Those that touch or overlap are joined."""
        start, end = start.astimezone(BEIJING), end.astimezone(BEIJING)
        running: Span | None = None
        day = midnight(start)
        while day < end:
            for opens, closes in self._windows_on(day):
                opens, closes = max(opens, start), min(closes, end)
                if opens >= closes:
                    continue
                if running and opens > running[1]:
                    yield running
                    running = None
                running = (running[0], max(running[1], closes)) if running else (opens, closes)
            day += _DAY
            if running and running[1] < day:
                yield running
                running = None
        if running:
            yield running

    def _windows_on(self, day: datetime) -> list[Span]:
        if not self._minutes:
            return []
        kind = self._overrides.get(day.date().isoformat())
        if not (kind == "workday" if kind else is_workday(day.date())):
            return []
        return [
            (day + timedelta(minutes=start), day + timedelta(minutes=end)) for start, end in self._minutes
        ]

    def _work_out(self, moment: datetime) -> Phase:
        today = moment.date().isoformat()
        if today not in self._overrides and look_up(moment.year) is None:
            return _UNKNOWN
        source = PhaseSource.OVERRIDE if today in self._own_days else PhaseSource.CALENDAR
        horizon = moment + _LOOK_AHEAD
        opens, closes = next(self.spans(moment, horizon), (horizon, horizon))
        is_peak = opens == moment
        change = closes if is_peak else opens
        if change == horizon:
            return Phase(is_peak, None, source, self._is_estimated(moment))
        return Phase(is_peak, change, source, self._is_estimated(moment) or self._is_estimated(change))

    def _is_estimated(self, moment: datetime) -> bool:
        if moment.date().isoformat() in self._overrides:
            return False
        year = look_up(moment.year)
        return year is None or not year.official
