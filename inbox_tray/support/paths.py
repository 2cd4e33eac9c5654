"""Where the app and the agents keep their files on this machine."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from inbox_tray.support.windows import as_others_see

APP_NAME = "inbox-tray"
API_PREFIX = "/api/dsh-approval-inbox"
_PACKAGE = Path(__file__).resolve().parent.parent
SHIPPED = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent
"""Holds resources/ and i18n/. A wheel has them inside the package, and a checkout beside it."""


def _in_data_folder(name: str) -> cached_property[Path]:
    return cached_property(lambda paths: paths.data_folder / name)


@dataclass(frozen=True)
class Paths:
    user_home: Path
    config_folder: Path
    data_folder: Path
    environ: Mapping[str, str] = field(default_factory=dict, repr=False)

    last_good_config = _in_data_folder("config.last-good.json")
    database = _in_data_folder("inbox.db")
    activity = _in_data_folder("activity.db")
    copies = _in_data_folder("copies")
    file_history = _in_data_folder("moves.jsonl")
    backups = _in_data_folder("backups")
    connections = _in_data_folder("connections")
    drop_box = _in_data_folder("inbox")
    endpoint = _in_data_folder("endpoint.json")
    control_token_hash = _in_data_folder("control-token.sha256")
    roster = _in_data_folder("agents.json")
    sessions = _in_data_folder("sessions.json")
    phone = _in_data_folder("phone")
    window_state = _in_data_folder("window.json")
    lock = _in_data_folder("app.lock")
    log = _in_data_folder("inbox-tray.log")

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
