"""Tuning the allocator and the garbage collector."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_M_MMAP_THRESHOLD = -3
_LARGE = 1024 * 1024


def return_large_buffers() -> None:
    """Once glibc has freed a large buffer, it keeps later ones of that size, unless it is given a limit."""
    import ctypes
    import platform

    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, _LARGE)


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work with a time limit. A full collection can outlast it, in whichever thread sets one off."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()
