"""Reads PowerShell with a small lexer.

The tree-sitter grammar reports errors in everyday lines such as `git checkout -- .`, and then drops
commands. Finding commands needs little of the language: where words, strings, brackets and statements end.
"""

import re

from inbox_tray.analysis.shell.catalogue import aliases
from inbox_tray.analysis.shell.model import OPAQUE, Command, Runner, Scope, Stream, stream_of, value_of
from inbox_tray.analysis.shell.words import Word, join, texts, unknown
from inbox_tray.step import Runs

_SINGLE, _DOUBLE = "'‘’‚‛", '"“”„'
_BLANK = re.compile(r"(?:[^\S\r\n]|[,\ufeff]\s*|`\r?\n|<#.*?(?:#>|\Z)|#[^\r\n]*)*+", re.DOTALL)
_BARE = re.compile(rf"[^\s;|&(){{}},$`>{_SINGLE}{_DOUBLE}]+")
_LITERAL = re.compile(rf"[{_SINGLE}]((?:[^{_SINGLE}]|[{_SINGLE}]{{2}})*+)([{_SINGLE}]?)")
_HERE_STRING = re.compile(r"""@(['"])[ \t]*\r?\n""")
_LIVE = re.compile(rf"[`${_DOUBLE}]")
_VARIABLE = re.compile(r"\$(?:\{([^}]{1,200})\}|(\w+(?::\w+)?))")
_MEMBER = re.compile(r"(\.|::)(\w+)(\(?)")
_TYPE = re.compile(r"\[[\w.]{1,100}(?:\[\])?\]")
_REDIRECT = re.compile(r"[\d*]?>>?(&\d)?")
_ASSIGNMENT = re.compile(
    r"(?:\[[\w.\[\]]{1,100}\] ?)?(\$[\w:{}]{1,200}+)([\w.'\"$\[\]]{0,200}+)[ \t]*(?:([-+*/]?)=|in\b)\s*"
)
_KEY = re.compile(r"""['"]?([\w .-]{1,100}?)['"]?[ \t]*=\s*""")
_SPLAT = re.compile(r"@(\w+)(?![\w/@.-])")
_KEYWORD = re.compile(
    r"(?:(if|elseif|else|foreach|for|while|until|do|switch|try|catch|finally|function|filter|param|trap"
    r"|begin|process|end)|return|throw)(?![\w.-])",
    re.IGNORECASE,
)
_EXPRESSION = re.compile(rf"[$@(\[{{!+{_SINGLE}{_DOUBLE}-]|\d+(?![a-zA-Z\d])")
_OPERATOR = re.compile(r"[*/%]|-[ci]?(?:f|replace|split|join|as)", re.IGNORECASE)
_PRINTS = ("echo", "write-output")
_DASHES = str.maketrans("–—―", "---")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_SAME_VALUE = frozenset({"path", "fullname", "content", "trim", "tostring"})
_FOLDERS = {"userprofile": "", "desktop": "/Desktop", "mydocuments": "/Documents", "startup": "/AppData"}


def read_powershell(runner: Runner, scope: Scope, stdin: Stream | None) -> Stream | None:
    lexer = _Lexer(runner, scope)
    values = lexer.statements("")
    if lexer.broken:
        runner.give_up(scope)
    return stream_of(values[0]) if len(values) == 1 else OPAQUE


class _Lexer:
    def __init__(self, runner: Runner, scope: Scope) -> None:
        self._runner = runner
        self._scope = scope
        self._text = scope.source
        self._at = 0
        self.broken = False

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self._at):
            self._at = found.end()
        return found

    def _next(self) -> str:
        self._runner.tick()
        self._take(_BLANK)
        return self._text[self._at : self._at + 1]

    def statements(self, closer: str, *, keys: bool = False) -> list[Word]:
        """Read up to the closing bracket, and give the values of the last statement."""
        values: list[Word] = []
        while (character := self._next()) != closer:
            if not character or character in ")}":
                self.broken = True
                if not character:
                    return values
            if character in ";\r\n|)}" or self._text.startswith("&&", self._at):
                self._at += 2 if character == "&" else 1
                self._scope.chained &= character == "&"
                continue
            key = self._take(_KEY) if keys else None
            value = self._statement()
            values = (
                [*values, *(each.with_text(f"-{key[1]}:{each.text}") for each in value[:20])]
                if key
                else value
            )
        self._at += len(closer)
        return values

    def _statement(self) -> list[Word]:
        scope, start = self._scope, self._at
        if keyword := self._take(_KEYWORD):
            if keyword[1]:
                looping, state = scope.looping, (scope.cwd, scope.variables)
                runs, first_step = scope.runs, len(self._runner.steps)
                is_loop = keyword[1].lower() in ("foreach", "for", "while", "do")
                scope.looping = looping or is_loop
                repeats = is_loop or keyword[1].lower() in ("function", "filter", "trap")
                scope.runs = Runs.ANY_TIME if repeats or runs is Runs.ANY_TIME else Runs.MAYBE
                while (character := self._next()) not in ";\r\n|&)}":
                    if character == "{" or keyword[1].lower() == "param":
                        self._word()
                        break
                    self._word()
                scope.looping, scope.runs = looping, runs
                if is_loop and scope.cwd != state[0]:
                    self._runner.doubt_targets(first_step)
                scope.doubt_changes(*state)
            return []
        if (target := self._take(_ASSIGNMENT)) is None:
            return self._pipeline()
        values = self._statement()
        name = target[1].strip("${}").upper()
        settled = len(values) == 1 and target[3] == "" and not target[2]
        scope.assign(name.removeprefix("ENV:"), values[0] if settled else unknown(target[1]))
        if name.startswith("ENV:"):
            self._runner.run(Command([], [], (start, self._at), assigns=(name[4:],)), scope)
        return []

    def _pipeline(self) -> list[Word]:
        scope, start, looping = self._scope, self._at, self._scope.looping
        values, stream = self._element(None)
        while self._next() == "|" and not self._text.startswith("||", self._at):
            self._at += 1
            while self._next() in ("\r", "\n"):
                self._at += 1
            scope.looping = True
            values, stream = self._element(stream or OPAQUE)
        scope.looping = looping
        if values is None:
            return [(stream or OPAQUE).as_word(f"({self._text[start : self._at][:200]})")]
        return values

    def _element(self, stdin: Stream | None) -> tuple[list[Word] | None, Stream | None]:
        """A command and its output, or an expression and its values."""
        start = end = self._at
        called = self._text.startswith(("&", ". "), start)
        expression = not called and _EXPRESSION.match(self._text, start) is not None
        self._at += called
        command = Command([], [], (start, start), stdin)
        while self._next() not in ";\r\n|&)}":
            if redirect := self._take(_REDIRECT):
                if not redirect[1] and self._next() not in ";\r\n|&)}":
                    for word in self._word():
                        if word.text.lower() != "$null":
                            command.redirect(word, appends=">>" in redirect[0])
            else:
                begin, words = self._at, self._word()
                command.words += words
                command.spans += [(begin, self._at)] * len(words)
            end = self._at
        command.span = start, end
        words = command.words
        if expression or not words or words[0].text.startswith("{"):
            if any(_OPERATOR.fullmatch(word.text) for word in words[1:]):
                words = [word.doubted() for word in words]
            if "+" in texts(words):
                words = [join([word for word in words if word.text != "+"])]
            command.stdin = stream_of(words[0]) if len(words) == 1 else OPAQUE
            if command.redirects:
                command.words, command.spans = [], []
                self._runner.run(command, self._scope)
            return words, command.stdin
        words[0] = words[0].with_text(_cmdlet(texts(words)))
        if words[0].text == "remove-item" and stdin and stdin.content and "\n" not in stdin.content.text:
            command.stdin = None
            command.words.insert(1, stdin.content)
            command.spans.insert(1, command.spans[0])
        if words[0].text not in _PRINTS:  # a cmdlet expands wildcards itself, quoted or not
            command.words = [word.unquoted() for word in command.words]
        return None, self._runner.run(command, self._scope)

    def _word(self) -> list[Word]:
        """One written word. Brackets may hold several."""
        text, start = self._text, self._at
        if text[start] == "{" or text.startswith("@{", start):
            self._at = text.index("{", start) + 1
            entries = self.statements("}", keys=text[start] == "@")
            # A table is kept as the parameters that it gives when it is splatted.
            return [unknown("\0".join(["@{…}", *texts(entries)]))] if text[start] == "@" else [Word("{…}")]
        if splat := self._take(_SPLAT):
            table = self._scope.variables.get(splat[1].upper(), Word("")).text
            return [unknown(each) for each in table.split("\0")[1:] or [splat[0]]]
        if text[start] == "(" or text.startswith("@(", start):
            self._at = text.index("(", start) + 1
            values = self.statements(")")
            if _MEMBER.match(text, self._at):
                return [self._members(join(values, " "), start)]
            return values
        parts: list[Word] = []
        while (part := self._part(first=not parts)) is not None:
            self._runner.tick()
            parts.append(part)
        if self._at == start:
            self._at += 1
            return []
        word = join(parts)
        return [word.with_text(word.text[:1].translate(_DASHES) + word.text[1:])]

    def _part(self, *, first: bool) -> Word | None:
        text, start = self._text, self._at
        character = text[start : start + 1]
        if not character or text.startswith(("`\n", "`\r"), start):
            return None
        if first and (here := self._take(_HERE_STRING)):
            return self._here_string(here[1])
        if literal := self._take(_LITERAL):
            self.broken |= not literal[2]
            return self._members(Word(literal[1].replace("''", "'")), start, only_calls=True)
        if character in _DOUBLE:
            self._at += 1
            return self._members(self._expanding(None), start, only_calls=True)
        if character == "$":
            value = self._members(self._dollar(), start)
            return value.doubted() if text.startswith("[", self._at) else value  # an index
        if character == "`":
            self._at = min(start + 2, len(text))
            return Word(text[start + 1 : self._at])
        if first and (named := _TYPE.match(text, start)) and text.startswith("::", named.end()):
            self._at = named.end()
            return self._members(Word(named[0].lower().replace("[system.", "[")), start)
        bare = self._take(_BARE)
        return Word(bare[0]) if bare else None

    def _here_string(self, quote: str) -> Word:
        start = self._at
        if (end := self._text.find(f"\n{quote}@", start - 1)) < 0:
            self.broken, end = True, len(self._text)
        body = Word(self._text[start:end]) if quote == "'" else self._expanding(end)
        self._at = min(max(self._at, end + 3), len(self._text))
        return body

    def _expanding(self, end: int | None) -> Word:
        """The inside of a string in double quotes, or of a here-string up to `end`."""
        text, parts = self._text, []
        while found := _LIVE.search(text, self._at, len(text) if end is None else end):
            self._runner.tick()
            parts.append(Word(text[self._at : found.start()]))
            self._at, following = found.start(), text[found.end() : found.end() + 1]
            if found[0] == "$":
                parts.append(self._dollar())
            elif found[0] == "`" or (end is None and following == found[0]):
                parts.append(Word(_ESCAPES.get(following, following)))
                self._at = min(self._at + 2, len(text))
            else:
                self._at += 1
                if end is None:
                    return join(parts)
                parts.append(Word(found[0]))
        parts.append(Word(text[self._at : end]))
        if end is None:
            self.broken, self._at = True, len(text)
        return join(parts)

    def _dollar(self) -> Word:
        if self._text.startswith("$(", self._at):
            self._at += 2
            return join(self.statements(")"), " ")
        if (found := self._take(_VARIABLE)) is None:
            self._at += 1
            return Word("$")
        name = (found[1] or found[2]).upper().removeprefix("ENV:")
        if name in ("TRUE", "FALSE", "NULL"):
            return Word(found[0].lower())
        value = value_of(name, self._scope, self._runner.place)
        return unknown(found[0]) if value is None else value

    def _members(self, value: Word, start: int, *, only_calls: bool = False) -> Word:
        """Follow `.Property` and `.Method(...)`. A method is judged as a command."""
        while (member := _MEMBER.match(self._text, self._at)) and (member[3] or not only_calls):
            self._runner.tick()
            self._at, name, output = member.end(), member[2].lower(), OPAQUE
            if member[3]:
                words = [value.with_text(f"{value.text}::{name}") if member[1] == "::" else Word(f".{name}")]
                words += self.statements(")")
                if name == "trim" and words[1:]:
                    value = value.doubted()
                span = start, self._at
                if texts(words) == [".delete"] and not value.text.startswith("$"):
                    words.append(value)  # what it is called on is what goes
                output = self._runner.run(Command(words, [span] * len(words), span), self._scope) or OPAQUE
                if name == "getfolderpath" and (folder := _FOLDERS.get(words[-1].text.lower())) is not None:
                    output = Stream(Word(self._runner.place.home + folder))
            kept = name in _SAME_VALUE or name.endswith("host") or name.endswith("hosts")
            if not kept and not value.downloaded:
                value = output.as_word("$" + self._text[start : self._at][:200].lstrip("$"))
        return value


def _cmdlet(words: list[str]) -> str:
    name = words[0].lower().removeprefix("microsoft.powershell.management\\")
    # Windows PowerShell has these as aliases too. Their parameters tell which is meant.
    if name in ("curl", "wget") and any(w.lower().startswith(("-outf", "-useb", "-uri")) for w in words):
        return "invoke-webrequest"
    return aliases().get(name, name if name == "remove-item" else words[0])
