"""Picks the source that decides the phase. The dsh-peak-guard plugin is one, and its files are only read."""

import stat
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Annotated, Any, Generic, Literal

from pydantic import AfterValidator, AwareDatetime, Field

from inbox_tray.peak.schedule import BEIJING, DayKind, Schedule
from inbox_tray.peak.timetable import Phase, PhaseSource, Span, Timetable
from inbox_tray.support.errors import Problem
from inbox_tray.support.files import read_json_file
from inbox_tray.support.models import AnyModel, Model, validate

_FRESH = timedelta(minutes=5)

_GuardTime = Annotated[
    AwareDatetime,
    Field(gt=datetime(1970, 1, 1, tzinfo=BEIJING), lt=datetime(9000, 1, 1, tzinfo=BEIJING)),
    AfterValidator(lambda moment: moment.astimezone(BEIJING)),
]


class GuardAction(Model):
    kind: str = ""
    at: _GuardTime | None = None


class GuardState(Model):
    phase: Literal["peak", "offpeak", "warn"]
    """`warn` is the half hour before a peak, which is still cheap."""
    updated_at: _GuardTime
    next_change_at: _GuardTime | None = None
    last_action: GuardAction | None = None

    @property
    def is_peak(self) -> bool:
        return self.phase == "peak"

    def is_current(self, now: datetime) -> bool:
        # A date far ahead is as doubtful as an old one: the clock was put back since.
        fresh = abs(now - self.updated_at) < _FRESH
        return fresh and (self.next_change_at is None or now < self.next_change_at)


class GuardConfig(Model):
    days: dict[str, Any] = Field(default_factory=dict)

    @property
    def overrides(self) -> Mapping[str, DayKind]:
        """One mistyped day does not cost the others."""
        return {day: kind for day, kind in self.days.items() if kind in ("holiday", "workday")}


class Watched(Generic[AnyModel]):
    """A file that is parsed again only when it has changed."""

    def __init__(self, path: Path, model: type[AnyModel]) -> None:
        self._path = path
        self._model = model
        self._stamp: tuple[int, ...] = ()
        self._content: AnyModel | None = None

    def read(self) -> AnyModel | None:
        try:
            status = self._path.stat()
        except OSError:
            self._stamp, self._content = (), None
            return None
        stamp = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        if stamp != self._stamp and stat.S_ISREG(status.st_mode):
            self._stamp = stamp
            # The plugin rewrites in place. While a file is half written, its last whole content stands.
            with suppress(Problem):
                self._content = validate(self._model, read_json_file(self._path))
        return self._content


class Calendar:
    def __init__(self, dsh_home: Path) -> None:
        folder = dsh_home / "dsh-peak-guard"
        self._state = Watched(folder / "state.json", GuardState)
        self._config = Watched(folder / "config.json", GuardConfig)
        self._latest: tuple[Schedule, GuardConfig | None, Timetable] | None = None
        self._first_stopped: GuardState | None = None

    def phase(self, now: datetime, schedule: Schedule) -> Phase:
        """The phase at present: by the person's own days, else by dsh-peak-guard, else by the calendar."""
        timetable = self._timetable(schedule)
        planned = timetable.phase(now)
        state = self._state.read()
        if planned.source is PhaseSource.OVERRIDE or state is None or not state.is_current(now):
            return planned
        return self._manual_stop(now, state, timetable) or _by_guard(now, state, planned, schedule)

    def phase_at(self, moment: datetime, schedule: Schedule) -> Phase:
        """The phase at any moment, by the calendar and the overrides alone."""
        return self._timetable(schedule).phase(moment)

    def peak_spans(self, start: datetime, end: datetime, schedule: Schedule) -> list[Span]:
        """The peak periods between two moments, in Beijing time and cut to fit."""
        return list(self._timetable(schedule).spans(start, end))

    def _timetable(self, schedule: Schedule) -> Timetable:
        config = self._config.read()
        if self._latest is None or self._latest[0] is not schedule or self._latest[1] is not config:
            self._latest = schedule, config, Timetable(schedule, config.overrides if config else {})
        return self._latest[2]

    def _manual_stop(self, now: datetime, state: GuardState, timetable: Timetable) -> Phase | None:
        action = state.last_action or GuardAction()
        if action.kind != "stop-manual":
            self._first_stopped = None
            return None
        # The plugin keeps its last action for good, so the stop's end comes from the first state that
        # showed it, or from the calendar if the phase changed before the app saw any.
        if self._first_stopped is None or self._first_stopped.last_action != action:
            self._first_stopped = state
        first = self._first_stopped
        planned_end = timetable.phase(action.at or first.updated_at).next_change_at
        if state.is_peak != first.is_peak or (planned_end and planned_end <= first.updated_at):
            return None
        end = first.next_change_at or planned_end
        if end is None:
            return Phase(True, None, PhaseSource.MANUAL_STOP)
        if end <= now:
            return None
        following = timetable.phase(end)
        runs_into_peak = following.is_peak and not state.is_peak
        return Phase(True, following.next_change_at if runs_into_peak else end, PhaseSource.MANUAL_STOP)


def _by_guard(now: datetime, state: GuardState, planned: Phase, schedule: Schedule) -> Phase:
    change = state.next_change_at
    # The plugin looks only four days ahead, and knows nothing of the person's own days.
    if state.is_peak == planned.is_peak and (change is None or _overrules(schedule, now, change)):
        return Phase(state.is_peak, planned.next_change_at, PhaseSource.PEAK_GUARD, planned.estimated)
    return Phase(state.is_peak, change, PhaseSource.PEAK_GUARD)


def _overrules(schedule: Schedule, start: datetime, end: datetime) -> bool:
    first, last = (moment.astimezone(BEIJING).date().isoformat() for moment in (start, end))
    return any(first <= day <= last for day in schedule.days)
