"""Each way to install the app, run outside the checkout on a real desktop with the real harness."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.app import RunningApp
from tests.support.desktop import PrivateDesktop
from tests.support.dsh import Harness
from tests.support.needs import require
from tests.support.wait import until

pytestmark = [pytest.mark.package, pytest.mark.timeout(1200)]

ROOT = Path(__file__).parents[2]
# Read before the tests leave the real home, which has pip's settings and its cache.
FOR_BUILDING = dict(os.environ)


def run(*command, env=FOR_BUILDING, **options):
    done = subprocess.run(command, env=env, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout


@pytest.fixture(scope="module")
def install(tmp_path_factory):
    """Into an environment that has the app's own dependencies and none of the tests'."""
    scripts = tmp_path_factory.mktemp("installed") / "bin"
    run(sys.executable, "-m", "venv", scripts.parent)
    pip = (scripts / "pip", "install", "--no-deps", "--force-reinstall")
    run(*pip, "--no-compile", "--requirement", ROOT / "packaging" / "requirements.lock")

    def install(source):
        run(*pip, source)
        return scripts / "inbox-tray"

    return install


@pytest.fixture
def wheel(install, tmp_path):
    run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", ROOT)
    return install(*tmp_path.glob("dist/*.whl"))


@pytest.fixture
def git_url(install):
    require((ROOT / ".git").exists(), "a git checkout")
    return install(f"git+{ROOT.as_uri()}")


@pytest.fixture
def frozen(tmp_path):
    folders = ("--distpath", tmp_path / "dist", "--workpath", tmp_path / "work")
    run(sys.executable, "-m", "PyInstaller", *folders, ROOT / "packaging" / "inbox-tray.spec")
    return (tmp_path / "dist" / "inbox-tray").rename(tmp_path / "搬 走") / "inbox-tray"


@pytest.mark.parametrize("build", ["wheel", "git_url", "frozen"])
def test_the_whole_loop(build, request, tmp_path):
    command = [request.getfixturevalue(build)]
    with (
        PrivateDesktop() as desktop,
        RunningApp(
            tmp_path, command=command, arguments=(), env=desktop.env, settings={"language": "zh"}
        ) as app,
        Harness(app, tmp_path) as harness,
    ):
        harness.connect()
        session = harness.web().session()
        session.queue_risky()
        session.script_retries()
        desktop.wait_for_notification("rm -rf build")
        desktop.press("批准")
        session.expect_one_run()

        assert app.cli().returncode == 0
        until(lambda: desktop.windows("Inbox Tray"))
        assert "#3" in claude_codes_hook(app, "git push --force")
        assert app.cli("connect", "opencode").returncode == 0
        # New Year's Day in each of the two calendars.
        for moment in ("2026-01-01T10:00+08:00", "2027-01-01T10:00+08:00"):
            assert json.loads(app.cli("peak", "--at", moment, "--json").stdout)["phase"] == "offpeak"
        health = app.get("/health")
        assert (health["screen"], health["alerts"]) == ({"tray": True, "notifications": True}, [])
        app.stop()
        assert "Inbox Tray" in claude_codes_hook(app, "ls")
    assert app.output.read_text() == ""

    # glibc's loader names each library that it opens.
    listed = RunningApp(tmp_path, command=command, env={"LANG": "zh_CN.UTF-8", "LD_DEBUG": "files"}).cli(
        "list"
    )
    assert ("未运行" in listed.stderr, "libc.so" in listed.stderr, "libQt6" in listed.stderr) == (
        True,
        True,
        False,
    )


def claude_codes_hook(app, command):
    """Connect, and run the hook as the agent would. Returns the reason that it gives."""
    assert app.cli("connect", "claude-code").returncode == 0
    hooks = json.loads((app.user_home / ".claude" / "settings.json").read_bytes())["hooks"]
    hook = hooks["PreToolUse"][0]["hooks"][0]
    event = {"session_id": "c1", "cwd": "/app", "tool_name": "Bash", "tool_input": {"command": command}}
    printed = run("/bin/sh", "-c", hook["command"], input=json.dumps(event), env=app.env)
    return json.loads(printed)["hookSpecificOutput"]["permissionDecisionReason"]


def test_the_desktop_entry_is_valid():
    require(shutil.which("desktop-file-validate"), "desktop-file-utils")
    assert run("desktop-file-validate", ROOT / "packaging" / "inbox-tray.desktop") == ""
