"""Looks through code that is not a shell's, for the calls that `languages.toml` lists.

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
from inbox_tray.analysis.shell.indentation import is_unconditional
from inbox_tray.analysis.shell.inline_paths import PathReader
from inbox_tray.analysis.shell.model import NOWHERE, TEMPORARY_NAME, Command, Runner, Scope, Span
from inbox_tray.analysis.shell.targets import resolve
from inbox_tray.analysis.shell.words import Doubt, TooMuch, Word, join, unknown
from inbox_tray.effects import CATALOGUE
from inbox_tray.support.place import is_absolute

_MAX_CODE = 100_000
_CHARACTERS_IN_A_UNIT = 400
_WORK_OF_A_CALL = 20
_REACH = 400
"""How far a call's arguments are followed."""
_TOKEN = re.compile(r'[frb]{0,2}("\d+")|[$@]?[A-Za-z_][\w.]*|\S|\n')
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_HOLE = re.compile(r"[$#]?\{[^{}]*\}")
_HOME = re.compile(r"(?:\.home(?:dir)?|^homedir|env\.(?:HOME|USERPROFILE))$")
_JOINERS = re.compile(
    r"(?:\w+\.)*(?:join|joinpath|resolve|Path|expand(?:user|vars|_path)|abspath|realpath|str|split)|new|await"
)
_TAKES_ARGUMENTS = frozenset(
    {
        "runs",
        "queries",
        "requests",
        "opens",
        "writes",
        "copies",
        "deletes-tree",
        "deletes-many",
        "deletes-file",
    }
)
_MAKES_TEMPORARY = re.compile(r"\b(?:mkdtemp(?:Sync)?|makeTempDir(?:Sync)?|mktmpdir)$")
_REQUIRE = re.compile(r'\brequire\(("\d+")\)')
_LOOPBACK = re.compile(r"localhost|127\.0\.0\.1")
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
    return _Code(runner, scope).read()


class _Code:
    def __init__(self, runner: Runner, scope: Scope) -> None:
        self._runner = runner
        self._scope = scope
        self._language = _language(scope.language)
        self._strings: list[tuple[Word, Span]] = []
        self._found: Findings = {}
        self._mask = _REQUIRE.sub(self._name_module, self._language.literals.sub(self._lift, scope.source))

    def _name_module(self, call: re.Match[str]) -> str:
        """`require("path")` reads as `path`, so that the paths built with it can be worked out."""
        string = self._string(call[1])
        name = string[0].text.removeprefix("node:") if string else ""
        return name if name in ("path", "os") else call[0]

    def _lift(self, found: re.Match[str]) -> str:
        self._runner.tick()
        if (written := found["string"]) is None:
            return " "
        if written[0] in "%q":  # %x(...) and qx(...)
            text, runs = written[3:-1], True
        else:
            width = 3 if written[:3] in ('"""', "'''") else 1
            text, runs = written[width:-width], written[0] == "`" and self._scope.language != "javascript"
        prefix = found.string[found.start() - 1 : found.start()]
        doubt = Doubt.UNKNOWN if _CODED.search(text) and prefix != "r" else self._scope.doubt
        if prefix != "r":
            text = _ESCAPE.sub(lambda escape: "\n" if escape[1] == "n" else escape[1], text)
        if "{" in text and (prefix == "f" or written[0] == "`" or "#{" in text):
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
                deletes = key in ("deletes-tree", "deletes-file")
                if not self._runner.certain_only or is_unconditional(
                    self._mask, call.start(), deletes=deletes
                ):
                    self._call(key, call)
                    self._note_line(key, call)
        return self._found

    def _note_line(self, key: str, call: re.Match[str]) -> None:
        if key not in ("runs", "requests", "opens", "changes-data"):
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
        receiver = call.groupdict().get("on")
        arguments = [[receiver]] if receiver else self._arguments(call.end())
        if key == "runs":
            self._run(arguments)
        elif key == "queries":
            for text, span in self._strings_of(arguments[0]):
                found |= read_inline(self._runner, self._scope.enter(text, "sql", span)) | {
                    "strings": found["strings"],
                    "lines": found.get("lines", []),
                }
        elif key == "requests":
            self._request(call, arguments)
        elif key == "opens":
            modes = [word.text for each in arguments[1:2] for word, _ in self._strings_of(each)]
            if modes and set(modes[0]) & set("wax+"):
                kind = "writes" if "w" in modes[0] else "appends"
                found.setdefault(kind, []).append((0, self._path(arguments[0])))
                self._note_line(kind, call)
        elif key == "writes" and "append" in call[0]:
            found.setdefault("appends", []).append((0, self._path(arguments[0])))
        elif key in ("writes", "copies"):
            if re.search("move|rename|replace", call[0]) and key == "copies":
                found.setdefault("moves", []).append((0, self._path(arguments[0])))
            found.setdefault("writes", []).append((0, self._path(arguments[-1 if key == "copies" else 0])))
        else:
            path = self._path(arguments[0])
            found[key] = []
            found.setdefault("deletes", []).append((0, path))
            if key == "deletes-file" and not path.known:
                line_before = self._mask[max(0, call.start() - 120) : call.end() + 80]
                if _LOOP.search(line_before):
                    found["deletes-many"] = []

    def _request(self, call: re.Match[str], arguments: list[list[str]]) -> None:
        strings = [word.text for each in arguments for word, _ in self._strings_of(each)]
        by_name = call[0].endswith("delete") and (
            call[0][0] != "." or any(text.startswith(("http://", "https://")) for text in strings[:1])
        )
        if (by_name or "DELETE" in map(str.upper, strings)) and not any(map(_LOOPBACK.search, strings)):
            self._found["deletes-hosted-data"] = []
            self._note_line("deletes-hosted-data", call)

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
            elif _HOME.search(token):
                pieces.append(Word("~"))
            elif (token[0].isalpha() or token[0] in "$@_") and not _JOINERS.fullmatch(token):
                pieces.append(unknown("${_}"))
        return [each.doubted() for each in pieces] if len(self._assignments(tokens)) > 1 else pieces

    def _path(self, tokens: list[str]) -> Word:
        settled = self._settled(tokens)
        if (
            _MAKES_TEMPORARY.search(next((each for each in settled if each != "await"), ""))
            and len(self._assignments(tokens)) <= 1
        ):
            return Word(f"{self._runner.place.scratch[0]}/{TEMPORARY_NAME}", Doubt.TEMPORARY)
        if found := self._beside_the_script(settled if len(tokens) > 1 else tokens):
            return Word(found)
        pieces = self._pieces(tokens)
        path = join(pieces, "/")
        if not path.text:
            return unknown("${_}")
        return path if self._only_joins(self._settled(tokens), pieces) else path.doubted()

    def _beside_the_script(self, tokens: list[str]) -> str:
        scope = self._scope
        script = resolve(scope.variables.get("0", NOWHERE), scope.cwd, self._runner.place)
        if not script.known or "chdir" in self._mask:
            return ""

        def text_of(token: str) -> str | None:
            string = self._string(token)
            return string[0].text if string and string[0].known else None

        def definition(name: str) -> list[str] | None:
            assigned = self._assignments([name]) if name else []
            return self._settled([name]) if len(assigned) == 1 and assigned[0][1] else None

        path = PathReader(script.text, scope.cwd.text, text_of, definition).read(tokens) or ""
        return path if is_absolute(path) else ""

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
