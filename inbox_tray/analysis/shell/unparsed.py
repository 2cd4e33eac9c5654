"""Judges text that cannot be parsed, by its words alone."""

import re

from inbox_tray.analysis.shell.catalogue import look_up
from inbox_tray.analysis.shell.model import Command, Runner, Scope
from inbox_tray.analysis.shell.words import Word
from inbox_tray.step import Step

_BREAK = re.compile(r"[;&|(){}\n`]+")
_WORD = re.compile(r"""[^\s'",\[\]]+""")
_LONGEST_COMMAND = 40
_MOST_WORDS = 2000

pipes_to_shell = re.compile(r"\|\s{0,9}(?:sudo\s{1,9})?(?:(?:ba|z)?sh|iex)\b").search


def try_every_start(runner: Runner, text: str, scope: Scope) -> None:
    """Make a step of each run of words that would be a known command, were there no quotes."""
    for piece in _BREAK.split(text):
        runner.tick()
        words = [Word(each) for each in _WORD.findall(piece)]
        for start, word in enumerate(words):
            runner.tick()
            if word.text in (">", ">>"):
                runner.run(Command([], [], (0, 0), redirects=tuple(words[start + 1 : start + 2])), scope)
            elif look_up(word.text)[1] is not None:
                rest = words[start : start + _LONGEST_COMMAND]
                runner.run(Command(rest, [(0, 0)] * len(rest), (0, 0)), scope.child())


def unparsed_step(scope: Scope, *, risky: bool) -> Step:
    words = _WORD.findall(scope.source)[:_MOST_WORDS]
    return Step(
        scope.source,
        scope.cwd.text,
        frozenset({"unread"} if risky else ()),
        (look_up(words[0])[0], *words[1:]) if words else (),
        scope.locate((0, len(scope.source))),
        remote=scope.where != "here",
        unparsed=True,
    )
