"""The window with 5,000 open items. It shares the gate's loop, so what it costs, agents wait for."""

import asyncio
import json
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from tests.benchmark.rig import Figure, scratch
from tests.support.inbox import FakeClock, ask, bash


def window(desktop):
    def once():
        with scratch() as root:
            env = desktop.env | {"HOME": str(root)}
            return json.loads(subprocess.check_output([sys.executable, "-m", __name__], env=env))

    first, again, arrival = (median(times) * 1000 for times in zip(*(once() for _ in range(5)), strict=True))
    yield Figure("Opening the window on 5,000 items, the first time", first, "ms", 300)
    yield Figure("Opening it again", again, "ms", 300)
    yield Figure("The loop's time for a new item, with the window open", arrival, "ms", 10)


async def measure(inbox):
    from inbox_tray.phone import PhoneManager
    from inbox_tray.support.tasks import Tasks
    from inbox_tray.ui.desktop import Desktop

    def queue(number):
        ask(inbox, bash(f"rm -rf build/{number}", session_id=f"s{number % 50}", cwd=f"/srv/p{number % 10}"))

    async def opening():
        """Until the rows have been painted."""
        began = time.perf_counter()
        screen.show_window()
        screen._window.inbox_page.list.seen.clear()
        while not screen._window.inbox_page.list.seen:
            await asyncio.sleep(0.001)
        return time.perf_counter() - began

    for number in range(5000):
        queue(number)
    screen = Desktop(inbox, tasks := Tasks(), PhoneManager(inbox, tasks), print)
    await asyncio.sleep(1)
    first = await opening()
    screen._window.close()
    await asyncio.sleep(1)
    again = await opening()
    await asyncio.sleep(1)
    # Processor time, and apart: the painting and counting that each item sets off later are then included.
    began = time.thread_time()
    for number in range(40):
        queue(5000 + number)
        await asyncio.sleep(0.25)
    each = (time.thread_time() - began) / 40
    await tasks.stop()
    return first, again, each


if __name__ == "__main__":
    from PySide6.QtWidgets import QApplication

    from inbox_tray.support.paths import Paths
    from inbox_tray.ui.event_loop import EventLoop
    from tests.support.inbox import Inbox

    home = Path.home()
    (home / "config.json").write_text("{}")  # a first run would open the window by itself
    with (
        EventLoop(QApplication([])) as loop,
        closing(Inbox(Paths(home, home, home), FakeClock(), str)) as inbox,
    ):
        print(json.dumps(loop.run_until_complete(measure(inbox))))
