"""Feishu and Lark: cards by their message API, presses and replies over the long connection."""

import json
import secrets
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import quote

from pydantic import AliasPath, Field

from inbox_tray.notify.channel import ButtonAction
from inbox_tray.notify.chat.channel import (
    Card,
    ContentRefused,
    Line,
    LinkDown,
    MessageRefused,
    Mood,
    Receipt,
    Respond,
    Response,
    SignInRefused,
)
from inbox_tray.notify.chat.phones import Bot, PairingStep
from inbox_tray.phone.feishu_socket import keep_connected
from inbox_tray.phone.web import Pace, TooOften, Web, read_as
from inbox_tray.support.errors import Problem
from inbox_tray.support.models import Request, read_json, validate
from inbox_tray.support.text import Text, one_line

SECONDS_APART = 0.25
_MESSAGES = "/open-apis/im/v1/messages"
_LARGEST_BODY = 29_000  # of 30 KB, since the service adds to a card before it measures
_STALE_TOKEN = range(99991661, 99991669)
_TOO_OFTEN = (99991400, 230020)
_FAILED_AUDIT = 230028
_BUSY = (1, 1000040343, 1000040350)
_WRONG_SECRET = Text("It does not accept the app's id and secret. Pair again with current ones.")
Json = dict[str, Any]
_COLOURS = {Mood.WAITING: "orange", Mood.GRAVE: "red", Mood.SETTLED: "grey"}
_BUTTON_TYPES: dict[str, str] = {ButtonAction.APPROVE: "primary", ButtonAction.DENY: "danger"}


class _FeishuEnvelope(Request):
    code: int
    msg: str = ""
    data: Any = None
    tenant_access_token: str = ""
    expire: float = 0


class _Endpoint(Request):
    url: str = Field(alias="URL")
    ping_seconds: float = Field(120, gt=0, validation_alias=AliasPath("ClientConfig", "PingInterval"))


class _FeishuMessage(Request):
    message_id: str
    update_time: str = ""
    updated: bool = False


class _Fetched(Request):
    items: list[_FeishuMessage] = Field(min_length=1)


class _FeishuPress(Request):
    person: str = Field(validation_alias=AliasPath("operator", "open_id"))
    card: str = Field(validation_alias=AliasPath("context", "open_message_id"))
    choice: str = Field("", validation_alias=AliasPath("action", "value", "choice"))


class _Typed(Request):
    person: str = Field(validation_alias=AliasPath("sender", "sender_id", "open_id"))
    id: str = Field(validation_alias=AliasPath("message", "message_id"))
    card: str = Field("", validation_alias=AliasPath("message", "parent_id"))
    chat_type: str = Field("", validation_alias=AliasPath("message", "chat_type"))
    content: str = Field("{}", validation_alias=AliasPath("message", "content"))


class _Content(Request):
    text: str = ""


class _Event(Request):
    kind: str = Field(validation_alias=AliasPath("header", "event_type"))
    event: Any = None


def address(bot: Bot, host: str) -> str:
    return bot.api or f"https://{host}.{'larksuite.com' if bot.is_lark else 'feishu.cn'}"


class Feishu:
    def __init__(self, web: Web, bot: Bot) -> None:
        self._web, self._bot, self._api = web, bot, address(bot, "open")
        self._pace = Pace(SECONDS_APART)
        self._token, self._token_ends = "", 0.0
        self._heard = deque[str](maxlen=100)

    async def invite(self) -> tuple[PairingStep, str]:
        code = f"{secrets.randbelow(10**8):08}"
        told = Text(
            "Scan this code with Feishu or Lark to open the bot, and send it this number: {code}", code=code
        )
        links = "https://applink.larksuite.com" if self._bot.is_lark else "https://applink.feishu.cn"
        return PairingStep(told, f"{links}/client/bot/open?appId={quote(self._bot.app_id)}"), code

    def fits(self, card: Card) -> bool:
        return len(_body(card)) <= _LARGEST_BODY

    async def send(self, person: str, card: Card, uuid: str) -> Receipt:
        body = _body(card, receive_id=person, msg_type="interactive", uuid=uuid)
        post = partial(self._call, "POST", f"{_MESSAGES}?receive_id_type=open_id", body)
        sent = read_as(_FeishuMessage, await self._pace.run(post))
        return Receipt(sent.message_id, sent.update_time)

    async def edit(self, message_id: str, card: Card) -> None:
        await self._pace.run(partial(self._call, "PATCH", f"{_MESSAGES}/{quote(message_id)}", _body(card)))

    async def is_intact(self, receipt: Receipt, response: Response) -> bool:
        """A press does not bring its card along, so the service is asked whether it was ever edited."""
        try:
            fetched = await self._call("GET", f"{_MESSAGES}/{quote(receipt.message_id)}")
            now = read_as(_Fetched, fetched).items[0]
        except Problem as problem:
            told = Text("The card could not be checked, so nothing was decided. {cause}", cause=problem.text)
            raise Problem(told) from None
        return not now.updated and now.update_time == receipt.seal

    async def listen(self, respond: Respond, connected: Callable[[], object]) -> None:
        keys = {"AppID": self._bot.app_id, "AppSecret": self._bot.secret}
        status, _, data = await self._web.request("POST", f"{self._api}/callback/ws/endpoint", json=keys)
        reply = read_as(_FeishuEnvelope, data)
        if reply.code:
            is_passing = status >= 500 or reply.code in _BUSY
            raise LinkDown(self._explain(reply)) if is_passing else SignInRefused(_WRONG_SECRET)
        endpoint = read_as(_Endpoint, reply.data)
        await keep_connected(
            self._web, endpoint.url, endpoint.ping_seconds, partial(self._hear, respond), connected
        )

    async def _hear(self, respond: Respond, payload: bytes) -> str:
        response = None
        with suppress(Problem):  # an app may be sent events that are not meant for us
            response = self._response(validate(_Event, read_json(payload)))
        if response is None:
            return ""
        toast = await respond(response)
        return "" if response.choice is None else toast

    def _response(self, event: _Event) -> Response | None:
        if event.kind == "card.action.trigger":
            press = validate(_FeishuPress, event.event)
            return Response(person=press.person, message_id=press.card, choice=press.choice)
        if event.kind == "im.message.receive_v1":
            typed = validate(_Typed, event.event)
            if typed.chat_type == "p2p" and typed.id not in self._heard:  # a message may be sent again
                self._heard.append(typed.id)
                text = validate(_Content, read_json(typed.content)).text
                return Response(person=typed.person, message_id=typed.card, text=text)
        return None

    async def _call(self, method: str, path: str, body: bytes | None = None) -> Any:
        is_renewed = False
        while True:
            headers = {"Authorization": f"Bearer {await self._signed_in()}"}
            headers["Content-Type"] = "application/json; charset=utf-8"
            status, told, data = await self._web.request(method, self._api + path, data=body, headers=headers)
            reply = read_as(_FeishuEnvelope, data)
            if not reply.code:
                return reply.data
            if status == 429 or reply.code in _TOO_OFTEN:
                reset = told.get("x-ogw-ratelimit-reset", "")
                raise TooOften(int(reset) if reset.isdecimal() else 5)
            if reply.code in _STALE_TOKEN and not is_renewed:
                self._token_ends, is_renewed = 0, True
            elif status >= 500 or reply.code in _STALE_TOKEN:
                raise LinkDown(self._explain(reply))
            elif reply.code == _FAILED_AUDIT:
                raise ContentRefused(self._explain(reply))
            else:
                raise MessageRefused(self._explain(reply))

    async def _signed_in(self) -> str:
        if time.time() >= self._token_ends:
            keys = {"app_id": self._bot.app_id, "app_secret": self._bot.secret}
            url = f"{self._api}/open-apis/auth/v3/tenant_access_token/internal"
            status, _, data = await self._web.request("POST", url, json=keys)
            reply = read_as(_FeishuEnvelope, data)
            if not reply.tenant_access_token:
                raise LinkDown(self._explain(reply)) if status >= 429 else SignInRefused(_WRONG_SECRET)
            self._token, self._token_ends = reply.tenant_access_token, time.time() + reply.expire - 300
        return self._token

    def _explain(self, reply: _FeishuEnvelope) -> Text:
        said = one_line(reply.msg.replace(self._bot.secret, ""), 200)
        return Text("It answers with error {code}: {message}", code=reply.code, message=said)


def _body(card: Card, **parts: str) -> bytes:
    content = json.dumps(card_json(card), ensure_ascii=False)
    return json.dumps({"content": content, **parts}, ensure_ascii=False).encode()


def card_json(card: Card) -> Json:
    # Without `update_multi` a card cannot be edited.
    """A card in Feishu's JSON, version 2. Only `plain_text` is used, so nothing is read as markup."""
    drawn: Json = {"schema": "2.0", "config": {"update_multi": True, "enable_forward": False}}
    if not card.lines:  # a heading is cut after a few lines, and a card needs a body
        return drawn | {"body": {"elements": [_text(card.title), *_buttons(card)]}}
    elements = [element for line in card.lines for element in _line(line)]
    header = {"title": _plain(card.title), "template": _COLOURS[card.mood]}
    return drawn | {"header": header, "body": {"elements": [*elements, *_buttons(card)]}}


def _line(line: Line) -> Iterator[Json]:
    if not line.boxed:
        yield _text("  ".join(filter(None, (line.words, line.quote))))
        return
    if line.words:
        yield _text(line.words)
    column = {
        "tag": "column",
        "width": "weighted",
        "weight": 1,
        "padding": "8px",
        "elements": [_text(line.quote)],
    }
    yield {"tag": "column_set", "background_style": "grey", "columns": [column]}


def _buttons(card: Card) -> Iterator[Json]:
    for choice, caption in card.buttons.items():
        yield {
            "tag": "button",
            "text": _plain(caption),
            "type": _BUTTON_TYPES.get(choice, "default"),
            "width": "fill",
            "behaviors": [{"type": "callback", "value": {"choice": choice}}],
        }


def _text(content: str) -> Json:
    return {"tag": "div", "text": _plain(content)}


def _plain(content: str) -> Json:
    return {"tag": "plain_text", "content": content}
