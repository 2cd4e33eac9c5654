"""The settings in force, kept in step with `config.json`."""

import hashlib
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from inbox_tray.settings import Settings, unfold
from inbox_tray.settings.upgrades import (
    FORMAT_KEY,
    Json,
    UnknownFormat,
    upgraded,
    with_format,
    without_format,
)
from inbox_tray.support.alerts import Alerts
from inbox_tray.support.errors import CannotSave, Conflict, Problem
from inbox_tray.support.files import (
    cannot_read,
    format_json,
    read_json_file,
    replace_file,
    replacing,
    saving,
    write_json_file,
)
from inbox_tray.support.models import validate
from inbox_tray.support.paths import Paths
from inbox_tray.support.signals import Signal
from inbox_tray.support.text import Text, one_line

_TOPIC = "config"
_RESET_TOPIC = "config-reset"


class _Parsed(NamedTuple):
    settings: Settings
    upgrade: Json | None
    """What the file should hold from now on, where an upgrade changed it."""


class Config:
    """Making one only reads. While the file cannot be used, the last good settings stay in force."""

    def __init__(self, paths: Paths, alerts: Alerts | None = None) -> None:
        self._paths = paths
        self._alerts = alerts or Alerts()
        self._stamp: object = None
        self._was_deleted = False
        self._upgrade: Json | None = None
        self._failure: Problem | None = None
        self._timed: Settings | None = None
        self._next_end: datetime | None = None
        self.changed = Signal[[]]()
        self.is_new = self._look() is None
        found = self._read() or (None if self.is_new else self._last_good())
        self._has_settings = found is not None
        self.settings = found or Settings()

    @property
    def problem(self) -> Text | None:
        return self._failure.text if self._failure else None

    def require_known_format(self) -> None:
        """Refuses a start that would put the factory rules in place of the person's."""
        if isinstance(self._failure, UnknownFormat) and not self._has_settings:
            raise self._failure

    def keep(self) -> None:
        """For the running app: make a missing file, save an upgrade, and remember good settings."""
        if self._failure:
            return
        with suppress(CannotSave):  # the app still guards, and the first change says what is wrong
            if self._look() is None:
                self._start_afresh()
            elif self._upgrade and os.access(self._paths.config, os.W_OK):
                self._write(self._upgrade)
        with suppress(CannotSave):
            if self._stamp and self.settings != self._last_good():
                write_json_file(self._paths.last_good_config, with_format(self.settings.to_json()))

    def refresh(self) -> None:
        """Take up a hand edit. It costs one `stat` when there is none."""
        was_deleted, self._was_deleted = self._was_deleted, False
        if self._stamp != (stamp := self._look()):
            self._was_deleted = stamp is None  # perhaps only for a moment, as an editor saves it
            if settings := self._read():
                self._apply(settings)
        elif was_deleted and stamp is None:
            self._apply(Settings())

    def update(
        self, patch: Mapping[str, Any], together_with: Callable[[], object] = lambda: None
    ) -> Settings:
        """If `together_with` raises, the settings stay. It is not called unless they can be saved."""
        self.refresh()
        if self.problem:
            raise Conflict(
                Text("Settings cannot be changed until the file is mended. {cause}", cause=self.problem)
            )
        settings = self.settings.changed(without_format(dict(patch)))
        self._write(settings.to_json(), together_with)
        self._alerts.clear(_RESET_TOPIC)
        self._apply(settings)
        return settings

    def pause(self, now: datetime, minutes: float | None = None) -> None:
        """Without `minutes`, it lasts until `enabled` is set again."""
        self.update({"enabled": False, "pausedUntil": now + timedelta(minutes=minutes) if minutes else None})

    def follow_clock(self, now: datetime) -> None:
        """Ends a timed pause, and removes the rules that have ended."""
        if self._timed is not self.settings:
            ends = (self.settings.paused_until, *(rule.match.until for rule in self.settings.rules))
            self._timed, self._next_end = self.settings, min(filter(None, ends), default=None)
        if self._next_end is None or now < self._next_end:
            return
        self.refresh()
        patch: dict[str, Any] = {"rules": [rule for rule in self.settings.rules if not rule.has_ended(now)]}
        if self.settings.paused_until and self.settings.paused_until <= now:
            patch["enabled"] = True
        try:
            self.update(patch)
        except Problem:  # a file that cannot be saved must not keep the gate open
            self._apply(self.settings.changed(patch))

    def _apply(self, settings: Settings) -> None:
        before, self.settings = self.settings, settings
        self.keep()
        if settings != before:
            self.changed.emit()

    def _start_afresh(self) -> None:
        """Deleting `config.json` asks for the factory settings. It may have been a slip."""
        if self._last_good() not in (None, self.settings):
            told = Text(
                "{path} was deleted, so the factory settings are in force. The earlier ones are in {copy}.",
                path=self._paths.config,
                copy=self._back_up(self._paths.last_good_config),
            )
            self._alerts.show(_RESET_TOPIC, told)
        self._write(self.settings.to_json())

    def _back_up(self, path: Path) -> Path:
        with saving(self._paths.backups):
            content = path.read_bytes()
        copy = self._paths.backups / f"config-{hashlib.sha256(content).hexdigest()[:8]}.json"
        replace_file(copy, content)
        return copy

    def _write(self, data: Json, together_with: Callable[[], object] = lambda: None) -> None:
        if self._upgrade:
            self._back_up(self._paths.config)
        with replacing(self._paths.config, format_json(with_format(data)).encode()):
            together_with()
        self._stamp, self._upgrade = self._look(), None

    def _look(self) -> object:
        """A value that changes with the file. It is None only where there is plainly no file."""
        try:
            status = self._paths.config.stat()
        except OSError as error:
            return None if isinstance(error, FileNotFoundError) and not self._may_be_away() else error.errno
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns

    def _may_be_away(self) -> bool:
        """A link's target and a whole folder come and go with a mount, a sync or a checkout."""
        paths = self._paths
        is_own_folder = paths.config_folder.is_dir() and not paths.config_folder.is_symlink()
        return paths.config.is_symlink() or (not is_own_folder and paths.last_good_config.exists())

    def _read(self) -> Settings | None:
        path = self._paths.config
        self._stamp, self._failure = self._look(), None
        settings = self._upgrade = None
        try:
            if self._stamp:
                settings, self._upgrade = _parse(path)
        except Problem as problem:
            self._failure = problem
            self._alerts.show(
                _TOPIC, Text("{cause} The last good settings stay in force.", cause=problem.text)
            )
            return None
        if settings:
            self._alerts.clear(_RESET_TOPIC)
        if settings and (keys := one_line(", ".join(settings.unknown_keys()), 200)):
            self._alerts.show(
                _TOPIC, Text("{path} has unknown keys, which do nothing: {keys}", path=path, keys=keys)
            )
        else:
            self._alerts.clear(_TOPIC)
        return settings

    def _last_good(self) -> Settings | None:
        with suppress(Problem):
            return _parse(self._paths.last_good_config).settings
        return None


def _parse(path: Path) -> _Parsed:
    if not os.access(path, os.F_OK):
        raise cannot_read(path, Text("It is out of reach. Bring it back, or put a new file in its place."))
    written = read_json_file(path)
    try:
        if not isinstance(written, dict):
            raise Problem(Text("Use a JSON object, in curly brackets."))
        written = unfold(written)
        try:
            current = upgraded(written)
        except UnknownFormat:
            if FORMAT_KEY not in written:  # a slip of the hand can trip an upgrade, and has a better message
                validate(Settings, written)
            raise
        return _Parsed(validate(Settings, current), None if current == without_format(written) else current)
    except Problem as problem:
        raise type(problem)(cannot_read(path, problem.text).text) from None
