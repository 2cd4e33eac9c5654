"""What the app does at each hook event, the same for every agent."""

import asyncio
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from inbox_tray.agents import tools
from inbox_tray.agents.hooked.agent import HookedAgent
from inbox_tray.agents.hooked.dialogs import Dialogs
from inbox_tray.agents.hooked.events import CallerGone, HookEvent, HookReply, InboxPort, Payload
from inbox_tray.agents.hooked.outcomes import Outcomes
from inbox_tray.agents.hooked.waker import SessionWaker, WakeState
from inbox_tray.call import Decision, SessionState, Stall, StallCause, Verdict
from inbox_tray.support.errors import Problem
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text
from inbox_tray.support.workers import Workers

_STATES = {
    HookEvent.SESSION_START: SessionState.IDLE,
    HookEvent.PROMPT: SessionState.BUSY,
    HookEvent.STOP: SessionState.IDLE,
    HookEvent.INTERRUPT: SessionState.IDLE,
    HookEvent.NOTIFICATION: SessionState.IDLE,
    HookEvent.SESSION_END: SessionState.ENDED,
}
_SECONDS_BETWEEN_TITLES = 10
# The agents write their transcripts a moment late.
_SECONDS_BEFORE_EACH_MESSAGE = (0.1, 0.5, 2, 5)
_SECONDS_BEFORE_EACH_FAILURE = (0, 0.1, 0.2, 0.4, 0.8)


class HookHandler:
    def __init__(self, inbox: InboxPort, waker: SessionWaker, tasks: Tasks) -> None:
        self._inbox, self._waker, self._tasks = inbox, waker, tasks
        self._runner = Workers()
        self._outcomes = Outcomes(inbox, tasks)
        self._dialogs = Dialogs(inbox, tasks)
        self._blocked: set[tuple[str, str]] = set()
        """The sessions whose classifier has blocked a call since the person last typed."""

    async def answer(
        self, agent: HookedAgent, payload: Payload, project: str, caller_gone: CallerGone
    ) -> HookReply:
        """`project` is empty where the hook cannot name it."""
        event, dialect = payload.event, agent.dialect
        if event is not HookEvent.BELL:
            self._outcomes.poll_now(agent, payload.session_id)
        if event.is_result:
            self._outcomes.hear_result(agent, payload)
            self._dialogs.hear_result(agent, payload)
            return dialect.reply(payload)
        state = self._waker.state(agent, payload.session_id)
        self._note(state, payload, project)
        if event is HookEvent.BLOCKED:
            await self._queue_blocked(state, payload)
            return dialect.reply(payload)
        if caller_gone():  # a notice or an approval that went out now would be lost
            raise Problem(Text("It was too slow to answer. The call can be made again."))
        if event is HookEvent.BELL:
            wakes = self._waker.answer_wake(state)
            return dialect.start_turn(self._waker.wake_words) if wakes else dialect.reply(payload)
        verdict = await self._judge(state, payload, caller_gone) if event.is_gating else None
        is_wake = event is HookEvent.PROMPT and payload.prompt == self._waker.wake_words
        # News that wakes nobody, such as an expiry, must not start a turn or keep one going either.
        has_nothing_new = (is_wake or event is HookEvent.STOP) and not state.waiting
        if is_wake and has_nothing_new:
            return self._drop_wake(state)
        if event not in dialect.notice_events or payload.worker_id or has_nothing_new:
            return dialect.reply(payload, verdict)
        # After the gate: a retry that has just spent its grant needs no notice.
        notices = self._inbox.take_notices(agent.name, payload.session_id)
        if notices and event is HookEvent.STOP:
            self._inbox.report(agent.name, payload.session_id, state=SessionState.BUSY)
        reply = dialect.reply(payload, verdict, "\n\n".join(notice.text for notice in notices))
        return replace(reply, notice_ids=tuple(notice.id for notice in notices))

    def refusal(self, agent: HookedAgent, event: HookEvent, cause: Text) -> HookReply:
        """The reply to an event that could not be handled."""
        reason = Text("Inbox Tray could not check this call, so it did not run. {cause}", cause=cause)
        verdict = Verdict(Decision.DENY, self._inbox.translate(reason)) if event.is_gating else None
        return agent.dialect.reply(Payload(event), verdict)

    def look_for_message(self, state: WakeState) -> None:
        """For a request that was just queued. No hook has a message before the end of the turn."""

        async def look() -> None:
            for pause in _SECONDS_BEFORE_EACH_MESSAGE:
                await asyncio.sleep(pause)
                with suppress(TimeoutError):
                    message = await self._runner.in_thread(lane, read)
                    if session.turn != turn:
                        return
                    self._inbox.report(agent.name, session.id, message=message)

        agent, session = state.agent, state.session
        lane, turn = ("message", session.id), session.turn
        read = partial(agent.results.last_message, Path(session.transcript))
        if session.transcript:
            self._tasks.start(look(), "read a session's last message")

    async def _judge(self, state: WakeState, payload: Payload, caller_gone: CallerGone) -> Verdict:
        if not payload.tool:
            raise Problem(Text("The agent named no tool."))
        agent, session = state.agent, state.session
        at_prompt = payload.event is HookEvent.PERMISSION
        before_gate = at_prompt and agent.dialect.prompt_comes_first
        if at_prompt and not (before_gate or payload.call_id):
            payload = replace(payload, call_id=self._outcomes.id_of(agent, payload))
        make = partial(agent.dialect.call, agent.name, payload, session.project_dir)
        reads_disk = agent.dialect.needs_transcript(payload, session.project_dir)
        try:
            call = await self._runner.in_thread(session.id, make) if reads_disk else make()
        except TimeoutError:
            raise Problem(Text("It was too slow to answer. The call can be made again.")) from None
        session.project_dir = call.project_dir
        if (agent.name, session.id) in self._blocked:  # the classifier also works in plan mode
            call = replace(call, screened=True)
        ask = partial(self._inbox.prompt, before_gate=before_gate) if at_prompt else self._inbox.ask
        verdict = await ask(call, caller_gone)
        if at_prompt and verdict.decision is Decision.PASS and agent.dialect.announces_prompts:
            verdict = await self._dialogs.offer(agent, payload, call, caller_gone)
            if verdict.decision is Decision.PASS:  # by now the call may have ended
                return verdict
        if before_gate and verdict.decision is Decision.ALLOW and verdict.id:
            # Of two equal calls in one batch, the gate would let the second pass if only its prompt stops it.
            if verdict.id in session.past_the_prompt:
                raise Problem(
                    Text("The approval of #{id} is for one run, which is under way.", id=verdict.id)
                )
            session.past_the_prompt.add(verdict.id)
        if at_prompt and verdict.decision is Decision.PASS and not agent.dialect.announces_prompts:
            asked = tools.string(payload.arguments, "description") or payload.tool
            self._inbox.report(agent.name, session.id, stall=Stall(StallCause.PROMPT, detail=asked))
        if verdict.decision is Decision.DEFER:
            self._look_for_title(state)
        if verdict.decision in (Decision.DEFER, Decision.DENY):
            self._outcomes.forget(call)
        elif verdict.id or payload.tool not in agent.dialect.plain_reads:
            self._outcomes.expect(agent, payload)
        return verdict

    async def _queue_blocked(self, state: WakeState, payload: Payload) -> None:
        agent, session = state.agent, state.session
        self._blocked.add((agent.name, session.id))
        call = agent.dialect.call(agent.name, payload, session.project_dir)
        if (await self._inbox.queue_blocked(call, payload.objection)).decision is Decision.DEFER:
            self._outcomes.forget(call)

    def _note(self, state: WakeState, payload: Payload, project: str) -> None:
        agent, session, event = state.agent, state.session, payload.event
        session.project_dir = project or agent.dialect.project_dir(payload) or session.project_dir
        if payload.address or event is HookEvent.SESSION_END:
            agent.addresses.set(session.id, () if event is HookEvent.SESSION_END else payload.address)
        if event in (HookEvent.PROMPT, HookEvent.STOP):
            session.past_the_prompt.clear()
        stall = self._inbox.stall_of(agent.name, session.id)
        if payload.stall and payload.stall.cause is StallCause.PROMPT:
            self._dialogs.hear_of(agent, payload, payload.stall)
        if payload.worker_id or event is HookEvent.BELL or not payload.marks_progress:
            return
        session.transcript = payload.transcript or session.transcript
        self._waker.hear(state, event)
        if event is HookEvent.STOP_FAILURE:
            self._tasks.start(self._report_failure(state, payload), "read why a turn failed")
        # An agent also falls idle after a failure, and exits if it ran without a terminal.
        follows_failure = bool(stall and stall.cause.state is SessionState.STOPPED) and (
            event is HookEvent.NOTIFICATION or (event is HookEvent.SESSION_END and not payload.by_person)
        )
        if prompt := self._persons_prompt(agent, payload):
            self._blocked.discard((agent.name, session.id))
        self._inbox.report(
            agent.name,
            session.id,
            state=None if follows_failure else _STATES.get(event),
            title=payload.title,
            model=payload.model,
            folder=session.project_dir,
            prompt=prompt,
            typed=bool(prompt),
            message=payload.message,
        )
        if payload.cwd and event in (HookEvent.SESSION_START, HookEvent.PROMPT):
            self._inbox.note_project(
                (agent.name, session.id), payload.cwd, session.project_dir, payload.folder_id
            )
        is_stale = time.monotonic() - session.titled_at > _SECONDS_BETWEEN_TITLES
        if not payload.title and (is_stale or not event.is_gating):
            self._look_for_title(state)

    async def _report_failure(self, state: WakeState, payload: Payload) -> None:
        agent, session, stall = state.agent, state.session, None
        turn, read = session.turn, partial(agent.dialect.logged_failure, payload)
        with suppress(TimeoutError):
            for pause in _SECONDS_BEFORE_EACH_FAILURE:
                await asyncio.sleep(pause)
                if stall := await self._runner.in_thread(("failure", session.id), read):
                    break
        if session.turn == turn:
            self._inbox.report(agent.name, session.id, stall=stall or payload.stall)

    def _persons_prompt(self, agent: HookedAgent, payload: Payload) -> str:
        prompt = payload.prompt.strip()
        return "" if prompt == self._waker.wake_words or agent.dialect.is_own_prompt(prompt) else prompt

    def _look_for_title(self, state: WakeState) -> None:
        """In the background, since the agent need not wait for its transcript to be read."""

        async def look() -> None:
            with suppress(TimeoutError):
                title = await self._runner.in_thread(
                    ("title", session.id), partial(agent.results.title, session)
                )
                self._inbox.report(agent.name, session.id, title=title)

        agent, session = state.agent, state.session
        session.titled_at = time.monotonic()
        self._tasks.start(look(), "read a session's title")

    def _drop_wake(self, state: WakeState) -> HookReply:
        """A wake can outlive its notice, and the model then has nothing to do."""
        self._waker.hear(state, HookEvent.STOP)
        self._inbox.report(state.agent.name, state.session.id, state=SessionState.IDLE)
        reason = Text("Inbox Tray has already told the agent, or the decision was withdrawn.")
        return state.agent.dialect.block(self._inbox.translate(reason))
