"""What the tests need in order to run on Windows, and those that cannot. `conftest.py` loads it there."""

import ctypes
import os
from pathlib import Path

import pytest

_PRIVILEGE_NOT_HELD = 1314

LEFT_OUT = {
    "the released homes were recorded on Linux": (
        "upgrade/test_released_home.py",
        "upgrade/test_released_history.py",
    ),
    "Windows always has a display, and takes no language from LANG": (
        "cli/test_commands.py::test_the_commands_follow_the_systems_language",
        "cli/test_commands.py::test_with_no_display",
        "cli/test_commands.py::test_doctor_minds_a_display",
    ),
    "its foreign path is a Windows one": ("preview/test_runner.py::test_another_systems_paths",),
    "it needs a POSIX shell": ("test_docs.py::test_console_examples",),
    "it needs a named pipe on disk": ("preview/test_writes.py::test_a_pipe_is_not_opened",),
    "it names a POSIX system folder": (
        "inbox/test_ungated_agents.py::test_no_rule_can_allow_it[echo {} | sudo tee /etc/claude-code",
    ),
}


def pytest_configure():
    # Offscreen, Qt does not ask Windows for its fonts. Wine keeps none in that folder, and uses its host's.
    fonts = (Path("Z:/usr/share/fonts/truetype/liberation"), Path(os.environ["SYSTEMROOT"], "Fonts"))
    os.environ["QT_QPA_FONTDIR"] = str(next(filter(Path.is_dir, fonts)))
    # Wine starts its desktop on demand. Started by a child, it would hold that child's pipes open for good.
    ctypes.windll.user32.GetDesktopWindow()


def pytest_collection_modifyitems(items):
    for reason, names in LEFT_OUT.items():
        for item in items:
            if item.nodeid.removeprefix("tests/").startswith(names):
                item.add_marker(pytest.mark.skip(reason=f"Not on Windows: {reason}"))


@pytest.fixture(autouse=True)
def _skipped_without_links(monkeypatch):
    """Windows makes symbolic links only for some users. Wine reports success, and makes none."""
    make = Path.symlink_to

    def symlink_to(link, *args, **options):
        try:
            make(link, *args, **options)
        except OSError as error:
            if error.winerror != _PRIVILEGE_NOT_HELD:
                raise
        # pytest marks its newest temp folder with such a link, and does not mind a failure.
        if not (link.is_symlink() or link.name.endswith("current")):
            pytest.skip("This test needs symbolic links")

    monkeypatch.setattr(Path, "symlink_to", symlink_to)
