"""What the dsh-peak-guard plugin leaves in its folder. The files are only ever read."""

import stat
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Annotated, Any, Generic, Literal

from pydantic import AfterValidator, AwareDatetime, Field

from inbox_tray.peak.schedule import BEIJING, DayKind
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
