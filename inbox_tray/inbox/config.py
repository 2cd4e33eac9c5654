"""The settings in force, kept in step with `config.json`."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from inbox_tray.inbox.alerts import Alerts
from inbox_tray.settings import Settings, unfold
from inbox_tray.support.errors import CannotSave, Conflict, Problem
from inbox_tray.support.files import cannot_read, read_json_file, write_json_file
from inbox_tray.support.models import validate
from inbox_tray.support.paths import Paths
from inbox_tray.support.signals import Signal
from inbox_tray.support.text import Text, one_line

_TOPIC = "config"


class Config:
    """Making one only reads. A broken file is never overwritten, and the last good settings stay in force."""

    def __init__(self, paths: Paths, alerts: Alerts | None = None) -> None:
        self._paths = paths
        self._alerts = alerts or Alerts()
        self._stamp: object = None
        self._is_gone = False
        self.changed = Signal[[]]()
        self.problem: Text | None = None
        self.is_new = not paths.config.exists()
        self.settings = self._read() or self._last_good() or Settings()

    def keep(self) -> None:
        """For the running app: make the file at the first start, and remember good settings."""
        with suppress(CannotSave):  # the app still guards, and the first change says what is wrong
            if not self._paths.config.exists():
                self._write(self.settings)
            if self.settings != self._last_good():
                write_json_file(self._paths.last_good_config, self.settings.to_json())

    def refresh(self) -> None:
        """Take up a hand edit. It costs one `stat` when there is none."""
        was_gone, self._is_gone = self._is_gone, False
        if self._stamp != (stamp := self._look()):
            self._is_gone = stamp is None  # perhaps only for a moment, as an editor saves it
            if settings := self._read():
                self._apply(settings)
        elif was_gone and stamp is None:
            self._apply(Settings())
            self.keep()

    def update(self, patch: Mapping[str, Any]) -> Settings:
        self.refresh()
        if self.problem:
            raise Conflict(
                Text("Settings cannot be changed until the file is mended. {cause}", cause=self.problem)
            )
        settings = self.settings.changed(patch)
        self._write(settings)
        self._apply(settings)
        return settings

    def _apply(self, settings: Settings) -> None:
        if settings != self.settings:
            self.settings = settings
            self.keep()
            self.changed.emit()

    def _write(self, settings: Settings) -> None:
        write_json_file(self._paths.config, settings.to_json())
        self._stamp = self._look()

    def _look(self) -> object:
        try:
            status = self._paths.config.stat()
        except OSError:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns

    def _read(self) -> Settings | None:
        path = self._paths.config
        self._stamp, self.problem = self._look(), None
        try:
            settings = _parse(path) if self._stamp else None
        except Problem as problem:
            self.problem = problem.text
            self._alerts.show(
                _TOPIC, Text("{cause} The last good settings stay in force.", cause=problem.text)
            )
            return None
        if settings and (keys := one_line(", ".join(settings.unknown_keys()), 200)):
            self._alerts.show(
                _TOPIC, Text("{path} has unknown keys, which do nothing: {keys}", path=path, keys=keys)
            )
        else:
            self._alerts.clear(_TOPIC)
        return settings

    def _last_good(self) -> Settings | None:
        """Deleting `config.json` is how a person starts afresh, so the copy counts only beside it."""
        with suppress(Problem):
            return _parse(self._paths.last_good_config) if self._stamp else None
        return None


def _parse(path: Path) -> Settings:
    data = read_json_file(path)
    try:
        return validate(Settings, unfold(data) if isinstance(data, dict) else data)
    except Problem as problem:
        raise cannot_read(path, problem.text) from None
