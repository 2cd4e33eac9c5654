import os
import sys
import time

import hypothesis
import pytest

from inbox_tray.support.paths import Paths
from tests.support import start_up
from tests.support.app import LETS_IT_SLEEP, NO_KEYRING, RunningApp
from tests.support.inbox import FakeClock, Inbox

os.environ["QT_QPA_PLATFORM"] = "offscreen"
hypothesis.settings.load_profile("ci")  # the same examples in every run, and no deadline

if sys.platform == "win32":
    pytest_plugins = ["tests.support.on_windows"]
else:
    collect_ignore = ["windows"]


@pytest.fixture(autouse=True, scope="session")
def _away_from_the_real_home(tmp_path_factory):
    """Whatever a test forgets to pass in, it cannot reach the real user's files or desktop."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(
                ("XDG_", "INBOX_TRAY_", "DSH_", "CLAUDE", "CODEX_", "OPENCODE", "PI_", "DBUS_")
            ):
                patch.delenv(name)
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "LANGUAGE", "LC_ALL", "LC_MESSAGES"):
            patch.delenv(name, raising=False)
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            patch.delenv(name)
        patch.setenv(*NO_KEYRING)
        patch.setenv(*LETS_IT_SLEEP)
        home = str(tmp_path_factory.mktemp("home"))
        for name, value in {"HOME": home, "USERPROFILE": home, "LANG": "C.UTF-8"}.items():
            patch.setenv(name, value)
        yield


@pytest.fixture
def paths(tmp_path):
    user_home, home = tmp_path / "user", tmp_path / "app home"
    for folder in (user_home, home / "inbox"):
        folder.mkdir(parents=True, exist_ok=True)
    return Paths(user_home, home, home)


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def unhurried(monkeypatch):
    """For a test that needs a long line read whole: no time limit runs out, however slow the machine."""
    monkeypatch.setattr(time, "thread_time", lambda: 0.0)


@pytest.fixture
def open_inbox(paths, clock):
    """Opens the inbox in the scratch home. Calling it again is a restart."""
    opened = []

    def open_inbox(translate=str):
        while opened:
            opened.pop().close()
        opened.append(Inbox(paths, clock, translate))
        return opened[0]

    yield open_inbox
    for inbox in opened:
        inbox.close()


@pytest.fixture
def inbox(open_inbox):
    return open_inbox()


@pytest.fixture
def app(tmp_path):
    with RunningApp(tmp_path) as app:
        yield app


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    report.restarts = start_up.take_restarts()  # only a report gets out of an xdist worker
    return report


def pytest_terminal_summary(terminalreporter):
    for reports in terminalreporter.stats.values():
        for report in reports:
            for reason in getattr(report, "restarts", ()):
                terminalreporter.line(f"RESTARTED the agent of {report.nodeid}: {reason}", yellow=True)
