"""What the person does with a request."""

from collections.abc import Iterable
from dataclasses import replace

from inbox_tray.inbox import transitions
from inbox_tray.inbox.advisor import RuleAdvisor
from inbox_tray.inbox.item import Item
from inbox_tray.inbox.ledger import Ledger
from inbox_tray.inbox.scheduler import Scheduler
from inbox_tray.policy.rules.always import insert_rule
from inbox_tray.settings.config import Config
from inbox_tray.settings.rules import Rule
from inbox_tray.status import Venue
from inbox_tray.support.errors import CannotSave, Conflict, NotFound, Problem
from inbox_tray.support.tasks import in_turns
from inbox_tray.support.text import Text
from inbox_tray.support.times import Clock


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
    ) -> Item:
        """`now` skips the hold, or ends it. Denying a held item revokes it. `always` is a rule to add."""
        self._config.refresh()
        self._scheduler.expire()
        item = self._decided(item_id, approve, note, now, venue)
        if always:
            rules = insert_rule(self._config.settings.rules, always, self._advisor.review(item).rules_result)
            self._config.update({"rules": rules}, together_with=lambda: self._ledger.update(item))
        else:
            self._ledger.update(item)
        return item

    def decide_many(
        self,
        ids: Iterable[int],
        *,
        approve: bool,
        note: str = "",
        now: bool = False,
        venue: Venue = Venue.WINDOW,
    ) -> dict[int, Item | Problem]:
        """One commit for all. An item that cannot be decided does not hold up the others."""
        self._scheduler.expire()
        results: dict[int, Item | Problem] = {}
        for item_id in ids:
            try:
                results[item_id] = self._decided(item_id, approve, note, now, venue)
            except (NotFound, Conflict) as problem:
                results[item_id] = problem
        self._ledger.update(*(item for item in results.values() if isinstance(item, Item)))
        return results

    async def decide_in_turns(
        self,
        ids: Iterable[int],
        *,
        approve: bool,
        note: str = "",
        now: bool = False,
        venue: Venue = Venue.WINDOW,
    ) -> dict[int, Item | Problem]:
        """`decide_many` for any number, with agents answered in between. A full disk stops it part way."""
        results: dict[int, Item | Problem] = {}
        async for some in in_turns(list(dict.fromkeys(ids))):
            try:
                results |= self.decide_many(some, approve=approve, note=note, now=now, venue=venue)
            except CannotSave as problem:
                if not results:
                    raise
                results |= dict.fromkeys(some, problem)
        return results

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

    def _is_newest(self, item: Item) -> bool:
        return all(each.id <= item.id for each in self._ledger.with_key(item.key))

    def _decided(self, item_id: int, approve: bool, note: str, now: bool, venue: Venue) -> Item:
        item = replace(self._ledger.get(item_id), decided_in=venue)
        if not approve:
            return transitions.deny(item, note.strip(), self._clock())
        return transitions.approve(
            item, note.strip(), self._clock(), hold=not now and bool(self._scheduler.release_time(item))
        )
