"""Run a command with Python for Windows, under Wine: `python3 packaging/wine.py python -m pytest tests/peak`

It needs Debian 12 on x86-64, and micromamba. What it downloads stays in build/wine. Each run gets a new C:
drive, home and screen, and starts in a copy of the checkout at C:\\src.

Run the tests a folder at a time, because on Windows one time-out ends the whole run. Those that need git,
bash or symbolic links are skipped. Never ship a build that was made under Wine: it holds a stand-in for a
library that Wine lacks.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from environment import ROOT, run
from wine_install import CACHE, PYTHON, install

FOLDERS = ("inbox_tray", "resources", "i18n", "packaging", "tests", "docs")
# A desktop named "shell" has a taskbar with a tray.
REGISTRY = r"""REGEDIT4

[HKEY_CURRENT_USER\Software\Wine]
"Version"="win10"

[HKEY_CURRENT_USER\Software\Wine\Explorer]
"Desktop"="shell"

[HKEY_CURRENT_USER\Software\Wine\Explorer\Desktops]
"shell"="1280x800"

[HKEY_CURRENT_USER\Software\Wine\Fonts\Replacements]
"Tahoma"="Liberation Sans"
"Segoe UI"="Liberation Sans"
"""


def call(*command: str) -> int:
    """The command's exit status."""
    install()
    with drive() as (env, source):
        return call_in(env, source, *command)


def call_in(env: dict[str, str], folder: Path, *command: str) -> int:
    # Under Wine 8, Python dies at its start if its output is a file. So it gets a pipe.
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as relay:
        try:
            streams = {"stdin": subprocess.DEVNULL, "stdout": relay.stdin, "stderr": relay.stdin}
            return subprocess.call(["wine", *command], env=env, cwd=folder, **streams)
        finally:
            _shut_down(env)  # a program that was left behind would hold the pipe open


@contextmanager
def drive() -> Iterator[tuple[dict[str, str], Path]]:
    """A new Windows: the environment that leads to it, and the copy of the checkout there."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # Wine's server would outlive a plain kill
    with tempfile.TemporaryDirectory(prefix="wine-", ignore_cleanup_errors=True) as home, _screen() as screen:
        env = {
            "PATH": os.defpath,
            "LANG": "C.UTF-8",
            "HOME": home,
            "TMPDIR": home,
            "DISPLAY": screen,
            "WINEPREFIX": f"{home}/wine",
            "WINEDEBUG": "-all",
            "WINEPATH": r"C:\Python;C:\Python\Library\bin;C:\Python\powershell",
            # With its debugger, a crash would wait for a click.
            "WINEDLLOVERRIDES": "winedbg.exe,winemenubuilder.exe=;mscms=n,b",
        }
        try:
            yield env, _set_up(env)
        finally:
            _shut_down(env)


def _set_up(env: dict[str, str]) -> Path:
    drive_c, settings = Path(env["WINEPREFIX"], "drive_c"), Path(env["HOME"], "settings.reg")
    settings.write_text(REGISTRY)
    # Or Wine offers to download its .NET and its browser.
    offline = env | {"WINEDLLOVERRIDES": env["WINEDLLOVERRIDES"] + ";mscoree,mshtml="}
    run("wine", "wineboot", "--init", env=offline)
    run("wine", "reg", "import", settings, env=offline)
    run("wineserver", "--wait", env=env)  # the desktop's settings count from the next start
    for library in (CACHE / "system32").glob("*.dll"):
        (target := drive_c / "windows" / "system32" / library.name).unlink(missing_ok=True)
        shutil.copy(library, target)
    (drive_c / "Python").symlink_to(PYTHON)
    (source := drive_c / "src").mkdir()
    for name in FOLDERS:
        shutil.copytree(
            ROOT / name, source / name, ignore=shutil.ignore_patterns("node_modules", "__pycache__")
        )
    for file in filter(Path.is_file, ROOT.glob("[!.]*")):
        shutil.copy(file, source)
    return source


def _shut_down(env: dict[str, str]) -> None:
    """Only the programs of this drive."""
    for option in ("--kill", "--wait"):
        subprocess.call(["wineserver", option], env=env)


@contextmanager
def _screen() -> Iterator[str]:
    # Xvfb picks a free display, and prints its number once it is ready.
    words = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            assert server.stdout
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    sys.exit(call(*sys.argv[1:]))
