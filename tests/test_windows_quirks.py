"""What is particular to Windows and can be shown on any system. tests/windows has the rest."""

import json
import math
import runpy
import sys
from functools import reduce
from pathlib import Path

import pytest
from PySide6.QtGui import QImageReader

from inbox_tray.agents.codex import Codex
from inbox_tray.agents.hooked.command import HookCommand
from inbox_tray.agents.hooked.dialect import NAMES
from inbox_tray.agents.hooked.hooks_file import HooksFile
from inbox_tray.call import Decision
from inbox_tray.support.models import write_json
from inbox_tray.support.paths import Paths
from inbox_tray.support.place import locate, native
from tests.shell.helpers import WINDOWS, risks
from tests.support.inbox import ask, tool_call

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize(
    ("written", "resolved"),
    [
        (r"\\?\C:\Users\dev\app\x", "C:/Users/dev/app/x"),
        (r"\\.\c:\x", "C:/x"),
        (r"\??\C:\x", "C:/x"),
        ("//?/C:/x", "C:/x"),
        (r"\\?\UNC\files\team\x", "//files/team/x"),
    ],
)
def test_the_long_form_of_a_path_is_the_same_path(written, resolved):
    assert WINDOWS.resolve(written) == resolved


def test_the_long_form_is_inside_the_project_and_the_disk_itself_is_not():
    assert not risks(r"Set-Content -LiteralPath '\\?\C:\Users\dev\app\x' 1", "pwsh")
    assert risks(r"Set-Content -LiteralPath '\\?\C:\Users\dev\x' 1", "pwsh") == {"writes-outside"}
    assert "wipes-disk" in risks(r"Set-Content -LiteralPath '\\.\C:' 1", "pwsh")
    assert not locate(r"\\?\C:\project", "", r"C:\Users\dev").is_outside("C:/project/x")


def test_paths_are_shown_as_their_system_writes_them(inbox):
    assert list(map(native, ("C:/a/b", "//files/team", "/home/a"))) == [r"C:\a\b", r"\\files\team", "/home/a"]
    call = tool_call("write", {"file_path": "../hosts", "content": ""}, cwd=r"D:\code\app")
    assert inbox.get(ask(inbox, call).id).summary == r"write D:\code\hosts"


def test_json_that_is_too_deep_for_pydantic_is_still_written():
    def nested(*values):
        return reduce(lambda inner, _: [inner], range(300), list(values))

    written = write_json(nested("文", math.inf, Decision.PASS))
    assert json.loads(written) == nested("文", None, "pass")


def test_codex_keeps_hooks_that_only_powershell_reads_until_it_is_connected_again(paths):
    agent = Codex(paths)
    agent.command = HookCommand(paths.data_folder, windows=True)
    agent.connect()
    wanted = agent.hooks_path.read_bytes()
    earlier = {
        name: agent.handlers()[name] | {"command": agent.command.line("codex", name)}
        for name in map(NAMES.get, agent.dialect.events)
    }
    HooksFile.read(agent.hooks_path).add(earlier, agent.matchers, paths.connections)
    before = agent.hooks_path.read_bytes()

    agent.refresh()
    found = agent.inspect()
    assert (found.connected, found.current, agent.hooks_path.read_bytes()) == (True, False, before)

    agent.connect()
    assert agent.hooks_path.read_bytes() == wanted != before


def test_with_the_stores_python_bridges_are_given_the_real_folder(tmp_path, monkeypatch):
    """A link stands in for the redirection, which shows in the same way: only in the resolved path."""
    (private := tmp_path / "LocalCache").mkdir()
    (seen := tmp_path / "Local").symlink_to(private)
    environ = {"INBOX_TRAY_HOME": str(seen / "inbox-tray")}
    assert Paths.find(environ).endpoint == seen / "inbox-tray" / "endpoint.json"
    monkeypatch.setattr(sys, "base_prefix", r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3")
    assert Paths.find(environ).endpoint == private.resolve() / "inbox-tray" / "endpoint.json"


@pytest.mark.parametrize(("platform", "kind", "largest"), [("win32", "ico", 256), ("darwin", "icns", 1024)])
def test_the_builds_icon_is_in_the_systems_format(qapp, tmp_path, platform, kind, largest):
    icon = runpy.run_path(str(ROOT / "packaging" / "icons.py"))["icon_for"](platform, tmp_path)
    reader = QImageReader(str(icon), kind.encode())
    pictures = [reader.read() for number in range(reader.imageCount()) if reader.jumpToImage(number)]
    assert (icon.suffix, max(each.width() for each in pictures)) == (f".{kind}", largest)
    assert all(each.pixelColor(each.rect().center()).alpha() for each in pictures)
