"""Sessions that exit, and an app that is off, stuck or moved."""

import json
import signal
import socket
from urllib.parse import urlsplit

import pytest

from tests.support.dsh_stand_in import StandIn
from tests.support.hooked.model import Use
from tests.support.hooked.rig import RISKY
from tests.support.wait import until

pytestmark = pytest.mark.agent

HARMLESS = "echo ran >> runs.txt"


def test_an_exited_session_is_told_when_it_resumes_and_not_before(rig, app):
    rig.start()
    rig.turn(rig.shell(RISKY))
    rig.quit("/exit")
    item = rig.wait_for_item(1, sessionState="ended")

    rig.start()  # this process could load the session, and must not
    app.decide(1)
    rig.wait_for_obstacle(1, "The session has exited")
    rig.quit("/exit")
    assert (app.item(1)["delivery"], rig.model.turns_ended) == ("waiting", 1)

    rig.turn(rig.shell(RISKY), cause=lambda: rig.resume(item))
    assert (rig.runs, rig.model.times_told("the user approved #1")) == (1, 1)


def test_a_session_that_is_reopened_another_way_is_told_at_its_first_message(rig, app):
    rig.headless(rig.shell(RISKY))
    rig.wait_for_item(1, sessionState="ended")
    app.decide(1)
    rig.start("--continue")
    rig.wait_for_obstacle(1, "The session has exited")

    rig.begin(rig.shell(rig.hold()), rig.shell(RISKY))
    rig.wait_for_item(1, delivery="delivered")
    rig.turn(cause=rig.release)
    assert (rig.runs, rig.model.times_told("the user approved #1")) == (1, 1)


def test_a_notice_does_not_make_an_undo_final(rig, app):
    rig.start()
    rig.turn(rig.shell(RISKY))
    rig.type("/undo")
    rig.wait_for("reverted")
    app.decide(1, "deny")
    rig.wait_for_obstacle(1, "/undo")
    assert (app.item(1)["delivery"], rig.model.turns_ended) == ("waiting", 1)


def test_a_session_is_guarded_while_the_app_is_off_and_woken_from_another_port(rig, app):
    (rig.project / "notes.txt").write_text("Words in a file")
    app.stop()
    rig.start()
    rig.begin(rig.shell(HARMLESS), Use("read", {"filePath": "notes.txt"}))
    until(lambda: rig.model.turns_ended)
    assert rig.runs == 0
    assert [rig.model.times_told(words) for words in ("is not running", "Words in a file")] == [1, 1]

    app.start()
    rig.turn(rig.shell(RISKY))
    old = app.endpoint["url"]
    app.kill()
    with socket.create_server(("127.0.0.1", urlsplit(old).port)) as taken:
        app.start()
        taken.close()
    assert app.endpoint["url"] != old
    rig.wait_for_item(1, sessionState="idle")
    rig.approve(1, rig.shell(RISKY))
    assert rig.runs == 1


def test_with_pass_when_offline_only_watched_tools_are_refused(rig, app):
    app.post("/config", {"whenOffline": "pass", "watch": {"enabled": True, "tools": ["write", "mcp__mail__send"]}})
    until(lambda: app.endpoint["offline"]["watched"])
    app.stop()
    rig.add_mail_server()
    rig.headless(rig.shell(HARMLESS), Use("write", {"filePath": "a", "content": ""}), Use("mail_send", {}))
    assert (rig.runs, rig.model.times_told("is not running")) == (1, 2)


def test_without_an_endpoint_file_calls_are_refused(rig, app):
    app.stop()
    (app.home / "endpoint.json").unlink()
    rig.headless(rig.shell(HARMLESS))
    assert (rig.runs, rig.model.times_told("cannot be reached")) == (0, 1)


def test_a_reply_that_is_not_understood_lets_nothing_through(rig, app):
    replies = [(200, b"<html>"), (200, b"{}"), (200, b'{"decision": "defer"}'), (500, b'{"decision": "pass"}')]
    steps = [rig.shell(f"{HARMLESS} # {number}") for number in range(len(replies))]
    app.stop()
    with StandIn(app.home / "endpoint.json", lambda route: replies.pop() if route == "gate" else (404, b"{}")):
        rig.headless(*steps)
    assert (replies, rig.runs, rig.model.times_told("is not running")) == ([], 0, len(steps))


def test_an_app_that_is_stuck_counts_as_off(rig, app):
    app.process.send_signal(signal.SIGSTOP)
    try:
        rig.headless(rig.shell(HARMLESS))
    finally:
        app.process.send_signal(signal.SIGCONT)
    assert (rig.runs, rig.model.times_told("is not running")) == (0, 1)


def test_doctor_hears_from_it_and_disconnecting_sets_it_free(rig, app):
    rig.headless(rig.shell(RISKY))
    checks = json.loads(app.cli("doctor", "--json").stdout)["checks"]
    assert [check["state"] for check in checks if check["subject"] == "OpenCode"] == ["ok", "ok"]

    assert app.cli("disconnect", "opencode").returncode == 0
    rig.headless(rig.shell(RISKY))
    assert rig.runs == 1
