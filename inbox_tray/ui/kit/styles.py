"""Which stretches of a text get which look: a script's syntax, a diff's lines, the step that was caught."""

import re
import time
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from inbox_tray.call import Language
from inbox_tray.support.memory import collector_paused
from inbox_tray.ui.kit.theme import Tone

if TYPE_CHECKING:
    from pygments.lexer import Lexer

# Some input makes a lexer quadratic. What it has not reached by then stays plain.
_LEXING_SECONDS = 0.05
_LEXERS = {"pwsh": "powershell", "cmd": "batch"}
_TOKENS = {
    "Token.Comment": Tone.MUTED,
    "Token.Literal.String": Tone.SUCCESS,
    "Token.Name.Variable": Tone.AMBER,
    "Token.Keyword": Tone.ACCENT,
    "Token.Operator": Tone.ACCENT,
    "Token.Punctuation": Tone.ACCENT,
    "Token.Name.Builtin": Tone.ACCENT,
}
_DIFF_LINES = {"+": Tone.SUCCESS, "-": Tone.DANGER}


class Style(NamedTuple):
    start: int
    end: int
    ink: Tone | None = None
    wash: Tone | None = None
    bold: bool = False
    whole_line: bool = False


@collector_paused()
def syntax(language: Language, text: str) -> list[Style]:
    styles = []
    tokens = _lexer(language).get_tokens_unprocessed(text)
    deadline = time.thread_time() + _LEXING_SECONDS
    for start, token, value in tokens:
        if tone := next((tone for name, tone in _TOKENS.items() if str(token).startswith(name)), None):
            styles.append(Style(start, start + len(value), tone))
        if time.thread_time() > deadline:
            break
    return styles


def diff_lines(text: str) -> Iterator[Style]:
    for line in re.finditer(r"^[-+@\\].*", text, re.MULTILINE):
        tone = _DIFF_LINES.get(line[0][0])
        yield Style(*line.span(), ink=None if tone else Tone.MUTED, wash=tone, whole_line=True)


@cache
def _lexer(language: Language) -> "Lexer":
    from pygments.lexers import get_lexer_by_name

    return get_lexer_by_name(_LEXERS.get(language, language))
