"""Which folder a path leads to. A bridge sends its own answer, which shows whether it sees the app's disk.

The command hook and client.mjs work out the same value, and docs/http-api.md describes it.
"""

import os
import sys


def folder_id(path: str) -> str | None:
    """`DEVICE:INODE`, which a bind mount keeps and a copy does not. None where the folder is not there."""
    try:
        status = os.stat(path)  # noqa: PTH116 (to `Path`, an empty path is the app's own directory)
    except (OSError, ValueError):
        return None
    # Versions of Python and Node.js disagree on a Windows volume's number, and on the sign of a device's.
    device = 0 if sys.platform == "win32" else status.st_dev % 2**32
    return f"{device}:{status.st_ino % 2**64}"
