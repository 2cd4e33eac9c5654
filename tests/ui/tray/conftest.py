import pytest

from inbox_tray.ui.tray import Tray, presence
from tests.support import screen


@pytest.fixture
def tray(inbox, tasks, monkeypatch):
    monkeypatch.setattr(presence, "_REFRESH_MS", 1)
    tray = Tray(inbox.requests, inbox.prices, inbox.config, inbox.alerts)
    yield tray
    tray.menu.hide()
    tray.close()


@pytest.fixture
def settle(qtbot, tray):
    return lambda: screen.settle(qtbot, tray)
