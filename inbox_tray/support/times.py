"""Times and ages in words, by this computer's clock."""

import math
import time
from collections.abc import Callable, Collection
from datetime import datetime, timedelta

from inbox_tray.support.text import Text, counted, verbatim

Clock = Callable[[], datetime]

_WEEKDAYS = (Text("Mon"), Text("Tue"), Text("Wed"), Text("Thu"), Text("Fri"), Text("Sat"), Text("Sun"))
_MONTHS = (
    *(Text("Jan"), Text("Feb"), Text("Mar"), Text("Apr"), Text("May"), Text("Jun")),
    *(Text("Jul"), Text("Aug"), Text("Sep"), Text("Oct"), Text("Nov"), Text("Dec")),
)


def clock_time(moment: datetime, now: datetime) -> Text:
    """`12:00` today, `Tue 09:00` within a week, and otherwise with the date."""
    local = moment.astimezone()
    days, time = (local.date() - now.astimezone().date()).days, f"{local:%H:%M}"
    if days == 0:
        return verbatim(time)
    if abs(days) < 7:
        return Text("{day} {time}", day=_WEEKDAYS[local.weekday()], time=time)
    return Text("{month} {day} {time}", month=_MONTHS[local.month - 1], day=local.day, time=time)


def age(moment: datetime, now: datetime) -> Text:
    minutes = (now - moment) // timedelta(minutes=1)
    if minutes < 1:
        return Text("just now")
    if minutes < 60:
        return Text("{minutes} min ago", minutes=minutes)
    if minutes < 24 * 60:
        return Text("{hours} h ago", hours=minutes // 60)
    return counted(minutes // (24 * 60), "1 day ago", "{count} days ago")


def duration(span: timedelta) -> Text:
    """Rounded up to the minute, so that a countdown never shows zero."""
    hours, minutes = divmod(max(1, math.ceil(span / timedelta(minutes=1))), 60)
    if hours >= 48:
        return Text("{count} days", count=round(hours / 24))
    if not hours:
        return Text("{minutes} min", minutes=minutes)
    if not minutes:
        return Text("{hours} h", hours=hours)
    return Text("{hours} h {minutes} min", hours=hours, minutes=minutes)


class SteadyClock:
    """For deleting by age. It believes a jump of the clock only once that has lasted."""

    seconds_to_believe = 600.0

    def __init__(self, clock: Clock, earlier: Collection[datetime]) -> None:
        """`earlier` are times from before this start. The latest of them may come from a jump too."""
        latest = max(earlier, default=clock())
        lasted = (each for each in earlier if (latest - each).total_seconds() > self.seconds_to_believe)
        self._clock, self._known, self._known_at = clock, max(lasted, default=latest), time.monotonic()
        self._jumped_at: float | None = None

    def __call__(self) -> datetime:
        now, ticks = self._clock(), time.monotonic()
        expected = self._known + timedelta(seconds=ticks - self._known_at)
        if now - expected > timedelta(hours=1):
            self._jumped_at = self._jumped_at or ticks
            if ticks - self._jumped_at < self.seconds_to_believe:
                return expected
        self._known, self._known_at, self._jumped_at = now, ticks, None
        return now
