"""An item's moves. Each returns the item as it will be, and saves nothing.

pending  -> held | approved | answered | denied | expired | cancelled
held     -> approved | answered | cancelled
approved -> used | expired | cancelled

A decision that has had no effect yet can be taken back, which makes the item pending again.
"""

from dataclasses import replace
from datetime import datetime, timedelta

from inbox_tray.call import Call
from inbox_tray.inbox.item import Delivery, Item
from inbox_tray.inbox.request_types import type_of
from inbox_tray.settings import Settings
from inbox_tray.status import Status
from inbox_tray.support.errors import Conflict
from inbox_tray.support.text import Text

LAPSED = "inbox-tray/lapsed"
"""The delivery error of a notice that no agent fetched in time."""
HELD_BACK = "inbox-tray/stalled"
"""That of a notice which waits until its session goes on."""


def approve(item: Item, note: str, now: datetime, *, hold: bool) -> Item:
    if item.status is not Status.PENDING and (item.status is not Status.HELD or hold):
        raise already_decided(item)
    item = replace(item, status=Status.HELD, note=note or item.note, decided_at=now)
    return item if hold else release(item, now, item.id)


def release(item: Item, now: datetime, notice_id: int) -> Item:
    status = type_of(item).status_once_released(item)
    closed_at = None if status is Status.APPROVED else now
    return _with_notice(replace(item, status=status, closed_at=closed_at), notice_id)


def deny(item: Item, note: str, now: datetime) -> Item:
    if item.status is Status.HELD:
        return _with_notice(replace(cancel(item, now), note=note, decided_at=now), item.id)
    if item.status is not Status.PENDING:
        raise already_decided(item)
    return _with_notice(
        replace(item, status=Status.DENIED, note=note, decided_at=now, closed_at=now), item.id
    )


def revoke(item: Item, now: datetime) -> Item:
    if item.status not in (Status.HELD, Status.APPROVED):
        raise Conflict(Text("Request #{id} has no unused approval to revoke.", id=item.id))
    if not type_of(item).needs_decision:
        # This is a no, not an approval taken back, and the agent was promised a notice.
        return deny(item, item.note, now)
    return cancel(item, now)


def cancel(item: Item, now: datetime) -> Item:
    return withdrawn(replace(item, status=Status.CANCELLED, closed_at=now))


def spend(item: Item, now: datetime, retry: Call | None = None) -> Item:
    run_id = (retry.session_id, retry.call_id) if retry and retry.call_id else None
    return withdrawn(replace(item, status=Status.USED, closed_at=now, run_id=run_id))


def close_superseded(item: Item, now: datetime) -> Item:
    """Its call has gone through without it. A later yes would run the call a second time."""
    return spend(item, now) if item.status is Status.APPROVED else replace(cancel(item, now), passed=True)


def close_moot(item: Item, now: datetime) -> Item:
    return _with_notice(replace(cancel(item, now), is_moot=True), item.id)


def shift(item: Item, by: timedelta) -> Item:
    """Move the times from which its approval or its hold is counted."""
    if item.decided_at is None:
        return replace(item, created_at=item.created_at + by)
    return replace(
        item, decided_at=item.decided_at + by, delivered_at=item.delivered_at and item.delivered_at + by
    )


def ask_again(item: Item) -> Item:
    """For an approval that may have been used since it was saved."""
    undecided = replace(item, status=Status.PENDING, decided_at=None, decided_in="")
    return withdrawn(replace(undecided, delivery=None, delivered_at=None))


def can_approve_again(item: Item) -> bool:
    """Whether it is an approval that expired unused."""
    return item.status is Status.EXPIRED and item.decided_at is not None and type_of(item).is_call


def can_take_back(item: Item) -> bool:
    """An agent that has heard a no can still be told a yes. An answer that it has heard is beyond recall."""
    if item.decided_at is None or (item.status is Status.ANSWERED and not type_of(item).has_notice):
        return False
    if item.status is Status.DENIED or (item.status is Status.APPROVED and type_of(item).is_call):
        return True
    is_untold = item.delivery in (Delivery.WAITING, Delivery.FAILED)
    return item.status is Status.HELD or (item.status in (Status.APPROVED, Status.ANSWERED) and is_untold)


def take_back(item: Item) -> Item:
    return ask_again(replace(item, note="", closed_at=None))


def deadline(item: Item, settings: Settings) -> datetime | None:
    """When `lapse` is due."""
    longest = timedelta(hours=settings.expire_hours)
    if item.status is Status.PENDING:
        return item.created_at + longest
    if item.status is Status.APPROVED and item.decided_at:
        starts = item.delivered_at if item.session_id else item.decided_at
        ends = item.decided_at + longest
        return min(ends, starts + timedelta(minutes=settings.grant_ttl_minutes)) if starts else ends
    if item.delivery is Delivery.WAITING and item.closed_at:
        return item.closed_at + longest
    return None


def lapse(item: Item, now: datetime) -> Item:
    if item.status is Status.PENDING:
        return _with_notice(replace(item, status=Status.EXPIRED, closed_at=now), item.id)
    if not item.wakes:  # no decision of the person's is lost
        return withdrawn(item)
    if item.delivery is Delivery.WAITING:
        item = replace(item, delivery=Delivery.FAILED, delivery_error=LAPSED)
    return (
        replace(item, status=type_of(item).status_once_lapsed(item), closed_at=now) if item.is_open else item
    )


def already_decided(item: Item) -> Conflict:
    if item.status is Status.HELD:
        return Conflict(
            Text("Request #{id} is held until off-peak. Approve it with now to release it.", id=item.id)
        )
    return Conflict(Text("Request #{id} is no longer waiting for a decision.", id=item.id))


def _with_notice(item: Item, notice_id: int) -> Item:
    is_told = item.session_id and type_of(item).has_notice
    return replace(item, notice_id=notice_id, delivery=Delivery.WAITING) if is_told else item


def withdrawn(item: Item) -> Item:
    if item.delivery is Delivery.DELIVERED:
        return item
    return replace(item, notice_id=None, delivery=None, delivery_error="", send_at=None)
