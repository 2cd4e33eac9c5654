"""What the person does with a request."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta

from inbox_tray.inbox import transitions
from inbox_tray.inbox.advisor import RuleAdvisor
from inbox_tray.inbox.item import Delivery, Item
from inbox_tray.inbox.ledger import Ledger
from inbox_tray.inbox.scheduler import Scheduler
from inbox_tray.policy.rules.always import insert_rule
from inbox_tray.settings.config import Config
from inbox_tray.settings.rules import Rule
from inbox_tray.status import Status, Venue
from inbox_tray.support.errors import CannotSave, Conflict, NotFound, Problem
from inbox_tray.support.tasks import in_turns
from inbox_tray.support.text import Text
from inbox_tray.support.times import Clock

_TO_TAKE_BACK, _TO_READ_THE_NEXT = timedelta(seconds=5), timedelta(seconds=10)


class Decisions:
    """Every method that can be refused raises a `Problem`, and then nothing has changed."""

    def __init__(
        self, ledger: Ledger, scheduler: Scheduler, config: Config, advisor: RuleAdvisor, clock: Clock
    ) -> None:
        self._ledger, self._scheduler, self._config = ledger, scheduler, config
        self._advisor, self._clock = advisor, clock

    def decide(
        self,
        item_id: int,
        *,
        approve: bool,
        note: str = "",
        now: bool = False,
        always: Rule | None = None,
        venue: Venue = Venue.WINDOW,
        gather: bool = False,
    ) -> Item:
        """`now` skips the hold, or ends it. Denying a held item revokes it. `always` is a rule to add.

        With `gather`, the notice waits a few seconds for the session's next decisions.
        """
        self._config.refresh()
        self._scheduler.expire()
        item = self._decided(item_id, approve, note, now, venue)
        changed = self._gathered([item]) if gather else [item]
        if always:
            rules = insert_rule(self._config.settings.rules, always, self._advisor.review(item).rules_result)
            self._config.update({"rules": rules}, together_with=lambda: self._ledger.update(*changed))
        else:
            self._ledger.update(*changed)
        return changed[0]

    def decide_many(
        self,
        ids: Iterable[int],
        *,
        approve: bool,
        note: str = "",
        now: bool = False,
        venue: Venue = Venue.WINDOW,
        gather: bool = False,
    ) -> dict[int, Item | Problem]:
        """One commit for all. An item that cannot be decided does not hold up the others."""
        self._scheduler.expire()
        results: dict[int, Item | Problem] = {}
        for item_id in ids:
            try:
                results[item_id] = self._decided(item_id, approve, note, now, venue)
            except (NotFound, Conflict) as problem:
                results[item_id] = problem
        decided = [item for item in results.values() if isinstance(item, Item)]
        self._ledger.update(*(changed := self._gathered(decided) if gather else decided))
        return results | {item.id: item for item in changed[: len(decided)]}

    async def decide_in_turns(
        self,
        ids: Iterable[int],
        *,
        approve: bool,
        note: str = "",
        now: bool = False,
        venue: Venue = Venue.WINDOW,
        gather: bool = False,
    ) -> dict[int, Item | Problem]:
        """`decide_many` for any number, with agents answered in between. A full disk stops it part way."""
        results: dict[int, Item | Problem] = {}
        async for some in in_turns(list(dict.fromkeys(ids))):
            try:
                results |= self.decide_many(
                    some, approve=approve, note=note, now=now, venue=venue, gather=gather
                )
            except CannotSave as problem:
                if not results:
                    raise
                results |= dict.fromkeys(some, problem)
        return results

    def send_now(self) -> None:
        """Ends the wait of the notices that were gathering decisions."""
        self._ledger.update(*(replace(item, send_at=None) for item in self._ledger.gathering.values()))

    def revoke(self, item_id: int) -> Item:
        self._ledger.update(item := transitions.revoke(self._ledger.get(item_id), self._clock()))
        return item

    def can_take_back(self, item: Item) -> bool:
        """Not once the agent has made the call again and got a newer item."""
        return transitions.can_take_back(item) and self._is_newest(item)

    def can_approve_again(self, item: Item) -> bool:
        return transitions.can_approve_again(item) and self._is_newest(item)

    def approve_again(self, item_id: int) -> Item:
        """For an approval that expired unused."""
        if not self.can_approve_again(item := self._ledger.get(item_id)):
            raise transitions.already_decided(item)
        item = replace(transitions.take_back(item), decided_in=Venue.WINDOW)
        hold = bool(self._scheduler.release_time(item))
        self._ledger.update(item := transitions.approve(item, "", self._clock(), hold=hold))
        return item

    def take_back(self, ids: Iterable[int]) -> list[Item]:
        """Returns those that are pending again. It is refused only if it is too late for all."""
        known = filter(None, map(self._ledger.items.get, ids))
        if not (items := [transitions.take_back(item) for item in known if self.can_take_back(item)]):
            raise Conflict(Text("It is too late to take that back: the agent has acted on it."))
        self._ledger.update(*items)
        return items

    def forget_sample(self, item_id: int) -> None:
        if (item := self._ledger.items.get(item_id)) and item.call.is_sample:
            self._ledger.remove(item)

    def _gathered(self, decided: list[Item]) -> list[Item]:
        """Those, and then the items that now share a notice with them."""
        waiting = [item for item in decided if item.delivery is Delivery.WAITING]
        sessions, ids = set(map(_recipient, waiting)), {item.id for item in decided}
        earlier = [item for item in self._ledger.gathering.values() if _recipient(item) in sessions]
        pending = self._ledger.by_status[Status.PENDING].values()
        with_more = {_recipient(item) for item in pending if item.id not in ids}
        notices: dict[tuple[str, str], int] = {}
        joined = {
            item.id: replace(
                item,
                notice_id=notices.setdefault(_recipient(item), item.notice_id or item.id),
                send_at=self._clock()
                + (_TO_READ_THE_NEXT if _recipient(item) in with_more else _TO_TAKE_BACK),
            )
            for item in (*earlier, *waiting)
        }
        return [joined.pop(item.id, item) for item in decided] + list(joined.values())

    def _is_newest(self, item: Item) -> bool:
        return all(each.id <= item.id for each in self._ledger.with_key(item.key))

    def _decided(self, item_id: int, approve: bool, note: str, now: bool, venue: Venue) -> Item:
        item = replace(self._ledger.get(item_id), decided_in=venue)
        if not approve:
            return transitions.deny(item, note.strip(), self._clock())
        return transitions.approve(
            item, note.strip(), self._clock(), hold=not now and bool(self._scheduler.release_time(item))
        )


def _recipient(item: Item) -> tuple[str, str]:
    return item.call.host, item.call.session_id
