"""The versions that the app calls tested are those that these tests run."""

import os
import shlex
from dataclasses import replace

import pytest

from inbox_tray.agents import Hosts
from inbox_tray.agents.versions import Support
from tests.support.dsh import DSH
from tests.support.hooked.rig import PINNED
from tests.support.needs import require
from tests.support.opencode2 import PROGRAM as OPENCODE_2
from tests.support.programs import script

pytestmark = pytest.mark.agent

PROGRAMS = [
    ("dsh", DSH),
    ("claude-code", PINNED / "claude"),
    ("codex", PINNED / "codex"),
    ("opencode", PINNED / "opencode"),
    ("opencode", OPENCODE_2),
]


@pytest.mark.parametrize("wrapped", [False, True], ids=["linked", "wrapped"])
@pytest.mark.parametrize(("name", "program"), PROGRAMS, ids=[name for name, _ in PROGRAMS])
def test_each_pinned_agent_is_the_tested_version(paths, name, program, wrapped):
    """Behind a wrapper there is no manifest to read, so the program itself is asked."""
    require(program and os.path.lexists(program), "the pinned agents")
    command = Hosts(paths).agents[name].versions.program
    start = script(paths, command, f'exec {shlex.quote(str(program))} "$@"')
    if not wrapped:
        start.unlink()
        start.symlink_to(program)
    before = set(paths.user_home.rglob("*"))
    on_path = replace(paths, environ={"PATH": os.pathsep.join([str(start.parent), os.environ["PATH"]])})
    version = Hosts(on_path).agents[name].version()
    assert version.support is Support.TESTED, str(version.text)
    assert set(paths.user_home.rglob("*")) == before
