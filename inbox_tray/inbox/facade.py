"""The methods that the window and the server call, and the few parts that they may look at."""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import lru_cache, partial

from inbox_tray.agents import Hosts
from inbox_tray.analysis.analyze import Analysis
from inbox_tray.analysis.losses.extent import without_copy
from inbox_tray.call import Call, Decision, Intent, Kind, Outcome, SessionState, Verdict
from inbox_tray.history.activity import Entry
from inbox_tray.inbox import arguments, backups, transitions, wording
from inbox_tray.inbox.config import Config
from inbox_tray.inbox.deliveries import Deliveries
from inbox_tray.inbox.gate import Gate
from inbox_tray.inbox.item import Clock, Item, Status, Venue
from inbox_tray.inbox.judging import CallerGone, Judging, Parts
from inbox_tray.inbox.ledger import Ledger
from inbox_tray.inbox.raised import Raised
from inbox_tray.inbox.request_types import type_of
from inbox_tray.inbox.scheduler import Scheduler
from inbox_tray.inbox.session_news import SessionNews
from inbox_tray.inbox.sessions import Session, Sessions
from inbox_tray.inbox.tokens import Tokens
from inbox_tray.inbox.undoing import Undoing
from inbox_tray.inbox.views import Home, Items, Prices
from inbox_tray.inbox.waiting import UNDECIDED, Waiting
from inbox_tray.loss import NoCopy
from inbox_tray.peak import Calendar
from inbox_tray.policy import Assessor, Cause, Policy, Ruling
from inbox_tray.policy.rules import draft_rule
from inbox_tray.policy.rules.always import insert_rule
from inbox_tray.present.headline import Headline, headline
from inbox_tray.present.obstacles import explain
from inbox_tray.settings import Settings
from inbox_tray.settings.rules import Action, Rule
from inbox_tray.support.alerts import Alerts
from inbox_tray.support.errors import CannotSave, Conflict, NotFound, Problem
from inbox_tray.support.paths import Paths
from inbox_tray.support.tasks import Tasks, in_turns
from inbox_tray.support.text import Text, Translate


class Inbox:
    """Every method that can be refused raises a `Problem`, and then nothing has changed."""

    def __init__(self, paths: Paths, clock: Clock, translate: Translate) -> None:
        self._clock, self._translate = clock, translate
        self.alerts = Alerts()
        self.config = Config(paths, self.alerts)
        self.config.require_known_format()
        self.home = Home(paths, Tokens(paths), hosts := Hosts(paths))
        self.sessions = Sessions(clock)
        self._assessor = Assessor(paths, hosts, self.settings)

        opened = backups.open_store(paths, clock())
        if opened.warning:
            self.alerts.show("database", opened.warning)
        self._backups = backups.Backups(paths, self.alerts, clock)
        self.config.keep()
        opened = replace(opened, items=list(map(self._with_identity, opened.items)))
        self._ledger = ledger = Ledger(opened, self.config, self.alerts, clock())

        calendar = Calendar(hosts.peak_guard_home)
        self._scheduler = Scheduler(ledger, self.config, self.sessions, calendar, clock)
        self._gate = Gate(self._assessor, ledger, self._scheduler, self.sessions, clock, translate)
        self._paused_agents = Waiting(ledger)
        self._readers = Waiting(ledger)
        self.deliveries = Deliveries(
            ledger, hosts, self.sessions, self._paused_agents, self.outline, clock, translate
        )
        self.items = Items(ledger)
        self.prices = Prices(self._scheduler, calendar)
        self.undo = Undoing(paths, self.config, ledger, self.alerts, clock)
        self.activity = self.undo.record
        parts = Parts(
            self._assessor, self._gate, ledger, self.sessions, self.activity, self.undo, self._paused_agents
        )
        self._judging = Judging(parts, clock, translate)
        self._retitle = lru_cache(1000)(self.activity.retitle)
        self.sessions.changed.connect(self._follow_title)
        self.config.changed.connect(self._apply_settings)
        self._news = SessionNews(ledger, self.sessions)

    # What agents and scripts ask

    async def ask(self, call: Call, caller_gone: CallerGone = bool) -> Verdict:
        """The gate. For a watched tool this may wait for the person, and cancelling it cancels the item."""
        return await self._judge_and_wait(self._mark_seen(call), caller_gone, before_gate=False)

    async def _judge_and_wait(self, call: Call, caller_gone: CallerGone, *, before_gate: bool) -> Verdict:
        judge = partial(self._judge, call, caller_gone, prompting=before_gate, before_gate=before_gate)
        ruling, verdict = await judge()
        while True:
            waits = ruling.cause is Cause.WATCH and self.settings.watch.wait
            if not waits or verdict.decision is not Decision.DEFER or verdict.id is None:
                return verdict
            item = await self._pause(verdict.id)
            if item.status in UNDECIDED:
                return verdict  # the app is stopping, so the call is queued like any other
            if item.status not in (Status.APPROVED, Status.USED) and not item.passed:
                with suppress(CannotSave):
                    self.deliveries.confirm([item.id])
                return Verdict(
                    Decision.DENY, wording.notice(item, self.outline(item), self._translate), item.id
                )
            # Assessing may take a while, in which a notice would tell the agent to make the call again.
            with self._paused_agents.caller_waiting(item.id):
                ruling, verdict = await judge()

    async def prompt(
        self, call: Call, caller_gone: CallerGone = bool, *, before_gate: bool = False
    ) -> Verdict:
        """The answer when the agent is about to show its own prompt for a call.

        With `before_gate`, the call has yet to `ask`. It is stopped as it would be there, and spends nothing.
        """
        if before_gate:
            return await self._judge_and_wait(self._mark_seen(call), caller_gone, before_gate=True)
        _, verdict = await self._judge(self._mark_seen(call), caller_gone, prompting=True)
        return verdict

    def note_outcome(self, host: str, session_id: str, call_id: str, outcome: Outcome) -> None:
        """News of a call that the gate did not let through is dropped. An empty `host` fits any."""
        self._news.note_outcome(host, (session_id, call_id), outcome)
        if self.settings.activity.enabled or self.undo.used:
            self.activity.note_outcome(host, session_id, call_id, outcome)

    def raise_request(self, raised: Raised) -> Item:
        last = next(iter(self._ledger.with_key(key := raised.new_key())), None)
        if last and raised.repeats(last):
            self._ledger.update(again := replace(last, attempts=last.attempts + 1))
            return again
        item = replace(
            raised.as_item(self._ledger.next_id, key, self.now()),
            session_title=self.sessions.get(raised.host, raised.session_id).title,
            denied_before=bool(last and last.status is Status.DENIED),
        )
        return self._ledger.add(item)

    async def outcome(self, item_id: int) -> Item:
        """The item once it is decided and not held."""
        return await self._readers.outcome(item_id)

    # What the rules would say

    def policy(self, rules: Sequence[Rule] | None = None) -> Policy:
        """The policy in force, or the same with other rules."""
        if rules is None:
            return self._assessor.policy
        return self._assessor.with_rules([rule for rule in rules if not rule.has_ended(self.now())])

    async def dry_run(self, call: Call, policy: Policy | None = None) -> Ruling:
        self.config.follow_clock(self.now())
        return await self._assessor.assess(policy or self.policy(), call)

    def review(self, item: Item, rules: Sequence[Rule] | None = None) -> Ruling:
        """What the rules in force, or others, make of an item's steps."""
        return self.policy(rules).review(self.read(item))

    def draft_rule(self, item: Item) -> Rule | None:
        """The rule that covers exactly this call. None where no rule could let the call through."""
        if item.kind is not Kind.TOOL or not type_of(item).is_call or item.cause is Cause.GUARD:
            return None
        if arguments.is_stored(item.call) and not self.outline(item).intent.changes:
            return None  # too long to be spelled out in a rule
        ruling = self.review(item)
        return None if ruling.cause in (Cause.GUARD, Cause.WATCH) else draft_rule(ruling.analysis)

    async def covered(self) -> list[int]:
        """The waiting calls that the person's own rules would now let through."""
        found, waiting = [], list(self.items.with_status(Status.PENDING))
        async for some in in_turns(waiting):
            found += [item.id for item in some if self._is_covered(item)]
        return found

    # What the person does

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
        self.config.refresh()
        self._scheduler.expire()
        item = self._decided(item_id, approve, note, now, venue)
        if always:
            rules = insert_rule(self.settings.rules, always, self.review(item).rules_result)
            self.config.update({"rules": rules}, together_with=lambda: self._ledger.update(item))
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
        self._ledger.update(item := transitions.revoke(self.get(item_id), self.now()))
        return item

    def can_take_back(self, item: Item) -> bool:
        """Not once the agent has made the call again and got a newer item."""
        newer = (each for each in self._ledger.with_key(item.key) if each.id > item.id)
        return transitions.can_take_back(item) and not any(newer)

    def take_back(self, ids: Iterable[int]) -> list[Item]:
        """Returns those that are pending again. It is refused only if it is too late for all."""
        known = filter(None, map(self.items.get, ids))
        if not (items := [transitions.take_back(item) for item in known if self.can_take_back(item)]):
            raise Conflict(Text("It is too late to take that back: the agent has acted on it."))
        self._ledger.update(*items)
        return items

    def forget_sample(self, item_id: int) -> None:
        if (item := self.items.get(item_id)) and item.call.is_sample:
            self._ledger.remove(item)

    def pause(self, minutes: float | None = None) -> None:
        """Without `minutes`, it lasts until `enabled` is set again."""
        until = self.now() + timedelta(minutes=minutes) if minutes else None
        self.config.update({"enabled": False, "pausedUntil": until})

    # What is shown

    @property
    def settings(self) -> Settings:
        return self.config.settings

    def now(self) -> datetime:
        return self._clock()

    def translate(self, text: Text) -> str:
        return self._translate(text)

    def get(self, item_id: int) -> Item:
        return self._ledger.get(item_id)

    def is_awaited(self, item: Item) -> bool:
        """Whether an agent or a script is paused on it."""
        return item.id in self._paused_agents or item.id in self._readers

    def whole(self, item: Item) -> Item:
        """The item with its large arguments loaded."""
        return replace(item, call=arguments.whole(item.call))

    def read(self, item: Item) -> Analysis:
        """The whole call and its steps."""
        item = self.whole(item)
        analysis = self.policy().recall(item.call, item.steps)
        return analysis._replace(intent=type_of(item).intent(item, analysis.intent))

    def outline(self, item: Item) -> Analysis:
        """As `read`, with only the start of large arguments. Never ask for an approval on it."""
        item = replace(item, call=arguments.outlined(item.call))
        intent: Intent = type_of(item).intent(item, self.policy().intent(item.call))
        return Analysis(item.call, intent, item.steps)

    def recall(self, entry: Entry) -> Analysis:
        """A recorded call and its steps, to try rules on. Its secrets and file contents are gone."""
        return self.policy().recall(entry.call, entry.steps)

    def headline(self, item: Item) -> Headline | None:
        """What its call does and loses. None for a question, and for anything else that is no call."""
        if item.kind is not Kind.TOOL or not type_of(item).is_call:
            return None
        steps = item.steps or self.policy().recall(arguments.outlined(item.call), ()).steps
        if item.is_open and not self.settings.undo.enabled:
            steps = without_copy(steps, NoCopy.OFF)
        return headline(item.call.tool, steps)

    def why(self, item: Item) -> Text:
        return wording.why(
            item.cause,
            self.rule_of(item),
            "" if item.decided_at and item.status is Status.CANCELLED else item.copy_failure,
        )

    def agent_label(self, item: Item) -> str:
        """A script that names no session is no agent's, whatever its host defaults to."""
        return self.home.hosts.find(item.call.host).label if item.session_id else ""

    def rule_of(self, item: Item) -> Rule | None:
        """The rule that caught it, if that still exists."""
        return next((rule for rule in self.settings.rules if rule.id == item.rule_id), None)

    # What the app does

    def guard_port(self, port: int) -> None:
        """From now on, an agent's call to this port is a call to the app."""
        self._assessor.guard_port(port)

    def tick(self) -> None:
        """Call once a second."""
        self.config.refresh()
        self.config.follow_clock(self.now())
        with suppress(CannotSave):  # the ledger has raised the alert, and the next tick tries again
            self._ledger.probe()
            self._scheduler.tick()
        self.deliveries.nudge()

    def start_chores(self, tasks: Tasks) -> None:
        """Start any slow upkeep that is due. Call once a second."""
        if self._backups.is_due():
            tasks.start(self._backups.take(), "backup")
        if self.undo.is_due():
            tasks.start(self.undo.upkeep(), "remove old copies")
        if self.activity.is_due(self.now()):
            keep = timedelta(days=self.settings.activity.keep_days)
            tasks.start(self.activity.upkeep(self.now(), keep), "write the activity record")

    def release_waiters(self) -> None:
        """Answer everyone who waits, before the server stops."""
        self._paused_agents.close()
        self._readers.close()
        self.deliveries.close()

    def close(self) -> None:
        self.undo.close()
        self._ledger.close()

    async def _judge(
        self, call: Call, caller_gone: CallerGone, *, prompting: bool, before_gate: bool = False
    ) -> tuple[Ruling, Verdict]:
        self.config.follow_clock(self.now())
        ruling, verdict = await self._judging.judge(
            call, caller_gone, prompting=prompting, before_gate=before_gate
        )
        for root, fault in ruling.git_faults.items():
            if fault:
                self.alerts.show(f"git {root}", wording.git_fault(root, explain(fault)))
            else:
                self.alerts.clear(f"git {root}")
        return ruling, verdict

    def _mark_seen(self, call: Call) -> Call:
        """Note that the session is at work, and put a worker of any depth under its root."""
        if call.is_sample:
            return call
        self.sessions.last_call[call.host] = self.now()
        if call.parent_session_id:
            call = replace(call, parent_session_id=self.sessions.root_of(call.host, call.parent_session_id))
        self.sessions.report(
            call.host,
            call.session_id,
            state=SessionState.BUSY,
            title=call.title,
            model=call.model,
            parent_id=call.parent_session_id,
        )
        return call

    async def _pause(self, item_id: int) -> Item:
        try:
            return await self._paused_agents.outcome(item_id)
        except asyncio.CancelledError:
            item = self.items.get(item_id)
            if item and item.is_open and item_id not in self._paused_agents:
                with suppress(CannotSave):
                    self._ledger.update(transitions.cancel(item, self.now()))
            raise

    def _decided(self, item_id: int, approve: bool, note: str, now: bool, venue: Venue) -> Item:
        item = replace(self.get(item_id), decided_in=venue)
        if not approve:
            return transitions.deny(item, note.strip(), self.now())
        return transitions.approve(
            item, note.strip(), self.now(), hold=not now and bool(self.prices.hold_until(item))
        )

    def _is_covered(self, item: Item) -> bool:
        if item.kind is not Kind.TOOL or not type_of(item).is_call or arguments.is_stored(item.call):
            return False
        ruling = self.review(item)
        winners = [each.rule for each in ruling.rules_result.step_results if each.action is Action.ALLOW]
        return ruling.decision is Decision.PASS and any(rule and not rule.is_factory for rule in winners)

    def _with_identity(self, item: Item) -> Item:
        """Format 1 had no scope, and made its keys another way."""
        if item.scope or not type_of(item).is_call:
            return item
        key, scope = self.policy().identity(item.call)
        return replace(item, key=key, scope=scope)

    def _follow_title(self, session: Session) -> None:
        if session.title and not session.parent_id and self.settings.activity.enabled:
            self._retitle(session.host, session.id, session.title)

    def _apply_settings(self) -> None:
        self._assessor.follow(self.settings)
        self.undo.clean_soon()
        self.activity.clean_soon()
        with suppress(CannotSave):
            self._scheduler.tick()
