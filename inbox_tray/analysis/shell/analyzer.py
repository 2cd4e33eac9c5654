"""One reading of a script: takes the commands that the readers find, and makes steps of them."""

from dataclasses import replace

from inbox_tray.analysis.shell.arguments import Arguments, Findings
from inbox_tray.analysis.shell.bash import read_bash
from inbox_tray.analysis.shell.bash_flow import read_bash_flow
from inbox_tray.analysis.shell.build_step import build_step, may_write_unknown_files, on_database
from inbox_tray.analysis.shell.builtins import BUILTINS
from inbox_tray.analysis.shell.catalogue import look_up
from inbox_tray.analysis.shell.cmd import read_cmd
from inbox_tray.analysis.shell.inline import read_inline
from inbox_tray.analysis.shell.model import DOWNLOAD, NOWHERE, OPAQUE, Command, Invocation, Scope, Stream
from inbox_tray.analysis.shell.nested import Nested
from inbox_tray.analysis.shell.powershell import read_powershell
from inbox_tray.analysis.shell.processes import KILLERS, kills_broadly
from inbox_tray.analysis.shell.recognising import looks_destructive, recognise, wrapped_start
from inbox_tray.analysis.shell.routine import is_plain_code, leaves_machine_alone, routine_effect
from inbox_tray.analysis.shell.scripts import Launch, sources
from inbox_tray.analysis.shell.scripts.reading import ScriptReader
from inbox_tray.analysis.shell.targets import resolve
from inbox_tray.analysis.shell.unparsed import pipes_to_shell, try_every_start, unparsed_step
from inbox_tray.analysis.shell.words import TooMuch, Word, texts
from inbox_tray.analysis.throwaways import RESOURCE_PROGRAMS
from inbox_tray.call import Script
from inbox_tray.disk.disk import Disk
from inbox_tray.disk.script_files import ScriptFiles
from inbox_tray.effects import PROJECT_CODE, harmless, risky
from inbox_tray.step import Step
from inbox_tray.support.place import Place

_MAX_SCRIPT = 1_000_000
# One pass of a pattern cannot be interrupted. Only bash's heredocs are skipped quickly enough to be longer.
_MAX_SCANNED = 128_000
_MAX_STEPS = 500
_MAX_WORDS = 2000
# A unit of work is about what one word costs. Work is counted, so a verdict is the same on every machine.
_MAX_WORK = 12_000
_WORK_OF_A_COMMAND = 6
_CHARACTERS_IN_A_UNIT = 500
_GRAMMAR_SECONDS = 0.05
_MOST_GRAMMAR_SECONDS = 1.5

_READERS = {"bash": read_bash, "pwsh": read_powershell, "cmd": read_cmd}
_EASILY_MISTAKEN = frozenset({"writes-outside", "opens-shell", "runs-download"})
_SETS_SHELL_OPTIONS = frozenset({"shopt", "setopt", "set", "bash", "zsh"})
_DOT_FILES = ("dotglob", "globdots")
_RUNS_CODE = frozenset({"code", "line", "encoded", "script", "sql"})


def read_script(
    script: Script, disk: Disk, unseen_input: bool, files: ScriptFiles | None
) -> tuple[tuple[Step, ...], list[Invocation]]:
    text, span, cwd = script.text, (0, len(script.text)), disk.place.cwd
    analyzer = ScriptAnalyzer(disk, ScriptReader(files, disk) if files else None, unseen_input=unseen_input)
    try:
        if len(text) > _MAX_SCRIPT:
            raise TooMuch
        analyzer.read(Scope(text, script.language, Word(cwd) if cwd else NOWHERE, {}))
    except (TooMuch, RecursionError):
        return (Step(text, cwd, frozenset({"unread"}), span=span, unparsed=True),), []
    return tuple(analyzer.steps) or (Step(text, cwd, span=span),), analyzer.invocations


class ScriptAnalyzer:
    def __init__(
        self,
        disk: Disk,
        reader: ScriptReader | None,
        *,
        unseen_input: bool = False,
        is_committed: bool = False,
        outer: "ScriptAnalyzer | None" = None,
        scale: int = 1,
    ) -> None:
        """`outer` reads the command that starts this script."""
        self.disk, self._reader, self._outer = disk, reader, outer
        self.is_committed, self.unseen_input, self.dot_files = is_committed, unseen_input, False
        self._piped: tuple[Word, ...] = ()
        """The files that the next command's input comes from, through a pipe or a wrapper."""
        self.steps: list[Step] = []
        self.invocations: list[Invocation] = []
        """While a command is being followed, those inside it."""
        self._files: dict[str, Stream] = {}
        self._work = self._steps_in_scripts = 0
        self.scale, self.grammar_seconds = scale, min(_GRAMMAR_SECONDS * scale, _MOST_GRAMMAR_SECONDS)

    @property
    def place(self) -> Place:
        return self.disk.place

    def doubt_targets(self, start: int) -> None:
        self.steps[start:] = [
            replace(step, targets=tuple(replace(each, known=False, temporary=False) for each in step.targets))
            for step in self.steps[start:]
        ]

    def exists(self, word: Word, scope: Scope, kind: str) -> bool | None:
        path, disk = resolve(word, scope.cwd, self.disk), self.disk
        if path.glob or not (path.known and disk.can_see(path.text)) or self._is_changed(path.text):
            return None
        is_there = {"f": disk.is_file, "d": disk.is_folder}.get(kind, disk.exists)(path.text)
        return None if not is_there and self._may_have_made_files(self.steps) else is_there

    def _may_have_made_files(self, steps: list[Step]) -> bool:
        """Only a known program counts, such as a compiler. The last outer step starts this script."""
        writers, outer = filter(may_write_unknown_files, steps), self._outer
        is_here = any(look_up(step.program)[1] for step in writers)
        return is_here or bool(outer and outer._may_have_made_files(outer.steps[:-1]))

    def _is_changed(self, path: str) -> bool:
        contains = self.place.contains
        changed = (each.path.partition("*")[0] for step in self.steps for each in step.targets)
        is_here = any(contains(each, path) or contains(path, each) for each in changed)
        return is_here or bool(self._outer and self._outer._is_changed(path))

    def tick(self, work: int = 1) -> None:
        self._work += work
        own_steps = len(self.steps) - self._steps_in_scripts
        if self._work > _MAX_WORK * self.scale or own_steps > _MAX_STEPS * self.scale:
            raise TooMuch
        if self.scale > 1:
            self.disk.deadline.note_progress()
            self.disk.deadline.check()

    def read(self, scope: Scope, stdin: Stream | None = None) -> Stream | None:
        if scope.language != "bash" and len(scope.source) > _MAX_SCANNED:
            raise TooMuch
        self.tick(_WORK_OF_A_COMMAND + len(scope.source) // _CHARACTERS_IN_A_UNIT)
        if self.is_committed and scope.language == "bash":
            return read_bash_flow(self, scope, stdin)
        if reader := _READERS.get(scope.language):
            return reader(self, scope, stdin)
        position, span = len(self.steps), (0, len(scope.source))
        found = read_inline(self, scope)
        words = [Word(scope.language), *(word for _, word in found["strings"])]
        if len(words) > _MAX_WORDS:
            raise TooMuch
        command = Command(words, [span] * len(words), span)
        # Of a file, only the lines that matter are shown.
        lines = (
            dict.fromkeys(texts([word for _, word in found.get("lines", ())]))
            if "0" in scope.variables
            else ()
        )
        text = "\n".join(lines) or scope.source
        step = build_step(self, scope.language, text, command, scope, found)
        if "0" in scope.variables and is_plain_code(step, found):
            step = replace(step, effects=frozenset({PROJECT_CODE}))
        self.steps.insert(position, step)
        return OPAQUE

    def file(self, word: Word, scope: Scope) -> Stream:
        if word.downloaded:
            return DOWNLOAD
        return self._files.get(resolve(word, scope.cwd, self.disk).text, OPAQUE) if self._files else OPAQUE

    def give_up(self, scope: Scope) -> None:
        self.steps.append(unparsed_step(scope, risky=self.looks_risky(scope.source, scope)))

    def looks_risky(self, text: str, scope: Scope) -> bool:
        if len(text) > _MAX_SCANNED:
            return True
        self.tick(len(text) // _CHARACTERS_IN_A_UNIT)
        first, reader, self._reader = len(self.steps), self._reader, None
        try_every_start(self, text, scope)
        self._reader = reader
        tried, self.steps[first:] = self.steps[first:], []
        return any(step.effects & risky() for step in tried) or bool(pipes_to_shell(text))

    def run(self, command: Command, scope: Scope) -> Stream | None:
        characters = sum(len(word.text) for word in command.words)
        self.tick(_WORK_OF_A_COMMAND + len(command.words) + characters // _CHARACTERS_IN_A_UNIT)
        if len(command.words) > _MAX_WORDS:
            raise TooMuch
        name, program = look_up(command.words[0].text) if command.words else ("", None)
        if program and "/" in command.words[0].text and self.file(command.words[0], scope).content:
            program = None  # the line wrote this script, so its name says nothing
        output: Stream | None = DOWNLOAD if command.stdin and command.stdin.download else OPAQUE
        found: Findings = {}
        inner: list[Command] = []
        if program is not None:
            found, inner = recognise(name, program, command)
        elif not command.words:
            found, output = {"reads": []}, command.stdin
        else:
            found = looks_destructive(command.words)
            if self._files or command.words[0].downloaded:
                found["script"] = [(0, command.words[0])]
        if name in KILLERS and "reads" not in found and kills_broadly(name, command, scope):
            found["ends-other-programs"] = []
        around, self.invocations = self.invocations, []
        is_here = scope.where == "here"
        around.append(
            Invocation(
                name, command.words, command.assigns, scope.cwd, scope.variables, is_here, self.invocations
            )
        )
        position, text = len(self.steps), scope.source[command.span[0] : command.span[1]]
        if command.inputs and scope.where == "here":
            self._piped = tuple(resolve(word, scope.cwd, self.disk) for word in command.inputs)
        if name in _SETS_SHELL_OPTIONS:
            self.dot_files |= any(word.text.lower().replace("_", "") in _DOT_FILES for word in command.words)
        if inner or not _RUNS_CODE.isdisjoint(found):
            nested = Nested(self, command, scope, program, found)
            output = nested.follow(inner)
            text += nested.heredoc
        step = build_step(self, name, text, command, scope, found, followed=bool(inner))
        if scope.where == "machine" and step.effects.isdisjoint(risky()):
            wraps = len(self.steps) > position and "strings" not in found
            if not leaves_machine_alone(name, command.words, found, wraps=wraps):
                step = replace(step, effects=frozenset({"changes-other-machine"}))
        self.steps.insert(position, step)
        if command.words and program is None:
            self._try_as_wrapper(command, scope)
        inputs = self._piped if command.stdin is not None or command.inputs else ()
        printed = command.words[1:] if name == "cat" and scope.where == "here" else ()
        self._piped = tuple(resolve(word, scope.cwd, self.disk) for word in printed)
        if self._reader and command.words and found.keys() != {"reads"}:
            files = self._reader.files
            launch = Launch(
                name, program, command.words, found, inputs, scope.cwd, scope.variables, self.disk, files
            )
            self._follow_scripts(self._reader, launch, command, scope, position)
        self.invocations = around
        if program is not None and (builtin := BUILTINS.get(name)):
            output = builtin(command, Arguments(command.words, program.syntax), scope, self)
        if "downloads" in found:
            output = DOWNLOAD
            for _, address in found["downloads"]:  # saved under the name that it has there
                self.tick()
                saved = address.with_text(address.text.partition("?")[0].rpartition("/")[2])
                self._files[resolve(saved, scope.cwd, self.disk).text] = output
        if step.targets and output is not None and output is not OPAQUE:
            self._files |= dict.fromkeys(step.writes, replace(output, span=None, heredoc=""))
        return output

    def _try_as_wrapper(self, command: Command, scope: Scope) -> None:
        """A program that is not known may be a wrapper. That guess counts only where it finds a risk."""
        if (start := wrapped_start(command.words)) is not None:
            first = len(self.steps)
            self.run(command.part(start), scope.child())
            if not any(step.effects & risky() - _EASILY_MISTAKEN for step in self.steps[first:]):
                del self.steps[first:]

    def _follow_scripts(
        self, reader: ScriptReader, launch: Launch, command: Command, scope: Scope, position: int
    ) -> None:
        """Adds their steps, and marks the command's own step, at `position`, if it proves to be routine."""

        def read(inner: Scope, is_committed: bool, scale: int) -> tuple[list[Step], list[Invocation]]:
            analyzer = ScriptAnalyzer(self.disk, reader, is_committed=is_committed, outer=self, scale=scale)
            analyzer.read(inner)
            return analyzer.steps, analyzer.invocations

        scripts, found, is_here = [], list[Step](), scope.where == "here"
        for each in sources(launch, is_here=is_here):
            scripts.append(source := each._replace(environment=_environment(command, scope)))
            if source.file not in self._files:  # what the line itself wrote there has been read
                found += reader.steps_of(source, scope, scope.locate(command.span), read)
                self.invocations += reader.invocations.get(source, ())
        own = self.steps[position]
        if "database" in launch.found and is_here:
            found = [on_database(step, launch.found["database"], scope, self) for step in found]
        are_harmless = reader.harmless.issuperset(scripts)
        if effect := routine_effect(own, launch, scope, scripts, are_harmless=are_harmless):
            own = replace(own, effects=frozenset({effect}))
            kept = [step for step in found if step.targets or "reads" not in step.effects]
        else:
            kept = [
                step
                for step in found
                if step.targets or step.effects - harmless() or step.git or step.program in RESOURCE_PROGRAMS
            ]
        is_followed = bool(scripts) and all(each.whole and each.language == "bash" for each in scripts)
        if is_followed and not any(map(may_write_unknown_files, found)):
            own = replace(own, followed=True)
        self.steps[position] = own
        self.steps += kept
        self._steps_in_scripts += len(kept)


def _environment(command: Command, scope: Scope) -> tuple[tuple[str, Word], ...]:
    """Only what is set for this very command is known. Whether the rest was exported is not followed."""
    return tuple(
        (name, word if name in command.assigns else word.doubted())
        for name, word in scope.variables.items()
        if name.isidentifier() and name != "BASH_SOURCE"
    )
