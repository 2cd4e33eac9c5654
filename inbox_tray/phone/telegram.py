"""Telegram's Bot API, by long polling."""

import hashlib
import json
import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from pydantic import Field, RootModel

from inbox_tray.notify.chat.channel import (
    Card,
    CardInaccessible,
    LinkDown,
    MessageRefused,
    Receipt,
    Respond,
    Response,
    SignInRefused,
)
from inbox_tray.notify.chat.phones import Bot, PairingStep
from inbox_tray.phone.web import Pace, TooOften, Web, read_as
from inbox_tray.support.errors import Problem
from inbox_tray.support.models import Request, validate
from inbox_tray.support.text import Text, one_line, verbatim

SECONDS_APART = 1.0
API = "https://api.telegram.org"
_TOKEN = re.compile(r"\d+:[\w-]+", re.ASCII)
_LIKE_A_LINK = re.compile(r"([!-~]*[./@]\w[!-~]*)")
_LONGEST_TEXT = 4096
_LONGEST_TOAST = 200
_POLL_SECONDS = 50
_SHORT_CAPTION = 16
# We send none of these. Each can make the same text read otherwise.
_DISGUISES = {"spoiler", "strikethrough", "expandable_blockquote", "custom_emoji", "date_time"}


class _Party(Request):
    id: str
    username: str = ""


class _Button(Request):
    text: str
    callback_data: str = ""


class _Keyboard(Request):
    inline_keyboard: list[list[_Button]] = Field(default_factory=list)


class _Entity(Request):
    type: str


class _TelegramMessage(Request):
    message_id: int
    chat: _Party
    sender: _Party | None = Field(None, alias="from")
    text: str = ""
    date: int | None = None
    """0 for a message that is inaccessible, which comes with no text and no buttons."""
    entities: list[_Entity] = Field(default_factory=list)
    reply_markup: _Keyboard = _Keyboard()
    reply_to_message: "_TelegramMessage | None" = None

    @property
    def full_id(self) -> str:
        """Each chat counts its own messages."""
        return f"{self.chat.id}:{self.message_id}"


class _TelegramPress(Request):
    id: str
    sender: _Party = Field(alias="from")
    message: _TelegramMessage | None = None
    data: str = ""


class _Numbered(Request):
    update_id: int


class _TelegramUpdate(Request):
    message: _TelegramMessage | None = None
    callback_query: _TelegramPress | None = None


class _TelegramEnvelope(Request):
    ok: bool
    result: Any = None
    description: str = ""
    parameters: dict[str, float] = Field(default_factory=dict)


def address(bot: Bot) -> str:
    return bot.api or API


class Telegram:
    def __init__(self, web: Web, bot: Bot) -> None:
        if not _TOKEN.fullmatch(bot.secret):
            raise Problem(Text("That is not a bot's token. BotFather gives one such as 123456:ABC-def."))
        self._web, self._bot = web, bot
        self._pace, self._polls = Pace(SECONDS_APART), Pace(0)
        self._offset = 0

    async def invite(self) -> tuple[PairingStep, str]:
        name, code = read_as(_Party, await self._call("getMe")).username, secrets.token_hex(8)
        told = Text("Scan this code with your phone, and press Start in Telegram.")
        return PairingStep(told, f"https://t.me/{name}?start={code}"), code

    def fits(self, card: Card) -> bool:
        return _length(_message(card)["text"]) <= _LONGEST_TEXT

    async def send(self, person: str, card: Card, uuid: str) -> Receipt:
        """Telegram has no way to tell a repeated send from a new one."""
        message = _message(card)
        sent = read_as(_TelegramMessage, await self._paced("sendMessage", chat_id=int(person), **message))
        # The text as Telegram keeps it, which may be tidier than ours.
        return Receipt(sent.full_id, _seal(sent.text, read_as(_Keyboard, message.get("reply_markup", {}))))

    async def edit(self, message_id: str, card: Card) -> None:
        chat, number = map(int, message_id.split(":"))
        parts: dict[str, Any] = {"reply_markup": {"inline_keyboard": []}} | _message(card)
        try:
            await self._paced("editMessageText", chat_id=chat, message_id=number, **parts)
        except MessageRefused as refusal:
            if "not modified" not in str(refusal.text):
                raise

    async def is_intact(self, receipt: Receipt, response: Response) -> bool:
        if response.seal is None:
            raise CardInaccessible(Text("Telegram no longer shows the card to the bot."))
        if response.choice is None:  # a reply does not depend on the buttons
            return response.seal.split()[:1] == receipt.seal.split()[:1]
        return response.seal == receipt.seal

    async def listen(self, respond: Respond, connected: Callable[[], object]) -> None:
        wait = 0  # the first answer comes at once, and shows that the link works
        while True:
            kinds = ["message", "callback_query"]
            poll = partial(self._call, "getUpdates", offset=self._offset, timeout=wait, allowed_updates=kinds)
            updates = read_as(RootModel[list[Any]], await self._polls.run(poll)).root
            connected()
            for update in updates:
                self._offset = read_as(_Numbered, update).update_id + 1
                await self._hear(update, respond)
            if wait and not updates:  # a proxy may answer at once, every time
                self._polls.hold(SECONDS_APART)
            wait = _POLL_SECONDS

    async def _hear(self, data: object, respond: Respond) -> None:
        try:
            update = validate(_TelegramUpdate, data)
        except Problem:
            return  # it would come again and again, ahead of every press
        if press := update.callback_query:
            toast = await respond(_response(press.sender, press.message, choice=press.data))
            with suppress(MessageRefused, TooOften):  # the card will say it too
                await self._call(
                    "answerCallbackQuery", callback_query_id=press.id, text=toast[:_LONGEST_TOAST]
                )
        elif (message := update.message) and message.sender and message.sender.id == message.chat.id:
            await respond(_response(message.sender, message.reply_to_message, text=message.text))

    async def _paced(self, method: str, **parts: object) -> Any:
        return await self._pace.run(partial(self._call, method, **parts))

    async def _call(self, method: str, **parts: object) -> Any:
        url = f"{address(self._bot)}/bot{self._bot.secret}/{method}"
        seconds = 20 + _POLL_SECONDS * bool(parts.get("timeout"))
        status, _, data = await self._web.request("POST", url, json=parts, seconds=seconds)
        if (reply := read_as(_TelegramEnvelope, data)).ok:
            return reply.result
        if status == 429:
            raise TooOften(reply.parameters.get("retry_after", 5))
        raise _refusal(status, reply.description.replace(self._bot.secret, ""))


def _refusal(status: int, description: str) -> Problem:
    match status:
        case 400:
            return MessageRefused(verbatim(one_line(description, 200)))
        case 401 | 404:
            return SignInRefused(Text("It does not accept the bot's token. Pair again with a current one."))
        case 403:
            return SignInRefused(Text("The bot is blocked in your chat. Unblock it in Telegram."))
        case 409:
            return LinkDown(Text("Another program or a webhook is using this bot. Give each its own bot."))
    return LinkDown(Text("It answers with error {code}.", code=status))


def _response(
    sender: _Party, card: _TelegramMessage | None, *, choice: str | None = None, text: str = ""
) -> Response:
    seal = None
    if card and card.date != 0:  # `edit_date` tells nothing, since a reaction can set it
        is_disguised = any(entity.type in _DISGUISES for entity in card.entities)
        seal = "" if is_disguised else _seal(card.text, card.reply_markup)
    return Response(
        person=sender.id, message_id=card.full_id if card else "", choice=choice, text=text, seal=seal
    )


def _seal(text: str, keyboard: _Keyboard) -> str:
    parts = (text, json.dumps(keyboard.model_dump()))
    return " ".join(hashlib.sha256(part.encode()).hexdigest() for part in parts)


def _message(card: Card) -> dict[str, Any]:
    """Styles go beside the text, so nothing in it is ever read as markup."""
    text, entities = "", []
    for words, style in _pieces(card):
        if style and words:
            entities.append({"type": style, "offset": _length(text), "length": _length(words)})
        text += words
    message = {"text": text, "entities": entities, "link_preview_options": {"is_disabled": True}}
    if card.buttons:
        buttons = [{"text": caption, "callback_data": choice} for choice, caption in card.buttons.items()]
        side_by_side = len(buttons) <= 3 and all(
            len(each) <= _SHORT_CAPTION for each in card.buttons.values()
        )
        message["reply_markup"] = {
            "inline_keyboard": [buttons] if side_by_side else [[each] for each in buttons]
        }
    return message


def _pieces(card: Card) -> Iterator[tuple[str, str]]:
    """Telegram makes no link of what stands in `code` or `pre`."""
    yield from _unlinked(card.title, "bold")
    for line in card.lines:
        between = "" if not (line.words and line.quote) else "\n" if line.boxed else "  "
        yield from _unlinked(f"\n{line.words}{between}", "")
        yield line.quote, "pre" if line.boxed else "code"


def _unlinked(words: str, style: str) -> Iterator[tuple[str, str]]:
    """The app's own sentences name files and programs, and an agent chose those names."""
    for place, part in enumerate(_LIKE_A_LINK.split(words)):
        yield part, "code" if place % 2 else style


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
