"""Finding an agent's program, and reading its version without touching the person's settings."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path

from inbox_tray.support.paths import Paths
from inbox_tray.support.scratch import scratch_folder

_VERSION = re.compile(r"(?<![\d.])\d+\.\d+\.\d+(?:-?[a-z]+(?:[.-]?\d+)*)?")
_PATIENCE_SECONDS = 20
_RETRY_SECONDS = 600
# The agents' own installers use these, which the PATH of a desktop session often lacks.
_USER_FOLDERS = (".local/bin", ".opencode/bin")
_HOMES = ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP", "DSH_HOME")
_NEEDED_TO_START = ("PATH", "PATHEXT", "SYSTEMROOT", "COMSPEC")

_known: dict[tuple[Path, int, int, int], tuple[str | None, float]] = {}


def find_program(name: str, paths: Paths) -> Path | None:
    folders = (paths.environ.get("PATH", ""), *(str(paths.user_home / each) for each in _USER_FOLDERS))
    found = shutil.which(name, path=os.pathsep.join(filter(None, folders)))
    return Path(found).absolute() if found else None


def version_of(program: Path, paths: Paths) -> str | None:
    """It may block, once for each build of the program. A failure is tried again after some minutes."""
    try:
        real = program.resolve()
        status = real.stat()
    except OSError:
        return None
    # A package manager may give every build the same time of modification.
    key = real, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    version, retry_at = _known.get(key, (None, 0))
    if version is None and time.monotonic() >= retry_at:
        version = _from_package(real, program.stem) or _from_program(program, paths)
        _known[key] = version, time.monotonic() + _RETRY_SECONDS
    return version


def _from_package(real: Path, name: str) -> str | None:
    """The manifest of the npm package that the program belongs to. It serves even if that cannot start."""
    for folder in islice(real.parents, 3):
        with suppress(OSError, ValueError, LookupError, TypeError):
            package = json.loads((folder / "package.json").read_bytes())
            if folder / package["bin"][name] == real:
                return _version_in(package["version"])
    return None


def _from_program(program: Path, paths: Paths) -> str | None:
    """In a home of its own, since even `--version` makes some agents create their folders."""
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW
    else:
        flags = 0
    with (
        suppress(OSError, subprocess.SubprocessError),
        scratch_folder() as home,
        # Not a pipe, which a process that the program leaves behind could hold open.
        tempfile.TemporaryFile() as output,
    ):
        env = {name: paths.environ[name] for name in _NEEDED_TO_START if name in paths.environ}
        subprocess.run(
            [program, "--version"],
            env=env | dict.fromkeys(_HOMES, home),
            cwd=home,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.DEVNULL,
            timeout=_PATIENCE_SECONDS,
            check=True,
            creationflags=flags,
        )
        output.seek(0)
        return _version_in(output.read(1000).decode(errors="replace"))
    return None


def _version_in(text: str) -> str | None:
    found = _VERSION.search(text)
    return found[0] if found else None
