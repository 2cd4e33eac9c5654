"""The three kinds of pattern in a rule: regular expressions, globs for names, and globs for paths."""

import fnmatch
import re
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

from inbox_tray.support.models import Invalid
from inbox_tray.support.text import Text

if TYPE_CHECKING:
    import regex

Fits = Callable[[str], object]

_SPACES = r"\s\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff"
_JAVASCRIPT_TOKEN = re.compile(r"\\k<\w+>|\\.|\[(?:\\.|[^\]\\])*\]|\{\d+(?:,\d*)?\}|.", re.DOTALL)
_IN_PYTHON = {
    "$": r"\Z",
    ".": r"[^\n\r\u2028\u2029]",
    "{": r"\{",
    "[^]": r"[\s\S]",
    "[]": "(?!)",
    r"\s": f"[{_SPACES}]",
    r"\S": f"[^{_SPACES}]",
}
_IN_A_CLASS = {r"\s": _SPACES, "[": r"\["}
# The engine writes counted repeats out when it compiles, and nested ones multiply.
_MOST_REPEATS = 100_000


@lru_cache(maxsize=2048)
def compile_regex(source: str) -> "regex.Pattern[str]":
    """Compile a pattern that was written for JavaScript, so that it means the same."""
    import regex

    tokens = _JAVASCRIPT_TOKEN.findall(source)
    try:
        if _repeats(tokens) > _MOST_REPEATS:
            raise Invalid(Text("This regular expression repeats too much. Use smaller counts."))
        return regex.compile("".join(map(_in_python, tokens)), regex.ASCII)
    except (regex.error, RecursionError) as error:
        cause = getattr(error, "msg", error)
        raise Invalid(Text("This is not a valid regular expression: {cause}.", cause=cause)) from None


def _in_python(token: str) -> str:
    if token in _IN_PYTHON:
        return _IN_PYTHON[token]
    if token.startswith(r"\k<"):
        return f"(?P={token[3:-1]})"
    if token.startswith("["):
        return "[" + re.sub(r"\\.|\[", lambda found: _IN_A_CLASS.get(found[0], found[0]), token[1:])
    return token


def _repeats(tokens: list[str]) -> int:
    """How many atoms the pattern has once its counted repeats are written out."""
    sizes, last = [0], 0
    for token in tokens:
        if token == "(":
            sizes.append(0)
        elif token.startswith("{") and token != "{":
            sizes[-1] += last * int(token[1:-1].partition(",")[0])
        else:
            last = sizes.pop() if token == ")" and len(sizes) > 1 else 1
            sizes[-1] += last
    return sum(sizes)


@lru_cache(maxsize=2048)
def name_globs(globs: tuple[str, ...]) -> Fits:
    """Whether a name fits any of the globs, ignoring case."""
    return re.compile("|".join(map(fnmatch.translate, globs)) or "(?!)", re.IGNORECASE).match


@lru_cache(maxsize=2048)
def path_globs(globs: tuple[str, ...], home: str, windows: bool) -> Fits:
    """Whether a resolved path fits any of the globs. `folder/**` also fits the folder itself."""
    from wcmatch import glob

    patterns = []
    for each in globs:
        pattern = each.replace("\\", "/").removeprefix("./")
        if pattern == "~" or pattern.startswith("~/"):
            pattern = glob.escape(home, unix=True) + pattern[1:]
        pattern = re.sub(r"(?<![^/])\*\*(?=[^/*])", "**/*", pattern)  # `**.pem` crosses folders too
        patterns += [pattern, "/" + pattern] if pattern.startswith("**") else [pattern]
    flags = glob.GLOBSTAR | glob.DOTGLOB | glob.FORCEUNIX | (glob.IGNORECASE if windows else 0)
    fits = glob.compile(patterns, flags=flags, limit=0).match
    return lambda path: fits(path + "/")


@lru_cache(maxsize=2048)
def plain_parts(globs: tuple[str, ...]) -> tuple[str, ...]:
    """For each glob, text in lower case that every path that fits it must hold. It may be empty."""
    parts = (re.split(r"[*?~/\\]|[^ -~]|\[.*|^\.", each.lower()) for each in globs)
    return tuple(max(each, key=len) for each in parts)
