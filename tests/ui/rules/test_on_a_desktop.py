"""What needs a window system: dragging, and the window manager's close button."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.desktop import PrivateDesktop
from tests.support.wait import until

pytestmark = [
    pytest.mark.desktop,
    pytest.mark.skipif(sys.platform != "linux", reason="The desktop is Linux's"),
]

TITLE = "Inbox Tray"
# It prints the top left corner of each row.
SHOW_THE_EDITOR = """
import asyncio, json
from pathlib import Path
from inbox_tray.ui.event_loop import EventLoop
from PySide6.QtWidgets import QApplication
from inbox_tray.support.paths import Paths
from inbox_tray.support.tasks import Tasks
from inbox_tray.ui.window import MainWindow
from tests.support.inbox import FakeClock, Inbox

async def show(home):
    window = MainWindow(Inbox(Paths(home, home, home), FakeClock(), str), Tasks())
    window.show_rules()
    while not window.isActiveWindow():
        await asyncio.sleep(0.05)
    rules = window.rules_page.list
    corners = [rules.visualRect(rules.model().index(row)).topLeft() for row in range(4)]
    print(json.dumps([rules.viewport().mapToGlobal(each).toTuple() for each in corners]), flush=True)
    await asyncio.Event().wait()

EventLoop(QApplication([])).run_until_complete(show(Path.home()))
"""


@pytest.fixture
def desktop(tmp_path):
    with PrivateDesktop(tray=None, notifications=False) as desktop:
        env = desktop.env | {"HOME": str(tmp_path), "PYTHONPATH": str(Path(__file__).parents[3])}
        with subprocess.Popen(
            [sys.executable, "-c", SHOW_THE_EDITOR], env=env, stdout=subprocess.PIPE
        ) as app:
            try:
                desktop.rows = json.loads(app.stdout.readline())
                yield desktop
            finally:
                app.kill()


def test_a_rule_is_dragged_to_a_new_place(desktop, tmp_path):
    def order():
        return [rule["id"] for rule in json.loads((tmp_path / "config.json").read_bytes())["rules"]]

    first, second, third, *rest = before = order()
    (x, start), (_, end) = desktop.rows[0], desktop.rows[3]
    desktop.run("xdotool", "mousemove", x + 100, start + 20, "mousedown", 1)
    for y in range(start + 20, end + 8, 4):
        desktop.run("xdotool", "mousemove", "--sync", x + 101, y)
    desktop.run("xdotool", "mouseup", 1)
    until(lambda: order() != before, "the drop")
    assert order() == [second, third, first, *rest]


def test_the_close_button_asks_about_a_draft(desktop):
    desktop.keys("Return", "x", "alt+F4")
    until(lambda: len(desktop.windows(TITLE)) == 2, "the question")
