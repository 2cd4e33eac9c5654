"""The real pi and the real app. Each test starts both, so it tells a whole story."""

from contextlib import closing

import pytest

from inbox_tray.agents.versions import version_of
from tests.support.hooked.model import Use
from tests.support.hooked.rig import FAILING, HARMLESS, RISKY
from tests.support.opencode_stalls import RESUMED
from tests.support.outages import NO_BALANCE, Outage
from tests.support.pi import PiRig
from tests.support.states import stall_request, wait_for_state
from tests.support.wait import until

pytestmark = pytest.mark.agent


@pytest.fixture
def rig(app):
    with closing(PiRig(app)) as rig:
        rig.connect()
        yield rig


def wait_for(rig, state, **fields):
    return wait_for_state(rig.app, rig.session, state, **fields)


def test_an_approval_wakes_it_runs_once_and_has_its_outcome(rig):
    risky = rig.shell(f"{RISKY}; {FAILING}")
    rig.open()
    rig.turn(risky)
    rig.wait_for_item(1, status="pending", host="pi", title="Tidy up")
    assert rig.runs == 0
    rig.approve(1, risky)
    outcome = rig.outcome(1)
    assert (rig.runs, outcome["ok"], outcome["exitCode"]) == (1, False, 3)
    assert wait_for(rig, "idle", closing="Done.")["prompt"].startswith("Go on with part 1")
    (rig.project / "scrap").mkdir()
    rig.turn(risky)
    rig.wait_for_item(2, status="pending")
    assert rig.runs == 1


def test_a_notice_reaches_a_busy_session_and_one_that_is_resumed(rig):
    rig.open()
    rig.begin(rig.shell(RISKY), rig.shell("git push --force"), rig.shell(rig.hold()))
    rig.wait_until_holding()
    rig.app.decide(2, "deny", note="Not tonight.")
    rig.release()
    until(lambda: rig.model.times_told("Not tonight."), "the notice")
    wait_for(rig, "idle")
    rig.press("C-d")
    wait_for(rig, "ended")
    rig.app.decide(1)
    rig.turn(rig.shell(RISKY), cause=lambda: rig.resume(rig.app.item(1)))
    assert (rig.runs, rig.model.times_told("Not tonight.")) == (1, 1)


def test_a_stop_a_retry_and_a_kill_are_each_told(rig):
    rig.open()
    rig.begin(NO_BALANCE._replace(code="insufficient_quota"))  # pi would retry any other `api_error`
    assert NO_BALANCE.message in wait_for(rig, "stopped", cause="balance")["detail"]
    rig.approve(stall_request(rig.app, rig.session))
    wait_for(rig, "idle")
    assert rig.model.times_told(RESUMED) == 1

    rig.begin(Outage(503, "Overloaded"))
    wait_for(rig, "waiting", cause="retry")
    rig.press("Escape")
    wait_for(rig, "idle")

    rig.begin(rig.shell(rig.hold()))
    rig.wait_until_holding()
    rig.kill_agent()
    wait_for(rig, "stopped", cause="killed")


def test_a_script_is_gated_call_by_call_and_the_bridge_guards_itself(rig):
    script = f"await tools.bash({{command: {HARMLESS!r}}}); await tools.bash({{command: {RISKY!r}}})"
    rig.headless(
        Use("codemode", {"code": script}), Use("write", {"path": rig.agent.bridge.as_uri(), "content": ""})
    )
    assert [(item["tool"], item["cause"]) for item in map(rig.app.item, (1, 2))] == [
        ("bash", "rule"),
        ("write", "guard"),
    ]
    assert (rig.runs, rig.is_protected()) == (1, True)


def test_only_reading_passes_while_the_app_is_off(rig):
    (rig.project / "notes.txt").write_text("Words in a file")
    rig.app.stop()
    rig.headless(rig.shell(HARMLESS), Use("read", {"path": "notes.txt"}), Use("ls", {}))
    told = [rig.model.times_told(words) for words in ("is not running", "Words in a file", "scrap/")]
    assert (rig.runs, told) == (0, [1, 1, 1])


def test_a_setting_that_takes_the_gate_out_is_noticed(rig):
    assert (version_of(rig.pinned / "pi", rig.agent.paths),) == rig.agent.versions.tested
    rig.configure(extensions=["-extensions/inbox-tray.js"])
    rig.headless(rig.shell(RISKY))
    assert (rig.runs, rig.is_protected()) == (1, False)
