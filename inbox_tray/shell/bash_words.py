"""Works out what a bash word stands for, and reads the commands that hide in it."""

import re
from collections.abc import Callable

from tree_sitter import Node

from inbox_tray.shell.model import OPAQUE, Download, Runner, Scope, Stream, Unknown, join
from inbox_tray.shell.variables import value_of

_BARE_ESCAPE = re.compile(r"\\\r?\n|\\(.)", re.DOTALL)
_QUOTED_ESCAPE = re.compile(r'\\\n|\\([$`"\\])')
_C_ESCAPE = re.compile(r"\\(?:x([0-9a-fA-F]{1,2})|u([0-9a-fA-F]{4})|([0-7]{1,3})|(.))")
_VARIABLE = re.compile(r"\$(\w+)|\$\{(\w+)(?:(:?[-=?])(.*))?\}", re.DOTALL)
_LIVE = re.compile(r"\\[$`\\]|`((?:[^`\\]|\\.)*+)`|\$\(|\$\w+|\$\{\w+\}", re.DOTALL)
_NESTING = re.compile(r"""\\.|'[^']*'|"(?:[^"\\]|\\.)*+"|[()]""", re.DOTALL)
_BRACES = re.compile(r"\{([^{},]*+(?:,[^{},]*+)+)\}")
_EXPANSIONS = ("simple_expansion", "expansion")


class Words:
    def __init__(self, runner: Runner, scope: Scope, run: Callable[[Node], Stream | None]) -> None:
        self._runner = runner
        self._scope = scope
        self._run = run

    def fields(self, node: Node) -> list[str]:
        """The words that one written word becomes."""
        word = self.value(node)
        if node.type in _EXPANSIONS or node.type == "command_substitution":
            return [word] if isinstance(word, Unknown) else word.split()
        if node.type == "concatenation" and any(self._text(each) == "{" for each in node.children):
            words = [word]
            while len(words) < 32 and (found := _BRACES.search(words[0], 0, 1000)):
                words = [w.replace(found[0], each, 1) for w in words for each in found[1].split(",")]
            return [self._home(type(word)(each)) for each in words]
        return [word]

    def value(self, node: Node) -> str:
        self._runner.tick()
        text = self._text(node)
        match node.type:
            case "word":
                return self._home(_BARE_ESCAPE.sub(r"\1", text))
            case "raw_string":
                return text[1:-1]
            case "ansi_c_string":
                return _C_ESCAPE.sub(_c_character, text[2:-1])
            case "string":
                return self._string(node)
            case "concatenation" | "translated_string" | "command_name":
                first, *others = node.named_children if node.type == "translated_string" else node.children
                rest = (self._text(n) if self._text(n)[:1] == "~" else self.value(n) for n in others)
                return join([self.value(first), *rest])
            case "simple_expansion" | "expansion":
                # The grammar counts the blanks before an expansion in a string as part of it.
                return self._variable(text.lstrip(), node.end_byte)
            case "command_substitution" if text.startswith("`") and "\\" in text:
                return self._substitute(_QUOTED_ESCAPE.sub(r"\1", text[1:-1]), text, node.start_byte)
            case "command_substitution":
                return (self._run(node) or OPAQUE).as_word(text.lstrip())
            case "process_substitution":
                return Download(text) if (self._run(node) or OPAQUE).download else Unknown(text)
        if not node.child_count:
            return text
        self._run(node)
        return Unknown(text)

    def expand(self, text: str, start: int) -> str:
        """Text where only `$` and backticks count, which the grammar does not read well."""
        parts, position = [], 0
        while found := _LIVE.search(text, position):
            self._runner.tick()
            parts.append(text[position : found.start()])
            position = found.end()
            if found[0][0] == "\\":
                parts.append(found[0][1])
            elif found[0][0] == "`":
                parts.append(self._substitute(found[1], found[0], start + found.start()))
            elif found[0] == "$(":
                position = self._closing(text, position)
                whole = text[found.start() : position]
                if whole.startswith("$(("):
                    self.expand(whole[3:], start + found.start() + 3)
                    parts.append(Unknown(whole))
                else:
                    parts.append(self._substitute(whole[2:].removesuffix(")"), whole, start + found.start()))
            else:
                parts.append(self._variable(found[0], start + position))
        return join([*parts, text[position:]])

    def _closing(self, text: str, position: int) -> int:
        depth = 1
        for found in _NESTING.finditer(text, position):
            self._runner.tick()
            depth += (found[0] == "(") - (found[0] == ")")
            if not depth:
                return found.end()
        return len(text)

    def _substitute(self, code: str, written: str, start: int) -> str:
        inner = self._scope.enter(code, "bash", (start, start + len(written)))
        return (self._runner.read(inner) or OPAQUE).as_word(written)

    def _text(self, node: Node) -> str:
        return self._scope.source[node.start_byte : node.end_byte]

    def _home(self, word: str) -> str:
        if word[:2] in ("~", "~/") and self._scope.where == "here":
            return join([self._runner.place.home, type(word)(word[1:])])
        return word

    def _string(self, node: Node) -> str:
        source, position = self._scope.source, node.start_byte + 1
        parts = []
        for child in node.named_children:
            if child.type != "string_content":
                start = child.end_byte - len(self._text(child).lstrip())
                parts += [_QUOTED_ESCAPE.sub(r"\1", source[position:start]), self.value(child)]
                position = child.end_byte
        return join([*parts, _QUOTED_ESCAPE.sub(r"\1", source[position : node.end_byte - 1])])

    def _variable(self, text: str, end: int) -> str:
        if (found := _VARIABLE.fullmatch(text)) is None:
            self.expand(text[2:], end - len(text) + 2)
            return Unknown(text)
        value = value_of(found[1] or found[2], self._scope, self._runner.place)
        if found[4]:
            default = self.expand(found[4], end - 1 - len(found[4]))
            if value is None and "?" not in found[3]:
                return Unknown(self._home(default.strip("\"'")))
        return Unknown(text) if value is None else value


def _c_character(found: re.Match[str]) -> str:
    if found[4]:
        return {"n": "\n", "t": "\t", "r": "\r"}.get(found[4], found[4])
    return chr(int(found[3], 8) if found[3] else int(found[1] or found[2], 16))
