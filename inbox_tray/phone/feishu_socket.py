"""Feishu's long connection: it brings events, and wants an answer to each within three seconds."""

import asyncio
import base64
import json
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field, replace
from urllib.parse import parse_qs, urlsplit

from aiohttp import ClientWebSocketResponse, WSMsgType

from inbox_tray.notify.chat.channel import LinkDown
from inbox_tray.phone.web import Web
from inbox_tray.support.tasks import together
from inbox_tray.support.text import Text

ANSWER_SECONDS = 2.5
_MOST_UNFINISHED = 20

Hear = Callable[[bytes], Awaitable[str]]
"""Takes an event, and returns the words to show for it."""
_SEQUENCE, _LOG, _SERVICE, _METHOD, _HEADERS, _PAYLOAD = 1, 2, 3, 4, 5, 8
_KEY, _VALUE = 1, 2
_NUMBER, _BYTES = 0, 2
Field = tuple[int, int | bytes]


@dataclass(frozen=True)
class SocketFrame:
    """The frames of Feishu's long connection. They are protobuf, and too few fields to need its library."""

    routing: list[Field]
    """What an answer must carry back unchanged."""
    headers: dict[str, str] = field(default_factory=dict)
    payload: bytes = b""

    @classmethod
    def ping(cls, service: int) -> "SocketFrame":
        return cls([(_SEQUENCE, 0), (_LOG, 0), (_SERVICE, service), (_METHOD, 0)], {"type": "ping"})

    @classmethod
    def decode(cls, data: bytes) -> "SocketFrame":
        """Raises `ValueError` for anything else than a frame."""
        routing, headers, payload = [], {}, b""
        for number, value in _fields(data):
            if number == _HEADERS and isinstance(value, bytes):
                pair = {at: each.decode() for at, each in _fields(value) if isinstance(each, bytes)}
                headers[pair.get(_KEY, "")] = pair.get(_VALUE, "")
            elif number == _PAYLOAD and isinstance(value, bytes):
                payload = value
            else:
                routing.append((number, value))
        return cls(routing, headers, payload)

    def encode(self) -> bytes:
        headers = [
            (_HEADERS, _encode([(_KEY, key.encode()), (_VALUE, value.encode())]))
            for key, value in self.headers.items()
        ]
        return _encode([*self.routing, *headers, *[(_PAYLOAD, self.payload)] * bool(self.payload)])


async def keep_connected(
    web: Web, url: str, ping_seconds: float, hear: Hear, connected: Callable[[], object]
) -> None:
    async with web.socket(url) as socket:
        service = int(parse_qs(urlsplit(url).query).get("service_id", ["0"])[0])
        connected()
        events = asyncio.Queue[tuple[bytes, asyncio.Future[str]]]()
        await together(
            _ping(socket, service, ping_seconds),
            _read(socket, events, silence=2 * ping_seconds + 5),
            _act(events, hear),
        )


async def _ping(socket: ClientWebSocketResponse, service: int, seconds: float) -> None:
    while True:
        await socket.send_bytes(SocketFrame.ping(service).encode())
        await asyncio.sleep(seconds)


async def _read(
    socket: ClientWebSocketResponse, events: asyncio.Queue[tuple[bytes, asyncio.Future[str]]], silence: float
) -> None:
    unfinished: dict[str, dict[int, bytes]] = {}
    while (message := await socket.receive(silence)).type is WSMsgType.BINARY:
        frame = SocketFrame.decode(message.data)
        if frame.headers.get("type") == "event" and (event := _joined(frame, unfinished)):
            events.put_nowait((event, toast := asyncio.get_running_loop().create_future()))
            await asyncio.wait([toast], timeout=ANSWER_SECONDS)  # a slow one goes on, and its card will say
            await socket.send_bytes(_answer(frame, toast.result() if toast.done() else "").encode())
    raise LinkDown(Text("It closed the connection."))


async def _act(events: asyncio.Queue[tuple[bytes, asyncio.Future[str]]], hear: Hear) -> None:
    """In order, so that a note is taken before the press that follows it."""
    while True:
        event, toast = await events.get()
        toast.set_result(await hear(event))


def _joined(frame: SocketFrame, unfinished: dict[str, dict[int, bytes]]) -> bytes | None:
    """A long event comes in parts, in any order."""
    if len(unfinished) > _MOST_UNFINISHED:
        unfinished.clear()
    parts = unfinished.setdefault(event_id := frame.headers.get("message_id", ""), {})
    parts[int(frame.headers.get("seq", 0))] = frame.payload
    if len(parts) < int(frame.headers.get("sum", 1)):
        return None
    del unfinished[event_id]
    return b"".join(parts[number] for number in sorted(parts))


def _answer(frame: SocketFrame, toast: str) -> SocketFrame:
    body: dict[str, object] = {"code": 200}
    if toast:
        shown = json.dumps({"toast": {"type": "info", "content": toast}})
        body["data"] = base64.b64encode(shown.encode()).decode()
    return replace(frame, headers=frame.headers | {"biz_rt": "0"}, payload=json.dumps(body).encode())


def _encode(fields: list[Field]) -> bytes:
    return b"".join(
        _varint(number << 3 | _NUMBER) + _varint(value)
        if isinstance(value, int)
        else _varint(number << 3 | _BYTES) + _varint(len(value)) + value
        for number, value in fields
    )


def _varint(number: int) -> bytes:
    groups = [number >> shift & 0x7F for shift in range(0, max(number.bit_length(), 1), 7)]
    return bytes([*(group | 0x80 for group in groups[:-1]), groups[-1]])


def _fields(data: bytes) -> Iterator[Field]:
    at = 0
    while at < len(data):
        tag, at = _read_varint(data, at)
        value, at = _read_varint(data, at)
        if tag & 7 == _NUMBER:
            yield tag >> 3, value
        elif tag & 7 == _BYTES and at + value <= len(data):
            yield tag >> 3, data[at : at + value]
            at += value
        else:
            raise ValueError("Not a frame")


def _read_varint(data: bytes, start: int) -> tuple[int, int]:
    number = 0
    for place, byte in enumerate(data[start : start + 10]):
        number |= (byte & 0x7F) << 7 * place
        if byte < 0x80:
            return number, start + place + 1
    raise ValueError("Not a frame")
