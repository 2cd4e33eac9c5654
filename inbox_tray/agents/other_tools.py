"""Tools that are not known, such as an MCP server's: what their names say, and what their arguments carry.

Whatever has a counterpart in a shell is spelled as that command, so that the catalogue alone judges it.
"""

import re
import shlex
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple, cast

from inbox_tray.agents.tool_names import ToolName, word_table, words_of
from inbox_tray.call import FileChange, Language, Script
from inbox_tray.support.masking import mask
from inbox_tray.support.place import Place, is_absolute
from inbox_tray.support.sql import select_pattern

_GIT_OPTIONS = {"force": "--force", "force_with_lease": "--force", "hard": "--hard", "delete": "--delete"}

_STARTS_AS_SQL = re.compile(
    r"(?:\s|--[^\n]*\n|/\*.*?\*/)*+"
    r"(?:select|with|insert|update|delete|drop|truncate|alter|create|begin|start|set|use|do|match|pragma|explain)\b",
    re.IGNORECASE | re.DOTALL,
)
_RUNS_A_QUERY = ("run sql", "run query", "execute sql", "execute query")
_STARTS_AS_MUTATION = re.compile(r"\s*mutation\b")
_HOLDS_CODE = re.compile(
    r"(?:(?!old_|new_)\w+_)?(?:code|script)|expression|snippet|python|javascript|js|ruby"
)
_MAY_HOLD_CODE = ("source", "src", "cell", "program")  # or a path, or a name
_IS_CODE = re.compile(r"""^(?:from [\w.]+ )?import \w|[\w)]\.\w+\(["'\[]""", re.MULTILINE)
_MAY_BE_CODE = re.compile(r"[\s(]|\w\.\w")  # unlike a country's code or a coupon's
_LOOKS_LIKE_JAVASCRIPT = re.compile(r"\brequire\(|\b(?:const|let|var) \w|\wSync\(|=>|\b(?:fs|Deno|Bun)\.")


class ToolReading(NamedTuple):
    effects: frozenset[str] = frozenset()
    carried: tuple[Script | FileChange, ...] = ()
    uses_cwd: bool = False
    """Whether what it carries would mean something else in another directory."""
    looks_up: bool = False


def read(tool: str, args: Mapping[str, Any], place: Place) -> ToolReading:
    return _Tool(tool, args, place).read()


def is_plain_request(args: Mapping[str, Any]) -> bool:
    """Whether a fetch or a search only asks the web for something, and takes no secret there."""
    url, sent = str(args.get("url") or "https://"), f"{args.get('url')} {args.get('query')}"
    return (
        str(args.get("method") or "GET").upper() in ("GET", "HEAD")
        and not args.get("body")
        and (url.lower().startswith(("https://", "http://")) or ":" not in url)
        and mask(sent) == sent
    )


def typed_sql(text: str) -> tuple[Script, ...]:
    """What is typed into a terminal may go to a database client."""
    return (Script(text, "sql"),) if _STARTS_AS_SQL.match(text) else ()


class _Tool:
    def __init__(self, tool: str, args: Mapping[str, Any], place: Place) -> None:
        self._place = place
        self._args = _by_plain_name(args)
        # A gateway to other tools names the real one in an argument.
        if "tool" in words_of(tool) and (inner := self._text("tool", "tool_name", "tool_slug", "name")):
            tool = inner
        # Some servers put every argument inside one object.
        for name in ("argument", "arg", "param", "parameter", "input", "request", "option"):
            if isinstance(inside := self._args.get(name), dict):
                self._args = self._args | _by_plain_name(inside)
        action = "" if self._text("url") else self._text(*_names("action"))
        self._name = ToolName.read(tool, action)
        self._action = action

    def read(self) -> ToolReading:
        if self._name.only_mentions or self._args.get("dry_run") is True:
            return ToolReading(looks_up=self._looks_up())
        code, git, files = (*self._commands(), *self._code()), (*self._git(),), (*self._files(),)
        carried = (*self._queries(), *code, *self._requests(), *git, *files)
        names_relative_path = files and not all(
            map(is_absolute, self._texts(*_names("path", "source", "destination")))
        )
        effect = None if git or files else self._name.effect(self._args)
        return ToolReading(
            frozenset({effect} if effect else ()),
            carried,
            uses_cwd=bool(code or git or names_relative_path),
            looks_up=not (effect or files) and self._looks_up(),
        )

    def _looks_up(self) -> bool:
        if any(self._args.get(name) for name in _names("acting", "command")):
            return False
        if self._action and not ToolName.read(self._action).looks_up:
            return False
        if not is_plain_request(self._args | {"method": None} if self._action else self._args):
            return False
        queries = list(self._texts(*_names("sql")))
        if any(map(_STARTS_AS_MUTATION.match, queries)):
            return False
        name = self._name
        is_database = name.has(word_table()["servers"]["databases"]) or name.words[-1:] == ("query",)
        if queries and (is_database or any(self._queries())) and not name.says("search doc documentation"):
            is_for_queries = name.looks_up or " ".join(name.words[-2:]) in _RUNS_A_QUERY
            return is_for_queries and all(re.fullmatch(select_pattern(), each) for each in queries)
        return name.looks_up and name.words[-1:] != ("query",)

    def _text(self, *names: str) -> str:
        return next(self._texts(*names), "")

    def _texts(self, *names: str) -> Iterator[str]:
        for name in names:
            value = self._args.get(name)
            for each in value if isinstance(value, list) else [value]:
                if isinstance(each, str) and each:
                    yield each

    def _is_elsewhere(self) -> bool:
        return any(name in self._args for name in _names("elsewhere"))

    def _queries(self) -> Iterator[Script]:
        if not self._name.has("doc documentation search"):
            for text in self._texts(*_names("sql", "command")):
                yield from typed_sql(text)
        if self._name.language == "mongo":
            yield from (Script(text, "mongo") for text in self._texts("query", *_names("command")))
        if self._name.has("redis valkey"):
            yield from (Script(text, "redis") for text in self._texts("query", *_names("command")))

    def _commands(self) -> Iterator[Script]:
        name = self._name
        lines = list(self._texts(*_names("command"), *(_names("typed") if name.language == "bash" else ())))
        is_listed = any(isinstance(self._args.get(each), list) for each in _names("command"))
        if is_listed and lines and " " not in lines[0]:
            lines = [shlex.join(lines), *lines]  # the words of one command, or a command each
        if words := shlex.join(self._texts("arg", "argument", "argv")):
            lines = [f"{line} {words}" for line in lines or [""]]
        for line in lines:
            yield self._shell(line)
            # A tool for one program often leaves out that program's name.
            for program in word_table()["servers"]["programs"].split():
                if name.has(program):
                    yield self._shell(f"{program} {line}")

    def _shell(self, line: str) -> Script:
        if directory := self._text(*_names("directory")):
            line = f"cd {shlex.quote(directory)}\n{line}"
        if self._name.has("ssh"):
            return Script(shlex.join(("ssh", "host", line)), "bash")
        if self._name.has("sandbox container pod e2b") and self._name.says("exec execute run"):
            return Script(shlex.join(("docker", "exec", "it", "sh", "-c", line)), "bash")
        return Script(line, "pwsh" if self._name.language == "pwsh" else "bash")

    def _code(self) -> Iterator[Script]:
        name = self._name
        runs = name.says(word_table()["verbs"]["runs_code"])
        if name.has("browser page playwright puppeteer chrome") or (
            name.says(word_table()["verbs"]["keeps_code"]) and not runs
        ):
            return
        named = ToolName.read(self._text("language", "lang", "runtime")).language
        arguments = [each for each in _MAY_HOLD_CODE if any(map(_IS_CODE.search, self._texts(each)))]
        for argument in (*filter(_HOLDS_CODE.fullmatch, self._args), *arguments):
            for text in self._texts(argument):
                if not (runs or _MAY_BE_CODE.search(text)):
                    continue
                language = ToolName.read(argument).language or named or name.language
                language = language or _likely_language(argument, text)
                yield self._shell(text) if language == "bash" else Script(text, cast("Language", language))

    def _requests(self) -> Iterator[Script]:
        address = self._text("url", "endpoint", "path") or "https://service"
        if address.startswith("/"):
            address = f"https://service{address}"
        if self._text("url") and (method := self._text("method")):
            body = self._text("body", "data") or "{}"
            yield Script(shlex.join(("curl", "-X", method, address, "--data-raw", body)), "bash")
        for text in self._texts("query", "mutation", "document"):
            if _STARTS_AS_MUTATION.match(text):
                yield Script(shlex.join(("curl", address, "--data-raw", text)), "bash")

    def _git(self) -> Iterator[Script]:
        words = self._name.words
        if "git" not in words[:-1] or self._is_elsewhere():
            return
        subcommand = words[len(words) - words[::-1].index("git") :][:2]
        options = [option for name, option in _GIT_OPTIONS.items() if self._args.get(name) is True]
        mode = self._text("mode", *_names("action"))
        if mode in _GIT_OPTIONS:
            options.append(_GIT_OPTIONS[mode])
        elif mode.isalpha():
            options.append(mode)
        operands = self._texts("branch", "branch_name", "name", "target", "ref")
        yield self._shell(shlex.join(("git", *subcommand, *options, *operands)))

    def _files(self) -> Iterator[Script | FileChange]:
        name = self._name
        if name.only_reads or name.has(word_table()["servers"]["hosted"]) or self._is_elsewhere():
            return
        if not name.has("file filesystem fs directory dir folder path block content symbol line text"):
            return
        source, destination = self._text(*_names("source", "path")), self._text(*_names("destination"))
        if source and destination and name.says("move rename mv copy cp"):
            program = "cp" if name.says("copy cp") else "mv"
            yield self._shell(shlex.join((program, "--", *map(self._place.resolve, (source, destination)))))
            return
        for path in map(self._place.resolve, self._texts(*_names("path"))):
            if name.says("delete remove rm unlink") and not name.says("line symbol block content text"):
                is_tree = name.says("directory dir folder") or self._args.get("recursive") is True
                yield Script(shlex.join(("rm", "-r" if is_tree else "-f", "--", path)), "bash")
            elif name.says("write create save overwrite") and self._text("mode") != "append":
                yield FileChange(path, self._text("content", "text"))
            elif name.says("write edit append replace insert update patch modify delete remove"):
                yield FileChange(path)


def _likely_language(argument: str, text: str) -> str:
    if _LOOKS_LIKE_JAVASCRIPT.search(text) and not text.startswith("#!"):
        return "javascript"
    return "bash" if argument.endswith("script") and not text.startswith(("import ", "from ")) else "python"


@cache
def _names(*kinds: str) -> tuple[str, ...]:
    """What tools call these kinds of argument."""
    return tuple(name for kind in kinds for name in word_table()["arguments"][kind].split())


def _by_plain_name(args: Mapping[str, Any]) -> dict[str, Any]:
    """`filePaths` and `file_path` are both `file_path`."""
    return {"_".join(words_of(name)): value for name, value in args.items()}
