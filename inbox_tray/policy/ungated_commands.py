"""Writes that add a command which an agent will run without asking the gate, such as a skill's inline shell.

These files are mostly ordinary text, so a write counts only for the commands that it brings.
"""

import json
import posixpath
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.call import FileChange
from inbox_tray.disk.disk import is_local, read_start
from inbox_tray.policy.ungated_agents import UngatedAgents
from inbox_tray.step import Step
from inbox_tray.support.disk_access import may_read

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
        for path in step.writes:
            if self._lies_in(_HOOK_SCRIPTS, path):
                return True
            if not (find := self._finder(path) or self._finder(intent.place.real(path))):
                continue
            if own := [change for change in changes if change.path == path]:
                adds = any(_adds_command(change, find) for change in own)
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
            return bool(find(_read(path)))
        if program == "tee" or step.argv == ("cat",):
            sources = [each for each in analysis.steps[: analysis.steps.index(step)] if each.argv][-1:]
            is_echoed = any(each.argv[0] in _WRITES_ITS_WORDS and not each.dynamic for each in sources)
            return "<<" not in step.text and not is_echoed
        return program not in _WRITES_ITS_WORDS or step.dynamic


def _adds_command(change: FileChange, find: Finder) -> bool:
    if change.content is not None:
        return bool((found := find(change.content)) and found - find(_read(change.path)))
    if not change.edits:  # another file is moved here
        return find in (_in_prompt, _in_json)
    # An edit may change a few words inside a command, or join two halves into one.
    before = after = _read(change.path)
    for edit in change.edits:
        if edit.old and edit.old in after and len(after) + after.count(edit.old) * len(edit.new) < _LARGEST:
            after = after.replace(edit.old, edit.new, -1 if edit.everywhere else 1)
        elif find(edit.new) - find(edit.old) or find(before):
            return True
    return bool(find(after) - find(before))


def _read(path: str) -> str:
    if may_read() and is_local(path):
        with suppress(OSError):
            return read_start(Path(path), _LARGEST).decode("utf-8-sig", "replace").replace("\r\n", "\n")
    return ""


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
