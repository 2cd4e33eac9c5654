import asyncio
import gc
from functools import partial
from unittest.mock import patch

import pytest
from PySide6.QtCore import QEvent

from inbox_tray.support.language import tr
from inbox_tray.support.tasks import Tasks
from inbox_tray.ui.collector import GarbageCollector
from inbox_tray.ui.event_loop import EventLoop
from inbox_tray.ui.kit.style import apply_style
from inbox_tray.ui.language import set_language
from inbox_tray.ui.window import MainWindow


def pytest_itemcollected(item):
    # The offscreen platform warns of each thing that only a window manager can do.
    lacks = ("^This plugin does not support", "No such signal QPlatformNativeInterface::systemTray")
    in_wine = "Failed to create a precise timer"
    item.add_marker(pytest.mark.qt_log_ignore(*lacks, in_wine, extend=True))


@pytest.fixture(autouse=True, scope="module")
def _collected_as_in_the_app(qapp):
    collector = GarbageCollector()
    yield
    gc.collect()  # or a worker might free what these tests left
    collector.stop()


@pytest.fixture(autouse=True)
def _styled_and_in_english(qapp):
    apply_style()
    set_language("en")
    yield
    set_language("en")


@pytest.fixture
def qtbot(qtbot):
    """pytest-qt waits five seconds, which a busy disk can use up."""
    for name in ("waitUntil", "waitSignal", "waitActive"):
        setattr(qtbot, name, partial(getattr(qtbot, name), timeout=60_000))
    return qtbot


@pytest.fixture
def tasks(qapp):
    """Tasks on the app's kind of loop. They advance whenever Qt does, as in `qtbot.waitUntil`."""
    loop, tasks, faults = EventLoop(qapp, already_running=True), Tasks(), []
    loop.set_exception_handler(lambda _, context: faults.append(context))
    asyncio.set_event_loop(loop)
    yield tasks
    for widget in qapp.topLevelWidgets():
        if isinstance(widget, MainWindow):  # or its timer would start a task in a later test
            widget.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    stopping = loop.create_task(tasks.stop())
    while not stopping.done():
        qapp.processEvents()
    with patch.object(qapp, "exit"):  # after an exit, no later wait would see an event
        loop.stop()
    loop.close()
    # Its timers outlive the loop, and Qt crashes if another thread's garbage collection frees them.
    loop._timer.setParent(qapp)
    asyncio._set_running_loop(None)
    asyncio.set_event_loop(None)
    assert not faults


@pytest.fixture
def inbox(open_inbox):
    """As in the app, the language follows the setting."""
    inbox = open_inbox(tr)
    inbox.config.changed.connect(lambda: set_language(inbox.settings.language))
    return inbox
