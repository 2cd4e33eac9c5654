"""The values that Python's and JavaScript's own libraries give: paths, texts, lists, arguments, variables."""

import ast
import operator
import posixpath
import re
from collections.abc import Sequence
from itertools import accumulate
from operator import itemgetter
from typing import Any, NamedTuple

from inbox_tray.analysis.shell.model import (
    LOADED,
    NOWHERE,
    TEMPORARY_NAME,
    Runner,
    Scope,
    arguments_of,
    value_of,
)
from inbox_tray.analysis.shell.targets import resolve
from inbox_tray.analysis.shell.words import Doubt, Word, join, texts, unknown
from inbox_tray.support.place import is_absolute


class Name(NamedTuple):
    """Something from outside the program, by the names that lead to it."""

    text: str
    is_result: bool = False
    subject: Word | None = None
    """The first text that was passed on the way, such as the file of `sqlite3.connect`."""


Value = Any
"""A `Word`, a `Name`, a list, a table, a number, a truth value, None, or a function of the program."""

UNKNOWN = Name("_", is_result=True)
UNKNOWN_WORD = unknown("${_}")
PERHAPS_UNSET = Name("unset", is_result=True)
"""A variable that the program may have loaded. It decides no condition, and still gives way to a default."""

_ENVIRONMENT = ("os.environ", "process.env", "Bun.env")
_IMPORTS = ("require", "import", "__import__", "importlib.import_module")
_HAS_PATH_FUNCTIONS = re.compile(r"|text|os|fs|url|shlex|glob|process|tempfile|util|Deno|.*[pP]ath(?:lib)?")
_JOINS = ("Path", "PurePath", "join", "joinpath", "resolve")
_SAME = re.compile(
    r"str|String|fspath|abspath|absolute|realpath|normpath|normalize|fileURLToPath|as_posix|toString|list|sorted|tuple|quote"
)
_TEMPORARY = re.compile(r"mkdtemp(?:Sync)?|makeTempDir(?:Sync)?|TemporaryDirectory")
_FILE_TESTS = {"exists": "e", "existsSync": "e", "isdir": "d", "is_dir": "d", "isfile": "f", "is_file": "f"}
_COMPARISONS = {ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge}
_LOADS_VARIABLES = re.compile(r"dotenv|loadEnv|environ\.(?:setdefault|update)")
_MAKES_FILES = re.compile(r"mkdir|makedirs|write|copy|touch|rename|move|extract|open")
_LONGEST_LIST = 1000


def as_word(value: Value) -> Word:
    return value if isinstance(value, Word) else Word(str(value)) if type(value) is int else UNKNOWN_WORD


def truth(value: Value) -> bool | None:
    if isinstance(value, Word):
        return bool(value.text) if value.known else None
    if isinstance(value, list | dict):  # an empty one may have been filled unseen, and is true in JavaScript
        return (bool(value) and all(map(_is_known, value))) or None
    return None if isinstance(value, Name) else bool(value)


def some_of(values: Sequence[Value]) -> list[Value]:
    """For a list that holds only some of these, or more."""
    return [*(each.doubted() if isinstance(each, Word) and each.glob else each for each in values), UNKNOWN]


def _is_known(value: Value) -> bool:
    return value.known and not value.glob if isinstance(value, Word) else not isinstance(value, Name)


class Library:
    def __init__(self, runner: Runner, scope: Scope) -> None:
        self._runner, self._scope, self._given = runner, scope, arguments_of(scope)
        self._file = (
            resolve(scope.variables["0"], scope.cwd, runner.disk) if "0" in scope.variables else UNKNOWN_WORD
        )
        self._options: list[tuple[list[str], dict[str, Value]]] = []
        self._has_made_files = False

    def note_change(self, owner: Value) -> None:
        if isinstance(owner, Name) and owner.text in _ENVIRONMENT:
            self._scope.assign(LOADED, NOWHERE)

    def is_named(self, command: str) -> bool:
        """Whether the arguments may name it."""
        return self._given is None or command.replace("_", "-") in (
            each.text.replace("_", "-") for each in self._given
        )

    def may_call_back(self, callee: Name) -> bool:
        """Not for a subcommand that the arguments do not name."""
        is_subcommand = ".add_parser" in callee.text or ".command" in callee.text
        return not (is_subcommand and callee.subject) or self.is_named(callee.subject.text.partition(" ")[0])

    def builtin(self, name: str) -> Value:
        if name in ("__file__", "__filename"):
            return self._file
        return {"__name__": Word("__main__"), "__dirname": _parent(self._file), "undefined": None}.get(
            name, Name(name)
        )

    def member(self, owner: Value, name: str) -> Value:
        if isinstance(owner, dict):
            return owner.get(name, Name(f"table.{name}"))
        if isinstance(owner, list):
            return self._length(owner) if name == "length" else Name(f"list.{name}")
        if isinstance(owner, Word):
            if name == "parents":
                return list(accumulate(range(5), lambda path, _: _parent(path), initial=_parent(owner)))
            is_same = name == "pathname" or (name == "name" and TEMPORARY_NAME in owner.text)
            return _parent(owner) if name == "parent" else owner if is_same else Name(f"text.{name}")
        if not isinstance(owner, Name):
            return Name(f"_.{name}")
        if owner.text == "process.env":
            return self._variable(Word(name))
        match path := f"{owner.text[-200:]}.{name}":
            case "sys.argv" | "process.argv" if self._given is not None:
                return [*[Word("node")] * (path == "process.argv"), self._file, *self._given]
            case "sys.executable" | "process.execPath":
                return Word("python" if path == "sys.executable" else "node")
            case "import.meta.url" | "import.meta.filename":
                return self._file
            case "import.meta.dirname" | "import.meta.dir":
                return _parent(self._file)
        return owner if name in ("default", "promises") else Name(path, subject=owner.subject)

    def item(self, owner: Value, key: Value) -> Value:
        if isinstance(owner, list) and type(key) is int:
            return (
                owner[key]
                if -len(owner) <= key < len(owner)
                else None
                if all(map(_is_known, owner))
                else UNKNOWN
            )
        if isinstance(owner, Name) and owner.text in _ENVIRONMENT:
            return self._variable(key)
        return self.member(owner, key.text) if isinstance(key, Word) and key.known else UNKNOWN

    def part(self, owner: Value, start: Value, stop: Value = None) -> Value:
        is_known = isinstance(owner, list) and all(
            each is None or type(each) is int for each in (start, stop)
        )
        return owner[start:stop] if is_known else UNKNOWN

    def combine(self, sign: ast.operator, left: Value, right: Value) -> Value:
        if isinstance(sign, ast.Add) and isinstance(left, list):
            return [*left, *(right if isinstance(right, list) else [UNKNOWN])][:_LONGEST_LIST]
        if not (isinstance(left, Word) or isinstance(right, Word)):
            return UNKNOWN
        if isinstance(sign, ast.Mod):
            return _filled(as_word(left), r"%[sd]", right if isinstance(right, list) else [right])
        if isinstance(sign, ast.Div):
            return _joined([left, right])
        return join([as_word(left), as_word(right)]) if isinstance(sign, ast.Add) else UNKNOWN

    def compare(self, sign: ast.cmpop, left: Value, right: Value) -> bool | None:
        if isinstance(sign, ast.In | ast.NotIn):
            if isinstance(right, Name) and right.text in _ENVIRONMENT:
                found = None if not _is_known(value := self._variable(left)) else value is not None
            else:
                fits = (
                    [self.compare(ast.Eq(), left, each) for each in right]
                    if isinstance(right, list)
                    else [None]
                )
                found = True if True in fits else None if None in fits else False
            return None if found is None else found is isinstance(sign, ast.In)
        if (
            not (_is_known(left) and _is_known(right))
            or isinstance(left, list | dict)
            or {type(left), type(right)} == {Word, int}
        ):
            return None
        if type(sign) in _COMPARISONS:
            return _COMPARISONS[type(sign)](left, right) if type(left) is type(right) is int else None
        return bool(left == right) is isinstance(sign, ast.Eq | ast.Is)

    def result(self, callee: Name, receiver: Value, given: list[Value], named: dict[str, Value]) -> Value:
        owner, _, name = callee.text.rpartition(".")
        first = given[0] if given else None
        is_import = callee.text in _IMPORTS and isinstance(first, Word)
        self._has_made_files |= bool(_MAKES_FILES.match(name))
        if _LOADS_VARIABLES.search(as_word(first).text if is_import else callee.text):
            self._scope.assign(LOADED, NOWHERE)
        if is_import and isinstance(first, Word):
            return Name(first.text.removeprefix("node:").removesuffix("/promises"))
        if isinstance(receiver, list):
            return self._of_list(name, receiver, given)
        if isinstance(receiver, dict):
            return _of_table(name, receiver, first)
        if owner == "Object" and isinstance(first, dict):
            return _of_table(name, first, None)
        if callee.text == "getattr" and given[1:]:
            return self.item(first, given[1])
        if callee.text == "enumerate" and isinstance(first, list):
            return [[UNKNOWN, each] for each in first]
        if callee.text in ("os.getenv", "os.environ.get", "Deno.env.get"):
            value, default = self._variable(first), [*given, None, None][1]
            return (
                default
                if value is None or (value is PERHAPS_UNSET and isinstance(default, Word) and default.text)
                else default.doubted()
                if value == UNKNOWN_WORD and isinstance(default, Word)
                else value
            )
        if isinstance(receiver, Word):
            if (text := self._of_text(name, receiver, given)) is not None:
                return text
            given = [receiver, *given]
        if _HAS_PATH_FUNCTIONS.fullmatch(owner) and (found := self._of_paths(name, given)) is not None:
            return found
        if name == "add_argument":
            self._options.append((texts([each for each in given if isinstance(each, Word)]), named))
        elif name == "add_subparsers" and isinstance(named.get("dest"), Word):
            self._options.append(([named["dest"].text], {}))
        elif name == "parse_args" and not given and self._given is not None:
            return self._parse_arguments(self._given)
        subject = first if isinstance(first, Word) and name in ("add_parser", "command") else callee.subject
        return Name(callee.text, True, subject or (first if isinstance(first, Word) else None))

    def _of_list(self, name: str, items: list[Value], given: list[Value]) -> Value:
        match name, given:
            case "append" | "push" | "extend", [*_, last]:
                items[len(items) :] = (
                    (last if isinstance(last, list) else [UNKNOWN]) if name == "extend" else given
                )
                del items[_LONGEST_LIST:]
            case "insert", [int(at), added]:
                items.insert(at, added)
            case "unshift", _:
                items[:] = [*given, *items][:_LONGEST_LIST]
            case "join", [Word(text=separator)]:
                return join([as_word(each) for each in items], separator)
            case "filter", _:
                return some_of(items)
            case "slice", [start, *stop]:
                return self.part(items, start, *stop[:1])
            case "includes", [wanted]:
                return UNKNOWN if (found := self.compare(ast.In(), wanted, items)) is None else found
            case "pop" | "shift" | "remove" | "reverse" | "sort" | "splice" | "insert", _:
                items[:] = [each.doubted() if isinstance(each, Word) else UNKNOWN for each in items]
        return UNKNOWN

    def _of_text(self, name: str, text: Word, given: list[Value]) -> Value:
        match name, given:
            case "join", [list(items)]:
                return join([as_word(each) for each in items], text.text)
            case "split", [] | [Word(text=" ")]:
                return [text.with_text(each) for each in text.text.split()[:_LONGEST_LIST]]
            case "format", _:
                return _filled(text, r"\{[^{}]*\}", given if "{}" in text.text else [])
            case "strip" | "trim", []:
                return text.with_text(text.text.strip())
            case "with_name", [Word() as other]:
                return _joined([_parent(text), other])
        return None

    def _of_paths(self, name: str, given: list[Value]) -> Value:
        """None for any other function."""
        scope, place, first = self._scope, self._runner.place, as_word(given[0]) if given else Word(".")
        if name == "promisify" and given:
            return given[0]
        if name in _JOINS:
            if name == "join" and scope.language == "javascript":  # this one never starts afresh
                return join([as_word(each) for each in given], "/")
            return _joined(given) if given else Word(".")
        if _SAME.fullmatch(name) and given:
            return given[0]
        if _TEMPORARY.fullmatch(name):
            return Word(f"{place.scratch[0]}/{TEMPORARY_NAME}", Doubt.TEMPORARY)
        if name in _FILE_TESTS:
            found = self._runner.exists(first, scope, _FILE_TESTS[name])
            return found or (UNKNOWN if found is None or self._has_made_files else False)
        match name, given:
            case "dirname", _:
                return _parent(first)
            case "URL", [relative, Word() as base]:
                return _joined([_parent(base), relative])
            case "home" | "homedir", _:
                return Word(place.home)
            case "expanduser", _:
                return (
                    first.with_text(place.home + first.text[1:]) if first.text[:2] in ("~", "~/") else first
                )
            case "gettempdir" | "tmpdir", _:
                return Word(place.scratch[0])
            case "getcwd" | "cwd", _:
                return scope.cwd if scope.cwd.text else UNKNOWN
            case "chdir", _:
                folder = resolve(first, scope.cwd, self._runner.disk)
                scope.cwd = folder if folder.doubt < Doubt.UNKNOWN else NOWHERE
            case "len", [list(items)]:
                return self._length(items)
            case "split", [Word()]:
                return self._of_text("split", first, [])
            case "glob" | "iglob" | "rglob" | "iterdir", [_, *pattern]:
                parts = [
                    first,
                    *[Word("**")] * (name == "rglob"),
                    *(pattern[:1] or [Word("*")] * (name == "iterdir")),
                ]
                return [_joined([each for each in parts if isinstance(each, Word | Name)]).unquoted()]
        return None

    def _variable(self, name: Value) -> Value:
        """For a committed program, one that the call does not set is not set."""
        if not (isinstance(name, Word) and name.known):
            return UNKNOWN_WORD
        value = value_of(name.text, self._scope, self._runner.place)
        if value is None and not self._runner.is_committed:
            return UNKNOWN_WORD
        return PERHAPS_UNSET if value is None and LOADED in self._scope.variables else value

    @staticmethod
    def _length(items: list[Value]) -> Value:
        return len(items) if all(map(_is_known, items)) else UNKNOWN

    def _parse_arguments(self, given: Sequence[Word]) -> dict[str, Value]:
        """What argparse makes of them, for plain switches, options and operands."""
        found, words = dict[str, Value](), list(given)
        # An option that is cut short or joined to another may be any switch.
        listed = {flag for flags, _ in self._options for flag in flags}
        is_plain = all(each.text.partition("=")[0] in listed for each in given if each.text[:1] == "-")
        for flags, settings in sorted(
            filter(itemgetter(0), self._options), key=lambda each: each[0][0][:1] != "-"
        ):
            longest = next((each for each in flags if each.startswith("--")), flags[0])
            name = as_word(settings.get("dest", Word(longest.lstrip("-").replace("-", "_")))).text
            action = as_word(settings.get("action", Word(""))).text
            used = next((at for at, each in enumerate(words) if each.text.partition("=")[0] in flags), None)
            if action in ("store_true", "store_false"):
                found[name] = (used is not None) is (action == "store_true") if is_plain else UNKNOWN
            elif not longest.startswith("-"):
                operands = [each for each in words if not each.text.startswith("-")]
                is_single = as_word(settings.get("nargs", Word("?"))).text == "?"
                found[name] = (
                    (operands[0] if is_single else operands) if operands else settings.get("default")
                )
                words = [each for each in words if each not in operands[:1]]
            elif used is None:
                found[name] = found.get(name, settings.get("default"))
            elif "=" in (word := words.pop(used)).text:
                found[name] = word.with_text(word.text.partition("=")[2])
            else:
                found[name] = words.pop(used) if words[used:] and not action else UNKNOWN
        return found


def _of_table(name: str, table: dict[str, Value], key: Value) -> Value:
    match name:
        case "get" if isinstance(key, Word) and key.known:
            return table.get(key.text, UNKNOWN)
        case "keys":
            return some_of(list(map(Word, table)))
        case "values":
            return some_of(list(table.values()))
        case "items" | "entries":
            return some_of([[Word(each), value] for each, value in table.items()])
        case "update" | "assign":
            table.clear()
    return UNKNOWN


def _parent(path: Word) -> Word:
    folder, name = posixpath.split(path.text.rstrip("/"))
    if not path.known or name in ("", ".", ".."):
        return join([path, Word("..")], "/")
    return path.with_text(folder or ".")


def _joined(parts: Sequence[Value]) -> Word:
    """It starts afresh at a part that is a whole path."""
    words = [as_word(each) for each in parts]
    start = max((at for at, each in enumerate(words) if is_absolute(each.text)), default=0)
    return join(words[start:], "/")


def _filled(template: Word, hole: str, values: Sequence[Value]) -> Word:
    pieces, fillings = re.split(hole, template.text), [*map(as_word, values)]
    fillings += [UNKNOWN_WORD] * len(pieces)
    parts = [
        each
        for piece, filling in zip(pieces, fillings, strict=False)
        for each in (template.with_text(piece), filling)
    ]
    return join(parts[:-1])
