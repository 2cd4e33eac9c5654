"""Harness processes that come and go. Each test has a home and an app of its own."""

import json
import shutil
import socket

import pytest

from tests.support.dsh import RISKY, Session, queued_id
from tests.support.dsh_model import bash, say
from tests.support.dsh_stand_in import StandIn
from tests.support.wait import until

pytestmark = pytest.mark.agent


def test_sessions_that_a_restart_left_cold(alone):
    web = alone.web()
    cold, early, deleted, parent = (web.session() for _ in range(4))
    items = {session: session.queue_risky() for session in (cold, early, deleted)}
    worker = parent.delegate(bash(RISKY), say("I am waiting."))
    items[worker] = queued_id(*worker.results(1))
    until(lambda: parent.told("I am waiting."))
    web.stop()
    (folder,) = (alone.home / "sessions").glob(f"*/{deleted.id}")
    shutil.rmtree(folder)
    for session in (cold, early, worker):
        session.script_retries()

    alone.app.decide(items[early])
    assert alone.app.item(items[early])["delivery"] == "waiting"
    cold.web = early.web = worker.web = alone.web()
    early.expect_one_run()
    for session in (cold, worker):
        alone.app.decide(items[session])
        session.expect_one_run()
    alone.app.decide(items[deleted])
    assert "The session was deleted" in deleted.wait_for(delivery="failed")["deliveryError"]


def test_with_two_processes_each_notice_finds_the_one_that_has_its_session(alone):
    sessions = [alone.web().session(), alone.web().session()]
    # The same session twice running, so that taking turns cannot be right by luck.
    for session in sessions:
        item = session.queue_risky()
        for runs in (1, 2):
            session.script_retries()
            alone.app.decide(item)
            item = queued_id(session.results(2)[1])
            assert (session.runs, len(session.told(RISKY))) == (runs, runs)


def test_the_sdk_profile(alone):
    session = Session(alone, "sdk-1", alone.new_folder())
    session.script(bash(RISKY))
    alone.sdk(session.folder).run("Go on.", session_id=session.id)
    item = queued_id(*session.results(1))
    session.script_retries()
    alone.app.decide(item)
    assert session.expect_one_run() != item


def test_a_headless_run_exits_and_its_notice_waits_for_the_web_app(alone):
    session = alone.headless(bash(RISKY))
    item = queued_id(*session.results(1))
    session.wait_for(sessionState="ended")
    session.script_retries()
    alone.sdk(alone.new_folder())
    alone.app.decide(item)
    until(lambda: "The session is closed" in str(alone.app.item(item)))
    assert alone.app.item(item)["delivery"] == "waiting"
    session.web = alone.web()
    assert session.expect_one_run() != item


def test_a_notice_that_is_offered_again_is_not_delivered_again(alone):
    session = alone.web().session()
    session.run(bash("true"))
    alone.app.stop()
    offer = json.dumps({"deliveries": [{"id": 1, "sessionId": session.id, "text": "Good news"}]}).encode()

    def offer_three_times():
        replies = iter([(200, offer)] * 3)
        gone = (503, b"")
        with StandIn(
            alone.endpoint, lambda route: next(replies, gone) if route == "deliveries" else gone
        ) as app:
            until(lambda: app.routes.count("ack") == 3)

    offer_three_times()
    until(lambda: session.told("Good news"))
    session.wait_until_idle()
    session.web.stop()
    session.web = alone.web()
    offer_three_times()
    before = len(session.model.requests(session.id))
    session.start()
    until(lambda: len(session.model.requests(session.id)) > before)
    assert session.told("Good news") == ["Good news"]


def test_an_entry_that_has_lost_its_settings_still_guards(alone):
    (alone.home / "cordis.patch.yml").write_text(
        "- insert: [{id: inbox-tray, name: ./inbox-tray/bridge.mjs}]"
    )
    session = alone.headless(bash(RISKY))
    assert "cannot be reached" in session.results(1)[0].text
    assert session.runs == 0


def test_proxy_variables_are_ignored(alone):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{closed.getsockname()[1]}"
        model = alone.model.url.removeprefix("http://")
        web = alone.web(HTTP_PROXY=proxy, http_proxy=proxy, NO_PROXY=model, NODE_USE_ENV_PROXY="1")
        assert web.session().queue_risky()


def test_after_disconnecting_the_harness_boots_with_the_users_plugins_and_no_gate(alone):
    assert alone.app.cli("disconnect", "dsh").returncode == 0
    session = alone.web().session()
    session.run(bash(RISKY))
    assert session.runs == 1
    (session.folder / "neighbour-refuses").touch()
    assert session.run(bash(RISKY)) == [(True, "Error: the neighbour refuses")]


def test_a_running_web_app_follows_disconnect_and_connect(alone):
    session = alone.web().session()
    session.queue_risky()
    assert alone.app.cli("disconnect", "dsh").returncode == 0
    session.wait_for(sessionState="ended")
    session.run(bash(RISKY))
    assert session.runs == 1
    alone.connect()
    session.wait_for(sessionState="idle")
    assert queued_id(*session.run(bash(RISKY)))
