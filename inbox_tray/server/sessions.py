"""The routes that list the sessions and send one a message. Both take the control token."""

from collections.abc import Mapping

from aiohttp import web

from inbox_tray.core import Core
from inbox_tray.server import bodies
from inbox_tray.server.middleware import Handler, read_as
from inbox_tray.server.replies import Json, moment
from inbox_tray.sessions import Session, words
from inbox_tray.surface import Route


class SessionRoutes:
    def __init__(self, core: Core) -> None:
        self._stalls, self._clock, self._translate = core.stalls, core.clock, core.translate

    def handlers(self) -> Mapping[Route, Handler]:
        return {Route.SESSIONS: self._list, Route.MESSAGE: self._message}

    async def _list(self, _: web.Request) -> Json:
        return {"sessions": list(map(self._describe, self._stalls.by_urgency()))}

    async def _message(self, request: web.Request) -> Json:
        told = await read_as(bodies.MessageRequest, request)
        self._stalls.tell((told.host, told.session_id), told.text)
        return {}

    def _describe(self, session: Session) -> Json:
        resumes_at = self._stalls.resume_time(session)
        next_step = words.next_step(session, resumes_at, self._clock())
        return {
            "host": session.host,
            "sessionId": session.id,
            "title": session.title,
            "project": session.as_call({}).project,
            "state": session.state,
            "cause": session.cause,
            "until": moment(session.stall.until if session.stall else None),
            "resumesAt": moment(resumes_at),
            "lastCallAt": moment(session.last_call_at),
            "prompt": session.prompt,
            "message": session.closing or session.message,
            "detail": session.stall.detail if session.stall else "",
            "aboutState": self._translate(words.state_of(session)),
            "nextStep": next_step and self._translate(next_step),
        }
