"""Finds out what no hook tells: that an agent's process has gone, and what only its transcript shows.

A killed agent fires nothing, Codex fires nothing for a failed turn, and no hook reaches an app that is off.
"""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import Protocol

from inbox_tray.agents.hooked.events import HookEvent, Payload
from inbox_tray.agents.hooked.processes import agent_process, has_gone
from inbox_tray.agents.hooked.sessions import Progress
from inbox_tray.agents.hooked.waker import SessionWaker, WakeState
from inbox_tray.call import SessionState, Stall, StallCause
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.workers import Workers

_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.5, 10
_LOOKS_AFTER_A_TURN = 3
"""The agents write a turn's end a moment after its last hook."""
_SECONDS_TO_EXIT = 3
"""An agent that exits this soon after a failure ran unattended, so nobody has seen the error."""
_SECONDS_TO_FIND = 0.5
_AS_HOOKS = {SessionState.IDLE: HookEvent.STOP, SessionState.STOPPED: HookEvent.STOP_FAILURE}


class ReportedSession(Protocol):
    @property
    def state(self) -> SessionState: ...
    @property
    def since(self) -> datetime | None: ...
    @property
    def active_at(self) -> datetime | None: ...
    @property
    def stall(self) -> Stall | None: ...
    @property
    def cause(self) -> StallCause | None: ...
    @property
    def is_in_a_turn(self) -> bool: ...
    @property
    def process(self) -> str: ...
    @property
    def transcript(self) -> str: ...


class SessionsPort(Protocol):
    def report(
        self,
        host: str,
        session_id: str,
        *,
        state: SessionState | None = None,
        stall: Stall | None = None,
        message: str = "",
    ) -> None: ...

    def update(self, key: tuple[str, str], *, process: str, transcript: str = ...) -> None: ...

    def get(self, host: str, session_id: str) -> ReportedSession: ...


@dataclass
class _Looking:
    looks: int = 0
    """Since the session last changed."""
    changed: asyncio.Event = field(default_factory=asyncio.Event)


class SessionWatch:
    def __init__(self, sessions: SessionsPort, waker: SessionWaker, tasks: Tasks) -> None:
        self._sessions, self._waker, self._tasks = sessions, waker, tasks
        self._runner = Workers()
        self._looking: dict[tuple[str, str], _Looking] = {}
        self._resting: dict[tuple[str, str], WakeState] = {}
        """Those that are not in a turn, of which only the process is watched."""
        self._checking: asyncio.Task[None] | None = None

    def restore(self, state: WakeState) -> None:
        """For a session that was saved before the app started."""
        saved = self._sessions.get(*state.key)
        state.session.transcript = saved.transcript
        state.session.heard_at = saved.active_at.timestamp() if saved.active_at else 0
        if saved.process or saved.is_in_a_turn:
            self.follow(state)

    async def hear(self, state: WakeState, payload: Payload, hook_id: int) -> None:
        """Before the hook is answered, as only a hook that still runs leads to its agent."""
        session, event = state.session, payload.event
        if payload.worker_id or event.is_result or event in (HookEvent.BELL, HookEvent.SESSION_END):
            return
        if payload.marks_progress:
            session.heard_at = time.time()
        known = self._sessions.get(*state.key)
        process, transcript = known.process, payload.transcript or known.transcript
        begins = event is HookEvent.SESSION_START or (event is HookEvent.PROMPT and not known.is_in_a_turn)
        if begins or not (process or session.was_sought):
            process, session.was_sought = "", True
            with suppress(TimeoutError):
                find = partial(agent_process, hook_id, state.agent.program)
                process = await self._runner.in_thread("processes", find, _SECONDS_TO_FIND)
        if session.id and (process, transcript) != (known.process, known.transcript):
            self._sessions.update(state.key, process=process, transcript=transcript)

    def follow(self, state: WakeState) -> None:
        """The session has changed."""
        self._resting.pop(state.key, None)
        if looking := self._looking.get(state.key):
            looking.looks = 0
            looking.changed.set()
        else:
            self._looking[state.key] = looking = _Looking()
            self._tasks.start(self._keep_looking(state, looking), "watch a session")

    async def _keep_looking(self, state: WakeState, looking: _Looking) -> None:
        try:
            while True:
                await asyncio.sleep(_SHORTEST_PAUSE)
                looking.changed.clear()
                looking.looks += 1
                known = self._sessions.get(*state.key)
                may_go_on = known.is_in_a_turn or bool(known.process and known.cause is StallCause.OVERLOAD)
                if not may_go_on and looking.looks > _LOOKS_AFTER_A_TURN:
                    break
                await self._look(state)
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(looking.looks / 4, _LONGEST_PAUSE)):
                        await looking.changed.wait()
        finally:
            del self._looking[state.key]
        if known.process:
            self._resting[state.key] = state
            if not self._checking or self._checking.done():
                self._checking = self._tasks.start(self._check_resting(), "watch idle agents")

    async def _check_resting(self) -> None:
        """One timer serves them all, since waking up costs more than looking."""
        while self._resting:
            await asyncio.sleep(_LONGEST_PAUSE)
            for key, state in list(self._resting.items()):
                if has_gone(self._sessions.get(*key).process):
                    self.follow(state)

    async def _look(self, state: WakeState) -> None:
        session, process = state.session, self._sessions.get(*state.key).process
        # The process comes first, so that the transcript of one that has gone is whole.
        is_gone = bool(process) and has_gone(process)
        if session.transcript:
            with suppress(TimeoutError):
                read = partial(state.agent.results.progress, session)
                progress = await self._runner.in_thread(session.id, read)
                if progress and progress.at > session.heard_at:
                    self._note_progress(state, progress)
        if is_gone and self._sessions.get(*state.key).process == process:
            self._note_exit(state)

    def _note_progress(self, state: WakeState, progress: Progress) -> None:
        known, stall = self._sessions.get(*state.key), progress.stall
        cause = stall.cause if stall else None
        if known.cause is StallCause.KILLED or (known.state is progress.state and known.cause is cause):
            return
        goes_on = progress.state is SessionState.BUSY or cause is StallCause.RETRY
        tries_again = cause is StallCause.RETRY and known.cause is StallCause.OVERLOAD
        if goes_on and state.session.latest and not (known.is_in_a_turn or tries_again):
            return  # a late line of a turn whose end was heard
        if known.state is SessionState.ENDED:
            was_seen = not known.since or known.since.timestamp() - progress.at > _SECONDS_TO_EXIT
            if was_seen or progress.state is not SessionState.STOPPED:
                return
        elif event := _AS_HOOKS.get(progress.state):
            self._waker.hear(state, event)
        self._sessions.report(*state.key, state=progress.state, stall=stall, message=progress.message)

    def _note_exit(self, state: WakeState) -> None:
        known = self._sessions.get(*state.key)
        self._sessions.update(state.key, process="")
        state.session.was_sought = False
        if known.state is SessionState.ENDED:
            return
        self._waker.hear(state, HookEvent.SESSION_END)
        if known.is_in_a_turn:
            error = known.stall.detail if known.stall and known.cause is StallCause.RETRY else ""
            self._sessions.report(*state.key, stall=Stall(StallCause.KILLED, detail=error))
        elif known.state is not SessionState.STOPPED:
            self._sessions.report(*state.key, state=SessionState.ENDED)
