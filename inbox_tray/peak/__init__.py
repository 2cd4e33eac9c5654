"""The price calendar: whether a moment is in DeepSeek's peak hours, and when that changes.

`Schedule` is the person's part: the hours, and the days they overrule. `timetable` lays the hours over
China's working days. `Calendar` picks between that and what the dsh-peak-guard plugin says, and names its
source. Nothing here reads the clock or depends on the machine's time zone.
"""

from inbox_tray.peak.calendar import Calendar
from inbox_tray.peak.schedule import BEIJING, Schedule
from inbox_tray.peak.timetable import Phase, PhaseSource

__all__ = ["BEIJING", "Calendar", "Phase", "PhaseSource", "Schedule"]
