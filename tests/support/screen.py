"""For tests of the tray and the notifications, which gather changes on timers before they act."""

import asyncio

from PySide6.QtCore import QTimer

from tests.support.inbox import ask, bash


def queue(inbox, command="rm -rf build", **fields):
    """The id of the item that this command is queued as."""
    item_id = ask(inbox, bash(command, **fields)).id
    assert item_id
    return item_id


def settle(qtbot, owner):
    """Wait until `owner` has nothing left to do, so that a test can also say what did not happen."""

    def is_idle():
        timers = owner.findChildren(QTimer)
        return not any(timer.isActive() for timer in timers) and not asyncio.all_tasks()

    qtbot.waitUntil(is_idle)
