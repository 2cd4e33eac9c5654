"""Any order of calls, decisions, deliveries, restarts and clock jumps keeps the promises."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from inbox_tray.call import Decision
from inbox_tray.inbox import Cause, Delivery, Status
from inbox_tray.support.errors import Conflict
from inbox_tray.support.paths import Paths
from tests.support.inbox import PEAK, FakeClock, Inbox, ask, bash, tool_call

RISKY = [bash("rm -rf a"), bash("rm -rf b"), bash("rm -rf a", session_id="s2")]
QUESTION = tool_call("ask_user_question", {"questions": [{"question": "Which one?"}]})
COSTLY = tool_call("web_search", {"query": "prices"})
MOVES = {
    "pending": {"held", "approved", "answered", "denied", "expired", "cancelled"},
    "held": {"approved", "answered", "cancelled"},
    "approved": {"used", "expired", "cancelled"},
}


class Life(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.home = Path(tempfile.mkdtemp())
        self.clock = FakeClock(PEAK)
        self.statuses, self.unspent, self.told = {}, set(), set()
        self.open()

    def open(self):
        self.inbox = Inbox(Paths(self.home / "user", self.home, self.home), self.clock, str)
        self.inbox.items.changed.connect(self.check_moves)

    def teardown(self):
        self.inbox.close()
        shutil.rmtree(self.home)

    def check_moves(self, change):
        for item in change.added:
            assert item.id not in self.statuses
            assert item.status is (Status.HELD if item.cause is Cause.PEAK else Status.PENDING)
        for item in change.updated:
            before = self.statuses[item.id]
            assert item.status == before or item.status in MOVES.get(before, ())
        self.statuses |= {item.id: item.status for item in (*change.added, *change.updated)}

    def pick(self, back):
        return max(1, max(self.statuses) - back)

    @rule(call=st.sampled_from([*RISKY, QUESTION, COSTLY]))
    def agent_calls(self, call):
        verdict = ask(self.inbox, call)
        if verdict.decision is Decision.PASS:
            assert call is COSTLY
            return
        item = self.inbox.get(verdict.id)
        assert (item.call.args, item.session_id) == (call.args, call.session_id)
        if verdict.decision is Decision.ALLOW:
            self.unspent.remove(item.id)
        else:
            assert item.status in (Status.PENDING, Status.HELD)

    @precondition(lambda self: self.statuses)
    @rule(
        back=st.integers(0, 3),
        approve=st.sampled_from([True, True, False]),
        now=st.booleans(),
        note=st.booleans(),
    )
    def person_decides(self, back, approve, now, note):
        with suppress(Conflict):
            item = self.inbox.decide(self.pick(back), approve=approve, now=now, note="This" * note)
            (self.unspent.add if approve else self.unspent.discard)(item.id)

    @precondition(lambda self: self.statuses)
    @rule(back=st.integers(0, 3))
    def person_revokes(self, back):
        with suppress(Conflict):
            self.unspent.discard(self.inbox.revoke(self.pick(back)).id)

    @rule(ok=st.sampled_from([True, False, None]))
    def bridge_fetches(self, ok):
        for notice in self.inbox.deliveries.take("dsh"):
            carried = {item.id for item in self.inbox.items.values() if item.notice_id == notice.id}
            assert carried - self.told, "a notice came again after it was acknowledged"
            if ok is not None:
                self.inbox.deliveries.acknowledge(notice.id, ok=ok)
                self.told |= carried

    @rule(minutes=st.sampled_from([1, 31, 125, 60 * 21, 60 * 24 * 8, -5, -60 * 24]), noticed=st.booleans())
    def clock_jumps(self, minutes, noticed):
        self.clock.advance(minutes=minutes)
        if noticed:
            self.inbox.tick()
            assert self.inbox.prices.phase().is_peak or not self.inbox.items.counts().held

    @rule()
    def app_restarts(self):
        before = dict(self.inbox.items)
        self.inbox.close()
        self.open()
        assert self.inbox.items == before

    @invariant()
    def a_call_has_one_open_item(self):
        keys = [item.key for item in self.inbox.items.values() if item.is_open]
        assert len(keys) == len(set(keys))

    @invariant()
    def every_decision_is_on_its_way_or_says_why_not(self):
        for item in self.inbox.items.values():
            if item.status in (Status.APPROVED, Status.ANSWERED, Status.DENIED):
                assert item.delivery
            if item.delivery is Delivery.FAILED:
                assert self.inbox.delivery_problem(item)

    @invariant()
    def the_counts_are_true(self):
        statuses, counts = list(self.statuses.values()), self.inbox.items.counts()
        assert (counts.pending, counts.held) == (statuses.count("pending"), statuses.count("held"))


TestLife = Life.TestCase
TestLife.settings = settings(max_examples=80, stateful_step_count=50)
