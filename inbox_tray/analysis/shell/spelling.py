"""One spelling for lines that mean the same, so that an approval fits a retry that was typed differently.

Only what surely changes nothing is evened out. Any other difference stays, and the retry is queued.
"""

import re
import shlex
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from tree_sitter import Node

from inbox_tray.analysis.shell import bash_tree
from inbox_tray.analysis.shell.words import TooMuch
from inbox_tray.call import Script

_LONGEST = 200_000
_MOST_WORK = 5000
_GROUPS = frozenset({"program", "list", "pipeline", "redirected_statement", "command"})
_OPERATORS = frozenset({"&&", "||", "|", ";", "&"})
_BLANK = re.compile(r"[ \t]+(?:\\\n[ \t]*)*")
# No part of it is expanded, by bash or by zsh.
_LITERAL = re.compile(r"""(?!=)(?:[\w@%+=:,./-]|\\[^\n]|'[^']*'|"[^"$`\\!]*")++""")
# These see the directory that `cd` left.
_LOOKS_BACK = re.compile(r"OLDPWD|~-|\b(?:cd|pushd|Set-Location)\s+-(?![\w-])|%CD%", re.IGNORECASE)
_WINDOWS_CD = {
    "pwsh": re.compile(
        r"""\s*(?:cd|Set-Location)[ \t]+"""
        r"""(?:'([^'*?\[\n]+)'|"([^"$`*?\[\n]+)"|(~|(?:~[/\\]|[\w./\\])[\w./\\:-]*))[ \t]*&&\s*""",
        re.IGNORECASE,
    ),
    "cmd": re.compile(
        r"""\s*cd[ \t]+/d[ \t]+(?:"([^"%!~\n]+)"|([\w.\\][\w.\\:-]*))[ \t]*&&\s*""", re.IGNORECASE
    ),
}
_WINDOWS_SEPARATOR = re.compile(r"[;\n]|\|\||(?<![&>|<])&(?![&>])")


class Spelling(NamedTuple):
    directory: str
    """Where a leading `cd DIR &&` goes, if the rest runs there or not at all. Otherwise empty."""
    line: str


class _Allowance:
    def __init__(self) -> None:
        self.grammar_seconds, self.scale, self._work = 0.5, 1, 0

    def tick(self, work: int = 1) -> None:
        self._work += work
        if self._work > _MOST_WORK:
            raise TooMuch


def spelling(script: Script) -> Spelling:
    if len(script.text) > _LONGEST:
        return Spelling("", script.text)
    text = script.text.lstrip(" \t\n")
    text = text if text.rstrip(" \t\n").endswith("\\") else text.rstrip(" \t\n")
    if script.language == "bash":
        try:
            return _bash(text)
        except (TooMuch, RecursionError):
            return Spelling("", text)
    if (pattern := _WINDOWS_CD.get(script.language)) and (found := pattern.match(text)):
        rest = text[found.end() :]
        if rest and not (_LOOKS_BACK.search(rest) or _WINDOWS_SEPARATOR.search(rest)):
            return Spelling(found[found.lastindex or 0], rest)
    return Spelling("", text)


def _bash(text: str) -> Spelling:
    root, heredocs = bash_tree.parse(text, _Allowance())
    if root.has_error:
        return Spelling("", text)
    tokens = list(_tokens(root))
    # After `;`, `||`, `&` or a new line, a command runs even where the `cd` has failed.
    is_one_chain = root.child_count == 1 and not any(token.type in (";", "||", "&") for token in tokens)
    directory = _leading_cd(tokens, text) if is_one_chain and not _LOOKS_BACK.search(text) else ""
    rest = tokens[3:] if directory else tokens
    if heredocs or not rest:
        return Spelling(directory, text[rest[0].start_byte :] if directory else text)
    return Spelling(directory, _respell(rest, text))


def _tokens(node: Node) -> Iterator[Node]:
    """Words and operators. Anything else, such as a loop or a subshell, is one token."""
    for child in node.children:
        if child.type in _GROUPS:
            yield from _tokens(child)
        else:
            yield child


def _leading_cd(tokens: list[Node], text: str) -> str:
    if len(tokens) < 4 or _text(tokens[0], text) != "cd" or tokens[2].type != "&&":
        return ""
    written = _text(tokens[1], text)
    home = "~" if written == "~" or written.startswith("~/") else ""
    value = _literal(written.removeprefix(home)) or ""
    return home + value if written == home or (value and value[0] not in "-~") else ""


def _respell(tokens: list[Node], text: str) -> str:
    pieces = [_text(tokens[0], text)]
    for before, token in pairwise(tokens):
        gap, written = text[before.end_byte : token.start_byte], _text(token, text)
        at_an_operator = not gap and not _OPERATORS.isdisjoint((before.type, token.type))
        is_apart = at_an_operator or _BLANK.fullmatch(gap)
        # A program's name keeps its quotes: `"time"` is no keyword, and `\rm` is no alias.
        is_argument = is_apart and token.type in ("word", "number", "string", "raw_string", "concatenation")
        ends_here = text[token.end_byte : token.end_byte + 1] in " \t\n;&|"
        value = _literal(written) if is_argument and ends_here else None
        pieces += [" " if is_apart else gap, written if value is None else shlex.quote(value)]
    return "".join((*pieces, text[tokens[-1].end_byte :]))


def _literal(word: str) -> str | None:
    if len(word) > 4096 or not _LITERAL.fullmatch(word):
        return None
    (value,) = shlex.split(word) if any(mark in word for mark in "\\'\"") else (word,)
    return None if value.startswith("=") else value


def _text(node: Node, text: str) -> str:
    return text[node.start_byte : node.end_byte]
