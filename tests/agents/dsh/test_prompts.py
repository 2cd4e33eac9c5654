"""The harness's own approval prompt: leaving the sandbox, `nativeApproval` and Away."""

import pytest

from tests.support.dsh import RISKY, queued_id, sandbox_works
from tests.support.dsh_model import bash
from tests.support.wait import until

pytestmark = pytest.mark.agent

WIDER = {"sandbox_permissions": "danger-full-access", "justification": "It needs more room"}
HARMLESS = "echo ran >> runs.txt"


@pytest.fixture(scope="module")
def confining(harness, web):
    """Where the machine can make no sandbox, this harness runs only the calls that have left it."""
    return web if sandbox_works() else harness.web(DSH_PERMISSION_MODE="workspace-write")


@pytest.fixture
def confined(app, confining):
    return confining.session()


@pytest.fixture
def asking(session):
    """A session in which another plugin has the harness prompt for every call."""
    (session.folder / "neighbour-asks").touch()
    return session


def test_leaving_the_sandbox_is_queued_and_not_asked_again(app, harness, confined):
    outside = harness.new_folder("outside") / "made.txt"
    leave = bash(f"echo ran >> '{outside}'", **WIDER)
    item = queued_id(*confined.run(leave))
    confined.script(leave, leave)
    app.decide(item)
    retry, again = confined.results(2)
    assert not retry.failed
    assert queued_id(again) != item
    assert outside.read_text() == "ran\n"


def test_one_approval_answers_both_prompts_of_a_call(app, confined):
    (confined.folder / "neighbour-asks").touch()
    item = queued_id(*confined.run(bash(RISKY, **WIDER)))
    confined.script_retries(**WIDER)
    app.decide(item)
    assert confined.expect_one_run() != item


def test_a_subagent_cannot_leave_the_sandbox_so_its_root_is_told(app, confined):
    worker = confined.delegate(bash(RISKY, **WIDER))
    item = queued_id(*worker.results(1))
    until(lambda: confined.told(worker.id))
    confined.wait_until_idle()
    confined.script_retries(**WIDER)
    app.decide(item)
    assert confined.expect_one_run() != item


def test_by_default_the_prompt_is_left_to_the_harness(asking):
    asking.start(bash("git --version; git status"))
    prompt = asking.prompt()
    assert prompt["request"]["reason"] == "the neighbour asks"
    asking.web.answer(prompt, "rejected")
    assert asking.results(1) == [(True, 'Error: the user rejected tool "bash"')]


def test_the_users_own_allow_rule_answers_the_prompt(app, asking):
    rule = {"id": "mine", "action": "allow", "match": {"contains": "runs.txt"}}
    app.post("/rules/import", {"json": [rule], "mode": "merge"})
    asking.run(bash(HARMLESS))
    assert asking.runs == 1


def test_allow_answers_every_prompt_and_still_queues_what_is_risky(app, asking):
    app.post("/config", {"nativeApproval": "allow"})
    harmless, risky = asking.run(bash(HARMLESS), bash(RISKY))
    assert not harmless.failed
    assert queued_id(risky)
    assert asking.runs == 1


def test_defer_queues_the_prompt_and_one_approval_is_one_run(app, asking):
    app.post("/config", {"nativeApproval": "defer"})
    (refused,) = asking.run(bash(HARMLESS))
    assert "rejected" not in refused.text
    asking.script(bash(HARMLESS), bash(HARMLESS))
    app.decide(queued_id(refused))
    assert asking.expect_one_run() != queued_id(refused)


def test_away_approves_routine_work_and_queues_the_rest(app, asking):
    app.post("/config", {"away": True})
    routine, unknown = asking.run(bash("git status"), bash("./mystery"))
    assert not routine.failed
    assert app.item(queued_id(unknown))["args"]["command"] == "./mystery"
