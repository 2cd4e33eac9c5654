"""A judged call's verdict, with grants and peak hours applied.

`decide` only reads the ledger, so it can also be asked before a copy is made. `settle` decides and commits in
one synchronous step, which is why one approval is one run.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from enum import Enum, auto
from typing import NamedTuple

from inbox_tray.analysis.identity import Identity
from inbox_tray.analysis.removal import Removal
from inbox_tray.call import Call, Decision, Kind, Verdict
from inbox_tray.inbox import arguments, transitions, wording
from inbox_tray.inbox.grants import Grants, was_denied
from inbox_tray.inbox.item import Item
from inbox_tray.inbox.ledger import Ledger
from inbox_tray.inbox.removals import Removals
from inbox_tray.inbox.scheduler import Scheduler
from inbox_tray.loss import LossReason
from inbox_tray.policy import Assessor, Cause, Ruling
from inbox_tray.present import call_view
from inbox_tray.sessions.state import LONGEST_TITLE, Sessions
from inbox_tray.status import Status
from inbox_tray.step import Step
from inbox_tray.support.errors import CannotSave, TooLarge
from inbox_tray.support.text import Text, Translate
from inbox_tray.support.times import Clock


class Asking(Enum):
    """The point at which an agent asks."""

    GATE = auto()
    PROMPT = auto()
    """It is about to show its own prompt."""
    PROMPT_BEFORE_GATE = auto()
    """The same, and the call has yet to reach the gate. A yes spends nothing that the gate will need."""
    OPEN_PROMPT = auto()
    """It has shown its own prompt for a while, and would take our answer too."""
    BLOCKED = auto()
    """Its own classifier has refused a call that passed the gate."""


class Resolution(NamedTuple):
    verdict: Verdict
    """A call that is to be queued has no id and no reason yet."""
    spends: Item | None = None
    queues_for: Cause | None = None
    cancels: Item | None = None
    """An approval whose promise of an Undo cannot be kept."""
    copy_failure: Text | None = None
    supersedes: bool = False
    """It goes through without the items that it may have."""

    @property
    def runs(self) -> bool:
        return self.verdict.decision in (Decision.PASS, Decision.ALLOW)


class Gate:
    def __init__(
        self,
        assessor: Assessor,
        ledger: Ledger,
        scheduler: Scheduler,
        sessions: Sessions,
        removals: Removals,
        clock: Clock,
        translate: Translate,
    ) -> None:
        self._assessor = assessor
        self._ledger = ledger
        self._scheduler = scheduler
        self._sessions = sessions
        self._clock = clock
        self._translate = translate
        self._removals = removals
        self._grants = Grants(ledger, removals, clock)

    def needs_identity(self, call: Call) -> bool:
        """Whether settling could need the identity of this call, even if it passes."""
        return self._ledger.has_open(call) or self._grants.has_receipt_for(call)

    def decide(self, ruling: Ruling, asking: Asking, copy_failure: Text | None = None) -> Resolution:
        rule, identity, prompting = ruling.rule, self._identity(ruling), asking is not Asking.GATE
        passes = Verdict(Decision.PASS, rule=rule.id if rule else None)
        if not self._assessor.policy.settings.enabled:
            return Resolution(Verdict(Decision.PASS), supersedes=True)
        if ruling.decision is Decision.DENY and rule:
            return Resolution(Verdict(Decision.DENY, self._translate(wording.forbidden(rule)), rule=rule.id))
        if identity is None:
            return Resolution(passes)
        if asking is Asking.BLOCKED:
            return Resolution(Verdict(Decision.DEFER), queues_for=Cause.CLASSIFIER)
        if asking is Asking.PROMPT and (item_id := self._grants.receipt(identity)):
            return Resolution(Verdict(Decision.ALLOW, id=item_id))
        if granted := self._grants.exact(identity):
            return self._with_grant(granted, ruling, asking, copy_failure)
        if self._goes_to_own_dialog(ruling):
            return Resolution(Verdict(Decision.PASS), supersedes=True)
        needs_person = prompting and ruling.analysis.call.screened
        if cause := ruling.cause or self._other_cause(ruling, identity, asking):
            needs_its_own = copy_failure or needs_person or asking is Asking.OPEN_PROMPT
            if needs_its_own or not (granted := self._widened(ruling.analysis.call, identity, cause)):
                return Resolution(Verdict(Decision.DEFER), queues_for=cause, copy_failure=copy_failure)
            is_for_the_gate = asking is Asking.PROMPT_BEFORE_GATE and cause is not Cause.PROMPT
            return Resolution(_allowed(granted), None if is_for_the_gate else granted)
        if prompting:
            passes = (
                replace(passes, decision=Decision.ALLOW)
                if self._answers_prompt(ruling) and not needs_person
                else Verdict(Decision.PASS)
            )
        return Resolution(passes, supersedes=True)

    def settle(
        self, ruling: Ruling, to_store: Call, asking: Asking, copy_failure: Text | None = None
    ) -> Verdict:
        """An item would keep `to_store`."""
        try:
            if ruling.identity and self._may_have_a_grant(ruling.identity):
                self._scheduler.expire()
            verdict = self._commit(self.decide(ruling, asking, copy_failure), ruling, to_store, asking)
        except (CannotSave, TooLarge) as problem:
            return Verdict(Decision.DENY, self._translate(wording.unrecorded(problem.text)))
        call, impact = ruling.analysis.call, ruling.analysis.impact
        if verdict.decision in (Decision.PASS, Decision.ALLOW) and asking is not Asking.PROMPT_BEFORE_GATE:
            if any(impact.moves):
                self._assessor.history.record(call, impact.moves)
            if impact.resources:
                self._assessor.history.record_resources(call, impact.resources)
        return verdict

    def _commit(self, resolution: Resolution, ruling: Ruling, to_store: Call, asking: Asking) -> Verdict:
        if (identity := self._identity(ruling)) is None:
            return resolution.verdict
        prompting, failure = asking is not Asking.GATE, resolution.copy_failure
        if asking is Asking.PROMPT:
            self._grants.drop_receipt(identity)
        if resolution.supersedes:
            is_paused = not self._assessor.policy.settings.enabled
            self._grants.close_superseded(identity, including_prompts=prompting or is_paused)
        if resolution.spends:
            self._grants.spend(resolution.spends, to_store, identity, with_receipt=not prompting)
        if resolution.cancels and failure:
            cancelled = transitions.cancel(resolution.cancels, self._clock())
            self._ledger.update(replace(cancelled, copy_failure=self._translate(failure)))
        if resolution.queues_for:
            return self._stop(ruling, identity, to_store, resolution.queues_for, prompting, failure)
        return resolution.verdict

    def _identity(self, ruling: Ruling) -> Identity | None:
        """A call whose scripts could not be read is the open request that it repeats."""
        identity = ruling.identity
        if identity and identity.same_as and self._rest_goes_round(ruling, identity):
            identity = identity._replace(same_as="")
        own = self._grants.open_request(identity) if identity and ruling.failed else None
        if identity and own and own.scope:
            return identity._replace(scope=replace(identity.scope, scripts=own.scope.scripts))
        return identity

    def _rest_goes_round(self, ruling: Ruling, identity: Identity) -> bool:
        """A yes to `rm -r old` is none to `rm -r old; rm notes/a.md` while `notes` is withheld."""
        same = self._removals.worded_otherwise(identity.same_as)
        request = next((each for each in same if each.is_open), None)
        if not (request and request.removal and ruling.removal):
            return False
        rest, session = ruling.removal.beyond(request.removal), (request.call.host, request.session_id)
        return any(each is not request for each in self._removals.withholding(session, rest, self._clock()))

    def _with_grant(
        self, granted: Item, ruling: Ruling, asking: Asking, copy_failure: Text | None
    ) -> Resolution:
        if ruling.failed and ((granted.scope and granted.scope.scripts) or self._is_promised(granted)):
            # An approval that rests on a script or a copy waits for a retry that can check those.
            return Resolution(
                Verdict(Decision.DEFER, self._translate(wording.still_approved(granted)), granted.id)
            )
        if asking is Asking.PROMPT_BEFORE_GATE:
            return Resolution(_allowed(granted))
        if broken := self._broken_promise(granted, ruling, copy_failure):
            return Resolution(Verdict(Decision.DEFER), None, ruling.cause or Cause.NO_COPY, granted, broken)
        return Resolution(_allowed(granted), spends=granted)

    def _goes_to_own_dialog(self, ruling: Ruling) -> bool:
        """A question does while the person is at the desk."""
        settings, call = self._assessor.policy.settings, ruling.analysis.call
        is_question = ruling.analysis.intent.kind is Kind.QUESTION and ruling.cause is Cause.RULE
        if not (is_question and settings.desk_wait_seconds) or settings.away:
            return False
        return self._sessions.get(call.host, call.root_session_id).has_person_at_the_desk(self._clock())

    def _other_cause(self, ruling: Ruling, identity: Identity, asking: Asking) -> Cause | None:
        """Why a call that the rules let pass is queued all the same."""
        if not ruling.rules_result.allowed_by_own_rules and self._gone_round(ruling, identity):
            return Cause.WAY_ROUND
        if asking is Asking.GATE:
            return Cause.PEAK if self._waits_for_off_peak(ruling, identity) else None
        if (own := self._grants.open_request(identity)) and own.cause is Cause.CLASSIFIER:
            return Cause.CLASSIFIER
        settings = self._assessor.policy.settings
        is_call = ruling.analysis.intent.kind is Kind.TOOL  # a question's prompt is the question itself
        nobody_is_there = settings.native_approval == "defer" or settings.away or asking is Asking.OPEN_PROMPT
        if not (is_call and nobody_is_there):
            return None
        if ruling.analysis.call.screened:
            return Cause.CLASSIFIER
        # A prompt that the person may have seen, and left open, stays theirs to answer.
        return None if self._answers_prompt(ruling) and asking is not Asking.OPEN_PROMPT else Cause.PROMPT

    def _gone_round(self, ruling: Ruling, identity: Identity) -> Item | None:
        """The request whose files it would take away. A call that now passes does not go round its own."""
        if not ruling.removal:
            return None
        session = ruling.analysis.call.host, ruling.analysis.call.root_session_id
        found = self._removals.withholding(session, ruling.removal, self._clock())
        return next((each for each in found if each.key != identity.key or not each.is_open), None)

    def _answers_prompt(self, ruling: Ruling) -> bool:
        """Asked only of a call that passes, goes round no refusal, and was not blocked by a classifier."""
        settings, vouched = self._assessor.policy.settings, ruling.rules_result.allowed_by_own_rules
        if settings.away:
            vouched = settings.away_approves == "everything" or ruling.is_routine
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

    def _may_have_a_grant(self, identity: Identity) -> bool:
        settings = self._assessor.policy.settings
        return settings.enabled and (
            settings.grant_scope == "tool" or bool(self._grants.open_request(identity))
        )

    def _widened(self, call: Call, identity: Identity, cause: Cause) -> Item | None:
        may_widen = self._assessor.policy.settings.grant_scope == "tool"
        return (
            self._grants.widened(call, identity)
            if may_widen and cause not in (Cause.GUARD, Cause.WATCH, Cause.WAY_ROUND)
            else None
        )

    def _is_promised(self, approved: Item) -> bool:
        needs_one = any(step.loss and step.loss.needs_copy for step in approved.steps)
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
        if cause in (Cause.PROMPT, Cause.CLASSIFIER):
            ruling = replace(ruling, rule=None)
        if (item := self._grants.latest(identity)) and item.is_open:
            if item.cause is Cause.TIMED_OUT and not ruling.failed:
                # The person must see what this look has found, and an approval must rest on its scripts.
                item = replace(
                    self._new_item(ruling, identity, item.call, cause),
                    id=item.id,
                    created_at=item.created_at,
                    attempts=item.attempts,
                    at_prompt=item.at_prompt,
                    denied_before=item.denied_before,
                )
            self._ledger.update(item := replace(item, attempts=item.attempts + 1))
        else:
            new, other = self._new_item(ruling, identity, to_store, cause), self._gone_round(ruling, identity)
            item = self._ledger.add(
                replace(
                    new,
                    at_prompt=prompting,
                    denied_before=any(each and was_denied(each) for each in (item, other)),
                    goes_round=other.id if other and other is not item else None,
                    copy_failure=self._translate(copy_failure) if copy_failure else "",
                )
            )
        if item.status is Status.HELD:
            reason = wording.held(item, self._scheduler.release_time(item) or self._clock())
        elif cause is Cause.TIMED_OUT:
            reason = wording.timed_out(item)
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
            aims=ruling.aims,
            removal=_removal_to_store(ruling, identity, cause),
            last_prompt=session.prompt,
            last_message=session.message,
        )


def _removal_to_store(ruling: Ruling, identity: Identity, cause: Cause) -> Removal | None:
    """A call that waits for more than its removal has no other wordings, and outlasts its targets."""
    if not ruling.removal or cause is Cause.PEAK:
        return None
    is_all = bool(identity.same_as) and cause in (Cause.RULE, Cause.RISK, Cause.NO_COPY, Cause.WAY_ROUND)
    stored = ruling.removal.to_store()
    return stored if is_all else replace(stored, same_as="", only_deletes=False)


def _allowed(granted: Item) -> Verdict:
    return Verdict(Decision.ALLOW, id=granted.id, rule=granted.rule_id)


def _unknown_losses(steps: Sequence[Step]) -> int:
    return sum(
        step.unparsed or bool(step.loss and step.loss.reason is LossReason.NOT_KNOWN) for step in steps
    )
