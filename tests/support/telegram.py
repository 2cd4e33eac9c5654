"""A stand-in for Telegram's Bot API, with its limits, its errors and its paged updates."""

import asyncio
import time
from itertools import count
from urllib.parse import parse_qs, urlsplit

from aiohttp import web

from inbox_tray.inbox import Venue
from inbox_tray.notify.chat.phones import Bot
from tests.support.chat import StandIn

_UPDATES_IN_A_REPLY = 2


class Refusal(Exception):
    def __init__(self, code, description, **extra):
        self.reply = {"ok": False, "error_code": code, "description": description, **extra}


class TelegramStandIn(StandIn):
    service, person, stranger = Venue.TELEGRAM, "7001", "7002"
    secret = "1234567890:AAstand-in-token-that-opens-nothing00"

    def __init__(self):
        super().__init__()
        self.accepted, self.has_rival, self.is_blocked = self.secret, False, False
        self.updates, self._ids, self._arrived = [], count(100), asyncio.Event()

    def bot(self):
        return Bot(self.service, self.secret, api=self.url)

    def scan(self, step):
        self.type(f"/start {parse_qs(urlsplit(step.link).query)['start'][0]}")

    def press(self, shown, caption, *, person=person, sends=None, chat=person):
        data = sends or (shown.first_buttons | shown.buttons)[caption]
        message = self._as_message(shown) | {"chat": _chat(chat)}
        if shown.is_inaccessible:
            message = {"message_id": shown.id, "chat": _chat(chat), "date": 0}
        press = {"id": str(next(self._ids)), "from": _user(person), "chat_instance": "1", "message": message}
        self.push(callback_query=press | {"data": data})

    def type(self, text, *, replying_to=None, person=person):
        message = {"message_id": next(self._ids), "date": 1, "chat": _chat(person), "from": _user(person)}
        quoted = {"reply_to_message": self._as_message(replying_to)} if replying_to else {}
        self.push(message=message | quoted | ({"text": text} if text else {}))

    def push(self, **update):
        self.updates.append({"update_id": next(self._ids), **update})
        self._loop.call_soon_threadsafe(self._arrived.set)

    def _as_message(self, shown):
        message = {"message_id": shown.id, "date": 1, "chat": _chat(self.person), "text": shown.text}
        rows = [[{"text": caption, "callback_data": data} for caption, data in shown.buttons.items()]]
        if len(shown.sent.get("reply_markup", {}).get("inline_keyboard", ())) > 1:
            rows = [[each] for each in rows[0]]
        keyboard = {"reply_markup": {"inline_keyboard": rows}} if shown.buttons else {}
        edited = {"edit_date": 2} if shown.edits or shown.has_reaction else {}
        return message | keyboard | edited | {"entities": shown.sent["entities"]}

    def _routes(self):
        return [web.post("/bot{token}/{method}", self._handle)]

    async def _handle(self, request):
        method, body = request.match_info["method"], await request.json()
        self.requests.append((method, body, time.monotonic()))
        try:
            if request.match_info["token"] != self.accepted:
                raise Refusal(401, "Unauthorized")
            return web.json_response({"ok": True, "result": await getattr(self, f"_{method}")(body)})
        except Refusal as refusal:
            return web.json_response(refusal.reply, status=refusal.reply["error_code"])

    async def _getMe(self, _):
        return {"id": 1234567890, "is_bot": True, "first_name": "Inbox", "username": "stand_in_bot"}

    async def _getUpdates(self, body):
        if self.has_rival:
            raise Refusal(409, "Conflict: terminated by other getUpdates request")
        while self.updates and self.updates[0]["update_id"] < body["offset"]:
            del self.updates[0]
        self._arrived.clear()
        if not self.updates and body["timeout"]:
            await self._arrived.wait()
        return self.updates[:_UPDATES_IN_A_REPLY]

    async def _sendMessage(self, body):
        await self._hang_if_told()
        text, buttons = self._checked(body)
        return self._as_message(await self._add(next(self._ids), text, buttons, body))

    async def _editMessageText(self, body):
        text, buttons = self._checked(body)
        if not (shown := self._by_id(body["message_id"])):
            raise Refusal(400, "Bad Request: message to edit not found")
        if (text, buttons) == (shown.text, shown.buttons):
            raise Refusal(400, "Bad Request: message is not modified")
        shown.text, shown.buttons, shown.sent, shown.edits = text, buttons, body, shown.edits + 1
        return self._as_message(shown)

    async def _answerCallbackQuery(self, body):
        if len(body["text"]) > 200:
            raise Refusal(400, "Bad Request: MESSAGE_TOO_LONG")
        self.toasts.append(body["text"])
        return True

    def _checked(self, body):
        if self.too_often:
            self.too_often -= 1
            raise Refusal(429, "Too Many Requests", parameters={"retry_after": self.retry_after})
        if self.is_blocked:
            raise Refusal(403, "Forbidden: bot was blocked by the user")
        rows = body.get("reply_markup", {}).get("inline_keyboard", [])
        buttons = {each["text"]: each["callback_data"] for row in rows for each in row}
        length = len(body["text"].encode("utf-16-le")) // 2
        is_sound = (
            str(body["chat_id"]) == self.person
            and 0 < length <= 4096
            and all(0 < len(data.encode()) <= 64 for data in buttons.values())
            and all(each["offset"] + each["length"] <= length for each in body["entities"])
            and not self._refuses(body["text"])
        )
        if not is_sound:
            raise Refusal(400, "Bad Request")
        return body["text"].strip(), buttons


def _user(person):
    return {"id": int(person), "is_bot": False, "first_name": "User"}


def _chat(person):
    return {"id": int(person), "type": "private"}
