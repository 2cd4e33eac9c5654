# A folder that needs no Python, and on macOS an app bundle: pyinstaller packaging/inbox-tray.spec
import runpy
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

from inbox_tray import __version__

ROOT = Path(SPECPATH).parent
ICON = runpy.run_path(str(ROOT / "packaging" / "icons.py"))["icon_for"](sys.platform, Path(workpath))
ICON = ICON and str(ICON)

analysis = Analysis(
    [ROOT / "inbox_tray" / "__main__.py"],
    pathex=[ROOT],
    runtime_hooks=[str(ROOT / "packaging" / name) for name in ("frozen_start.py", "frozen_command.py")],
    datas=[
        (ROOT / "resources", "inbox_tray/resources"),
        (ROOT / "i18n" / "*.mo", "inbox_tray/i18n"),
        *collect_data_files("chinesedays"),
        *collect_data_files("desktop_notifier"),
    ],
    hiddenimports=["desktop_notifier.resources"],
    # pydantic has plugins for these, which would bring them along from a development environment.
    excludes=["hypothesis", "mypy", "pytest", "rich", "setuptools", "tkinter"],
)
modules = PYZ(analysis.pure)
# A command needs PyInstaller's other start-up scripts, and ends before the one that loads Qt.
LAST = {"frozen_command": 1, "pyi_rth_pyside6": 2, "__main__": 3}
scripts = sorted(analysis.scripts, key=lambda script: LAST.get(script[0], 0))


def program(name, console):
    return EXE(modules, scripts, exclude_binaries=True, name=name, console=console, icon=ICON)


# A bundle whose program has a console is marked as background-only, and could show no window.
programs = [program("inbox-tray", console=sys.platform != "darwin")]
if sys.platform == "win32":
    # The commands and the hook need a console's streams. The tray app must not open one.
    programs.append(program("inbox-trayw", console=False))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="inbox-tray")

if sys.platform == "darwin":
    # Notifications need a signed bundle with an identifier. PyInstaller signs it ad hoc, which is enough.
    BUNDLE(
        folder,
        name="Inbox Tray.app",
        icon=ICON,
        bundle_identifier="app.inbox-tray",
        version=__version__,
        info_plist={
            "LSUIElement": True,  # in the menu bar, not the Dock
            "NSUserNotificationAlertStyle": "alert",  # banners go away before their buttons are seen
            "CFBundleLocalizations": ["en", "zh_CN"],
        },
    )
