"""Peak or off-peak, until when, and who says so."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from inbox_tray.support.text import Text


class Source(StrEnum):
    OVERRIDE = "override"
    MANUAL_STOP = "manual-stop"
    PEAK_GUARD = "peak-guard"
    CALENDAR = "calendar"
    NONE = "none"

    @property
    def label(self) -> Text:
        return _LABELS[self]


_LABELS = {
    Source.OVERRIDE: Text("Your setting for this day"),
    Source.MANUAL_STOP: Text("A manual stop in dsh-peak-guard"),
    Source.PEAK_GUARD: Text("The dsh-peak-guard plugin"),
    Source.CALENDAR: Text("The built-in calendar"),
    Source.NONE: Text("No calendar covers this year"),
}


@dataclass(frozen=True, slots=True)
class Phase:
    is_peak: bool
    next_change_at: datetime | None
    source: Source
    estimated: bool = False
    """The answer rests on a year whose holiday schedule is not official yet."""

    def to_json(self) -> dict[str, str | bool | None]:
        return {
            "phase": "peak" if self.is_peak else "offpeak",
            "nextChangeAt": self.next_change_at.isoformat() if self.next_change_at else None,
            "source": self.source.value,
            "estimated": self.estimated,
        }
