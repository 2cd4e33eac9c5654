"""Keeps the garbage collector out of work that has a time limit.

A full collection can outlast any of those limits, and is charged to whichever thread happens to set it off.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()
