"""The few commands that change the shell's own state, or whose output can be told without running them."""

import base64
import binascii
import posixpath
import re
from collections.abc import Callable, Mapping

from inbox_tray.shell.arguments import Arguments
from inbox_tray.shell.model import OPAQUE, Command, Runner, Scope, Stream, Unknown, join, stream_of
from inbox_tray.shell.targets import resolve

Builtin = Callable[[Command, Arguments, Scope, Runner], Stream | None]
_ESCAPES = {"\\n": "\n", "\\t": "\t", "\\0": "\n", "\\\\": "\\"}
_ESCAPE = re.compile(r"\\[nt0\\]")


def _operands(arguments: Arguments, *options: str) -> list[str]:
    named = [each for option in options for each in arguments.options.get(option, ())]
    return [word for _, word in named + arguments.operands]


def _go(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream:
    default = "." if scope.language == "cmd" else "~"
    operands = [each for each in _operands(arguments, "-path", "-literalpath") if each.lower() != "/d"]
    target = operands[0] if operands else default
    if target == "-":
        return _go_back(command, arguments, scope, runner)
    if scope.where == "here":
        scope.earlier = (*scope.earlier[-16:], scope.cwd)
        if target.upper().startswith(("HKLM:", "HKCU:")):
            scope.cwd = target
        else:
            path = resolve(target, scope.cwd, runner.place)
            settled = path.startswith("/") or path[1:2] == ":"
            # A guess is good enough to catch a write outside, and never to vouch for one.
            guessed = isinstance(target, Unknown) and not runner.place.is_outside(path)
            scope.cwd = path if settled and not guessed else ""
    return OPAQUE


def _go_back(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream:
    scope.cwd, scope.earlier = scope.earlier[-1] if scope.earlier else "", scope.earlier[:-1]
    return OPAQUE


def _unescape(text: str) -> str:
    return type(text)(_ESCAPE.sub(lambda found: _ESCAPES[found[0]], text))


def _echo(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream:
    words = command.words[1:]
    if words and words[0] in ("-e", "-n", "-ne", "-en"):
        return stream_of(_unescape(join(words[1:], " ")))
    return stream_of(join(words, " "))


def _printf(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream:
    template, *values = _operands(arguments) or [""]
    pieces = re.split(r"%[sbdq]", _unescape(template))
    if len(pieces) == 1 or len(pieces) * len(values) > 1000:
        return stream_of(_unescape(template))
    parts = []
    for start in range(0, len(values) or 1, len(pieces) - 1):
        filled = values[start : start + len(pieces) - 1] + [""] * len(pieces)
        parts += [part for pair in zip(pieces, filled, strict=False) for part in pair]
    return stream_of(join(parts))


def _cat(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream | None:
    files = _operands(arguments, "-path")
    if files in ([], ["-"]):
        return command.stdin
    return runner.file(files[0], scope) if len(files) == 1 else OPAQUE


def _pass_on(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream | None:
    return command.stdin


def decode(text: str, encoding: str) -> str | None:
    try:
        return base64.b64decode(text.encode(errors="replace")).decode(encoding)
    except (binascii.Error, UnicodeDecodeError):
        return None


def _base64(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream | None:
    stdin = command.stdin
    if stdin and stdin.text and not arguments.options.keys().isdisjoint(("-d", "-D", "--decode")):
        return Stream(decode(stdin.text, "utf-8"))
    return stdin if stdin and stdin.download else OPAQUE


def _pwd(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream:
    return Stream(scope.cwd or None)


def _mktemp(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream:
    return Stream(Unknown(f"{runner.place.scratch[0]}/tmp.XXXXXXXXXX"))


def _temp_folder(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream:
    return Stream(runner.place.scratch[0])


def _join_path(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream:
    found = arguments.operands + [each for values in arguments.options.values() for each in values]
    return Stream(join([word for _, word in sorted(found)], "/"))


def _same_path(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream:
    paths = _operands(arguments, "-path", "-literalpath")
    return Stream(paths[0]) if len(paths) == 1 else OPAQUE


def _split_path(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream:
    paths = _operands(arguments, "-path", "-literalpath", "-parent")
    if len(paths) != 1 or not arguments.options.keys() <= {"-path", "-literalpath", "-parent"}:
        return OPAQUE
    return Stream(join([paths[0], "/.."]))


def _dirname(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream:
    path = command.words[-1]
    return OPAQUE if isinstance(path, Unknown) else Stream(posixpath.dirname(path.rstrip("/")) or ".")


def _which(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream:
    return Stream(Unknown(f"/usr/bin/{command.words[-1]}"))


def _forget(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream:
    for name in _operands(arguments):
        runner.tick()
        scope.assign(name, Unknown(f"${name}"))
    return OPAQUE


BUILTINS: Mapping[str, Builtin] = {
    name: builtin
    for names, builtin in (
        ("cd chdir pushd set-location push-location", _go),
        ("popd pop-location", _go_back),
        ("echo write-output", _echo),
        ("printf", _printf),
        ("cat get-content", _cat),
        ("tee tee-object out-string out-file sponge", _pass_on),
        ("base64", _base64),
        ("pwd get-location", _pwd),
        ("mktemp new-temporaryfile", _mktemp),
        ("[io.path]::gettemppath", _temp_folder),
        ("join-path [io.path]::combine", _join_path),
        ("get-item resolve-path realpath", _same_path),
        ("split-path", _split_path),
        ("dirname", _dirname),
        ("which", _which),
        ("read unset", _forget),
    )
    for name in names.split()
}
