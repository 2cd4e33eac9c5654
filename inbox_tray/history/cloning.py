"""Copying a file by sharing its blocks, which takes no time and no room until one side changes."""

import ctypes
import os
import sys
from pathlib import Path

_FICLONE = 0x40049409


def clone(source: int, target: Path) -> bool:
    """From an open file to a new one. False where the file system cannot, which may leave `target` empty."""
    if sys.platform == "darwin":
        at_cwd = -2
        is_cloned = ctypes.CDLL(None).fclonefileat(source, at_cwd, os.fsencode(target), 0) == 0
        if is_cloned:
            target.chmod(0o600)
        return bool(is_cloned)
    if sys.platform == "linux":
        import fcntl

        descriptor = os.open(target, os.O_WRONLY | os.O_CREAT, 0o600)
        try:
            fcntl.ioctl(descriptor, _FICLONE, source)
            return True
        except OSError:
            return False
        finally:
            os.close(descriptor)
    return False
