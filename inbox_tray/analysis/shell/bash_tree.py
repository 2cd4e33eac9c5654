"""Parses bash with tree-sitter, and keeps the grammar away from what it reads wrongly or slowly.

The grammar is given a mask: a copy of the same length in plain ASCII, so that its offsets count characters.
Heredocs are lifted out of the mask. Words are always taken from the real text.
"""

import re
import time
from dataclasses import dataclass
from functools import cache, lru_cache

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from inbox_tray.analysis.shell.model import Allowance, Span
from inbox_tray.analysis.shell.words import TooMuch
from inbox_tray.support.memory import collector_paused

_MAX_CODE = 64_000
# Recovering from an error among these takes quadratic time, and cannot be interrupted.
_MAX_PIPES = 600
_MAX_BACKTICKS = 300
_MOST_SCALED = 5
_SURELY_QUICK = 400
_WORK_OF_A_HEREDOC = 20
_CHARACTERS_IN_A_UNIT = 40

_ODD = re.compile(r"[^\t\n\r -~]|(?<=\n)\\(?=[\w./])")
_OPENER = re.compile(r"""(?<!<)<<(-?)[ \t]*((?:'[^'\n]*'|"[^"\n]*"|\\.|[^\s;&|<>()'"\\`])+)""")
_BACKTICK = re.compile(rb"(?<!\\)`|\\\\`")
# The grammar fails on a lone bracket in the pattern of an expansion, as in `${s%]}`.
_PATTERN = re.compile(r"""(\$\{\w{1,99}(?:\[[\w@*]{1,99}\])?[%#/])([^}$`"'\n;&|]{1,99})(?=\})""")
_BRACKET = re.compile(r"[][{]")
_LINE_END = re.compile(r"(?<!\\)\n")


@dataclass(frozen=True, slots=True)
class Heredoc:
    opener: Span
    body: Span
    end: int
    """Where its closing word ends."""
    expands: bool


@cache
def _grammar() -> Language:
    return Language(tree_sitter_bash.language())


@lru_cache(maxsize=512)
def _parse_short(mask: bytes) -> Node:
    """A project's scripts are read again at each call, and a line again for its identity."""
    return Parser(_grammar()).parse(mask).root_node


def parse(text: str, allowance: Allowance) -> tuple[Node, dict[int, Heredoc]]:
    """The tree, and the heredocs by where their `<<` stands. In the tree each is an input file."""
    if "<<" not in text:
        return _parse(_mask(text, [], allowance), allowance), {}
    mistaken: set[int] = set()
    while len(mistaken) < 8:
        heredocs = _find_heredocs(text, mistaken, allowance)
        root = _parse(_mask(text, heredocs, allowance), allowance)
        # Only the tree can tell an operator from a `<<` in a string or a comment.
        wrong = next((each for each in heredocs if not _is_redirect(root, each.opener[0])), None)
        if wrong is None:
            return root, {each.opener[0]: each for each in heredocs}
        mistaken.add(wrong.opener[0])
    raise TooMuch


def _is_redirect(root: Node, position: int) -> bool:
    node = root.descendant_for_byte_range(position, position + 1)
    return node is not None and node.parent is not None and node.parent.type == "file_redirect"


def _find_heredocs(text: str, mistaken: set[int], allowance: Allowance) -> list[Heredoc]:
    heredocs: list[Heredoc] = []
    position = line_end = resume = 0
    while found := _OPENER.search(text, position):
        allowance.tick()
        if line_end <= found.start() < resume:
            position = resume
            continue
        position = found.end()
        if found.start() >= resume:
            if (newline := _LINE_END.search(text, position)) is None:
                break
            line_end = resume = newline.start()
        word = re.sub(r"""['"\\]""", "", found[2])
        if found.start() in mistaken or len(word) > 200:
            continue
        allowance.tick(_WORK_OF_A_HEREDOC + (len(text) - resume) // 2000)
        indent = r"\t*" if found[1] else ""
        if closer := re.compile(rf"\n{indent}{re.escape(word)}(?=\r?\n|\r?\Z|\))").search(text, resume):
            start = text.index("\n", resume) + 1
            heredocs.append(
                Heredoc(found.span(), (start, closer.start() + 1), closer.end(), word == found[2])
            )
            resume = closer.end()
    return heredocs


def _mask(text: str, heredocs: list[Heredoc], allowance: Allowance) -> bytes:
    if len(text) - sum(each.end - each.body[0] for each in heredocs) > _MAX_CODE * allowance.scale:
        raise TooMuch
    if "${" in text:
        text = _PATTERN.sub(lambda found: found[1] + _BRACKET.sub("_", found[2]), text)
    if not heredocs:
        return _ODD.sub("_", text).encode()
    covers = [(*each.opener, "<".ljust(each.opener[1] - each.opener[0], "_")) for each in heredocs]
    covers += [(each.body[0], each.end, " " * (each.end - each.body[0])) for each in heredocs]
    pieces, position = [], 0
    for start, end, cover in sorted(covers):
        pieces += [_ODD.sub("_", text[position:start]), cover]
        position = end
    return "".join([*pieces, _ODD.sub("_", text[position:])]).encode()


def _parse(mask: bytes, allowance: Allowance) -> Node:
    allowance.tick((len(mask) - mask.count(b" ")) // _CHARACTERS_IN_A_UNIT)
    if len(mask) < _SURELY_QUICK:
        return _parse_short(mask)
    scale = min(allowance.scale, _MOST_SCALED)
    if mask.count(b"|") > _MAX_PIPES * scale or len(_BACKTICK.findall(mask)) > _MAX_BACKTICKS * scale:
        raise TooMuch
    return parse_in_time(_grammar(), mask, allowance)


def parse_in_time(grammar: Language, mask: bytes, allowance: Allowance) -> Node:
    """A grammar's work cannot be counted from outside, so it alone is timed."""
    parser = Parser(grammar)

    def piece(offset: int, _point: object) -> bytes:
        # An early end of the input stops the parser, also where it scans the same text again and again.
        return mask[offset : offset + 512] if time.thread_time() < deadline else b""

    with collector_paused():
        deadline = time.thread_time() + allowance.grammar_seconds
        tree = parser.parse(piece)
        allowance.grammar_seconds = deadline - time.thread_time()
    if allowance.grammar_seconds <= 0:
        raise TooMuch
    return tree.root_node
