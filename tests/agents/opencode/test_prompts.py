"""The watch list, and OpenCode's own prompts."""

import pytest

from tests.support.wait import until

pytestmark = pytest.mark.agent

HARMLESS = "node -p 1 >> runs.txt"


@pytest.fixture
def rig(rig):
    rig.configure(permission={"bash": "ask"})
    return rig


def test_a_watched_call_waits_for_the_person_and_an_aborted_turn_cancels_it(rig, app):
    app.post("/config", {"watch": {"enabled": True}})
    rig.start()
    rig.begin(rig.shell(HARMLESS))
    rig.wait_for_item(1, status="pending", cause="watch")
    assert rig.runs == 0
    rig.approve(1)
    assert (rig.runs, rig.model.times_told("Inbox Tray")) == (1, 0)

    rig.begin(rig.shell(HARMLESS))
    rig.wait_for_item(2, status="pending")
    rig.press("Escape")
    rig.wait_for("again to interrupt")
    rig.press("Escape")
    rig.wait_for_item(2, status="cancelled")
    assert rig.runs == 1


def test_its_own_prompt_is_answered_queued_or_left_to_it(rig, app):
    app.post("/config", {"nativeApproval": "allow"})
    rig.start()
    rig.turn(rig.shell(HARMLESS))
    assert (rig.runs, app.items()) == (1, [])

    app.post("/config", {"nativeApproval": "rule", "away": True})
    rig.turn(rig.shell(HARMLESS))
    rig.wait_for_item(1, status="pending", cause="prompt")
    assert rig.model.times_told("queued this call as #1") == 1
    rig.approve(1, rig.shell(HARMLESS))
    assert rig.runs == 2

    app.post("/config", {"away": False})
    rig.begin(rig.shell(HARMLESS))
    rig.wait_for(rig.own_prompt)
    rig.turn(cause=lambda: rig.press("Enter"))
    assert (rig.runs, len(app.items())) == (3, 1)


def test_parallel_prompts_each_get_their_own_answer_and_the_turn_goes_on(rig, app):
    app.post("/config", {"away": True})
    rig.start()
    rig.turn([rig.shell("node -p 1"), rig.shell("node -p 2"), rig.shell("echo ran >> runs.txt")])
    assert [item["cause"] for item in app.items()] == ["prompt", "prompt"]
    assert [rig.model.times_told(f"queued this call as #{each}") for each in (1, 2)] == [1, 1]
    assert until(lambda: rig.runs) == 1


def test_a_prompt_that_the_bypass_mode_answers_is_not_queued_as_well(rig, app):
    app.post("/config", {"away": True})
    rig.start("--auto")
    rig.turn(rig.shell(HARMLESS), rig.shell(HARMLESS.replace("-p 1", "-p 2")))
    rig.quit("/exit")
    assert (rig.runs, app.items()) == (2, [])
