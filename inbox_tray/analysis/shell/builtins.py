"""The few commands that change the shell's own state, or whose output can be told without running them."""

import base64
import binascii
import posixpath
import re
from collections.abc import Callable, Mapping
from operator import itemgetter
from pathlib import Path

from inbox_tray.analysis.shell.arguments import Arguments
from inbox_tray.analysis.shell.model import (
    ANY_NUMBER,
    LOADED,
    NOWHERE,
    OPAQUE,
    TEMPORARY_NAME,
    Command,
    Runner,
    Scope,
    Stream,
    stream_of,
)
from inbox_tray.analysis.shell.targets import resolve
from inbox_tray.analysis.shell.words import Doubt, Word, join, texts, unknown
from inbox_tray.support.place import normalize

Builtin = Callable[[Command, Arguments, Scope, Runner], Stream | None]
_ESCAPES = {"\\n": "\n", "\\t": "\t", "\\0": "\n", "\\\\": "\\"}
_PLACEHOLDER = re.compile(r"%[sbdq]")
_TIME_STAMP = re.compile(r"\+(?:%[sNYymdHMSF][-_T]?)+")
_ESCAPE = re.compile(r"\\[nt0\\]")


def _operands(arguments: Arguments, *options: str) -> list[Word]:
    named = [each for option in options for each in arguments.options.get(option, ())]
    return [word for _, word in named + arguments.operands]


def _go(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream:
    default = "." if scope.language == "cmd" else runner.place.home
    operands = [each for each in _operands(arguments, "-path", "-literalpath") if each.text.lower() != "/d"]
    target = operands[0] if operands else Word(default)
    if target.text == "-":
        return _go_back(command, arguments, scope, runner)
    if scope.where == "here":
        scope.earlier = (*scope.earlier[-16:], scope.cwd)
        if target.text.upper().startswith(("HKLM:", "HKCU:")):
            scope.cwd = target
        else:
            path = resolve(target, scope.cwd, runner.disk)
            settled = path.text.startswith("/") or path.text[1:2] == ":"
            # A guess is good enough to catch a write outside, and never to vouch for one.
            guessed = target.doubt >= Doubt.UNKNOWN and not runner.disk.is_outside(path.text)
            scope.cwd = (path.doubted() if target.glob else path) if settled and not guessed else NOWHERE
    return OPAQUE


def _go_back(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream:
    scope.cwd, scope.earlier = scope.earlier[-1] if scope.earlier else NOWHERE, scope.earlier[:-1]
    return OPAQUE


def _unescape(word: Word) -> Word:
    result = word.with_text(_ESCAPE.sub(lambda found: _ESCAPES[found[0]], word.text))
    return result.doubted() if "\\" in _ESCAPE.sub("", word.text) else result


def _echo(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream:
    words = command.words[1:]
    if words and words[0].text in ("-e", "-n", "-ne", "-en"):
        return stream_of(_unescape(join(words[1:], " ")))
    return stream_of(join(words, " "))


def _printf(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream:
    if "-v" in arguments.options:
        return _forget_all(command, arguments, scope, runner)
    written, *values = _operands(arguments) or [Word("")]
    template = _unescape(written)
    if "%" in _PLACEHOLDER.sub("", template.text):  # a width or a conversion that is not worked out here
        template = template.doubted()
    pieces = [template.with_text(each) for each in _PLACEHOLDER.split(template.text)]
    if len(pieces) == 1:
        return stream_of(template)
    if len(pieces) * (len(values) or 1) > 1000:
        return stream_of(template.doubted())
    parts = []
    for start in range(0, len(values) or 1, len(pieces) - 1):
        filled = values[start : start + len(pieces) - 1] + [Word("")] * len(pieces)
        parts += [part for pair in zip(pieces, filled, strict=False) for part in pair]
    return stream_of(join(parts))


def _cat(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream | None:
    files = _operands(arguments, "-path")
    if texts(files) in ([], ["-"]):
        return command.stdin
    # Any program may have changed the file since the line wrote it.
    return runner.file(files[0], scope).doubted() if len(files) == 1 else OPAQUE


def _pass_on(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream | None:
    return command.stdin


def decode(word: Word, encoding: str) -> Word | None:
    try:
        return word.with_text(base64.b64decode(word.text.encode(errors="replace")).decode(encoding))
    except (binascii.Error, UnicodeDecodeError):
        return None


def _base64(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream | None:
    stdin = command.stdin
    if stdin and stdin.content and not arguments.options.keys().isdisjoint(("-d", "-D", "--decode")):
        return Stream(decode(stdin.content, "utf-8"))
    return stdin if stdin and stdin.download else OPAQUE


def _pwd(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream:
    return Stream(scope.cwd) if scope.cwd.text else OPAQUE


def _mktemp(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream:
    return Stream(Word(f"{runner.place.scratch[0]}/{TEMPORARY_NAME}", Doubt.TEMPORARY))


def _date(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream:
    return Stream(ANY_NUMBER) if _TIME_STAMP.fullmatch(" ".join(texts(command.words[1:]))) else OPAQUE


def _git(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream:
    if texts(command.words[1:]) != ["rev-parse", "--show-toplevel"] or not scope.cwd.known:
        return OPAQUE
    disk, folder = runner.disk, scope.cwd.text
    repository = disk.repository_of(Path(folder)) if disk.is_folder(folder) else None
    return Stream(Word(normalize(str(repository.root)))) if repository else OPAQUE


def _temp_folder(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream:
    return Stream(Word(runner.place.scratch[0]))


def _join_path(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream:
    found = arguments.operands + [each for values in arguments.options.values() for each in values]
    return Stream(join([word for _, word in sorted(found, key=itemgetter(0))], "/"))


def _same_path(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream:
    paths = _operands(arguments, "-path", "-literalpath")
    return Stream(paths[0]) if len(paths) == 1 else OPAQUE


def _real_path(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream:
    """Only the disk can tell where a link leads."""
    return _same_path(command, arguments, scope, runner).doubted()


def _split_path(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream:
    paths = _operands(arguments, "-path", "-literalpath", "-parent")
    if len(paths) != 1 or not arguments.options.keys() <= {"-path", "-literalpath", "-parent"}:
        return OPAQUE
    return Stream(join([paths[0], Word("/..")]))


def _dirname(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream:
    path = command.words[-1]
    return (
        stream_of(path.with_text(posixpath.dirname(path.text.rstrip("/")) or ".")) if path.known else OPAQUE
    )


def _which(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream:
    return Stream(unknown(f"/usr/bin/{command.words[-1].text}"))


def _forget(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream:
    for name in texts(_operands(arguments)):
        runner.tick()
        scope.assign(name, unknown(f"${name}"))
    return OPAQUE


def _forget_all(command: Command, arguments: Arguments, scope: Scope, runner: Runner) -> Stream:
    """For a command that may set any variable."""
    scope.doubt_changes(scope.cwd, {})
    if command.words[0].text in ("source", ".") and not command.words[-1].text.endswith("activate"):
        scope.assign(LOADED, NOWHERE)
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
        ("date", _date),
        ("git", _git),
        ("mktemp new-temporaryfile", _mktemp),
        ("[io.path]::gettemppath", _temp_folder),
        ("join-path [io.path]::combine", _join_path),
        ("get-item resolve-path", _same_path),
        ("realpath", _real_path),
        ("split-path", _split_path),
        ("dirname", _dirname),
        ("which", _which),
        ("read unset", _forget),
        ("source . mapfile readarray getopts let set-variable", _forget_all),
    )
    for name in names.split()
}
