"""Runs Python's garbage collector on the interface's thread alone.

Left to itself, it runs on whichever thread happens to allocate. A worker that frees a Qt object holds one of
Qt's locks while it waits for Python's. The interface may hold Python's and wait for Qt's, and both then hang.
"""

import gc

from PySide6.QtCore import QAbstractEventDispatcher, QObject

_NEW_OBJECTS = 2000
_MIDDLE_EVERY, _FULL_EVERY = 10, 500


class GarbageCollector(QObject):
    """It looks whenever the event loop has run out of work, so an idle app is never woken."""

    def __init__(self) -> None:
        super().__init__()
        self._runs = 0
        gc.disable()
        QAbstractEventDispatcher.instance().aboutToBlock.connect(self._collect)

    def stop(self) -> None:
        QAbstractEventDispatcher.instance().aboutToBlock.disconnect(self._collect)
        gc.enable()

    def _collect(self) -> None:
        if gc.get_count()[0] > _NEW_OBJECTS:
            self._runs += 1
            gc.collect(2 if self._runs % _FULL_EVERY == 0 else 1 if self._runs % _MIDDLE_EVERY == 0 else 0)
