import pytest

from inbox_tray.peak import Schedule
from inbox_tray.support.errors import Problem
from inbox_tray.support.models import validate


@pytest.mark.parametrize(
    ("given", "stored"),
    [
        ("9:00 - 12:00", "09:00-12:00"),
        ("09：00–12：00", "09:00-12:00"),
        (["09:00", "12:00"], "09:00-12:00"),
        ([9, 12.5], "09:00-12:30"),
        ({"start": "09:00", "end": 12}, "09:00-12:00"),
        ("22:00-00:00", "22:00-24:00"),
        ("24:00-02:00", "00:00-02:00"),
        ("22:00-02:00", "22:00-02:00"),
        ("0-24", "00:00-24:00"),
    ],
)
def test_windows_are_stored_in_one_form(given, stored):
    schedule = validate(Schedule, {"windows": [given]})
    assert schedule.model_dump(mode="json") == {"windows": [stored], "days": {}}
    assert validate(Schedule, schedule.model_dump(mode="json")) == schedule


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"windows": ["09:00"]}, "windows.0: Write the hours as a start and an end"),
        ({"windows": [None]}, "windows.0: Write the hours as a start and an end"),
        ({"windows": ["09:00-24:01"]}, '"24:01" is not a time of day'),
        ({"windows": ["09:60-12:00"]}, '"09:60" is not a time of day'),
        ({"windows": [[True, 12]]}, "is not a time of day"),
        ({"windows": [[-1, 12]]}, "is not a time of day"),
        ({"windows": ["09:00-09:00"]}, "The start and the end are the same"),
        ({"windows": "09:00-12:00"}, "windows: Use a list"),
        ({"windows": ["9-12"] * 49}, "limit of 48"),
        ({"days": {"2027-02-30": "holiday"}}, "2027-02-30.*This is not a date"),
        ({"days": {"2027-02-01": "off"}}, "Use one of 'holiday', 'workday'"),
    ],
)
def test_a_bad_value_is_named(data, message):
    with pytest.raises(Problem, match=message):
        validate(Schedule, data)
