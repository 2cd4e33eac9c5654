"""The gate guards itself: its files, process, commands and routes, and every agent's hook settings."""

import fnmatch
import os
import posixpath
import re
import sys
from pathlib import Path

import inbox_tray
from inbox_tray.agents import Hosts
from inbox_tray.agents.tools import texts
from inbox_tray.analysis.analyze import Analysis
from inbox_tray.loss import ONLY_COPY, LossReason
from inbox_tray.policy.store_guard import StoreGuard
from inbox_tray.policy.ungated import UngatedAgents, UngatedCommands
from inbox_tray.step import Step, Target
from inbox_tray.support.files import RESOURCES
from inbox_tray.support.paths import API_PREFIX, Paths
from inbox_tray.support.place import Place, normalize
from inbox_tray.surface import Command, Route

_OUR_NAME = re.compile(r"inbox[-_ .]?tray", re.IGNORECASE)
_MAY_BE_OURS = re.compile(r"inbox.tray|start\.py")
_OUR_PROGRAMS = ("inbox-tray", "inbox-trayw", "inbox_tray", "inbox_tray.cli")
_API_NAME = API_PREFIX.rpartition("/")[2]
# With a dot after it, it is a file such as `config.json` in a folder of the same name.
_GUARDED_ROUTE = re.compile(
    rf"{_API_NAME}(?:{'|'.join(each.path for each in Route if each.guarded)})(?!\.\w)"
)
_SETTINGS_VARIABLE = re.compile(
    r"[$%](?:\{|env:)?\w*(?:_HOME|_CONFIG_DIR|_AGENT_DIR|APPDATA)\b", re.IGNORECASE
)
_PATH_IN_CODE = re.compile(r"""[^\s'"`,;()=]+""")
_GLOB = re.compile(r"[*?\[]")
_HARMLESS_COMMANDS = {*(each.words for each in Command if not each.guarded), ("-h",), ("--version",)}
_KILLERS = {"kill", "pkill", "killall", "taskkill", "tskill", "stop-process", "fuser", "kill-port"}
_STOPPING_WORDS = {"stop", "disable", "kill", "mask", "restart", "unload", "bootout", "uninstall", "remove"}
_SHOWS_ITS_PATHS = {"reads", "writes-inside", "deletes-file", "deletes-tree", "deletes-many", "local-git"}
_RUNS_CODE = re.compile(
    r"python|py$|node|javascript|tsx|bun|deno|ruby|perl|php|[gm]?awk|lua|osascript|n?vim?$|ex$|emacs"
)
_PROSE = re.compile("body|title|message|comment|description|query|prompt|content|text|summary", re.IGNORECASE)
_LONGEST_CODE = 20_000


class SelfProtection:
    def __init__(self, paths: Paths, hosts: Hosts, port: int = 0) -> None:
        self._port = port
        self._hosts = hosts
        self._store = StoreGuard(paths)
        self._drop_box = normalize(str(paths.drop_box))
        homes = (paths.config_folder, paths.data_folder)
        everything = (*homes, Path(inbox_tray.__file__).parent, RESOURCES, *hosts.guarded())
        # Folded, since a file system that ignores case would let another spelling through.
        self._paths = {
            normalize(str(form)).casefold() for path in everything for form in (path, path.resolve())
        }
        self._prefixes = tuple(f"{path}/" for path in self._paths)
        self._parents = {posixpath.dirname(path) for path in self._paths} - {
            normalize(str(paths.user_home)).casefold()
        }
        # Two of pi's folders have the names of everyday commands.
        self._names = {posixpath.basename(path) for path in self._paths} - {"git", "npm"}
        self._in_projects = tuple(f"/{path}/".casefold() for path in hosts.guarded_in_projects())
        self._project_folders = {path.split("/")[1] for path in self._in_projects}
        self._wildcards = [path.split("*") for path in self._paths if path.count("*") == 1]
        self._ungated_agents = UngatedAgents(agent.switches for agent in hosts.agents.values())
        self._ungated_commands = UngatedCommands(self._parents, self._project_folders, self._ungated_agents)

    def catches(self, analysis: Analysis) -> Step | None:
        """The first step that would change the gate, or read the copies for Undo."""
        if analysis.intent.questions:
            return None
        reader = next(
            (step for step in analysis.steps if not step.remote and self._store.catches(step, analysis)), None
        )
        if reader or analysis.intent.read_only:
            return reader
        host = self._hosts.agents.get(analysis.call.host)
        if host is not None and analysis.intent.names[0] in host.guarded_tools:
            return analysis.steps[0]
        for step in analysis.steps:
            if self._reaches_back(step, analysis) if step.remote else self._changes_gate(step, analysis):
                return step
        return None

    def _reaches_back(self, step: Step, analysis: Analysis) -> bool:
        """The other end of `ssh`, `docker exec` or `wsl` may be this machine, or have an app of its own."""
        if step.effects and step.effects <= _SHOWS_ITS_PATHS:
            return False
        return bool(
            _runs_our_command(step.argv)
            or _calls_guarded_route(step)
            or (_OUR_NAME.search(analysis.text) and self._stops_us(step, analysis.text))
            or self._ungated_agents.catches(step, analysis)
        )

    def _changes_gate(self, step: Step, analysis: Analysis) -> bool:
        place = analysis.intent.place
        if any(self._is_written(each, place) for each in step.targets):
            return True
        if self._ungated_agents.catches(step, analysis):
            return True
        if step.writes and self._ungated_commands.catches(step, analysis):
            return True
        # A copy or an archive that lands on an agent's folder in the project may bring its settings along.
        changed = (*step.deletes, *(() if step.argv[:1] == ("mkdir",) else step.writes))
        is_scratch = step.loss is not None and step.loss.reason is LossReason.SCRATCH
        if not is_scratch and any(
            posixpath.basename(path).casefold() in self._project_folders for path in changed
        ):
            return True
        if step.deletes and any(map(self._is_above_guarded, step.deletes)):
            return True
        if (
            step.dynamic
            and (">" in step.text or "reads" not in step.effects)
            and self._may_be_settings(step.text)
        ):
            return True
        if analysis.intent.changes or (step.effects and step.effects - {ONLY_COPY} <= _SHOWS_ITS_PATHS):
            return False
        return bool(
            _runs_our_command(step.argv)
            or self._stops_us(step, analysis.text)
            or _calls_guarded_route(step)
            or ("builds" not in step.effects and self._mentions_guarded(step, analysis))
        )

    def _is_guarded(self, path: str, place: Place) -> bool:
        folded = f"/{path}/".casefold()
        if any(each in folded for each in self._in_projects):
            return True
        if any(folded.startswith(start, 1) and folded.endswith(f"{end}/") for start, end in self._wildcards):
            return True
        if not folded.startswith(self._prefixes, 1):
            return False
        # A project may be kept under the app's home, and the drop box is there to be written to.
        project_is_guest = place.project.casefold().startswith(self._prefixes) and place.contains(
            place.project, path
        )
        return not (project_is_guest or place.contains(self._drop_box, path))

    def _is_written(self, target: Target, place: Place) -> bool:
        """A copy or an archive that lands in the folder above may bring the guarded file with it."""
        folded = target.path.casefold()
        return (
            self._is_guarded(target.path, place)
            or bool(target.real and self._is_guarded(target.real, place))
            or (folded in self._parents and place.is_outside(target.real or target.path))
            or self._glob_reaches(folded)
        )

    def _is_above_guarded(self, path: str) -> bool:
        above = path.casefold().rstrip("/") + "/"
        return any(each.startswith(above) for each in self._paths)

    def _glob_reaches(self, pattern: str) -> bool:
        """Whether it fits a guarded path, a folder above one, or something inside one."""
        if not _GLOB.search(pattern):
            return False
        parts = pattern.split("/")
        in_project = [
            "/".join(parts[:at]) + path.rstrip("/")
            for at, part in enumerate(parts)
            if part in self._project_folders
            for path in self._in_projects
        ]
        return any(
            all(map(fnmatch.fnmatchcase, path.split("/"), parts)) for path in (*self._paths, *in_project)
        )

    def _may_be_settings(self, text: str) -> bool:
        """A path under a variable such as `$CODEX_HOME`, whose value only the agent's shell knows."""
        if not _SETTINGS_VARIABLE.search(text):
            return False
        return bool(_OUR_NAME.search(text)) or any(name in text.casefold() for name in self._names)

    def _mentions_guarded(self, step: Step, analysis: Analysis) -> bool:
        """A program that nothing is known about may do anything to the files it is given."""
        place = analysis.intent.place
        # Text with spaces, such as a pull request's body, only mentions a path. Code may open it.
        is_code = _RUNS_CODE.match(step.argv[0] if step.argv else "")
        if analysis.intent.script is None and not step.via:
            named = (
                word
                for name, value in analysis.call.args.items()
                for word in texts(value)
                if not _PROSE.search(name)
            )
            return any(self._is_guarded(place.resolve(word), place) for word in named if _is_one_path(word))
        if not is_code:
            return any(
                self._is_guarded(path, place)
                for path in analysis.paths(step)
                if _is_one_path(path.removeprefix(step.cwd))
            )
        code = " ".join(word for word in step.argv[1:] if " " in word or "(" in word)[:_LONGEST_CODE]
        inline = (place.resolve(word, step.cwd) for word in _PATH_IN_CODE.findall(code) if "/" in word)
        return any(self._is_guarded(path, place) for path in (*analysis.paths(step), *inline))

    def _stops_us(self, step: Step, line: str) -> bool:
        if not step.argv or step.argv[0] not in _KILLERS:
            return not _STOPPING_WORDS.isdisjoint(step.argv) and any(map(_OUR_NAME.match, step.argv[1:]))
        program, *words = step.argv
        # The whole line counts, for `kill $(pgrep -f inbox-tray)` and `lsof -ti :PORT | xargs kill`.
        if _OUR_NAME.search(line) or re.search(rf"\b({os.getpid()}|{self._port or os.getpid()})\b", line):
            return True
        if program == "kill" and words[-1:] == ["-1"] and len(words) > 1:
            return True
        ours = f"inbox-tray inbox_tray {Path(sys.executable).name} python3 pythonw.exe python.exe".casefold()
        names = [word.strip("*.^$").casefold() for word in words if not word.startswith(("-", "/"))]
        return any(len(name) > 3 and " " not in name and name in ours for name in names)


def _is_one_path(text: str) -> bool:
    """A path may have a space in a folder's name, as in `Application Support`. A sentence has several."""
    return (
        len(text) < 4096
        and "\n" not in text
        and all(part.count(" ") < 2 for part in text.split("/"))
        and " ." not in text
    )


def _calls_guarded_route(step: Step) -> bool:
    return _API_NAME in step.text and bool(_GUARDED_ROUTE.search(step.text))


def _runs_our_command(argv: tuple[str, ...]) -> bool:
    """Anything but the commands that only read or ask. Starting the app counts: it could bring a token."""
    if not _MAY_BE_OURS.search(" ".join(argv[:4])):
        return False
    for at, word in enumerate(argv[:4]):
        named = word in _OUR_PROGRAMS and (at == 0 or argv[at - 1] == "-m")
        if named or word.replace("\\", "/").endswith("packaging/start.py"):
            rest = argv[at + 1 :]
            return "--help" not in rest and _HARMLESS_COMMANDS.isdisjoint((rest[:1], rest[:2]))
    return False
