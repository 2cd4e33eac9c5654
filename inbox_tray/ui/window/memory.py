"""What the window remembers between runs. Losing it costs nothing, so a failure is not reported."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from inbox_tray.support.errors import Problem
from inbox_tray.support.files import read_json_file, write_json_file
from inbox_tray.support.models import Model, Moment, validate


class _Saved(Model):
    last_seen: Moment | None = None
    is_set_up: bool = False
    knows_wider_away: bool = False
    was_offered_desk_wait: bool = False


class Memory:
    def __init__(self, path: Path, *, is_upgrade: bool = False) -> None:
        """A file from an earlier version shows an upgrade too. The first version kept no such file."""
        self._path, self._saved = path, _Saved(knows_wider_away=not is_upgrade)
        with suppress(Problem, OSError):
            self._saved = validate(_Saved, read_json_file(path))

    @property
    def last_seen(self) -> datetime | None:
        """When the person last had the window in front."""
        return self._saved.last_seen

    @property
    def is_set_up(self) -> bool:
        return self._saved.is_set_up

    @property
    def knows_wider_away(self) -> bool:
        return self._saved.knows_wider_away

    @property
    def was_offered_desk_wait(self) -> bool:
        return self._saved.was_offered_desk_wait

    def keep(self, **facts: object) -> None:
        if (saved := self._saved.model_copy(update=facts)) != self._saved:
            self._saved = saved
            with suppress(Problem):
                write_json_file(self._path, saved.model_dump(mode="json", by_alias=True))
