"""The routes that list calls, show what they changed, and put it back. All take the control token."""

import asyncio
from collections.abc import Mapping

from aiohttp import web

from inbox_tray.core import Core
from inbox_tray.history.changes import ChangedFile
from inbox_tray.inbox.undoing import Undone
from inbox_tray.present.findings import Diff, Preview
from inbox_tray.server import bodies, replies
from inbox_tray.server.middleware import Handler, read_as
from inbox_tray.server.replies import Json
from inbox_tray.support.errors import Problem
from inbox_tray.support.models import validate
from inbox_tray.support.text import Text
from inbox_tray.surface import Route

_MOST_ENTRIES = 5000


class HistoryRoutes:
    def __init__(self, core: Core) -> None:
        self._activity, self._undo, self._translate = core.activity, core.undo, core.translate
        self._requests = core.requests

    def handlers(self) -> Mapping[Route, Handler]:
        return {
            Route.ACTIVITY: self._list_activity,
            Route.CHANGES: self._changes,
            Route.PREVIEW_UNDO: self._preview,
            Route.UNDO: self._undo_entry,
            Route.ROLLBACK: self._roll_back,
        }

    async def _list_activity(self, request: web.Request) -> Json:
        query = validate(bodies.ActivityQuery, dict(request.query))
        entries = await self._activity.find(query.as_filter(), min(query.limit, _MOST_ENTRIES))
        return {"entries": [replies.entry(self._undo, self._requests, each) for each in entries]}

    async def _changes(self, request: web.Request) -> Json:
        query = validate(bodies.ChangesQuery, dict(request.query))
        if (query.entry is None) == (not query.session):
            raise Problem(Text("Name either an entry or a session."))
        if query.entry is None:
            changes = await self._undo.session_changes(query.host, query.session)
        else:
            changes = await self._undo.changes(query.entry)
        reply = replies.changes(changes)
        if query.diffs:
            for shown, file in zip(reply["files"], changes.files, strict=True):
                shown |= await self._diff(file, secrets=query.secrets)
        return reply

    async def _diff(self, file: ChangedFile, *, secrets: bool) -> Json:
        found = await self._undo.diff(file)
        none = {"diff": None, "more": 0, "noDiff": None, "hidden": False}
        if not isinstance(found, Diff):
            return none | {"noDiff": self._translate(found)}
        if not secrets and (file.is_secret or "PRIVATE KEY-----" in found.text):
            return none | {"hidden": True}
        return none | {"diff": found.text, "more": found.more}

    async def _preview(self, request: web.Request) -> Json:
        query = validate(bodies.UndoPreviewQuery, dict(request.query))
        preview = await self._undo.preview(query.entry, rollback=query.rollback, force=query.force)
        return replies.preview(self._translate, Preview(tuple(preview.findings)))

    async def _undo_entry(self, request: web.Request) -> Json:
        undone = await self._put_back(request, rollback=False)
        return replies.entry(self._undo, self._requests, undone.entry) | replies.undone(undone)

    async def _roll_back(self, request: web.Request) -> Json:
        return replies.undone(await self._put_back(request, rollback=True))

    async def _put_back(self, request: web.Request, *, rollback: bool) -> Undone:
        told = await read_as(bodies.UndoRequest, request)
        # A caller who hangs up must not leave the files half restored.
        return await asyncio.shield(self._undo.undo(told.entry, rollback=rollback, force=told.force))
