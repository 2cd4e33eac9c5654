"""Which approval fits a call, and spending it.

Some agents ask twice about one call: at the gate, and again before their own prompt. A grant that is spent
at the gate leaves a receipt, which answers that prompt.
"""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from inbox_tray.analysis.identity import GrantScope, Identity
from inbox_tray.call import Call
from inbox_tray.inbox import transitions
from inbox_tray.inbox.item import Item
from inbox_tray.inbox.ledger import Ledger
from inbox_tray.inbox.removals import Removals
from inbox_tray.policy import Cause
from inbox_tray.status import Status
from inbox_tray.support.errors import CannotSave
from inbox_tray.support.times import Clock

_RECEIPT_LIFE = timedelta(minutes=1)


class _Receipt(NamedTuple):
    item_id: int
    scope: GrantScope
    at: datetime
    session: tuple[str, str]


class Grants:
    def __init__(self, ledger: Ledger, removals: Removals, clock: Clock) -> None:
        self._ledger, self._removals, self._clock = ledger, removals, clock
        self._receipts: dict[str, _Receipt] = {}

    def has_receipt_for(self, call: Call) -> bool:
        """Whether its session has one."""
        self._forget_old_receipts()
        return any(each.session == (call.host, call.root_session_id) for each in self._receipts.values())

    def latest(self, identity: Identity) -> Item | None:
        """The open item for a call if there is one, or else the last that closed."""
        fitting = self._fitting(identity)
        return next((item for item in fitting if item.is_open), fitting[0] if fitting else None)

    def open_request(self, identity: Identity) -> Item | None:
        """The newest open item for a call, whatever has become of its scripts."""
        reworded = (item for item in self._fitting(identity) if item.is_open and identity.same_as)
        return next(iter(self._open_requests(identity)), None) or next(reworded, None)

    def _open_requests(self, identity: Identity) -> list[Item]:
        return [
            item
            for item in self._ledger.with_key(identity.key)
            if item.is_open and item.scope and replace(item.scope, scripts=None).covers(identity.scope)
        ]

    def exact(self, identity: Identity) -> Item | None:
        return next((item for item in self._fitting(identity) if item.status is Status.APPROVED), None)

    def widened(self, call: Call, identity: Identity) -> Item | None:
        """An approval of another call of the same tool, for a call that has no answer of its own."""
        own = self.latest(identity)
        if own and (own.is_open or (own.status is Status.CANCELLED and not own.passed) or was_denied(own)):
            return None
        if own and own.cause is Cause.CLASSIFIER:
            return None
        wanted = (call.host, call.root_session_id, call.tool)
        for item in self._ledger.by_status[Status.APPROVED].values():
            is_no_wider = item.scope and identity.scope.escalation in ("", item.scope.escalation)
            may_widen = is_no_wider and item.cause is not Cause.CLASSIFIER
            if may_widen and (item.call.host, item.session_id, item.call.tool) == wanted:
                return item
        return None

    def spend(self, item: Item, retry: Call, identity: Identity, *, with_receipt: bool) -> None:
        # A request for other scripts of the same call would be a way to run it a second time.
        requests = self._open_requests(identity._replace(scope=(scope := item.scope or identity.scope)))
        others = [
            each
            for each in requests
            if each.id != item.id and each.scope and each.scope.escalation == scope.escalation
        ]
        now = self._clock()
        self._ledger.update(
            transitions.spend(item, now, retry), *(transitions.close_superseded(each, now) for each in others)
        )
        if with_receipt and item.scope:
            approved = replace(identity.scope, escalation=item.scope.escalation)
            self._receipts[identity.key] = _Receipt(
                item.id, approved, now, (retry.host, retry.root_session_id)
            )

    def receipt(self, identity: Identity) -> int | None:
        """The id of the item whose grant this call has just spent at the gate."""
        receipt = self._receipts.get(identity.key)
        is_fresh = receipt and abs(self._clock() - receipt.at) < _RECEIPT_LIFE
        return receipt.item_id if receipt and is_fresh and receipt.scope.covers(identity.scope) else None

    def drop_receipt(self, identity: Identity) -> None:
        self._receipts.pop(identity.key, None)

    def close_superseded(self, identity: Identity | None, *, including_prompts: bool) -> None:
        """Close the items of a call that goes through without them."""
        if identity is None:
            return
        self.drop_receipt(identity)  # its call has run, and this one may prompt
        overtaken = [
            transitions.close_superseded(item, self._clock())
            for item in self._ledger.with_key(identity.key)
            if item.is_open and item.scope and item.scope.is_same_request(identity.scope)
            if including_prompts or not (item.at_prompt or item.cause is Cause.PROMPT)
        ]
        with suppress(CannotSave):  # a harmless call passes on a full disk too
            self._ledger.update(*overtaken)

    def _fitting(self, identity: Identity) -> list[Item]:
        """Those in the same words first."""
        same = [
            item
            for item in self._ledger.with_key(identity.key)
            if item.scope and item.scope.covers(identity.scope)
        ]
        return same + [
            item
            for item in self._removals.worded_otherwise(identity.same_as)
            if item.scope and identity.scope.escalation in ("", item.scope.escalation)
        ]

    def _forget_old_receipts(self) -> None:
        if self._receipts:
            now = self._clock()
            self._receipts = {
                key: each for key, each in self._receipts.items() if abs(now - each.at) < _RECEIPT_LIFE
            }


def was_denied(item: Item) -> bool:
    """Also if it repeats a denied request, and has not been approved since."""
    return item.status is Status.DENIED or (item.denied_before and item.decided_at is None)
