"""Where the app and the agents keep their files on this machine."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from inbox_tray.support.windows import as_others_see

APP_NAME = "inbox-tray"
API_PREFIX = "/api/dsh-approval-inbox"
_PACKAGE = Path(__file__).resolve().parent.parent
SHIPPED = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent
"""Holds resources/ and i18n/. A wheel has them inside the package, and a checkout beside it."""


@dataclass(frozen=True)
class Paths:
    user_home: Path
    config_folder: Path
    data_folder: Path
    environ: Mapping[str, str] = field(default_factory=dict, repr=False)

    @classmethod
    def find(cls, environ: Mapping[str, str]) -> "Paths":
        if chosen := environ.get("INBOX_TRAY_HOME"):
            home = as_others_see(Path(chosen).expanduser().absolute())
            return cls(Path.home(), home, home, environ)
        import platformdirs

        folders = platformdirs.PlatformDirs(APP_NAME, appauthor=False)
        config, data = as_others_see(folders.user_config_path), as_others_see(folders.user_data_path)
        return cls(Path.home(), config, data, environ)

    def chosen(self, variable: str, default: str) -> Path:
        """The folder that an environment variable names, or `default` under the user's home."""
        value = self.environ.get(variable)
        return Path(value).expanduser().absolute() if value else self.user_home / default

    @property
    def config(self) -> Path:
        return self.config_folder / "config.json"

    @property
    def last_good_config(self) -> Path:
        return self.data_folder / "config.last-good.json"

    @property
    def database(self) -> Path:
        return self.data_folder / "inbox.db"

    @property
    def activity(self) -> Path:
        return self.data_folder / "activity.db"

    @property
    def copies(self) -> Path:
        return self.data_folder / "copies"

    @property
    def backups(self) -> Path:
        return self.data_folder / "backups"

    @property
    def connections(self) -> Path:
        return self.data_folder / "connections"

    @property
    def drop_box(self) -> Path:
        return self.data_folder / "inbox"

    @property
    def endpoint(self) -> Path:
        return self.data_folder / "endpoint.json"

    @property
    def control_token_hash(self) -> Path:
        return self.data_folder / "control-token.sha256"

    @property
    def roster(self) -> Path:
        return self.data_folder / "agents.json"

    @property
    def phone(self) -> Path:
        return self.data_folder / "phone"

    @property
    def window_state(self) -> Path:
        return self.data_folder / "window.json"

    @property
    def lock(self) -> Path:
        return self.data_folder / "app.lock"

    @property
    def log(self) -> Path:
        return self.data_folder / "inbox-tray.log"
