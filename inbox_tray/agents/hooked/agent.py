"""An agent that is connected through a JSON file of command hooks."""

import shlex
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import ClassVar

from inbox_tray.agents.base import Agent, Connection, Report
from inbox_tray.agents.hooked.command import HookCommand, quote_for_powershell, shell_line
from inbox_tray.agents.hooked.dialect import NAMES, Dialect
from inbox_tray.agents.hooked.events import HookEvent, Payload
from inbox_tray.agents.hooked.hooks_file import HooksFile, Json, forget_values
from inbox_tray.agents.hooked.session import Addresses, Obstacle, Session
from inbox_tray.call import Call, Outcome
from inbox_tray.disk.transcripts import Record
from inbox_tray.support.errors import Problem
from inbox_tray.support.files import read_json_file, write_json_file
from inbox_tray.support.paths import Paths
from inbox_tray.support.place import is_windows
from inbox_tray.support.text import Text


def limits(event: HookEvent) -> Json:
    """The hook itself gives up on an app that is stuck, so the agent need not cut off a reply on its way."""
    if event.is_gating:  # a person may take days over a watched call
        return {"timeout": 7 * 24 * 3600, "onFailure": "block"}
    if event.is_result:
        return {"timeout": 30, "async": True}
    # Someone is waiting to leave or to type, and Codex allows no more.
    return {"timeout": 3 if event in (HookEvent.SESSION_END, HookEvent.INTERRUPT) else 30}


class HookedAgent(Agent):
    wakes_workers = False
    program: ClassVar[str]
    resume_word: ClassVar[str]
    allows_comments: ClassVar[bool] = False
    """In the file that holds the hooks."""
    dialect: Dialect

    def __init__(self, paths: Paths) -> None:
        super().__init__(paths)
        self.command = HookCommand(paths.data_folder)
        self.addresses = Addresses(paths.data_folder / f"{self.name}-sessions.json")
        self._records = paths.connections
        self._homes_file = self._records / f"{self.name}.json"

    @property
    def hooks_path(self) -> Path:
        raise NotImplementedError

    def connected_homes(self) -> list[Path]:
        return list(map(Path, self._connected()))

    def homes(self) -> list[Path]:
        """Those that were connected, which the app's own environment may not name, and then its own."""
        return list(dict.fromkeys([*self.connected_homes(), self.home]))

    def handlers(self) -> Mapping[str, Json]:
        raise NotImplementedError

    def earlier_handlers(self) -> Mapping[str, Json]:
        """As an earlier release wrote them. They still guard."""
        return self.handlers()

    @property
    def matchers(self) -> Mapping[str, str]:
        return {NAMES[event]: self.dialect.result_matcher for event in self.dialect.events if event.is_result}

    def connect(self) -> Report:
        file = self._read_hooks()
        changed = []
        # The hook goes first: a running agent calls it as soon as the settings name it.
        if not self._hook_is_current():
            self._install_hook()
            changed.append(Text("Installed the hook in {path}.", path=self.command.folder))
        self._prepare()
        if str(self.home) not in self._connected() or self._find_program():
            self._remember(self._connected() | {str(self.home): self.paths.environ.get("PATH", "")})
        if edits := not (self._is_current(file) and self._reports_outcomes(file)):
            file.add(self._wanted(file), self.matchers, self._records)
            changed.append(Text("Added the hooks to {path}.", path=file.path))
        return Report(tuple(changed), self._left_to_do(edits))

    def disconnect(self) -> Report:
        """The hook's own files stay, as a running session may go on calling them."""
        file = self._read_hooks()
        if not any(file.entries()):
            return Report()
        file.remove(self._records)
        self._remember({home: path for home, path in self._connected().items() if home != str(self.home)})
        return Report((Text("Removed the hooks from {path}.", path=file.path),))

    def refresh(self) -> None:
        """Bring the hook's own files up to this version. The agent's settings need no change for that."""
        forget_values(self._records)
        if self._connected() and not self._hook_is_current():
            self._install_hook()
            self._prepare()

    def inspect(self) -> Connection:
        installed = self.hooks_path.parent.is_dir() or self._find_program() is not None
        try:
            file = self._read_hooks()
        except Problem as problem:
            return Connection(installed, connected=False, problems=(problem.text,))
        if not any(file.entries()):
            return Connection(installed, connected=False)
        current = self._is_current(file) and self._hook_is_current()
        return Connection(
            installed,
            connected=True,
            current=current,
            trusted=self._is_trusted(self._guarding(file)),
            problems=tuple(self._problems(file)),
            upgradable=current and not self._reports_outcomes(file),
            outcomes_trusted=self._is_trusted(file.only(self.matchers)),
        )

    def resume_command(self, call: Call) -> str | None:
        folder, words = call.project_dir or call.cwd, [self.program, self.resume_word, call.root_session_id]
        if is_windows(folder):
            return f"cd -LiteralPath {quote_for_powershell(folder)}; {shell_line(words, windows=True)}"
        return f"cd {shlex.quote(folder)} && {shlex.join(words)}" if folder else shlex.join(words)

    def explain(self, error: str) -> Text:
        match error:
            case Obstacle.EXITED:
                return Text("The session has exited. Resume it, and the notice arrives then.")
            case Obstacle.SILENT:
                return Text(
                    "The session does not answer. If it is open, send it any message. "
                    "If it has exited, resume it. The notice arrives then."
                )
        return super().explain(error)

    def read_event(self, event: HookEvent, data: object, variables: Mapping[str, str]) -> Payload:
        """`variables` are those of its environment that the hook was told to pass on."""
        return self.dialect.read(event, data)

    def project_dir(self, payload: Payload) -> str:
        """What an event shows of the project, where its hook named none."""
        return ""

    def call(self, payload: Payload, session: Session) -> Call:
        """It must ask `may_read` before it reads a file."""
        return payload.call(self.name, session.project_dir)

    def hooks_outcome(self, payload: Payload) -> Outcome:
        """What the hook after a tool says of it."""
        raise NotImplementedError

    def is_whole(self, payload: Payload) -> bool:
        """Whether that hook has the end of the output."""
        return True

    def transcript_of(self, payload: Payload) -> Path:
        """The one that logs this call."""
        return Path(payload.transcript)

    # These seven may block, and are called in a thread.

    def logged_outcome(self, record: Record, started: Payload) -> Outcome | None:
        """None unless this record of the transcript ends the call."""
        raise NotImplementedError

    def last_message(self, session: Session) -> str:
        """Of the turn that is under way."""
        raise NotImplementedError

    def title(self, session: Session) -> str:
        raise NotImplementedError

    def observe(self, session: Session) -> None:
        """Called when a turn begins."""

    def wait_before_waking(self, session: Session) -> tuple[float, Obstacle | None]:
        """For how many seconds the session must have been quiet, and what to say of it meanwhile."""
        return 0, None

    def wake(self, session: Session, words: str) -> None:
        """Make the session fire a hook, now or when it resumes. It never starts one that has exited.

        It may be called several times for one notice.
        """
        raise NotImplementedError

    def push(self, session: Session, notices: str) -> bool:
        """In place of `wake`, where the dialect takes pushed notices. Whether the session has them."""
        raise NotImplementedError

    def _read_hooks(self) -> HooksFile:
        return HooksFile.read(self.hooks_path, allows_comments=self.allows_comments)

    def _connected(self) -> dict[str, str]:
        """Each connected home, with the PATH on which the agent's program was found."""
        try:
            return {str(home): str(path) for home, path in read_json_file(self._homes_file).items()}
        except (Problem, AttributeError):
            return {}

    def _remember(self, connected: dict[str, str]) -> None:
        if connected != self._connected():
            write_json_file(self._homes_file, connected)

    def _hook_is_current(self) -> bool:
        return self.command.is_current(self.name, self.dialect.offline_replies())

    def _install_hook(self) -> None:
        self.command.install(self.name, self.dialect.offline_replies())

    def _find_program(self) -> str | None:
        return shutil.which(self.program, path=self.paths.environ.get("PATH", ""))

    def _wanted(self, file: HooksFile) -> Mapping[str, Json]:
        return self.handlers()

    def _is_current(self, file: HooksFile) -> bool:
        return self._guards_with(file, self.handlers()) or self._guards_with(file, self.earlier_handlers())

    def _guards_with(self, file: HooksFile, handlers: Mapping[str, Json]) -> bool:
        guards = {event: handler for event, handler in handlers.items() if event not in self.matchers}
        return self._guarding(file).holds(guards, {})

    def _reports_outcomes(self, file: HooksFile) -> bool:
        return file.holds(self._wanted(file), self.matchers)

    def _guarding(self, file: HooksFile) -> HooksFile:
        """Without the hooks that report outcomes, since the agent is guarded with them or without."""
        return file.only(file.data.get("hooks", {}).keys() - self.matchers.keys())

    def _is_trusted(self, file: HooksFile) -> bool:
        return True

    def _prepare(self) -> None:
        """Sets up what waking needs."""

    def _problems(self, file: HooksFile) -> Iterator[Text]:
        raise NotImplementedError

    def _left_to_do(self, edited: bool) -> tuple[Text, ...]:
        restart = (Text("Restart any {agent} session that is open.", agent=self.label),) if edited else ()
        return *restart, *self._problems(self._read_hooks())
