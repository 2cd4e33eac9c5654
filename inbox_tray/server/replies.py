"""The inbox's values as the routes send them."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

from aiohttp import web

from inbox_tray.call import Outcome, Verdict
from inbox_tray.core import Home
from inbox_tray.history.activity import Entry
from inbox_tray.history.changes import Changes
from inbox_tray.inbox import Item, Notice, Requests, Ruling, Venue, arguments, type_of
from inbox_tray.inbox.undoing import Undoing, Undone
from inbox_tray.notify.chat.phones import SERVICES, PhoneState
from inbox_tray.present.call_view import without_file_text
from inbox_tray.present.findings import Preview
from inbox_tray.present.headline import Level
from inbox_tray.server import withholding
from inbox_tray.sessions import Sessions
from inbox_tray.support.alerts import Alerts
from inbox_tray.support.errors import Problem
from inbox_tray.support.models import write_json
from inbox_tray.support.tasks import in_turns
from inbox_tray.support.text import Translate
from inbox_tray.surface import Access

Json = dict[str, Any]


def verdict(verdict: Verdict) -> Json:
    return {"decision": verdict.decision, "reason": verdict.reason, "id": verdict.id, "rule": verdict.rule}


def notice(notice: Notice) -> Json:
    return {
        "id": notice.id,
        "sessionId": notice.session_id,
        "parentSessionId": notice.parent_session_id or None,
        "text": notice.text,
    }


def counts(requests: Requests) -> Json:
    totals = requests.counts()
    return {
        "pending": totals.pending,
        "held": totals.held,
        "bySession": dict(requests.pending_by_session()),
    }


class ItemReplies:
    def __init__(self, requests: Requests, sessions: Sessions, home: Home) -> None:
        self._requests, self._sessions, self._home = requests, sessions, home

    async def one(self, item: Item, access: Access) -> Json:
        requests, translate = self._requests, self._requests.translate
        if arguments.is_stored(item.call):
            try:
                item = replace(item, call=await asyncio.to_thread(arguments.whole, item.call))
            except Problem:  # the item has just been dropped, and its file with it
                item = replace(item, call=arguments.outlined(item.call))
        call, error, headline = item.call, requests.delivery_problem(item), requests.headline(item)
        if access < Access.CONTROL:
            item = withholding.item(self._home, translate, item)
            if headline and (plainer := requests.headline(item)):
                headline = headline._replace(text=plainer.text)
        return {
            "id": item.id,
            "status": item.status,
            "delivery": item.delivery,
            "deliveryError": error and translate(error),
            "kind": item.kind,
            "isNews": type_of(item).is_news,
            "host": call.host,
            "sessionId": item.session_id or None,
            "workerSessionId": call.session_id if item.from_worker else None,
            "sessionState": self._sessions.get(call.host, item.session_id).state,
            "title": type_of(item).title(item),
            "summary": item.summary,
            "project": call.project,
            "cwd": call.cwd,
            "tool": call.tool or None,
            "args": item.call.args,
            "cause": item.cause,
            "rule": item.rule_id,
            "why": translate(requests.why(item)),
            "headline": headline and translate(headline.text),
            "target": item.target or None,
            "canBeUndone": headline and headline.level is Level.UNDOABLE,
            "aboutUndo": headline and translate(headline.undo),
            "attempts": item.attempts,
            "deniedBefore": item.denied_before,
            "goesRound": item.goes_round,
            "note": item.note,
            "lastPrompt": item.last_prompt,
            "lastMessage": item.last_message,
            "outcome": outcome(item.outcome) | {"output": item.outcome.output} if item.outcome else None,
            "createdAt": moment(item.created_at),
            "decidedAt": moment(item.decided_at),
            "decidedIn": item.decided_in or None,
            "heldUntil": moment(requests.hold_until(item)) if item.status == "held" else None,
        }

    async def stream(
        self, request: web.Request, head: Json, items: Sequence[Item], access: Access
    ) -> web.StreamResponse:
        """Sends `head` with `items`, a few at a time, since together they may be hundreds of MiB."""
        response = web.StreamResponse(headers={"Content-Type": "application/json; charset=utf-8"})
        with suppress(ConnectionError):
            await response.prepare(request)
            await response.write(write_json(head).removesuffix(b"}") + b',"items":[')
            async for some in in_turns(items):
                for each in some:
                    await response.write(
                        (b"" if each is items[0] else b",") + write_json(await self.one(each, access))
                    )
            await response.write_eof(b"]}")
        return response


def entry(undo: Undoing, requests: Requests, entry: Entry) -> Json:
    return {
        "id": entry.id,
        "at": moment(entry.at),
        "host": entry.call.host,
        "sessionId": entry.session_id,
        "project": entry.call.project,
        "tool": entry.call.tool,
        "summary": requests.translate(entry.title),
        "decision": entry.decision,
        "rule": entry.rule_id,
        "itemId": entry.item_id,
        "itemStatus": requests.status_after(entry),
        "outcome": entry.outcome and outcome(entry.outcome),
        "changed": entry.changed,
        "noCheckpoint": entry.no_checkpoint,
        "undo": entry.undo,
        "undoes": entry.undoes,
        "pushCommands": undo.push_commands(entry.id),
    }


def changes(found: Changes) -> Json:
    return {
        "files": [{"path": each.name, "change": each.how} for each in found.files],
        "refs": [
            {
                "name": each.name,
                "change": each.how,
                "commits": each.commits.newest,
                "more": each.commits.count - len(each.commits.newest),
            }
            for each in found.refs
        ],
        "shared": [each.name for each in found.files if each.is_shared],
    }


def undone(done: Undone) -> Json:
    return changes(done.changes) | {"leftAlone": done.left_alone, "missing": done.missing}


def preview(translate: Translate, found: Preview) -> Json:
    return {
        "findings": [
            {"text": translate(each.text), "level": each.level, "lines": each.lines, "more": each.more}
            for each in found.findings
        ],
        "diffs": [{"path": each.path, "text": each.text, "more": each.more} for each in found.diffs],
    }


def outcome(outcome: Outcome) -> Json:
    return {"ok": outcome.ok is not False, "exitCode": outcome.exit_code}


def alerts(alerts: Alerts, translate: Translate, access: Access, but: tuple[str, ...] = ()) -> list[str]:
    """`but` has the starts of the topics to leave out."""
    return [
        translate(text if access is Access.CONTROL else withholding.alert(topic, text))
        for topic, text in alerts.current.items()
        if not topic.startswith(but)
    ]


def ruling(translate: Translate, ruling: Ruling, access: Access) -> Json:
    results = ruling.rules_result.step_results
    steps = [each.step if access is Access.CONTROL else without_file_text(each.step) for each in results]
    return {
        "decision": ruling.decision,
        "rule": ruling.rule and ruling.rule.id,
        "ruleName": ruling.rule and translate(ruling.rule.label),
        "cause": ruling.cause,
        "risk": ruling.rules_result.risk,
        "steps": [
            {
                "text": step.text,
                "cwd": step.cwd,
                "effects": sorted(step.effects),
                "risk": step_result.risk,
                "loss": step.loss and step.loss.kind,
                "lossReason": step.loss and translate(step.loss.sentence),
                "via": step.via,
                "action": step_result.action,
                "rule": step_result.rule and step_result.rule.id,
                "ruleName": step_result.rule and translate(step_result.rule.label),
            }
            for step, step_result in zip(steps, results, strict=True)
        ],
    }


def phone(translate: Translate, service: Venue, state: PhoneState) -> Json:
    name, problem = translate(SERVICES[service]), state.problem and translate(state.problem)
    return {"name": name, "up": state.is_up, "inKeyring": state.in_keyring, "problem": problem}


def moment(time: datetime | None) -> str | None:
    return time.astimezone().isoformat(timespec="seconds") if time else None
