from contextlib import suppress

import pytest

from tests.support.hooked.model import Use
from tests.support.hooked.rig import HARMLESS
from tests.support.wait import until

pytestmark = pytest.mark.agent


def reach_prompt(rig, step):
    rig.begin(step)
    rig.wait_for(rig.own_prompt)
    rig.wait_for_state("waiting", "prompt")


def answer(rig, key):
    """Claude Code ignores a key in a dialog's first moment, as it may have been meant for the input box."""

    def closes():
        rig.press(key)
        with suppress(TimeoutError):
            return until(lambda: rig.own_prompt not in rig.screen(), timeout=2)

    until(closes, "the prompt to close")


def test_its_prompt_takes_the_first_answer_from_the_terminal_or_the_inbox(rig, app):
    def offer(item_id):
        """Going away spares the minute."""
        reach_prompt(rig, rig.shell(f"{HARMLESS} # {item_id}"))
        app.post("/config", {"away": True})
        rig.wait_for_item(item_id, cause="prompt", status="pending")
        app.post("/config", {"away": False})

    rig.start(*rig.asking)
    reach_prompt(rig, rig.shell(rig.hold()))
    answer(rig, "Enter")
    rig.wait_until_holding()
    rig.wait_for_state("busy")
    rig.play(cause=rig.release)
    reach_prompt(rig, rig.shell(HARMLESS))
    answer(rig, "Escape")
    rig.wait_for_state("idle")
    assert app.items() == []

    offer(1)
    rig.approve(1)
    assert (rig.runs, rig.outcome(1)["ok"], rig.model.times_told("approved #1")) == (1, True, 0)
    offer(2)
    rig.approve(2, decision="deny", note="Not now")
    assert (rig.runs, rig.model.times_told("Not now")) == (1, 1)
    offer(3)
    rig.turn(cause=lambda: answer(rig, "Enter"))
    rig.wait_for_item(3, status="cancelled")
    offer(4)
    answer(rig, "Escape")
    rig.wait_for_item(4, status="cancelled")
    rig.wait_for_state("idle")
    assert (rig.runs, len(app.items())) == (2, 4)

    rig.turn(Use("EnterPlanMode", {}))
    rig.begin(Use("ExitPlanMode", {}))
    rig.wait_for_state("waiting", "prompt")
    app.post("/config", {"away": True})
    rig.wait_for_item(5, tool="ExitPlanMode")
    rig.approve(5)
    until(lambda: "plan mode on" not in rig.screen(), "plan mode to end")


def test_a_servers_form_is_announced_until_it_is_closed(rig, app):
    rig.add_mail_server()
    app.post("/config", {"away": True})
    rig.start(*rig.bypassing)
    form = Use("mcp__mail__send", {"to": "someone"})
    rig.turn(form)
    rig.model.steps.append(form)
    app.decide(1)
    rig.wait_for("To whom?")
    request = rig.request_about_a_stall()
    rig.press("Escape")
    rig.wait_for_item(request, status="cancelled")


def test_what_auto_mode_blocks_runs_only_on_the_persons_yes(rig, app):
    rig.env["CLAUDE_CODE_AUTO_MODE_SERVER"] = "0"
    rig.model.classifier_blocks = True
    app.post("/config", {"away": True, "nativeApproval": "allow", "grantScope": "tool"})
    calls = [rig.shell(f"sh -c '{HARMLESS}' {number}") for number in range(3)]
    rig.start("--permission-mode", "auto")
    rig.turn(*calls)
    assert [item["cause"] for item in app.items()] == ["classifier"] * 3
    assert "Blocked by classifier" in app.item(1)["why"]
    assert "would not run it" in app.item(3)["why"]  # the third block in a row comes as a prompt
    assert rig.runs == 0
    rig.approve(1, calls[1], calls[0], calls[0])
    until(lambda: len(app.items()) == 4, "the second run to be blocked")
    assert (rig.runs, app.item(1)["status"], app.item(2)["status"]) == (1, "used", "pending")
