"""Every page of the window, and the commands, on a month of history."""

import asyncio
import json
import subprocess
import sys
import time
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from inbox_tray.call import Decision, Outcome, SessionState
from inbox_tray.history.activity import Entry, View
from inbox_tray.support.paths import Paths
from inbox_tray.support.tasks import Tasks
from tests.benchmark.record import LINES
from tests.benchmark.rig import Figure, scratch
from tests.support.app import RunningApp
from tests.support.inbox import FakeClock, Inbox, ask, at_once, bash
from tests.support.project import Project

ENTRIES, SESSIONS, REQUESTS, CHECKPOINTS = 100_000, 300, 400, 2000
WAITING = 20
COMMANDS = (
    *("list", "list --all", "show {item}", "sessions", "tell {session} Thanks", "doctor", "peak"),
    *("log", "log npm", "log --session {session}", "diff {last}", "diff --session {session}"),
    *("undo {last} --dry-run", "undo {last}", "rollback {first} --dry-run", "rollback {first}"),
    *("approve {item}", "deny {other}", "raise Ready", "pause", "resume", "away off"),
    *("rules export rules.json", "rules import rules.json", "rules test ls"),
)


def month(desktop):
    with scratch() as root:
        app = RunningApp(root, env=desktop.env)
        step = partial(subprocess.check_output, env=app.env)
        names = json.loads(step([sys.executable, "-m", __name__, "fill"]))
        for what, (seconds, held) in json.loads(step([sys.executable, "-m", __name__, "pages"])).items():
            yield Figure(what, seconds * 1000, "ms", 500, f"{held * 1000:.0f} ms of the loop's time")
        began = time.perf_counter()
        with app:
            yield Figure("Starting without a screen", (time.perf_counter() - began) * 1000, "ms", 2000)
            for line in COMMANDS:
                began = time.perf_counter()
                done = app.cli(*line.format(**names).split())
                seconds = time.perf_counter() - began
                # No agent is connected, so doctor finds fault.
                assert done.returncode == (line == "doctor"), (line, done.stderr)
                yield Figure(f"inbox-tray {line}", seconds * 1000, "ms", 1000)


def fill(inbox, clock, home):
    """Requests and checkpoints go through the gate. Returns what the commands name."""
    (home / ".gitconfig").write_text("[user]\nname = test\nemail = test@example.com\n")
    projects = [Project(home / f"project-{number}") for number in range(10)]
    for project in projects:
        for number in range(50):
            project.write(f"src/{number}.ts")
        project.init()

    def call(line, session, **fields):
        own = {"session_id": f"s{session:03}", "title": f"Task {session}"}
        return bash(line, cwd=str(projects[session % len(projects)].root), **own, **fields)

    clock.advance(days=-29)
    for number in range(ENTRIES):
        line = LINES[number % len(LINES)].format(n=number)
        facts = {"call": call(line, number * SESSIONS // ENTRIES), "summary": line, "decision": Decision.PASS}
        outcome = Outcome(number % 20 > 0)
        inbox.activity.add(Entry(id=inbox.activity.new_id(), at=clock(), outcome=outcome, **facts))
        clock.advance(seconds=28 * 86400 / ENTRIES)
        if number % 1000 == 999:
            at_once(inbox.activity.sources())  # which writes what waits
    for number in range(REQUESTS):
        item = ask(inbox, call(f"git push --force origin topic-{number}", number * SESSIONS // REQUESTS)).id
        if number < REQUESTS - WAITING:
            inbox.decide(item, approve=False)
    for number in range(CHECKPOINTS):
        session = min(number // 6, SESSIONS - 1)  # so the last session is a long one
        ask(inbox, each := call("cargo fmt", session, call_id=str(number)))
        projects[session % len(projects)].write(f"src/{number % 50}.ts", f"version {number}\n" * 100)
        inbox.note_outcome(each.host, each.session_id, each.call_id, Outcome(True))
        at_once(inbox.tracking.catch_up())
    for each in inbox.sessions:
        inbox.sessions.report(*each.key, state=SessionState.IDLE, message="The tests pass now.")
    assert len(inbox.undo.states()) == CHECKPOINTS
    first, *_, last = inbox.undo.calls_of("", each.id)
    return {"session": each.id, "first": first.id, "last": last.id, "item": item, "other": item - 1}


async def pages(inbox):
    """For each, the seconds until it has loaded and been painted, and how many of them the loop worked."""
    from inbox_tray.phone import PhoneManager
    from inbox_tray.ui.desktop import Desktop
    from inbox_tray.ui.preferences.window import TOPICS
    from inbox_tray.ui.window.counts import Tab
    from inbox_tray.ui.window.header import WindowPage

    async def measure(what, act, *arguments):
        await asyncio.sleep(0.3)
        earlier, began, worked = asyncio.all_tasks(), time.perf_counter(), time.thread_time()
        act(*arguments)
        while loading := asyncio.all_tasks() - earlier:
            await asyncio.wait(loading)
        for each in filter(QWidget.isVisible, QApplication.topLevelWidgets()):
            each.repaint()
        times[what] = time.perf_counter() - began, time.thread_time() - worked

    times, screen = {}, Desktop(inbox, tasks := Tasks(), PhoneManager(inbox, tasks), print)
    await measure("Opening the window, on Sessions", screen.show_window)
    window = screen._window
    assert window.header.page is WindowPage.SESSIONS
    for page in (WindowPage.RULES, WindowPage.ACTIVITY, WindowPage.SESSIONS, WindowPage.INBOX):
        await measure(f"Turning to {page.name.title()}", window.turn_to, page)
    await measure("Inbox: History", window.inbox_page.turn_to, Tab.HISTORY)
    for view in reversed(View):
        await measure(f"Activity: {view.name.lower()}", window.show_activity, view)
    window.close()
    await measure("Opening Preferences", screen._show_preferences)
    for number, topic in list(enumerate(TOPICS))[1:]:
        await measure(
            f"Preferences: {inbox.translate(topic.title)}", screen._preferences.sidebar.setCurrentRow, number
        )
    await tasks.stop()
    return times


if __name__ == "__main__":
    import os

    from PySide6.QtWidgets import QApplication, QWidget

    from inbox_tray.support.language import tr
    from inbox_tray.ui.event_loop import EventLoop
    from inbox_tray.ui.kit.style import apply_style

    with closing(Inbox(Paths.find(os.environ), clock := FakeClock(datetime.now(UTC)), tr)) as inbox:
        if sys.argv[1] == "fill":
            print(json.dumps(fill(inbox, clock, Path.home())))
        else:
            with EventLoop(QApplication([])) as loop:
                apply_style()
                print(json.dumps(loop.run_until_complete(pages(inbox))))
