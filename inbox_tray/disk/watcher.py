"""Which folders have changed, from Linux's inotify. Other systems give no such guarantee, so they walk.

The kernel queues an event within the writer's own system call, so whatever has happened is in the queue.
The watching libraries hide an overflow, and enter every dependency.
"""

import ctypes
import errno
import os
import struct
import sys
import weakref
from contextlib import suppress

_CHANGES = 0xFCE  # a write, a close after one, new attributes, a move, a creation or a removal
_ONLY_FOLDERS, _NO_LINKS = 0x1000000, 0x2000000
_OVERFLOW, _UNMOUNTED, _WATCH_ENDED = 0x4000, 0x2000, 0x8000
_EVENT = struct.Struct("iIII")


class Watcher:
    def __init__(self) -> None:
        self._folders: dict[int, str] = {}
        self.is_blind = True
        if sys.platform == "linux":
            self._libc = ctypes.CDLL(None, use_errno=True)
            self._queue = self._libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC)
            self.is_blind = self._queue < 0
        if not self.is_blind:
            self._close = weakref.finalize(self, os.close, self._queue)

    def watch(self, folder: str) -> None:
        if self.is_blind:
            return
        number = self._libc.inotify_add_watch(
            self._queue, os.fsencode(folder), _CHANGES | _ONLY_FOLDERS | _NO_LINKS
        )
        if number >= 0:
            self._folders[number] = folder
        elif ctypes.get_errno() not in (errno.ENOENT, errno.ENOTDIR, errno.EACCES):
            self.is_blind = True
            self._close()  # the person's other programs need watches too

    def changed_folders(self) -> set[str] | None:
        """Since the last question. None where any may have changed."""
        if self.is_blind:
            return None
        found, has_lost_some = set[str](), False
        with suppress(BlockingIOError):
            while events := os.read(self._queue, 1 << 16):
                at = 0
                while at < len(events):
                    number, kind, _, name_length = _EVENT.unpack_from(events, at)
                    at += _EVENT.size + name_length
                    has_lost_some |= bool(kind & (_OVERFLOW | _UNMOUNTED))
                    found.add(
                        self._folders.pop(number, "")
                        if kind & _WATCH_ENDED
                        else self._folders.get(number, "")
                    )
        return None if has_lost_some else found - {""}
