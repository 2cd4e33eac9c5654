"""Runs Python's garbage collector on the interface's thread alone.

Left to itself, it runs on whichever thread happens to allocate. A worker that frees a Qt object holds one of
Qt's locks while it waits for Python's. The interface may hold Python's and wait for Qt's, and both then hang.
"""

import gc
import threading

from PySide6.QtCore import QAbstractEventDispatcher, QObject

from inbox_tray.support.memory import full_collection_wanted

_NEW_OBJECTS = 2000
_MIDDLE_EVERY, _FULL_EVERY = 10, 500


class GarbageCollector(QObject):
    """It looks whenever the event loop has run out of work, so an idle app is never woken."""

    def __init__(self) -> None:
        super().__init__()
        self._runs = 0
        self._dispatcher, self._has_collected = QAbstractEventDispatcher.instance(), threading.Event()
        self._has_collected.set()
        gc.disable()
        self._dispatcher.aboutToBlock.connect(self._collect)
        full_collection_wanted.connect(self._wait_for_a_full_one)

    def stop(self) -> None:
        full_collection_wanted.disconnect(self._wait_for_a_full_one)
        self._dispatcher.aboutToBlock.disconnect(self._collect)
        gc.enable()

    def _wait_for_a_full_one(self) -> None:
        """The app's heartbeat wakes the loop within a second."""
        self._has_collected.clear()
        self._has_collected.wait(2)

    def _collect(self) -> None:
        if not self._has_collected.is_set():
            gc.collect()
            self._has_collected.set()
        elif gc.get_count()[0] > _NEW_OBJECTS:
            self._runs += 1
            gc.collect(2 if self._runs % _FULL_EVERY == 0 else 1 if self._runs % _MIDDLE_EVERY == 0 else 0)
