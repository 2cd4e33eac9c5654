import plistlib
import shutil
import subprocess
import sys

import pytest

from inbox_tray.setup.login import Autostart, LaunchAgent
from inbox_tray.support.paths import Paths
from tests.support.needs import require


@pytest.mark.parametrize("kind", [Autostart, LaunchAgent])
def test_an_entry_is_added_and_removed(paths, kind):
    entry = kind(paths)
    assert not entry.is_on()
    entry.add()
    assert kind(paths).is_on()
    entry.remove()
    entry.remove()
    assert not entry.file.exists()


@pytest.mark.parametrize("kind", [Autostart, LaunchAgent])
def test_an_entry_for_another_copy_is_not_ours(paths, kind, monkeypatch):
    kind(paths).add()
    monkeypatch.setattr(sys, "executable", "/elsewhere/python")
    assert not kind(paths).is_on()


def test_the_desktops_own_switch_counts(paths):
    (entry := Autostart(paths)).add()
    entry.file.write_text(entry.file.read_text() + "Hidden=true\n")
    assert not entry.is_on()


def test_an_awkward_home_makes_a_valid_entry(tmp_path):
    require(shutil.which("desktop-file-validate"), "desktop-file-utils")
    home = tmp_path / '收件 100% "$x"'
    (entry := Autostart(Paths(tmp_path, home, home, {"INBOX_TRAY_HOME": str(home)}))).add()
    assert f'"INBOX_TRAY_HOME={tmp_path}/收件 100%% \\\\"\\\\$x\\\\""' in entry.file.read_text()
    assert subprocess.check_output(["desktop-file-validate", entry.file]) == b""


def test_the_launch_agent_starts_this_copy(paths):
    (entry := LaunchAgent(paths)).add()
    words = plistlib.loads(entry.file.read_bytes())["ProgramArguments"]
    assert subprocess.check_output([*words, "--version"]).startswith(b"inbox-tray")
