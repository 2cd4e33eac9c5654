"""Reads a line for Windows' cmd."""

import re
from dataclasses import replace

from inbox_tray.analysis.shell.model import OPAQUE, Command, Runner, Scope, Span, Stream, value_of
from inbox_tray.analysis.shell.words import Word, join, texts, unknown
from inbox_tray.step import Runs

_TOKEN = re.compile(
    r"""(?P<end>&&?|\|\|?|\r?\n|[()])|(?P<redirect>\d?(?:>>?|<)(?:&\d)?)"""
    r"""|(?:"[^"\n]*+"?|\^\r?\n?.?|%\w{1,40}\(x86\)%|[^\s&|<>()"^])++"""
)
_QUOTING = re.compile(r'"([^"]*)"?|\^(?:\r?\n)?(.?)')
_VARIABLE = re.compile(r"%([\w()]{2,100})(?::[^%]{0,100})?%|!(\w+)!|%%?~?[A-Za-z0-9]")
_GLUED_SWITCH = re.compile(r"(rd|rmdir|del|erase|cd|dir|cmd)(/.*)", re.IGNORECASE)
_COMPARISONS = ("==", "equ", "neq", "lss", "leq", "gtr", "geq")
# These mean something else in a POSIX shell.
_OWN_NAMES = {"rmdir": "rd", "mkdir": "md"}


def read_cmd(runner: Runner, scope: Scope, stdin: Stream | None) -> Stream | None:
    output: Stream | None = OPAQUE
    command, redirect, comment = Command([], [], (0, 0), stdin), "", False
    for token in _TOKEN.finditer(scope.source + "\n"):
        runner.tick()
        if comment:
            comment = not token[0].endswith("\n")
        elif token["end"]:
            if token[0] == "(" and texts(command.words[:1]) == ["echo"]:
                continue
            output = _run(runner, scope, command) or output
            scope.chained &= token[0] in ("&&", "|", "(", ")")
            command, redirect = Command([], [], (0, 0), output if token[0] == "|" else None), ""
        elif not command.words and (token[0].lower() in ("rem", "@rem") or token[0].startswith(":")):
            comment = True
        else:
            command.span = (command.span[0] if command.span[1] else token.start(), token.end())
            if token["redirect"]:
                redirect = "" if "&" in token[0] else token[0]
            elif redirect:
                if ">" in redirect:
                    command.redirect(_word(token[0], scope, runner), appends=">>" in redirect)
                else:
                    command.inputs += (_word(token[0], scope, runner),)
                redirect = ""
            else:
                _add(command, _word(token[0], scope, runner), token.span())
    return output


def _word(written: str, scope: Scope, runner: Runner) -> Word:
    text = _QUOTING.sub(lambda found: found[1] or found[2] or "", written)
    parts, position = [], 0
    for found in _VARIABLE.finditer(text):
        runner.tick()
        value = value_of((found[1] or found[2] or "").upper(), scope, runner.place)
        if value is not None and ":" in found[0]:  # a slice or a replacement
            value = value.doubted()
        parts += [Word(text[position : found.start()]), unknown(found[0]) if value is None else value]
        position = found.end()
    word = join([*parts, Word(text[position:])])
    # A program expands `*` and `?` itself, quoted or not. Brackets stand for themselves.
    wild = "*" in word.text or "?" in word.text
    return Word(word.text, word.doubt, word.text.replace("[", "[[]")) if wild else word


def _add(command: Command, word: Word, span: Span) -> None:
    words = [word]
    if not command.words:
        word = word.with_text(word.text.lstrip("@"))
        glued = _GLUED_SWITCH.fullmatch(word.text)
        words = [word.with_text(each) for each in glued.groups()] if glued else [word]
    elif not word.text and command.words[-1].text.lower() == "start":  # the window's title
        return
    command.words += words
    command.spans += [span] * len(words)


def _condition_length(words: list[str]) -> int:
    """How many of the words lead up to a command."""
    if words[0] in ("do", "else"):
        return 1
    if words[0] != "if":
        return 0
    length = 1
    while words[length : length + 1] in (["/i"], ["not"]):
        length += 1
    if words[length : length + 1] in (["exist"], ["defined"], ["errorlevel"]):
        return length + 2
    return length + (3 if any(word in _COMPARISONS for word in words[length + 1 : length + 2]) else 1)


def _run(runner: Runner, scope: Scope, command: Command) -> Stream | None:
    while command.words and (length := _condition_length([word.text.lower() for word in command.words[:8]])):
        runner.tick()
        if length >= len(command.words):
            return None
        command = replace(command.part(length), redirects=command.redirects, appends=command.appends)
    if not command.words:
        return runner.run(command, scope) if command.redirects else None
    first = command.words[0].text.lstrip("@'")
    name = first.lower()
    if name == "for":
        scope.looping, scope.runs = True, Runs.ANY_TIME
        return None
    if name == "set" and len(command.words) > 1:
        variable, _, value = join(command.words[1:], " ").text.partition("=")
        # cmd fills in a line's variables before it runs any of it, so a later word may get the old value.
        scope.assign(variable.upper(), unknown(value))
        command.assigns = (variable.upper(),)
    command.words[0] = command.words[0].with_text(_OWN_NAMES.get(name, first))
    return runner.run(command, scope)
