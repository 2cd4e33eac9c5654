"""China's public holidays. Each library is imported only when a year needs it."""

from dataclasses import dataclass
from datetime import date
from functools import lru_cache


@dataclass(frozen=True, slots=True)
class Year:
    holidays: frozenset[date]
    official: bool


@lru_cache(maxsize=16)
def look_up(year: int) -> Year | None:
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
