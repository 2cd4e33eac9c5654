"""A stand-in for Feishu: app creation, tokens, messages and the long connection."""

import base64
import json
import re
import time
from itertools import count

from aiohttp import web

from inbox_tray.inbox import Venue
from inbox_tray.notify.chat.phones import Bot
from inbox_tray.phone.feishu_socket import SocketFrame
from tests.support.chat import StandIn
from tests.support.wait import until

_MESSAGES = "/open-apis/im/v1/messages"
_LIKE_A_MAIL_ADDRESS = re.compile(r"[\w.+-]+@[\w-]+")


class FeishuStandIn(StandIn):
    service, person, stranger = Venue.FEISHU, "ou_person", "ou_stranger"
    app_id, secret = "cli_stand_in", "stand-in-secret-that-opens-nothing"

    def __init__(self):
        super().__init__()
        self.accepted, self.may_read, self.tokens = self.secret, True, []
        self.polled = [{"error": "authorization_pending"}]
        """What the next polls for a new app get. The last one stays."""
        self.pings, self.last_event, self._socket, self._ids = 0, None, None, count(100)
        self._by_uuid = {}

    def bot(self):
        return Bot(self.service, self.secret, self.app_id, self.url)

    def scan(self, step):
        if number := re.search(r"\d{8}", str(step.text)):
            self.type(number[0])
        else:
            who = {"open_id": self.person, "tenant_brand": "feishu"}
            self.polled = [{"client_id": self.app_id, "client_secret": self.secret, "user_info": who}]

    def press(self, shown, caption, *, person=person, sends=None):
        value = {"choice": sends} if sends else (shown.first_buttons | shown.buttons)[caption]
        event = {
            "operator": {"open_id": person},
            "action": {"tag": "button", "value": value},
            "context": {"open_message_id": shown.id, "open_chat_id": "oc_1"},
        }
        self.push("card.action.trigger", event)

    def type(self, text, *, replying_to=None, person=person):
        kind, content = ("text", {"text": text}) if text else ("image", {"image_key": "img_1"})
        message = {"message_id": f"om_{next(self._ids)}", "chat_type": "p2p", "message_type": kind}
        message |= {"content": json.dumps(content)} | ({"parent_id": replying_to.id} if replying_to else {})
        self.push("im.message.receive_v1", {"sender": {"sender_id": {"open_id": person}}, "message": message})

    def push(self, kind, event):
        """In two parts, the second first."""
        self.last_event, number = (kind, event), next(self._ids)
        header = {"event_id": f"e{number}", "event_type": kind, "app_id": self.app_id}
        payload = json.dumps({"schema": "2.0", "header": header, "event": event}, ensure_ascii=False).encode()
        socket = until(lambda: self._socket is not None and [self._socket], "the long connection")[0]
        for place, part in ((1, payload[99:]), (0, payload[:99])):
            headers = {
                "type": "event",
                "message_id": f"m{number}",
                "trace_id": "t",
                "sum": "2",
                "seq": str(place),
            }
            self.run(
                socket.send_bytes(
                    SocketFrame([(1, number), (2, 2**63), (3, 300), (4, 1)], headers, part).encode()
                )
            )

    def _routes(self):
        return [
            web.post("/oauth/v1/app/registration", self._register),
            web.post("/open-apis/auth/v3/tenant_access_token/internal", self._sign_in),
            web.post("/callback/ws/endpoint", self._endpoint),
            web.get("/ws", self._connect),
            web.post(_MESSAGES, self._message),
            web.route("*", _MESSAGES + "/{id}", self._message),
        ]

    async def _register(self, request):
        action = (await request.post())["action"]
        if action == "init":
            return web.json_response({"supported_auth_methods": ["client_secret"]})
        if action == "begin":
            link = f"{self.url}/page/launcher?user_code=ABCD-EFGH"
            return web.json_response(
                {"device_code": "d1", "verification_uri_complete": link, "interval": 0.05}
            )
        reply = self.polled.pop(0) if len(self.polled) > 1 else self.polled[0]
        return web.json_response(reply, status=400 if "error" in reply else 200)

    async def _sign_in(self, request):
        keys = await request.json()
        if (keys["app_id"], keys["app_secret"]) != (self.app_id, self.accepted):
            return _refusal(10014, "app secret invalid", 200)
        self.tokens.append(token := f"t-{next(self._ids)}")
        return web.json_response({"code": 0, "msg": "ok", "tenant_access_token": token, "expire": 7200})

    async def _endpoint(self, request):
        if await request.json() != {"AppID": self.app_id, "AppSecret": self.accepted}:
            return _refusal(514, "auth failed", 200)
        settings = {"ReconnectCount": -1, "ReconnectInterval": 120, "ReconnectNonce": 30, "PingInterval": 120}
        url = f"{self.url.replace('http', 'ws')}/ws?device_id=1&service_id=300"
        return web.json_response({"code": 0, "data": {"URL": url, "ClientConfig": settings}})

    async def _connect(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self._socket = socket
        try:
            async for message in socket:
                frame = SocketFrame.decode(message.data)
                if frame.headers["type"] == "ping":
                    self.pings += 1
                    await socket.send_bytes(SocketFrame(frame.routing, {"type": "pong"}).encode())
                elif data := json.loads(frame.payload).get("data"):
                    self.toasts.append(json.loads(base64.b64decode(data))["toast"]["content"])
        finally:
            self._socket = None if self._socket is socket else self._socket
        return socket

    async def _message(self, request):
        raw, shown = await request.read(), self._by_id(request.match_info.get("id"))
        body = json.loads(raw or "{}")
        self.requests.append((request.method, body, time.monotonic()))
        if request.headers.get("Authorization", "").removeprefix("Bearer ") not in self.tokens:
            return _refusal(99991663, "Invalid access token for authorization")
        if request.method != "POST" and not shown:
            return _refusal(230011, "The message was withdrawn.")
        if request.method == "GET":
            return _data({"items": [_about(shown)]}) if self.may_read else _refusal(99991672, "Access denied")
        await self._hang_if_told()
        if self.too_often:
            self.too_often -= 1
            reset = {"x-ogw-ratelimit-reset": str(self.retry_after)}
            return _refusal(99991400, "request trigger frequency limit", 429, reset)
        card = json.loads(body["content"])
        text, buttons = "\n".join(_texts(card)), dict(_buttons(card))
        if len(raw) > 30_000 or not card["config"]["update_multi"]:
            return _refusal(230025, "The length of the message content reaches its limit.")
        if _LIKE_A_MAIL_ADDRESS.search("\n".join((text, *buttons))):
            return _refusal(230028, "The messages do NOT pass the audit, ext=EMAIL_ADDRESS")
        if self._refuses(text):
            return _refusal(230028, "The messages do NOT pass the audit.")
        if shown:
            shown.text, shown.buttons, shown.sent, shown.edits = text, buttons, card, shown.edits + 1
            return _data({})
        if (request.query["receive_id_type"], body["receive_id"]) != ("open_id", self.person):
            return _refusal(230013, "Bot has NO availability to this user.")
        if len(uuid := body.get("uuid", "")) > 50:
            return _refusal(230001, "Your request contains an invalid request parameter.")
        if uuid and uuid in self._by_uuid:
            return _data(_about(self._by_id(self._by_uuid[uuid])))
        self._by_uuid[uuid] = message_id = f"om_{next(self._ids)}"
        return _data(_about(await self._add(message_id, text, buttons, card)))


def _about(shown):
    times = {"create_time": "1000", "update_time": str(1000 + shown.edits)}
    return {"message_id": shown.id, "msg_type": "interactive", "updated": bool(shown.edits), **times}


def _data(data):
    return web.json_response({"code": 0, "msg": "success", "data": data})


def _refusal(code, message, status=400, headers=None):
    return web.json_response({"code": code, "msg": message}, status=status, headers=headers)


def _texts(part):
    if isinstance(part, dict) and part.get("tag") == "plain_text":
        yield part["content"]
    elif isinstance(part, list) or (isinstance(part, dict) and part.get("tag") != "button"):
        for each in part.values() if isinstance(part, dict) else part:
            yield from _texts(each)


def _buttons(card):
    for each in card["body"]["elements"]:
        if each["tag"] == "button":
            yield each["text"]["content"], each["behaviors"][0]["value"]
