"""Start at login: an autostart entry on Linux, a launch agent on macOS, a Run value on Windows.

An entry counts only while it starts this copy of the app with this home. One that was left by a copy that
has moved shows as off, and switching it on mends it.
"""

import plistlib
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Protocol
from xml.parsers.expat import ExpatError

from inbox_tray.support.errors import CannotSave, Problem
from inbox_tray.support.files import delete_files, replace_file
from inbox_tray.support.paths import APP_NAME, Paths
from inbox_tray.support.text import Text

_HOME = "INBOX_TRAY_HOME"
_TITLE = "Inbox Tray"


class LoginEntry(Protocol):
    """`add` and `remove` raise a `Problem` when the system refuses."""

    def is_on(self) -> bool: ...

    def add(self) -> None: ...

    def remove(self) -> None: ...


def login_entry(paths: Paths) -> LoginEntry:
    if sys.platform == "win32":
        return RunValue(paths)
    return LaunchAgent(paths) if sys.platform == "darwin" else Autostart(paths)


def _command() -> list[str]:
    # The path is not resolved, since a link is what makes a virtual environment's Python its own.
    # With -P, the folder that the login starts in cannot supply modules.
    return [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-P", "-m", "inbox_tray"]


def _chosen_home(paths: Paths) -> str | None:
    return str(paths.data_folder) if paths.environ.get(_HOME) else None


class Autostart:
    def __init__(self, paths: Paths) -> None:
        self.file = paths.chosen("XDG_CONFIG_HOME", ".config") / "autostart" / f"{APP_NAME}.desktop"
        home = _chosen_home(paths)
        words = ["env", f"{_HOME}={home}", *_command()] if home else _command()
        self._exec = "Exec=" + " ".join(map(_quote_for_desktop, words))

    def is_on(self) -> bool:
        try:
            lines = set(self.file.read_bytes().decode(errors="surrogateescape").splitlines())
        except OSError:
            return False
        # The desktop's own settings switch an entry off in one of these two ways.
        return self._exec in lines and lines.isdisjoint({"Hidden=true", "X-GNOME-Autostart-enabled=false"})

    def add(self) -> None:
        lines = (
            "[Desktop Entry]",
            "Type=Application",
            f"Name={_TITLE}",
            f"Icon={APP_NAME}",
            self._exec,
            "Terminal=false",
        )
        replace_file(self.file, "".join(f"{line}\n" for line in lines).encode(errors="surrogateescape"))

    def remove(self) -> None:
        delete_files(self.file)


def _quote_for_desktop(word: str) -> str:
    """The Desktop Entry specification escapes twice: once for the word, and once for the file's value."""
    if not re.fullmatch(r"[\w./=+-]+", word):
        word = '"' + re.sub(r'["`$\\]', r"\\\g<0>", word) + '"'
    return word.translate(str.maketrans({"\\": r"\\", "\n": r"\n", "\r": r"\r", "\t": r"\t", "%": "%%"}))


class LaunchAgent:
    def __init__(self, paths: Paths) -> None:
        self.file = paths.user_home / "Library" / "LaunchAgents" / f"{APP_NAME}.plist"
        home = _chosen_home(paths)
        self._job = {
            "Label": APP_NAME,
            "ProgramArguments": _command(),
            "EnvironmentVariables": {_HOME: home} if home else {},
            "RunAtLoad": True,
            "LimitLoadToSessionType": "Aqua",
            "ProcessType": "Interactive",  # launchd throttles other jobs, and agents wait for this one
        }

    def is_on(self) -> bool:
        try:
            return bool(plistlib.loads(self.file.read_bytes()) == self._job)
        except (OSError, ValueError, ExpatError):
            return False

    def add(self) -> None:
        replace_file(self.file, plistlib.dumps(self._job))

    def remove(self) -> None:
        delete_files(self.file)


class RunValue:
    _RUN = r"Software\Microsoft\Windows\CurrentVersion\Run"
    # Task Manager switches an entry off here, by an odd first byte.
    _APPROVED = r"Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run"
    _LONGEST = 260

    def __init__(self, paths: Paths) -> None:
        program, *words = _command()
        # As pythonw.exe is to python.exe: the same program with no console.
        windowed = Path(program).with_stem(Path(program).stem + "w")
        if home := _chosen_home(paths):
            words += ["--home", home]  # setting a variable would take a shell, and so a console
        self._line = subprocess.list2cmdline([windowed if windowed.exists() else program, *words])

    def is_on(self) -> bool:
        approval = _read_value(self._APPROVED)
        refused = isinstance(approval, bytes) and int.from_bytes(approval[:1]) % 2
        return _read_value(self._RUN) == self._line and not refused

    def add(self) -> None:
        if len(self._line) > self._LONGEST:
            raise Problem(
                Text("Windows cannot start so long a command at login. Move Inbox Tray to a shorter path.")
            )
        _write_value(self._RUN, self._line)
        _write_value(self._APPROVED, None)

    def remove(self) -> None:
        _write_value(self._RUN, None)
        _write_value(self._APPROVED, None)


def _read_value(key: str) -> object:
    if sys.platform == "win32":
        import winreg

        with suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as opened:
            return winreg.QueryValueEx(opened, _TITLE)[0]
    return None


def _write_value(key: str, value: str | None) -> None:
    """None deletes it."""
    try:
        if sys.platform == "win32":
            import winreg

            with winreg.CreateKey(winreg.HKEY_CURRENT_USER, key) as opened:
                if value is None:
                    with suppress(FileNotFoundError):
                        winreg.DeleteValue(opened, _TITLE)
                else:
                    winreg.SetValueEx(opened, _TITLE, 0, winreg.REG_SZ, value)
    except OSError as error:
        raise CannotSave(
            Text("Windows refused to change what starts at login: {cause}", cause=error.strerror)
        ) from None
