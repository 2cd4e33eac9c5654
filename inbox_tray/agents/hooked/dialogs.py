"""Follows the dialogs in an agent's own terminal, and offers its permission prompts in the inbox too.

No hook tells that a dialog was answered. Claude Code also shows its prompt while the hook at it still runs,
and takes the first answer, but leaves that hook running after a yes.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from inbox_tray.agents.hooked.agent import HookedAgent
from inbox_tray.agents.hooked.events import CallerGone, InboxPort, Payload
from inbox_tray.call import Call, Decision, SessionState, Stall, StallCause, Verdict
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text
from inbox_tray.support.workers import Workers

_SECONDS_BEFORE_IT_SHOWS = (0, 0.1, 0.2, 0.4, 0.8)
_SECONDS_BETWEEN_LOOKS = 0.5
# The turn goes on behind this question, and nothing tells when it is answered.
_ABOUT_A_HOST = "sandboxed command needs network access"
_ASKS_ABOUT_A_HOST = Text("Its sandbox asks whether a command may reach a host")
_ANSWER_IT_THERE = Text("Answer it in the agent's terminal. Approving this only wakes the agent.")


@dataclass
class _Dialog:
    following: asyncio.Task[None] = field(init=False)
    offers: dict[asyncio.Task[Verdict], str] = field(default_factory=dict)
    """Each with its call's id. Calls that run side by side ask one after another."""


class Dialogs:
    def __init__(self, inbox: InboxPort, tasks: Tasks) -> None:
        self._inbox, self._tasks = inbox, tasks
        self._runner = Workers()
        self._open: dict[tuple[str, str], _Dialog] = {}

    def hear_of(self, agent: HookedAgent, payload: Payload, stall: Stall) -> None:
        """The agent says that a dialog is open. One that does not hold up its turn is no stall."""
        if _ABOUT_A_HOST in stall.detail:
            self._inbox.announce(agent.name, payload.session_id, _ASKS_ABOUT_A_HOST, _ANSWER_IT_THERE)

        async def follow() -> None:
            if (state := await self._look(agent, payload)) is SessionState.WAITING:
                self._follow(agent, payload, stall)
            elif state is None and not self._inbox.stall_of(agent.name, payload.session_id):
                self._inbox.report(agent.name, payload.session_id, stall=stall)

        self._tasks.start(follow(), "look for a dialog")

    def hear_result(self, agent: HookedAgent, payload: Payload) -> None:
        """A call that has ended waits at no prompt."""
        if dialog := self._open.get((agent.name, payload.session_id)):
            for offer, call_id in dialog.offers.items():
                if call_id == payload.call_id:
                    offer.cancel()

    async def offer(self, agent: HookedAgent, payload: Payload, call: Call, gone: CallerGone) -> Verdict:
        """The answer from the inbox, or no opinion if the terminal's comes first."""
        # A subagent's prompt may show only once its hook has ended.
        if payload.worker_id or not await self._shows(agent, payload):
            return Verdict(Decision.PASS)
        offer = self._tasks.start(self._inbox.offer(call, gone), "offer a prompt")
        await asyncio.sleep(0)  # the inbox must know of the offer before the stall, or it would announce that
        dialog = self._follow(agent, payload, Stall(StallCause.PROMPT, detail=payload.tool))
        dialog.offers[offer] = call.call_id
        try:
            await asyncio.wait((offer, dialog.following), return_when=asyncio.FIRST_COMPLETED)
        finally:
            del dialog.offers[offer]
            offer.cancel()
        if not offer.done() or offer.cancelled():
            return Verdict(Decision.PASS)
        if (verdict := offer.result()).decision is not Decision.PASS and not dialog.offers:
            dialog.following.cancel()  # or it would find the dialog open for a moment longer
            self._inbox.report(agent.name, payload.session_id, state=SessionState.BUSY)
        return verdict

    async def _shows(self, agent: HookedAgent, payload: Payload) -> bool:
        for pause in _SECONDS_BEFORE_IT_SHOWS:
            await asyncio.sleep(pause)
            if (state := await self._look(agent, payload)) is not SessionState.BUSY:
                return state is SessionState.WAITING
        return False

    def _follow(self, agent: HookedAgent, payload: Payload, stall: Stall) -> _Dialog:
        if (key := (agent.name, payload.session_id)) not in self._open:
            self._open[key] = dialog = _Dialog()
            dialog.following = self._tasks.start(self._until_closed(agent, payload, stall), "follow a dialog")
        return self._open[key]

    async def _until_closed(self, agent: HookedAgent, payload: Payload, stall: Stall) -> None:
        key = agent.name, payload.session_id
        try:
            while (state := await self._look(agent, payload)) is SessionState.WAITING:
                if not self._inbox.stall_of(*key):  # a turn may go on, or end, behind the dialog
                    self._inbox.report(*key, stall=stall)
                elif not self._is_at_prompt(key):
                    return
                await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            if state and self._is_at_prompt(key):
                self._inbox.report(*key, state=state)
        finally:
            del self._open[key]

    async def _look(self, agent: HookedAgent, payload: Payload) -> SessionState | None:
        with suppress(TimeoutError):
            read = partial(agent.dialect.terminal_state, payload)
            return await self._runner.in_thread(payload.session_id, read)
        return None

    def _is_at_prompt(self, key: tuple[str, str]) -> bool:
        stall = self._inbox.stall_of(*key)
        return bool(stall and stall.cause is StallCause.PROMPT)
