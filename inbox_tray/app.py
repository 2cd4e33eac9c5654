"""The one place that builds the parts, and runs them on one loop: Qt's only where there is a screen."""

import asyncio
import logging
import signal
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import UTC, datetime
from typing import TYPE_CHECKING, TextIO

from filelock import BaseFileLock, FileLock, Timeout

from inbox_tray.core import Core
from inbox_tray.phone import PhoneManager
from inbox_tray.server import DropBox, Server
from inbox_tray.sessions.awake import KeepAwake
from inbox_tray.setup.gate_watch import GateWatch
from inbox_tray.status import Status
from inbox_tray.support import logs, system
from inbox_tray.support.errors import Problem
from inbox_tray.support.files import cannot_save
from inbox_tray.support.language import choose_language, tr
from inbox_tray.support.memory import return_large_buffers
from inbox_tray.support.paths import APP_NAME, Paths
from inbox_tray.support.scratch import sweep_scratch_folders
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text, reveal

if TYPE_CHECKING:
    from inbox_tray.ui.desktop import Desktop

log = logging.getLogger(__name__)

_FIRST_START_SECONDS = 20
_NO_DISPLAY = Text("There is no display, so Inbox Tray runs headless.")


def run(paths: Paths, *, headless: bool) -> int:
    return_large_buffers()
    lock = FileLock(paths.lock, mode=0o600)
    try:
        for folder in (paths.data_folder, paths.config_folder, paths.drop_box):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not _take_the_home(paths, lock):
            print(tr("Inbox Tray is already running."))
            return 0
        logs.log_to(paths.log)
    except Timeout:
        raise Problem(
            Text("Another Inbox Tray has this home open and does not answer. End it, then start again.")
        ) from None
    except OSError as error:
        raise cannot_save(paths.data_folder, error.strerror) from None
    try:
        no_screen = None if headless else _open_screen(paths)
        return App(paths, headless=headless, no_screen=no_screen).run()
    except Problem as problem:
        log.warning("%s", problem.text)  # a start from a menu or at login has no terminal
        raise
    finally:
        lock.release()


class App:
    def __init__(self, paths: Paths, *, headless: bool, no_screen: Text | None) -> None:
        self._has_screen = not (headless or no_screen)
        self._loop: asyncio.AbstractEventLoop
        self._set_language: Callable[[str], object]
        if self._has_screen:
            from inbox_tray.ui.collector import GarbageCollector
            from inbox_tray.ui.event_loop import EventLoop
            from inbox_tray.ui.language import set_language

            self._loop, self._set_language = EventLoop(), set_language
            self._collector = GarbageCollector()
        else:
            # Windows' default loop closes a listening socket when one connection to it is reset.
            self._loop, self._set_language = asyncio.SelectorEventLoop(), choose_language
        asyncio.set_event_loop(self._loop)
        self._tasks = Tasks()
        self._core = core = Core(paths, lambda: datetime.now(UTC), tr)
        if no_screen is _NO_DISPLAY:  # usual on a server, so no alert for doctor to count as a problem
            log.warning("%s", no_screen)
            _say(no_screen, sys.stderr)
        elif no_screen:
            core.alerts.show("screen", no_screen)
        self._follow_language()
        core.config.changed.connect(self._follow_language)
        logs.show_errors(lambda message: self._loop.call_soon_threadsafe(self._show_fault, message))
        self._phones = PhoneManager(core, self._tasks)
        self._server = Server(core, self._phones)
        self._drop_box = DropBox(core)
        self._gate_watch = GateWatch(core.sessions, core.alerts, core.home, core.clock)
        self._awake = KeepAwake(
            core.sessions,
            core.config,
            core.clock,
            core.stalls.resume_time,
            lambda: any(item.session_id for item in core.requests.with_status(Status.HELD)),
        )
        self._desktop: Desktop | None = None
        self._unguarded = False
        self._stopping = False
        self._printed: dict[str, Text] = {}

    def run(self) -> int:
        # Other orders of these calls skip the clean-up on quit, or lose the first request.
        starting = self._tasks.start(self._start(), "start")
        starting.add_done_callback(lambda task: task.cancelled() or not task.exception() or self._loop.stop())
        _on_stop_signals(self._loop, lambda: self._stopping or self._loop.stop())
        with closing(self._loop):
            self._loop.run_forever()
            self._stopping = True  # a second Ctrl+C must not cut the clean-up short
            self._loop.run_until_complete(self._stop())
        if not starting.cancelled() and (error := starting.exception()):
            raise Problem(Text("Inbox Tray could not start: {cause}", cause=error))
        return 0

    def quit(self, *, unguarded: bool = False) -> None:
        """With `unguarded`, connected agents run freely until the next start."""
        self._unguarded = unguarded
        self._loop.stop()

    async def _start(self) -> None:
        await self._server.start()
        self._phones.refresh()
        self._tasks.start(self._keep_time(), "heartbeat")
        self._tasks.start(asyncio.to_thread(sweep_scratch_folders), "sweep temp folders")
        if self._has_screen:
            from inbox_tray.ui.desktop import Desktop

            self._server.routes.screen = self._desktop = Desktop(
                self._core, self._tasks, self._phones, self.quit
            )
        else:
            self._greet()

    async def _stop(self) -> None:
        await self._server.stop()
        if self._desktop:
            await self._desktop.close()
        await self._tasks.stop()
        self._awake.close()
        if self._unguarded:
            self._server.endpoint.write(unguarded=True)
        self._core.close()

    async def _keep_time(self) -> None:
        """One beat a second, for all that the clock or the disk can change."""
        while True:
            _survive(self._core.tick)
            _survive(self._server.tick)
            _survive(self._phones.tick)
            _survive(self._awake.tick)
            self._core.start_chores(self._tasks)
            self._gate_watch.tick(self._tasks)
            more_files = _survive(self._drop_box.sweep)
            await asyncio.sleep(0.01 if more_files else 1)

    def _greet(self) -> None:
        _say(Text("Inbox Tray is listening at {url}", url=self._server.endpoint.url), sys.stdout)
        self._print_alerts()
        self._core.alerts.changed.connect(self._print_alerts)
        if self._core.home.tokens.has_control:
            return
        # A pipe may lead to a log, or to an agent.
        if sys.stdout and sys.stdout.isatty():
            print(
                tr(
                    "Your control token, shown only this once: {token}",
                    token=self._core.home.tokens.renew_control(),
                )
            )
        else:
            _say(
                Text("There is no control token. Start in a terminal to get one, or set INBOX_TRAY_TOKEN."),
                sys.stderr,
            )

    def _print_alerts(self) -> None:
        printed, self._printed = self._printed, dict(self._core.alerts.current)
        for topic, alert in self._printed.items():
            if alert is not printed.get(topic):
                _say(alert, sys.stderr)

    def _follow_language(self) -> None:
        self._set_language(self._core.config.settings.language)

    def _show_fault(self, message: str) -> None:
        told = Text(
            "Something went wrong: {message}. The details are in {path}.",
            message=message,
            path=self._core.home.paths.log,
        )
        self._core.alerts.show("fault", told)


def _on_stop_signals(loop: asyncio.AbstractEventLoop, stop: Callable[[], object]) -> None:
    if sys.platform == "win32":
        # The loop takes no handlers there. Python's own run when the heartbeat next wakes it.
        for number in (signal.SIGINT, signal.SIGBREAK):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
    else:
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, stop)


def _say(text: Text, stream: TextIO) -> None:
    with suppress(OSError):  # the output may go to a disk that is full
        print(reveal(tr(text)), file=stream, flush=True)


def _survive(chore: Callable[[], object]) -> object:
    try:
        return chore()
    except Exception:
        # Holds and expiry depend on the next beat, whatever went wrong in this one.
        log.exception("A background chore failed")
        return None


def _open_screen(paths: Paths) -> Text | None:
    """Start Qt's widgets, or say why that cannot be done."""
    arguments, environ = [APP_NAME], paths.environ
    choosing = sys.platform == "linux" and not environ.get("QT_QPA_PLATFORM")
    if choosing:
        variables = {"wayland": "WAYLAND_DISPLAY", "xcb": "DISPLAY"}
        displays = [name for name, variable in variables.items() if environ.get(variable)]
        if not displays:
            return _NO_DISPLAY
        # Qt aborts when it has nothing to fall back on.
        arguments += ["-platform", ";".join([*displays, "offscreen"])]
    try:
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        return _cannot_open(error)
    if QApplication(arguments).platformName() == "offscreen" and choosing:
        return _cannot_open(Text("The display did not answer."))
    return None


def _cannot_open(cause: object) -> Text:
    if packages := system.missing_packages():
        return Text(
            "System libraries are missing, so Inbox Tray runs headless. On Debian or Ubuntu, run:\n{command}",
            command=system.install_line(packages),
        )
    return Text("No window can be opened, so Inbox Tray runs headless: {cause}", cause=cause)


def _take_the_home(paths: Paths, lock: BaseFileLock) -> bool:
    """False where another start has it and was asked for its window. That one may be starting, or ending."""
    gives_up = time.monotonic() + _FIRST_START_SECONDS
    while True:
        try:
            lock.acquire(blocking=False)
            return True
        except Timeout:
            if time.monotonic() > gives_up:
                raise
        from inbox_tray.setup.client import ask_for_window

        with suppress(Problem):
            ask_for_window(paths)
            return False
        time.sleep(0.1)
