"""The route that command hooks call. Its reply is the hook's output, then a line with its exit code."""

import asyncio
import time
from contextlib import suppress

from aiohttp import web

from inbox_tray.call import Decision, Verdict
from inbox_tray.hosts.hooked.agent import HookedAgent
from inbox_tray.hosts.hooked.events import Event, Moment, Reply
from inbox_tray.inbox import Inbox, SessionState
from inbox_tray.server.courier import Courier, Route
from inbox_tray.server.door import read_as
from inbox_tray.support.errors import NotFound, Problem
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text

_HEARTBEAT_SECONDS = 3
_STATES = {
    Moment.SESSION_START: SessionState.IDLE,
    Moment.PROMPT: SessionState.BUSY,
    Moment.STOP: SessionState.IDLE,
    Moment.STOP_FAILURE: SessionState.IDLE,
    Moment.INTERRUPT: SessionState.IDLE,
    Moment.NOTIFICATION: SessionState.IDLE,
    Moment.SESSION_END: SessionState.ENDED,
}


class Hooks:
    def __init__(self, inbox: Inbox, courier: Courier) -> None:
        self._inbox = inbox
        self._courier = courier
        self._tasks = Tasks()

    async def handle(self, request: web.Request) -> web.StreamResponse:
        try:
            agent = self._courier.agents[request.match_info["agent"]]
            moment = Moment(request.match_info["event"])
            project = bytes.fromhex(request.query.get("project", "")).decode()
            deadline = float(request.query.get("deadline", "inf"))
        except (KeyError, ValueError):
            raise NotFound(Text("There is no such hook. Connect the agent again.")) from None
        response = web.StreamResponse()
        heartbeat = self._tasks.start(_beat(request, response), "hook heartbeat")
        try:
            event = await read_as(Event, request)
            route = self._courier.route(agent, event.session_id)
            self._note(route, moment, event, project)
            if time.time() > deadline:  # a notice or an approval that went out now would be lost
                raise Problem(Text("It was too slow to answer. The call can be made again."))
            reply = await self._reply(route, moment, event)
        except Problem as problem:
            reply = self._refusal(agent, moment, problem.text)
        finally:
            heartbeat.cancel()
        with suppress(ConnectionError):
            await response.prepare(request)
            await response.write_eof(f"{reply.output}\nexit {reply.exit_code}".encode())
        return response

    async def _reply(self, route: Route, moment: Moment, event: Event) -> Reply:
        agent = route.agent
        if moment.is_gating and not event.tool_name:
            raise Problem(Text("The agent named no tool."))
        if moment is Moment.FILE_CHANGED:
            wakes = self._courier.answer_wake(route)
            return Reply(self._courier.wake_words, exit_code=2) if wakes else Reply()
        fields = agent.standing_fields(moment)
        if moment.is_gating:
            call = agent.call(event, moment, route.session)
            verdict = await self._inbox.ask(call) if moment is Moment.TOOL else self._inbox.prompt(call)
            fields = agent.answer(moment, event, verdict)
        # After the gate: a retry that has just spent its grant needs no notice.
        notices = (
            self._courier.hand_over(route) if moment in agent.notice_moments and not event.agent_id else ""
        )
        if notices and moment is Moment.STOP:
            self._inbox.sessions.report(agent.name, event.session_id, state=SessionState.BUSY)
            return Reply.block(notices)
        if notices:
            return Reply.at(moment, **fields, additionalContext=notices)
        if moment is Moment.PROMPT and event.prompt == self._courier.wake_words:
            return self._drop_wake(route)
        return Reply.at(moment, **fields)

    def _note(self, route: Route, moment: Moment, event: Event, project: str) -> None:
        agent, session = route.agent, route.session
        session.project_dir = project or agent.project_dir(event, moment, session)
        if event.agent_id or moment is Moment.FILE_CHANGED or not event.marks_progress:
            return
        session.transcript = event.transcript_path or session.transcript
        self._courier.hear(route, moment)
        self._inbox.sessions.report(
            agent.name,
            session.id,
            state=_STATES.get(moment),
            title=agent.title(event),
            model=event.model or "",
        )

    def _drop_wake(self, route: Route) -> Reply:
        """A wake can outlive its notice, and the model then has nothing to do."""
        self._courier.hear(route, Moment.STOP)
        self._inbox.sessions.report(route.agent.name, route.session.id, state=SessionState.IDLE)
        reason = Text("Inbox Tray has already told the agent, or the decision was withdrawn.")
        return Reply.block(self._inbox.translate(reason))

    def _refusal(self, agent: HookedAgent, moment: Moment, cause: Text) -> Reply:
        if not moment.is_gating:
            return Reply.at(moment, **agent.standing_fields(moment))
        reason = Text("Inbox Tray could not check this call, so it did not run. {cause}", cause=cause)
        verdict = Verdict(Decision.DENY, self._inbox.translate(reason))
        return Reply.at(moment, **agent.answer(moment, Event(), verdict))


async def _beat(request: web.Request, response: web.StreamResponse) -> None:
    """Lets the hook tell a person who is slow to decide from an app that is stuck."""
    with suppress(ConnectionError):
        while True:
            await asyncio.sleep(_HEARTBEAT_SECONDS)
            await response.prepare(request)
            await response.write(b" ")
