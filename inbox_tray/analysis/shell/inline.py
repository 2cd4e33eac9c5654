"""Looks through the code of a language that has no parser here, for the calls that `languages.toml` lists.

Comments are dropped and each string becomes a number in quotes, so that quoted text cannot pass for a call.
"""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any

from inbox_tray.analysis.shell.arguments import Findings
from inbox_tray.analysis.shell.model import TEMPORARY_NAME, Command, Runner, Scope, Span
from inbox_tray.analysis.shell.targets import resolve
from inbox_tray.analysis.shell.words import Doubt, TooMuch, Word, join, unknown
from inbox_tray.effects import CATALOGUE

_MAX_CODE = 100_000
_CHARACTERS_IN_A_UNIT = 400
_WORK_OF_A_CALL = 20
_REACH = 400
"""How far a call's arguments are followed."""
_TOKEN = re.compile(r'[frb]{0,2}("\d+")|[$@]?[A-Za-z_][\w.]*|\S|\n')
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_HOLE = re.compile(r"[$#]?\{[^{}]*\}")
_HOME = re.compile(r"\.home$")
_JOINERS = re.compile(r"(?:\w+\.)*(?:join|expand_path|realpath|split)|new")
_TAKES_ARGUMENTS = frozenset({"runs", "opens", "writes", "deletes-tree", "deletes-many", "deletes-file"})
_MAKES_TEMPORARY = re.compile(r"\bmktmpdir$")
_CODED = re.compile(r"\\[xuUN0-7]")
_EXPANDS = re.compile(r"[$%]|^@")
_PATH_PUNCTUATION = frozenset("(),/+.")
_LOOP = re.compile(r"\b(?:for|foreach|forEach|each|map|while|array_map|glob|rglob)\b")


@dataclass(frozen=True, slots=True)
class _Language:
    literals: re.Pattern[str]
    calls: Mapping[str, re.Pattern[str]]


@cache
def languages() -> Mapping[str, Mapping[str, Any]]:
    return tomllib.loads((CATALOGUE / "languages.toml").read_text("utf-8"))


@cache
def _language(name: str) -> _Language:
    table = languages()[name]
    strings = "|".join(table["strings"])
    literals = re.compile(f"(?P<string>{strings})|{'|'.join(table['ignored'])}", re.DOTALL)
    flags = re.IGNORECASE if table.get("any-case") else re.NOFLAG
    calls = {key: re.compile("|".join(each), flags) for key, each in table["calls"].items()}
    return _Language(literals, calls)


def read_inline(runner: Runner, scope: Scope) -> Findings:
    """What the code does itself, in the catalogue's terms. The commands that it starts become steps."""
    if len(scope.source) > _MAX_CODE:
        raise TooMuch
    if scope.language in ("python", "javascript"):
        from inbox_tray.analysis.shell.code import read_code

        found = read_code(runner, scope)
    else:
        found = _Code(runner, scope).read()
    if (unsure := languages()[scope.language].get("unsure")) and re.search(unsure, scope.source):
        found["unsure"] = []
    return found


class _Code:
    def __init__(self, runner: Runner, scope: Scope) -> None:
        self._runner = runner
        self._scope = scope
        self._language = _language(scope.language)
        self._strings: list[tuple[Word, Span]] = []
        self._found: Findings = {}
        self._mask = self._language.literals.sub(self._lift, scope.source)

    def _lift(self, found: re.Match[str]) -> str:
        self._runner.tick()
        if (written := found["string"]) is None:
            return " "
        if written[0] in "%q":  # %x(...) and qx(...)
            text, runs = written[3:-1], True
        else:
            width = 3 if written[:3] in ('"""', "'''") else 1
            text, runs = written[width:-width], written[0] == "`"
        doubt = Doubt.UNKNOWN if _CODED.search(text) else self._scope.doubt
        text = _ESCAPE.sub(lambda escape: "\n" if escape[1] == "n" else escape[1], text)
        if "{" in text and (written[0] == "`" or "#{" in text):
            text, doubt = _HOLE.sub("${_}", text), Doubt.UNKNOWN
        self._strings.append((Word(text, doubt), found.span()))
        mark = f'"{len(self._strings) - 1}"'
        return f" system({mark})" if runs else mark

    def read(self) -> Findings:
        self._found["strings"] = [(0, text) for text, _ in self._strings]
        for key, pattern in self._language.calls.items():
            self._scan()
            for call in pattern.finditer(self._mask):
                self._runner.tick(_WORK_OF_A_CALL)
                self._call(key, call)
                self._note_line(key, call)
        return self._found

    def _note_line(self, key: str, call: re.Match[str]) -> None:
        if key not in ("runs", "opens", "changes-data"):
            line = self._mask[self._mask.rfind("\n", 0, call.end() - 1) + 1 : call.end() + _REACH]
            written = re.sub(r'"\d+"', self._as_written, line.partition("\n")[0].strip()[:_REACH])
            self._found.setdefault("lines", []).append((0, Word(written)))

    def _as_written(self, mark: re.Match[str]) -> str:
        string = self._string(mark[0])
        return self._scope.source[slice(*string[1])] if string else mark[0]

    def _scan(self) -> None:
        """Count one pass of a pattern over the code."""
        self._runner.tick(1 + len(self._mask) // _CHARACTERS_IN_A_UNIT)

    def _call(self, key: str, call: re.Match[str]) -> None:
        found = self._found
        if key not in _TAKES_ARGUMENTS:
            found[key] = []
            return
        arguments = self._arguments(call.end())
        if key == "runs":
            self._run(arguments)
        elif key == "opens":
            modes = [word.text for each in arguments[1:2] for word, _ in self._strings_of(each)]
            if modes and set(modes[0]) & set("wax+"):
                kind = "writes" if "w" in modes[0] else "appends"
                found.setdefault(kind, []).append((0, self._path(arguments[0])))
                self._note_line(kind, call)
        elif key == "writes":
            found.setdefault("writes", []).append((0, self._path(arguments[0])))
        else:
            path = self._path(arguments[0])
            found[key] = []
            found.setdefault("deletes", []).append((0, path))
            if key == "deletes-file" and not path.known:
                line_before = self._mask[max(0, call.start() - 120) : call.end() + 80]
                if _LOOP.search(line_before):
                    found["deletes-many"] = []

    def _arguments(self, start: int) -> list[list[str]]:
        """The tokens of each argument of the call whose name ends at `start`."""
        arguments: list[list[str]] = [[]]
        text = self._mask[start : start + _REACH].lstrip(" ")
        enclosed, depth = text.startswith("("), 0
        for token in _TOKEN.finditer(text, int(enclosed)):
            depth += (token[0] in "([{") - (token[0] in ")]}")
            if depth < 0 or (token[0] in ";\n" and not enclosed and not depth):
                break
            if token[0] == "," and not depth:
                arguments.append([])
            elif token[0] != "\n":
                arguments[-1].append(token[1] or token[0])
        return arguments

    def _assignments(self, tokens: list[str]) -> list[re.Match[str]]:
        """The first two places where a lone name is given a value."""
        if len(tokens) != 1 or tokens[0][0] == '"':
            return []
        self._scan()
        name = rf"{re.escape(tokens[0])}(?<![\w.].{{{len(tokens[0])}}})"
        return list(islice(re.finditer(rf"{name} ?(?:(=)(?![=>])|[+/.]=| (?:in|of) )", self._mask), 2))

    def _settled(self, tokens: list[str]) -> list[str]:
        """A lone name stands for what was first assigned to it."""
        assigned = next((each for each in self._assignments(tokens) if each[1]), None)
        return self._arguments(assigned.end())[0] if assigned else tokens

    def _string(self, token: str) -> tuple[Word, Span] | None:
        number = token[1:-1]
        fits = token[0] == '"' and number.isdecimal() and len(number) < 9 and int(number) < len(self._strings)
        return self._strings[int(number)] if fits else None

    def _strings_of(self, tokens: list[str]) -> list[tuple[Word, Span]]:
        return [string for token in self._settled(tokens) if (string := self._string(token))]

    def _pieces(self, tokens: list[str]) -> list[Word]:
        pieces: list[Word] = []
        for token in self._settled(tokens):
            if string := self._string(token):
                pieces.append(string[0])
            elif token.lower() == "__dir__" and "0" in self._scope.variables:
                script = resolve(self._scope.variables["0"], self._scope.cwd, self._runner.disk)
                pieces.append(script.with_text(script.text.rpartition("/")[0]))
            elif _HOME.search(token):
                pieces.append(Word("~"))
            elif (token[0].isalpha() or token[0] in "$@_") and not _JOINERS.fullmatch(token):
                pieces.append(unknown("${_}"))
        return [each.doubted() for each in pieces] if len(self._assignments(tokens)) > 1 else pieces

    def _path(self, tokens: list[str]) -> Word:
        settled = self._settled(tokens)
        if _MAKES_TEMPORARY.search("".join(settled[:1])) and len(self._assignments(tokens)) <= 1:
            return Word(f"{self._runner.place.scratch[0]}/{TEMPORARY_NAME}", Doubt.TEMPORARY)
        pieces = self._pieces(tokens)
        path = join(pieces, "/")
        if not path.text:
            return unknown("${_}")
        return path if self._only_joins(self._settled(tokens), pieces) else path.doubted()

    def _only_joins(self, tokens: list[str], pieces: list[Word]) -> bool:
        """Whether the path is just its pieces, with slashes between."""
        if "chdir" in self._mask or any(_EXPANDS.search(each.text) for each in pieces):
            return False
        if any(len(each) == 1 and each not in _PATH_PUNCTUATION for each in tokens):
            return False
        # `+` adds no slash, and a join starts afresh at a piece that has one.
        glued = "+" in tokens or ("." in tokens and self._scope.language in ("perl", "php"))
        return all(each.text.startswith("/") == glued for each in pieces[1:])

    def _run(self, arguments: list[list[str]]) -> None:
        runner, scope = self._runner, self._scope
        first = self._settled(arguments[0][2:] if arguments[0][1:2] == ["="] else arguments[0])
        strings = self._strings_of(first)
        words = self._pieces(first)
        if not strings or first[0].endswith("join"):
            # What it starts is worked out at run time, most likely from one of its strings or from several.
            if any(
                runner.looks_risky(gap.join(word.text for word, _ in self._strings), scope) for gap in "\n "
            ):
                self._found["unread"] = []
            return
        listed = first[0] in "[("
        for tokens in arguments[1:]:
            is_setting = tokens[:1] == ["{"] or tokens[1:2] in (["="], [":"])
            if not listed and not is_setting and (more := self._strings_of(tokens)):
                strings += more
                words += self._pieces(tokens)
        span = min(each[0] for _, each in strings), max(each[1] for _, each in strings)
        if listed or (len(words) > 1 and " " not in words[0].text):
            runner.run(Command(words, [span] * len(words), span), scope.child())
        else:
            line = join(words)
            if scope.language in ("perl", "php") and "$" in line.text:  # these fill in their own variables
                line = line.doubted()
            runner.read(scope.enter(line, "cmd" if runner.place.windows else "bash", span))
