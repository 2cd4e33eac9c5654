import json
from datetime import UTC, datetime

import pytest

from inbox_tray.peak import BEIJING, Calendar, Phase, PhaseSource, Schedule
from inbox_tray.peak import calendar as guard

USUAL = Schedule()


def at(time, day=22):
    """A time in December 2026, in which the 22nd is a Tuesday."""
    return datetime.fromisoformat(f"2026-12-{day} {time}").replace(tzinfo=BEIJING)


def stamp(moment):
    return moment and moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%S.000Z")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "dsh-peak-guard").mkdir()
    return tmp_path / "dsh-peak-guard"


@pytest.fixture
def calendar(tmp_path):
    return Calendar(tmp_path)


@pytest.fixture
def report(folder):
    def report(phase, updated, change, action=None, acted=None, encoding="utf-8"):
        state = {"phase": phase, "updatedAt": stamp(updated), "nextChangeAt": stamp(change), "version": 1}
        state["lastAction"] = action and {"kind": action, "at": stamp(acted)}
        (folder / "next").write_text(json.dumps(state), encoding)
        (folder / "next").replace(folder / "state.json")

    return report


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(("phase", "is_peak"), [("peak", True), ("offpeak", False), ("warn", False)])
def test_a_fresh_state_decides(calendar, report, phase, is_peak, encoding):
    report(phase, at("10:00"), at("10:30"), encoding=encoding)
    assert calendar.phase(at("10:04:59"), USUAL) == Phase(is_peak, at("10:30"), PhaseSource.PEAK_GUARD)
    assert calendar.phase_at(at("10:04:59"), USUAL).source is PhaseSource.CALENDAR


@pytest.mark.parametrize(("updated", "change"), [("09:55", "11:00"), ("09:59", "10:00"), ("10:30", "11:00")])
def test_a_state_that_is_old_overtaken_or_from_the_future_is_left_out(calendar, report, updated, change):
    report("offpeak", at(updated), at(change))
    assert calendar.phase(at("10:00"), USUAL) == Phase(True, at("12:00"), PhaseSource.CALENDAR)


@pytest.mark.parametrize(
    "content",
    [
        "",
        '{"phase": "pe',
        "[]",
        '{"phase": "peak"}',
        '{"phase": "peak", "updatedAt": "9999-12-31T23:00:00Z"}',
    ],
)
def test_a_broken_state_leaves_the_last_whole_one_standing(tmp_path, calendar, report, folder, content):
    report("peak", at("20:00"), at("21:00"))
    assert calendar.phase(at("20:00"), USUAL).is_peak
    (folder / "state.json").write_text(content)
    assert calendar.phase(at("20:01"), USUAL).is_peak
    assert calendar.phase(at("20:05"), USUAL).source is PhaseSource.CALENDAR
    assert Calendar(tmp_path).phase(at("20:01"), USUAL).source is PhaseSource.CALENDAR


def test_a_removed_state_counts_no_longer(calendar, report, folder):
    report("peak", at("20:00"), at("21:00"))
    assert calendar.phase(at("20:00"), USUAL).is_peak
    (folder / "state.json").unlink()
    assert not calendar.phase(at("20:00"), USUAL).is_peak


def test_an_unchanged_file_is_read_once(calendar, report, monkeypatch):
    reads, read = [], guard.read_json_file
    monkeypatch.setattr(guard, "read_json_file", lambda path: reads.append(path) or read(path))
    report("peak", at("20:00"), at("21:00"))
    for time in ("20:00", "20:01", "20:02"):
        calendar.phase(at(time), USUAL)
    assert len(reads) == 1


def test_the_calendar_supplies_a_change_beyond_the_plugins_sight(calendar, report):
    report("offpeak", at("20:00"), None)
    assert calendar.phase(at("20:00"), USUAL) == Phase(False, at("09:00", 23), PhaseSource.PEAK_GUARD)


def test_own_days_beat_the_plugin(calendar, report):
    schedule = Schedule(days={"2026-12-23": "holiday"})
    report("offpeak", at("20:00"), at("09:00", 23))
    assert calendar.phase(at("20:00"), schedule).next_change_at == at("09:00", 24)
    report("peak", at("10:00", 23), at("12:00", 23), "stop-manual", at("10:00", 23))
    assert calendar.phase(at("10:00", 23), schedule) == Phase(False, at("09:00", 24), PhaseSource.OVERRIDE)


def test_the_plugins_days_feed_the_calendar(calendar, folder):
    assert calendar.phase(at("10:00"), USUAL).is_peak
    (folder / "config.json").write_text(json.dumps({"days": {"2026-12-22": "holiday", "2026-12-23": []}}))
    assert calendar.phase(at("10:00"), USUAL) == Phase(False, at("09:00", 23), PhaseSource.CALENDAR)
    assert calendar.phase(at("10:00"), Schedule(days={"2026-12-22": "workday"})).is_peak


def test_a_manual_stop_is_peak_until_it_is_resumed(calendar, report):
    report("offpeak", at("13:00"), at("14:00"), "stop-manual", at("12:30"))
    assert calendar.phase(at("13:00"), USUAL) == Phase(True, at("18:00"), PhaseSource.MANUAL_STOP)
    report("offpeak", at("13:01"), at("14:00"), "resume-manual", at("13:01"))
    assert calendar.phase(at("13:01"), USUAL) == Phase(False, at("14:00"), PhaseSource.PEAK_GUARD)


def test_a_manual_stop_ends_when_the_plugins_phase_changes(calendar, report):
    report("peak", at("20:00"), at("20:01"), "stop-manual", at("20:00"))
    assert calendar.phase(at("20:00"), USUAL) == Phase(True, at("20:01"), PhaseSource.MANUAL_STOP)
    report("offpeak", at("20:01"), at("09:00", 23), "stop-manual", at("20:00"))
    assert not calendar.phase(at("20:01"), USUAL).is_peak


def test_a_manual_stop_lasts_through_the_warning(calendar, report):
    report("offpeak", at("13:00"), at("14:00"), "stop-manual", at("13:00"))
    assert calendar.phase(at("13:00"), USUAL).is_peak
    report("warn", at("13:40"), at("14:00"), "stop-manual", at("13:00"))
    assert calendar.phase(at("13:40"), USUAL).source is PhaseSource.MANUAL_STOP


def test_a_manual_stop_that_ended_while_the_app_was_off_is_over(calendar, report):
    report("offpeak", at("19:00"), at("09:00", 23), "stop-manual", at("13:00"))
    assert calendar.phase(at("19:00"), USUAL) == Phase(False, at("09:00", 23), PhaseSource.PEAK_GUARD)
