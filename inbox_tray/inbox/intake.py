"""What agents and scripts bring to the queue: their calls, their wait for an answer, and later news."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from inbox_tray.call import Call, Decision, Kind, Outcome, SessionState, Verdict
from inbox_tray.inbox import transitions, wording
from inbox_tray.inbox.deliveries import Deliveries
from inbox_tray.inbox.gate import Asking
from inbox_tray.inbox.item import Item
from inbox_tray.inbox.judging import CallerGone, Judging
from inbox_tray.inbox.ledger import ItemChanges, Ledger
from inbox_tray.inbox.request_types import Raised
from inbox_tray.inbox.requests import Requests
from inbox_tray.inbox.tracking import Tracking
from inbox_tray.inbox.waiting import Waiting
from inbox_tray.policy import Cause, Ruling
from inbox_tray.present.call_view import masked_line
from inbox_tray.present.findings import explain
from inbox_tray.sessions import resuming
from inbox_tray.sessions.state import Session, Sessions
from inbox_tray.settings.config import Config
from inbox_tray.status import UNDECIDED, Status
from inbox_tray.support.alerts import Alerts
from inbox_tray.support.errors import CannotSave, Problem
from inbox_tray.support.masking import LONGEST, mask
from inbox_tray.support.text import Translate
from inbox_tray.support.times import Clock

_LONGEST_OUTPUT = 2000
_LONGEST_OBJECTION = 600
_SECONDS_BETWEEN_LOOKS = 0.5
_LATE_MESSAGE = timedelta(seconds=10)
"""The words that went with a call may reach the app this long after it."""


class Intake:
    def __init__(
        self,
        *,
        judging: Judging,
        ledger: Ledger,
        requests: Requests,
        deliveries: Deliveries,
        sessions: Sessions,
        tracking: Tracking,
        paused_agents: Waiting,
        readers: Waiting,
        config: Config,
        alerts: Alerts,
        clock: Clock,
        translate: Translate,
    ) -> None:
        self._judging, self._ledger, self._requests = judging, ledger, requests
        self._deliveries, self._sessions = deliveries, sessions
        self._tracking, self._paused_agents, self._readers = tracking, paused_agents, readers
        self._config, self._alerts, self._clock = config, alerts, clock
        self._translate = translate
        self._news = SessionNews(ledger, sessions, clock)
        self._is_closing = False
        self._retries: dict[int, tuple[str, str]] = {}
        """The session and the call id with which each blocked call has gone to its classifier again."""

    async def ask(self, call: Call, caller_gone: CallerGone = bool) -> Verdict:
        """The gate. For a watched tool this may wait for the person, and cancelling it cancels the item."""
        return await self._judge_and_wait(self._mark_seen(call), caller_gone, Asking.GATE)

    async def prompt(
        self, call: Call, caller_gone: CallerGone = bool, *, before_gate: bool = False
    ) -> Verdict:
        """The answer when the agent is about to show its own prompt for a call.

        With `before_gate`, the call has yet to `ask`. It is stopped as it would be there, and spends nothing.
        """
        if before_gate:
            return await self._judge_and_wait(self._mark_seen(call), caller_gone, Asking.PROMPT_BEFORE_GATE)
        _, verdict = await self._judge(self._mark_seen(call), caller_gone, Asking.PROMPT)
        return verdict

    async def queue_blocked(self, call: Call, objection: str) -> Verdict:
        """The agent's own classifier has refused the call."""
        call = replace(call, screened=True, objection=masked_line(objection, _LONGEST_OBJECTION))
        _, verdict = await self._judge(self._mark_seen(call), bool, Asking.BLOCKED)
        return verdict

    async def offer(self, call: Call, caller_gone: CallerGone) -> Verdict:
        """The person's answer to a prompt that is open in the terminal. Cancel it once that has closed.

        Its request is made when the prompt would be announced, and takes the place of that announcement.
        """
        key, item_id = (call.host, call.root_session_id), None
        self._sessions.offered.append(key)
        try:
            while not self._is_due(session := self._sessions.get(*key)):
                if self._is_closing or session.is_announced:
                    return Verdict(Decision.PASS)
                await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            _, verdict = await self._judge(call, caller_gone, Asking.OPEN_PROMPT)
            if verdict.decision is not Decision.DEFER or (item_id := verdict.id) is None:
                return verdict
            self._sessions.update(key, is_announced=True)
            item = await self._paused_agents.outcome(item_id)
            if item.status is Status.DENIED:
                return self._refuse(item)
            if item.status is not Status.APPROVED:
                return Verdict(Decision.PASS)
            with self._paused_agents.caller_waiting(item_id):
                _, verdict = await self._judge(call, caller_gone, Asking.OPEN_PROMPT)
            return verdict if verdict.decision is not Decision.DEFER else Verdict(Decision.PASS)
        except Problem:  # its caller has gone
            return Verdict(Decision.PASS)
        finally:
            self._sessions.offered.remove(key)
            self._abandon(item_id)

    def note_outcome(self, host: str, session_id: str, call_id: str, outcome: Outcome) -> None:
        """News of a call that the gate did not let through is dropped. An empty `host` fits any."""
        for item_id in [each for each, run_id in self._retries.items() if run_id == (session_id, call_id)]:
            del self._retries[item_id]
            if (item := self._ledger.items.get(item_id)) and item.is_open:  # a yes would run it a second time
                with suppress(CannotSave):
                    self._ledger.update(transitions.close_superseded(item, self._clock()))
        self._news.note_outcome(host, (session_id, call_id), outcome)
        self._sessions.hear_result(host, session_id, call_id)
        self._judging.note_outcome(session_id, call_id, outcome.ok)
        self._tracking.note_outcome(host, session_id, call_id, outcome)

    def raise_request(self, raised: Raised) -> Item:
        last = next(iter(self._ledger.with_key(key := raised.new_key())), None)
        if last and raised.repeats(last):
            self._ledger.update(again := replace(last, attempts=last.attempts + 1))
            return again
        item = replace(
            raised.as_item(self._ledger.next_id, key, self._clock()),
            session_title=self._sessions.get(raised.host, raised.session_id).title,
            denied_before=bool(last and last.status is Status.DENIED),
        )
        return self._ledger.add(item)

    async def outcome(self, item_id: int) -> Item:
        """The item once it is decided and not held."""
        return await self._readers.outcome(item_id)

    def release_waiters(self) -> None:
        """Answer everyone who waits, before the server stops."""
        self._is_closing = True
        self._paused_agents.close()
        self._readers.close()
        self._deliveries.close()

    async def _judge_and_wait(self, call: Call, caller_gone: CallerGone, asking: Asking) -> Verdict:
        judge = partial(self._judge, call, caller_gone, asking)
        ruling, verdict = await judge()
        while True:
            waits = ruling.cause is Cause.WATCH and self._config.settings.watch.wait
            if verdict.decision is not Decision.DEFER or verdict.id is None:
                return verdict
            item = await (self._pause(verdict.id) if waits else self._wait_at_the_desk(verdict.id))
            if item is None or item.status in UNDECIDED:  # nobody answered, or the app is stopping
                return verdict
            if item.status not in (Status.APPROVED, Status.USED) and not item.passed:
                return self._refuse(item)
            # Assessing may take a while, in which a notice would tell the agent to make the call again.
            with self._paused_agents.caller_waiting(item.id):
                ruling, verdict = await judge()

    async def _judge(self, call: Call, caller_gone: CallerGone, asking: Asking) -> tuple[Ruling, Verdict]:
        self._config.follow_clock(self._clock())
        ruling, verdict = await self._judging.judge(call, caller_gone, asking)
        if call.call_id and verdict.decision in (Decision.PASS, Decision.ALLOW) and not ruling.only_reads:
            start = f"{call.tool}: {ruling.analysis.text[:_LONGEST_OUTPUT]}"
            self._sessions.note((call.host, call.root_session_id), open_call=(call.call_id, start))
        if verdict.decision is Decision.DEFER:
            self._retries.pop(verdict.id or 0, None)
        elif verdict.decision is Decision.PASS and ruling.identity and call.call_id:
            for item in self._ledger.with_key(ruling.identity.key):
                if item.is_open and item.cause is Cause.CLASSIFIER:
                    self._retries[item.id] = call.session_id, call.call_id
        for root, fault in ruling.git_faults.items():
            if fault:
                self._alerts.show(f"git {root}", wording.git_fault(root, explain(fault)))
            else:
                self._alerts.clear(f"git {root}")
        return ruling, verdict

    def _mark_seen(self, call: Call) -> Call:
        """Note that the session is at work, and put a worker of any depth under its root."""
        if call.is_sample:
            return call
        if call.parent_session_id:
            call = replace(call, parent_session_id=self._sessions.root_of(call.host, call.parent_session_id))
        self._sessions.hear_call(call)
        return call

    async def _wait_at_the_desk(self, item_id: int) -> Item | None:
        """None unless the person has just typed into its session, and decides in time."""
        if not (seconds := self._config.settings.desk_wait_seconds):
            return None
        item = self._ledger.get(item_id)
        session = self._sessions.get(item.call.host, item.session_id)
        is_asking = item.status is Status.PENDING and item.kind is Kind.TOOL
        if not (is_asking and session.has_person_at_the_desk(self._clock())):
            return None
        with suppress(TimeoutError):
            return await asyncio.wait_for(self._paused_agents.outcome(item_id), seconds)
        if (item := self._ledger.items.get(item_id, item)).status is Status.PENDING:
            self._sessions.note(session.key, waited_in_vain=True)
        return None

    async def _pause(self, item_id: int) -> Item:
        try:
            return await self._paused_agents.outcome(item_id)
        except asyncio.CancelledError:
            self._abandon(item_id)
            raise

    def _abandon(self, item_id: int | None) -> None:
        item = self._ledger.items.get(item_id or 0)
        if item and item.is_open and item_id not in self._paused_agents:
            with suppress(CannotSave):
                self._ledger.update(transitions.cancel(item, self._clock()))

    def _refuse(self, item: Item) -> Verdict:
        """The reply is the item's notice."""
        with suppress(CannotSave):
            self._deliveries.confirm_one(item)
        reason = wording.notice(item, self._requests.outline(item), self._translate)
        return Verdict(Decision.DENY, reason, item.id)

    def _is_due(self, session: Session) -> bool:
        due = resuming.asking_time(session, self._config.settings)
        return bool(due and due <= self._clock())


class SessionNews:
    """None of this is worth refusing anything for, so a full disk only loses it."""

    def __init__(self, ledger: Ledger, sessions: Sessions, clock: Clock) -> None:
        self._ledger, self._clock = ledger, clock
        self._running: dict[tuple[str, str], int] = {}
        ledger.changed.connect(self._follow_items)
        sessions.changed.connect(self._follow_session)
        self._follow_items(ItemChanges(updated=tuple(ledger.by_status[Status.USED].values())))

    def note_outcome(self, host: str, run_id: tuple[str, str], outcome: Outcome) -> None:
        item = self._ledger.items.get(self._running.get(run_id, 0))
        if item and host in ("", item.call.host):
            # Masked before it is cut, since a secret is known by what stands before it.
            output = mask(outcome.output.rstrip()[-LONGEST // 10 :])[-_LONGEST_OUTPUT:]
            self._save([replace(item, outcome=replace(outcome, output=output))])

    def _follow_items(self, change: ItemChanges) -> None:
        for item in (*change.updated, *change.removed):
            if item.run_id and not item.outcome and item.id in self._ledger.items:
                self._running[item.run_id] = item.id
            elif item.run_id:
                self._running.pop(item.run_id, None)

    def _follow_session(self, session: Session) -> None:
        if not (session.title or session.message):
            return
        own = (
            item
            for item in self._ledger.items.values()
            if item.session_id == session.id and item.call.host == session.host
        )
        now = self._clock()
        self._save([newer for item in own if (newer := _with_news(item, session, now)) is not item])

    def _save(self, items: list[Item]) -> None:
        with suppress(CannotSave):
            self._ledger.update(*items)


def _with_news(item: Item, session: Session, now: datetime) -> Item:
    if session.title and session.title != item.session_title:
        item = replace(item, session_title=session.title)
    # Each change costs a commit, so the messages in the middle of a turn do not replace an earlier one.
    is_new = not item.last_message or now - item.created_at < _LATE_MESSAGE
    is_due = is_new or session.state is not SessionState.BUSY
    is_same_turn = item.status is Status.PENDING and item.last_prompt == session.prompt
    if is_due and is_same_turn and session.message not in ("", item.last_message):
        item = replace(item, last_message=session.message)
    return item
