"""An agent whose bridge is one file in a folder that it loads by itself, so no settings file is edited."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from inbox_tray.agents.base import Agent, Connection, Report
from inbox_tray.agents.bridge_files import bundle, can_guard, sealed
from inbox_tray.agents.versions import find_program
from inbox_tray.support.errors import CannotSave, Problem
from inbox_tray.support.files import cannot_read, delete_files, replace_file
from inbox_tray.support.text import Text

_ENDPOINT_SLOT = "'set by connect'"


class PluginAgent(Agent):
    """Its bridge is `resources/bridges/NAME.js`."""

    program: ClassVar[str]
    plugin_folder: ClassVar[str]
    """In its `home`."""

    @property
    def bridge(self) -> Path:
        return self.home / self.plugin_folder / "inbox-tray.js"

    def connect(self) -> Report:
        if self._installed_bridge() == (wanted := self._wanted_bridge()):
            return Report(to_do=self._problems())
        try:
            replace_file(self.bridge, wanted.encode())
        except CannotSave as problem:  # another program manages the folder, as Nix does
            replace_file(spare := self.paths.data_folder / self.bridge.name, wanted.encode())
            raise Problem(
                Text(
                    "{cause} To connect by hand, put a copy of {spare} there.",
                    cause=problem.text,
                    spare=spare,
                )
            ) from None
        installed = Text("Installed the bridge at {path}.", path=self.bridge)
        return Report((installed,), (self._restart(), *self._problems()))

    def disconnect(self) -> Report:
        if self._installed_bridge() is None:
            return Report()
        delete_files(self.bridge)
        with suppress(OSError):  # they stay if they hold anything else
            self.bridge.parent.rmdir()
            self.home.rmdir()
        return Report((Text("Deleted {path}.", path=self.bridge),), (self._restart(),))

    def inspect(self) -> Connection:
        installed = self.home.is_dir() or find_program(self.program, self.paths) is not None
        try:
            bridge = self._installed_bridge()
        except Problem as problem:
            return Connection(installed, connected=False, problems=(problem.text,))
        if bridge is None:
            return Connection(installed, connected=False)
        if bridge == self._wanted_bridge():
            return Connection(installed, connected=True, problems=self._problems())
        guards = can_guard(bridge, self._endpoint, *self._entry_points())
        return Connection(installed, True, current=guards, problems=self._problems(), upgradable=guards)

    @property
    def _endpoint(self) -> str:
        return json.dumps(str(self.paths.endpoint))

    def _wanted_bridge(self) -> str:
        return sealed(bundle(f"{self.name}.js").replace(_ENDPOINT_SLOT, self._endpoint))

    def _installed_bridge(self) -> str | None:
        try:
            text = self.bridge.read_text("utf-8-sig", errors="replace")
        except FileNotFoundError:
            return None
        except OSError as error:
            raise cannot_read(self.bridge, error.strerror) from None
        if text.strip() and f"Inbox Tray's bridge for {self.label}" not in text:
            raise Problem(
                Text(
                    "{path} is not Inbox Tray's bridge, so it is unchanged. Rename it and try again.",
                    path=self.bridge,
                )
            )
        return text

    def _entry_points(self) -> Iterable[str]:
        """What the agent looks for in a plugin. Without that it runs with no gate."""
        raise NotImplementedError

    def _problems(self) -> tuple[Text, ...]:
        """What makes the agent leave out a bridge that is in place."""
        raise NotImplementedError
