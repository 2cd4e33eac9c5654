"""An inbox in this process, on a clock that the test moves."""

from datetime import datetime, timedelta
from unittest.mock import patch

from inbox_tray.call import Call
from inbox_tray.core import Core
from inbox_tray.support.workers import Workers

# A Monday in Beijing with no holiday near it.
OFF_PEAK = datetime.fromisoformat("2026-03-16T08:00+08:00")
PEAK = datetime.fromisoformat("2026-03-16T10:00+08:00")
NOON = datetime.fromisoformat("2026-03-16T12:00+08:00")
PROJECT = "/home/dev/app"


class FakeClock:
    def __init__(self, now=OFF_PEAK):
        self.now = now

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


class Inbox(Core):
    """The app's parts, with shorthand: `inbox.decide(…)` stands for `inbox.decisions.decide(…)`."""

    items = property(lambda self: self.requests)
    settings = property(lambda self: self.config.settings)
    get = property(lambda self: self.requests.require)
    now = property(lambda self: self.clock)

    def __getattr__(self, name):
        for part in map(vars(self).get, ("intake", "decisions", "advisor", "requests")):
            if not name.startswith("_") and hasattr(part, name):
                return getattr(part, name)
        raise AttributeError(name)


def tool_call(tool, args, **fields):
    return Call(**{"host": "dsh", "session_id": "s1", "tool": tool, "args": args, "cwd": PROJECT} | fields)


def bash(command, **fields):
    return tool_call("bash", {"command": command}, **fields)


def ask(inbox, call):
    """The verdict on a call that does not wait for the person. It needs no event loop."""
    return at_once(inbox.ask(call))


def prompt(inbox, call):
    return at_once(inbox.prompt(call))


def at_once(coroutine):
    """Runs it to its end here, and with it the work that would go to a thread."""

    async def in_this_thread(_runner, _lane, work, _seconds=None):
        return work()

    async def call_now(function, *args):
        return function(*args)

    with patch.object(Workers, "in_thread", in_this_thread), patch("asyncio.to_thread", call_now):
        try:
            coroutine.send(None)
        except StopIteration as done:
            return done.value
    raise AssertionError("The call is waiting for the person")
