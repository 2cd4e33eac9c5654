"""Reads the commonest bash lines without the grammar, which costs more than all the rest of a verdict.

A plain line is a chain of commands whose words stand for themselves. A property test holds this reader to
the same steps as the full one.
"""

import re

from inbox_tray.shell.model import Command, Runner, Scope

_LONGEST = 1000
_RESERVED = (
    "if|then|elif|else|fi|for|select|in|while|until|do|done|case|esac|function|time|coproc"
    "|export|local|declare|typeset|readonly|unset|unsetenv"
)
_QUOTED = r"""'[^']*+'|"[^"$`\\]*+\""""
_ARGUMENT = rf"(?:[\w./:@%+,=*^-][\w./:@%+,=*^-]*+(?:(?<![=:])~\d*+)?|{_QUOTED})++"
_COMMAND = rf"((?!(?:{_RESERVED})\b)[A-Za-z./][\w./-]*+(?: ++(?!2>){_ARGUMENT})*+)( 2>&1)?"
_LINK = re.compile(rf" *+{_COMMAND} *+(&&|\|\||[|;\n]|\Z)")
_WORD = re.compile(_ARGUMENT)
_QUOTE = re.compile(_QUOTED)


def read_plain(runner: Runner, scope: Scope) -> bool:
    """Make the line's steps if it is plain, and say whether it was."""
    source, position = scope.source, 0
    links: list[re.Match[str]] = []
    if len(source) > _LONGEST:
        return False
    while not links or links[-1][3]:
        if (link := _LINK.match(source, position)) is None:
            return False
        links.append(link)
        position = link.end()
    stdin, piped = None, False
    for link in links:
        start, end = link.span(1)
        words, spans = [], []
        for found in _WORD.finditer(source, start, end):
            word = found[0]
            words.append(_QUOTE.sub(_inside, word) if "'" in word or '"' in word else word)
            spans.append(found.span())
        state = scope.cwd, scope.variables
        output = runner.run(Command(words, spans, (start, max(end, link.end(2))), stdin), scope)
        if piped or link[3] == "|":  # each stage has a shell of its own
            scope.cwd, scope.variables = state
        piped = link[3] == "|"
        stdin = output if piped else None
    return True


def _inside(quoted: re.Match[str]) -> str:
    return quoted[0][1:-1]
