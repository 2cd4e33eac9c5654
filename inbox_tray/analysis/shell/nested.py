"""Follows a command into what it runs: another command, a line of code, its input or a script file."""

import re
import shlex
from dataclasses import replace
from typing import TYPE_CHECKING

from inbox_tray.analysis.shell.arguments import Findings
from inbox_tray.analysis.shell.builtins import decode
from inbox_tray.analysis.shell.catalogue import Program, look_up
from inbox_tray.analysis.shell.inline import read_inline
from inbox_tray.analysis.shell.model import NOWHERE, OPAQUE, Command, Scope, Span, Stream, stream_of
from inbox_tray.analysis.shell.patterns import INPUT
from inbox_tray.analysis.shell.targets import resolve
from inbox_tray.analysis.shell.words import Word, join
from inbox_tray.step import Runs

if TYPE_CHECKING:
    from inbox_tray.analysis.shell.analyzer import ScriptAnalyzer

_SHELLS = ("bash", "pwsh", "cmd")
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=")
_ADDRESS = re.compile(r"https?://")
_BLANK = re.compile(r"\s")
_PATH = re.compile(r"[/.~]|\w:")


class Nested:
    """Adds the steps inside a command, and adds to `found` what they mean for the command itself."""

    def __init__(
        self,
        analyzer: "ScriptAnalyzer",
        command: Command,
        scope: Scope,
        program: Program | None,
        found: Findings,
    ) -> None:
        self._analyzer = analyzer
        self._command = command
        self._found = found
        self._language = program.language if program else "bash"
        self._outer = scope
        self._scope = inner = scope.child()
        self.heredoc = ""
        """The lines that belong to the command's text, as they are its code."""
        for _, word in found.get("directory", ()):
            inner.cwd = resolve(word, inner.cwd, analyzer.disk) if word.known else NOWHERE
        if program is not None:
            inner.fed = inner.fed or program.feeds
            if program.where != "here":
                inner.variables = {}
                if scope.where != "machine":  # a container on another machine is still there
                    inner.where = program.where
            if program.where == "machine":
                names = [word for _, word in found.get("machine", ())]
                is_known = scope.where == "here" and all(word.known for word in names)
                inner.machine = join(names, ":").text if is_known else ""
        if command.words[0].text == "trap":
            inner.runs, inner.chained = Runs.ANY_TIME, False
        if inner.where != "here":
            inner.cwd = NOWHERE

    def follow(self, commands: list[Command]) -> Stream | None:
        command, found = self._command, self._found
        output: Stream | None = OPAQUE
        for inner in commands:
            output = self._wrapped(inner)
        for index, _ in found.get("line", ())[:1]:
            words, span = command.words[index:], (command.spans[index][0], command.spans[-1][1])
            if self._language == "cmd" and len(words) > 1:
                # cmd drops the quotes around its first word, unless that word is a program's path.
                first = 0 if _PATH.match(words[0].text) else 1
                words[first:] = [
                    word.with_text(f'"{word.text}"') if " " in word.text else word for word in words[first:]
                ]
            elif len(words) > 1 and look_up(command.words[0].text)[0] == "wsl":
                # Unlike ssh, it hands its shell the line as Windows has it, with quotes around any blanks.
                words = [
                    word.with_text(shlex.quote(word.text)) if _BLANK.search(word.text) else word
                    for word in words
                ]
            output = self._code(stream_of(join(words, " ").quoted()), span, command.stdin)
        for index, word in found.get("code", ()):
            if index != INPUT:
                output = self._code(stream_of(word.quoted()), command.spans[index], command.stdin)
            elif command.stdin is not None:
                self.heredoc = command.stdin.heredoc and "\n" + command.stdin.heredoc
                output = self._code(command.stdin, command.stdin.span or command.span, OPAQUE)
                if command.stdin is OPAQUE and self._language in _SHELLS and self._is_fed_risky_words():
                    found["unread"] = []
            elif self._analyzer.unseen_input and not self._scope.fed:
                found["opens-shell"] = []
        for index, word in found.get("sql", ()):
            if code := command.stdin if index == INPUT else stream_of(word.quoted()):
                self._code(code, command.span, OPAQUE, "sql")
        for index, word in found.get("encoded", ()):
            output = self._code(Stream(decode(word, "utf-16-le")), command.spans[index], command.stdin)
        for index, word in found.get("script", ()):
            self._script(index, word)
        if look_up(command.words[0].text)[0] in ("eval", "builtin", "command", "invoke-expression"):
            self._outer.cwd = self._scope.cwd  # these run in the shell itself
            if not commands:
                self._outer.doubt_changes(self._outer.cwd, {})
        return output

    def _is_fed_risky_words(self) -> bool:
        """A pipeline that writes commands shows their words, as in `awk '{print "rm " $1}' | sh`."""
        before = self._outer.source[: self._command.span[0]].rpartition("\n")[2]
        return self._analyzer.looks_risky(before, replace(self._scope, fed=True))

    def _wrapped(self, inner: Command) -> Stream | None:
        skipped = 0
        while skipped < len(inner.words) and (
            found := _ASSIGNMENT.match((word := inner.words[skipped]).text)
        ):
            self._analyzer.tick()
            self._scope.assign(found[0][:-1], word.with_text(word.text[found.end() :]))
            inner.assigns += (found[0][:-1],)
            skipped += 1
        del inner.words[:skipped], inner.spans[:skipped]
        first = inner.words[0].text if inner.words else ""
        if _ADDRESS.match(first):
            self._found["runs-download"] = []
        if " " in first and not _PATH.match(first):
            # Many runners take a whole line as one word.
            return self._code(stream_of(join(inner.words, " ").quoted()), inner.span, inner.stdin, "bash")
        return self._analyzer.run(inner, self._scope)

    def _script(self, index: int, word: Word) -> None:
        command = self._command
        content = self._analyzer.file(word, self._outer)
        if _ADDRESS.match(word.text):
            self._found["runs-download"] = []
        elif content is not OPAQUE:
            first_line = (content.content.text if content.content else "")[:80].partition("\n")[0]
            named = look_up(first_line.split()[-1])[1] if index == 0 and first_line.startswith("#!") else None
            self._code(content, command.spans[index], command.stdin, named.language if named else None)
        elif index and command.words[index] == word and look_up(word.text)[1] is not None:
            self._analyzer.run(command.part(index), self._scope)

    def _code(
        self, code: Stream, span: Span, stdin: Stream | None, language: str | None = None
    ) -> Stream | None:
        self._analyzer.tick()
        language = language or self._language
        if code.download or code.content is None or not code.content.known:
            self._found["unsure"] = []
        if code.download and language not in ("sql", "redis"):
            self._found["runs-download"] = []
        if code.content is None and self._scope.where == "machine" and self._outer.where == "here":
            self._found["changes-other-machine"] = []
        if code.content is None or code.download:
            return OPAQUE
        inner = self._scope.enter(code.content, language, span)
        if language not in _SHELLS:
            for key, values in read_inline(self._analyzer, inner).items():
                self._found.setdefault(key, []).extend(values)
            return OPAQUE
        output = self._analyzer.read(inner, stdin)
        self._scope.cwd = inner.cwd
        return output
