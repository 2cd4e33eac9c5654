"""The route that command hooks call. Its reply is the hook's output, then a line with its exit code."""

import asyncio
import logging
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from aiohttp import web

from inbox_tray.agents.hooked.agent import HookedAgent
from inbox_tray.agents.hooked.handler import HookHandler
from inbox_tray.agents.hooked.waker import SessionWaker
from inbox_tray.agents.hooked.watch import SessionWatch
from inbox_tray.call import Kind, Notice, Stall
from inbox_tray.core import Core
from inbox_tray.inbox import Delivery, ItemChanges
from inbox_tray.inbox.request_types import Raised
from inbox_tray.server.middleware import FAILED, has_hung_up, read_body
from inbox_tray.sessions import Session
from inbox_tray.support.errors import CannotSave, NotFound, Problem
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text

log = logging.getLogger(__name__)

_HEARTBEAT_SECONDS = 3
_UNPROVEN = "unproven"
_LONGEST_FOLDER_ID = 100


class _Port:
    def __init__(self, core: Core) -> None:
        self._deliveries, self._sessions = core.deliveries, core.sessions
        self.ask, self.prompt, self.translate = core.intake.ask, core.intake.prompt, core.translate
        self.report, self.note_outcome = core.sessions.report, core.intake.note_outcome
        self.offer, self.queue_blocked = core.intake.offer, core.intake.queue_blocked
        self.note_project, self._raise = core.tracking.note_project, core.intake.raise_request

    def announce(self, host: str, session_id: str, title: Text, detail: Text) -> None:
        said = {"title": self.translate(title), "detail": self.translate(detail)}
        about = {"host": host, "sessionId": session_id, "kind": Kind.BLOCKED, "dedupeKey": said["title"]}
        with suppress(CannotSave):  # the ledger has raised the alert
            self._raise(Raised.model_validate(said | about))

    def stall_of(self, host: str, session_id: str) -> Stall | None:
        return self._sessions.get(host, session_id).stall

    def take_notices(self, host: str, session_id: str) -> list[Notice]:
        return self._deliveries.take(host, session_id=session_id)

    def return_notices(self, notice_ids: Sequence[int], *, delivered: bool) -> None:
        with suppress(CannotSave):  # the notices then stay, and are offered again
            self._deliveries.confirm(notice_ids if delivered else ())
        self._deliveries.release(notice_ids)

    def note_obstacle(self, notice_ids: Iterable[int], obstacle: str) -> None:
        with suppress(CannotSave):  # the ledger has raised the alert
            self._deliveries.note_obstacle(notice_ids, obstacle)


class Hooks:
    def __init__(self, core: Core) -> None:
        self._requests, self._deliveries, self._alerts = core.requests, core.deliveries, core.alerts
        self._tasks, port = Tasks(), _Port(core)
        agents = core.home.hosts.agents.items()
        self._agents = {name: agent for name, agent in agents if isinstance(agent, HookedAgent)}
        self._waker = SessionWaker(port, self._tasks)
        self._handler = HookHandler(port, self._waker, self._tasks)
        self._sessions, self._watch = core.sessions, SessionWatch(core.sessions, self._waker, self._tasks)

    def start(self) -> None:
        for agent in self._agents.values():
            try:
                agent.refresh()
            except Problem as problem:
                self._alerts.show("hook", problem.text)
        for session in self._sessions.roots():
            if session.host in self._agents:
                self._watch.restore(self._waker.state(self._agents[session.host], session.id))
        self._sessions.changed.connect(self._follow_session)
        self._requests.changed.connect(self._follow)
        self._follow(ItemChanges(updated=tuple(self._requests.values())))

    async def stop(self) -> None:
        await self._tasks.stop()

    async def handle(self, request: web.Request) -> web.StreamResponse:
        try:
            agent = self._agents[request.match_info["agent"]]
            event = agent.dialect.event_named(request.match_info["event"])
            project = bytes.fromhex(request.query.get("project", "")).decode()
            variables = {
                name.removeprefix("env."): bytes.fromhex(value).decode(errors="replace")
                for name, value in request.query.items()
                if name.startswith("env.")
            }
            deadline = float(request.query.get("deadline", "inf"))
            hook_id = int(request.query.get("pid", -1))
        except (KeyError, ValueError):
            event = None
        if event is None:
            raise NotFound(Text("There is no such hook. Connect the agent again."))
        response, session_id = web.StreamResponse(), ""
        heartbeat = self._tasks.start(_beat(request, response), "hook heartbeat")
        try:
            payload = agent.dialect.read(event, await read_body(request), variables)
            # The command hook always says. An agent's HTTP hook cannot, and may be anywhere.
            folder_id = request.query.get("folderId", _UNPROVEN)[:_LONGEST_FOLDER_ID]
            payload = replace(payload, folder_id=folder_id or None)
            session_id, is_late = payload.session_id, time.time() > deadline
            await self._watch.hear(self._waker.state(agent, session_id), payload, hook_id)
            reply = await self._handler.answer(
                agent, payload, project, lambda: is_late or has_hung_up(request)
            )
        except Problem as problem:
            reply = self._handler.refusal(agent, event, problem.text)
        except Exception:
            log.exception("A hook failed")
            reply = self._handler.refusal(agent, event, FAILED)
        finally:
            heartbeat.cancel()
        try:
            with suppress(ConnectionError, CannotSave):  # the notices then stay, and are offered again
                await response.prepare(request)
                await response.write_eof(f"{reply.output}\nexit {reply.exit_code}".encode())
                self._deliveries.confirm(reply.notice_ids)
        finally:
            if reply.notice_ids:
                self._deliveries.release(reply.notice_ids)
                self._waker.wake_again(self._waker.state(agent, session_id))
        return response

    def _follow_session(self, session: Session) -> None:
        if (session.process or session.transcript) and (agent := self._agents.get(session.host)):
            self._watch.follow(self._waker.state(agent, session.id))

    def _follow(self, change: ItemChanges) -> None:
        for item in change.added:
            if (item.call.call_id or item.at_prompt) and (agent := self._agents.get(item.call.host)):
                self._handler.look_for_message(self._waker.state(agent, item.session_id))
        for item in (*change.added, *change.updated):
            if agent := self._agents.get(item.call.host):
                state = self._waker.state(agent, item.session_id)
                state.session.project_dir = state.session.project_dir or item.call.project_dir
                if (
                    item.delivery is Delivery.WAITING
                    and item.wakes
                    and not self._deliveries.is_held_back(item)
                ):
                    self._waker.add(state, item.id, item.notice_id or item.id)
                else:
                    self._waker.remove(state, item.id)


async def _beat(request: web.Request, response: web.StreamResponse) -> None:
    """Lets the hook tell a person who is slow to decide from an app that is stuck."""
    with suppress(ConnectionError):
        while True:
            await asyncio.sleep(_HEARTBEAT_SECONDS)
            await response.prepare(request)
            await response.write(b" ")
