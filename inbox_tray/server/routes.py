"""The HTTP API. docs/http-api.md describes each route."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Protocol

from aiohttp import web

from inbox_tray import __version__
from inbox_tray.core import Core
from inbox_tray.inbox import Item, Raised, SessionState, Venue
from inbox_tray.notify.chat.phones import Phones
from inbox_tray.policy.rules import export_rules, import_rules
from inbox_tray.present.findings import Preview
from inbox_tray.server import bodies, replies, withholding
from inbox_tray.server.history import HistoryRoutes
from inbox_tray.server.middleware import Handler, access_of, has_hung_up, read_as, read_body
from inbox_tray.server.replies import Json
from inbox_tray.server.sessions import SessionRoutes
from inbox_tray.sessions.polls import Polls
from inbox_tray.support.alerts import GATE_TOPIC, PHONE_TOPIC
from inbox_tray.support.errors import Problem
from inbox_tray.support.models import validate
from inbox_tray.support.text import Text
from inbox_tray.surface import Access, Route


class Screen(Protocol):
    """The little that the routes need of the interface."""

    def show_window(self, activation_token: str = "") -> None: ...

    async def abilities(self) -> Mapping[str, bool]:
        """Whether `tray` and `notifications` work."""


class Routes:
    def __init__(self, core: Core, phones: Phones) -> None:
        self._tick, self._intake, self._requests = core.tick, core.intake, core.requests
        self._decisions, self._advisor, self._deliveries = core.decisions, core.advisor, core.deliveries
        self._sessions, self._tracking, self._history = core.sessions, core.tracking, HistoryRoutes(core)
        self._prices, self._config, self._alerts = core.prices, core.config, core.alerts
        self._home, self._translate, self._phones = core.home, core.translate, phones
        self._items = replies.ItemReplies(core.requests, core.sessions, core.home)
        self._session_routes = SessionRoutes(core)
        self.polls = Polls(core.sessions)
        self.screen: Screen | None = None

    def handlers(self) -> Mapping[Route, Handler]:
        return {
            **self._history.handlers(),
            **self._session_routes.handlers(),
            Route.GATE: self._gate,
            Route.PROMPT: self._prompt,
            Route.RESULT: self._result,
            Route.SESSION: self._session,
            Route.DELIVERIES: self._wait_for_notices,
            Route.ACKNOWLEDGE: self._acknowledge,
            Route.RAISE: self._raise,
            Route.ITEM: self._item,
            Route.STATE: self._state,
            Route.COUNTS: self._counts,
            Route.HEALTH: self._health,
            Route.SHOW: self._show,
            Route.EXPORT_RULES: self._export,
            Route.TEST_RULES: self._test,
            Route.PREVIEW: self._preview,
            Route.DECIDE: self._decide,
            Route.DECIDE_BATCH: self._decide_batch,
            Route.REVOKE: self._revoke,
            Route.IMPORT_RULES: self._import,
            Route.CONFIG: self._change_settings,
            Route.REFRESH_PHONES: self._refresh_phones,
            Route.REMOVE_PHONE: self._remove_phone,
        }

    async def _gate(self, request: web.Request) -> Json:
        asked = await read_as(bodies.GateRequest, request)
        return replies.verdict(await self._intake.ask(asked.as_call(), partial(has_hung_up, request)))

    async def _prompt(self, request: web.Request) -> Json:
        asked = await read_as(bodies.PromptRequest, request)
        ask = self._intake.offer if asked.open else self._intake.prompt
        return replies.verdict(await ask(asked.as_call(), partial(has_hung_up, request)))

    async def _result(self, request: web.Request) -> Json:
        told = await read_as(bodies.ResultRequest, request)
        self._intake.note_outcome(told.host, told.session_id, told.call_id, told.as_outcome())
        await self._tracking.catch_up()  # what changes after the reply is not this call's doing
        return {}

    async def _session(self, request: web.Request) -> Json:
        told = await read_as(bodies.SessionRequest, request)
        known = self._sessions.get(told.host, told.session_id)
        # Opening a session again does not finish the turn that another process left undone.
        is_undone = known.state is SessionState.STOPPED or (known.is_in_a_turn and known.process)
        keeps_state = told.just_opened and is_undone
        self._sessions.report(
            told.host,
            told.session_id,
            state=None if keeps_state else told.state,
            title=told.title,
            model=told.model,
            parent_id=told.parent_session_id,
            prompt=told.prompt,
            typed=told.typed,
            message="" if told.has_error_as_message else told.message,
            stall=told.as_stall(),
            folder=told.project_dir or known.folder or told.cwd,
            process="" if keeps_state else self.polls.hear_from(told.process),
        )
        if told.cwd and told.state is not SessionState.ENDED:
            session = told.host, told.session_id
            self._tracking.note_project(session, told.cwd, told.project_dir, told.folder_id or None)
        return {}

    async def _wait_for_notices(self, request: web.Request) -> Json:
        query = validate(bodies.DeliveriesQuery, dict(request.query))
        self._sessions.hear(query.host)
        with self.polls.polling(query.process) as is_back:
            if is_back:
                return {"deliveries": [], "reportAgain": True}
            notices = await self._deliveries.wait(query.host, query.process, query.seconds)
        return {"deliveries": [replies.notice(each) for each in notices]}

    async def _acknowledge(self, request: web.Request) -> Json:
        told = await read_as(bodies.AckRequest, request)
        self._deliveries.acknowledge(
            told.id, ok=told.ok, error=told.error, elsewhere=told.elsewhere, process=told.process
        )
        return {}

    async def _raise(self, request: web.Request) -> Json:
        return {"id": self._intake.raise_request(await read_as(Raised, request)).id}

    async def _item(self, request: web.Request) -> Json:
        query, access = validate(bodies.ItemQuery, dict(request.query)), access_of(self._home, request)
        if query.seconds:
            with suppress(TimeoutError):
                async with asyncio.timeout(query.seconds):
                    return await self._items.one(await self._intake.outcome(query.id), access)
        return await self._items.one(self._requests.require(query.id), access)

    async def _state(self, request: web.Request) -> web.StreamResponse:
        query = validate(bodies.StateQuery, dict(request.query))
        self._tick()
        items = [item for item in self._requests.values() if item.id > query.after]
        page, access = items[: query.limit], access_of(self._home, request)
        head = {
            "config": self._config.settings.to_json(),
            "counts": replies.counts(self._requests),
            "phase": self._prices.phase().to_json(),
            "alerts": replies.alerts(self._alerts, self._translate, access),
            "next": page[-1].id if len(page) < len(items) else None,
        }
        return await self._items.stream(request, head, page, access)

    async def _counts(self, _: web.Request) -> Json:
        return replies.counts(self._requests)

    async def _health(self, request: web.Request) -> Json:
        sessions, access = self._sessions, access_of(self._home, request)
        return {
            "version": __version__,
            "enabled": self._config.settings.enabled,
            "screen": dict(await self.screen.abilities()) if self.screen else None,
            # The doctor looks at the gates and the phones itself, and so is never a few seconds behind.
            "alerts": replies.alerts(self._alerts, self._translate, access, but=(GATE_TOPIC, PHONE_TOPIC)),
            "phones": {
                service: replies.phone(self._translate, service, state)
                for service, state in self._phones.states().items()
            },
            "lastHeard": {host: replies.moment(time) for host, time in sessions.last_heard.items()},
            "lastCall": {host: time.isoformat() for host, time in sessions.last_call.items()},
        }

    async def _show(self, request: web.Request) -> Json:
        asked = validate(bodies.ShowRequest, await read_body(request) if request.body_exists else {})
        if self.screen:
            self.screen.show_window(asked.activation_token)
        return {"shown": self.screen is not None}

    async def _export(self, _: web.Request) -> Json:
        return export_rules(self._config.settings.rules)

    async def _test(self, request: web.Request) -> Json:
        asked = await read_as(bodies.TestRequest, request)
        ruling = await self._advisor.dry_run(asked.as_call())
        return replies.ruling(self._translate, ruling, access_of(self._home, request))

    async def _preview(self, request: web.Request) -> Json:
        item = self._requests.require(validate(bodies.ItemRequest, dict(request.query)).id)
        found, headline = Preview(), self._requests.headline(item)
        if headline and item.is_open:
            if access_of(self._home, request) < Access.CONTROL:
                return replies.preview(self._translate, withholding.PREVIEW)
            found = await self._requests.preview(item)
        return replies.preview(self._translate, found)

    async def _decide(self, request: web.Request) -> Json:
        told = await read_as(bodies.DecideRequest, request)
        approve = told.decision == "approve"
        rule = self._advisor.draft_rule(self._requests.require(told.id)) if approve and told.always else None
        item = self._decisions.decide(
            told.id, approve=approve, note=told.note, now=told.now, always=rule, venue=Venue.API
        )
        reply = await self._items.one(item, Access.CONTROL)
        return reply | {
            "newRule": rule and rule.id,
            "alsoCovered": await self._advisor.covered() if rule else [],
        }

    async def _decide_batch(self, request: web.Request) -> Json:
        told = await read_as(bodies.BatchRequest, request)
        results = await self._decisions.decide_in_turns(
            told.ids, approve=told.decision == "approve", note=told.note, now=told.now, venue=Venue.API
        )
        return {
            "results": [
                {"id": item_id, "ok": True, "status": result.status}
                if isinstance(result, Item)
                else {"id": item_id, "ok": False, "error": self._translate(result.text)}
                for item_id, result in results.items()
            ]
        }

    async def _revoke(self, request: web.Request) -> Json:
        told = await read_as(bodies.ItemRequest, request)
        return await self._items.one(self._decisions.revoke(told.id), Access.CONTROL)

    async def _import(self, request: web.Request) -> Json:
        told = await read_as(bodies.ImportRequest, request)
        config = self._config
        config.refresh()
        rules = import_rules(config.settings.rules, told.source, told.mode)
        return export_rules(config.update({"rules": rules}).rules)

    async def _change_settings(self, request: web.Request) -> Json:
        patch = await read_body(request)
        if not isinstance(patch, dict):
            raise Problem(Text("Use a JSON object, in curly brackets."))
        return self._config.update(patch).to_json()

    async def _refresh_phones(self, _: web.Request) -> Json:
        self._phones.refresh()
        return {}

    async def _remove_phone(self, request: web.Request) -> Json:
        await self._phones.unpair(Venue((await read_as(bodies.PhoneRequest, request)).service))
        return {}
