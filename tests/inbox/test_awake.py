import asyncio
import sys
from datetime import timedelta

import pytest

from inbox_tray.call import SessionState, Stall, StallCause
from inbox_tray.sessions.awake import KeepAwake
from tests.support.app import LETS_IT_SLEEP, RunningApp
from tests.support.desktop_session import DesktopSession
from tests.support.wait import until

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the real computer would stay awake")
FOR_REAL = {LETS_IT_SLEEP[0]: "0"}


@pytest.fixture
def is_awake_after(inbox):
    awake = KeepAwake(inbox.sessions, inbox.config, inbox.clock, inbox.stalls.resume_time, lambda: False)

    def is_awake_after(**span):
        inbox.clock.advance(**span)
        awake.tick()
        return awake.is_wanted

    yield is_awake_after
    awake.close()


def test_a_silent_session_does_not_keep_it_awake_for_ever(inbox, is_awake_after):
    inbox.sessions.report("dsh", "s1", state=SessionState.BUSY)
    assert is_awake_after(minutes=119)
    assert is_awake_after(minutes=2)
    assert not is_awake_after(minutes=2)


@pytest.mark.parametrize(
    ("cause", "hours", "is_awake"),
    [
        ("limit", 5, True),
        ("limit", 100, False),
        ("retry", 5, True),
        ("balance", 5, False),
        ("prompt", 0, False),
    ],
)
def test_only_a_stall_that_will_end_by_itself_keeps_it_awake(inbox, is_awake_after, cause, hours, is_awake):
    inbox.sessions.report("dsh", "s1", stall=Stall(StallCause(cause), inbox.clock() + timedelta(hours=hours)))
    assert is_awake_after(hours=3) is is_awake


class PrivateBus(DesktopSession):
    def _open(self):
        self._start_bus()


@on_linux
async def test_the_desktop_is_asked_and_released(tmp_path):
    from dbus_fast import Message
    from dbus_fast.aio import MessageBus

    calls = asyncio.Queue()

    def serve(call):
        if call.interface != "org.gnome.SessionManager":
            return None
        calls.put_nowait((call.member, call.body[-1]))
        return Message.new_method_return(call, *(("u", [7]) if call.member == "Inhibit" else ()))

    with PrivateBus() as private, RunningApp(tmp_path, env=private.env | FOR_REAL) as app:
        bus = await MessageBus(private.env["DBUS_SESSION_BUS_ADDRESS"]).connect()
        bus.add_message_handler(serve)
        await bus.request_name("org.gnome.SessionManager")
        app.post("/session", {"sessionId": "s1", "state": "busy"})
        only_suspend = 4
        assert await asyncio.wait_for(calls.get(), 60) == ("Inhibit", only_suspend)
        await asyncio.to_thread(app.post, "/config", {"keepAwake": False})
        assert await asyncio.wait_for(calls.get(), 60) == ("Uninhibit", 7)
        bus.disconnect()
        await bus.wait_for_disconnect()


@on_linux
def test_without_a_desktop_only_the_log_says_so(tmp_path):
    with RunningApp(tmp_path, env=FOR_REAL) as app:
        app.post("/session", {"sessionId": "s1", "state": "busy"})
        until(lambda: any("cannot be kept awake" in each.read_text() for each in app.home.rglob("*.log")))
        assert app.get("/state")["alerts"] == []
