"""Picks the source that decides the phase."""

from datetime import datetime
from pathlib import Path

from inbox_tray.peak.guard import GuardAction, GuardConfig, GuardState, Watched
from inbox_tray.peak.schedule import BEIJING, Schedule
from inbox_tray.peak.timetable import Phase, PhaseSource, Span, Timetable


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
