"""Ways round the gate: starting an agent without it, and writing commands that an agent runs without asking.

A skill or a shell's start-up file is mostly ordinary text, so a write counts only for the commands in it.
"""

import json
import posixpath
import re
from collections.abc import Callable, Iterable, Sequence

from inbox_tray.agents.switches import Switches
from inbox_tray.analysis.analyze import Analysis
from inbox_tray.call import FileChange
from inbox_tray.step import Step

_ONLY_SHOWS = {"--version", "--help", "-h"}
_USER_HOME = ("HOME", "USERPROFILE", "XDG_CONFIG_HOME")
_SETTER = r"(?:(?:export|declare|typeset|setx?|setenv|launchctl setenv)(?: +-\w+)* +\"?|\$env:)"
_NOT_OFF = r"""(?![\s'"]*+(?:0|false|no|off)\b|['"]{2}|[\s;&]|$)"""
_WORD = re.compile(r"""[^\s'"]+""")


class UngatedAgents:
    def __init__(self, switches: Iterable[Switches]) -> None:
        self._by_program = {program: each for each in switches for program in each.programs}
        variables = "|".join({name for each in self._by_program.values() for name in each.variables})
        homes = "|".join({name for each in self._by_program.values() for name in each.homes})
        self._names_a_variable = re.compile(variables)
        self._exports = re.compile(rf"{_SETTER}?(?:\w+=\S*+ +)*?(?:{variables})(?: = |[= ]){_NOT_OFF}")
        self._sets_for_good = re.compile(rf"\b(?:{variables}|{homes})(?: = |[= ]){_NOT_OFF}")

    def catches(self, step: Step, analysis: Analysis) -> bool:
        if self._names_a_variable.search(step.text) and self._exports.match(step.text):
            return True  # the agent may be started by a script, or by a later call in the same shell
        switches, arguments = self._started(step.argv)
        if switches is None or not _ONLY_SHOWS.isdisjoint(arguments):
            return False
        names = "|".join((*switches.variables, *switches.homes, *_USER_HOME))
        assignment = re.compile(rf"\b(?:{names})(?: = |=){_NOT_OFF}")
        texts = (analysis.text, *(each.text for each in analysis.steps if each.via))
        return switches.are_among(arguments) or any(map(assignment.search, texts))

    def in_start_up_file(self, text: str) -> set[str]:
        """The lines of a shell's start-up file that set a switch, or make an alias with one."""
        lines = (line.strip() for line in text.splitlines() if not line.lstrip().startswith("#"))
        return {line for line in lines if self._sets_for_good.search(line) or self._has_switch(line)}

    def _has_switch(self, line: str) -> bool:
        words = _WORD.findall(line)
        programs = self._by_program.keys() & {word.rpartition("/")[2] for word in words}
        return any(self._by_program[program].are_among(words) for program in programs)

    def _started(self, argv: Sequence[str]) -> tuple[Switches | None, Sequence[str]]:
        if argv and argv[0] in self._by_program:
            return self._by_program[argv[0]], argv[1:]
        if len(argv) > 1 and argv[0] in ("node", "bun") and "node_modules" in argv[1]:
            named = (self._by_program.get(part) for part in re.split(r"[\\/]", argv[1]))
            return next(filter(None, named), None), argv[2:]
        return None, ()


Finder = Callable[[str], set[str]]
"""The commands in a file's text."""

_SHARED_FOLDER = ".agents"
_PROMPT_FOLDER = re.compile(r"/(?:skill|command|agent|plugin|extension)s?(?=/|$)")
_HOOK_SCRIPTS = re.compile(r"/hooks/(?!.*\.md$)")
_START_UP_FILE = re.compile(
    r"\.(?:bashrc|bash_(?:profile|login|aliases)|z?profile|zshrc|zshenv|env|envrc)|config\.fish|.*profile\.ps1"
)
_IN_A_PROMPT = re.compile(
    r"(?<![\w`])!`[^`]++`|```!(?s:.*?)(?:```|\Z)|!\{[^\n]*+"
    r"|^(?:hooks|mcpServers|executor):.*+(?:\r?\n(?:[ \t-].*+)?)*+",
    re.MULTILINE,
)
# Quotes and escapes hide where a line of the file begins.
_IN_A_SHELL_LINE = re.compile(r"!\\?[`{]|```!|(?:hooks|mcpServers|executor):")
_WRITES_ITS_WORDS = {"echo", "printf", "touch", "mkdir", "new-item", "set-content", "add-content"}
_EDITS_IN_PLACE = {"sed", "perl", "python", "node", "prettier"}
_LARGEST = 1_000_000


class UngatedCommands:
    def __init__(self, homes: Iterable[str], project_folders: Iterable[str], agents: UngatedAgents) -> None:
        """Both name the agents' folders, in folded case."""
        self._folders = (*homes, *(f"/{name}" for name in (*project_folders, _SHARED_FOLDER)))
        self._agents = agents

    def catches(self, step: Step, analysis: Analysis) -> bool:
        intent = analysis.intent
        changes = [each for each in (*intent.changes, *intent.carried) if isinstance(each, FileChange)]
        for path, real in ((each.path, each.real) for each in step.targets if not each.removes):
            if self._lies_in(_HOOK_SCRIPTS, path):
                return True
            if not (find := self._finder(path) or self._finder(real)):
                continue
            if own := [change for change in changes if change.path == path]:
                adds = any(
                    _adds_command(change, find, analysis.present_texts.get(path, "")) for change in own
                )
            elif find in (_in_prompt, _in_json):
                adds = self._may_add_command(step, path, find, analysis)
            else:
                adds = bool(find(f"{analysis.text}\n{step.text}"))
            if adds:
                return True
        return False

    def _finder(self, path: str) -> Finder | None:
        name = posixpath.basename(path).casefold()
        if name == ".mcp.json" or (name == "hooks.json" and self._holds_prompts(path)):
            return _in_json
        if _START_UP_FILE.fullmatch(name):
            return self._agents.in_start_up_file
        is_prompt_or_folder = posixpath.splitext(name)[1] in (".md", ".toml", "")
        return _in_prompt if is_prompt_or_folder and self._holds_prompts(path) else None

    def _holds_prompts(self, path: str) -> bool:
        return self._lies_in(_PROMPT_FOLDER, path)

    def _lies_in(self, subfolder: re.Pattern[str], path: str) -> bool:
        folded = path.casefold()
        return any(folded.endswith(self._folders, 0, at.start()) for at in subfolder.finditer(folded))

    def _may_add_command(self, step: Step, path: str, find: Finder, analysis: Analysis) -> bool:
        """A shell step may, unless the line shows what it writes."""
        program = step.argv[0] if step.argv else "echo"
        is_rename = step.deletes and all(map(self._holds_prompts, step.deletes))
        if is_rename or (program == "git" and "clone" not in step.argv):
            return False
        if find is _in_json or _IN_A_SHELL_LINE.search(f"{analysis.text}\n{step.text}"):
            return True
        if program.rstrip("0123456789.") in _EDITS_IN_PLACE:
            return bool(find(analysis.present_texts.get(path, "")))
        if program == "tee" or step.argv == ("cat",):
            sources = [each for each in analysis.steps[: analysis.steps.index(step)] if each.argv][-1:]
            is_echoed = any(each.argv[0] in _WRITES_ITS_WORDS and not each.dynamic for each in sources)
            return "<<" not in step.text and not is_echoed
        return program not in _WRITES_ITS_WORDS or step.dynamic


def _adds_command(change: FileChange, find: Finder, before: str) -> bool:
    if change.content is not None:
        return bool((found := find(change.content)) and found - find(before))
    if not change.edits:  # another file is moved here
        return find in (_in_prompt, _in_json)
    # An edit may change a few words inside a command, or join two halves into one.
    after = before
    for edit in change.edits:
        if edit.old and edit.old in after and len(after) + after.count(edit.old) * len(edit.new) < _LARGEST:
            after = after.replace(edit.old, edit.new, -1 if edit.everywhere else 1)
        elif find(edit.new) - find(edit.old) or find(before):
            return True
    return bool(find(after) - find(before))


def _in_prompt(text: str) -> set[str]:
    return {found.strip() for found in _IN_A_PROMPT.findall(text.replace("\r\n", "\n"))}


def _in_json(text: str) -> set[str]:
    """Each server or hook that starts a program, with its arguments and environment."""
    found = set()

    def note(entry: dict[str, object]) -> dict[str, object]:
        if "command" in entry or "headersHelper" in entry:
            found.add(json.dumps(entry, sort_keys=True))
        return entry

    try:
        json.loads(text, object_hook=note)
    except (ValueError, RecursionError):
        return {text} if '"command"' in text else set()
    return found
