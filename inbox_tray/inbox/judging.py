"""One call from its arrival to its verdict: assess it, copy what it would take, settle it, record it."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import replace
from typing import NamedTuple

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.analysis.impact import NamedCopy
from inbox_tray.call import Call, Decision, Verdict
from inbox_tray.history import CannotCopy
from inbox_tray.history.activity import Entry, Record
from inbox_tray.inbox.gate import Asking, Gate
from inbox_tray.inbox.ledger import Ledger
from inbox_tray.inbox.undoing import Undoing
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
_READS = frozenset({"reads"})
_MAY_STILL_PROMPT = 50


class Parts(NamedTuple):
    assessor: Assessor
    gate: Gate
    ledger: Ledger
    sessions: Sessions
    record: Record
    undoing: Undoing
    paused_agents: Waiting


class Judging:
    def __init__(self, parts: Parts, clock: Clock) -> None:
        self._assessor, self._gate, self._ledger, self._sessions, self._record = parts[:5]
        self._undoing, self._paused_agents = parts.undoing, parts.paused_agents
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
            named = ruling.analysis.impact.copy
            may_copy = named and policy.settings.undo.enabled and not (prompting or call.is_sample)
            if may_copy and (expected := self._gate.decide(ruling, asking)).runs:
                return await self._copy_and_settle(ruling, to_store, named, expected.verdict, caller_gone)
            _require_listener(ruling, caller_gone)
            verdict = self._gate.settle(ruling, to_store, asking)
            if prompting:
                self._note_prompt(ruling, verdict, asking is Asking.PROMPT_BEFORE_GATE)
            elif policy.settings.activity.enabled and not (_is_plain_read(ruling, verdict) or call.is_sample):
                self._note(self._entry(self._record.new_id(), ruling, verdict), ruling)
            return ruling, verdict
        finally:
            self._ledger.discard_unused(to_store)

    async def _copy_and_settle(
        self, ruling: Ruling, to_store: Call, named: NamedCopy, expected: Verdict, caller_gone: CallerGone
    ) -> tuple[Ruling, Verdict]:
        """The grant is spent after the copy, so that a crash in between does not use it up."""
        entry, failure, runs = self._entry(self._record.new_id(), ruling, expected), None, False
        promised = expected.decision is Decision.ALLOW or ruling.passes_as_undoable
        try:
            # Meanwhile a notice would tell the agent to make the call again.
            with self._paused_agents.caller_waiting(expected.id) if expected.id else nullcontext():
                try:
                    await self._undoing.keep_copy(entry, ruling.analysis, named, promised=promised)
                except CannotCopy as error:
                    failure = None if named.is_own_work else error
            ruling = self._assessor.policy.after_copying(ruling, failure.no_copy if failure else None)
            _require_listener(ruling, caller_gone)
            cause = failure.text if failure else None
            verdict = self._gate.settle(ruling, to_store, Asking.GATE, cause)
            runs = verdict.decision in _RUNS
        finally:
            if not runs:
                self._undoing.discard(entry.id)
        entry = self._entry(entry.id, ruling, verdict)
        if runs and failure:
            entry = replace(entry, no_copy=failure.no_copy)
            self._undoing.warn_of(failure)
        if self._assessor.policy.settings.activity.enabled or self._undoing.has_copy(entry.id):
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
            no_copy=next(obstacles, None) if runs and not self._undoing.has_copy(entry_id) else None,
        )

    def _note(self, entry: Entry, ruling: Ruling) -> None:
        self._record.add(entry, ruling.analysis)
        if entry.ran and not is_large_call(entry.call):
            self._let_through.append((entry, ruling.analysis))

    def _note_prompt(self, ruling: Ruling, verdict: Verdict, before_gate: bool) -> None:
        """A call that passed the gate and is stopped at the agent's own prompt has not run after all."""
        if verdict.decision in _RUNS:
            return
        asked, entry_id = ruling.analysis, None
        for entry, analysis in () if before_gate else reversed(self._let_through):
            if (analysis.call.session_id, analysis.call.tool, analysis.text) == (
                asked.call.session_id,
                asked.call.tool,
                asked.text,
            ):
                self._let_through.remove((entry, analysis))
                entry_id = entry.id
                break
        had_copy = entry_id is not None and self._undoing.has_copy(entry_id)
        if entry_id and had_copy:
            self._undoing.discard(entry_id)
        if had_copy or self._assessor.policy.settings.activity.enabled:
            self._record.add(self._entry(entry_id or self._record.new_id(), ruling, verdict), asked)


def _require_listener(ruling: Ruling, caller_gone: CallerGone) -> None:
    if ruling.identity and caller_gone():  # or an approval would be spent on nobody
        raise Problem(Text("It was too slow to answer. The call can be made again."))


def _is_plain_read(ruling: Ruling, verdict: Verdict) -> bool:
    return verdict.decision is Decision.PASS and all(step.effects == _READS for step in ruling.analysis.steps)
