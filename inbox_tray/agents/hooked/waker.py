"""Wakes the sessions of agents that have no process of their own to wait for notices."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from inbox_tray.agents.hooked.agent import HookedAgent
from inbox_tray.agents.hooked.events import HookEvent, InboxPort
from inbox_tray.agents.hooked.sessions import HookedSession, WakeObstacle
from inbox_tray.call import SessionState
from inbox_tray.support.errors import Problem
from inbox_tray.support.tasks import Tasks, in_turns
from inbox_tray.support.text import Text
from inbox_tray.support.workers import Workers

# A session that has just started needs a moment before it can be woken, and some look only every 10 seconds.
_SECONDS_AFTER_EACH_TRY = (1, 2, 4, 8)
_SECONDS_TO_WAKE = 60
_SECONDS_TO_PUSH = 20


@dataclass
class WakeState:
    """One root session, and how far the waking of it has come."""

    agent: HookedAgent
    session: HookedSession
    waiting: dict[int, int] = field(default_factory=dict)
    """The items whose notice waits, and the id of each notice."""
    obstacle: str = ""
    unexplained: set[int] = field(default_factory=set)
    """The notices that have not been marked with `obstacle` yet."""
    waking: asyncio.Task[None] | None = None
    explaining: asyncio.Task[None] | None = None

    @property
    def key(self) -> tuple[str, str]:
        return self.agent.name, self.session.id

    def stop_waking(self) -> None:
        if self.waking:
            self.waking.cancel()
        self.waking = None


class SessionWaker:
    def __init__(self, inbox: InboxPort, tasks: Tasks) -> None:
        self._inbox, self._tasks = inbox, tasks
        self._runner = Workers()
        self._states: dict[tuple[str, str], WakeState] = {}

    @property
    def wake_words(self) -> str:
        return self._inbox.translate(Text("Inbox Tray has news of a queued request."))

    def state(self, agent: HookedAgent, session_id: str) -> WakeState:
        if (agent.name, session_id) not in self._states:
            self._states[agent.name, session_id] = WakeState(agent, HookedSession(session_id))
        return self._states[agent.name, session_id]

    def add(self, state: WakeState, item_id: int, notice_id: int) -> None:
        """The session has a notice to fetch."""
        if item_id in state.waiting:
            return
        state.waiting[item_id] = notice_id
        if state.waking and not state.waking.done():
            self._mark(state, {notice_id})
        else:
            self.wake_again(state)

    def remove(self, state: WakeState, item_id: int) -> None:
        state.waiting.pop(item_id, None)
        if not state.waiting:
            state.stop_waking()
            state.obstacle = ""

    def wake_again(self, state: WakeState) -> None:
        if state.waiting:
            state.stop_waking()
            state.waking = self._tasks.start(self._wake(state), "wake a session")

    def hear(self, state: WakeState, event: HookEvent) -> None:
        """The session fired a hook, which may change how it is best woken."""
        state.session.hear(event)
        if event is HookEvent.PROMPT:
            self._tasks.start(self._observe(state), "observe a session")
        if not event.is_gating:
            self.wake_again(state)

    def answer_wake(self, state: WakeState) -> bool:
        """The session heard a wake that may have been for another. Whether it should start a turn."""
        state.stop_waking()
        self._explain(state, "")
        if not state.waiting or state.session.woken:
            return False
        state.session.woken = True
        return True

    async def _observe(self, state: WakeState) -> None:
        with suppress(TimeoutError):
            await self._runner.in_thread(state.session.id, partial(state.agent.waking.observe, state.session))

    async def _wake(self, state: WakeState) -> None:
        agent, session = state.agent, state.session
        in_thread = partial(self._runner.in_thread, session.id, limit=_SECONDS_TO_WAKE)
        try:
            seconds, obstacle = await in_thread(partial(agent.waking.wait_before, session))
            self._explain(state, obstacle or session.obstacle or "")
            await asyncio.sleep(seconds)
            for pause in _SECONDS_AFTER_EACH_TRY:
                if not agent.waking.pushes:
                    await in_thread(partial(agent.waking.wake, session, self.wake_words))
                # A hook cancels this task, and what was sent must be accounted for all the same.
                elif problem := await asyncio.shield(self._tasks.start(self._push(state), "push notices")):
                    raise problem
                await asyncio.sleep(pause)
        except Problem as failure:
            self._explain(state, self._inbox.translate(failure.text))
        except TimeoutError:
            self._explain(state, WakeObstacle.SILENT)
        else:
            self._explain(state, session.obstacle or WakeObstacle.SILENT)

    async def _push(self, state: WakeState) -> Problem | None:
        """Returns the reason for which it is no use trying again."""
        agent, session = state.agent, state.session
        session.address = agent.addresses.get(session.id)
        notices = self._inbox.take_notices(agent.name, session.id) if session.address else []
        if not notices:
            return None
        delivered, turn, pushed_at = False, session.turn, time.time()
        push = partial(agent.waking.push, session, "\n\n".join(notice.text for notice in notices))
        try:
            with suppress(TimeoutError):
                delivered = await self._runner.in_thread(("push", session.id), push, limit=_SECONDS_TO_PUSH)
        except Problem as problem:
            return problem
        finally:
            self._inbox.return_notices([notice.id for notice in notices], delivered=delivered)
        if delivered and session.turn == turn:  # no hook tells of the turn that this begins
            session.hear(HookEvent.PROMPT)
            session.heard_at = max(session.heard_at, pushed_at)
            self._inbox.report(agent.name, session.id, state=SessionState.BUSY)
        return None

    def _explain(self, state: WakeState, obstacle: str) -> None:
        state.obstacle = obstacle
        self._mark(state, set(state.waiting.values()))

    def _mark(self, state: WakeState, notice_ids: set[int]) -> None:
        """In a task, since the inbox must not be changed while it announces a change."""

        async def mark() -> None:
            while state.unexplained:
                unexplained, state.unexplained = sorted(state.unexplained), set()
                async for some in in_turns(unexplained):
                    self._inbox.note_obstacle(some, state.obstacle)

        state.unexplained |= notice_ids
        if state.unexplained and (not state.explaining or state.explaining.done()):
            state.explaining = self._tasks.start(mark(), "explain waiting notices")
