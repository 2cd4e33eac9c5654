import subprocess
import sys
from datetime import UTC, date, datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inbox_tray.peak import BEIJING, Calendar, Phase, PhaseSource, Schedule

USUAL = Schedule()


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=BEIJING)


@pytest.fixture(scope="module")
def calendar(tmp_path_factory):
    return Calendar(tmp_path_factory.mktemp("dsh"))


@pytest.mark.parametrize(
    ("moment", "is_peak", "change"),
    [
        ("2026-12-22 08:59:59.999999", False, "2026-12-22 09:00"),
        ("2026-12-22 09:00", True, "2026-12-22 12:00"),
        ("2026-12-22 12:00", False, "2026-12-22 14:00"),
        ("2026-12-22 17:59:59", True, "2026-12-22 18:00"),
        ("2026-12-22 10:00", True, "2026-12-22 12:00"),  # the clock was put back
        ("2026-12-25 18:00", False, "2026-12-28 09:00"),
        ("2026-10-01 10:00", False, "2026-10-08 09:00"),
        ("2026-10-10 10:00", False, "2026-10-12 09:00"),  # a make-up Saturday
        ("2026-12-31 18:00", False, "2027-01-04 09:00"),
        ("2027-02-04 18:00", False, "2027-02-15 09:00"),
    ],
)
@pytest.mark.parametrize("hours", [8, 0, -10])
def test_the_phase_and_its_end(calendar, moment, is_peak, change, hours):
    elsewhere = at(moment).astimezone(timezone(timedelta(hours=hours)))
    assert calendar.phase(elsewhere, USUAL) == Phase(is_peak, at(change), PhaseSource.CALENDAR)


def test_the_weekday_holidays_of_2027_are_the_official_ones(calendar):
    spans = calendar.peak_spans(at("2027-01-01"), at("2028-01-01"), USUAL)
    year = {date(2027, 1, 1) + timedelta(days) for days in range(365)}
    free = {day for day in year if day.weekday() < 5} - {start.date() for start, _ in spans}
    assert " ".join(f"{day:%m%d}" for day in sorted(free)) == (
        "0101 0205 0208 0209 0210 0211 0212 0405 0503 0504 0505 0609 0915 1001 1004 1005 1006 1007"
    )


def test_a_year_without_a_notice_is_estimated(calendar):
    assert calendar.phase_at(at("2060-10-01 10:00"), USUAL).estimated
    assert not calendar.phase_at(at("2060-10-01 10:00"), USUAL).is_peak
    assert not calendar.phase_at(at("2060-10-01 10:00"), Schedule(days={"2060-10-01": "workday"})).estimated


@pytest.mark.parametrize("moment", ["0001-01-01 00:00", "2500-03-01 10:00", "9999-12-31 23:59"])
def test_beyond_every_calendar_it_is_off_peak(calendar, moment):
    assert calendar.phase_at(at(moment), USUAL) == Phase(False, None, PhaseSource.NONE)


def test_own_days_overrule_the_calendar_and_are_named_as_the_source(calendar):
    schedule = Schedule(days={"2026-12-25": "holiday", "2026-12-27": "workday"})
    sunday = at("2026-12-27 09:00")
    assert calendar.phase(at("2026-12-25 10:00"), schedule) == Phase(False, sunday, PhaseSource.OVERRIDE)
    assert calendar.phase(at("2026-12-26 10:00"), schedule) == Phase(False, sunday, PhaseSource.CALENDAR)
    assert calendar.phase(sunday, schedule) == Phase(True, at("2026-12-27 12:00"), PhaseSource.OVERRIDE)


def test_without_windows_it_is_never_peak(calendar):
    assert calendar.phase(at("2026-12-22 10:00"), Schedule(windows=[])) == Phase(
        False, None, PhaseSource.CALENDAR
    )


def test_spans_are_joined_over_midnight_and_cut_to_fit(calendar):
    schedule = Schedule(windows=["22:00-02:00", "01:00-03:00"])
    assert calendar.peak_spans(at("2026-12-24 02:30"), at("2026-12-28 00:30"), schedule) == [
        (at("2026-12-24 02:30"), at("2026-12-24 03:00")),
        (at("2026-12-24 22:00"), at("2026-12-25 03:00")),
        (at("2026-12-25 22:00"), at("2026-12-26 00:00")),
        (at("2026-12-28 00:00"), at("2026-12-28 00:30")),
    ]


@given(
    st.lists(st.lists(st.integers(0, 23), min_size=2, max_size=2, unique=True), min_size=1, max_size=4),
    st.integers(0, 24 * 14),
)
def test_the_next_change_is_the_first_hour_that_differs(calendar, windows, offset):
    def is_peak(moment):
        inside = any((moment.hour - start) % 24 < (end - start) % 24 for start, end in windows)
        return inside and moment.weekday() < 5

    moment = change = at("2026-11-02") + timedelta(hours=offset)
    while is_peak(change) == is_peak(moment):
        change += timedelta(hours=1)
    assert calendar.phase_at(moment, Schedule(windows=windows)) == Phase(
        is_peak(moment), change, PhaseSource.CALENDAR
    )


def test_json(calendar):
    assert calendar.phase_at(datetime(2026, 12, 22, 1, tzinfo=UTC), USUAL).to_json() == {
        "phase": "peak",
        "nextChangeAt": "2026-12-22T12:00:00+08:00",
        "source": "calendar",
        "estimated": False,
    }


def test_every_source_has_its_own_label():
    assert len({str(source.label) for source in PhaseSource}) == len(PhaseSource)


def test_each_holiday_library_is_loaded_only_when_needed(tmp_path):
    program = """
import sys, datetime, pathlib
from inbox_tray.peak import *
print("chinesedays" in sys.modules)
Calendar(pathlib.Path(sys.argv[1])).phase(datetime.datetime(2026, 12, 31, 17, tzinfo=BEIJING), Schedule())
print("chinesedays" in sys.modules, "holidays" in sys.modules)
"""
    printed = subprocess.check_output([sys.executable, "-c", program, tmp_path], text=True)
    assert printed.split() == ["False", "True", "False"]
