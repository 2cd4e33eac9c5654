"""Tuning the allocator and the garbage collector."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from inbox_tray.support.signals import Signal

_M_MMAP_THRESHOLD = -3
_LARGE = 1024 * 1024

full_collection_wanted = Signal[[]]()
"""From a worker, which a listener may keep waiting."""


def return_large_buffers() -> None:
    """Once glibc has freed a large buffer, it keeps later ones of that size, unless it is given a limit."""
    _tell_glibc("mallopt", _M_MMAP_THRESHOLD, _LARGE)


def return_free_memory() -> None:
    """Python keeps freed objects for reuse until a full collection, and glibc until it is told otherwise."""
    if gc.isenabled():
        gc.collect()
    else:  # it is paused, or only the interface's thread may run it
        full_collection_wanted.emit()
    _tell_glibc("malloc_trim", 0)


def _tell_glibc(function: str, *arguments: int) -> None:
    import ctypes
    import platform

    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        getattr(ctypes.CDLL(None), function)(*arguments)


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work with a time limit, or with very many objects. A full collection stops every thread."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()
