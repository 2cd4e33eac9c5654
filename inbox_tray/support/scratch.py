"""The app's own temp folders. Each names its process, so that what a kill leaves behind can be swept."""

import os
import re
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

_NAME = re.compile(r"inbox-tray-(\d{1,9})-\w+")


def scratch_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix=f"inbox-tray-{os.getpid()}-", ignore_cleanup_errors=True)


def sweep_scratch_folders() -> None:
    import psutil

    with suppress(OSError):
        for path in Path(tempfile.gettempdir()).glob("inbox-tray-*"):
            if (name := _NAME.fullmatch(path.name)) and not psutil.pid_exists(int(name[1])):
                shutil.rmtree(path, ignore_errors=True)  # it refuses a link
