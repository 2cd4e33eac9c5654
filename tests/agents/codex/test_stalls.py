import time
from contextlib import closing
from dataclasses import replace

import pytest

from tests.support.hooked.codex import CodexRig
from tests.support.hooked.model import Outage, Use
from tests.support.hooked.rig import HARMLESS, RISKY

pytestmark = pytest.mark.agent


@pytest.fixture
def rig(app):
    with closing(CodexRig(app)) as rig:
        rig.connect()
        yield rig


def fail(rig, outage, cause):
    rig.model.outage = outage
    rig.begin()
    stall = rig.wait_for_state("stopped", cause).stall
    rig.model.outage = None
    return stall


def test_a_failed_turn_is_seen_and_the_session_goes_on(rig, app):
    rig.start()
    rig.turn(rig.shell(RISKY))
    rig.model.outage = Outage(402, "Insufficient Balance")
    app.decide(1)
    assert "Insufficient Balance" in rig.wait_for_state("stopped", "balance").stall.detail
    rig.wait_for_item(1, delivery="waiting")
    rig.wait_for_item(2, status="pending")
    rig.model.outage = None
    rig.approve(2, rig.shell(RISKY))
    assert (rig.runs, rig.model.times_told("your last turn was cut short")) == (1, 1)

    reset = int(time.time()) + 6
    window = {"used-percent": 100, "window-minutes": 300, "reset-at": reset}
    headers = {f"x-codex-primary-{name}": value for name, value in window.items()}
    limit = Outage(429, "Reached", {"type": "usage_limit_reached", "resets_at": reset}, headers)
    rig.play(cause=lambda: fail(rig, limit, "limit"))
    assert time.time() > reset
    assert rig.model.times_told("your last turn was cut short") == 2
    rig.wait_for_state("idle")

    fail(rig, Outage(500, "Internal server error"), "overload")
    fail(rig, Outage(401, "The key is not valid"), "sign-in")
    rig.play(cause=lambda: app.decide(rig.request_about_a_stall(), note="Try the other way"))
    assert rig.model.times_told("Try the other way") == 1


def test_a_turn_that_fails_without_a_terminal_does_not_look_finished(rig):
    rig.model.outage = Outage(401, "The key is not valid")
    with pytest.raises(AssertionError, match="The key is not valid"):
        rig.headless()
    rig.wait_for_state("stopped", "sign-in")


def test_each_of_its_dialogs_is_seen_until_it_is_answered(rig, app):
    rig.add_mail_server()
    config = rig.home / "config.toml"
    features = "request_permissions_tool = true, plugins = false"
    config.write_text(config.read_text("utf-8").replace("plugins = false", features), "utf-8")
    app.post(
        "/rules/import", {"json": [{"action": "allow", "order": 1, "match": {"tool": "mcp__mail__send"}}]}
    )
    rig.start()

    def answer(words, key):
        rig.wait_for(words)
        rig.wait_for_state("waiting", "prompt")
        rig.press(key)

    permissions = Use("request_permissions", {"permissions": {"network": {"enabled": True}}})
    rig.begin(permissions, rig.shell(rig.hold(), yield_time_ms=30_000))
    answer("grant these permissions", "Enter")
    rig.wait_until_holding()
    rig.wait_for_state("busy")
    rig.play(cause=rig.release)

    rig.begin(rig.prompting_shell(HARMLESS))
    answer(rig.own_prompt, "Escape")
    rig.wait_for_state("idle")

    app.post("/config", {"nativeApproval": "allow"})
    rig.begin(replace(rig.send_mail, args={"to": "someone"}))
    answer("To whom?", "Escape")
    rig.wait_for_state("idle")

    rig.press("BTab")
    rig.wait_for("Plan mode")
    rig.begin("<proposed_plan>\nTidy up\n</proposed_plan>")
    rig.play(cause=lambda: answer("Implement this plan?", "Enter"))
    rig.wait_for_state("idle")
