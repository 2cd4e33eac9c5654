"""What the app needs to know about an agent."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar

from inbox_tray.agents import tools
from inbox_tray.agents.switches import Switches
from inbox_tray.agents.versions import KnownVersions, Support, Version
from inbox_tray.call import Call, Intent
from inbox_tray.support.paths import Paths
from inbox_tray.support.place import Place, locate
from inbox_tray.support.text import Text, verbatim

EXITED = Text("The session has exited. Resume it, and the notice arrives then.")
DELETED = Text("The session was deleted. Start a new one and ask for the work again.")


def as_powershell(intent: Intent, names: tuple[str, ...] = ()) -> Intent:
    """For a shell tool that has one name everywhere. On Windows no hook says which shell runs its line."""
    if not (intent.script and intent.place.windows):
        return intent
    script = replace(intent.script, language="pwsh")
    return replace(intent, script=script, names=(*(names or intent.names), "pwsh"), may_be_bash=True)


class Host:
    """Any program that calls the gate. It is read by the common tool names and fetches its own notices."""

    name: str = ""
    label: str = ""
    tool_names: ClassVar[Mapping[str, str]] = {}
    """The agent's own tool names in lower case, and the common name of each (see `tools`)."""
    wakes_workers: ClassVar[bool] = True
    """Whether a notice can reach a subagent. If not, it goes to the root session."""
    takes_resume_tries: ClassVar[bool] = True
    """Whether a try to resume it that fails ends there. If not, the person is asked instead."""
    obstacles: ClassVar[Mapping[str, Text]] = {}
    """What to tell the person, for each `error` with which a notice can be acknowledged."""

    def __init__(self, name: str, label: str, paths: Paths) -> None:
        self.name = name
        self.label = label
        self.paths = paths
        self._user_home = str(paths.user_home)

    def read(self, call: Call) -> Intent:
        """Never raises: the arguments are the model's own, and may have any shape."""
        own = call.tool.lower()
        common = self.tool_names.get(own) or tools.ALIASES.get(own, own)
        place = locate(call.cwd, call.project_dir, self._user_home, self.own_folders(call))
        return tools.read(call, common, place)

    def own_folders(self, call: Call) -> tuple[str, ...]:
        """Where the agent keeps its plans, memory and scratch files. Writing there is routine."""
        return ()

    def granted_folders(self, place: Place) -> Iterable[str]:
        """The folders outside the project in which the person lets this agent work. This reads the disk."""
        return ()

    def explain(self, error: str) -> Text:
        """Why a notice did not arrive and what to do, from the `error` of its acknowledgement."""
        return self.obstacles.get(error) or verbatim(error)

    def resume_command(self, call: Call) -> str | None:
        """What a person types to reopen the call's root session."""
        return None


@dataclass(frozen=True)
class Report:
    """The outcome of connecting or disconnecting."""

    changed: tuple[Text, ...] = ()
    to_do: tuple[Text, ...] = ()
    notes: tuple[Text, ...] = ()


@dataclass(frozen=True)
class Connection:
    """How an agent stands, as its files show it."""

    installed: bool
    connected: bool
    current: bool = True
    """Its bridge is whole, and brings its calls to this copy of the app."""
    trusted: bool = True
    problems: tuple[Text, ...] = ()
    """Anything else that leaves it unguarded, each with its fix."""
    upgradable: bool = False
    """It guards, but is not what `connect` would write today."""
    broken_version: Version | None = None
    """Set where the installed version is known not to work."""


class Agent(Host):
    """A host that the app can connect by itself. A failure is a `Problem`, and changes no settings."""

    guarded_tools: ClassVar[frozenset[str]] = frozenset()
    """Its tools that can take the gate out of the agent."""
    home_variable: ClassVar[str]
    """The environment variable that moves its `home`."""
    usual_home: ClassVar[str]
    """Under the user's home, where that variable is not set."""
    switches: ClassVar[Switches] = Switches()
    versions: ClassVar[KnownVersions | None] = None

    def __init__(self, paths: Paths) -> None:
        super().__init__(self.name, self.label, paths)

    @property
    def home(self) -> Path:
        """The folder of the person's own settings."""
        return self.paths.chosen(self.home_variable, self.usual_home)

    def connected_homes(self) -> list[Path]:
        """Where the agent keeps a list of them."""
        return []

    def version(self) -> Version | None:
        """It starts the agent's program at most once for each build of it, and may block then."""
        return self.versions.installed(self.paths) if self.versions else None

    def broken_version(self) -> Version | None:
        """An agent with no broken versions is not asked for its own."""
        version = self.version() if self.versions and self.versions.broken_before else None
        return version if version and version.support is Support.BROKEN else None

    def guarded(self) -> tuple[Path, ...]:
        """The user's files and folders that decide whether this agent asks the gate."""
        raise NotImplementedError

    def guarded_in_projects(self) -> tuple[str, ...]:
        """The same for any project, relative to its folder, such as `.claude/settings.json`."""
        return ()

    def connect(self) -> Report:
        raise NotImplementedError

    def disconnect(self) -> Report:
        raise NotImplementedError

    def inspect(self) -> Connection:
        raise NotImplementedError

    def _restart(self) -> Text:
        return Text("Restart any {agent} session that is open.", agent=self.label)
