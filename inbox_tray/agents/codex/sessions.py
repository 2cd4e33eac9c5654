"""Reading a Codex session's results and messages, and waking it. Only its transcript has an exit status."""

import os
import re
import shutil
import subprocess
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from inbox_tray.agents import tools
from inbox_tray.agents.codex.config import CodexConfig
from inbox_tray.agents.codex.daemon import DAEMON_SOCKET
from inbox_tray.agents.codex.progress import progress_of
from inbox_tray.agents.hooked.agent import HookedAgent
from inbox_tray.agents.hooked.events import HookEvent, Payload
from inbox_tray.agents.hooked.sessions import (
    BUSY_SECONDS,
    HookedSession,
    Progress,
    Results,
    WakeObstacle,
    Waking,
    part_of,
    text_of,
)
from inbox_tray.call import Outcome
from inbox_tray.disk.transcripts import Record, latest_records
from inbox_tray.support.errors import Problem
from inbox_tray.support.text import Text, one_line

if TYPE_CHECKING:
    import psutil

_STATUS = re.compile(r"^(?:Process exited with code|Exit code:) (-?\d{1,10})$", re.MULTILINE)
_STILL_RUNNING = "Process running with session ID"
_SESSION_ID = re.compile(r"[0-9a-f][0-9a-f-]{35}")
_MISSED_THE_DAEMON = b"while a local app-server daemon is running"
_BUSY = (HookEvent.SESSION_START, HookEvent.PROMPT, HookEvent.TOOL, HookEvent.PERMISSION)
_PROGRAM = re.compile(r"codex(\.exe|-(x86_64|aarch64).*)?", re.IGNORECASE)


def home_of(session: HookedSession, homes: list[Path]) -> Path:
    return next((home for home in homes if Path(session.transcript).is_relative_to(home)), homes[0])


class CodexResults(Results):
    def __init__(self, homes: Callable[[], list[Path]]) -> None:
        self._homes = homes

    def told(self, payload: Payload) -> Outcome:
        is_error = isinstance(payload.response, dict) and payload.response.get("isError")
        return Outcome(False if is_error else None, None, text_of(payload.response))

    def logged(self, record: Record, started: Payload) -> Outcome | None:
        entry = part_of(record, "payload")
        item = part_of(entry, "item")
        if entry.get("type") == "item_completed" and item.get("id") == started.call_id and "status" in item:
            return _of_item(item)
        if str(entry.get("type")).endswith("_call_output") and entry.get("call_id") == started.call_id:
            return _of_reply(text_of(entry.get("output")), started.tool)
        return None

    def last_message(self, transcript: Path) -> str:
        for record in latest_records(transcript, '"role"'):
            entry = part_of(record, "payload")
            if entry.get("role") == "assistant" and (text := text_of(entry)):
                return text
            if entry.get("role") == "user":
                break  # the turn began here
        return ""

    def title(self, session: HookedSession) -> str:
        index = home_of(session, self._homes()) / "session_index.jsonl"
        return tools.string(next(latest_records(index, session.id), {}), "thread_name")

    def progress(self, session: HookedSession) -> Progress | None:
        return progress_of(session, home_of(session, self._homes()))


def _of_item(item: Record) -> Outcome:
    status, code, result = item["status"], item.get("exit_code"), part_of(item, "result")
    if status == "declined" or type(code) is not int or abs(code) >= 2**32:
        code = None
    output = (
        tools.string(item, "aggregated_output", "stderr", "stdout")
        or tools.string(part_of(item, "error"), "message")
        or text_of(result)
    )
    return Outcome(status == "completed" and not code and not result.get("isError"), code, output)


def _of_reply(text: str, tool: str) -> Outcome | None:
    """What the model was told of a call that left no item."""
    if tool not in ("Bash", "apply_patch"):
        return Outcome(None, None, text)
    head, _, output = text.partition("\nOutput:\n")
    if found := _STATUS.search(head):
        return Outcome(int(found[1]) == 0, int(found[1]), output)
    return None if _STILL_RUNNING in head else Outcome(False, None, text)


class CodexWaking(Waking):
    def __init__(self, agent: HookedAgent) -> None:
        self._agent = agent
        self._noted: dict[str, list[psutil.Process]] = {}

    def observe(self, session: HookedSession) -> None:
        """As a turn begins, the session's terminal is one of those that are open in its project."""
        self._noted[session.id] = _open_in(session.project_dir)

    def wait_before(self, session: HookedSession) -> tuple[float, WakeObstacle | None]:
        if session.latest in _BUSY:
            return BUSY_SECONDS, None
        home = home_of(session, self._agent.homes())
        has_daemon = os.path.lexists(home / DAEMON_SOCKET)
        if session.obstacle or not has_daemon or self._has_terminal(session):
            return 0, None
        # The daemon keeps a session for a while after its terminal has gone, and would run the turn unseen.
        return CodexConfig.read(home).unload_seconds + 10, WakeObstacle.NO_TERMINAL

    def wake(self, session: HookedSession, words: str) -> None:
        # The id is checked because on Windows the program is a batch file, and cmd.exe reads its arguments.
        if session.woken or session.interrupted or not _SESSION_ID.fullmatch(session.id):
            return
        session.woken = True
        try:
            self._queue(session, words)
        except Problem:
            session.woken = False
            raise

    def _queue(self, session: HookedSession, words: str) -> None:
        home = home_of(session, self._agent.homes())
        search_path = self._agent.search_path(home)
        if not (program := shutil.which(self._agent.program, path=search_path)):
            raise Problem(cannot_find())
        try:
            done = subprocess.run(
                [program, "queue", "--thread", session.id, "--message", words],
                env={**self._agent.paths.environ, "CODEX_HOME": str(home), "PATH": search_path},
                cwd=home,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=30,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise _cannot_wake(str(error)) from None
        if _MISSED_THE_DAEMON in done.stderr:  # Codex gives its daemon only a moment to answer
            session.woken = False  # so the next try goes ahead
        elif done.returncode:
            raise _cannot_wake(done.stderr.decode(errors="replace").strip().rpartition("\n")[2])

    def _has_terminal(self, session: HookedSession) -> bool:
        """No hook can tell, as a shared daemon runs them. False if any of several terminals has closed."""
        now = _open_in(session.project_dir)
        noted = self._noted.get(session.id, now)
        return bool(noted) and all(terminal in now for terminal in noted)


def _open_in(folder: str) -> "list[psutil.Process]":
    import psutil

    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError, ValueError):
            is_terminal = _PROGRAM.fullmatch(process.name()) and "app-server" not in process.cmdline()
            if is_terminal and os.path.samefile(process.cwd(), folder):  # noqa: PTH121
                found.append(process)
    return found


def cannot_find() -> Text:
    return Text(
        "The codex program was not found, so an idle session cannot be woken. "
        "Run “inbox-tray connect codex” in a terminal where codex works."
    )


def _cannot_wake(cause: str) -> Problem:
    return Problem(
        Text(
            "Codex could not wake the session ({cause}). Send it any message, and the notice arrives then.",
            cause=one_line(cause, 200),
        )
    )
