"""Works out what a bash word stands for, and reads the commands that hide in it."""

import re
from collections.abc import Callable

from tree_sitter import Node

from inbox_tray.analysis.shell.model import (
    ANY_NUMBER,
    LOADED,
    OPAQUE,
    Runner,
    Scope,
    Stream,
    arguments_of,
    value_of,
)
from inbox_tray.analysis.shell.words import Doubt, Word, join, unknown

_BARE_ESCAPE = re.compile(r"\\\r?\n|\\(.)", re.DOTALL)
_QUOTED_ESCAPE = re.compile(r'\\\n|\\([$`"\\])')
_C_ESCAPE = re.compile(r"\\(?:x([0-9a-fA-F]{1,2})|u([0-9a-fA-F]{4})|([0-7]{1,3})|(.))")
_VARIABLE = re.compile(r"\$(\w+|#)|\$\{(\w+|#|BASH_SOURCE\[0\])(?:(:?[-=?])(.*))?\}", re.DOTALL)
_LIVE = re.compile(r"\\[$`\\]|`((?:[^`\\]|\\.)*+)`|\$\(|\$\w+|\$\{\w+\}", re.DOTALL)
_NESTING = re.compile(r"""\\.|'[^']*'|"(?:[^"\\]|\\.)*+"|[()]""", re.DOTALL)
_BRACES = re.compile(r"\{([^{},]*+(?:,[^{},]*+)+)\}")
_MORE_BRACES = re.compile(r"\{.*(?:,|\.\.).*\}")
_NUMBERS = frozenset({"$$", "${$}", "$RANDOM", "${RANDOM}"})
_ALL_ARGUMENTS = ('"$@"', '"${@}"', "$@", "$*")
# Any shell has these, so they do not count as unset.
_ALWAYS_SET = re.compile(
    r"_|PATH|USER|LOGNAME|HOSTNAME|E?UID|PPID|OSTYPE|LANG|TERM|OPT(?:IND|ARG)|REPLY|BASH\w*|\d+|#"
)
_EXPANSIONS = ("simple_expansion", "expansion", "command_substitution")


class Words:
    def __init__(self, runner: Runner, scope: Scope, run: Callable[[Node], Stream | None]) -> None:
        self._runner = runner
        self._scope = scope
        self._run = run
        self._is_condition = False

    def in_condition(self, node: Node) -> Word:
        """Here a variable that the call does not set is empty. In a path, that would be too bold a guess."""
        self._is_condition = True
        word = self.value(node)
        self._is_condition = False
        return word

    def fields(self, node: Node) -> list[Word]:
        """The words that one written word becomes."""
        scope = self._scope
        if (
            scope.follows_flow
            and self._text(node) in _ALL_ARGUMENTS
            and (given := arguments_of(scope)) is not None
        ):
            return given
        word = self.value(node)
        if node.type in _EXPANSIONS:
            return [word.with_text(each) for each in word.text.split()] if word.known else [word]
        if node.type == "concatenation" and any(self._text(each) == "{" for each in node.children):
            return [self._home(each) for each in _expand_braces(word)]
        return [word]

    def value(self, node: Node) -> Word:
        self._runner.tick()
        text = self._text(node)
        match node.type:
            case "word":
                return self._home(_bare(text))
            case "raw_string":
                return Word(text[1:-1])
            case "ansi_c_string":
                return Word(_C_ESCAPE.sub(_c_character, text[2:-1]))
            case "string":
                return self._string(node).quoted()
            case "concatenation" | "translated_string" | "command_name":
                children = node.named_children if node.type == "translated_string" else node.children
                return join([self._part(each, first=each is children[0]) for each in children])
            case "simple_expansion" | "expansion":
                # The grammar counts the blanks before an expansion in a string as part of it.
                return self._variable(text.lstrip(), node.end_byte).unquoted()
            case "command_substitution" if text.startswith("`") and "\\" in text:
                return self._substitute(
                    _QUOTED_ESCAPE.sub(r"\1", text[1:-1]), text, node.start_byte
                ).unquoted()
            case "command_substitution":
                return (self._run(node) or OPAQUE).as_word(text.lstrip()).unquoted()
            case "process_substitution":
                return Word(text, Doubt.DOWNLOAD if (self._run(node) or OPAQUE).download else Doubt.UNKNOWN)
        if not node.child_count:
            return Word(text).unquoted()
        self._run(node)
        return unknown(text)

    def _part(self, node: Node, *, first: bool) -> Word:
        if not first and self._text(node).startswith("~"):
            return _bare(self._text(node))
        word = self.value(node)
        # With no quotes around it, a value that has blanks falls apart into several words.
        return word.doubted() if node.type in _EXPANSIONS and len(word.text.split(None, 1)) > 1 else word

    def expand(self, text: str, start: int) -> Word:
        """Text where only `$` and backticks count, which the grammar does not read well."""
        parts, position = [], 0
        while found := _LIVE.search(text, position):
            self._runner.tick(2)
            parts.append(Word(text[position : found.start()]))
            position = found.end()
            if found[0][0] == "\\":
                parts.append(Word(found[0][1]))
            elif found[0][0] == "`":
                parts.append(self._substitute(found[1], found[0], start + found.start()))
            elif found[0] == "$(":
                position = self._closing(text, position)
                whole = text[found.start() : position]
                if whole.startswith("$(("):
                    self.expand(whole[3:], start + found.start() + 3)
                    parts.append(unknown(whole))
                else:
                    parts.append(self._substitute(whole[2:].removesuffix(")"), whole, start + found.start()))
            else:
                parts.append(self._variable(found[0], start + position))
        return join([*parts, Word(text[position:])]).quoted()

    def _closing(self, text: str, position: int) -> int:
        depth = 1
        for found in _NESTING.finditer(text, position):
            self._runner.tick()
            depth += (found[0] == "(") - (found[0] == ")")
            if not depth:
                return found.end()
        return len(text)

    def _substitute(self, code: str, written: str, start: int) -> Word:
        inner = self._scope.enter(Word(code), "bash", (start, start + len(written)))
        return (self._runner.read(inner) or OPAQUE).as_word(written)

    def _text(self, node: Node) -> str:
        return self._scope.source[node.start_byte : node.end_byte]

    def _home(self, word: Word) -> Word:
        if word.text[:2] in ("~", "~/") and self._scope.where == "here":
            home = value_of("HOME", self._scope, self._runner.place) or Word("~")
            return join([home, word.with_text(word.text[1:])])
        return word

    def _string(self, node: Node) -> Word:
        source, position = self._scope.source, node.start_byte + 1
        parts = []
        for child in node.named_children:
            if child.type != "string_content":
                start = child.end_byte - len(self._text(child).lstrip())
                parts += [Word(_QUOTED_ESCAPE.sub(r"\1", source[position:start])), self.value(child)]
                position = child.end_byte
        return join([*parts, Word(_QUOTED_ESCAPE.sub(r"\1", source[position : node.end_byte - 1]))])

    def _variable(self, text: str, end: int) -> Word:
        if text in _NUMBERS:
            return ANY_NUMBER
        if (found := _VARIABLE.fullmatch(text)) is None:
            self.expand(text[2:], end - len(text) + 2)
            return unknown(text)
        name = found[1] or found[2]
        value = value_of(name, self._scope, self._runner.place)
        is_unset = value is None and self._runner.is_committed and not _ALWAYS_SET.fullmatch(name)
        is_open = self._is_condition and value is None and LOADED in self._scope.variables
        if found[4] or (found[3] and self._runner.is_committed):
            default = self.expand(found[4], end - 1 - len(found[4]))
            if (value is None or not value.text) and "?" not in found[3]:
                is_empty = value.known and ":" in found[3] if value else is_unset
                is_taken = is_empty and not set(found[4]) & set("\"'~*")
                if "=" in found[3] and self._runner.is_committed:
                    self._scope.assign(name, default if is_taken else default.doubted())
                is_taken &= not is_open
                return default if is_taken else self._home(unknown(default.text.strip("\"'")))
        if value is None:
            return Word("") if is_unset and self._is_condition and not is_open else unknown(text)
        return value


def _bare(text: str) -> Word:
    """A word with no quotes, in which a backslash makes the next character stand for itself."""
    if "\\" not in text:
        return Word(text).unquoted()
    pieces = _BARE_ESCAPE.split(text)
    return join([Word(each or "") if at % 2 else Word(each).unquoted() for at, each in enumerate(pieces)])


def _expand_braces(word: Word) -> list[Word]:
    made = [word.text]
    while len(made) < 32 and (found := _BRACES.search(made[0], 0, 1000)):
        made = [text.replace(found[0], each, 1) for text in made for each in found[1].split(",")]
    unfinished = len(word.text) > 1000 or _MORE_BRACES.search(made[0])
    return [(word.doubted() if unfinished else word).with_text(each) for each in made]


def _c_character(found: re.Match[str]) -> str:
    if found[4]:
        return {"n": "\n", "t": "\t", "r": "\r"}.get(found[4], found[4])
    code = int(found[3], 8) if found[3] else int(found[1] or found[2], 16)
    return "\ufffd" if 0xD800 <= code <= 0xDFFF else chr(code)  # half of a pair cannot be stored or sent
