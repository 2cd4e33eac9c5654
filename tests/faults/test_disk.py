"""A disk that takes no more."""

import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from tests.support.app import RunningApp
from tests.support.dsh import sandbox_works
from tests.support.needs import require
from tests.support.wait import until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It limits another process's writes")


@contextmanager
def refusing_writes(app):
    """With no file allowed to pass zero bytes, every write fails, also for root."""
    until(lambda: list(app.home.glob("backups/inbox-*")))
    process = psutil.Process(app.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, usual)


def test_risky_calls_are_refused_with_the_reason_and_it_recovers_by_itself(app):
    app.decide(app.gate("rm -rf approved")["id"])
    waiting = app.gate("rm -rf waiting")["id"]
    settings = (app.home / "config.json").read_bytes()
    with refusing_writes(app):
        assert app.gate("ls")["decision"] == "pass"
        for command in ("rm -rf new", "rm -rf approved"):
            verdict = app.gate(command)
            assert (verdict["decision"], "free space" in verdict["reason"]) == ("deny", True)
        for route, body in [
            ("/decide", {"id": waiting, "decision": "approve"}),
            ("/raise", {"title": "Deploy?"}),
            ("/config", {"away": True}),
        ]:
            status, reply = app.request("POST", route, body)
            assert (status, "free space" in reply["error"]) == (507, True)
        assert "Risky calls are refused" in app.get("/health")["alerts"][0]
        assert [item["status"] for item in app.items()] == ["approved", "pending"]
    until(lambda: not app.get("/health")["alerts"])
    assert (app.home / "config.json").read_bytes() == settings
    assert [app.gate("rm -rf approved")["decision"] for _ in range(2)] == ["allow", "defer"]
    app.kill()
    assert [item["status"] for item in app.start().items()] == ["used", "pending", "pending"]


def test_a_dropped_file_waits_for_the_disk(app):
    dropped = app.home / "inbox" / "job.json"
    with refusing_writes(app):
        dropped.write_text('{"title": "Which region?"}')
        until(lambda: app.get("/health")["alerts"])
        assert dropped.exists()
    assert until(app.items)[0]["title"] == "Which region?"


def test_it_starts_when_its_own_output_goes_to_a_full_disk(tmp_path):
    app = RunningApp(tmp_path, arguments=())
    with Path("/dev/full").open("wb") as full:
        app.launch(full, token=None)
    try:
        until((app.home / "endpoint.json").exists)
        call = {"sessionId": "s1", "tool": "bash", "args": {"command": "ls"}}
        assert app.request("POST", "/gate", call, token=app.endpoint["token"])[1]["decision"] == "pass"
    finally:
        app.stop()


def test_a_start_on_a_read_only_disk_says_so_and_harms_nothing(app):
    require(sandbox_works(), "bubblewrap")
    app.gate("rm -rf build")
    app.stop()
    read_only = [shutil.which("bwrap"), "--dev-bind", "/", "/", "--ro-bind", app.home, app.home]
    done = subprocess.run(
        [*read_only, *app.command, "--headless"], env=app.env, capture_output=True, text=True
    )
    assert (done.returncode, "Read-only file system" in done.stderr, "Traceback" in done.stderr) == (
        1,
        True,
        False,
    )
    assert len(app.start().items()) == 1
