"""Starting and stopping in awkward moments, and what the process leaves on disk."""

import os
import socket
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from tests.support.app import CONTROL_TOKEN, RunningApp
from tests.support.wait import until

posix_only = pytest.mark.skipif(os.name != "posix", reason="Signals and file modes")


def test_a_taken_port_gives_another_and_a_new_token(app):
    before = app.endpoint
    app.stop()
    with socket.create_server(("127.0.0.1", urlsplit(before["url"]).port)):
        with app.output.open("ab") as output:
            app.launch(output)
        until(lambda: app.endpoint["url"] != before["url"])
        assert app.gate("rm -rf build")["decision"] == "defer"
        assert app.request("GET", "/counts", token=before["token"])[0] == 401


def test_of_several_starts_at_once_one_stays_and_the_rest_exit_0(tmp_path):
    starts = [RunningApp(tmp_path) for _ in range(3)]
    try:
        for each in starts:
            each.launch(subprocess.DEVNULL)
        until(lambda: [each.process.poll() for each in starts].count(None) <= 1)
        assert sorted(str(each.process.poll()) for each in starts) == ["0", "0", "None"]
        assert starts[0].gate("rm -rf build")["id"] == 1
    finally:
        for each in starts:
            each.stop()


@posix_only
def test_sigterm_answers_everyone_who_waits_and_lets_nothing_through(app):
    app.post("/config", {"watch": {"enabled": True}})
    raised = app.post("/raise", {"title": "Deploy?"})["id"]
    with ThreadPoolExecutor() as pool:
        script = pool.submit(app.get, f"/item?id={raised}&wait=100")
        bridge = pool.submit(app.get, "/deliveries?host=other&wait=100")
        agent = pool.submit(app.gate, "ls")
        until(lambda: len(app.items()) == 2 and "other" in app.get("/health")["lastHeard"])
        assert app.stop() == 0
        assert agent.result()["decision"] == "defer"
        assert bridge.result() == {"deliveries": []}
        assert script.result()["status"] == "pending"
    assert [item["status"] for item in app.start().items()] == ["pending", "pending"]
    assert "Traceback" not in app.output.read_text()


@posix_only
def test_state_files_are_the_owners_alone(tmp_path):
    home = tmp_path / "made by the app"
    app = RunningApp(tmp_path, env={"INBOX_TRAY_HOME": str(home)})
    app.home, usual = home, os.umask(0)
    try:
        app.start()
    finally:
        os.umask(usual)
    try:
        app.gate("rm -rf build")
        until(lambda: list(home.glob("backups/inbox-*")))
        modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in (home, *home.rglob("*"))}
    finally:
        app.stop()
    assert {"inbox.db", "inbox.db-wal", "config.json", "endpoint.json", "inbox-tray.log"} <= modes.keys()
    assert [name for name, mode in modes.items() if mode & 0o077] == []


def test_tokens_reach_no_log_and_the_control_token_no_file(app):
    hook = app.endpoint["token"]
    for token in (hook, CONTROL_TOKEN):
        for route in ("/counts", "/nowhere", "/item"):
            app.request("GET", f"{route}?token={token}", token=None)
        with socket.create_connection(("127.0.0.1", urlsplit(app.endpoint["url"]).port)) as link:
            link.sendall(f"GET /?token={token} NONSENSE\r\nAuthorization Bearer {token}\r\n\r\n".encode())
            assert b" 400 " in link.recv(100)
    app.stop()
    files = [path for path in app.root.rglob("*") if path.is_file()]
    assert [path.name for path in files if hook.encode() in path.read_bytes()] == ["endpoint.json"]
    assert [path.name for path in files if CONTROL_TOKEN.encode() in path.read_bytes()] == []


@pytest.mark.parametrize("broken", ["backups.back_up", "scheduler.Scheduler.tick"])
def test_a_failure_in_the_background_is_logged_and_shown_and_the_app_runs_on(tmp_path, broken):
    script = (
        "from inbox_tray import cli; from inbox_tray.inbox import backups, scheduler;"
        f"{broken} = lambda *_: 1 / 0; cli.main()"
    )
    with RunningApp(tmp_path, command=(sys.executable, "-c", script)) as app:
        (alert,) = until(lambda: app.get("/health")["alerts"])
        assert "inbox-tray.log" in alert
        assert "ZeroDivisionError" in (app.home / "inbox-tray.log").read_text()
        assert alert in app.output.read_text()
        (app.home / "inbox" / "job.json").write_text('{"title": "Still there?"}')
        until(lambda: app.get("/counts")["pending"])


def test_the_log_rotates(tmp_path):
    script = (
        "import logging, pathlib; from inbox_tray.support import logs; logs.log_to(pathlib.Path('log'));"
        "[logging.warning('x' * 10_000) for _ in range(1000)]"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["log", "log.1", "log.2"]
    assert sum(path.stat().st_size for path in tmp_path.iterdir()) <= 3 * 1024 * 1024
