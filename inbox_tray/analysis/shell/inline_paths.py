"""Works out a path that code builds from its own location, such as `Path(__file__).parent / "data"`."""

import posixpath
from collections.abc import Callable
from dataclasses import dataclass

_OWN_FILE = frozenset({"__file__", "__filename", "__FILE__", "import.meta.url"})
_OWN_FOLDER = frozenset({"__dirname", "__dir__", "__DIR__", "import.meta.dirname", "import.meta.dir"})
_CURRENT = frozenset({"os.getcwd", "process.cwd", "Path.cwd", "Dir.pwd"})
# None of these changes which file is meant.
_NEUTRAL = frozenset(
    {"os", "path", "pathlib", "Path", "File", "str", "join", "joinpath", "resolve", "absolute", "abspath"}
    | {"realpath", "normpath", "fileURLToPath", ""}
)
_DEEPEST = 4


@dataclass(frozen=True, slots=True)
class PathReader:
    """Reads the tokens of `inline`, in which a string is a number in quotes."""

    script: str
    cwd: str
    string: Callable[[str], str | None]
    """The text of a string that is known."""
    definition: Callable[[str], list[str] | None]
    """The tokens of a name that is assigned once."""

    def read(self, tokens: list[str], depth: int = 0) -> str | None:
        """None unless every token is understood."""
        path = ""
        is_dirname: list[bool] = []
        for before, token in zip(["", *tokens], tokens, strict=False):
            if token == "(":
                is_dirname.append(before.endswith("dirname"))
            elif token == ")":
                path = _parent(path) if is_dirname and is_dirname.pop() else path
            elif token.isdecimal() and before == "[":  # `parents[1]`
                path = _parent(path, int(token))
            elif token[0] == '"':
                if (text := self.string(token)) is None:
                    return None
                path = path + text if before in ("+", ".") else posixpath.join(path, text)
            elif token not in ",/+.[]":
                if (longer := self._name(token, path, depth)) is None:
                    return None
                path = longer
        return path

    def _name(self, token: str, path: str, depth: int) -> str | None:
        for names, start in (
            (_OWN_FILE, self.script),
            (_OWN_FOLDER, _parent(self.script)),
            (_CURRENT, self.cwd),
        ):
            if token in names:
                return None if path else start
        head, *members = parts = token.split(".")
        if depth < _DEEPEST and (defined := self.definition(head)):
            if (value := self.read(defined, depth + 1)) is None:
                return None
            path, parts = posixpath.join(path, value), members
        for part in parts:
            if part in ("parent", "parents"):
                path = _parent(path)
            elif part not in _NEUTRAL and (part != "dirname" or path):
                return None
        return path


def _parent(path: str, levels: int = 1) -> str:
    return posixpath.normpath(path + "/.." * levels)
