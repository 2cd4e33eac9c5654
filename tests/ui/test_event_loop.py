"""`packaging/platforms.py` also runs these on the newest Python."""

import asyncio
import socket
from contextvars import ContextVar, copy_context

import pytest


@pytest.mark.parametrize("direction", ["reader", "writer"])
def test_a_sockets_callback_runs_in_the_context_that_asyncio_names(tasks, qtbot, direction):
    loop, name, seen = asyncio.get_event_loop(), ContextVar("name", default="outside"), []
    (context := copy_context()).run(name.set, "inside")
    ours, theirs = socket.socketpair()

    def ready(argument):
        getattr(loop, f"_remove_{direction}")(ours.fileno())
        seen.append((argument, name.get()))

    with ours, theirs:
        theirs.send(b"x")
        getattr(loop, f"_add_{direction}")(ours.fileno(), ready, "argument", context=context)
        qtbot.waitUntil(lambda: bool(seen))
    assert seen == [("argument", "inside")]


def test_more_than_a_socket_holds_goes_there_and_back(tasks, qtbot):
    sent = b"x" * 8_000_000

    async def echo(reader, writer):
        writer.write(await reader.readexactly(len(sent)))
        writer.close()

    async def exchange():
        async with await asyncio.start_server(echo, "127.0.0.1", 0) as server:
            reader, writer = await asyncio.open_connection(*server.sockets[0].getsockname())
            writer.write(sent)
            received = await reader.read()
            writer.close()
            await writer.wait_closed()
        return received

    exchanging = tasks.start(exchange(), "exchange")
    qtbot.waitUntil(exchanging.done)
    assert exchanging.result() == sent
