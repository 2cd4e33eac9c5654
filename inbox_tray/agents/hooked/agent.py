"""Connecting an agent through a JSON file of command hooks."""

import os
import re
import shlex
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import ClassVar

from inbox_tray.agents import tools
from inbox_tray.agents.base import EXITED, Agent, Connection, Report
from inbox_tray.agents.hooked.command import HookCommand, quote_for_powershell, shell_line
from inbox_tray.agents.hooked.dialect import NAMES, Dialect
from inbox_tray.agents.hooked.events import HookEvent
from inbox_tray.agents.hooked.hooks_file import HookEntry, HooksFile, Json
from inbox_tray.agents.hooked.sessions import Addresses, Results, WakeObstacle, Waking
from inbox_tray.call import Call
from inbox_tray.disk.grants import added_folders, listed_folders
from inbox_tray.support.errors import Problem
from inbox_tray.support.files import read_json_file, write_json_file
from inbox_tray.support.paths import Paths
from inbox_tray.support.place import Place, is_windows
from inbox_tray.support.text import Text

_MEMORY = re.compile(r"projects[\\/]([A-Za-z0-9-]+)[\\/]memory")


def limits(event: HookEvent) -> Json:
    """The hook itself gives up on an app that is stuck, so the agent need not cut off a reply on its way."""
    if event.is_gating:  # a person may take days over a watched call
        return {"timeout": 7 * 24 * 3600, "onFailure": "block"}
    if event.is_result:
        return {"timeout": 30, "async": True}
    # Someone is waiting to leave or to type, and Codex allows no more.
    return {"timeout": 3 if event in (HookEvent.SESSION_END, HookEvent.INTERRUPT) else 30}


class HookedAgent(Agent):
    """Its `dialect` reads its events, `results` its transcripts, and `waking` reaches its idle sessions."""

    wakes_workers = False
    obstacles: ClassVar[Mapping[str, Text]] = {
        WakeObstacle.EXITED: EXITED,
        WakeObstacle.SILENT: Text(
            "The session does not answer. If it is open, send it any message. "
            "If it has exited, resume it. The notice arrives then."
        ),
    }
    program: ClassVar[str]
    resume_word: ClassVar[str]
    settings_names: ClassVar[tuple[str, ...]] = ("settings.json",)
    """In its home, and in the folder of the same name in a project. The first one takes the hooks."""
    grant_setting: ClassVar[tuple[str, ...]]
    grant_option: ClassVar[str]
    """The setting and the option with which the person lets it work in further folders."""
    allows_comments: ClassVar[bool] = False
    dialect: Dialect
    results: Results
    waking: Waking

    def __init__(self, paths: Paths) -> None:
        super().__init__(paths)
        self.command = HookCommand(paths.data_folder)
        self.addresses = Addresses(paths.data_folder / f"{self.name}-sessions.json")
        self._records = paths.connections
        self._homes_file = self._records / f"{self.name}.json"

    @property
    def hooks_path(self) -> Path:
        return self.home / self.settings_names[0]

    def connected_homes(self) -> list[Path]:
        return list(map(Path, self._connected()))

    def homes(self) -> list[Path]:
        """Those that were connected, which the app's own environment may not name, and then its own."""
        return list(dict.fromkeys([*self.connected_homes(), self.home]))

    def guarded(self) -> tuple[Path, ...]:
        return self._in_homes(*self.settings_names)

    def guarded_in_projects(self) -> tuple[str, ...]:
        return tuple(f"{self.usual_home}/{name}" for name in self.settings_names)

    def granted_folders(self, place: Place) -> Iterator[str]:
        for folder in (*self.homes(), Path(place.project, self.usual_home)):
            for name in self.settings_names:
                yield from listed_folders(folder / name, self.grant_setting, place)
        yield from added_folders(self.program, self.grant_option, place)

    def search_path(self, home: Path) -> str:
        """A desktop starts the app without the PATH of the terminal, where the agent and Node.js are."""
        folders = (self._connected().get(str(home)), self.paths.environ.get("PATH"))
        return os.pathsep.join(filter(None, folders))

    def handlers(self) -> Mapping[str, Json]:
        raise NotImplementedError

    @property
    def matchers(self) -> Mapping[str, str]:
        """For each hook that only reports."""
        return {
            NAMES[event]: self.dialect.result_matcher if event.is_result else ""
            for event in self.dialect.events
            if event.is_result or event is HookEvent.BLOCKED
        }

    def connect(self) -> Report:
        file = self._read_hooks()
        changed = []
        # The hook goes first: a running agent calls it as soon as the settings name it.
        if not self._hook_is_current():
            self._install_hook()
            changed.append(Text("Installed the hook in {path}.", path=self.command.folder))
        self.waking.prepare()
        if str(self.home) not in self._connected() or self._find_program():
            self._remember(self._connected() | {str(self.home): self.paths.environ.get("PATH", "")})
        if edits := not self._is_as_written(file):
            file.add(self.handlers(), self.matchers, self._records)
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
        if self._connected() and not self._hook_is_current():
            self._install_hook()
            self.waking.prepare()

    def inspect(self) -> Connection:
        installed = self.hooks_path.parent.is_dir() or self._find_program() is not None
        try:
            file = self._read_hooks()
        except Problem as problem:
            return Connection(installed, connected=False, problems=(problem.text,))
        if not any(file.entries()):
            return Connection(installed, connected=False)
        current = self._guards(file) and self._hook_is_current()
        return Connection(
            installed,
            connected=True,
            current=current,
            trusted=self._is_trusted(file),
            problems=tuple(self._problems(file)),
            upgradable=current and not self._is_as_written(file),
        )

    def resume_command(self, call: Call) -> str | None:
        folder, words = call.project_dir or call.cwd, [self.program, self.resume_word, call.root_session_id]
        if is_windows(folder):
            return f"cd -LiteralPath {quote_for_powershell(folder)}; {shell_line(words, windows=True)}"
        return f"cd {shlex.quote(folder)} && {shlex.join(words)}" if folder else shlex.join(words)

    def _in_homes(self, *names: str) -> tuple[Path, ...]:
        return tuple(home / name for home in self.homes() for name in names)

    def _folders_and_memory(self, call: Call, *folders: str) -> tuple[str, ...]:
        # A memory folder is named after a repository's first checkout, which a worktree does not show.
        named = _MEMORY.findall(tools.string(call.args, "file_path", "command"))[:8]
        return tuple(map(str, self._in_homes(*folders, *(f"projects/{each}/memory" for each in named))))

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

    def _is_as_written(self, file: HooksFile) -> bool:
        return file.holds(self.handlers(), self.matchers) and self._guards(file)

    def _guarding(self, file: HooksFile) -> list[HookEntry]:
        """The agent is guarded with or without the hooks that only report."""
        return [entry for entry in file.entries() if entry.event not in self.matchers]

    def _guards(self, file: HooksFile) -> bool:
        """Whether each event starts this app's hook once, for every tool."""
        wanted, entries = self.handlers(), self._guarding(file)
        return sorted(entry.event for entry in entries) == sorted(wanted.keys() - self.matchers) and all(
            not entry.matcher
            and self.command.is_as_good(entry.handler, wanted[entry.event], self.name, entry.event)
            for entry in entries
        )

    def _is_trusted(self, file: HooksFile) -> bool:
        return True

    def _problems(self, file: HooksFile) -> Iterator[Text]:
        raise NotImplementedError

    def _left_to_do(self, edited: bool) -> tuple[Text, ...]:
        restart = (self._restart(),) if edited else ()
        return *restart, *self._problems(self._read_hooks())
