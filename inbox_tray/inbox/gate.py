"""Settle: an assessed call's verdict, with grants and peak hours applied in one synchronous step."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from inbox_tray.analysis.identity import Identity
from inbox_tray.analysis.losses.extent import needs_copy
from inbox_tray.call import Call, Decision, Kind, Verdict
from inbox_tray.inbox import arguments, transitions, wording
from inbox_tray.inbox.grants import Grants, was_denied
from inbox_tray.inbox.item import Item, Status
from inbox_tray.inbox.ledger import Ledger
from inbox_tray.inbox.scheduler import Scheduler
from inbox_tray.loss import LossReason
from inbox_tray.policy import Assessor, Cause, Ruling
from inbox_tray.present import call_view
from inbox_tray.sessions.state import LONGEST_TITLE, Sessions
from inbox_tray.settings.rules import Action
from inbox_tray.step import Step
from inbox_tray.support.errors import CannotSave, TooLarge
from inbox_tray.support.text import Text, Translate
from inbox_tray.support.times import Clock


class Gate:
    def __init__(
        self,
        assessor: Assessor,
        ledger: Ledger,
        scheduler: Scheduler,
        sessions: Sessions,
        clock: Clock,
        translate: Translate,
    ) -> None:
        self._assessor = assessor
        self._ledger = ledger
        self._scheduler = scheduler
        self._sessions = sessions
        self._clock = clock
        self._translate = translate
        self._grants = Grants(ledger, scheduler, clock)

    def needs_identity(self, call: Call) -> bool:
        """Whether settling could need the identity of this call, even if it passes."""
        return self._ledger.has_open(call) or self._grants.has_receipts

    def foresee(self, ruling: Ruling, to_store: Call) -> Verdict | None:
        """What `settle` would answer at the gate, if that is a yes. No grant is spent."""
        identity = ruling.identity
        if ruling.decision is Decision.DENY or identity is None:
            return None
        with suppress(CannotSave):  # settling meets it again, and says so
            granted = self._grants.exact(identity)
            cause = None if granted else ruling.cause or self._other_cause(ruling, identity, False)
            if granted := self._widened(to_store, identity, cause) if cause else granted:
                return Verdict(Decision.ALLOW, id=granted.id, rule=granted.rule_id)
            return None if cause else Verdict(Decision.PASS, rule=ruling.rule.id if ruling.rule else None)
        return None

    def settle(
        self,
        ruling: Ruling,
        to_store: Call,
        *,
        prompting: bool,
        copy_failure: Text | None = None,
        before_gate: bool = False,
    ) -> Verdict:
        """`prompting` says that the agent is about to show its own prompt. An item would keep `to_store`."""
        try:
            verdict = self._verdict(ruling, to_store, prompting, copy_failure, before_gate)
        except (CannotSave, TooLarge) as problem:
            verdict = Verdict(Decision.DENY, self._translate(wording.unrecorded(problem.text)))
        runs = verdict.decision in (Decision.PASS, Decision.ALLOW) and not before_gate
        if runs and any(ruling.file_changes):
            self._assessor.history.record(ruling.analysis.call, ruling.file_changes)
        return verdict

    def _verdict(
        self, ruling: Ruling, to_store: Call, prompting: bool, copy_failure: Text | None, before_gate: bool
    ) -> Verdict:
        identity, rule = ruling.identity, ruling.rule
        if not self._assessor.policy.settings.enabled:
            self._grants.close_superseded(identity, including_prompts=True)
            return Verdict(Decision.PASS)
        if ruling.decision is Decision.DENY and rule:
            return Verdict(Decision.DENY, self._translate(wording.forbidden(rule)), rule=rule.id)
        if identity is None:
            return Verdict(Decision.PASS, rule=rule.id if rule else None)
        if prompting and not before_gate and (item_id := self._grants.redeem_receipt(identity)):
            return Verdict(Decision.ALLOW, id=item_id)
        if ruling.failed and (own := self._grants.open_request(identity)):
            # An approval that rests on a script or a copy waits for a retry that can check those.
            scripts = own.scope.scripts if own.scope else None
            if own.status is Status.APPROVED and (scripts or self._is_promised(own)):
                return Verdict(Decision.DEFER, self._translate(wording.still_approved(own)), own.id)
            identity = identity._replace(scope=replace(identity.scope, scripts=scripts))
        if granted := self._grants.exact(identity):
            if before_gate:
                return Verdict(Decision.ALLOW, id=granted.id, rule=granted.rule_id)
            if not (broken := self._broken_promise(granted, ruling, copy_failure)):
                return self._spend(granted, to_store, identity, prompting)
            self._ledger.update(
                replace(transitions.cancel(granted, self._clock()), copy_failure=self._translate(broken))
            )
            return self._stop(ruling, identity, to_store, ruling.cause or Cause.NO_COPY, prompting, broken)
        if cause := ruling.cause or self._other_cause(ruling, identity, prompting):
            if not copy_failure and (granted := self._widened(to_store, identity, cause)):
                if before_gate and cause is not Cause.PROMPT:  # the gate will find that cause too
                    return Verdict(Decision.ALLOW, id=granted.id, rule=granted.rule_id)
                return self._spend(granted, to_store, identity, prompting)
            return self._stop(ruling, identity, to_store, cause, prompting, copy_failure)
        self._grants.close_superseded(identity, including_prompts=prompting)
        if prompting and not self._answers_prompt(ruling):
            return Verdict(Decision.PASS)
        return Verdict(Decision.ALLOW if prompting else Decision.PASS, rule=rule.id if rule else None)

    def _other_cause(self, ruling: Ruling, identity: Identity, prompting: bool) -> Cause | None:
        """Why a call that the rules let pass is queued all the same."""
        if not prompting:
            return Cause.PEAK if self._waits_for_off_peak(ruling, identity) else None
        settings = self._assessor.policy.settings
        is_call = ruling.analysis.intent.kind is Kind.TOOL  # a question's prompt is the question itself
        nobody_is_there = settings.native_approval == "defer" or settings.away
        return Cause.PROMPT if is_call and nobody_is_there and not self._answers_prompt(ruling) else None

    def _answers_prompt(self, ruling: Ruling) -> bool:
        settings, rules_result = self._assessor.policy.settings, ruling.rules_result
        vouched = rules_result.action is Action.ALLOW if settings.away else rules_result.allowed_by_own_rules
        is_allowed = settings.native_approval == "allow" or (settings.native_approval == "rule" and vouched)
        return is_allowed and ruling.analysis.intent.kind is Kind.TOOL

    def _waits_for_off_peak(self, ruling: Ruling, identity: Identity) -> bool:
        policy = self._assessor.policy
        if not (policy.is_costly(ruling) and self._scheduler.hold_until(ruling.analysis.call)):
            return False
        # A hold that `maxHoldHours` ended at peak must not begin again with the retry.
        last, grace = self._grants.latest(identity), timedelta(minutes=policy.settings.grant_ttl_minutes)
        if last and last.status is Status.ANSWERED and last.closed_at:
            return self._clock() - (last.delivered_at or last.closed_at) > grace
        return True

    def _spend(self, item: Item, retry: Call, identity: Identity, prompting: bool) -> Verdict:
        self._grants.spend(item, retry, identity, with_receipt=not prompting)
        return Verdict(Decision.ALLOW, id=item.id, rule=item.rule_id)

    def _widened(self, call: Call, identity: Identity, cause: Cause) -> Item | None:
        may_widen = self._assessor.policy.settings.grant_scope == "tool"
        return (
            self._grants.widened(call, identity)
            if may_widen and cause not in (Cause.GUARD, Cause.WATCH)
            else None
        )

    def _is_promised(self, approved: Item) -> bool:
        needs_one = any(step.loss and needs_copy(step.loss) for step in approved.steps)
        return needs_one and self._assessor.policy.settings.undo.enabled

    def _broken_promise(self, approved: Item, ruling: Ruling, copy_failure: Text | None) -> Text | None:
        """Why a call that was approved as one that can be undone no longer is one."""
        if not self._is_promised(approved):
            return None
        if _unknown_losses(ruling.analysis.steps) > _unknown_losses(approved.steps):
            return copy_failure or Text("What it would lose is no longer known.")
        return copy_failure

    def _stop(
        self,
        ruling: Ruling,
        identity: Identity,
        to_store: Call,
        cause: Cause,
        prompting: bool,
        copy_failure: Text | None,
    ) -> Verdict:
        if cause is Cause.PROMPT:
            ruling = replace(ruling, rule=None)
        if (item := self._grants.latest(identity)) and item.is_open:
            self._ledger.update(item := replace(item, attempts=item.attempts + 1))
        else:
            new = self._new_item(ruling, identity, to_store, cause)
            item = self._ledger.add(
                replace(
                    new,
                    at_prompt=prompting,
                    denied_before=bool(item and was_denied(item)),
                    copy_failure=self._translate(copy_failure) if copy_failure else "",
                )
            )
        if item.status is Status.HELD:
            reason = wording.held(item, self._scheduler.release_time(item) or self._clock())
        else:
            # A cause with values may quote a file, which the agent must not read through the app.
            cause_told = wording.CAUSE_WITHHELD if copy_failure and copy_failure.values else copy_failure
            told = self._translate(cause_told) if cause_told else ""
            reason = wording.queued(item, wording.why(cause, ruling.rule, told))
        return Verdict(Decision.DEFER, self._translate(reason), item.id, item.rule_id)

    def _new_item(self, ruling: Ruling, identity: Identity, call: Call, cause: Cause) -> Item:
        session = self._sessions.get(call.host, call.root_session_id)
        return Item(
            id=self._ledger.next_id,
            call=replace(call, model=call.model or session.model),
            key=identity.key,
            scope=identity.scope,
            kind=ruling.analysis.intent.kind,
            cause=cause,
            summary=call_view.summary(ruling.analysis, arguments.outlined(call)),
            created_at=self._clock(),
            status=Status.HELD if cause is Cause.PEAK else Status.PENDING,
            rule_id=ruling.rule.id if ruling.rule else None,
            session_title=session.title or call.title[:LONGEST_TITLE],
            snapshot=ruling.fingerprint,
            steps=ruling.steps_to_keep,
            last_prompt=session.prompt,
            last_message=session.message,
        )


def _unknown_losses(steps: Sequence[Step]) -> int:
    return sum(
        step.unparsed or bool(step.loss and step.loss.reason is LossReason.NOT_KNOWN) for step in steps
    )
