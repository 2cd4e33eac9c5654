"""One call from its arrival to its verdict: assess it, take a checkpoint, settle it, record it."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import replace
from typing import NamedTuple

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.call import Call, Decision, Verdict
from inbox_tray.history.activity import Entry, Record
from inbox_tray.inbox.gate import Asking, Gate
from inbox_tray.inbox.ledger import Ledger
from inbox_tray.inbox.tracking import Tracking
from inbox_tray.inbox.waiting import Waiting
from inbox_tray.policy import Assessor, Ruling
from inbox_tray.policy.assessor import is_large_call
from inbox_tray.sessions.state import Sessions
from inbox_tray.support.errors import CannotSave, Problem
from inbox_tray.support.text import Text
from inbox_tray.support.times import Clock

CallerGone = Callable[[], bool]
"""Whether the caller has given up, so that nobody would read the verdict."""

_RUNS = (Decision.PASS, Decision.ALLOW)
_MAY_STILL_PROMPT = 50


class Parts(NamedTuple):
    assessor: Assessor
    gate: Gate
    ledger: Ledger
    sessions: Sessions
    record: Record
    tracking: Tracking
    paused_agents: Waiting


class Judging:
    def __init__(self, parts: Parts, clock: Clock) -> None:
        self._assessor, self._gate, self._ledger, self._sessions, self._record = parts[:5]
        self._tracking, self._paused_agents = parts.tracking, parts.paused_agents
        self._clock = clock
        self._let_through: deque[tuple[Entry, Analysis]] = deque(maxlen=_MAY_STILL_PROMPT)

    async def judge(self, call: Call, caller_gone: CallerGone, asking: Asking) -> tuple[Ruling, Verdict]:
        """By the settings that are in force at the end."""
        self._assessor.follow_connections()
        to_store, prompting = call, asking is not Asking.GATE
        try:
            while True:
                policy, identified = self._assessor.policy, self._gate.needs_identity(call)
                ruling = await self._assessor.assess(policy, call, prompting=prompting, identified=identified)
                if ruling.may_be_queued and is_large_call(call):
                    with suppress(CannotSave):  # settling tries again, and says why it cannot
                        to_store = await asyncio.to_thread(self._ledger.store_arguments, to_store)
                if policy is self._assessor.policy:
                    break
            is_read = ruling.only_reads
            may_change = not (is_read or prompting or call.is_sample) and policy.settings.undo.enabled
            if may_change and (expected := self._gate.decide(ruling, asking)).runs:
                return await self._prepare_and_settle(ruling, to_store, expected.verdict, caller_gone)
            if not (prompting or call.is_sample):
                self._tracking.note_call(call)
            _require_listener(ruling, caller_gone)
            verdict = self._gate.settle(ruling, to_store, asking)
            if prompting:
                self._note_prompt(ruling, verdict, asking)
            elif policy.settings.activity.enabled and not (
                (is_read and verdict.decision is Decision.PASS) or call.is_sample
            ):
                self._note(self._entry(self._record.new_id(), ruling, verdict), ruling)
            return ruling, verdict
        finally:
            self._ledger.discard_unused(to_store)

    def note_outcome(self, session_id: str, call_id: str, ok: bool | None) -> None:
        self._assessor.history.note_outcome(session_id, call_id, ok)

    async def _prepare_and_settle(
        self, ruling: Ruling, to_store: Call, expected: Verdict, caller_gone: CallerGone
    ) -> tuple[Ruling, Verdict]:
        """The grant is spent after the copy, so that a crash in between does not use it up."""
        entry, runs, policy = (
            self._entry(self._record.new_id(), ruling, expected),
            False,
            self._assessor.policy,
        )
        promised, named = (
            expected.decision is Decision.ALLOW or ruling.passes_as_undoable,
            ruling.analysis.impact.copy,
        )
        is_settled = ruling.identity is None  # nothing in the ledger bears on it
        try:
            # Meanwhile a notice would tell the agent to make the call again.
            with self._paused_agents.caller_waiting(expected.id) if expected.id else nullcontext():
                failure, no_checkpoint = await self._tracking.prepare(
                    entry, ruling.analysis, promised=promised, is_settled=is_settled
                )
            failure = None if named.is_own_work else failure
            if not is_settled and (failure or policy is not self._assessor.policy):
                ruling = self._assessor.policy.after_copying(ruling, failure.no_copy if failure else None)
            _require_listener(ruling, caller_gone)
            verdict = self._gate.settle(ruling, to_store, Asking.GATE, failure.text if failure else None)
            runs = verdict.decision in _RUNS
        finally:
            if not runs:
                self._tracking.discard(entry.id)
        if runs and not is_settled:
            await self._tracking.confirm(entry.id)
        entry = replace(self._entry(entry.id, ruling, verdict), no_checkpoint=no_checkpoint if runs else None)
        if runs and failure:
            entry = replace(entry, no_copy=failure.no_copy)
            self._tracking.warn_of(failure)
        if self._assessor.policy.settings.activity.enabled or self._tracking.has_copy(entry.id):
            self._note(entry, ruling)
        return ruling, verdict

    def _entry(self, entry_id: int, ruling: Ruling, verdict: Verdict) -> Entry:
        call, runs = ruling.analysis.call, verdict.decision in _RUNS
        item = self._ledger.items.get(verdict.id or 0)
        title = self._sessions.get(call.host, call.root_session_id).title
        obstacles = (step.loss.no_copy for step in ruling.analysis.steps if step.loss and step.loss.no_copy)
        return Entry(
            id=entry_id,
            at=self._clock(),
            call=call if title in ("", call.title) else replace(call, title=title),
            summary="",
            decision=verdict.decision,
            cause=item.cause if item else None,
            rule_id=verdict.rule,
            item_id=verdict.id,
            no_copy=next(obstacles, None) if runs and not self._tracking.has_copy(entry_id) else None,
        )

    def _note(self, entry: Entry, ruling: Ruling) -> None:
        self._record.add(entry, ruling.analysis)
        if entry.ran and not is_large_call(entry.call):
            self._let_through.append((entry, ruling.analysis))

    def _note_prompt(self, ruling: Ruling, verdict: Verdict, asking: Asking) -> None:
        """A call that passed the gate and is stopped at the agent's own prompt has not run after all."""
        if verdict.decision in _RUNS or asking is Asking.OPEN_PROMPT:  # which the terminal may yet answer
            return
        asked, entry_id, before_gate = ruling.analysis, None, asking is Asking.PROMPT_BEFORE_GATE
        for entry, analysis in () if before_gate else reversed(self._let_through):
            if (analysis.call.session_id, analysis.call.tool, analysis.text) == (
                asked.call.session_id,
                asked.call.tool,
                asked.text,
            ):
                self._let_through.remove((entry, analysis))
                entry_id = entry.id
                break
        had_copy = entry_id is not None and self._tracking.has_copy(entry_id)
        if entry_id:
            self._tracking.discard(entry_id)
        if had_copy or self._assessor.policy.settings.activity.enabled:
            self._record.add(self._entry(entry_id or self._record.new_id(), ruling, verdict), asked)


def _require_listener(ruling: Ruling, caller_gone: CallerGone) -> None:
    if ruling.identity and caller_gone():  # or an approval would be spent on nobody
        raise Problem(Text("It was too slow to answer. The call can be made again."))
