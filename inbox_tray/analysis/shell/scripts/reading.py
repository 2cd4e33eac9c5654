"""Reads the scripts that a call starts, each with limits of its own, and marks their steps."""

from collections.abc import Callable
from dataclasses import replace

from inbox_tray.analysis.shell.catalogue import look_up
from inbox_tray.analysis.shell.model import Invocation, Scope, Span, positional
from inbox_tray.analysis.shell.scripts.source import Source
from inbox_tray.analysis.shell.words import TooMuch
from inbox_tray.disk.disk import Disk
from inbox_tray.disk.script_files import LARGEST, ScriptFiles
from inbox_tray.effects import PROJECT_CODE, ROUTINE, harmless, risky
from inbox_tray.loss import LOSING_EFFECTS
from inbox_tray.step import Runs, Step

_MOST_SCRIPTS = 2000
_CHARACTERS_OF_A_LINE = 4000
"""A long script may take the work of one command line for each so many characters."""
_OWN_PATH = ("BASH_SOURCE", "BASH_SOURCE[0]")

Read = Callable[[Scope, bool, int], tuple[list[Step], list[Invocation]]]
"""Makes the steps of a scope: all that it may do, or with `True` those of the branches that it takes.

The number scales the limits of the reading.
"""


class ScriptReader:
    def __init__(self, files: ScriptFiles, disk: Disk) -> None:
        self.files, self._disk, self._place = files, disk, disk.place
        self._read: dict[Source, list[Step]] = {}
        self.invocations: dict[Source, list[Invocation]] = {}
        self.harmless: set[Source] = set()
        """Those in which every step is known, and is harmless or depends only on what it would lose."""

    def steps_of(self, source: Source, scope: Scope, span: Span, read: Read) -> list[Step]:
        if source not in self._read:
            self._read[source] = []  # a script that starts itself adds nothing the second time
            self._read[source] = self._read_anew(source, read)
        name = source.file.removeprefix(f"{self._place.project}/")
        label = f"{name}: {source.entry}" if source.entry else name
        return [
            replace(
                step,
                via=(label, *step.via),
                span=span,
                runs=step.runs if scope.runs is Runs.ALWAYS else scope.runs,
            )
            for step in self._read[source]
        ]

    def _read_anew(self, source: Source, read: Read) -> list[Step]:
        steps = self._try(source, read, is_committed=False)
        matters = any(step.targets or not step.effects.isdisjoint(risky()) for step in steps)
        is_whole = (
            source.whole if source.language == "bash" else any(PROJECT_CODE in each.effects for each in steps)
        )
        if is_whole and all(map(self._may_be_harmless, steps)):
            self.harmless.add(source)
        if not (matters and self.files.is_committed(source.file)):
            return steps
        taken = self._try(source, read, is_committed=True)
        if _changes(taken) != _changes(steps):  # a branch changes something, and will not be judged
            self.harmless.discard(source)
        return [step if step.via else replace(step, committed=True) for step in taken]

    def _may_be_harmless(self, step: Step) -> bool:
        """After `shift`, the reading no longer knows which argument is which."""
        if step.unparsed or step.argv[:1] == ("shift",):
            return False
        if not step.effects or not step.effects <= harmless() | ROUTINE | LOSING_EFFECTS:
            return False
        program = look_up(step.argv[0])[1] if step.argv else None
        if step.effects & LOSING_EFFECTS and not (program and program.language == "bash"):
            return False  # the delete is only what was found in some inline code
        # A step that only reads is never judged, so it must keep away from what the gate guards.
        words = (word.partition("=")[2] if word[:1] == "-" else word for word in step.argv[1:])
        paths = [word for word in (*words, *step.redirects) if word.startswith(("/", "~")) or ".." in word]
        resolved = (
            self._place.resolve(path, step.cwd) for path in (".", *paths) if path not in ("/dev/null", "/")
        )
        return bool(step.cwd) and not any(map(self._disk.is_outside, resolved))

    def _try(self, source: Source, read: Read, *, is_committed: bool, scale: int = 1) -> list[Step]:
        variables = dict(source.environment)
        if source.arguments:
            variables |= positional(source.arguments) | dict.fromkeys(_OWN_PATH, source.arguments[0])
        self._disk.deadline.check()
        try:
            if len(source.text) > LARGEST or len(self._read) > _MOST_SCRIPTS:
                raise TooMuch
            scope = Scope(source.text, source.language, source.cwd, variables)
            steps, self.invocations[source] = read(scope, is_committed, scale)
            return steps
        except (TooMuch, RecursionError):
            # A committed script that is unread stops nothing, so it is not worth the wait.
            needed = len(source.text) // _CHARACTERS_OF_A_LINE + 1
            if scale < needed and source.language == "bash" and not self.files.is_committed(source.file):
                return self._try(source, read, is_committed=is_committed, scale=needed)
            return [Step(source.entry or source.file, source.cwd.text, frozenset({"unread"}), unparsed=True)]


def _changes(steps: list[Step]) -> set[object]:
    return {
        (step.text, step.cwd, step.targets)
        for step in steps
        if step.targets or step.effects.isdisjoint(("reads", "builds"))
    }
