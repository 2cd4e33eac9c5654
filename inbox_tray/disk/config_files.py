"""Values from the manifests and settings files of an agent's tools. They are parsed, and never run.

A value that a file takes from a variable comes back as `${NAME}`, and one that it computes as `COMPUTED`.
"""

import ast
import configparser
import os
import re
import tomllib
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from inbox_tray.disk.disk import Disk
from inbox_tray.disk.files import is_local
from inbox_tray.support import jsonc

COMPUTED = "${_}"

_LARGEST = 500_000
_ASSIGNMENT = re.compile(
    r"^[ \t]*(?:export[ \t]+)?([\w.@:/-]+)[ \t]*=[ \t]*"
    r"""(?:"([^"]*)"|'([^']*)'|([^\n]*))""",
    re.MULTILINE,
)
_ERB = re.compile(r"<%.*?%>")
_ERB_VARIABLE = re.compile(r"""<%= *ENV(?:\[|\.fetch\()["'](\w+)["'][\])] *%>""")
_PYTHON_VARIABLE = re.compile(
    r"(?:os\.)?(?:environ\.get|environ|getenv|env|env\.str|config)[(\[]'(\w+)'[)\]]"
)
_PYTHON_ADDRESS = re.compile(r"(?:dj_database_url\.config|env\.db|env\.db_url)\((?:'(\w+)')?(?!.*\benv=)")


class Unreadable(Exception):
    """The file is there, and what it says is not known."""


class ConfigFiles:
    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._parsed: dict[tuple[str, str], object] = {}

    def find(self, path: str) -> list[str]:
        """The files that a resolved path names. It may hold a glob."""
        if not is_local(path):
            return []
        found = self._disk.expand(path) if "*" in path else [self._disk.local(path)]
        return sorted(each.as_posix() for each in found if each.is_file())

    def find_above(self, folder: str, name: str) -> list[str]:
        """In the folder or the nearest above it, as far as the repository's root."""
        while is_local(folder):
            if (found := self.find(f"{folder}/{name}")) or os.path.lexists(f"{folder}/.git"):
                return found
            folder = folder.rpartition("/")[0]
        return []

    def value(self, path: str, layout: str, keys: Sequence[str] = ()) -> object:
        """None where the file does not have it. In a list, a key picks the entry of that `name`."""
        if (path, layout) not in self._parsed:
            self._parsed[path, layout] = self._parse(path, layout)
        found = self._parsed[path, layout]
        for key in keys:
            if isinstance(found, list):
                found = next(
                    (each for each in found if isinstance(each, dict) and each.get("name") == key), None
                )
            elif found != COMPUTED:
                found = found.get(key) if isinstance(found, dict) else None
        return found

    def _parse(self, path: str, layout: str) -> object:
        try:
            content = self._disk.read(Path(path), _LARGEST + 1)
            if len(content) > _LARGEST:
                raise Unreadable
            return _PARSERS[layout](content.decode("utf-8-sig").replace("\r\n", "\n"))
        except (OSError, ValueError, SyntaxError, RecursionError, configparser.Error):
            raise Unreadable from None  # a parser's message may quote a secret


def _assignments(text: str) -> dict[str, str]:
    """As in `.env` and `.npmrc`."""
    found = _ASSIGNMENT.findall(text)
    return {name: double or single or bare.partition(" #")[0].strip() for name, double, single, bare in found}


def _ini(text: str) -> dict[str, dict[str, str]]:
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    parser.read_string(text)
    return {name: dict(section) for name, section in parser.items()}


def _yaml(text: str) -> object:
    """Rails fills in ERB before it reads its YAML."""
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    parser = YAML(typ="safe")
    parser.allow_duplicate_keys = True
    try:
        return parser.load(_ERB.sub(COMPUTED, _ERB_VARIABLE.sub(r"${\1}", text)))
    except (YAMLError, TypeError):
        raise Unreadable from None


def _python(text: str) -> dict[str, object]:
    """The names that a module sets once, at its top, and does not mention again."""
    with warnings.catch_warnings(action="ignore"):
        module = ast.parse(text)
    nodes = list(ast.walk(module))
    mentions = [node.id for node in nodes if isinstance(node, ast.Name)]
    last_import = max(
        (node.lineno for node in nodes if isinstance(node, ast.alias) and node.name == "*"), default=0
    )
    found: dict[str, object] = dict.fromkeys(mentions, COMPUTED)
    for node in module.body:
        match node:
            case ast.Assign(targets=[ast.Name(id=name)]) if (
                mentions.count(name) == 1 and node.lineno > last_import
            ):
                found[name] = _python_value(node.value)
    return found


def _python_value(node: ast.expr) -> object:
    match node:
        case ast.Constant(value=value) | ast.BinOp(
            ast.Name(id="BASE_DIR"), ast.Div(), ast.Constant(value=value)
        ):
            return value
        case ast.Dict(keys=keys, values=values) if all(isinstance(key, ast.Constant) for key in keys):
            return {
                _python_value(key): _python_value(each) for key, each in zip(keys, values, strict=True) if key
            }
    written = ast.unparse(node)
    if found := _PYTHON_ADDRESS.match(written):
        return {"URL": f"${{{found[1] or 'DATABASE_URL'}}}"}
    return f"${{{found[1]}}}" if (found := _PYTHON_VARIABLE.fullmatch(written)) else COMPUTED


_PARSERS: Mapping[str, Callable[[str], Any]] = {
    "assignments": _assignments,
    "ini": _ini,
    "json": jsonc.loads,
    "python": _python,
    "text": str.strip,
    "toml": tomllib.loads,
    "yaml": _yaml,
}


_SETTING = re.compile(r"^[ \t]*(\w+)[ \t=]+([^#\n]*)", re.MULTILINE)
_DEEPEST = 4


def real_host(alias: str, path: str, home: str, files: ConfigFiles) -> tuple[str, str] | None:
    """With the file that gives it. As in ssh, the first `HostName` that applies wins."""
    return next(_host_names(alias, path, home, files, 0), None)


def _host_names(
    alias: str, path: str, home: str, files: ConfigFiles, depth: int
) -> Iterator[tuple[str, str]]:
    applies: bool | None = True
    for written, value in _SETTING.findall(str(files.value(path, "text"))):
        key, words = written.lower(), value.replace('"', "").split()
        if key == "host":
            excluded = any(fnmatchcase(alias, word[1:]) for word in words if word.startswith("!"))
            applies = not excluded and any(fnmatchcase(alias, word) for word in words)
        elif key == "match":
            applies = None
        elif key in ("hostname", "include") and words and applies is not False:
            if applies is None or depth > _DEEPEST:
                raise Unreadable
            if key == "hostname":
                yield words[0].replace("%h", alias), path
                return
            for word in words:
                for included in files.find(
                    re.sub(r"^~|^(?!/|\w:)", lambda at: home if at[0] else f"{home}/.ssh/", word)
                ):
                    yield from _host_names(alias, included, home, files, depth + 1)
