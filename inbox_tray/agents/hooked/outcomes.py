"""Finds out how each call ended that the gate let through.

The hook after a tool runs in the background, so that the agent never waits for it. It is not enough: an
agent that exits kills it, and none fires for a call that the agent's own prompt rejected. So the transcript
is read as well. It is also asked first where the hook leaves out the status or the output's end.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from inbox_tray.agents.hooked.agent import HookedAgent
from inbox_tray.agents.hooked.events import InboxPort, Payload
from inbox_tray.call import Call, Outcome
from inbox_tray.disk.transcripts import records_since
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.workers import Workers

# The agents write their transcripts a moment late, and a command may outlast its turn.
_SECONDS_BEFORE_EACH_LOOK = (0.2, 0.5, 1, 2, 4, 8, *(15,) * 240)
_LOOKS_FOR_A_STATUS = 4
_RUNS_IN_A_SESSION = 64
_LONGEST_OUTPUT = 8000


@dataclass(eq=False)
class _Run:
    started: Payload
    read_up_to: int = 0
    hooks_outcome: Outcome | None = None
    looks_since_hook: int = 0


@dataclass
class _Watch:
    """The runs of one root session that have no outcome yet, by their call id."""

    agent: HookedAgent
    session_id: str
    runs: dict[str, _Run] = field(default_factory=dict)
    looks: int = 0
    """Since the session's last event."""
    stirred: asyncio.Event = field(default_factory=asyncio.Event)


class Outcomes:
    def __init__(self, inbox: InboxPort, tasks: Tasks) -> None:
        self._inbox, self._tasks = inbox, tasks
        self._runner = Workers()
        self._watches: dict[tuple[str, str], _Watch] = {}

    def expect(self, agent: HookedAgent, payload: Payload) -> None:
        """The gate has let this call through."""
        if payload.call_id:
            self._run(agent, payload)

    def forget(self, call: Call) -> None:
        if watch := self._watches.get((call.host, call.root_session_id)):
            watch.runs.pop(call.call_id, None)

    def id_of(self, agent: HookedAgent, prompt: Payload) -> str:
        """The hook at the agent's own prompt names no call, but that call has just passed the gate."""
        watch = self._watches.get((agent.name, prompt.session_id))
        started = (run.started for run in reversed(watch.runs.values())) if watch else ()
        alike = [each for each in started if (each.worker_id, each.tool) == (prompt.worker_id, prompt.tool)]
        # Codex adds the model's reason to the arguments.
        same = (each for each in alike if each.arguments.items() <= prompt.arguments.items())
        return next((each.call_id for each in same), "")

    def hear_result(self, agent: HookedAgent, payload: Payload) -> None:
        """The call need not be known here, since the app may have been restarted while it ran."""
        if not payload.call_id:
            return
        run = self._run(agent, payload)
        run.hooks_outcome = told = agent.results.told(payload)
        if told.ok is not None and agent.results.is_whole(payload):
            self._finish(self._watches[agent.name, payload.session_id], run, told)

    def poll_now(self, agent: HookedAgent, session_id: str) -> None:
        """The session fired a hook, so its transcript has probably grown."""
        if watch := self._watches.get((agent.name, session_id)):
            watch.looks = 0
            watch.stirred.set()

    def _run(self, agent: HookedAgent, payload: Payload) -> _Run:
        key = agent.name, payload.session_id
        if key not in self._watches:
            self._watches[key] = _Watch(agent, payload.session_id)
            self._tasks.start(self._follow(self._watches[key]), "follow a session's calls")
        runs = self._watches[key].runs
        run = runs.setdefault(payload.call_id, _Run(payload))
        if len(runs) > _RUNS_IN_A_SESSION:
            self._finish(self._watches[key], oldest := next(iter(runs.values())), oldest.hooks_outcome)
        return run

    async def _follow(self, watch: _Watch) -> None:
        pauses = _SECONDS_BEFORE_EACH_LOOK
        try:
            while watch.runs and watch.looks < len(pauses):
                with suppress(TimeoutError):
                    await asyncio.wait_for(watch.stirred.wait(), pauses[watch.looks] - pauses[0])
                await asyncio.sleep(pauses[0])
                watch.stirred.clear()
                watch.looks += 1
                await self._look(watch)
        finally:
            del self._watches[watch.agent.name, watch.session_id]

    async def _look(self, watch: _Watch) -> None:
        runs = list(watch.runs.values())
        found: list[tuple[Outcome | None, int]] = [(None, run.read_up_to) for run in runs]
        if readable := [run for run in runs if run.started.transcript]:
            with suppress(TimeoutError):
                found = await self._runner.in_thread(
                    watch.session_id, lambda: list(map(partial(_read, watch.agent), runs))
                )
        for run, (logged, read_up_to) in zip(runs, found, strict=True):
            run.read_up_to = read_up_to
            told = run.hooks_outcome
            run.looks_since_hook += told is not None
            may_learn_more = run in readable and run.looks_since_hook < _LOOKS_FOR_A_STATUS
            if logged or (told and not may_learn_more):
                self._finish(watch, run, logged or told)

    def _finish(self, watch: _Watch, run: _Run, outcome: Outcome | None) -> None:
        started = run.started
        if watch.runs.pop(started.call_id, None) and outcome:
            outcome = replace(outcome, output=outcome.output.rstrip()[-_LONGEST_OUTPUT:])
            self._inbox.note_outcome(watch.agent.name, started.caller_id, started.call_id, outcome)


def _read(agent: HookedAgent, run: _Run) -> tuple[Outcome | None, int]:
    records, end = records_since(
        agent.results.transcript_of(run.started), run.read_up_to, run.started.call_id
    )
    outcomes = (agent.results.logged(record, run.started) for record in records)
    return next(filter(None, outcomes), None), end
