"""Splitting a call into the steps that the rules judge."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from inbox_tray.agents.tools import escalation_text, texts
from inbox_tray.analysis import shell
from inbox_tray.analysis.shell.targets import file_effect
from inbox_tray.call import Call, FileChange, Intent, Script
from inbox_tray.disk.script_files import ScriptFiles
from inbox_tray.effects import risky
from inbox_tray.step import Operation, Step, Target

_LONGEST_PATH = 4096
_NAMES_A_PATH = re.compile("path|file|dir|folder|cwd|source|dest|target", re.IGNORECASE)
_READS = frozenset({"reads"})
_LEAVES_SANDBOX = frozenset({"leaves-sandbox"})


class Analysis(NamedTuple):
    """A call, what it asks for, and the things it does."""

    call: Call
    intent: Intent
    steps: tuple[Step, ...]

    @property
    def text(self) -> str:
        """The whole shell line, or all the argument text of any other call."""
        script = self.intent.script
        return script.text if script else _argument_text(self.call)

    @property
    def exact(self) -> str:
        """What an `exact` condition must equal to cover the whole call."""
        script, escalation = self.intent.script, self.intent.escalation
        if not script:
            return json.dumps(self.intent.significant_args, ensure_ascii=False, sort_keys=True)
        line = script.text.strip()
        return f"{line}\n# {escalation_text(escalation)}" if escalation else line

    def paths(self, step: Step) -> Iterator[str]:
        """The paths that a step changes, then everything in its arguments that may be one."""
        yield from step.writes
        yield from step.deletes
        yield from step.redirects
        if self.intent.script:
            words = [word.partition("=")[2] if word.startswith("-") else word for word in step.argv[1:]]
            words += [word.rpartition("@")[2] for word in words if "=@" in f"={word}"]  # curl's `-d @file`
        elif self.intent.changes:
            words = []
        else:
            words = [
                word
                for name, value in self.call.args.items()
                for word in texts(value)
                if _NAMES_A_PATH.search(name) or "/" in word or "\\" in word
            ]
        for word in words:
            if 0 < len(word) <= _LONGEST_PATH and "\n" not in word:
                yield self.intent.place.resolve(word, step.cwd)


def read_call(call: Call, intent: Intent, files: ScriptFiles | None = None) -> Analysis:
    """With `files`, the scripts that it starts are read too."""
    cwd = intent.place.cwd
    if intent.script:
        steps = shell.read(intent.script, intent.place, unseen_input=intent.unseen_input, files=files)
        if intent.may_be_bash:
            steps += _only_in_bash(intent.script, intent, steps)
    elif len(intent.changes) == 1:
        steps = (_file_step(intent.changes[0], _argument_text(call), intent),)
    elif intent.changes:
        steps = tuple(_file_step(change, _change_text(change), intent) for change in intent.changes)
    elif intent.unreadable:
        steps = (Step(_argument_text(call), cwd, frozenset({"unread"}), unparsed=True),)
    else:
        steps = (Step(_argument_text(call), cwd, _READS if intent.read_only else intent.effects),)
        for each in intent.carried:
            if isinstance(each, FileChange):
                inner: tuple[Step, ...] = (_file_step(each, each.path, intent),)
            else:
                inner = shell.read(each, intent.place, files=files)
            steps += tuple(replace(step, via=(call.tool, *step.via), span=None) for step in inner)
    if intent.escalation:
        steps += (Step(escalation_text(intent.escalation), cwd, _LEAVES_SANDBOX),)
    return Analysis(call, intent, steps)


def _only_in_bash(script: Script, intent: Intent, found: tuple[Step, ...]) -> tuple[Step, ...]:
    """The risks that the same text has in bash alone. Paths and quotes are too unlike to compare."""
    known = {"unread", "writes-outside"}.union(*(step.effects for step in found))
    steps = shell.read(Script(script.text, "bash"), intent.place)
    return tuple(step for step in steps if step.effects & risky() - known)


def _argument_text(call: Call) -> str:
    return " ".join(texts(call.args))


def _change_text(change: FileChange) -> str:
    return " ".join((change.path, change.content or "", *(f"{edit.old} {edit.new}" for edit in change.edits)))


def _file_step(change: FileChange, text: str, intent: Intent) -> Step:
    effect = file_effect(change.path, intent.place) or "writes-inside"
    if not change.removes:
        return Step(
            text, intent.place.cwd, frozenset({effect}), targets=(Target(change.path, Operation.WRITE),)
        )
    effect = "deletes-file" if effect == "writes-inside" else effect
    return Step(text, intent.place.cwd, frozenset({effect}), targets=(Target(change.path, Operation.DELETE),))
