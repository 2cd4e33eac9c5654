"""`endpoint.json`: where the app listens, and what a bridge does when it gets no answer there."""

from contextlib import suppress
from urllib.parse import urlsplit

from inbox_tray.agents import tools
from inbox_tray.core import Home
from inbox_tray.settings.config import Config
from inbox_tray.support.alerts import Alerts
from inbox_tray.support.errors import CannotSave, Problem
from inbox_tray.support.files import read_json_file, write_json_file
from inbox_tray.support.paths import Paths
from inbox_tray.support.text import Text, Translate


def last_port(paths: Paths) -> int:
    """The port of the last run, which scripts may have kept, or 0."""
    with suppress(Problem, KeyError, TypeError, ValueError):
        return urlsplit(str(read_json_file(paths.endpoint)["url"])).port or 0
    return 0


class Endpoint:
    def __init__(self, config: Config, alerts: Alerts, home: Home, translate: Translate, port: int) -> None:
        self._config, self._alerts, self._home, self._translate = config, alerts, home, translate
        self._written: object = None
        self.url = f"http://127.0.0.1:{port}"

    def write(self, *, unguarded: bool = False) -> None:
        content = {"url": self.url, "token": self._home.tokens.hook, "offline": self._policy(unguarded)}
        if content == self._written and self._home.paths.endpoint.exists():
            return
        try:
            write_json_file(self._home.paths.endpoint, content)
        except CannotSave as problem:
            self._alerts.show("endpoint", problem.text)
        else:
            self._written = content
            self._alerts.clear("endpoint")

    def _policy(self, unguarded: bool) -> dict[str, object]:
        settings, own_names = self._config.settings, self._home.hosts.own_names
        # A bridge has no clock for a timed pause, which would then last as long as the app stays off.
        guarded = (settings.enabled or bool(settings.paused_until)) and not unguarded
        reason = Text(
            "Inbox Tray, which checks this agent's calls, is not running, so this call did not run. "
            "Tell the user to start Inbox Tray."
        )
        return {
            # A question changes nothing, and the agent's own dialog can put it.
            "readOnly": own_names((*tools.READ_ONLY, *settings.question_tools)),
            "watched": own_names(settings.watch.tools) if guarded and settings.watch.enabled else [],
            "others": settings.when_offline if guarded else "pass",
            "reason": self._translate(reason),
        }
