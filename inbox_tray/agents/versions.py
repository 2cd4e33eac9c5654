"""Finding an agent's program, and how its version stands to those that the tests run."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice
from pathlib import Path

from inbox_tray.support.paths import Paths
from inbox_tray.support.scratch import scratch_folder
from inbox_tray.support.text import Text

_VERSION = re.compile(r"(?<![\d.])\d+\.\d+\.\d+(?:-?[a-z]+(?:[.-]?\d+)*)?")
_PATIENCE_SECONDS = 20
_RETRY_SECONDS = 600
# The agents' own installers use these, which the PATH of a desktop session often lacks.
_USER_FOLDERS = (".local/bin", ".opencode/bin")
_HOMES = ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP", "DSH_HOME")
_NEEDED_TO_START = ("PATH", "PATHEXT", "SYSTEMROOT", "COMSPEC")
_known: dict[tuple[Path, int, int, int], tuple[str | None, float]] = {}


class Support(Enum):
    TESTED = auto()
    NEWER = auto()
    OLDER = auto()
    BROKEN = auto()
    UNKNOWN = auto()


@dataclass(frozen=True)
class Version:
    support: Support
    text: Text
    fix: Text | None = None


@dataclass(frozen=True)
class KnownVersions:
    """An agent declares these, and `connect` and `doctor` do the rest."""

    program: str
    tested: tuple[str, ...]
    """Oldest first, and one for each major version."""
    broken_before: str | None = None

    def installed(self, paths: Paths) -> Version:
        """It may block the first time that it meets a program."""
        program = find_program(self.program, paths)
        if number := program and version_of(program, paths):
            return self.judge(number)
        unknown = Text(
            "Its version is not known, since “{command}” gives none. Tested: {tested}.",
            command=f"{self.program} --version",
            tested=", ".join(self.tested),
        )
        return Version(Support.UNKNOWN, unknown)

    def judge(self, number: str) -> Version:
        found = _order(number)
        if self.broken_before and found[0] < _order(self.broken_before)[0]:
            broken = Text("Version {number} is known not to work with Inbox Tray.", number=number)
            return Version(Support.BROKEN, broken, Text("Upgrade it to {tested}.", tested=self.tested[-1]))
        major = found[0][0]
        tested = next((each for each in self.tested if _order(each)[0][0] >= major), self.tested[-1])
        if found == _order(tested):
            return Version(Support.TESTED, Text("Version {number} is tested.", number=number))
        if found > _order(tested):
            newer = Text("Version {number} is newer than the tested {tested}.", number=number, tested=tested)
            return Version(Support.NEWER, newer)
        older = Text("Version {number} is older than the tested {tested}.", number=number, tested=tested)
        return Version(Support.OLDER, older)


def _order(number: str) -> tuple[tuple[int, ...], bool, str, tuple[int, ...]]:
    """A release comes after its previews. `0.2.1-rc.2` and `0.2.1rc2` are the same."""
    numbers, stage = tuple(map(int, re.findall(r"\d+", number))), "".join(re.findall("[a-z]", number))
    return numbers[:3], not stage, stage, numbers[3:]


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
