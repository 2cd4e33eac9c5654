"""Reads Python and JavaScript for the calls that `languages.toml` lists, and works out their arguments.

`evaluating` follows the code. This module says what a call of something outside it amounts to.
"""

import ast
import re
import textwrap
import warnings
from collections.abc import Mapping
from contextlib import suppress
from functools import cache

from inbox_tray.analysis.shell.arguments import Findings
from inbox_tray.analysis.shell.evaluating import Evaluator, OutsideCall
from inbox_tray.analysis.shell.inline import languages, read_inline
from inbox_tray.analysis.shell.javascript import parse_javascript
from inbox_tray.analysis.shell.library import UNKNOWN, UNKNOWN_WORD, Name, Value, as_word
from inbox_tray.analysis.shell.model import NOWHERE, Command, Runner, Scope
from inbox_tray.analysis.shell.targets import resolve
from inbox_tray.analysis.shell.words import Doubt, TooMuch, Word, texts
from inbox_tray.step import Runs

_LOOPBACK = re.compile(r"localhost|127\.0\.0\.1")
_SHELL_WORD = re.compile(r"\$(?:\{[^}]*\}|\([^)]*\)|\w+)")
_LONGEST_LINE = 400
_WORK_OF_A_CALL = 20


@cache
def _calls(language: str) -> Mapping[str, list[re.Pattern[str]]]:
    return {key: list(map(re.compile, each)) for key, each in languages()[language]["calls"].items()}


@cache
def _any_call(language: str) -> re.Pattern[str]:
    patterns = (each.pattern.replace("(?P<on>)", "") for some in _calls(language).values() for each in some)
    return re.compile("|".join(patterns))


def read_code(runner: Runner, scope: Scope) -> Findings:
    reader = _CodeReader(runner, scope)
    tree = (
        parse_javascript(scope.source, runner)
        if scope.language == "javascript"
        else _parse_python(scope.source)
    )
    if tree is None:
        names = re.findall(r"[\w.]+\(", scope.source)
        is_risky = any(map(_any_call("python").search, names))
        return {"strings": [], **({"unread": []} if is_risky else {}), "unsure": []}
    try:
        Evaluator(runner, scope, reader.note).run(tree, reader.strings)
    except (TooMuch, RecursionError):
        if not runner.is_committed:  # there, what was found so far still counts
            raise
        reader.found["unsure"] = []
    reader.finish()
    return reader.found


def _parse_python(source: str) -> ast.AST | None:
    """The shell may have left words in it whose values are not known."""
    for text in (source, _SHELL_WORD.sub(lambda found: "_" * len(found[0]), source)):
        with suppress(SyntaxError, ValueError, MemoryError), warnings.catch_warnings(action="ignore"):
            return ast.parse(textwrap.dedent(text) if text[:1] in " \t" else text)
    return None


class _CodeReader:
    def __init__(self, runner: Runner, scope: Scope) -> None:
        self._runner, self._scope, self._first_cwd = runner, scope, scope.cwd
        self.strings: list[Word] = []
        self.found: Findings = {"dot-files": []}
        self._starts_unknown = False

    def finish(self) -> None:
        self._scope.cwd = self._first_cwd
        self.found["strings"] = [(0, word) for word in dict.fromkeys(self.strings)]
        # What it starts is worked out at run time, most likely from one of its strings or from several.
        if self._starts_unknown and any(
            self._runner.looks_risky(gap.join(texts(self.strings)), self._scope) for gap in "\n "
        ):
            self.found["unread"] = []

    def note(self, call: OutsideCall) -> bool:
        """Whether the call is one of note."""
        signature = f"{call.name}({','.join(map(_outline, [*call.arguments, *filter(None, [call.named])]))})"
        if not _any_call(self._scope.language).search(signature):
            return False
        self._runner.tick(_WORK_OF_A_CALL)
        for key, patterns in _calls(self._scope.language).items():
            if found := next(filter(None, (each.search(signature) for each in patterns)), None):
                receiver = [call.receiver] if "on" in found.re.groupindex else []
                by_name = [
                    value for name, value in call.named.items() if name in ("path", "args", "file", "url")
                ]
                if self._note(key, call, [*receiver, *call.arguments, *by_name] or [UNKNOWN]):
                    line = self._scope.source[slice(*call.span)].partition("\n")[0][:_LONGEST_LINE]
                    self._add("lines", Word(line))
                if key not in ("requests", "queries"):
                    break
        return True

    def _note(self, key: str, call: OutsideCall, given: list[Value]) -> bool:
        """Whether its line is worth showing."""
        match key:
            case "runs":
                self._run(call, given[1:] if call.name.startswith("os.exec") else given)
                return False
            case "queries":
                return self._query(call, given[0])
            case "requests":
                return self._request(call, given)
            case "opens":
                mode = as_word(call.named.get("mode", [*given, Word("")][1])).text
                if not set(mode) & set("wax+"):
                    return False
                self._add("writes" if "w" in mode else "appends", self._path(given[0]))
            case "writes" | "appends":
                self._add(key, self._path(given[0]))
            case "copies" | "moves":
                if key == "moves":
                    self._add("moves", self._path(given[0]))
                self._add("writes", self._path([*given, UNKNOWN][1]))
            case "deletes-tree" | "deletes-file":
                return self._delete(key, call, given[0])
            case _:
                self.found[key] = []
        return True

    def _add(self, key: str, word: Word) -> None:
        self.found.setdefault(key, []).append((0, word))

    def _path(self, value: Value) -> Word:
        word, scope = as_word(value), self._scope
        word = word.doubted() if word.text.startswith(("~", "$", "%")) else word
        return word if scope.cwd == self._first_cwd else resolve(word, scope.cwd, self._runner.disk)

    def _delete(self, key: str, call: OutsideCall, given: Value) -> bool:
        # Under a condition, a loop takes only some of the names that fit its pattern.
        paths = [self._path(each) for each in (given if isinstance(given, list) else [given])]
        paths = [each.doubted() if each.glob and call.is_undecided else each for each in paths]
        if self._runner.is_committed:
            paths = [each for each in paths if each.known]
        for path in paths:
            self.found[key] = []
            self._add("deletes", path)
            if key == "deletes-file" and call.is_in_loop and not path.known:
                self.found["deletes-many"] = []
        return bool(paths)

    def _query(self, call: OutsideCall, sql: Value) -> bool:
        if not isinstance(sql, Word):
            self.found["unsure"] = []
            return False
        found = read_inline(self._runner, self._scope.enter(sql, "sql", call.span))
        effects = found.keys() - {"strings", "lines"}
        self.found |= {key: [] for key in effects}
        if (
            effects
            and isinstance(call.receiver, Name)
            and "sqlite" in call.name.lower()
            and call.receiver.subject
        ):
            self._add("database", self._path(call.receiver.subject))
        return "destroys-database" in effects

    def _request(self, call: OutsideCall, given: list[Value]) -> bool:
        nested = (
            each
            for value in [*given, call.named]
            for each in (value.values() if isinstance(value, dict) else [value])
        )
        strings = [each.text for each in nested if isinstance(each, Word)]
        client, _, method = call.name.rpartition(".")
        is_web = client in ("requests", "httpx", "axios", "got", "ky", "superagent") or any(
            text.startswith(("http://", "https://")) for text in strings[:1]
        )
        deletes = (method == "delete" and is_web) or "DELETE" in map(str.upper, strings)
        if deletes := deletes and not any(map(_LOOPBACK.search, strings)):
            self.found["deletes-hosted-data"] = []
        return deletes

    def _run(self, call: OutsideCall, given: list[Value]) -> None:
        settings = next((each for each in given if isinstance(each, dict)), call.named)
        if isinstance(given[0], list):
            given = given[:1]
        parts = (each for value in given for each in (value if isinstance(value, list) else [value]))
        words = [as_word(each) for each in parts if not isinstance(each, dict)]
        if not words or not words[0].text.replace(UNKNOWN_WORD.text, "").strip():
            self._starts_unknown = True
            self.found["unsure"] = []
            return
        inner = self._scope.child()
        inner.runs, inner.chained = Runs.MAYBE if call.is_undecided else inner.runs, False
        if settings.get("cwd") is not None:
            folder = resolve(as_word(settings["cwd"]), inner.cwd, self._runner.disk)
            inner.cwd = folder if folder.doubt < Doubt.UNKNOWN else NOWHERE
        if isinstance(given[0], list) or (len(words) > 1 and " " not in words[0].text):
            self._runner.run(Command(words, [call.span] * len(words), call.span), inner)
        else:
            self._runner.read(
                inner.enter(words[0], "cmd" if self._runner.place.windows else "bash", call.span)
            )


def _outline(value: Value) -> str:
    """An argument as the patterns see it: `"`, `[]`, the keys of a table that are not off, or a name."""
    if isinstance(value, dict):
        return "{" + " ".join(key[:40] for key, each in list(value.items())[:20] if each is not False) + "}"
    return (
        '"'
        if isinstance(value, Word)
        else "[]"
        if isinstance(value, list)
        else value.text
        if isinstance(value, Name)
        else "_"
    )
